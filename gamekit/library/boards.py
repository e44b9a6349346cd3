"""The words for boards: loops, tracks and grids."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gamekit.cells import Table
from gamekit.ir import build
from gamekit.ir.build import lookup, read
from gamekit.ir.nodes import Expr
from gamekit.library.entry import word
from gamekit.lower import collections
from gamekit.lower.context import Code
from gamekit.lower.expressions import spaces_of
from gamekit.lower.values import Collection, Visit
from gamekit.model.code import Use
from gamekit.model.nouns import NO_NUMBER, NONE
from gamekit.model.words import Board, Gives, Takes

_AXES = (
    ("east", "west"),
    ("south", "north"),
    ("south_east", "north_west"),
    ("south_west", "north_east"),
)


def table_of(code: Code, key: object, values: Callable[[], Iterable[object]]) -> Table:
    return code.game.once(key, lambda: Table(values()))


def _spaces(code: Code, table: Table, index: Expr) -> Collection:
    return collections.stored(code, lookup(table, index), distinct=True)


# --- Loops and tracks


def _place_on(code: Code, track: Expr, space: Expr) -> Expr:
    """From 0, or -1 if the space is not on the track."""
    size = len(code.nouns.spaces)

    def places() -> Iterable[int]:
        for steps in code.nouns.tracks:
            found = {space: n for n, space in enumerate(steps)}
            yield from (found.get(space, -1) for space in range(size))

    index = build.add(build.mul(track, size), space)
    return code.keep(lookup(table_of(code, "places", places), index))


@word(
    "ahead(space, n)",
    takes=[Takes.SPACE, Takes.NUMBER],
    gives=Gives.SPACE,
    help="the space `n` further on, or back if negative, with all the spaces as one loop: "
    "`ahead(gate, 2)` → `inn`, `ahead(gate, -1)` → `cell_3_3`",
)
def _ahead(code: Code, use: Use, space: Expr, steps: Expr) -> Expr:
    return build.mod(build.add(space, steps), max(1, len(code.nouns.spaces)))


@word(
    "ahead(space, n, track)",
    takes=[Takes.SPACE, Takes.NUMBER, Takes.TRACK],
    gives=Gives.SPACE,
    help="the same along a track; `none` past either end, or from a space that is not on it: "
    "`ahead(mill, 2, road)` → `none`",
)
def _ahead_on_track(code: Code, use: Use, space: Expr, steps: Expr, track: Expr) -> Expr:
    spaces = collections.storable(code, spaces_of(code, track))
    place = _place_on(code, track, space)
    goal = code.keep(build.add(place, steps))
    off = build.or_(build.lt(place, 0), build.outside(goal, 0, build.add(build.length(spaces), -1)))
    return code.keep(build.select(off, NONE, build.item(spaces, goal)))


@word(
    "distance(a, b)",
    takes=[Takes.SPACE, Takes.SPACE],
    gives=Gives.NUMBER,
    help="steps forward round the loop, 0 from a space to itself: `distance(inn, mill)` → `11`",
)
def _distance(code: Code, use: Use, start: Expr, end: Expr) -> Expr:
    size = max(1, len(code.nouns.spaces))
    return build.mod(build.add(build.sub(end, start), size), size)


@word(
    "distance(a, b, track)",
    takes=[Takes.SPACE, Takes.SPACE, Takes.TRACK],
    gives=Gives.NUMBER_OR_NONE,
    help="steps along a track, negative if backwards, `none` if either is off it: "
    "`distance(inn, mill, road)` → `-1`",
)
def _distance_on_track(code: Code, use: Use, start: Expr, end: Expr, track: Expr) -> Expr:
    first, second = _place_on(code, track, start), _place_on(code, track, end)
    off = build.or_(build.lt(first, 0), build.lt(second, 0))
    return code.keep(build.select(off, NO_NUMBER, build.sub(second, first)))


@word(
    "exits(space)",
    takes=[Takes.SPACE],
    gives=Gives.SPACES,
    help="the spaces that come next on any track: `exits(gate)` → `[mill, cell_1_1]`",
)
def _exits(code: Code, use: Use, space: Expr) -> Collection:
    def following() -> Iterable[tuple[int, ...]]:
        found: list[dict[int, None]] = [{} for _ in code.nouns.spaces]
        for steps in code.nouns.tracks:
            for n in range(1, len(steps)):
                found[steps[n - 1]][steps[n]] = None
        return [tuple(each) for each in found] or [()]

    return _spaces(code, table_of(code, "exits", following), space)


# --- Grids


def _beside(code: Code, direction: str) -> Table:
    """For each space, the next in that direction, or -1."""
    nouns = code.nouns
    return table_of(
        code, ("beside", direction), lambda: nouns.geometry.steps(direction, len(nouns.spaces))
    )


def _stepped(code: Code, space: Expr, direction: Expr) -> Expr:
    """It takes none too, and gives none for it."""
    keys, size = code.nouns.direction.keys, len(code.nouns.spaces) + 1

    def steps() -> Iterable[int]:
        return (each for way in keys for each in (NONE, *_beside(code, way).values))

    return lookup(
        table_of(code, "steps", steps), build.add(build.mul(direction, size), build.add(space, 1))
    )


@word(
    "step(space, direction)",
    "step(space, direction, n)",
    takes=[Takes.SPACE_OR_NONE, Takes.DIRECTION, Takes.NUMBER],
    gives=Gives.SPACE,
    board=Board.GRIDS,
    help="the next space that way, or the one `n` steps along; `none` past the edge, and from "
    "`none`: `step(cell_2_2, north)` → `cell_1_2`, `step(cell_2_2, east, -1)` → `cell_2_1`",
)
def _step(code: Code, use: Use, space: Expr, direction: Expr, count: Expr | None = None) -> Expr:
    if count is None:
        return _stepped(code, space, direction)
    ways = len(code.nouns.direction.keys)
    back = build.mod(build.add(direction, ways // 2), ways)
    way = code.keep(build.select(build.lt(count, 0), back, direction))
    at = code.variable(space, *code.nouns.space.bounds)
    with code.range(0, build.smaller(build.larger(count, build.sub(0, count)), _side(code))):
        code.assign(at, _stepped(code, read(at), way))
    return read(at)


def _span(spaces: Iterable[int]) -> tuple[int, int]:
    table = Table(spaces)
    return table.low, table.high


def _side(code: Code) -> int:
    """No straight line is longer."""
    return max(max(grid.size) for grid in code.nouns.geometry.grids)


@word(
    "ray(space, direction)",
    "ray(space, direction, through)",
    takes=[Takes.SPACE, Takes.DIRECTION, Takes.SPACES],
    gives=Gives.SPACES,
    board=Board.GRIDS,
    help="the spaces that way, nearest first, as far as the edge or a hole: "
    "`ray(cell_1_1, east)` → `[cell_1_2, cell_1_3]`. With `through`, the first that is not among "
    "those is the last: `ray(cell_1_1, east, [])` → `[cell_1_2]`",
)
def _ray(
    code: Code, use: Use, start: Expr, way: Expr, through: Collection | None = None
) -> Collection:
    grids = code.nouns.geometry.grids
    low, high = code.game.once(
        "in grids", lambda: _span(s for g in grids for s in g.centres.values())
    )
    if through and code.acts(use.arguments[2]):
        through = collections.snapshot(code, through)

    def each(visit: Visit) -> None:
        at = code.variable(start, *code.nouns.space.bounds)
        with code.loop(_side(code)):
            code.assign(at, _stepped(code, read(at, 0), way))
            code.break_if(build.lt(read(at), 0))
            here = code.keep(read(at, low, high))
            visit(here)
            if through:
                code.break_if(build.not_(collections.includes(code, through, here)))

    spaces = Collection(low, high, _side(code) - 1, each, distinct=True)
    # Whoever goes through it may change what `through` holds.
    return collections.snapshot(code, spaces) if through else spaces


@word(
    "turned(direction, n)",
    takes=[Takes.DIRECTION, Takes.NUMBER],
    gives=Gives.DIRECTION,
    board=Board.GRIDS,
    help="the direction `n` places on clockwise, of the eight that squares have or the six of "
    "hexes: `turned(north, 2)` → `east`, `turned(north, -1)` → `north_west`",
)
def _turned(code: Code, use: Use, direction: Expr, count: Expr) -> Expr:
    return build.mod(build.add(direction, count), len(code.nouns.direction.keys))


@word(
    "space_at(row, column)",
    takes=[Takes.NUMBER, Takes.NUMBER],
    gives=Gives.SPACE,
    board=Board.ONE_GRID,
    help="that space of the grid, or `none`: `space_at(2, 3)` → `cell_2_3`, "
    "`space_at(0, 1)` → `none`",
)
def _space_at(code: Code, use: Use, row: Expr, column: Expr) -> Expr:
    grid = code.nouns.geometry.grids[0].spaces
    rows, columns = max(grid)
    off = build.or_(build.outside(row, 1, rows), build.outside(column, 1, columns))
    if NONE in grid.values():
        spaces = table_of(code, "space_at", lambda: (NONE, *grid.values()))
        nth = build.add(build.mul(row, columns), build.sub(column, columns))
        return lookup(spaces, read(code.variable(build.select(off, 0, nth), 0, len(grid))))
    index = build.add(build.mul(row, columns), build.add(column, grid[1, 1] - columns - 1))
    return read(code.variable(build.select(off, NONE, index), NONE, grid[rows, columns]))


@word(
    "column_spaces(n)",
    takes=[Takes.NUMBER],
    gives=Gives.SPACES,
    board=Board.ONE_GRID,
    help="the same for a column: `column_spaces(1)` → `[cell_1_1, cell_2_1, cell_3_1]`",
)
@word(
    "row_spaces(n)",
    takes=[Takes.NUMBER],
    gives=Gives.SPACES,
    board=Board.ONE_GRID,
    help="a row of the grid, empty if there is no such row",
)
def _line(code: Code, use: Use, n: Expr) -> Collection:
    grid, axis = code.nouns.geometry.grids[0].spaces, int(use.word.name == "column_spaces")
    count = max(grid)[axis]

    def lines() -> Iterable[tuple[int, ...]]:
        found: list[list[int]] = [[] for _ in range(count + 1)]
        for point, space in grid.items():
            if space != NONE:
                found[point[axis]].append(space)
        return map(tuple, found)

    index = code.variable(build.select(build.outside(n, 1, count), 0, n), 0, count)
    return _spaces(code, table_of(code, use.word, lines), read(index))


@word(
    "diagonal_neighbours(space)",
    takes=[Takes.SPACE],
    gives=Gives.SPACES,
    board=Board.GRIDS,
    help="those that share only a corner: `diagonal_neighbours(cell_1_1)` → `[cell_2_2]`",
)
@word(
    "touching(space)",
    takes=[Takes.SPACE],
    gives=Gives.SPACES,
    board=Board.GRAPH,
    help="those of another sort that it meets: the corners and edges of a space of a grid, the "
    "spaces and edges at a corner, the ends of an edge and the spaces beside it",
)
@word(
    "neighbours(space)",
    takes=[Takes.SPACE],
    gives=Gives.SPACES,
    board=Board.GRAPH,
    help="those that share a side or a link with it; of a corner, the corners one edge away; of an "
    "edge, the edges that it meets: `neighbours(cell_1_1)` → `[cell_1_2, cell_2_1]`",
)
def _neighbours(code: Code, use: Use, space: Expr) -> Collection:
    return _spaces(code, relation(code, use.word.name), space)


def relation(code: Code, name: str) -> Table:
    """For each space, its `neighbours`, its `diagonal_neighbours` or those `touching` it."""
    nouns = code.nouns
    return table_of(code, name, lambda: getattr(nouns.geometry, name)(len(nouns.spaces)) or [()])


@word(
    "line_through(space, s in spaces where condition)",
    takes=[Takes.SPACE, Takes.SPACES],
    gives=Gives.NUMBER,
    board=Board.GRIDS,
    help="the length of the longest unbroken row, column or diagonal of those spaces through this "
    "one; 0 if it is not among them: `line_through(cell_1_1, [cell_1_1, cell_2_2])` → `2`",
)
def _line_through(code: Code, use: Use, centre: Expr, members: Collection) -> Expr:
    side, ways = _side(code), code.nouns.direction.keys
    longest = code.variable(0, 0, 2 * side)
    with code.when(collections.includes(code, members, centre)):
        for way, back in (pair for pair in _AXES if pair[0] in ways):
            length = code.variable(1, 1, 2 * side)
            for direction in (way, back):
                onward = _beside(code, direction)
                least = min((n for n in onward.values if n >= 0), default=0)
                at = code.variable(lookup(onward, centre), *code.nouns.space.bounds)
                with code.loop(side):
                    code.break_if(build.lt(read(at), 0))
                    here = read(at, least, onward.high)
                    code.break_if(build.not_(collections.includes(code, members, here)))
                    code.assign(length, build.add(read(length), 1))
                    code.assign(at, lookup(onward, read(at, 0)))
            code.assign(longest, build.larger(read(longest), read(length)))
    return read(longest)
