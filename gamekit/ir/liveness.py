"""Which locals still matter: drops those that do not, and tells a frame what to keep."""

from __future__ import annotations

from collections.abc import Callable

from gamekit.ir.build import as_test, not_, substitute
from gamekit.ir.nodes import JUMPS, LOOPS, MOVED, Block, Expr, Stmt, Var

Live = frozenset[Var]
NOTHING: Live = frozenset()

# Folding temporaries into one expression must not make it too deep for the later passes.
_DEEPEST_FOLD = 24


def _reads(stmt: Stmt) -> Live:
    reads = NOTHING
    for arg in stmt.args + stmt.saved:
        reads |= arg.reads
    return reads


def live_before(block: Block, after: Live, at_break: Live = NOTHING) -> Live:
    for stmt in reversed(block):
        after = _step(stmt, after, at_break)
    return after


def _step(stmt: Stmt, after: Live, at_break: Live) -> Live:
    if stmt.op in JUMPS:
        return at_break if stmt.op == "break" else _reads(stmt)
    if stmt.op == "if":
        then, otherwise = (live_before(inner, after, at_break) for inner in stmt.blocks)
        return then | otherwise | _reads(stmt)
    if stmt.op in LOOPS:
        return _at_head(stmt, after) | _reads(stmt)
    after = after - {stmt.target} | _reads(stmt)
    return live_before(stmt.blocks[0], after) if stmt.op == "decide" else after


def _at_head(loop: Stmt, after: Live) -> Live:
    inside = live_before(loop.blocks[0], NOTHING, after)
    return inside if loop.op == "loop" else inside - {loop.target} | after


def backwards(
    block: Block,
    visit: Callable[[Stmt, Live], Stmt],
    after: Live = NOTHING,
    at_break: Live = NOTHING,
) -> Block:
    """Rewrites each statement, given the locals that are read after it."""
    result = []
    for stmt in reversed(block):
        blocks = stmt.blocks
        if stmt.op == "if":
            blocks = tuple(backwards(inner, visit, after, at_break) for inner in blocks)
        elif stmt.op in LOOPS:
            blocks = (backwards(blocks[0], visit, _at_head(stmt, after), after),)
        result.append(visit(stmt.changed(stmt.args, blocks), after))
        after = _step(stmt, after, at_break)
    return result[::-1]


def prune(block: Block, after: Live = NOTHING, at_break: Live = NOTHING) -> tuple[Block, Live]:
    """Drops unread assignments and empty control, and folds a temporary into its one reader."""
    result: Block = []
    # What is needed after the arguments of the statement last kept.
    beyond = NOTHING
    for stmt in reversed(block):
        if stmt.op == "assign":
            assert stmt.target
            if stmt.target not in after:
                continue
            if result and stmt.target not in beyond and _can_fold(stmt, result[-1]):
                result[-1] = _folded(stmt, result[-1])
                after = beyond | _reads(result[-1])
                continue
            value = stmt.args[0]
            if value.op == "var" and value.capacity is not None:
                stmt = stmt.changed(stmt.args, ())
                stmt.detail = None if value.detail in after else MOVED
        if stmt.op == "if":
            (then, first), (otherwise, second) = (prune(b, after, at_break) for b in stmt.blocks)
            if not then and not otherwise:
                continue
            if then:
                stmt = stmt.changed(stmt.args, (then, otherwise))
            else:
                stmt = stmt.changed((not_(stmt.args[0]),), (otherwise, then))
            beyond = first | second
        elif stmt.op in LOOPS:
            head = _at_head(stmt, after)
            body, _ = prune(stmt.blocks[0], head, after)
            if not body and stmt.op != "loop":
                continue
            stmt, beyond = stmt.changed(stmt.args, (body,)), head
        elif stmt.op == "decide":
            listing, beyond = prune(stmt.blocks[0], after - {stmt.target} | _reads(stmt))
            result.append(stmt.changed(stmt.args, (listing,)))
            after = beyond
            continue
        elif stmt.op in JUMPS:
            beyond = at_break if stmt.op == "break" else NOTHING
        else:
            beyond = after - {stmt.target}
        result.append(stmt)
        after = beyond | _reads(stmt)
    return result[::-1], after


def _can_fold(assignment: Stmt, reader: Stmt) -> bool:
    var = assignment.target
    assert var
    if var.capacity is not None or var.picked or reader.op == "decide":
        return False
    if any(var in kept.reads for kept in reader.saved):
        return False
    users = [arg for arg in reader.args if var in arg.reads]
    return (
        len(users) == 1
        and users[0].depth + assignment.args[0].depth <= _DEEPEST_FOLD
        and sum(x.op == "var" and x.detail is var for x in users[0].walk()) == 1
    )


def _folded(assignment: Stmt, reader: Stmt) -> Stmt:
    def change(x: Expr) -> Expr:
        return assignment.args[0] if x.detail is assignment.target else x

    args = tuple(
        substitute(arg, change) if assignment.target in arg.reads else arg for arg in reader.args
    )
    return reader.changed((as_test(args[0]),) if reader.op == "if" else args, reader.blocks)
