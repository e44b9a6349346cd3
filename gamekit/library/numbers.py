"""The words for numbers and collections."""

from __future__ import annotations

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, read
from gamekit.ir.nodes import Expr, Var
from gamekit.library.entry import word
from gamekit.lower import collections, individuals
from gamekit.lower.context import Code, blank
from gamekit.lower.values import Collection, Formula, Ranking
from gamekit.model.code import Use
from gamekit.model.nouns import BOOL
from gamekit.model.words import Gives, Takes

# Beyond every key, which is a number in range or a thing.
_BELOW_ALL = -(2**32)


@word(
    "abs(n)",
    takes=[Takes.NUMBER],
    gives=Gives.NUMBER,
    help="the number without its sign: `abs(-3)` → `3`",
)
def _abs(code: Code, use: Use, n: Expr) -> Expr:
    # The 0 tells the optimiser that the result is never negative.
    return build.larger(build.larger(n, build.sub(0, n)), 0)


@word(
    "max(a, b, ...)",
    takes=[Takes.ANY_NUMBER],
    gives=Gives.NUMBER,
    help="the greatest number: `max(2, 7, 4)` → `7`",
)
@word("min(a, b, ...)", takes=[Takes.ANY_NUMBER], gives=Gives.NUMBER, help="the least number")
def _extreme(code: Code, use: Use, result: Expr, *others: Expr) -> Expr:
    for other in others:
        result = code.keep(
            (build.smaller if use.word.name == "min" else build.larger)(result, other)
        )
    return result


def _total(code: Code, things: Collection, low: int, high: int, term: Formula) -> Expr:
    # The budget on steps stops a loop long before a sum could overflow.
    most = min(things.capacity, limits.MAX_STEPS)
    total = code.variable(0, min(0, low * most), max(0, high * most))
    things.each(lambda thing: code.assign(total, build.add(read(total), term(thing))))
    return read(total)


@word(
    "count(things)",
    takes=[Takes.THINGS],
    gives=Gives.NUMBER,
    help="how many: `count(me.hand)` → `3`. Of conditions, how many are true: "
    "`count(c.suit == clubs for c in me.hand)` → `2`",
)
def _count(code: Code, use: Use, things: Collection) -> Expr:
    if use.arguments[0].shape.type is BOOL:
        return _total(code, things, 0, 1, lambda holds: build.select(holds, 1, 0))
    return things.size or _total(code, things, 1, 1, lambda thing: const(1))


@word(
    "sum(x.field for x in things)",
    takes=[Takes.NUMBERS],
    gives=Gives.NUMBER,
    help="the total of the numbers, or 0: `sum(s.price for s in shops)` → `7`",
)
def _sum(code: Code, use: Use, numbers: Collection) -> Expr:
    return _total(code, numbers, numbers.low, numbers.high, lambda n: n)


@word(
    "any(x in things where condition)",
    takes=[Takes.THINGS],
    gives=Gives.BOOL,
    help="whether there is one: `any(c in me.hand where c.rank == ace)` → `false`. "
    "Of conditions, whether one is true",
)
def _any(code: Code, use: Use, things: Collection) -> Expr:
    are_conditions = use.arguments[0].shape.type is BOOL
    return collections.any_of(code, things, (lambda holds: holds) if are_conditions else None)


@word(
    "all(condition for x in things)",
    takes=[Takes.CONDITIONS],
    gives=Gives.BOOL,
    help="whether none is false: `all(c.rank == ace for c in pile)` → `true`",
)
def _all(code: Code, use: Use, conditions: Collection) -> Expr:
    return build.not_(collections.any_of(code, conditions, build.not_))


def _none_yet(code: Code, use: Use, things: Collection) -> Var:
    """A local for one of the things."""
    none = blank(use.shape)
    return code.variable(none, min(none, things.low), max(none, things.high))


@word(
    "last(things)",
    takes=[Takes.THINGS],
    gives=Gives.ONE_OF_THEM,
    help="the last, or `none`: `last(shops)` → `inn`",
)
@word(
    "first(things)",
    takes=[Takes.THINGS],
    gives=Gives.ONE_OF_THEM,
    help="the first, or `none`: `first(pile)` → `none`",
)
def _first(code: Code, use: Use, things: Collection) -> Expr:
    found = _none_yet(code, use, things)

    def take(thing: Expr) -> None:
        code.assign(found, thing)
        if use.word.name == "first":
            code.emit("break")

    things.each(take)
    return read(found)


@word(
    "nth(things, n)",
    takes=[Takes.THINGS, Takes.NUMBER],
    gives=Gives.ONE_OF_THEM,
    help="counted from 1, or `none`: `nth(suits, 2)` → `diamonds`, `nth(suits, 5)` → `none`",
)
def _nth(code: Code, use: Use, things: Collection, n: Expr) -> Expr:
    items, found = collections.storable(code, things), _none_yet(code, use, things)
    with code.when(build.not_(build.outside(n, 1, build.length(items)))):
        code.assign(found, build.item(items, build.add(n, -1)))
    return read(found)


