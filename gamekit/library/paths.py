"""The words that search a board: groups, their borders, and paths.

A search marks the spaces that it has seen in cells of the state, and clears just those afterwards.
So it takes time in proportion to what it visits, and not to the board.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from gamekit import limits
from gamekit.cells import Region
from gamekit.graphs import reached
from gamekit.ir import build
from gamekit.ir.build import const, load, lookup, read
from gamekit.ir.nodes import Expr
from gamekit.library.boards import relation, table_of
from gamekit.library.entry import word
from gamekit.lower import collections
from gamekit.lower.context import Code
from gamekit.lower.values import Collection, Formula, Ranking
from gamekit.model import code as checked
from gamekit.model.code import Use
from gamekit.model.node import Node
from gamekit.model.words import Board, Gives, Takes

_SEARCHES = ("connected", "joined", "border", "shortest_path", "longest_path_length")


def _marks(code: Code, name: str) -> Region:
    """A number for each space, which is 0 outside a search."""
    count, game = len(code.nouns.spaces), code.game
    marks = game.once(name, lambda: game.layout.add(name, [0] * max(1, count), 0, count + 1))
    game.scratch.add(marks)
    return marks


def _new_list(code: Code) -> Expr:
    count = len(code.nouns.spaces)
    return code.new_list(0, max(0, count - 1), count)


def _clear(code: Code, marks: Region, spaces: Expr) -> None:
    with code.each(spaces) as space:
        code.store(marks, 0, space)


def _present(code: Code, spaces: Collection) -> Expr:
    """A list of them, without none."""
    if spaces.low < 0:
        spaces = collections.filtered(code, spaces, lambda space: build.le(0, space))
    return collections.storable(code, spaces)


def _can_wait(code: Code, node: checked.Expr) -> bool:
    """Whether one space can be tested at a time, in the middle of a search."""
    source, game = node, code.game.checked
    while isinstance(source, checked.Filter):
        source = source.source
    if not isinstance(source, checked.Members) or code.acts(node):
        return False
    called = reached((c for n in node.walk() for c in game.run_by(n)), game.calls.__getitem__)
    parts = [game.rules[each] if isinstance(each, checked.Rule) else each for each in called]
    nodes = (n for part in (node, *parts) if isinstance(part, Node) for n in part.walk())
    # Another search would use the same marks.
    return not any(isinstance(n, Use) and n.word.name in _SEARCHES for n in nodes)


@contextmanager
def _tests(
    code: Code, use: Use, given: dict[int, Collection | Expr | None]
) -> Iterator[list[Formula]]:
    """For each of those values of the word, a quick test of whether a space is among it."""
    lists = {
        n: _present(code, spaces)
        for n, spaces in given.items()
        if isinstance(spaces, Collection) and not _can_wait(code, use.arguments[n])
    }

    def test(n: int, spaces: Collection | Expr | None) -> Formula:
        if n in lists:
            marks = _marks(code, f"given to a search {n}")
            with code.each(lists[n]) as space:
                code.store(marks, 1, space)
            undo.callback(_clear, code, marks, lists[n])
            return lambda space: build.lt(0, load(marks, space))
        if isinstance(spaces, Collection):
            return lambda space: collections.includes(code, spaces, space)
        return lambda space: const(1) if spaces is None else build.eq(space, spaces)

    with ExitStack() as undo:
        yield [test(*each) for each in given.items()]


@contextmanager
def _spreading(code: Code, found: Expr) -> Iterator[tuple[Expr, Expr]]:
    """Goes through a list that grows meanwhile. Gives each space, and its place from 1."""
    count = len(code.nouns.spaces)
    done = code.variable(0, 0, count)
    with code.loop(count + 1):
        code.break_if(build.le(build.length(found), read(done)))
        space = code.keep(build.item(found, read(done)))
        code.assign(done, build.add(read(done), 1))
        yield space, read(done)


@contextmanager
def _unseen_neighbours(code: Code, space: Expr) -> Iterator[Expr]:
    with (
        code.each(lookup(relation(code, "neighbours"), space)) as other,
        code.when(build.eq(load(_marks(code, "seen"), other), 0)),
    ):
        yield other


def _see(code: Code, found: Expr, space: Expr, mark: Expr | int = 1) -> None:
    code.store(_marks(code, "seen"), mark, space)
    code.emit("append", found, space)


@word(
    "connected(space, through)",
    "connected(space, through, n)",
    takes=[Takes.SPACE, Takes.SPACES, Takes.NUMBER],
    gives=Gives.SPACES,
    board=Board.GRAPH,
    help="the space, and those of `through` that it reaches from neighbour to neighbour, or in `n` "
    "steps at most. Nearest first: `connected(cell_1_1, c in cells where c.row != 2)` → "
    "`[cell_1_1, cell_1_2, cell_1_3]`",
)
def _connected(
    code: Code, use: Use, start: Expr, through: Collection, most: Expr | None = None
) -> Collection:
    seen, found = _marks(code, "seen"), _new_list(code)
    with _tests(code, use, {1: through}) as (is_open,):
        _see(code, found, start)
        with _spreading(code, found) as (space, _):
            # With a limit, a mark counts the steps to its space, from 1.
            steps = code.keep(load(seen, space)) if most else const(0)
            if most:
                code.break_if(build.lt(most, steps))
            with _unseen_neighbours(code, space) as other, code.when(is_open(other)):
                _see(code, found, other, build.add(steps, 1))
        _clear(code, seen, found)
    return collections.stored(code, found, distinct=True)


@word(
    "joined(space, edges)",
    takes=[Takes.SPACE, Takes.SPACES],
    gives=Gives.SPACES,
    board=Board.GRAPH,
    help="a corner or a space of a map, and those that it reaches along these edges, nearest first",
)
def _joined(code: Code, use: Use, start: Expr, edges: Collection) -> Collection:
    seen, found, count = _marks(code, "seen"), _new_list(code), max(1, len(code.nouns.spaces))

    def ways() -> Iterable[tuple[int, ...]]:
        """Each edge of a space, as its other end times the count, plus the edge."""
        onward: list[list[int]] = [[] for _ in range(count)]
        for edge, (a, b) in sorted(code.nouns.geometry.ends.items()):
            if min(a, b) >= 0:
                onward[a].append(b * count + edge)
                onward[b].append(a * count + edge)
        return map(tuple, onward)

    with _tests(code, use, {1: edges}) as (is_open,):
        _see(code, found, start)
        with (
            _spreading(code, found) as (space, _),
            code.each(lookup(table_of(code, "edges and their ends", ways), space)) as way,
        ):
            other = code.keep(build.div(way, count))
            with (
                code.when(build.eq(load(seen, other), 0)),
                code.when(is_open(build.mod(way, count))),
            ):
                _see(code, found, other)
        _clear(code, seen, found)
    return collections.stored(code, found, distinct=True)


@word(
    "border(spaces)",
    takes=[Takes.SPACES],
    gives=Gives.SPACES,
    board=Board.GRAPH,
    help="their neighbours that are not among them, once each: "
    "`border([cell_1_1, cell_1_2])` → `[cell_2_1, cell_1_3, cell_2_2]`",
)
def _border(code: Code, use: Use, spaces: Collection) -> Collection:
    inside, seen, found = _present(code, spaces), _marks(code, "seen"), _new_list(code)
    with code.each(inside) as space:
        code.store(seen, 1, space)
    with code.each(inside) as space, _unseen_neighbours(code, space) as other:
        _see(code, found, other)
    for marked in (inside, found):
        _clear(code, seen, marked)
    return collections.stored(code, found, distinct=True)


@word(
    "shortest_path(space, goals)",
    "shortest_path(space, goals, through)",
    takes=[Takes.SPACE, Takes.SPACE_OR_SPACES, Takes.SPACES],
    gives=Gives.SPACES,
    board=Board.GRAPH,
    help="the spaces from this one to a goal, or to the nearest of several, with both ends; empty "
    "if there is no way. Those between are among `through`: "
    "`shortest_path(cell_1_1, cell_2_2, [cell_2_1])` → `[cell_1_1, cell_2_1, cell_2_2]`",
)
def _shortest_path(
    code: Code, use: Use, start: Expr, goals: Collection | Expr, through: Collection | None = None
) -> Collection:
    seen, found, path = _marks(code, "seen"), _new_list(code), _new_list(code)
    with _tests(code, use, {1: goals, 2: through}) as (is_goal, is_open):
        # A mark is 1 more than the place in `found` of the space before, counted from 1.
        _see(code, found, start)
        arrived = code.variable(is_goal(start), 0, 1)
        with _spreading(code, found) as (space, place):
            code.break_if(read(arrived))
            with _unseen_neighbours(code, space) as other:
                with code.when(is_goal(other)):
                    _see(code, found, other, build.add(place, 1))
                    code.assign(arrived, 1)
                    code.emit("break")
                with code.when(is_open(other)):
                    _see(code, found, other, build.add(place, 1))
        with code.when(read(arrived)):
            back, count = _new_list(code), len(code.nouns.spaces)
            at = code.variable(build.length(found), 0, count)
            with code.loop(count + 1):
                code.break_if(build.lt(read(at), 1))
                space = code.keep(build.item(found, build.add(read(at), -1)))
                code.emit("append", back, space)
                code.assign(at, build.add(load(seen, space), -1))
            with code.range(0, size := code.keep(build.length(back))) as n:
                code.emit("append", path, build.item(back, build.sub(build.add(size, -1), n)))
        _clear(code, seen, found)
    return collections.stored(code, path, distinct=True)


class _Ways:
    """Where a path can go on from. A *stand* is a space that it has reached, or an edge's end.

    A *way* is a space to take next, with the stand that this leads to: `stand * count + space`.
    """

    def __init__(self, code: Code) -> None:
        self.count = count = len(code.nouns.spaces)
        ends, neighbours = code.nouns.geometry.ends, relation(code, "neighbours").values
        stands = {
            end: count + n
            for n, end in enumerate(dict.fromkeys(e for pair in ends.values() for e in pair))
        }

        def first() -> Iterable[tuple[int, ...]]:
            for space in range(count):
                leads_to = [stands[end] for end in ends[space]] if space in ends else [space]
                yield tuple(stand * count + space for stand in leads_to)

        def onward() -> Iterable[tuple[int, ...]]:
            found = [[n * count + n for n in near if n not in ends] for near in neighbours]
            found += ([] for _ in stands)
            for edge, (a, b) in ends.items():
                found[stands[a]].append(stands[b] * count + edge)
                found[stands[b]].append(stands[a] * count + edge)
            return map(tuple, found)

        self.first, self.onward = (
            table_of(code, "first ways", first),
            table_of(code, "ways", onward),
        )
        # The space at each stand. Below 0 for a corner that is none.
        self.space_at = table_of(code, "stands", lambda: (*range(count), *stands))


@word(
    "longest_path_length(spaces)",
    "longest_path_length(spaces, through)",
    takes=[Takes.WEIGHED_SPACES, Takes.SPACES],
    gives=Gives.NUMBER,
    board=Board.GRAPH,
    help="the most of them that one path can take, none twice: `longest_path_length(cells)` → `9`. "
    "Edges are taken end to end. It goes on only from spaces, or ends of edges, among `through`. "
    "With `by`, each counts that much: `longest_path_length(c in column_spaces(1) by c.row)` → `6`",
)
def _longest_path_length(
    code: Code, use: Use, given: Collection | Ranking, through: Collection | None = None
) -> Expr:
    ways, free = code.game.once(_Ways, lambda: _Ways(code)), _marks(code, "seen")
    count = max(1, ways.count)
    spaces, weights = _weighed(code, given)
    most = max(0, weights.high) * count
    longest, total = code.variable(0, 0, most), code.variable(0, min(0, weights.low) * count, most)
    # Ways that are still to be tried, and between them, below 0, the spaces to give back.
    due = code.new_list(-count - 1, ways.first.high, limits.MAX_LIST)

    def weight(space: Expr) -> Expr:
        return build.item(weights, build.add(load(places, space), -1))

    places = _marks(code, "place among those given")
    with _tests(code, use, {1: through}) as (is_open,):
        with code.range(0, build.length(spaces)) as n:
            space = code.keep(build.item(spaces, n))
            code.store(free, 1, space)
            code.store(places, build.add(n, 1), space)
            with code.each(lookup(ways.first, space)) as way:
                collections.append(code, due, way, limits.MAX_LIST + 1)
        # It has no bound, so its rounds are counted against the limit on steps.
        with code.loop():
            code.break_if(build.eq(build.length(due), 0))
            last = code.keep(build.add(build.length(due), -1))
            way = code.keep(build.item(due, last))
            code.emit("remove", due, last)
            with code.when(build.lt(way, 0)):
                space = read(code.variable(build.sub(-1, way), 0, count - 1))
                code.store(free, 1, space)
                code.assign(total, build.sub(read(total), weight(space)))
            with code.otherwise():
                space = code.keep(build.mod(way, count))
                stand = read(code.variable(build.div(way, count), 0, len(ways.onward.values) - 1))
                code.store(free, 0, space)
                code.assign(total, build.add(read(total), weight(space)))
                code.assign(longest, build.larger(read(longest), read(total)))
                collections.append(code, due, build.sub(-1, space), limits.MAX_LIST + 1)
                at = code.variable(lookup(ways.space_at, stand), ways.space_at.low, count - 1)
                may_go_on = code.variable(1, 0, 1)
                with code.when(build.le(0, read(at))):
                    code.assign(may_go_on, is_open(read(at, 0)))
                with (
                    code.when(read(may_go_on)),
                    code.each(lookup(ways.onward, stand)) as onward,
                    code.when(build.lt(0, load(free, build.mod(onward, count)))),
                ):
                    collections.append(code, due, onward, limits.MAX_LIST + 1)
        for marks in (free, places):
            _clear(code, marks, spaces)
    return read(longest)


def _weighed(code: Code, given: Collection | Ranking) -> tuple[Expr, Expr]:
    """Two lists: the spaces, once each, and what each counts."""
    things, key = given if isinstance(given, Ranking) else (given, lambda space: const(1))
    spaces, weights = (
        _new_list(code),
        code.new_list(-limits.MAX_NUMBER, limits.MAX_NUMBER, len(code.nouns.spaces)),
    )

    def add(space: Expr) -> None:
        weight = code.keep(key(space))
        with code.when(build.and_(build.le(0, space), build.not_(build.has(spaces, space)))):
            code.emit("append", spaces, space)
            code.emit("append", weights, weight)

    things.each(add)
    return spaces, weights
