"""What both kinds of experiment add up: for each thing, a gain in wins and the weight behind it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamekit.backends.machines import Machine
from gamekit.cells import Table
from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup, read
from gamekit.ir.nodes import Expr
from gamekit.model.nouns import Zone
from gamekit.model.program import Program
from gamekit.runtime.policies import Policies
from gamekit.runtime.results import ResultTable, Sums

# A whole win. It is small, since sums of squares hold it twice over, times a weight.
WIN = 240


class EffectSums(NamedTuple):
    """Over games. The effect is `gain / weight`, and the rest gives its interval."""

    gain: int
    gain_squares: int
    weight: int
    weight_squares: int
    products: int


def holder(program: Program, zone: Zone, index: Expr) -> Expr | None:
    """The player whose zone it is, if it is anybody's."""
    if zone.scope == "seat":
        return load(program.machinery.sitter, index)
    return index if zone.scope == "player" else None


def share_of_win(code: Builder, program: Program, players: int, player: Expr) -> Expr:
    """At the end of a game, in parts of `WIN`. Partners each have their team's whole share."""
    won, sides = program.machinery.won, min(program.nouns.teams or players, players)
    winners = code.variable(0, 0, sides)
    for side in range(sides):
        code.assign(winners, build.add(read(winners), load(won, side)))
    parts = Table([0, *(WIN // n for n in range(1, sides + 1))])
    return code.keep(build.mul(lookup(parts, read(winners)), load(won, player)))


class Effects:
    """Kept for all the players together and, if the bots differ, for each bot."""

    def __init__(self, results: ResultTable, policies: Policies, name: str, size: int) -> None:
        self.size, self.policies = size, policies
        self.groups = 1 + (len(policies.bots) if len(policies.bots) > 1 else 0)
        cells = self.groups * size
        self.gain, self.weight = (
            results.layout.add(f"{name}: this game's {part}", [0] * max(1, cells), given=True)
            for part in ("gain", "weight")
        )
        self.sums = [Sums(results, f"{name}: {part}", cells) for part in ("gain", "weight", "gap")]

    def clear(self, code: Builder) -> None:
        with code.range(0, self.groups * self.size) as n:
            code.store(self.gain, 0, n)
            code.store(self.weight, 0, n)

    def places(self, code: Builder, player: Expr, thing: Expr) -> Iterator[Expr]:
        yield thing
        if self.groups > 1:
            group = build.add(load(self.policies.seated, player), 1)
            yield code.keep(build.add(build.mul(group, self.size), thing))

    def add(self, code: Builder, player: Expr, thing: Expr, gain: Expr, weight: Expr) -> None:
        for place in self.places(code, player, thing):
            code.increase(self.gain, gain, place)
            code.increase(self.weight, weight, place)

    def commit(self, code: Builder) -> None:
        """Games are what is independent, so a game's players are added up before any squaring."""
        with code.range(0, self.groups * self.size) as n:
            gain, weight = code.keep(load(self.gain, n)), code.keep(load(self.weight, n))
            with code.when(build.or_(build.ne(gain, 0), build.ne(weight, 0))):
                values = gain, weight, code.keep(build.sub(gain, weight))
                for sums, value in zip(self.sums, values, strict=True):
                    sums.add(code, value, n)

    def read(self, machine: Machine) -> list[Sequence[EffectSums]]:
        found = [
            EffectSums(gain[0], gain[1], weight[0], weight[1], (gain[1] + weight[1] - gap[1]) // 2)
            for gain, weight, gap in zip(*(each.read(machine) for each in self.sums), strict=True)
        ]
        return [found[n * self.size : (n + 1) * self.size] for n in range(self.groups)]
