"""Worlds are just those positions that give the viewer the same sights, as enumeration shows."""

import pytest

from tests.state.histories import dealt, every_history, positions
from tests.state.telling_games import TELLING, telling


def check(name, viewer, seeds, manual_chance=False):
    game, decisions = telling(name), TELLING[name][1]
    histories, met = every_history(game, viewer, decisions), {}
    for state, seen in positions(game, viewer, decisions, seeds, manual_chance):
        cells = state.determinize(viewer, seed=1)._cells
        if seen not in met:
            assert dealt(state, viewer, histories[seen]) == histories[seen], state.save()
        assert met.setdefault(seen, cells) == cells, "the world depends on a secret"
    assert len(met) > 2


@pytest.mark.parametrize("name", ["public marks", "a reshuffle", "a secret role"])
def test_a_spectator_s_worlds_are_those_that_the_rules_allow(name):
    check(name, None, range(6))


@pytest.mark.slow
@pytest.mark.parametrize(("viewer", "manual_chance"), [(0, False), (1, True), (None, False)])
@pytest.mark.parametrize("name", TELLING)
def test_everyone_s_worlds_are_those_that_the_rules_allow(name, viewer, manual_chance):
    check(name, viewer, range(10, 22), manual_chance)
