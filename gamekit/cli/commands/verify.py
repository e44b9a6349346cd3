"""`gamekit verify`: plays a spec at random and checks it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from gamekit.cli.common import (
    HouseRules,
    Json,
    Players,
    Seed,
    Settings,
    Spec,
    read_settings,
    shell_word,
    show,
    show_json,
)
from gamekit.files import write_atomically
from gamekit.testing.verifying import DEFAULT_GAMES, Verification, verify

Games = Annotated[int, typer.Option("--games", metavar="N", min=1, help="How many games to play.")]
Save = Annotated[
    Path | None,
    typer.Option("--save", metavar="FILE", help="Write a failure's scenario to this new file."),
]
_UNSAVED = "# To see it again, save this (or add --save FILE) and run `gamekit test` on it.\n"


def command(
    spec: Spec,
    games: Games = DEFAULT_GAMES,
    players: Players = None,
    seed: Seed = 0,
    settings: Settings = None,
    house_rules: HouseRules = None,
    save: Save = None,
    as_json: Json = False,
) -> None:
    """Play random games, check that nothing goes wrong, and list what never fired."""
    if save and os.path.lexists(save):
        raise typer.BadParameter(f"{str(save)!r} already exists", param_hint="--save")
    if save and not save.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {str(save.parent)!r}", param_hint="--save")
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Verifying", total=games)
        found = verify(
            spec,
            options=read_settings(settings),
            house_rules=house_rules or (),
            players=players,
            games=games,
            seed=seed,
            progress=lambda passed: bar.update(task, completed=passed),
        )
    scenario = found.scenario(save.parent if save else ".")
    if save and scenario:
        write_atomically(save, scenario)
    if found.native_unavailable:
        show(f"warning: the engines were not compared: {found.native_unavailable}", aside=True)
    if as_json:
        show_json(_as_json(found, scenario))
    elif scenario:
        show(f"Game {found.games} failed.\n\n{found.failure}\n")
        if save:
            show(f"To see it again, run: gamekit test {shell_word(save)}")
        else:
            show(_UNSAVED + scenario.rstrip())
    else:
        _show_success(found)
    raise typer.Exit(1 if found.failure else 0)


def _show_success(found: Verification) -> None:
    games = f"{found.games:,} game{'s' * (found.games != 1)}"
    show(f"No failure in {games} ({found.decisions:,} decisions).")
    show("Ends: " + ", ".join(f"{name} {count:,}" for name, count in found.ends.items()))
    show("\nNever fired:" if found.never_fired else "Every rule and card fired.")
    for each in found.never_fired:
        show(f"  {each.span}: {each.message}")


def _as_json(found: Verification, scenario: str | None) -> dict[str, object]:
    return {
        "seed": str(found.seed),
        "games": found.games,
        "decisions": found.decisions,
        "ends": found.ends,
        "native_unavailable": found.native_unavailable,
        "failure": found.failure and found.failure.to_json(),
        "scenario": scenario,
        "never_fired": [each.to_json() for each in found.never_fired],
    }
