"""Moves cards between zones. It is written once, in IR, so the engines cannot drift."""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, load, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lower import collections, individuals, players
from gamekit.lower.context import Code, lowers
from gamekit.lower.values import Collection, ZoneRef
from gamekit.model import code as checked
from gamekit.model.nouns import NONE, Zone
from gamekit.model.place import Place
from gamekit.model.program import Site
from gamekit.model.zone_values import WhoseZone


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
    """Takes the topmost copy, or from a row the first. It may be known as the `top_of` a pile."""
    zone, owner = ref
    place = code.keep(
        (build.find if zone.arrangement == "bag" or zone.is_spread else build.find_last)(
            ref.cards, card
        )
    )
    help = "test first that it is: `if card in zone:`"
    code.fault_if(build.lt(place, 0), "not-there", f"this card is not in `{zone.name}`", at, help)
    size = build.length(ref.cards)
    # Where a card that was searched for lay is a secret, unless it was named as this pile's top.
    start = const(0 if zone.arrangement == "bag" else -1)
    if zone.is_spread:
        start = place
    elif top_of and top_of.zone is zone:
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


def _put(code: Code, ref: ZoneRef, card: Expr, under: bool, source: Zone | None) -> None:
    if source is not ref.zone:
        individuals.clear_state(code, card)
    if ref.zone.arrangement == "bag":
        code.emit("insert_sorted", ref.cards, card)
    elif under:
        code.emit("insert", ref.cards, 0, card)
    else:
        code.emit("append", ref.cards, card)
    if counter := ref.zone.under if under else ref.zone.over:
        code.increase(counter, 1, ref.owner)


def _put_in_view(code: Code, ref: ZoneRef, card: Expr, under: bool, source: Zone) -> None:
    _put(code, ref, card, under, source)
    code.event("put", ref.owner, card, detail=(ref.zone, under))


def _deal(code: Code, source: ZoneRef, target: ZoneRef, under: bool, count: Expr) -> None:
    def one() -> Expr:
        card = _draw(code, source)
        with code.when(build.le(0, card)):
            _put_in_view(code, target, card, under, source.zone)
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
            _put(code, target, code.keep(build.item(cards, from_top)), under, source.zone)
    else:
        with code.each(cards) as card:
            _put(code, target, card, under, source.zone)


def _move_all(code: Code, source: ZoneRef, target: ZoneRef, under: bool) -> None:
    size = build.length(source.cards)
    if source.zone.arrangement == "shuffled" and target.zone.arrangement != "bag":
        # The cards get an order only by being drawn.
        _deal(code, source, target, under, code.keep(size))
        return
    if code.nouns.face_up and (source.zone.is_spread or target.zone.is_spread):
        # Each card is followed from place to place.
        cards = collections.copied(code, collections.of_zone(code, source))
        with code.range(0, build.length(cards)) as n:
            place = build.sub(build.add(build.length(cards), -1), n) if under else n
            _move_one(code, code.keep(build.item(cards, place)), source, target, under, code.place)
        return
    with code.when(build.lt(0, size)):
        _move_as_they_lie(code, source, target, under)


def _move_one(
    code: Code,
    card: Expr,
    source: ZoneRef,
    target: ZoneRef,
    under: bool,
    at: Place,
    top_of: ZoneRef | None = None,
) -> None:
    card = individuals.copy_in(code, source, card)
    _take(code, source, card, top_of, at)
    _put_in_view(code, target, card, under, source.zone)


def _fetch(code: Code, card: Expr, target: ZoneRef, under: bool, at: Place) -> None:
    """Moves a card from wherever it lies."""

    def found(source: ZoneRef) -> None:
        with code.when(build.not_(read(is_moved))):
            code.assign(is_moved, 1)
            _move_one(code, card, source, target, under, at)
            show_top(code, source)

    individuals.check_is_one(code, card, at)
    is_moved = code.variable(0, 0, 1)
    individuals.where_it_lies(code, card, code.nouns.zones, found)
    code.fault_if(build.not_(read(is_moved)), "not-there", "this card is not in the game", at)


def show_top(code: Code, ref: ZoneRef) -> None:
    """Of a zone that `shows: top`, after any change. In a spread zone it then stays face up."""
    if not ref.zone.shows_top:
        return
    with code.when(build.lt(0, build.length(ref.cards))):
        card, face_up = _settled_top(code, ref), code.nouns.face_up
        card = read(code.variable(card, 0, ref.zone.region.high))
        is_spread = ref.zone.is_spread and face_up
        with code.when(build.not_(load(is_spread.region, card)) if is_spread else const(1)):
            code.event("reveal", ref.owner, card, 1, NONE, detail=ref.zone)
            if is_spread:
                code.store(is_spread.region, 1, card)


