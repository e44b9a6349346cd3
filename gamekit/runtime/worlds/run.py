"""All that the code of one move can read, and the test of each event against what was seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gamekit.cells import Region
from gamekit.model.nouns import Zone
from gamekit.model.program import Program
from gamekit.runtime.interpreter import Cells
from gamekit.runtime.worlds import lists, terms
from gamekit.runtime.worlds.lists import Guarded, Items
from gamekit.runtime.worlds.mixes import Slots
from gamekit.runtime.worlds.replay import Sight
from gamekit.runtime.worlds.terms import TALLY, UNKNOWN, Value, members
from gamekit.runtime.worlds.unknowns import Unknowns
from gamekit.runtime.worlds.ways import Way, merged

# A round of a loop is 1, a new term 2 and a parting of ways 4. This is a fraction of a second.
MOST_WORK = 20_000
MOST_VALUES = 4_096
_MOST_TIMES_TRIED = 3


class GiveUp(Exception):
    """The code cannot be followed, or not in good time."""


class Moment(NamedTuple):
    """The zones between one sight and the next."""

    cells: Cells
    # Cells in which the state of cards is right.
    state: Cells
    hidden: dict[int, Slots]
    # The slot that the next sight takes, if it takes one.
    taken: int = 0


class Run:
    def __init__(
        self,
        program: Program,
        viewer: int,
        unknowns: Unknowns,
        moments: Sequence[Moment],
        sights: Sequence[Sight],
        failures: dict[object, int],
    ) -> None:
        self.program, self.viewer, self.unknowns = program, viewer, unknowns
        self.moments, self.sights = moments, sights
        # The true cells at the start. A way holds a term for each that the viewer does not know.
        self.cells = moments[0].cells
        # How often each piece of code has proved too hard, in this game so far.
        self.failures = failures
        self.work, self.built, self.is_in_silent_code = 0, TALLY.built, False
        # The rules that are waiting, outermost first: each point, with its saved values.
        self.callers: list[tuple[int, list[Any]]] = []
        # The same where play truly stops, and who is asked there.
        self.true_frames: list[tuple[int, Sequence[Any]]] = []
        self.asked: int | None = None
        self.breaks: list[Way] = []
        self.returns: list[Way] = []
        self.stopped: list[Way] = []
        # Whether some way was seen not to be the one, or to have only some values.
        self.has_told = False
        # The unseen members of a set, any of which may be taken for the least.
        self.in_no_order: frozenset[int] = frozenset()
        self._lists: dict[tuple[Any, ...], Items] = {}

    def spend(self, work: int) -> None:
        built = TALLY.built
        self.work, self.built = self.work + work + 2 * (built - self.built), built
        if self.work > MOST_WORK:
            raise GiveUp

    def is_hopeless(self, code: object) -> bool:
        return self.failures.get(code, 0) >= _MOST_TIMES_TRIED

    def merged(self, ways: list[Way], live: Any = None) -> list[Way]:
        return merged(ways, live, self.cells)

    def cell(self, way: Way, cell: int) -> Any:
        if (value := way.cells.get(cell)) is not None:
            return value
        return plain(self.cells[cell])

    def any_of(self, low: int, high: int) -> Value:
        """A new variable."""
        if not 0 < high - low < MOST_VALUES:
            return low if low == high else UNKNOWN
        return self.unknowns.table(self.unknowns.variable((2 << high - low) - 1), low)

    def sees(self, way: Way, kind: str, detail: Any, values: Sequence[Any]) -> Sight | None:
        """The next sight, if this event can be it. The way then goes on from there."""
        sight = self.sights[way.seen] if way.seen < len(self.sights) else None
        if not sight or sight.kind != kind or sight.detail != detail:
            self.has_told = True
            return None
        for value, seen in zip(values, sight.values, strict=True):
            if value != seen:
                self.has_told = True
                if not way.require(lists.matches(value, seen)):
                    return None
        way.seen += 1
        return sight

    # --- Zones

    def slots(self, way: Way, cell: int) -> Slots:
        moment = self.moments[way.seen]
        held: Slots = moment.hidden[cell] if cell in moment.hidden else moment.cells[cell]
        return held

    def cards(self, way: Way, zone: Zone, cell: int) -> Items:
        slots = self.slots(way, cell)
        if cell not in self.moments[way.seen].hidden:
            return plain(slots)
        middle = unordered(zone, self.moments[way.seen].cells, cell)
        if (found := self._lists.get((slots, middle))) is None:
            card_in = self.unknowns.card_in
            below, above = slots[: middle.start], slots[max(middle.start, middle.stop) :]
            found = self._lists[slots, middle] = lists.listed(
                [(1, card_in(slot)) for slot in below]
                + self._sorted(slots[middle.start : middle.stop])
                + [(1, card_in(slot)) for slot in above]
            )
        return found

    def _sorted(self, slots: Slots) -> list[tuple[Value, Value]]:
        unknowns, entries = self.unknowns, list[tuple[Value, Value]]()
        variables = frozenset(slot for slot in slots if slot < 0)
        possible = unknowns.union(variables)
        for card in members(unknowns.union(slots)):
            known = slots.count(card)
            most = unknowns.copies[card] - known
            unseen = terms.count(variables, 1 << card, possible, most, True)
            entries += [(1, card)] * known
            for copy in range(terms.bounds(unseen)[1]):
                entries.append((terms.at_least(unseen, copy + 1), card))
        return entries

    def holds(self, way: Way, cell: int, card: Value) -> Value:
        slots = self.slots(way, cell)
        if type(card) is not int and (place := self.place_of(way, card)):
            return int(place[0] == cell)
        if cell not in self.moments[way.seen].hidden:
            return lists.has(plain(slots), card)
        if _slot_of(card) in slots:
            return 1
        variables = frozenset(slot for slot in slots if slot < 0)
        possible, copies = self.unknowns.union(variables), self.unknowns.copies

        def holds(card: int) -> Value:
            if not 0 <= card < len(copies) or card in slots:
                return int(card >= 0 and card in slots)
            return terms.at_least(
                terms.count(variables, 1 << card, possible, copies[card], True), 1
            )

        return terms.applied(card, holds)

    def place_of(self, way: Way, card: Value) -> tuple[int, int] | None:
        """The cell and place of a card in a hidden zone, if it is known and has no like."""
        slot, resolved = _slot_of(card), self.unknowns.resolved
        if slot is not None and not self.unknowns.repeated:
            for cell, slots in self.moments[way.seen].hidden.items():
                if slot in (slots := slots if slot < 0 else tuple(map(resolved, slots))):
                    return cell, slots.index(slot)
        return None

    def is_card(self, way: Way, card: Value, slot: int) -> Value:
        """Two slots of one moment hold different cards, if no card has a like."""
        other = self.unknowns.card_in(slot)
        if card != other and self.place_of(way, card) and self.place_of(way, other):
            return 0
        return terms.equal(card, other)

    def zones(self) -> Iterator[tuple[Zone, int]]:
        for zone in self.program.nouns.zones:
            yield from ((zone, zone.region.start + n) for n in range(len(zone.region.initial)))

    def state_of(self, way: Way, region: Region, card: Value) -> Any:
        """In a spread zone it is public, place by place. In any other hidden zone it is lost."""
        moment, place = self.moments[way.seen], self.place_of(way, card)
        hidden = [(zone, cell) for zone, cell in self.zones() if cell in moment.hidden]
        if place and any(zone.is_spread and cell == place[0] for zone, cell in hidden):
            return plain(moment.state[region.start + moment.cells[place[0]][place[1]]])
        if type(card) is not int:
            if region.capacity is not None:
                return UNKNOWN
            return terms.applied(card, lambda n: self.state_of(way, region, max(n, 0)))
        able = [(z, c) for z, c in hidden if self.unknowns.union(moment.hidden[c]) >> card & 1]
        if not able or any(
            card in moment.cells[c] for _, c in self.zones() if c not in moment.hidden
        ):
            return plain(moment.state[region.start + card])
        found = plain(region.initial[card])
        for zone, cell in able:
            if not zone.is_spread and zone.arrangement != "shuffled":
                return UNKNOWN
            for slot, true in zip(moment.hidden[cell], moment.cells[cell], strict=True):
                if zone.is_spread and (own := plain(moment.state[region.start + true])) != found:
                    found = lists.one_of(terms.equal(self.unknowns.card_in(slot), card), own, found)
        return found


def _slot_of(card: Value) -> int | None:
    """The slot whose card it is, if it is just that."""
    if type(card) is int:
        return card if card >= 0 else None
    table = terms.as_table(card)
    return table[0] if table and all(value == each for value, each in table[1]) else None


def unordered(zone: Zone, cells: Cells, cell: int) -> range:
    """The places whose cards the engine keeps sorted."""
    size, owner = len(cells[cell]), cell - zone.region.start
    if zone.under and zone.over:
        return range(cells[zone.under.start + owner], size - cells[zone.over.start + owner])
    return range(size if zone.arrangement == "bag" else 0)


def plain(value: Any) -> Any:
    """A true value as terms need it: no `bool`, no marked number and no `list`."""
    if type(value) is int or type(value) is Guarded:
        return value
    return int(value) if isinstance(value, int) else tuple(map(int, value))
