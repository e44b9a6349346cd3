"""How a word is entered in the library."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from gamekit.model.words import Board, Effect, Gives, Library, Takes, Word

Lower = TypeVar("Lower", bound=Callable[..., Any] | None)

LIBRARY = Library({}, {}, {}, {})


def word(
    *usages: str,
    takes: Sequence[Takes] = (),
    gives: Gives = Gives.NOTHING,
    effects: Effect = Effect.NONE,
    board: Board = Board.ANY,
    help: str,
) -> Callable[[Lower], Lower]:
    """Enters `name(values)`, `name` or a player's `.name`, with `lower(code, use, *values)`.

    The values arrive checked and safe from later code: a single one as an IR expression, and the
    others as the classes of `lower/values.py`. The checker and the manual read the same entry.
    """
    name = usages[0].partition("(")[0].lstrip(".")

    def enter(lower: Lower) -> Lower:
        entry = Word(name, usages, tuple(takes), gives, effects, board, help, lower)
        if "(" in usages[0]:
            LIBRARY.calls.setdefault(name, []).append(entry)
        elif " " in name:
            LIBRARY.operators[name.split()[1]] = entry
        else:
            (LIBRARY.attributes if usages[0].startswith(".") else LIBRARY.names)[name] = entry
        return lower

    return enter
