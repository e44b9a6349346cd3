"""Plays many games from the start, with bots in IR, and gives a row of numbers for each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gamekit.engine.machines import compile_for
from gamekit.engine.policies import Policies
from gamekit.engine.python_code import RulesFault
from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup, read
from gamekit.ir.generator import mix
from gamekit.ir.nodes import Block, Expr, Function, Layout, Stmt, Table, rewrite
from gamekit.ir.optimise import constant_regions, optimise
from gamekit.model.program import Fault, Program

MOST_GAMES_A_RUN = 8_192
# `winners` has a bit for each position: the order of first turns.
COLUMNS = ("turns", "decisions", "end", "winners")
INTERRUPTED = Fault("interrupted", "the run was stopped", None)


def game_seed(seed: int, index: int) -> int:
    """The seed that plays game `index` of a run again, given to `game.start`."""
    return mix(seed, index)


@dataclass(frozen=True)
class Rows:
    """Games `first` and on, column by column. `fault` is what stopped the next game, if any."""

    first: int
    count: int
    columns: dict[str, Sequence[int]]
    fault: Fault | None


class Bulk:
    """The game compiled for one table: a player count, and a bot for each player."""

    def __init__(self, program: Program, bots: Sequence[str], engine: str) -> None:
        self.program, self.players = program, len(bots)
        layout = Layout(program.layout.regions)
        self.policies = Policies(program, layout, bots)
        self.seated = [self.policies.bots.index(bot) for bot in bots]
        self.request = layout.add("seed, first game, games", [0] * 3, given=True)
        self.done = layout.add("games done", [0], 0, MOST_GAMES_A_RUN, given=True)
        self.interrupt = layout.add("interrupt", [0], 0, 1, given=True)
        self.decisions = layout.add("decisions made", [0], 0, 2**50, given=True)
        self.position = layout.add("position of", [0] * self.players, -1, self.players, given=True)
        self.placed = layout.add("players placed", [0], 0, self.players, given=True)
        self.columns = {
            name: layout.add(name, [0] * MOST_GAMES_A_RUN, given=True) for name in COLUMNS
        }
        self.play = self._write_play()
        bodies = {f: rewrite(body, self._unattended) for f, body in program.bodies.items()}
        constants = constant_regions(program.bodies, program.layout.regions)
        constants[program.machinery.player_count] = Table([self.players])
        bodies = optimise(bodies, [self.play], constants, program.machinery.stop)
        self.compiled = compile_for(engine, program, layout, bodies, [self.play])

    def _unattended(self, stmt: Stmt) -> Block | None:
        code = Builder()
        if stmt.op == "decide":
            code.increase(self.decisions)
            return self.policies.answer(stmt, code.block)
        if (
            stmt.op == "store"
            and stmt.detail is self.program.machinery.steps
            and stmt.args[1].op == "const"
        ):
            code.block.append(stmt)
            self._heed_interrupt(code)
        elif stmt.op != "event":
            return None
        elif stmt.detail.kind == "turn":
            self._heed_interrupt(code)
            self._place(code, stmt.args[0])
        return code.block

    def _heed_interrupt(self, code: Builder) -> None:
        with code.when(load(self.interrupt)):
            code.emit("fault", detail=INTERRUPTED)

    def _place(self, code: Builder, player: Expr) -> None:
        with code.when(build.lt(load(self.position, player), 0)):
            code.store(self.position, load(self.placed), player)
            code.increase(self.placed)

    def _write_play(self) -> Function:
        code, machinery = Builder(), self.program.machinery
        with code.range(0, load(self.request, 2)) as row:
            code.emit("restore")
            seed = code.keep(
                build.mix(load(self.request, 0), build.add(load(self.request, 1), row))
            )
            self.policies.seed(code, seed, self.players)
            for region in (self.decisions, self.placed):
                code.store(region, 0)
            for player in range(self.players):
                code.store(self.position, -1, player)
            code.emit("play", detail=self.program.main)
            winners = code.variable(0, 0, 2**self.players)
            bits = Table(2**n for n in range(self.players))
            with code.range(0, self.players) as person:
                self._place(code, person)
                bit = lookup(bits, load(self.position, person))
                code.assign(
                    winners, build.add(read(winners), build.mul(bit, load(machinery.won, person)))
                )
            values = load(machinery.turn), load(self.decisions), load(machinery.end), read(winners)
            for region, value in zip(self.columns.values(), values, strict=True):
                code.store(region, value, row)
            code.increase(self.done)
        code.emit("return", 0)
        return Function("play", body=code.block)


class Runner:
    """One thread's machine for a Bulk."""

    def __init__(self, bulk: Bulk) -> None:
        self.bulk, self.machine = bulk, bulk.compiled.machine()
        self.machine.start_from(bulk.program.first_cells(bulk.players, 0))
        self.machine.write(bulk.policies.seated, bulk.seated)

    def interrupt(self) -> None:
        """Any thread may call this. The run then ends with the fault `INTERRUPTED`."""
        self.machine.write(self.bulk.interrupt, [1])

    def play(self, seed: int, first: int, games: int) -> Iterator[Rows]:
        """Each Rows is valid until the next is asked for. A game that faults is skipped."""
        bulk, stop = self.bulk, first + games
        while first < stop:
            self.machine.write(bulk.request, [seed, first, min(stop - first, MOST_GAMES_A_RUN)])
            self.machine.write(bulk.done, [0])
            fault = None
            try:
                self.machine.run(bulk.play)
            except RulesFault as error:
                fault = error.fault
            count = self.machine.read(bulk.done, 1)[0]
            columns = {name: self.machine.read(each, count) for name, each in bulk.columns.items()}
            yield Rows(first, count, columns, fault)
            if fault is INTERRUPTED:
                return
            first += count + (fault is not None)
