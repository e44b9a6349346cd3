"""Does all the rounds of a loop at once, on masks, which leaves a processor no branch to guess.

It takes a loop over a range or a set that only filters, counts, sums, or looks for the first match,
and a walk along a table's chain that counts its steps. Where a round could fault, the masks first
say whether any would, and if so the loop runs as it was written. So faults and limits stay exact.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from gamekit.cells import Table
from gamekit.ir import bits, build
from gamekit.ir.build import Builder, const, load, lookup, read
from gamekit.ir.liveness import NOTHING, Live, backwards, live_before
from gamekit.ir.masks import CannotMask, Masks, harmless
from gamekit.ir.nodes import Block, Expr, Stmt, Var, breaks, rewrite, same, statements
from gamekit.ir.sets import Sets, shift_from
from gamekit.ir.skipping import metered, skipping

_MOST_WORDS = 8
_FEWEST_ROLLED = 5
_LARGEST_BODY = 40
_DEEPEST_TEST = 24
# A sum takes a count for each binary digit of what is added.
_MOST_DIGITS = 7
_TRUE = const(1)
# The value of each local that this round has assigned, in terms of those from before the loop.
Values = dict[Var, Expr]


def with_names(stmt: Stmt) -> Block | None:
    """`if x == 3: append(list, 3)` is a filter, as it was before the constant was folded in."""
    match stmt.op, stmt.args, stmt.blocks:
        case (
            "if",
            [Expr(op="eq", args=(Expr(op="var") as x, Expr(op="const") as wanted))],
            [[Stmt("append", [items, Expr(op="const") as item])], []],
        ):
            exact = Expr("var", (), x.detail, wanted.low, wanted.high)
            value = Expr(
                "add", (exact, const(item.detail - wanted.detail)), None, item.low, item.low
            )
            return [stmt.changed(stmt.args, ([Stmt("append", (items, value))], []))]
    return None


def rolled_up(block: Block) -> Block:
    """Undoes the unrolling of a filter over some cells, which masks do quicker still."""
    result: Block = []
    for key, group in groupby(enumerate(block), lambda each: _as_round(*each)):
        rounds = [stmt for _, stmt in group]
        if key is None or len(rounds) < _FEWEST_ROLLED:
            result += (
                each.changed(each.args, tuple(map(rolled_up, each.blocks))) for each in rounds
            )
            continue
        (test,), (append,) = rounds[0].args, rounds[0].blocks[0]
        cell, code = test.args[0], Builder()
        first = cell.args[0].detail
        with (
            code.range(first, first + len(rounds)) as n,
            code.when(build.remake(test, [load(cell.detail, n), test.args[1]])),
        ):
            code.emit("append", append.args[0], build.add(n, append.args[1].detail - first))
        result += code.block
    return result


def _as_round(place: int, stmt: Stmt) -> object:
    """What is the same for each of `if cells[n] == x: append(list, n + k)`, as n counts up."""
    match stmt.args, stmt.blocks:
        case (
            [Expr(op="eq" | "ne" | "lt" | "le" as op, args=(Expr(op="load") as cell, x))],
            [[Stmt("append", [Expr(op="var") as items, Expr(op="const") as item])], []],
        ) if cell.args[0].op == "const" and x.op in ("const", "var") and bits.is_bytes(cell.detail):
            index = cell.args[0].detail
            return op, cell.detail, x.detail, items.detail, index - place, item.detail - place
    return None


def vectorised(body: Block, sets: Sets) -> Block:
    def visit(stmt: Stmt, after: Live) -> Stmt:
        for way in _WAYS.get(stmt.op, ()):
            with suppress(CannotMask):
                return Stmt("if", (_TRUE,), blocks=(way(stmt, after, sets), []))
        return stmt

    return rewrite(backwards(body, visit), _unwrapped)


def _unwrapped(stmt: Stmt) -> Block | None:
    """The walk that knows what is live gives one statement for one, so `if true` holds several."""
    return (
        stmt.blocks[not stmt.args[0].detail]
        if stmt.op == "if" and stmt.args[0].op == "const"
        else None
    )


class _Effect(NamedTuple):
    """An append to a list, or an addition to a local, in the rounds that pass the test."""

    test: Expr
    target: Expr
    value: Expr


class _Exit(NamedTuple):
    test: Expr
    values: Values
    block: Block


class _Loop:
    def __init__(self, loop: Stmt, after: Live, sets: Sets) -> None:
        assert loop.target
        self.loop, self.var, self.sets = loop, loop.target, sets
        self.effects: list[_Effect] = []
        self.fault_tests: list[Expr] = []
        self.exit: _Exit | None = None
        self.meter, body = metered(loop.blocks[0])
        inside = list(statements(body))
        if len(inside) > _LARGEST_BODY:
            raise CannotMask
        # What is read here must not change from round to round, unless this round has assigned it.
        self.changing: set[object] = {self.meter[0]} if self.meter else set()
        self._note_changes(body)
        self.carried = live_before(loop.blocks[0], after, after) | after
        if self.var in self.changing or self.var in after:
            raise CannotMask
        self._follow(body, _TRUE, {})

    def _note_changes(self, block: Block) -> None:
        if not _is_exit(block):
            for stmt in block:
                self.changing.add(stmt.args[0].detail if stmt.op == "append" else stmt.target)
                for inner in stmt.blocks:
                    self._note_changes(inner)
        self.changing.discard(None)

    def _value(self, x: Expr, values: Values) -> Expr:
        if any(p.detail in self.changing and p.detail not in values for p in x.walk()):
            raise CannotMask
        x = build.substitute(x, lambda each: values.get(each.detail) or read(each.detail))
        if x.depth > _DEEPEST_TEST:
            raise CannotMask
        return x

    def _follow(self, block: Block, test: Expr, values: Values) -> Expr | None:
        """Gives the test for the rounds that get to the end, or None if they would fault."""
        if [stmt.op for stmt in block] == ["fault"]:
            self.fault_tests.append(test)
            return None
        if _is_exit(block):
            if self.exit:
                raise CannotMask
            self.exit = _Exit(test, values.copy(), block)
            return const(0)
        for stmt in block:
            if stmt.op == "if":
                test = self._branch(stmt, test, values)
            elif stmt.op == "append" and stmt.args[0].op == "var":
                self._add(_Effect(test, stmt.args[0], self._value(stmt.args[1], values)))
            elif stmt.op != "assign" or not stmt.target or stmt.target.capacity is not None:
                raise CannotMask
            elif stmt.target not in self.carried:
                values[stmt.target] = self._value(stmt.args[0], values)
            elif stmt.args[0].op == "add" and shift_from(stmt.target, stmt.args[0].args[0]) == 0:
                self._add(
                    _Effect(test, read(stmt.target), self._value(stmt.args[0].args[1], values))
                )
            else:
                raise CannotMask
        return test

    def _add(self, effect: _Effect) -> None:
        if any(each.target.detail is effect.target.detail for each in self.effects):
            raise CannotMask
        self.effects.append(effect)

    def _branch(self, stmt: Stmt, test: Expr, values: Values) -> Expr:
        holds = self._value(stmt.args[0], values)
        sides = values.copy(), values.copy()
        starts = build.and_(test, holds), build.and_(test, build.not_(holds))
        ends = list(map(self._follow, stmt.blocks, starts, sides))
        live = [side for side, end in zip(sides, ends, strict=True) if end and end.high]
        values.clear()
        if len(live) == 1:
            values.update(live[0])
        for var in sides[0].keys() & sides[1].keys() if len(live) == 2 else ():
            a, b = sides[0][var], sides[1][var]
            values[var] = a if a is b else build.select(holds, a, b)
        if all(end is None or end is start for start, end in zip(starts, ends, strict=True)):
            return test
        return build.or_(*(end or const(0) for end in ends))

    def _words(self) -> list[tuple[range, Expr]]:
        """Up to 64 numbers at a time, with the mask of those that the loop goes through."""
        first, last = self.loop.args[0], self.loop.args[-1]
        if self.loop.op == "each":
            if not self.sets.holds(first):
                raise CannotMask
            base = self.sets.base(first)
            return [(range(base, first.detail.high + 1), self.sets.mask(first))]
        every = range(first.low, last.high)
        if not every or len(every) > bits.WORD * (_MOST_WORDS if first.op == "const" else 1):
            raise CannotMask
        words = [every[n : n + bits.WORD] for n in range(0, len(every), bits.WORD)]
        # Wider than the loop's own bounds, which would settle the test.
        number = Expr("var", (), self.var, every.start - 1, every.stop)
        test = build.and_(build.le(first, number), build.lt(number, last))
        return [
            (each, bits.both(const(bits.word(range(len(each)))), self._masks(each).of(test)))
            for each in words
        ]

    def _masks(self, numbers: range) -> Masks:
        return Masks(self.sets, self.var, numbers)

    def run(self) -> Block:
        code = Builder()
        words = [(self._masks(numbers), bits.keep(code, mask)) for numbers, mask in self._words()]
        faulty, rounds = bits.NONE, const(0)
        for masks, members in words:
            rounds = build.add(rounds, bits.count(members))
            for test in self.fault_tests:
                faulty = bits.either(faulty, bits.both(members, masks.of(test)))
        may_fault = bits.is_any(faulty)
        if self.meter:
            region, cost, most, _ = self.meter
            total = build.add(load(region), build.mul(rounds, cost))
            may_fault = build.or_(may_fault, build.lt(most, total))
        with code.into([]) as quick:
            for masks, members in words:
                self._all_at_once(code, masks, members, is_alone=len(words) == 1)
        if self.exit and len(words) > 1:
            quick = [Stmt("loop", blocks=([*quick, Stmt("break")],), detail=1)]
        if may_fault.op == "const" and not may_fault.detail:
            return code.block + quick
        return [*code.block, Stmt("if", (may_fault,), blocks=([self.loop], quick))]

    def _all_at_once(self, code: Builder, masks: Masks, members: Expr, is_alone: bool) -> None:
        base, found = masks.numbers.start, bits.NONE
        if self.exit:
            found = bits.keep(code, bits.both(members, masks.of(self.exit.test)))
            members = bits.keep(code, bits.both(members, bits.differ(found, bits.less_one(found))))
        if self.meter:
            code.increase(self.meter[0], build.mul(bits.count(members), self.meter[1]))
        for test, target, value in self.effects:
            chosen = bits.keep(code, bits.both(members, masks.of(test)))
            if target.capacity is None:
                code.assign(target.detail, build.add(target, _sum(masks, chosen, value)))
            else:
                first = build.add(masks.offset(value), base)
                code.emit("append_bits", target, chosen, first, detail=len(masks.numbers))
        if self.exit:
            with code.when(bits.is_any(found)):
                code.assign(self.var, build.add(bits.lowest(found), base))
                needed = live_before(self.exit.block, NOTHING)
                for var, value in self.exit.values.items():
                    if var in needed:
                        code.assign(var, value)
                block = self.exit.block
                code.block += block[:-1] if is_alone and block[-1].op == "break" else block


def _is_exit(block: Block) -> bool:
    return bool(block) and block[-1].op in ("break", "return") and not breaks(block[:-1])


def _sum(masks: Masks, chosen: Expr, value: Expr) -> Expr:
    if masks.var not in value.reads:
        return build.mul(bits.count(chosen), harmless(value))
    values = masks.values(value)
    if values is None:
        if value.low < 0 or value.high > 1:
            raise CannotMask
        return bits.count(bits.both(chosen, masks.of(value)))
    least = min(values)
    digits = (max(values) - least).bit_length()
    if digits > _MOST_DIGITS:
        raise CannotMask
    total = build.mul(bits.count(chosen), least)
    for digit in range(digits):
        those = const(bits.word(n for n, x in enumerate(values) if x - least >> digit & 1))
        total = build.add(total, build.mul(bits.count(bits.both(chosen, those)), 1 << digit))
    return total


def _walk(loop: Stmt, after: Live, sets: Sets) -> Block:
    """`while at >= 0 and test(at): n += 1; at = table[at]`, where the table only rises or falls."""
    match loop.blocks[0]:
        case [
            Stmt("if", [Expr(op="lt", args=(at, zero))], blocks=([Stmt("break")], [])),
            Stmt("if", [stops], blocks=([Stmt("break")], [])),
            Stmt("assign", [more], Var() as steps),
            Stmt("assign", [Expr(op="lookup", args=(index,), detail=table)], Var() as var),
        ] if (
            shift_from(var, at) == shift_from(var, index) == 0
            and same(zero, const(0))
            and shift_from(steps, more) == 1
            and var not in after
            and steps not in stops.reads
            and steps is not var
            and var.low >= -1
            and max(var.high, table.high) < len(table.values) <= bits.WORD
        ):
            pass
        case _:
            raise CannotMask
    ways = {onward > n for n, onward in enumerate(table.values) if onward >= 0}
    if len(ways) > 1 or any(n == onward for n, onward in enumerate(table.values)):
        raise CannotMask
    code, rays = Builder(), Table([0, *(_ray(table, n) for n in range(len(table.values)))])
    ray = bits.keep(code, lookup(rays, build.add(read(var), 1)))
    blocked = bits.keep(code, bits.both(ray, Masks(sets, var, range(len(table.values))).of(stops)))
    if ways == {True}:
        free = bits.both(bits.less_one(blocked), bits.others(blocked))
    elif len(table.values) < bits.WORD:
        free = bits.up(bits.ALL, build.add(bits.highest(blocked), 1))
    else:
        # A shift goes only up to 63 places.
        above = bits.up(const(-2), bits.highest(blocked))
        free = build.select(bits.is_any(blocked), above, bits.ALL)
    code.assign(steps, build.add(read(steps), bits.count(bits.both(ray, free))))
    return code.block


def _ray(table: Table, start: int) -> int:
    places = [start]
    while table.values[places[-1]] >= 0:
        places.append(table.values[places[-1]])
    return bits.word(places)


def _at_once(loop: Stmt, after: Live, sets: Sets) -> Block:
    return _Loop(loop, after, sets).run()


_WAYS: dict[str, tuple[Callable[[Stmt, Live, Sets], Block], ...]] = {
    "loop": (_walk,),
    "range": (_at_once, skipping),
    "each": (_at_once,),
}
