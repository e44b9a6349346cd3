"""Cards that are one piece of cardboard: their faces, where they lie, and their state.

Nothing records where such a card lies but the zones themselves, so a world need only deal cards.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gamekit.cells import Table
from gamekit.ir import build
from gamekit.ir.build import const, load, lookup, read
from gamekit.ir.nodes import Expr
from gamekit.lower import collections
from gamekit.lower.context import Code, Lowering
from gamekit.lower.values import Collection, ZoneRef
from gamekit.model.actions import Domain
from gamekit.model.nouns import NONE, Nouns, Type, Zone
from gamekit.model.place import Place

# --- A face stands for any of its copies


def face_of(code: Code, card: Expr) -> Expr:
    table = code.game.once("faces", lambda: Table([NONE, *(c.face for c in code.nouns.cards)]))
    return lookup(table, build.add(card, 1))


def may_have_copies(code: Code, type: Type, *cards: Expr) -> bool:
    copies = code.nouns.copies if type is code.nouns.card else {}
    return bool(copies) and not any(x.op == "const" and x.detail not in copies for x in cards)


def alike(code: Code, one: Expr, other: Expr) -> Expr:
    if one.op == "const" or other.op == "const":
        face, card = (one, other) if one.op == "const" else (other, one)
        return build.eq(face, face_of(code, card))
    one, other = code.keep(one), code.keep(other)
    by_face = build.or_(build.eq(face_of(code, one), other), build.eq(one, face_of(code, other)))
    return build.or_(build.eq(one, other), by_face)


def _stands_for_copies(code: Code, card: Expr) -> Expr:
    return collections.is_among(code, card, code.nouns.card, tuple(code.nouns.copies))


def includes(code: Code, cards: Collection, card: Expr) -> Expr:
    card = code.keep(card)
    if cards.stored is None:
        return collections.any_of(code, cards, lambda each: alike(code, card, each))
    found = code.variable(build.has(cards.stored, card), 0, 1)
    with code.when(build.not_(read(found))):
        with code.when(_stands_for_copies(code, card)):
            by_face = collections.any_of(code, cards, lambda x: build.eq(face_of(code, x), card))
            code.assign(found, by_face)
        # A zone holds copies, never their face.
        if not any(cards.stored.detail is zone.region for zone in code.nouns.zones):
            with code.otherwise():
                code.assign(found, build.has(cards.stored, face_of(code, card)))
    return read(found)


def without(code: Code, type: Type, things: Collection, others: Collection) -> Collection:
    if not may_have_copies(code, type):
        return collections.without(code, things, others)
    items, unmatched = collections.copied(code, things), collections.new_list(code, others)

    def take(other: Expr) -> None:
        other = code.keep(other)
        place = code.keep(build.find(items, other))
        with code.when(build.le(0, place)):
            code.emit("remove", items, place)
        with code.otherwise():
            collections.append(code, unmatched, other, others.capacity)

    # Exact matches go first, or a face could take the very copy that is named after it.
    others.each(take)
    with code.each(unmatched) as other, code.range(0, build.length(items)) as n:  # noqa: SIM117
        with code.when(alike(code, code.keep(build.item(items, n)), other)):
            code.emit("remove", items, n)
            code.emit("break")
    return collections.stored(code, items, distinct=things.distinct, ascending=things.ascending)


def copy_in(code: Code, ref: ZoneRef, card: Expr) -> Expr:
    """For a face, its topmost copy in the zone if there is one. Any other card is itself."""
    if not may_have_copies(code, code.nouns.card, card):
        return card
    found = code.variable(card, 0, ref.zone.region.high)
    with code.when(_stands_for_copies(code, card)), code.each(ref.cards) as each:  # noqa: SIM117
        with code.when(build.eq(face_of(code, each), card)):
            code.assign(found, each)
    return read(found)


# --- Where it lies


def check_is_one(code: Code, card: Expr, at: Place) -> None:
    several = tuple(
        each.index for each in code.nouns.cards if each.count and not each.is_individual
    )
    if several:
        code.fault_if(
            collections.is_among(code, card, code.nouns.card, several),
            "not-there",
            "this names a card that has several copies, so it lies in no one place",
            at,
            "find one copy in a zone, as in `first(card in me.hand where card == ...)`",
        )


def where_it_lies(
    code: Code, card: Expr, zones: Iterable[Zone], found: Callable[[ZoneRef], object]
) -> None:
    """Emits `found` for the zone that has the card. Shuffled piles are long, and go last."""
    for zone in sorted(zones, key=lambda each: each.arrangement == "shuffled"):
        is_of_people = zone.scope in ("player", "seat")
        owners = load(code.machinery.player_count) if is_of_people else len(zone.region.initial)
        if zone.scope == "table":
            with code.when(build.has(load(zone.region), card)):
                found(ZoneRef(zone, const(0)))
            continue
        with code.range(0, owners) as owner, code.when(build.has(load(zone.region, owner), card)):
            found(ZoneRef(zone, owner))


def _cards(nouns: Nouns) -> list[tuple[int, int]]:
    return [(0, max(0, len(nouns.cards) - 1))]


def holder_of(code: Code, card: Expr, at: Place) -> Expr:
    def write(code: Code, card: Expr) -> int:
        def found(ref: ZoneRef) -> None:
            is_seated = ref.zone.scope == "seat"
            code.emit("return", load(code.machinery.sitter, ref.owner) if is_seated else ref.owner)

        zones = (zone for zone in code.nouns.zones if zone.scope in ("player", "seat"))
        where_it_lies(code, card, zones, found)
        return NONE

    check_is_one(code, card, at)
    function = code.game.helper("holder of a card", _cards(code.nouns), write)
    return code.call(function, card, low=NONE, high=code.game.players[1])


# --- State


def check_is_at_hand(code: Code, card: Expr, at: Place) -> None:
    """State on a card in a shuffled pile would mark it."""

    def write(code: Code, card: Expr) -> int:
        zones = (zone for zone in code.nouns.zones if zone.arrangement != "shuffled")
        where_it_lies(code, card, zones, lambda _: code.emit("return", 1))
        return 0

    function = code.game.helper("is at hand", _cards(code.nouns), write)
    code.fault_if(
        build.not_(code.call(function, card, low=0, high=1)),
        "not-there",
        "this card has gone into a shuffled pile, or is not in the game, so it has no state to set",
        at,
        "test first where it is: `if card in zone:`",
    )


def clear_state(code: Code, card: Expr) -> None:
    def write(code: Code, card: Expr) -> None:
        for field in code.nouns.card_state:
            code.store(field.region, lookup(Table(field.region.initial), card), card)

    if code.nouns.card_state:
        code.call(code.game.helper("clear state", _cards(code.nouns), write), card)


# --- Picking by place
#
# As a choice, a card that is face up is itself. After those come each owner's places.


def domain_by_place(game: Lowering, name: str, zone: Zone) -> Domain:
    nouns = game.nouns

    def places() -> Type:
        type = Type("card", [*nouns.card.keys], [*nouns.card.labels])
        for owner in range(len(zone.region.initial)):
            whose = {"player": f"p{owner}.", "seat": f"seat_{owner + 1}.", "table": ""}
            start = whose[zone.scope] if zone.scope in whose else f"{nouns.space.keys[owner]}."
            for n in range(1, (zone.region.capacity or 0) + 1):
                type.add(f"{start}{zone.name}.{n}", f"card {n}")
        return type

    type = game.once(("places", zone), places)
    return Domain(name, type, 0, len(type.keys) - 1, zone=zone)


def place_of(code: Code, ref: ZoneRef, card: Expr) -> Expr:
    assert code.nouns.face_up
    start = build.add(build.mul(ref.owner, ref.zone.region.capacity or 0), len(code.nouns.cards))
    place = build.add(start, build.larger(build.find(ref.cards, card), 0))
    return code.keep(build.select(load(code.nouns.face_up.region, card), card, place))


def card_at(zone: Zone, choice: Expr) -> Expr:
    """None for a place that is empty."""
    last, capacity = zone.region.high, max(1, zone.region.capacity or 0)
    beyond = build.larger(build.add(choice, -last - 1), 0)
    cards, place = load(zone.region, build.div(beyond, capacity)), build.mod(beyond, capacity)
    there = build.select(build.lt(place, build.length(cards)), build.item(cards, place), NONE)
    return build.select(build.le(choice, last), build.smaller(choice, last), there)


def as_they_lie(code: Code, zone: Zone, cards: Expr) -> Expr:
    """In any other order, the places that they leave one by one would tell of their faces."""
    found = code.new_list(cards.low, cards.high, cards.capacity or 0)
    with code.range(0, len(zone.region.initial)) as owner:  # noqa: SIM117
        with code.each(load(zone.region, owner)) as card, code.when(build.has(cards, card)):
            code.emit("append", found, card)
    # An answer that was given at the same time may have taken some.
    with code.each(cards) as card, code.when(build.not_(build.has(found, card))):
        code.emit("append", found, card)
    return found
