"""What passes between a host and a bot."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from typing import Protocol

from gamekit.errors import GamekitError, IllegalAction
from gamekit.model.actions import Action
from gamekit.model.views import View
from gamekit.runtime.interface import (
    Cells,
    Event,
    Game,
    State,
    Undealt,
    bot_options,
    compiled,
    declines,
    interpreter_of,
    ratings,
    rough_cells,
    share_trace,
    shown,
)


class Bot(Protocol):
    def choose(self, decision: Decision) -> Action:
        """One of `decision.legal_actions`."""


class Decision:
    """A choice that one player has to make, with all that this player may know."""

    __slots__ = ("_live", "_snapshot", "legal_actions", "player")

    def __init__(self, state: State, player: int | None = None) -> None:
        if not isinstance(state, State):
            raise GamekitError(f"a bot decides in a State from `game.start`, not {shown(state)}")
        if state.is_over:
            raise IllegalAction("the game is over", code="game-over")
        if player is None and (player := state.to_move) is None:
            raise IllegalAction(
                "this is a chance step, so no player has anything to decide", code="chance-step"
            )
        self.legal_actions = bot_options(state, player)
        if not self.legal_actions:
            raise IllegalAction(f"player {player} is not being waited for", code="not-your-turn")
        self.player = operator.index(player)
        self._live, self._snapshot = state, state.copy()

    @property
    def game(self) -> Game:
        return self._snapshot.game

    def view(self) -> View:
        return self._state().view(self.player)

    def log(self, since: int = 0) -> list[Event]:
        return self._state().log(self.player, since)

    def determinize(self, seed: int | None = None) -> State:
        """A world that fits what the player knows. The bot may play on in it as it likes."""
        return self._state().determinize(self.player, seed=seed)

    def _state(self) -> State:
        # The host's state must keep the record, or each move would trace the game from its start.
        share_trace(self._live, self._snapshot)
        return self._snapshot


def open_position(decision: Decision) -> State:
    """The true state. It is fair only in a game without secrets, and with other luck to come."""
    return decision._snapshot  # noqa: SLF001


def rough_worlds(decision: Decision, seed: int) -> Iterator[Cells | Undealt]:
    return rough_cells(decision._state(), decision.player, seed)  # noqa: SLF001


def has_manual_chance(decision: Decision) -> bool:
    return interpreter_of(decision._snapshot).manual_chance  # noqa: SLF001


def rated(decision: Decision, strategy: str) -> list[int]:
    """The checker has shown that a strategy reads only what its player sees."""
    rate = compiled(decision.game).program.strategies.get(strategy)
    if rate is None:
        raise GamekitError(f"{decision.game.name} has no strategy `{strategy}`", code="no-such-bot")
    # A method would be public, and the true state must stay out of a bot's easy reach.
    state = decision._snapshot  # noqa: SLF001
    return ratings(state, rate, decision.player, decision.legal_actions)


def decide(bot: Bot, state: State, player: int | None = None) -> Action:
    """Asks a bot for a player's move, by default that of `state.to_move`. It is not applied."""
    if isinstance(bot, str):
        raise GamekitError("`decide` takes a bot, not a name: make one with `bots.create`")
    decision = Decision(state, player)
    legal = decision.legal_actions.copy()
    if not legal[1:] and declines(state, legal[0]) and decision.player not in state.waiting_for:
        return legal[0]
    choice: object = bot.choose(decision)
    key = choice.key if isinstance(choice, Action) else choice
    for action in legal:
        if action.key == key:
            return action
    raise IllegalAction(
        f"{type(bot).__name__}.choose returned {shown(key)}, "
        "which is not one of `decision.legal_actions`"
    )
