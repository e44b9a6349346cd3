"""`tune`: the smallest change to some settings that meets some targets.

Every setting is tried on the same seeds, so the best is partly the luckiest. The few best are then
played again on fresh seeds, and only those figures are reported.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamekit.errors import SpecError
from gamekit.lab.estimates import Json
from gamekit.lab.journal import Journal
from gamekit.lab.plans import WrongCall, make_plan, with_changes
from gamekit.lab.searching import Dial, Point, Search
from gamekit.lab.simulation import played
from gamekit.lab.sweeping import check_values
from gamekit.lab.targets import Goal, read_goal
from gamekit.lab.workers import Progress, Workers
from gamekit.runtime.interface import Game, compiled, settle_seed
from gamekit.spec.overrides import written_cell, written_value

if TYPE_CHECKING:
    from gamekit.lab.plans import Bots

DEFAULT_GAMES, DEFAULT_TRIALS = 4_000, 60
# A confirmation plays this many times the games of a trial.
_CONFIRMING = 5
_FINALISTS = 3


class _Stopped(Exception):
    pass


@dataclass
class _Trials:
    """Plays a setting, unless the journal has it already."""

    game: Game
    goals: Sequence[Goal]
    players: int | None
    bots: Bots
    engine: str
    workers: Workers
    journal: Journal
    notes: list[str]

    def run(self, changes: Mapping[str, Any], games: int, seed: int) -> Json:
        """Each target's figure, and a `problem` if the setting is of no use whatever they are."""
        rules = compiled(self.game).rules, dict(self.game.options)
        names = [goal.name for goal in self.goals]
        request = [*rules, names, self.players, self.bots, games, seed, changes]
        return self.journal.once(request, lambda: self._play(changes, games, seed))

    def _play(self, changes: Mapping[str, Any], games: int, seed: int) -> Json:
        try:
            changed = with_changes(self.game, changes)
        except SpecError as error:
            return {
                "figures": [[None] * 3] * len(self.goals),
                "problem": error.diagnostics[0].message,
            }
        needs = {goal.quantity.needs for goal in self.goals}
        plan = make_plan(changed, self.players, self.bots, seed, self.engine, "detail" in needs)
        result = played(plan, games, self.workers, "strength" in needs)
        self.notes += [note for note in result["notes"] if note not in self.notes]
        if self.workers.stopped:
            raise _Stopped
        return {
            "figures": [list(goal.quantity.read(result)) for goal in self.goals],
            "problem": next((each["message"] for each in result["faults"]), None),
        }


def tune(
    game: Game,
    values: Mapping[str, Sequence[Any]],
    targets: Sequence[str],
    *,
    games: int = DEFAULT_GAMES,
    trials: int = DEFAULT_TRIALS,
    players: int | None = None,
    bots: Bots = "random",
    seed: int | None = None,
    journal: Path | None = None,
    engine: str = "auto",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Json:
    """Returns the data that `gamekit tune --json` prints. `progress` counts runs of games.

    With the same `journal`, a search that was stopped goes on, and ends as it would have.
    """
    goals = [read_goal(text, game) for text in targets]
    if not goals or not values:
        raise WrongCall("tuning needs values to try, and a target")
    check_values(game, values)
    plan = make_plan(game, players, bots, 0, engine, detail=False)
    record = Journal(journal)
    record.seed = seed = settle_seed(record.seed if seed is None else seed)
    search = Search(
        [Dial(path, list(each), _present(game, path)) for path, each in values.items()],
        trials,
        seed,
    )
    steps, confirmed = search.trials + 2 * _FINALISTS + 1, dict[Point, Json]()

    def tell(*games: int) -> None:
        if progress:
            done = len(search.losses) + len(confirmed)
            progress(done, max(steps, done + 1))

    workers = Workers(jobs, executor, tell)
    runs = _Trials(game, goals, plan.players, list(plan.bots), engine, workers, record, [])
    tried: dict[Point, Json] = {}

    def judged(point: Point | None, games: int, seed: int) -> Json:
        changes = search.changes(point) if point else {}
        return {"changes": changes, **_judged(goals, runs.run(changes, games, seed))}

    before = None
    with workers:
        try:
            for point in search:
                tried[point] = found = judged(point, games, seed)
                search.report(point, found["miss"])
                # Nothing that is still to come could beat a sure pass with a smaller change.
                if not found["worst_miss"] and (search.tries_all or not found["changes"]):
                    break
            # A run's seeds are scrambled from its own, so the next one shares no game with it.
            fresh = games * _CONFIRMING, seed + 1
            before = judged(None, *fresh)

            def passes(point: Point) -> bool:
                confirmed[point] = judged(point, *fresh)
                return bool(confirmed[point]["met"])

            if passed := next(filter(passes, _finalists(search, tried)), None):
                # One that passed with room may be a far larger change than is needed.
                between = [
                    point
                    for point in sorted(tried, key=search.distance)
                    if tried[point]["met"] and point not in confirmed
                    if search.distance(point) < search.distance(passed)
                ]
                bisect_left(between, True, key=passes)
        except _Stopped:
            pass
    in_order = [tried[point] for point in sorted(tried, key=search.losses.__getitem__)]
    ranked = sorted(confirmed, key=lambda point: (confirmed[point]["miss"], search.distance(point)))
    best = confirmed[ranked[0]] if ranked else next(iter(in_order), None)
    return {
        "name": game.name,
        "games": games,
        "confirming_games": games * _CONFIRMING,
        "players": plan.players,
        "bots": list(plan.bots),
        "partnerships": plan.partnerships,
        "seed": str(seed),
        "partial": workers.stopped,
        "notes": runs.notes,
        "targets": [goal.to_json() for goal in goals],
        "present": {dial.path: dial.present for dial in search.dials},
        "cells": {path: written_cell(compiled(game).document, path) for path in values},
        "possible": search.size,
        "met": bool(not workers.stopped and best and best["met"]),
        "before": before,
        "best": best,
        "trials": in_order,
    }


def _present(game: Game, path: str) -> Any:
    written = path if path in game.options else written_value(compiled(game).document, path)
    # A count or a price may be given by an option.
    return game.options.get(written, written) if isinstance(written, str) else written


def _judged(goals: Sequence[Goal], found: Json) -> Json:
    """`miss` is how far the figures are from their targets; `worst_miss`, how far they may be."""
    figures = [
        {"value": value, "low": low, "high": high, "met": not goal.miss(value)}
        for goal, (value, low, high) in zip(goals, found["figures"], strict=True)
    ]
    penalty = Goal.UNKNOWN if found["problem"] else 0.0
    pairs = list(zip(goals, figures, strict=True))
    miss = penalty + sum(goal.miss(each["value"]) for goal, each in pairs)
    worst = penalty + sum(max(goal.miss(x["low"]), goal.miss(x["high"])) for goal, x in pairs)
    return {
        "met": not miss,
        "miss": miss,
        "worst_miss": worst,
        "figures": figures,
        "problem": found["problem"],
    }


def _finalists(search: Search, tried: Mapping[Point, Json]) -> list[Point]:
    """The smallest changes tend to pass by a hair, so those that passed with room come next."""
    best = sorted(tried, key=search.losses.__getitem__)[:_FINALISTS]
    safest = sorted(tried, key=lambda point: (tried[point]["worst_miss"], search.distance(point)))
    return list(dict.fromkeys([*best, *safest[:_FINALISTS]]))
