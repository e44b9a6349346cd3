"""What a search has learnt about each situation, and UCB1 over it. It is IR, in whole numbers."""

from __future__ import annotations

import math
from collections.abc import Callable

from gamekit.cells import WIDEST, Layout, Region, Table, zeros
from gamekit.ir import build
from gamekit.ir.build import Builder, Operand, load, lookup, read
from gamekit.ir.nodes import Expr

# What a lone win is worth.
WIN = 2**24
# The whole range of scores counts for this much: enough to guide a lost or a solo game.
WORTH_OF_SCORE = WIN // 5
MOST_NODES = 2**18
_CURIOSITY = 0.6
_MOST_WORDS = 2**22
# A node is its visits, its number of actions, and these for each action.
_VISITS, _ACTIONS, _HEAD = range(3)
_TRIES, _MEAN_RESULT, _MEAN_SCORE, _DOUBT, _RESULTS, _SCORES, _EDGE = range(7)
# Mean scores have this many parts to a point, and ratios this many to 1.
_PARTS, _UNIT = 64, 2**20
_EXACT = 1024
_DOUBTS = Table(round(_UNIT / math.sqrt(max(n, 1))) for n in range(_EXACT))
_URGES = Table(round(_UNIT * _CURIOSITY * math.sqrt(math.log(max(n, 1)))) for n in range(_EXACT))
_URGES_BY_THOUSANDS = Table(
    round(_UNIT * _CURIOSITY * math.sqrt(math.log((n + 1) * _EXACT))) for n in range(_EXACT)
)
# It is prime and above any number of actions, so its multiples go through them all.
_STRIDE = 1_000_003


