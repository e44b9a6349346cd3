"""A word of the library, as the checker, the lowering and the manual all read it."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, Flag, auto
from typing import Any, NamedTuple

from gamekit.model.node import frozen


class Effect(Flag):
    """What code can do besides giving a value."""

    NONE = 0
    ASKS = auto()
    CHANGES = auto()
    ENDS_GAME = auto()
    ENDS_TURN = auto()
    LUCK = auto()
    TELLS = auto()
    # A change that a loop round the table has to allow for.
    SEATS = auto()


class Takes(Enum):
    """What one value given to a word must be. None of the single ones may be none, unless said."""

    NUMBER = auto()
    # As NUMBER, but not checked against the limit on numbers, so that `min` can bring a sum back.
    ANY_NUMBER = auto()
    PLAYER = auto()
    CARD = auto()
    SPACE = auto()
    TRACK = auto()
    DIRECTION = auto()
    SPACE_OR_NONE = auto()
    # A space or none, or a collection of spaces.
    SPACE_OR_SPACES = auto()
    # `s in spaces by number`, or spaces that each count 1.
    WEIGHED_SPACES = auto()
    # A value of any type that lists its values, or none.
    NAMED = auto()
    # A value of the type of the collection that comes next, or none.
    MEMBER = auto()
    THINGS = auto()
    # As THINGS, where the word compares or splits them, so that they cannot be groups.
    SINGLES = auto()
    NUMBERS = auto()
    CONDITIONS = auto()
    SPACES = auto()
    # `x in things by key`, or things that are their own keys.
    RANKING = auto()
    # A zone that is declared shuffled.
    PILE = auto()
    # The name of a zone that every player has. The word is given that of `me`.
    EACH_ZONE = auto()
    # A field or a zone itself, like any other that the word takes.
    HOLDER = auto()
    # A field or a zone itself, some cards, a card, one fact of a card, or none.
    SHOWN = auto()
    # A player, or a collection of players.
    AUDIENCE = auto()


class Gives(Enum):
    NOTHING = auto()
    NUMBER = auto()
    NUMBER_OR_NONE = auto()
    BOOL = auto()
    PLAYER = auto()
    PLAYERS = auto()
    SPACE = auto()
    SPACES = auto()
    DIRECTION = auto()
    # From the collection that it is given first: one thing or none, or a collection.
    ONE_OF_THEM = auto()
    SOME_OF_THEM = auto()
    # A collection of collections of them.
    GROUPS = auto()


class Board(Enum):
    """What a game must have for a word to mean anything."""

    ANY = auto()
    GRIDS = auto()
    ONE_GRID = auto()
    # A grid, or links.
    GRAPH = auto()


@frozen
class Word:
    name: str
    # One for each number of values that it can be given. After `...` the last may be repeated.
    usages: tuple[str, ...]
    takes: tuple[Takes, ...]
    gives: Gives
    effects: Effect
    board: Board
    help: str
    # Emits its IR. None for the words that run the spec's own code, which have nodes of their own.
    lower: Callable[..., Any] | None

    @property
    def is_a_deed(self) -> bool:
        """Whether it can be a line by itself."""
        return bool(self.effects & (Effect.CHANGES | Effect.TELLS))

    def accepts(self, count: int) -> bool:
        for usage in self.usages:
            written = 0 if usage.endswith("()") else usage.count(",") + 1
            if count == written or ("..." in usage and count >= written - 1):
                return True
        return False


class Library(NamedTuple):
    # Those that are called, such as `count(...)`. Two may share a name, and take different counts.
    calls: dict[str, list[Word]]
    # Those that stand alone, such as `players`.
    names: dict[str, Word]
    # Those that follow a player and a dot, such as `.seat`.
    attributes: dict[str, Word]
    # Those that stand between two collections, by their sign.
    operators: dict[str, Word]
