"""How spaces lie beside one another. The rules and the drawing both read it from here."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

# Across and down, in units that put every centre and corner of a grid on whole numbers.
Point = tuple[int, int]
# In a grid, where it has no space. The same as none.
HOLE = -1

STYLES = ("squares", "chequered", "crossings", "hexes", "staggered")
# Clockwise.
COMPASS = ("north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west")


class Tiling(NamedTuple):
    # From a centre to its corners, clockwise, and to the next centre in each direction.
    corners: tuple[Point, ...]
    steps: dict[str, Point]
    # The directions in which two spaces share a side.
    sides: tuple[str, ...]
    # One unit across and one down, if the centres of neighbours are 1 apart.
    scale: tuple[float, float]


_AROUND_A_SQUARE = ((0, -2), (2, -2), (2, 0), (2, 2), (0, 2), (-2, 2), (-2, 0), (-2, -2))
_AROUND_A_HEX = ((1, -3), (2, 0), (1, 3), (-1, 3), (-2, 0), (-1, -3))
_HEX_SIDES = (*COMPASS[1:4], *COMPASS[5:])
SQUARES = Tiling(
    ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    dict(zip(COMPASS, _AROUND_A_SQUARE, strict=True)),
    COMPASS[::2],
    (0.5, 0.5),
)
HEXES = Tiling(
    ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)),
    dict(zip(_HEX_SIDES, _AROUND_A_HEX, strict=True)),
    _HEX_SIDES,
    (0.5, 12**-0.5),
)


@dataclass(eq=False)
class Grid:
    # Of the entry that made it.
    name: str
    style: str
    # The letters of its columns. With any, row 1 is at the bottom.
    letters: str
    # By (row, column), counted from 1, row by row and with every hole.
    spaces: dict[tuple[int, int], int] = field(default_factory=dict)

    @property
    def tiling(self) -> Tiling:
        return HEXES if self.style in ("hexes", "staggered") else SQUARES

    @property
    def size(self) -> tuple[int, int]:
        """Its rows and its columns."""
        return next(reversed(self.spaces))

    @cached_property
    def centres(self) -> dict[Point, int]:
        """Its spaces, by where they lie."""
        down = (3 if self.tiling is HEXES else 2) * (-1 if self.letters else 1)

        def shift(row: int) -> int:
            return row if self.style == "hexes" else (self.style == "staggered") * (1 - row % 2)

        return {
            (2 * column + shift(row), down * row): space
            for (row, column), space in self.spaces.items()
            if space != HOLE
        }

    def outlines(self, sides: bool) -> dict[tuple[Point, ...], list[int]]:
        """Each corner, or each side, with the spaces that have it. In the order of reading."""
        found = defaultdict(list)
        for (x, y), space in self.centres.items():
            points = [(x + across, y + down) for across, down in self.tiling.corners]
            for n, point in enumerate(points):
                found[tuple(sorted((point, points[n - 1]))) if sides else (point,)].append(space)
        order = sorted(found, key=lambda each: [sum(p[axis] for p in each) for axis in (1, 0)])
        return {points: found[points] for points in order}


class Outline(NamedTuple):
    """A space that is a corner of a grid's spaces, with one point, or an edge, with two."""

    grid: Grid
    points: tuple[Point, ...]
    beside: list[int]


@dataclass(eq=False)
class Geometry:
    grids: list[Grid] = field(default_factory=list)
    outlines: dict[int, Outline] = field(default_factory=dict)
    # Both ways, with the lesser first.
    links: dict[tuple[int, int], None] = field(default_factory=dict)
    # The two spaces that a space `joins`.
    joins: dict[int, tuple[int, int]] = field(default_factory=dict)

    @property
    def is_a_graph(self) -> bool:
        return bool(self.grids or self.links or self.joins)

    @property
    def directions(self) -> list[str]:
        return [way for way in COMPASS if any(way in grid.tiling.steps for grid in self.grids)]

    def steps(self, direction: str, count: int) -> list[int]:
        """For each of the game's `count` spaces, the next in that direction."""
        found = [HOLE] * count
        for grid in (each for each in self.grids if direction in each.tiling.steps):
            across, down = grid.tiling.steps[direction]
            for (x, y), space in grid.centres.items():
                found[space] = grid.centres.get((x + across, y + down), HOLE)
        return found

    @cached_property
    def ends(self) -> dict[int, tuple[int, int]]:
        """For each edge, the spaces at its ends. A corner that is no space is a number below 0."""
        outlines, found = self.outlines.items(), dict(self.joins)
        corners = {(grid, *points): space for space, (grid, points, _) in outlines}
        for space, (grid, points, _) in outlines:
            if points[1:]:
                a, b = (corners.setdefault((grid, each), -1 - len(corners)) for each in points)
                found[space] = a, b
        return found

    def neighbours(self, count: int) -> list[tuple[int, ...]]:
        pairs = [*self.links, *self.joins.values(), *self._in_grids(share_a_side=True)]
        corners = {(each.grid, *each.points): space for space, each in self.outlines.items()}
        for grid in dict.fromkeys(each.grid for each in self.outlines.values()):
            for a, b in grid.outlines(sides=True):
                pairs.append((corners.get((grid, a), HOLE), corners.get((grid, b), HOLE)))
        meeting = defaultdict(list)
        for edge, ends in self.ends.items():
            for end in ends:
                meeting[end].append(edge)
        pairs += ((a, b) for edges in meeting.values() for a in edges for b in edges if a < b)
        return _both_ways(pairs, count)

    def diagonal_neighbours(self, count: int) -> list[tuple[int, ...]]:
        return _both_ways(self._in_grids(share_a_side=False), count)

    def touching(self, count: int) -> list[tuple[int, ...]]:
        pairs = [(space, other) for space, each in self.outlines.items() for other in each.beside]
        pairs += ((edge, end) for edge, ends in self.ends.items() for end in ends)
        return _both_ways(pairs, count)

    def _in_grids(self, share_a_side: bool) -> Iterator[tuple[int, int]]:
        for grid in self.grids:
            for direction, (across, down) in grid.tiling.steps.items():
                if (direction in grid.tiling.sides) == share_a_side and (across, down) > (0, 0):
                    for (x, y), space in grid.centres.items():
                        yield space, grid.centres.get((x + across, y + down), HOLE)


def _both_ways(pairs: Iterable[tuple[int, int]], count: int) -> list[tuple[int, ...]]:
    found: list[set[int]] = [set() for _ in range(count)]
    for a, b in pairs:
        if a >= 0 and b >= 0:
            found[a].add(b)
            found[b].add(a)
    return [tuple(sorted(each)) for each in found]
