"""Works out in advance whatever depends on one card, one space or one small number alone."""

from __future__ import annotations

import operator
from collections.abc import Callable

from gamekit.cells import Table
from gamekit.ir import build
from gamekit.ir.nodes import Block, Expr, Stmt, rewrite

_LARGEST_TABLE = 256
_FEWEST_STEPS_SAVED = 2

_OPERATIONS: dict[str, Callable[..., int]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "mod")},
    **{name: getattr(operator, name) for name in ("eq", "ne", "lt", "le")},
    "div": operator.floordiv,
    "not": operator.not_,
    "and": operator.and_,
    "or": operator.or_,
    "min": min,
    "max": max,
    "select": lambda test, then, otherwise: then if test else otherwise,
}


def tabulate(block: Block) -> Block:
    def change(stmt: Stmt) -> Block | None:
        if all(arg.depth <= _FEWEST_STEPS_SAVED for arg in stmt.args):
            return None
        return [stmt.changed(tuple(map(_tabulated, stmt.args)), stmt.blocks)]

    return rewrite(block, change)


def _tabulated(x: Expr) -> Expr:
    if x.depth <= _FEWEST_STEPS_SAVED or not x.reads:
        return x
    if len(x.reads) == 1 and x.capacity is None:
        parts = list(x.walk())
        reads = [part for part in parts if part.op == "var"]
        low, high = min(each.low for each in reads), max(each.high for each in reads)
        if low >= 0 and high < _LARGEST_TABLE and all(map(is_arithmetic, parts)):
            values = [min(max(int(n), x.low), x.high) for n in values_of(x, range(low, high + 1))]
            table = Table(values[:1] * low + values)
            return build.lookup(table, build.read(reads[0].detail, low, high))
    return build.remake(x, [_tabulated(arg) for arg in x.args])


def is_arithmetic(x: Expr) -> bool:
    if x.op in ("div", "mod"):
        return x.args[1].op == "const" and x.args[1].detail != 0
    return x.capacity is None and (x.op in _OPERATIONS or x.op in ("var", "const", "lookup"))


def values_of(x: Expr, given: range) -> list[int]:
    """For each value of the one local that it reads."""
    if x.op in ("var", "const"):
        return list(given) if x.op == "var" else [x.detail] * len(given)
    operands = [values_of(arg, given) for arg in x.args]
    if x.op == "lookup":
        # An index is out of range only in a branch that is not taken.
        entries = x.detail.values
        return [entries[n] if 0 <= n < len(entries) else x.low for n in operands[0]]
    return list(map(_OPERATIONS[x.op], *operands))
