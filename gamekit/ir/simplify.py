"""Constant folding and range analysis over one function's body.

Lowering checks everything: for none, for overflow, for a field's range. This pass removes the
checks that cannot fail, so it must never change what a program does.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from gamekit.cells import Region, Table
from gamekit.ir import build
from gamekit.ir.build import const, read
from gamekit.ir.hoist import hoist
from gamekit.ir.liveness import prune
from gamekit.ir.nodes import LOOPS, Block, Expr, Stmt, Var, breaks, jumps_away, rewrite, statements
from gamekit.ir.tabulate import tabulate

_MOST_ROUNDS_UNROLLED = 12
_MOST_STATEMENTS_UNROLLED = 60

Known = dict[Var, Expr | None]


def polish(body: Block, params: Sequence[Var]) -> Block:
    """The last word before a back end. One round of simplifying opens the way for another."""
    return rewrite(tabulate(simplify(hoist(simplify(body, params)), params)), _as_extend)


def _as_extend(loop: Stmt) -> Block | None:
    if loop.op != "each" or [stmt.op for stmt in loop.blocks[0]] != ["append"]:
        return None
    items, x = loop.blocks[0][0].args
    copies = items.op == x.op == "var" and x.detail is loop.target
    return [Stmt("extend", (items, loop.args[0]))] if copies else None


def simplify(
    body: Block, params: Iterable[Var], constants: Mapping[Region, Table] | None = None
) -> Block:
    """`constants` holds the regions that never change."""
    return prune(_Simplifier(body, params, constants or {}).block(body))[0]


class _Simplifier:
    def __init__(
        self, body: Block, params: Iterable[Var], constants: Mapping[Region, Table]
    ) -> None:
        self.constants = constants
        self.assignments = Counter(stmt.target for stmt in statements(body))
        self.assignments.update(params)
        # For a local: a constant, or a read of itself or of a twin, with tighter bounds.
        self.known: Known = {}
        self.trail: list[tuple[Var, Expr | None]] = []

    def learn(self, var: Var, value: Expr | None) -> None:
        self.trail.append((var, self.known.get(var)))
        self.known[var] = value

    def apart(self, work: Callable[[], Block]) -> tuple[Block, Known]:
        """Does the work, then unlearns what it learnt and returns that too."""
        mark = len(self.trail)
        block = work()
        learnt = {var: self.known[var] for var, _ in self.trail[mark:]}
        while len(self.trail) > mark:
            var, earlier = self.trail.pop()
            self.known[var] = earlier
        return block, learnt

    def expr(self, x: Expr) -> Expr:
        if x.op == "const":
            return x
        if x.op == "var":
            value = self.known.get(x.detail)
            if value is None:
                return x
            if value.op == "var" and value.detail is not x.detail:
                value = self.expr(value)
            if value.op == "const":
                return value
            return read(value.detail, max(x.low, value.low), min(x.high, value.high))
        args = [self.expr(arg) for arg in x.args]
        if x.op == "load" and x.detail in self.constants:
            return build.lookup(self.constants[x.detail], args[0])
        if all(new is old for new, old in zip(args, x.args, strict=True)):
            return x
        return build.remake(x, args)

    def assume(self, test: Expr) -> None:
        match test.op:
            case "and":
                for part in test.args:
                    self.assume(part)
            case "not" if test.args[0].op == "or":
                for part in test.args[0].args:
                    self.assume(build.not_(part))
            case "not":
                self.narrow(test.args[0], 0, 0)
            case "var":
                self.narrow(test, 1, 1)
            case "lt" | "le":
                (a, b), gap = test.args, int(test.op == "lt")
                self.narrow(a, a.low, b.high - gap)
                self.narrow(b, a.low + gap, b.high)
            case "eq":
                a, b = test.args
                self.narrow(a, b.low, b.high)
                self.narrow(b, a.low, a.high)
            case "ne" if test.args[1].op == "const":
                a, excluded = test.args[0], test.args[1].detail
                self.narrow(a, a.low + (a.low == excluded), a.high - (a.high == excluded))

    def narrow(self, x: Expr, low: int, high: int) -> None:
        # A picked card may be swapped for another while play waits, so its face is never known.
        if x.op != "var" or (x.detail.picked and (low > 0 or high < x.high)):
            return
        x = self.expr(x)
        if x.op == "var":
            self.learn(x.detail, read(x.detail, max(low, x.low), min(high, x.high)))

    def block(self, block: Block) -> Block:
        result: Block = []
        for stmt in block:
            result += self.statement(stmt)
            if jumps_away(result):
                break
        return result

    def statement(self, stmt: Stmt) -> Block:
        if stmt.op == "decide":
            listing = self.block(stmt.blocks[0])
            if jumps_away(listing):
                return listing
            stmt = stmt.changed(stmt.args, (listing,))
        stmt = stmt.changed(tuple(map(self.expr, stmt.args)), stmt.blocks)
        stmt.saved = tuple(map(self.expr, stmt.saved))
        if stmt.op == "if":
            return self.branch(stmt)
        if stmt.op in LOOPS:
            return self.loop(stmt)
        if stmt.op == "store" and stmt.detail in self.constants:
            return []
        if stmt.target and stmt.target.capacity is None:
            self.learn(stmt.target, self.fact(stmt) if stmt.op == "assign" else None)
        return [stmt]

    def fact(self, assignment: Stmt) -> Expr | None:
        var, value = assignment.target, assignment.args[0]
        assert var
        if value.op == "var" and self.assignments[value.detail] == 1:
            return value
        return read(var, value.low, value.high)

    def branch(self, stmt: Stmt) -> Block:
        test = build.as_test(stmt.args[0])
        if test.op == "const":
            return self.block(stmt.blocks[0 if test.detail else 1])

        def side(holds: Expr, block: Block) -> tuple[Block, Known]:
            def work() -> Block:
                self.assume(holds)
                return self.block(block)

            return self.apart(work)

        then, first = side(test, stmt.blocks[0])
        otherwise, second = side(build.not_(test), stmt.blocks[1])
        if jumps_away(then) or jumps_away(otherwise):
            joined = second if jumps_away(then) else first
        else:
            joined = {
                var: _either(var, *(side.get(var, self.known.get(var)) for side in (first, second)))
                for var in first | second
            }
        for var, value in joined.items():
            self.learn(var, value)
        if len(then) == len(otherwise) == 1 and (chosen := _as_select(test, then[0], otherwise[0])):
            return [chosen]
        return [stmt.changed((test,), (then, otherwise))]

    def loop(self, stmt: Stmt) -> Block:
        body, var = stmt.blocks[0], stmt.target
        inside = list(statements(body))
        if stmt.op == "range":
            assert var
            start, stop = stmt.args
            if start.low >= stop.high:
                return []
            if _worth_unrolling(stmt, inside):
                # The copies assign each local again, so none can stand in for another.
                self.assignments.update(each.target for each in inside)
                rounds = range(start.detail, stop.detail)
                return self.block(
                    [each for n in rounds for each in (Stmt("assign", (const(n),), var), *body)]
                )
        for assigned in {each.target for each in inside} | {var}:
            if assigned:
                self.learn(assigned, None)

        def work() -> Block:
            if stmt.op == "range" and var:
                self.learn(var, read(var, stmt.args[0].low, stmt.args[1].high - 1))
            return self.block(body)

        return [stmt.changed(stmt.args, (self.apart(work)[0],))]


def _worth_unrolling(loop: Stmt, inside: Block) -> bool:
    start, stop = loop.args
    if start.op != "const" or stop.op != "const" or breaks(loop.blocks[0]):
        return False
    if any(stmt.op in LOOPS or stmt.op in ("call", "decide", "chance") for stmt in inside):
        return False
    rounds: int = stop.detail - start.detail
    size = sum(stmt.op != "event" for stmt in inside)
    return rounds <= _MOST_ROUNDS_UNROLLED and rounds * size <= _MOST_STATEMENTS_UNROLLED


def _either(var: Var, a: Expr | None, b: Expr | None) -> Expr | None:
    if a is None or b is None:
        return None
    twins = a.op == b.op == "var" and a.detail is b.detail
    return read(a.detail if twins else var, min(a.low, b.low), max(a.high, b.high))


def _as_select(test: Expr, then: Stmt, otherwise: Stmt) -> Stmt | None:
    var = then.target
    if not (then.op == otherwise.op == "assign" and var and var is otherwise.target):
        return None
    if var.capacity is not None or max(then.args[0].depth, otherwise.args[0].depth) > 12:
        return None
    return then.changed((build.select(test, then.args[0], otherwise.args[0]),), ())
