"""Deals worlds that one viewer cannot tell from the true one. `worlds/` says what they must fit.

That is much code, which plain play and simulations never need, so callers import this late.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from gamekit.errors import GamekitError
from gamekit.ir.generator import mix, stream_key
from gamekit.runtime.records import SPECTATOR
from gamekit.runtime.trace import Trace
from gamekit.runtime.worlds import following
from gamekit.runtime.worlds.dealer import Dealer
from gamekit.runtime.worlds.inference import TOO_HARD, Inference
from gamekit.runtime.worlds.mixes import Contradiction
from gamekit.runtime.worlds.replay import Replay
from gamekit.runtime.worlds.rules import Rules

_MOST_DEALS = 5_000
_MOST_FAILED_REPAIRS = 60
_STREAM = stream_key("determinize")


class Followed(NamedTuple):
    """How far the moves have been taken in for one viewer, and what came of them."""

    moves: int
    # With no records or moves. None at the start of a world.
    position: Trace | None
    known: Inference
    # For this position, by whether they leave the viewer's own question aside.
    dealers: dict[bool, Dealer]


def determinized(trace: Trace, viewer: int, seed: int, *, is_loose: bool = False) -> Trace:
    """A loose world need not give the viewer the same moves or question, which a check wants."""
    followed = _followed(trace, viewer)
    if is_loose not in followed.dealers:
        followed.dealers[is_loose] = _dealer(trace, followed.known, is_loose, keeps_invariants=True)
    world = _dealt(trace, followed.dealers[is_loose], seed)
    world.followed[viewer] = Followed(0, None, followed.known, {})
    return world


def rough_worlds(
    trace: Trace,
    viewer: int,
    *,
    is_loose: bool = False,
    keeps_invariants: bool = False,
    seed: int = 0,
) -> Iterator[Trace]:
    """Endless worlds that fit the view, but perhaps not the past.

    There are more of them than of true ones, and they cost no more late in a long game.
    """
    rules = Rules.of(trace.context)
    known = following.from_view(rules, trace.knowledge(viewer), trace.cells, trace.picks)
    dealer = _dealer(trace, known, is_loose, keeps_invariants)
    return (_dealt(trace, dealer, each) for each in count(seed))


def _dealer(trace: Trace, known: Inference, is_loose: bool, keeps_invariants: bool) -> Dealer:
    try:
        return Dealer(trace, known, is_loose, keeps_invariants)
    except Contradiction:
        raise _no_world() from None


def _dealt(trace: Trace, dealer: Dealer, seed: int) -> Trace:
    luck, failed, solver = random.Random(mix(seed, _STREAM)), 0, dealer.solver
    with suppress(Contradiction):
        for _ in range(_MOST_DEALS):
            if (held := solver.solve(luck.random, effort=1 + failed // 5)) is None:
                if (failed := failed + 1) == _MOST_FAILED_REPAIRS:
                    break
            elif world := dealer.world(trace, held, luck, seed):
                return world
            else:
                solver = dealer.strict_solver
    raise _no_world()


def _no_world() -> GamekitError:
    return GamekitError(
        "no world was found that fits what this player knows: what the rules have shown, or the "
        "game's invariants, depend too closely on what they cannot see",
        code="no-world",
    )


def last_move_told_a_secret(trace: Trace) -> bool:
    """Whether what anyone saw of it would have been otherwise, had a secret been."""
    if trace.before_last_move is None:
        return False
    (cells, sealed), rules = trace.before_last_move, Rules.of(trace.context)
    position, move = Trace(trace.context, cells, sealed=sealed), next(reversed(trace.moves))
    position.resigned = trace.resigned
    for viewer in (SPECTATOR, *range(cells[trace.program.machinery.player_count.start])):
        played = Replay(position, viewer).the_move(move)
        if played.runs_no_rule:
            return False
        try:
            known = following.from_view(
                rules, trace.context.first_knowledge(viewer, cells), cells, ()
            )
            if following.follow(known, played).has_told:
                return True
        except TOO_HARD:
            return True
    return False


def _followed(trace: Trace, viewer: int) -> Followed:
    followed: Followed | None = trace.followed.get(viewer)
    if followed and followed.moves == trace.moves.end:
        return followed
    rules, position = Rules.of(trace.context), followed.position if followed else None
    if not trace.context.has_secrets:
        known = following.at_start(rules, viewer, trace.cells)
    else:
        start = position or _first_position(trace)
        replay = Replay(start, viewer)
        if followed:
            known = followed.known
        elif trace.first_cells:
            knowledge = trace.context.first_knowledge(viewer, start.cells)
            known = following.from_view(rules, knowledge, start.cells, ())
        else:
            known = following.at_start(rules, viewer, start.cells)
            known = following.after(known, replay.the_setup(trace.setup))
        for move in trace.moves.since(followed.moves if followed else 0):
            known = following.after(known, replay.the_move(move))
        position = replay.position()
    trace.followed[viewer] = followed = Followed(trace.moves.end, position, known, {})
    return followed


def _first_position(trace: Trace) -> Trace:
    if trace.first_cells:
        return trace.first or trace
    players = trace.cells[trace.program.machinery.player_count.start]
    # Any seed will do, since the chance results are given.
    return Trace(trace.context, trace.program.first_cells(players, 0))
