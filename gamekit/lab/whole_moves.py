"""The moves that a player has, with a move in steps spelt out in each of its forms."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from gamekit.model.actions import Action
from gamekit.runtime.interface import State, cells_of, compiled, draft_of, names_of

# Each form costs a whole run of games. It is enough for every set of five dice.
MOST_FORMS = 40


@dataclass(frozen=True)
class Move:
    player: int
    steps: tuple[Action, ...]
    key: str
    label: str
    # Otherwise it has too many forms, and this is only its next step.
    is_whole: bool = True


def whole_moves(state: State, player: int) -> Iterator[Move]:
    for action in state.legal_actions(player):
        forms = list(islice(_forms(state, player, (action,), set()), MOST_FORMS + 1))
        if len(forms) > MOST_FORMS:
            forms = [Move(player, (action,), action.key, str(action), is_whole=False)]
        yield from forms


def _forms(
    state: State, player: int, path: tuple[Action, ...], seen: set[object]
) -> Iterator[Move]:
    """The state has had all of the path but its last step."""
    game, last = compiled(state.game), path[-1]
    actions, cells = game.program.actions, cells_of(state)
    if not (steps := actions.block(last.id).steps):
        yield Move(player, path, last.key, str(last))
        return
    draft = (*draft_of(game.program, cells, player), last.id)
    # The members of a set can be picked in any order.
    so_far = len(draft), steps.settled(draft), *(part.value(draft) for part in steps.parts)
    if so_far in seen:
        return
    seen.add(so_far)
    if steps.finishes(last.id):
        names = game.names(names_of(state) or None, state.num_players)
        block = actions.worded(steps.opening, actions.given_values(steps.opening, cells), names)
        label = block.describe([part.label(part.value(draft), names) for part in steps.parts])
        yield Move(player, path, steps.key(draft), label)
    else:
        after = state.copy()
        after.apply(last.key, player=player)
        for step in after.legal_actions(player):
            yield from _forms(after, player, (*path, step), seen)
