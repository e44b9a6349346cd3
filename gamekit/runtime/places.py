"""What lies on the cards of a zone, place by place: their state, and facts that have been shown."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from gamekit.model.nouns import Fact, Nouns
from gamekit.runtime.records import Spot

# For each place of a spread zone, from the bottom, the facts that one viewer has been shown.
Facts = tuple[tuple[tuple[Fact, int], ...], ...]


class ShownFacts:
    """By the cell of the zone. Each change gives a new one, so that knowledge can be shared."""

    __slots__ = ("zones",)

    def __init__(self, zones: Mapping[int, Facts]) -> None:
        self.zones = zones

    def at(self, cell: int, place: int) -> tuple[tuple[Fact, int], ...]:
        known = self.zones.get(cell, ())
        return known[place] if 0 <= place < len(known) else ()

    def with_fact(self, cell: int, place: int, fact: Fact, value: int) -> ShownFacts:
        here = tuple({**dict(self.at(cell, place)), fact: value}.items())
        known = (*self.zones.get(cell, ()), *[()] * (place + 1))
        size = max(place + 1, len(self.zones.get(cell, ())))
        return ShownFacts({**self.zones, cell: (*known[:place], here, *known[place + 1 : size])})

    def moved(self, source: Spot, place: int, target: Spot, to: int | None) -> ShownFacts:
        """Facts go with a card to another spread zone, where it takes the place `to`.

        That is None for the top of a zone that the viewer sees, where they need no facts.
        """
        if not self.zones:
            return self
        zones, carried = dict(self.zones), self.at(source.cell, place)
        if source.cell in zones:
            zones[source.cell] = zones[source.cell][:place] + zones[source.cell][place + 1 :]
        known = zones.get(target.cell, ())
        if target.noun.is_spread and to is not None and (carried or to < len(known)):
            zones[target.cell] = (*known[:to], *[()] * (to - len(known)), carried, *known[to:])
        return ShownFacts(zones)

    def swapped(self, first: Spot, second: Spot) -> ShownFacts:
        zones = dict(self.zones)
        held = [(zones.pop(a.cell, ()), b) for a, b in ((first, second), (second, first))]
        return ShownFacts(zones | {to.cell: known for known, to in held if to.noun.is_spread})


NO_FACTS = ShownFacts({})


def on_show(nouns: Nouns, cells: list[Any]) -> set[tuple[int, int]]:
    """The cell and the place of each card that everyone sees, though its zone is hidden."""
    found = set()
    for zone in (each for each in nouns.zones if each.shows_top or each.is_spread):
        for cell in range(zone.region.start, zone.region.start + len(zone.region.initial)):
            if zone.is_spread and (face_up := nouns.face_up):
                start = face_up.region.start
                found |= {(cell, n) for n, card in enumerate(cells[cell]) if cells[start + card]}
            elif cells[cell]:
                found.add((cell, len(cells[cell]) - 1))
    return found


def carry_state(nouns: Nouns, true: list[Any], world: list[Any], hidden: Mapping[int, Any]) -> None:
    """After a deal of the `hidden` zones, by cell. State in a spread zone stays with its place.

    That of any other hidden card is not known, and is taken to be as it started.
    """
    regions = [field.region for field in nouns.card_state]
    for zone in nouns.zones if regions else ():
        start = zone.region.start
        for cell in (n for n in range(start, start + len(zone.region.initial)) if n in hidden):
            for region in regions:
                first, initial = region.start, region.initial
                if zone.is_spread:
                    for old, new in zip(true[cell], world[cell], strict=True):
                        world[first + new] = true[first + old]
                else:
                    for new in world[cell]:
                        world[first + new] = initial[new]
