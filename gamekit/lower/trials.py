"""Lowers `would`: runs a deed with no events, works out a value, and takes the deed back.

The deed runs as a copy of its code that notes each cell's old value in a journal before it changes
it. So taking it back costs only as much as it did, and trials can hold trials.
"""

from __future__ import annotations

from gamekit import limits
from gamekit.cells import WIDEST, Region
from gamekit.ir import build
from gamekit.ir.build import load, read
from gamekit.ir.calls import region_written
from gamekit.ir.nodes import Block, Expr, Function, Stmt, Var, rewrite
from gamekit.lower import collections, rules
from gamekit.lower.context import Code, Lowering, lowers
from gamekit.lower.values import Value
from gamekit.model.trials import Would


class _Trials:
    """An entry of the journal is a value, or a list and its length, and then the cell's number."""

    def __init__(self, game: Lowering) -> None:
        self.game = game
        region = game.layout.add("journal", [()], -WIDEST, WIDEST, limits.MAX_TRIAL_CHANGES * 2)
        self.journal = load(region)
        game.scratch.add(region)
        self.undo = Function("undo", (Var(0, region.capacity or 0),), is_counted=False)
        self.copies: dict[Function, Function] = {}
        self.unwritten: list[Function] = []
        self.changed: dict[Region, None] = {}
        game.finishers.append(self.finish)

    def as_a_trial(self, block: Block) -> Block:
        def change(stmt: Stmt) -> Block | None:
            if stmt.op == "event":
                return []
            if stmt.op == "call" and stmt.detail is not self.undo:
                stmt = stmt.changed(stmt.args, ())
                stmt.detail = self.copy_of(stmt.detail)
                return [stmt]
            region = region_written(stmt)
            if region is None or region in self.game.scratch:
                return None
            code = Code(self.game, [], place=stmt.place or self.game.checked.place)
            self.note(code, region, stmt.args[0] if stmt.op == "store" else stmt.args[0].args[0])
            return [*code.block, stmt]

        return rewrite(block, change)

    def copy_of(self, function: Function) -> Function:
        """It is written last, since the function may not be finished."""
        if function not in self.copies:
            copy = Function(
                f"trial of {function.name}", (), [], function.place, function.is_counted
            )
            self.copies[function] = self.copies[copy] = copy
            self.unwritten.append(function)
        return self.copies[function]

    def note(self, code: Code, region: Region, index: Expr) -> None:
        self.changed[region] = None
        journal, old = self.journal, load(region, index)
        last = old if region.capacity is None else build.length(old)
        size = build.add(build.length(journal), 0 if region.capacity is None else last)
        message = f"a trial move can change {limits.MAX_TRIAL_CHANGES:,} values or cards"
        code.fault_if(build.lt((journal.capacity or 0) - 2, size), "too-big", message, code.place)
        if region.capacity is not None:
            with code.each(old) as item:
                code.emit("append", journal, item)
        code.emit("append", journal, last)
        code.emit("append", journal, build.add(index, region.start))

    def finish(self) -> None:
        while self.unwritten:
            function = self.unwritten.pop()
            copy = self.copies[function]
            copy.params, copy.body = function.params, self.as_a_trial(function.body)
        code, journal = Code(self.game, self.undo.body), self.journal
        regions = sorted(self.changed, key=lambda region: region.start)

        def taken(low: int, high: int) -> Expr:
            value = read(code.variable(build.top(journal), low, high))
            code.emit("remove", journal, build.add(build.length(journal), -1))
            return value

        def restore(n: int) -> None:
            region = regions[n]
            index = code.variable(build.add(cell, -region.start), 0, len(region.initial) - 1)
            if region.capacity is None:
                code.store(region, taken(region.low, region.high), read(index))
                return
            items = code.new_list(region.low, region.high, region.capacity)
            with code.range(0, taken(0, region.capacity)):
                code.emit("insert", items, 0, taken(region.low, region.high))
            code.store(region, items, read(index))

        if regions:
            with code.loop(limits.MAX_TRIAL_CHANGES + 1):
                code.break_if(build.le(build.length(journal), read(self.undo.params[0])))
                cell = taken(regions[0].start, regions[-1].start + len(regions[-1].initial))
                rules.by_ranges(code, cell, [region.start for region in regions], restore)
        code.emit("return", 0)


@lowers(Would)
def _would(code: Code, node: Would) -> Value:
    trials = code.game.once(_Trials, lambda: _Trials(code.game))
    start = code.keep(build.length(trials.journal))
    with code.into([]) as deed:
        code.lower(node.deed)
    code.block += trials.as_a_trial(deed)
    value = code.lower(node.value)
    kept = code.keep(value) if isinstance(value, Expr) else collections.snapshot(code, value)
    code.call(trials.undo, start)
    return kept
