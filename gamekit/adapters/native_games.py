"""Steps many games on the native engine, which writes their observations and masks too."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamekit import limits
from gamekit.adapters import tables
from gamekit.adapters.native_observations import ObservationWriter
from gamekit.adapters.tables import Failure, Table
from gamekit.cells import Region, zeros
from gamekit.cells import Table as Constants
from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup, read
from gamekit.ir.generator import MASK
from gamekit.ir.nodes import Expr, Function, Stmt, Var
from gamekit.model.program import TURN_LIMIT, Fault
from gamekit.runtime.interface import (
    RANDOM,
    NativeUnavailable,
    RulesFault,
    Stepping,
    beyond_memory,
    compiled,
    score_now,
)

_NO_DECISION = Fault("no-decision", "no deal led to a decision", None)


def _check_it_can(table: Table) -> None:
    program = compiled(table.game).program
    reason = beyond_memory(program)
    for name in table.opponents:
        if name != RANDOM and name not in program.strategies:
            reason = f"the `{name}` bot"
    if program.any_time and (table.opponents or program.has_sealed_answers):
        reason = "any-time actions among bots or sealed answers"
    if reason:
        raise NativeUnavailable(f"only a State can follow {reason}")


class _Code(Stepping):
    def __init__(self, table: Table) -> None:
        _check_it_can(table)
        game, size, players = compiled(table.game), table.size, table.players
        super().__init__(game.program, players, size, table.opponents)
        self.table = table
        self.writer = ObservationWriter(self.layout, table.encoder.layout, game.scores_are_public)
        self.end_kept()
        self.writer.add_output(self.layout, self.game, size)
        self.ids = self._output("ids", 1, tables.STAY, limits.MAX_ACTIONS)
        self.seeds, self.mask = (
            self._output("seeds", 1, 0, MASK),
            self._output("masks", table.actions),
        )
        self.player, self.ended = (
            self._output(name, 1, 0, players + 2) for name in ("who", "ended")
        )
        self.won = self._output("won", players)
        self.scores = self._output("scores", players, -limits.MAX_NUMBER, limits.MAX_NUMBER)
        # They outlast a fault: how many deals this game has been given in this step.
        self.deals = self.layout.add("deals", [0], 0, tables.MOST_DEALS, given=True)
        self.observe = self.writer.function(self.is_waiting, self._own(self.player), self._score)
        self.prepare, self.step = self._write_prepare(), self._write_step()
        self.compile(self.prepare, self.step)

    def _output(self, name: str, each: int, low: int = 0, high: int = 1) -> Region:
        # A region of only a few cells would have a whole word for each.
        return self.layout.add(name, zeros(max(16, each * self.size)), low, high, given=True)

    def _own(self, region: Region) -> Expr:
        return load(region, load(self.game))

    def _score(self, code: Builder, player: Expr) -> Expr:
        return score_now(code, self.program, player)

    def before_listing(self, code: Builder) -> None:
        self.writer.before_listing(code)

    def notice(self, code: Builder, event: Stmt) -> None:
        self.writer.notice(code, event)

    def waits(self, code: Builder, player: Expr, menu: Expr) -> None:
        code.store(self.player, player, load(self.game))
        row = code.keep(build.mul(load(self.game), self.table.actions))
        with code.each(menu) as id:
            code.store(self.mask, 1, build.add(row, id))

    def _write_prepare(self) -> Function:
        code = Builder()
        code.emit("restore")
        self.writer.memory.begin(code)
        code.emit("save", 0)
        code.emit("return", 0)
        return Function("prepare", body=code.block)

    def _write_step(self) -> Function:
        code, deal = Builder(), self._write_deal()
        with code.range(load(self.game), self.size) as game:
            code.store(self.game, game)
            id = code.variable(self._own(self.ids), tables.STAY, limits.MAX_ACTIONS)
            with code.when(build.ne(read(id), tables.STAY)):
                with code.when(build.le(0, read(id))):
                    self.go_on(code, read(id))
                    with code.when(build.not_(self.is_waiting)):
                        self._finish(code)
                        code.assign(id, tables.DEAL_NEXT if self.table.restarts else 0)
                with code.when(build.lt(read(id), 0)):
                    code.call(deal, build.select(build.eq(read(id), tables.DEAL), 0, 1))
                code.call(self.observe, self._own(self.player))
                self.put_by(code)
                code.store(self.deals, 0)
        code.emit("return", 0)
        return Function("step", body=code.block)

    def _finish(self, code: Builder) -> None:
        machinery, game = self.program.machinery, load(self.game)
        with code.range(0, self.players) as player:
            at = code.keep(build.add(build.mul(game, self.players), player))
            code.store(self.won, load(machinery.won, player), at)
            if self.program.score:
                code.store(self.scores, self._score(code, player), at)
        is_cut_short = build.eq(load(machinery.end), TURN_LIMIT)
        code.store(
            self.ended, build.select(is_cut_short, tables.TRUNCATED, tables.TERMINATED), game
        )

    def _write_deal(self) -> Function:
        code, moves_on, table = Builder(), Var(0, 1), self.table
        with code.loop():
            with code.when(build.le(tables.MOST_DEALS, load(self.deals))):
                code.emit("fault", detail=_NO_DECISION)
            code.increase(self.deals)
            with code.when(read(moves_on)):
                following = build.mix(self._own(self.seeds), tables.NEXT_SEED)
                code.store(self.seeds, following, load(self.game))
            code.assign(moves_on, 1)
            code.emit("restore")
            seed = code.keep(self._own(self.seeds))
            if table.opponents:
                by_seed = build.mod(build.mod(seed, 2**32), self.players)
                code.store(self.learner, by_seed if table.learner is None else table.learner)
                bots = Constants(map(self.policies.bots.index, table.opponents))
                with code.range(0, self.players - 1) as n:
                    player = build.mod(build.add(build.add(load(self.learner), n), 1), self.players)
                    code.store(self.policies.seated, lookup(bots, n), player)
            self.start(code, seed)
            code.break_if(self.is_waiting)
        code.emit("return", 0)
        return Function("deal", (moves_on,), code.block)


class NativeGames:
    """Raises `NativeUnavailable` if the native engine cannot play these games, or is not there."""

    def __init__(self, table: Table) -> None:
        game, size = compiled(table.game), table.size
        self._table = table
        self._code = code = game.once((_Code, table), lambda: _Code(table))
        self._machine = code.compiled.machine()
        self._machine.start_from(game.program.first_cells(table.players, 0))
        self._machine.run(code.prepare)
        self._ids, self.player, self.ended = map(self._array, (code.ids, code.player, code.ended))
        self.seeds = self._array(code.seeds).view(np.uint64)
        self.mask = self._array(code.mask, table.actions).view(np.bool_)
        self.won, self.scores = (
            self._array(each, table.players) for each in (code.won, code.scores)
        )
        self._narrow = self._array(code.writer.narrow, len(table.encoder.low))
        self._wide = self._array(code.writer.wide, len(code.writer.wide_places))
        self._cursor, self._deals = (
            np.asarray(self._machine.read(each, 1)) for each in (code.game, code.deals)
        )
        # The wide places as runs: from where among them, how many, and to where.
        self._runs: list[list[int]] = []
        for n, place in enumerate(code.writer.wide_places):
            if self._runs and self._runs[-1][2] + self._runs[-1][1] == place:
                self._runs[-1][1] += 1
            else:
                self._runs.append([n, 1, place])
        assert self._narrow.shape == (size, len(table.encoder.low))

    def _array(self, region: Region, width: int | None = None) -> NDArray[Any]:
        """The machine's own memory."""
        size = self._table.size
        numbers = np.asarray(self._machine.read(region, size * (width or 1)))
        return numbers.reshape(size, width) if width else numbers

    def advance(self, ids: NDArray[np.int64]) -> list[Failure]:
        self._ids[:], self._cursor[0], self._deals[0] = ids, 0, 0
        self.ended.fill(tables.GOES_ON)
        self._clear(slice(None) if ids.min() > tables.STAY else ids != tables.STAY)
        failures: list[Failure] = []
        while True:
            try:
                self._machine.run(self._code.step)
                return failures
            except RulesFault as error:
                if error.fault is _NO_DECISION:
                    raise self._table.no_decision() from None
                game, in_move = int(self._cursor[0]), not self._deals[0]
                failures.append(Failure(game, int(self.seeds[game]), in_move, error))
                self._clear(game)
                if in_move:
                    self.ended[game] = tables.TRUNCATED
                is_left = in_move and not self._table.restarts
                self._ids[game] = tables.STAY if is_left else tables.DEAL_NEXT

    def _clear(self, rows: Any) -> None:
        self._narrow[rows] = self._wide[rows] = self.mask[rows] = 0

    def observation(self) -> NDArray[np.float32]:
        vectors = self._narrow.astype(np.float32)
        for start, count, place in self._runs:
            vectors[:, place : place + count] = self._wide[:, start : start + count]
        turn, limit = self._code.writer.wide_places[0], self._code.program.nouns.turn_limit
        vectors[:, turn] = self._wide[:, 0] / limit
        return vectors
