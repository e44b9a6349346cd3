"""Compares rates fairly on a machine whose speed drifts: CPU time, and turn about."""

import statistics
import time

ROUNDS = 7


def _timed(work, size, clock):
    start = clock()
    done = work(size)
    return done, max(clock() - start, 1e-9)


def _size_for(work, seconds, clock):
    """Also warms up, so that compiling is not timed."""
    size = 1
    work(size)
    while (spent := _timed(work, size, clock)[1]) < seconds / 4:
        size *= 4
    return max(1, round(size * seconds / spent))


def rates(*works, seconds=0.2, clock=time.process_time):
    """For each `work(size) -> amount done`, its median amount a second."""
    sizes = [_size_for(work, seconds, clock) for work in works]
    samples = [[] for _ in works]
    for _ in range(ROUNDS):
        for work, size, found in zip(works, sizes, samples, strict=True):
            done, spent = _timed(work, size, clock)
            found.append(done / spent)
    return [statistics.median(found) for found in samples]
