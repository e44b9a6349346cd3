"""`gamekit tune`."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from gamekit.cli import common, lab
from gamekit.files import write_atomically
from gamekit.lab.estimates import Json
from gamekit.lab.reports.figures import joined, option_value
from gamekit.lab.reports.tuning import tuning_report, wanted
from gamekit.lab.tuning import DEFAULT_GAMES, DEFAULT_TRIALS, tune
from gamekit.model.english import capital
from gamekit.model.nouns import title
from gamekit.spec.catalogue import is_path

Targets = Annotated[
    list[str] | None,
    typer.Option(
        "--target",
        metavar="TARGET",
        help="fair, median=60, median=40..60, strength=5% or a metric. May be repeated.",
    ),
]
Trials = Annotated[
    int, typer.Option("--trials", metavar="N", min=1, max=10_000, help="How many settings to try.")
]
Out = Annotated[
    Path, typer.Option("--out", metavar="FILE", help="The new file to write the house rule to.")
]


def command(
    spec: common.Spec,
    settings: lab.Grid = None,
    targets: Targets = None,
    out: Out = Path("tuned.yaml"),
    trials: Trials = DEFAULT_TRIALS,
    games: lab.Games = DEFAULT_GAMES,
    players: common.Players = None,
    bots: lab.Bots = "random",
    seed: common.Seed = None,
    house_rules: common.HouseRules = None,
    html: lab.Html = None,
    engine: lab.Engine = "auto",
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    as_json: common.Json = False,
) -> None:
    """Find the smallest change that meets some targets, and write it as a house rule.

    After Ctrl-C, the same command goes on from where it stopped.
    """
    if not settings:
        raise typer.BadParameter("give values to try, as in --set ace.count=1..8")
    if os.path.lexists(out):
        raise typer.BadParameter(f"{str(out)!r} already exists", param_hint="--out")
    if not out.parent.is_dir() or out.suffix.lower() not in (".yaml", ".yml"):
        raise typer.BadParameter("name a .yaml file, in a folder that exists", param_hint="--out")
    values, origin = lab.read_grid(settings), lab.Origin(spec, (), house_rules or ())
    game, journal = origin.load(), out.with_name(f"{out.name}.progress")
    with lab.reporting(html, game) as page:
        with lab.running(jobs, cluster, "runs") as where:
            result = tune(
                game,
                values,
                targets or ["fair"],
                games=games,
                trials=trials,
                players=players,
                bots=bots,
                seed=seed,
                journal=journal,
                engine=engine,
                **where,
            )
        result["house_rule"] = None
        if result["met"]:
            if result["best"]["changes"]:
                result["house_rule"] = _write_house_rule(out, origin, result)
            journal.unlink(missing_ok=True)
        lab.write_page(page, result, tuning_report)
    lab.present(result, tuning_report, as_json)
    lab.finish(result["partial"], [result | {"faulted": 0}], as_json)
    if not result["met"]:
        raise typer.Exit(1)


def _write_house_rule(out: Path, origin: lab.Origin, result: Json) -> Json:
    """It extends the last house rule in force, and so takes that one's place in a command."""
    *others, parent = origin.house_rules or [origin.spec]
    if is_path(parent):
        way = Path(os.path.relpath(os.path.realpath(parent), os.path.realpath(out.parent)))
        parent = way.as_posix() if way.suffix else f"./{way.as_posix()}"
    aims = [f"{each['label']} {wanted(each)}" for each in result["targets"]]
    headings = {
        "extends": parent,
        "name": title(out.stem) or "Tuned",
        "about": capital(f"tuned for {result['players']} players: {joined(aims)}."),
    }
    lines = [
        "gamekit: 1",
        *(f"{key}: {json.dumps(text, ensure_ascii=False)}" for key, text in headings.items()),
        "",
        "set:",
        *(f"  {path}: {option_value(value)}" for path, value in result["best"]["changes"].items()),
    ]
    write_atomically(out, "\n".join(lines) + "\n")
    bots = ",".join(result["bots"] if len(set(result["bots"])) > 1 else result["bots"][:1])
    words = ["gamekit", "simulate", origin.spec]
    words += [word for rule in (*others, str(out)) for word in ("--with", rule)]
    words += ["--players", str(result["players"]), "--bots", bots, "--strength"]
    return {"file": str(out), "command": " ".join(map(common.shell_word, words))}
