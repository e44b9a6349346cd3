"""Entries that stand for many cards or spaces, and the names that those are given.

How many there are may depend on an option, and one merged game serves every value of its options.
So the declaring pass lists a series' members, and merging only asks which series a name fits.
"""

from __future__ import annotations

import itertools
import string
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gamekit import limits
from gamekit.spec.tree import Cell, Map, Text

STANDARD_DECK = "standard_52"
_PIPS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANKS = (*_PIPS, "jack", "queen", "king", "ace")
SUITS = ("clubs", "diamonds", "hearts", "spades")
# The keys that count things off, each with the field that says which one a thing is.
COUNTERS = {"rows": "row", "columns": "column", "numbered": "number"}
MAKES_MANY = frozenset((*COUNTERS, "combine"))
# The keys of a space that say how it lies. A spec's own fields shadow them.
_OUTLINES = ("corners_of", "edges_of")
MAKES_A_BOARD = frozenset(("hexes", *_OUTLINES))
BOARD_KEYS = MAKES_A_BOARD | {"grid", "lettered", "links", "joins"}
# As in the schema. A thing with a longer name cannot have an entry.
_LONGEST_NAME = 100
_MOST_ALIKE = 8


class Series(NamedTuple):
    """A member's name is a stem, from the `types`, and then a number for each of the `counters`."""

    name: str
    entry: Map
    types: tuple[str, ...]
    counters: tuple[str, ...]
    # Those of `BOARD_KEYS` that are in force.
    keys: Collection[str] = ()

    @classmethod
    def of(cls, name: str, entry: Map | None, keys: Collection[str] = ()) -> Series | None:
        if name == STANDARD_DECK:
            return cls(name, entry or Map(), ("suit", "rank"), ())
        given = {key for key in entry or () if key in MAKES_MANY or key in keys}
        if not entry or not given & (MAKES_MANY | MAKES_A_BOARD):
            return None
        grid = ("rows", "columns") if given & {"rows", "columns", "hexes"} else ()
        counters = (*grid, "numbered") if given & {"numbered", *_OUTLINES} else grid
        return cls(name, entry, tuple(dict.fromkeys(entry.get("combine", ()))), counters, keys)

    def setting(self, key: str) -> Any:
        return self.entry.get(key) if key in self.keys else None

    @property
    def outline(self) -> str:
        """`corners_of` or `edges_of`, if it has one."""
        return next((key for key in _OUTLINES if self.setting(key) is not None), "")

    @property
    def letters(self) -> str:
        """For its columns, if they are not numbered."""
        written = self.setting("lettered") if "rows" in self.counters else None
        return (
            str(written) if isinstance(written, str) else string.ascii_lowercase * (written is True)
        )

    def written(self, counter: str) -> str:
        """The key that says how far it goes."""
        return "hexes" if counter != "numbered" and self.setting("hexes") is not None else counter

    def sizes(self, amounts: Iterable[int]) -> list[int]:
        """From what is written for each counter. `hexes` gives the length of a hexagon's side."""
        pairs = zip(self.counters, amounts, strict=True)
        return [2 * n - 1 if self.written(key) == "hexes" else n for key, n in pairs]

    def axes(self, values: Mapping[str, Sequence[str]]) -> Sequence[Sequence[str]]:
        """The words that each of its types gives, out of the `values` of every type."""
        if self.name == STANDARD_DECK:
            return SUITS, RANKS
        return [values.get(type, ()) for type in self.types]

    def stem(self, words: Sequence[str]) -> str:
        if self.name == STANDARD_DECK:
            return f"{words[1]}_of_{words[0]}"
        # `red` alone would be the name of the value.
        is_alone = len(words) == 1 and not self.counters
        return "_".join((*words, self.name) if is_alone else words or (self.name,))

    def members(
        self, axes: Sequence[Sequence[str]], sizes: Sequence[int]
    ) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each one's name, and its word for each type and then for each counter."""
        if not all((*axes, *sizes)):
            return
        letters, is_hexagon = self.letters, self.setting("hexes") is not None
        for words in itertools.product(*axes):
            stem = self.stem(words)
            for point in itertools.product(*(range(1, n + 1) for n in sizes)):
                # A hexagon is a slanted grid without its two sharp corners.
                if is_hexagon and abs(point[0] + point[1] - sizes[0] - 1) > sizes[0] // 2:
                    continue
                numbers = tuple(map(str, point))
                parts = (stem, *numbers)
                if letters:
                    parts = (*words, letters[point[1] - 1 :][:1] + numbers[0], *numbers[2:])
                yield "_".join(parts), (*words, *numbers)


STANDARD_CARDS = tuple(
    n for n, _ in Series(STANDARD_DECK, Map(), (), ()).members((SUITS, RANKS), ())
)


def type_values(tree: Map) -> dict[Text, tuple[Text, ...]]:
    """The game's own types, after those that `standard_52` brings, which it may add to."""
    types: dict[Text, tuple[Text, ...]] = {}
    if decks := [deck for deck in tree.get("cards", {}).values() if STANDARD_DECK in deck]:
        span = decks[0].key(STANDARD_DECK).span
        for name, keys in (("suit", SUITS), ("rank", RANKS)):
            types[Text(name, span)] = tuple(Cell(key, span) for key in keys)
    for name, added in tree.get("types", {}).items():
        types[name] = (*types.get(name, ()), *(added or ()))
    return types


