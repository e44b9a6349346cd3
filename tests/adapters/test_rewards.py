import pytest

import gamekit
from gamekit.adapters.rewards import Payout
from tests.bots.tables import load, position, spec


def paid(players, end="", reward=None, more=""):
    game = spec(f"""
        players: {players}
        player: {{points: 0}}
        turn: ask me to finish
        actions:
          finish: |
            me.points = 8
            end done
        score: me.points
        ends: {{done: {end}}}
        {more}
    """)
    payout = Payout(game, players, reward)
    assert payout.of(game.start()) == [0] * players
    return pytest.approx(payout.of(position(game, "finish")))


def test_a_win_is_paid_by_the_losers():
    assert paid(2, "{winners: me}") == [1, -1]
    assert paid(4, "{winners: me}", more="teams: 2") == [1 / 3, -1 / 3, 1 / 3, -1 / 3]
    assert paid(2, "{winners: none}") == [0, 0]
    assert paid(2, "{winners: players}") == [0, 0]


def test_with_no_opponents_a_win_still_pays():
    assert paid(1, "{winners: me}") == [1]
    assert paid(2, "{winners: me}", more="teams: 1") == [1, 1]


def test_a_game_decided_by_score_pays_by_score():
    assert paid(4) == [6, -2, -2, -2]
    assert paid(1) == [8]
    assert paid(2, reward="score") == [8, 0]
    assert paid(2, reward="win") == [1, -1]


def test_a_reward_that_cannot_be_paid_is_refused():
    for call, reason in [
        (lambda: paid(2, reward="points"), "is one of"),
        (lambda: paid(1, reward="margin"), "needs an opponent"),
        (lambda: Payout(load("tic_tac_toe"), 2, "score"), "has no `score`"),
    ]:
        with pytest.raises(gamekit.GamekitError, match=reason):
            call()


def test_partners_are_paid_alike_whichever_of_them_scored():
    assert paid(4, more="teams: 2") == [1 / 3, -1 / 3, 1 / 3, -1 / 3]


def test_the_top_score_earns_nothing_once_eliminated():
    assert paid(2, more="before: {finish: eliminate(me)}") == [-1, 1]
