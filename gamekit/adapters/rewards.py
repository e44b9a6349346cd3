"""What a finished game pays a learner."""

from __future__ import annotations

from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from gamekit import limits
from gamekit.errors import GamekitError
from gamekit.runtime.interface import Game, State, compiled, require_game

Reward = Literal["win", "margin", "score"]


class Payout:
    def __init__(self, game: Game, players: int, reward: Reward | None) -> None:
        self._has_rivals = compiled(game).program.has_rivals(players)
        self.reward = self._usual(game) if reward is None else reward
        if self.reward not in get_args(Reward):
            raise GamekitError(f"`reward` is one of {get_args(Reward)}, not {reward!r}")
        if self.reward != "win" and compiled(game).program.score is None:
            raise GamekitError(f"{game.name} has no `score`, so its reward can only be 'win'")
        if self.reward == "margin" and not self._has_rivals:
            raise GamekitError("a margin needs an opponent: use the reward 'score'")
        self.is_zero_sum = self._has_rivals and self.reward != "score"
        # No reward is further from 0 than this.
        self.bound = 1.0 if self.reward == "win" else 2.0 * limits.MAX_NUMBER

    def _usual(self, game: Game) -> Reward:
        program = compiled(game).program
        if program.score is None or program.names_winners:
            return "win"
        if not self._has_rivals:
            return "score"
        # A margin would pay a player for a score that cannot win, or set partners at odds.
        eliminates = any(event.detail.kind == "eliminate" for event in program.events())
        return "win" if eliminates or program.nouns.teams else "margin"

    def of_many(self, won: NDArray[Any], scores: NDArray[Any]) -> NDArray[np.float64]:
        """For finished games, a row each: who has won, as 0 or 1, and the scores."""
        count = won.shape[1]
        if self.reward != "win":
            mean = scores.mean(axis=1, keepdims=True) if self.reward == "margin" else 0.0
            return np.asarray(scores - mean, np.float64)
        if not self._has_rivals:
            return won.astype(np.float64)
        # A lone winner gets 1, which the others pay between them.
        winners = (won @ np.ones(count))[:, None]
        paid: NDArray[np.float64] = (count * won / np.maximum(winners, 1) - 1) / (count - 1)
        return np.where(winners, paid, 0.0)

    def of(self, state: State) -> list[float]:
        """One for each player; all 0 until the game is over."""
        count = state.num_players
        if not state.is_over:
            return [0.0] * count
        won = np.array([[player in state.winners for player in range(count)]], np.int64)
        scores = won if self.reward == "win" else np.array([state.scores])
        return [float(each) for each in self.of_many(won, scores)[0]]


def player_count(game: Game, players: int | None) -> int:
    require_game(game, "an adapter")
    return compiled(game).player_count(players)
