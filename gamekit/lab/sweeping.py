"""`sweep`: one game at every setting of a grid, each on the same seeds."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

from gamekit.lab.estimates import Json
from gamekit.lab.outputs import Target, writing
from gamekit.lab.plans import (
    DEFAULT_GAMES,
    MOST_GAMES,
    WrongCall,
    as_game,
    make_plan,
    whole_number,
    with_changes,
)
from gamekit.lab.reports import as_html, sweep_report
from gamekit.lab.simulation import played
from gamekit.lab.targets import read_target
from gamekit.lab.workers import Progress, Workers
from gamekit.model.nouns import NUMBER
from gamekit.runtime.interface import Game, SpecName, compiled, settle_seed

if TYPE_CHECKING:
    from gamekit.lab.plans import Bots

MOST_SETTINGS = 2_000


def sweep(
    game: Game | SpecName,
    options: Mapping[str, Iterable[Any]] | None = None,
    games: int = DEFAULT_GAMES,
    *,
    players: int | Iterable[int] | None = None,
    target: str = "fair",
    bots: Bots = "random",
    seed: int | str | None = None,
    detail: bool = False,
    strength: bool = False,
    html: Target | None = None,
    engine: str = "auto",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Plays `games` at each setting, and returns the data that `gamekit sweep --json` prints.

    `options` has the values to try for each option, or for a path such as `ace.count`. `best`
    is the place in `settings` of the one nearest to `target`, such as `fair` or `median=60`. The
    rest is as for `simulate`.
    """
    game, games = as_game(game), whole_number("games", games, MOST_GAMES)
    workers = Workers(jobs, executor, progress)
    aim, seed = read_target(target, game), settle_seed(seed)
    grid = {name: _values(name, values) for name, values in (options or {}).items()}
    counts = [
        n if n is None else compiled(game).player_count(n) for n in _values("players", players)
    ]
    size = math.prod(map(len, grid.values())) * len(counts)
    if size > MOST_SETTINGS:
        raise WrongCall(f"that is {size:,} settings, and a sweep takes at most {MOST_SETTINGS:,}")
    check_values(game, grid)
    detail = detail or aim.quantity.needs == "detail"
    strength = strength or aim.quantity.needs == "strength"
    settings: list[Json] = []
    workers.expected = size * games * (2 if strength else 1)
    bots = list(bots) if isinstance(bots, Iterator) else bots
    with writing(html, [game]) as page:
        with workers:
            for values in itertools.product(*grid.values()):
                if workers.stopped:
                    break
                tried = dict(zip(grid, values, strict=True))
                changed = with_changes(game, tried)
                for count in itertools.takewhile(lambda _: not workers.stopped, counts):
                    plan = make_plan(changed, count, bots, seed, engine, detail)
                    found = played(plan, games, workers, strength)
                    chosen = {name: changed.options.get(name, x) for name, x in tried.items()}
                    setting = {"options": chosen, "players": plan.players, **aim.judge(found)}
                    settings.append(setting | {"result": found})
        best = _nearest(settings)
        result = {
            "name": game.name,
            "games": games,
            "requested_settings": size,
            "partial": len(settings) < size or any(x["result"]["partial"] for x in settings),
            "seed": str(seed),
            "target": {"name": aim.name, "goal": aim.goal, **aim.quantity.to_json()},
            "best": best,
            "as_near": [] if best is None else _as_near(settings, best, aim.goal),
            "settings": settings,
        }
        if page:
            page.write(as_html(sweep_report(result)))
    return result


def _values(name: str, given: Any) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [given]
    values = list(itertools.islice(given, MOST_SETTINGS + 1))
    if not values or len(values) > MOST_SETTINGS:
        raise WrongCall(f"`{name}` needs from 1 to {MOST_SETTINGS:,} values to try")
    return [value for n, value in enumerate(values) if value not in values[:n]]


def check_values(game: Game, grid: Mapping[str, Sequence[Any]]) -> None:
    """A wrong value is found now, and not after the settings before it have been played."""
    for name, values in grid.items():
        option = compiled(game).program.nouns.options.get(name)
        if (not option or option.type is NUMBER) and all(type(value) is int for value in values):
            values = [min(values), max(values)]
        for value in values:
            with_changes(game, {name: value})


def _nearest(settings: Sequence[Json]) -> int | None:
    """A setting that was cut short, or that met a fault, is chosen only if all are so."""

    def rank(n: int) -> tuple[bool, bool, float]:
        result = settings[n]["result"]
        return result["partial"], result["faulted"] > 0, settings[n]["distance"]

    measured = [n for n, each in enumerate(settings) if each["distance"] is not None]
    return min(measured, key=rank, default=None)


def _as_near(settings: Sequence[Json], best: int, goal: float) -> list[int]:
    """The others whose intervals leave room for them to be the nearest."""

    def offsets(setting: Json) -> tuple[float, float]:
        low, high = setting["low"], setting["high"]
        return -math.inf if low is None else low - goal, math.inf if high is None else high - goal

    reach = max(map(abs, offsets(settings[best])))
    return [
        n
        for n, each in enumerate(settings)
        if n != best and each["distance"] is not None
        if offsets(each)[0] <= reach and offsets(each)[1] >= -reach
    ]
