"""Any spec as an OpenSpiel game, with explicit chance."""

from __future__ import annotations

import hashlib
import json
import math
import re
import threading
from collections.abc import Callable
from typing import Any, ClassVar

from gamekit import limits
from gamekit.errors import GamekitError, IllegalAction
from gamekit.extras import needs
from gamekit.ir.nodes import Stmt
from gamekit.model.actions import ActionBlock
from gamekit.model.nouns import Field, Zone
from gamekit.runtime.interface import Game, State, compiled

with needs("openspiel"):
    import numpy as np
    import pyspiel

    from gamekit.adapters import histories
    from gamekit.adapters.observations import encoder
    from gamekit.adapters.rewards import Payout, Reward, player_count

__all__ = ["wrap"]

_registered: dict[str, type[_Game]] = {}
_registering = threading.Lock()


def wrap(game: Game, players: int | None = None, *, reward: Reward | None = None) -> Any:
    """A `pyspiel.Game`. It is registered too, since OpenSpiel deserializes games by name."""
    count = player_count(game, players)
    payout = Payout(game, count, reward)
    identity = json.dumps(
        [compiled(game).rules, dict(game.options), count, payout.reward], sort_keys=True
    )
    words = re.findall("[a-z0-9]+", game.name.lower())
    name = "_".join(["gamekit", *words, hashlib.sha256(identity.encode()).hexdigest()[:12]])
    with _registering:
        if name not in _registered:
            table = _Table(name, game, count, payout)
            # OpenSpiel lets go of a maker after Python has shut down, which only a class survives.
            _registered[name] = type(name, (_Game,), {"table": table})
            pyspiel.register_game(table.type, _registered[name])
    return _registered[name]()


class _Table:
    """One game for one number of players."""

    def __init__(self, name: str, game: Game, players: int, payout: Payout) -> None:
        self.game, self.players, self.payout = game, players, payout
        self.encoder = encoder(game, players)
        self.start = game.start(players, seed=0, manual_chance=True)
        program, kinds = compiled(game).program, pyspiel.GameType
        nouns, has_chance = program.nouns, program.has_chance
        declared: list[Field | Zone | ActionBlock] = [*nouns.fields, *nouns.zones]
        declared += program.actions.blocks
        has_secrets = any(each.seen_by != "everyone" for each in declared) or any(
            map(_keeps_from_some, program.events())
        )
        self.type = pyspiel.GameType(
            short_name=name,
            long_name=game.name,
            dynamics=kinds.Dynamics.SEQUENTIAL,
            chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC
            if has_chance
            else kinds.ChanceMode.DETERMINISTIC,
            information=kinds.Information.IMPERFECT_INFORMATION
            if has_secrets
            else kinds.Information.PERFECT_INFORMATION,
            utility=kinds.Utility.ZERO_SUM if payout.is_zero_sum else kinds.Utility.GENERAL_SUM,
            reward_model=kinds.RewardModel.TERMINAL,
            max_num_players=players,
            min_num_players=players,
            provides_information_state_string=True,
            provides_information_state_tensor=True,
            provides_observation_string=True,
            provides_observation_tensor=True,
        )
        self.info = pyspiel.GameInfo(
            num_distinct_actions=max(1, program.actions.size),
            max_chance_outcomes=program.most_outcomes if has_chance else 0,
            num_players=players,
            min_utility=-payout.bound,
            max_utility=payout.bound,
            utility_sum=0.0 if payout.is_zero_sum else None,
            max_game_length=(nouns.turn_limit + 1) * limits.MAX_DECISIONS_IN_A_TURN,
        )


def _keeps_from_some(event: Stmt) -> bool:
    """Whether it opens simultaneous answers, or says something to only some of the players."""
    kind = event.detail.kind
    return bool(kind == "unveil" or (kind == "say" and event.args[0].high >= 0))


