"""Collections. Most are never stored: a filter or a mapping becomes part of the one loop."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gamekit import limits
from gamekit.cells import Table
from gamekit.ir import build
from gamekit.ir.build import Operand, const, lookup, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lower.context import Code
from gamekit.lower.values import Collection, Formula, Groups, Value, Visit, ZoneRef
from gamekit.model import code as checked
from gamekit.model.nouns import NUMBER, Type

# --- Making them


def stored(code: Code, items: Expr, **known: Any) -> Collection:
    def each(visit: Visit) -> None:
        with code.each(items) as item:
            visit(item)

    def contains(x: Expr) -> Expr:
        return build.has(items, x)

    size, capacity = build.length(items), items.capacity or 0
    return Collection(items.low, items.high, capacity, each, items, size, contains, **known)


def value_of(code: Code, x: Expr) -> Value:
    return x if x.capacity is None else stored(code, x)


def of_zone(code: Code, ref: ZoneRef) -> Collection:
    def faces() -> int:
        zones = code.nouns.zones
        return len({card for zone in zones for cards in zone.region.initial for card in cards})

    has_no_copies = ref.zone.region.capacity == code.game.once("faces in play", faces)
    return stored(code, ref.cards, ascending=ref.zone.arrangement == "bag", distinct=has_no_copies)


def span(code: Code, start: Operand, stop: Operand) -> Collection:
    """From `start` up to, but without, `stop`."""
    first, beyond = (code.keep(build.add(end, 0)) for end in (start, stop))

    def each(visit: Visit) -> None:
        with code.range(first, beyond) as item:
            visit(item)

    return Collection(
        first.low,
        max(first.low, beyond.high - 1),
        max(0, beyond.high - first.low),
        each,
        size=build.larger(build.sub(beyond, first), 0),
        contains=lambda x: build.and_(build.le(first, x), build.lt(x, beyond)),
        distinct=True,
        ascending=True,
    )


def single(x: Expr) -> Collection:
    """Visited with no loop, so only for visits that do not break."""
    return Collection(x.low, x.high, 1, lambda visit: visit(x))


def fixed(code: Code, type: Type, members: tuple[int, ...]) -> Collection:
    if not members or members == tuple(range(members[0], members[0] + len(members))):
        start = members[0] if members else 0
        return span(code, start, start + len(members))
    items = lookup(code.game.once(members, lambda: Table([members])))
    result = stored(code, items, distinct=len(set(members)) == len(members))
    if type is NUMBER or result.low < 0:
        return result
    return result._replace(contains=lambda x: is_among(code, x, type, members))


def join(code: Code, *parts: Collection) -> Collection:
    most = sum(each.capacity for each in parts)
    low, high = min(each.low for each in parts), max(each.high for each in parts)
    items = code.new_list(low, high, min(most, limits.MAX_LIST))
    for part in parts:
        part.each(lambda thing: append(code, items, thing, most))
    return stored(code, items)


def without(code: Code, things: Collection, others: Collection) -> Collection:
    items = copied(code, things)

    def take(other: Expr) -> None:
        place = code.keep(build.find(items, code.keep(other)))
        with code.when(build.le(0, place)):
            code.emit("remove", items, place)

    others.each(take)
    return stored(code, items, distinct=things.distinct, ascending=things.ascending)


def formula(code: Code, query: checked.Query, things: Collection | Groups) -> tuple[Expr, Formula]:
    """Code about one of the things, lowered once: a sample of its value, and a way to run it."""
    var = Var(things.low, things.high, things.longest if isinstance(things, Groups) else None)
    with code.into([]) as template:
        code.bind(query.item, value_of(code, read(var)), query.source)
        result = storable(code, code.lower(query.formula))

    def run(thing: Expr) -> Expr:
        code.assign(var, thing)
        code.block += template
        code.game.size += len(template)
        return code.keep(result) if result.capacity is None else result

    return result, run


def filtered(code: Code, things: Collection, test: Formula) -> Collection:
    def each(visit: Visit) -> None:
        def sieve(thing: Expr) -> None:
            with code.when(test(thing)):
                visit(thing)

        things.each(sieve)

    def contains(x: Expr) -> Expr:
        x = code.keep(x)
        found = code.variable(includes(code, things, x), 0, 1)
        with code.when(read(found)):
            code.assign(found, test(read(code.variable(x, things.low, things.high))))
        return read(found)

    return things._replace(each=each, stored=None, size=None, contains=contains)


def mapped(things: Collection, like: Expr, change: Formula) -> Collection:
    def each(visit: Visit) -> None:
        things.each(lambda thing: visit(change(thing)))

    return Collection(like.low, like.high, things.capacity, each)


def without_repeats(code: Code, things: Collection) -> Collection:
    def each(visit: Visit) -> None:
        if things.ascending:
            last = code.variable(things.low - 1, things.low - 1, things.high)
        else:
            most = min(things.capacity, things.high - things.low + 1)
            seen = new_list(code, things, most)

        def once(thing: Expr) -> None:
            x = code.keep(thing)
            if things.ascending:
                with code.when(build.ne(x, read(last))):
                    code.assign(last, x)
                    visit(x)
            else:
                with code.when(build.not_(build.has(seen, x))):
                    append(code, seen, x, most)
                    visit(x)

        things.each(once)

    if things.distinct:
        return things
    return things._replace(each=each, stored=None, size=None, distinct=True)


# --- Asking of them


def is_among(code: Code, x: Expr, type: Type, members: tuple[int, ...]) -> Expr:
    def table() -> Table:
        wanted = set(members)
        return Table(int(n in wanted) for n in range(len(type.keys)))

    if members and max(members) - min(members) + 1 == len(set(members)):
        return build.and_(build.le(min(members), x), build.le(x, max(members)))
    x = code.keep(x)
    return build.and_(build.le(0, x), lookup(code.game.once((type, members), table), x))


def includes(code: Code, things: Collection, x: Expr) -> Expr:
    x = code.keep(x)
    if things.contains:
        return things.contains(x)
    return any_of(code, things, lambda thing: build.eq(thing, x))


def any_of(code: Code, things: Collection, test: Formula | None = None) -> Expr:
    if things.size and test is None:
        return build.lt(0, things.size)
    found = code.variable(0, 0, 1)

    def look(thing: Expr) -> None:
        with code.when(test(thing) if test else const(1)):
            code.assign(found, 1)
            code.emit("break")

    things.each(look)
    return read(found)


# --- Keeping them


def append(code: Code, items: Expr, x: Expr, most: int) -> None:
    """Adds to a list. `most` is how long it could grow if it had no limit."""
    if most > limits.MAX_LIST:
        full = build.le(limits.MAX_LIST, build.length(items))
        code.fault_if(full, "too-big", f"a list holds {limits.MAX_LIST:,} things", code.place)
    code.emit("append", items, x)


def new_list(code: Code, things: Collection, capacity: int | None = None) -> Expr:
    most = things.capacity if capacity is None else capacity
    return code.new_list(things.low, things.high, min(most, limits.MAX_LIST))


def copied(code: Code, things: Collection) -> Expr:
    """The things as they are now, in a list of their own."""
    if things.stored:
        return code.new_list(things.low, things.high, things.capacity, things.stored)
    items = new_list(code, things)
    things.each(lambda thing: append(code, items, thing, things.capacity))
    return items


def storable(code: Code, value: Value) -> Expr:
    """A number as it is, and a collection as a list."""
    return value if isinstance(value, Expr) else value.stored or copied(code, value)


def snapshot(code: Code, things: Collection) -> Collection:
    items = copied(code, things)
    return stored(code, items, distinct=things.distinct, ascending=things.ascending)


def steady(code: Code, node: checked.Expr, later: Sequence[checked.Expr]) -> Any:
    """Its value, worked out before the later code is: a collection waits until it is visited."""
    value: Value = code.lower(node)
    if isinstance(value, Expr):
        return code.keep(value) if code.acts(*later) else value
    # Nothing in an expression can change a local list, or the ends of a range.
    is_safe = value.stored.op != "load" if value.stored else value.size is not None
    return snapshot(code, value) if later and not is_safe and code.acts(node, *later) else value


def in_order(code: Code, *nodes: checked.Expr) -> list[Any]:
    last_to_act = max((n for n, node in enumerate(nodes) if code.acts(node)), default=-1)
    later = (nodes[max(n + 1, last_to_act) :][:1] for n in range(len(nodes)))
    return [steady(code, *each) for each in zip(nodes, later, strict=True)]
