"""Playing on in worlds that fit what a player knows."""

from __future__ import annotations

from collections.abc import Iterator

from gamekit.bots.decision import Decision
from gamekit.errors import GamekitError
from gamekit.ir.generator import Generator
from gamekit.runtime.interface import State, menu_of, waiting_site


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


def settle_chance(world: State, luck: Generator) -> None:
    """With manual chance, rolls and draws until a player has to decide."""
    while world.is_chance:
        results, type = menu_of(world), waiting_site(world).detail
        world.apply(type.key(results[luck.below(len(results))]))
