"""Frames as a stack of plain numbers, so that either engine can go on from a waiting decision.

A frame is its saved locals and then its point. A list is its items and then its length. The top of
the stack is the decision's own frame, and the frames of its callers lie under it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from gamekit import limits
from gamekit.cells import WIDEST, Layout, Region
from gamekit.ir import build
from gamekit.ir.build import EMPTY, Builder, Operand, load, read
from gamekit.ir.calls import stack_needed
from gamekit.ir.frames import Framed
from gamekit.ir.nodes import Expr, Function, Stmt, Var
from gamekit.model.program import Program
from gamekit.runtime.interpreter import CALLERS, OVER, POINT, SAVED


def frame_room(framed: Framed) -> int:
    words = dict.fromkeys(framed.bodies, 0)
    for point in framed.points:
        size = 1 + sum(1 + (var.capacity or 0) for var in point.saved)
        words[point.function] = max(words[point.function], size)
    return min(
        max(1, *stack_needed(framed.bodies, words.__getitem__).values()), Resuming.MOST_WORDS
    )


def flat_frames(cells: Sequence[Any]) -> tuple[int, ...]:
    """The stack for a State's cells."""
    frames, frame, start = [], cells[Layout.FRAME], SAVED
    while frame is not OVER:
        words: list[int] = []
        for value in frame[start:]:
            words += [value] if isinstance(value, int) else [*value, len(value)]
        frames.append([*words, frame[POINT]])
        frame, start = frame[CALLERS], CALLERS + 1
    return tuple(word for words in reversed(frames) for word in words)


def score_now(code: Builder, program: Program, player: Expr) -> Expr:
    """Of a game that has a score. It may be read in mid-play, so the meters are put back."""
    machinery = program.machinery
    assert program.score
    meters = {each: code.keep(load(each)) for each in (machinery.steps, machinery.depth)}
    for meter in (*meters, machinery.stop):
        code.store(meter, 0)
    score = code.call(program.score, player)
    for meter, value in meters.items():
        code.store(meter, value)
    return score


class Resuming:
    """`top` counts the words on the stack, and `stopped` says that play is to go no further.

    `word(n)` reads the stack. With `again`, play goes on from before the decision, not after it.
    """

    # Room for every number that the limits allow, but not for every list to be full.
    MOST_WORDS = limits.MAX_PROGRAM_SIZE * limits.MAX_RECURSION_ON_A_BOARD

    def __init__(
        self, framed: Framed, layout: Layout, word: Callable[[Expr], Expr], *, again: bool = False
    ) -> None:
        self.framed, self.word, self.again = framed, word, again
        self.top = layout.add("words in frames", [0], 0, Resuming.MOST_WORDS, given=True)
        self.stopped = layout.add("play has stopped", [0], 0, 1, given=True)

    def function(self) -> Function:
        """Of the answer. It plays until the stack is empty, or play has stopped."""
        code, answer = Builder(), Var(-WIDEST, WIDEST)
        resumes = list(map(self._from_point, range(len(self.framed.points))))
        code.store(self.stopped, 0)
        with code.loop():
            code.break_if(build.or_(build.eq(load(self.top), 0), load(self.stopped)))
            self._call_one(code, self._popped(code), resumes, 0, answer)
        code.emit("return", 0)
        return Function("go on", (answer,), code.block)

    def _call_one(
        self, code: Builder, point: Expr, resumes: list[Function], first: int, answer: Var
    ) -> None:
        if len(resumes) > 1:
            half = len(resumes) // 2
            with code.when(build.lt(point, first + half)):
                self._call_one(code, point, resumes[:half], first, answer)
            with code.otherwise():
                self._call_one(code, point, resumes[half:], first + half, answer)
        elif resumes:
            code.assign(answer, code.call(resumes[0], read(answer)))

    def _popped(self, code: Builder) -> Expr:
        code.increase(self.top, -1)
        return code.keep(self.word(load(self.top)))

    def _from_point(self, number: int) -> Function:
        point, code, result = self.framed.points[number], Builder(), Var(-WIDEST, WIDEST)
        for var in reversed(point.saved):
            word = self._popped(code)
            code.assign(var, word if var.capacity is None else EMPTY)
            if var.capacity is not None:
                start = code.keep(build.sub(load(self.top), word))
                with code.range(start, load(self.top)) as n:
                    code.emit("append", read(var), self.word(n))
                code.store(self.top, start)
        again = self.again and point.stmt.op == "decide"
        if point.stmt.target and not again:
            least = 0 if point.stmt.op == "decide" else -WIDEST
            code.assign(point.stmt.target, read(result, least))
        return Function("resume", (result,), code.block + self.framed.rest(number, again=again))

    def push(self, code: Builder, stmt: Stmt, stack: Region, base: Expr) -> None:
        """Puts the statement's frame on the stack, which is the region from `base` on."""
        top = code.variable(load(self.top), 0, Resuming.MOST_WORDS)

        def put(value: Operand) -> None:
            code.store(stack, value, build.add(base, read(top)))
            code.assign(top, build.add(read(top), 1))

        for saved in stmt.saved:
            if saved.capacity is not None:
                with code.each(saved) as item:
                    put(item)
            put(saved if saved.capacity is None else build.length(saved))
        put(stmt.point or 0)
        code.store(self.top, read(top))

    def stop(self, code: Builder) -> None:
        """In a function that can wait. Its callers must have been given `call`."""
        code.store(self.stopped, 1)
        code.emit("return", 0)

    def call(self, code: Builder, stmt: Stmt) -> None:
        """A call from framed code. If play stops within it, the caller returns too."""
        code.emit("call", *stmt.args, target=stmt.target, detail=stmt.detail)
        if stmt.point is not None:
            with code.when(load(self.stopped)):
                code.emit("return", 0)
