"""The ways to get a game: from a spec, from text, and from a save."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Mapping
from typing import Any

from gamekit.compiler import check_rest
from gamekit.errors import GamekitError, SaveError, SpecError
from gamekit.runtime.arguments import shown
from gamekit.runtime.bounds import Bounds
from gamekit.runtime.game import Game, State, remembered_game
from gamekit.runtime.replay import replayed
from gamekit.runtime.save_format import Save, decode
from gamekit.spec import Document, read_file, read_text
from gamekit.spec.overrides import overridden

SpecName = str | os.PathLike[str]

_SOURCE = "<saved rules>"


def load(
    spec: SpecName,
    *,
    options: Mapping[str, Any] | None = None,
    house_rules: Iterable[SpecName] = (),
) -> Game:
    """Loads a shipped spec by its bare name, or any other by its path."""
    check = functools.partial(check_rest, options=options or {})
    return Game(read_file(spec, house_rules, check), options)


def load_with(
    spec: SpecName, settings: Mapping[str, Any], house_rules: Iterable[SpecName] = ()
) -> Game:
    """As `load`, with all that `--set` can say. That includes code, so it is not for players."""
    options = {name: value for name, value in settings.items() if "." not in str(name)}
    check = functools.partial(check_rest, options=options)
    return with_settings(read_file(spec, house_rules, check), settings)


def with_settings(document: Document, settings: Mapping[str, Any]) -> Game:
    return Game(*overridden(document, settings))


def loads(
    text: str | Mapping[str, Any],
    *,
    options: Mapping[str, Any] | None = None,
    house_rules: Iterable[str] = (),
) -> Game:
    """Loads a spec that nobody vouches for, from text or from dicts and lists.

    It can name shipped specs, never a file.
    """
    check = functools.partial(check_rest, options=options or {})
    return Game(read_text(text, house_rules, check_rest=check), options)


def restore(
    text: str | bytes,
    *,
    game: Game | None = None,
    max_steps: int | None = None,
    max_events: int | None = None,
) -> State:
    """The state that `state.save()` wrote. Like `loads`, it reads no file.

    With `game`, the moves are played under its rules instead of the saved ones. The bounds are
    those of `start`, for a save that nobody vouches for.
    """
    if game is not None and not isinstance(game, Game):
        raise SaveError(
            f"`game` is what `gamekit.load` gives, not {type(game).__name__}", code="wrong-call"
        )
    save, bounds = decode(text), Bounds.checked(max_steps, max_events)
    played = _saved_game(save, game)
    return replayed(save, State, played, played._compiled, game is None, bounds)


def _saved_game(save: Save, game: Game | None) -> Game:
    rules, given = save["rules"], save.get("given")
    if game:
        try:
            return game._from(given)
        except SpecError as error:
            message = f"the position that the game began from does not fit these rules:\n{error}"
            raise SaveError(message, code="misfit", move=0, reason=error) from None
    try:
        return remembered_game(
            _SOURCE, rules, save["options"], given, lambda: read_text(rules, name=_SOURCE)
        )
    except SpecError as error:
        raise SaveError(f"the rules in this save cannot be used:\n{error}") from error


def require_game(game: object, taker: str) -> None:
    if not isinstance(game, Game):
        raise GamekitError(f"{taker} takes a Game from `gamekit.load`, not {shown(game)}")
