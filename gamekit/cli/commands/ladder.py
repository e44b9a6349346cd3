"""`gamekit ladder`."""

from __future__ import annotations

from typing import Annotated

import typer

from gamekit.cli import common, lab
from gamekit.lab.ladder import DEFAULT_BOTS, DEFAULT_GAMES, ladder
from gamekit.lab.reports.ladder import ladder_report, results_of

Rungs = Annotated[
    str, typer.Option("--bots", metavar="BOT,...", help="The rungs, from the weakest up.")
]


def command(
    spec: common.Spec,
    bots: Rungs = DEFAULT_BOTS,
    games: lab.Games = DEFAULT_GAMES,
    players: common.Players = None,
    seed: common.Seed = None,
    settings: common.Settings = None,
    house_rules: common.HouseRules = None,
    html: lab.Html = None,
    engine: lab.Engine = "auto",
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    as_json: common.Json = False,
) -> None:
    """Say how much thinking pays, and whether the seats stay fair among good players."""
    origin = lab.Origin(spec, settings or (), house_rules or ())
    game = origin.load()
    with lab.reporting(html, game) as page:
        with lab.running(jobs, cluster) as where:
            result = ladder(game, bots, games, players=players, seed=seed, engine=engine, **where)
        for each in results_of(result):
            origin.add_commands(each)
        lab.write_page(page, result, ladder_report)
    lab.present(result, ladder_report, as_json)
    lab.finish(result["partial"], results_of(result), as_json)
