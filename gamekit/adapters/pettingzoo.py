"""Any spec as a PettingZoo AEC environment."""

from __future__ import annotations

import operator
from typing import Any

from gamekit.errors import GamekitError, IllegalAction
from gamekit.extras import needs
from gamekit.ir.generator import mix
from gamekit.runtime.interface import Game, State, compiled, settle_seed, shown

with needs("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

    from gamekit.adapters.rewards import Payout, Reward, player_count
    from gamekit.adapters.tables import MOST_DEALS, Table

__all__ = ["Env"]

_RENDER_MODES = ["ansi", "human"]


class Env(AECEnv):  # type: ignore[misc]
    """Agents are `player_0`, `player_1` and so on. An action is an `Action.id`."""

    def __init__(
        self,
        game: Game,
        players: int | None = None,
        *,
        reward: Reward | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        count = player_count(game, players)
        if render_mode not in (None, *_RENDER_MODES):
            raise GamekitError(f"`render_mode` is 'ansi', 'human' or None, not {render_mode!r}")
        self._game, self._payout = game, Payout(game, count, reward)
        self._table = Table(game, count, 1, restarts=False)
        self._encoder, self._actions = self._table.encoder, self._table.actions
        self._state: State | None = None
        self._seed, self._deals, self._rendered = settle_seed(None), 0, 0
        self.render_mode = render_mode
        self.metadata = {
            "name": game.name,
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{n}" for n in range(count)]
        self.observation_parts = dict(self._encoder.parts)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self._actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(self._encoder.low, self._encoder.high),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(self._encoder.low, self._encoder.high)

    @property
    def game_state(self) -> State:
        """The true state, with every secret: for the host, never for a learner."""
        if self._state is None:
            raise GamekitError("call `reset()` first")
        return self._state

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this episode, as `game.start` would deal it, and those after it."""
        if seed is not None:
            self._seed, self._deals = settle_seed(seed), 0
        self._state, self._rendered = self._deal(), 0
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._move_on()

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self.possible_agents:
            raise GamekitError(f"the agents are {self.possible_agents}, so there is no {agent!r}")
        state, player = self.game_state, self.possible_agents.index(agent)
        mask = np.zeros(self._actions, np.int8)
        if player == state.to_move:
            mask[[action.id for action in state.legal_actions()]] = 1
        return {"observation": self._encoder.encode(state, player), "action_mask": mask}

    def state(self) -> Any:
        """The whole position, with every secret, laid out as an observation."""
        return self._encoder.encode_everything(self.game_state)

    def step(self, action: int | None) -> None:
        state = self.game_state
        if not state.is_over:
            state.apply(self._key(action))
            self._move_on()
        elif self.agents:
            self._was_dead_step(action)
        else:
            raise IllegalAction("the episode is over: call `reset()`", code="game-over")

    def render(self) -> str | None:
        """What a spectator has seen happen since the last call."""
        if self.render_mode is None:
            return None
        events = self.game_state.log(None, self._rendered)
        self._rendered += len(events)
        text = "".join(f"{event}\n" for event in events)
        if self.render_mode == "ansi":
            return text
        print(text, end="")
        return None

    def close(self) -> None:
        pass

    def _deal(self) -> State:
        for _ in range(MOST_DEALS):
            seed = mix(self._seed, self._deals) if self._deals else self._seed
            self._deals += 1
            state = self._game.start(len(self.possible_agents), seed=seed)
            if not state.is_over:
                return state
        raise self._table.no_decision()

    def _key(self, action: Any) -> str:
        try:
            id = operator.index(action)
        except TypeError:
            id = -1
        if not 0 <= id < self._actions:
            raise IllegalAction(
                f"an action is a whole number from 0 to {self._actions - 1}, not {shown(action)}"
            )
        return compiled(self._game).program.actions[id].key

    def _move_on(self) -> None:
        state = self.game_state
        self.agent_selection = self.agents[state.to_move or 0]
        if state.is_over:
            is_cut_short = state.end_reason == "turn_limit"
            self.truncations = dict.fromkeys(self.agents, is_cut_short)
            self.terminations = dict.fromkeys(self.agents, not is_cut_short)
            self.rewards = dict(zip(self.agents, self._payout.of(state), strict=True))
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
