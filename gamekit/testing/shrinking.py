"""A game as its moves and luck, and the search for a shorter one that fails in the same way."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from gamekit.diagnostics import Diagnostic
from gamekit.errors import RuleError
from gamekit.runtime.interface import Game, State, compiled
from gamekit.testing.chance import chance_step
from gamekit.testing.checks import check_no_dead_end, check_position
from gamekit.testing.failures import Failure
from gamekit.testing.leaks import check_no_leak

# Effort is counted in moves and not in seconds, so that the same seed gives the same scenario.
_EFFORT = 40_000
# A scenario's name for each slower check, the check, and its cost in moves.
_SLOW_CHECKS: dict[str, tuple[Callable[[State], None], int]] = {
    "no_dead_end": (check_no_dead_end, 20),
    "no_leak": (check_no_leak, 150),
}
# The search gives up after this many vain tries for each step that is left.
_PATIENCE = 100


@dataclass
class Step:
    """A move and the luck that followed it. The first step of a game is the start: no move."""

    player: int | None = None
    move: str | None = None
    luck: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class FailingGame:
    """The way to a failure. `check` names the slower check that finds it, if one is needed."""

    players: int
    steps: list[Step]
    diagnostic: Diagnostic
    check: str | None = None

    @property
    def size(self) -> tuple[int, int]:
        return len(self.steps), sum(len(step.luck) for step in self.steps)


def shrunk(game: Game, failing: FailingGame) -> FailingGame:
    """Leaves out stretches of moves, and tries other ways on from each position."""
    search = _Search(game, failing)
    search.attempt(failing.steps)
    while search.can_go_on() and search.cut():
        pass
    while search.can_go_on():
        steps = search.best.steps
        if search.attempt(steps[: search.random.randrange(len(steps))], improvise=True):
            search.cut()
    return search.best


class _Search:
    def __init__(self, game: Game, failing: FailingGame) -> None:
        self.game, self.best = game, failing
        self.random = random.Random(0)
        self.effort = _EFFORT + 10 * len(failing.steps)
        self.vain_tries = 0

    def can_go_on(self) -> bool:
        return self.effort > 0 and self.vain_tries < _PATIENCE * len(self.best.steps)

    def cut(self) -> bool:
        """Half of the effort is kept for other ways, since few games let a move be left out."""
        before, reserve = self.best.size, self.effort // 2
        for length in _halves(len(self.best.steps)):
            start = 1
            while start < len(self.best.steps) and self.effort > reserve and self.can_go_on():
                steps = self.best.steps
                if not self.attempt(steps[:start] + steps[start + length :]):
                    start += length
        return self.best.size < before

    def attempt(self, plan: Sequence[Step], improvise: bool = False) -> bool:
        best, made = self.best, list[Step]()
        self.vain_tries += 1
        try:
            self.play(deque(plan), made, improvise)
        except (Failure, RuleError) as error:
            if best.check == "no_dead_end":
                self.effort -= compiled(self.game).program.nouns.turn_limit
            found = FailingGame(best.players, made, error.diagnostic, best.check)
            if _kind(found) == _kind(best) and found.size < best.size:
                self.best, self.vain_tries = found, 0
        return self.best is not best

    def play(self, plan: deque[Step], made: list[Step], improvise: bool) -> None:
        """Skips a planned move that is not legal. It stops where the game would be no shorter."""
        wanted = plan.popleft() if plan else Step()
        made.append(Step())
        state = self.game.start(self.best.players, seed=0, manual_chance=True)
        while True:
            self.settle(state, wanted, made[-1])
            self.check(state)
            if state.is_over or len(made) >= len(self.best.steps):
                return
            legal = [action.key for action in state.legal_actions()]
            aside = {
                (player, action.key)
                for player in state.may_interrupt
                for action in state.legal_actions(player)
            }
            while (
                plan and plan[0].move not in legal and (plan[0].player, plan[0].move) not in aside
            ):
                plan.popleft()
            if not (plan or improvise):
                return
            wanted = plan.popleft() if plan else Step(move=self.random.choice(legal))
            player = wanted.player if (wanted.player, wanted.move) in aside else state.to_move
            made.append(Step(player, wanted.move))
            state.apply(str(wanted.move), player=player)

    def settle(self, state: State, wanted: Step, made: Step) -> None:
        luck = deque(wanted.luck)
        while state.is_chance:
            kind, results = chance_step(state)
            planned = luck.popleft()[1] if luck else None
            result = planned if planned and planned in results else self.random.choice(results)
            made.luck.append((kind, result))
            state.apply(result)
            self.effort -= 1

    def check(self, state: State) -> None:
        self.effort -= 1
        check_position(state)
        if self.best.check:
            check, cost = _SLOW_CHECKS[self.best.check]
            self.effort -= cost
            check(state)


def _halves(length: int) -> Iterator[int]:
    while length := length // 2:
        yield length


def _kind(failing: FailingGame) -> tuple[str, str]:
    return failing.diagnostic.code, str(failing.diagnostic.span)
