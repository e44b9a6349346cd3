"""All that bots, the lab, testing, the adapters, the web table and the command use of the runtime.

None of it is public, so it may change in any release. Those packages import nothing else from
`runtime/` or `backends/`, and touch no private name of a `Game` or a `State`: `make lint` checks.
What is read from a state here is the truth, with every secret.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, repeat
from typing import TYPE_CHECKING, Any

from gamekit.backends.machines import Machine, RulesFault
from gamekit.backends.native import NativeUnavailable
from gamekit.cells import Layout, Region
from gamekit.errors import RuleError
from gamekit.ir.nodes import Function
from gamekit.limits import MAX_WORKBOOK_BYTES
from gamekit.model.actions import Action
from gamekit.model.english import joined
from gamekit.model.events import Event
from gamekit.model.program import FREE, Probe, Site
from gamekit.runtime.arguments import player_number, shown
from gamekit.runtime.bulk import INTERRUPTED, SHARED_SCORE, Bulk, Rows, Runner, Totals, game_seed
from gamekit.runtime.chances import Chances
from gamekit.runtime.compiled import CompiledGame
from gamekit.runtime.composing import Composing, answer_to, is_only_begun, key_with
from gamekit.runtime.dealing import Undealt, undealt
from gamekit.runtime.detail import ARRIVED, CHANGED, FOLLOWED, faces
from gamekit.runtime.drafts import draft_of
from gamekit.runtime.game import Game, State
from gamekit.runtime.interpreter import MENU, Cells, Interpreter, Observer, is_aside
from gamekit.runtime.loading import SpecName, load, load_with, require_game, restore, with_settings
from gamekit.runtime.playing_on import PlayingOn
from gamekit.runtime.policies import RANDOM, bot_stream, script_entry
from gamekit.runtime.records import Record, Spot, audience, sees, spot, viewer_number, zone_spots
from gamekit.runtime.refusals import obstacles
from gamekit.runtime.remembering import Remembering, beyond_memory
from gamekit.runtime.replay import positions
from gamekit.runtime.results import MISSING, MOST_GAMES_A_RUN, WHOLE
from gamekit.runtime.resuming import score_now
from gamekit.runtime.seating import partnerships, seating
from gamekit.runtime.seeds import settle_seed
from gamekit.runtime.stepping import ANSWERED, Stepping
from gamekit.runtime.strength.effects import WIN, EffectSums
from gamekit.runtime.strength.experiment import Experiment
from gamekit.runtime.strength.replays import owner_field
from gamekit.runtime.trace import Question, Trace
from gamekit.spec.overrides import COMMAND_LINE, overridden

if TYPE_CHECKING:
    from gamekit.present.scene import Scenes

# fmt: off
__all__ = [  # noqa: RUF022
    # The public objects, and checks of what a host passes in.
    "Event", "Game", "SpecName", "State", "load", "load_with", "with_settings",
    "overridden", "COMMAND_LINE", "MAX_WORKBOOK_BYTES",
    "player_number", "require_game", "settle_seed", "shown",
    # Looking inside them.
    "CompiledGame", "compiled", "cause_of", "joined", "scenes_of", "names_of", "renamed",
    "Cells", "cells_of", "read_region", "seed_of", "waiting_site", "menu_of",
    "probe_value", "ratings", "bot_options", "declines", "script_entry",
    "Composing", "key_with", "answer_to", "is_only_begun", "is_any_time", "has_moved_since",
    # What happened, and who saw it.
    "Trace", "trace_of", "share_trace", "positions", "Observer", "RulesFault",
    "obstacles", "Record", "Spot", "sees", "spot", "zone_spots", "audience", "viewer_number",
    # Other worlds, and playing them out.
    "loose_worlds", "reseeded", "without_past", "rough_cells", "Undealt",
    "PlayingOn", "Interpreter", "interpreter_of", "Machine", "is_aside", "MENU", "score_now",
    # Many games at once.
    "Stepping", "ANSWERED", "Remembering", "beyond_memory", "rule_error", "Question", "draft_of",
    "Bulk", "Runner", "Rows", "Totals", "NativeUnavailable", "RANDOM", "bot_stream",
    "game_seed", "partnerships", "seating", "INTERRUPTED", "MISSING", "MOST_GAMES_A_RUN", "WHOLE",
    "ARRIVED", "CHANGED", "FOLLOWED", "Experiment", "EffectSums", "faces", "owner_field",
    "SHARED_SCORE", "Chances", "WIN", "restore",
]
# fmt: on


def compiled(game: Game) -> CompiledGame:
    return game._compiled


def scenes_of(state: State) -> Scenes:
    """With its players' names. It is made anew for a state that was given any, so keep it."""
    return state._origin.compiled.scenes.named(state._origin.names)


def names_of(state: State) -> tuple[str | None, ...]:
    """Those that the host gave, if any."""
    return state._origin.names.given


