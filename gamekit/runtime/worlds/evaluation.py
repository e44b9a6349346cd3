"""Works out terms, given a value for each variable."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter

from gamekit.runtime.worlds import terms
from gamekit.runtime.worlds.terms import Term, Value, members

Held = dict[int, int]
Quick = Callable[[Held], int]


def evaluate(x: Value, held: Held) -> int:
    return quick(x)(held) if type(x) is Term else int(x)


def quick(x: Value) -> Quick:
    """A function that works it out, made once."""
    if type(x) is not Term:
        return lambda held: int(x)
    if x.quick is None:
        x.quick = _made(x)
    made: Quick = x.quick
    return made


def _made(x: Term) -> Quick:
    args = x.args
    if x.op == terms.COUNT:
        return _count(sorted(args[0]), args[1])
    if x.op == terms.CASES:
        variable, results, other = args[0], {v: quick(each) for v, each in args[1]}, quick(x.low)
        return lambda held: results.get(held[variable], other)(held)
    if x.op == terms.SUM:
        number, parts = args[0], [(quick(term), factor) for term, factor in args[1]]
        return lambda held: number + sum([part(held) * factor for part, factor in parts])
    first = quick(args[0])
    if x.op == terms.AT_LEAST:
        least = args[1]
        return lambda held: 1 if first(held) >= least else 0
    others = list(map(quick, args[1:]))
    if x.op == terms.NOT:
        return lambda held: 1 - first(held)
    if x.op == terms.ALL:
        return lambda held: 1 if first(held) and all(each(held) for each in others) else 0
    if x.op == terms.EITHER:
        return lambda held: others[0 if first(held) else 1](held)
    return lambda held: 1 if first(held) == others[0](held) else 0


def _count(variables: list[int], values: int) -> Quick:
    if len(variables) == 1:
        variable = variables[0]
        return lambda held: values >> held[variable] & 1
    get, wanted = itemgetter(*variables), frozenset(members(values))
    if len(wanted) == 1:
        value = min(wanted)
        return lambda held: get(held).count(value)
    return lambda held: sum(map(wanted.__contains__, get(held)))
