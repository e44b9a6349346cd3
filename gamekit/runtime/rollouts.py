"""Plays a game in progress to its end, many times, at random."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from gamekit import limits
from gamekit.backends.machines import RulesFault
from gamekit.cells import Table
from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup, read
from gamekit.ir.nodes import Function, Stmt
from gamekit.runtime.interpreter import Interpreter
from gamekit.runtime.playing_on import PlayingOn
from gamekit.runtime.resuming import score_now

# What a win is worth in whole numbers. Every share of it is one too.
_WHOLE_WIN = 2 * math.lcm(*range(1, limits.MAX_PLAYERS + 1))
# In a long game, random play drowns what one move did to the score. So it is also read this soon.
_ROUNDS_TO_EARLY_SCORE = 2


class Outlook(NamedTuple):
    """For each player, the mean `worth_of_result`, and the mean of the early and final scores.

    The scores are 0 if the spec has none.
    """

    results: Sequence[float]
    scores: Sequence[float]


def worth_of_result(has_won: bool, winners: int, players: int) -> float:
    """A lone win is 1 and a loss 0. A shared win lies between a lone one and a draw.

    An even split would make a cooperative game's win worth no more than its defeat.
    """
    if not winners:
        return 1 / max(players, 2)
    return (1 + 1 / winners) / 2 if has_won else 0.0


class Rollouts(PlayingOn):
    def __init__(self, interpreter: Interpreter, engine: str) -> None:
        super().__init__(interpreter, again=True)
        layout, most = self.layout, self.program.nouns.most_players
        self.request = layout.add("seed, games, turn of the early score", [0] * 3, given=True)
        self.scores = layout.add("this game's scores, summed", [0] * most, given=True)
        self.readings = layout.add("readings of the scores", [0], 0, 2, given=True)
        self.read_scores = self._write_read_scores()
        self.totals = layout.add("wins, scores, draws, games", [0] * (2 * most + 2), given=True)
        self.play = self._write_play()
        self.compile(engine, self.play)

    def notice(self, code: Builder, event: Stmt) -> None:
        if event.detail.kind == "turn" and self.program.score:
            with code.when(build.eq(load(self.program.machinery.turn), load(self.request, 2))):
                code.call(self.read_scores)

    def _write_read_scores(self) -> Function:
        code = Builder()
        if self.program.score:
            with code.range(0, load(self.program.machinery.player_count)) as player:
                code.increase(self.scores, score_now(code, self.program, player), player)
        code.increase(self.readings)
        code.emit("return", 0)
        return Function("read the scores", body=code.block)

    def _write_play(self) -> Function:
        code = Builder()
        with code.range(0, load(self.request, 1)) as game:
            self.begin(code, build.mix(load(self.request, 0), game))
            code.store(self.readings, 0)
            for player in range(self.program.nouns.most_players):
                code.store(self.scores, 0, player)
            self.play_on(code)
            self._add_to_totals(code)
        code.emit("return", 0)
        return Function("play", body=code.block)

    def _add_to_totals(self, code: Builder) -> None:
        program = self.program
        machinery, most = program.machinery, program.nouns.most_players
        # The scores come first, so that a fault in one leaves the totals whole.
        code.call(self.read_scores)
        with code.when(build.lt(load(self.readings), 2)):
            code.call(self.read_scores)
        winners = code.variable(0, 0, most)
        with code.range(0, most) as player:
            code.assign(winners, build.add(read(winners), load(machinery.won, player)))
        shares = Table(round(_WHOLE_WIN * worth_of_result(True, n, most)) for n in range(most + 1))
        share = code.keep(lookup(shares, read(winners)))
        with code.range(0, load(machinery.player_count)) as player:
            code.increase(self.totals, build.mul(share, load(machinery.won, player)), player)
            code.increase(self.totals, load(self.scores, player), build.add(player, most))
        code.increase(self.totals, build.eq(read(winners), 0), 2 * most)
        code.increase(self.totals, 1, 2 * most + 1)

    def run(self, cells: Sequence[Any], games: int, seed: int) -> Outlook | None:
        """A fault in the rules ends the batch. Gives None if no game had finished by then."""
        if not self.load(cells):
            return None
        machine = self.machine()
        machinery, most = self.program.machinery, self.program.nouns.most_players
        players = cells[machinery.player_count.start]
        soon = cells[machinery.turn.start] + _ROUNDS_TO_EARLY_SCORE * players + 1
        machine.write(self.request, [seed, games, soon])
        machine.write(self.totals, self.totals.initial)
        with contextlib.suppress(RulesFault):
            machine.run(self.play)
        *totals, draws, finished = machine.read(self.totals, len(self.totals.initial))
        if not finished:
            return None
        drawn = draws * worth_of_result(False, 0, players)
        return Outlook(
            [(total / _WHOLE_WIN + drawn) / finished for total in totals[:players]],
            [total / 2 / finished for total in totals[most : most + players]],
        )
