"""The library's words for numbers and collections."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import EMPTY, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lang import collections
from gamekit.lang.context import Code, word
from gamekit.lang.parser import Node
from gamekit.lang.values import Collection, Ranking, Scalar, Value
from gamekit.model.nouns import BOOL, NO_NUMBER, NUMBER
from gamekit.syntax.mistake import Mistake

# Beyond every key, which is a number in range or a thing.
_BELOW_ALL = -(2**32)


def _maybe(code: Code, things: Collection) -> tuple[Var, Scalar]:
    """A local for one of the things, which starts as none."""
    none = NO_NUMBER if things.type is NUMBER else things.type.blank
    var = code.variable(none, min(none, things.low), max(none, things.high))
    return var, Scalar(things.type, read(var), things.type is NUMBER, things.source)


def _total(
    code: Code, things: Collection, low: int, high: int, term: Callable[[Scalar], Expr]
) -> Value:
    # The budget on steps stops a loop long before a sum could overflow.
    most = min(things.capacity, limits.MAX_STEPS)
    total = code.variable(0, min(0, low * most), max(0, high * most))
    things.each(lambda thing: code.assign(total, build.add(read(total), term(thing))))
    return Scalar(NUMBER, read(total))


@word("count(things)")
def _count(code: Code, node: Node, written: Node) -> Value:
    things = code.collection(written)
    if things.type is BOOL:
        return _total(code, things, 0, 1, lambda thing: build.select(thing.expr, 1, 0))
    if things.size:
        return Scalar(NUMBER, things.size)
    return _total(code, things, 1, 1, lambda thing: build.const(1))


@word("sum(x.field for x in things)")
def _sum(code: Code, node: Node, written: Node) -> Value:
    things = code.collection(written, NUMBER)
    return _total(code, things, things.low, things.high, lambda thing: thing.expr)


@word("any(x in things where condition)")
def _any(code: Code, node: Node, written: Node) -> Value:
    things = code.collection(written)
    test = (lambda thing: thing.expr) if things.type is BOOL else None
    return Scalar(BOOL, collections.any_of(code, things, test))


@word("all(condition for x in things)")
def _all(code: Code, node: Node, written: Node) -> Value:
    things = code.collection(written)
    if things.type is not BOOL:
        help = "it goes like this: `all(condition for x in things)`"
        raise Mistake("wrong-type", "`all` needs a condition for each thing", written.place, help)
    failing = collections.any_of(code, things, lambda thing: build.not_(thing.expr))
    return Scalar(BOOL, build.not_(failing))


@word("abs(number)")
def _abs(code: Code, node: Node, written: Node) -> Value:
    x = code.keep(code.number(written))
    return Scalar(NUMBER, build.larger(build.larger(x, build.sub(0, x)), 0))


@word("min(a, b)")
@word("max(a, b)")
def _extreme(code: Code, node: Node, first: Node, *others: Node) -> Value:
    if not others:
        return _best(code, node, first)
    pick = build.smaller if node.word == "min" else build.larger
    result = code.wide_number(first)
    for other in others:
        result = pick(code.keep(result), code.keep(code.wide_number(other)))
    return Scalar(NUMBER, result)


def _ranked(
    code: Code, written: Node, sign: int = 1
) -> tuple[Collection, Callable[[Scalar], Expr]]:
    value = code.value(written)
    if not isinstance(value, Ranking):
        value = Ranking(code.collection(written, value=value), lambda thing: thing)
    key = value.key
    return value.things, lambda thing: code.keep(build.mul(key(thing).expr, sign))


@word("best(x in things by key)")
@word("worst(x in things by key)")
def _best(code: Code, node: Node, written: Node) -> Value:
    things, key = _ranked(code, written, 1 if node.word in ("best", "max") else -1)
    var, result = _maybe(code, things)
    record = code.variable(_BELOW_ALL, _BELOW_ALL, -_BELOW_ALL)

    def compare(thing: Scalar) -> None:
        rank = key(thing)
        with code.when(build.lt(read(record), rank)):
            code.assign(record, rank)
            code.assign(var, thing.expr)

    things.each(compare)
    return result


def leaders(code: Code, things: Collection, key: Callable[[Scalar], Expr]) -> Collection:
    items = collections.new_list(code, things)
    record = code.variable(_BELOW_ALL, _BELOW_ALL, -_BELOW_ALL)

    def compare(thing: Scalar) -> None:
        rank = key(thing)
        with code.when(build.lt(read(record), rank)):
            code.assign(record, rank)
            code.assign(items.detail, EMPTY)
        with code.when(build.eq(read(record), rank)):
            collections.append(code, items, thing.expr, things.capacity)

    things.each(compare)
    return _like(code, things, items)


def _like(code: Code, things: Collection, items: Expr) -> Collection:
    result = collections.stored(code, things.type, items, things.source)
    return replace(result, distinct=things.distinct, named=things.named)


@word("leaders(x in things by key)")
def _leaders(code: Code, node: Node, written: Node) -> Value:
    return leaders(code, *_ranked(code, written))


@word("sorted(x in things by key)")
def _sorted(code: Code, node: Node, written: Node) -> Value:
    things, key = _ranked(code, written)
    items = collections.new_list(code, things)
    capacity = items.capacity or 0
    # Each key is packed with its place, so that one sort of numbers is stable.
    packed = code.new_list(_BELOW_ALL * capacity, -_BELOW_ALL * capacity, capacity)

    def collect(thing: Scalar) -> None:
        rank = build.mul(build.add(key(thing), limits.MAX_NUMBER), capacity)
        place = code.keep(build.length(items))
        collections.append(code, items, thing.expr, things.capacity)
        code.emit("append", packed, build.add(rank, place))

    things.each(collect)
    code.emit("sort", packed)
    result = collections.new_list(code, things)
    with code.each(packed) as entry:
        code.emit("append", result, build.item(items, build.mod(entry, max(1, capacity))))
    return _like(code, things, result)


@word("distinct(things)")
def _distinct(code: Code, node: Node, written: Node) -> Value:
    return collections.without_repeats(code, code.collection(written))


@word("first(things)")
@word("last(things)")
def _first(code: Code, node: Node, written: Node) -> Value:
    things = code.collection(written)
    var, result = _maybe(code, things)

    def take(thing: Scalar) -> None:
        code.assign(var, thing.expr)
        if node.word == "first":
            code.emit("break")

    things.each(take)
    return result


@word("nth(things, place)")
def _nth(code: Code, node: Node, written: Node, place: Node) -> Value:
    value = collections.steady(code, code.value(written), written, place)
    things = code.collection(written, value=value)
    n = code.keep(code.number(place))
    items = collections.as_list(code, things)
    var, result = _maybe(code, things)
    with code.when(build.not_(build.outside(n, 1, build.length(items)))):
        code.assign(var, build.item(items, build.add(n, -1)))
    return result


@word("position(thing, things)")
def _position(code: Code, node: Node, written: Node, within: Node | None = None) -> Value:
    thing = code.scalar(written)
    if within is None:
        if not thing.type.keys:
            raise code.mismatch(written, thing, "a named thing")
        return Scalar(NUMBER, build.add(thing.expr, 1))
    thing = code.steady(thing, within)
    things = code.collection(within)
    x = code.keep(code.typed(written, things.type, thing))
    place, found = (code.variable(0, 0, things.capacity) for _ in range(2))

    def look(other: Scalar) -> None:
        code.assign(place, build.add(read(place), 1))
        with code.when(build.eq(other.expr, x)):
            code.assign(found, read(place))
            code.emit("break")

    things.each(look)
    return Scalar(NUMBER, read(found))
