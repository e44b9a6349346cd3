"""Moves cards between zones. It is written once, in IR, so the engines cannot drift."""

from __future__ import annotations

from dataclasses import replace

from gamekit.check.names import unknown
from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, load, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lang import collections, players
from gamekit.lang.context import Code, form, word
from gamekit.lang.parser import Node
from gamekit.lang.values import Collection, Scalar, Value, ZoneRef
from gamekit.model.nouns import NONE, Zone
from gamekit.model.program import Site
from gamekit.syntax.mistake import Mistake


def _index_bounds(zone: Zone) -> tuple[int, int]:
    return 0, max(0, len(zone.region.initial) - 1)


def _random_place(code: Code, ref: ZoneRef, start: Expr, stop: Expr) -> Expr:
    code.game.most_outcomes = max(code.game.most_outcomes, len(code.nouns.cards))
    stream = code.game.stream(f"pile {ref.zone.name}")
    return code.chance(
        stream, start, stop, Site("draw", ref.zone.place, code.nouns.card), ref.cards
    )


def _refill(code: Code, ref: ZoneRef) -> None:
    source = ref.zone.refill_from
    if source is None:
        return

    def write(code: Code, index: Expr) -> None:
        code.place = ref.zone.place
        old = ZoneRef(source, const(0) if source.scope == "table" else index)
        with code.when(build.lt(0, build.length(old.cards))):
            _move_as_they_lie(code, old, ZoneRef(ref.zone, index), under=False)
            shuffle(code, ZoneRef(ref.zone, index))

    with code.when(build.eq(build.length(ref.cards), 0)):
        code.call(
            code.game.helper(("refill", ref.zone), [_index_bounds(ref.zone)], write), ref.index
        )


def _draw(code: Code, ref: ZoneRef) -> Expr:
    """Takes the top card, or from a bag any card; none if there is none."""
    zone = ref.zone

    def write(code: Code, index: Expr) -> Expr:
        here = ZoneRef(zone, index)
        _refill(code, here)
        size = code.keep(build.length(here.cards))
        with code.when(build.eq(size, 0)):
            code.emit("return", NONE)
        place, start = (code.variable(build.add(size, -1), 0, size.high) for _ in range(2))
        if zone.arrangement == "bag":
            code.assign(start, 0)
            code.assign(place, _random_place(code, here, const(0), size))
        elif zone.under and zone.over:
            with code.when(build.lt(0, load(zone.over, index))):
                code.increase(zone.over, -1, index)
            with code.otherwise():
                with code.when(build.lt(load(zone.under, index), size)):
                    code.assign(start, load(zone.under, index))
                    code.assign(place, _random_place(code, here, read(start), size))
                with code.otherwise():
                    code.increase(zone.under, -1, index)
        card = code.keep(build.item(here.cards, read(place)))
        code.event("take", index, card, read(start), detail=zone)
        code.emit("remove", here.cards, read(place))
        return card

    function = code.game.helper(("draw", zone), [_index_bounds(zone)], write)
    return code.call(function, ref.index, low=NONE, high=zone.region.high)


def _take(code: Code, ref: ZoneRef, named: Scalar, node: Node) -> None:
    """Takes the topmost copy of the card."""
    zone, index, card = ref.zone, ref.index, named.expr
    place = code.keep(
        (build.find if zone.arrangement == "bag" else build.find_last)(ref.cards, card)
    )
    help = "test first that it is: `if card in zone:`"
    code.fault_if(
        build.lt(place, 0), "not-there", f"this card is not in `{zone.name}`", node.place, help
    )
    size = build.length(ref.cards)
    # Where a card that was searched for lay is a secret, unless it was named as this pile's top.
    start = const(0 if zone.arrangement == "bag" else -1)
    if named.on_top and named.source and named.source.zone is zone:
        on_top = build.and_(
            build.eq(named.source.index, index), build.eq(place, build.add(size, -1))
        )
        if zone.over:
            on_top = build.and_(on_top, build.lt(0, load(zone.over, index)))
        start = build.select(on_top, place, -1)
    code.event("take", index, card, start, detail=zone)
    if zone.under and zone.over:
        with code.when(build.lt(place, load(zone.under, index))):
            code.increase(zone.under, -1, index)
        with code.otherwise(), code.when(build.le(build.sub(size, load(zone.over, index)), place)):
            code.increase(zone.over, -1, index)
    code.emit("remove", ref.cards, place)


