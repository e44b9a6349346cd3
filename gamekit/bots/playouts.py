"""What the bots that think have in common: worlds that fit what a player knows, and their code."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from itertools import repeat
from typing import TypeVar

from gamekit.bots.decision import Decision, open_position, rough_worlds
from gamekit.bots.situations import has_secrets
from gamekit.errors import GamekitError
from gamekit.ir.generator import Generator
from gamekit.runtime.interface import (
    Cells,
    Game,
    Interpreter,
    NativeUnavailable,
    PlayingOn,
    Undealt,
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


def worlds(
    decision: Decision, luck: Generator, code: PlayingOn, *, is_rough: bool
) -> Iterator[Cells]:
    """Loads one world after another, without end unless none can be found.

    Rough worlds fit the player's view. The others also fit all that the rules have shown, such as
    a suit that somebody could not follow, and finding that out takes longer than a short search.
    """
    loaded = None
    try:
        for world in _dealt(decision, luck, is_rough):
            if world is not loaded and not code.load(world):
                raise GamekitError("the waiting rules hold too many long lists")
            check_stop.get()()
            loaded = world
            yield world.cells if isinstance(world, Undealt) else world
    except GamekitError as reason:
        if not loaded:
            message = f"a bot is playing at random, because it can imagine no world: {reason}"
            warnings.warn(message, RuntimeWarning, stacklevel=1)


def _dealt(decision: Decision, luck: Generator, is_rough: bool) -> Iterator[Cells | Undealt]:
    if is_all_in_sight(decision.game):
        # The bot's code deals its own luck, so every world is the same.
        yield from repeat(cells_of(open_position(decision)))
    if is_rough:
        with suppress(GamekitError):
            yield from rough_worlds(decision, fresh_seed(luck))
    while True:
        yield cells_of(decision.determinize(fresh_seed(luck)))
