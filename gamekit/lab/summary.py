"""Turns a tally into the plain data that `simulate` returns."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from gamekit.lab.details import summarise_detail
from gamekit.lab.estimates import RISK, Json, Moments, critical, percentile, proportion, tidy
from gamekit.lab.plans import Plan
from gamekit.lab.tallies import Tally
from gamekit.lab.workers import Outcome
from gamekit.model.program import NOBODY_LEFT, TURN_LIMIT
from gamekit.runtime.interface import WHOLE, compiled, game_seed

PERCENTILES = {"median": 50, "p90": 90, "p99": 99}
_MOST_BARS = 20


def summarise(plan: Plan, tally: Tally, outcome: Outcome) -> Json:
    positions = [tally.moments(f"position {n}") for n in range(plan.players)]
    decided, completed = sum(each.total for each in positions) // WHOLE, tally.completed
    if compiled(plan.game).program.nouns.teams:
        decided = tally.moments("won").total
    return {
        "name": plan.game.name,
        "options": dict(plan.game.options),
        "games": outcome.games,
        "requested": outcome.requested,
        "partial": outcome.games < outcome.requested,
        "players": plan.players,
        "sides": plan.sides,
        "bots": list(plan.bots),
        "partnerships": plan.partnerships,
        "seed": str(plan.seed),
        "engine": plan.engine,
        "seconds": round(outcome.seconds, 6),
        "notes": [*plan.notes, *outcome.notes],
        "unfinished": tally.ends[TURN_LIMIT],
        "faulted": tally.faulted,
        "turns": _turns(plan, tally, outcome.tallies),
        "decisions": tally.moments("decisions").mean(),
        "wins_by_position": [each.share(WHOLE) for each in positions],
        "teams": _teams(plan, tally, decided) if plan.teams else None,
        "first_turn_wins": tally.moments("starter").share(WHOLE)
        if tally.moments("starter is not 1st").total
        else None,
        "no_winner": proportion(completed - decided, completed),
        "scores": _scores(tally.scores) if tally.scores else None,
        "fairness": _fairness(positions, decided, plan.sides) if plan.sides > 1 else None,
        "wins_by_bot": list(_wins_by_bot(plan, tally, decided)),
        "ends": list(_ends(plan, tally)),
        "detail": summarise_detail(plan, tally) if plan.detail else None,
        "strength": None,
        "outliers": list(_outliers(plan, tally)),
        "faults": [
            {
                **each.diagnostic.to_json(),
                "text": str(each.diagnostic),
                "games": each.count,
                "examples": [_example(plan, game) for game in each.examples],
            }
            for each in sorted(tally.faults.values(), key=lambda each: each.examples)
        ],
    }


def _turns(plan: Plan, tally: Tally, beside: Sequence[Tally]) -> Json:
    lengths = tally.lengths
    percentiles = {name: percentile(lengths, percent) for name, percent in PERCENTILES.items()}
    return {
        **_moments(lengths).mean(),
        **{name: each["value"] for name, each in percentiles.items()},
        "intervals": {name: [each["low"], each["high"]] for name, each in percentiles.items()},
        "min": min(lengths, default=None),
        "max": max(lengths, default=None),
        "limit": compiled(plan.game).program.nouns.turn_limit,
        "histogram": _histogram(lengths, _bars(beside)),
    }


def _scores(scores: Counter[int]) -> Json:
    least, most = min(scores), max(scores)
    return {
        **_moments(scores).mean(),
        "median": percentile(scores, 50)["value"],
        "min": least,
        "max": most,
        "histogram": _histogram(scores, _equal_bars(least, most)),
    }


def _moments(counts: Counter[int]) -> Moments:
    return Moments(*(sum(n * value**power for value, n in counts.items()) for power in range(3)))


def _histogram(counts: Counter[int], bars: Sequence[tuple[int, int]]) -> list[Json]:
    return [
        {"from": low, "to": high, "games": sum(n for x, n in counts.items() if low <= x <= high)}
        for low, high in bars
    ]


def _equal_bars(least: int, most: int) -> list[tuple[int, int]]:
    widths = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
    width = next(each for each in widths if most // each - least // each < _MOST_BARS)
    return [(start, start + width - 1) for start in range(least // width * width, most + 1, width)]


def _bars(tallies: Sequence[Tally]) -> list[tuple[int, int]]:
    """Equal bars, and one more for a long tail. Games that are compared share them."""
    lengths = [turns for tally in tallies for turns in tally.lengths]
    if not lengths:
        return []
    shortest, longest, reach = min(lengths), max(lengths), min(lengths)
    for tally in tallies:
        finished = tally.lengths - Counter({max(tally.lengths, default=0): tally.ends[TURN_LIMIT]})
        reach = max(reach, percentile(finished, 99)["value"] or 0)
    bars = _equal_bars(shortest, reach)
    return bars + ([(bars[-1][1] + 1, longest)] if longest > bars[-1][1] else [])


def _excess(wins: Moments, seats: int, players: int, decided: int) -> Moments:
    """A share of each game's win, less what so many seats would have on average.

    It counts parts of `WHOLE`. A game without a winner has neither, and so favours nobody.
    """
    due = WHOLE * seats // players
    squares = wins.squares - 2 * due * wins.total + decided * due**2
    return Moments(wins.count, wins.total - decided * due, squares)


def _edges(excesses: Sequence[Moments]) -> list[tuple[float, float]]:
    """Each mean excess, with margins that all hold together 95 times in 100."""
    risk = RISK / (len(excesses) if len(excesses) > 2 else 1)
    edges = []
    for each in excesses:
        # The spread about zero is the one that fair play would give, and errs wide otherwise.
        # A few games may hold no win yet, so allow for the spread of one more.
        margin = critical(risk=risk) * math.sqrt(each.squares + WHOLE**2) / each.count
        edges.append((each.total / each.count / WHOLE, margin / WHOLE))
    return edges


def _verdict(edge: float, margin: float) -> int:
    return 1 if edge > margin else -1 if edge < -margin else 0


def _fairness(positions: Sequence[Moments], decided: int, sides: int) -> Json | None:
    games = positions[0].count
    if not decided:
        return None
    edges = _edges([_excess(each, 1, sides, decided) for each in positions])
    return {
        "fair_share": tidy(decided / games / sides),
        "favoured": [n for n, edge in enumerate(edges) if _verdict(*edge) > 0],
        "handicapped": [n for n, edge in enumerate(edges) if _verdict(*edge) < 0],
        "gap": tidy(max(abs(edge) for edge, _ in edges)),
        "low": tidy(max(0.0, *(abs(edge) - margin for edge, margin in edges))),
        "high": tidy(min(1.0, max(abs(edge) + margin for edge, margin in edges))),
    }


def _teams(plan: Plan, tally: Tally, decided: int) -> Json:
    wins = [tally.moments(f"team {n}") for n in range(plan.teams)]
    return {
        "sizes": [len(range(n, plan.players, plan.teams)) for n in range(plan.teams)],
        "wins": [each.share(WHOLE) for each in wins],
        "fairness": _fairness(wins, decided, plan.teams),
    }


def _wins_by_bot(plan: Plan, tally: Tally, decided: int) -> Iterator[Json]:
    if not (names := plan.bulk().mixed) or not tally.completed:
        return
    wins, seats = [tally.moments(f"bot {name}") for name in names], Counter(plan.bots)
    # A bot that plays for whole teams is due a team's share for each, whatever their sizes.
    places = Counter(side[0] for side in plan.partnerships if len(set(side)) == 1)
    places = places if places.total() == plan.sides else seats
    excesses = [
        _excess(w, places[n], places.total(), decided) for n, w in zip(names, wins, strict=True)
    ]
    for name, won, edge in zip(names, wins, _edges(excesses), strict=True):
        yield {
            "bot": name,
            "seats": seats[name],
            **won.share(WHOLE),
            "fair_share": tidy(decided / won.count * places[name] / places.total()),
            "verdict": ("weaker", "noise", "stronger")[_verdict(*edge) + 1],
        }


def _ends(plan: Plan, tally: Tally) -> Iterator[Json]:
    program = compiled(plan.game).program
    for end in sorted(range(len(program.ends)), key=lambda end: -tally.ends[end]):
        if end != NOBODY_LEFT or tally.ends[end]:
            yield {
                "end": program.ends[end],
                "label": program.end_labels[end],
                "games": tally.ends[end],
                **proportion(tally.ends[end], tally.completed),
            }


def _example(plan: Plan, game: int) -> Json:
    seed, bots = game_seed(plan.seed, game), plan.seating(game)
    return {"game": game + 1, "seed": str(seed), "bots": bots}


def _outliers(plan: Plan, tally: Tally) -> Iterator[Json]:
    program = compiled(plan.game).program

    def outlier(kind: str, name: str | None, value: float | None, game: int) -> Json:
        return {"kind": kind, "name": name, "value": value, **_example(plan, game)}

    for kind, pick in (("shortest", min), ("longest", max)):
        if tally.first_of_length:
            turns = pick(tally.first_of_length)
            yield outlier(kind, None, turns, tally.first_of_length[turns])
    for end, game in sorted(tally.first_of_end.items()):
        if end == TURN_LIMIT:
            yield outlier("unfinished", None, program.nouns.turn_limit, game)
        elif tally.ends[end] * 20 < tally.completed:
            yield outlier("rare_end", program.ends[end], None, game)
    if (changes := tally.extremes.get("lead changes")) and changes.most[0]:
        yield outlier("most_lead_changes", None, *changes.most)
    for name in program.metrics:
        found = tally.extremes.get(f"metric {name}")
        if found and found.least[0] != found.most[0]:
            yield outlier("lowest", name, tidy(found.least[0] / WHOLE), found.least[1])
            yield outlier("highest", name, tidy(found.most[0] / WHOLE), found.most[1])
