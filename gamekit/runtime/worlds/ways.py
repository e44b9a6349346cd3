"""One way through the rules, with the tests that led along it, and how two ways become one."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from gamekit.ir.nodes import Var
from gamekit.runtime.worlds import lists, terms
from gamekit.runtime.worlds.evaluation import evaluate
from gamekit.runtime.worlds.terms import AT_LEAST, COUNT, NOT, UNKNOWN, Term, Value, negated


class Guess:
    """In a path: a turn that was taken for no known reason."""

    __slots__ = ()


class Way:
    __slots__ = ("cells", "locals", "path", "seen")

    def __init__(
        self, locals: dict[Any, Any], cells: dict[int, Any], path: tuple[Any, ...], seen: int
    ) -> None:
        self.locals = locals
        # Those that differ from, or may not be read in, the true cells. Replaced, never changed.
        self.cells = cells
        self.path = path
        # How many of the things that the viewer saw have happened.
        self.seen = seen

    def fork(self, test: Value) -> Way:
        step = Guess() if test is UNKNOWN else test
        return Way(self.locals.copy(), self.cells, (*self.path, step), self.seen)

    def store(self, cell: int, value: Any) -> None:
        self.cells = {**self.cells, cell: value}

    def settled(self, test: Value) -> Value:
        """1 or 0 if the path plainly says which, and otherwise the test."""
        if type(test) is not Term:
            return test
        variables = test.variables
        if test.op == COUNT and len(variables) == 1:
            left = self.left(variables, test.possible)
            return 0 if not left & test.args[1] else test if left & ~test.args[1] else 1
        is_negated = test.op == NOT
        term, least = _threshold(test.args[0] if is_negated else test)
        for step in self.path:
            if type(step) is Term and not step.variables.isdisjoint(variables):
                for known in terms.conjuncts(step):
                    other, bound = _threshold(known.args[0] if known.op == NOT else known)
                    if other == term and (bound <= least if known.op == NOT else bound >= least):
                        return int(is_negated == (known.op == NOT))
        return test

    def left(self, variable: frozenset[int], values: int) -> int:
        """Those of the values that the path leaves open for one variable."""
        for step in self.path:
            if type(step) is Term and step.op == COUNT and step.variables == variable:
                values &= step.args[1]
        return values

    def require(self, test: Value) -> bool:
        """Says whether the way can go on."""
        if type(test := self.settled(test)) is not Term:
            return bool(test)
        self.path += terms.conjuncts(test)
        for part in terms.conjuncts(test):
            if part.op == COUNT and len(part.variables) == 1:
                left = terms.members(self.left(part.variables, part.possible))
                if len(left) == 1:
                    self._fill_in(part.variables, left[0])
        return True

    def _fill_in(self, variable: frozenset[int], value: int) -> None:
        held = dict.fromkeys(variable, value)
        for name, x in self.locals.items():
            if type(x) is Term and x.variables == variable:
                self.locals[name] = evaluate(x, held)

    @property
    def tests(self) -> list[Term]:
        return [step for step in self.path if type(step) is Term]


def _threshold(test: Term) -> tuple[Term, int]:
    return test.args if test.op == AT_LEAST else (test, 1)


def merged(ways: list[Way], live: Container[Any] | None, true_cells: list[Any]) -> list[Way]:
    """One way for each number of things seen. The latest to part are the first to meet."""
    if len(ways) < 2:
        return ways
    found: dict[int, Way] = {}
    for way in reversed(ways):
        other = found.get(way.seen)
        found[way.seen] = way if other is None else _both(way, other, live, true_cells)
    return list(found.values())[::-1]


def _both(a: Way, b: Way, live: Container[Any] | None, true_cells: list[Any]) -> Way:
    shared = min(len(a.path), len(b.path)) - 1
    if shared < 0 or a.path[:shared] != b.path[:shared] or a.path[shared] == b.path[shared]:
        steps = enumerate(zip(a.path, b.path, strict=False))
        shared = next((n for n, (x, y) in steps if x != y), shared + 1)
    test, rest = _difference(a.path[shared:], b.path[shared:])
    locals, theirs = a.locals, b.locals
    for name, other in theirs.items():
        own = locals.setdefault(name, other)
        if own is not other and (live is None or name in live or type(name) is not Var):
            locals[name] = lists.one_of(test, own, other)
    cells = a.cells
    if cells is not b.cells:
        cells = cells | b.cells
        for cell in cells:
            own, other = (each.cells.get(cell, true_cells[cell]) for each in (a, b))
            cells[cell] = own if own is other else lists.one_of(test, own, other)
    return Way(locals, cells, a.path[:shared] + rest, a.seen)


def _difference(ours: tuple[Any, ...], theirs: tuple[Any, ...]) -> tuple[Value, tuple[Any, ...]]:
    """Of two paths from where they part: a test that it was the first, and a path for either."""
    is_fork = bool(ours and theirs) and type(ours[0]) is Term and negated(ours[0]) == theirs[0]
    if is_fork and len(ours) == len(theirs) == 1:
        return ours[0], ()
    is_guess = Guess in map(type, ours + theirs)
    first, second = (
        terms.all_of([each for each in path[is_fork:] if type(each) is Term])
        for path in (ours, theirs)
    )
    if is_fork:
        test, holds = ours[0], terms.either(ours[0], first, second)
    else:
        test, holds = UNKNOWN if is_guess else first, terms.any_of((first, second))
    rest = terms.conjuncts(holds) if type(holds) is Term else ()
    return test, (*rest, Guess()) if is_guess or holds is UNKNOWN else rest
