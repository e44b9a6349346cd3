"""Random play of the source games, against an independent implementation's 40,000 games."""

import math

import pytest

import gamekit
from tests.rules.shipped import loaded

THEIR_GAMES = 40_000
STANDARD_ERRORS = 4
# Turns' mean and deviation, the share of wins by position, and the share at the turn limit.
FIGURES = {
    ("monopoly_junior", 2): (96.9, 215.6, [0.545, 0.446], 0.0096),
    ("monopoly_junior", 4): (89.5, 43.0, [0.309, 0.260, 0.230, 0.200], 0),
    ("free_parking", 2): (88.9, 35.7, [0.5] * 2, 0),
    ("free_parking", 4): (263.1, 148.3, [0.25] * 4, 0),
}


@pytest.mark.parametrize(("game", "players"), FIGURES)
@pytest.mark.parametrize("games", [4_000, pytest.param(40_000, marks=pytest.mark.slow)])
def test_random_play(game, players, games):
    mean, deviation, wins, unfinished = FIGURES[game, players]
    result = gamekit.simulate(loaded(game), games, players=players, seed=1, jobs=1)
    margin = STANDARD_ERRORS * math.sqrt(1 / games + 1 / THEIR_GAMES)
    assert result["turns"]["mean"] == pytest.approx(mean, abs=margin * deviation)
    shares = [each["share"] for each in result["wins_by_position"]]
    for ours, theirs in zip(
        [*shares, result["unfinished"] / games], [*wins, unfinished], strict=True
    ):
        assert ours == pytest.approx(theirs, abs=margin * math.sqrt(theirs * (1 - theirs)))
