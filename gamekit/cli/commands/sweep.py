"""`gamekit sweep`."""

from __future__ import annotations

import re
from typing import Annotated

import typer

from gamekit.cli import common, lab
from gamekit.lab import sweep
from gamekit.lab.plans import DEFAULT_GAMES
from gamekit.lab.reports import sweep_report
from gamekit.lab.reports.figures import setting
from gamekit.lab.sweeping import MOST_SETTINGS

Grid = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUES",
        help="An option's values to try: 1,2,5 or 1..5, or 10..50:5 in steps. May be repeated.",
    ),
]
Counts = Annotated[
    str | None,
    typer.Option("--players", metavar="COUNTS", help="The player counts to try: 2,4 or 2..4."),
]
Target = Annotated[
    str,
    typer.Option(
        "--target",
        metavar="TARGET",
        help="fair, or a figure and its goal: median=60, first=25%, or a metric of the spec.",
    ),
]

_NUMBER = r"\s*([-+]?[0-9]{1,18})\s*"


def read_values(text: str, flag: str) -> list[int | str]:
    values: list[int | str] = []
    for part in map(str.strip, text.split(",")):
        if ".." not in part:
            values.append(int(part) if re.fullmatch(_NUMBER, part) else part)
            continue
        written = re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", part)
        first, last, step = map(int, written.groups("1")) if written else (0, 0, 0)
        if step < 1 or first > last:
            message = f"write a range from low to high, as in 1..5 or 10..50:5, not {part!r}"
            raise typer.BadParameter(message, param_hint=flag)
        if (last - first) // step >= MOST_SETTINGS:
            message = f"{part} has more than {MOST_SETTINGS:,} values; give a step, as in 10..50:5"
            raise typer.BadParameter(message, param_hint=flag)
        values += range(first, last + 1, step)
    return values


def _read_counts(text: str) -> list[int]:
    values = read_values(text, "--players")
    counts = [value for value in values if isinstance(value, int)]
    if counts != values:
        raise typer.BadParameter(f"write 2,4 or 2..4, not {text!r}", param_hint="--players")
    return counts


def command(
    spec: common.Spec,
    settings: Grid = None,
    players: Counts = None,
    target: Target = "fair",
    games: lab.Games = DEFAULT_GAMES,
    bots: lab.Bots = "random",
    seed: common.Seed = None,
    house_rules: common.HouseRules = None,
    detail: lab.Detail = False,
    html: lab.Html = None,
    engine: lab.Engine = "auto",
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    as_json: common.Json = False,
) -> None:
    """Try a grid of options and player counts, and name the one nearest to a target."""
    if not settings and players is None:
        raise typer.BadParameter("give values to try, as in --set NAME=1..5 or --players 2..4")
    grid = {
        name: read_values(text, "--set") for name, text in common.read_settings(settings).items()
    }
    counts = None if players is None else _read_counts(players)
    game = lab.Origin(spec, (), house_rules or ()).load()
    with lab.reporting(html, game) as page:
        with lab.running(jobs, cluster) as where:
            result = sweep(
                game,
                grid,
                games,
                players=counts,
                target=target,
                bots=bots,
                seed=seed,
                detail=detail,
                engine=engine,
                **where,
            )
        for each in result["settings"]:
            chosen = [setting(name, value) for name, value in each["options"].items()]
            lab.Origin(spec, chosen, house_rules or ()).add_commands(each["result"])
        lab.write_page(page, result, sweep_report)
    lab.present(result, sweep_report, as_json)
    lab.finish(result["partial"], [each["result"] for each in result["settings"]], as_json)
