"""Tests for a game's rules: scenarios, random verification and Hypothesis strategies."""

from gamekit.testing.scenarios import Scenario, read_scenarios

__all__ = ["Scenario", "read_scenarios"]
