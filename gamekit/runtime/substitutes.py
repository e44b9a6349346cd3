"""Puts other cards in the place of those that were picked out of the viewer's sight.

A substitute must be one that could have been picked. To tell, the dealt world is played backwards
to the pick, with a guess for each move that the viewer did not see, and the choice is listed again.
"""

from __future__ import annotations

import random
from typing import Any

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout
from gamekit.runtime.interpreter import CALLERS, OVER, POINT, SAVED, Cells
from gamekit.runtime.picks import Asked, Marked, Pick, find_pick, marked
from gamekit.runtime.records import Spot, passed_on, sees, spot
from gamekit.runtime.trace import Trace

_DRAWS_A_DEAL = 8
# Past this many listings a world is given as it is: a bot is better off with it than with none.
_MOST_LISTINGS = 1_000


class Substitutes:
    def __init__(self, trace: Trace, viewer: int, luck: random.Random) -> None:
        self.trace, self.program, self.viewer, self.luck = trace, trace.program, viewer, luck
        self.unseen = {n for n, pick in enumerate(trace.picks) if not sees(pick.seers, viewer)}
        # By move, latest first.
        self.checked = {
            pick.move: pick.asked
            for n, pick in reversed(list(enumerate(trace.picks)))
            if n in self.unseen and pick.asked and self._is_known_action(pick)
        }
        for pick in trace.picks:
            if not pick.asked:
                self.checked.pop(pick.move, None)
        self.listings = 0
        self._out_of_sight: dict[int, list[Spot]] = {}

    def _is_known_action(self, pick: Pick) -> bool:
        """To fit a world to one of several secret actions would tell which was taken."""
        actions = self.program.actions
        block = actions.block(pick.answer)
        if block.seen_by == "everyone" or block.name == "choose":
            return True
        return all(
            other is block or other.seen_by == "everyone" or other.name == "choose"
            for other in actions.blocks
        )

    def for_deal(self, cells: Cells) -> list[Pick] | None:
        """The picks in a world with these cells, or None if it has no cards that would do."""
        picks, wrong = list(self.trace.picks), self.unseen
        for draw in range(_DRAWS_A_DEAL):
            had_a_choice = self._draw(cells, picks, wrong, may_repeat=2 * draw >= _DRAWS_A_DEAL)
            if self.listings >= _MOST_LISTINGS or not (moves := self._misfits(cells, picks)):
                return picks
            if not had_a_choice:
                break
            wrong = {n for n in self.unseen if picks[n].move in moves}
        return None

    def _draw(self, cells: Cells, picks: list[Pick], which: set[int], may_repeat: bool) -> bool:
        """Takes each from the zone where it lies. Says whether it could have gone otherwise."""
        had_a_choice = False
        for n in sorted(which, reverse=True):
            pick = picks[n]
            cards = list((cells[pick.cell] if pick.cell else ()) or self._every_card())
            left = cards.copy()
            # Picks are mostly different cards, and the latest are surest to be there still.
            for m, other in enumerate(picks):
                if m in which and m <= n:
                    continue
                if other.cell == pick.cell and other.card in left:
                    left.remove(other.card)
                elif other.origin == pick.origin:
                    cards.append(other.card)
            had_a_choice |= len(cards) > 1
            self._replace(picks, n, self.luck.choice(cards if may_repeat else left or cards))
        return had_a_choice

    def _every_card(self) -> range:
        return range(len(self.program.nouns.cards))

    def _replace(self, picks: list[Pick], n: int, card: int) -> None:
        old = picks[n]
        answer = old.answer + (card - old.card) * old.scale
        for other, pick in enumerate(picks):
            if pick.move == old.move:
                picks[other] = pick._replace(answer=answer)
        picks[n] = picks[n]._replace(card=card)

    def in_frames(self, frame: Any, picks: list[Pick]) -> Any:
        """The waiting rules, holding these picks in place of the true ones."""
        true = self.trace.picks

        def swapped(value: Any, is_card: bool) -> Any:
            if not isinstance(value, int):
                return [swapped(each, is_card) for each in value]
            if is_card and (n := find_pick(true, value)) is not None:
                return marked(picks[n].card, true[n].move, true[n].scale)
            # Answers given at once are held as ids until each has had its turn to be played.
            if not is_card and isinstance(value, Marked):
                for old, new in zip(true, picks, strict=True):
                    if (value.move, value) == (old.move, old.answer):
                        return marked(new.answer, old.move)
            return value

        frames, points = [], self.trace.interpreter.framed.points
        while frame is not OVER:
            frames.append(frame)
            frame = frame[CALLERS]
        for old in reversed(frames):
            start = SAVED if old is frames[0] else CALLERS + 1
            saved = zip(points[old[POINT]].saved, old[start:], strict=True)
            values = [swapped(value, var.picked) for var, value in saved]
            frame = (old[POINT], frame, *old[CALLERS + 1 : start], *values)
        return frame

    def _misfits(self, cells: Cells, picks: list[Pick]) -> set[int]:
        """The moves that would not have been legal."""
        past, found = _Past(self.trace, self.viewer, self.luck, cells, picks), set()
        for move, asked in self.checked.items():
            self.listings += 1
            if not (past.go_back_to(asked.since) and self._was_legal(move, asked, past)):
                found.add(move)
        return found

    def _was_legal(self, move: int, asked: Asked, past: _Past) -> bool:
        then = asked.cells.copy()
        if move not in self._out_of_sight:
            self._out_of_sight[move] = self._hidden(then)
        for place in self._out_of_sight[move]:
            then[place.cell] = past.guess(place)
        then[Layout.FRAME] = self.in_frames(then[Layout.FRAME], past.picks)
        try:
            menu = self.trace.interpreter.plain.menu(then, asked.player)
        except RulesFault:
            return False
        own = [pick for pick in past.picks if pick.move == move]
        block = self.program.actions.block(own[0].answer)
        if block.seen_by == "everyone":
            return own[0].answer in menu
        # The other choices in a secret action are secrets too, so any will do.
        offered = (id - block.first_id for id in menu if 0 <= id - block.first_id < block.size)
        faces = len(self._every_card())
        return any(all(id // pick.scale % faces == pick.card for pick in own) for id in offered)

    def _hidden(self, cells: Cells) -> list[Spot]:
        spots = (
            spot(self.program, cells, noun, index)
            for noun in self.program.nouns.secret_nouns
            for index in range(len(noun.region.initial))
        )
        return [each for each in spots if not sees(each.seers, self.viewer)]


class _Past:
    """One way in which a dealt world can have come about. It reads no card that went unseen."""

    def __init__(
        self, trace: Trace, viewer: int, luck: random.Random, cells: Cells, picks: list[Pick]
    ) -> None:
        self.viewer, self.luck, self.picks, self.cells = viewer, luck, picks, cells.copy()
        self.records, self.time = reversed(trace.records), trace.record_count
        self.places = [pick.cell for pick in picks]
        self.overwritten = set(trace.knowledge(viewer).covert)
        self.is_possible = True

    def guess(self, place: Spot) -> Any:
        if place.cell in self.overwritten:
            return self.luck.randint(place.noun.region.low, place.noun.region.high)
        return self.cells[place.cell]

    def go_back_to(self, time: int) -> bool:
        while self.time > time:
            self.time -= 1
            kind, _, details, *_ = next(self.records)
            if kind == "set":
                self.overwritten.add(details[0].cell)
            elif kind == "move":
                self._take_back(details[0], details[1], (details[3],))
            elif kind == "move_all":
                self._take_back(details[0], details[1], details[3])
            elif kind == "rotate":
                back = {new: old for old, new in passed_on(details[0], details[1:]).items()}
                for old, cards in [(back[new], self.cells[new]) for new in back]:
                    self.cells[old] = cards
                self.places = [cell and back.get(cell, cell) for cell in self.places]
            elif kind == "swap":
                a, b = details[0].cell, details[1].cell
                self.cells[a], self.cells[b] = self.cells[b], self.cells[a]
                self.places = [{a: b, b: a}.get(cell, cell) for cell in self.places]
        return self.is_possible

    def _take_back(self, source: Spot, target: Spot, moved: tuple[int, ...]) -> None:
        held, known, staying = list(self.cells[target.cell]), [], []
        for n, pick in enumerate(self.picks):
            if self.time in pick.steps:
                self.places[n] = source.cell
                known.append(pick.card)
                self.is_possible &= not pick.asked or pick.card in held
            elif self.places[n] == target.cell and pick.asked and pick.asked.since <= self.time:
                staying.append(pick.card)
        if sees(source.seers | target.seers, self.viewer):
            known = list(moved)
        taken = []
        for n in range(len(moved)):
            card = known[n] if n < len(known) else None
            if card is None or card not in held:
                spare = [each for each in held if held.count(each) > staying.count(each)]
                card = self.luck.choice(spare or held)
            held.remove(card)
            taken.append(card)
        self.cells[target.cell] = tuple(held)
        cards = [*self.cells[source.cell], *taken]
        self.cells[source.cell] = tuple(
            sorted(cards) if source.noun.arrangement == "bag" else cards
        )
