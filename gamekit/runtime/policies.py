"""Bots written in IR, so that a whole game can run without coming back to Python."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from gamekit import limits
from gamekit.cells import WIDEST, Layout, Region
from gamekit.ir import build
from gamekit.ir.build import EMPTY, Builder, load, read
from gamekit.ir.generator import stream_key
from gamekit.ir.nodes import Block, Expr, Function, Stmt, Var
from gamekit.model.nouns import NONE
from gamekit.model.program import FREE, Program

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
            if self.program.any_time:
                self._interrupt(code, decide.target, who)
                with code.when(build.lt(read(decide.target), 0)):
                    self._by_seat(code, 0, decide.target, who, self._once(code, who, menu))
            else:
                self._by_seat(code, 0, decide.target, who, menu)
        with code.otherwise():
            code.assign(decide.target, -1)
        return code.block

    def pick(self, code: Builder, answer: Var, who: Expr, menu: Expr) -> None:
        """From a menu that is not empty, with no interruption."""
        self._by_seat(code, 0, answer, who, menu)

    def _once(self, code: Builder, who: Expr, menu: Expr) -> Expr:
        """Without the any-time actions, if the bot has just taken one and can do anything else."""
        any_time, flags = self.program.any_time, self.program.machinery.interrupted
        assert any_time and flags
        kept = code.new_list(menu.low, menu.high, menu.capacity or 0)
        with code.when(build.ne(load(flags, who), FREE)), code.each(menu) as id:
            is_other = reduce(build.and_, (build.outside(id, *run) for run in any_time.ids))
            with code.when(is_other):
                code.emit("append", kept, id)
        with code.when(build.eq(build.length(kept), 0)):
            code.assign(kept.detail, menu)
        return kept

    def _interrupt(self, code: Builder, answer: Var, asked: Expr) -> None:
        """Each of the others in turn picks an any-time action or passes. -1 if all pass."""
        any_time, machinery = self.program.any_time, self.program.machinery
        assert any_time and machinery.interrupted
        count, ids = load(machinery.player_count), self.program.actions.size
        code.assign(answer, -1)
        with code.range(1, count) as places:
            who = code.keep(build.mod(build.add(asked, places), count))
            is_free = build.eq(load(machinery.interrupted, who), FREE)
            with code.when(build.and_(is_free, build.eq(load(machinery.pending, who), NONE))):
                code.call(any_time.listing, who)
                menu = code.new_list(0, ids, any_time.room + 1, load(machinery.passed[0]))
                code.store(machinery.passed[0], EMPTY)
                with code.when(build.lt(0, build.length(menu))):
                    drafted = build.length(load(machinery.drafts, who)) if machinery.drafts else 0
                    with code.when(build.eq(drafted, 0)):
                        code.emit("append", menu, any_time.pass_id)
                    self._by_seat(code, 0, picked := Var(0, ids), who, menu)
                    with code.when(build.ne(read(picked), any_time.pass_id)):
                        code.store(machinery.asked, who)
                        code.assign(answer, read(picked))
                        code.emit("break")

    def _by_seat(self, code: Builder, first: int, answer: Var, who: Expr, menu: Expr) -> None:
        with code.when(build.le(load(self.seated, who), first)):
            if self.bots[first] != RANDOM:
                menu_of_best = _best_rated(
                    code, self.program.strategies[self.bots[first]], who, menu
                )
            else:
                menu_of_best = menu
            place = code.chance(load(self.streams, who), 0, build.length(menu_of_best), None)
            code.assign(answer, build.item(menu_of_best, place))
        if first + 1 < len(self.bots):
            with code.otherwise():
                self._by_seat(code, first + 1, answer, who, menu)


def script_entry(player: int, id: int) -> int:
    return player * limits.MAX_ACTIONS + id


class Script:
    """Answers each decision with the next of some `script_entry`s. Only for the Python engine."""

    def __init__(self, layout: Layout, asked: Region) -> None:
        self.asked, last = asked, script_entry(limits.MAX_PLAYERS, 0)
        self.moves = layout.add("script", [()], 0, last, WIDEST, given=True)
        self.made = layout.add("moves of the script made", [0], 0, WIDEST, given=True)

    def answer(self, decide: Stmt, counted: Sequence[Stmt] = ()) -> Block:
        assert decide.target
        code = Builder()
        code.block += decide.blocks[0]
        with code.when(build.lt(0, build.length(decide.args[1]))):
            code.block += counted
            entry = code.keep(build.item(load(self.moves), load(self.made)))
            code.assign(decide.target, build.mod(entry, limits.MAX_ACTIONS))
            code.store(self.asked, build.div(entry, limits.MAX_ACTIONS))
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
