"""Where cards are put in order or serve as keys, a copy counts as its face."""

from __future__ import annotations

from gamekit.cells import Table
from gamekit.check.typing.context import Typer
from gamekit.check.typing.shapes import A_NUMBER, one_of
from gamekit.model import code
from gamekit.model.code import Expr, Local, Shape
from gamekit.model.nouns import Fact


def _may_be_copies(typer: Typer, x: Expr) -> bool:
    return x.shape.type is typer.nouns.card and bool(typer.nouns.copies)


def as_a_key(typer: Typer, x: Expr) -> Expr:
    """Of a field with `for_each`. It must not be none."""
    if not _may_be_copies(typer, x):
        return x
    faces = Fact("face", typer.nouns.card, Table(card.face for card in typer.nouns.cards))
    return code.FactOf(x.place, Shape(typer.nouns.card), faces, x)


def in_order(typer: Typer, x: Expr) -> Expr:
    """What to compare, in place of a value or of each in a collection."""
    if not _may_be_copies(typer, x):
        return x
    if x.shape.several:
        return code.Mapped(x.place, A_NUMBER._replace(several=True), *_each(typer, x))
    position = next(word for word in typer.checker.library.calls["position"] if word.accepts(1))
    return code.Use(x.place, A_NUMBER, position, (x,))


def ranked(typer: Typer, things: Expr) -> Expr:
    """For things that are their own keys."""
    if isinstance(things, code.Ranking) or not _may_be_copies(typer, things):
        return things
    return code.Ranking(things.place, things.shape, *_each(typer, things))


def _each(typer: Typer, cards: Expr) -> tuple[Local, Expr, Expr]:
    card = Local("card", cards.place, one_of(cards.shape))
    return card, cards, in_order(typer, code.Read(cards.place, card.shape, card))