class Tree:
    """The root is node 0. Another is found by the name of its situation."""

    def __init__(self, layout: Layout, players: int, most_actions: int, has_score: bool) -> None:
        self.has_score = has_score

        def cells(name: str, size: int = 1, low: int = 0) -> Region:
            return layout.add(name, zeros(size), low, WIDEST, given=True)

        self.words = cells("nodes", _MOST_WORDS + _EDGE * most_actions, -WIDEST)
        self.used, self.count = cells("words of nodes used"), cells("nodes made")
        # A name, the search that it belongs to, and a node. So nothing needs clearing.
        self.index = cells("nodes by name", 3 * 2 * MOST_NODES)
        self.search, self.places = cells("number of this search"), cells("places in the index")
        # The least and the greatest met so far: of each player's score, and then of results.
        self.least, self.most = (cells(name, players + 1, -WIDEST) for name in ("least", "most"))
        self.players = players

    def _at(self, start: Operand, part: int) -> Expr:
        return load(self.words, build.add(start, part))

    def _put(self, code: Builder, start: Operand, part: int, value: Operand) -> None:
        code.store(self.words, value, build.add(start, part))

    def edge(self, node: Operand, place: Operand) -> Expr:
        return build.add(build.add(node, build.mul(place, _EDGE)), _HEAD)

    def tries(self, edge: Expr) -> Expr:
        return self._at(edge, _TRIES)

    def begin(self, code: Builder, actions: Expr, places: Expr) -> None:
        """`places` is a power of two, at most twice `MOST_NODES`."""
        code.increase(self.search)
        code.store(self.places, places)
        code.store(self.used, 0)
        code.store(self.count, 0)
        for n in range(self.players + 1):
            code.store(self.least, WIDEST // 2, n)
            code.store(self.most, -WIDEST // 2, n)
        self._new_node(code, actions)

    def _new_node(self, code: Builder, actions: Expr) -> Expr:
        node = code.keep(load(self.used))
        code.store(self.used, self.edge(node, actions))
        code.increase(self.count)
        with code.range(node, load(self.used)) as n:
            code.store(self.words, 0, n)
        self._put(code, node, _ACTIONS, actions)
        return node

    def node(self, code: Builder, name: Expr, actions: Expr) -> Expr:
        """It is made if it is new. -1 if there is no room for it."""
        node, places = code.variable(-1, -1), code.keep(load(self.places))
        spread = build.div(build.mod(name, 2**60), 2**30)
        place = code.variable(build.div(build.mul(spread, places), 2**30), 0)
        with code.loop():
            entry = code.keep(build.mul(read(place), 3))
            name_at, search_at, node_at = (build.add(entry, n) for n in range(3))
            with code.when(build.ne(load(self.index, search_at), load(self.search))):
                is_full = build.le(places, build.mul(load(self.count), 2))
                code.break_if(
                    build.or_(is_full, build.lt(_MOST_WORDS, self.edge(load(self.used), actions)))
                )
                code.store(self.index, name, name_at)
                code.store(self.index, load(self.search), search_at)
                code.store(self.index, self._new_node(code, actions), node_at)
            found = code.keep(load(self.index, node_at))
            is_alike = build.eq(load(self.index, name_at), name)
            with code.when(build.and_(is_alike, build.eq(self._at(found, _ACTIONS), actions))):
                code.assign(node, found)
                code.emit("break")
            following = build.add(read(place), 1)
            code.assign(place, build.select(build.lt(following, places), following, 0))
        return read(node)

    def _width(self, n: Operand) -> Expr:
        return build.larger(build.sub(load(self.most, n), load(self.least, n)), 0)

    def worth_of(self, code: Builder, player: Expr) -> Callable[[Expr], Expr]:
        """Gives the mean worth to the player of an edge that has been tried."""
        if not self.has_score:
            return lambda edge: self._at(edge, _MEAN_RESULT)
        width = code.keep(build.mul(self._width(player), _PARTS))
        point = code.keep(build.div(WORTH_OF_SCORE * _UNIT, build.larger(width, 1)))
        least = code.keep(
            build.select(build.lt(0, width), build.mul(load(self.least, player), _PARTS), 0)
        )

        def worth(edge: Expr) -> Expr:
            above = build.smaller(
                build.larger(build.sub(self._at(edge, _MEAN_SCORE), least), 0), width
            )
            return build.add(
                self._at(edge, _MEAN_RESULT), build.div(build.mul(above, point), _UNIT)
            )

        return worth

    def choose(self, code: Builder, node: Operand, player: Expr, luck: Expr) -> Expr:
        """The place of an action that has not been tried, or else of the most promising."""
        visits, actions = (
            code.keep(build.larger(self._at(node, part), 0)) for part in (_VISITS, _ACTIONS)
        )
        self._put(code, node, _VISITS, build.add(visits, 1))
        place = code.variable(0, 0)
        with code.when(build.lt(visits, actions)):
            turn = build.add(build.mod(luck, 2**30), build.mul(visits, _STRIDE))
            code.assign(place, build.mod(turn, build.larger(actions, 1)))
        with code.otherwise():
            worth, record = self.worth_of(code, player), code.variable(-1)
            at_stake = self._width(self.players)
            if self.has_score:
                has_spread = build.lt(0, self._width(player))
                at_stake = build.add(at_stake, build.select(has_spread, WORTH_OF_SCORE, 0))
            at_stake = code.keep(at_stake)
            at_stake = build.select(build.lt(0, at_stake), at_stake, WIN)
            thousands = build.smaller(build.div(visits, _EXACT), _EXACT - 1)
            urge = build.select(
                build.lt(visits, _EXACT),
                lookup(_URGES, build.smaller(visits, _EXACT - 1)),
                lookup(_URGES_BY_THOUSANDS, thousands),
            )
            urge = code.keep(build.div(build.mul(urge, at_stake), _UNIT))
            with code.range(0, actions) as n:
                edge = code.keep(self.edge(node, n))
                doubt = build.larger(self._at(edge, _DOUBT), 0)
                bound = code.keep(build.add(worth(edge), build.div(build.mul(urge, doubt), _UNIT)))
                code.assign(place, build.select(build.lt(read(record), bound), n, read(place)))
                code.assign(record, build.larger(read(record), bound))
        return read(place)

    def include(self, code: Builder, n: Operand, value: Expr) -> None:
        """A score of player n, or with `players` for n, a result."""
        code.store(self.least, build.smaller(load(self.least, n), value), n)
        code.store(self.most, build.larger(load(self.most, n), value), n)

    def middling_score(self, player: Expr) -> Expr:
        return build.div(build.add(load(self.least, player), load(self.most, player)), 2)

    def learn(self, code: Builder, edge: Expr, result: Expr, score: Expr) -> None:
        tries = code.keep(build.add(build.larger(self.tries(edge), 0), 1))
        self._put(code, edge, _TRIES, tries)
        results = code.keep(build.larger(build.add(self._at(edge, _RESULTS), result), 0))
        self._put(code, edge, _RESULTS, results)
        self._put(code, edge, _MEAN_RESULT, build.div(results, tries))
        if self.has_score:
            scores = code.keep(build.add(self._at(edge, _SCORES), score))
            self._put(code, edge, _SCORES, scores)
            self._put(code, edge, _MEAN_SCORE, build.div(build.mul(scores, _PARTS), tries))
        # Four times the tries halve the doubt.
        fewer, halves = code.variable(tries, 1), code.variable(1, 1)
        with code.loop():
            code.break_if(build.lt(read(fewer), _EXACT))
            code.assign(fewer, build.div(read(fewer), 4))
            code.assign(halves, build.mul(read(halves), 2))
        self._put(code, edge, _DOUBT, build.div(lookup(_DOUBTS, read(fewer)), read(halves)))
