"""Where a run of games writes its results: a row for each game, and totals kept in IR."""

from __future__ import annotations

import math
from collections.abc import Sequence

from gamekit import limits
from gamekit.backends.machines import Machine
from gamekit.cells import WIDEST, Layout, Region
from gamekit.ir import build
from gamekit.ir.build import Builder, Operand, load
from gamekit.ir.nodes import Expr

MOST_GAMES_A_RUN = 8_192
# Shares and averages are whole numbers of these parts, which any number of players divides.
WHOLE = math.lcm(*range(1, limits.MAX_PLAYERS + 1))
# In a column: this game has no such value.
MISSING = -WIDEST
_CARRY = 2**31


class ResultTable:
    """Columns are made as they are first written."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.rows = layout.add("rows written", [0], 0, MOST_GAMES_A_RUN, given=True)
        self.columns: dict[str, Region] = {}

    def counters(self, name: str, size: int = 1) -> Region:
        return self.layout.add(name, [0] * max(1, size), 0, WIDEST, given=True)

    def write(self, code: Builder, column: str, value: Operand) -> None:
        if column not in self.columns:
            self.columns[column] = self.layout.add(column, [0] * MOST_GAMES_A_RUN, given=True)
        code.store(self.columns[column], value, load(self.rows))


class Sums:
    """The sums of some counts and of their squares. A square takes two cells, to stay exact."""

    def __init__(self, results: ResultTable, name: str, size: int) -> None:
        self.size = size
        self.regions = [
            results.counters(f"{name}: {part}", size) for part in ("sum", "high", "low")
        ]

    def add(self, code: Builder, count: Expr, index: Operand) -> None:
        square = code.keep(build.mul(count, count))
        parts = count, build.div(square, _CARRY), build.mod(square, _CARRY)
        for region, part in zip(self.regions, parts, strict=True):
            code.increase(region, part, index)

    def read(self, machine: Machine) -> Sequence[tuple[int, int]]:
        parts = (machine.read(region, self.size) for region in self.regions)
        return [(total, high * _CARRY + low) for total, high, low in zip(*parts, strict=True)]
