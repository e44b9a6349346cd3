"""Playing on in worlds that fit what a player knows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from gamekit.bots.decision import Decision
from gamekit.cells import Layout
from gamekit.errors import GamekitError
from gamekit.ir.generator import Generator
from gamekit.runtime.interpreter import MENU
from gamekit.runtime.state import State


def fresh_seed(luck: Generator) -> int:
    return luck.below(2**32)


def worlds(decision: Decision, luck: Generator) -> Iterator[State]:
    """Endless, unless the rules make it too hard to find a world that fits."""
    while True:
        try:
            world = decision.determinize(fresh_seed(luck))
        except GamekitError:
            return
        yield world


def reseeded(world: State, luck: Generator) -> State:
    """The same deal with other luck. It goes into the origin, from which a fault is rolled back."""
    origin = world._origin
    assert origin.world
    cells = origin.cells()
    origin.interpreter.program.reseed(cells, fresh_seed(luck))
    return State(replace(origin, world=replace(origin.world, cells=cells, knowledge_at={})))


def settle_chance(world: State, luck: Generator) -> None:
    """With manual chance, rolls and draws until a player has to decide."""
    while world.is_chance:
        results = world._cells[Layout.FRAME][MENU]
        type = world._origin.interpreter.site(world._cells).detail
        world.apply(type.key(results[luck.below(len(results))]))
