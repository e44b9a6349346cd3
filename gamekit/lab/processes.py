"""Local processes, for games that Python plays. None of them outlives its parent."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Event
from types import ModuleType

from gamekit.lab.chunks import Brake, Chunk, Job, play_chunk

# Windows allows a pool no more.
_MOST_PROCESSES = 61
# In a worker, this is pulled when the parent lets go of its end of a pipe.
_brake = Brake()


def play_in_worker(job: Job, first: int, games: int) -> Chunk:
    return play_chunk(job, first, games, _brake)


@contextlib.contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    # Forking is not safe once there are threads.
    context, jobs = multiprocessing.get_context("spawn"), min(jobs, _MOST_PROCESSES)
    lifeline, held = context.Pipe(duplex=False)
    all_started = context.Event()
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (lifeline, all_started))
    try:
        with _ctrl_c_held(), _script_hidden(), contextlib.ExitStack() as afterwards:
            afterwards.callback(all_started.set)
            # A pool starts a worker for each task that finds none idle.
            for _ in range(jobs):
                pool.submit(int)
        yield pool
    finally:
        # Killing a worker instead could leave the pool waiting for half of a message.
        held.close()
        pool.shutdown(cancel_futures=True)


@contextlib.contextmanager
def _script_hidden() -> Iterator[None]:
    """Or each worker would run the caller's script again, of which it needs nothing."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


@contextlib.contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Children inherit the mask, so Ctrl-C draws no traceback from one that is still starting."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection, all_started: Event) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        _brake.pull()
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    all_started.wait()
