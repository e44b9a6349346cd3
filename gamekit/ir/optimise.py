"""Whole-program passes: constant regions, inlining, and what the back ends take for granted.

Afterwards no loop runs over a list that changes under it, and `halt`, `leave` and `guard` are
gone: they have become returns, and tests of the stop cell.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from gamekit.cells import Region, Table
from gamekit.ir import build
from gamekit.ir.build import Builder, const, load, read
from gamekit.ir.calls import (
    call_groups,
    callees,
    functions_that,
    reachable,
    recursive,
    region_written,
)
from gamekit.ir.nodes import (
    CALLS,
    EDITS,
    LOOPS,
    Block,
    Bodies,
    Expr,
    Function,
    Stmt,
    Var,
    fresh,
    jumps_away,
    rewrite,
    statements,
)
from gamekit.ir.simplify import simplify

_SMALL_FUNCTION = 24
_LARGEST_INLINED_ONCE = 300
_LARGEST_CALLER = 1_500
# CPython refuses more than 20 nested loops, and recurses over nested blocks.
_DEEPEST_LOOPS = 16
_DEEPEST_BLOCKS = 40

TURN_ENDED, GAME_ENDED = 1, 2


def constant_regions(bodies: Bodies, regions: Sequence[Region]) -> dict[Region, Table]:
    """The regions that no rule changes: seats, in a game where nobody trades places."""
    changing = set()
    for body in bodies.values():
        for stmt in statements(body):
            region = region_written(stmt)
            if region and not (stmt.op == "store" and _restates(region, stmt.args[1])):
                changing.add(region)
    return {
        region: Table(region.initial)
        for region in regions
        if region not in changing and not region.given and region.capacity is None
    }


def _restates(region: Region, value: Expr) -> bool:
    return value.op == "const" and all(each == value.detail for each in region.initial)


def without_events(block: Block) -> Block:
    return rewrite(block, lambda stmt: [] if stmt.op == "event" else None)


def optimise(
    bodies: Bodies, roots: Sequence[Function], constants: Mapping[Region, Table], stop: Region
) -> Bodies:
    bodies = _snapshot_loops(reachable(roots, bodies))
    circular = recursive(bodies)
    leaving = functions_that(bodies, lambda stmt: stmt.op == "leave", frozenset({"call"}))
    uses = Counter(callee for body in bodies.values() for callee in callees(body))
    uses.update(roots)
    inlinable: Bodies = {}
    for group in call_groups(bodies):
        for function in group:
            body = _Inliner(inlinable, leaving).block(bodies[function], 0, 0)
            bodies[function] = body = simplify(body, function.params, constants)
            most = _LARGEST_INLINED_ONCE if uses[function] == 1 else _SMALL_FUNCTION
            if function in circular or _size(body) > most:
                continue
            if (flattened := _returns_last(body)) is not None:
                inlinable[function] = flattened
    return _unwinding(reachable(roots, bodies), stop)


def _size(block: Block) -> int:
    return sum(stmt.op != "event" for stmt in statements(block))


def _depth(block: Block, ops: frozenset[str] | None = None) -> int:
    return max(
        (
            (ops is None or stmt.op in ops) + _depth(inner, ops)
            for stmt in block
            for inner in stmt.blocks
        ),
        default=0,
    )


def _returns(block: Block) -> bool:
    return any(stmt.op == "return" for stmt in statements(block))


def _returns_last(block: Block, room: int = 12) -> Block | None:
    """The block with each `return` as the last thing done, if that needs no copying."""
    for index, stmt in enumerate(block):
        if not stmt.blocks or not _returns([stmt]):
            continue
        rest = block[index + 1 :]
        open_ends = [inner for inner in stmt.blocks if not jumps_away(inner)]
        if stmt.op != "if" or not room or (len(open_ends) > 1 and _size(rest) > 1):
            return None
        then, otherwise = (
            _returns_last(inner if jumps_away(inner) else inner + rest, room - 1)
            for inner in stmt.blocks
        )
        if then is None or otherwise is None:
            return None
        return [*block[:index], stmt.changed(stmt.args, (then, otherwise))]
    return block


class _Inliner:
    def __init__(self, inlinable: Bodies, leaving: set[Function]) -> None:
        self.inlinable = inlinable
        self.leaving = leaving
        self.added = 0

    def block(self, block: Block, loops: int, depth: int) -> Block:
        result: Block = []
        for stmt in block:
            if stmt.op in CALLS and self.fits(stmt, loops, depth):
                result += self.expand(stmt)
                continue
            if stmt.blocks:
                within = loops + (stmt.op in LOOPS)
                blocks = tuple(self.block(inner, within, depth + 1) for inner in stmt.blocks)
                stmt = stmt.changed(stmt.args, blocks)
            result.append(stmt)
        return result

    def fits(self, call: Stmt, loops: int, depth: int) -> bool:
        body = self.inlinable.get(call.detail)
        return (
            body is not None
            and call.op != "play"
            and not (call.op == "guard" and call.detail in self.leaving)
            and self.added < _LARGEST_CALLER
            and loops + _depth(body, LOOPS) <= _DEEPEST_LOOPS
            and depth + _depth(body) <= _DEEPEST_BLOCKS
        )

    def expand(self, call: Stmt) -> Block:
        body = self.inlinable[call.detail]
        self.added += _size(body)
        renamed: dict[Var, Var] = {}

        def rename(var: Var) -> Var:
            if var not in renamed:
                renamed[var] = fresh(var)
            return renamed[var]

        def reread(x: Expr) -> Expr:
            return read(rename(x.detail), x.low, x.high)

        def copy(stmt: Stmt) -> Block:
            stmt = stmt.changed(tuple(build.substitute(x, reread) for x in stmt.args), stmt.blocks)
            stmt.target = stmt.target and rename(stmt.target)
            if stmt.op == "return":
                return [Stmt("assign", stmt.args, call.target)] if call.target else []
            return [stmt]

        passed = zip(call.detail.params, call.args, strict=True)
        return [Stmt("assign", (arg,), rename(param)) for param, arg in passed] + rewrite(
            body, copy
        )


def _snapshot_loops(bodies: Bodies) -> Bodies:
    """A loop over a list sees the list as it was when the loop began."""
    editing = functions_that(
        bodies, lambda stmt: (region := region_written(stmt)) is not None and bool(region.capacity)
    )

    def disturbs(stmt: Stmt, source: object) -> bool:
        if stmt.op in CALLS:
            return stmt.detail in editing and isinstance(source, Region)
        edited = stmt.args[0].detail if stmt.op in EDITS else region_written(stmt)
        return edited is source or stmt.target is source

    def change(loop: Stmt) -> Block | None:
        if loop.op != "each":
            return None
        items = loop.args[0]
        if not any(disturbs(stmt, items.detail) for stmt in statements(loop.blocks[0])):
            return None
        code = Builder()
        snapshot = code.new_list(items.low, items.high, items.capacity or 0, items)
        return [*code.block, loop.changed((snapshot,), loop.blocks)]

    return {function: rewrite(body, change) for function, body in bodies.items()}


def _unwinding(bodies: Bodies, stop: Region) -> Bodies:
    halting = functions_that(bodies, lambda stmt: stmt.op == "halt")
    leaving = functions_that(bodies, lambda stmt: stmt.op == "leave", frozenset({"call"}))

    def change(stmt: Stmt) -> Block | None:
        code = Builder()
        if stmt.op in ("halt", "leave"):
            code.store(stop, GAME_ENDED if stmt.op == "halt" else TURN_ENDED)
            code.emit("return", 0)
        elif stmt.op in CALLS:
            code.block.append(call := stmt.changed(stmt.args, ()))
            call.op = "call"
            if stmt.op == "play":
                code.store(stop, 0)
            elif stmt.detail in halting or stmt.detail in leaving:
                caught = stmt.op == "guard" and stmt.detail in leaving
                with code.when(build.le(const(GAME_ENDED if caught else 1), load(stop))):
                    code.emit("return", 0)
                if caught:
                    code.store(stop, 0)
        return code.block or None

    return {function: rewrite(body, change) for function, body in bodies.items()}
