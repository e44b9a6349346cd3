"""The words that look ahead and back: trial moves, and how often a position has stood."""

from __future__ import annotations

from collections import defaultdict

from gamekit.cells import Region, Table
from gamekit.ir import build
from gamekit.ir.build import const, load, lookup, read
from gamekit.ir.generator import mix
from gamekit.ir.nodes import Expr
from gamekit.library.entry import word
from gamekit.lower.context import Code, Lowering
from gamekit.model.code import Use
from gamekit.model.nouns import Field, Nouns, Pieces, Zone
from gamekit.model.words import Gives, Takes

# Two boards are taken for the same if this many bits of their hashes are. With a player's number
# beside them, and summed over every cell, they still fit in a cell.
_BITS = 48
# A cell with fewer values than this can be multiplied by a hash.
_NARROW = 2**10

word(
    "would(deed, value)",
    help="the value as it would be after the deed, which is a call of a rule. Nobody sees the "
    "deed, and it is taken back: `would(pay(p1, 4), p1.coins)` → `6`",
)(None)


def on_the_board(nouns: Nouns) -> list[Field | Zone]:
    """What makes two positions the same."""
    fields = (f for f in nouns.fields if f.scope in ("space", "piece") or nouns.is_position(f))
    zones = (zone for zone in nouns.zones if zone.scope == "space")
    every: list[Field | Zone] = [*fields, *zones]
    return [each for each in every if not each.region.secret]


def _likeness(pieces: Pieces) -> Table:
    """The same number for pieces that nothing but their own numbers tells apart."""
    facts = [
        a.table.values
        for n, a in pieces.type.attributes.items()
        if n != "number" and hasattr(a, "table")
    ]
    first: dict[object, int] = {}
    return Table(
        first.setdefault((pieces.sorts[n], *(each[n] for each in facts)), n)
        for n in range(len(pieces.type.keys))
    )


def _write_hash(code: Code) -> Expr:
    """A sum, so that like pieces may have changed places."""
    total, size = code.variable(0, 0, 2**_BITS - 1), 2**_BITS

    def add(hashed: Expr) -> None:
        code.assign(total, build.mod(build.add(read(total), hashed), size))

    def mixed(start: Expr, value: Expr) -> Expr:
        if value.capacity is None:
            return code.keep(build.mod(build.mix(start, value), size))
        so_far = code.variable(mixed(start, const(0)), 0, size - 1)
        with code.each(value) as item:
            code.assign(so_far, mixed(read(so_far), item))
        return read(so_far)

    of_pieces: dict[object, list[Region]] = defaultdict(list)
    for noun in on_the_board(code.nouns):
        region = noun.region
        if isinstance(noun, Field) and noun.scope == "piece":
            of_pieces[noun.owner].append(region)
            continue
        cells = range(region.start, region.start + len(region.initial))
        if region.capacity is None and region.high - region.low < _NARROW:
            # It is worked out at every turn, so it has no branch, and no step waits for the last.
            weights, part = Table(mix(0, cell) % size for cell in cells), code.variable(0, 0)
            with code.range(0, len(cells)) as n:
                weighed = build.mul(build.add(load(region, n), -region.low), lookup(weights, n))
                code.assign(part, build.add(read(part), build.mod(weighed, size)))
            add(read(part))
            continue
        with code.range(0, len(cells)) as n:
            add(mixed(build.add(n, region.start), load(region, n)))
    for pieces in (each for each in code.nouns.all_pieces if each.type in of_pieces):
        regions = of_pieces[pieces.type]
        with code.range(0, len(pieces.type.keys)) as n:
            hashed = build.add(lookup(_likeness(pieces), n), regions[0].start)
            for region in regions:
                hashed = mixed(hashed, load(region, n))
            add(hashed)
    return read(total)


def _hash(code: Code) -> Expr:
    return code.call(
        code.game.helper("hash of the board", [], _write_hash), low=0, high=2**_BITS - 1
    )


def _history(game: Lowering) -> Expr:
    """For each turn so far, the hash of the board as it began, times the players, plus whose."""
    players = game.nouns.most_players
    region = game.layout.add("boards so far", [()], 0, 2**_BITS * players, game.nouns.turn_limit)

    def remember(code: Code, me: Expr) -> None:
        code.emit("append", load(region), build.add(build.mul(_hash(code), players), me))

    game.at_each_turn.append(remember)
    return load(region)


@word(
    "times_stood()",
    "times_stood(p)",
    takes=[Takes.PLAYER],
    gives=Gives.NUMBER,
    help="how many turns, or turns of `p`, have begun with the board as it is now, counting this "
    "one: `times_stood()` → `1`, `times_stood(p1)` → `0`",
)
def _times_stood(code: Code, use: Use, player: Expr | None = None) -> Expr:
    history, players = (
        code.game.once("history", lambda: _history(code.game)),
        code.nouns.most_players,
    )
    least = code.keep(build.add(build.mul(_hash(code), players), player or const(0)))
    most = least if player else build.add(least, players - 1)
    count = code.variable(0, 0, code.nouns.turn_limit)
    with code.each(history) as past, code.when(build.not_(build.outside(past, least, most))):
        code.assign(count, build.add(read(count), 1))
    return read(count)
