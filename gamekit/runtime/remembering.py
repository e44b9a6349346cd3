"""What each player remembers of the secrets, kept up in IR as play goes on.

`knowledge.py` is the reference. This keeps only what a view shows of it: for each place in a hidden
zone the card, or that it is unknown; and the secret fields that have been shown.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from gamekit.cells import Layout, Table
from gamekit.check.secrecy import covert_fields
from gamekit.ir import bits, build
from gamekit.ir.build import EMPTY, Builder, Operand, const, load, lookup, read
from gamekit.ir.nodes import Expr, Stmt, same
from gamekit.model.nouns import Fact, Field, Zone
from gamekit.model.program import SILENT, Program
from gamekit.runtime.known_cards import KnownCards
from gamekit.runtime.records import sees, spot

# These need no handler: they tell of no hidden card or secret field.
_TELL_NOTHING = (SILENT - {"offer"}) | {"turn", "roll", "say", "eliminate", "reverse", "end"}


def beyond_memory(program: Program) -> str | None:
    """What the rules use that only a State can keep track of, if anything."""
    events, nouns = list(program.events()), program.nouns
    kinds = {event.detail.kind for event in events}
    for kind in sorted(kinds - _TELL_NOTHING):
        if not hasattr(Remembering, _handler(kind)):
            return f"`{kind}`"
    if "seats" in kinds and any(f.region.secret and f.scope == "seat" for f in nouns.fields):
        return "a secret field that stays with a seat"
    for event in events:
        noun = event.detail.detail
        if event.detail.kind == "show" and noun.region.capacity is not None:
            return "showing a secret list"
        # A State follows the very card that was picked, from zone to zone.
        is_picked = event.detail.kind == "reveal" and any(v.picked for v in event.args[1].reads)
        if is_picked and nouns.has_copies:
            return "showing a picked card that has copies"
    return None


class Remembering:
    def __init__(self, program: Program, layout: Layout, players: int) -> None:
        self.program, self.players = program, players
        self.zones = [zone for zone in program.nouns.zones if zone.region.secret]
        self._has_places = any(zone.is_spread for zone in self.zones)
        self._first: dict[Zone, int] = {}
        count = 0
        for zone in self.zones:
            self._first[zone], count = count, count + self._owners(zone)
        self.cards = (
            KnownCards(layout, count * players, self.zones[0].region) if self.zones else None
        )
        # Between a `take` and its `put`: the first list, who sees the card, the first place
        # that it can have come from, and whether that is its very place.
        self._taken = layout.add("taken", [0] * 4, -1, 2**30, given=True) if self.zones else None
        shown = {e.detail.detail.whole: None for e in program.events() if e.detail.kind == "show"}
        # For each cell and viewer: whether it has been shown, and its value then.
        self._shown = {
            field: (
                layout.add("is shown", [0] * size, 0, 1, given=True),
                layout.add(
                    "as shown",
                    [0] * size,
                    min(0, field.region.low),
                    max(0, field.region.high),
                    given=True,
                ),
            )
            for field in shown
            if field.region.secret and (size := len(field.region.initial) * players)
        }
        facts = (e.detail.detail for e in program.events() if e.detail.kind == "show fact")
        # For each card and viewer, while the card goes from one spread zone to another.
        self._facts = {
            fact: layout.add(
                "fact is shown", [0] * len(program.nouns.cards) * players, 0, 1, given=True
            )
            for fact in dict.fromkeys(facts)
        }
        self._covert = {each.whole for each in covert_fields(program.checked)} if shown else set()
        self._audiences: dict[Zone | Field, Table] = {}

    def _owners(self, zone: Zone) -> int:
        return self.players if zone.scope in ("player", "seat") else len(zone.region.initial)

    # --- Who sees what

    def _audience(self, noun: Zone | Field, index: Expr) -> Expr:
        """A bit for each player."""
        if noun not in self._audiences:
            cells, everyone = self.program.first_cells(self.players, 0), range(self.players)
            spots = (spot(self.program, cells, noun, n) for n in range(len(noun.region.initial)))
            self._audiences[noun] = Table(
                sum(sees(each.seers, player) << player for player in everyone) for each in spots
            )
        is_seated = noun.scope == "seat"
        return lookup(
            self._audiences[noun],
            load(self.program.machinery.sitter, index) if is_seated else index,
        )

    def sees(self, noun: Zone | Field, index: Expr, viewer: Expr) -> Expr:
        return _is_among(viewer, self._audience(noun, index))

    def known(self, zone: Zone, index: Operand, viewer: Operand) -> Expr:
        """The list of a secret zone, with -1 for each card that the viewer does not know."""
        assert self.cards
        return self.cards.list(self._at(zone, index, viewer))

    def may_know(self, zone: Zone, index: Expr, viewer: Expr) -> Expr:
        """False only if that list is all -1."""
        assert self.cards
        return self.cards.may_know(self._at(zone, index, viewer))

    def _at(self, zone: Zone, index: Operand, viewer: Operand) -> Expr:
        return build.add(build.mul(build.add(index, self._first[zone]), self.players), viewer)

    def shown(self, field: Field, index: Expr, viewer: Expr) -> tuple[Expr, Expr]:
        """Whether the viewer has been shown the value, and what it was."""
        if field.whole not in self._shown:
            return const(0), const(0)
        at = build.add(build.mul(build.add(index, field.region.offset), self.players), viewer)
        flags, values = self._shown[field.whole]
        return load(flags, at), load(values, at)

    def has_been_shown(self, fact: Fact, card: Expr, viewer: Expr) -> Expr:
        return load(self._facts[fact], build.add(build.mul(card, self.players), viewer))

    @contextmanager
    def _each_viewer(self, code: Builder, audience: Operand = -1) -> Iterator[Expr]:
        with (
            code.range(0, self.players) as viewer,
            code.when(build.or_(build.lt(audience, 0), build.eq(audience, viewer))),
        ):
            yield viewer

    # --- What happens

    def begin(self, code: Builder) -> None:
        for zone in self.zones:
            with code.range(0, self._owners(zone)) as index:
                self.on_look(code, zone, index, const(-1))
                if zone.arrangement == "shuffled":
                    self.on_shuffle(code, zone, index)

    def notice(self, code: Builder, event: Stmt) -> None:
        kind = event.detail.kind
        is_about_fields = kind in ("set", "show")
        if (self._shown if is_about_fields else self.cards) and hasattr(self, _handler(kind)):
            is_as_is = kind in ("set", "offer")
            args = [x if is_as_is or x.capacity is not None else code.keep(x) for x in event.args]
            getattr(self, _handler(kind))(code, event.detail.detail, *args)

    def acted(self, code: Builder) -> None:
        """A move has been made. A covert field may have changed in it, with nobody the wiser."""
        for field, (flags, _) in self._shown.items():
            if field in self._covert:
                with code.range(0, len(flags.initial)) as n:
                    code.store(flags, 0, n)

    def on_set(self, code: Builder, field: Field, index: Expr, value: Expr) -> None:
        if field.whole in self._shown and field.whole not in self._covert:
            with self._each_viewer(code) as viewer:
                flag, _ = self.shown(field, index, viewer)
                code.store(flag.detail, 0, flag.args[0])

    def on_show(self, code: Builder, field: Field, index: Expr, audience: Expr) -> None:
        if field.whole in self._shown:
            flags, values = self._shown[field.whole]
            with self._each_viewer(code, audience) as viewer:
                at = code.keep(self.shown(field, index, viewer)[0].args[0])
                code.store(flags, 1, at)
                code.store(values, load(field.region, index), at)

    def on_take(self, code: Builder, zone: Zone, index: Expr, card: Expr, start: Expr) -> None:
        assert self._taken
        first = self._at(zone, index, 0) if zone in self._first else const(-1)
        seers, face_up = self._audience(zone, index), self.program.nouns.face_up
        if zone.is_spread and face_up:
            seers = build.select(load(face_up.region, card), 2**self.players - 1, seers)
        for n, value in enumerate((first, seers, start, const(zone.is_spread))):
            code.store(self._taken, value, n)

    def on_put(self, code: Builder, where: tuple[Zone, bool], index: Expr, card: Expr) -> None:
        assert self._taken and self.cards
        (zone, under), (first, seers, start, is_place) = (
            where,
            (load(self._taken, n) for n in range(4)),
        )
        with self._each_viewer(code) as viewer:
            slot = code.variable(card, -1, card.high)
            with code.when(build.le(0, first)):
                in_sight = _is_among(viewer, seers)
                is_seen = build.or_(in_sight, self.sees(zone, index, viewer))
                at, start_here = build.add(first, viewer), build.select(in_sight, 0, start)
                with code.when(build.and_(const(self._has_places), build.ne(is_place, 0))):
                    code.assign(slot, self.cards.take_from_place(code, at, start, card, is_seen))
                with code.otherwise():
                    code.assign(slot, self.cards.take(code, at, start_here, card, is_seen))
            for fact in () if zone.is_spread else self._facts:
                flag = self.has_been_shown(fact, card, viewer)
                code.store(flag.detail, 0, flag.args[0])
            if zone in self._first:
                self.cards.put(code, self._at(zone, index, viewer), read(slot), under)

    def on_fix(self, code: Builder, zone: Zone, index: Expr, card: Expr, start: Expr) -> None:
        if self.cards and zone in self._first:
            with self._each_viewer(code) as viewer:
                at, is_seen = self._at(zone, index, viewer), self.sees(zone, index, viewer)
                self.cards.put(code, at, self.cards.take(code, at, start, card, is_seen), False)

    def _as_known(self, code: Builder, zone: Zone, index: Expr, viewer: Expr) -> Expr:
        cards = code.new_list(
            -1, zone.region.high, zone.region.capacity or 0, load(zone.region, index)
        )
        if zone in self._first:
            with code.when(build.not_(self.sees(zone, index, viewer))):
                code.assign(cards.detail, self.known(zone, index, viewer))
        return cards

    def on_move_all(
        self, code: Builder, where: tuple[Zone, Zone, bool], first: Expr, second: Expr
    ) -> None:
        assert self.cards
        source, target, under = where
        with self._each_viewer(code) as viewer:
            if source in self._first and source.arrangement == "bag" != target.arrangement:
                self.cards.mix(code, self._at(source, first, viewer), 0)
            cards = self._as_known(code, source, first, viewer)
            with code.when(self.sees(target, second, viewer)):
                code.assign(cards.detail, load(source.region, first))
            if source in self._first:
                self.cards.set(code, self._at(source, first, viewer), EMPTY)
            if target in self._first:
                with code.range(0, build.length(cards)) as n:
                    place = build.sub(build.add(build.length(cards), -1), n) if under else n
                    self.cards.put(
                        code, self._at(target, second, viewer), build.item(cards, place), under
                    )

    def on_shuffle(self, code: Builder, zone: Zone, index: Expr) -> None:
        if self.cards and zone in self._first:
            with self._each_viewer(code) as viewer:
                self.cards.mix(code, self._at(zone, index, viewer), 0)
            self._refresh(code, zone, index)

    def _refresh(self, code: Builder, zone: Zone, index: Expr) -> None:
        """Those who see a zone know it as it is."""
        assert self.cards
        with self._each_viewer(code) as viewer, code.when(self.sees(zone, index, viewer)):
            self.cards.set(code, self._at(zone, index, viewer), load(zone.region, index))

    def on_swap(self, code: Builder, zones: tuple[Zone, Zone], first: Expr, second: Expr) -> None:
        """The cards have changed places already."""
        assert self.cards
        pairs = [(zones[0], first), (zones[1], second)]
        with self._each_viewer(code) as viewer:
            arrived = []
            for (zone, index), (other, other_index) in zip(pairs, pairs[::-1], strict=True):
                region = zone.region
                cards = code.new_list(-1, region.high, region.capacity or 0, load(region, index))
                if other in self._first:
                    seen = (self.sees(z, n, viewer) for z, n in pairs)
                    with code.when(build.not_(build.or_(*seen))):
                        code.assign(cards.detail, self.known(other, other_index, viewer))
                arrived.append(cards)
            for (zone, index), cards in zip(pairs, arrived, strict=True):
                if zone in self._first:
                    self.cards.set(code, self._at(zone, index, viewer), cards)

    def on_rotate(self, code: Builder, zone: Zone, places: Expr, ring: Expr) -> None:
        if not self.cards or zone not in self._first:
            return
        size = code.keep(build.length(ring))
        with (
            self._each_viewer(code) as viewer,
            code.range(0, build.mod(places, build.larger(size, 1))),
            code.range(1, size) as n,
        ):
            first, other = (code.keep(self._at(zone, build.item(ring, k), viewer)) for k in (0, n))
            self.cards.exchange(code, first, other)
        with code.each(ring) as index:
            self._refresh(code, zone, index)

    def on_show_fact(self, code: Builder, fact: Fact, card: Expr, _: Expr, audience: Expr) -> None:
        for zone in (each for each in self.program.nouns.zones if each.is_spread):
            with (
                code.range(0, self._owners(zone)) as index,
                code.when(build.has(load(zone.region, index), card)),
                self._each_viewer(code, audience) as viewer,
            ):
                flag = self.has_been_shown(fact, card, viewer)
                code.store(flag.detail, 1, flag.args[0])

    def on_seats(self, code: Builder, _: None, *people: Expr) -> None:
        for zone in self.zones:
            for person in people if zone.scope == "seat" else ():
                self._refresh(code, zone, code.keep(load(self.program.machinery.seat, person)))

    def on_look(self, code: Builder, zone: Zone, index: Expr, audience: Expr) -> None:
        if self.cards and zone in self._first:
            with self._each_viewer(code, audience) as viewer:
                self.cards.set(code, self._at(zone, index, viewer), load(zone.region, index))

    def on_reveal(
        self,
        code: Builder,
        zone: Zone | None,
        index: Expr,
        card: Expr,
        on_top: Expr,
        audience: Expr,
    ) -> None:
        """It lies where it was found, or else where the only such card is."""
        assert self.cards
        zones = self.program.nouns.zones
        copies = Table(
            sum(held.count(card) for each in zones for held in each.region.initial)
            for card in range(len(self.program.nouns.cards))
        )
        for each in self.zones:
            with code.range(0, self._owners(each)) as n:
                cards = load(each.region, n)
                is_source = build.and_(const(each is zone), build.eq(n, index))
                is_it = build.or_(is_source, build.eq(lookup(copies, card), 1))
                with code.when(build.and_(build.has(cards, card), is_it)):
                    is_top = code.keep(
                        build.and_(build.ne(on_top, 0), build.eq(build.top(cards), card))
                    )
                    with self._each_viewer(code, audience) as viewer:
                        if each.is_spread:
                            at = self._at(each, n, viewer)
                            self.cards.show_place(code, at, build.find(cards, card), card)
                        else:
                            self._glimpse(code, each, n, viewer, card, is_top)

    def on_offer(
        self, code: Builder, zone: Zone | None, index: Expr, card: Expr, player: Expr, *_: Expr
    ) -> None:
        if zone is None or zone not in self._first:
            return
        own = load(self.program.machinery.seat, player) if zone.scope == "seat" else player
        if zone.seen_by in ("owner", "team") and same(index, own):
            return
        is_hidden = build.not_(self.sees(zone, index, player))
        with code.when(build.and_(is_hidden, build.has(load(zone.region, index), card))):
            self._glimpse(code, zone, index, player, card, const(0))

    def _glimpse(
        self, code: Builder, zone: Zone, index: Expr, viewer: Expr, card: Expr, is_top: Expr
    ) -> None:
        assert self.cards
        with code.when(build.not_(self.sees(zone, index, viewer))):
            at = self._at(zone, index, viewer)
            self.cards.reveal(code, at, card, is_top, zone.arrangement == "bag")


def _handler(kind: str) -> str:
    return "on_" + kind.replace(" ", "_")


def _is_among(player: Expr, audience: Expr) -> Expr:
    if audience.op == "const" and not audience.detail:
        return const(0)
    return bits.is_any(bits.both(bits.down(audience, player), const(1)))
