"""The parts that reports on one, two or many games share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gamekit.lab.estimates import Json
from gamekit.lab.measures import ordinal
from gamekit.lab.reports.figures import (
    figure,
    interval,
    joined,
    number,
    percent,
    plural,
)
from gamekit.lab.reports.parts import Alert, Cell, Chart, HeatMaps, Part, Series, Table, Verbatim
from gamekit.model.english import capital
from gamekit.model.nouns import phrase

SPACE_COUNTS = {"arrived": "arrivals", "followed": "visits", "changed": "changes"}
INTERVALS = "Ranges are 95% intervals."
_OUTLIERS = {
    "shortest": "Shortest game, {turns}",
    "longest": "Longest game that ended, {turns}",
    "unfinished": "A game that never ended",
    "rare_end": "A rare end, {name}",
    "most_lead_changes": "Most lead changes, {value}",
    "lowest": "Lowest {name}, {value}",
    "highest": "Highest {name}, {value}",
}
_MOST_FAULT_EXAMPLES = 3
# With fewer, intervals cannot be trusted.
FEW_GAMES = 30


def table_of(result: Json) -> str:
    bots = list(dict.fromkeys(result["bots"]))
    who = f"{bots[0]} bots" if len(bots) == 1 else f"{joined(bots)} in every order"
    if sides := result["partnerships"]:
        teams = [
            f"a team of {joined(side) if len(set(side)) > 1 else side[0] + ' bots'}"
            for side in sides
        ]
        who = f"{' against '.join(teams)}, changing seats"
    return f"{plural(result['players'], 'player')}, {who}, seed {result['seed']}"


@dataclass(frozen=True)
class Rivals:
    """The positions or the teams of a game, and how they do."""

    noun: str
    wins: Sequence[Json]
    fairness: Json


def positions(result: Json) -> Rivals:
    return Rivals("player", result["wins_by_position"], result["fairness"])


def rivals(*results: Json) -> list[Rivals]:
    """What a report leads with: the teams, if every one of these games has as many."""
    teams = [each["teams"] for each in results]
    if all(teams) and len({len(each["wins"]) for each in teams}) == 1:
        return [Rivals("team", each["wins"], each["fairness"]) for each in teams]
    return [positions(each) for each in results]


def has_uneven_teams(result: Json) -> bool:
    return bool(result["teams"]) and len(set(result["teams"]["sizes"])) > 1


def has_unequal_bots(result: Json) -> bool:
    return any(each["verdict"] != "noise" for each in result["wins_by_bot"])


def team_order(result: Json) -> str:
    if has_uneven_teams(result):
        sizes = joined([str(size) for size in result["teams"]["sizes"]])
        return f"The teams have {sizes} players, and are in that order, whoever starts."
    return "Partners win together. The 1st team is that of the 1st player."


def alerts(result: Json) -> Iterator[Part]:
    if result["partial"] and result["games"] == result["requested"]:
        yield Alert("Partial results: stopped while measuring strength.")
    elif result["partial"]:
        done = f"{result['games']:,} of {plural(result['requested'], 'game')}"
        yield Alert(f"Partial results: stopped after {done}.")
    yield from map(Alert, result["notes"])
    if 0 < completed(result) < FEW_GAMES:
        yield Alert(
            f"The figures rest on {plural(completed(result), 'game')}: too few to say much."
        )


def completed(result: Json) -> int:
    return int(result["games"] - result["faulted"])


def fairness(sides: Rivals) -> str:
    if not (found := sides.fairness):
        return "Nobody won a game."
    fair = f"A fair share is {percent(found['fair_share'])}"
    verdicts = [
        f"the {joined([ordinal(n) for n in found[key]])} {verb[len(found[key]) > 1]} {word}"
        for key, word in (("favoured", "favoured"), ("handicapped", "at a disadvantage"))
        for verb in [(f"{sides.noun} is", f"{sides.noun}s are")]
        if found[key]
    ]
    if verdicts:
        size, digits = 100 * found["gap"], 2 if found["gap"] < 0.01 else 1
        gap = f"the widest gap from it is {size:.{digits}f} points"
        return f"Yes: {', and '.join(verdicts)}. {fair}, and {gap}."
    if found["high"] >= found["fair_share"]:
        return "Too few games were won to say."
    each = "team" if sides.noun == "team" else "position"
    within = f"every {each} is within {100 * found['high']:.1f} points of it"
    return f"Not that these games can show. {fair}, and {within}."


def won(result: Json) -> Json:
    """The share of games that anybody won."""
    lost = result["no_winner"]
    return {"share": 1 - lost["share"], "low": 1 - lost["high"], "high": 1 - lost["low"]}


def wins_chart(games: Mapping[str, Rivals]) -> Chart:
    series = [
        Series(name, [x["share"] for x in each.wins], [(x["low"], x["high"]) for x in each.wins])
        for name, each in games.items()
    ]
    last = list(games.values())[-1]
    level = (last.fairness["fair_share"], "fair") if last.fairness else None
    labels = [ordinal(n) for n in range(len(last.wins))]
    title = f"Share of wins, by {'team' if last.noun == 'team' else 'position'}"
    return Chart(title, labels, series, level=level)


def length_chart(results: Mapping[str, Json]) -> Chart:
    return histogram("Share of games, by number of turns", "Turns", "turns", results)


def histogram(title: str, counted: str, key: str, results: Mapping[str, Json]) -> Chart:
    bars = next(iter(results.values()))[key]["histogram"]
    dash = "-" if bars[0]["from"] >= 0 else " to "
    labels = [f"{b['from']}{dash}{b['to']}" if b["to"] > b["from"] else str(b["to"]) for b in bars]
    series = [
        Series(name, [bar["games"] / completed(result) for bar in result[key]["histogram"]])
        for name, result in results.items()
    ]
    return Chart(title, labels, series, histogram_of=counted)


def spaces_by_count(result: Json) -> dict[str, list[Json]]:
    """Changes stand in for arrivals on spaces that are built on and never moved to."""
    spaces = result["detail"]["spaces"]
    keys = [key for key in SPACE_COUNTS if spaces and key in spaces[0]]
    found: dict[str, list[Json]] = {key: [] for key in keys}
    for space in spaces:
        found[next((key for key in keys if space[key]["total"]), keys[0])].append(space)
    return {key: own for key, own in found.items() if own}


def heat_maps(results: Mapping[str, Json]) -> Iterator[Part]:
    """Maps of the same count share a scale."""
    boards: dict[str, dict[str, Sequence[Cell]]] = {}
    for name, result in results.items():
        spaces = [each for each in result["detail"]["spaces"] if each.get("shape", each["at"])]
        for key in spaces_by_count(result) if spaces else ():
            boards.setdefault(key, {})[f"{name}: {SPACE_COUNTS[key]} a game"] = [
                Cell(s["label"], s["title"], s["colour"], s["at"], s.get("shape"), s[key]["mean"])
                for s in spaces
            ]
    yield from map(HeatMaps, boards.values())


def _replay(example: Json) -> Verbatim:
    """The command line adds a `command`, since only it knows where the rules came from."""
    return Verbatim(
        example.get("command") or f"seed {example['seed']}, bots {','.join(example['bots'])}"
    )


def outliers(result: Json, prefix: str = "") -> Iterator[Part]:
    for each in result["outliers"]:
        value = each["value"]
        turns = plural(int(value or 0), "turn")
        ends = {end["end"]: end["label"] for end in result["ends"]}
        name = ends[each["name"]] if each["kind"] == "rare_end" else phrase(each["name"] or "")
        if each["kind"] in ("lowest", "highest"):
            name += " on average" * bool(result["detail"]["metrics"][each["name"]]["by_position"])
        about = _OUTLIERS[each["kind"]].format(turns=turns, name=name, value=number(value))
        yield f"{prefix}{about}:"
        yield _replay(each)


def faults(result: Json, prefix: str = "") -> Iterator[Part]:
    if result["faulted"]:
        yield Alert(
            f"{prefix}{result['faulted']:,} of {plural(result['games'], 'game')} stopped at a "
            "fault in the rules. The other figures leave them out."
        )
    for fault in result["faults"]:
        yield Verbatim(fault["text"])
        yield f"It stopped {plural(fault['games'], 'game')}. To see it happen:"
        yield from map(_replay, fault["examples"][:_MOST_FAULT_EXAMPLES])


def metrics(named: Sequence[tuple[str, Json]]) -> Iterator[Part]:
    def row(name: str, each: Json) -> tuple[str, ...]:
        return name, figure(each), interval(each), f"{each['games']:,}"

    rows = []
    for name, metric in named:
        positions = enumerate(metric["by_position"] or ())
        label = capital(phrase(name))
        rows.append(row(label, metric))
        rows += [row(f"{label}, {ordinal(n)} player", each) for n, each in positions]
    if rows:
        yield Table(("At the end", "Mean", "95% interval", "Games"), rows)
