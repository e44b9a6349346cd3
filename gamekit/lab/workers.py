"""Cuts a run into chunks, hands them to an executor, and takes the results back in order.

So a run that is stopped has played games 1 to n and no others, and favours no short games.
"""

from __future__ import annotations

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from concurrent.futures import wait as wait_for
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import Any, Self, TextIO

from gamekit.lab.chunks import Brake, Chunk, Job, play_chunk
from gamekit.lab.plans import WrongCall, whole_number
from gamekit.lab.tallies import Tally, add_each

Progress = Callable[[int, int], object]

MOST_JOBS = 1_024
WORKERS_LOST = "The workers were lost before the run was over."
_CHUNK_SECONDS = 0.1
# A chunk that leaves this process costs more to send and to bring back.
_DISTANT_CHUNK_SECONDS = 0.3
_POLL_SECONDS = 0.05
# Processes take about this long to start, so a shorter run does without them.
_PROCESS_SECONDS = 1.0


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@dataclass
class Outcome:
    tallies: list[Tally]
    requested: int
    games: int = 0
    seconds: float = 0.0
    sums: dict[Any, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


class Workers:
    """Where runs are played. While it is open, Ctrl-C ends the run and raises nothing."""

    def __init__(self, jobs: int | None, executor: Executor | None, progress: Progress | None):
        if executor is not None and not hasattr(executor, "submit"):
            raise WrongCall(f"`executor` must be a concurrent.futures executor, not {executor!r}")
        self.jobs = cores() if jobs is None else whole_number("jobs", jobs, MOST_JOBS)
        # Not every host can start processes, so they are only for a caller who asks.
        self.may_spawn = jobs is not None and self.jobs > 1
        if type(executor).__module__.startswith("distributed."):
            from gamekit.lab.cluster import watched

            executor = watched(executor)
        self.executor, self.progress = executor, progress
        self.stopped = False
        # Games of earlier runs, and of all the runs to come, for a caller who makes several.
        self.done, self.expected = 0, 0
        self._processes: Executor | None = None
        self._brake, self._cleanup = Brake(), ExitStack()
        self._threads = ThreadPoolExecutor(self.jobs, "gamekit")
        self._opened = time.perf_counter()

    def __enter__(self) -> Self:
        self._cleanup.callback(self._threads.shutdown, wait=False, cancel_futures=True)
        self._cleanup.callback(self._brake.pull)
        in_charge = threading.current_thread() is threading.main_thread()
        if in_charge and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._interrupt)
            self._cleanup.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def _interrupt(self, *signal_and_frame: object) -> None:
        if self.stopped:
            raise KeyboardInterrupt
        self.stopped = True

    def run(self, job: Job, games: int, csv: TextIO | None = None) -> Outcome:
        outcome = Outcome([Tally() for _ in job.plans], games)
        self.expected = max(self.expected, self.done + games)
        started = time.perf_counter()
        try:
            for chunk in self._chunks(job, games):
                for total, tally in zip(outcome.tallies, chunk.tallies, strict=True):
                    total.add(tally)
                add_each(outcome.sums, chunk.sums)
                outcome.games += chunk.games
                self.done += chunk.games
                if csv:
                    csv.write(chunk.csv)
        except KeyboardInterrupt:
            if self.stopped:
                raise
            self.stopped = True
        except (BrokenExecutor, CancelledError):
            self.stopped = True
            outcome.notes.append(WORKERS_LOST)
        outcome.seconds = time.perf_counter() - started
        return outcome

    def _chunks(self, job: Job, games: int) -> Iterator[Chunk]:
        native, largest = job.is_native, job.largest_chunk
        size, sent = min(256, largest) if native else 1, 0
        waiting: deque[Future[Chunk]] = deque()
        try:
            while (sent < games or waiting) and not self.stopped:
                if not native and sent < games:
                    self._consider_processes(job)
                distant = self.executor or (None if native else self._processes)
                # Threads help only native code, which lets go of the GIL.
                width = self.jobs if native or distant else 1
                while sent < games and len(waiting) < 2 * width - (not native and not distant):
                    # Chunks shrink towards the end, so that the workers finish together.
                    count = min(size, games - sent, max(size // 8, (games - sent) // width, 1))
                    waiting.append(self._submit(distant, job, sent, count))
                    sent += count
                if wait_for([waiting[0]], _POLL_SECONDS).done or waiting[0].cancelled():
                    chunk = waiting.popleft().result()
                    wanted = _DISTANT_CHUNK_SECONDS if distant else _CHUNK_SECONDS
                    fitting = int(chunk.games * wanted / max(chunk.seconds, 1e-6))
                    size = max(1, min(fitting, 32 * chunk.games, largest))
                    yield chunk
                if self.progress:
                    self.progress(self.done, self.expected)
        finally:
            for future in waiting:
                future.cancel()

    def _submit(self, distant: Executor | None, job: Job, first: int, count: int) -> Future[Chunk]:
        if distant is None:
            return self._threads.submit(play_chunk, job, first, count, self._brake)
        if distant is self.executor:
            return distant.submit(play_chunk, job, first, count)
        from gamekit.lab.processes import play_in_worker

        return distant.submit(play_in_worker, job, first, count)

    def _consider_processes(self, job: Job) -> None:
        if self.executor or not self.may_spawn:
            return
        spent = time.perf_counter() - self._opened
        left = spent * (self.expected - self.done) / max(1, self.done)
        portable = not any(plan.own_bots for plan in job.plans)
        if portable and spent >= _PROCESS_SECONDS / 2 and left >= 3 * _PROCESS_SECONDS:
            self.may_spawn = False
            # Where the system has no semaphores or refuses processes, one thread carries on.
            with suppress(ImportError, NotImplementedError, OSError):
                from gamekit.lab.processes import process_pool

                self._processes = self._cleanup.enter_context(process_pool(self.jobs))
