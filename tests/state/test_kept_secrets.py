"""Either the checker warns of a kept secret, or a determinized world does not depend on it."""

import random

import pytest

import gamekit
from tests.state.kept_secrets import LEAKY, TELLING, spec
from tests.state.small_games import play
from tests.state.sound_turns import SOUND
from tests.state.test_checker import check


def positions(case, games):
    game = gamekit.loads(spec(case))
    for seed in range(games):
        yield from play(game.start(seed=seed), random.Random(seed), 4)


def worlds_differ(states):
    """For each two positions that a viewer cannot tell apart, whether their worlds differ."""
    met = {}
    for state in states:
        for viewer in (1, None):
            known = repr((viewer, state.view(viewer), [*map(str, state.log(viewer))]))
            cells = state.determinize(viewer, seed=1)._cells
            if known in met:
                yield met[known] != cells
            met[known] = cells


@pytest.mark.parametrize("name", LEAKY)
def test_a_secret_that_a_world_would_keep_gets_a_warning(name):
    check(spec(LEAKY[name]))
    assert any(worlds_differ(positions(LEAKY[name], 200)))


@pytest.mark.parametrize("name", TELLING)
def test_a_question_that_tells_gets_a_warning(name):
    check(spec(TELLING[name]))


@pytest.mark.parametrize("name", SOUND)
def test_without_a_warning_a_world_keeps_no_secret(name):
    check(spec(SOUND[name]))
    differences = list(worlds_differ(positions(SOUND[name], 30)))
    assert len(differences) > 20
    assert not any(differences)
