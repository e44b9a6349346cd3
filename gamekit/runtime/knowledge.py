"""What one viewer has been shown of the secrets and still knows, which their view holds.

What else follows from the rules is for `worlds/` to work out, which takes far longer.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from functools import reduce
from operator import or_
from typing import Any

from gamekit.model.nouns import Fact, Field
from gamekit.model.program import Program
from gamekit.runtime.places import NO_FACTS, on_show
from gamekit.runtime.records import Record, Spot, sees, zone_spots

# The card in each place of a zone, bottom first. For one that is not known, a negative number:
# `~n` has a bit for each deck that it may be from.
Cards = tuple[int, ...]

_NO_CELLS: frozenset[int] = frozenset()
_NOTHING_SHOWN: Mapping[int, int] = {}


class Knowledge:
    __slots__ = ("covert", "decks", "facts", "hidden", "shown", "unsure", "viewer")

    def __init__(
        self,
        program: Program,
        viewer: int,
        covert: Iterable[Field],
        decks: tuple[int, ...],
        cells: list[Any] | None,
    ) -> None:
        """From the start of a game, or else with no memory, from what is in sight in `cells`."""
        start = cells or program.first_cells(program.nouns.most_players, 0)
        zones = [each for each in zone_spots(program, start) if not sees(each.seers, viewer)]
        self.viewer, self.decks = viewer, decks
        # By cell, for just the zones that the viewer cannot see.
        self.hidden: dict[int, Cards] = {each.cell: start[each.cell] for each in zones}
        # Cells of secret fields: those that may change with nobody the wiser, and those that may
        # no longer be as they started.
        self.covert = _cells(covert)
        self.unsure = _cells(program.nouns.fields) if cells else self.covert
        # The values as they were shown, since a covert one may be set again before any action.
        self.shown: Mapping[int, int] = _NOTHING_SHOWN
        self.facts = NO_FACTS
        if cells:
            showing = on_show(program.nouns, cells)
            for cell, held in self.hidden.items():
                cards = (c if (cell, n) in showing else ~self.decks[c] for n, c in enumerate(held))
                self.hidden[cell] = tuple(cards)
        for each in () if cells else zones:
            if each.noun.arrangement == "shuffled":
                self._mix(each.cell)

    def after(self, records: Iterable[Record]) -> Knowledge:
        later = object.__new__(Knowledge)
        later.viewer, later.decks, later.hidden = self.viewer, self.decks, self.hidden.copy()
        later.covert, later.shown, later.facts = self.covert, self.shown, self.facts
        later.unsure = self.unsure
        for record in records:
            handler = _HANDLERS.get(record.kind)
            if handler and (record.kind == "set" or sees(record.seers, self.viewer)):
                handler(later, *record.details)
        return later

    def _mix(self, cell: int, start: int = 0) -> None:
        """Forgets which card lies where, from `start` up."""
        held = self.hidden[cell]
        if len(mixed := set(held[start:])) > 1:
            self.hidden[cell] = held[:start] + (self._any_of(mixed),) * (len(held) - start)

    def _any_of(self, cards: Iterable[int]) -> int:
        return ~reduce(or_, (~each if each < 0 else self.decks[each] for each in cards))

    def _take(self, source: Spot, start: int, card: int, seen: bool) -> int:
        """Takes any one card from `start` up, or for -1 one that was searched for."""
        if (cell := source.cell) not in self.hidden:
            return card
        if start < 0 or not (seen or source.noun.is_spread):
            self._mix(cell, max(start, 0))
        held = self.hidden[cell]
        place = start if source.noun.is_spread else len(held) - 1
        if seen and not source.noun.is_spread:
            below, rest = held[: max(start, 0)], held[max(start, 0) :]
            if card not in rest:
                # Which of those that could be it was, is not known.
                able = {each for each in rest if each < 0 and ~each & self.decks[card]}
                wanted = self._any_of(able)
                held = below + tuple(wanted if each in able else each for each in rest)
            place -= held[::-1].index(card if card in rest else wanted)
        self.hidden[cell] = held[:place] + held[place + 1 :]
        return card if seen else held[place]

    def _put(self, target: Spot, cards: Cards, under: bool = False) -> None:
        if (held := self.hidden.get(target.cell)) is not None:
            self.hidden[target.cell] = cards + held if under else held + cards

    def on_move(
        self, source: Spot, target: Spot, under: bool, card: int, start: int, follows: bool
    ) -> None:
        seen = sees(source.seers | target.seers, self.viewer)
        taken = self._take(source, start, card, seen)
        held = self.hidden.get(target.cell)
        to = 0 if under else None if held is None else len(held)
        self.facts = self.facts.moved(source, start, target, to)
        self._put(target, (taken,), under)

    def on_mark(self, zone: Spot, place: int, card: int, what: Any, old: int, value: int) -> None:
        if isinstance(what, Fact) and place >= 0:
            self.facts = self.facts.with_fact(zone.cell, place, what, value)

    def on_move_all(self, source: Spot, target: Spot, under: bool, cards: Cards) -> None:
        if source.cell in self.hidden:
            if sees(target.seers, self.viewer):
                self.on_look(source, cards)
            elif source.noun.arrangement == "bag" != target.noun.arrangement:
                self._mix(source.cell)
            cards, self.hidden[source.cell] = self.hidden[source.cell], ()
        self._put(target, cards, under)

    def on_fix(self, pile: Spot, card: int, start: int) -> None:
        self._put(pile, (self._take(pile, start, card, seen=False),))

    def on_shuffle(self, pile: Spot) -> None:
        if pile.cell in self.hidden:
            self._mix(pile.cell)

    def on_swap(self, first: Spot, second: Spot) -> None:
        slots, self.facts = self.hidden, self.facts.swapped(first, second)
        other = {first.cell: second.cell, second.cell: first.cell}
        slots.update({other[cell]: slots.pop(cell) for cell in other if cell in slots})

    def on_rotate(self, places: int, *ring: Spot) -> None:
        for other in ring[1:] * (places % len(ring)):
            self.on_swap(ring[0], other)

    def on_sight(self, zone: Spot, cards: Cards) -> None:
        if sees(zone.seers, self.viewer):
            self.on_look(zone, cards)
            self.hidden.pop(zone.cell, None)
        else:
            self.hidden.setdefault(zone.cell, cards)

    def on_look(self, zone: Spot, cards: Cards) -> None:
        if zone.cell in self.hidden:
            self.hidden[zone.cell] = cards

    def on_reveal(self, zone: Spot | None, card: int, place: int, follows: bool = False) -> None:
        if zone is None or (held := self.hidden.get(zone.cell)) is None:
            return
        if place >= 0:
            self.hidden[zone.cell] = (*held[:place], card, *held[place + 1 :])
        elif zone.noun.arrangement == "bag":
            self._put(zone, (self._take(zone, 0, card, seen=True),))
        elif card not in held and sum(each < 0 for each in held) == 1:
            self.hidden[zone.cell] = tuple(card if each < 0 else each for each in held)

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
