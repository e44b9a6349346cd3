"""Makes everything end: counts work, events, decisions and call depth, where they could run away.

The counting is put in before any optimising, so every engine counts alike. Code whose worst
case is small is charged in one lump to whatever runs it, and costs nothing while it runs.

Events are counted only in a loop or a function that could make too many before it ran out of
steps. The limit on steps holds the others down.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from gamekit import limits
from gamekit.cells import Region
from gamekit.ir import build
from gamekit.ir.build import Builder, load
from gamekit.ir.calls import call_groups, functions_that, recursive
from gamekit.ir.hoist import cannot_fail
from gamekit.ir.nodes import (
    CALLS,
    EDITS,
    LOOPS,
    Block,
    Bodies,
    Expr,
    Function,
    Stmt,
    rewrite,
    statements,
)

_LARGEST_LUMP = 2_000
# A loop seldom runs as long as it could: a hand does not hold the whole deck.
_TYPICAL_SHARE = 4
_ITEMS_A_STEP = 32
# A list in a name has room for thousands and mostly holds a few, so it is charged by its length.
_LONGEST_TAKEN_AS_FULL = 2_000
_ENDLESS = 10**12
_WAYS_OUT = frozenset({"leave", "halt", "decide"})


class Overrun(NamedTuple):
    """Which limit a check guards, and where. `meter` names a region of `Meters`."""

    meter: str
    place: Any
    # For steps and events: a "round", a "call" or a "turn", and what one is charged.
    unit: str = ""
    steps: int = 0
    # It is a loop that has no way out.
    is_endless: bool = False


@dataclass(frozen=True)
class Meters:
    steps: Region
    events: Region
    decisions: Region
    depth: Region
    # Whether an `event` counts towards `MAX_EVENTS`.
    is_logged: Callable[[Stmt], bool]
    # Makes the detail of a `fault`.
    fault: Callable[[Overrun], Any]
    # Is given the cost of whatever is left uncounted, and so runs once for a decision or a turn.
    uncounted: Callable[[int], None] = lambda steps: None


@dataclass(slots=True)
class _Cost:
    """Steps at worst, steps as they are charged, and decisions and events at worst."""

    worst: int = 0
    charged: int = 0
    decisions: int = 0
    events: int = 0

    def __add__(self, other: _Cost) -> _Cost:
        return _Cost(
            self.worst + other.worst,
            self.charged + other.charged,
            self.decisions + other.decisions,
            self.events + other.events,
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
        # The events that are counted, and the calls that were followed to find them.
        self.counted: set[Stmt] = set()

    def run(self) -> Bodies:
        circular = recursive(self.bodies)
        for group in call_groups(self.bodies):
            self.group = group
            for function in group:
                body, cost = self.block(self.bodies[function])
                if function in circular or cost.worst > _LARGEST_LUMP:
                    body = self.charged(body, cost, Overrun("steps", function.place, "call"))
                    cost = _Cost(1, 1, cost.decisions)
                self.bodies[function], self.costs[function] = body, cost
        counts_decisions = self.most_decisions > limits.MAX_DECISIONS_IN_A_TURN

        def change(stmt: Stmt) -> Block | None:
            code = Builder()
            if stmt.op == "guard" and counts_decisions:
                code.store(self.meters.decisions, 0)
            if stmt.op == "event" and stmt in self.counted:
                code.increase(self.meters.events)
            code.block.append(stmt)
            # `end turn` leaves calls without counting back down.
            if stmt.op == "guard" and circular:
                code.store(self.meters.depth, 0)
            if stmt.op == "decide" and stmt.target:
                with code.when(build.le(0, build.read(stmt.target))):
                    if self.counts_steps:
                        code.store(self.meters.steps, 0)
                    if self.counted:
                        code.store(self.meters.events, 0)
                    if counts_decisions:
                        overrun = Overrun("decisions", stmt.place)
                        self.count(code, 1, limits.MAX_DECISIONS_IN_A_TURN, overrun)
            return code.block

        return {function: rewrite(body, change) for function, body in self.bodies.items()}

    def count(self, code: Builder, amount: int, most: int, overrun: Overrun) -> None:
        region = getattr(self.meters, overrun.meter)
        total = code.keep(build.add(load(region), amount))
        code.store(region, total)
        self.check(code, total, most, overrun)

    def check(self, code: Builder, total: Expr, most: int, overrun: Overrun) -> None:
        with code.when(build.lt(most, total)):
            code.emit("fault", detail=self.meters.fault(overrun))

    def check_events(self, body: Block, most: int, overrun: Overrun) -> Block:
        """Has the body's events counted if it could make too many, and gives the check for it."""
        if most <= limits.MAX_EVENTS:
            return []
        waiting = [body]
        while waiting:
            for stmt in statements(waiting.pop()):
                if stmt in self.counted:
                    continue
                if stmt.op == "event" and self.meters.is_logged(stmt):
                    self.counted.add(stmt)
                elif stmt.op in CALLS and self.costs.get(stmt.detail, _Cost()).events:
                    self.counted.add(stmt)
                    waiting.append(self.bodies[stmt.detail])
        code = Builder()
        total = load(self.meters.events)
        self.check(code, total, limits.MAX_EVENTS, overrun._replace(meter="events"))
        return code.block

    def has_way_out(self, loop: Stmt) -> bool:
        """A decision is one: it starts the count again, so this limit is not what stops it."""
        waiting = [(loop.blocks[0], True)]
        while waiting:
            block, is_outermost = waiting.pop()
            for stmt in block:
                if stmt.op in _WAYS_OUT or stmt.op == "return":
                    return True
                if stmt.op in CALLS and stmt.detail in self.stopping:
                    return True
                if stmt.op == "break" and is_outermost:
                    return True
                blocks = stmt.blocks
                if stmt.op == "if" and stmt.args[0].op == "const":
                    blocks = (blocks[not stmt.args[0].detail],)
                waiting += ((inner, is_outermost and stmt.op == "if") for inner in blocks)
        return False

    @cached_property
    def stopping(self) -> set[Function]:
        return functions_that(self.bodies, lambda stmt: stmt.op in _WAYS_OUT)

    def charged(self, body: Block, cost: _Cost, overrun: Overrun) -> Block:
        self.counts_steps = True
        code, overrun = Builder(), overrun._replace(steps=cost.charged + 3)
        self.count(code, overrun.steps, limits.MAX_STEPS, overrun)
        runs_once = self.group == [self.main] and overrun.unit == "call"
        times = 1 if runs_once else limits.MAX_STEPS // overrun.steps
        code.block += self.check_events(body, times * cost.events, overrun)
        for index, stmt in enumerate(body):
            if any(each.op in ("break", "return") for each in statements([stmt])):
                break
            if stmt.op == "decide" and stmt.target:
                # A decision sets the count back to 0, so only the lack of one need be counted.
                self.meters.uncounted(overrun.steps)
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
            return [stmt], _Cost(events=self.meters.is_logged(stmt))
        code = Builder()
        own = self.own_cost(code, stmt)
        block, cost = self.call(stmt, own) if stmt.op in CALLS else self.plain(stmt, own)
        return code.block + block, cost

    def own_cost(self, code: Builder, stmt: Stmt) -> _Cost:
        """One step, and more for long expressions and for running through long lists."""
        parts = list(stmt.args)
        for x in parts:
            parts += x.args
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
        if not stmt.blocks:
            return [stmt], own
        parts = [self.block(inner) for inner in stmt.blocks]
        if stmt.op in LOOPS:
            return self.loop(stmt, parts[0][0], parts[0][1] + _Cost(1, 1))
        costs = [cost for _, cost in parts]
        inner = _Cost(
            max(cost.worst for cost in costs),
            max(cost.charged for cost in costs),
            max(cost.decisions for cost in costs) + (stmt.op == "decide"),
            max(cost.events for cost in costs),
        )
        return [stmt.changed(stmt.args, tuple(block for block, _ in parts))], own + inner

    def call(self, stmt: Stmt, own: _Cost) -> tuple[Block, _Cost]:
        if stmt.detail not in self.group:
            cost = self.costs[stmt.detail]
            if stmt.op == "guard":
                self.most_decisions = max(self.most_decisions, cost.decisions)
            return [stmt], own + cost
        if not stmt.detail.is_counted:
            return [stmt], own + _Cost(decisions=_ENDLESS)
        code = Builder()
        self.count(code, 1, stmt.detail.deepest, Overrun("depth", stmt.place))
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
        overrun = Overrun("steps", stmt.place, "round", cost.charged)
        if self.group == [self.main] and stmt.op == "loop":
            overrun = overrun._replace(unit="turn")
            if rounds * cost.charged <= limits.MAX_STEPS:
                self.meters.uncounted(cost.charged)
                body = self.check_events(body, rounds * cost.events, overrun) + body
                return [stmt.changed(stmt.args, (body,))], _Cost()
        elif worst <= _LARGEST_LUMP:
            charged = cost.charged + rounds * cost.charged // _TYPICAL_SHARE
            lump = _Cost(worst, charged, decisions, rounds * cost.events)
            return [stmt.changed(stmt.args, (body,))], lump
        elif rounds == _ENDLESS:
            overrun = overrun._replace(is_endless=not self.has_way_out(stmt))
        counted = stmt.changed(stmt.args, (self.charged(body, cost, overrun),))
        return [counted], _Cost(1, 1, decisions)
