"""Checks of what a host passes in."""

from __future__ import annotations

import operator

from gamekit.diagnostics import printable
from gamekit.errors import GamekitError


def shown(value: object) -> str:
    """For a message: short, and harmless in a terminal."""
    return printable(repr(value)[:80])


def player_number(player: int, players: int, error: type[GamekitError] = GamekitError) -> int:
    if isinstance(player, bool) or not hasattr(player, "__index__") or not 0 <= player < players:
        message = f"players are numbered 0 to {players - 1}, so there is no {shown(player)}"
        raise error(message, code="no-such-player")
    return operator.index(player)
