"""What one viewer can tell at one position.

It is a function of what the viewer has seen. The true game is read for that, for where play waits,
and for those values of a waiting rule that could not be followed: `check/secrecy/` warns of any
secret among them.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gamekit.cells import Layout
from gamekit.ir.frames import CHANCE
from gamekit.ir.nodes import Function
from gamekit.runtime.interpreter import PLAYER, Cells, frames_of, is_aside
from gamekit.runtime.trace import Question
from gamekit.runtime.worlds import lists, terms
from gamekit.runtime.worlds.decisions import MENU
from gamekit.runtime.worlds.execution import RESULT
from gamekit.runtime.worlds.mixes import Contradiction, Slots
from gamekit.runtime.worlds.rules import Rules
from gamekit.runtime.worlds.run import GiveUp, Moment, Run, plain
from gamekit.runtime.worlds.terms import UNKNOWN, Value
from gamekit.runtime.worlds.unknowns import Unknowns
from gamekit.runtime.worlds.ways import Way

# A way that no world takes can run into anything, since checks that cannot fail are left out.
TOO_HARD = (GiveUp, Contradiction, RecursionError, IndexError)


class Inference:
    """It is changed only while it is being made, and copied to make the next."""

    def __init__(self, rules: Rules, viewer: int, unknowns: Unknowns) -> None:
        self.rules, self.program, self.viewer = rules, rules.program, viewer
        self.unknowns = unknowns
        self.zones: dict[int, Slots] = {}
        # A term for all else that the viewer does not know: by cell, and as a stopped way has them.
        self.held: dict[Any, Any] = {}
        # How often each piece of code has proved too hard to follow.
        self.failures: dict[object, int] = {}

    def copy(self) -> Inference:
        twin = Inference(self.rules, self.viewer, self.unknowns.copy())
        twin.zones, twin.held = self.zones.copy(), self.held.copy()
        twin.failures = self.failures.copy()
        return twin

    def run(self, cells: Cells) -> tuple[Run, Way]:
        """For code that starts from this position."""
        moments = [Moment(cells, cells, self.zones)]
        run = Run(self.program, self.viewer, self.unknowns, moments, (), self.failures)
        terms_of = {key: x for key, x in self.held.items() if type(key) is int}
        if drafts := self.program.machinery.drafts:
            others = (n for n in range(len(drafts.initial)) if n != self.viewer)
            terms_of |= {drafts.start + n: () for n in others}
        return run, Way({}, terms_of, (), 0)

    def saved(self, cells: Cells) -> list[tuple[int, list[Any]]]:
        """The waiting rules, outermost first: each point, with its values."""
        return [
            (point, [self.held.get((depth, n), plain(value)) for n, value in enumerate(values)])
            for depth, (point, _, values) in enumerate(frames_of(cells))
        ]

    def learn(self, cells: Cells, tests: list[Value]) -> None:
        """Takes in the tests, and that what is in sight is as it truly is."""
        rules, held, unknowns = self.rules, self.held, self.unknowns
        run, _ = self.run(cells)
        for key, value in list(held.items()):
            if rules.is_hidden(cells, key, self.viewer):
                if value is UNKNOWN and rules.fields[key][0].region.capacity is None:
                    held[key] = run.any_of(*rules.range_of(cells, key))
                if unknowns.luck:
                    unknowns.luck -= lists.variables_in(held[key])
            elif key in rules.fields or key in rules.shown:
                tests.append(lists.matches(held.pop(key), cells[key]))
            elif key in rules.scratch:
                del held[key]
        unknowns.learn(tests, held, self.zones)
        for key, value in list(held.items()):
            if type(value) in (int, tuple) and key != MENU:
                del held[key]

    # --- The waiting decision, and invariants

    def listing(self, cells: Cells, player: int) -> dict[Any, Any]:
        """The player's `MENU`, and the values in their question."""
        if player == cells[Layout.FRAME][PLAYER] != CHANCE and MENU in self.held:
            return self.held
        program, machinery, code = self.program, self.program.machinery, self.rules.execution
        run, way = self.run(cells)
        way.store(machinery.asked.start, player)
        with suppress(*TOO_HARD):
            if program.any_time and is_aside(program, cells, player):
                way = code.call(run, way, program.any_time.listing, player)[0]
                return {MENU: run.cell(way, machinery.passed[0].start)}
            return run.merged(code.listing(run, way, *self.saved(cells)[-1]))[0].locals
        return {MENU: UNKNOWN}

    def own_question(self, cells: Cells, listing: dict[Any, Any]) -> Iterator[Value]:
        """Tests that the viewer is offered and asked what they truly are."""
        menu, context = listing[MENU], self.rules.context
        told = {key: x for key, x in listing.items() if is_of_question(key)}
        if any(map(lists.variables_in, told.values())):
            asked = Question(context, cells, self.viewer)
            true = {"prompt": asked.prompt and asked.prompt[1], "pick": asked.pick}
            for kind, values in (true | {"bounds": asked.bounds}).items():
                for n, value in enumerate(values or ()):
                    yield lists.matches(told.get((kind, n), UNKNOWN), value)
        if lists.variables_in(menu):
            ids = plain(sorted(context.interpreter.plain.menu(cells, self.viewer)))
            yield from (lists.has(menu, id) for id in ids)
            for test, id in menu:
                yield terms.any_of((terms.negated(test), lists.has(ids, id)))

    def holds(self, run: Run, way: Way, condition: Function, player: int) -> Value:
        if not run.is_hopeless(condition):
            with suppress(*TOO_HARD):
                way = self.rules.execution.call(run, way, condition, player)[0]
                return terms.all_of([*way.tests, way.locals[RESULT]])
            self.failures[condition] = self.failures.get(condition, 0) + 1
        return UNKNOWN


def is_of_question(key: object) -> bool:
    return type(key) is tuple and type(key[0]) is str
