"""Cards that players picked, which rules hold while they wait for further decisions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple


class Pick(NamedTuple):
    """A card that was picked in this turn: in which move, where it lies, and who has seen it."""

    move: int
    card: int
    cell: int | None
    seers: int
    # The id of the action in which it was picked, and what that is divided by to find this choice.
    answer: int
    scale: int


class Marked(int):
    """An action id, or a card worked out from it, that knows the move in which it was given.

    Going by the face would confuse a pick with another copy of the card, and whether two hidden
    cards are alike is itself a secret.
    """

    move: int
    # What the id has been divided by, which tells two choices in one action apart.
    scale: int

    def __add__(self, other: int) -> int:
        return marked(int(self) + other, self.move, self.scale)

    def __sub__(self, other: int) -> int:
        return marked(int(self) - other, self.move, self.scale)

    def __mod__(self, other: int) -> int:
        return marked(int(self) % other, self.move, self.scale)

    def __floordiv__(self, other: int) -> int:
        return marked(int(self) // other, self.move, self.scale * other)


def marked(value: int, move: int, scale: int = 1) -> Marked:
    result = Marked(value)
    result.move, result.scale = move, scale
    return result


def unmarked(value: Any) -> Any:
    return int(value) if isinstance(value, Marked) else value


def find_pick(picks: Sequence[Pick], card: int) -> int | None:
    if isinstance(card, Marked):
        for n, pick in enumerate(picks):
            if (pick.move, pick.scale, pick.card) == (card.move, card.scale, card):
                return n
    return None
