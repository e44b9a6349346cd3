"""Any spec as a Gymnasium environment, in which one learner plays against named bots."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gamekit import bots
from gamekit.errors import GamekitError, IllegalAction
from gamekit.extras import needs
from gamekit.runtime.interface import Game, State, player_number, settle_seed, shown

with needs("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium import spaces, vector
    from numpy.typing import NDArray

    from gamekit.adapters import tables
    from gamekit.adapters.games import Games, Step
    from gamekit.adapters.rewards import Reward, player_count

__all__ = ["Env", "VectorEnv"]


def _table(
    game: Game, size: Any, opponents: str | Sequence[str], players: int | None, player: int | None
) -> tables.Table:
    count = player_count(game, players)
    names = opponents.split(",") if isinstance(opponents, str) else opponents
    if not isinstance(names, Sequence) or not names or not all(isinstance(n, str) for n in names):
        raise GamekitError(
            f"`opponents` names bots, such as 'greedy,random', not {shown(opponents)}"
        )
    if len(names) > max(count - 1, 1):
        raise GamekitError(f"there are {len(names)} opponents for a game of {count} players")
    names = [name.strip() for name in names]
    for name in set(names):
        bots.create(name, game, player=0, seed=0)
    seated = tuple(names[min(n, len(names) - 1)] for n in range(count - 1))
    learner = None if player is None else player_number(player, count)
    size = tables.game_count("num_envs", size, game, count)
    return tables.Table(game, count, size, restarts=False, opponents=seated, learner=learner)


def _spaces(table: tables.Table) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    return spaces.Box(table.encoder.low, table.encoder.high), spaces.Discrete(table.actions)


def _own_rewards(step: Step) -> NDArray[np.float32]:
    return step.rewards[np.arange(len(step.player)), step.player]


class Env(gymnasium.Env[NDArray[np.float32], Any]):
    """An action is an `Action.id`. One that is not legal changes nothing, and `info` says so."""

    # `gymnasium.make` looks for it on the class.
    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game,
        opponents: str | Sequence[str] = "random",
        players: int | None = None,
        *,
        player: int | None = None,
        reward: Reward | None = None,
        render_mode: str | None = None,
        engine: str = "auto",
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise GamekitError(f"`render_mode` is 'ansi' or None, not {shown(render_mode)}")
        table = _table(game, 1, opponents, players, player)
        self._games = Games(table, reward, engine)
        self._last: Step | None = None
        self.render_mode, self.observation_parts = render_mode, dict(table.encoder.parts)
        self.observation_space, self.action_space = _spaces(table)

    @property
    def _step(self) -> Step:
        if self._last is None:
            raise GamekitError("call `reset()` first")
        return self._last

    @property
    def game_state(self) -> State:
        """The game, played again as a true State: for the host, never for a learner."""
        return self._games.state(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name by which sb3-contrib asks."""
        return np.array(self._step.mask[0])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """A seed deals as `game.start` would, and fixes the later episodes too."""
        super().reset(seed=seed)
        is_seeded = seed is not None or self._last is None
        self._keep(self._games.reset([settle_seed(seed) if is_seeded else None]))
        return self._step.observation[0].copy(), self._info(False)

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        if self._step.terminated[0] or self._step.truncated[0]:
            raise IllegalAction("the episode is over: call `reset()`", code="game-over")
        if np.ndim(action):
            raise IllegalAction(f"an action is one whole number, not {shown(action)}")
        ids = self._games.checked([action])
        is_legal = bool(self._games.are_legal(ids)[0])
        if is_legal:
            self._keep(self._games.advance(ids))
        step = self._step
        ends = bool(step.terminated[0]), bool(step.truncated[0])
        return (
            step.observation[0].copy(),
            float(_own_rewards(step)[0]),
            *ends,
            self._info(not is_legal),
        )

    def _keep(self, step: Step) -> None:
        self._last = step._replace(faults={})
        if step.faults:
            raise step.faults[0]

    def _info(self, is_illegal: bool) -> dict[str, Any]:
        mask, player = self._step.mask[0].astype(np.int8), int(self._step.player[0])
        return {"action_mask": mask, "player": player, "illegal": is_illegal}

    def render(self) -> Any:
        """The position in words, as the learner may know it."""
        return self.game_state.text(int(self._step.player[0])) if self.render_mode else None


class VectorEnv(vector.VectorEnv[Any, Any, Any]):
    """Many such environments in one engine. One that has ended starts again at its next step."""

    def __init__(
        self,
        game: Game,
        num_envs: int,
        opponents: str | Sequence[str] = "random",
        players: int | None = None,
        *,
        player: int | None = None,
        reward: Reward | None = None,
        engine: str = "auto",
    ) -> None:
        table = _table(game, num_envs, opponents, players, player)
        self._games, self.num_envs = Games(table, reward, engine), table.size
        self._has_ended: NDArray[np.bool_] | None = None
        self.metadata = {"autoreset_mode": vector.AutoresetMode.NEXT_STEP}
        self.observation_parts = dict(table.encoder.parts)
        self.single_observation_space, self.single_action_space = _spaces(table)
        self.observation_space = vector.utils.batch_space(self.single_observation_space, table.size)
        self.action_space = vector.utils.batch_space(self.single_action_space, table.size)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """With one seed, environment n plays as an `Env` does with `seed + n`."""
        count, only = self.num_envs, (options or {}).get("reset_mask")
        if only is not None and (np.shape(only) != (count,) or np.asarray(only).dtype != np.bool_):
            raise GamekitError(f"`reset_mask` has True or False for each of {count} environments")
        if np.ndim(seed) == 0:
            seed = [None if seed is None else settle_seed(seed) + n for n in range(count)]
        if len(seed) != count:
            raise GamekitError(f"there are {len(seed)} seeds for {count} environments")
        goes_on = self._has_ended is not None
        seeds = [None if each is None and goes_on else settle_seed(each) for each in seed]
        super().reset(seed=seeds[0])
        only = None if only is None else np.asarray(only)
        step, nobody = self._games.reset(seeds, only), np.zeros(count, np.bool_)
        self._has_ended = nobody.copy() if only is None else self._has_ended & ~only
        return step.observation, self._infos(step, nobody)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        ids = self._games.checked(actions)
        assert self._has_ended is not None
        is_illegal = ~self._games.are_legal(ids) & ~self._has_ended
        ids[is_illegal], ids[self._has_ended] = tables.STAY, tables.DEAL_NEXT
        step = self._games.advance(ids)
        self._has_ended = step.terminated | step.truncated
        infos = self._infos(step, is_illegal)
        return step.observation, _own_rewards(step), step.terminated, step.truncated, infos

    def _infos(self, step: Step, is_illegal: NDArray[np.bool_]) -> dict[str, Any]:
        """Gymnasium has `_name` say which environments have a value for `name`."""
        infos = {
            "action_mask": step.mask.view(np.int8),
            "player": step.player,
            "illegal": is_illegal,
        }
        infos |= {f"_{name}": np.ones(self.num_envs, np.bool_) for name in infos}
        if step.faults:
            infos["fault"] = np.array([step.faults.get(n) for n in range(self.num_envs)], object)
            infos["_fault"] = np.array([n in step.faults for n in range(self.num_envs)])
        return infos
