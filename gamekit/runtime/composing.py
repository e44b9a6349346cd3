"""A move in steps as a screen puts it together: on a copy, so that the game gets only the whole."""

from __future__ import annotations

from dataclasses import replace

from gamekit.errors import IllegalAction
from gamekit.model.actions import Action
from gamekit.runtime.default_moves import least_steps
from gamekit.runtime.drafts import draft_of, is_unfinished, key_after, steps_in
from gamekit.runtime.game import State
from gamekit.runtime.trace import Step


def answer_to(state: State, player: int, key: str) -> int | None:
    """The id of the last step that the key stands for, if it is legal."""
    try:
        entry = state._resolve(key, player)
    except IllegalAction:
        return None
    return entry.answer if isinstance(entry, Step) else entry


def is_only_begun(state: State, player: int, key: str) -> bool:
    """Whether the key is legal, and leaves more to choose before the move is whole."""
    program = state._origin.interpreter.program
    id = answer_to(state, player, key) if program.machinery.drafts else None
    return id is not None and is_unfinished(program, id)


def key_with(state: State, player: int, step: Action) -> str:
    """Of the move so far, with one more step."""
    program = state._origin.interpreter.program
    return key_after(program, draft_of(program, state._cells, player), step.id)


class Composing:
    """`begun` is the key of the move so far. It is forgotten if it is no longer legal.

    Steps that leave no choice are taken for the player, but never the last.
    """

    def __init__(self, state: State, player: int, begun: str = "", *, skips: bool = True) -> None:
        self.player, self.program = player, state._origin.interpreter.program
        self.state = state = state.copy()
        if begun and is_only_begun(state, player, begun):
            state.apply(begun, player=player)
        while True:
            self.actions = state.legal_actions(player)
            self.draft = draft_of(self.program, state._cells, player) if self.actions else ()
            is_forced = len(self.actions) == 1 and (self.draft or player in state.waiting_for)
            if not (skips and is_forced) or self._is_at_amount() or self.finishes(self.actions[0]):
                break
            state.apply(self.actions[0], player=player)
        if self._is_at_amount():
            self.actions = [self._usual_amount()]

    def finishes(self, action: Action) -> bool:
        return not is_unfinished(self.program, action.id)

    def key(self, action: Action) -> str:
        """Of the move so far with that step, which is all that the true game need be given."""
        return action.key if self._is_at_amount() else key_with(self.state, self.player, action)

    def _is_at_amount(self) -> bool:
        steps = steps_in(self.program, self.draft) if self.draft else None
        return steps is not None and steps.parts[steps.settled(self.draft)].sort == "amount"

    def _usual_amount(self) -> Action:
        """A person types a number, so one `done` that has the least stands for all the digits."""
        steps = steps_in(self.program, self.draft)
        part = steps.parts[steps.settled(self.draft)]
        before = tuple(id for id in self.draft if id < part.first_id)
        least = least_steps(self.state._trace(), self.player, before, part.last_id)
        return replace(self.program.actions[part.last_id], key=steps.key(least))
