"""What one viewer can tell of the hidden cards, from what they have seen and from nothing else.

Each place in a hidden zone is a slot. It holds a card that the viewer knows, or belongs to a
cloud: a set of cards that fill that cloud's slots in an order that the viewer cannot know. When
a card moves unseen, the slots that it could have come from join one cloud. Decks have different
backs, so their cards never share a cloud.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from typing import Any

from gamekit.engine.records import Record, Spot, sees, zone_spots
from gamekit.model.nouns import Field
from gamekit.model.program import Program

# A slot is a card, or the negative number of a cloud.
Slots = tuple[int, ...]


class Knowledge:
    def __init__(self, program: Program, viewer: int, cells: list[Any], at_start: bool) -> None:
        """At the start everyone knows what each zone holds. Later, nothing but what is in sight."""
        self.viewer, self.cards = viewer, program.nouns.cards
        self.clouds: dict[int, tuple[int, ...]] = {}
        self.last_cloud = 0
        hidden = [each for each in zone_spots(program, cells) if not sees(each.seers, viewer)]
        # Only for the zones that the viewer cannot see.
        self.slots: dict[int, Slots] = {each.cell: cells[each.cell] for each in hidden}
        # Secret fields that may have been set, and the cells of those that have been shown since.
        self.unsure: frozenset[Field] = frozenset(() if at_start else program.nouns.fields)
        self.shown: frozenset[int] = frozenset()
        if not at_start:
            self._blur([(each.cell, 0) for each in hidden])
        for each in hidden:
            if each.noun.arrangement == "shuffled":
                self._blur([(each.cell, 0)])

    def after(self, records: Iterable[Record]) -> Knowledge:
        later = copy.copy(self)
        later.slots, later.clouds = self.slots.copy(), self.clouds.copy()
        for record in records:
            handler = getattr(later, "on_" + record.kind, None)
            if handler and (record.kind == "set" or sees(record.seers, self.viewer)):
                handler(*record.details)
        return later

    def _deck(self, slot: int) -> str:
        return self.cards[slot if slot >= 0 else self.clouds[slot][0]].deck

    def _blur(self, stretches: Sequence[tuple[int, int]], among: set[int] | None = None) -> None:
        """Joins the slots of each (cell, start) on, or just those `among` them, deck by deck."""
        by_deck: dict[str, list[int]] = {}
        for cell, start in stretches:
            for slot in self.slots[cell][start:]:
                if among is None or slot in among:
                    by_deck.setdefault(self._deck(slot), []).append(slot)
        for slots in by_deck.values():
            clouds, known = (
                {slot for slot in slots if slot < 0},
                [slot for slot in slots if slot >= 0],
            )
            if len(clouds) + len(known) == 1:
                continue
            self.last_cloud = new = self.last_cloud - 1
            self.clouds[new] = tuple(
                sorted([*known, *(c for old in clouds for c in self.clouds.pop(old))])
            )
            starts, faces = dict(stretches), set(known)
            for cell, held in self.slots.items():
                start = starts.get(cell, len(held))
                self.slots[cell] = tuple(
                    new if slot in clouds or (n >= start and slot in faces) else slot
                    for n, slot in enumerate(held)
                )

    def _pop(self, cell: int, start: int, slot: int) -> None:
        held = self.slots[cell]
        place = len(held) - 1 - held[start:][::-1].index(slot)
        self.slots[cell] = held[:place] + held[place + 1 :]

    def _take_unseen(self, cell: int, start: int, card: int) -> int:
        """Takes a slot. Only the card's back is looked at."""
        deck = self.cards[card].deck
        alike = {slot for slot in set(self.slots[cell][start:]) if self._deck(slot) == deck}
        if len(alike) > 1:
            self._blur([(cell, start)], alike)
        slot = next(slot for slot in self.slots[cell][start:] if self._deck(slot) == deck)
        self._pop(cell, start, slot)
        return slot

    def _take_seen(self, cell: int, start: int, card: int) -> None:
        def holders() -> set[int]:
            return {s for s in set(self.slots[cell][start:]) if s < 0 and card in self.clouds[s]}

        if card in self.slots[cell][start:]:
            self._pop(cell, start, card)
            return
        if len(holders()) > 1:
            self._blur([(cell, start)], holders())
        (cloud,) = holders()
        self._pop(cell, start, cloud)
        rest = list(self.clouds.pop(cloud))
        rest.remove(card)
        if rest:
            self.clouds[cloud] = tuple(rest)

    def _take(self, source: Spot, start: int, card: int, seen: bool) -> int:
        if source.cell not in self.slots:
            return card
        if start < 0:
            # It was searched for, which upsets what was known of the order.
            self._blur([(source.cell, 0)])
        if not seen:
            return self._take_unseen(source.cell, max(start, 0), card)
        self._take_seen(source.cell, max(start, 0), card)
        return card

    def _put(self, target: Spot, under: bool, slots: Slots) -> None:
        if target.cell in self.slots:
            held = self.slots[target.cell]
            self.slots[target.cell] = slots + held if under else held + slots

    def _see_all(self, cell: int, cards: Slots) -> None:
        if cell in self.slots:
            for card in cards:
                self._take_seen(cell, 0, card)
            self.slots[cell] = cards

    def on_move(
        self, source: Spot, target: Spot, under: bool, cards: list[tuple[int, int]]
    ) -> None:
        seen = sees(source.seers | target.seers, self.viewer)
        for card, start in cards:
            self._put(target, under, (self._take(source, start, card, seen),))

    def on_move_all(self, source: Spot, target: Spot, under: bool, cards: Slots) -> None:
        if sees(target.seers, self.viewer):
            self._see_all(source.cell, cards)
        elif (
            source.cell in self.slots
            and source.noun.arrangement == "bag" != target.noun.arrangement
        ):
            self._blur([(source.cell, 0)])
        slots = self.slots.get(source.cell, cards)
        if source.cell in self.slots:
            self.slots[source.cell] = ()
        self._put(target, under, slots)

    def on_fix(self, pile: Spot, card: int, start: int) -> None:
        self._put(pile, False, (self._take(pile, start, card, seen=False),))

    def on_shuffle(self, pile: Spot) -> None:
        if pile.cell in self.slots:
            self._blur([(pile.cell, 0)])

    def on_swap(self, first: Spot, second: Spot) -> None:
        held = {
            each.cell: self.slots.pop(each.cell, None)
            for each in {first.cell: first, second.cell: second}.values()
        }
        for cell, other in ((first.cell, second.cell), (second.cell, first.cell)):
            if (slots := held[other]) is not None:
                self.slots[cell] = slots

    def on_sight(self, zone: Spot, cards: Slots) -> None:
        if sees(zone.seers, self.viewer):
            self._see_all(zone.cell, cards)
            self.slots.pop(zone.cell, None)
        else:
            self.slots.setdefault(zone.cell, cards)

    def on_look(self, zone: Spot, cards: Slots) -> None:
        self._see_all(zone.cell, cards)

    def on_reveal(self, zone: Spot | None, card: int, on_top: bool) -> None:
        if zone is None or zone.cell not in self.slots:
            return
        held = self.slots[zone.cell]
        if on_top or zone.noun.arrangement == "bag":
            self._take_seen(zone.cell, len(held) - 1 if on_top else 0, card)
            self._put(zone, False, (card,))

    def on_glimpse(self, zone: Spot, card: int) -> None:
        self.on_reveal(zone, card, on_top=False)

    def on_set(self, cell: Spot, old: int, new: int) -> None:
        region = cell.noun.region
        if region.secret:
            # Which cell was set may itself be secret, so all of the field's are in doubt.
            self.unsure |= {cell.noun}
            self.shown -= set(range(region.start, region.start + len(region.initial)))

    def on_show(self, cell: Spot, value: int = 0) -> None:
        self.shown |= {cell.cell}

    on_remember = on_show
