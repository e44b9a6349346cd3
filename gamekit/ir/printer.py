"""The IR as text, for tests and for debugging: `print(printed(program.bodies))`.

It is written in Python's syntax, but is never run:

    def pay(v0: int[0:3]):            a local's bounds are given once; both ends are included
        v1: list[0:51, 5] = hand[v0]  a list of at most 5 items; `hand` is a region
        cash[v0] = (5, 7, 9)[v0]      a lookup in a table
"""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator
from typing import Any

from gamekit.cells import WIDEST
from gamekit.ir.nodes import CALLS, MOVED, Block, Bodies, Expr, Function, Stmt, Var

_SIGNS = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "div": "//",
    "mod": "%",
    "eq": "==",
    "ne": "!=",
    "lt": "<",
    "le": "<=",
    "and": "and",
    "or": "or",
}
_LONGEST_TABLE_SHOWN = 12
_LONGEST_NAME = 40


def printed(bodies: Bodies) -> str:
    printer = _Printer()
    return "\n".join(
        "".join(f"{line}\n" for line in printer.function(function, body))
        for function, body in bodies.items()
    )


def first_line(stmt: Stmt) -> str:
    """One statement without its blocks, for a message."""
    return _Printer().heading(stmt)


def _label(detail: Any) -> str:
    """The IR does not look into a site or a fault, so it goes by what they call themselves."""
    return repr(str(getattr(detail, "kind", None) or getattr(detail, "code", detail)))


def _bounds(var: Var) -> str:
    span = f"{var.low}:{var.high}"
    if var.capacity is not None:
        text = f"list[{span}, {var.capacity}]"
    else:
        text = "int" if (var.low, var.high) == (-WIDEST, WIDEST) else f"int[{span}]"
    return f"picked({text})" if var.picked else text


class _Printer:
    def __init__(self) -> None:
        self.names: dict[object, str] = {}
        self.taken = set(keyword.kwlist)
        self.locals: dict[Var, str] = {}

    def name(self, thing: object, wanted: str) -> str:
        if thing not in self.names:
            name = stem = re.sub(r"\W+", "_", wanted[:_LONGEST_NAME]).strip("_")
            count = 1
            while name in self.taken:
                count += 1
                name = f"{stem}_{count}"
            self.names[thing] = name
            self.taken.add(name)
        return self.names[thing]

    def local(self, var: Var) -> str:
        return self.locals.setdefault(var, f"v{len(self.locals)}")

    def declared(self, var: Var) -> str:
        return self.local(var) if var in self.locals else f"{self.local(var)}: {_bounds(var)}"

    def function(self, function: Function, body: Block) -> Iterator[str]:
        self.locals = {}
        if not function.is_counted:
            yield "@uncounted"
        params = ", ".join(map(self.declared, function.params))
        yield f"def {self.name(function, function.name)}({params}):"
        yield from self.block(body)

    def block(self, block: Block) -> Iterator[str]:
        lines = [line for stmt in block for line in self.statement(stmt)]
        return (f"    {line}" for line in lines or ["pass"])

    def statement(self, stmt: Stmt) -> Iterator[str]:
        if stmt.op == "decide" and stmt.target and stmt.target not in self.locals:
            yield self.declared(stmt.target)
        if stmt.op == "decide":
            # The listing runs first, and declares the menu.
            listing = list(self.block(stmt.blocks[0]))
            yield from (self.heading(stmt), *listing)
            return
        yield self.heading(stmt)
        if stmt.blocks:
            yield from self.block(stmt.blocks[0])
        if stmt.op == "if" and stmt.blocks[1]:
            yield from ("else:", *self.block(stmt.blocks[1]))

    def heading(self, stmt: Stmt) -> str:
        text = self.action(stmt, [self.expr(arg) for arg in stmt.args])
        if stmt.target and stmt.op not in ("range", "each", "decide"):
            text = f"{self.declared(stmt.target)} = {text}"
        if stmt.point is not None:
            text += f"  # point {stmt.point} keeps [{', '.join(map(self.expr, stmt.saved))}]"
        return text

    def action(self, stmt: Stmt, args: list[str]) -> str:
        op, listed = stmt.op, ", ".join(args)
        match op, args:
            case "assign", [value]:
                return f"moved({value})" if stmt.detail == MOVED else value
            case "store", [index, value]:
                return f"{self.name(stmt.detail, stmt.detail.name)}[{index}] = {value}"
            case "if", _:
                return f"if {listed}:"
            case "loop", _:
                return "while True:" if stmt.detail is None else f"while at_most({stmt.detail}):"
            case "range" | "each", _ if stmt.target:
                source = f"range({listed})" if op == "range" else listed
                return f"for {self.local(stmt.target)} in {source}:"
            case "decide", _ if stmt.target:
                return f"with decide({listed}) as {self.local(stmt.target)}:"
            case "break" | "return", _:
                return f"{op} {listed}".strip()
            case "event" | "fault", _:
                return f"{op}({', '.join([_label(stmt.detail), *args])})"
        if op in CALLS:
            call = f"{self.name(stmt.detail, stmt.detail.name)}({listed})"
            return call if op == "call" else f"{op}({call})"
        return f"{op}({listed})"

    def expr(self, x: Expr, *, is_operand: bool = False) -> str:
        if x.op == "const":
            return str(x.detail)
        if x.op == "var":
            return self.local(x.detail)
        is_operator = x.op in _SIGNS or x.op in ("not", "select")
        args = [self.expr(arg, is_operand=is_operator) for arg in x.args]
        match x.op, args:
            case "load", [index]:
                return f"{self.name(x.detail, x.detail.name)}[{index}]"
            case "lookup", [index]:
                return self.lookup(x, index)
            case "not", [test]:
                text = f"not {test}"
            case "select", [test, then, otherwise]:
                text = f"{then} if {test} else {otherwise}"
            case op, [left, right] if op in _SIGNS:
                text = f"{left} {_SIGNS[op]} {right}"
            case _:
                return f"{x.op}({', '.join(args)})"
        return f"({text})" if is_operand else text

    def lookup(self, x: Expr, index: str) -> str:
        table = x.detail
        if table.capacity == 0:
            return "[]"
        if len(table.values) * (table.capacity or 1) > _LONGEST_TABLE_SHOWN:
            return f"{self.name(table, 'table')}[{index}]"
        return f"{table.values}[{index}]"
