"""Finds `where card.face_up`, whose cards everyone can see even in a hidden zone."""

from __future__ import annotations

from gamekit.check.typing.context import Typer
from gamekit.model import code
from gamekit.model.code import Expr, Local


def face_up_first(typer: Typer, item: Local, things: Expr, test: Expr) -> tuple[Expr, Expr | None]:
    """If the test begins with that: the cards that are face up, and the rest of the test."""
    if isinstance(test, code.Logic) and test.sign == "and":
        seen, rest = face_up_first(typer, item, things, test.left)
        if seen is things:
            return things, test
        both = rest and code.Logic(test.place, test.shape, rest, "and", test.right)
        return seen, both or test.right
    if not isinstance(test, code.FieldOf) or test.field is not typer.nouns.face_up:
        return things, test
    card = test.owner.value if isinstance(test.owner, code.Present) else None
    if not isinstance(card, code.Read) or card.local is not item:
        return things, test
    shape = things.shape._replace(origin=typer.origin(things)._replace(face_up=True))
    return code.Filter(test.place, shape, item, things, test), None