def renamed(state: State, names: Sequence[str | None]) -> State:
    origin = state._origin
    twin = state.copy()
    twin._use(replace(origin, names=origin.compiled.names(names, origin.players)))
    return twin


def cause_of(event: Event) -> tuple[Any, ...]:
    """The place that made it, and each rule that was running with the place that called it."""
    return event._cause


def cells_of(state: State) -> Cells:
    """Not a copy: they are for reading, and change with the next move."""
    return state._cells


def read_region(state: State, region: Region) -> Cells:
    return state._read(region)


def seed_of(state: State) -> int:
    return state._origin.seed


def interpreter_of(state: State) -> Interpreter:
    return state._origin.interpreter


def waiting_site(state: State) -> Site:
    """The line at which an unfinished game waits. At a chance step, `detail` is the Type drawn."""
    return state._origin.interpreter.site(state._cells)


def menu_of(state: State) -> list[int]:
    """The ids of the legal actions. At a chance step, the results: one for each copy of a card."""
    menu: list[int] = state._cells[Layout.FRAME][MENU]
    return menu


def bot_options(state: State, player: int) -> list[Action]:
    """The legal actions. One who is not asked may also pass, and a bot interrupts only once."""
    legal, program, cells = state.legal_actions(player), compiled(state.game).program, state._cells
    flags = program.machinery.interrupted
    if not (legal and program.any_time and flags) or draft_of(program, cells, player):
        return legal
    is_free = cells[flags.start + player] == FREE
    kept = [each for each in legal if is_free or each.name not in program.any_time.names]
    if state._is_aside(player):
        return [*kept, program.actions[program.any_time.pass_id]]
    return kept or legal


def is_any_time(state: State, key: str) -> bool:
    return state._is_any_time(key)


def has_moved_since(state: State, player: int, decision_id: str) -> bool:
    """In a game with no any-time actions, whether anyone has."""
    return state._has_moved_since(player, decision_id)


def declines(state: State, action: Action) -> bool:
    any_time = compiled(state.game).program.any_time
    return any_time is not None and action.id == any_time.pass_id


def probe_value(state: State, probe: Probe, me: int) -> Any:
    """As plain data. Raises `RulesFault` if the formula goes wrong."""
    return state._origin.interpreter.plain.probe(probe, state._cells, me)


def ratings(state: State, strategy: Function, player: int, actions: Iterable[Action]) -> list[int]:
    """Raises `RuleError` if the strategy goes wrong."""
    call, cells = state._origin.interpreter.plain.call, state._cells
    try:
        return [call(strategy, cells, player, action.id) for action in actions]
    except RulesFault as error:
        raise state._rule_error(error, []) from None


def rule_error(state: State, fault: RulesFault) -> RuleError:
    """For a fault in this position, with its reproduction."""
    return state._rule_error(fault, [])


def trace_of(state: State) -> Trace:
    """This plays the moves since the last trace again, on the traced build."""
    return state._trace()


def share_trace(state: State, copy: State) -> None:
    """If neither has moved since the copy was made, traces them as one, so both keep the work."""
    if state._history is copy._history:
        copy._history = state._trace()


def loose_worlds(state: State, viewer: int | None, *, is_rough: bool) -> Iterator[State]:
    """Endless worlds for a check: they need not give the viewer the same moves or question.

    Rough ones are quick, and heed only the view. Raises `GamekitError` if there is none.
    """
    from gamekit.runtime.determinize import determinized, rough_worlds

    trace, number = state._trace(), state._viewer(viewer)
    exact = (determinized(trace, number, seed, is_loose=True) for seed in count())
    worlds = rough_worlds(trace, number, is_loose=True) if is_rough else exact
    return (state._in_world(world, seed) for seed, world in enumerate(worlds))


def rough_cells(state: State, viewer: int, seed: int) -> Iterator[Cells | Undealt]:
    """Endless worlds for `PlayingOn` that fit the view, but perhaps not the past.

    Raises `GamekitError` if there is none.
    """
    from gamekit.runtime.determinize import rough_worlds

    if position := undealt(state._trace(), viewer):
        return repeat(position)
    return (
        world.cells
        for world in rough_worlds(state._trace(), viewer, keeps_invariants=True, seed=seed)
    )


def without_past(world: State) -> State:
    """A determinized world as it was dealt, whose log and story begin there."""
    origin = world._origin
    assert origin.world
    return State(replace(origin, world=replace(origin.world, past=(), story_at={}, followed={})))


def reseeded(world: State, seed: int) -> State:
    """A determinized world as it was dealt, with other luck to come."""
    # The luck goes into the origin, since a fault is rolled back from there.
    origin = world._origin
    assert origin.world
    cells = origin.cells()
    origin.interpreter.program.reseed(cells, seed)
    trace = replace(origin.world, cells=cells, knowledge_at={}, followed={})
    return State(replace(origin, world=trace))
