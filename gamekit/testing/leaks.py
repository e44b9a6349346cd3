"""Checks that what a player is given does not depend on what they cannot see.

Views, texts and legal actions must be the same in other worlds that fit what the player has seen.
Those worlds copy the log, so it is judged apart, against the spec's `seen_by` alone. The story is
judged on the move to come: it must be the same in worlds where the log and the view are.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from gamekit.diagnostics import Span
from gamekit.errors import GamekitError, RuleError
from gamekit.model.actions import Action
from gamekit.model.nouns import Field, Zone
from gamekit.model.steps import RETREATS
from gamekit.runtime.interface import (
    Event,
    RulesFault,
    State,
    cells_of,
    compiled,
    is_aside,
    is_only_begun,
    loose_worlds,
    reseeded,
    trace_of,
    waiting_site,
    without_past,
)
from gamekit.testing.checks import turn_span
from gamekit.testing.failures import ENGINE_FAULT, Failure, failure

_WORLDS = 2
# Listing a menu is far cheaper than building a view, and one card in many may be what it needs.
_MENU_WORLDS = 8
_STORY_WORLDS = 3
_STORY_MOVES = 3
# Of exact worlds, once rough ones have shown a difference.
_TIMES_AS_MANY = 8


def _has_secrets(state: State) -> bool:
    nouns = compiled(state.game).program.nouns
    things: list[Zone | Field] = [*nouns.zones, *nouns.fields]
    return any(each.seen_by != "everyone" for each in things)


def check_no_leak(state: State) -> None:
    check_moves_keep_secrets(state)
    for viewer in (*range(state.num_players), None) if _has_secrets(state) else ():
        _compare(_check_view, state, viewer, _WORLDS)
        _check_log(state, viewer)
        if not (state.is_over or state.is_chance) and compiled(state.game).program.sentences:
            _compare(_check_story, state, viewer, _STORY_WORLDS)


def check_moves_keep_secrets(state: State) -> None:
    """The quicker part of `check_no_leak`, and the one that a spec most often fails."""
    program, cells = compiled(state.game).program, cells_of(state)
    aside = (each for each in range(state.num_players) if is_aside(program, cells, each))
    aside = (each for each in aside if each not in trace_of(state).resigned)
    for player in (*state.waiting_for, *aside) if _has_secrets(state) else ():
        _compare(_check_moves, state, player, _MENU_WORLDS)


def _compare(check: Callable[..., None], state: State, viewer: int | None, count: int) -> None:
    """What differs in rough worlds may be something that the viewer can work out, so is no leak."""
    try:
        check(state, viewer, islice(loose_worlds(state, viewer, is_rough=True), count))
    except (Failure, GamekitError):
        try:
            worlds = loose_worlds(state, viewer, is_rough=False)
            check(state, viewer, islice(worlds, _TIMES_AS_MANY * count))
        except GamekitError as error:
            if error.code != "no-world":
                raise
            message = f"leaks to {_name(viewer)} were not looked for: {error}"
            warnings.warn(message, RuntimeWarning, stacklevel=1)


def _name(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"p{viewer}"


def _check_moves(state: State, player: int, worlds: Iterable[State]) -> None:
    actions, own = (
        compiled(state.game).program.actions,
        {each.id for each in state.legal_actions(player)},
    )
    for world in worlds:
        try:
            menu = trace_of(world).interpreter.plain.menu(cells_of(world), player)
        except RulesFault:
            continue
        if differing := own.symmetric_difference(menu):
            id = min(differing)
            place = actions.block(id).place
            raise failure(
                "leak",
                f"p{player} can tell a secret from whether `{actions[id].key}` is offered",
                place.span if place else _decision_span(state),
                "let the move be tried and fail, or `reveal` what it depends on",
            )


def _decision_span(state: State) -> Span:
    place = None if state.is_over else waiting_site(state).place
    return place.span if place else turn_span(state.game)


def _check_view(state: State, viewer: int | None, worlds: Iterable[State]) -> None:
    view, text = state.view(viewer), state.text(viewer)
    for world in worlds:
        try:
            other = world.view(viewer)
        except RuleError as error:
            raise failure("leak", f"for {_name(viewer)}, {error}", _decision_span(state)) from None
        if view != other:
            part = _difference(view, other)
            message = f"the view of {_name(viewer)} gives a secret away, in `{part}`"
            help = "leave the secret out of `saying`, or `reveal` it first"
            raise failure(
                "leak", message, _decision_span(state), help if part == "prompt" else ENGINE_FAULT
            )
        if text != world.text(viewer):
            message = f"the position's text for {_name(viewer)} gives a secret away"
            raise failure("leak", message, _decision_span(state), ENGINE_FAULT)


def _difference(one: Any, other: Any) -> str:
    """The path to the first place where two views differ."""
    if isinstance(one, list) and isinstance(other, list):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return ""
    key = next(key for key in (*one, *other) if one.get(key, ...) != other.get(key, ...))
    return f"{key}.{_difference(one.get(key), other.get(key))}".rstrip(".")


def _make_whole(state: State, step: Action) -> None:
    """A move in steps is told only at its last, so it is finished by the first steps on offer."""
    player = state.waiting_for[0]
    while is_only_begun(state, player, step.key):
        state.apply(step, player=player)
        step = next(each for each in state.legal_actions(player) if each.name not in RETREATS)
    state.apply(step, player=player)


def _check_story(state: State, viewer: int | None, worlds: Iterable[State]) -> None:
    stories: dict[str, list[str]] = {}
    for world in (reseeded(without_past(each), 0) for each in worlds):
        for action in world.legal_actions()[:_STORY_MOVES]:
            after = world.copy()
            try:
                _make_whole(after, action)
            except RuleError:
                continue
            story = list(map(str, after.story(viewer)))
            other = stories.setdefault(repr((after.log(viewer), after.view(viewer))), story)
            if story != other:
                told = next(
                    (
                        f": {each}"
                        for each in story + other
                        if each not in story or each not in other
                    ),
                    "",
                )
                message = f"the story of {_name(viewer)} gives a secret away{told}"
                help = "leave the secret out of the sentence, or `reveal` it first"
                raise failure("leak", message, _decision_span(state), help)


def _check_log(state: State, viewer: int | None) -> None:
    nouns = compiled(state.game).program.nouns
    zones = {zone.name: zone for zone in nouns.zones}
    open_fields = {field.name for field in nouns.fields if field.seen_by == "everyone"}
    fields = {field.name: field for field in nouns.fields if field.name not in open_fields}

    def may_see(noun: Zone | Field, owner: int | None) -> bool:
        if noun.seen_by in ("everyone", "nobody") or viewer is None or owner is None:
            return noun.seen_by == "everyone"
        if noun.seen_by == "others":
            return owner != viewer
        return (
            nouns.team(owner) == nouns.team(viewer) if noun.seen_by == "team" else owner == viewer
        )

    def secret_told(event: Event) -> Zone | Field | None:
        if event.kind == "move" and event.what is not None:
            ends = [(zones[end["zone"]], end.get("player")) for end in (event.from_, event.to)]
            if ends[0][0].is_spread or ends[0][0].shows_top:
                # Whether the card lay face up is checked by comparing worlds.
                return None
            return None if any(may_see(*end) for end in ends) else ends[0][0]
        if event.kind == "set" and event.what in fields:
            field, owner = fields[event.what], event.who
            if field.scope == "piece" and field.owner and field.owner.per_player and event.of:
                owner = field.owner.keys.index(event.of) // field.owner.per_player
            return None if may_see(field, owner) else field
        return None

    for event in state.log(viewer):
        if noun := secret_told(event):
            message = f"the log of {_name(viewer)} tells of `{noun.name}`: {event}"
            raise failure("leak", message, noun.place.span, ENGINE_FAULT)
