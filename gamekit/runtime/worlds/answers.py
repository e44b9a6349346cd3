"""The answers of a move as the viewer knows them, and the tests that they were legal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from gamekit.ir.frames import CHANCE
from gamekit.model.program import WAITING
from gamekit.model.steps import Steps
from gamekit.runtime.records import Record, audience, sees
from gamekit.runtime.worlds import lists, terms
from gamekit.runtime.worlds.decisions import MENU
from gamekit.runtime.worlds.inference import Inference
from gamekit.runtime.worlds.mixes import Contradiction
from gamekit.runtime.worlds.replay import Played
from gamekit.runtime.worlds.run import MOST_VALUES, GiveUp, Run
from gamekit.runtime.worlds.terms import UNKNOWN, Term, Value
from gamekit.runtime.worlds.ways import Way


class Answers:
    """Those given at once count from the move that brings them all into play."""

    def __init__(self, known: Inference, played: Played, run: Run, way: Way) -> None:
        self.known, self.played, self.run, self.way = known, played, run, way
        self.program, self.viewer, self.cells = known.program, known.viewer, played.before

    def given(self) -> Value:
        """The one that play goes on with."""
        mover, machinery, way = self.played.player, self.program.machinery, self.way
        if mover == CHANCE:
            return self._chance()
        if self.cells[machinery.pending.start + mover] == WAITING or self.program.any_time:
            way.store(machinery.asked.start, mover)
        found = UNKNOWN
        for record in (each for each in self.played.records if each.kind == "action"):
            player, steps = record.details[0], self._steps(record)
            if machinery.drafts:
                whole = steps[:-1] if player == mover or len(steps) == 1 else steps
                way.store(machinery.drafts.start + player, lists.listed((1, e) for e in whole))
            if player == mover:
                found = steps[-1]
            else:
                way.store(machinery.pending.start + player, steps[0])
        return found

    def _chance(self) -> Value:
        site = self.known.rules.context.interpreter.site(self.cells)
        if site.kind == "draw":
            return UNKNOWN
        size = lists.length(self.known.listing(self.cells, CHANCE)[MENU])
        result = self.run.any_of(0, size - 1) if type(size) is int else UNKNOWN
        if site.kind == "random":
            self.known.unknowns.luck |= lists.variables_in(result)
        return result

    def _steps(self, record: Record) -> list[Value]:
        """Just one, unless it is a move in steps."""
        player, id, seers, openly, _, *stepped = record.details
        is_open, known = sees(openly, self.viewer), self.known
        if not is_open and known.rules.has_secret_steps:
            # Whether it had steps, and how many, is not known.
            raise GiveUp
        if player == self.viewer:
            self._require(*known.own_question(self.cells, known.listing(self.cells, player)))
        if not stepped:
            menu = known.listing(self.cells, player)[MENU]
            answer = self._answer(menu, player, id, seers, is_open)
            self._require(test := lists.has(menu, answer))
            self.run.has_told |= type(answer) is int and type(test) is Term
            return [answer]
        steps = []
        for step, seen, is_of_a_set in self._in_order(stepped[0], seers):
            steps.append(self._answer(UNKNOWN, player, step, seen, is_open))
            self.run.in_no_order |= lists.variables_in(steps[-1] if is_of_a_set else 0)
        self._require(test := self._is_legal(player, steps))
        self.run.has_told |= type(test) is Term and Term not in map(type, steps)
        return steps

    def _is_legal(self, player: int, steps: list[Value]) -> Value:
        run, way = self.known.run(self.cells)
        run.in_no_order, drafts = self.run.in_no_order, self.program.machinery.drafts
        if drafts and (judge := self.program.judges.get(steps[0])):
            way.store(drafts.start + player, lists.listed((1, each) for each in steps))
            return self.known.holds(run, way, judge, player)
        return UNKNOWN

    def _in_order(
        self, steps: Sequence[int], seers: Sequence[int]
    ) -> Iterator[tuple[int, list[int], bool]]:
        """The order in which the things of a set were picked is not seen."""
        block_of = self.program.actions.block
        for block, run in groupby(zip(steps, seers, strict=True), lambda each: block_of(each[0])):
            own = list(run)
            if is_of_a_set := bool(block.steps and _is_of_a_set(block.steps, block.first_id)):
                own.sort(key=lambda each: each[0] if sees(each[1], self.viewer) else -1)
            yield from ((id, [seen] * len(block.domains), is_of_a_set) for id, seen in own)

    def _require(self, *tests: Value) -> None:
        if not all(map(self.way.require, tests)):
            raise Contradiction

    def _answer(
        self, menu: lists.Items, player: int, true: int, seers: Sequence[int], is_open: bool
    ) -> Value:
        actions, viewer = self.program.actions, self.viewer
        if is_open and all(sees(each, viewer) for each in seers):
            return int(true)
        block = actions.block(true)
        shown = [(n, x) for n, x in enumerate(block.values(true)) if sees(seers[n], viewer)]

        def fits(id: int) -> bool:
            own = actions.block(id)
            if is_open:
                return own is block and all(block.values(id)[n] == x for n, x in shown)
            return not sees(audience(self.program, player, own.seen_by), viewer)

        found = [None] if menu is UNKNOWN else [terms.outcomes(x) for _, x in lists.pairs(menu)]
        ids: Sequence[int] = sorted({id for each in found for id in each or () if id >= 0})
        if None in found:
            ids = range(actions.size)[block.first_id if is_open else 0 :][
                : block.size if is_open else None
            ]
        if len(ids) > MOST_VALUES:
            return UNKNOWN
        if not (ids := list(filter(fits, ids))):
            raise Contradiction
        # Answers of one kind are numbered alike, so that they can be counted together.
        first = actions.block(ids[0]).first_id
        values = [id - first for id in ids] if ids[-1] - first < MOST_VALUES else range(len(ids))
        variable = self.known.unknowns.variable(terms.mask_of(values))
        return terms.cases(variable, zip(values, ids, strict=True))


def _is_of_a_set(steps: Steps, id: int) -> bool:
    return any(part.sort == "set" and part.first_id <= id <= part.last_id for part in steps.parts)
