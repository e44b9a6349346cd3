"""Which bot sits where in each game of a run.

The bots move on by one seat each game. After each lap all but the first change their order, so in
time they meet in every order: who sits on your left can matter as much as who starts.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence

from gamekit.cells import Region, Table
from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup
from gamekit.ir.nodes import Expr

# Keeps a lap times a stride within a cell, at the largest table.
_MOST_LAPS = 2**21


@functools.cache
def _orders(players: int) -> tuple[int, int]:
    """How many there are, and a stride that visits them all, and spreads out any first few."""
    count = math.factorial(players - 1)
    stride = count * 618_034 // 1_000_000
    while math.gcd(stride, count) != 1:
        stride += 1
    return count, stride


def seating(bots: Sequence[str], index: int) -> list[str]:
    """Each player's bot in game `index`."""
    players, order = len(bots), list(bots)
    count, stride = _orders(players)
    rank = index // players % min(count, _MOST_LAPS) * stride % count
    for place in range(1, players - 1):
        rank, step = divmod(rank, players - place)
        order[place], order[place + step] = order[place + step], order[place]
    return [order[(player + index) % players] for player in range(players)]


def seat_bots(code: Builder, seated: Region, bots: Sequence[int], index: Expr) -> None:
    """The same in IR."""
    players = len(bots)
    count, stride = _orders(players)

    def seat(place: build.Operand) -> Expr:
        return code.keep(build.mod(build.sub(place, index), players))

    for place in range(players):
        code.store(seated, lookup(Table(bots), place), seat(place))
    lap = build.mod(build.div(index, players), min(count, _MOST_LAPS))
    rank = code.keep(build.mod(build.mul(lap, stride), count))
    for place in range(1, players - 1):
        one, other = seat(place), seat(build.add(place, build.mod(rank, players - place)))
        moved = code.keep(load(seated, one))
        code.store(seated, load(seated, other), one)
        code.store(seated, moved, other)
        rank = code.keep(build.div(rank, players - place))
