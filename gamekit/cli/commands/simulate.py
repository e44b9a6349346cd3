"""`gamekit simulate`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import gamekit
from gamekit.cli import common, lab
from gamekit.cli.save_files import open_save, read_save
from gamekit.cli.saved_games import edited_game, find_player
from gamekit.lab import simulate
from gamekit.lab.outputs import check_apart
from gamekit.lab.plans import DEFAULT_GAMES
from gamekit.lab.reports import simulation_report

Csv = Annotated[
    str | None, typer.Option("--csv", metavar="FILE", help="Write a row for each game.")
]
Spec = Annotated[
    str | None,
    typer.Argument(
        metavar="SPEC", help="A shipped spec's name, or a YAML file. A save has its own."
    ),
]
From = Annotated[
    Path | None,
    typer.Option("--from", metavar="SAVE", help="Play on from a saved game, and rate each move."),
]
As = Annotated[
    str | None,
    typer.Option("--as", metavar="PLAYER", help="With --from: know only what this player knows."),
]


def command(
    spec: Spec = None,
    games: lab.Games = DEFAULT_GAMES,
    players: common.Players = None,
    bots: lab.Bots = "random",
    seed: common.Seed = None,
    settings: common.Settings = None,
    house_rules: common.HouseRules = None,
    detail: lab.Detail = False,
    strength: lab.Strength = False,
    save: From = None,
    viewer: As = None,
    csv: Csv = None,
    html: lab.Html = None,
    engine: lab.Engine = "auto",
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    as_json: common.Json = False,
) -> None:
    """Play a game many times, and say how fair, how long and how close it is."""
    if spec and not save and _is_save(spec):
        save, spec = Path(spec), None
    if save:
        from gamekit.lab.positions import play_on_from
        from gamekit.lab.reports.positions import position_report

        if detail or strength or csv is not None or players is not None:
            raise typer.BadParameter("--from takes no --players, --detail, --strength or --csv")
        state = _position(save, spec, settings, house_rules)
        player = find_player(state, viewer)
        with lab.reporting(html, state.game, save=save) as page:
            with lab.running(jobs, cluster, "samples") as where:
                result = play_on_from(
                    state, games, viewer=player, bots=bots, seed=seed, engine=engine, **where
                )
            lab.write_page(page, result, position_report)
        lab.present(result, position_report, as_json)
        lab.finish(result["partial"], [result], as_json)
        return
    if spec is None or viewer is not None:
        raise typer.BadParameter(
            "--as needs --from SAVE" if spec else "give a SPEC, or --from SAVE"
        )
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
    if not (detail or strength or as_json or result["faulted"]):
        common.show("\nAdd --strength for what cards are worth, and --detail for more.", aside=True)
    lab.finish(result["partial"], [result], as_json)


def _is_save(spec: str) -> bool:
    try:
        return spec.endswith(".json") and '"gamekit_save"' in read_save(Path(spec))
    except (OSError, ValueError, gamekit.SaveError):
        return False


def _position(
    save: Path, spec: str | None, settings: list[str] | None, house_rules: list[str] | None
) -> gamekit.State:
    state, _ = open_save(save)
    if not (spec or settings or house_rules):
        return state
    game = edited_game(state.game, spec, settings, house_rules)
    try:
        return gamekit.restore(read_save(save), game=game)
    except gamekit.SaveError as error:
        raise gamekit.SaveError(f"{save}: {error}", code=error.code) from None