class _Game(pyspiel.Game):  # type: ignore[misc]
    table: ClassVar[_Table]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        super().__init__(self.table.type, self.table.info, params or {})

    def new_initial_state(self) -> _State:
        return _State(self, self.table.start.copy())

    def make_py_observer(self, kind: Any = None, params: Any = None) -> _Observer:
        # Asked for the default observer, OpenSpiel passes the parameters alone.
        if isinstance(kind, dict):
            kind, params = None, kind
        if params:
            raise GamekitError("a gamekit observer takes no parameters")
        return _Observer(self.table, kind or pyspiel.IIGObservationType(perfect_recall=False))

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process has registered nothing, so the name alone would not do.
        return _rewrap, (self.table.game, self.table.players, self.table.payout.reward)


def _rewrap(game: Game, players: int, reward: Reward) -> Any:
    return wrap(game, players, reward=reward)


class _State(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel deep-copies each attribute to clone a state, so they are few and quick to copy."""

    def __init__(self, game: _Game, state: State) -> None:
        super().__init__(game)
        self.game_state = state
        self._moves = ""
        self.memory = _Memory()

    def current_player(self) -> int:
        state = self.game_state
        if (player := state.to_move) is not None:
            return player
        return int(pyspiel.PlayerId.TERMINAL if state.is_over else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self.game_state.is_over

    def returns(self) -> list[float]:
        table: _Table = self.get_game().table
        return table.payout.of(self.game_state)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return sorted((action.id, odds) for action, odds in self.game_state.chance_outcomes())

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        world = self.game_state.determinize(player, seed=int(sampler() * 2**53))
        return _State(self.get_game(), world)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(action.id for action in self.game_state.legal_actions())

    def _apply_action(self, action: int) -> None:
        key = self._action_to_string(self.current_player(), action)
        self.game_state.apply(key)
        self._moves += f"{key}\n"

    def _action_to_string(self, player: int, action: int) -> str:
        state = self.game_state
        if player == pyspiel.PlayerId.CHANCE:
            keys = (each.key for each, _ in state.chance_outcomes() if each.id == action)
            return next(keys, f"outcome {action}")
        actions = compiled(state.game).program.actions
        if not 0 <= action < actions.size:
            raise IllegalAction(f"{state.game.name} has no action {action}")
        return actions[action].key

    def __str__(self) -> str:
        return self._moves


class _Memory(dict[int | None, tuple[int, str]]):
    """For each viewer, how many events have been written out, and their text."""

    def __deepcopy__(self, memo: object) -> _Memory:
        return _Memory(self)

    def recall(self, state: State, viewer: int | None) -> str:
        count, text = self.get(viewer, (0, ""))
        events = state.log(viewer, count)
        # An event's wording may be the same for two cards, so its parts are used.
        text += "".join(
            _compact([e.kind, e.who, e.what, e.of, e.from_, e.to, e.amount]) + "\n" for e in events
        )
        self[viewer] = count + len(events), text
        return text


class _Observer:
    def __init__(self, table: _Table, kind: Any) -> None:
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise GamekitError("a gamekit observer shows one player's view, or a spectator's")
        self._encoder, self._recalls = table.encoder, kind.perfect_recall
        self._is_private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        shapes = {"observation": self._encoder.low.shape}
        if self._recalls:
            shapes |= histories.shapes(table.players)
        sizes = [math.prod(shape) for shape in shapes.values()]
        self.tensor = np.zeros(sum(sizes), np.float32)
        stretches = np.split(self.tensor, np.cumsum(sizes)[:-1])
        self.dict = {
            name: stretch.reshape(shape)
            for (name, shape), stretch in zip(shapes.items(), stretches, strict=True)
        }

    def set_from(self, state: _State, player: int) -> None:
        viewer, true = player if self._is_private else None, state.game_state
        self.dict["observation"][:] = self._encoder.encode(true, viewer)
        if self._recalls:
            histories.write(self.dict, state.memory.recall(true, viewer), _offered(true, viewer))

    def string_from(self, state: _State, player: int) -> str:
        viewer, true = player if self._is_private else None, state.game_state
        text = _compact(true.view(viewer))
        if not self._recalls:
            return text
        return f"{state.memory.recall(true, viewer)}{text}\n{_offered(true, viewer)}"


def _offered(state: State, viewer: int | None) -> list[int]:
    """What is on offer can tell a player something that no event does."""
    is_asked = viewer is not None and viewer == state.to_move
    return [each.id for each in state.legal_actions()] if is_asked else []


_compact = json.JSONEncoder(separators=(",", ":")).encode
