"""Numbers and truth values that depend on what a viewer cannot see.

A variable is a negative number that stands for one unseen card, roll or answer. Its values are
small numbers, and a set of them is a mask of bits. A term is a formula over variables. The
functions here build terms and simplify as they go, so that "holds no two, and no three, ..."
comes out as one count that is 0. What grows too large becomes `UNKNOWN`, which may be anything.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

# COUNT     (variables, values)             how many of them have one of the values
# CASES     (variable, ((value, term), ...))
# SUM       (number, ((term, factor), ...))
# AT_LEAST  (term, number)
# NOT       (term,)
# ALL       terms
# EITHER    (test, then, otherwise)
# SAME      (term, term)                    of two variables, each through a table
COUNT, CASES, SUM, AT_LEAST, NOT, ALL, EITHER, SAME = range(8)

_LARGEST = 4_000
# Going through a term takes three of Python's 1,000 frames for each level.
_DEEPEST = 200
_MOST_VALUES_TRIED = 64


class Unknown:
    __slots__ = ()


UNKNOWN = Unknown()
# An `int`, a `Term` or `UNKNOWN`.
Value = Any
Table = tuple[int, tuple[tuple[int, int], ...]]


class _Tally(threading.local):
    """How many terms this thread has built from others, which is most of the work of a run."""

    built = 0


TALLY = _Tally()


class Term:
    __slots__ = (
        "_hash",
        "args",
        "depth",
        "high",
        "is_zone",
        "low",
        "op",
        "possible",
        "quick",
        "size",
        "variables",
    )

    def __init__(
        self, op: int, args: tuple[Any, ...], low: int, high: int, variables: frozenset[int]
    ) -> None:
        self.op, self.args, self.low, self.high, self.variables = op, args, low, high, variables
        # As a tree. Cases that are all numbers count as one.
        self.size = self.depth = 1
        # Of a count: every value that its variables can have, and whether they are different
        # cards, so that it cannot come to more than the game has.
        self.possible, self.is_zone = 0, False
        # What `evaluation.py` has made to work it out with.
        self.quick: Any = None
        self._hash = hash((op, args))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is Term and self._hash == other._hash and self.args == other.args
        )


@lru_cache(maxsize=4_096)
def members(mask: int) -> tuple[int, ...]:
    return tuple(n for n, bit in enumerate(reversed(bin(mask))) if bit == "1")


def mask_of(values: Iterable[int]) -> int:
    mask = 0
    for value in values:
        mask |= 1 << value
    return mask


def bounds(x: Value) -> tuple[int, int]:
    return (x.low, x.high) if type(x) is Term else (x, x)


def _made(op: int, args: tuple[Any, ...], low: int, high: int, parts: Iterable[Value]) -> Value:
    TALLY.built += 1
    if low == high:
        return low
    size, depth, variables = 1, 0, frozenset(args[:1] if op == CASES else ())
    for part in parts:
        if type(part) is Term:
            size += part.size
            if part.depth > depth:
                depth = part.depth
            if part.variables is not variables:
                variables = variables | part.variables if variables else part.variables
    if size > _LARGEST or depth >= _DEEPEST:
        return UNKNOWN
    term = Term(op, args, low, high, variables)
    term.size, term.depth = size, depth + 1
    return term


# --- Of variables


def count(
    variables: frozenset[int], values: int, possible: int, most: int, is_zone: bool = False
) -> Value:
    values &= possible
    if not (values and variables and most > 0):
        return 0
    if values == possible:
        return len(variables)
    term = Term(COUNT, (variables, values), 0, min(most, len(variables)), variables)
    term.possible, term.is_zone = possible, is_zone
    return term


def cases(variable: int, entries: Iterable[tuple[int, Value]]) -> Value:
    entries = tuple(entries)
    results = [result for _, result in entries]
    if not results or results.count(results[0]) == len(results):
        return results[0] if results else 0
    if UNKNOWN in results:
        return UNKNOWN
    if Term in map(type, results):
        lows, highs = zip(*map(bounds, results), strict=True)
        return _made(CASES, (variable, entries), min(lows), max(highs), results)
    low, high = min(results), max(results)
    if (low, high) == (0, 1):
        holds = mask_of(value for value, result in entries if result)
        return count(frozenset((variable,)), holds, mask_of(value for value, _ in entries), 1)
    return Term(CASES, (variable, entries), low, high, frozenset((variable,)))


def as_table(x: Value) -> Table | None:
    """If it is a function of one variable: that, and the result for each of its values."""
    if type(x) is not Term or x.size > 1 or len(x.variables) > 1:
        return None
    if x.op == CASES:
        return x.args
    (variable,), values = x.args
    return variable, tuple((value, values >> value & 1) for value in members(x.possible))


def _tabled(work_out: Callable[..., int], *parts: Value) -> Value | None:
    """Worked out for each value, if the parts depend on one and the same variable."""
    terms = [each for each in parts if type(each) is Term]
    if any(each.size > 1 or each.variables != terms[0].variables for each in terms):
        return None
    if len(terms[0].variables) > 1:
        return None
    columns = [dict(table[1]) if (table := as_table(each)) else each for each in parts]
    first, *others = (each for each in columns if type(each) is dict)
    values = [value for value in first if all(value in each for each in others)]
    rows = [[c[v] for v in values] if type(c) is dict else [c] * len(values) for c in columns]
    return cases(min(terms[0].variables), zip(values, map(work_out, *rows), strict=True))


def applied(x: Value, work_out: Callable[[int], Value]) -> Value:
    """A function of it, by working that out for each value that it can have."""
    if type(x) is not Term:
        return x if x is UNKNOWN else work_out(x)
    if table := as_table(x):
        return cases(table[0], [(value, work_out(result)) for value, result in table[1]])
    if x.op == CASES:
        return cases(x.args[0], [(value, applied(each, work_out)) for value, each in x.args[1]])
    if x.op == EITHER:
        return either(x.args[0], applied(x.args[1], work_out), applied(x.args[2], work_out))
    if x.high - x.low >= _MOST_VALUES_TRIED:
        return UNKNOWN
    found = work_out(x.high)
    for value in range(x.high - 1, x.low - 1, -1):
        found = either(at_least(x, value + 1), found, work_out(value))
    return found


def outcomes(x: Value) -> list[int] | None:
    """Every value that it may have, and perhaps more. None if there are too many."""
    if type(x) is not Term:
        return None if x is UNKNOWN else [x]
    if x.op not in (CASES, EITHER):
        return list(range(x.low, x.high + 1)) if x.high - x.low < _MOST_VALUES_TRIED else None
    parts = [outcomes(e) for e in (x.args[1:] if x.op == EITHER else dict(x.args[1]).values())]
    return None if None in parts else sorted({value for part in parts for value in part or ()})


# --- Numbers


def _linear(x: Value) -> tuple[int, tuple[tuple[Term, int], ...]]:
    if type(x) is not Term:
        return x, ()
    return x.args if x.op == SUM else (0, ((x, 1),))


def total(parts: Iterable[tuple[Value, int]]) -> Value:
    """The sum of each value times its factor."""
    factors: dict[Term, int] = {}
    number = 0
    for part, factor in parts:
        if part is UNKNOWN:
            return UNKNOWN
        constant, terms = _linear(part)
        number += constant * factor
        for term, inner in terms:
            factors[term] = factors.get(term, 0) + inner * factor
    if len(factors) > 1:
        number += _join_counts(factors)
    summed = tuple((term, factor) for term, factor in factors.items() if factor)
    if not summed:
        return number
    if len(summed) == 1 and (number, summed[0][1]) == (0, 1):
        return summed[0][0]
    if len(summed) == 1 and summed[0][0].op == CASES:
        return applied(summed[0][0], lambda value: number + value * summed[0][1])
    low = number + sum(factor * (t.low if factor > 0 else t.high) for t, factor in summed)
    high = number + sum(factor * (t.high if factor > 0 else t.low) for t, factor in summed)
    return _made(SUM, (number, summed), low, high, (term for term, _ in summed))


def _join_counts(factors: dict[Term, int]) -> int:
    """Makes one count of several where it can. Gives the sum of those that prove constant."""
    for term, factor in list(factors.items()):
        # One for a first copy, one for a second and so on, is the number of copies.
        if term.op == AT_LEAST and (counted := term.args[0]).op == COUNT:
            steps = [at_least(counted, n + 1) for n in range(term.args[1])]
            if term.args[1] == counted.high and all(factors.get(e) == factor for e in steps):
                factors.update(dict.fromkeys(steps, 0))
                factors[counted] = factors.get(counted, 0) + factor
    number, joined = 0, list[tuple[Term, int]]()
    for term, factor in _by_variables(factors):
        if type(term) is not Term:
            number += term * factor
            continue
        for n, (other, its_factor) in enumerate(joined):
            if factor == its_factor and (both := _joined(other, term)) is not None:
                joined[n : n + 1] = [(both, factor)] if type(both) is Term else []
                number += 0 if type(both) is Term else both * factor
                break
        else:
            joined.append((term, factor))
    for term, factor in joined:
        factors[term] = factors.get(term, 0) + factor
    return number


def _by_variables(factors: dict[Term, int]) -> list[tuple[Value, int]]:
    """Takes the counts out, and makes one of those that count other values of the same things."""
    groups: dict[object, list[Any]] = {}
    for term in [each for each in factors if each.op == COUNT]:
        factor, values = factors.pop(term), term.args[1]
        group = groups.get((term.variables, factor))
        if group and not group[2] & values:
            group[2:] = group[2] | values, group[3] & term.possible, group[4] + term.high
        else:
            key = term if group else (term.variables, factor)
            groups[key] = [term, factor, values, term.possible, term.high]
    return [
        (count(first.variables, values, possible, most, first.is_zone), factor)
        for first, factor, values, possible, most in groups.values()
    ]


def _joined(a: Term, b: Term) -> Value | None:
    ours, theirs, most = a.args[1], b.args[1], a.high + b.high
    if ours & b.possible == theirs & a.possible and a.variables.isdisjoint(b.variables):
        return count(a.variables | b.variables, ours | theirs, a.possible | b.possible, most)
    return None


def add(a: Value, b: Value, sign: int = 1) -> Value:
    if type(a) is Term and type(b) is Term and CASES in (a.op, b.op):
        found = _tabled(lambda x, y: x + y * sign, a, b)
        if found is not None:
            return found
    return total(((a, 1), (b, sign)))


def either(test: Value, then: Value, otherwise: Value) -> Value:
    if then == otherwise:
        return then
    if type(test) is not Term:
        return test if test is UNKNOWN else then if test else otherwise
    if then is UNKNOWN or otherwise is UNKNOWN:
        return UNKNOWN
    (a, ours), (b, theirs) = _linear(then), _linear(otherwise)
    ends = bounds(then) + bounds(otherwise)
    if min(ends) >= 0 and max(ends) <= 1 and (not ours or ours != theirs):
        if not ours:
            return any_of((test, otherwise)) if a else all_of((negated(test), otherwise))
        if not theirs:
            return any_of((negated(test), then)) if b else all_of((test, then))
        return any_of((all_of((test, then)), all_of((negated(test), otherwise))))
    if ours == theirs and (ours or abs(a - b) == 1):
        return total(((otherwise, 1), (test, a - b)))
    found = _tabled(lambda holds, x, y: x if holds else y, test, then, otherwise)
    if found is not None:
        return found
    parts = test, then, otherwise
    return _made(EITHER, parts, min(ends), max(ends), parts)


# --- Truth values


def at_least(x: Value, least: int) -> Value:
    if type(x) is not Term:
        return x if x is UNKNOWN else int(x >= least)
    if not x.low < least <= x.high:
        return int(least <= x.low)
    if (x.low, x.high) == (0, 1) and x.op not in (SUM, EITHER):
        return x
    if x.op == CASES:
        return cases(x.args[0], [(value, at_least(each, least)) for value, each in x.args[1]])
    if x.op == EITHER:
        return either(x.args[0], at_least(x.args[1], least), at_least(x.args[2], least))
    if x.op == SUM:
        number, parts = x.args
        (term, factor), wanted = parts[0], least - number
        if len(parts) == 1 and factor > 0:
            return at_least(term, -(-wanted // factor))
        if len(parts) == 1:
            return negated(at_least(term, wanted // factor + 1))
        if wanted == 1 and all(factor > 0 and term.low == 0 for term, factor in parts):
            return any_of([at_least(term, 1) for term, _ in parts])
    return _made(AT_LEAST, (x, least), 0, 1, (x,))


def less(a: Value, b: Value) -> Value:
    if type(a) is int:
        return at_least(b, a + 1)
    return negated(at_least(a, b)) if type(b) is int else at_least(add(b, a, -1), 1)


def equal(a: Value, b: Value) -> Value:
    if a is UNKNOWN or b is UNKNOWN:
        return UNKNOWN
    if type(a) is not Term:
        a, b = b, a
    if a == b or type(a) is not Term:
        return int(a == b)
    if a.high < bounds(b)[0] or bounds(b)[1] < a.low:
        return 0
    if type(b) is Term and b.op == EITHER:
        a, b = b, a
    if a.op == EITHER:
        return either(a.args[0], equal(a.args[1], b), equal(a.args[2], b))
    if type(b) is not Term:
        if a.op == CASES and a.size == 1:
            return cases(a.args[0], [(value, int(each == b)) for value, each in a.args[1]])
        if a.op == CASES:
            return cases(a.args[0], [(value, equal(each, b)) for value, each in a.args[1]])
        return all_of((at_least(a, b), negated(at_least(a, b + 1))))
    if (found := _tabled(lambda x, y: int(x == y), a, b)) is not None:
        return found
    if (ours := as_table(a)) and (theirs := as_table(b)):
        is_apart = set(dict(ours[1]).values()).isdisjoint(dict(theirs[1]).values())
        return 0 if is_apart else _made(SAME, (a, b), 0, 1, (a, b))
    return equal(add(a, b, -1), 0)


def negated(x: Value) -> Value:
    if type(x) is not Term:
        return x if x is UNKNOWN else int(not x)
    if x.op == NOT:
        return x.args[0]
    if x.op == COUNT and len(x.variables) == 1:
        return count(x.variables, ~x.args[1], x.possible, 1)
    term = Term(NOT, (x,), 0, 1, x.variables)
    term.size, term.depth = x.size + 1, x.depth + 1
    return term


def count_of_none(x: Term) -> Term | None:
    """The count that it says is 0, if that is what it says."""
    if x.op == COUNT and len(x.variables) == 1:
        opposite: Term = negated(x)
        return opposite
    if x.op != NOT:
        return None
    inner: Term = x.args[0]
    if inner.op == AT_LEAST and inner.args[1] == 1:
        inner = inner.args[0]
    return inner if inner.op == COUNT else None


def as_limit(x: Value) -> tuple[Term, int] | None:
    """The count that it keeps down, and the most that this may be, if that is what it says."""
    if type(x) is not Term:
        return None
    if absent := count_of_none(x):
        return absent, 0
    is_limit = x.op == NOT and x.args[0].op == AT_LEAST and x.args[0].args[0].op == COUNT
    return (x.args[0].args[0], x.args[0].args[1] - 1) if is_limit else None


def all_of(tests: Iterable[Value]) -> Value:
    """`UNKNOWN` if one of them is, unless another is false."""
    found: dict[Term, None] = {}
    is_unknown = False
    for test in tests:
        if type(test) is Term:
            for part in test.args if test.op == ALL else (test,):
                found[part] = None
        elif not test:
            return 0
        else:
            is_unknown |= test is UNKNOWN
    if len(found) > 1 and not _join_absences(found):
        return 0
    if is_unknown or len(found) < 2:
        return UNKNOWN if is_unknown else next(iter(found), 1)
    return _made(ALL, tuple(found), 0, 1, found)


def _join_absences(found: dict[Term, None]) -> bool:
    """Makes one of all that rule out values for the same variables. False if they cannot hold."""
    absent: dict[frozenset[int], tuple[Term, Term]] = {}
    for test in list(found):
        if (ours := count_of_none(test)) is None:
            continue
        if earlier := absent.get(ours.variables):
            theirs = earlier[1]
            values, possible = ours.args[1] | theirs.args[1], ours.possible & theirs.possible
            ours = count(ours.variables, values, possible, ours.high + theirs.high, ours.is_zone)
            if type(ours) is not Term:
                if ours:
                    return False
                continue
            found.pop(test, None)
            found.pop(earlier[0], None)
            found[test := negated(at_least(ours, 1))] = None
        absent[ours.variables] = test, ours
    return not any(test.op == NOT and test.args[0] in found for test in found)


def any_of(tests: Iterable[Value]) -> Value:
    return negated(all_of(map(negated, tests)))


def conjuncts(x: Value) -> tuple[Value, ...]:
    return x.args if type(x) is Term and x.op == ALL else (x,)
