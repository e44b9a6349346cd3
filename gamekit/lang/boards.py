"""The library's words for boards: loops, tracks and grids."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from gamekit.cells import Table
from gamekit.ir import build
from gamekit.ir.build import lookup, read
from gamekit.ir.nodes import Expr
from gamekit.lang import collections
from gamekit.lang.context import Code, form, word
from gamekit.lang.parser import Node
from gamekit.lang.values import Collection, Scalar, Value
from gamekit.model.nouns import NO_NUMBER, NONE, NUMBER
from gamekit.syntax.mistake import Mistake

_AXES = ((0, 1), (1, 0), (1, 1), (1, -1))


def _table(code: Code, key: object, values: Callable[[], Iterable[object]]) -> Table:
    table: Table = code.game.once(key, lambda: Table(values()))
    return table


def _spaces(code: Code, table: Table, index: Expr) -> Collection:
    spaces = collections.stored(code, code.nouns.space, lookup(table, code.keep(index)))
    return replace(spaces, distinct=True, named=True)


def _space(code: Code, node: Node) -> Expr:
    return code.keep(code.present(node, code.nouns.space))


@form("track spaces")
def _track_spaces(code: Code, node: Node, track: Scalar) -> Collection:
    table = _table(code, "tracks", lambda: code.nouns.tracks or [()])
    return _spaces(code, table, code.present(node, code.nouns.track, track))


def _place_on(code: Code, track: Expr, space: Expr) -> Expr:
    """From 0, or -1 if the space is not on the track."""
    size = len(code.nouns.spaces)

    def places() -> Iterable[int]:
        for steps in code.nouns.tracks:
            found = {space: n for n, space in enumerate(steps)}
            yield from (found.get(space, -1) for space in range(size))

    return code.keep(
        lookup(_table(code, "places", places), build.add(build.mul(track, size), space))
    )


@word("ahead(space, steps, track)")
def _ahead(code: Code, node: Node, start: Node, steps: Node, along: Node | None = None) -> Value:
    nouns, space = code.nouns, _space(code, start)
    count = code.keep(code.number(steps))
    if along is None:
        return Scalar(nouns.space, build.mod(build.add(space, count), max(1, len(nouns.spaces))))
    track = code.keep(code.present(along, nouns.track))
    spaces = collections.as_list(code, _track_spaces(code, along, Scalar(nouns.track, track)))
    place = _place_on(code, track, space)
    goal = code.keep(build.add(place, count))
    off = build.or_(build.lt(place, 0), build.outside(goal, 0, build.add(build.length(spaces), -1)))
    return Scalar(nouns.space, code.keep(build.select(off, NONE, build.item(spaces, goal))))


@word("distance(space, space, track)")
def _distance(code: Code, node: Node, start: Node, end: Node, along: Node | None = None) -> Value:
    first, second = _space(code, start), _space(code, end)
    if along is None:
        size = max(1, len(code.nouns.spaces))
        return Scalar(NUMBER, build.mod(build.add(build.sub(second, first), size), size))
    track = code.keep(code.present(along, code.nouns.track))
    first, second = _place_on(code, track, first), _place_on(code, track, second)
    off = build.or_(build.lt(first, 0), build.lt(second, 0))
    return Scalar(NUMBER, code.keep(build.select(off, NO_NUMBER, build.sub(second, first))), True)


@word("exits(space)")
def _exits(code: Code, node: Node, space: Node) -> Value:
    def following() -> Iterable[tuple[int, ...]]:
        found: list[dict[int, None]] = [{} for _ in code.nouns.spaces]
        for steps in code.nouns.tracks:
            for n in range(1, len(steps)):
                found[steps[n - 1]][steps[n]] = None
        return [tuple(each) for each in found] or [()]

    return _spaces(code, _table(code, "exits", following), _space(code, space))


def _grid(code: Code, node: Node) -> dict[tuple[int, int], int]:
    if len(code.nouns.grids) != 1:
        help = "declare one: `spaces: {cell: {rows: 3, columns: 3}}`"
        raise Mistake(
            "misplaced", f"`{node.word}` needs a game with exactly one grid", node.place, help
        )
    return code.nouns.grids[0]


def _beside(code: Code, node: Node, rows: int, columns: int) -> Table:
    """For each space, the one that lies that far off in its grid, or -1."""
    if not code.nouns.grids:
        _grid(code, node)

    def spaces() -> list[int]:
        found = [NONE] * len(code.nouns.spaces)
        for grid in code.nouns.grids:
            for (row, column), space in grid.items():
                found[space] = grid.get((row + rows, column + columns), NONE)
        return found

    return _table(code, ("beside", rows, columns), spaces)


@word("space_at(row, column)")
def _space_at(code: Code, node: Node, first: Node, second: Node) -> Value:
    grid = _grid(code, node)
    rows, columns = max(grid)
    row, column = code.keep(code.number(first)), code.keep(code.number(second))
    off = build.or_(build.outside(row, 1, rows), build.outside(column, 1, columns))
    index = build.add(build.mul(row, columns), build.add(column, grid[1, 1] - columns - 1))
    found = code.variable(build.select(off, NONE, index), NONE, grid[rows, columns])
    return Scalar(code.nouns.space, read(found))


@word("row_spaces(row)")
@word("column_spaces(column)")
def _line(code: Code, node: Node, written: Node) -> Value:
    grid, axis = _grid(code, node), int(node.word == "column_spaces")
    count = max(grid)[axis]

    def lines() -> Iterable[tuple[int, ...]]:
        found: list[list[int]] = [[] for _ in range(count + 1)]
        for point, space in grid.items():
            found[point[axis]].append(space)
        return map(tuple, found)

    n = code.keep(code.number(written))
    index = code.variable(build.select(build.outside(n, 1, count), 0, n), 0, count)
    return _spaces(code, _table(code, node.word, lines), read(index))


@word("neighbours(space)")
@word("diagonal_neighbours(space)")
def _neighbours(code: Code, node: Node, space: Node) -> Value:
    axes = _AXES[:2] if node.word == "neighbours" else _AXES[2:]
    ways = [_beside(code, node, r * sign, c * sign).values for r, c in axes for sign in (1, -1)]

    def around() -> Iterable[tuple[int, ...]]:
        return (tuple(sorted(set(near) - {NONE})) for near in zip(*ways, strict=True))

    return _spaces(code, _table(code, node.word, around), _space(code, space))


@word("line_through(space, s in spaces where condition)")
def _line_through(code: Code, node: Node, written: Node, within: Node) -> Value:
    centre, members = _space(code, written), code.collection(within, code.nouns.space)
    side = max((max(max(grid)) for grid in code.nouns.grids), default=1)
    longest = code.variable(0, 0, 2 * side)
    with code.when(collections.includes(code, members, centre)):
        for rows, columns in _AXES:
            length = code.variable(1, 1, 2 * side)
            for sign in (1, -1):
                onward = _beside(code, node, rows * sign, columns * sign)
                at = code.variable(lookup(onward, centre), *code.nouns.space.bounds)
                with code.loop(side):
                    code.break_if(build.lt(read(at), 0))
                    here = read(
                        at,
                        max(0, min((n for n in onward.values if n >= 0), default=0)),
                        onward.high,
                    )
                    code.break_if(build.not_(collections.includes(code, members, here)))
                    code.assign(length, build.add(read(length), 1))
                    code.assign(at, lookup(onward, read(at, 0)))
            code.assign(longest, build.larger(read(longest), read(length)))
    return Scalar(NUMBER, read(longest))
