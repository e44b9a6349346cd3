"""Makes worlds of one position for one viewer, from values for the variables."""

from __future__ import annotations

import random
from functools import cached_property
from typing import Any

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout
from gamekit.runtime.drafts import hide_drafts, reseal
from gamekit.runtime.interpreter import MENU as TRUE_MENU
from gamekit.runtime.interpreter import OVER, PLAYER, Cells, frames_of, is_aside
from gamekit.runtime.places import carry_state
from gamekit.runtime.trace import Trace
from gamekit.runtime.worlds import lists
from gamekit.runtime.worlds.decisions import MENU
from gamekit.runtime.worlds.evaluation import evaluate
from gamekit.runtime.worlds.inference import Inference, is_of_question
from gamekit.runtime.worlds.lists import Guarded
from gamekit.runtime.worlds.run import plain, unordered
from gamekit.runtime.worlds.solver import Solver
from gamekit.runtime.worlds.terms import conjuncts


class Dealer:
    """It works out once whatever is the same in every world."""

    def __init__(
        self, trace: Trace, known: Inference, is_loose: bool, keeps_invariants: bool
    ) -> None:
        self.invariants = trace.context.secret_invariants if keeps_invariants else []
        self.context, self.program, self.viewer = trace.context, trace.program, known.viewer
        self.true, self.is_loose, self.known = trace.cells, is_loose, known.copy()
        self.past, self.knowledge = trace.past_for(self.viewer), trace.knowledge(self.viewer)
        self.waiting = trace.interpreter.waiting_for(self.true)
        # None if the viewer's moves are the same in any world.
        self.own_menu: list[int] | None = None
        is_open = self.true[Layout.FRAME] is not OVER and self._may_interrupt()
        if trace.context.has_secrets and (self.viewer in (*self.waiting, *trace.sealed) or is_open):
            self._fit_own_question()
        self.cells, self.solver = self._first_cells(), Solver(self.known.unknowns)
        self.frames = [
            (point, [each if isinstance(each, int) else list(each) for each in map(plain, values)])
            for point, _, values in frames_of(self.true)
        ]
        self._set_frames(self.cells, self.frames)
        held = self.known.held.items()
        self.terms = [(key, x) for key, x in held if key != MENU and not is_of_question(key)]
        self.zones = [
            (cell, slots, slice(middle.start, middle.stop))
            for zone in self.program.nouns.zones
            for cell in range(zone.region.start, zone.region.start + len(zone.region.initial))
            if (slots := self.known.zones.get(cell))
            for middle in [unordered(zone, self.true, cell)]
        ]

    def _may_interrupt(self) -> bool:
        players = self.true[self.program.machinery.player_count.start]
        return self.viewer < players and is_aside(self.program, self.true, self.viewer)

    def _fit_own_question(self) -> None:
        known = self.known
        listing = known.listing(self.true, self.viewer)
        tests = [part for e in known.own_question(self.true, listing) for part in conjuncts(e)]
        if self.is_loose:
            # Nothing declares a result of `random` secret, so a question is free to go by it.
            tests = [each for each in tests if lists.variables_in(each) <= known.unknowns.luck]
        elif type(listing[MENU]) is not tuple:
            self.own_menu = sorted(self.context.interpreter.plain.menu(self.true, self.viewer))
        if tests:
            known.learn(self.true, tests)

    def _first_cells(self) -> Cells:
        cells, machinery = self.true.copy(), self.program.machinery
        for meter in (machinery.steps, machinery.events, machinery.decisions):
            cells[meter.start] = 0
        cells[machinery.changed.start] = 1
        for region in machinery.passed:
            cells[region.start] = region.initial[0]
        hide_drafts(self.program, cells, self.viewer)
        return cells

    @cached_property
    def strict_solver(self) -> Solver:
        """It also heeds the invariants, which mostly follow from the rules and are slow to read."""
        known, cells = self.known.copy(), self.true
        active = cells[self.program.machinery.active.start]
        tests = [known.holds(*known.run(cells), each.function, active) for each in self.invariants]
        menus = (known.listing(cells, each)[MENU] for each in self.waiting)
        known.unknowns.require([*tests, *map(lists.is_not_empty, menus)])
        return Solver(known.unknowns)

    def world(
        self, trace: Trace, held: dict[int, int], luck: random.Random, seed: int
    ) -> Trace | None:
        """None if it breaks an invariant, or leaves a player with the wrong moves."""
        cells = self.cells.copy()
        self.program.reseed(cells, seed)
        self._deal(cells, held)
        if self.terms:
            self._fill_in(cells, held, luck)
        world = Trace(self.context, cells, cells, past=self.past)
        world.move_count, world.decision_count = trace.move_count, trace.decision_count
        world.calls, world.knowledge_at[self.viewer] = trace.calls, (0, self.knowledge)
        try:
            fits = self._keeps_invariants(cells) and self._relist(cells)
            return world if fits and self._reseal(trace, world, luck) else None
        except RulesFault:
            return None

    def _deal(self, cells: Cells, held: dict[int, int]) -> None:
        for cell, slots, middle in self.zones:
            cards = [slot if slot >= 0 else held[slot] for slot in slots]
            cards[middle] = sorted(cards[middle])
            cells[cell] = tuple(cards)
        if self.program.nouns.card_state:
            carry_state(self.program.nouns, self.true, cells, self.known.zones)

    def _fill_in(self, cells: Cells, held: dict[int, int], luck: random.Random) -> None:
        frames = [(point, values.copy()) for point, values in self.frames]
        for key, x in self.terms:
            if lists.is_unknown(x):
                if key in self.known.rules.fields:
                    cells[key] = self._guess(key, luck)
                continue
            if type(x) is Guarded:
                value: Any = [evaluate(item, held) for test, item in x if evaluate(test, held)]
            else:
                value = evaluate(x, held)
            if type(key) is int:
                cells[key] = value if type(value) is int else tuple(value)
            elif frames:
                frames[key[0]][1][key[1]] = value
        self._set_frames(cells, frames)

    def _set_frames(self, cells: Cells, frames: list[tuple[int, list[Any]]]) -> None:
        if frames:
            frame = OVER
            for point, values in frames[:-1]:
                frame = (point, frame, *values)
            asked = self.true[Layout.FRAME][PLAYER : TRUE_MENU + 1]
            cells[Layout.FRAME] = (frames[-1][0], frame, *asked, *frames[-1][1])

    def _guess(self, cell: int, luck: random.Random) -> Any:
        """For a field whose values are too many to be followed."""
        region = self.known.rules.fields[cell][0].region
        if region.capacity is not None:
            return region.initial[cell - region.start]
        return luck.randint(*self.known.rules.range_of(self.true, cell))

    def _keeps_invariants(self, cells: Cells) -> bool:
        probe, active = self.context.interpreter.plain.probe, self.program.machinery.active.start
        return all(probe(each, cells, cells[active]) for each in self.invariants)

    def _relist(self, cells: Cells) -> bool:
        """Whether everyone who is waited for has a move, and the viewer the same moves."""
        frame, menu = cells[Layout.FRAME], self.context.interpreter.plain.menu
        if self.own_menu is not None and sorted(menu(cells, self.viewer)) != self.own_menu:
            return False
        # A chance step waits for nobody, and lists its results whoever asks.
        for player in self.waiting or ([] if frame is OVER else [0]):
            if player == self.viewer and self.waiting:
                continue
            if not (own := menu(cells, player)):
                return False
            if player == frame[PLAYER] or not self.waiting:
                cells[Layout.FRAME] = (*frame[:TRUE_MENU], own, *frame[TRUE_MENU + 1 :])
        return True

    def _reseal(self, trace: Trace, world: Trace, luck: random.Random) -> bool:
        """Draws afresh the answers that the others have given unseen."""
        for player, sealed in trace.sealed.items():
            own_luck = None if player == self.viewer else luck
            if not (again := reseal(self.context, world.cells, player, sealed, own_luck)):
                return False
            world.sealed[player] = again
        return True
