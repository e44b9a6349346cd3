"""The words for cards that know where they lie."""

from __future__ import annotations

from gamekit.ir.nodes import Expr
from gamekit.library.entry import word
from gamekit.lower import individuals
from gamekit.lower.context import Code
from gamekit.model.code import Use
from gamekit.model.words import Gives, Takes


@word(
    "owner_of(card)",
    takes=[Takes.CARD],
    gives=Gives.PLAYER,
    help="the player in whose zone [an individual card](cards.md#state) lies, or `none`: "
    "`owner_of(two_of_clubs)` → `p0`, `owner_of(ace_of_spades)` → `none`",
)
def _owner_of(code: Code, use: Use, card: Expr) -> Expr:
    return individuals.holder_of(code, card, use.arguments[0].place)
