"""Plays one stretch of a run. A game's seed depends only on its number, so any worker can."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gamekit.diagnostics import Diagnostic
from gamekit.errors import GamekitError, RuleError
from gamekit.lab.estimates import complete_pairs
from gamekit.lab.measures import paired
from gamekit.lab.plans import Plan
from gamekit.lab.spreadsheet import csv_rows
from gamekit.lab.tallies import Columns, Tally
from gamekit.runtime.interface import (
    INTERRUPTED,
    MISSING,
    MOST_GAMES_A_RUN,
    SHARED_SCORE,
    Bulk,
    NativeUnavailable,
    Rows,
    Runner,
    State,
    game_seed,
    script_entry,
)

if TYPE_CHECKING:
    from gamekit.bots import Bot

# The engine's 64-bit sums of squared shares hold this many games with room to spare.
_LARGEST_CHUNK = 2**21


class Stopped(Exception):
    """The chunk was given up."""


class Brake:
    """Stops, even in mid-game, the chunks that are being played on this process's threads."""

    def __init__(self) -> None:
        self.pulled = False
        self._runners: set[Runner] = set()
        self._lock = threading.Lock()

    def pull(self) -> None:
        with self._lock:
            self.pulled = True
            for runner in self._runners:
                runner.interrupt()

    def check(self) -> None:
        if self.pulled:
            raise Stopped

    @contextmanager
    def watching(self, runner: Runner) -> Iterator[None]:
        with self._lock:
            self.check()
            self._runners.add(runner)
        try:
            yield
        finally:
            with self._lock:
                self._runners.remove(runner)


@dataclass
class Chunk:
    games: int = 0
    tallies: list[Tally] = field(default_factory=list)
    # Whatever else the job adds up.
    sums: dict[Any, Any] = field(default_factory=dict)
    csv: str = ""
    seconds: float = 0.0

    @contextmanager
    def timed(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds = time.perf_counter() - started


@dataclass(frozen=True)
class Job:
    """One plan, or two that are played on the same seeds."""

    plans: tuple[Plan, ...]
    csv: bool = False

    @property
    def needs_rows(self) -> bool:
        plan = self.plans[0]
        return self.csv or len(self.plans) > 1 or plan.detail or plan.has_shared_score

    @property
    def is_native(self) -> bool:
        return all(plan.engine == "native" for plan in self.plans)

    @property
    def largest_chunk(self) -> int:
        return 2 * MOST_GAMES_A_RUN if self.needs_rows else _LARGEST_CHUNK

    def play(self, first: int, games: int, brake: Brake) -> Chunk:
        # A worker that has not seen the game compiles it here, which is not playing time.
        runners, chunk = [runner_for(plan.bulk) for plan in self.plans], Chunk(games)
        with chunk.timed():
            _fill(chunk, self, runners, first, brake)
        return chunk


def play_chunk(job: Job, first: int, games: int, brake: Brake | None = None) -> Chunk:
    return job.play(first, games, brake or Brake())


def runner_for(compile: Callable[[], Bulk]) -> Runner:
    try:
        return Runner(compile())
    except NativeUnavailable as error:
        message = f"on a worker, {error}; use the `python` engine"
        raise GamekitError(message, code="no-native-engine") from None


def _fill(chunk: Chunk, job: Job, runners: list[Runner], first: int, brake: Brake) -> None:
    games, tables = chunk.games, []
    for plan, runner in zip(job.plans, runners, strict=True):
        tally = Tally()
        # A game that met a fault keeps its row, with every value missing.
        columns: Columns = {name: [] for name in runner.bulk.results.columns if job.needs_rows}
        faults: dict[int, str] = {}
        with brake.watching(runner):
            for rows, fault in games_of(plan, runner, first, games, brake):
                for name, column in columns.items():
                    column += rows.columns.get(name, ())
                    column += [MISSING] if fault else []
                if fault:
                    tally.add_fault(fault, rows.first + rows.count)
                    faults[rows.first + rows.count] = fault.code
        tally.set_totals(runner.totals())
        tally.scores.update(x for x in columns.get(SHARED_SCORE, ()) if x != MISSING)
        if runner.bulk.detail:
            tally.set_detail(first, columns, runner.bulk.detail.read(runner.machine))
        if job.csv:
            chunk.csv = csv_rows(plan, first, columns, faults)
        chunk.tallies.append(tally)
        tables.append(columns)
    if len(tables) > 1:
        chunk.sums |= paired(job.plans, tables)
        lengths = complete_pairs(tables[0]["turns"], tables[1]["turns"])
        for tally, turns in zip(chunk.tallies, lengths, strict=True):
            tally.paired_lengths.update(turns)


def games_of(
    plan: Plan, runner: Runner, first: int, games: int, brake: Brake
) -> Iterator[tuple[Rows, Diagnostic | None]]:
    """Some games, and then the fault that stopped the next."""
    if not plan.python_bots:
        yield from map(_with_fault, runner.play(plan.seed, first, games))
        return
    for index in range(first, first + games):
        try:
            moves = _step_through(plan, index, brake)
        except RuleError as error:
            yield Rows(index, 0, {}, None), error.diagnostic
        else:
            # Playing the moves again costs little, and leaves one way of measuring a game.
            yield _with_fault(runner.follow(plan.seed, index, moves))


def _with_fault(rows: Rows) -> tuple[Rows, Diagnostic | None]:
    if rows.fault is INTERRUPTED:
        raise Stopped
    return rows, rows.fault.diagnostic() if rows.fault else None


def _step_through(plan: Plan, index: int, brake: Brake) -> list[int]:
    seed = game_seed(plan.seed, index)
    seated = plan.created(plan.seating(index), seed)
    return play_out(plan.game.start(plan.players, seed=seed), seated, seed, brake)


def play_out(state: State, seated: Mapping[int, Bot], seed: int, brake: Brake) -> list[int]:
    """For as long as a player is to move. It gives the moves, as a script has them."""
    from gamekit.bots.playouts import check_stop
    from gamekit.bots.turns import next_move

    check_stop.set(brake.check)
    moves = []
    while (player := state.to_move) is not None:
        brake.check()
        try:
            player, action = next_move(seated, state)
        except Exception as error:
            error.add_note(f"It was player {player}, in turn {state.turn} with seed {seed}.")
            raise
        state.apply(action, player=player)
        moves.append(script_entry(player, action.id))
    return moves
