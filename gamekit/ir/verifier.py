"""Checks that IR is well formed. Tests run it after each pass; loading a game does not.

It shares no analysis with the passes that it checks, apart from the graph of calls.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import NoReturn

from gamekit.cells import Region, Table
from gamekit.ir.calls import callees, functions_that, recursive, region_written
from gamekit.ir.nodes import (
    CALLS,
    EDITS,
    JUMPS,
    LOOPS,
    Block,
    Bodies,
    Expr,
    Function,
    Stmt,
    Var,
    statements,
)
from gamekit.ir.printer import first_line

_UNWINDING = ("leave", "halt", "guard", "play")


class Stage(Enum):
    """How far code has come. Each value lists the statements that it cannot hold."""

    # Anywhere between two passes over one body.
    ANY = ()
    # From lowering, up to `optimise`.
    LOWERED = ("suspend",)
    # After `optimise` and `add_frames`.
    OPTIMISED = (*_UNWINDING, "suspend")
    # For the Python back end behind a State.
    STEPPED = (*_UNWINDING, "decide", "restore")
    # For either back end, with bots in IR.
    UNATTENDED = (*_UNWINDING, "decide", "suspend", "event")


class MalformedIR(Exception):
    """A mistake of the compiler's, never of an author's."""


def _shapes(table: Mapping[str, str]) -> dict[str, list[str]]:
    return {op: shape.split("|") for ops, shape in table.items() for op in ops.split()}


# Each operand is a number (n) or a list (l).
_EXPRESSIONS = _shapes(
    {
        "const var": "",
        "load lookup not": "n",
        "add sub mul div mod min max eq ne lt le and or mix": "nn",
        "select": "nnn",
        "length top": "l",
        "item has find find_last": "ln",
    }
)
_STATEMENTS = _shapes(
    {
        "loop break leave halt fault restore": "",
        "if return": "n",
        "range": "nn",
        "each sort": "l",
        "assign": "n|l",
        "store": "nn|nl",
        "append insert_sorted remove": "ln",
        "insert": "lnn",
        "extend": "ll",
        "chance": "nnn|nnnl",
        "decide suspend": "nl",
    }
)
_DETAILS: dict[str, type] = {
    "const": int,
    "var": Var,
    "load": Region,
    "lookup": Table,
    "store": Region,
    **dict.fromkeys(CALLS, Function),
}
_BLOCKS = {"if": 2, "decide": 1, **dict.fromkeys(LOOPS, 1)}
_WITH_TARGET = frozenset({"assign", "range", "each", "call", "chance", "decide"})

# The locals that are sure to have a value. None where control cannot come.
Assigned = frozenset[Var] | None


def verify(bodies: Bodies, stage: Stage) -> None:
    """Raises `MalformedIR` at the first mistake in a whole program."""
    for function, body in bodies.items():
        if any(param.capacity is not None for param in function.params):
            raise MalformedIR(f"{function.name}: a list cannot be a parameter")
        if _Checker(function.name, stage).block(body, frozenset(function.params)) is not None:
            raise MalformedIR(f"{function.name}: it can finish without a `return`")
        for callee in callees(body):
            if callee not in bodies:
                raise MalformedIR(f"{function.name}: it calls {callee.name}, which has no body")
    uncounted = {
        function: [s for s in statements(body) if s.op in CALLS and not s.detail.is_counted]
        for function, body in bodies.items()
    }
    for function in recursive(uncounted):
        raise MalformedIR(f"{function.name}: it can call itself with no call being counted")


def verify_body(body: Block, given: Iterable[Var], stage: Stage = Stage.ANY) -> None:
    """For part of a program. `given` are the locals that have values when it begins."""
    _Checker("a body", stage).block(body, frozenset(given))


def verify_frames(bodies: Bodies) -> None:
    """After `add_frames`: play can stop only at points, and go on with what each one keeps."""
    waiting = functions_that(bodies, lambda stmt: stmt.op == "decide")
    numbers: set[int | None] = set()
    for function, body in bodies.items():
        checker = _Checker(function.name, Stage.OPTIMISED, forgets_at_points=True)
        for stmt in statements(body):
            checker.stmt = stmt
            waits = stmt.op == "decide" or (stmt.op == "call" and stmt.detail in waiting)
            if waits != (stmt.point is not None):
                checker.fail("just the statements that can wait have a point")
            if waits and stmt.point in numbers:
                checker.fail("another statement has the same point")
            numbers.add(stmt.point)
            inside = statements(stmt.blocks[0]) if stmt.op in ("range", "each") else ()
            if any(each.point is not None for each in inside):
                checker.fail("a frame cannot keep the place of this loop")
        checker.block(body, frozenset(function.params))


def _shape(args: Iterable[Expr]) -> str:
    return "".join("n" if arg.capacity is None else "l" for arg in args)


def _both(first: Assigned, second: Assigned) -> Assigned:
    return second if first is None else first if second is None else first & second


class _Checker:
    def __init__(self, name: str, stage: Stage, forgets_at_points: bool = False) -> None:
        self.name, self.stage, self.forgets_at_points = name, stage, forgets_at_points
        # For each loop that is open, what is assigned at every `break` so far.
        self.breaks: list[Assigned] = []
        self.stmt = Stmt("break")

    def fail(self, problem: str) -> NoReturn:
        try:
            where = first_line(self.stmt)
        except AttributeError:
            where = self.stmt.op
        raise MalformedIR(f"{self.name}: {problem}, in `{where}`")

    def block(self, block: Block, assigned: Assigned) -> Assigned:
        for stmt in block:
            self.stmt = stmt
            self.check_shape(stmt)
            assigned = self.flow(stmt, assigned)
        return assigned

    # --- One statement by itself

    def check_node(self, node: Expr | Stmt, shapes: list[str] | None) -> None:
        if not isinstance(node.detail, _DETAILS.get(node.op, object)):
            self.fail(f"the detail of `{node.op}` is not a {_DETAILS[node.op].__name__}")
        if shapes is None:
            self.fail(f"there is no operation `{node.op}`")
        for arg in node.args:
            self.check_node(arg, _EXPRESSIONS.get(arg.op))
            if arg.low > arg.high:
                self.fail(f"no value lies within the bounds of `{arg.op}`")
        if (shape := _shape(node.args)) not in shapes:
            self.fail(f"`{node.op}` takes ({' or '.join(shapes)}), not ({shape})")

    def check_shape(self, stmt: Stmt) -> None:
        op, args = stmt.op, stmt.args
        if op in self.stage.value:
            self.fail(f"no `{op}` is left in {self.stage.name.lower()} code")
        if op in CALLS:
            self.check_node(stmt, ["n" * len(getattr(stmt.detail, "params", ()))])
        else:
            self.check_node(stmt, [_shape(args)] if op == "event" else _STATEMENTS.get(op))
        if len(stmt.blocks) != _BLOCKS.get(op, 0):
            self.fail(f"`{op}` has {_BLOCKS.get(op, 0)} blocks")
        # What was a `guard` or a `play` is a call whose result nobody wants.
        if (stmt.target is not None) != (op in _WITH_TARGET) and op != "call":
            self.fail(f"`{op}` has {'a' if op in _WITH_TARGET else 'no'} target")
        if holder := stmt.detail if op == "store" else stmt.target:
            is_list = op in ("assign", "store") and args[-1].capacity is not None
            if is_list != (holder.capacity is not None):
                self.fail("a list and a number cannot take each other's place")
        if op in EDITS and args[0].op == "lookup":
            self.fail("a table cannot be changed")
        if op == "chance" and args[0].op != "load":
            self.fail("a stream is a cell")
        if op == "decide":
            for each in statements(stmt.blocks[0]):
                if each.op in ("decide", "chance", "return", "leave", "halt"):
                    self.fail(f"a listing cannot hold a `{each.op}`")
        if op == "each" and self.stage not in (Stage.ANY, Stage.LOWERED):
            for each in statements(stmt.blocks[0]):
                edited = each.args[0].detail if each.op in EDITS else region_written(each)
                if args[0].detail in (edited, each.target):
                    self.fail("the list changes under this loop")

    # --- What has a value where

    def flow(self, stmt: Stmt, assigned: Assigned) -> Assigned:
        if stmt.op == "decide":
            outer, self.breaks = self.breaks, []
            assigned = self.block(stmt.blocks[0], assigned)
            self.stmt, self.breaks = stmt, outer
        reads = frozenset[Var]().union(*(arg.reads for arg in (*stmt.args, *stmt.saved)))
        if assigned is not None and not reads <= assigned:
            self.fail("a local is read that may have no value")
        if self.forgets_at_points and stmt.point is not None and assigned is not None:
            assigned = frozenset[Var]().union(*(each.reads for each in stmt.saved))
            if stmt.op == "decide":
                # A waiting decision is listed again from its frame.
                self.block(stmt.blocks[0], assigned)
        if stmt.op == "break":
            if not self.breaks:
                self.fail("this is not in a loop")
            self.breaks[-1] = _both(self.breaks[-1], assigned)
        if stmt.op in JUMPS:
            return None
        if stmt.op == "if":
            return _both(*(self.block(inner, assigned) for inner in stmt.blocks))
        after = assigned | {stmt.target} if assigned is not None and stmt.target else assigned
        if stmt.op not in LOOPS:
            return after
        self.breaks.append(None)
        # A point in one round can forget what the next would read.
        while (again := _both(after, self.block(stmt.blocks[0], after))) != after:
            after = again
        broken = self.breaks.pop()
        return broken if stmt.op == "loop" else assigned
