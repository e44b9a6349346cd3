"""Works out a test for up to 64 numbers at once, as the mask of those that pass it."""

from __future__ import annotations

import operator

from gamekit.cells import Table
from gamekit.ir import bits, build
from gamekit.ir.nodes import Expr, Var
from gamekit.ir.sets import Sets
from gamekit.ir.tabulate import is_arithmetic, values_of

_LARGEST_TABLE = 256
_COMPARISONS = ("eq", "ne", "lt", "le")


class CannotMask(Exception):
    """The code has no form that works on many numbers at once."""


def harmless(x: Expr) -> Expr:
    """The same wherever it would have been worked out, and safe to work out anywhere else."""
    if x.op == "var":
        return build.read(x.detail)
    if x.op == "item" or (x.op in ("div", "mod") and not is_arithmetic(x)):
        raise CannotMask
    args = [harmless(arg) for arg in x.args]
    if x.op in ("load", "lookup"):
        last = len(x.detail.initial if x.op == "load" else x.detail.values) - 1
        args = [build.smaller(build.larger(args[0], 0), last)]
    return build.remake(x, args) if args else x


class Masks:
    """For `var` as each of `numbers`. The bits for other numbers may be anything."""

    def __init__(self, sets: Sets, var: Var, numbers: range) -> None:
        self.sets, self.var, self.numbers = sets, var, numbers

    def values(self, x: Expr) -> list[int] | None:
        """Of what depends on the number and on nothing else."""
        if x.reads <= {self.var} and all(map(is_arithmetic, x.walk())):
            return values_of(x, self.numbers)
        return None

    def of(self, test: Expr) -> Expr:
        op, args = test.op, test.args
        if (values := self.values(test)) is not None:
            return build.const(bits.word(n for n, value in enumerate(values) if value))
        if self.var not in test.reads:
            return build.select(harmless(test), bits.ALL, bits.NONE)
        if op in ("and", "or"):
            return (bits.both if op == "and" else bits.either)(*map(self.of, args))
        if op == "not":
            return bits.others(self.of(args[0]))
        if op == "select":
            which, then, otherwise = map(self.of, args)
            return bits.either(bits.both(which, then), bits.both(bits.others(which), otherwise))
        if op == "has" and self.sets.holds(args[0]) and self.var not in args[0].reads:
            shift = self.offset(args[1])
            if shift.op == "const":
                return self.sets.mask(harmless(args[0]), self.numbers.start + shift.detail)
        if op == "load":
            return self.compared("ne", test, build.const(0), is_first=True)
        if op in _COMPARISONS:
            is_first = self.var in args[0].reads
            varying, steady = args if is_first else args[::-1]
            if self.var not in steady.reads:
                return self.compared(op, varying, harmless(steady), is_first)
        raise CannotMask

    def offset(self, x: Expr) -> Expr:
        """What is added to the number to make x, which must be the same for every number."""
        if x.op == "var" and x.detail is self.var:
            return build.const(0)
        for varying, steady in (x.args, x.args[::-1]) if x.op == "add" else ():
            if self.var not in steady.reads:
                return build.add(self.offset(varying), harmless(steady))
        raise CannotMask

    def compared(self, op: str, varying: Expr, steady: Expr, is_first: bool) -> Expr:
        if varying.op == "load":
            return self.cells(op, varying, steady, is_first)
        values = self.values(varying)
        if values is None or max(values) - min(values) > _LARGEST_TABLE:
            raise CannotMask
        # Beyond the values, one number compares as any other does.
        low, high = min(values) - 1, max(values) + 1
        steady = build.smaller(build.larger(steady, low), high)
        low, test = max(low, steady.low), getattr(operator, op)
        masks = Table(
            bits.word(
                n for n, x in enumerate(values) if (test(x, other) if is_first else test(other, x))
            )
            for other in range(low, steady.high + 1)
        )
        return build.lookup(masks, build.add(steady, -low))

    def cells(self, op: str, cell: Expr, steady: Expr, is_first: bool) -> Expr:
        region, start = cell.detail, build.add(self.offset(cell.args[0]), self.numbers.start)
        is_inside = start.low >= 0 and start.high < len(region.initial)
        if not (bits.is_bytes(region) and is_inside and -128 < region.low <= region.high < 127):
            raise CannotMask
        steady = build.smaller(build.larger(steady, -128), 127)
        kind = "eq" if op in ("eq", "ne") else "lt" if (op == "lt") == is_first else "gt"
        mask = bits.cells(bits.Comparison(region, kind, len(self.numbers)), start, steady)
        return bits.others(mask) if op in ("ne", "le") else mask
