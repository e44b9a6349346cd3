"""The checker warns of a secret that the rules keep, and a world draws it afresh if it can."""

import random

import pytest

import gamekit
from gamekit.runtime.interpreter import frames_of
from tests.state.kept_secrets import LEAKY, TELLING, spec
from tests.state.small_games import play
from tests.state.sound_turns import SOUND
from tests.state.test_checker import check


def positions(case, games):
    game = gamekit.loads(spec(case))
    for seed in range(games):
        yield from play(game.start(seed=seed), random.Random(seed), 4)


def in_a_world(state, viewer):
    return state.determinize(viewer, seed=1)._cells


def held_by_the_rules(state, viewer):
    frame = state._cells[0]
    return frame[:2], frame[4:], state._read(state.game._program.machinery.next)


def waiting_lines(state, viewer):
    """And the viewer's own answer, which their log does not have until all are in."""
    own = state._trace().sealed.get(viewer)
    return [point for point, *_ in frames_of(state._cells)], own and own.answer


def worlds_differ(states, part=in_a_world, told=lambda state, viewer: None):
    """For each two positions that a viewer cannot tell apart, whether their worlds differ."""
    met = {}
    for state in states:
        for viewer in (1, None):
            seen = state.view(viewer), [*map(str, state.log(viewer))], told(state, viewer)
            known, found = repr((viewer, seen)), part(state, viewer)
            if known in met:
                yield met[known] != found
            met[known] = found


@pytest.mark.parametrize("name", LEAKY)
def test_a_secret_that_the_rules_keep_gets_a_warning(name):
    check(spec(LEAKY[name]))
    assert any(worlds_differ(positions(LEAKY[name], 200), held_by_the_rules))


@pytest.mark.slow
@pytest.mark.parametrize("name", LEAKY)
def test_of_a_kept_secret_a_world_holds_only_where_play_waits(name):
    differences = list(worlds_differ(positions(LEAKY[name], 30), told=waiting_lines))
    assert differences
    assert not any(differences)


@pytest.mark.parametrize("name", TELLING)
def test_a_question_that_tells_gets_a_warning(name):
    check(spec(TELLING[name]))


@pytest.mark.parametrize("name", SOUND)
def test_without_a_warning_a_world_keeps_no_secret(name):
    check(spec(SOUND[name]))
    differences = list(worlds_differ(positions(SOUND[name], 30)))
    assert len(differences) > 20
    assert not any(differences)
