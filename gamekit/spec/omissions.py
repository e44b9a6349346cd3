"""What the faulty parts of a spec may have said, so that nothing is blamed for their absence."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from gamekit.spec.schemas import setting_names
from gamekit.spec.series import MAKES_A_BOARD, MAKES_MANY, STANDARD_DECK
from gamekit.spec.tree import Map

# Each of these makes names that are written nowhere.
_MAKES_NAMES = (
    MAKES_MANY
    | MAKES_A_BOARD
    | {"lettered", STANDARD_DECK, "csv", "tsv", "txt", "xlsx", "xlsm", "ods"}
)
_WORD = re.compile(r"\w+")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


@dataclass
class Omissions:
    # Things that were left out or not changed as asked. No use of one can be judged.
    names: set[str] = field(default_factory=set)
    # Every word of what was left out. Any of them may have been declared there.
    words: set[str] = field(default_factory=set)
    # What was left out may have declared any name at all.
    may_declare_anything: bool = False
    # It is not even known which game is meant.
    hides_the_game: bool = False

    def __bool__(self) -> bool:
        return bool(self.words) or self.may_declare_anything

    def may_declare(self, word: str) -> bool:
        return self.may_declare_anything or word in self.words

    def add_name(self, written: str) -> None:
        """A key, which may have parameters, dots or spaces."""
        name = written.partition("(")[0]
        found = {*words_of(name), *_tidied(name)} - {"table", "player", "seat"}
        self.names |= found
        self.words.update(found, words_of(written))

    def add(self, value: Any, is_shown_only: bool = False) -> None:
        """A value that was left out. One that is only shown to players makes no names."""
        if isinstance(value, Map):
            for key in {*value, *value.faulty}:
                if key not in setting_names():
                    self.add_name(key)
                for inner in (key, value.get(key), *value.faulty.get(key, ())):
                    self.add(inner, is_shown_only)
        elif isinstance(value, list):
            for inner in value:
                if isinstance(inner, str):
                    self.add_name(inner)
                self.add(inner, is_shown_only)
        elif isinstance(value, str):
            words = words_of(value)
            self.words.update(words, _tidied(value))
            self.may_declare_anything |= not is_shown_only and not _MAKES_NAMES.isdisjoint(words)


def _tidied(text: str) -> list[str]:
    """Code has to call `Park Lane` something like `park_lane`."""
    words = words_of(text[:100])
    return ["_".join(words).lower()] if words else []
