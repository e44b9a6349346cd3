"""Lets play stop in the middle of a rule, and go on later from plain data.

Each decision, and each call that can reach one, becomes a numbered point. Its frame is the
number and the locals that are still needed. Going on from a point is a function of its own: the
rest of the rule from there.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from gamekit.cells import Region
from gamekit.ir import build
from gamekit.ir.build import Builder, read
from gamekit.ir.calls import functions_that
from gamekit.ir.liveness import NOTHING, Live, backwards, live_before
from gamekit.ir.nodes import (
    Block,
    Bodies,
    Expr,
    Function,
    Stmt,
    Var,
    breaks,
    jumps_away,
    rewrite,
    statements,
)

CHANCE = -1


@dataclass(frozen=True)
class Point:
    function: Function
    stmt: Stmt
    saved: tuple[Var, ...]


@dataclass
class Framed:
    bodies: Bodies
    waiting: set[Function]
    points: list[Point] = field(default_factory=list)

    def rest(self, number: int, *, again: bool = False) -> Block:
        """What runs after the point; with `again`, from the point's own statement on."""
        rest = _rest(self.bodies[self.points[number].function], number, again)
        assert rest is not None
        return rest


def spread_picked(bodies: Bodies, passed: Collection[Region]) -> None:
    """Marks every local that a picked card can be copied into. Lists travel by `passed`."""
    flows: dict[object, list[object]] = {}

    def flow(x: Expr, into: object) -> None:
        if x.op in ("item", "select"):
            for arg in x.args[:1] if x.op == "item" else x.args[1:]:
                flow(arg, into)
        elif x.op == "var" or (x.op == "load" and x.detail in passed):
            flows.setdefault(x.detail, []).append(into)

    for function, body in bodies.items():
        for stmt in statements(body):
            if stmt.op in ("assign", "each"):
                flow(stmt.args[0], stmt.target)
            elif stmt.op == "append":
                flow(stmt.args[1], stmt.args[0].detail)
            elif stmt.op == "store" and stmt.detail in passed:
                flow(stmt.args[1], stmt.detail)
            elif stmt.op == "return":
                flow(stmt.args[0], function)
            elif stmt.op == "call":
                flows.setdefault(stmt.detail, []).append(stmt.target)
                for param, arg in zip(stmt.detail.params, stmt.args, strict=True):
                    flow(arg, param)
    waiting: list[object] = [each for each in flows if isinstance(each, Var) and each.picked]
    while waiting:
        for each in flows.pop(waiting.pop(), ()):
            waiting.append(each)
            if isinstance(each, Var):
                each.picked = True


def chance_as_decisions(block: Block) -> Block:
    """For manual chance: the menu lists the results, and the answer is a place in the menu."""

    def change(stmt: Stmt) -> Block | None:
        if stmt.op != "chance":
            return None
        assert stmt.target
        _, start, stop, *items = stmt.args
        code, most = Builder(), max(1, stmt.args[2].high - stmt.args[1].low)
        with code.into([]) as listing:
            bounds = items[0] if items else stmt.target
            menu = code.new_list(bounds.low, bounds.high, most)
            with code.range(start, stop) as index:
                code.emit("append", menu, build.item(items[0], index) if items else index)
        answer = Var(0, most)
        code.emit("decide", CHANCE, menu, target=answer, blocks=(listing,), detail=stmt.detail)
        code.assign(stmt.target, build.add(start, read(answer)))
        return code.block

    return rewrite(block, change)


def add_frames(bodies: Bodies) -> Framed:
    waiting = functions_that(bodies, lambda stmt: stmt.op == "decide")
    framed = Framed(dict(bodies), waiting)

    def waits(stmt: Stmt) -> bool:
        return stmt.op == "decide" or (stmt.op == "call" and stmt.detail in waiting)

    def countable(loop: Stmt) -> Block | None:
        if loop.op in ("range", "each") and any(map(waits, statements(loop.blocks[0]))):
            return _with_counter(loop)
        return None

    for function, body in bodies.items():
        if function not in waiting:
            continue
        body = rewrite(body, countable)
        # Frames are the same in every process only if locals have an order.
        order = {var: n for n, var in enumerate((*function.params, *_targets(body)))}

        def number(
            stmt: Stmt, after: Live, function: Function = function, order: dict[Var, int] = order
        ) -> Stmt:
            if waits(stmt):
                needed = after - {stmt.target}
                if stmt.op == "decide":
                    needed |= live_before([stmt], NOTHING)
                saved = tuple(sorted(needed, key=order.__getitem__))
                stmt.point, stmt.saved = len(framed.points), tuple(map(read, saved))
                framed.points.append(Point(function, stmt, saved))
            return stmt

        framed.bodies[function] = backwards(body, number)
    return framed


def _targets(block: Block) -> list[Var]:
    return [stmt.target for stmt in statements(block) if stmt.target]


def _with_counter(loop: Stmt) -> Block:
    """The loop with its place kept in locals, so that a frame can hold it."""
    assert loop.target
    code = Builder()
    items: Expr | None = None
    if loop.op == "range":
        start, stop = loop.args[0], code.keep(loop.args[1])
    else:
        items = loop.args[0]
        if items.op != "var":
            items = code.new_list(items.low, items.high, items.capacity or 0, items)
        start, stop = build.const(0), build.length(items)
    counter = code.variable(start, start.low, max(start.high, stop.high))
    with code.loop():
        code.break_if(build.le(stop, read(counter)))
        code.assign(loop.target, build.item(items, read(counter)) if items else read(counter))
        code.assign(counter, build.add(read(counter), 1))
        code.block += loop.blocks[0]
    return code.block


def _rest(block: Block, number: int, again: bool) -> Block | None:
    for index, stmt in enumerate(block):
        if stmt.point == number:
            return block[index + (not again) :]
        for inner in stmt.blocks:
            rest = _rest(inner, number, again)
            if rest is not None:
                if stmt.op == "loop":
                    rest = _then_round_again(rest, stmt)
                return rest + block[index + 1 :]
    return None


def _then_round_again(rest: Block, loop: Stmt) -> Block:
    if not breaks(rest):
        return [*rest, loop]
    code = Builder()
    if any(jumps_away([stmt]) for stmt in rest):
        # No round follows, so the frame has not kept what one would need.
        with code.loop():
            code.block += rest
        return code.block
    goes_on = code.variable(0, 0, 1)
    with code.loop():
        code.block += rest
        code.assign(goes_on, 1)
        code.emit("break")
    with code.when(read(goes_on)):
        code.block.append(loop)
    return code.block


def suspending(block: Block) -> Block:
    """Each decision as its listing, then a `suspend` unless there is nothing to choose."""

    def change(stmt: Stmt) -> Block | None:
        if stmt.op != "decide":
            return None
        assert stmt.target
        code = Builder()
        code.block += stmt.blocks[0]
        suspend = Stmt("suspend", stmt.args, point=stmt.point, saved=stmt.saved)
        if stmt.target.low >= 0:
            return [*code.block, suspend]
        with code.when(build.lt(0, build.length(stmt.args[1]))):
            code.block.append(suspend)
        code.assign(stmt.target, -1)
        return code.block

    return rewrite(block, change)
