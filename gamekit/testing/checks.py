"""What must hold of any game at every decision: its own invariants, and the engine's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import Any

from gamekit.diagnostics import Span
from gamekit.engine.python_code import RulesFault
from gamekit.engine.state import State
from gamekit.model.program import Probe
from gamekit.testing.failures import Failure, failure


def value_of(state: State, probe: Probe) -> Any:
    """`me` is whoever decides now, or else the player whose turn it is."""
    interpreter, cells = state._origin.interpreter, state._cells
    me = state.to_move
    if me is None:
        me = cells[interpreter.program.machinery.active.start]
    try:
        return interpreter.plain.probe(probe, cells, me)
    except RulesFault as error:
        raise Failure(error.fault.diagnostic()) from None


def broken_invariants(state: State, excused: Collection[str] = ()) -> list[str]:
    invariants = state.game._program.invariants
    return [n for n, probe in invariants.items() if n not in excused and not value_of(state, probe)]


def cards_in_play(state: State) -> Counter[int]:
    cells = state._cells
    return Counter(
        card
        for zone in state.game._program.nouns.zones
        for cards in cells[zone.region.start : zone.region.start + len(zone.region.initial)]
        for card in cards
    )


def check_position(state: State, excused: Collection[str] = ()) -> None:
    for name in broken_invariants(state, excused):
        span = state.game._document.tree["invariants"].key(name).span
        raise failure("invariant", f"the invariant `{name}` does not hold", span)


def turn_span(state: State) -> Span:
    return state.game._document.tree.key("turn").span
