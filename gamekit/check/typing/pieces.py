"""Types the ways to reach pieces: through their owners, and through the spaces that they are on."""

from __future__ import annotations

from gamekit.check.typing.context import Typer
from gamekit.check.typing.shapes import A_TRUTH
from gamekit.model import code
from gamekit.model.code import Expr, Local, Shape
from gamekit.model.nouns import Pieces
from gamekit.model.pieces import PiecesOn
from gamekit.model.place import Place
from gamekit.syntax.mistake import Mistake


def owned_by(place: Place, pieces: Pieces, owner: Expr | None) -> Expr:
    every = code.PiecesOf(place, Shape(pieces.type, several=True), pieces, owner)
    if pieces.only is None:
        return every
    item = Local("piece", place, Shape(pieces.type))
    is_one = code.IsAmong(place, A_TRUTH, code.Read(place, item.shape, item), pieces.only)
    return code.Filter(place, every.shape, item, every, is_one)


def standing_on(typer: Typer, place: Place, space: Expr, name: str) -> Expr | None:
    """For `square.pawns` and `square.pawn`."""
    nouns = typer.nouns
    pieces = next((p for p in nouns.all_pieces if name in (p.plural, p.type.name)), None)
    if pieces is None or space.shape.type is not nouns.space:
        return None
    field = next((f for f in nouns.fields if f.owner is pieces.type and nouns.is_position(f)), None)
    if field is None:
        message, help = f"{pieces.plural} stand on no space", "give them `state: {at: space}`"
        raise Mistake("unknown-name", message, place, help)
    typer.checker.used.add(field)
    places = code.FieldOf(place, Shape(nouns.space), field, None)
    return PiecesOn(place, Shape(pieces.type, several=name == pieces.plural), space, places)