def _put(code: Code, ref: ZoneRef, card: Expr, under: bool) -> None:
    if ref.zone.arrangement == "bag":
        code.emit("insert_sorted", ref.cards, card)
    elif under:
        code.emit("insert", ref.cards, 0, card)
    else:
        code.emit("append", ref.cards, card)
    if counter := ref.zone.under if under else ref.zone.over:
        code.increase(counter, 1, ref.index)


def _deal(code: Code, source: ZoneRef, target: ZoneRef, under: bool, count: Expr) -> None:
    def one() -> Expr:
        card = _draw(code, source)
        with code.when(build.le(0, card)):
            _put(code, target, card, under)
            code.event("put", target.index, card, detail=(target.zone, under))
        return card

    if count.op == "const" and count.detail == 1:
        one()
        return
    with code.range(0, count):
        code.break_if(build.lt(one(), 0))


def _forget_order(code: Code, ref: ZoneRef) -> None:
    for counter in (ref.zone.under, ref.zone.over):
        if counter:
            code.store(counter, 0, ref.index)


def _move_as_they_lie(code: Code, source: ZoneRef, target: ZoneRef, under: bool) -> None:
    code.event("move_all", source.index, target.index, detail=(source.zone, target.zone, under))
    cards = collections.copied(code, collections.of_zone(code, source))
    code.store(source.zone.region, EMPTY, source.index)
    _forget_order(code, source)
    if under:
        with code.range(0, build.length(cards)) as n:
            from_top = build.sub(build.add(build.length(cards), -1), n)
            _put(code, target, code.keep(build.item(cards, from_top)), under)
    else:
        with code.each(cards) as card:
            _put(code, target, card, under)


def _move_all(code: Code, source: ZoneRef, target: ZoneRef, under: bool) -> None:
    size = build.length(source.cards)
    if source.zone.arrangement == "shuffled" and target.zone.arrangement != "bag":
        # The cards get an order only by being drawn.
        _deal(code, source, target, under, code.keep(size))
        return
    with code.when(build.lt(0, size)):
        _move_as_they_lie(code, source, target, under)


def shuffle(code: Code, ref: ZoneRef) -> None:
    code.emit("sort", ref.cards)
    _forget_order(code, ref)
    code.event("shuffle", ref.index, detail=ref.zone)


def top(code: Code, ref: ZoneRef, node: Node) -> Scalar:
    zone = ref.zone
    if zone.arrangement == "bag":
        help = f"declare `{zone.name}` with `ordered: true`"
        raise Mistake("wrong-type", f"`{zone.name}` has no order, so no top", node.place, help)
    if zone.under and zone.over:
        _refill(code, ref)
        start, size = code.keep(load(zone.under, ref.index)), code.keep(build.length(ref.cards))
        with code.when(build.and_(build.eq(load(zone.over, ref.index), 0), build.lt(start, size))):
            place = _random_place(code, ref, start, size)
            card = code.keep(build.item(ref.cards, place))
            code.event("fix", ref.index, card, start, detail=zone)
            code.emit("remove", ref.cards, place)
            _put(code, ref, card, under=False)
    return Scalar(code.nouns.card, code.keep(build.top(ref.cards)), source=ref, on_top=True)


