"""The report on bots that think more and more."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gamekit.lab.estimates import Json
from gamekit.lab.measures import ordinal
from gamekit.lab.reports import common
from gamekit.lab.reports.figures import estimated, figure, interval, joined, number, percent, plural
from gamekit.lab.reports.findings import winning
from gamekit.lab.reports.parts import Alert, Chart, Part, Report, Series, Table

_VERDICTS = {"stronger": "pays", "noise": "only noise", "weaker": "does worse"}


def results_of(ladder: Json) -> list[Json]:
    return [
        rung[key] for rung in ladder["rungs"] for key in ("alike", "against_below") if rung[key]
    ]


def ladder_report(result: Json) -> Report:
    size = f"{plural(result['games'], 'game')} at each table, {plural(result['players'], 'player')}"
    opening: list[Part] = [f"{size}, seed {result['seed']}. {common.INTERVALS}"]
    opening += [Alert("Partial results: stopped before the top.")] if result["partial"] else []
    opening += dict.fromkeys(Alert(note) for each in results_of(result) for note in each["notes"])
    report = Report(result["name"], opening)
    report.sections["Faults"] = [
        part
        for each in results_of(result)
        for part in common.faults(each, f"With {each['bots'][0]}, ")
    ]
    if rungs := [rung for rung in result["rungs"] if common.completed(rung["alike"])]:
        steps = [
            wins[0] | {"below": below["bot"]}
            for below, rung in pairwise(rungs)
            if (wins := rung["against_below"] and rung["against_below"]["wins_by_bot"])
        ]
        report.findings = list(_findings(rungs, steps))
        report.sections["Does thinking pay?"] = list(
            _steps(steps, bool(rungs[0]["alike"]["teams"]))
        )
        has_rivals = rungs[0]["alike"]["sides"] > 1
        heading = "Do the seats stay fair?" if has_rivals else "How often is it won?"
        report.sections[heading] = list(_tables(rungs, has_rivals))
    return report


def _findings(rungs: Sequence[Json], steps: Sequence[Json]) -> Iterator[str]:
    paying = [step for step in steps if step["verdict"] == "stronger"]
    if paying:
        top, extent = (
            paying[-1],
            "at every step" if paying == steps else f"up to {paying[-1]['bot']}",
        )
        yield (
            f"Thinking pays {extent}: {top['bot']} wins {percent(top['share'])} of games against "
            f"{top['below']}, where luck would give it {percent(top['fair_share'])}."
        )
    if flat := [step["bot"] for step in steps if step not in paying]:
        yield f"These games do not show that {joined(flat)} did better than the bot below."
    for rung in (rungs[0], *rungs[1:][-1:]):
        scores = rung["alike"]["scores"]
        score = f" The score averages {number(scores['mean'])}." if scores else ""
        yield f"With {rung['bot']} bots: {winning(rung['alike'])}{score}"


def _steps(steps: Sequence[Json], has_teams: bool) -> Iterator[Part]:
    if not steps:
        return
    place = "plays for one whole team" if has_teams else "takes one seat"
    yield f"Each bot {place} at a table of the bot below it."
    rows = [
        (
            x["bot"],
            x["below"],
            percent(x["fair_share"]),
            figure(x),
            interval(x),
            _VERDICTS[x["verdict"]],
        )
        for x in steps
    ]
    yield Table(("Bot", "Against", "By luck", "Wins", "95% interval", ""), rows)


def _tables(rungs: Sequence[Json], has_rivals: bool) -> Iterator[Part]:
    results = [rung["alike"] for rung in rungs]
    sides = common.rivals(*results)
    shares = [each.wins for each in sides] if has_rivals else [[common.won(x)] for x in results]
    team = " team" if results[0]["teams"] else ""
    headings = (
        [f"{ordinal(n)}{team} wins" for n in range(len(shares[0]))] if has_rivals else ["Won"]
    )
    rows = [
        [rung["bot"], *map(estimated, own), number(result["turns"]["median"])]
        + ([number(result["scores"]["mean"])] if result["scores"] else [])
        for rung, result, own in zip(rungs, results, shares, strict=True)
    ]
    yield "Every seat has the same bot."
    yield Table(
        ["Bot", *headings, "Median turns", *["Mean score"] * bool(results[0]["scores"])], rows
    )
    firsts, fairness = [own[0] for own in shares], sides[-1].fairness
    yield Chart(
        f"The first {sides[0].noun}'s share of wins" if has_rivals else "Share of games won",
        [rung["bot"] for rung in rungs],
        [Series("Wins", [x["share"] for x in firsts], [(x["low"], x["high"]) for x in firsts])],
        level=(fairness["fair_share"], "fair") if fairness else None,
    )
