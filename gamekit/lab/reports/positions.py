"""The reports on one position, and on every position of a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from gamekit.lab.estimates import Json
from gamekit.lab.reports import common
from gamekit.lab.reports.figures import estimated, figure, interval, joined, plural, points
from gamekit.lab.reports.parts import Alert, Chart, Part, Report, Series, Table, Verbatim

_SWINGS = 3


def _report(result: Json, games: str) -> Report:
    bots = result["bots"]
    who = f"{bots[0]} bots" if len(set(bots)) == 1 else joined(bots)
    knowing = (
        "Anything hidden is as it truly is."
        if result["as"] is None
        else f"What {result['names'][result['as']]} cannot see is guessed afresh."
    )
    opening: list[Part] = [
        f"{games}, by {who}, seed {result['seed']}. {knowing} {common.INTERVALS}"
    ]
    opening += [Alert("Partial results: stopped before the end.")] if result["partial"] else []
    report = Report(result["name"], [*opening, *map(Alert, result["notes"])])
    if result["faulted"]:
        lost = Alert(f"{plural(result['faulted'], 'game')} were left out for a fault in the rules.")
        report.sections["Faults"] = [lost, *(Verbatim(each["text"]) for each in result["faults"])]
    return report


def position_report(result: Json) -> Report:
    if result["is_over"]:
        winners = [
            name for name, x in zip(result["names"], result["chances"], strict=True) if x["share"]
        ]
        return Report(result["name"], [f"The game is over, and {joined(winners) or 'nobody'} won."])
    report = _report(result, f"{plural(result['games'], 'game')} on from turn {result['turn']:,}")
    if not result["games"]:
        return report
    result = result | {"moves": _told_apart(result["moves"])}
    named = list(zip(result["names"], result["chances"], strict=True))
    report.findings = list(_findings(result, named))
    rows = [(name, figure(each), interval(each)) for name, each in named]
    report.sections["Who is winning?"] = [Table(("Player", "Wins", "95% interval"), rows)]
    if moves := result["moves"]:
        shown = [(x["label"], figure(x), interval(x), x["verdict"]) for x in moves]
        report.sections["What is each move worth?"] = [
            f"How often {result['names'][result['to_move']]} wins, if the bots play on after it.",
            Table(("Move", "Wins", "95% interval", ""), shown, marked=[0]),
        ]
        if begun := [f"“{x['label']}”" for x in moves if not x["is_whole"]]:
            report.sections["What is each move worth?"].append(
                f"There are too many forms of {joined(begun)} to try each. The bots choose one, "
                "and the best may be worth more."
            )
    return report


def _told_apart(moves: list[Json]) -> list[Json]:
    """Copies of a card give moves with one label. They are one row, unless they come out apart."""
    kept: dict[tuple[str, float], Json] = {}
    for move in moves:
        kept.setdefault((move["label"], move["share"]), move)
    labels = Counter(label for label, _ in kept)
    return [
        x | {"label": f"{x['label']} ({x['move']})"} if labels[x["label"]] > 1 else x
        for x in kept.values()
    ]


def _findings(result: Json, named: list[tuple[str, Json]]) -> Iterator[str]:
    name, most = max(named, key=lambda each: each[1]["share"])
    # Partners have the very same chances.
    leaders = [other for other, each in named if each == most]
    is_clear = all(each["high"] < most["low"] for other, each in named if other not in leaders)
    if result["sides"] == 1:
        yield f"From here the game is won {estimated(most)} of the time."
    elif is_clear and len(leaders) < len(named):
        who = f"{joined(leaders)} are" if leaders[1:] else f"{name} is"
        yield f"{who} ahead, winning {estimated(most)} of the games from here."
    else:
        yield "Nobody is clearly ahead."
    if result["as"] is not None and result["to_move"] is None:
        yield f"It is not the move of {result['names'][result['as']]}, so no moves are rated."
    if len(moves := result["moves"]) > 1 and moves[0]["share"] == moves[-1]["share"]:
        yield "With these bots, every move comes out the same."
    elif len(moves) > 1:
        best, mover = moves[0], result["names"][result["to_move"]]
        yield f"The best move for {mover} is “{best['label']}”, which wins {figure(best)}."
        if others := [f"“{each['label']}”" for each in moves if each["verdict"] == "as good"]:
            yield f"Within noise of it: {joined(others, 6)}."


def replay_report(result: Json) -> Report:
    report = _report(result, f"{plural(result['games'], 'game')} on from each move")
    steps, names = result["positions"], result["names"]
    if not steps:
        return report
    report.findings = list(_swings(result))
    lines = [
        Series(name, [each["chances"][n]["share"] for each in steps], colour=result["colours"][n])
        for n, name in enumerate(names)
    ]
    rows = [
        [str(each["move"]), _told(result, each), *map(figure, each["chances"])] for each in steps
    ]
    report.sections["How did the chances move?"] = [
        Chart("Chance to win, after each move", [row[0] for row in rows], lines, is_line=True),
        Table(["Move", "", *names], rows, has_names=False),
    ]
    return report


def _told(result: Json, step: Json) -> str:
    if not step["move"]:
        return "The start"
    who = "Chance" if step["player"] is None else result["names"][step["player"]]
    return f"{who}: {step['label']}" if step["label"] else f"{who} moves"


def _swings(result: Json) -> Iterator[str]:
    """A move's swing takes in the luck that came with it."""
    found = []
    for before, after in pairwise(result["positions"]):
        changes = [
            (new["share"] - old["share"], n)
            for n, (old, new) in enumerate(zip(before["chances"], after["chances"], strict=True))
            if None not in (old["share"], new["share"])
            if new["low"] > old["high"] or new["high"] < old["low"]
        ]
        if changes:
            own = [each for each in changes if each[1] == after["player"]]
            found.append((*max(own or changes, key=lambda each: abs(each[0])), after))
    for change, player, step in sorted(found, key=lambda each: -abs(each[0]))[:_SWINGS]:
        yield (
            f"After move {step['move']} ({_told(result, step)}), the chances of "
            f"{result['names'][player]} change by {points(change)} points, to "
            f"{figure(step['chances'][player])}."
        )
    if not found:
        yield "No one move changed the chances by more than noise."
