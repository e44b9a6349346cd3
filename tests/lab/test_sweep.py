import pytest

import gamekit
from tests.lab.games import DASH, SIXES, game, steady


def nearest(result):
    best = result["settings"][result["best"]]
    return best["options"], best["players"]


@pytest.mark.parametrize(
    ("target", "sides"),
    [("fair", 20), ("mean=6", 6), ("median=1", 2), ("first=66.7%", 2), ("first=0.545", 6)],
)
def test_it_names_the_setting_nearest_to_the_target(target, sides):
    result = gamekit.sweep(game(SIXES), {"sides": [2, 6, 20]}, 20_000, target=target, seed=1)
    assert nearest(result) == ({"sides": sides}, 2)
    assert result["as_near"] == []


def test_each_setting_is_a_simulation_on_the_same_seeds():
    grid = {"sides": range(3, 5)}
    result = gamekit.sweep(game(SIXES, wasted=1), grid, 100, players=[2, 4], seed=7)
    tried = [(each["options"]["sides"], each["players"]) for each in result["settings"]]
    assert tried == [(3, 2), (3, 4), (4, 2), (4, 4)]
    alone = gamekit.simulate(game(SIXES, wasted=1, sides=4), 100, players=4, seed=7)
    assert steady(result["settings"][-1]["result"]) == steady(alone)


def test_settings_that_differ_only_by_luck_are_said_to_be_as_near():
    result = gamekit.sweep(game(SIXES), {"wasted": [0, 1, 2]}, 2_000, seed=1)
    assert sorted([result["best"], *result["as_near"]]) == [0, 1, 2]


def test_a_metric_can_be_the_target():
    result = gamekit.sweep(game(DASH), None, 500, players=[2, 4], target="own_steps=8", seed=1)
    assert nearest(result) == ({}, 2)


def test_a_setting_with_faults_is_not_recommended():
    result = gamekit.sweep(game(SIXES), {"unlucky": [3, 0]}, 500, target="mean=1.5", seed=1)
    assert nearest(result) == ({"unlucky": 0}, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"options": {"sides": [6, 101]}}, "at most 100"),
        ({"options": {"sides": [6, "many"]}}, "whole number"),
        ({"options": {"side": [6]}}, "did you mean `sides`"),
        ({"options": {"sides": []}}, "values to try"),
        ({"options": {"unlucky": range(10**12)}}, "values to try"),
        ({"options": {"sides": range(1, 101), "unlucky": range(21)}}, "2,100 settings"),
        ({"players": [2, 5]}, "2 to 4 players"),
        ({"target": "mediam=3"}, "did you mean `median`"),
        ({"target": "median"}, "median=60"),
        ({"target": "first=25"}, "first=25%"),
    ],
)
def test_a_wrong_request_is_refused_before_any_game(arguments, message):
    with pytest.raises(gamekit.GamekitError, match=message):
        gamekit.sweep(game(SIXES), **arguments, progress=lambda *_: pytest.fail("it played"))
