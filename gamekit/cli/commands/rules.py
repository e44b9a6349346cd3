"""`gamekit rules`: the rule sheet, as text or as a page to print."""

from __future__ import annotations

import shutil
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from gamekit.cli import common
from gamekit.cli.rule_sheet_page import as_html
from gamekit.lab.outputs import writing
from gamekit.runtime.interface import compiled

_WIDEST = 100


def command(
    spec: common.Spec,
    settings: common.Settings = None,
    house_rules: common.HouseRules = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it as one page, for printing.")
    ] = None,
) -> None:
    """Print the rules for players."""
    game = common.load_game(spec, settings, house_rules)
    with writing(html, [game]) as file:
        if file:
            file.write(as_html(compiled(game).rule_sheet))
    if html:
        common.show(f"Wrote {html}", aside=True)
    elif sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, _WIDEST)
        for line in game.rules_text().split("\n"):
            indent = " " * (len(line) - len(line.lstrip("- ")))
            common.show(textwrap.fill(line, width, subsequent_indent=indent))
    else:
        common.show(game.rules_text())
