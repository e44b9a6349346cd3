"""Makes everything end: counts work, decisions and call depth, where they could run away.

The counting is put in before any optimising, so every engine counts alike. Code whose worst
case is small is charged in one lump to whatever runs it, and costs nothing while it runs.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gamekit import limits
from gamekit.cells import Region
from gamekit.ir import build
from gamekit.ir.build import Builder, load
from gamekit.ir.calls import call_groups, recursive
from gamekit.ir.hoist import cannot_fail
from gamekit.ir.nodes import CALLS, EDITS, LOOPS, Block, Bodies, Function, Stmt, rewrite, statements

_LARGEST_LUMP = 2_000
# A loop seldom runs as long as it could: a hand does not hold the whole deck.
_TYPICAL_SHARE = 4
_ITEMS_A_STEP = 32
# A list in a name has room for thousands and mostly holds a few, so it is charged by its length.
_LONGEST_TAKEN_AS_FULL = 2_000
_ENDLESS = 10**12


@dataclass(frozen=True)
class Meters:
    steps: Region
    decisions: Region
    depth: Region
    # Makes the detail of a fault from a meter's name and the place that overran it.
    fault: Callable[[str, Any], Any]


@dataclass(frozen=True)
class _Cost:
    worst: int = 0
    charged: int = 0
    decisions: int = 0

    def __add__(self, other: _Cost) -> _Cost:
        return _Cost(
            self.worst + other.worst, self.charged + other.charged, self.decisions + other.decisions
        )


def add_budgets(bodies: Bodies, main: Function, meters: Meters) -> Bodies:
    """`main` holds the loop over turns, with a `guard` for each part of a turn."""
    return _Budgets(bodies, main, meters).run()


class _Budgets:
    def __init__(self, bodies: Bodies, main: Function, meters: Meters) -> None:
        self.bodies = dict(bodies)
        self.main = main
        self.meters = meters
        self.costs: dict[Function, _Cost] = {}
        self.group: list[Function] = []
        self.counts_steps = False
        self.most_decisions = 0

    def run(self) -> Bodies:
        circular = recursive(self.bodies)
        for group in call_groups(self.bodies):
            self.group = group
            for function in group:
                body, cost = self.block(self.bodies[function])
                if function in circular or cost.worst > _LARGEST_LUMP:
                    body = self.charged(body, cost, function.place)
                    cost = _Cost(1, 1, cost.decisions)
                self.bodies[function], self.costs[function] = body, cost
        counts_decisions = self.most_decisions > limits.MAX_DECISIONS_IN_A_TURN

        def change(stmt: Stmt) -> Block | None:
            code = Builder()
            if stmt.op == "guard" and counts_decisions:
                code.store(self.meters.decisions, 0)
            code.block.append(stmt)
            # `end turn` leaves calls without counting back down.
            if stmt.op == "guard" and circular:
                code.store(self.meters.depth, 0)
            if stmt.op == "decide" and stmt.target:
                with code.when(build.le(0, build.read(stmt.target))):
                    if self.counts_steps:
                        code.store(self.meters.steps, 0)
                    if counts_decisions:
                        self.count(code, "decisions", 1, limits.MAX_DECISIONS_IN_A_TURN, stmt.place)
            return code.block

        return {function: rewrite(body, change) for function, body in self.bodies.items()}

    def count(self, code: Builder, meter: str, amount: int, most: int, place: Any) -> None:
        region = getattr(self.meters, meter)
        total = code.keep(build.add(load(region), amount))
        code.store(region, total)
        with code.when(build.lt(most, total)):
            code.emit("fault", detail=self.meters.fault(meter, place))

    def charged(self, body: Block, cost: _Cost, place: Any) -> Block:
        self.counts_steps = True
        code = Builder()
        self.count(code, "steps", cost.charged + 3, limits.MAX_STEPS, place)
        for index, stmt in enumerate(body):
            if any(each.op in ("break", "return") for each in statements([stmt])):
                break
            if stmt.op == "decide" and stmt.target:
                # A decision sets the count back to 0, so only the lack of one need be counted.
                skipped = build.lt(build.read(stmt.target), 0)
                count = Stmt("if", (skipped,), blocks=(code.block, []))
                return [*body[: index + 1], count, *body[index + 1 :]]
        return code.block + body

    def block(self, block: Block) -> tuple[Block, _Cost]:
        result: Block = []
        total = _Cost()
        for stmt in block:
            replacement, cost = self.statement(stmt)
            result += replacement
            total += cost
        return result, total

    def statement(self, stmt: Stmt) -> tuple[Block, _Cost]:
        if stmt.op == "event":
            return [stmt], _Cost()
        code = Builder()
        own = self.own_cost(code, stmt)
        block, cost = self.call(stmt, own) if stmt.op in CALLS else self.plain(stmt, own)
        return code.block + block, cost

    def own_cost(self, code: Builder, stmt: Stmt) -> _Cost:
        """One step, and more for long expressions and for running through long lists."""
        parts = [x for arg in stmt.args for x in arg.walk()]
        scanned = [x.args[0] for x in parts if x.op in ("has", "find", "find_last")]
        if stmt.op in EDITS or stmt.op in ("assign", "store"):
            local_append = stmt.op == "append" and stmt.args[0].op == "var"
            scanned += () if local_append else stmt.args
        worst = items = sum(x.capacity or 0 for x in scanned)
        for x in scanned:
            if (x.capacity or 0) > _LONGEST_TAKEN_AS_FULL and cannot_fail(x):
                code.increase(self.meters.steps, build.div(build.length(x), _ITEMS_A_STEP))
                items -= x.capacity or 0
        steps = 1 + len(parts) // 8
        return _Cost(steps + worst // _ITEMS_A_STEP, steps + items // _ITEMS_A_STEP)

    def plain(self, stmt: Stmt, own: _Cost) -> tuple[Block, _Cost]:
        parts = [self.block(inner) for inner in stmt.blocks]
        if stmt.op in LOOPS:
            return self.loop(stmt, parts[0][0], parts[0][1] + _Cost(1, 1))
        costs = [cost for _, cost in parts] or [_Cost()]
        inner = _Cost(
            max(cost.worst for cost in costs),
            max(cost.charged for cost in costs),
            max(cost.decisions for cost in costs) + (stmt.op == "decide"),
        )
        return [stmt.changed(stmt.args, tuple(block for block, _ in parts))], own + inner

    def call(self, stmt: Stmt, own: _Cost) -> tuple[Block, _Cost]:
        if stmt.detail not in self.group:
            cost = self.costs[stmt.detail]
            if stmt.op == "guard":
                self.most_decisions = max(self.most_decisions, cost.decisions)
            return [stmt], own + cost
        code = Builder()
        self.count(code, "depth", 1, limits.MAX_RECURSION, stmt.place)
        code.block.append(stmt)
        code.increase(self.meters.depth, -1)
        return code.block, own + _Cost(5, 5, _ENDLESS)

    def loop(self, stmt: Stmt, body: Block, cost: _Cost) -> tuple[Block, _Cost]:
        if stmt.op == "range":
            rounds = max(0, stmt.args[1].high - stmt.args[0].low)
        elif stmt.op == "each":
            rounds = stmt.args[0].capacity or 0
        else:
            rounds = _ENDLESS if stmt.detail is None else stmt.detail
        worst, decisions = rounds * cost.worst, min(rounds * cost.decisions, _ENDLESS)
        if self.group == [self.main] and stmt.op == "loop":
            lump, small = _Cost(), rounds * cost.charged <= limits.MAX_STEPS
        else:
            charged = cost.charged + rounds * cost.charged // _TYPICAL_SHARE
            lump, small = _Cost(worst, charged, decisions), worst <= _LARGEST_LUMP
        if small:
            return [stmt.changed(stmt.args, (body,))], lump
        counted = stmt.changed(stmt.args, (self.charged(body, cost, stmt.place),))
        return [counted], _Cost(1, 1, decisions)
