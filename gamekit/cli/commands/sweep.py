"""`gamekit sweep`."""

from __future__ import annotations

from typing import Annotated

import typer

from gamekit.cli import common, lab
from gamekit.lab import sweep
from gamekit.lab.plans import DEFAULT_GAMES
from gamekit.lab.reports import sweep_report
from gamekit.lab.reports.figures import setting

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


def _read_counts(text: str) -> list[int]:
    values = lab.read_values(text, "--players")
    counts = [value for value in values if isinstance(value, int)]
    if counts != values:
        raise typer.BadParameter(f"write 2,4 or 2..4, not {text!r}", param_hint="--players")
    return counts


def command(
    spec: common.Spec,
    settings: lab.Grid = None,
    players: Counts = None,
    target: Target = "fair",
    games: lab.Games = DEFAULT_GAMES,
    bots: lab.Bots = "random",
    seed: common.Seed = None,
    house_rules: common.HouseRules = None,
    detail: lab.Detail = False,
    strength: lab.Strength = False,
    html: lab.Html = None,
    engine: lab.Engine = "auto",
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    as_json: common.Json = False,
) -> None:
    """Try a grid of settings and player counts, and name the one nearest to a target."""
    if not settings and players is None:
        raise typer.BadParameter("give values to try, as in --set NAME=1..5 or --players 2..4")
    grid = lab.read_grid(settings)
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
                strength=strength,
                engine=engine,
                **where,
            )
        for each in result["settings"]:
            chosen = [setting(name, value) for name, value in each["options"].items()]
            lab.Origin(spec, chosen, house_rules or ()).add_commands(each["result"])
        lab.write_page(page, result, sweep_report)
    lab.present(result, sweep_report, as_json)
    lab.finish(result["partial"], [each["result"] for each in result["settings"]], as_json)
