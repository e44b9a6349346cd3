"""What calls what, and what a call can therefore do."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gamekit.cells import Region
from gamekit.graphs import circles
from gamekit.ir.nodes import CALLS, EDITS, Block, Bodies, Function, Stmt, statements


def callees(block: Block) -> list[Function]:
    return [stmt.detail for stmt in statements(block) if stmt.op in CALLS]


def reachable(
    roots: Iterable[Function],
    bodies: Bodies | None = None,
    edit: Callable[[Function, Block], Block] = lambda function, body: body,
) -> Bodies:
    """The functions that the roots can call, with their bodies. An `edit` may add calls."""
    found: Bodies = {}
    waiting = list(roots)
    while waiting:
        function = waiting.pop()
        if function not in found:
            found[function] = edit(function, (bodies or {}).get(function, function.body))
            waiting += callees(found[function])
    return found


def call_groups(bodies: Bodies) -> list[list[Function]]:
    """Functions grouped with those that they call in a circle, callees before callers."""
    return circles({function: callees(body) for function, body in bodies.items()})


def recursive(bodies: Bodies) -> set[Function]:
    return {
        function
        for group in call_groups(bodies)
        for function in group
        if len(group) > 1 or function in callees(bodies[function])
    }


def functions_that(
    bodies: Bodies, does: Callable[[Stmt], bool], through: frozenset[str] = CALLS
) -> set[Function]:
    """The functions that hold such a statement, or call one that does."""
    callers: dict[Function, list[Function]] = {}
    waiting = []
    for function, body in bodies.items():
        for stmt in statements(body):
            if stmt.op in through:
                callers.setdefault(stmt.detail, []).append(function)
            if does(stmt):
                waiting.append(function)
    found: set[Function] = set()
    while waiting:
        function = waiting.pop()
        if function not in found:
            found.add(function)
            waiting += callers.get(function, ())
    return found


def region_written(stmt: Stmt) -> Region | None:
    written = stmt.detail if stmt.op == "store" else None
    if stmt.op in EDITS or stmt.op == "chance":
        written = stmt.args[0].detail
    return written if isinstance(written, Region) else None


def regions_read(function: Function, *, lengths: bool = True) -> set[Region]:
    """What a call can read. Without `lengths`, counting a list does not read it."""
    found: set[Region] = set()
    for body in reachable([function]).values():
        waiting = [arg for stmt in statements(body) if stmt.op != "event" for arg in stmt.args]
        while waiting:
            x = waiting.pop()
            if x.op == "load":
                found.add(x.detail)
            waiting += x.args[0].args if x.op == "length" and not lengths else x.args
    return found


def stack_needed(bodies: Bodies, size: Callable[[Function], int]) -> dict[Function, int]:
    """For each function, the most that it and the calls below it can hold at once.

    `size` measures one call. Budgets must be in, since they are what bounds recursion.
    """
    called = {function: callees(body) for function, body in bodies.items()}
    # The longest way down that never goes round, and the largest single level of recursion.
    chain: dict[Function, int] = {}
    level: dict[Function, int] = {}
    for group in call_groups(bodies):
        members = set(group)
        free = {f: [c for c in called[f] if c in members and not c.is_counted] for f in group}
        longest: dict[Function, int] = {}
        for function in (each for circle in circles(free) for each in circle):
            longest[function] = size(function) + max(
                map(longest.__getitem__, free[function]), default=0
            )
        own, targets = max(longest.values()), {c for f in group for c in called[f]}
        levels = [level[c] for c in targets - members] + [own if targets & members else 0]
        below = max((chain[c] for c in targets - members), default=0)
        for function in group:
            chain[function], level[function] = own + below, max(levels)
    deepest = max((function.deepest for function in bodies), default=0)
    return {f: chain[f] + deepest * level[f] for f in bodies}
