"""Plays on from a position with any bots that are written in IR, and counts each player's wins."""

from __future__ import annotations

from collections.abc import Sequence

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import Builder, load
from gamekit.ir.nodes import Block, Function, Stmt
from gamekit.runtime.interpreter import Interpreter
from gamekit.runtime.playing_on import PlayingOn
from gamekit.runtime.strength.effects import share_of_win

_BOTS_DECIDE = -1


class Chances(PlayingOn):
    def __init__(self, interpreter: Interpreter, bots: Sequence[str], engine: str) -> None:
        super().__init__(interpreter, bots, again=True)
        add, players = self.layout.add, len(bots)
        self.seated = [self.policies.bots.index(bot) for bot in bots]
        self.request = add("seed, games, first move, its player", [0] * 4, given=True)
        self.move = add("move to make", [0], _BOTS_DECIDE, limits.MAX_ACTIONS, given=True)
        self.wins = add("wins", [0] * players, given=True)
        code = Builder()
        with code.range(0, load(self.request, 1)) as game:
            self.begin(code, build.mix(load(self.request, 0), game))
            code.store(self.move, load(self.request, 2))
            with code.when(build.le(0, load(self.move))):
                code.store(self.program.machinery.asked, load(self.request, 3))
            self.play_on(code)
            with code.range(0, players) as player:
                code.increase(self.wins, share_of_win(code, self.program, players, player), player)
        code.emit("return", 0)
        self.play = Function("play", body=code.block)
        self.compile(engine, self.play)

    def decide(self, decision: Stmt) -> Block:
        assert decision.target
        code = Builder()
        code.block += decision.blocks[0]
        with code.when(build.le(0, load(self.move))):
            code.assign(decision.target, load(self.move))
            code.store(self.move, _BOTS_DECIDE)
        with code.otherwise():
            code.block += super().decide(decision.changed(decision.args, ([],)))
        return code.block

    def run(self, games: int, seed: int, first: tuple[int, int] | None = None) -> list[int]:
        """From the position that was loaded, in parts of `WIN`. It may raise `RulesFault`.

        `first` is a player and the id of their move, which is made with the new luck too.
        """
        machine, (player, move) = self.machine(), first or (0, _BOTS_DECIDE)
        machine.write(self.policies.seated, self.seated)
        machine.write(self.request, [seed, games, move, player])
        machine.write(self.wins, self.wins.initial)
        machine.run(self.play)
        return list(machine.read(self.wins, len(self.seated)))
