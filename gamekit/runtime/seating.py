"""Which bot sits where in each game of a run.

The bots move on by one seat each game. After each lap all but the first change their order, so in
time they meet in every order: who sits on your left can matter as much as who starts.
Partners stay together: their teams meet in every order, and they change places with each other.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from itertools import permutations
from typing import TypeVar

from gamekit.cells import Region, Table
from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup
from gamekit.ir.nodes import Expr

# Keeps a lap times a stride within a cell, at the largest table.
_MOST_LAPS = 2**21
# With teams, seatings come from a table. Eight players or more can have more than it holds.
_MOST_TEAM_SEATINGS = math.factorial(7)

Bot = TypeVar("Bot", str, int)


@functools.cache
def _orders(players: int) -> tuple[int, int]:
    count = math.factorial(players - 1)
    return count, _stride(count)


def _stride(count: int) -> int:
    """One that visits them all, and spreads out any first few."""
    stride = count * 618_034 // 1_000_000
    while math.gcd(stride, count) != 1:
        stride += 1
    return stride


def partnerships(bots: Sequence[Bot], teams: int) -> list[list[Bot]]:
    """Each team's bots, if they stay together. A mix cannot move to a team of another size."""
    if not 1 < teams < len(bots):
        return []
    sides = [list(bots[team::teams]) for team in range(teams)]
    return [] if len(bots) % teams and any(len(set(side)) > 1 for side in sides) else sides


@functools.cache
def _team_seatings(bots: tuple[Bot, ...], teams: int) -> list[list[Bot]]:
    inner = [list(dict.fromkeys(permutations(side))) for side in partnerships(bots, teams)]
    outer, count = math.factorial(teams), math.prod(map(len, inner))
    found, stride = [], _stride(count)
    for index in range(min(outer * count, _MOST_TEAM_SEATINGS)):
        rank, sides = index // outer * stride % count, []
        for orders in inner:
            rank, own = divmod(rank, len(orders))
            sides.append(orders[own])
        order = [sides[n] for n in seating(range(teams), index)]
        found.append(
            [order[n % teams][n // teams % len(order[n % teams])] for n in range(len(bots))]
        )
    return found


def seating(bots: Sequence[Bot], index: int, teams: int = 0) -> list[Bot]:
    """Each player's bot in game `index`."""
    if partnerships(bots, teams):
        table = _team_seatings(tuple(bots), teams)
        return list(table[index % len(table)])
    players, order = len(bots), list(bots)
    count, stride = _orders(players)
    rank = index // players % min(count, _MOST_LAPS) * stride % count
    for place in range(1, players - 1):
        rank, step = divmod(rank, players - place)
        order[place], order[place + step] = order[place + step], order[place]
    return [order[(player + index) % players] for player in range(players)]


def seat_bots(code: Builder, seated: Region, bots: Sequence[int], index: Expr, teams: int) -> None:
    """The same in IR."""
    players = len(bots)
    if partnerships(bots, teams):
        table = _team_seatings(tuple(bots), teams)
        row = code.keep(build.mod(index, len(table)))
        for player in range(players):
            code.store(seated, lookup(Table(each[player] for each in table), row), player)
        return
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
