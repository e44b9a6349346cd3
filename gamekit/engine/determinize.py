"""Deals a world that one viewer cannot tell from the true one."""

from __future__ import annotations

import random
from typing import Any

from gamekit.engine.interpreter import CALLERS, MENU, OVER, PLAYER, POINT, SAVED, Cells
from gamekit.engine.python_code import RulesFault
from gamekit.engine.records import SPECTATOR, sees, spot
from gamekit.engine.witness import Pick, Question, Witness
from gamekit.errors import GamekitError
from gamekit.ir.generator import mix, stream_key
from gamekit.ir.nodes import Layout

_MOST_ATTEMPTS = 2_000


def determinized(witness: Witness, viewer: int, seed: int) -> Witness:
    """A witness of the new world. It holds nothing that the viewer does not know of the old."""
    dealer = _Dealer(witness, viewer, seed)
    for _ in range(_MOST_ATTEMPTS):
        try:
            if world := dealer.attempt():
                return world
        except RulesFault:
            continue
    raise GamekitError(
        "no world was found that fits what this player knows: their legal actions, or the "
        "game's invariants, depend too closely on what they cannot see"
    )


class _Dealer:
    def __init__(self, witness: Witness, viewer: int, seed: int) -> None:
        self.witness, self.viewer, self.seed = witness, viewer, seed
        self.program, self.interpreter = witness.program, witness.interpreter
        self.known = witness.knowledge(viewer)
        self.luck = random.Random(mix(seed, stream_key("determinize")))
        self.waiting = self.interpreter.waiting_for(witness.cells)
        self.own_menu = self._menu(witness.cells, viewer) if viewer in self.waiting else None

    def _menu(self, cells: Cells, player: int) -> list[int]:
        return self.interpreter.plain.menu(cells, player)

    def attempt(self) -> Witness | None:
        cells, machinery = self.witness.cells.copy(), self.program.machinery
        self.program.reseed(cells, self.seed)
        cells[machinery.steps.start], cells[machinery.changed.start] = 0, 1
        self._deal(cells)
        if self._guess_fields(cells) and not self._invariants_hold(cells):
            return None
        world = Witness(self.interpreter, cells)
        if cells[Layout.FRAME] is not OVER:
            cells[Layout.FRAME] = self._reframed(cells, world)
            if not self._relist(cells, world):
                return None
        world.from_the_start = False
        world.knowledge_at[self.viewer] = 0, self.known
        # The others' pasts would give the true world away, so they get the spectators'.
        public = 0, self.witness.log(SPECTATOR)
        world.log_at = dict.fromkeys(range(SPECTATOR + 1), public)
        world.log_at[self.viewer] = 0, self.witness.log(self.viewer)
        return world

    def _deal(self, cells: Cells) -> None:
        piles = {
            cloud: self.luck.sample(cards, len(cards)) for cloud, cards in self.known.clouds.items()
        }
        for zone in self.program.nouns.zones:
            for index in range(len(zone.region.initial)):
                slots = self.known.slots.get(zone.region.start + index)
                if slots is None:
                    continue
                cards = [slot if slot >= 0 else piles[slot].pop() for slot in slots]
                if zone.under and zone.over:
                    middle = slice(
                        cells[zone.under.start + index], len(cards) - cells[zone.over.start + index]
                    )
                    cards[middle] = sorted(cards[middle])
                cells[zone.region.start + index] = tuple(
                    sorted(cards) if zone.arrangement == "bag" else cards
                )

    def _guess_fields(self, cells: Cells) -> bool:
        """Whether there was anything to guess."""
        guessed, players = False, cells[self.program.machinery.player_count.start]
        for field in self.program.nouns.fields:
            region = field.region
            if not region.secret or field not in self.known.unsure:
                continue
            count = len(region.initial)
            if field.scope in ("player", "seat", "piece"):
                count = count // self.program.nouns.most_players * players
            # None is guessed only for a field that starts as none.
            low = region.low if region.low in region.initial or field.type.blank == 0 else 0
            high = players - 1 if field.type is self.program.nouns.player else region.high
            for index in range(count):
                each = spot(self.program, cells, field, index)
                held = field.holders is None or index in field.holders
                if held and not sees(each.seers, self.viewer) and each.cell not in self.known.shown:
                    cells[each.cell], guessed = self.luck.randint(low, high), True
        return guessed

    def _invariants_hold(self, cells: Cells) -> bool:
        active = cells[self.program.machinery.active.start]
        invariants = self.program.invariants.values()
        return all(self.interpreter.plain.probe(each, cells, active) for each in invariants)

    def _reframed(self, cells: Cells, world: Witness) -> tuple[Any, ...]:
        """The frames, with another card in place of each that was picked out of sight."""
        picks = self.witness.picks
        world.picks = [Pick(p.card, p.cell, p.seers) for p in picks if sees(p.seers, self.viewer)]
        stand_ins: dict[int, int] = {}

        def stand_in(card: int, used: set[int]) -> int:
            n = next(
                (n for n in reversed(range(len(picks))) if picks[n].card == card and n not in used),
                None,
            )
            if n is None:
                return card
            used.add(n)
            pick = picks[n]
            if sees(pick.seers, self.viewer) or pick.cell is None:
                return card
            if n not in stand_ins:
                left = list(cells[pick.cell])
                for other, taken in stand_ins.items():
                    if picks[other].cell == pick.cell and len(left) > 1 and taken in left:
                        left.remove(taken)
                stand_ins[n] = self.luck.choice(left or range(len(self.program.nouns.cards)))
                world.picks.append(Pick(stand_ins[n], pick.cell, pick.seers))
            return stand_ins[n]

        def swapped(value: Any) -> Any:
            used: set[int] = set()
            return (
                stand_in(value, used)
                if isinstance(value, int)
                else [stand_in(x, used) for x in value]
            )

        frames, frame = [], cells[Layout.FRAME]
        while frame is not OVER:
            frames.append(frame)
            frame = frame[CALLERS]
        for old in reversed(frames):
            start = SAVED if old is frames[0] else CALLERS + 1
            saved = zip(self.interpreter.framed.points[old[POINT]].saved, old[start:], strict=True)
            values = [swapped(value) if var.picked else value for var, value in saved]
            frame = (old[POINT], frame, *old[CALLERS + 1 : start], *values)
        return tuple(frame)

    def _relist(self, cells: Cells, world: Witness) -> bool:
        """Whether everyone who is waited for has a move, and the viewer the same moves."""
        frame = cells[Layout.FRAME]
        menus = {player: self._menu(cells, player) for player in self.waiting or [0]}
        if not all(menus.values()) or (
            menus.get(self.viewer, self.own_menu) != self.own_menu and self.waiting
        ):
            return False
        menu = menus[frame[PLAYER] if self.waiting else 0]
        cells[Layout.FRAME] = (*frame[:MENU], menu, *frame[SAVED:])
        for player, (id, _) in self.witness.committed.items():
            question = Question(self.interpreter, cells, player)
            if not question.menu:
                return False
            answer = id if player == self.viewer else self.luck.choice(question.menu)
            cells[self.program.machinery.pending.start + player] = answer
            world.committed[player] = answer, question.cards
        world.first_cells = cells.copy()
        return True
