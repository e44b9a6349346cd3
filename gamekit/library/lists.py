"""The words that rearrange collections, and take one from another."""

from __future__ import annotations

from gamekit.ir import build
from gamekit.library.entry import word
from gamekit.lower import collections
from gamekit.lower.context import Code
from gamekit.lower.values import Collection
from gamekit.model.code import Use
from gamekit.model.words import Gives, Takes


@word(
    "things - others",
    takes=[Takes.THINGS, Takes.THINGS],
    gives=Gives.SOME_OF_THEM,
    help="without the first copy of each of the others: `[1, 2, 1] - [1, 3]` → `[2, 1]`",
)
def _without(code: Code, use: Use, things: Collection, others: Collection) -> Collection:
    return collections.without(code, things, others)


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
