"""What one game calls its players. The host's names are only words: no rule can read them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gamekit.model.english import capital, joined, possessive
from gamekit.model.lists import ListType
from gamekit.model.nouns import NONE, Field, Nouns, Type


class Names:
    """Words any value that may be a player, or a piece that is called after one."""

    __slots__ = ("given", "nouns", "players")

    def __init__(self, nouns: Nouns, given: Sequence[str | None] = ()) -> None:
        """Where none is given, the spec's name stays."""
        self.nouns, self.given = nouns, tuple(given) if any(given) else ()
        self.players = list(nouns.player.labels)
        for player, name in enumerate(given):
            self.players[player] = name or self.players[player]

    def changes(self, type: Type) -> bool:
        owned = (pieces.type for pieces in self.nouns.pieces)
        return bool(self.given) and (
            type is self.nouns.player or type in owned or type.name == "zone"
        )

    def label(self, type: Type, value: Any) -> str:
        if isinstance(type, ListType) and not type.for_each:
            return joined([self.label(type.item, each) for each in value])
        label = type.label(value)
        if value == NONE or not self.changes(type):
            return label
        if type is self.nouns.player:
            return self.players[int(value)]
        for usual, name in zip(self.nouns.player.labels, self.players, strict=True):
            if label.startswith(owner := f"{possessive(usual)} "):
                return f"{possessive(name)} {label.removeprefix(owner)}"
        return label

    def field(self, field: Field) -> str:
        """Its label, which names its key if it is an entry."""
        if not field.entry_of or not (keys := field.whole.for_each):
            return field.label
        return field.label.replace(keys.label(key := field.entry_of[1]), self.label(keys, key))

    def capital(self, text: str) -> str:
        """To begin a sentence with. A person's name keeps its own capitals."""
        is_named = any(name and text.startswith(name) for name in self.given)
        return text if is_named else capital(text)
