"""Moves cards between zones. It is written once, in IR, so the engines cannot drift."""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, load, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lower import collections, players
from gamekit.lower.context import Code, lowers
from gamekit.lower.values import Collection, ZoneRef
from gamekit.model import code as checked
from gamekit.model.nouns import NONE, Zone
from gamekit.model.place import Place
from gamekit.model.program import Site


def _owners(zone: Zone) -> tuple[int, int]:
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

    def write(code: Code, owner: Expr) -> None:
        code.place = ref.zone.place
        old = ZoneRef(source, const(0) if source.scope == "table" else owner)
        with code.when(build.lt(0, build.length(old.cards))):
            _move_as_they_lie(code, old, ZoneRef(ref.zone, owner), under=False)
            shuffle(code, ZoneRef(ref.zone, owner))

    with code.when(build.eq(build.length(ref.cards), 0)):
        code.call(code.game.helper(("refill", ref.zone), [_owners(ref.zone)], write), ref.owner)


def _draw(code: Code, ref: ZoneRef) -> Expr:
    """Takes the top card, or from a bag any card; none if there is none."""
    zone = ref.zone

    def write(code: Code, owner: Expr) -> Expr:
        here = ZoneRef(zone, owner)
        _refill(code, here)
        size = code.keep(build.length(here.cards))
        with code.when(build.eq(size, 0)):
            code.emit("return", NONE)
        place, start = (code.variable(build.add(size, -1), 0, size.high) for _ in range(2))
        if zone.arrangement == "bag":
            code.assign(start, 0)
            code.assign(place, _random_place(code, here, const(0), size))
        elif zone.under and zone.over:
            with code.when(build.lt(0, load(zone.over, owner))):
                code.increase(zone.over, -1, owner)
            with code.otherwise():
                with code.when(build.lt(load(zone.under, owner), size)):
                    code.assign(start, load(zone.under, owner))
                    code.assign(place, _random_place(code, here, read(start), size))
                with code.otherwise():
                    code.increase(zone.under, -1, owner)
        card = code.keep(build.item(here.cards, read(place)))
        code.event("take", owner, card, read(start), detail=zone)
        code.emit("remove", here.cards, read(place))
        return card

    function = code.game.helper(("draw", zone), [_owners(zone)], write)
    return code.call(function, ref.owner, low=NONE, high=zone.region.high)


def _take(code: Code, ref: ZoneRef, card: Expr, top_of: ZoneRef | None, at: Place) -> None:
    """Takes the topmost copy of the card, which may be known as the `top_of` a pile."""
    zone, owner = ref
    place = code.keep(
        (build.find if zone.arrangement == "bag" else build.find_last)(ref.cards, card)
    )
    help = "test first that it is: `if card in zone:`"
    code.fault_if(build.lt(place, 0), "not-there", f"this card is not in `{zone.name}`", at, help)
    size = build.length(ref.cards)
    # Where a card that was searched for lay is a secret, unless it was named as this pile's top.
    start = const(0 if zone.arrangement == "bag" else -1)
    if top_of and top_of.zone is zone:
        on_top = build.and_(build.eq(top_of.owner, owner), build.eq(place, build.add(size, -1)))
        if zone.over:
            on_top = build.and_(on_top, build.lt(0, load(zone.over, owner)))
        start = build.select(on_top, place, -1)
    code.event("take", owner, card, start, detail=zone)
    if zone.under and zone.over:
        with code.when(build.lt(place, load(zone.under, owner))):
            code.increase(zone.under, -1, owner)
        with code.otherwise(), code.when(build.le(build.sub(size, load(zone.over, owner)), place)):
            code.increase(zone.over, -1, owner)
    code.emit("remove", ref.cards, place)


def _put(code: Code, ref: ZoneRef, card: Expr, under: bool) -> None:
    if ref.zone.arrangement == "bag":
        code.emit("insert_sorted", ref.cards, card)
    elif under:
        code.emit("insert", ref.cards, 0, card)
    else:
        code.emit("append", ref.cards, card)
    if counter := ref.zone.under if under else ref.zone.over:
        code.increase(counter, 1, ref.owner)


