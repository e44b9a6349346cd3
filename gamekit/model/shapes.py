"""What the checker knows of a value or a name: its type, and where its cards were found."""

from __future__ import annotations

from typing import NamedTuple

from gamekit.model.node import frozen
from gamekit.model.nouns import Type, Zone
from gamekit.model.place import Place

# The type of a bare `none` and of the items of `[]`, until use shows what they stand for.
UNKNOWN = Type("none")
# The type of what is done and gives no value.
NOTHING = Type("nothing")


class Origin(NamedTuple):
    """Where a card, or all the cards of a collection, were found. They may have moved since."""

    # Whose it is, is known in play: `origin_within` says from which part of the expression.
    zone: Zone | None = None
    on_top: bool = False
    # The code names them, so picking one tells nothing of any zone.
    listed: bool = False
    # They come from this parameter of the rule, and what a call knows of it makes no difference.
    parameter: int | None = None
    face_up: bool = False


class Shape(NamedTuple):
    type: Type
    several: bool = False
    # A number that may be none. Other types always may, except `bool`.
    optional: bool = False
    origin: Origin = Origin()


@frozen
class Local:
    """A name made by `let`, a loop, a choice or a parameter."""

    name: str
    place: Place
    shape: Shape
    is_assigned: bool = False
    # A parameter that is the zone `shape.origin.zone` itself, and not a list of its cards.
    is_zone: bool = False
    # The parameter of an action that holds a chosen card, which may be hidden from others.
    is_picked: bool = False
