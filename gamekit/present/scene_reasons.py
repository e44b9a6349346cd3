"""Why a card cannot be played, in a player's words."""

from __future__ import annotations

from collections.abc import Sequence

from gamekit.model.actions import Action, Obstacle
from gamekit.model.nouns import phrase
from gamekit.present.scene_moves import is_named_by, move_name
from gamekit.present.scene_types import Data

# The later that a card was ruled out, the nearer it came to being played.
_STAGES = ("where", "when", "prefer")
_MOST_NAMED = 4
_NO_MOVE = "None of the moves that are open to you can use this card."


def why_not(game: Data, card: str, actions: Sequence[Action], obstacles: Sequence[Obstacle]) -> str:
    """`actions` are the player's legal ones. It uses the spec's `display.reasons` where it can."""
    if not actions:
        return "It is not your turn to play."
    label, declared = game["cards"][card]["label"], game["actions"]

    def takes_a_card(name: str) -> bool:
        return any(choice["type"] == "card" for choice in declared[name]["choices"])

    known = [each for each in dict.fromkeys(obstacles) if each.action in declared]
    named = [each for each in known if is_named_by(label, declared[each.action]["label"])]
    near = named[:1] or [each for each in known if takes_a_card(each.action)]
    if not near:
        if any(
            action.name == "choose" and action.choices[0] in game["cards"] for action in actions
        ):
            return "This is not one of the cards that you may choose."
        return _what_is_open(game, actions)
    last = max(_STAGES.index(each.stage) for each in near)
    nearest = [each for each in near if each.stage == _STAGES[last]]
    action, _, preference = nearest[0]
    if any(each.action != action for each in nearest):
        return _NO_MOVE
    if reason := game["reasons"].get(preference or action):
        return str(reason)
    if preference:
        return f"By the rule “{phrase(preference)}”, you must play another card."
    return (
        f"The rules do not allow “{move_name(declared[action]['label'])}” with this card just now."
    )


def _what_is_open(game: Data, actions: Sequence[Action]) -> str:
    labels = (game["actions"].get(action.name, {"label": "Choose"})["label"] for action in actions)
    moves = list(dict.fromkeys(f"“{move_name(label)}”" for label in labels))
    return f"Now you can choose {' or '.join(moves)}." if len(moves) <= _MOST_NAMED else _NO_MOVE
