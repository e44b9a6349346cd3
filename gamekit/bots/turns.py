"""Whose move comes next when bots play. It asks them just as `runtime.policies` does."""

from __future__ import annotations

from collections.abc import Mapping

from gamekit.bots.decision import Bot, decide
from gamekit.model.actions import Action
from gamekit.runtime.interface import State, declines


def interruption(seated: Mapping[int, Bot], state: State) -> tuple[int, Action] | None:
    """The first bot that wants to take an any-time action, going round from whoever is asked."""
    asked, able = state.to_move, state.may_interrupt
    if asked is None or not able:
        return None
    for player in sorted(able, key=lambda each: (each - asked) % state.num_players):
        if player in seated and player not in state.waiting_for:
            action = decide(seated[player], state, player)
            if not declines(state, action):
                return player, action
    return None


def next_move(seated: Mapping[int, Bot], state: State) -> tuple[int, Action]:
    """In a game that is waiting for one of the bots."""
    asked = state.to_move
    assert asked is not None
    return interruption(seated, state) or (asked, decide(seated[asked], state))
