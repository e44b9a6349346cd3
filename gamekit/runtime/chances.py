"""Plays on from a position with any bots that are written in IR, and counts each player's wins."""

from __future__ import annotations

from collections.abc import Sequence

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import Builder, load
from gamekit.ir.nodes import Block, Expr, Function, Stmt
from gamekit.runtime.interpreter import Interpreter
from gamekit.runtime.playing_on import PlayingOn
from gamekit.runtime.strength.effects import share_of_win


class Chances(PlayingOn):
    def __init__(self, interpreter: Interpreter, bots: Sequence[str], engine: str) -> None:
        super().__init__(interpreter, bots, again=True)
        add, players = self.layout.add, len(bots)
        self.seated = [self.policies.bots.index(bot) for bot in bots]
        self.request = add("seed, games, who makes the first steps", [0] * 3, given=True)
        most = limits.MAX_STEPS_IN_A_MOVE
        self.steps = add("first steps", [()], 0, limits.MAX_ACTIONS, most, given=True)
        self.made = add("first steps made", [0], 0, most, given=True)
        self.wins = add("wins", [0] * players, given=True)
        code = Builder()
        with code.range(0, load(self.request, 1)) as game:
            self.begin(code, build.mix(load(self.request, 0), game))
            code.store(self.made, 0)
            with code.when(self._has_steps_left()):
                code.store(self.program.machinery.asked, load(self.request, 2))
            self.play_on(code)
            with code.range(0, players) as player:
                code.increase(self.wins, share_of_win(code, self.program, players, player), player)
        code.emit("return", 0)
        self.play = Function("play", body=code.block)
        self.compile(engine, self.play)

    def _has_steps_left(self) -> Expr:
        return build.lt(load(self.made), build.length(load(self.steps)))

    def decide(self, decision: Stmt) -> Block:
        assert decision.target
        code = Builder()
        code.block += decision.blocks[0]
        with code.when(self._has_steps_left()):
            code.assign(decision.target, build.item(load(self.steps), load(self.made)))
            code.store(self.program.machinery.asked, load(self.request, 2))
            code.increase(self.made)
        with code.otherwise():
            code.block += super().decide(decision.changed(decision.args, ([],)))
        return code.block

    def run(self, games: int, seed: int, player: int = 0, steps: Sequence[int] = ()) -> list[int]:
        """From the position that was loaded, in parts of `WIN`. It may raise `RulesFault`.

        `steps` are the ids of a move that the player makes first, with the new luck too.
        """
        machine = self.machine()
        machine.write(self.policies.seated, self.seated)
        machine.write(self.request, [seed, games, player])
        machine.write(self.steps, [tuple(steps)])
        machine.write(self.wins, self.wins.initial)
        machine.run(self.play)
        return list(machine.read(self.wins, len(self.seated)))
