"""The board games against OpenSpiel 2.0.2: its counts and means, and play beside it."""

import pytest

import gamekit
from tests.classics.test_counts import perft
from tests.classics.test_means import mean, simulate, spread
from tests.rules.shipped import loaded


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("name", "depth", "count"),
    [
        ("go", 1, 82),
        ("go", 2, 6_643),
        slow("go", 3, 531_522),
        ("chess", 1, 20),
        ("chess", 2, 400),
        slow("chess", 3, 8_902),
        slow("chess", 4, 197_281),
    ],
)
def test_perft(name, depth, count):
    assert perft(loaded(name).start(seed=0), depth) == count


@pytest.mark.parametrize("games", [1_000, slow(20_000)])
@pytest.mark.parametrize(
    ("name", "decisions", "sd"), [("hex", "107.9", 10.6), ("go", "120.0", 31.6)]
)
def test_decisions(name, decisions, sd, games):
    # The figures are themselves the means of some hundreds of games.
    result = simulate(name, games)["decisions"]
    assert result["mean"] == mean(decisions, sd, min(games, 1_000))
    assert result["sd"] == spread(str(sd), min(games, 1_000))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hex", "go", "chess", "backgammon", "island", "hidden_army"])
def test_sensible_beats_random(name):
    game = loaded(name)
    bots = ["sensible", *["random"] * (game.players[0] - 1)]
    result = gamekit.simulate(game, 200, players=len(bots), bots=bots, seed=1, jobs=1)
    sensible, random = result["wins_by_bot"]
    assert sensible["low"] > 2 * random["high"]