def board_keys(tree: Map) -> frozenset[str]:
    """Those of `BOARD_KEYS` that no kind has a field named after."""
    sections = (tree.get(name) or {} for name in ("kinds", "spaces"))
    entries = (entry for each in sections for entry in each.values() if isinstance(entry, Map))
    groups = (entry.get(group) or () for entry in entries for group in ("fields", "state"))
    return BOARD_KEYS.difference(*groups)


def is_left_out(space: Map | None) -> bool:
    """A count of 0 takes a space off the board, even one that a series makes."""
    return space is not None and space.get("count") == 0 and MAKES_MANY.isdisjoint(space)


class Maker(NamedTuple):
    """The series that makes a name, for some value of the options."""

    series: Series
    # `("spaces",)`, or `("cards", deck)`, and the entries there.
    within: tuple[str, ...]
    holder: Map
    # With every option at its default.
    by_default: bool = True

    @property
    def address(self) -> tuple[str, ...]:
        return (*self.within, self.series.name)


def only_changes(holder: Map, name: str, maker: Maker) -> bool:
    """`ring_9` may be a space of its own, if an option has to be raised for `ring` to make it."""
    assumed = holder.assumed.get(name)
    return maker.by_default or (assumed is not None and assumed.is_generated)


class Makers:
    """Finds the series behind a name, in a game as it stood when this was made."""

    def __init__(self, tree: Map) -> None:
        self.options = tree.get("options", {})
        self.by_stem: dict[tuple[str, str, int], list[tuple[int, Maker]]] = {}
        self.positions: dict[tuple[str, str], int] = {}
        self.keys = {"spaces": board_keys(tree), "cards": frozenset[str]()}
        # The squares of lettered grids, whose names have no stem.
        self.squares: dict[str, tuple[int, Maker]] = {}
        # A game with more things than this is refused when it is declared.
        self.room = 3 * (limits.MAX_SPACES + limits.MAX_CARDS)
        so_far: dict[str, list[str]] = {"spaces": [], "cards": []}
        values: dict[str, Sequence[str]] = {
            "player": [f"p{n}" for n in range(limits.MAX_PLAYERS)],
            "bool": ("false", "true"),
            "space": so_far["spaces"],
            "card": so_far["cards"],
        }
        values.update(type_values(tree).items())
        decks = ((("cards", deck), cards) for deck, cards in tree.get("cards", {}).items())
        for within, holder in ((("spaces",), tree.get("spaces", Map())), *decks):
            for name, entry in holder.items():
                if series := Series.of(name, entry, self.keys[within[0]]):
                    so_far[within[0]] += self.add(Maker(series, within, holder), values)
                else:
                    self.positions.setdefault((within[0], name), len(self.positions))
                    so_far[within[0]].append(name)
        self.names = so_far["spaces"] + so_far["cards"]

    def add(self, maker: Maker, values: Mapping[str, Sequence[str]]) -> list[str]:
        """Index a series by its stems. Its names by default are for a `combine: [space]` below."""
        series, axes = maker.series, maker.series.axes(values)
        if self.room <= 0 or len(axes) > limits.MAX_COMBINED_TYPES or not all(axes):
            return []
        for words in itertools.islice(itertools.product(*axes), self.room):
            self.room -= 1
            if len(stem := series.stem(words)) <= _LONGEST_NAME:
                key = (maker.within[0], stem, len(series.counters))
                # Only one of those with the same stem can make anything, so a few are enough.
                if len(alike := self.by_stem.setdefault(key, [])) < _MOST_ALIKE:
                    alike.append((len(self.positions), maker))
        if series.outline:
            return []
        members = series.members(axes, self.default_sizes(series))
        names = [name[: _LONGEST_NAME + 1] for name, _ in itertools.islice(members, self.room)]
        self.room -= len(names)
        if series.letters:
            self.squares |= dict.fromkeys(names, (len(self.positions), maker))
        return names

    def default_sizes(self, series: Series) -> list[int]:
        if series.outline:
            # Only the declaring pass can count them.
            return [limits.MAX_SPACES]
        written = (series.entry.get(series.written(key), 1) for key in series.counters)
        options = (self.options.get(size, size) for size in written)
        sizes = (each.get("default") if isinstance(each, Map) else each for each in options)
        most = limits.MAX_SPACES
        return series.sizes(min(max(n, 0), most) if isinstance(n, int) else 0 for n in sizes)

    def find(self, section: str, name: str) -> Maker | None:
        """An entry of that name only changes the thing, if it stands below the series."""
        found, stem, numbers = [], name, list[int]()
        position = self.positions.get((section, name), len(self.positions))
        if section == "spaces" and name in self.squares and self.squares[name][0] <= position:
            return self.squares[name][1]
        while len(name) <= _LONGEST_NAME and len(numbers) <= len(COUNTERS):
            for start, maker in self.by_stem.get((section, stem, len(numbers)), ()):
                sizes = self.default_sizes(maker.series)
                over = zip(maker.series.counters, numbers, sizes, strict=True)
                series = maker.series
                past = [series.entry.get(series.written(key)) for key, n, size in over if n > size]
                if (
                    start <= position
                    and not series.letters
                    and all(isinstance(size, str) for size in past)
                ):
                    found.append(maker._replace(by_default=not past))
            stem, _, last = stem.rpartition("_")
            if not (last.isascii() and last.isdigit()) or last[0] == "0":
                break
            numbers.insert(0, int(last))
        return max(found, key=lambda maker: maker.by_default, default=None)
