"""What a report says of the strength of cards, spaces and actions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from gamekit.lab.estimates import Json
from gamekit.lab.reports.figures import between, joined, plural, points, told_apart
from gamekit.lab.reports.parts import Alert, Part, Table

_HEADINGS = {
    "cards": "Which cards are too strong?",
    "spaces": "Which spaces are worth owning?",
    "actions": "Which actions pay?",
}
_MEANINGS = {
    "cards": "getting a card, instead of what might have come,",
    "spaces": "coming to own a space, instead of what might have happened,",
    "actions": "taking an action, instead of the best of the others on offer,",
}
_VERDICTS = {"even": "", "unknown": "too rare to say"}
# A good move or a good square is no fault in a game, as a card that wins it can be.
_MILD_VERDICTS = {
    "too strong": "helps a lot",
    "strong": "helps",
    "weak": "hurts",
    "too weak": "hurts a lot",
}
_MOST_NAMED = 4
_POINTS = " points on the chance to win"


def _strongest_first(things: Mapping[str, Json]) -> list[Json]:
    named = told_apart([each | {"name": name} for name, each in things.items()])
    return sorted(named, key=lambda each: (each["effect"] is None, -(each["effect"] or 0)))


def _named(things: Sequence[Json], unit: str) -> str:
    """The unit is given once, with the first."""
    words = [f"{x['label']} ({points(x['effect'])}{unit * (x is things[0])})" for x in things]
    return joined(words, _MOST_NAMED)


def _is_idle(card: Json) -> bool:
    """Held and never played. One that helps all the same, as a prize does, needs no playing."""
    return card.get("played") == 0 and not card["is_never_taken"] and not (card["low"] or 0) > 0


def _is_one_sided(result: Json) -> bool:
    return result["sides"] == 1 and result["no_winner"]["share"] in (0, 1)


def _card_findings(cards: Sequence[Json], who: str, too_much: float) -> Iterator[str]:
    measured = [each for each in cards if each["effect"] is not None]
    strong = [each for each in measured if each["verdict"] == "too strong"]
    weak = [each for each in reversed(measured) if each["verdict"] == "too weak"]
    if strong:
        yield f"Too strong for {who}: {_named(strong, _POINTS)}."
    if weak:
        yield f"Too weak for {who}: {_named(weak, '' if strong else _POINTS)}."
    if measured and not strong and not weak:
        reach = max(max(-each["low"], each["high"]) for each in measured)
        if reach <= too_much:
            yield (
                f"No card is too strong or too weak for {who}: none moves the chance to win by "
                f"more than {100 * reach:.1f} points."
            )
        else:
            yield f"No card is shown to be too strong or too weak for {who} in so few games."
    if untaken := [each["label"] for each in cards if each["is_never_taken"]]:
        yield f"Never taken by {who}, and so never played: {joined(untaken, 2 * _MOST_NAMED)}."
    if unplayed := [each["label"] for each in cards if _is_idle(each)]:
        yield f"Never played by {who}: {joined(unplayed, 2 * _MOST_NAMED)}."


def findings(result: Json, with_spaces: bool = True) -> Iterator[str]:
    if not (found := result["strength"]):
        return
    if _is_one_sided(result):
        outcome = "lost" if result["no_winner"]["share"] else "won"
        yield f"Every game was {outcome}, so strength shows nothing. Try other bots."
        return
    bots = list(dict.fromkeys(result["bots"]))
    lost = result["no_winner"]["share"] or 0
    if result["sides"] == 1 and min(lost, 1 - lost) < found["too_much"]:
        rare = "won" if lost > 0.5 else "lost"
        yield f"So few games are {rare} that even a strong card or action can show little effect."
    for each in result["wins_by_bot"]:
        if each["share"] > 1 - found["too_much"]:
            yield f"The {each['bot']} bot wins so often that a strong card may show no effect."
    for bot in bots:
        own = {
            name: card | (card["by_bot"][bot] if card["by_bot"] else {})
            for name, card in found["cards"].items()
        }
        yield from _card_findings(_strongest_first(own), f"{bot} bots", found["too_much"])
    spaces = [each for each in _strongest_first(found["spaces"]) if (each["low"] or 0) > 0]
    if spaces and with_spaces:
        yield f"The best to own: {_named(spaces[:3], _POINTS)}."


def _verdict(what: str, thing: Json) -> str:
    words = _VERDICTS if what == "cards" else _VERDICTS | _MILD_VERDICTS
    verdict = str(words.get(thing["verdict"], thing["verdict"]))
    if thing.get("is_never_taken"):
        return "never taken"
    return "never played" if _is_idle(thing) and "too " not in thing["verdict"] else verdict


def _range(thing: Json) -> str:
    return "" if thing["effect"] is None else between(thing["low"], thing["high"], points)


def _ranged(thing: Json | None) -> str:
    if thing is None:
        return "absent"
    return points(thing["effect"]) + (f" ({_range(thing)})" if _range(thing) else "")


def _meaning(what: str, found: Json) -> str:
    limit = f" From {100 * found['too_much']:g} points it is too much." if what == "cards" else ""
    return (
        f"How much {_MEANINGS[what]} changes its player's chance to win, in percentage points."
        f"{limit} The intervals all hold together, 95 times in 100."
    )


def _limits(found: Json) -> Iterator[Part]:
    if found["faulted"]:
        yield Alert(
            f"Strength leaves out {plural(found['faulted'], 'game')} that met a fault in the "
            "rules, perhaps on a move that these bots avoid. `gamekit verify` finds such faults."
        )
    if not found["has_replays"]:
        yield "With these bots only drawn cards are measured: not actions, spaces or picked cards."


def sections(result: Json) -> dict[str, list[Part]]:
    if not (found := result["strength"]) or _is_one_sided(result):
        return {}
    made = {_HEADINGS[what]: _one_game(what, found) for what in _HEADINGS if found[what]}
    if not made:
        made["What is strong?"] = ["No card, space or action could be measured."]
    next(iter(made.values())).extend(_limits(found))
    return made


def _too_few(labels: Sequence[str]) -> str:
    return f"There were too few games to measure {joined(labels)}. Play more, with `--games`."


def _one_game(what: str, found: Json) -> list[Part]:
    things = _strongest_first(found[what])
    if all(_verdict(what, each) == _VERDICTS["unknown"] for each in things):
        return [_too_few([each["label"] for each in things])]
    bots = list(things[0]["by_bot"] or ())
    rows = [
        [
            each["label"],
            points(each["effect"]),
            _range(each),
            *(_ranged(each["by_bot"][bot]) for bot in bots),
            _verdict(what, each),
        ]
        for each in things
    ]
    headings = [what[:-1].capitalize(), "Effect", "95% interval", *(f"For {b}" for b in bots), ""]
    marked = [n for n, each in enumerate(things) if what == "cards" and "too " in each["verdict"]]
    return [
        _meaning(what, found),
        Table(headings, rows, marked, effects=[_bar(each) for each in things]),
    ]


def _bar(thing: Json) -> tuple[float, float, float] | None:
    return None if thing["effect"] is None else (thing["low"], thing["effect"], thing["high"])


def side_by_side(base: Json, variant: Json) -> dict[str, list[Part]]:
    """The sections for a comparison."""
    before, after = base["strength"], variant["strength"]
    if not before or not after or (_is_one_sided(base) and _is_one_sided(variant)):
        return {}
    made: dict[str, list[Part]] = {}
    for what, heading in _HEADINGS.items():
        rows = []
        for thing in _strongest_first(before[what] | after[what]):
            old, new = (side[what].get(thing["name"]) for side in (before, after))
            rows.append(
                [thing["label"], _ranged(old), _ranged(new), _verdict(what, new) if new else ""]
            )
        if rows and all(
            x["effect"] is None for side in (before, after) for x in side[what].values()
        ):
            made[heading] = [_too_few([row[0] for row in rows])]
        elif rows:
            headings = what[:-1].capitalize(), "Base", "Variant", "Now"
            marked = [n for n, row in enumerate(rows) if row[-1] in ("too strong", "too weak")]
            made[heading] = [_meaning(what, after), Table(headings, rows, marked)]
    if made:
        next(iter(made.values())).extend(dict.fromkeys([*_limits(before), *_limits(after)]))
    return made
