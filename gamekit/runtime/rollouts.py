"""Plays a game in progress to its end, many times, at random."""

from __future__ import annotations

import contextlib
import math
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

from gamekit import limits
from gamekit.backends.machines import Machine, RulesFault
from gamekit.cells import WIDEST, Layout, Table
from gamekit.ir import build
from gamekit.ir.build import EMPTY, Builder, load, lookup, read
from gamekit.ir.calls import reachable, stack_needed
from gamekit.ir.frames import CHANCE, Framed
from gamekit.ir.nodes import Block, Bodies, Expr, Function, Stmt, Var, rewrite
from gamekit.ir.simplify import simplify
from gamekit.runtime.engines import compile_for
from gamekit.runtime.interpreter import CALLERS, OVER, POINT, SAVED, Interpreter
from gamekit.runtime.policies import RANDOM, Policies

# What a win is worth in whole numbers. Every share of it is one too.
_WHOLE_WIN = 2 * math.lcm(*range(1, limits.MAX_PLAYERS + 1))
# Room for every number that the limits allow, but not for every list to be full.
_MOST_FRAME_WORDS = limits.MAX_PROGRAM_SIZE * limits.MAX_RECURSION
# In a long game, random play drowns what one move did to the score. So it is also read this soon.
_ROUNDS_TO_EARLY_SCORE = 2


class Outlook(NamedTuple):
    """For each player, the mean `worth_of_result`, and the mean of the early and final scores.

    The scores are 0 if the spec has none.
    """

    results: Sequence[float]
    scores: Sequence[float]


def worth_of_result(has_won: bool, winners: int, players: int) -> float:
    """A lone win is 1 and a loss 0. A shared win lies between a lone one and a draw.

    An even split would make a cooperative game's win worth no more than its defeat.
    """
    if not winners:
        return 1 / max(players, 2)
    return (1 + 1 / winners) / 2 if has_won else 0.0


