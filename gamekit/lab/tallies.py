"""What is kept of some games. Its size does not depend on how many there were."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from gamekit.diagnostics import Diagnostic
from gamekit.lab.estimates import Moments, Pairs
from gamekit.runtime.interface import MISSING, Totals

Key = TypeVar("Key")
Columns = dict[str, list[int]]
MOST_EXAMPLES = 10


@dataclass(frozen=True)
class Faults:
    """The games that one fault stopped, and the first few of them."""

    diagnostic: Diagnostic
    count: int
    examples: tuple[int, ...]

    def __add__(self, other: Faults) -> Faults:
        examples = tuple(sorted(self.examples + other.examples)[:MOST_EXAMPLES])
        return Faults(self.diagnostic, self.count + other.count, examples)


@dataclass(frozen=True)
class Extremes:
    """The least and the most of a column, each with the first game that had it."""

    least: tuple[int, int]
    most: tuple[int, int]

    def __add__(self, other: Extremes) -> Extremes:
        most = max(self.most, other.most, key=lambda each: (each[0], -each[1]))
        return Extremes(min(self.least, other.least), most)


@dataclass
class Tally:
    """Games are numbered from 0. One that met a fault is in `faults`, and in nothing else."""

    lengths: Counter[int] = field(default_factory=Counter)
    # In a comparison: the lengths on those seeds where the other game met no fault either.
    paired_lengths: Counter[int] = field(default_factory=Counter)
    # Only of a game with no rivals.
    scores: Counter[int] = field(default_factory=Counter)
    ends: Counter[int] = field(default_factory=Counter)
    first_of_length: dict[int, int] = field(default_factory=dict)
    first_of_end: dict[int, int] = field(default_factory=dict)
    # By the name of a column, or by a counter of the detail and a thing's number.
    sums: dict[str | tuple[str, int], Moments] = field(default_factory=dict)
    extremes: dict[str, Extremes] = field(default_factory=dict)
    # Real choices, and all decisions.
    choices: Pairs = field(default_factory=Pairs)
    faults: dict[str, Faults] = field(default_factory=dict)

    @property
    def completed(self) -> int:
        return self.ends.total()

    @property
    def faulted(self) -> int:
        return sum(each.count for each in self.faults.values())

    def moments(self, name: str | tuple[str, int]) -> Moments:
        return self.sums.get(name, Moments())

    def add(self, later: Tally) -> None:
        self.lengths.update(later.lengths)
        self.paired_lengths.update(later.paired_lengths)
        self.scores.update(later.scores)
        self.ends.update(later.ends)
        self.first_of_length = later.first_of_length | self.first_of_length
        self.first_of_end = later.first_of_end | self.first_of_end
        self.choices += later.choices
        add_each(self.sums, later.sums)
        add_each(self.extremes, later.extremes)
        add_each(self.faults, later.faults)

    def add_fault(self, diagnostic: Diagnostic, game: int) -> None:
        key = f"{diagnostic.span} {diagnostic.message}"
        add_each(self.faults, {key: Faults(diagnostic, 1, (game,))})

    def set_totals(self, totals: Totals) -> None:
        self.lengths, self.ends = Counter(totals.lengths), Counter(totals.ends)
        self.first_of_length, self.first_of_end = totals.first_of_length, totals.first_of_end
        for name, sums in totals.sums.items():
            self.sums[name] = Moments(self.completed, *sums)

    def set_detail(
        self, first: int, columns: Columns, counters: Mapping[str, Sequence[tuple[int, int]]]
    ) -> None:
        completed = self.completed
        for counter, things in counters.items():
            for thing, sums in enumerate(things):
                self.sums[counter, thing] = Moments(completed, *sums)
        self.choices = Pairs.of(columns["real choices"], columns["decisions"])
        for name, column in columns.items():
            known = [value for value in column if value != MISSING] if MISSING in column else column
            if known and name not in self.sums and name not in ("turns", "end", "winners"):
                self.sums[name] = Moments.of(known)
                least, most = ((x, first + column.index(x)) for x in (min(known), max(known)))
                self.extremes[name] = Extremes(least, most)


def add_each(totals: dict[Key, Any], more: Mapping[Key, Any]) -> None:
    for key, value in more.items():
        totals[key] = totals[key] + value if key in totals else value
