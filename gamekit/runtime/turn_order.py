"""Gives each player and team a position, before anybody's choice can bear on it.

A position is a seat, counted in the direction of play from whoever has the first turn. If there is
a choice to make before that turn, it is counted from whoever is by then due to start, or else
from whoever makes the choice. The order in which turns then come will not do: where the winner of
a trick leads next, it is a result of play.
"""

from __future__ import annotations

from gamekit.cells import Layout
from gamekit.ir import build
from gamekit.ir.build import Builder, load, read
from gamekit.ir.nodes import Expr, Function, Stmt, Var
from gamekit.model.nouns import NONE
from gamekit.model.program import Program


class TurnOrder:
    def __init__(self, program: Program, layout: Layout, players: int) -> None:
        self.machinery, self.players = program.machinery, players
        self.teams = teams = program.nouns.teams if 1 < program.nouns.teams < players else 0
        last = players - 1
        self.position = layout.add("position of", [0] * players, 0, last, given=True)
        self.team_position = layout.add("position of team", [0] * (teams or 1), 0, last, given=True)
        self.is_settled = layout.add("positions are settled", [0], 0, 1, given=True)
        self.starter = layout.add("first to have a turn", [NONE], NONE, last, given=True)
        self.settle = self._write_settle()

    def begin(self, code: Builder) -> None:
        code.store(self.is_settled, 0)
        code.store(self.starter, NONE)

    def turn_began(self, code: Builder, player: Expr) -> None:
        with code.when(build.lt(load(self.starter), 0)):
            code.store(self.starter, player)
            with code.when(build.not_(load(self.is_settled))):
                code.call(self.settle, player)

    def deciding(self, code: Builder, decide: Stmt) -> None:
        """With one move on the menu, as in rolling to see who starts, nothing is chosen."""
        who, menu, due = decide.args[0], decide.args[1], load(self.machinery.next)
        with (
            code.when(build.not_(load(self.is_settled))),
            code.when(build.lt(1, build.length(menu))),
        ):
            code.call(self.settle, build.select(build.lt(due, 0), who, build.larger(due, 0)))

    def finish(self, code: Builder) -> None:
        """A game may end in its setup."""
        with code.when(build.not_(load(self.is_settled))):
            code.call(self.settle, build.larger(load(self.machinery.next), 0))
        with code.range(0, self.players) as person:
            is_first = build.eq(load(self.position, person), 0)
            with code.when(build.and_(is_first, build.lt(load(self.starter), 0))):
                code.store(self.starter, person)

    def _write_settle(self) -> Function:
        code, first, players = Builder(), Var(0, self.players - 1), self.players
        seat, direction = self.machinery.seat, load(self.machinery.direction)
        code.store(self.is_settled, 1)
        with code.range(0, players) as person:
            ahead = build.mul(build.sub(load(seat, person), load(seat, read(first))), direction)
            code.store(self.position, build.mod(ahead, players), person)
        if self.teams:
            self._order_teams(code)
        code.emit("return", 0)
        return Function("settle positions", (first,), code.block)

    def _order_teams(self, code: Builder) -> None:
        """By their earliest players. Teams of different sizes are not alike, and keep theirs."""
        teams, players = self.teams, self.players
        if players % teams:
            for team in range(teams):
                code.store(self.team_position, team, team)
            return
        earliest = [code.variable(players, 0, players) for _ in range(teams)]
        for person in range(players):
            own = earliest[person % teams]
            code.assign(own, build.smaller(read(own), load(self.position, person)))
        for team, own in enumerate(earliest):
            code.store(self.team_position, 0, team)
            for other in earliest:
                with code.when(build.lt(read(other), read(own))):
                    code.increase(self.team_position, 1, team)
