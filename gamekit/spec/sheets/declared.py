"""What a game's files declare, as far as a sheet needs to know. Nothing here is checked yet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from gamekit.spec.keywords import RESERVED
from gamekit.spec.series import COUNTERS, STANDARD_DECK
from gamekit.spec.sheets.cells import tidy
from gamekit.spec.targets import name_of
from gamekit.spec.tree import Map

# Their entries share one set of names with cards and spaces.
_RIVALS = ("options", "cards", "tracks", "zones", "actions")


class Declared:
    """From all of a game's files, since a variant may give a column its meaning."""

    def __init__(self, trees: Iterable[Map] = ()) -> None:
        self.fields: set[str] = set()
        self.kinds: set[str] = set()
        # Of the game's own types.
        self.values: set[str] = set()
        # What a card or a space cannot be called.
        self.taken: set[str] = set(RESERVED)
        # What a cell may refer to so far, and the name that each tidied name stands for.
        self.names: set[str] = set()
        self.spellings: dict[str, str] = {}
        # The id of each row so far, by its tidied name.
        self.titles: dict[str, str] = {}
        removed: set[str] = set()
        for tree in trees:
            self.fields.update(_fields(tree))
            self.kinds.update(tree.get("kinds", ()))
            self.taken.update(name_of(name) for part in _RIVALS for name in tree.get(part, ()))
            self.values.update(name for values in tree.get("types", {}).values() for name in values)
            removed.update(name.rpartition(".")[2] for name in tree.get("remove", ()))
        self.taken = (self.taken | self.values) - removed

    def see(self, *trees: Map) -> None:
        """Starts on a file, given its tree and the game that it is laid on."""
        self.names = {name for tree in trees for name in _names(tree)}
        self.spellings = {tidy(name): name for name in sorted(self.names)}


def _fields(tree: Any) -> Iterator[str]:
    for key, value in tree.items() if isinstance(tree, dict) else ():
        setting = key.rpartition(".")[2]
        if setting in ("fields", "state", "combine") and isinstance(value, dict | list):
            yield from (name for name in value if isinstance(name, str))
        elif setting in COUNTERS:
            yield from ("number",) if setting == "numbered" else ("row", "column")
        elif STANDARD_DECK in (key, value):
            yield from ("suit", "rank", "value")
        if key not in ("pieces", "display"):
            yield from _fields(value)


def _names(tree: Map) -> Iterator[str]:
    groups: list[Any] = [tree.get(section) for section in ("options", "types", "kinds", "spaces")]
    groups += tree.get("types", {}).values()
    groups += tree.get("cards", {}).values()
    for kind in tree.get("kinds", {}).values():
        groups += (kind.get("fields"), kind.get("state")) if kind else ()
    for group in groups:
        if isinstance(group, dict | list):
            yield from (name for name in group if isinstance(name, str))
