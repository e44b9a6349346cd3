"""The bots that also run on the native engine. They draw just as `runtime.policies` does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gamekit.bots.decision import Decision, rated
from gamekit.ir.generator import Generator
from gamekit.model.actions import Action


class RandomBot:
    def __init__(self, luck: Generator) -> None:
        self._luck = luck

    def choose(self, decision: Decision) -> Action:
        return decision.legal_actions[self._luck.below(len(decision.legal_actions))]


class StrategyBot:
    def __init__(self, luck: Generator, strategy: str) -> None:
        self._luck, self._strategy = luck, strategy

    def choose(self, decision: Decision) -> Action:
        return any_best(decision.legal_actions, rated(decision, self._strategy), self._luck)


def any_best(actions: Sequence[Action], ratings: Sequence[Any], luck: Generator) -> Action:
    record = max(ratings)
    best = [action for action, rating in zip(actions, ratings, strict=True) if rating == record]
    return best[luck.below(len(best))]
