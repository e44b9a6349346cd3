"""Does without the lists that are written out item by item, such as `[left, right]`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Any

from gamekit.cells import Table
from gamekit.ir import build
from gamekit.ir.build import Builder, const, lookup
from gamekit.ir.nodes import EDITS, Block, Expr, Stmt, Var, breaks, rewrite, statements

_MOST_COMPARED = 4
_MOST_UNROLLED = 24
_LARGEST_TABLE = 256


def without_short_lists(body: Block) -> Block:
    body = _block(body, {})
    is_read: set[Var] = set()
    for stmt in statements(body):
        for arg in stmt.args[stmt.op == "append" : 3 if stmt.op == "chance" else None]:
            is_read |= arg.reads

    def change(stmt: Stmt) -> Block | None:
        if stmt.op == "append" and stmt.args[0].op == "var" and stmt.args[0].detail not in is_read:
            return []
        return [stmt.changed(stmt.args[:3], ())] if stmt.op == "chance" else None

    return rewrite(body, change)


def _block(block: Block, known: dict[Var, tuple[Expr, ...]]) -> Block:
    """`known` has the items of the lists that hold just those here."""
    code = Builder()
    for stmt in block:
        grown = stmt.args[0].detail if stmt.op == "append" else None
        if grown in known:
            item = code.keep(_expr(stmt.args[1], known))
            code.block.append(stmt.changed((stmt.args[0], item), ()))
            known[grown] += (item,)
            continue
        copied = (
            known.get(stmt.args[0].detail)
            if stmt.op == "assign" and stmt.args[0].op == "var"
            else None
        )
        for each in statements([stmt]) if known else ():
            changed: Any = each.args[0].detail if each.op in EDITS else each.target
            known.pop(changed, None)
        code.block += _statement(stmt, known)
        is_emptied = stmt.op == "assign" and stmt.args[0].capacity == 0
        if stmt.target and (is_emptied or copied is not None):
            known[stmt.target] = copied or ()
    return code.block


def _statement(stmt: Stmt, known: dict[Var, tuple[Expr, ...]]) -> Block:
    items = known.get(stmt.args[0].detail) if stmt.op == "each" else None
    blocks = tuple(_block(inner, known.copy()) for inner in stmt.blocks)
    if items is not None and not breaks(blocks[0]):
        size = sum(1 for _ in statements(blocks[0]))
        if len(items) <= 1 or len(items) * size <= _MOST_UNROLLED:
            return [each for x in items for each in (Stmt("assign", (x,), stmt.target), *blocks[0])]
    return [stmt.changed(tuple(_expr(arg, known) for arg in stmt.args), blocks)]


def _expr(x: Expr, known: dict[Var, tuple[Expr, ...]]) -> Expr:
    if x.op == "var" and (items := known.get(x.detail)) and all(n.op == "const" for n in items):
        return lookup(Table([tuple(item.detail for item in items)]))
    if not x.args or x.capacity is not None:
        return x
    args, first = [_expr(arg, known) for arg in x.args], x.args[0]
    items = known.get(first.detail) if first.op == "var" else None
    if items is None and (numbers := build.fixed(first) if first.capacity else None):
        items = tuple(map(const, numbers))
    if items is not None and (short := _without_list(x.op, items, args[1:])):
        return short
    return x if all(a is b for a, b in zip(args, x.args, strict=True)) else build.remake(x, args)


def _without_list(op: str, items: Sequence[Expr], args: Sequence[Expr]) -> Expr | None:
    numbers = [item.detail for item in items if item.op == "const"]
    is_fixed = len(numbers) == len(items) > 0
    if op == "length":
        return const(len(items))
    if op == "item" and is_fixed:
        return lookup(Table(numbers), args[0])
    if op == "has" and len(items) <= _MOST_COMPARED:
        return reduce(build.or_, (build.eq(args[0], item) for item in items), const(0))
    if op == "has" and is_fixed and args[0].high - args[0].low < _LARGEST_TABLE:
        table = Table(int(n in numbers) for n in range(args[0].low, args[0].high + 1))
        return lookup(table, build.add(args[0], -args[0].low))
    return None
