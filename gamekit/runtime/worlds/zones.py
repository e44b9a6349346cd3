"""Follows the slots of the zones that a viewer cannot see, through the records of a move."""

from __future__ import annotations

from collections import Counter
from typing import Any

from gamekit.model.nouns import Fact
from gamekit.model.program import Program
from gamekit.runtime.knowledge import Knowledge
from gamekit.runtime.records import Record, Spot, passed_on, sees, zone_spots
from gamekit.runtime.worlds import terms
from gamekit.runtime.worlds.mixes import Slots
from gamekit.runtime.worlds.unknowns import Unknowns


class HiddenZones:
    def __init__(self, unknowns: Unknowns, slots: dict[int, Slots], viewer: int) -> None:
        self.unknowns, self.viewer = unknowns, viewer
        # By cell. A pile's top is last.
        self.slots = slots.copy()
        # The slot that was taken last, and what is known but has no slot of its own.
        self.taken = 0
        self.tests: list[terms.Value] = []
        # Zones that have been mixed in this move and have gained nothing since.
        self._mixed: set[int] = set()

    def begin(self, program: Program, cells: list[Any]) -> None:
        """As a game starts."""
        zones = [each for each in zone_spots(program, cells) if not sees(each.seers, self.viewer)]
        self.slots = {each.cell: cells[each.cell] for each in zones}
        for each in zones:
            if each.noun.arrangement == "shuffled":
                self._mix(each.cell)

    def take_over(self, knowledge: Knowledge, cells: list[Any]) -> None:
        """From a view alone: any card that is not placed may be in any place of its deck."""
        unplaced = Counter(card for cell in knowledge.hidden for card in cells[cell])
        unplaced.subtract(card for held in knowledge.hidden.values() for card in held)
        cards, of_decks = tuple(sorted(unplaced.elements())), dict[int, int]()
        slots = list(self.unknowns.mix(cards)) if cards else []
        for cell, held in knowledge.hidden.items():
            self.slots[cell] = tuple(card if card >= 0 else slots.pop() for card in held)
            for slot, decks in zip(self.slots[cell], held, strict=True):
                if decks < 0 and decks not in of_decks:
                    of_decks[decks] = terms.mask_of(c for c in cards if knowledge.decks[c] & ~decks)
                self.unknowns.narrow(slot, of_decks.get(decks, -1))

    def follow(self, record: Record) -> None:
        if (handler := _HANDLERS.get(record.kind)) and sees(record.seers, self.viewer):
            handler(self, *record.details)

    def _mix(self, cell: int, start: int = 0) -> None:
        held = self.slots[cell]
        if len(set(held[start:])) > 1:
            # In order, since which known card lay where must make no difference.
            self.slots[cell] = held[:start] + self.unknowns.mix(tuple(sorted(held[start:])))
        if not start:
            self._mixed.add(cell)

    def _is_in_no_order(self, zone: Spot, start: int) -> bool:
        """Whether nothing tells apart the slots from `start` up, so the last is as good as any."""
        slots, unknowns = self.slots[zone.cell][start:], self.unknowns
        if len(set(slots)) == 1 or zone.cell in self._mixed:
            return True
        if zone.noun.arrangement != "shuffled" or max(slots) >= 0:
            return False
        return len({(unknowns.source.get(slot), unknowns.allowed[slot]) for slot in slots}) == 1

    def _take(self, zone: Spot, start: int, card: int, seen: bool) -> int:
        """Takes any one slot from `start` up, or for -1 a card that was searched for."""
        cell, unknowns = zone.cell, self.unknowns
        if cell not in self.slots:
            return card
        if zone.noun.is_spread:
            held = self.slots[cell]
            self.slots[cell], start = (
                (*held[:start], *held[start + 1 :], held[start]),
                len(held) - 1,
            )
        if start < 0 and seen and zone.noun.arrangement == "ordered":
            found, *rest = unknowns.mix(self.slots[cell], searched_for=card)
            unknowns.narrow(found, 1 << card)
            self.slots[cell] = tuple(rest)
            return card
        if start < 0:
            self._mix(cell)
        elif not self._is_in_no_order(zone, start):
            if seen:
                self._bring_to_top(cell, start, card)
            else:
                self._mix(cell, start)
        *rest, slot = self.slots[cell]
        self.slots[cell] = tuple(rest)
        if seen:
            unknowns.narrow(slot, 1 << card)
        return card if seen else slot

    def _bring_to_top(self, cell: int, start: int, card: int) -> None:
        """A slot that can be the card. Those that cannot be it are left out of the mix."""
        held, values = self.slots[cell], self.unknowns.values
        able = [n for n in range(start, len(held)) if values(held[n]) >> card & 1]
        able = [n for n in able if values(held[n]) == 1 << card][:1] or able
        slots = tuple(held[n] for n in able)
        others = tuple(slot for n, slot in enumerate(held) if n not in able)
        self.slots[cell] = others + (self.unknowns.mix(slots) if len(able) > 1 else slots)

    def _put(self, zone: Spot, slots: Slots, under: bool = False) -> None:
        if (held := self.slots.get(zone.cell)) is not None:
            self.slots[zone.cell] = slots + held if under else held + slots
            self._mixed.discard(zone.cell)

    def _look(self, zone: Spot, cards: Slots, in_order: bool) -> None:
        if (slots := self.slots.get(zone.cell)) is None:
            return
        self.slots[zone.cell], unplaced = cards, list(cards)
        self._mixed.discard(zone.cell)
        if not in_order:
            unplaced.sort()
            for card in (slot for slot in slots if slot >= 0):
                unplaced.remove(card)
            slots = tuple(slot for slot in slots if slot < 0)
            slots = self.unknowns.mix(slots) if len(slots) > 1 else slots
        for slot, card in zip(slots, unplaced, strict=True):
            self.unknowns.narrow(slot, 1 << card)

    # --- One for each kind of record

    def on_move(
        self, source: Spot, target: Spot, under: bool, card: int, start: int, *_: Any
    ) -> None:
        seen = sees(source.seers | target.seers, self.viewer)
        self.taken = self._take(source, start, card, seen)
        self._put(target, (self.taken,), under)

    def on_move_all(self, source: Spot, target: Spot, under: bool, cards: Slots) -> None:
        if source.cell in self.slots:
            keeps_order = source.noun.arrangement == "ordered" == target.noun.arrangement
            if sees(target.seers, self.viewer):
                self._look(source, cards, keeps_order)
            elif source.noun.arrangement == "bag" != target.noun.arrangement:
                self._mix(source.cell)
            cards, self.slots[source.cell] = self.slots[source.cell], ()
        self._put(target, cards, under)

    def on_fix(self, pile: Spot, card: int, start: int) -> None:
        self.taken = self._take(pile, start, card, seen=False)
        self._put(pile, (self.taken,))

    def on_shuffle(self, pile: Spot) -> None:
        if pile.cell in self.slots:
            self._mix(pile.cell)

    def on_swap(self, first: Spot, second: Spot) -> None:
        self._pass_on({first.cell: second.cell, second.cell: first.cell})

    def on_rotate(self, places: int, *zones: Spot) -> None:
        self._pass_on(passed_on(places, zones))

    def _pass_on(self, to: dict[int, int]) -> None:
        slots, self._mixed = self.slots, set()
        slots.update({to[cell]: slots.pop(cell) for cell in to if cell in slots})

    def on_sight(self, zone: Spot, cards: Slots) -> None:
        if sees(zone.seers, self.viewer):
            self.on_look(zone, cards)
            self.slots.pop(zone.cell, None)
        else:
            self.slots.setdefault(zone.cell, cards)

    def on_look(self, zone: Spot, cards: Slots) -> None:
        self._look(zone, cards, zone.noun.arrangement == "ordered")

    def on_reveal(self, zone: Spot | None, card: int, place: int = -1, *_: Any) -> None:
        if zone is None or (slots := self.slots.get(zone.cell)) is None:
            return
        if zone.noun.arrangement == "bag":
            self._put(zone, (self._take(zone, 0, card, seen=True),))
        elif place >= 0:
            self.unknowns.narrow(slots[place], 1 << card)
        else:
            self.tests.append(terms.at_least(self.unknowns.how_many(slots, card), 1))

    on_glimpse = on_reveal

    def on_mark(self, zone: Spot, place: int, card: int, what: Any, old: Any, value: Any) -> None:
        if isinstance(what, Fact) and place >= 0 and (slots := self.slots.get(zone.cell)):
            alike = (n for n, each in enumerate(what.table.values) if each == value)
            if len(what.table.values) == len(self.unknowns.copies):
                self.unknowns.narrow(slots[place], terms.mask_of(alike))


_HANDLERS = {name[3:]: each for name, each in vars(HiddenZones).items() if name.startswith("on_")}