def show_first_tops(code: Code) -> None:
    for zone in (each for each in code.nouns.zones if each.shows_top and any(each.region.initial)):
        is_of_people = zone.scope in ("player", "seat")
        owners = load(code.machinery.player_count) if is_of_people else len(zone.region.initial)
        with code.range(0, owners) as owner:
            show_top(code, ZoneRef(zone, owner))


def shuffle(code: Code, ref: ZoneRef) -> None:
    code.emit("sort", ref.cards)
    _forget_order(code, ref)
    code.event("shuffle", ref.owner, detail=ref.zone)


def _exchange(code: Code, first: ZoneRef, second: ZoneRef) -> None:
    for part in ("region", "under", "over"):
        a, b = getattr(first.zone, part), getattr(second.zone, part)
        if a and b:
            kept = Var(a.low, a.high, a.capacity)
            code.assign(kept, load(a, first.owner))
            code.store(a, load(b, second.owner), first.owner)
            code.store(b, read(kept), second.owner)


def rotate(code: Code, zone: Zone, places: Expr) -> None:
    """It is one event, so nobody sees the hands that pass through theirs on the way."""
    ring = code.new_list(*_owners(zone), code.nouns.most_players)
    with code.range(0, load(code.machinery.player_count)) as seat:
        player = code.keep(load(code.machinery.sitter, seat))
        with code.when(players.is_playing(code, player)):
            code.emit("append", ring, seat if zone.scope == "seat" else player)
    size = code.keep(build.larger(build.length(ring), 1))
    times = code.keep(build.mod(places, size))
    with code.when(build.lt(0, times)):
        first = ZoneRef(zone, code.keep(build.item(ring, 0)))
        with code.range(0, times), code.range(1, size) as n:
            _exchange(code, first, ZoneRef(zone, code.keep(build.item(ring, n))))
        code.event("rotate", places, ring, detail=zone)


def swap(code: Code, first: ZoneRef, second: ZoneRef) -> None:
    _exchange(code, first, second)
    code.event("swap", first.owner, second.owner, detail=(first.zone, second.zone))
    for ref in (first, second):
        if first.zone is not second.zone and code.nouns.card_state:
            with code.each(ref.cards) as card:
                individuals.clear_state(code, card)
        show_top(code, ref)


@lowers(checked.ZoneOf)
def _zone(code: Code, node: checked.ZoneOf) -> Collection:
    owner = players.holder(code, node.zone, code.scalar(node.owner)) if node.owner else const(0)
    code.owners[node] = owner = code.keep(owner)
    if node.zone.holders is not None:
        has_it = collections.is_among(code, owner, code.nouns.space, (*sorted(node.zone.holders),))
        message, help = f"this space has no `{node.zone.name}`", "test its kind first, with `is`"
        code.fault_if(build.not_(has_it), "no-such-field", message, node.place, help)
    return collections.of_zone(code, ZoneRef(node.zone, code.owners[node]))


@lowers(WhoseZone)
def _whose(code: Code, node: WhoseZone) -> Expr:
    zone, owner = code.zone(node.value)
    return load(code.machinery.sitter, owner) if zone.scope == "seat" else owner


@lowers(checked.Top)
def _top(code: Code, node: checked.Top) -> Expr:
    ref = code.zone(node.value)
    return code.keep(build.top(ref.cards)) if ref.zone.shows_top else _settled_top(code, ref)


def _settled_top(code: Code, ref: ZoneRef) -> Expr:
    zone, owner = ref
    if zone.under and zone.over:
        _refill(code, ref)
        start, size = code.keep(load(zone.under, owner)), code.keep(build.length(ref.cards))
        with code.when(build.and_(build.eq(load(zone.over, owner), 0), build.lt(start, size))):
            place = _random_place(code, ref, start, size)
            card = code.keep(build.item(ref.cards, place))
            code.event("fix", owner, card, start, detail=zone)
            code.emit("remove", ref.cards, place)
            _put(code, ref, card, False, zone)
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
    source, at = code.zone(node.source) if node.source else None, (what or node).place

    def into(target: ZoneRef) -> None:
        def one(card: Expr) -> None:
            with code.when(build.le(0, card)):
                if source:
                    _move_one(code, card, source, target, under, at, top_of)
                else:
                    _fetch(code, card, target, under, at)

        if cards:
            cards.each(one)
        elif source and count:
            _deal(code, source, target, under, count)
        elif source:
            _move_all(code, source, target, under)
        show_top(code, target)

    if not isinstance(zone := node.target, Zone):
        into(code.zone(zone))
    elif zone.scope == "space":
        spaces = range(len(code.nouns.spaces)) if zone.holders is None else sorted(zone.holders)
        collections.fixed(code, code.nouns.space, (*spaces,)).each(lambda s: into(ZoneRef(zone, s)))
    else:
        playing = players.still_playing(code, players.everyone(code))
        playing.each(lambda player: into(ZoneRef(zone, players.holder(code, zone, player))))
    if source:
        show_top(code, source)
