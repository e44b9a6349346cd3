"""`gamekit list`: what comes with gamekit, or what one game offers."""

from __future__ import annotations

from typing import Annotated, Any

import typer
from rich.text import Text

import gamekit
from gamekit import bots
from gamekit.cli import common
from gamekit.cli.drawing.canvas import fit
from gamekit.cli.terminal import Terminal


def command(
    spec: Annotated[
        str | None,
        typer.Argument(metavar="SPEC", help="List this game's options, bots and house rules."),
    ] = None,
    as_json: common.Json = False,
) -> None:
    """List the shipped games and house rules, or one game's options."""
    shipped = [
        {"name": each.name, "title": each.title, "about": each.about, "extends": each.extends}
        for each in gamekit.shipped()
    ]
    if spec:
        _list_game(gamekit.load(spec), shipped, as_json)
    elif as_json:
        common.show_json(shipped)
    else:
        _list_shipped(shipped)


def _list_shipped(shipped: list[dict[str, Any]]) -> None:
    sections: dict[str, list[tuple[str, str]]] = {}
    for each in sorted(shipped, key=lambda each: each["extends"] or ""):
        title = f"House rules for {each['extends']}" if each["extends"] else "Games"
        sections.setdefault(title, []).append((each["name"], each["about"]))
    _print_sections(sections)
    common.show("Play one: gamekit play GAME [--with HOUSE_RULE]")
    common.show("See its options: gamekit list GAME")


def _list_game(game: gamekit.Game, shipped: list[dict[str, Any]], as_json: bool) -> None:
    about = game.describe()
    names = {each["name"] for each in shipped if each["title"] == game.name}
    rules = [each for each in shipped if each["extends"] in names]
    if as_json:
        facts = {key: about[key] for key in ("name", "about", "players", "options")}
        common.show_json(facts | {"bots": bots.names(game), "house_rules": rules})
        return
    _print_sections(
        {
            game.name: [("about", about["about"]), ("players", common.player_counts(game))],
            "Options (--set NAME=VALUE)": _options(about),
            "House rules (--with NAME)": [(each["name"], each["about"]) for each in rules],
        }
    )
    common.show(f"Bots (--bots): {', '.join(bots.names(game))}")


def _options(about: dict[str, Any]) -> list[tuple[str, str]]:
    rows = []
    for name, option in about["options"].items():
        ends = (
            ("from", option["min"]),
            ("to" if option["min"] is not None else "up to", option["max"]),
        )
        bounds = " ".join(f"{word} {end}" for word, end in ends if end is not None)
        allowed = ", ".join(about["types"].get(option["type"], ())) or bounds
        value = str(option["value"]).lower() if option["type"] == "bool" else option["value"]
        rows.append((f"{name}={value}", option["about"] + (f" ({allowed})" if allowed else "")))
    return rows


def _print_sections(sections: dict[str, list[tuple[str, str]]]) -> None:
    terminal = Terminal()
    names = (name for rows in sections.values() for name, _ in rows)
    column = min(max(terminal.text(name).cell_len for name in names), terminal.width // 2)
    for title, rows in sections.items():
        if not rows:
            continue
        terminal.print(terminal.text(title, "bold"))
        for name, about in rows:
            label = terminal.text(name, "cyan")
            for line in terminal.lines(terminal.text(about.strip()), terminal.width - column - 4):
                terminal.print(Text("  ") + fit(label, max(column, label.cell_len) + 2) + line)
                label = Text()
        terminal.print()
