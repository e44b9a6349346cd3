"""Plays a game at random, many times, and makes every check on it."""

from __future__ import annotations

import functools
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gamekit.bots.turns import next_move
from gamekit.cells import Layout
from gamekit.diagnostics import Diagnostic
from gamekit.errors import GamekitError, RuleError
from gamekit.ir.generator import Generator, mix
from gamekit.model.program import Site
from gamekit.runtime.interface import (
    Cells,
    Game,
    NativeUnavailable,
    Observer,
    RulesFault,
    SpecName,
    State,
    compiled,
    load_with,
    seed_of,
    settle_seed,
)
from gamekit.testing.agreement import Native, check_engines_agree, first_game, seat_bots
from gamekit.testing.chance import KINDS
from gamekit.testing.checks import check_no_dead_end, check_position
from gamekit.testing.coverage import Coverage
from gamekit.testing.failures import Failure
from gamekit.testing.leaks import check_moves_keep_secrets, check_no_leak
from gamekit.testing.shrinking import FailingGame, Step, shrunk
from gamekit.testing.writing import scenario_text

DEFAULT_GAMES = 100
# Legal moves are searched for leaks this many times as often as views and logs.
_MOVE_CHECKS = 4


@dataclass(frozen=True)
class Verification:
    """What `verify` found. It stops at the first failure."""

    seed: int
    games: int
    decisions: int
    # How many games came to each end.
    ends: dict[str, int]
    # Why the engines were not compared, if they were not.
    native_unavailable: str | None
    failure: Diagnostic | None
    never_fired: tuple[Diagnostic, ...]
    _write: Callable[[Path], str] | None = field(repr=False, compare=False)

    def scenario(self, folder: str | os.PathLike[str] = ".") -> str | None:
        """The failure as the text of a file for `gamekit test`, to be saved in `folder`."""
        return self._write(Path(folder)) if self._write else None


def verify(
    spec: SpecName,
    *,
    options: Mapping[str, Any] | None = None,
    house_rules: Iterable[SpecName] = (),
    players: int | None = None,
    games: int = DEFAULT_GAMES,
    seed: int | None = 0,
    progress: Callable[[int], object] | None = None,
) -> Verification:
    """What `gamekit verify` does. Without `players`, the games take each count in turn.

    `progress` is told how many games have passed, after each.
    """
    if isinstance(games, bool) or not isinstance(games, int) or games < 1:
        raise GamekitError(f"`games` must be a whole number from 1 up, not {games!r}")
    rules = [house_rules] if isinstance(house_rules, str | os.PathLike) else list(house_rules)
    game, seed = load_with(spec, options or {}, rules), settle_seed(seed)
    counts = game.players if players is None else [compiled(game).player_count(players)]
    verifier = _Verifier(game)
    for index in range(games):
        # Short enough to read in a scenario.
        own_seed = mix(seed, index) % 10**9
        if failing := verifier.play(counts[index % len(counts)], own_seed):
            break
        if progress:
            progress(index + 1)
    write = None
    if failing:
        if failing.check != "engines_agree":
            failing = shrunk(game, failing)
        given = {name: game.options.get(name, value) for name, value in (options or {}).items()}
        write = functools.partial(scenario_text, failing, own_seed, [spec, *rules], given)

    return Verification(
        seed=seed,
        games=index + 1,
        decisions=verifier.decisions,
        ends=dict(verifier.ends.most_common()),
        native_unavailable=verifier.native_unavailable,
        failure=failing.diagnostic if failing else None,
        never_fired=() if failing else verifier.coverage.never_fired(compiled(game).document.tree),
        _write=write,
    )


def check(state: State) -> None:
    """Makes the checks of `verify` on one position, and raises AssertionError if one fails.

    The engines are compared, where both can run, on a whole game with the position's seed.
    """
    if state.is_chance:
        raise GamekitError("a position is checked at a decision or at the end, not a chance step")
    try:
        check_position(state)
        check_no_dead_end(state)
        check_no_leak(state)
        check_engines_agree(state.game, state.num_players, seed_of(state))
    except NativeUnavailable:
        pass
    except RuleError as error:
        raise Failure(error.diagnostic) from error


class _Follower(Observer):
    """Makes each move on the traced build first, to learn its luck and what it fires."""

    def __init__(self, game: Game, players: int, seed: int, coverage: Coverage) -> None:
        self.build, self.coverage = compiled(game).interpreter().traced, coverage
        self.cells: Cells = compiled(game).program.first_cells(players, seed)
        self.cells[Layout.OBSERVER] = self
        self.steps: list[Step] = []

    def follow(self, step: Step, answer: int | None) -> None:
        self.steps.append(step)
        try:
            if answer is None:
                self.build.start(self.cells)
            else:
                self.cells[self.build.program.machinery.asked.start] = step.player
                self.build.resume(self.cells, answer)
        except RulesFault as error:
            raise Failure(error.fault.diagnostic()) from None

    def notice(self, site: Site, *args: Any) -> None:
        self.coverage.note(site, args, self.cells)

    def chance(self, site: Site, result: int, start: int, stop: int, *items: Sequence[int]) -> int:
        key = site.detail.key(items[0][result] if items else result)
        self.steps[-1].luck.append((KINDS[site.kind], key))
        return result


class _Verifier:
    def __init__(self, game: Game) -> None:
        self.game, self.coverage = game, Coverage(compiled(game).program)
        self.decisions, self.ends = 0, Counter[str]()
        self.natives: dict[int, Native] = {}
        self.native_unavailable: str | None = None
        # The slower check that is being made.
        self.checking: str | None = None

    def play(self, players: int, seed: int) -> FailingGame | None:
        follower = _Follower(self.game, players, first_game(seed), self.coverage)
        try:
            state = self._to_the_end(follower, players, first_game(seed))
            self._check_slowly("no_dead_end", check_no_dead_end, state)
            self._compare(seed, state, len(follower.steps) - 1)
        except (Failure, RuleError) as error:
            steps = [Step()] if self.checking == "engines_agree" else follower.steps
            return FailingGame(players, steps, error.diagnostic, self.checking)
        self.ends[str(state.end_reason)] += 1
        return None

    def _to_the_end(self, follower: _Follower, players: int, seed: int) -> State:
        seated, sampler = seat_bots(self.game, players, seed), Generator(seed, "leak checks")
        follower.follow(Step(), None)
        state = self.game.start(players, seed=seed)
        while True:
            check_position(state)
            # Decision n is searched with a chance of 1 in n: a few times in a game of any length.
            if state.is_over or sampler.below(len(follower.steps)) == 0:
                self._check_slowly("no_leak", check_no_leak, state)
            elif sampler.below(len(follower.steps)) < _MOVE_CHECKS:
                self._check_slowly("no_leak", check_moves_keep_secrets, state)
            if state.is_over:
                return state
            player, action = next_move(dict(enumerate(seated)), state)
            self.coverage.played.add(action.name)
            self.decisions += 1
            follower.follow(Step(player, action.key), action.id)
            state.apply(action, player=player)

    def _check_slowly(self, name: str, check: Callable[[State], None], state: State) -> None:
        self.checking = name
        check(state)
        self.checking = None

    def _compare(self, seed: int, state: State, decisions: int) -> None:
        players = state.num_players
        if players not in self.natives and not self.native_unavailable:
            try:
                self.natives[players] = Native(self.game, players)
            except NativeUnavailable as error:
                self.native_unavailable = str(error)
        if players in self.natives:
            self.checking = "engines_agree"
            self.natives[players].compare(seed, state, decisions)
            self.checking = None
