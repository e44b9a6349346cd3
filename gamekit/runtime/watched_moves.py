"""Moves in a game that has bounds, or from which someone has resigned. Each is traced at once."""

from __future__ import annotations

import copy
import itertools
import random

from gamekit.backends.machines import RulesFault
from gamekit.runtime.base_state import BaseState
from gamekit.runtime.default_moves import default_move
from gamekit.runtime.recorder import Recorder
from gamekit.runtime.trace import Step, is_resignation

# A default may be to look again, for ever. After this many in a row, they are made at random.
_MOST_DEFAULTS = 100


def play(state: BaseState, entry: int | Step, key: str) -> None:
    """The move, and then those of players who have resigned. Any error changes nothing."""
    trial = copy.copy(state)
    _record(trial, entry, key)
    stand_in(trial)
    state._move_to(trial._trace())


def stand_in(state: BaseState) -> None:
    """Answers for players who have resigned, until only others are waited for."""
    for made in itertools.count():
        origin = state._origin
        waiting = origin.interpreter.waiting_for(state._cells)
        player = next((each for each in waiting if each in origin.resigned), None)
        if player is None:
            return
        if made < _MOST_DEFAULTS:
            key = default_move(state._trace(), player, origin.names).key
        else:
            id = random.Random(made).choice(state._menu(player))
            key = origin.interpreter.program.actions[id].key
        entry = state._resolve(key, player)
        assert entry is not None
        _record(state, entry, key)


def _record(state: BaseState, entry: int | Step, key: str) -> None:
    recorder = Recorder(state._trace())
    try:
        recorder.play(entry)
    except RulesFault as error:
        raise state._rule_error(error, [entry], key) from None
    if not is_resignation(entry):
        state._origin.bounds.check(recorder.step_count, recorder.record_count)
    state._move_to(recorder.trace())
