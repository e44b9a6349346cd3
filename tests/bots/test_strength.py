"""Budgets here are in iterations, at or below what 0.1 s buys. benchmarks/ has the timed runs."""

import pytest

from gamekit import bots
from tests.bots.tables import load, play

pytestmark = pytest.mark.slow


def wins(name, bot, games):
    tables = ([bot, "random"], ["random", bot])
    return sum(n % 2 in play(load(name), tables[n % 2], n)[0].winners for n in range(games))


def test_search_beats_random_at_connect_four():
    assert wins("connect_four", "search:100", 40) >= 38


def test_a_quarter_of_the_budget_beats_random_at_free_parking():
    # Ten games cannot tell 90% from 85%. They catch a search that has stopped working.
    assert wins("free_parking", "search:25", 10) >= 8


@pytest.mark.parametrize("me", [0, 1])
def test_no_line_of_play_beats_search_at_tic_tac_toe(me):
    game = load("tic_tac_toe")
    bot = bots.create("search", game, player=me, seed=0)
    states, seen = [game.start()], set()
    while states:
        state = states.pop()
        assert 1 - me not in state.winners
        board = str(state.view(me)["spaces"])
        if state.is_over or board in seen:
            continue
        seen.add(board)
        for action in [bots.decide(bot, state)] if state.to_move == me else state.legal_actions():
            states.append(state.copy())
            states[-1].apply(action)
