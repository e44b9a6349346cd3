"""Deals a world that one viewer cannot tell from the true one.

Of the true world it reads only what the viewer may know, and where the rules are waiting. What a
waiting rule has worked out from a secret stays as it is, and `check/secrecy/` warns of that.
"""

from __future__ import annotations

import random
from collections.abc import Iterator

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout
from gamekit.errors import GamekitError
from gamekit.ir.generator import mix, stream_key
from gamekit.runtime.drafts import hide_drafts, reseal
from gamekit.runtime.interpreter import MENU, OVER, PLAYER, SAVED, Cells
from gamekit.runtime.picks import Pick
from gamekit.runtime.places import carry_state
from gamekit.runtime.records import sees, spot
from gamekit.runtime.substitutes import Substitutes
from gamekit.runtime.trace import Trace

_MOST_ATTEMPTS = 5_000
_STREAM = stream_key("determinize")


def determinized(trace: Trace, viewer: int, seed: int) -> Trace:
    dealer = _Dealer(trace, viewer, seed)
    for _ in range(_MOST_ATTEMPTS):
        try:
            if (world := dealer.attempt()) and dealer.settle(world):
                return world
        except RulesFault:
            continue
    raise GamekitError(
        "no world was found that fits what this player knows: their legal actions, or the "
        "game's invariants, depend too closely on what they cannot see",
        code="no-world",
    )


def menus_in_other_worlds(trace: Trace, player: int, attempts: int) -> Iterator[list[int]]:
    """What a waiting player would be offered, in the worlds too that `determinized` rejects."""
    dealer = _Dealer(trace, player, 0)
    for _ in range(attempts):
        try:
            if world := dealer.attempt():
                yield trace.interpreter.plain.menu(world.cells, player)
        except RulesFault:
            continue


class _Dealer:
    def __init__(self, trace: Trace, viewer: int, seed: int) -> None:
        self.trace, self.viewer, self.seed = trace, viewer, seed
        self.program, self.interpreter = trace.program, trace.interpreter
        self.known = trace.knowledge(viewer)
        self.luck = random.Random(mix(seed, _STREAM))
        self.substitutes = Substitutes(trace, viewer, self.luck)
        self.waiting = self.interpreter.waiting_for(trace.cells)
        self.own_menu: list[int] = []
        if viewer == trace.cells[Layout.FRAME][PLAYER]:
            self.own_menu = trace.cells[Layout.FRAME][MENU]
        elif viewer in self.waiting:
            self.own_menu = self._menu(trace.cells, viewer)

    def _menu(self, cells: Cells, player: int) -> list[int]:
        return self.interpreter.plain.menu(cells, player)

    def attempt(self) -> Trace | None:
        """A world that fits what the viewer has seen, with the true world's list of moves."""
        trace, machinery = self.trace, self.program.machinery
        cells = trace.cells.copy()
        self.program.reseed(cells, self.seed)
        cells[machinery.steps.start] = cells[machinery.events.start] = 0
        cells[machinery.changed.start] = 1
        hide_drafts(self.program, cells, self.viewer)
        self._deal(cells)
        carry_state(self.program.nouns, trace.cells, cells, self.known.hidden.slots)
        self._guess_fields(cells)
        active = cells[machinery.active.start]
        for invariant in trace.context.secret_invariants:
            if not self.interpreter.plain.probe(invariant, cells, active):
                return None
        world = Trace(trace.context, cells, cells, trace.past_for(self.viewer))
        world.move_count, world.decision_count = trace.move_count, trace.decision_count
        world.calls, world.knowledge_at[self.viewer] = trace.calls, (0, self.known)
        if trace.picks and cells[Layout.FRAME] is not OVER:
            if (picks := self.substitutes.for_deal(cells)) is None:
                return None
            self._swap_picks(world, picks)
        return world

    def settle(self, world: Trace) -> bool:
        """Gives the world its own moves and answers, if it can have them."""
        return world.cells[Layout.FRAME] is OVER or (self._relist(world) and self._reseal(world))

    def _deal(self, cells: Cells) -> None:
        dealt = self.known.hidden.deal(self.luck.random)
        for zone in self.program.nouns.zones:
            for index in range(len(zone.region.initial)):
                cards = dealt.get(zone.region.start + index)
                if cards is None:
                    continue
                if zone.under and zone.over:
                    stop = len(cards) - cells[zone.over.start + index]
                    middle = slice(cells[zone.under.start + index], stop)
                    cards[middle] = sorted(cards[middle])
                elif zone.arrangement == "bag":
                    cards.sort()
                cells[zone.region.start + index] = tuple(cards)

    def _guess_fields(self, cells: Cells) -> None:
        doubtful, shown, nouns = self.known.unsure, self.known.shown, self.program.nouns
        players = cells[self.program.machinery.player_count.start]
        for field in nouns.fields if doubtful else ():
            region, count = field.region, len(field.region.initial)
            if not region.secret:
                continue
            if field.scope in ("player", "seat", "piece"):
                count = count // nouns.most_players * players
            # None is guessed only for a field that starts as none.
            low = region.low if region.low in region.initial or field.type.blank == 0 else 0
            high = players - 1 if field.type is nouns.player else region.high
            for index in range(count):
                place = spot(self.program, cells, field, index)
                held = field.holders is None or index in field.holders
                if held and place.cell in doubtful and not sees(place.seers, self.viewer):
                    is_shown = place.cell in shown
                    cells[place.cell] = (
                        shown[place.cell] if is_shown else self.luck.randint(low, high)
                    )

    def _swap_picks(self, world: Trace, picks: list[Pick]) -> None:
        world.cells[Layout.FRAME] = self.substitutes.in_frames(world.cells[Layout.FRAME], picks)
        # The positions in which they were picked are the true world's.
        world.picks = tuple(pick._replace(asked=None, steps=()) for pick in picks)

    def _relist(self, world: Trace) -> bool:
        """Whether everyone who is waited for has a move, and the viewer the same moves."""
        cells, frame = world.cells, world.cells[Layout.FRAME]
        # A chance step waits for nobody, and lists its results whoever asks.
        menus = {each: self._menu(cells, each) for each in self.waiting or [0]}
        if self.own_menu:
            if sorted(menus[self.viewer]) != sorted(self.own_menu):
                return False
            menus[self.viewer] = self.own_menu
        menu = menus[frame[PLAYER] if self.waiting else 0]
        cells[Layout.FRAME] = (*frame[:MENU], menu, *frame[SAVED:])
        return all(menus.values())

    def _reseal(self, world: Trace) -> bool:
        """Draws afresh the answers that the others have given unseen."""
        for player, sealed in self.trace.sealed.items():
            luck = None if player == self.viewer else self.luck
            if not (again := reseal(world.context, world.cells, player, sealed, luck)):
                return False
            world.sealed[player] = again
        return True
