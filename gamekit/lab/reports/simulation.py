"""The report on one game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from gamekit.lab.estimates import Json
from gamekit.lab.measures import ordinal
from gamekit.lab.reports import common, strength
from gamekit.lab.reports.figures import (
    between,
    estimated,
    figure,
    interval,
    joined,
    number,
    percent,
    plural,
    told_apart,
)
from gamekit.lab.reports.findings import findings
from gamekit.lab.reports.parts import Part, Report, Table

_INTERVAL = "95% interval"


def simulation_report(result: Json) -> Report:
    games = f"{plural(result['games'], 'game')}, {common.table_of(result)}"
    opening = f"{games}. Played in {result['seconds']:.2f} s. {common.INTERVALS}"
    report = Report(result["name"], [opening, *common.alerts(result)], list(findings(result)))
    report.sections["Faults"] = list(common.faults(result))
    if common.completed(result):
        has_rivals = result["sides"] > 1
        # Each position in teams of one size would only repeat its team's figure.
        by_position = has_rivals and (not result["teams"] or common.has_uneven_teams(result))
        sections: dict[str, Iterable[Part]] = {
            "How often is it won?": () if has_rivals else _wins(result),
            "What are the scores?": _scores(result),
            "Is a team favoured?": _teams(result) if result["teams"] else (),
            **strength.sections(result),
            "Is a position favoured?": _positions(result) if by_position else (),
            "Skill or luck?": _skill(result) if has_rivals else (),
            "How long is a game?": _length(result),
            "How does it end?": _ends(result),
            **(_detail(result) if result["detail"] else {}),
            "Games to look at": common.outliers(result),
        }
        report.sections |= {heading: list(parts) for heading, parts in sections.items()}
    return report


def _wins(result: Json) -> Iterator[Part]:
    shares = ("Won", common.won(result)), ("Lost", result["no_winner"])
    yield Table(
        ("Result", "Share", _INTERVAL), [(name, figure(x), interval(x)) for name, x in shares]
    )


def _scores(result: Json) -> Iterator[Part]:
    if not (scores := result["scores"]):
        return
    yield (
        f"The mean is {estimated(scores)}, and the median {scores['median']:,}."
        + (" A game's score is the average of its players'." if result["players"] > 1 else "")
    )
    yield common.histogram("Share of games, by score", "Score", "scores", {"Games": result})


def _teams(result: Json) -> Iterator[Part]:
    yield from _shares(result, common.rivals(result)[0], "Team")
    yield common.team_order(result)
    if not common.has_uneven_teams(result):
        yield from _first_turn(result)


def _positions(result: Json) -> Iterator[Part]:
    yield from _shares(result, common.positions(result), "Position")
    yield from _first_turn(result)


def _shares(result: Json, sides: common.Rivals, heading: str) -> Iterator[Part]:
    yield common.fairness(sides)
    if not sides.fairness:
        return
    shares = [(ordinal(n), each) for n, each in enumerate(sides.wins)]
    shares += [("nobody", result["no_winner"])] if result["no_winner"]["share"] else []
    rows = [(name, figure(each), interval(each)) for name, each in shares]
    yield Table((heading, "Wins", _INTERVAL), rows)
    yield common.wins_chart({"Wins": sides})
    if common.has_unequal_bots(result):
        yield "These bots are unequal, which can hide an edge. Play one bot alone to judge this."


def _first_turn(result: Json) -> Iterator[Part]:
    if wins := result["first_turn_wins"]:
        yield (
            "Players make choices before it is known who takes the first turn, so positions are "
            f"counted from the first choice. Whoever then takes that turn wins {estimated(wins)}."
        )


def _skill(result: Json) -> Iterator[Part]:
    if not (bots := result["wins_by_bot"]):
        return
    stronger = [each["bot"] for each in bots if each["verdict"] == "stronger"]
    weaker = [each["bot"] for each in bots if each["verdict"] == "weaker"]
    if stronger or weaker:
        more = "more" if stronger else "less"
        yield f"Skill counts: {joined(stronger or weaker)} won {more} than luck can explain."
    elif len({tuple(sorted(side)) for side in result["partnerships"]}) == 1:
        yield "Every team has the same bots, so this shows nothing. Give partners the same bot."
    else:
        yield "No bot did better than luck can explain."
    rows = [
        (each["bot"], str(each["seats"]), percent(each["fair_share"]), figure(each), interval(each))
        for each in bots
    ]
    yield Table(("Bot", "Seats", "By luck", "Wins", _INTERVAL), rows)


def _length(result: Json) -> Iterator[Part]:
    turns = result["turns"]
    if common.completed(result) < common.FEW_GAMES:
        span = between(turns["min"], turns["max"], number)
        yield f"These took {span} turns, with a median of {turns['median']:,}."
        return

    def at(key: str) -> str:
        low, high = turns["intervals"][key]
        if low is None or high is None:
            return f"{turns[key]:,} (too few games to be sure)"
        return f"{turns[key]:,}" + (
            "" if low == high == turns[key] else f" ({between(low, high, number)})"
        )

    yield (
        f"In turns, the median is {at('median')}. Nine games in ten take at most {at('p90')}, and "
        f"99 in 100 at most {at('p99')}. The mean is {estimated(turns)}, and a game has "
        f"{estimated(result['decisions'])} decisions."
    )
    yield common.length_chart({"Games": result})


def _ends(result: Json) -> Iterator[Part]:
    limit = f"the limit of {plural(result['turns']['limit'], 'turn')}"
    if result["unfinished"]:
        yield f"{plural(result['unfinished'], 'game')} never ended, and stopped at {limit}."
    else:
        yield f"Every game{' without a fault' if result['faulted'] else ''} ended before {limit}."
    rows = [(e["label"], f"{e['games']:,}", figure(e), interval(e)) for e in result["ends"]]
    yield Table(("End", "Games", "Share", _INTERVAL), rows)


def _detail(result: Json) -> dict[str, Iterator[Part]]:
    detail = result["detail"]
    whole = [each for each in detail["actions"] if not each["name"].endswith(" (step)")]
    return {
        "Does the leader run away?": _lead(result),
        "How many decisions are real choices?": _choices(detail),
        "Which spaces come up?": _spaces(result),
        "Which cards come up?": _counts(detail["cards"], "Card", ("played", "drawn")),
        "Which actions come up?": _counts(whole, "Action", ("taken", "offered")),
        "Score and metrics": _metrics(result),
    }


def _lead(result: Json) -> Iterator[Part]:
    detail = result["detail"]
    if result["sides"] == 1:
        return
    if not (halfway := detail["halfway_leader_wins"]):
        yield "This game has no score, so nobody can be said to lead."
        return
    changes = f"The lead changes hands {estimated(detail['lead_changes'])} times a game."
    if not halfway["games"]:
        yield f"{changes} No game had a leader at halfway."
        return
    yield (
        f"{changes} The leader at halfway wins {estimated(halfway)} of the "
        f"{plural(halfway['games'], 'game')} that have one."
    )


def _choices(detail: Json) -> Iterator[Part]:
    if detail["real_choice_share"]["share"] is None:
        yield "Nobody was asked to decide anything."
        return
    yield (
        f"{estimated(detail['real_choice_share'])} of decisions offer more than one move: "
        f"{estimated(detail['real_choices'])} a game."
    )


def _spaces(result: Json) -> Iterator[Part]:
    yield from common.heat_maps({result["name"]: result})
    groups = common.spaces_by_count(result)
    for key, spaces in groups.items():
        yield from _counts(spaces, "Space", (key,), are_all=len(groups) == 1)


def _counts(
    things: Sequence[Json], noun: str, keys: Sequence[str], are_all: bool = True
) -> Iterator[Part]:
    keys = [key for key in keys if things and key in things[0]]
    if not keys:
        return
    things = told_apart(things)
    seen = [thing for thing in things if any(thing[key]["total"] for key in keys)]
    seen.sort(key=lambda thing: [-thing[key]["total"] for key in keys])
    rows = [[thing["label"], *(estimated(thing[key]) for key in keys)] for thing in seen]
    if rows:
        headings = [f"{common.SPACE_COUNTS.get(key, key).capitalize()} a game" for key in keys]
        yield Table((noun, *headings), rows)
    if never := [t["label"] for t in things if not any(t[key]["total"] for key in keys)]:
        yield f"Never came up: {joined(never, 30)}."
    unused = [thing["label"] for thing in seen if not thing[keys[0]]["total"]]
    if unused:
        yield f"{keys[-1].capitalize()}, but never {keys[0]}: {joined(unused, 30)}."
    if are_all and not never and not unused:
        yield f"Every {noun.lower()} came up."


def _metrics(result: Json) -> Iterator[Part]:
    detail = result["detail"]
    score = [("final score", detail["score"])] if detail["score"] else []
    return common.metrics([*score, *detail["metrics"].items()])
