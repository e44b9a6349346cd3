"""How a game is stored: a state is one flat list of cells, and what never changes is in tables."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any

WIDEST = 2**62


@dataclass(eq=False, slots=True)
class Region:
    """A run of cells in the state. With a capacity, each cell is a list."""

    name: str
    start: int
    initial: list[Any]
    low: int
    high: int
    capacity: int | None = None
    # The host writes it, so it is not constant even if no rule does.
    given: bool = False
    secret: bool = False
    # Set if its cells are only some of that region's, which is then the one in the layout.
    within: Region | None = None

    @property
    def whole(self) -> Region:
        return self.within or self

    @property
    def offset(self) -> int:
        """Where it starts within the whole."""
        return self.start - self.whole.start

    def part(self, n: int, parts: int) -> Region:
        size = len(self.initial) // parts
        initial = self.initial[n * size : (n + 1) * size]
        return replace(self, start=self.start + n * size, initial=initial, within=self)


class Table:
    """Constant numbers, or constant lists of numbers."""

    __slots__ = ("capacity", "high", "low", "step", "values")

    def __init__(self, values: Iterable[Any]) -> None:
        self.values = tuple(values) or (0,)
        numbers: Sequence[int] = self.values
        self.capacity: int | None = None
        # Set if the entries rise evenly, so that arithmetic can stand in for the table.
        self.step: int | None = None
        if isinstance(self.values[0], tuple):
            self.capacity = max(map(len, self.values))
            numbers = [number for row in self.values for number in row] or [0]
        elif len(numbers) > 1:
            first, step = numbers[0], numbers[1] - numbers[0]
            even = tuple(islice(count(first, step), len(numbers)))
            self.step = step if self.values == even else None
        self.low, self.high = min(numbers), max(numbers)


class Layout:
    """Hands out the cells of a state."""

    # The Python engine keeps the suspended frames and the observer in the first two cells.
    FRAME, OBSERVER = 0, 1

    def __init__(self, regions: Iterable[Region] = ()) -> None:
        self.regions = list(regions)
        self.words = 0

    def add(
        self,
        name: str,
        initial: list[Any],
        low: int = -WIDEST,
        high: int = WIDEST,
        capacity: int | None = None,
        *,
        given: bool = False,
    ) -> Region:
        start = self.regions[-1].start + len(self.regions[-1].initial) if self.regions else 2
        self.regions.append(Region(name, start, initial, low, high, capacity, given))
        self.words += len(initial) * (1 + (capacity or 0))
        return self.regions[-1]

    def cells(self) -> list[Any]:
        return [None, None, *(value for region in self.regions for value in region.initial)]


def zeros(size: int) -> Any:
    """The first values of a large region, which take no memory until they are read."""
    return bytes(size)
