"""Makes IR. Expressions are folded as they are made, and their bounds worked out."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from gamekit.cells import WIDEST, Region, Table
from gamekit.ir.nodes import Block, Expr, Function, Stmt, Var

Operand = Expr | int

# Looking through more of a table than this for tighter bounds is not worth the time.
_WIDEST_SCAN = 256


def const(value: int) -> Expr:
    return Expr("const", (), int(value), int(value), int(value))


def _expr(operand: Operand) -> Expr:
    return operand if isinstance(operand, Expr) else const(operand)


def _make(op: str, args: tuple[Expr, ...], low: int, high: int, detail: Any = None) -> Expr:
    return const(low) if low == high else Expr(op, args, detail, low, high)


def read(var: Var, low: int = -WIDEST, high: int = WIDEST) -> Expr:
    """The local's value, here known to lie within the bounds."""
    low, high = max(low, var.low), min(high, var.high)
    if var.capacity is not None or low > high:
        return Expr("var", (), var, var.low, var.high)
    return _make("var", (), low, high, var)


def load(region: Region, index: Operand = 0) -> Expr:
    if region.within:
        return load(region.within, add(index, region.offset))
    if region.capacity is None:
        return _make("load", (_expr(index),), region.low, region.high, region)
    return Expr("load", (_expr(index),), region, region.low, region.high)


def lookup(table: Table, index: Operand = 0) -> Expr:
    index = _expr(index)
    if table.capacity is not None:
        return Expr("lookup", (index,), table, table.low, table.high)
    if table.step is not None:
        return add(mul(index, table.step), table.values[0])
    if index.high - index.low > _WIDEST_SCAN:
        return _make("lookup", (index,), table.low, table.high, table)
    within = table.values[max(index.low, 0) : max(index.high + 1, 0)] or (table.low,)
    return _make("lookup", (index,), min(within), max(within), table)


EMPTY = lookup(Table([()]))


def _offset(x: Expr) -> tuple[Expr, int]:
    if x.op == "add" and x.args[1].op == "const":
        return x.args[0], x.args[1].detail
    return x, 0


def add(left: Operand, right: Operand) -> Expr:
    a, b = _expr(left), _expr(right)
    if a.op == "const":
        a, b = b, a
    low, high = a.low + b.low, a.high + b.high
    if b.op == "const":
        a, offset = _offset(a)
        b = const(b.detail + offset)
        if b.detail == 0:
            return a
    return _make("add", (a, b), low, high)


def sub(left: Operand, right: Operand) -> Expr:
    a, b = _expr(left), _expr(right)
    if b.op == "const":
        return add(a, -b.detail)
    return _make("sub", (a, b), a.low - b.high, a.high - b.low)


def mul(left: Operand, right: Operand) -> Expr:
    a, b = _expr(left), _expr(right)
    if a.op == "const":
        a, b = b, a
    if b.op == "const" and b.detail == 1:
        return a
    corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    return _make("mul", (a, b), min(corners), max(corners))