def _put_in_view(code: Code, ref: ZoneRef, card: Expr, under: bool) -> None:
    _put(code, ref, card, under)
    code.event("put", ref.owner, card, detail=(ref.zone, under))


def _deal(code: Code, source: ZoneRef, target: ZoneRef, under: bool, count: Expr) -> None:
    def one() -> Expr:
        card = _draw(code, source)
        with code.when(build.le(0, card)):
            _put_in_view(code, target, card, under)
        return card

    if count.op == "const" and count.detail == 1:
        one()
        return
    with code.range(0, count):
        code.break_if(build.lt(one(), 0))


def _forget_order(code: Code, ref: ZoneRef) -> None:
    for counter in (ref.zone.under, ref.zone.over):
        if counter:
            code.store(counter, 0, ref.owner)


def _move_as_they_lie(code: Code, source: ZoneRef, target: ZoneRef, under: bool) -> None:
    code.event("move_all", source.owner, target.owner, detail=(source.zone, target.zone, under))
    cards = collections.copied(code, collections.of_zone(code, source))
    code.store(source.zone.region, EMPTY, source.owner)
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
    code.event("shuffle", ref.owner, detail=ref.zone)


def swap(code: Code, first: ZoneRef, second: ZoneRef) -> None:
    for part in ("region", "under", "over"):
        a, b = getattr(first.zone, part), getattr(second.zone, part)
        if a and b:
            kept = Var(a.low, a.high, a.capacity)
            code.assign(kept, load(a, first.owner))
            code.store(a, load(b, second.owner), first.owner)
            code.store(b, read(kept), second.owner)
    code.event("swap", first.owner, second.owner, detail=(first.zone, second.zone))


@lowers(checked.ZoneOf)
def _zone(code: Code, node: checked.ZoneOf) -> Collection:
    owner = players.holder(code, node.zone, code.scalar(node.owner)) if node.owner else const(0)
    code.owners[node] = code.keep(owner)
    return collections.of_zone(code, ZoneRef(node.zone, code.owners[node]))


@lowers(checked.Top)
def _top(code: Code, node: checked.Top) -> Expr:
    zone, owner = ref = code.zone(node.value)
    if zone.under and zone.over:
        _refill(code, ref)
        start, size = code.keep(load(zone.under, owner)), code.keep(build.length(ref.cards))
        with code.when(build.and_(build.eq(load(zone.over, owner), 0), build.lt(start, size))):
            place = _random_place(code, ref, start, size)
            card = code.keep(build.item(ref.cards, place))
            code.event("fix", owner, card, start, detail=zone)
            code.emit("remove", ref.cards, place)
            _put(code, ref, card, under=False)
    return code.keep(build.top(ref.cards))


@lowers(checked.Move)
def _move(code: Code, node: checked.Move) -> None:
    what, under = node.what, node.under
    cards = count = top_of = None
    if what and what.shape.several:
        cards = collections.snapshot(code, code.collection(what))
    elif what and what.shape.type is code.nouns.card:
        cards = collections.single(code.kept(what))
        top_of = code.found_in(what) if what.shape.origin.on_top else None
    elif what:
        count = code.kept(what)
    source = code.zone(node.source)

    def into(target: ZoneRef) -> None:
        def one(card: Expr) -> None:
            with code.when(build.le(0, card)):
                _take(code, source, card, top_of, (what or node).place)
                _put_in_view(code, target, card, under)

        if count:
            _deal(code, source, target, under, count)
        elif cards:
            cards.each(one)
        else:
            _move_all(code, source, target, under)

    if not isinstance(zone := node.target, Zone):
        into(code.zone(zone))
    elif zone.scope == "space":
        collections.span(code, 0, len(code.nouns.spaces)).each(lambda s: into(ZoneRef(zone, s)))
    else:
        playing = players.still_playing(code, players.everyone(code))
        playing.each(lambda player: into(ZoneRef(zone, players.holder(code, zone, player))))
