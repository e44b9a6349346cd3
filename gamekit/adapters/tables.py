"""What the two ways of stepping many games for a learner have in common."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from gamekit import bots
from gamekit.adapters.observations import Encoder, encoder
from gamekit.bots.turns import interruption, next_move
from gamekit.errors import GamekitError
from gamekit.ir.generator import stream_key
from gamekit.runtime.interface import Game, compiled, shown

# In place of an id: deal with the game's seed, deal with the next seed, or leave the game alone.
DEAL, DEAL_NEXT, STAY = -1, -2, -3
NEXT_SEED = stream_key("next game")
# How a game has just ended.
GOES_ON, TERMINATED, TRUNCATED = range(3)
# An episode must begin with a decision, so a game that ends before one is dealt again.
MOST_DEALS = 1_000


@dataclass(frozen=True)
class Table:
    """What all the games have in common."""

    game: Game
    players: int
    size: int
    # A finished game is dealt again in the same step.
    restarts: bool
    # The bots of the other players, from the learner's left. With none, it has every seat.
    opponents: tuple[str, ...] = ()
    # With opponents. None lets each game's seed decide.
    learner: int | None = None

    @property
    def encoder(self) -> Encoder:
        return encoder(self.game, self.players)

    @property
    def actions(self) -> int:
        return max(1, compiled(self.game).program.actions.size)

    def learner_for(self, seed: int) -> int:
        return seed % 2**32 % self.players if self.learner is None else self.learner

    def no_decision(self) -> GamekitError:
        who = "the learner" if self.opponents else "anyone"
        return GamekitError(
            f"{self.game.name} ended {MOST_DEALS} times without asking {who} anything, "
            "so an agent would have nothing to do"
        )


class Played:
    """One game on a State, waiting for the learner. Any method may raise `RuleError`."""

    def __init__(self, table: Table, seed: int) -> None:
        self.table, self.state = table, table.game.start(table.players, seed=seed)
        self.learner = table.learner_for(seed) if table.opponents else None
        seats = (((self.learner or 0) + 1 + n) % table.players for n in range(table.players))
        self.bots = {
            player: bots.create(name, table.game, player=player, seed=seed)
            for player, name in zip(seats, table.opponents, strict=False)
        }
        self._let_bots_play()

    def apply(self, id: int) -> None:
        self.state.apply(compiled(self.table.game).program.actions[id])
        self._let_bots_play()

    def _let_bots_play(self) -> None:
        state = self.state
        while self.bots and not state.is_over:
            move = (next_move if state.to_move in self.bots else interruption)(self.bots, state)
            if not move:
                return
            state.apply(move[1], player=move[0])


class Failure(NamedTuple):
    game: int
    seed: int
    # It came in the move that was asked for, and not in a new deal.
    in_move: bool
    # A fault of the native engine's comes without a reproduction.
    error: Any


class Engine(Protocol):
    """Its arrays change with each step. `won` and `scores` are of games that have just ended."""

    seeds: NDArray[np.uint64]
    mask: NDArray[np.bool_]
    player: NDArray[Any]
    ended: NDArray[Any]
    won: NDArray[Any]
    scores: NDArray[Any]

    def advance(self, ids: NDArray[np.int64]) -> Sequence[Failure]: ...

    def observation(self) -> NDArray[np.float32]:
        """A new array."""


def game_count(name: str, size: Any, game: Game, players: int) -> int:
    """As many as leave each array of a step under 1 GB."""
    table = Table(game, players, 1, restarts=True)
    most = max(1, 2**30 // max(4 * len(table.encoder.low), table.actions, 1024))
    if isinstance(size, bool) or not hasattr(size, "__index__") or not 1 <= size <= most:
        raise GamekitError(f"`{name}` must be a whole number from 1 to {most:,}, not {shown(size)}")
    return int(size)
