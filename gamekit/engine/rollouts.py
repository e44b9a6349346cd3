"""Plays a game in progress to its end, many times, at random."""

from __future__ import annotations

import math
import threading
from collections.abc import Sequence
from typing import Any

from gamekit.engine.interpreter import CALLERS, OVER, POINT, SAVED, Interpreter
from gamekit.engine.machines import Machine, compile_for
from gamekit.engine.policies import RANDOM, Policies
from gamekit.engine.python_code import RulesFault
from gamekit.ir import build
from gamekit.ir.build import EMPTY, Builder, load, read
from gamekit.ir.calls import reachable
from gamekit.ir.nodes import WIDEST, Block, Bodies, Expr, Function, Layout, Stmt, Var, rewrite
from gamekit.ir.simplify import simplify
from gamekit.model.program import Fault

# Any number of winners, up to the most players, divides this.
_WHOLE_WIN = math.lcm(*range(1, 17))
_MOST_FRAME_WORDS = 100_000


class Rollouts:
    """Threads may share this. It raises `RulesFault` if the rules go wrong in a rollout."""

    def __init__(self, interpreter: Interpreter, engine: str) -> None:
        self.program = program = interpreter.program
        self.framed, most = interpreter.framed, program.nouns.most_players
        layout = Layout(program.layout.regions)
        self.policies = Policies(program, layout, [RANDOM])
        self.request = layout.add("seed, games", [0, 0], given=True)
        self.frames = layout.add("frames", [()], -WIDEST, WIDEST, _MOST_FRAME_WORDS, given=True)
        self.cursor = layout.add("place in frames", [0], 0, _MOST_FRAME_WORDS, given=True)
        self.totals = layout.add("wins, then scores", [0] * 2 * most, given=True)
        bodies = dict(self.framed.bodies)
        resumes = [self._write_resume(number) for number in range(len(self.framed.points))]
        self.play = self._write_play(resumes)
        ready: Bodies = {
            function: simplify(rewrite(body, self._unattended), function.params)
            for function, body in reachable([self.play], bodies).items()
        }
        self.compiled = compile_for(engine, program, layout, ready, [self.play])
        self._threads = threading.local()

    def _unattended(self, stmt: Stmt) -> Block | None:
        if stmt.op == "decide":
            return self.policies.answer(stmt)
        if stmt.op == "call":
            return [Stmt("call", stmt.args, stmt.target, detail=stmt.detail)]
        return [] if stmt.op == "event" else None

    def _next_word(self, code: Builder) -> Expr:
        word = code.keep(build.item(load(self.frames), load(self.cursor)))
        code.increase(self.cursor)
        return word

    def _write_resume(self, number: int) -> Function:
        point, code, result = self.framed.points[number], Builder(), Var(-WIDEST, WIDEST)
        for var in point.saved:
            code.assign(var, self._next_word(code) if var.capacity is None else EMPTY)
            if var.capacity is not None:
                with code.range(0, self._next_word(code)):
                    code.emit("append", read(var), self._next_word(code))
        decides = point.stmt.op == "decide"
        if point.stmt.target and not decides:
            code.assign(point.stmt.target, read(result))
        return Function("resume", (result,), code.block + self.framed.rest(number, again=decides))

    def _write_play(self, resumes: list[Function]) -> Function:
        code, program = Builder(), self.program
        machinery, most = program.machinery, program.nouns.most_players
        with code.range(0, load(self.request, 1)) as game:
            code.emit("restore")
            self.policies.seed(code, code.keep(build.mix(load(self.request, 0), game)), most)
            code.store(self.cursor, 0)
            result = code.variable(0)
            with code.loop():
                code.break_if(build.le(build.length(load(self.frames)), load(self.cursor)))
                point = self._next_word(code)
                for number, resume in enumerate(resumes):
                    with code.when(build.eq(point, number)):
                        code.assign(result, code.call(resume, read(result)))
            for meter in (machinery.stop, machinery.steps, machinery.depth):
                code.store(meter, 0)
            winners = code.variable(0, 0, most)
            with code.range(0, most) as player:
                code.assign(winners, build.add(read(winners), load(machinery.won, player)))
            share = code.keep(build.div(_WHOLE_WIN, build.larger(read(winners), 1)))
            with code.range(0, load(machinery.player_count)) as player:
                won = load(machinery.won, player)
                code.increase(self.totals, build.mul(share, won), player)
                score = code.call(program.score, player) if program.score else won
                code.increase(self.totals, score, build.add(player, most))
        code.emit("return", 0)
        return Function("play", body=code.block)

    def _flat_frames(self, cells: Sequence[Any]) -> tuple[int, ...]:
        words: list[int] = []
        frame, start = cells[Layout.FRAME], SAVED
        while frame is not OVER:
            words.append(frame[POINT])
            for value in frame[start:]:
                words += [value] if isinstance(value, int) else [len(value), *value]
            frame, start = frame[CALLERS], CALLERS + 1
        if len(words) > _MOST_FRAME_WORDS:
            raise RulesFault(Fault("too-big", "the rules in progress hold too many lists", None))
        return tuple(words)

    def run(self, cells: Sequence[Any], games: int, seed: int) -> tuple[list[float], list[float]]:
        """Each player's mean share of the win, and mean score."""
        if not hasattr(self._threads, "machine"):
            self._threads.machine = self.compiled.machine()
        machine: Machine = self._threads.machine
        most, players = (
            self.program.nouns.most_players,
            cells[self.program.machinery.player_count.start],
        )
        machine.start_from(cells)
        machine.write(self.frames, [self._flat_frames(cells)])
        machine.write(self.request, [seed, games])
        machine.write(self.totals, [0] * 2 * most)
        machine.run(self.play)
        totals = machine.read(self.totals, 2 * most)
        wins = [total / _WHOLE_WIN / games for total in totals[:players]]
        return wins, [total / games for total in totals[most : most + players]]
