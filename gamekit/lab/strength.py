"""How much getting a card, owning a space or taking an action changes a player's chance to win."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gamekit.lab.chunks import Brake, Chunk, Job, games_of, runner_for
from gamekit.lab.details import action_labels
from gamekit.lab.estimates import RISK, Json, Moments, Pairs, critical, tidy
from gamekit.lab.plans import Plan
from gamekit.lab.tallies import Tally, add_each
from gamekit.lab.workers import Workers
from gamekit.model.nouns import Thing
from gamekit.runtime.interface import (
    MOST_GAMES_A_RUN,
    EffectSums,
    Experiment,
    compiled,
    faces,
    owner_field,
)

# An effect that is real, and at least this large, is too large.
TOO_MUCH = 0.05
# Draws cost little to measure, so more games are played until they are known this closely.
WANTED_MARGIN = 0.01
_MOST_TIMES_THE_GAMES = 6
# With less than this many games' worth of evidence, no interval can be trusted.
_LEAST_EVIDENCE = 20
_WAYS = ("drawn", "taken", "spaces", "actions")


@dataclass(frozen=True)
class StrengthJob(Job):
    # About how often a player of each bot wins.
    usual: tuple[float, ...] = ()
    replays: bool = True
    # The games that earlier runs have played.
    skipped: int = 0

    @property
    def largest_chunk(self) -> int:
        return MOST_GAMES_A_RUN

    def play(self, first: int, games: int, brake: Brake) -> Chunk:
        (plan,), tally = self.plans, Tally()
        runner, chunk = runner_for(lambda: experiment_of(plan)), Chunk(games, [tally])
        experiment = experiment_of(plan)
        experiment.prepare(runner.machine, self.usual, self.replays)
        with chunk.timed(), brake.watching(runner):
            for rows, fault in games_of(plan, runner, self.skipped + first, games, brake):
                if fault:
                    tally.add_fault(fault, rows.first + rows.count)
        found = experiment.read(runner.machine)
        for way in _WAYS:
            for group, things in enumerate(getattr(found, way)):
                for n, sums in enumerate(things):
                    chunk.sums[way, group, n] = _as_pairs(sums)
        for n, count in enumerate(found.dealt):
            chunk.sums["dealt", n] = count
        for what, groups in (("played", found.played), ("got", found.got)):
            for group, counts in enumerate(groups):
                chunk.sums |= {(what, group, n): count for n, count in enumerate(counts)}
        return chunk


def _as_pairs(sums: EffectSums) -> Pairs:
    gain, weight = Moments(0, *sums[:2]), Moments(0, *sums[2:4])
    return Pairs(gain, weight, sums.products)


def experiment_of(plan: Plan) -> Experiment:
    return plan.compiled_as(Experiment, detail=False)


def add_strength(plan: Plan, played: Json, workers: Workers) -> None:
    """To the summary of a plain run. It stays None if the run is stopped before this begins."""
    played["strength"] = _measured(plan, played, workers)
    played["partial"] = played["partial"] or workers.stopped


def _measured(plan: Plan, played: Json, workers: Workers) -> Json | None:
    games, usual = played["games"], _usual_wins(plan, played)
    if workers.stopped:
        return None
    experiment_of(plan)
    outcome = workers.run(StrengthJob((plan,), usual=usual), games)
    sums, done, faulted = outcome.sums, outcome.games, outcome.tallies[0].faulted
    notes, most = outcome.notes, games * (1 if plan.python_bots else _MOST_TIMES_THE_GAMES)
    while done < most and not workers.stopped:
        if (margin := _widest_margin(plan, sums)) <= WANTED_MARGIN:
            break
        # A little over what should do, so that once is usually enough.
        more = min(most, math.ceil(done * 1.1 * (margin / WANTED_MARGIN) ** 2)) - done
        extra = workers.run(StrengthJob((plan,), usual=usual, replays=False, skipped=done), more)
        add_each(sums, extra.sums)
        done, faulted = done + extra.games, faulted + extra.tallies[0].faulted
        notes += extra.notes
    played["notes"] += notes
    if not done:
        return None
    return {
        "games": done,
        "faulted": faulted,
        "has_replays": not plan.python_bots,
        "too_much": TOO_MUCH,
        "cards": _cards(plan, sums),
        "spaces": _spaces(plan, sums),
        "actions": _actions(plan, sums),
    }


def _usual_wins(plan: Plan, played: Json) -> tuple[float, ...]:
    mean = sum(each["share"] or 0 for each in played["wins_by_position"]) / plan.players
    by_bot = {
        each["bot"]: min(1.0, mean * each["share"] / each["fair_share"])
        for each in played["wins_by_bot"]
        if each["fair_share"]
    }
    return tuple(by_bot.get(bot, mean) for bot in dict.fromkeys(plan.bots))


def _has_evidence(sums: Pairs) -> bool:
    weight = sums.second
    return weight.total > 0 and weight.total**2 >= _LEAST_EVIDENCE * weight.squares


def _effect(sums: Pairs, among: int) -> Json:
    """The intervals of `among` things all hold together 95 times in 100."""
    if not _has_evidence(sums):
        return {"effect": None, "low": None, "high": None, "verdict": "unknown"}
    gain, weight = sums.first, sums.second
    evidence, effect = weight.total**2 / weight.squares, gain.total / weight.total
    residual = gain.squares - 2 * effect * sums.products + effect**2 * weight.squares
    # A rare swing may not have come up yet, so allow for one game that has it.
    variance = max(0.0, residual) / weight.total**2 + 1 / evidence**2
    margin = critical(int(evidence), RISK / max(1, among)) * math.sqrt(variance)
    low, high, effect = (max(-1.0, min(1.0, effect + x)) for x in (-margin, margin, 0))
    verdict = "strong" if low > 0 else "weak" if high < 0 else "even"
    if verdict != "even" and abs(effect) >= TOO_MUCH:
        verdict = f"too {verdict}"
    return {"effect": tidy(effect), "low": tidy(low), "high": tidy(high), "verdict": verdict}


def _rows(plan: Plan, sums: dict[Any, Any], things: Sequence[tuple[str, int]]) -> Iterator[Json]:
    """Each thing is a way of measuring it, and its number."""
    bots = experiment_of(plan).mixed
    among = sum(_has_evidence(sums[way, 0, n]) for way, n in things)
    for way, n in things:
        by_bot = {
            bot: _effect(sums[way, group, n], among * len(bots))
            for group, bot in enumerate(bots, 1)
        }
        yield _effect(sums[way, 0, n], among) | {"by_bot": by_bot or None}


def _cards(plan: Plan, sums: dict[Any, Any]) -> Json:
    """A card that players buy or pick is measured by that, and not by drawing it later."""
    nouns = compiled(plan.game).program.nouns
    cards = {n: card for n, card in enumerate(faces(nouns)[0]) if card.count}
    ways = [
        ("taken" if sums["taken", 0, n].second.total and not sums["dealt", n] else "drawn", n)
        for n in cards
    ]
    # Prizes, land and the like are never played, and that is no finding.
    sorts = _sorts(cards)
    played = [n for n in cards if sums["played", 0, n]]
    playable = {sorts[n] for n in played} | {(cards[n].deck, ()) for n in played}
    # Where some cards of a deck are bought, one that nobody has in any way was passed over.
    on_sale = {cards[n].deck for way, n in ways if way == "taken"}
    found = {}
    for (way, n), row in zip(ways, _rows(plan, sums, ways), strict=True):
        for group, each in enumerate([row, *(row["by_bot"] or {}).values()]):
            each["played"] = sums["played", group, n] if sorts[n] in playable else None
            is_had = any(sums[what, group, n] for what in ("got", "played")) or sums["dealt", n]
            is_had = is_had or sums["drawn", group, n].second.total
            each["is_never_taken"] = cards[n].deck in on_sale and not is_had
        found[cards[n].name] = {"label": cards[n].label, "how": way, **row}
    return found


def _sorts(cards: Mapping[int, Thing]) -> dict[int, object]:
    """What each card has in common with those like it: its kinds, or if it is alone, its deck."""
    sizes = Counter(card.kinds for card in cards.values())
    return {
        n: (card.deck, card.kinds if sizes[card.kinds] > 1 else ()) for n, card in cards.items()
    }


def _widest_margin(plan: Plan, sums: dict[Any, Any]) -> float:
    cards = _cards(plan, sums).values()
    drawn = [each for each in cards if each["how"] == "drawn" and each["effect"] is not None]
    return max(((each["high"] - each["low"]) / 2 for each in drawn), default=0.0)


def _spaces(plan: Plan, sums: dict[Any, Any]) -> Json:
    nouns = compiled(plan.game).program.nouns
    if not (owner := owner_field(nouns)) or plan.python_bots:
        return {}
    owned = [n for n in range(len(nouns.spaces)) if owner.holders is None or n in owner.holders]
    rows = _rows(plan, sums, [("spaces", n) for n in owned])
    return {
        nouns.spaces[n].name: {"label": nouns.spaces[n].label, **row}
        for n, row in zip(owned, rows, strict=True)
    }


def _actions(plan: Plan, sums: dict[Any, Any]) -> Json:
    """One that is never offered beside another has nothing to be compared with."""
    names, labels = experiment_of(plan).actions, action_labels(plan)
    offered = [n for n in range(len(names)) if sums["actions", 0, n].second.total]
    rows = _rows(plan, sums, [("actions", n) for n in offered])
    return {
        names[n]: {"label": labels[names[n]], **row} for n, row in zip(offered, rows, strict=True)
    }
