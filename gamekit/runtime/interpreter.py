"""The Python engine, which is the reference for what a spec means.

A game has two builds with the same cells and frames. The plain one does nothing but play. The
traced one tells an observer of everything, and is run only when someone wants to know.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

from gamekit.backends.machines import RulesFault
from gamekit.backends.python_code import Module
from gamekit.cells import Layout
from gamekit.ir.build import read
from gamekit.ir.frames import CHANCE, Framed, add_frames, chance_as_decisions, suspending
from gamekit.ir.nodes import Block, Function, Stmt, Var
from gamekit.ir.optimise import constant_regions, optimise, without_events
from gamekit.ir.simplify import polish, simplify
from gamekit.model.code import Rule
from gamekit.model.nouns import NONE
from gamekit.model.program import WAITING, Probe, Program, Site

Cells = list[Any]
Pieces = tuple[tuple[Any, tuple[Any, ...]], ...]
# A waiting decision's frame is (point, callers' frames, player, menu, saved locals...).
POINT, CALLERS, PLAYER, MENU, SAVED = range(5)
# The frame of a finished game, and the one that `main` returns to. Its point is the last.
OVER: tuple[Any, ...] = (-1, None, None, ())


class Observer:
    """Sees what a traced build does. This one ignores it."""

    def notice(self, site: Site, *args: Any) -> None:
        pass

    def chance(self, site: Site, result: int, start: int, stop: int, *items: Sequence[int]) -> int:
        """May put another result, from `start` up to `stop`, in place of the generator's."""
        return result


class _Listener(Observer):
    def __init__(self) -> None:
        self.pieces: list[tuple[Any, tuple[Any, ...]]] = []

    def notice(self, site: Site, *args: Any) -> None:
        if site.kind == "say":
            values = tuple(int(x) if isinstance(x, int) else tuple(map(int, x)) for x in args[1:])
            self.pieces.append((site.detail, values))


class Build:
    def __init__(self, program: Program, framed: Framed, traced: bool) -> None:
        self.program = program
        self.framed = framed
        self.traced = traced
        self.module = Module(framed.bodies, self._ready, framed.waiting, traced)
        self.resumes: list[Callable[..., Any]] = [
            *(partial(self._first_resume, point) for point in range(len(framed.points))),
            _finish,
        ]
        self._listings: dict[int, Callable[..., Any]] = {}

    def _ready(self, body: Block, params: Sequence[Var]) -> Block:
        if self.traced:
            # An observer follows picked cards through arithmetic, but could not through a table.
            return simplify(suspending(body), params)
        return polish(suspending(without_events(body)), params)

    def _first_resume(self, number: int, cells: Cells, frame: Any, answer: int) -> Any:
        point = self.framed.points[number]
        stmt, rest = point.stmt, self.framed.rest(number)
        given = stmt.target
        if stmt.op == "decide" and stmt.target:
            given = Var(max(0, stmt.args[1].low) if stmt.target.low < 0 else 0, stmt.target.high)
            rest = [Stmt("assign", (read(given),), stmt.target), *rest]
        body = self._ready(rest, (*point.saved, *filter(None, [given])))
        skipped = SAVED - PLAYER if stmt.op == "decide" else 0
        self.resumes[number] = self.module.continuation(body, skipped, point.saved, given)
        return self.resumes[number](cells, frame, answer)

    def start(self, cells: Cells) -> None:
        if self._main(cells, OVER) is not None:
            cells[Layout.FRAME] = OVER

    @cached_property
    def _main(self) -> Callable[..., Any]:
        main = self.module.function(self.program.main)
        return main if self.program.main in self.framed.waiting else lambda cells, _: main(cells)

    def resume(self, cells: Cells, answer: Any) -> None:
        frame = cells[Layout.FRAME]
        while (answer := self.resumes[frame[POINT]](cells, frame, answer)) is not None:
            frame = frame[CALLERS]

    def menu(self, cells: Cells, player: int, observer: Observer | None = None) -> list[int]:
        """Lists a waiting decision afresh. With several asked at once, for any one of them.

        Whoever has no part in the decision has only their any-time actions.
        """
        frame, scratch, machinery = cells[Layout.FRAME], cells.copy(), self.program.machinery
        if (any_time := self.program.any_time) and is_aside(self.program, cells, player):
            scratch = self.scratch(cells)
            scratch[Layout.OBSERVER] = observer or Observer()
            self.module.function(any_time.listing)(scratch, player)
            return list(scratch[machinery.passed[0].start])
        if frame[POINT] not in self._listings:
            point = self.framed.points[frame[POINT]]
            body = [*point.stmt.blocks[0], Stmt("return", point.stmt.args[1:])]
            listing = self.module.continuation(self._ready(body, point.saved), 2, point.saved, None)
            self._listings[frame[POINT]] = listing
        scratch[Layout.OBSERVER] = observer or Observer()
        scratch[self.program.machinery.asked.start] = player
        scratch[self.program.machinery.steps.start] = 0
        menu: list[int] = self._listings[frame[POINT]](scratch, frame, None)
        return menu

    def call(self, function: Function, cells: Cells, *args: int) -> int:
        """Runs a function that only reads."""
        return int(self.module.function(function)(self.scratch(cells), *args))

    def probe(self, probe: Probe, cells: Cells, player: int) -> Any:
        """The probe's value as plain data."""
        scratch = self.scratch(cells)
        value = self.module.function(probe.function)(scratch, player)
        if probe.several:
            return [
                probe.type.plain(each) for each in scratch[self.program.machinery.passed[0].start]
            ]
        return probe.type.plain(value)

    def scratch(self, cells: Cells) -> Cells:
        scratch, machinery = cells.copy(), self.program.machinery
        scratch[Layout.OBSERVER] = Observer()
        for meter in (machinery.steps, machinery.depth, machinery.stop):
            scratch[meter.start] = 0
        return scratch


