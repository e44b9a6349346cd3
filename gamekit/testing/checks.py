"""What must hold of any game at every decision: its own invariants, and the engine's."""

from __future__ import annotations

from collections.abc import Collection
from itertools import chain, takewhile
from typing import Any

from gamekit.cells import Region
from gamekit.diagnostics import Diagnostic, Span
from gamekit.errors import RuleError
from gamekit.ir.generator import Generator
from gamekit.model.program import Probe
from gamekit.runtime.interface import (
    Game,
    Record,
    RulesFault,
    State,
    compiled,
    probe_value,
    read_region,
    trace_of,
)
from gamekit.testing.blame import what_broke
from gamekit.testing.chance import Luck
from gamekit.testing.failures import ENGINE_FAULT, Failure, failure

# Players may wait a long time for a six, but not this long.
_IDLE_TURNS = 100
_CHANGES = ("move", "move_all", "swap", "rotate", "seats", "eliminate")


def check_position(state: State, excused: Collection[str] = ()) -> None:
    """The checks that are quick enough to make after every move."""
    for name in broken_invariants(state, excused):
        invariants = compiled(state.game).document.tree["invariants"]
        message = f"the invariant `{name}` does not hold"
        span = invariants.key(name).span
        help = what_broke(state, name, older=(span.source, turn_span(state.game).source))
        diagnostic = Diagnostic("invariant", message, span, help)
        raise Failure(diagnostic, formula=invariants[name])
    _check_cards(state)
    waiting = state.waiting_for
    if state.is_over:
        check_results(state)
        return
    if compiled(state.game).scores_are_public:
        # Every view holds them.
        _check_scores(state)
    if not (waiting and all(map(state.legal_actions, waiting))):
        message = "the game is not over, but there is no legal move"
        raise failure("dead-end", message, turn_span(state.game), ENGINE_FAULT)


def check_results(state: State) -> None:
    """A finished game's scores and metrics can be worked out."""
    _check_scores(state)
    for player in range(state.num_players):
        for metric in compiled(state.game).program.metrics.values():
            value_of(state, metric, player)


def _check_scores(state: State) -> None:
    try:
        _ = state.scores
    except RuleError as error:
        raise Failure(error.diagnostic) from None


def value_of(state: State, probe: Probe, me: int | None = None) -> Any:
    """By default `me` is whoever decides now, or else the player whose turn it is."""
    me = state.to_move if me is None else me
    if me is None:
        me = read_region(state, compiled(state.game).program.machinery.active)[0]
    try:
        return probe_value(state, probe, me)
    except RulesFault as error:
        raise Failure(error.fault.diagnostic()) from None


def broken_invariants(state: State, excused: Collection[str] = ()) -> list[str]:
    invariants = compiled(state.game).program.invariants
    return [n for n, probe in invariants.items() if n not in excused and not value_of(state, probe)]


def turn_span(game: Game) -> Span:
    """Where to show a failure that no one line causes."""
    return compiled(game).document.tree.key("turn").span


def _check_cards(state: State) -> None:
    nouns = compiled(state.game).program.nouns

    def in_order(zones: Any) -> list[int]:
        return sorted(chain.from_iterable(chain.from_iterable(zones)))

    before = compiled(state.game).once(
        "all cards", lambda: in_order(z.region.initial for z in nouns.zones)
    )
    now = in_order(read_region(state, zone.region) for zone in nouns.zones)
    if now != before:
        odd = next(card for card in (*before, *now) if before.count(card) != now.count(card))
        card = nouns.cards[odd]
        message = f"there were {before.count(odd)} of `{card.name}`, and now {now.count(odd)}"
        raise failure("cards-not-conserved", message, card.place.span, ENGINE_FAULT)


def check_no_dead_end(state: State) -> None:
    """Plays on at random for as long as nothing changes. That must not be to the turn limit."""
    program, state = compiled(state.game).program, state.copy()
    nouns, machinery = program.nouns, program.machinery
    regions: list[Region] = [each.region for each in nouns.fields]
    regions += [*(zone.region for zone in nouns.zones), machinery.in_game, machinery.seat]
    position = [read_region(state, region) for region in regions]
    luck, chooser = Luck(0), Generator(0, "dead end")
    while not state.is_over:
        legal = state.legal_actions()
        state.apply(legal[chooser.below(len(legal))])
        luck.settle(state)
        if position != [read_region(state, region) for region in regions]:
            return
    if state.end_reason != "turn_limit":
        return
    idle = list(takewhile(_changes_nothing, reversed(trace_of(state).records)))
    turns = sum(record.kind == "turn" for record in idle)
    is_still = not any(record.kind in ("action", "roll") for record in idle)
    if turns >= (2 * state.num_players if is_still else _IDLE_TURNS):
        message = f"nothing changes after turn {state.turn - turns}, and the game does not end"
        help = "add an end for this position, or give the players a move that changes it"
        raise failure("dead-end", message, turn_span(state.game), help)


def _changes_nothing(record: Record) -> bool:
    kind, details = record.kind, record.details
    return kind not in _CHANGES and (kind != "set" or details[1] == details[2])
