"""The arguments that commands share, and how they print."""

from __future__ import annotations

import json
import locale
import os
import re
import shlex
import sys
from typing import Annotated

import typer

import gamekit
from gamekit.diagnostics import printable
from gamekit.runtime.interface import load_with
from gamekit.spec.overrides import COMMAND_LINE

Spec = Annotated[str, typer.Argument(metavar="SPEC", help="A shipped spec's name, or a YAML file.")]
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="How many play.")]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same luck.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="PATH=VALUE",
        help="Set an option, or a path such as ace.count. May be repeated.",
    ),
]
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="HOUSE_RULE", help="Add a house rule. They stack in order."),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Trace = Annotated[
    bool, typer.Option("--trace", help="Show the line of the spec that made each change.")
]

INTERRUPTED = 130
_WRONG_CALLS = {"unknown-option", "bad-option", "player-count"}


def exit_code(error: gamekit.GamekitError) -> int:
    """2 if the fault is in `--set` or `--players`, and 1 if it is in a file."""
    in_call = [
        each.code in _WRONG_CALLS or (each.span and each.span.file == COMMAND_LINE)
        for each in getattr(error, "diagnostics", ())
    ]
    return 2 if in_call and all(in_call) else 1


def read_settings(settings: list[str] | None) -> dict[str, str]:
    options = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals or not name.strip():
            raise typer.BadParameter(f"write NAME=VALUE, not {setting!r}", param_hint="--set")
        options[name.strip()] = value.strip()
    return options


def load_game(spec: str, settings: list[str] | None, house_rules: list[str] | None) -> gamekit.Game:
    return load_with(spec, read_settings(settings), house_rules or ())


def player_counts(game: gamekit.Game) -> str:
    fewest, most = game.players[0], game.players[-1]
    return f"{fewest} to {most}" if fewest < most else str(most)


def shell_word(word: object) -> str:
    """Quoted if need be, for a command that the user may copy."""
    text = str(word)
    if os.name != "nt":
        return shlex.quote(text)
    # PowerShell reads a bare `a,b` as a list, and both Windows shells obey `&` and brackets.
    return text if re.fullmatch(r"[\w.:=/\\-]+", text) else f'"{text}"'


def shows_unicode() -> bool:
    encodings = [sys.stdout.encoding or "utf-8"]
    # Python writes UTF-8 in the C locale too, but such a terminal may not read it.
    if os.name != "nt" and not (os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8")):
        encodings.append(locale.getencoding())
    return all(encoding.lower().startswith("utf") for encoding in encodings)


def show(text: object = "", *, aside: bool = False) -> None:
    """Prints text as text, with no escape codes. Progress and errors are an `aside`."""
    print(
        "\n".join(map(printable, str(text).split("\n"))), file=sys.stderr if aside else sys.stdout
    )


def show_json(data: object) -> None:
    print(json.dumps(data, indent=2))
