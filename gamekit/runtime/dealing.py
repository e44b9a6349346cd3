"""Deals rough worlds in IR, a new one for every imagined game.

It can when the only secrets are which cards lie in the places that a viewer does not know. The
engine is given those places blank, and their cards in one sorted pile, so it has nothing to leak.
"""

from __future__ import annotations

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from gamekit.backends.machines import Machine
from gamekit.cells import Layout
from gamekit.ir import build
from gamekit.ir.build import Builder, load, read
from gamekit.ir.nodes import Expr, Function
from gamekit.model.program import Program
from gamekit.runtime.drafts import hide_drafts
from gamekit.runtime.interpreter import Cells, frames_of, is_aside
from gamekit.runtime.records import sees
from gamekit.runtime.trace import Trace


class Undealt(NamedTuple):
    # With the viewer's hidden zones empty.
    cells: Cells
    # Each of those zones' cell, size and places. A place is a card, or -1 - n for pile n.
    places: tuple[int, ...]
    # The cards that are not placed, in a pile for each set of decks whose backs are alike.
    piles: list[list[int]]


def undealt(trace: Trace, viewer: int) -> Undealt | None:
    """None if a world needs more than its cards dealt."""
    program, cells = trace.program, trace.cells.copy()
    if (
        program.nouns.card_state
        or any(field.region.secret for field in program.nouns.fields)
        or trace.context.secret_invariants
        or trace.sealed
        or is_aside(program, cells, viewer)
        or _holds_an_unseen_pick(trace, viewer)
    ):
        return None
    known = trace.knowledge(viewer)
    backs = sorted({slot for held in known.hidden.values() for slot in held if slot < 0})
    if any(~first & ~second for first, second in combinations(backs, 2)):
        return None
    unplaced, places = Counter[int](), list[int]()
    numbers = {slot: -1 - n for n, slot in enumerate(backs)}
    for cell, held in sorted(known.hidden.items()):
        unplaced.update(cells[cell])
        unplaced.subtract(slot for slot in held if slot >= 0)
        places += (cell, len(held), *(numbers.get(slot, slot) for slot in held))
        cells[cell] = ()
    hide_drafts(program, cells, viewer)
    for meter in (program.machinery.steps, program.machinery.events):
        cells[meter.start] = 0
    cells[program.machinery.changed.start] = 1
    cards = sorted(unplaced.elements())
    piles = [[card for card in cards if known.decks[card] & ~slot] for slot in backs]
    return Undealt(cells, tuple(places), piles)


def _holds_an_unseen_pick(trace: Trace, viewer: int) -> bool:
    points = trace.interpreter.framed.points
    saved = (var for point, *_ in frames_of(trace.cells) for var in points[point].saved)
    return any(not sees(pick.seers, viewer) for pick in trace.picks) and any(
        var.picked for var in saved
    )


class Dealing:
    def __init__(self, program: Program, layout: Layout) -> None:
        self.zones = [zone for zone in program.nouns.zones if zone.region.secret]
        cards = max([1, *(zone.region.capacity or 0 for zone in self.zones)])
        room = cards + 2 * sum(len(zone.region.initial) for zone in self.zones)
        self._places = layout.add("places", [()], -cards, 2**30, room, given=True)
        self._cards, self._sizes = (
            layout.add(name, [()], 0, 2**30, cards, given=True) for name in ("piles", "their sizes")
        )
        # In one deal: the cards, and where each pile's begin and end among them.
        self._left, self._starts, self._stops = (
            layout.add(name, [0] * cards, 0, 2**30, given=True) for name in ("left", "from", "to")
        )
        self.stream = layout.add("stream of deals", [0], given=True)
        self.function = self._write_deal()

    def write(self, machine: Machine, position: Undealt | None) -> None:
        """With None, the cards are left as they are."""
        machine.write(self._places, [position.places if position else ()])
        piles = position.piles if position else []
        machine.write(self._cards, [tuple(card for pile in piles for card in pile)])
        machine.write(self._sizes, [tuple(map(len, piles))])

    def _write_deal(self) -> Function:
        code, places, sizes = Builder(), load(self._places), load(self._sizes)
        with code.range(0, build.length(load(self._cards))) as n:
            code.store(self._left, build.item(load(self._cards), n), n)
        at = code.variable(0, 0, 2**30)
        with code.range(0, build.length(sizes)) as pile:
            code.store(self._starts, read(at), pile)
            code.assign(at, build.add(read(at), build.item(sizes, pile)))
            code.store(self._stops, read(at), pile)
        code.assign(at, 0)
        with code.loop():
            code.break_if(build.le(build.length(places), read(at)))
            cell, size = (code.keep(build.item(places, build.add(read(at), k))) for k in (0, 1))
            start = code.keep(build.add(read(at), 2))
            code.assign(at, build.add(start, size))
            for zone in self.zones:
                index = code.keep(build.add(cell, -zone.region.start))
                with (
                    code.when(build.not_(build.outside(index, 0, len(zone.region.initial) - 1))),
                    code.range(start, read(at)) as n,
                ):
                    card = self._card(code, build.item(places, n), zone.region.high)
                    # The middle of a shuffled pile is drawn from at random, so any order will do.
                    op = "insert_sorted" if zone.arrangement == "bag" else "append"
                    code.emit(op, load(zone.region, index), card)
        code.emit("return", 0)
        return Function("deal", body=code.block)

    def _card(self, code: Builder, place: Expr, last: int) -> Expr:
        card = code.variable(place, place.low, place.high)
        with code.when(build.lt(read(card), 0)):
            pile = code.keep(build.sub(-1, read(card)))
            stop = code.keep(load(self._stops, pile))
            drawn = code.chance(load(self.stream), load(self._starts, pile), stop, None)
            code.assign(card, load(self._left, drawn))
            code.store(self._left, load(self._left, build.add(stop, -1)), drawn)
            code.store(self._stops, build.add(stop, -1), pile)
        return read(code.variable(read(card), 0, last))
