"""What stands on a space, as checked code."""

from __future__ import annotations

from gamekit.model.code import Expr, FieldOf
from gamekit.model.node import frozen


@frozen
class PiecesOn(Expr):
    """Those of a type that stand on the space, or as a single value the first of them."""

    space: Expr
    # The field that says where they stand. It has no owner, since it is read of them all.
    places: FieldOf