def div(left: Operand, right: Operand) -> Expr:
    a, b = _expr(left), _expr(right)
    if b.op == "const" and b.detail == 1:
        return a
    if b.low > 0 or b.high < 0:
        corners = [x // y for x in (a.low, a.high) for y in (b.low, b.high)]
        return _make("div", (a, b), min(corners), max(corners))
    most = max(-a.low, a.high)
    return _make("div", (a, b), -most, most)


def mod(left: Operand, right: Operand) -> Expr:
    a, b = _expr(left), _expr(right)
    if a.op == b.op == "const" and b.detail:
        return const(a.detail % b.detail)
    if a.low >= 0 and a.high < b.low:
        return a
    return _make("mod", (a, b), min(b.low + 1, 0), max(b.high - 1, 0))


def smaller(left: Operand, right: Operand) -> Expr:
    a, b = _expr(left), _expr(right)
    if a.high <= b.low or b.high <= a.low:
        return a if a.high <= b.low else b
    return _make("min", (a, b), min(a.low, b.low), min(a.high, b.high))


def larger(left: Operand, right: Operand) -> Expr:
    a, b = _expr(left), _expr(right)
    if a.high <= b.low or b.high <= a.low:
        return b if a.high <= b.low else a
    return _make("max", (a, b), max(a.low, b.low), max(a.high, b.high))


def _compare(op: str, a: Expr, b: Expr) -> Expr:
    if a.op == b.op == "var" and a.detail is b.detail:
        return const(getattr(operator, op)(0, 0))
    if b.op == "const":
        a, offset = _offset(a)
        b = const(b.detail - offset)
    elif a.op == "const":
        b, offset = _offset(b)
        a = const(a.detail - offset)
    return Expr(op, (a, b), None, 0, 1)


def eq(left: Operand, right: Operand) -> Expr:
    a, b = _expr(left), _expr(right)
    if a.high < b.low or b.high < a.low:
        return const(0)
    if a.op == "const":
        return const(1) if b.op == "const" else _compare("eq", b, a)
    return _compare("eq", a, b)


def ne(left: Operand, right: Operand) -> Expr:
    return not_(eq(left, right))


def lt(left: Operand, right: Operand) -> Expr:
    a, b = _expr(left), _expr(right)
    if a.high < b.low or a.low >= b.high:
        return const(a.high < b.low)
    return _compare("lt", a, b)


def le(left: Operand, right: Operand) -> Expr:
    return not_(lt(right, left))


def as_test(x: Expr) -> Expr:
    """A choice between truth values, as logic. Only a truth value may be rewritten so: in Python,
    logic gives True where a choice would give 1, and True is no player."""
    if x.op != "select":
        return x
    test, a, b = x.args
    if b.op == "const":
        return or_(not_(test), a) if b.detail else and_(test, a)
    if a.op == "const":
        return or_(test, b) if a.detail else and_(not_(test), b)
    return x


def not_(x: Expr) -> Expr:
    x = as_test(x)
    match x.op:
        case "const":
            return const(not x.detail)
        case "not":
            return x.args[0]
        case "eq" | "ne":
            return Expr("ne" if x.op == "eq" else "eq", x.args, None, 0, 1)
        case "lt" | "le":
            return Expr("le" if x.op == "lt" else "lt", x.args[::-1], None, 0, 1)
    return Expr("not", (x,), None, 0, 1)


def and_(a: Expr, b: Expr) -> Expr:
    a, b = as_test(a), as_test(b)
    if a.op == "const":
        return b if a.detail else a
    if b.op == "const":
        return a if b.detail else b
    return Expr("and", (a, b), None, 0, 1)


def or_(a: Expr, b: Expr) -> Expr:
    a, b = as_test(a), as_test(b)
    if a.op == "const":
        return a if a.detail else b
    if b.op == "const":
        return b if b.detail else a
    return Expr("or", (a, b), None, 0, 1)


def outside(x: Expr, low: Operand, high: Operand) -> Expr:
    return or_(lt(x, low), lt(high, x))


def select(test: Expr, then: Operand, otherwise: Operand) -> Expr:
    test, a, b = as_test(test), _expr(then), _expr(otherwise)
    if test.op == "const":
        return a if test.detail else b
    return _make("select", (test, a, b), min(a.low, b.low), max(a.high, b.high))


def fixed(items: Expr) -> tuple[int, ...] | None:
    if items.op == "lookup" and items.args[0].op == "const":
        rows, index = items.detail.values, items.args[0].detail
        return rows[index] if 0 <= index < len(rows) else ()
    return None


def length(items: Expr) -> Expr:
    if (known := fixed(items)) is not None:
        return const(len(known))
    return _make("length", (items,), 0, items.capacity or 0)


def item(items: Expr, index: Operand) -> Expr:
    index = _expr(index)
    if index.op == "const" and (known := fixed(items)) and 0 <= index.detail < len(known):
        return const(known[index.detail])
    return _make("item", (items, index), items.low, items.high)


def top(items: Expr) -> Expr:
    return _make("top", (items,), min(-1, items.low), items.high)


def has(items: Expr, x: Operand) -> Expr:
    return Expr("has", (items, _expr(x)), None, 0, 1)


def find(items: Expr, x: Operand) -> Expr:
    return _make("find", (items, _expr(x)), -1, (items.capacity or 0) - 1)


def find_last(items: Expr, x: Operand) -> Expr:
    return _make("find_last", (items, _expr(x)), -1, (items.capacity or 0) - 1)


def mix(seed: Operand, key: Operand) -> Expr:
    return Expr("mix", (_expr(seed), _expr(key)), None, -WIDEST, WIDEST)


_MAKERS: dict[str, Callable[..., Expr]] = {
    **{maker.__name__: maker for maker in (add, sub, mul, div, mod, eq, ne, lt, le)},
    **{maker.__name__: maker for maker in (select, length, item, top, has, find, find_last, mix)},
    "min": smaller,
    "max": larger,
    "not": not_,
    "and": and_,
    "or": or_,
}


def remake(x: Expr, args: list[Expr]) -> Expr:
    """The same operation on other operands."""
    if x.op == "load":
        return load(x.detail, args[0])
    if x.op == "lookup":
        return lookup(x.detail, args[0])
    if x.op not in _MAKERS:
        # The operations on bits, whose bounds do not depend on their operands.
        return Expr(x.op, tuple(args), x.detail, x.low, x.high)
    return _MAKERS[x.op](*args)


def loosened(x: Expr) -> Expr:
    """With bounds that hold anywhere. Those on a read may rest on a test that comes before it."""
    return substitute(x, lambda each: read(each.detail))


def substitute(x: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The expression with `change` applied to each read of a local."""
    if not x.reads:
        return x
    if x.op == "var":
        return change(x)
    return remake(x, [substitute(arg, change) for arg in x.args])


class Builder:
    """Appends statements to the block that is open."""

    def __init__(self) -> None:
        self.block: Block = []
        self.place: Any = None

    def emit(
        self,
        op: str,
        *args: Operand,
        target: Var | None = None,
        blocks: tuple[Block, ...] = (),
        detail: Any = None,
    ) -> Stmt:
        self.block.append(Stmt(op, tuple(map(_expr, args)), target, blocks, detail, self.place))
        return self.block[-1]

    @contextmanager
    def into(self, block: Block) -> Iterator[Block]:
        outer, self.block = self.block, block
        try:
            yield block
        finally:
            self.block = outer

    def variable(self, value: Operand, low: int = -WIDEST, high: int = WIDEST) -> Var:
        var = Var(low, high)
        self.assign(var, value)
        return var

    def new_list(self, low: int, high: int, capacity: int, items: Expr = EMPTY) -> Expr:
        var = Var(low, high, capacity)
        self.assign(var, items)
        return read(var)

    def keep(self, x: Expr) -> Expr:
        """The value as it is now, whatever is assigned or stored later."""
        if x.op == "const":
            return x
        return read(self.variable(x, x.low, x.high))

    def assign(self, var: Var, value: Operand) -> None:
        self.emit("assign", value, target=var)

    def store(self, region: Region, value: Operand, index: Operand = 0) -> None:
        self.emit("store", add(index, region.offset), value, detail=region.whole)

    def increase(self, region: Region, amount: Operand = 1, index: Operand = 0) -> None:
        self.store(region, add(load(region, index), amount), index)

    def call(
        self, function: Function, *args: Operand, low: int = -WIDEST, high: int = WIDEST
    ) -> Expr:
        result = Var(low, high)
        self.emit("call", *args, target=result, detail=function)
        return read(result)

    def chance(self, stream: Expr, start: Operand, stop: Operand, site: Any, *items: Expr) -> Expr:
        result = Var(_expr(start).low, max(_expr(start).low, _expr(stop).high - 1))
        self.emit("chance", stream, start, stop, *items, target=result, detail=site)
        return read(result)

    @contextmanager
    def when(self, test: Expr) -> Iterator[None]:
        with self.into(self.emit("if", test, blocks=([], [])).blocks[0]):
            yield

    @contextmanager
    def otherwise(self) -> Iterator[None]:
        """The other branch of the `when` just closed."""
        with self.into(self.block[-1].blocks[1]):
            yield

    @contextmanager
    def loop(self, rounds: int | None = None) -> Iterator[None]:
        with self.into(self.emit("loop", blocks=([],), detail=rounds).blocks[0]):
            yield

    def break_if(self, test: Expr) -> None:
        with self.when(test):
            self.emit("break")

    @contextmanager
    def range(self, start: Operand, stop: Operand) -> Iterator[Expr]:
        var = Var(_expr(start).low, max(_expr(start).low, _expr(stop).high - 1))
        with self.into(self.emit("range", start, stop, target=var, blocks=([],)).blocks[0]):
            yield read(var)

    @contextmanager
    def each(self, items: Expr) -> Iterator[Expr]:
        var = Var(items.low, items.high)
        with self.into(self.emit("each", items, target=var, blocks=([],)).blocks[0]):
            yield read(var)
