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
    if not _asks_if_face_up(typer, item, test):
        return things, test
    shape = things.shape._replace(origin=typer.origin(things)._replace(face_up=True))
    return code.Filter(test.place, shape, item, things, test), None


def _asks_if_face_up(typer: Typer, card: Local, test: Expr) -> bool:
    if isinstance(test, code.FieldOf):
        return test.field is typer.nouns.face_up and _is_the_card(typer, card, test.owner)
    return any(_asks_if_face_up(typer, *each) for each in _within_call(typer, card, test))


def _is_the_card(typer: Typer, card: Local, x: Expr | None) -> bool:
    x = x.value if isinstance(x, code.Present) else x
    if isinstance(x, code.Read):
        return x.local is card
    return any(_is_the_card(typer, *each) for each in _within_call(typer, card, x))


def _within_call(typer: Typer, card: Local, x: Expr | None) -> list[tuple[Local, Expr]]:
    """For a call of a rule that is one value: that value, with each name it has for the card."""
    if not isinstance(x, code.Call):
        return []
    versions = typer.checker.instances.values()
    called = next((each.definition for each in versions if each.rule is x.rule), None)
    match called and called.body:
        case (code.Return(value=Expr() as value),) if called:
            given = zip(called.parameters, x.arguments, strict=True)
            return [(name, value) for name, each in given if _is_the_card(typer, card, each)]
    return []
