"""Shapes as messages name them, and how two of them are brought together."""

from __future__ import annotations

from collections.abc import Sequence

from gamekit.check.names import a, plural
from gamekit.model import code
from gamekit.model.code import NOTHING, UNKNOWN, Expr, Origin, Shape
from gamekit.model.groups import GroupType
from gamekit.model.nouns import BOOL, NUMBER

A_NUMBER, A_TRUTH, NO_VALUE = Shape(NUMBER), Shape(BOOL), Shape(NOTHING)


def named(shape: Shape) -> str:
    if not shape.several:
        return a(shape.type)
    what = {UNKNOWN: "nothing", BOOL: "true and false"}.get(shape.type)
    return f"a collection of {what or shape.type.plural or plural(shape.type.name)}"


def bare(shape: Shape) -> Shape:
    return shape._replace(origin=Origin())


def one_of(things: Shape, optional: bool = False) -> Shape:
    """A card that is taken from a list is not thereby named by the code."""
    origin = Origin(things.origin.zone, parameter=things.origin.parameter)
    if isinstance(things.type, GroupType):
        return Shape(things.type.item, True, origin=things.origin)
    return Shape(things.type, False, optional and things.type is NUMBER, origin)


def widened(known: Shape, other: Shape) -> Shape:
    """The shape that holds the other too, if `none` or `[]` left the first one open."""
    if other.several != known.several or other.type is NOTHING:
        return known
    type = other.type if known.type is UNKNOWN else known.type
    may_be_none = known.optional or other.optional or UNKNOWN in (known.type, other.type)
    return Shape(type, known.several, type is NUMBER and not known.several and may_be_none)


def shared_origin(origins: Sequence[Origin]) -> Origin:
    """Which of several lists was meant may be a secret, so none of them stays `listed`."""
    if len({each.zone for each in origins}) != 1:
        return Origin()
    return Origin(origins[0].zone, all(each.on_top for each in origins))


def has_a_say_in_origin(value: Expr) -> bool:
    """`none` may as well have come from anywhere."""
    return value.shape.several or not isinstance(value, code.Blank)
