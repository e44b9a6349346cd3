"""Bots written in IR, so that a whole game can run without coming back to Python."""

from __future__ import annotations

from collections.abc import Sequence

from gamekit import limits
from gamekit.cells import WIDEST, Layout
from gamekit.ir import build
from gamekit.ir.build import EMPTY, Builder, load, read
from gamekit.ir.generator import stream_key
from gamekit.ir.nodes import Block, Expr, Function, Stmt
from gamekit.model.program import Program

RANDOM = "random"


def bot_stream(player: int) -> str:
    return f"bot {player}"


class Policies:
    """`random`, and the spec's strategies: any of the best-rated actions."""

    def __init__(self, program: Program, layout: Layout, bots: Sequence[str]) -> None:
        self.program = program
        self.bots = list(dict.fromkeys(bots))
        most = program.nouns.most_players
        self.streams = layout.add("bot streams", [0] * most, given=True)
        # For each player, a place in `bots`.
        self.seated = layout.add("bot of", [0] * most, 0, len(self.bots) - 1, given=True)

    def seed(self, code: Builder, seed: Expr, players: int) -> None:
        """Seeds the game's streams and the bots', as `Program.reseed` and `Generator` do."""
        for name, region in self.program.machinery.streams.items():
            code.store(region, build.mix(seed, stream_key(name)))
        for player in range(players):
            code.store(self.streams, build.mix(seed, stream_key(bot_stream(player))), player)

    def answer(self, decide: Stmt, counted: Sequence[Stmt] = ()) -> Block:
        """The decision, made on the spot. `counted` runs if there was one to make."""
        assert decide.target
        code = Builder()
        code.block += decide.blocks[0]
        who, menu = code.keep(decide.args[0]), decide.args[1]
        with code.when(build.lt(0, build.length(menu))):
            code.block += counted
            self._by_seat(code, 0, decide, who, menu)
        with code.otherwise():
            code.assign(decide.target, -1)
        return code.block

    def _by_seat(self, code: Builder, first: int, decide: Stmt, who: Expr, menu: Expr) -> None:
        assert decide.target
        with code.when(build.le(load(self.seated, who), first)):
            if self.bots[first] != RANDOM:
                menu_of_best = _best_rated(
                    code, self.program.strategies[self.bots[first]], who, menu
                )
            else:
                menu_of_best = menu
            place = code.chance(load(self.streams, who), 0, build.length(menu_of_best), None)
            code.assign(decide.target, build.item(menu_of_best, place))
        if first + 1 < len(self.bots):
            with code.otherwise():
                self._by_seat(code, first + 1, decide, who, menu)


class Script:
    """Answers each decision with the next of some action ids. Only for the Python engine."""

    def __init__(self, layout: Layout) -> None:
        self.moves = layout.add("script", [()], 0, limits.MAX_ACTIONS, WIDEST, given=True)
        self.made = layout.add("moves of the script made", [0], 0, WIDEST, given=True)

    def answer(self, decide: Stmt, counted: Sequence[Stmt] = ()) -> Block:
        assert decide.target
        code = Builder()
        code.block += decide.blocks[0]
        with code.when(build.lt(0, build.length(decide.args[1]))):
            code.block += counted
            code.assign(decide.target, build.item(load(self.moves), load(self.made)))
            code.increase(self.made)
        with code.otherwise():
            code.assign(decide.target, -1)
        return code.block


def _best_rated(code: Builder, rate: Function, who: Expr, menu: Expr) -> Expr:
    best = code.new_list(menu.low, menu.high, menu.capacity or 0)
    record = code.variable(-WIDEST)
    with code.each(menu) as id:
        rating = code.call(rate, who, id)
        with code.when(build.lt(read(record), rating)):
            code.assign(record, rating)
            code.assign(best.detail, EMPTY)
        with code.when(build.eq(read(record), rating)):
            code.emit("append", best, id)
    return best
