"""Progress and time left, for a run that is long enough to need them."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Self, TextIO

# Seconds before the first report, and between reports. A log file gets far fewer.
_ON_TERMINAL = 0.7, 0.2
_IN_LOG = 2.0, 10.0


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6_000 else f"{seconds / 3_600:,.1f} h"


class ProgressLine:
    def __init__(
        self, stream: TextIO, clock: Callable[[], float] = time.monotonic, unit: str = "games"
    ) -> None:
        self.unit = unit
        self.stream, self.clock, self.is_terminal = stream, clock, stream.isatty()
        self.delay, self.pause = _ON_TERMINAL if self.is_terminal else _IN_LOG
        # Timing starts at the first call, since compiling says nothing of the games' pace.
        self.start: tuple[float, int] | None = None
        self.due, self.drawn = 0.0, 0

    def __call__(self, done: int, total: int) -> None:
        now = self.clock()
        if self.start is None:
            self.start, self.due = (now, done), now + self.delay
        if now < self.due:
            return
        self.due = now + self.pause
        line = f"{100 * done // total}%  {done:,} of {total:,} {self.unit}"
        if played := done - self.start[1]:
            line += f", about {duration((now - self.start[0]) * (total - done) / played)} left"
        self.stream.write(f"\r{line:{self.drawn}}" if self.is_terminal else f"{line}\n")
        self.stream.flush()
        self.drawn = len(line)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self.is_terminal and self.drawn:
            # The terminal may have echoed ^C after the line.
            self.stream.write(f"\r{' ' * (self.drawn + 2)}\r")
            self.stream.flush()
