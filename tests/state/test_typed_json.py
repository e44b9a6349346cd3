"""Views and events are what their `TypedDict`s say."""

import random
import types
import typing

import pytest

import gamekit
from tests.state.small_games import GAMES, named, played


def fits(value, hint):
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if typing.is_typeddict(hint):
        hints = typing.get_type_hints(hint)
        return (
            type(value) is dict
            and hint.__required_keys__ <= value.keys() <= hints.keys()
            and all(fits(part, hints[key]) for key, part in value.items())
        )
    if origin in (types.UnionType, typing.Union):
        return any(fits(value, part) for part in parts)
    if origin in (list, dict) and type(value) is origin:
        return all(fits(each, parts[-1]) for each in (value.values() if origin is dict else value))
    return hint is typing.Any or type(value) is hint


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_views_and_events_fit_their_types(name):
    state = played(named(name).start(seed=1), random.Random(1), 9)
    for viewer in state.to_move, None:
        assert fits(state.view(viewer), gamekit.View)
        assert fits([event.to_json() for event in state.log(viewer)], list[gamekit.EventJSON])
    assert not fits(state.view(None) | {"turn": "1"}, gamekit.View)


def test_a_small_games_view_fits_its_type():
    assert fits(named("kuhn_poker").start().view(0), gamekit.View)