@word(
    "position(thing, things)",
    takes=[Takes.MEMBER, Takes.SINGLES],
    gives=Gives.NUMBER,
    help="its first place, from 1, or 0: `position(inn, shops)` → `2`, "
    "`position(gate, shops)` → `0`",
)
def _position(code: Code, use: Use, thing: Expr, things: Collection) -> Expr:
    by_face = individuals.may_have_copies(code, use.arguments[0].shape.type, thing)
    if things.stored and not by_face:
        return code.keep(build.add(build.find(things.stored, thing), 1))
    place, found = (code.variable(0, 0, things.capacity) for _ in range(2))

    def look(other: Expr) -> None:
        code.assign(place, build.add(read(place), 1))
        is_it = individuals.alike(code, other, thing) if by_face else build.eq(other, thing)
        with code.when(is_it):
            code.assign(found, read(place))
            code.emit("break")

    things.each(look)
    return read(found)


@word(
    "position(thing)",
    takes=[Takes.NAMED],
    gives=Gives.NUMBER,
    help="its place in its own type: `position(three)` → `2`",
)
def _position_in_type(code: Code, use: Use, thing: Expr) -> Expr:
    if individuals.may_have_copies(code, use.arguments[0].shape.type):
        thing = individuals.face_of(code, thing)
    return build.add(thing, 1)


@word(
    "distinct(things)",
    takes=[Takes.SINGLES],
    gives=Gives.SOME_OF_THEM,
    help="the first of each: `distinct(c.suit for c in me.hand)` → `[clubs, hearts]`",
)
def _distinct(code: Code, use: Use, things: Collection) -> Collection:
    return collections.without_repeats(code, things)


@word("max(things)", takes=[Takes.RANKING], gives=Gives.ONE_OF_THEM, help="the same as `best`")
@word(
    "min(things)",
    takes=[Takes.RANKING],
    gives=Gives.ONE_OF_THEM,
    help="the same as `worst`: `min(1 to 0)` → `none`",
)
@word(
    "worst(x in things by key)",
    takes=[Takes.RANKING],
    gives=Gives.ONE_OF_THEM,
    help="the first with the lowest key, or `none`: `worst(p in players by p.coins)` → `p0`",
)
@word(
    "best(x in things by key)",
    takes=[Takes.RANKING],
    gives=Gives.ONE_OF_THEM,
    help="the first with the highest key, or `none`: "
    "`best(c in me.hand by c.rank)` → `king_of_clubs`",
)
def _best(code: Code, use: Use, ranking: Ranking) -> Expr:
    sign = 1 if use.word.name in ("best", "max") else -1
    found = _none_yet(code, use, ranking.things)
    record = code.variable(_BELOW_ALL, _BELOW_ALL, -_BELOW_ALL)

    def compare(thing: Expr) -> None:
        key = code.keep(build.mul(ranking.key(thing), sign))
        with code.when(build.lt(read(record), key)):
            code.assign(record, key)
            code.assign(found, thing)

    ranking.things.each(compare)
    return read(found)


@word(
    "leaders(x in things by key)",
    takes=[Takes.RANKING],
    gives=Gives.SOME_OF_THEM,
    help="all with the highest key: "
    "`leaders(c in me.hand by c.suit == clubs)` → `[two_of_clubs, king_of_clubs]`",
)
def _leaders(code: Code, use: Use, ranking: Ranking) -> Collection:
    things = ranking.things
    items = collections.new_list(code, things)
    record = code.variable(_BELOW_ALL, _BELOW_ALL, -_BELOW_ALL)

    def compare(thing: Expr) -> None:
        key = code.keep(ranking.key(thing))
        with code.when(build.lt(read(record), key)):
            code.assign(record, key)
            code.assign(items.detail, EMPTY)
        with code.when(build.eq(read(record), key)):
            collections.append(code, items, thing, things.capacity)

    things.each(compare)
    return collections.stored(code, items, distinct=things.distinct)


@word(
    "sorted(x in things by key)",
    takes=[Takes.RANKING],
    gives=Gives.SOME_OF_THEM,
    help="lowest key first, and ties as they were: "
    "`sorted(s in shops by -s.price)` → `[inn, mill]`",
)
def _sorted(code: Code, use: Use, ranking: Ranking) -> Collection:
    return collections.stored(code, in_order(code, ranking)[0], distinct=ranking.things.distinct)


def in_order(code: Code, ranking: Ranking) -> tuple[Expr, Expr]:
    """The things, and for each a number that is its key times their capacity, and a bit more."""
    things = ranking.things
    items = collections.new_list(code, things)
    capacity = items.capacity or 0
    # Each key is packed with its place, so that one sort of numbers is stable.
    packed = code.new_list(_BELOW_ALL * capacity, -_BELOW_ALL * capacity, capacity)

    def collect(thing: Expr) -> None:
        key = build.mul(build.add(code.keep(ranking.key(thing)), limits.MAX_NUMBER), capacity)
        place = code.keep(build.length(items))
        collections.append(code, items, thing, things.capacity)
        code.emit("append", packed, build.add(key, place))

    things.each(collect)
    code.emit("sort", packed)
    result = collections.new_list(code, things)
    with code.each(packed) as entry:
        code.emit("append", result, build.item(items, build.mod(entry, max(1, capacity))))
    return result, packed
