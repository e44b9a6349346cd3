"""Rankings whose key is several values, compared in order. Each key becomes one number."""

from __future__ import annotations

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import EMPTY, read
from gamekit.ir.nodes import Expr
from gamekit.lower import collections
from gamekit.lower.context import Code
from gamekit.lower.values import Collection, Formula, Ranking, Visit


def by_several(code: Code, things: Collection, like: Expr, key: Formula) -> Ranking:
    """`key` gives a list such as `like`. A list comes after those that it begins with."""
    items = collections.new_list(code, things)
    room = max(1, items.capacity or 0)
    most = things.capacity * (like.capacity or 0)
    # All the keys end to end, and where each ends.
    keys = code.new_list(like.low, like.high, min(most, limits.MAX_LIST))
    ends = code.new_list(0, keys.capacity or 0, room + 1)
    code.emit("append", ends, 0)
    longest = code.variable(0, 0, like.capacity or 0)
    ranks = code.new_list(0, room, room)

    def collect(thing: Expr) -> None:
        own = key(thing)
        code.assign(longest, build.larger(read(longest), build.length(own)))
        with code.each(own) as part:
            collections.append(code, keys, part, most)
        collections.append(code, items, thing, things.capacity)
        code.emit("append", ends, build.length(keys))
        code.emit("append", ranks, 0)

    things.each(collect)
    # Each column in turn splits the ties that those before it have left.
    spread = like.high - like.low + 2
    packed = code.new_list(0, (room + 1) * spread * room, room)
    placed = code.new_list(0, (room + 1) * room, room)
    with code.range(0, read(longest)) as column:
        code.assign(packed.detail, EMPTY)
        with code.range(0, build.length(items)) as n:
            at = code.keep(build.add(build.item(ends, n), column))
            part = code.variable(0, 0, spread - 1)
            with code.when(build.lt(at, build.item(ends, build.add(n, 1)))):
                code.assign(part, build.sub(build.item(keys, at), like.low - 1))
            worth = build.add(build.mul(build.item(ranks, n), spread), read(part))
            code.emit("append", packed, build.add(build.mul(worth, room), n))
        code.emit("sort", packed)
        code.assign(placed.detail, EMPTY)
        rank, last = code.variable(0, 0, room), code.variable(-1, -1, packed.high)
        with code.each(packed) as entry:
            worth = code.keep(build.div(entry, room))
            with code.when(build.ne(worth, read(last))):
                code.assign(rank, build.add(read(rank), 1))
                code.assign(last, worth)
            place = build.mul(build.mod(entry, room), room + 1)
            code.emit("append", placed, build.add(place, read(rank)))
        code.emit("sort", placed)
        code.assign(ranks.detail, EMPTY)
        with code.each(placed) as entry:
            code.emit("append", ranks, build.mod(entry, room + 1))
    current = code.variable(0, 0, room)

    def each(visit: Visit) -> None:
        with code.range(0, build.length(items)) as n:
            code.assign(current, build.item(ranks, n))
            visit(code.keep(build.item(items, n)))

    ranked = Collection(things.low, things.high, room, each, distinct=things.distinct)
    return Ranking(ranked, lambda thing: read(current))
