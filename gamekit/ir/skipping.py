"""Goes straight to the rounds of a loop that pass its first test, which a mask has found."""

from __future__ import annotations

from functools import reduce

from gamekit.cells import Region
from gamekit.ir import bits, build
from gamekit.ir.build import Builder, const, load, read
from gamekit.ir.calls import region_written
from gamekit.ir.liveness import NOTHING, Live, live_before
from gamekit.ir.masks import CannotMask, Masks
from gamekit.ir.nodes import EDITS, Block, Expr, Stmt, Var, same, statements
from gamekit.ir.sets import Sets, shift_from

_FEWEST_ROUNDS = 8
_MOST_WORDS = 8
# The region that each round is charged to, what it is charged, the limit, and the fault.
Meter = tuple[Region, int, int, Stmt]


def metered(block: Block) -> tuple[Meter | None, Block]:
    """What `budgets` has put at the head of a loop, and the rest."""
    match block:
        case [
            Stmt("assign", [Expr(op="add", args=(cell, cost))], var),
            Stmt("store", [index, total], detail=region),
            Stmt(
                "if", [Expr(op="lt", args=(most, checked))], blocks=([Stmt("fault") as fault], [])
            ),
            *rest,
        ] if (
            cost.op == most.op == index.op == "const"
            and cost.detail > 0 == index.detail
            and same(cell, load(region))
            and shift_from(var, total) == shift_from(var, checked) == 0
            and var not in live_before(rest, NOTHING)
        ):
            return (region, cost.detail, most.detail, fault), rest
    return None, block


def _conjuncts(test: Expr) -> list[Expr]:
    return [part for arg in test.args for part in _conjuncts(arg)] if test.op == "and" else [test]


def skipping(loop: Stmt, after: Live, sets: Sets) -> Block:
    """For a fixed range whose whole body is one `if`."""
    meter, body = metered(loop.blocks[0])
    match loop, body:
        case (
            Stmt("range", [Expr(op="const") as start, Expr(op="const") as stop], Var() as var),
            [Stmt("if", [test], blocks=(then, []))],
        ) if _FEWEST_ROUNDS <= stop.detail - start.detail <= _MOST_WORDS * bits.WORD:
            every = range(start.detail, stop.detail)
        case _:
            raise CannotMask
    words = [Masks(sets, var, every[n : n + bits.WORD]) for n in range(0, len(every), bits.WORD)]
    parts, masks = _conjuncts(test), list[list[Expr]]()
    for part in parts:
        try:
            masks.append([word.of(part) for word in words])
        except CannotMask:
            break
    written = {_written(stmt) for stmt in statements(then)}
    if not masks or var in after or var in written:
        raise CannotMask
    read_by_test = {x.detail for part in parts[: len(masks)] for x in part.walk() if x.detail}
    is_steady = written.isdisjoint(read_by_test) and all(s.op != "call" for s in statements(then))
    passing = [
        reduce(bits.both, each, const(bits.word(range(len(word.numbers)))))
        for word, each in zip(words, zip(*masks, strict=True), strict=True)
    ]
    rest = reduce(build.and_, parts[len(masks) :], const(1))
    return _Skipping(var, every, passing, meter).write(
        then if rest.op == "const" else [Stmt("if", (rest,), blocks=(then, []))], is_steady
    )


def _written(stmt: Stmt) -> object:
    return (
        stmt.args[0].detail
        if stmt.op in (*EDITS, "append_bits")
        else region_written(stmt) or stmt.target
    )


class _Skipping:
    def __init__(self, var: Var, every: range, masks: list[Expr], meter: Meter | None) -> None:
        self.var, self.every, self.masks, self.meter = var, every, masks, meter
        self.code = code = Builder()
        self.base = code.variable(every.start, every.start, every.stop + bits.WORD)
        self.left = code.variable(masks[0], bits.LOW, bits.HIGH)
        # The first round that has not been charged for.
        self.unpaid = code.variable(every.start, every.start, every.stop)

    def write(self, body: Block, is_steady: bool) -> Block:
        code, left = self.code, bits.read(self.left)
        base = read(self.base) if len(self.masks) > 1 else const(self.every.start)
        with code.loop():
            with code.when(build.not_(bits.is_any(left))):
                is_last = build.le(self.every.stop, build.add(base, bits.WORD))
                with code.when(is_last):
                    self._charge(const(self.every.stop))
                    code.emit("break")
                code.assign(self.base, build.add(base, bits.WORD))
                self._find(base)
            with code.otherwise():
                place = code.keep(bits.lowest(left))
                code.assign(self.var, build.add(place, base))
                self._charge(build.add(read(self.var), 1))
                code.assign(self.left, bits.both(left, bits.less_one(left)))
                code.block += body
                if not is_steady:
                    # The round may have changed what the test reads.
                    self._find(base)
                    code.assign(self.left, bits.both(left, bits.up(const(-2), place)))
        return code.block

    def _find(self, base: Expr) -> None:
        for n, mask in enumerate(self.masks):
            with self.code.when(build.eq(base, self.every.start + n * bits.WORD)):
                self.code.assign(self.left, mask)

    def _charge(self, stop: Expr) -> None:
        """Skipped rounds did nothing else, so the limit is met with the same fault."""
        if self.meter:
            code, (region, cost, most, fault) = self.code, self.meter
            rounds = code.keep(build.sub(stop, read(self.unpaid)))
            code.assign(self.unpaid, stop)
            code.increase(region, build.mul(rounds, cost))
            with code.when(build.and_(build.lt(most, load(region)), build.lt(0, rounds))):
                code.block.append(fault)
