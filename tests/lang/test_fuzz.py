"""Any text has one of two outcomes: a SpecError, or a game that plays the same every way."""

import random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import gamekit
from gamekit.diagnostics import Diagnostic
from tests.lang.generating import mutated
from tests.lang.running import native, stepped, unoptimised

GAMES = [spec.path for spec in gamekit.shipped() if spec.extends is None]
SEEDED = {
    "derandomize": True,
    "database": None,
    "deadline": None,
    "phases": [Phase.generate],
    "suppress_health_check": list(HealthCheck),
}
# Walking the IR is slow, and a game that never ends would take it minutes.
MOST_DECISIONS_WALKED = 600


def check_plays_alike(game, players, seed):
    decisions = []

    def copied(state):
        decisions.append(None)
        return state.copy()

    result, state = stepped(game, players, seed, copied)
    assert native(game, players, seed) == result
    endless = isinstance(result, Diagnostic) and result.code == "endless"
    if not endless and len(decisions) <= MOST_DECISIONS_WALKED:
        assert unoptimised(game, players, seed) == result
        if state:
            assert gamekit.restore(state.save())._cells == state._cells
    return result


def check_mutant(seed):
    luck = random.Random(seed)
    try:
        game = gamekit.loads(mutated(luck.choice(GAMES).read_text("utf-8"), luck))
    except gamekit.SpecError as error:
        assert error.diagnostics and all(each.span for each in error.diagnostics)
        return False
    check_plays_alike(game, game.players[0], seed)
    return True


@pytest.mark.parametrize("examples", [15, pytest.param(400, marks=pytest.mark.slow)])
def test_mutated_specs(examples):
    games = []

    @settings(max_examples=examples, **SEEDED)
    @given(st.integers(0, 2**32))
    def check(seed):
        games.append(check_mutant(seed))

    check()
    assert True in games and False in games
