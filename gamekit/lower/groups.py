"""Collections of collections.

As a value, one is a plain collection of numbers: each group's length and then its things. So names
and calls hold it as they hold any other. Until it is kept, `Collection.groups` gives each group
without that list being made.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import EMPTY, read
from gamekit.ir.nodes import Expr
from gamekit.lower import collections
from gamekit.lower.context import Code
from gamekit.lower.values import Collection, Groups, Visit
from gamekit.model.groups import GroupType
from gamekit.model.nouns import Type


def as_value(code: Code, groups: Groups) -> Collection:
    def each(visit: Visit) -> None:
        def spell_out(group: Expr) -> None:
            visit(code.keep(build.length(group)))
            with code.each(group) as thing:
                visit(thing)

        groups.each(spell_out)

    low, high = min(groups.low, 0), max(groups.high, groups.longest)
    return Collection(low, high, groups.most * (groups.longest + 1), each, groups=groups)


class Numbered(NamedTuple):
    """Groups as the numbers that stand for them, which any word for collections can work on."""

    numbers: Collection
    # The list for a number, which is empty for none. It lasts until the next is asked for.
    group: Callable[[Expr], Expr]
    like: Groups


def numbered(code: Code, things: Collection, type: Type) -> Numbered:
    assert isinstance(type, GroupType)
    flat, known = collections.copied(code, things), things.groups
    low, high = max(flat.low, type.item.bounds[0]), min(flat.high, type.item.bounds[1])
    room = flat.capacity or 0
    longest, most = (known.longest, known.most) if known else (min(room, max(0, flat.high)), room)

    def each(visit: Visit) -> None:
        at = code.variable(0, 0, room)
        with code.loop(min(most, room) + 1):
            code.break_if(build.le(build.length(flat), read(at)))
            start = code.keep(read(at))
            code.assign(at, build.add(build.add(start, 1), build.item(flat, start)))
            visit(start)

    def group(start: Expr) -> Expr:
        items = code.new_list(low, max(low, high), longest)
        with code.when(build.le(0, start)):
            first = code.keep(build.add(start, 1))
            size = code.variable(build.item(flat, start), 0, longest)
            with code.range(0, read(size)) as n:
                thing = code.variable(build.item(flat, build.add(first, n)), low, max(low, high))
                code.emit("append", items, read(thing))
        return items

    numbers = Collection(0, room, min(most, room), each, distinct=True, ascending=True)
    return Numbered(numbers, group, Groups(low, max(low, high), longest, numbers.capacity, each))


def picked(source: Numbered, numbers: Collection) -> Groups:
    def each(visit: Visit) -> None:
        numbers.each(lambda n: visit(source.group(n)))

    return source.like._replace(each=each)


def of(code: Code, things: Collection, type: Type) -> Groups:
    if things.groups:
        return things.groups
    source = numbered(code, things, type)
    return picked(source, source.numbers)


def as_things(groups: Groups) -> Collection:
    """For code that only goes through them: each thing that it visits is a list."""
    return Collection(groups.low, groups.high, groups.most, groups.each)


def subsets(code: Code, things: Collection, least: Expr, most: Expr) -> Groups:
    """One loop, which steps the places of the chosen things on like an odometer."""
    items = collections.copied(code, things)
    room = items.capacity or 0
    count, longest = code.keep(build.length(items)), max(0, min(room, most.high))

    def each(visit: Visit) -> None:
        places = code.new_list(0, max(0, room - 1), longest)
        chosen = code.new_list(items.low, items.high, longest)
        first = build.smaller(build.larger(least, 0), room + 1)
        size = code.variable(build.add(first, -1), -1, room + 1)
        held = build.length(places)

        def drop_last() -> None:
            last = code.keep(build.add(held, -1))
            code.emit("remove", places, last)
            code.emit("remove", chosen, last)

        with code.loop(limits.MAX_STEPS):
            with code.loop(longest + 1):
                code.break_if(build.eq(held, 0))
                furthest = build.add(build.sub(count, read(size)), build.add(held, -1))
                code.break_if(build.lt(build.top(places), furthest))
                drop_last()
            start = code.variable(build.add(build.top(places), 1), 0, room)
            with code.when(build.eq(held, 0)):
                code.assign(size, build.add(read(size), 1))
                code.break_if(build.lt(build.smaller(most, count), read(size)))
            with code.otherwise():
                drop_last()
            missing = code.variable(build.sub(read(size), held), 0, longest)
            with code.range(0, read(missing)) as n:
                place = code.variable(build.add(read(start), n), 0, max(0, room - 1))
                code.emit("append", places, read(place))
                code.emit("append", chosen, build.item(items, read(place)))
            visit(chosen)

    return Groups(items.low, items.high, longest, min(2 ** min(room, 30), limits.MAX_STEPS), each)


def runs(code: Code, items: Expr, keys: Expr) -> Groups:
    """The stretches of the items that have equal keys."""
    room = items.capacity or 0

    def each(visit: Visit) -> None:
        group, size = code.new_list(items.low, items.high, room), build.length(items)
        with code.range(0, size) as n:
            code.emit("append", group, build.item(items, n))
            following = build.add(n, 1)
            differs = build.ne(build.item(keys, n), build.item(keys, following))
            with code.when(build.or_(build.eq(following, size), differs)):
                visit(group)
                code.assign(group.detail, EMPTY)

    return Groups(items.low, items.high, room, room, each)
