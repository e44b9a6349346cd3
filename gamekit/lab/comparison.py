"""`compare`: two games, played on the same seeds.

Each interval comes from the differences seed by seed. So it is narrow while the two games' luck
stays alike, and widens by itself to that of separate runs once their luck drifts apart.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING, Any

from gamekit.lab.chunks import Job
from gamekit.lab.estimates import RISK, Contrast, Json, critical, percentile, tidy
from gamekit.lab.measures import Measure, shared_measures
from gamekit.lab.outputs import Target, writing
from gamekit.lab.plans import DEFAULT_GAMES, MOST_GAMES, Plan, as_game, make_plan, whole_number
from gamekit.lab.reports import as_html, comparison_report
from gamekit.lab.strength import add_strength
from gamekit.lab.summary import PERCENTILES, summarise
from gamekit.lab.tallies import Tally
from gamekit.lab.workers import Outcome, Progress, Workers
from gamekit.runtime.interface import Game, SpecName, settle_seed

if TYPE_CHECKING:
    from gamekit.lab.plans import Bots

# The bounds of a difference, at a given risk of missing it.
_Bounds = Callable[[float], tuple[float | None, float | None]]
_PERCENTILE_LABELS = {"median": "median", "p90": "90th percentile", "p99": "99th percentile"}


def compare(
    base: Game | SpecName,
    variant: Game | SpecName,
    games: int = DEFAULT_GAMES,
    *,
    players: int | None = None,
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
    """Plays both games on each seed, and returns the data that `gamekit compare --json` prints.

    A difference is the variant's figure less the base's. The other arguments are `simulate`'s.
    """
    base, variant = as_game(base), as_game(variant)
    games, workers = whole_number("games", games, MOST_GAMES), Workers(jobs, executor, progress)
    first = make_plan(base, players, bots, settle_seed(seed), engine, detail or html is not None)
    second = make_plan(variant, first.players, first.seated(), first.seed, engine, first.detail)
    strength = strength or html is not None
    workers.expected = games * (3 if strength else 1)
    with writing(html, [base, variant]) as page:
        with workers:
            outcome = workers.run(Job((first, second)), games)
            sides = [
                summarise(*each, outcome)
                for each in zip((first, second), outcome.tallies, strict=True)
            ]
            if strength:
                for plan, side in zip((first, second), sides, strict=True):
                    add_strength(plan, side, workers)
        result = {
            "games": outcome.games,
            "requested": games,
            "partial": any(side["partial"] for side in sides),
            "players": first.players,
            "seed": str(first.seed),
            "differences": _differences((first, second), outcome),
            "base": sides[0],
            "variant": sides[1],
        }
        if page:
            page.write(as_html(comparison_report(result)))
    return result


def _differences(plans: Sequence[Plan], outcome: Outcome) -> dict[str, Json]:
    found: dict[str, tuple[Json, _Bounds]] = {}
    for name, (measure, _) in shared_measures(plans).items():
        pairs = outcome.sums.get(name, Contrast())
        unseen_end = name.startswith("end.") and not pairs.first.total + pairs.second.total
        if not pairs.count or unseen_end:
            continue
        before, after = pairs.means()
        base, variant, change = (float(x / measure.scale) for x in (before, after, after - before))
        figures = _figures(measure.label, measure.is_share, base, variant, change)
        found[name] = figures, partial(_mean_bounds, measure, pairs)
        for key, percent in PERCENTILES.items() if name == "turns" else ():
            base, variant = (
                percentile(x.paired_lengths, percent)["value"] for x in outcome.tallies
            )
            label = f"Turns, {_PERCENTILE_LABELS[key]}"
            figures = _figures(label, False, base, variant, variant - base)
            found[key] = figures, partial(_percentile_bounds, outcome.tallies, percent)
    return {
        name: figures | _judged(bounds, len(found)) for name, (figures, bounds) in found.items()
    }


def _figures(label: str, is_share: bool, base: float, variant: float, change: float) -> Json:
    numbers = {"base": tidy(base), "variant": tidy(variant), "difference": tidy(change)}
    return {"label": label, "is_share": is_share, **numbers}


def _judged(bounds: _Bounds, rows: int) -> Json:
    """One row in twenty passes by luck, so `real` is kept for what holds across all the rows."""

    def leaves_out_zero(low: float | None, high: float | None) -> bool:
        return (low is not None and low > 0) or (high is not None and high < 0)

    low, high = bounds(RISK)
    verdict = "maybe" if leaves_out_zero(low, high) else "noise"
    verdict = "real" if leaves_out_zero(*bounds(RISK / rows)) else verdict
    return {"low": tidy(low), "high": tidy(high), "verdict": verdict}


def _mean_bounds(
    measure: Measure, pairs: Contrast, risk: float
) -> tuple[float | None, float | None]:
    if pairs.count < 2:
        return None, None
    variance = pairs.variance() / measure.scale**2
    if measure.is_share:
        # A rare event may not have come up yet, so allow for half of one each way.
        variance += 1 / pairs.count**2
    margin = critical(pairs.count, risk) * math.sqrt(variance)
    before, after = pairs.means()
    change = float((after - before) / measure.scale)
    return change - margin, change + margin


def _percentile_bounds(
    tallies: Sequence[Tally], percent: int, risk: float
) -> tuple[float | None, float | None]:
    """Each side takes half of the risk, which holds whatever ties the two together."""
    base, variant = (percentile(tally.paired_lengths, percent, risk / 2) for tally in tallies)

    def less(one: int | None, other: int | None) -> int | None:
        return None if one is None or other is None else one - other

    return less(variant["low"], base["high"]), less(variant["high"], base["low"])
