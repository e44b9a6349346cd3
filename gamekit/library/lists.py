"""The words that rearrange collections, split them, and take one from another."""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.nodes import Expr
from gamekit.library.entry import word
from gamekit.library.numbers import in_order
from gamekit.lower import collections, groups, individuals
from gamekit.lower.context import Code
from gamekit.lower.values import Collection, Ranking
from gamekit.model.code import Use
from gamekit.model.words import Gives, Takes


@word(
    "things - others",
    takes=[Takes.SINGLES, Takes.SINGLES],
    gives=Gives.SOME_OF_THEM,
    help="without the first copy of each of the others: `[1, 2, 1] - [1, 3]` → `[2, 1]`",
)
def _without(code: Code, use: Use, things: Collection, others: Collection) -> Collection:
    return individuals.without(code, use.shape.type, things, others)


@word(
    "reversed(things)",
    takes=[Takes.THINGS],
    gives=Gives.SOME_OF_THEM,
    help="last first: `reversed(1 to 3)` → `[3, 2, 1]`",
)
def _reversed(code: Code, use: Use, things: Collection) -> Collection:
    items, result = collections.storable(code, things), collections.new_list(code, things)
    last = code.keep(build.add(build.length(items), -1))
    with code.range(0, build.length(items)) as n:
        code.emit("append", result, build.item(items, build.sub(last, n)))
    return collections.stored(code, result, distinct=things.distinct)


@word(
    "groups(x in things by key)",
    takes=[Takes.RANKING],
    gives=Gives.GROUPS,
    help="a [group](#groups) for each key, lowest first: "
    "`count(g) for g in groups(c in me.hand by c.suit)` → `[2, 1]`",
)
def _groups(code: Code, use: Use, ranking: Ranking) -> Collection:
    items, packed = in_order(code, ranking)
    keys = code.new_list(packed.low, packed.high, packed.capacity or 0)
    with code.each(packed) as entry:
        code.emit("append", keys, build.div(entry, max(1, packed.capacity or 0)))
    return groups.as_value(code, groups.runs(code, items, keys))


@word(
    "subsets(things, n)",
    "subsets(things, least, most)",
    takes=[Takes.SINGLES, Takes.NUMBER, Takes.NUMBER],
    gives=Gives.GROUPS,
    help="a [group](#groups) for each way to take that many, smallest first: "
    "`sum(s) for s in subsets([1, 2, 4], 2, 3)` → `[3, 5, 6, 7]`",
)
def _subsets(
    code: Code, use: Use, things: Collection, least: Expr, most: Expr | None = None
) -> Collection:
    return groups.as_value(code, groups.subsets(code, things, least, most or least))
