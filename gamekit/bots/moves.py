"""The moves that a bot is choosing among, for code in IR that tries them."""

from __future__ import annotations

from collections.abc import Sequence

from gamekit import limits
from gamekit.cells import Layout
from gamekit.ir import build
from gamekit.ir.build import Builder, load, read
from gamekit.ir.nodes import Expr, statements
from gamekit.model.actions import Action
from gamekit.runtime.interface import MENU, Cells, PlayingOn, is_aside


class FirstMoves:
    def __init__(self, code: PlayingOn) -> None:
        self._code, program, add = code, code.program, code.layout.add
        every = (stmt for body in program.bodies.values() for stmt in statements(body))
        menus = [stmt.args[1].capacity or 0 for stmt in every if stmt.op == "decide"]
        # The longest that a bot's options can be. It may pass an any-time action by.
        self.room = 1 + max([program.any_time.room if program.any_time else 0, *menus])
        self._ids, self._others = (
            add(name, [()], 0, limits.MAX_ACTIONS, self.room, given=True)
            for name in ("first moves", "moves of whoever is asked instead")
        )
        self._player = add("the bot's player", [0], 0, program.nouns.most_players - 1, given=True)
        self.count, self.player = build.length(load(self._ids)), load(self._player)

    def write(self, player: int, actions: Sequence[Action]) -> None:
        self._code.machine().write(self._ids, [tuple(action.id for action in actions)])
        self._code.machine().write(self._player, [player])

    def enter(self, world: Cells, player: int) -> None:
        if self._code.program.any_time:
            aside = is_aside(self._code.program, world, player)
            menu = tuple(world[Layout.FRAME][MENU]) if aside else ()
            self._code.machine().write(self._others, [menu])

    def declines(self, place: Expr) -> Expr:
        """Whether the player is not asked, and this move leaves the decision to whoever is."""
        if not (any_time := self._code.program.any_time):
            return build.const(0)
        passes = build.eq(build.item(load(self._ids), place), any_time.pass_id)
        return build.and_(build.lt(0, build.length(load(self._others))), passes)

    def take(self, code: Builder, place: Expr) -> Expr:
        """The answer to play on with."""
        id, others = code.variable(0, 0, limits.MAX_ACTIONS), load(self._others)
        with code.when(self.declines(place)):
            stream = load(self._code.policies.streams, self.player)
            code.assign(id, build.item(others, code.chance(stream, 0, build.length(others), None)))
        with code.otherwise():
            code.store(self._code.program.machinery.asked, self.player)
            code.assign(id, build.item(load(self._ids), place))
        return read(id)
