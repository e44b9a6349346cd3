"""Means under uniformly random play, against OpenSpiel 2.0.2's. The samples are seeded."""

import json
import math

import pytest

import gamekit

# Four standard errors: about one seed in 16,000 would fail a true figure.
ERRORS = 4


@pytest.fixture(params=[20_000, pytest.param(100_000, marks=pytest.mark.slow)])
def games(request):
    return request.param


def simulate(name, games, players=None, **metrics):
    game = gamekit.loads(f"gamekit: 1\nextends: {name}\nmetrics: {json.dumps(metrics)}")
    result = gamekit.simulate(game, games, players=players, seed=1, jobs=1, detail=bool(metrics))
    assert (result["games"], result["unfinished"], result["faulted"]) == (games, 0, 0)
    return result


def near(figure, error):
    """The figure is text, so that the digits that it was rounded to count."""
    rounding = 0.5 * 10 ** -len(figure.partition(".")[2])
    return pytest.approx(float(figure), abs=ERRORS * error + rounding)


def mean(figure, sd, games):
    return near(figure, sd / math.sqrt(games))


def share(figure, games):
    return mean(figure, math.sqrt(float(figure) * (1 - float(figure))), games)


def spread(figure, games):
    # The error of a standard deviation, for tails up to a kurtosis of 5.
    return mean(figure, float(figure), games)


def test_connect_four(games):
    result = simulate("connect_four", games)
    assert result["decisions"]["mean"] == mean("21.33", 7.39, games)
    assert result["decisions"]["sd"] == spread("7.39", games)
    assert result["wins_by_position"][0]["share"] == share("0.556", games)


def test_pig(games):
    result = simulate("pig", games, 2)
    assert result["decisions"]["mean"] == mean("120.902", 22.587, games)
    assert result["decisions"]["sd"] == spread("22.587", games)
    assert result["wins_by_position"][0]["share"] == share("0.51266", games)


def test_liars_dice(games):
    result = simulate("liars_dice", games)
    assert result["wins_by_position"][0]["share"] == share(str(209 / 432), games)


def test_crazy_eights(games):
    result = simulate(
        "crazy_eights",
        games,
        5,
        someone_out="any(p in players where p.hand is empty)",
        all_penalties="-sum(p.score for p in players)",
    )
    metrics = result["detail"]["metrics"]
    assert result["decisions"]["mean"] == mean("80.27", 14.2, games)
    assert result["decisions"]["sd"] == spread("14.2", games)
    assert metrics["someone_out"]["mean"] == share("0.455", games)
    assert metrics["all_penalties"]["mean"] == mean("119.6", metrics["all_penalties"]["sd"], games)


def test_hearts(games):
    result = simulate("hearts", games, all_26="sum(p.score for p in players) == 26")
    # Three games in four have twelve more decisions, for the pass.
    assert result["decisions"]["mean"] == mean("61.000", 12 * math.sqrt(3 / 16), games)
    assert result["detail"]["metrics"]["all_26"]["mean"] == share("0.0103", games)
