"""`simulate`: one game, played many times."""

from __future__ import annotations

from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, TextIO

from gamekit.lab.chunks import Job
from gamekit.lab.estimates import Json
from gamekit.lab.outputs import Target, check_apart, writing
from gamekit.lab.plans import DEFAULT_GAMES, MOST_GAMES, Plan, as_game, make_plan, whole_number
from gamekit.lab.reports import as_html, simulation_report
from gamekit.lab.spreadsheet import csv_heading
from gamekit.lab.strength import add_strength
from gamekit.lab.summary import summarise
from gamekit.lab.workers import Progress, Workers
from gamekit.runtime.interface import Game, SpecName, settle_seed

if TYPE_CHECKING:
    from gamekit.lab.plans import Bots


def simulate(
    game: Game | SpecName,
    games: int = DEFAULT_GAMES,
    *,
    players: int | None = None,
    bots: Bots = "random",
    seed: int | str | None = None,
    detail: bool = False,
    strength: bool = False,
    csv: Target | None = None,
    html: Target | None = None,
    engine: str = "auto",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Plays the game many times, and returns the data that `gamekit simulate --json` prints.

    The last of `bots` fills the table, and they sit in every order. With teams, partners stay
    together, so `a,b,a,b` is a team of `a` against a team of `b`. `detail` adds
    leads, real choices, metrics, and counts of spaces, cards and actions. `strength` adds
    what each of those does for a player's chance to win. `html` implies both.
    `progress` is called with the games done and the games wanted. Ctrl-C returns the results so
    far, with `partial` set. They depend on `seed`, and not on `engine`, `jobs` or `executor`.
    """
    game, games = as_game(game), whole_number("games", games, MOST_GAMES)
    check_apart(csv, html)
    workers = Workers(jobs, executor, progress)
    plan = make_plan(game, players, bots, settle_seed(seed), engine, detail or html is not None)
    strength = strength or html is not None
    workers.expected = games * (2 if strength else 1)
    with writing(html, [game]) as page:
        with writing(csv, [game]) as table, workers:
            if table:
                table.write(csv_heading(plan))
            result = played(plan, games, workers, strength, table)
        if page:
            page.write(as_html(simulation_report(result)))
    return result


def played(
    plan: Plan, games: int, workers: Workers, strength: bool = False, csv: TextIO | None = None
) -> Json:
    """The summary of one run."""
    outcome = workers.run(Job((plan,), csv=csv is not None), games, csv)
    result = summarise(plan, outcome.tallies[0], outcome)
    if strength:
        add_strength(plan, result, workers)
    return result
