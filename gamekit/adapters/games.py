"""Many games for a learner, all stepped at once. `Batch` and the Gymnasium adapters stand on it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamekit.adapters import tables
from gamekit.adapters.native_games import NativeGames
from gamekit.adapters.rewards import Payout, Reward
from gamekit.adapters.state_games import StateGames
from gamekit.adapters.tables import Engine, Failure, Played, Table
from gamekit.errors import GamekitError, IllegalAction, RuleError
from gamekit.runtime.interface import NativeUnavailable, State, compiled, rule_error, shown

ENGINES = ("auto", "native", "python")
# How often, in steps, the moves of finished games are let go.
_TIDYING = 64


class Step(NamedTuple):
    """Each array has a row for each game, and is the caller's to keep."""

    observation: NDArray[np.float32]
    mask: NDArray[np.bool_]
    player: NDArray[np.int64]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    # By game, what went wrong in its rules in this step.
    faults: Mapping[int, RuleError]


def _engine(table: Table, name: str) -> Engine:
    if name not in ENGINES:
        raise GamekitError(f"the engine is `auto`, `native` or `python`, not {shown(name)}")
    try:
        return StateGames(table) if name == "python" else NativeGames(table)
    except NativeUnavailable as reason:
        if name == "auto":
            return StateGames(table)
        raise GamekitError(f"{reason}; use the `python` engine", code="no-native-engine") from None


class Games:
    def __init__(self, table: Table, reward: Reward | None, engine: str) -> None:
        self.table, self._payout = table, Payout(table.game, table.players, reward)
        self._asked_for, self._engine = engine, _engine(table, engine)
        self.engine = "native" if isinstance(self._engine, NativeGames) else "python"
        self._rows = np.arange(table.size)
        # The ids of each step since the oldest game began, and the step at which each game did.
        self._moves: list[NDArray[np.int32]] = []
        self._began: NDArray[np.int64] | None = None

    @property
    def seeds(self) -> NDArray[np.uint64]:
        return self._engine.seeds.copy()

    def _started(self) -> NDArray[np.int64]:
        if self._began is None:
            raise GamekitError("call `reset()` first")
        return self._began

    def reset(self, seeds: Sequence[int | None], only: NDArray[np.bool_] | None = None) -> Step:
        """For None, a game goes on to its next seed. With `only`, the others are left alone."""
        ids = np.array([tables.DEAL_NEXT if seed is None else tables.DEAL for seed in seeds])
        if only is None:
            self._moves, self._began = [], np.zeros(self.table.size, np.int64)
        else:
            self._started()
            ids[~only] = tables.STAY
        given = (ids == tables.DEAL).nonzero()[0]
        self._engine.seeds[given] = np.array([seeds[n] for n in given], np.uint64)
        return self.advance(ids)

    def checked(self, ids: Any) -> NDArray[np.int64]:
        """As an array with an id for each game. It need not be legal there."""
        self._started()
        size, wanted = self.table.size, "an action id for each game"
        try:
            array = np.asarray(ids)
        except (ValueError, TypeError, RuntimeError) as error:
            raise IllegalAction(
                f"a step takes {wanted}, and these make no array: {error}"
            ) from None
        if array.shape != (size,):
            raise IllegalAction(f"a step takes {wanted}, of shape ({size},), not {array.shape}")
        if array.dtype.kind not in "iu":
            raise IllegalAction(f"action ids are whole numbers, not {array.dtype}")
        if array.min() < 0 or array.max() >= self.table.actions:
            game = int(np.argmax((array < 0) | (array >= self.table.actions)))
            raise IllegalAction(
                f"an action is a whole number from 0 to {self.table.actions - 1}, "
                f"and game {game} was given {array[game]}"
            )
        return array.astype(np.int64)

    def are_legal(self, ids: NDArray[np.int64]) -> NDArray[np.bool_]:
        return self._engine.mask.take(self._rows * self.table.actions + ids)

    def require_legal(self, ids: NDArray[np.int64]) -> None:
        legal = self.are_legal(ids)
        if not legal.all():
            game, actions = int(np.argmin(legal)), compiled(self.table.game).program.actions
            key = f" (`{actions[ids[game]].key}`)" if actions.size else ""
            more = len(ids) - int(legal.sum()) - 1
            raise IllegalAction(
                f"action {ids[game]}{key} is not legal in game {game}"
                + (f", nor are those of {more:,} more games" if more else "")
                + ". Choose from the mask; no game has moved"
            )

    def advance(self, ids: NDArray[np.int64]) -> Step:
        """Each id is legal, or is one of the orders in `tables`."""
        engine, began, before = self._engine, self._started(), self.seeds
        # Whatever stops a step in its middle leaves games that only a reset can mend.
        self._began = None
        failures = engine.advance(ids)
        self._began = began
        self._moves.append(ids.astype(np.int32))
        faults: dict[int, RuleError] = {}
        for failure in failures:
            if failure.game not in faults:
                faults[failure.game] = self._explained(failure)
        np.putmask(began, (engine.seeds != before) | (ids == tables.DEAL), len(self._moves))
        if len(self._moves) % _TIDYING == 0 and (oldest := int(began.min())):
            del self._moves[:oldest]
            began -= oldest
        rewards = np.zeros((self.table.size, self.table.players), np.float32)
        if len(ended := engine.ended.nonzero()[0]):
            won, scores = (each.take(ended, axis=0) for each in (engine.won, engine.scores))
            rewards[ended] = self._payout.of_many(won, scores)
            rewards[[each.game for each in failures if each.in_move]] = 0
        return Step(
            engine.observation(),
            engine.mask.copy(),
            engine.player.astype(np.int64),
            rewards,
            engine.ended == tables.TERMINATED,
            engine.ended == tables.TRUNCATED,
            faults,
        )

    def _moves_of(self, game: int) -> list[int]:
        ids = (int(step[game]) for step in self._moves[self._started()[game] :])
        return [id for id in ids if id >= 0]

    def _replayed(self, seed: int, moves: Sequence[int]) -> State:
        played = Played(self.table, seed)
        for id in moves:
            played.apply(id)
        return played.state

    def _explained(self, failure: Failure) -> RuleError:
        """The game is played again on a State, whose error comes with its reproduction."""
        if isinstance(failure.error, RuleError):
            return failure.error
        try:
            state = self._replayed(
                failure.seed, self._moves_of(failure.game) if failure.in_move else []
            )
        except RuleError as error:
            return error
        # It was in the score, which only the observation reads.
        return rule_error(state, failure.error)

    def state(self, game: int) -> State:
        return self._replayed(int(self._engine.seeds[game]), self._moves_of(game))

    def __reduce__(self) -> tuple[Any, ...]:
        settings = self.table, self._payout.reward, self._asked_for
        if self._began is None:
            return Games, settings
        moves = [self._moves_of(game) for game in range(self.table.size)]
        return Games, settings, (self.seeds.tolist(), moves)

    def __setstate__(self, games: tuple[list[int], list[list[int]]]) -> None:
        seeds, moves = games
        self.reset(seeds)
        for n in range(max(map(len, moves))):
            self.advance(np.array([each[n] if n < len(each) else tables.STAY for each in moves]))