class Rollouts:
    """Threads may share this. Both engines give the same results for a seed."""

    def __init__(self, interpreter: Interpreter, engine: str) -> None:
        self.program = program = interpreter.program
        self.framed, most = interpreter.framed, program.nouns.most_players
        layout = Layout(program.layout.regions)
        self.policies = Policies(program, layout, [RANDOM])
        self.request = layout.add("seed, games, turn of the early score", [0] * 3, given=True)
        self.room = _frame_words(self.framed)
        self.frames = layout.add("frames", [()], -WIDEST, WIDEST, self.room, given=True)
        self.cursor = layout.add("place in frames", [0], 0, self.room, given=True)
        self.scores = layout.add("this game's scores, summed", [0] * most, given=True)
        self.readings = layout.add("readings of the scores", [0], 0, 2, given=True)
        self.read_scores = self._write_read_scores()
        self.totals = layout.add("wins, scores, draws, games", [0] * (2 * most + 2), given=True)
        bodies = dict(self.framed.bodies)
        resumes = [self._write_resume(number) for number in range(len(self.framed.points))]
        self.play = self._write_play(resumes)
        polled = [program.any_time.listing] if program.any_time else []
        ready: Bodies = {
            function: simplify(rewrite(body, self._unattended), function.params)
            for function, body in reachable([self.play, *polled], bodies).items()
        }
        self.compiled = compile_for(engine, program, layout, ready, [self.play])
        self._threads = threading.local()

    def _unattended(self, stmt: Stmt) -> Block | None:
        if stmt.op == "decide" and stmt.args[0].high == CHANCE:
            return self._by_chance(stmt)
        if stmt.op == "decide":
            return self.policies.answer(stmt)
        if stmt.op == "call":
            return [Stmt("call", stmt.args, stmt.target, detail=stmt.detail)]
        if stmt.op != "event":
            return None
        code = Builder()
        if stmt.detail.kind == "turn" and self.program.score:
            with code.when(build.eq(load(self.program.machinery.turn), load(self.request, 2))):
                code.call(self.read_scores)
        return code.block

    def _write_read_scores(self) -> Function:
        code, score, machinery = Builder(), self.program.score, self.program.machinery
        if score:
            with code.range(0, load(machinery.player_count)) as player:
                for meter in (machinery.stop, machinery.steps, machinery.depth):
                    code.store(meter, 0)
                code.increase(self.scores, code.call(score, player), player)
        code.increase(self.readings)
        code.emit("return", 0)
        return Function("read the scores", body=code.block)

    def _by_chance(self, decide: Stmt) -> Block:
        """With manual chance a roll is a decision, whose answer is a place in its menu."""
        assert decide.target
        code = Builder()
        code.block += decide.blocks[0]
        results = build.length(decide.args[1])
        code.assign(decide.target, code.chance(load(self.policies.streams), 0, results, None))
        return code.block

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
        code, most = Builder(), self.program.nouns.most_players
        with code.range(0, load(self.request, 1)) as game:
            code.emit("restore")
            self.policies.seed(code, code.keep(build.mix(load(self.request, 0), game)), most)
            code.store(self.cursor, 0)
            code.store(self.readings, 0)
            for player in range(most):
                code.store(self.scores, 0, player)
            result = code.variable(0)
            with code.loop():
                code.break_if(build.le(build.length(load(self.frames)), load(self.cursor)))
                point = self._next_word(code)
                for number, resume in enumerate(resumes):
                    with code.when(build.eq(point, number)):
                        code.assign(result, code.call(resume, read(result)))
            self._add_to_totals(code)
        code.emit("return", 0)
        return Function("play", body=code.block)

    def _add_to_totals(self, code: Builder) -> None:
        program = self.program
        machinery, most = program.machinery, program.nouns.most_players
        # The scores come first, so that a fault in one leaves the totals whole.
        code.call(self.read_scores)
        with code.when(build.lt(load(self.readings), 2)):
            code.call(self.read_scores)
        winners = code.variable(0, 0, most)
        with code.range(0, most) as player:
            code.assign(winners, build.add(read(winners), load(machinery.won, player)))
        shares = Table(round(_WHOLE_WIN * worth_of_result(True, n, most)) for n in range(most + 1))
        share = code.keep(lookup(shares, read(winners)))
        with code.range(0, load(machinery.player_count)) as player:
            code.increase(self.totals, build.mul(share, load(machinery.won, player)), player)
            code.increase(self.totals, load(self.scores, player), build.add(player, most))
        code.increase(self.totals, build.eq(read(winners), 0), 2 * most)
        code.increase(self.totals, 1, 2 * most + 1)

    def run(self, cells: Sequence[Any], games: int, seed: int) -> Outlook | None:
        """A fault in the rules ends the batch. Gives None if no game had finished by then."""
        frames = _flat_frames(cells)
        if len(frames) > self.room:
            return None
        if not hasattr(self._threads, "machine"):
            self._threads.machine = self.compiled.machine()
        machine: Machine = self._threads.machine
        machinery, most = self.program.machinery, self.program.nouns.most_players
        players = cells[machinery.player_count.start]
        soon = cells[machinery.turn.start] + _ROUNDS_TO_EARLY_SCORE * players + 1
        machine.start_from(cells)
        machine.write(self.frames, [frames])
        machine.write(self.request, [seed, games, soon])
        machine.write(self.totals, self.totals.initial)
        with contextlib.suppress(RulesFault):
            machine.run(self.play)
        *totals, draws, finished = machine.read(self.totals, len(self.totals.initial))
        if not finished:
            return None
        drawn = draws * worth_of_result(False, 0, players)
        return Outlook(
            [(total / _WHOLE_WIN + drawn) / finished for total in totals[:players]],
            [total / 2 / finished for total in totals[most : most + players]],
        )


def _frame_words(framed: Framed) -> int:
    words = dict.fromkeys(framed.bodies, 0)
    for point in framed.points:
        size = 1 + sum(1 + (var.capacity or 0) for var in point.saved)
        words[point.function] = max(words[point.function], size)
    return min(max(1, *stack_needed(framed.bodies, words.__getitem__).values()), _MOST_FRAME_WORDS)


def _flat_frames(cells: Sequence[Any]) -> tuple[int, ...]:
    words: list[int] = []
    frame, start = cells[Layout.FRAME], SAVED
    while frame is not OVER:
        words.append(frame[POINT])
        for value in frame[start:]:
            words += [value] if isinstance(value, int) else [len(value), *value]
        frame, start = frame[CALLERS], CALLERS + 1
    return tuple(words)
