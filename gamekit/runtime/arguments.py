"""Checks of what a host passes in."""

from __future__ import annotations

import operator
from collections.abc import Sequence

from gamekit import limits
from gamekit.diagnostics import printable
from gamekit.errors import GamekitError


def shown(value: object) -> str:
    """For a message: short, and harmless in a terminal."""
    return printable(repr(value)[:80])


def player_names(names: Sequence[str | None]) -> list[str | None]:
    """Each on one line, with nothing in it that a terminal would obey."""
    if isinstance(names, str | bytes) or not isinstance(names, Sequence):
        raise GamekitError(f"`names` is a list with a name for each player, not {shown(names)}")
    for name in names:
        if name is not None and not (isinstance(name, str) and len(name) <= limits.MAX_NAME):
            message = f"a name is text of at most {limits.MAX_NAME} characters, not {shown(name)}"
            raise GamekitError(message, code="bad-name")
    return [printable(" ".join((name or "").split())) or None for name in names]


def player_number(player: int, players: int, error: type[GamekitError] = GamekitError) -> int:
    if isinstance(player, bool) or not hasattr(player, "__index__") or not 0 <= player < players:
        message = f"players are numbered 0 to {players - 1}, so there is no {shown(player)}"
        raise error(message, code="no-such-player")
    return operator.index(player)
