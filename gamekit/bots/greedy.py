"""Looks one move ahead, by the spec's score. The looking is in IR."""

from __future__ import annotations

import operator
from itertools import islice

from gamekit.bots.decision import Decision, has_manual_chance
from gamekit.bots.moves import FirstMoves
from gamekit.bots.playouts import check_stop, code_for, fresh_seed, worlds
from gamekit.bots.simple import any_best
from gamekit.bots.situations import has_secrets
from gamekit.cells import WIDEST, Table, zeros
from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup, read
from gamekit.ir.generator import Generator
from gamekit.ir.nodes import Block, Expr, Function, Stmt
from gamekit.model.actions import Action
from gamekit.model.program import WAITING
from gamekit.runtime.interface import Interpreter, PlayingOn, RulesFault, score_now

# A move's worth may depend on a die or a hidden card, so it is summed over this many worlds.
_WORLDS = 8
# Between two runs the bot can be stopped.
_LONGEST_RUN = 256
# Won (1) or lost (-1), the player's score, and the rivals' scores negated. The first counts most.
_PARTS = 3
_NO_MOVE = -1


class GreedyBot:
    def __init__(self, luck: Generator) -> None:
        self._luck = luck

    def choose(self, decision: Decision) -> Action:
        actions = decision.legal_actions
        if len(actions) == 1:
            return actions[0]
        code = code_for(decision.game, _Looking, has_manual_chance(decision))
        code.first.write(decision.player, actions)
        totals = [0] * (_PARTS * len(actions))
        for world in islice(worlds(decision, self._luck, code, is_rough=True), code.worlds):
            code.first.enter(world, decision.player)
            if standings := code.standings(len(actions), fresh_seed(self._luck)):
                totals = list(map(operator.add, totals, standings))
        ratings = [totals[n : n + _PARTS] for n in range(0, len(totals), _PARTS)]
        return any_best(actions, ratings, self._luck)


class _Looking(PlayingOn):
    def __init__(self, interpreter: Interpreter, engine: str) -> None:
        super().__init__(interpreter)
        program, add = self.program, self.layout.add
        varies = has_secrets(program) or program.has_chance or program.machinery.drafts
        self.worlds = _WORLDS if varies else 1
        self.first = FirstMoves(self)
        self.request = add("seed, next move, last move", [0] * 3, given=True)
        # Before any move, and then after each.
        size = _PARTS * (1 + self.first.room)
        self.results = add("standings", zeros(size), -WIDEST, WIDEST, given=True)
        self.is_sealed = add("others are choosing too", [0], 0, 1, given=True)
        self.look = self._write_look()
        self.compile(engine, self.look)

    def standings(self, moves: int, seed: int) -> list[int] | None:
        """In the world that is loaded. None if it cannot be the true one."""
        machine, move, faulty = self.machine(), _NO_MOVE, []
        while move < moves:
            check_stop.get()()
            machine.write(self.request, [seed, move, min(move + _LONGEST_RUN, moves)])
            try:
                machine.run(self.look)
                move = machine.read(self.request, 3)[2]
            except RulesFault:
                faulty.append(machine.read(self.request, 2)[1])
                move = faulty[-1] + 1
        found = list(machine.read(self.results, _PARTS * (1 + moves)))
        if faulty and faulty[0] == _NO_MOVE:
            # Not even its scores can be worked out, so it is not the true world.
            return None
        # A fault in an imagined world may never come up in the true one.
        for move in faulty:
            found[_PARTS * (move + 1) : _PARTS * (move + 2)] = found[:_PARTS]
        return found[_PARTS:]

    def decide(self, decision: Stmt) -> Block:
        code = Builder()
        code.block += decision.blocks[0]
        is_done = build.eq(load(self.is_sealed), 0)
        if drafts := self.program.machinery.drafts:
            # A move in steps shows its worth only when it is whole.
            is_done = build.and_(
                is_done, build.eq(build.length(load(drafts, self.first.player)), 0)
            )
        with code.when(build.and_(is_done, build.lt(0, build.length(decision.args[1])))):
            self.resuming.stop(code)
        return code.block + self.policies.answer(decision.changed(decision.args, ([],)))

    def notice(self, code: Builder, event: Stmt) -> None:
        if event.detail.kind == "unveil":
            code.store(self.is_sealed, 0)

    def _write_look(self) -> Function:
        code, pending = Builder(), self.program.machinery.pending
        with code.range(load(self.request, 1), load(self.request, 2)) as move:
            code.store(self.request, move, 1)
            self.begin(code, load(self.request, 0))
            with code.when(build.and_(build.le(0, move), build.not_(self.first.declines(move)))):
                is_sealed = build.eq(load(pending, self.first.player), WAITING)
                code.store(self.is_sealed, build.select(is_sealed, 1, 0))
                self.play_on(code, self.first.take(code, move))
            for part, value in enumerate(self._standing(code)):
                code.store(self.results, value, build.add(build.mul(move, _PARTS), _PARTS + part))
        code.emit("return", 0)
        return Function("look", body=code.block)

    def _standing(self, code: Builder) -> tuple[Expr, Expr, Expr]:
        nouns, machinery, me = self.program.nouns, self.program.machinery, self.first.player
        teams = Table(map(nouns.team, range(nouns.most_players)))
        own, rivals, anyone_won = code.variable(0), code.variable(0), code.variable(0, 0, 1)
        with code.range(0, load(machinery.player_count)) as player:
            won = code.keep(load(machinery.won, player))
            code.assign(anyone_won, build.larger(read(anyone_won), won))
            score = score_now(code, self.program, player) if self.program.score else won
            with code.when(build.eq(player, me)):
                code.assign(own, score)
            with code.when(build.ne(lookup(teams, player), lookup(teams, me))):
                code.assign(rivals, build.sub(read(rivals), score))
        result = build.sub(build.mul(load(machinery.won, me), 2), read(anyone_won))
        return result, read(own), read(rivals)
