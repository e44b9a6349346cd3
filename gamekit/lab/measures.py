"""The numbers, one for each game, that two games are compared by."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress

from gamekit.lab.estimates import Contrast
from gamekit.lab.plans import Plan
from gamekit.lab.tallies import Columns
from gamekit.model.english import capital
from gamekit.model.nouns import phrase
from gamekit.model.program import NOBODY_LEFT, TURN_LIMIT
from gamekit.runtime.interface import MISSING, SHARED_SCORE, WHOLE, compiled


@dataclass(frozen=True)
class Measure:
    label: str
    column: str
    is_share: bool = False
    # The values count parts of this.
    scale: int = 1
    convert: Callable[[int], int] | None = None

    def values(self, columns: Columns) -> Sequence[int]:
        column = columns[self.column]
        if self.convert is None:
            return column
        table = {value: self.convert(value) for value in set(column) - {MISSING}}
        table[MISSING] = MISSING
        return list(map(table.__getitem__, column))


def ordinal(position: int) -> str:
    """Position 0 as "1st"."""
    return f"{position + 1}{('st', 'nd', 'rd')[position] if position < 3 else 'th'}"


def wins_of(plan: Plan, position: int) -> Measure:
    label = f"{ordinal(position)} player wins"
    if compiled(plan.game).program.nouns.teams:
        return Measure(label, f"position {position}", True, WHOLE)

    def share(winners: int) -> int:
        return WHOLE // winners.bit_count() if winners >> position & 1 else 0

    return Measure(label, "winners", True, WHOLE, share)


def measures(plan: Plan, ends: dict[str, str]) -> dict[str, Measure]:
    """`ends` has the name and label of each end to count, which this game need not have."""
    program, bulk = compiled(plan.game).program, plan.bulk()

    def ending(label: str, name: str) -> Measure:
        return Measure(label, "end", True, convert=lambda end: int(program.ends[end] == name))

    every = {
        **{
            f"team_{n + 1}": Measure(f"{ordinal(n)} team wins", f"team {n}", True, WHOLE)
            for n in range(plan.teams)
        },
        **{f"position_{n + 1}": wins_of(plan, n) for n in range(plan.players)},
        "no_winner": Measure("Nobody wins", "winners", True, convert=lambda mask: int(not mask)),
        **{f"bot.{n}": Measure(f"{n} wins", f"bot {n}", True, WHOLE) for n in bulk.mixed},
        "turns": Measure("Turns, mean", "turns"),
        "decisions": Measure("Decisions", "decisions"),
        "unfinished": ending("Never ends", program.ends[TURN_LIMIT]),
        **{f"end.{name}": ending(f"Ends: {label}", name) for name, label in ends.items()},
        "real_choices": Measure("Real choices", "real choices"),
        "lead_changes": Measure("Lead changes", "lead changes"),
        "halfway_leader_wins": Measure("Halfway leader wins", "halfway leader won", True),
        "score": Measure("Final score", "score", scale=WHOLE)
        if plan.detail
        else Measure("Final score", SHARED_SCORE),
        **{
            f"metric.{name}": Measure(
                capital(phrase(name)), f"metric {name}", metric.type.name == "bool", WHOLE
            )
            for name, metric in program.metrics.items()
        },
    }
    return {name: each for name, each in every.items() if each.column in bulk.results.columns}


def shared_measures(plans: Sequence[Plan]) -> dict[str, tuple[Measure, Measure]]:
    programs = [compiled(plan.game).program for plan in plans]
    ends = {
        name: label
        for program in programs
        for name, label in list(zip(program.ends, program.end_labels, strict=True))[NOBODY_LEFT:]
    }
    base, variant = (measures(plan, ends) for plan in plans)
    return {name: (base[name], variant[name]) for name in base if name in variant}


def paired(plans: Sequence[Plan], tables: Sequence[Columns]) -> dict[str, Contrast]:
    """A seed is left out if either game met a fault."""
    turns = [table["turns"] for table in tables]
    if any(MISSING in column for column in turns):
        whole = [MISSING not in pair for pair in zip(*turns, strict=True)]
        tables = [{name: list(compress(x, whole)) for name, x in each.items()} for each in tables]
    return {
        name: Contrast.of(base.values(tables[0]), variant.values(tables[1]))
        for name, (base, variant) in shared_measures(plans).items()
    }
