"""Finds the lists that can be kept as bits, and rewrites every use of them.

Such a list always rises, so it has no repeats and its order says nothing. A region is one if its
owner says that it starts so, and nothing that is done to it can spoil that. For a local list it is
shown here: each append must add more than any item that the list can hold by then.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from gamekit.cells import Region, Table
from gamekit.ir import bits, build
from gamekit.ir.build import EMPTY, Builder, const, load, lookup
from gamekit.ir.calls import region_written
from gamekit.ir.nodes import EDITS, LOOPS, Block, Bodies, Expr, Stmt, Var, same, statements

_FEWEST_APPENDS = 2

Holder = Var | Region | Table
# For each local list, the most that it can hold at a point in the code.
Ceilings = dict[Var | Region, float]


def fits(low: int, high: int) -> bool:
    return high - low < bits.WORD


def base_of(low: int, high: int) -> int:
    return 0 if low >= 0 and high < bits.WORD else low


def shift_from(var: Var | None, x: Expr) -> int | None:
    """n, if the expression is `var + n`."""
    x, shift = (x.args[0], x.args[1]) if x.op == "add" else (x, const(0))
    return shift.detail if x.op == "var" and x.detail is var and shift.op == "const" else None


def _written(stmt: Stmt) -> Var | Region | None:
    """The list that it changes, if any."""
    holder = stmt.args[0].detail if stmt.op in EDITS else region_written(stmt) or stmt.target
    return holder if holder and holder.capacity is not None else None


class _Finder:
    def __init__(self, regions: Collection[Region]) -> None:
        # What each can be kept as bits only together with.
        self.needs: dict[Holder, set[Holder]] = {region: set() for region in regions}
        self.spoilt: set[Holder] = set()
        # A list that only ever gets one item gains nothing.
        self.gaining: set[Holder] = set(regions)
        self.appends: Counter[Holder] = Counter()

    def found(self) -> set[Holder]:
        sets = {each for each in self.gaining - self.spoilt if fits(each.low, each.high)}
        while lost := {each for each in sets if not self.needs.get(each, sets) <= sets}:
            sets -= lost
        return sets

    def source(self, items: Expr) -> Holder:
        holder: Holder = items.detail
        if isinstance(holder, Table) and holder not in self.gaining:
            self.gaining.add(holder)
            if any(a >= b for row in holder.values for a, b in pairwise(row)):
                self.spoilt.add(holder)
        return holder

    def feed(self, holder: Var | Region, items: Expr | None) -> None:
        if isinstance(holder, Var):
            self.gaining.add(holder)
        self.needs.setdefault(holder, set()).update([self.source(items)] if items else [])

    def block(self, block: Block, ceilings: Ceilings, settled: Collection[Stmt] = ()) -> None:
        for stmt in block:
            if stmt.op == "if":
                first, second = ceilings.copy(), ceilings.copy()
                self.block(stmt.blocks[0], first, settled)
                self.block(stmt.blocks[1], second, settled)
                ceilings.clear()
                ceilings.update({v: max(first[v], second[v]) for v in first.keys() & second.keys()})
            elif stmt.op in LOOPS:
                self.loop(stmt, ceilings)
            elif stmt not in settled and (holder := _written(stmt)):
                self.write(stmt, holder, ceilings)

    def write(self, stmt: Stmt, holder: Var | Region, ceilings: Ceilings) -> None:
        value, ceiling = stmt.args[-1], ceilings.get(holder, math.inf)
        if stmt.op in ("assign", "store"):
            ceiling = -math.inf
        elif stmt.op in ("remove", "sort"):
            return
        elif stmt.op not in ("append", "extend"):
            if isinstance(holder, Var) or stmt.op != "insert_sorted":
                self.spoilt.add(holder)
            return
        if value.capacity != 0:
            if value.low <= ceiling:
                self.spoilt.add(holder)
            if value.capacity is not None:
                self.feed(holder, value)
            else:
                self.appends[holder] += 1
                if self.appends[holder] == _FEWEST_APPENDS:
                    self.feed(holder, None)
            ceiling = value.high
        if isinstance(holder, Var):
            ceilings[holder] = ceiling

    def loop(self, loop: Stmt, ceilings: Ceilings) -> None:
        inside = list(statements(loop.blocks[0]))
        writes = Counter(filter(None, map(_written, inside)))
        is_steady = loop.op != "loop" and all(stmt.target is not loop.target for stmt in inside)
        low, high = (loop.args[0].low, loop.args[-1].high) if is_steady else (0, 0)
        settled, after = set(), {}
        for stmt in _once_a_round(loop.blocks[0]) if is_steady else ():
            if stmt.op == "append" and writes[holder := stmt.args[0].detail] == 1:
                shift = shift_from(loop.target, stmt.args[1])
                if shift is not None and low + shift > ceilings.get(holder, math.inf):
                    self.feed(holder, loop.args[0] if loop.op == "each" else None)
                    settled.add(stmt)
                    after[holder] = high - (loop.op == "range") + shift
        for holder in writes:
            ceilings.pop(holder, None)
        self.block(loop.blocks[0], ceilings.copy(), settled)
        ceilings.update(after)


def _once_a_round(block: Block) -> list[Stmt]:
    inner = (each for stmt in block if stmt.op == "if" for each in stmt.blocks)
    return [*block, *(stmt for each in inner for stmt in _once_a_round(each))]


def _by_item(removal: Stmt, earlier: Block) -> Stmt:
    """After `n = find(list, x)` and a check of n, `remove(list, n)` need not count its way to x."""
    match earlier, removal.args:
        case [
            [Stmt("assign", [Expr(op="find" | "find_last") as found], var), Stmt("if") as check],
            [items, Expr(op="var") as place],
        ] if place.detail is var and var not in found.reads and same(found.args[0], items):
            if all(stmt.op == "fault" for stmt in statements([*check.blocks[0], *check.blocks[1]])):
                return removal.changed((found.args[0], found), ())
    return removal


class Sets:
    """`regions` never hold one item twice, and start in rising order."""

    def __init__(self, bodies: Bodies, regions: Collection[Region]) -> None:
        finder = _Finder(regions)
        for body in bodies.values():
            finder.block(body, {})
            for stmt in statements(body):
                if stmt.op == "each":
                    finder.source(stmt.args[0])
        self.holders = finder.found()
        # What takes the place of each. A region keeps its place among the cells.
        self.regions = {
            region: replace(region, low=bits.LOW, high=bits.HIGH, capacity=None)
            for region in regions
            if region in self.holders
        }
        self._vars: dict[Var, Var] = {}
        self._tables: dict[Table, Table] = {}

    def holds(self, items: Expr) -> bool:
        return items.capacity is not None and items.detail in self.holders

    def base(self, items: Expr) -> int:
        return base_of(items.detail.low, items.detail.high)

    def size(self, items: Expr) -> int:
        """How many bits, from the lowest, can be set."""
        size: int = items.detail.high - self.base(items) + 1
        return size

    def mask(self, items: Expr, base: int | None = None) -> Expr:
        if items.capacity == 0:
            return bits.NONE
        holder, own = items.detail, self.base(items)
        if items.op == "var":
            mask = bits.read(self._vars.setdefault(holder, Var(bits.LOW, bits.HIGH)))
        elif items.op == "load":
            mask = load(self.regions[holder], self.expr(items.args[0]))
        else:
            if holder not in self._tables:
                rows = (bits.word(item - own for item in row) for row in holder.values)
                self._tables[holder] = Table(rows)
            mask = lookup(self._tables[holder], self.expr(items.args[0]))
        return mask if base is None else bits.moved(mask, own - base)

    def _is_bits(self, items: Expr) -> bool:
        """A table is still there as a list, which is quicker to index."""
        return self.holds(items) and items.op != "lookup"

    def expr(self, x: Expr) -> Expr:
        if not x.args:
            return x
        match x.op, x.args:
            case "lt", (Expr(op="find" | "find_last") as found, Expr(op="const", detail=0)):
                return build.not_(self.expr(build.has(*found.args)))
        if not self._is_bits(x.args[0]):
            args = tuple(map(self.expr, x.args))
            return x if args == x.args else Expr(x.op, args, x.detail, x.low, x.high)
        mask, base = self.mask(x.args[0]), self.base(x.args[0])
        if x.op == "length":
            return bits.count(mask)
        if x.op == "top":
            return build.select(bits.is_any(mask), build.add(bits.highest(mask), base), -1)
        value = self.expr(x.args[1])
        if x.op == "item":
            return build.add(bits.nth(mask, value, self.size(x.args[0])), base)
        place = build.add(value, -base)
        is_there = bits.is_any(bits.both(bits.down(mask, place), const(1)))
        is_there = build.and_(build.not_(build.outside(place, 0, bits.WORD - 1)), is_there)
        if x.op == "has":
            return is_there
        below = bits.both(mask, bits.less_one(bits.bit(place)))
        return build.select(is_there, bits.count(below), -1)

    def block(self, block: Block) -> Block:
        code = Builder()
        for index, stmt in enumerate(block):
            if stmt.op == "remove" and self._is_bits(stmt.args[0]):
                stmt = _by_item(stmt, block[max(index - 2, 0) : index])
            self._statement(code, stmt)
        return code.block

    def _statement(self, code: Builder, stmt: Stmt) -> None:
        op, args = stmt.op, stmt.args
        if op == "chance":
            stmt = stmt.changed(args := args[:3], ())
        if op in ("assign", "store") and args[-1].capacity is not None:
            items = build.read(stmt.target) if stmt.target else load(stmt.detail, args[0])
            if self._is_bits(items):
                self._set(code, items, self.mask(args[-1], self.base(items)))
                return
            if self._is_bits(args[-1]):
                code.block.append(stmt.changed((*map(self.expr, args[:-1]), EMPTY), ()))
                self._append_all(code, items, args[-1])
                return
        if op == "if" and (added := self._added_by(stmt)):
            # It is quicker to add a bit that may be 0 than to choose between two masks.
            mask = bits.up(build.select(self.expr(args[0]), 1, 0), added[1])
            self._set(code, added[0], bits.either(self.mask(added[0]), mask))
        elif (op in EDITS or op == "append_bits") and self._is_bits(args[0]):
            self._set(code, args[0], self._edited(stmt))
        elif op == "extend" and self._is_bits(args[1]):
            self._append_all(code, *args)
        elif op == "each" and self._is_bits(args[0]):
            assert stmt.target
            left = code.variable(self.mask(args[0]), bits.LOW, bits.HIGH)
            with code.loop():
                mask = bits.read(left)
                code.break_if(build.not_(bits.is_any(mask)))
                code.assign(stmt.target, build.add(bits.lowest(mask), self.base(args[0])))
                code.assign(left, bits.both(mask, bits.less_one(mask)))
                code.block += self.block(stmt.blocks[0])
        else:
            blocks = tuple(map(self.block, stmt.blocks))
            code.block.append(stmt.changed(tuple(map(self.expr, args)), blocks))

    def _added_by(self, branch: Stmt) -> tuple[Expr, Expr] | None:
        match branch.blocks:
            case [[Stmt("append", [items, Expr(op="const" | "var") as x])], []]:
                if self._is_bits(items):
                    return items, build.add(build.loosened(x), -self.base(items))
        return None

    def _set(self, code: Builder, items: Expr, mask: Expr) -> None:
        old = self.mask(items)
        if items.op == "var":
            code.assign(old.detail, mask)
        else:
            code.store(old.detail, mask, old.args[0])

    def _append_all(self, code: Builder, items: Expr, more: Expr) -> None:
        base, size = self.base(more), self.size(more)
        code.emit("append_bits", self.expr(items), self.mask(more), base, detail=size)

    def _edited(self, stmt: Stmt) -> Expr:
        items, *values = stmt.args
        mask, base = self.mask(items), self.base(items)
        match stmt.op:
            case "sort":
                return mask
            case "extend":
                return bits.either(mask, self.mask(values[0], base))
            case "append_bits":
                more = bits.moved(self.expr(values[0]), values[1].detail - base)
                return bits.either(mask, more)
            case "remove" if values[0].op in ("find", "find_last") and values[0].args[0] is items:
                place = build.add(self.expr(values[0].args[1]), -base)
                return bits.differ(mask, bits.bit(place))
            case "remove":
                return bits.differ(
                    mask, bits.bit(bits.nth(mask, self.expr(values[0]), self.size(items)))
                )
        return bits.either(mask, bits.bit(build.add(self.expr(values[0]), -base)))
