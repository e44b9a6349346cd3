"""What the bots that think have in common: worlds that fit what a player knows, and their code."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import TypeVar

from gamekit.bots.decision import Decision, open_position
from gamekit.bots.situations import has_secrets
from gamekit.errors import GamekitError
from gamekit.ir.generator import Generator
from gamekit.runtime.interface import (
    Cells,
    Game,
    Interpreter,
    NativeUnavailable,
    PlayingOn,
    cells_of,
    compiled,
)

Code = TypeVar("Code", bound=PlayingOn)
# A bot calls it many times a second. Whoever runs bots on a thread may stop them by raising in it.
check_stop: ContextVar[Callable[[], None]] = ContextVar("check_stop", default=lambda: None)


def fresh_seed(luck: Generator) -> int:
    return luck.below(2**32)


def code_for(game: Game, kind: Callable[[Interpreter, str], Code], manual_chance: bool) -> Code:
    def compile() -> Code:
        interpreter = compiled(game).interpreter(manual_chance)
        try:
            return kind(interpreter, "native")
        except NativeUnavailable as reason:
            message = f"the bot is using the Python engine, which is far slower: {reason}"
            warnings.warn(message, RuntimeWarning, stacklevel=1)
            return kind(interpreter, "python")

    return compiled(game).once((kind, manual_chance), compile)


def is_all_in_sight(game: Game) -> bool:
    return not compiled(game).once(has_secrets, lambda: has_secrets(compiled(game).program))


def worlds(decision: Decision, luck: Generator, code: PlayingOn) -> Iterator[Cells]:
    """Loads one world after another, without end unless none can be found.

    The code deals its own luck, so in a game without secrets every world is the same.
    """
    cells, found = None, 0
    while True:
        check_stop.get()()
        try:
            if not is_all_in_sight(decision.game):
                cells = cells_of(decision.determinize(fresh_seed(luck)))
            elif cells:
                yield cells
                continue
            else:
                cells = cells_of(open_position(decision))
            if not code.load(cells):
                raise GamekitError("the waiting rules hold too many long lists")
        except GamekitError as reason:
            if not found:
                message = f"a bot is playing at random, because it can imagine no world: {reason}"
                warnings.warn(message, RuntimeWarning, stacklevel=1)
            return
        found += 1
        yield cells
