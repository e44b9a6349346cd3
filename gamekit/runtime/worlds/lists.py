"""Lists whose items, and whether each is there at all, may depend on variables.

A plain tuple is a list of numbers. A hand that cannot be seen is `Guarded`: every card that it may
hold, in order, each with the test that it does. A test may be `UNKNOWN`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

from gamekit.runtime.worlds import terms
from gamekit.runtime.worlds.terms import UNKNOWN, Term, Value, all_of, any_of, either, equal


class Guarded(tuple[tuple[Value, Value], ...]):
    """Pairs of a test and an item."""

    @cached_property
    def length(self) -> Value:
        # Tests that differ only in their card are added up first, which keeps the term small.
        groups: dict[tuple[Value, ...], list[tuple[Value, int]]] = {(): []}
        for test, item in self:
            if type(test) is not Term or test.op != terms.ALL:
                groups[()].append((test, 1))
                continue
            own = next((each for each in test.args if _is_about(each, item)), test.args[0])
            groups.setdefault(tuple([e for e in test.args if e is not own]), []).append((own, 1))
        sums = (either(all_of(rest), terms.total(own), 0) for rest, own in groups.items())
        return terms.total((each, 1) for each in sums)


# A tuple of numbers, a `Guarded` or `UNKNOWN`.
Items = Any


def pairs(items: Items) -> Sequence[tuple[Value, Value]]:
    return items if type(items) is Guarded else [(1, item) for item in items]


def listed(entries: Iterable[tuple[Value, Value]]) -> Items:
    kept = [entry for entry in entries if entry[0]]
    if all(type(test) is int and type(item) is int for test, item in kept):
        return tuple(item for _, item in kept)
    return Guarded(kept)


def is_list(x: object) -> bool:
    return isinstance(x, tuple)


def has_fixed_length(items: Items) -> bool:
    return type(items) is tuple or all(type(test) is int for test, _ in items)


def joined(first: Items, second: Items) -> Items:
    if first is UNKNOWN or second is UNKNOWN:
        return UNKNOWN
    if type(first) is tuple and type(second) is tuple:
        return first + second
    return Guarded((*pairs(first), *pairs(second)))


def single(item: Value) -> Items:
    return (item,) if type(item) is int else Guarded(((1, item),))


def length(items: Items) -> Value:
    if type(items) is not Guarded:
        return items if items is UNKNOWN else len(items)
    return items.length


def _is_about(test: Value, item: Value) -> bool:
    counted = test.args[0] if type(test) is Term and test.op == terms.AT_LEAST else test
    is_count = type(counted) is Term and counted.op == terms.COUNT
    return is_count and type(item) is int and item >= 0 and counted.args[1] == 1 << item


def has(items: Items, x: Value) -> Value:
    if items is UNKNOWN:
        return UNKNOWN
    if type(items) is tuple and type(x) is int:
        return int(x in items)
    if type(x) is int:
        found = (e for e in items if type(e[1]) is not int or e[1] == x)
        return any_of([all_of((test, equal(item, x))) for test, item in found])
    if all(type(item) is int for _, item in pairs(items)):
        return terms.applied(x, lambda value: has(items, value))
    return any_of([all_of((test, equal(item, x))) for test, item in items])


def _first(entries: Sequence[tuple[Value, Value]]) -> Value:
    """The item of the first pair whose test holds, or -1."""
    found: Value = -1
    sure = next((n for n, (test, _) in enumerate(entries) if test == 1), len(entries))
    for test, item in reversed(entries[: sure + 1]):
        found = either(test, item, found)
    return found


def _places(items: Items) -> list[Value]:
    """For each pair, how many items come before it."""
    places: list[Value] = [0]
    for test, _ in items[:-1]:
        places.append(terms.add(places[-1], test))
    return places


def item_at(items: Items, index: Value) -> Value:
    if items is UNKNOWN:
        return UNKNOWN
    if has_fixed_length(items):
        plain = items if type(items) is tuple else [item for _, item in items]
        return terms.applied(index, lambda n: plain[n] if 0 <= n < len(plain) else 0)
    entries = zip(items, _places(items), strict=True)
    return _first([(all_of((test, equal(at, index))), item) for (test, item), at in entries])


def top(items: Items) -> Value:
    return items if items is UNKNOWN else _first(pairs(items)[::-1])


def find(items: Items, x: Value, *, last: bool) -> Value:
    if items is UNKNOWN:
        return UNKNOWN
    if type(x) is Term and all(type(item) is int for _, item in pairs(items)):
        return terms.applied(x, lambda value: find(items, value, last=last))
    entries, found = pairs(items), []
    for n, (test, item) in enumerate(entries):
        if is_it := all_of((test, equal(item, x))):
            found.append((is_it, terms.total((each, 1) for each, _ in entries[:n])))
    return _first(found[::-1] if last else found)


def edited(items: Items, op: str, *args: Value) -> Items:
    """After one of the IR's edits."""
    if op in ("append", "extend"):
        return joined(items, args[0] if op == "extend" else single(args[0]))
    if items is UNKNOWN:
        return UNKNOWN
    entries = list(pairs(items))
    if op in ("sort", "insert_sorted"):
        entries += [(1, each) for each in args]
        if all(type(item) is int for _, item in entries):
            return listed(sorted(entries, key=itemgetter(1)))
        return _sorted([item for _, item in entries]) if has_fixed_length(items) else UNKNOWN
    if type(args[0]) is int and has_fixed_length(items):
        entries[args[0] : args[0] + (op == "remove")] = [(1, each) for each in args[1:]]
        return listed(entries)
    if op == "insert":
        return UNKNOWN
    gone = (equal(place, args[0]) for place in _places(entries))
    both = zip(entries, gone, strict=True)
    return listed((all_of((test, terms.negated(it))), item) for (test, item), it in both)


