"""What a browser may ask of the server, and how much of it."""

from __future__ import annotations

import time
from typing import Any, TypeVar

T = TypeVar("T")

MAX_TABLES = 200
MAX_SOCKETS = 2_000
# For each link, so that spectators cannot crowd out a player.
MAX_SOCKETS_FOR_A_SEAT = 8
MAX_SPECTATORS = 50
MAX_MESSAGE_BYTES = 16_384
# A save holds the rules, which may be 4 MB.
MAX_SAVE_BYTES = 8_000_000
MAX_NAME_LENGTH = 24
SECONDS_TO_JOIN = 10
# As (in a burst, each second after that).
MESSAGES_ON_A_SOCKET = 60, 30
REQUESTS_FROM_AN_ADDRESS = 600, 50


class Refused(Exception):
    """A request that changes nothing. Its text is for whoever sent it."""

    def __init__(self, text: str, status: int = 400, **details: Any) -> None:
        super().__init__(text)
        self.status, self.details = status, details


def part(message: object, name: str, kind: type[T], default: T | None = None) -> T:
    """One entry of a message, which may be any JSON at all."""
    if not isinstance(message, dict):
        raise Refused("A message must be a JSON object.")
    value = message.get(name, default)
    # `isinstance` would take true for a number.
    if type(value) is not kind:
        raise Refused(f"The message needs `{name}`, of type {kind.__name__}.")
    return value


class Allowance:
    """A token bucket."""

    def __init__(self, burst: int, each_second: int) -> None:
        self.burst, self.each_second = burst, each_second
        self.left, self.checked = float(burst), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self.left = min(self.burst, self.left + (now - self.checked) * self.each_second)
        self.checked = now
        if self.left < 1:
            return False
        self.left -= 1
        return True
