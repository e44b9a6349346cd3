"""Finds the pieces on a space without going through them all.

For each field that code looks pieces up by, every space has a tally. Each piece there adds its
own index and the count of all such pieces, so one cell shows an empty space or a lone piece.
"""

from __future__ import annotations

from functools import partial

from gamekit.cells import Region
from gamekit.ir import build
from gamekit.ir.build import load, read
from gamekit.ir.nodes import Expr
from gamekit.lower import collections
from gamekit.lower.context import Code, Lowering, lowers
from gamekit.lower.values import Collection, Value
from gamekit.model.nouns import NONE, Field
from gamekit.model.pieces import PiecesOn


def _one(field: Field) -> int:
    return len(field.region.initial)


def _tallies(game: Lowering) -> dict[Field, Region]:
    """A secret field has none, since a world may give it other values."""

    def make() -> dict[Field, Region]:
        nodes = (node for part in game.checked.parts() for node in part.walk())
        fields = (n.places.field for n in nodes if isinstance(n, PiecesOn) and not n.shape.several)
        zeros = [0] * max(1, len(game.nouns.spaces))
        return {
            field: game.layout.add(f"tally of {field.name}", zeros, 0, 2 * _one(field) ** 2)
            for field in dict.fromkeys(fields)
            if not field.region.secret
        }

    return game.once("tallies", make) if game.nouns.all_pieces else {}


def _in_play(code: Code, field: Field) -> Collection:
    assert field.owner
    each = field.owner.per_player
    return collections.span(
        code, 0, build.mul(load(code.machinery.player_count), each) if each else _one(field)
    )


def _count(code: Code, field: Field, piece: Expr, sign: int) -> None:
    space = code.variable(load(field.region, piece), field.region.low, field.region.high)
    with code.when(build.le(0, read(space))):
        code.increase(
            _tallies(code.game)[field],
            build.mul(build.add(piece, _one(field)), sign),
            read(space, 0),
        )


def count_at_the_start(code: Code) -> None:
    for field in _tallies(code.game):
        _in_play(code, field).each(partial(_count, code, field, sign=1))


def store(code: Code, field: Field, value: Expr, index: Expr) -> None:
    """Sets any field, and keeps its tallies right if it has them."""
    is_tallied = field in _tallies(code.game)
    if is_tallied:
        _count(code, field, index, -1)
    code.store(field.region, value, index)
    if is_tallied:
        _count(code, field, index, 1)


@lowers(PiecesOn)
def _pieces_on(code: Code, node: PiecesOn) -> Value:
    field, space = node.places.field, code.kept(node.space)

    def there(code: Code, space: Expr) -> Collection:
        return collections.filtered(
            code, _in_play(code, field), lambda piece: build.eq(load(field.region, piece), space)
        )

    def search(code: Code, space: Expr) -> None:
        def give(piece: Expr) -> None:
            code.emit("return", piece)

        there(code, space).each(give)
        code.emit("return", NONE)

    if node.shape.several:
        return there(code, space)
    one, tally = _one(field), _tallies(code.game).get(field)
    found = code.variable(
        build.larger(build.add(load(tally, space), -one), NONE) if tally else one, NONE, 2 * one**2
    )
    with code.when(build.le(one, read(found))):
        first = code.game.helper(("first on", field), [code.nouns.space.bounds], search)
        code.assign(found, code.call(first, space, low=NONE, high=one - 1))
    return read(found, NONE, one - 1)
