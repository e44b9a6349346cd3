"""`gamekit simulate`."""

from __future__ import annotations

from typing import Annotated

import typer

import gamekit
from gamekit.cli import common


def command(
    spec: common.Spec,
    games: Annotated[int, typer.Option(min=1)] = 10_000,
    players: common.Players = None,
    bots: str = "random",
    seed: common.Seed = None,
    settings: common.Settings = None,
    house_rules: common.HouseRules = None,
    detail: bool = False,
    engine: str = "auto",
    jobs: int | None = None,
    as_json: common.Json = False,
) -> None:
    """Play a game many times, and say how fair and how long it is."""
    game = common.load_game(spec, settings, house_rules)
    common.show_json(
        gamekit.simulate(
            game,
            games,
            players=players,
            bots=bots,
            seed=seed,
            detail=detail,
            engine=engine,
            jobs=jobs,
        )
    )
