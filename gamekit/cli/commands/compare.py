"""`gamekit compare`."""

from __future__ import annotations

from typing import Annotated

import typer

from gamekit.cli import common, lab
from gamekit.lab import compare
from gamekit.lab.plans import DEFAULT_GAMES
from gamekit.lab.reports import comparison_report

Variant = Annotated[
    str | None, typer.Argument(metavar="[VARIANT]", help="A second spec to set beside the first.")
]


def command(
    spec: common.Spec,
    variant: Variant = None,
    games: lab.Games = DEFAULT_GAMES,
    players: common.Players = None,
    bots: lab.Bots = "random",
    seed: common.Seed = None,
    settings: common.Settings = None,
    house_rules: common.HouseRules = None,
    detail: lab.Detail = False,
    strength: lab.Strength = False,
    html: lab.Html = None,
    engine: lab.Engine = "auto",
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    as_json: common.Json = False,
) -> None:
    """Say what a change does to a game, and what is only noise.

    With one spec, --with and --set make the variant. With two, they apply to both.
    """
    if variant is None and not settings and not house_rules:
        raise typer.BadParameter("give a second spec, a house rule (--with) or an option (--set)")
    changes = settings or (), house_rules or ()
    first = lab.Origin(spec) if variant is None else lab.Origin(spec, *changes)
    second = lab.Origin(spec if variant is None else variant, *changes)
    base, changed = first.load(), second.load()
    with lab.reporting(html, base, changed) as page:
        with lab.running(jobs, cluster) as where:
            result = compare(
                base,
                changed,
                games,
                players=players,
                bots=bots,
                seed=seed,
                detail=detail or html is not None,
                strength=strength or html is not None,
                engine=engine,
                **where,
            )
        first.add_commands(result["base"])
        second.add_commands(result["variant"])
        lab.write_page(page, result, comparison_report)
    lab.present(result, comparison_report, as_json)
    lab.finish(result["partial"], [result["base"], result["variant"]], as_json)
