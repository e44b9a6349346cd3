"""Plays many games from the start, with bots in IR. It gives a row for each game, and totals.

The totals are kept in IR, so that a caller who wants no rows does nothing for each game.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout, Region, Table
from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup, read
from gamekit.ir.generator import mix
from gamekit.ir.nodes import Block, Expr, Function, Stmt, rewrite
from gamekit.ir.optimise import constant_regions, optimise
from gamekit.model.program import TURN_LIMIT, Fault, Program
from gamekit.runtime.detail import Detail
from gamekit.runtime.engines import compile_for
from gamekit.runtime.policies import Policies, Script
from gamekit.runtime.results import MOST_GAMES_A_RUN, WHOLE, ResultTable, Sums
from gamekit.runtime.seating import seat_bots
from gamekit.runtime.turn_order import TurnOrder

INTERRUPTED = Fault("interrupted", "the run was stopped", None)
SHARED_SCORE = "shared score"
# A spreadsheet keeps 15 digits of a number.
_FIRST_SEEDS = 9 * 10**14


def game_seed(seed: int, index: int) -> int:
    """The seed that plays game `index` of a run again, given to `game.start`."""
    return mix(seed, 0) % _FIRST_SEEDS + index


@dataclass(frozen=True)
class Rows:
    """Games `first` and on, column by column. `fault` is what stopped the next game, if any.

    The columns are `turns`, `decisions`, `end`, and `winners`, which has a bit for each position
    (see `turn_order`). `bot NAME` is the share of the win of each of several bots. With teams,
    `position N` is the share of the win of that position's team, and `team N` that of each team.
    """

    first: int
    count: int
    columns: dict[str, Sequence[int]]
    fault: Fault | None


@dataclass(frozen=True)
class Totals:
    """Of every game that a Runner has finished."""

    # How many games had each number of turns, and each end.
    lengths: dict[int, int]
    ends: dict[int, int]
    # The first such game. One that met the turn limit is no example of its length.
    first_of_length: dict[int, int]
    first_of_end: dict[int, int]
    # A sum and a sum of squares for each of `Bulk.summed`.
    sums: dict[str, tuple[int, int]]


class Bulk:
    """The game compiled for one table: a player count, and a bot for each player.

    With `rotate` the bots change places each game. With `scripted` they are only names:
    the moves come from `Runner.follow`.
    """

    def __init__(
        self,
        program: Program,
        bots: Sequence[str],
        engine: str,
        *,
        rotate: bool = False,
        detail: bool = False,
        scripted: bool = False,
    ) -> None:
        self.program, self.players = program, len(bots)
        layout = Layout(program.layout.regions)
        self.results = results = ResultTable(layout)
        self.policies = Policies(program, layout, bots)
        self.script = Script(layout, program.machinery.asked) if scripted else None
        self.seated = [self.policies.bots.index(bot) for bot in bots]
        self.mixed = self.policies.bots if len(self.policies.bots) > 1 else []
        self.rotate = rotate and bool(self.mixed)
        self.request = results.counters("seed of game 0, first game, games", 3)
        self.interrupt = layout.add("interrupt", [0], 0, 1, given=True)
        self.decisions = layout.add("decisions made", [0], 0, 2**31, given=True)
        self.order = TurnOrder(program, layout, self.players)
        self.position = self.order.position
        self.summed = [
            "decisions",
            *(f"position {n}" for n in range(self.players)),
            *(f"bot {name}" for name in self.mixed),
            *(f"team {n}" for n in range(self.order.teams)),
            "starter",
            "starter is not 1st",
            *(["won"] if program.nouns.teams else []),
        ]
        self.sums = Sums(results, "results", len(self.summed))
        self.longest = results.counters("most turns")
        self.lengths, self.first_of_length = self._tally("length", program.nouns.turn_limit + 1)
        self.ends, self.first_of_end = self._tally("end", len(program.ends))
        self.detail = Detail(program, results, self.players, self.position) if detail else None
        self.play = self._write_play()
        bodies = {f: rewrite(body, self._unattended) for f, body in program.bodies.items()}
        constants = constant_regions(program.bodies, program.layout.regions)
        constants[program.machinery.player_count] = Table([self.players])
        bodies = optimise(bodies, [self.play], constants, program.machinery.stop)
        self.compiled = compile_for(engine, program, layout, bodies, [self.play])

    def _tally(self, name: str, size: int) -> tuple[Region, Region]:
        """A count for each value, and its first game, from 1."""
        return self.results.counters(f"games by {name}", size), self.results.counters(name, size)

    def _unattended(self, stmt: Stmt) -> Block | None:
        code = Builder()
        if stmt.op == "decide":
            code.increase(self.decisions)
            self._place(code, stmt)
            answer = (self.script or self.policies).answer(stmt, code.block)
            return answer + (self.detail.decided(stmt) if self.detail else [])
        if (
            stmt.op == "store"
            and stmt.detail is self.program.machinery.steps
            and stmt.args[1].op == "const"
        ):
            code.block.append(stmt)
            self._heed_interrupt(code)
            return code.block
        if stmt.op != "event":
            return None
        if stmt.detail.kind == "turn":
            self._heed_interrupt(code)
            self._place(code, stmt)
        return code.block + (self.detail.noticed(stmt) if self.detail else [])

    def _heed_interrupt(self, code: Builder) -> None:
        with code.when(load(self.interrupt)):
            code.emit("fault", detail=INTERRUPTED)

    def _place(self, code: Builder, turn_or_decision: Stmt) -> None:
        if turn_or_decision.op == "decide":
            self.order.deciding(code, turn_or_decision)
        else:
            self.order.turn_began(code, turn_or_decision.args[0])

    def _write_play(self) -> Function:
        code = Builder()
        with code.range(0, load(self.request, 2)) as row:
            code.emit("restore")
            index = code.keep(build.add(load(self.request, 1), row))
            seed = code.keep(build.add(load(self.request, 0), index))
            self.policies.seed(code, seed, self.players)
            code.store(self.decisions, 0)
            self.order.begin(code)
            if self.rotate:
                seat_bots(code, self.policies.seated, self.seated, index, self.program.nouns.teams)
            if self.detail:
                self.detail.begin(code)
            code.emit("play", detail=self.program.main)
            self.order.finish(code)
            # The detail can still fault, so it comes before anything is added to a total.
            if self.detail:
                self.detail.finish(code)
            self._record_score(code)
            self._record_length(code, index)
            self._record_winners(code)
            code.increase(self.results.rows)
        code.emit("return", 0)
        return Function("play", body=code.block)

    def _record_score(self, code: Builder) -> None:
        """With no rivals the score is the result. The column has the players' average."""
        program, total = self.program, code.variable(0)
        if program.score is None or program.has_rivals(self.players):
            return
        with code.range(0, self.players) as person:
            for meter in (program.machinery.steps, program.machinery.depth):
                code.store(meter, 0)
            code.assign(total, build.add(read(total), code.call(program.score, person)))
        self.results.write(code, SHARED_SCORE, build.div(read(total), self.players))

    def _record_length(self, code: Builder, index: Expr) -> None:
        machinery = self.program.machinery
        turns, end, decisions = (
            code.keep(load(each)) for each in (machinery.turn, machinery.end, self.decisions)
        )
        for column, value in (("turns", turns), ("decisions", decisions), ("end", end)):
            self.results.write(code, column, value)
        self.sums.add(code, decisions, 0)
        code.store(self.longest, build.larger(load(self.longest), turns))
        code.increase(self.lengths, 1, turns)
        code.increase(self.ends, 1, end)
        new_length = build.eq(load(self.first_of_length, turns), 0)
        with code.when(build.and_(new_length, build.ne(end, TURN_LIMIT))):
            code.store(self.first_of_length, build.add(index, 1), turns)
        with code.when(build.eq(load(self.first_of_end, end), 0)):
            code.store(self.first_of_end, build.add(index, 1), end)

    def _record_winners(self, code: Builder) -> None:
        players, won = self.players, self.program.machinery.won
        count, mask = code.variable(0, 0, players), code.variable(0, 0, 2**players)
        bits = Table(2**n for n in range(players))
        with code.range(0, players) as person:
            bit = build.mul(lookup(bits, load(self.position, person)), load(won, person))
            code.assign(mask, build.add(read(mask), bit))
            code.assign(count, build.add(read(count), load(won, person)))
        self.results.write(code, "winners", read(mask))
        parts = Table([0, *(WHOLE // n for n in range(1, players + 1))])
        part = code.keep(lookup(parts, read(count)))
        own_part = self._record_teams(code, parts) if self.program.nouns.teams else part
        with code.range(0, players) as person:
            share = code.keep(build.mul(own_part, load(won, person)))
            self.sums.add(code, share, code.keep(build.add(load(self.position, person), 1)))
        starter = code.keep(build.larger(load(self.order.starter), 0))
        for name, value in (
            ("starter", build.mul(own_part, load(won, starter))),
            ("starter is not 1st", build.smaller(load(self.position, starter), 1)),
        ):
            self.sums.add(code, code.keep(value), self.summed.index(name))
        for n, name in enumerate(self.mixed):
            total = code.variable(0, 0, WHOLE)
            with code.range(0, players) as person:
                own = build.eq(load(self.policies.seated, person), n)
                with code.when(build.and_(own, load(won, person))):
                    code.assign(total, build.add(read(total), part))
            self.results.write(code, f"bot {name}", read(total))
            self.sums.add(code, read(total), 1 + players + n)

    def _record_teams(self, code: Builder, parts: Table) -> Expr:
        """Partners each have their team's whole share, or a small team would seem favoured."""
        won = self.program.machinery.won
        # The first players are one from each team.
        sides = code.variable(0, 0, self.players)
        for team in range(min(self.program.nouns.teams, self.players)):
            code.assign(sides, build.add(read(sides), load(won, team)))
        part = code.keep(lookup(parts, read(sides)))
        self.sums.add(code, code.keep(build.smaller(read(sides), 1)), len(self.summed) - 1)
        for position in range(self.players):
            with (
                code.range(0, self.players) as person,
                code.when(build.eq(load(self.position, person), position)),
            ):
                self.results.write(code, f"position {position}", build.mul(part, load(won, person)))
        for position in range(self.order.teams):
            with (
                code.range(0, self.order.teams) as each,
                code.when(build.eq(load(self.order.team_position, each), position)),
            ):
                share = code.keep(build.mul(part, load(won, each)))
                self.results.write(code, f"team {position}", share)
                self.sums.add(code, share, self.summed.index(f"team {position}"))
        return part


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
        bulk, results, stop = self.bulk, self.bulk.results, first + games
        while first < stop:
            request = [game_seed(seed, 0), first, min(stop - first, MOST_GAMES_A_RUN)]
            self.machine.write(bulk.request, request)
            self.machine.write(results.rows, [0])
            fault = None
            try:
                self.machine.run(bulk.play)
            except RulesFault as error:
                fault = error.fault
            count = self.machine.read(results.rows, 1)[0]
            columns = {
                name: self.machine.read(each, count) for name, each in results.columns.items()
            }
            yield Rows(first, count, columns, fault)
            if fault is INTERRUPTED:
                return
            first += count + (fault is not None)

    def follow(self, seed: int, index: int, moves: Sequence[int]) -> Rows:
        """Plays again one game whose action ids are known. The Bulk must be `scripted`."""
        assert self.bulk.script
        self.machine.write(self.bulk.script.moves, [tuple(moves)])
        self.machine.write(self.bulk.script.made, [0])
        return next(self.play(seed, index, 1))

    def totals(self) -> Totals:
        bulk, lengths = self.bulk, self.machine.read(self.bulk.longest, 1)[0] + 1

        def nonzero(region: Region, size: int, less: int = 0) -> dict[int, int]:
            cells = self.machine.read(region, size)
            return {n: cells[n] - less for n in compress(range(size), cells)}

        return Totals(
            nonzero(bulk.lengths, lengths),
            nonzero(bulk.ends, len(bulk.program.ends)),
            nonzero(bulk.first_of_length, lengths, 1),
            nonzero(bulk.first_of_end, len(bulk.program.ends), 1),
            dict(zip(bulk.summed, bulk.sums.read(self.machine), strict=True)),
        )