def _sorted(things: list[Value]) -> Items:
    for last in range(1, len(things)):
        for n in range(last, 0, -1):
            a, b = things[n - 1 : n + 1]
            is_less = terms.less(b, a)
            things[n - 1 : n + 1] = either(is_less, b, a), either(is_less, a, b)
    return listed((1, each) for each in things)


def without(items: Items, x: Value) -> Items:
    """With the first of that item taken out, if there is one."""
    if items is UNKNOWN or x is UNKNOWN:
        return UNKNOWN
    entries = pairs(items)
    is_plain = all(type(item) is int for _, item in entries)
    runs = [(item, [test for test, _ in run]) for item, run in groupby(entries, itemgetter(1))]
    if not is_plain or len(dict(runs)) < len(runs):
        place = find(items, x, last=False)
        return one_of(terms.at_least(place, 0), edited(items, "remove", place), items)
    kept = []
    for item, tests in runs:
        # Going by how many there are keeps the tests small, however many are taken out.
        last = tests[-1]
        copies = last.args[0] if type(last) is Term and last.op == terms.AT_LEAST else 0
        if tests != [terms.at_least(copies, n + 1) for n in range(len(tests))]:
            copies = terms.total((test, 1) for test in tests)
        left = terms.total([(copies, 1), (equal(x, item), -1)])
        kept += [(terms.at_least(left, n + 1), item) for n in range(len(tests))]
    return listed(kept)


def one_of(test: Value, then: Value | Items, otherwise: Value | Items) -> Value | Items:
    """As `terms.either`, for lists too."""
    if not (is_list(then) and is_list(otherwise)):
        return UNKNOWN if is_list(then) or is_list(otherwise) else either(test, then, otherwise)
    if then == otherwise:
        return then
    ours, theirs = pairs(then), pairs(otherwise)
    alike = min(len(ours), len(theirs))
    if tuple(ours[:alike]) != tuple(theirs[:alike]):
        if len(ours) == len(theirs) and has_fixed_length(then) and has_fixed_length(otherwise):
            both = zip(ours, theirs, strict=True)
            return listed((1, either(test, a, b)) for (_, a), (_, b) in both)
        alike = next(n for n in range(alike) if ours[n] != theirs[n])
    rest = [
        (holds if own == 1 else all_of((holds, own)), item)
        for holds, entries in ((test, ours), (terms.negated(test), theirs))
        for own, item in entries[alike:]
    ]
    return Guarded((*ours[:alike], *(entry for entry in rest if entry[0])))


def matches(x: Value | Items, seen: Any) -> Value:
    """Whether a number or a list is the one that was seen."""
    if isinstance(seen, int) or x is UNKNOWN:
        return x if x is UNKNOWN else equal(x, int(seen))
    if type(x) is tuple:
        return int(x == tuple(seen))
    # For each number of items that were seen: whether the pairs so far give just those.
    given: list[Value] = [1, *[0] * len(seen)]
    for test, item in x:
        left_out = [all_of((each, terms.negated(test))) for each in given]
        both = zip(given, seen, strict=False)
        taken = [0, *(each and all_of((each, test, equal(item, int(n)))) for each, n in both)]
        given = list(map(any_of, zip(left_out, taken, strict=True)))
    return given[-1]


def changed(x: Value | Items, change: Callable[[Value], Value]) -> Value | Items:
    """With each term in it changed."""
    if type(x) is Guarded:
        return listed((change(test), change(item)) for test, item in x)
    return change(x) if type(x) is Term else x


def variables_in(x: Value | Items) -> frozenset[int]:
    if type(x) is not Guarded:
        return x.variables if type(x) is Term else frozenset()
    sets = {part.variables for entry in x for part in entry if type(part) is Term}
    return frozenset().union(*sets)


def is_unknown(x: Value | Items) -> bool:
    return x is UNKNOWN or (type(x) is Guarded and any(UNKNOWN in entry for entry in x))


def is_not_empty(items: Items) -> Value:
    if type(items) is not Guarded:
        return items if items is UNKNOWN else int(bool(items))
    return 1 if any(test == 1 for test, _ in items) else terms.at_least(length(items), 1)


def alike(first: Items, second: Items) -> Value:
    if type(first) is tuple or type(second) is tuple:
        return matches(*((first, second) if type(second) is tuple else (second, first)))
    return UNKNOWN
