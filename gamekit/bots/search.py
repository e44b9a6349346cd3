"""The `search` bot. It deals the worlds and keeps the time, and `searching.py` does the rest."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass

from gamekit.bots.decision import Decision, has_manual_chance
from gamekit.bots.playouts import check_stop, code_for, fresh_seed, worlds
from gamekit.bots.searching import Searching
from gamekit.bots.simple import any_best
from gamekit.bots.tree import MOST_NODES
from gamekit.ir.generator import Generator
from gamekit.model.actions import Action
from gamekit.runtime.interface import Game

GAMES_AN_ITERATION, DEFAULT_ITERATIONS = 16, 400
# A run is the games of one world. Between two, the bot looks at the clock.
_LONGEST_RUN = 512
# On a clock, runs are kept short enough to leave time for this many worlds.
_FEWEST_RUNS = 40


@dataclass(frozen=True)
class Budget:
    iterations: float = math.inf
    seconds: float = math.inf

    @property
    def is_small(self) -> bool:
        """Whether working out what the rules have shown would take longer than the search."""
        return self.iterations < DEFAULT_ITERATIONS or self.seconds < 0.1


class SearchBot:
    def __init__(self, luck: Generator, game: Game, budget: Budget) -> None:
        self._luck, self._budget = luck, budget
        # Compiling now keeps it off the first move's clock.
        code_for(game, Searching, manual_chance=False).machine()

    def choose(self, decision: Decision) -> Action:
        actions = decision.legal_actions
        if len(actions) == 1:
            return actions[0]
        code = code_for(decision.game, Searching, has_manual_chance(decision))
        self._search(decision, code)
        machine = code.machine()
        machine.run(code.report)
        ratings = machine.read(code.ratings, 2 * len(actions))
        return any_best(actions, list(zip(ratings[::2], ratings[1::2], strict=True)), self._luck)

    def _search(self, decision: Decision, code: Searching) -> None:
        budget, machine, now = self._budget, code.machine(), time.perf_counter()
        deadline, longest = now + budget.seconds, 0.0
        # However small the budget, every action is tried.
        left = max(budget.iterations * GAMES_AN_ITERATION, 2 * len(decision.legal_actions))
        places = 2 << int(min(left, MOST_NODES - 1)).bit_length()
        # A world costs as much as many games, so a longer search plays more in each.
        games = 1 if left == math.inf else min(6 * math.isqrt(int(left)), _LONGEST_RUN)
        code.first.write(decision.player, decision.legal_actions)
        machine.write(code.request, [fresh_seed(self._luck), 0, places])
        machine.run(code.begin_search)
        for world in worlds(decision, self._luck, code, is_rough=budget.is_small):
            code.first.enter(world, decision.player)
            started = time.perf_counter() if left == math.inf else now
            code.run(fresh_seed(self._luck), int(min(games, left)), check_stop.get())
            left -= games
            before, now = now, time.perf_counter()
            # One slow run, such as the first, is soon forgotten.
            longest = max(now - before, 0.9 * longest)
            if left <= 0 or now + 2 * longest > deadline:
                return
            if left == math.inf:
                # Dealing the world should not take most of the time, however long that is.
                is_short = now - started < max(budget.seconds / _FEWEST_RUNS, started - before)
                games = min(2 * games, _LONGEST_RUN) if is_short else max(games * 3 // 4, 1)
