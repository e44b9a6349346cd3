"""What the commands that read a save share: whose eyes to use, and under which rules."""

from __future__ import annotations

from typing import Any

import typer

import gamekit
from gamekit.cli import common
from gamekit.diagnostics import listing
from gamekit.runtime.interface import compiled, load_with, with_settings
from gamekit.spec import read_text
from gamekit.spec.catalogue import is_path


def find_player(state: gamekit.State, written: str | None) -> int | None:
    if written is None:
        return None
    names = [each["name"] for each in state.view(None)["players"]]
    for player, name in enumerate(names):
        if written.casefold() in (name.casefold(), f"p{player}", str(player)):
            return player
    raise typer.BadParameter(f"the players are {listing(names)}", param_hint="--as")


def edited_game(
    saved: gamekit.Game, spec: str | None, settings: list[str] | None, house_rules: list[str] | None
) -> gamekit.Game:
    """Options that the players had set are kept. Those left at their default follow the edit."""

    def load(options: dict[str, Any]) -> gamekit.Game:
        if spec:
            return load_with(spec, options, house_rules or ())
        return with_settings(read_text(compiled(saved).rules, house_rules or ()), options)

    if not spec and any(map(is_path, house_rules or ())):
        message = (
            "a house rule in a file needs its game's SPEC too, which replay takes as --rules SPEC"
        )
        raise typer.BadParameter(message, param_hint="--with")
    given = common.read_settings(settings)
    game = load(given)
    kept = {
        name: option["value"]
        for name, option in saved.describe()["options"].items()
        if option["value"] != option["default"] and name in game.options
    }
    return load(kept | given) if kept else game
