"""`gamekit simulate`."""

from __future__ import annotations

from typing import Annotated

import typer

from gamekit.cli import common, lab
from gamekit.lab import simulate
from gamekit.lab.outputs import check_apart
from gamekit.lab.plans import DEFAULT_GAMES
from gamekit.lab.reports import simulation_report

Csv = Annotated[
    str | None, typer.Option("--csv", metavar="FILE", help="Write a row for each game.")
]


def command(
    spec: common.Spec,
    games: lab.Games = DEFAULT_GAMES,
    players: common.Players = None,
    bots: lab.Bots = "random",
    seed: common.Seed = None,
    settings: common.Settings = None,
    house_rules: common.HouseRules = None,
    detail: lab.Detail = False,
    strength: lab.Strength = False,
    csv: Csv = None,
    html: lab.Html = None,
    engine: lab.Engine = "auto",
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    as_json: common.Json = False,
) -> None:
    """Play a game many times, and say how fair, how long and how close it is."""
    origin = lab.Origin(spec, settings or (), house_rules or ())
    game, detail = origin.load(), detail or html is not None
    with lab.reporting(html, game) as page:
        check_apart(csv, html)
        with lab.running(jobs, cluster) as where:
            result = simulate(
                game,
                games,
                players=players,
                bots=bots,
                seed=seed,
                detail=detail,
                strength=strength or html is not None,
                csv=csv,
                engine=engine,
                **where,
            )
        origin.add_commands(result)
        lab.write_page(page, result, simulation_report)
    lab.present(result, simulation_report, as_json)
    if not (detail or as_json or result["faulted"]):
        common.show("\nAdd --detail for leads, choices, spaces, cards and metrics.", aside=True)
    lab.finish(result["partial"], [result], as_json)
