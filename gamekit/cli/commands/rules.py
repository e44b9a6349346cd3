"""`gamekit rules`: the rule sheet, as text or as a page to print."""

from __future__ import annotations

import shutil
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

import gamekit
from gamekit.cli import card_sheet_page, common
from gamekit.cli.rule_sheet_page import as_html
from gamekit.lab.outputs import writing
from gamekit.present.card_faces import card_faces
from gamekit.runtime.interface import compiled

_WIDEST = 100


def command(
    spec: common.Spec,
    settings: common.Settings = None,
    house_rules: common.HouseRules = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it as one page, for printing.")
    ] = None,
    cards: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write its cards, to print and cut out.")
    ] = None,
    players: common.Players = None,
) -> None:
    """Print the rules for players, or the cards."""
    game = common.load_game(spec, settings, house_rules)
    if cards and html and cards.resolve() == html.resolve():
        raise typer.BadParameter("the cards need another file than the rules", param_hint="--cards")
    if cards:
        _write_cards(game, cards, players)
        if not html:
            return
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


def _write_cards(game: gamekit.Game, path: Path, players: int | None) -> None:
    if players is not None and players not in game.players:
        message = f"this game is for {common.player_counts(game)}"
        raise typer.BadParameter(message, param_hint="--players")
    parts = compiled(game)
    faces = card_faces(parts.program.checked, parts.scenes.looks, players or game.players[-1])
    if not faces:
        raise typer.BadParameter(f"{game.name} has no cards", param_hint="--cards")
    with writing(path, [game]) as file:
        assert file
        file.write(card_sheet_page.as_html(game.name, faces))
    for face in faces:
        if card_sheet_page.size_that_fits(face) is None:
            common.show(f"warning: the text of {face['look']['label']} may not fit", aside=True)
    count = sum(face["copies"] for face in faces)
    sheets = -(-count // card_sheet_page.PER_SHEET)
    amount = f"{count:,} card{'s' * (count > 1)} on {sheets:,} sheet{'s' * (sheets > 1)}"
    common.show(f"Wrote {path}: {amount}", aside=True)