def swap(code: Code, node: Node, first: ZoneRef, second: ZoneRef) -> None:
    if first.zone.arrangement != second.zone.arrangement:
        message = "only zones that are ordered or shuffled alike can be swapped"
        raise Mistake("wrong-type", message, node.place)
    for part in ("region", "under", "over"):
        a, b = getattr(first.zone, part), getattr(second.zone, part)
        if a and b:
            kept = Var(a.low, a.high, a.capacity)
            code.assign(kept, load(a, first.index))
            code.store(a, load(b, second.index), first.index)
            code.store(b, read(kept), second.index)
    code.event("swap", first.index, second.index, detail=(first.zone, second.zone))


def _zone_named(code: Code, node: Node) -> ZoneRef:
    if node.kind == "name" and not code.knows(node.word):
        raise unknown("zone", node.place, (zone.name for zone in code.nouns.zones), show=True)
    return code.zone(node)


@form("move")
def _move(
    code: Code,
    node: Node,
    what: Node,
    unit: Node | None,
    origin: Node,
    way: Node,
    each: Node | None,
    destination: Node,
) -> None:
    if unit and unit.word not in ("card", "cards"):
        help = "it goes like this: `move 2 cards from zone to zone`"
        raise Mistake("syntax", f"`{unit.word}` does not fit here", unit.place, help)
    if (
        unit
        and what.kind == "name"
        and not code.knows(what.word)
        and what.word in ("a", "one", "top")
    ):
        raise Mistake(
            "syntax", "say how many, in digits", what.place, "write `move 1 card from ...`"
        )
    everything = what.kind == "name" and what.word == "all" and "all" not in code.locals
    value = None if everything else code.value(what)
    count = code.keep(code.number(what, value)) if unit and value else None
    if isinstance(value, Collection) and not count:
        value = collections.snapshot(code, code.collection(what, code.nouns.card, value))
    elif isinstance(value, Scalar) and not count:
        if value.type.name == "number":
            help = f"write `move {what.place.source} cards from ...`"
            raise Mistake(
                "wrong-type", "this is a number, but a card is needed here", what.place, help
            )
        value = replace(value, expr=code.keep(code.typed(what, code.nouns.card, value)))
    elif value and not count:
        raise code.mismatch(what, value, "a card")
    source, under = _zone_named(code, origin), way.word == "under"

    def into(target: ZoneRef) -> None:
        def one(card: Scalar) -> None:
            with code.when(build.le(0, card.expr)):
                _take(code, source, card, what)
                _put(code, target, card.expr, under)
                code.event("put", target.index, card.expr, detail=(target.zone, under))

        if under and target.zone.arrangement == "bag":
            help = f"write `to`, or declare `{target.zone.name}` with `ordered: true`"
            raise Mistake("wrong-type", f"`{target.zone.name}` has no order", way.place, help)
        if count:
            _deal(code, source, target, under, count)
        elif isinstance(value, Collection):
            value.each(one)
        elif isinstance(value, Scalar):
            one(value)
        else:
            _move_all(code, source, target, under)

    if each is None:
        into(_zone_named(code, destination))
        return
    family = code.nouns.names.get(destination.word)
    if not isinstance(family, Zone) or family.scope == "table":
        families = [zone.name for zone in code.nouns.zones if zone.scope != "table"]
        raise unknown("zone for each player called", destination.place, families, show=True)
    code.game.names.used.add(family)
    if family.scope == "space":
        owners = collections.span(code, code.nouns.space, 0, len(code.nouns.spaces))
    else:
        owners = players.still_playing(code, players.everyone(code))
    seated = family.scope == "seat"
    owners.each(lambda p: into(ZoneRef(family, players.seat(code, p.expr) if seated else p.expr)))


@word("shuffle(pile)")
def _shuffle(code: Code, node: Node, pile: Node) -> Value:
    ref = _zone_named(code, pile)
    if ref.zone.arrangement != "shuffled":
        help = f"declare `{ref.zone.name}` with `shuffled: true`"
        raise Mistake("wrong-type", f"`{ref.zone.name}` is not a shuffled pile", pile.place, help)
    shuffle(code, ref)
    return players.DONE
