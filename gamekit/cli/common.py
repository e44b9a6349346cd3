"""The arguments that commands share, and how they print."""

from __future__ import annotations

import json
import sys
from typing import Annotated

import typer

import gamekit
from gamekit.diagnostics import printable

Spec = Annotated[str, typer.Argument(metavar="SPEC", help="A shipped spec's name, or a YAML file.")]
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="How many play.")]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same luck.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Set an option. May be repeated."),
]
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="HOUSE_RULE", help="Add a house rule. They stack in order."),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def read_settings(settings: list[str] | None) -> dict[str, str]:
    options = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals or not name.strip():
            raise typer.BadParameter(f"write NAME=VALUE, not {setting!r}", param_hint="--set")
        options[name.strip()] = value.strip()
    return options


def load_game(spec: str, settings: list[str] | None, house_rules: list[str] | None) -> gamekit.Game:
    return gamekit.load(spec, options=read_settings(settings), house_rules=house_rules or ())


def show(text: object = "", *, aside: bool = False) -> None:
    """Prints text as text, with no escape codes. Progress and errors are an `aside`."""
    print(
        "\n".join(map(printable, str(text).split("\n"))), file=sys.stderr if aside else sys.stdout
    )


def show_json(data: object) -> None:
    print(json.dumps(data, indent=2))
