"""`ladder`: how much more thinking pays, and whether the seats stay fair as players improve."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor

from gamekit.lab.estimates import Json
from gamekit.lab.plans import Plan, WrongCall, make_plan
from gamekit.lab.simulation import played
from gamekit.lab.workers import Progress, Workers
from gamekit.runtime.interface import Game, settle_seed

DEFAULT_GAMES = 200
DEFAULT_BOTS = "random,search:10,search:50,search:250"


def ladder(
    game: Game,
    bots: str = DEFAULT_BOTS,
    games: int = DEFAULT_GAMES,
    *,
    players: int | None = None,
    seed: int | None = None,
    engine: str = "auto",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Json:
    """Returns the data that `gamekit ladder --json` prints. `bots` run from the weakest up.

    Each plays a table of its own kind, and then one seat or team against the bot below it.
    """
    names, settled = [name.strip() for name in bots.split(",")], settle_seed(seed)
    if len(names) < 2 or len(set(names)) < len(names):
        raise WrongCall(f"a ladder needs two or more different bots, as in `{DEFAULT_BOTS}`")

    def planned(table: Sequence[str]) -> Plan:
        return make_plan(game, count, table, settled, engine, detail=False)

    count = players
    first = planned(names[:1])
    count = first.players

    def against(name: str, below: str) -> Plan:
        return planned([below if player % first.sides else name for player in range(first.players)])

    plans = [
        (planned([name]), against(name, below) if below and first.sides > 1 else None)
        for name, below in zip(names, [None, *names], strict=False)
    ]
    workers, rungs = Workers(jobs, executor, progress), []
    workers.expected = games * sum(plan is not None for pair in plans for plan in pair)

    with workers:
        for name, pair in zip(names, plans, strict=True):
            if not workers.stopped:
                alike, mixed = (plan and played(plan, games, workers) for plan in pair)
                rungs.append({"bot": name, "alike": alike, "against_below": mixed})
    return {
        "name": game.name,
        "games": games,
        "players": count,
        "seed": str(settled),
        "partial": workers.done < workers.expected,
        "rungs": rungs,
    }
