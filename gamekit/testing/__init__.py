"""Tests for a game's rules: scenarios, random verification and Hypothesis strategies."""

from typing import TYPE_CHECKING, Any

from gamekit.testing.scenarios import Scenario, read_scenarios
from gamekit.testing.verifying import Verification, check, verify

if TYPE_CHECKING:
    from gamekit.testing.strategies import games, states

__all__ = ["Scenario", "Verification", "check", "games", "read_scenarios", "states", "verify"]


def __getattr__(name: str) -> Any:
    # Hypothesis is an extra, and only the strategies need it.
    if name in ("games", "states"):
        from gamekit.testing import strategies

        return getattr(strategies, name)
    raise AttributeError(f"module 'gamekit.testing' has no attribute {name!r}")