def frames_of(cells: Cells) -> list[tuple[Any, ...]]:
    """Outermost first, each as its point, the frame itself and its saved values."""
    frames: list[tuple[Any, ...]] = []
    frame = cells[Layout.FRAME]
    while frame and frame is not OVER:
        frames.append((frame[POINT], frame, frame[CALLERS + 1 if frames else SAVED :]))
        frame = frame[CALLERS]
    return frames[::-1]


def is_aside(program: Program, cells: Cells, player: int) -> bool:
    """Whether the player is not asked, and so can act only by an any-time action."""
    is_open = bool(program.any_time) and cells[Layout.FRAME][PLAYER] not in (None, CHANCE, player)
    pending = program.machinery.pending
    return is_open and player < len(pending.initial) and cells[pending.start + player] == NONE


def _finish(cells: Cells, frame: Any, answer: Any) -> None:
    cells[Layout.FRAME] = OVER


class Interpreter:
    def __init__(self, program: Program, manual_chance: bool) -> None:
        self.program = program
        self.manual_chance = manual_chance
        constants = constant_regions(program.bodies, program.layout.regions)
        bodies, roots = program.bodies, [program.main, *program.readers()]
        if manual_chance:
            bodies = {function: chance_as_decisions(body) for function, body in bodies.items()}
        bodies = optimise(bodies, roots, constants, program.machinery.stop)
        # The actions that a State may take for granted. With manual chance a menu may hold
        # results instead of ids, so there are none.
        self.known_actions = {} if manual_chance else program.actions.made
        self.framed = add_frames(bodies)
        self.plain = Build(program, self.framed, traced=False)

    @cached_property
    def traced(self) -> Build:
        return Build(self.program, self.framed, traced=True)

    def waiting_for(self, cells: Cells) -> list[int]:
        player, pending = cells[Layout.FRAME][PLAYER], self.program.machinery.pending
        if player is None or player < 0:
            return []
        answers = cells[pending.start : pending.start + len(pending.initial)]
        return [n for n, answer in enumerate(answers) if answer == WAITING] or [player]

    def is_at_chance(self, cells: Cells) -> bool:
        return bool(cells[Layout.FRAME][PLAYER] == CHANCE)

    def said(self, sentence: Rule, cells: Cells, me: int, values: Sequence[Any]) -> Pieces | None:
        """The words and values of a sentence of the story. None if working them out is a fault."""
        listener, scratch = _Listener(), self.traced.scratch(cells)
        scratch[Layout.OBSERVER] = listener
        lists = (each for each in values if not isinstance(each, int))
        for region, items in zip(self.program.machinery.passed, lists, strict=False):
            scratch[region.start] = tuple(items)
        numbers = (each for each in values if isinstance(each, int))
        try:
            self.traced.module.function(self.program.sentences[sentence])(scratch, me, *numbers)
        except RulesFault:
            return None
        return tuple(listener.pieces)

    def site(self, cells: Cells) -> Site:
        """Where play is waiting."""
        site: Site = self.framed.points[cells[Layout.FRAME][POINT]].stmt.detail
        return site
