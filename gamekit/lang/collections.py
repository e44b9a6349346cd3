"""Collections. Most are never stored: a filter or a mapping becomes part of the one loop."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from gamekit import limits
from gamekit.cells import Table
from gamekit.ir import build
from gamekit.ir.build import Operand, const, lookup, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lang.context import Code, form
from gamekit.lang.parser import Node
from gamekit.lang.values import UNKNOWN, Collection, Ranking, Scalar, Value, Visit, ZoneRef
from gamekit.model.nouns import BOOL, NUMBER, Type
from gamekit.syntax.mistake import Mistake


def stored(code: Code, type: Type, items: Expr, source: ZoneRef | None = None) -> Collection:
    def each(visit: Visit) -> None:
        with code.each(items) as item:
            visit(Scalar(type, item, source=source))

    return Collection(
        type,
        items.low,
        items.high,
        items.capacity or 0,
        each,
        stored=items,
        size=build.length(items),
        contains=lambda x: build.has(items, x),
        source=source,
    )


def of_zone(code: Code, ref: ZoneRef) -> Collection:
    code.game.names.used.add(ref.zone)
    cards = stored(code, code.nouns.card, ref.cards, ref)
    singles = ref.zone.region.capacity == len(
        code.game.once("cards in play", lambda: _faces_in_play(code))
    )
    return replace(cards, whole=True, ascending=ref.zone.arrangement == "bag", distinct=singles)


def _faces_in_play(code: Code) -> set[int]:
    return {card for zone in code.nouns.zones for cards in zone.region.initial for card in cards}


def span(code: Code, type: Type, start: Operand, stop: Operand) -> Collection:
    """From `start` up to, but without, `stop`."""
    first, beyond = (code.keep(build.add(end, 0)) for end in (start, stop))

    def each(visit: Visit) -> None:
        with code.range(first, beyond) as item:
            visit(Scalar(type, item))

    return Collection(
        type,
        first.low,
        max(first.low, beyond.high - 1),
        max(0, beyond.high - first.low),
        each,
        size=build.larger(build.sub(beyond, first), 0),
        contains=lambda x: build.and_(build.le(first, x), build.lt(x, beyond)),
        distinct=True,
        ascending=True,
        named=True,
    )


def single(type: Type, x: Expr) -> Collection:
    """Visited with no loop, so only for visits that do not break."""
    return Collection(type, x.low, x.high, 1, lambda visit: visit(Scalar(type, x)))


def fixed(code: Code, type: Type, members: Sequence[int]) -> Collection:
    members = tuple(members)
    if not members or members == tuple(range(members[0], members[0] + len(members))):
        start = members[0] if members else 0
        return span(code, type, start, start + len(members))
    items = lookup(code.game.once(members, lambda: Table([members])))
    result = replace(
        stored(code, type, items), distinct=len(set(members)) == len(members), named=True
    )
    if type is NUMBER or result.low < 0:
        return result
    return replace(result, contains=lambda x: is_among(code, x, type, members))


def is_among(code: Code, x: Expr, type: Type, members: tuple[int, ...]) -> Expr:
    def table() -> Table:
        wanted = set(members)
        return Table(int(n in wanted) for n in range(len(type.keys)))

    if members and max(members) - min(members) + 1 == len(set(members)):
        return build.and_(build.le(min(members), x), build.le(x, max(members)))
    x = code.keep(x)
    return build.and_(build.le(0, x), lookup(code.game.once((type, members), table), x))


def filtered(code: Code, things: Collection, test: Callable[[Scalar], Expr]) -> Collection:
    def each(visit: Visit) -> None:
        def sieve(thing: Scalar) -> None:
            with code.when(test(thing)):
                visit(thing)

        things.each(sieve)

    def contains(x: Expr) -> Expr:
        x = code.keep(x)
        found = code.variable(includes(code, things, x), 0, 1)
        with code.when(read(found)):
            member = read(code.variable(x, things.low, things.high))
            code.assign(found, test(Scalar(things.type, member)))
        return read(found)

    return replace(things, each=each, stored=None, size=None, contains=contains, whole=False)


def mapped(things: Collection, like: Scalar, change: Callable[[Scalar], Scalar]) -> Collection:
    def each(visit: Visit) -> None:
        things.each(lambda thing: visit(change(thing)))

    return Collection(like.type, like.expr.low, like.expr.high, things.capacity, each)


def without_repeats(code: Code, things: Collection) -> Collection:
    def each(visit: Visit) -> None:
        if things.ascending:
            last = code.variable(things.low - 1, things.low - 1, things.high)
        else:
            most = min(things.capacity, things.high - things.low + 1)
            seen = new_list(code, things, most)

        def once(thing: Scalar) -> None:
            x = code.keep(thing.expr)
            if things.ascending:
                with code.when(build.ne(x, read(last))):
                    code.assign(last, x)
                    visit(replace(thing, expr=x))
            else:
                with code.when(build.not_(build.has(seen, x))):
                    append(code, seen, x, most)
                    visit(replace(thing, expr=x))

        things.each(once)

    if things.distinct:
        return things
    return replace(things, each=each, stored=None, size=None, whole=False, distinct=True)


def includes(code: Code, things: Collection, x: Expr) -> Expr:
    x = code.keep(x)
    if things.contains:
        return things.contains(x)
    return any_of(code, things, lambda thing: build.eq(thing.expr, x))


def any_of(code: Code, things: Collection, test: Callable[[Scalar], Expr] | None = None) -> Expr:
    if things.size and test is None:
        return build.lt(0, things.size)
    found = code.variable(0, 0, 1)

    def look(thing: Scalar) -> None:
        with code.when(test(thing) if test else const(1)):
            code.assign(found, 1)
            code.emit("break")

    things.each(look)
    return read(found)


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
    things.each(lambda thing: append(code, items, thing.expr, things.capacity))
    return items


def as_list(code: Code, things: Collection) -> Expr:
    return things.stored or copied(code, things)


def snapshot(code: Code, things: Collection) -> Collection:
    now = stored(code, things.type, copied(code, things), things.source)
    return replace(now, distinct=things.distinct, ascending=things.ascending, named=things.named)


def steady(code: Code, value: Value, own: Node, *later: Node) -> Value:
    """Any value, worked out before the later code is: a collection waits until it is visited."""
    if not isinstance(value, Collection):
        kept: Value = code.steady(value, *later)
        return kept
    # Nothing in an expression can change a local list, or the ends of a range.
    safe = value.stored.op != "load" if value.stored else value.size is not None
    at_risk = later and not safe and any(node.acts for node in (own, *later))
    return snapshot(code, value) if at_risk else value


def joined(code: Code, node: Node, first: Collection, second: Collection) -> Collection:
    type = second.type if first.type is UNKNOWN else first.type
    code.collection(node, type, second)
    most = first.capacity + second.capacity
    low, high = min(first.low, second.low), max(first.high, second.high)
    items = code.new_list(low, high, min(most, limits.MAX_LIST))
    for part in (first, second):
        part.each(lambda thing: append(code, items, thing.expr, most))
    return replace(stored(code, type, items), named=first.named and second.named)


def same_things(code: Code, things: Collection, other: Node) -> Expr:
    """Whether both hold the same things as often, in whatever order."""
    first = copied(code, things)
    second = copied(code, code.collection(other, None if things.type is UNKNOWN else things.type))
    same = code.variable(build.eq(build.length(first), build.length(second)), 0, 1)
    with code.when(read(same)):
        for items in (first, second):
            code.emit("sort", items)
        with code.range(0, build.length(first)) as n:
            pair = build.eq(build.item(first, n), build.item(second, n))
            code.assign(same, build.and_(read(same), pair))
    return read(same)


def formula(
    code: Code, name: Node, things: Collection, lower: Callable[[], Scalar]
) -> tuple[Scalar, Callable[[Scalar], Scalar]]:
    """Code about one of the things, lowered once: a sample of its value, and a way to run it."""
    var = Var(things.low, things.high)
    with code.scope(), code.into([]) as template:
        code.bind(name, Scalar(things.type, read(var), source=things.source))
        result = lower()

    def run(thing: Scalar) -> Scalar:
        code.assign(var, thing.expr)
        code.block += template
        code.game.size += len(template)
        return Scalar(result.type, code.keep(result.expr))

    return result, run


def where(code: Code, name: Node, things: Collection, condition: Node | None) -> Collection:
    if condition is None:
        return things
    _, test = formula(code, name, things, lambda: Scalar(BOOL, code.condition(condition)))
    return filtered(code, things, lambda thing: test(thing).expr)


def binding(node: Node) -> tuple[Node, Node]:
    """The name and the collection of `x in things`."""
    if node.kind != "in" or node.parts[0].kind != "name" or node.parts[1]:
        message = "this needs a name for each thing, and a collection to take them from"
        raise Mistake("syntax", message, node.place, "write it like `card in me.hand`")
    return node.parts[0], node.parts[2]


def settled(code: Code, node: Node) -> Scalar:
    """A value fit to go into a list."""
    value = code.scalar(node)
    return Scalar(value.type, code.typed(node, value.type, value))


def _check_has_type(type: Type, node: Node) -> None:
    """Otherwise none, which is -1, could be joined to numbers."""
    if type is UNKNOWN:
        help = "an empty collection is `[]`, and `may choose` lets a player pick nothing"
        raise Mistake("wrong-type", "this collection holds nothing but none", node.place, help)


@form("query")
def _query(code: Code, node: Node, source: Node, condition: Node | None, key: Node | None) -> Value:
    name, within = binding(source)
    things = where(code, name, code.collection(within), condition)
    if key is None:
        return things
    return Ranking(things, formula(code, name, things, lambda: settled(code, key))[1])


@form("ranking")
def _ranking(code: Code, node: Node, source: Node, key: Node) -> Value:
    return _query(code, node, source, None, key)


@form("mapping")
def _mapping(
    code: Code, node: Node, result: Node, name: Node, source: Node, condition: Node | None
) -> Value:
    things = where(code, name, code.collection(source), condition)
    like, change = formula(code, name, things, lambda: settled(code, result))
    if things.type is not UNKNOWN:
        _check_has_type(like.type, node)
    return mapped(things, like, change)


@form("range")
def _range(code: Code, node: Node, first: Node, last: Node) -> Value:
    start = code.keep(code.number(first))
    return span(code, NUMBER, start, build.add(code.number(last), 1))


@form("list")
def _list(code: Code, node: Node, *parts: Node) -> Value:
    values = [code.steady(settled(code, part), node) for part in parts]
    type = next((value.type for value in values if value.type is not UNKNOWN), UNKNOWN)
    if parts:
        _check_has_type(type, node)
    exprs = [code.typed(part, type, value) for part, value in zip(parts, values, strict=True)]
    if all(x.op == "const" for x in exprs):
        return fixed(code, type, [x.detail for x in exprs])
    items = code.new_list(min(x.low for x in exprs), max(x.high for x in exprs), len(exprs))
    for x in exprs:
        code.emit("append", items, x)
    return stored(code, type, items)
