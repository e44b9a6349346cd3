"""The few sentences that open the report on one game."""

from __future__ import annotations

from collections.abc import Iterator

from gamekit.lab.estimates import Json
from gamekit.lab.measures import ordinal
from gamekit.lab.reports import common, strength
from gamekit.lab.reports.figures import estimated, joined, number, percent, plural

# A halfway leader who wins more often than this has left the rest little to play for.
_RUNAWAY = 0.8
_SLIGHT = 0.02


def findings(result: Json) -> Iterator[str]:
    if result["faulted"]:
        yield f"A fault in the rules stopped {plural(result['faulted'], 'game')}."
    if not common.completed(result):
        return
    yield winning(result)
    if (scores := result["scores"]) and scores["min"] == scores["max"]:
        yield f"Every game scores {scores['min']:,}."
    elif scores:
        yield (
            f"The score averages {number(scores['mean'])}, and runs from {scores['min']:,} to "
            f"{scores['max']:,}."
        )
    yield from strength.findings(result)
    turns = result["turns"]
    yield (
        f"A typical game takes {plural(turns['median'], 'turn')}"
        + (
            f", and 1 in 10 takes more than {turns['p90']:,}."
            if turns["p90"] < turns["max"]
            else "."
        )
    )
    if result["unfinished"]:
        yield f"{percent(result['unfinished'] / common.completed(result))} of games never end."
    for bot in result["wins_by_bot"]:
        if bot["verdict"] == "stronger":
            yield (
                f"Skill pays: {bot['bot']} wins {percent(bot['share'])} of games, where luck "
                f"would give it {percent(bot['fair_share'])}."
            )
    halfway = result["detail"] and result["detail"]["halfway_leader_wins"]
    if halfway and (halfway["low"] or 0) > _RUNAWAY and not common.has_unequal_bots(result):
        yield f"Games are settled early: the leader at halfway wins {percent(halfway['share'])}."


def winning(result: Json) -> str:
    """Whether the seats or teams are fair or, with no opponents, how often the game is won."""
    if result["sides"] == 1:
        who = "It is won in" if result["players"] == 1 else "The players win together in"
        return f"{who} {estimated(common.won(result))} of games."
    (sides,) = common.rivals(result)
    if not (fairness := sides.fairness):
        return "Nobody ever wins."
    shares = [each["share"] for each in sides.wins]
    noun, place = sides.noun, "team" if result["teams"] else "seat"
    for key, pick, word in (
        ("favoured", max, "favoured"),
        ("handicapped", min, "behind"),
    ):
        if seats := fairness[key]:
            seat = pick(seats, key=shares.__getitem__)
            who = joined([ordinal(n) for n in seats]) + (
                f" {noun}s are" if seats[1:] else f" {noun} is"
            )
            word = f"slightly {word}" if fairness["gap"] < _SLIGHT else word
            wins = f"the {ordinal(seat)} wins" if seats[1:] else "they win"
            return (
                f"The {who} {word}: {wins} {percent(shares[seat])} of games, where "
                f"{percent(fairness['fair_share'])} would be fair."
            )
    if fairness["high"] >= fairness["fair_share"]:
        return f"Too few games were won to say whether the {place}s are fair."
    if common.has_unequal_bots(result):
        return f"No {place} is shown to be favoured, but unequal bots can hide an edge."
    room = f"{100 * fairness['high']:.1f} points"
    if fairness["high"] > _SLIGHT:
        return f"No {place} is shown to be favoured, but so few games could hide a gap of {room}."
    return f"The {place}s are fair, to within {room}."
