"""The legal actions that typed words may mean."""

from __future__ import annotations

import re

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout
from gamekit.model.actions import Action
from gamekit.present.typed_moves import Matcher
from gamekit.runtime.base_state import BaseState
from gamekit.runtime.drafts import Spelling, is_unfinished
from gamekit.runtime.interpreter import PLAYER


def matching(state: BaseState, text: str, player: int | None, legal: list[Action]) -> list[Action]:
    player = state._cells[Layout.FRAME][PLAYER] if player is None else state._player(player)
    if legal and player >= 0:
        words = re.sub(r"[$£€¥₹]|(?<=\d),(?=\d{3})", "", text)
        for key in dict.fromkeys((words, words.lower(), f"choose {words}")):
            if move := _whole_move(state, player, key):
                return [move]
    scenes = state._origin.compiled.scenes
    return Matcher(scenes.looks, scenes.description["actions"]).match(text, legal)


def _whole_move(state: BaseState, player: int, key: str) -> Action | None:
    """A move in steps is in no list, but can be typed whole, as in `raise 250`."""
    origin, cells = state._origin, state._cells
    try:
        step = Spelling(origin.interpreter, cells, player, " ".join(key.split())).step
    except RulesFault as error:
        raise state._rule_error(error, []) from None
    program = origin.interpreter.program
    if not (step and step.draft) or is_unfinished(program, step.answer):
        return None
    return program.actions.whole((*step.draft, step.answer), origin.names, cells)
