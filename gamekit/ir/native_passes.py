"""The passes that only the native engine gains from, in order."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from gamekit.cells import Region
from gamekit.ir import build
from gamekit.ir.branches import thread_tests
from gamekit.ir.calls import call_groups, reachable, recursive, region_written
from gamekit.ir.liveness import prune
from gamekit.ir.nodes import Block, Bodies, Expr, Function, Stmt, Var, rewrite, statements
from gamekit.ir.sets import Sets
from gamekit.ir.short_lists import without_short_lists
from gamekit.ir.simplify import polish
from gamekit.ir.tabulate import tabulate
from gamekit.ir.vectorise import rolled_up, vectorised, with_names


def for_native(
    bodies: Bodies, roots: Sequence[Function], sorted_regions: Collection[Region]
) -> tuple[Bodies, Sets]:
    """`sorted_regions` hold lists that start in rising order, and never hold one item twice."""
    bodies = _polished(bodies, roots)
    sets = Sets(bodies, sorted_regions)
    return {
        function: tabulate(prune(sets.block(vectorised(body, sets)))[0])
        for function, body in bodies.items()
    }, sets


def bounds_in_use(bodies: Bodies, regions: Collection[Region]) -> dict[Region, tuple[int, int]]:
    """Of what is ever put in these lists, which start empty and which the host does not write."""
    found = dict.fromkeys(regions, (0, 0))
    for stmt in (stmt for body in bodies.values() for stmt in statements(body)):
        region = stmt.args[0].detail if stmt.op == "append_bits" else region_written(stmt)
        if region in found and stmt.op not in ("remove", "sort"):
            x, more = stmt.args[-1], stmt.detail if stmt.op == "append_bits" else 0
            found[region] = min(found[region][0], x.low), max(found[region][1], x.high + more)
    return found


def _polished(bodies: Bodies, roots: Sequence[Function]) -> Bodies:
    """Callers first, so that a parameter need be no wider than what it is ever given."""
    open_ended = {*roots, *recursive(bodies)}
    given: dict[Function, list[tuple[Expr, ...]]] = {}
    done: Bodies = {}
    for function in (each for group in call_groups(bodies)[::-1] for each in group):
        body = bodies[function]
        if function not in open_ended:
            if function not in given:
                continue
            body = _narrowed(body, function.params, given[function])
        body = polish(thread_tests(without_short_lists(body)), function.params)
        done[function] = rolled_up(rewrite(body, with_names))
        for stmt in statements(body):
            if stmt.op == "call":
                given.setdefault(stmt.detail, []).append(stmt.args)
    return reachable(roots, done)


def _narrowed(body: Block, params: Sequence[Var], calls: list[tuple[Expr, ...]]) -> Block:
    assigned, narrow = {stmt.target for stmt in statements(body)}, {}
    for param, args in zip(params, zip(*calls, strict=True), strict=True):
        low, high = (
            max(param.low, min(x.low for x in args)),
            min(param.high, max(x.high for x in args)),
        )
        if param not in assigned and low <= high and (low, high) != (param.low, param.high):
            narrow[param] = replace(param, low=low, high=high)

    def reread(x: Expr) -> Expr:
        return build.read(narrow[x.detail], x.low, x.high) if x.detail in narrow else x

    def change(stmt: Stmt) -> Block | None:
        if all(narrow.keys().isdisjoint(arg.reads) for arg in stmt.args):
            return None
        return [stmt.changed(tuple(build.substitute(x, reread) for x in stmt.args), stmt.blocks)]

    # As a sum, the new local is not taken for a twin of the parameter, whose bounds are wider.
    copies = [
        Stmt(
            "assign",
            (Expr("add", (build.read(old), build.const(0)), None, new.low, new.high),),
            new,
        )
        for old, new in narrow.items()
    ]
    return copies + rewrite(body, change) if narrow else body
