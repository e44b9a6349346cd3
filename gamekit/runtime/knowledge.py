"""What one viewer can tell of the secrets, from what they have seen and from nothing else."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from typing import Any

from gamekit.model.nouns import Fact, Field
from gamekit.model.program import Program
from gamekit.runtime.hidden_cards import HiddenCards, Slots
from gamekit.runtime.places import NO_FACTS, on_show
from gamekit.runtime.records import Record, Spot, sees, zone_spots

_NO_CELLS: frozenset[int] = frozenset()
_NOTHING_SHOWN: Mapping[int, int] = {}


class Knowledge:
    __slots__ = ("covert", "facts", "hidden", "shown", "unsure", "viewer")

    def __init__(
        self, program: Program, viewer: int, covert: Iterable[Field], cells: list[Any] | None
    ) -> None:
        """From the start of a game, or else with no memory, from what is in sight in `cells`."""
        start = cells or program.first_cells(program.nouns.most_players, 0)
        zones = [each for each in zone_spots(program, start) if not sees(each.seers, viewer)]
        self.viewer = viewer
        self.hidden = HiddenCards({each.cell: start[each.cell] for each in zones}, {})
        # Cells of secret fields: those that may change with nobody the wiser, and those that may
        # no longer be as they started.
        self.covert = _cells(covert)
        self.unsure = _cells(program.nouns.fields) if cells else self.covert
        # The values as they were shown, since a covert one may be set again before any action.
        self.shown: Mapping[int, int] = _NOTHING_SHOWN
        self.facts = NO_FACTS
        if cells:
            self._forget_cards(program, cells)
        for each in zones:
            if each.noun.arrangement == "shuffled":
                self.hidden.mix(each.cell, but_known=bool(cells))

    def _forget_cards(self, program: Program, cells: list[Any]) -> None:
        """All but which deck each is from, so that a guess keeps each deck where it belongs."""
        hidden, cards, showing = self.hidden, program.nouns.cards, on_show(program.nouns, cells)
        decks: dict[str, list[int]] = {}
        for cell, held in hidden.slots.items():
            for card in (card for n, card in enumerate(held) if (cell, n) not in showing):
                decks.setdefault(cards[card].deck, []).append(card)
        pools = {deck: hidden.gather(decks[deck]) for deck in sorted(decks)}
        for cell, held in hidden.slots.items():
            hidden.slots[cell] = tuple(
                card if (cell, n) in showing else pools[cards[card].deck]
                for n, card in enumerate(held)
            )

    def after(self, records: Iterable[Record]) -> Knowledge:
        later = object.__new__(Knowledge)
        later.viewer, later.hidden = self.viewer, self.hidden.copy()
        later.covert, later.unsure, later.shown = self.covert, self.unsure, self.shown
        later.facts = self.facts
        for record in records:
            handler = _HANDLERS.get(record.kind)
            if handler and (record.kind == "set" or sees(record.seers, self.viewer)):
                handler(later, *record.details)
        return later

    def _take(self, source: Spot, start: int, card: int, seen: bool) -> int:
        if source.cell not in self.hidden.slots:
            return card
        if source.noun.is_spread:
            held = self.hidden.slots[source.cell]
            self.hidden.slots[source.cell] = (*held[:start], *held[start + 1 :], held[start])
            start = len(held) - 1
        if start < 0:
            # It was searched for, which upsets what was known of the order.
            self.hidden.mix(source.cell)
        if not seen:
            return self.hidden.take_unseen(source.cell, max(start, 0))
        self.hidden.take_seen(source.cell, max(start, 0), card)
        return card

    def _put(self, target: Spot, slots: Slots, under: bool = False) -> None:
        if target.cell in self.hidden.slots:
            self.hidden.put(target.cell, slots, under)

    def on_move(
        self, source: Spot, target: Spot, under: bool, card: int, start: int, follows: bool
    ) -> None:
        seen = sees(source.seers | target.seers, self.viewer)
        slot = self._take(source, start, card, seen)
        held = self.hidden.slots.get(target.cell)
        to = 0 if under else None if held is None else len(held)
        self.facts = self.facts.moved(source, start, target, to)
        self._put(target, (slot,), under)

    def on_mark(self, zone: Spot, place: int, card: int, what: Any, old: int, value: int) -> None:
        if isinstance(what, Fact) and place >= 0:
            self.facts = self.facts.with_fact(zone.cell, place, what, value)

    def on_move_all(self, source: Spot, target: Spot, under: bool, cards: Slots) -> None:
        if source.cell in self.hidden.slots:
            if sees(target.seers, self.viewer):
                self.on_look(source, cards)
            elif source.noun.arrangement == "bag" != target.noun.arrangement:
                self.hidden.mix(source.cell)
            cards, self.hidden.slots[source.cell] = self.hidden.slots[source.cell], ()
        self._put(target, cards, under)

    def on_fix(self, pile: Spot, card: int, start: int) -> None:
        self._put(pile, (self._take(pile, start, card, seen=False),))

    def on_shuffle(self, pile: Spot) -> None:
        if pile.cell in self.hidden.slots:
            self.hidden.mix(pile.cell)

    def on_swap(self, first: Spot, second: Spot) -> None:
        slots, self.facts = self.hidden.slots, self.facts.swapped(first, second)
        other = {first.cell: second.cell, second.cell: first.cell}
        slots.update({other[cell]: slots.pop(cell) for cell in other if cell in slots})

    def on_rotate(self, places: int, *ring: Spot) -> None:
        for other in ring[1:] * (places % len(ring)):
            self.on_swap(ring[0], other)

    def on_sight(self, zone: Spot, cards: Slots) -> None:
        if sees(zone.seers, self.viewer):
            self.on_look(zone, cards)
            self.hidden.slots.pop(zone.cell, None)
        else:
            self.hidden.slots.setdefault(zone.cell, cards)

    def on_look(self, zone: Spot, cards: Slots) -> None:
        if zone.cell in self.hidden.slots:
            for card in cards:
                self.hidden.take_seen(zone.cell, 0, card)
            self.hidden.slots[zone.cell] = cards

    def on_reveal(self, zone: Spot | None, card: int, place: int, follows: bool = False) -> None:
        hidden = self.hidden
        if zone is None or zone.cell not in hidden.slots:
            return
        cell = zone.cell
        if place >= 0:
            self._take(zone, place, card, seen=True)
            hidden.slots[cell] = (*hidden.slots[cell][:place], card, *hidden.slots[cell][place:])
        elif zone.noun.arrangement == "bag":
            hidden.take_seen(cell, 0, card)
            hidden.put(cell, (card,))
        elif card not in hidden.slots[cell]:
            # It lies in one of the unknown places, and nothing says which.
            held = hidden.slots[cell]
            hidden.slots[cell] = tuple(slot for slot in held if slot < 0)
            hidden.take_seen(cell, 0, card)
            hidden.put(cell, (card,))
            hidden.mix(cell)
            unknown = hidden.slots[cell][0]
            hidden.slots[cell] = tuple(slot if slot >= 0 else unknown for slot in held)

    def on_glimpse(self, zone: Spot, card: int) -> None:
        self.on_reveal(zone, card, place=-1)

    def on_set(self, place: Spot, old: int, new: int) -> None:
        if place.noun.region.secret and place.cell not in self.covert:
            self.unsure |= {place.cell}
            self._forget_fields((place.cell,))

    def on_show(self, place: Spot, value: int) -> None:
        self.shown = {**self.shown, place.cell: value}

    on_remember = on_show

    def on_action(self, *details: Any) -> None:
        self._forget_fields(self.covert)

    def _forget_fields(self, cells: Container[int]) -> None:
        if self.shown:
            self.shown = {cell: value for cell, value in self.shown.items() if cell not in cells}


_HANDLERS = {name[3:]: each for name, each in vars(Knowledge).items() if name.startswith("on_")}


def _cells(fields: Iterable[Field]) -> frozenset[int]:
    regions = (field.region for field in fields if field.region.secret)
    cells = (region.start + n for region in regions for n in range(len(region.initial)))
    return frozenset(cells) or _NO_CELLS
