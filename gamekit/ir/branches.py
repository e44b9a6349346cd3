"""Moves a test into the branch before it, where the other branch has already settled it.

`a and b`, if b needs statements, is lowered as `if a: t = b else: t = 0` and then `if t`. This
makes it `if a: if b`, which has one branch fewer, and lets later passes see that a guards it all.
"""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.nodes import Block, Expr, Stmt, Var, jumps_away, statements

# What the settled branch goes on to do is written twice, so it must be short.
_MOST_COPIED = 4
_DEEPEST = 30


def thread_tests(body: Block) -> Block:
    return _threaded(body, 0)


def _threaded(block: Block, depth: int) -> Block:
    result: Block = []
    rest = block[::-1]
    while rest:
        stmt = rest.pop()
        while stmt.op == "if" and depth < _DEEPEST and (joined := _joined(stmt, result[-1:], rest)):
            stmt = joined
        if stmt.blocks:
            inner = tuple(_threaded(each, depth + 1) for each in stmt.blocks)
            stmt = stmt.changed(stmt.args, inner)
        result.append(stmt)
    return result


def _joined(first: Stmt, before: Block, rest: Block) -> Stmt | None:
    """`rest` is in reverse, and loses what is moved."""
    count = 1
    while count < min(len(rest), 3) and _is_copy(rest[-count]):
        count += 1
    if not rest or rest[-count].op != "if" or any(map(jumps_away, first.blocks)):
        return None
    *copies, second = rest[: -count - 1 : -1]
    for side, block in enumerate(first.blocks):
        test = _with_constants(second.args[0], [*before, *block, *copies])
        if test.op == "const":
            taken = second.blocks[not test.detail]
            if _may_be_copied(taken):
                del rest[-count:]
                sides = [*block, *copies, *taken], [*first.blocks[1 - side], *copies, second]
                return first.changed(first.args, sides[::-1] if side else sides)
    return None


def _may_be_copied(block: Block) -> bool:
    """A loop that appends, counts or breaks in two places could no longer be run on masks."""
    inside = list(statements(block))
    return len(inside) <= _MOST_COPIED and not any(
        stmt.op in ("append", "break") or any(stmt.target in arg.reads for arg in stmt.args)
        for stmt in inside
    )


def _is_copy(stmt: Stmt) -> bool:
    is_simple = stmt.op == "assign" and stmt.args[0].depth <= 2
    return is_simple and all(
        x.op in ("var", "not") and x.capacity is None for x in stmt.args[0].walk()
    )


def _with_constants(test: Expr, block: Block) -> Expr:
    """The test, given the constants that the block leaves in locals."""
    known: dict[Var | None, Expr] = {}

    def filled(x: Expr) -> Expr:
        return build.substitute(x, lambda each: known.get(each.detail, each))

    for stmt in block:
        value = filled(stmt.args[0]) if stmt.op == "assign" and stmt.args[0].depth <= 2 else None
        for each in statements([stmt]) if known else ():
            known.pop(each.target, None)
        if value and value.op == "const":
            known[stmt.target] = value
    return filled(test) if test.reads <= known.keys() else test
