"""Writes down what happens to cards and fields, and who sees it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gamekit.model.nouns import Fact, Field, Zone
from gamekit.model.program import Program, Site
from gamekit.runtime.interpreter import Cells, Observer
from gamekit.runtime.picks import Marked, Pick, find_pick
from gamekit.runtime.records import (
    EVERYONE,
    STORY_MARKS,
    Record,
    Spot,
    audience,
    passed_on,
    sees,
    spot,
    zone_spots,
)
from gamekit.runtime.trace import (
    TraceContext,
)


class SightRecorder(Observer):
    """The part of a `Recorder` that hears these events. The rest of it plays the moves."""

    context: TraceContext
    program: Program
    cells: Cells
    site: Site | None
    calls: tuple[Site, ...]
    picks: list[Pick]
    # The records of this move so far, and whether it has shown anyone something.
    drafts: list[Record]
    reveals: bool
    open_run: Site | None
    taken: tuple[Spot, int] | None
    # The piles that have changed since their top card was last shown.
    covered: set[int]
    # The pile whose top everyone has just seen arrive.
    plain_top: int | None
    # By the move that picked a card: who has seen it since.
    seen_later: dict[int, int]

    def _holders(self, card: int) -> list[Spot]:
        return [s for s in zone_spots(self.program, self.cells) if card in self.cells[s.cell]]

    def _follow_pick(self, n: int, cell: int | None, seers: int) -> None:
        pick = self.picks[n]
        self.picks[n] = pick._replace(cell=cell, seers=pick.seers | seers)
        self.seen_later[pick.move] = self.seen_later.get(pick.move, 0) | seers

    def _record(self, kind: str, *details: Any, seers: int = EVERYONE) -> None:
        self.drafts.append(Record(kind, seers, details, self.site, self.calls))
        if kind not in STORY_MARKS:
            self.open_run, self.latest = None, self.drafts[-1]

    def _goes_on(self, *spots: Spot | None) -> bool:
        """Whether this line has just done the same with another card: one event tells both."""
        return self.open_run is self.site and self.latest.details[: len(spots)] == spots

    def _spot(self, noun: Zone | Field, index: int) -> Spot:
        return self.context.share(spot(self.program, self.cells, noun, int(index)))

    def on_set(self, field: Field, index: int, value: Any) -> None:
        place = self._spot(field, index)
        value = value if isinstance(value, int) else tuple(map(int, value))
        old = self.cells[place.cell]
        if field.scope == "card" and value != old:
            zone, n = self._lying(place.owner or 0)
            if n >= 0:
                self._record("mark", zone, n, place.owner, place.noun, old, value)
                return
            place = place._replace(seers=zone.seers)
        if field.region.secret or value != old:
            self._record("set", place, old, value, seers=place.seers)

    def on_show_fact(self, fact: Fact, card: int, value: int, viewer: int) -> None:
        if self._holders(card):
            self.reveals = True
            self._record("mark", *self._lying(card), card, fact, value, value, seers=_told(viewer))

    def _lying(self, card: int) -> tuple[Spot, int]:
        """Where an individual card is, with its place if everyone can tell that."""
        zone = self._holders(card)[0]
        place = self.cells[zone.cell].index(card) if zone.noun.is_spread else -1
        return self._as_it_shows(zone, card), place

    def _as_it_shows(self, zone: Spot, card: int) -> Spot:
        face_up = self.program.nouns.face_up
        is_up = zone.noun.is_spread and face_up and self.cells[face_up.region.start + card]
        return self.context.share(zone._replace(seers=EVERYONE)) if is_up else zone

    def on_show(self, field: Field, index: int, viewer: int) -> None:
        place, self.reveals = self._spot(field, index), True
        self._record("show", place, self.cells[place.cell], seers=_told(viewer))

    def on_take(self, zone: Zone, index: int, card: int, start: int) -> None:
        source = self._spot(zone, index)
        is_top = start == len(self.cells[source.cell]) - 1 and not zone.is_spread
        if zone.shows_top and is_top and source.cell not in self.covered:
            source = self.context.share(source._replace(seers=EVERYONE))
        self.covered.add(source.cell)
        self.taken = self._as_it_shows(source, card), start

    def on_put(self, where: tuple[Zone, bool], index: int, card: int) -> None:
        assert self.taken
        (source, start), target = self.taken, self._spot(where[0], index)
        self.reveals |= bool(target.seers & ~source.seers)
        self.covered.add(target.cell)
        self.plain_top = target.cell if source.seers == EVERYONE and not where[1] else None
        if isinstance(card, Marked):
            # A card in a zone has no past: whatever takes it next takes just a card.
            self.cells[target.cell] = tuple(map(int, self.cells[target.cell]))
        if (n := find_pick(self.picks, card)) is not None:
            self._follow_pick(n, target.cell, source.seers | target.seers)
        follows = self._goes_on(source, target)
        self._record("move", source, target, where[1], int(card), start, follows)
        self.open_run = self.site

    def on_move_all(self, where: tuple[Zone, Zone, bool], first: int, second: int) -> None:
        source, target = self._spot(where[0], first), self._spot(where[1], second)
        self.reveals |= bool(target.seers & ~source.seers)
        for n, pick in enumerate(self.picks):
            if pick.cell == source.cell:
                self.picks[n] = pick._replace(cell=target.cell)
        self._record("move_all", source, target, where[2], self.cells[source.cell])

    def on_fix(self, zone: Zone, index: int, card: int, start: int) -> None:
        self._record("fix", self._spot(zone, index), card, start)

    def on_shuffle(self, zone: Zone, index: int) -> None:
        self._record("shuffle", self._spot(zone, index))

    def on_swap(self, zones: tuple[Zone, Zone], first: int, second: int) -> None:
        a, b = self._spot(zones[0], first), self._spot(zones[1], second)
        self.reveals |= a.seers != b.seers
        other: dict[int | None, int] = {a.cell: b.cell, b.cell: a.cell}
        self.picks = [pick._replace(cell=other.get(pick.cell, pick.cell)) for pick in self.picks]
        self._record("swap", a, b)
        for each in (a, b):
            self._record("sight", each, self.cells[each.cell])

    def on_rotate(self, zone: Zone, places: int, owners: Sequence[int]) -> None:
        ring = [self._spot(zone, owner) for owner in owners]
        self.reveals |= len({each.seers for each in ring}) > 1
        to: dict[Any, int] = passed_on(places, ring)
        self.picks = [pick._replace(cell=to.get(pick.cell, pick.cell)) for pick in self.picks]
        self._record("rotate", places, *ring)
        for each in ring:
            self._record("sight", each, self.cells[each.cell])

    def on_look(self, zone: Zone, index: int, viewer: int) -> None:
        place, self.reveals = self._spot(zone, index), True
        self._record("look", place, self.cells[place.cell], seers=_told(viewer))

    def on_reveal(self, zone: Zone | None, index: int, card: int, on_top: int, viewer: int) -> None:
        holders, self.reveals = self._holders(card), True
        cell = self._spot(zone, index).cell if zone else None
        if (n := find_pick(self.picks, card)) is not None:
            cell = self.picks[n].cell
            self._follow_pick(n, cell, _told(viewer))
        if sum(self.cells[each.cell].count(card) for each in holders) == 1:
            cell = holders[0].cell
        place = next((each for each in holders if each.cell == cell), None)
        seers, at = _told(viewer), -1
        if zone and zone.shows_top and on_top and cell == self.plain_top:
            self.covered -= {cell}
            self.plain_top = None
            return
        if place and place.noun.is_spread:
            at = self.cells[place.cell].index(card)
        elif on_top and place and self.cells[place.cell][-1] == card:
            at = len(self.cells[place.cell]) - 1
            self.covered -= {place.cell} if seers == EVERYONE else set()
        follows = self._goes_on(place) and self.latest.seers == seers
        self._record("reveal", place, int(card), at, follows, seers=seers)
        self.open_run = self.site

    def on_offer(self, zone: Zone | None, index: int, card: int, player: int, *_: int) -> None:
        if zone and zone.region.secret:
            place = self._spot(zone, index)
            if not sees(place.seers, player) and card in self.cells[place.cell]:
                self.reveals = True
                self._record("glimpse", place, int(card), seers=1 << player)

    def on_roll(self, _: None, player: int, sides: int, result: int) -> None:
        self._record("roll", player, sides, result)

    def on_say(self, parts: tuple[Any, ...], viewer: int, *values: Any) -> None:
        kept = tuple(value if isinstance(value, int) else tuple(value) for value in values)
        self.reveals |= viewer >= 0
        self._record("say", parts, kept, seers=_told(viewer))

    def on_seats(self, _: None, first: int, second: int) -> None:
        self._record("seats", first, second)
        nouns = self.program.nouns
        seated: list[Zone | Field] = [*nouns.zones, *nouns.fields]
        for person, other in ((first, second), (second, first)):
            seat = self.cells[self.program.machinery.seat.start + person]
            for noun in seated:
                if noun.scope != "seat" or noun.seen_by in ("everyone", "nobody"):
                    continue
                place, self.reveals = self._spot(noun, seat), True
                if isinstance(noun, Zone):
                    self._record("sight", place, self.cells[place.cell])
                else:
                    seers = audience(self.program, other, noun.seen_by)
                    self._record("remember", place, self.cells[place.cell], seers=seers)


def _told(viewer: int) -> int:
    return EVERYONE if viewer < 0 else 1 << viewer
