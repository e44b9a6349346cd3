"""Many games of one spec, stepped together, with NumPy arrays in and out."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from gamekit.errors import GamekitError, RuleError
from gamekit.extras import needs
from gamekit.runtime.interface import Game, State, game_seed, settle_seed, shown

with needs("batch"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from gamekit.adapters.games import Games, Step
    from gamekit.adapters.rewards import Reward, player_count
    from gamekit.adapters.tables import Table, game_count

__all__ = ["Batch"]


class Batch:
    """The caller plays every seat. A game that ends is dealt again in the same step.

    `reset` and `step` give their arrays, and leave them as attributes too.
    """

    observation: NDArray[np.float32]
    mask: NDArray[np.bool_]
    player: NDArray[np.int64]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    faults: Mapping[int, RuleError]

    def __init__(
        self,
        game: Game,
        size: int,
        players: int | None = None,
        *,
        seed: int | None = None,
        reward: Reward | None = None,
        engine: str = "auto",
    ) -> None:
        count = player_count(game, players)
        table = Table(game, count, game_count("size", size, game, count), restarts=True)
        self._seed: int | None = settle_seed(seed)
        self._games = Games(table, reward, engine)
        self.size, self.observation_parts = table.size, dict(table.encoder.parts)

    @property
    def engine(self) -> str:
        """`native`, or `python` if each game is a State."""
        return self._games.engine

    @property
    def seeds(self) -> NDArray[np.uint64]:
        """Of the games in play. `game.start` deals the same game from one."""
        return self._games.seeds

    def reset(self, seed: int | None = None) -> Step:
        """Deals every game afresh. A seed fixes these games and all that follow them."""
        first, self._seed = self._seed if seed is None else settle_seed(seed), None
        seeds = [None if first is None else game_seed(first, n) for n in range(self.size)]
        return self._kept(self._games.reset(seeds))

    def step(self, ids: ArrayLike) -> Step:
        """An `Action.id` for each game. If any is not legal, it raises and no game moves."""
        checked = self._games.checked(ids)
        self._games.require_legal(checked)
        return self._kept(self._games.advance(checked))

    def state(self, index: int) -> State:
        """One game, played again as a true State: for the host, never for a learner."""
        if isinstance(index, bool) or not hasattr(index, "__index__") or not 0 <= index < self.size:
            raise GamekitError(f"the games are numbered 0 to {self.size - 1}, not {shown(index)}")
        return self._games.state(int(index))

    def _kept(self, step: Step) -> Step:
        self.__dict__.update(zip(step._fields, step, strict=True))
        return step

    def __getattr__(self, name: str) -> Any:
        hint = ": call `reset()` first" if name in Step._fields else ""
        raise AttributeError(f"this Batch has no `{name}`{hint}")
