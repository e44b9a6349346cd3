"""Moves out of a loop the parts of its work that are the same in every round."""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.calls import region_written
from gamekit.ir.nodes import CALLS, Block, Expr, Stmt, rewrite, statements

# In a larger loop, much of what could be moved would seldom have run.
_LARGEST_LOOP = 16
_MAY_CHANGE_ANYTHING = CALLS | {"decide", "suspend", "restore"}


def cannot_fail(x: Expr) -> bool:
    """Whether it can be worked out even where a test would have skipped it."""
    if x.op in ("load", "lookup"):
        index = build.loosened(x.args[0])
        size = len(x.detail.initial if x.op == "load" else x.detail.values)
        if index.low < 0 or index.high >= size:
            return False
    if x.op in ("div", "mod"):
        return x.args[1].op == "const" and x.args[1].detail != 0 and cannot_fail(x.args[0])
    return x.op != "item" and all(map(cannot_fail, x.args))


def hoist(body: Block) -> Block:
    def change(loop: Stmt) -> Block | None:
        if loop.op not in ("each", "range"):
            return None
        inside = list(statements(loop.blocks[0]))
        if len(inside) > _LARGEST_LOOP or any(stmt.op in _MAY_CHANGE_ANYTHING for stmt in inside):
            return None
        changing: set[object] = {loop.target}
        for stmt in inside:
            changing |= {stmt.target, region_written(stmt)}
        # An operation has no detail, and must not be taken for something that changes.
        changing.discard(None)
        code = build.Builder()

        def steady(x: Expr) -> Expr:
            if x.op in ("const", "var"):
                return x
            parts = list(x.walk())
            # An edit changes a local list without assigning to it.
            if not any(
                p.detail in changing or (p.op == "var" and p.capacity is not None)
                for p in parts
                if p.op != "const"
            ):
                loose = build.loosened(x)
                if x.capacity is None and cannot_fail(x):
                    return build.read(code.variable(loose, loose.low, loose.high), x.low, x.high)
            args = [steady(arg) for arg in x.args]
            return (
                x
                if all(a is b for a, b in zip(args, x.args, strict=True))
                else build.remake(x, args)
            )

        def move(stmt: Stmt) -> Block:
            return [stmt.changed(tuple(map(steady, stmt.args)), stmt.blocks)]

        rounds = rewrite(loop.blocks[0], move)
        return [*code.block, loop.changed(loop.args, (rounds,))]

    return rewrite(body, change)
