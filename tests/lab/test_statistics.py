"""The figures are right, and the intervals hold the truth about 95 times in 100."""

import math
from collections import Counter

import pytest

import gamekit
from gamekit.lab.estimates import Moments, critical, percentile, proportion
from tests.lab.games import DASH, SIXES, game

RUNS = 400
# Three standard errors either side of 95% of that many runs.
ABOUT_95 = range(367, 394)
SHEET_GAMES = 40_000


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def holds(estimate, truth):
    return estimate["low"] <= truth <= estimate["high"]


@pytest.mark.parametrize(
    ("name", "players", "mean", "sd", "median", "wins", "unfinished"),
    [
        ("monopoly_junior", 2, 96.9, 215.6, 52, [0.545, 0.446], 0.0096),
        slow("monopoly_junior", 4, 89.5, 43.0, 79, [0.309, 0.260, 0.230, 0.200], 0),
        slow("free_parking", 2, 88.9, 35.7, 83, [0.5] * 2, 0),
        slow("free_parking", 4, 263.1, 148.3, 229, [0.25] * 4, 0),
    ],
)
def test_figures_of_an_independent_implementation(
    name, players, mean, sd, median, wins, unfinished
):
    result = gamekit.simulate(name, SHEET_GAMES, players=players, seed=1)
    turns = result["turns"]

    def noise(spread):
        """Three standard errors of the difference between two samples."""
        return 3 * spread * math.sqrt(2 / SHEET_GAMES)

    assert result["engine"] == "native"
    assert turns["mean"] == pytest.approx(mean, abs=noise(sd))
    assert turns["sd"] == pytest.approx(sd, rel=0.1 if unfinished else 0.03)
    assert turns["median"] == pytest.approx(median, abs=max(1, median / 75))
    assert [each["share"] for each in result["wins_by_position"]] == pytest.approx(
        wins, abs=noise(0.5)
    )
    share = result["unfinished"] / SHEET_GAMES
    assert share == pytest.approx(unfinished, abs=noise(math.sqrt(unfinished)) + 1e-4)


def test_random_tic_tac_toe_has_its_exact_odds():
    result = gamekit.simulate("tic_tac_toe", 1_000_000, seed=1)
    shares = [each["share"] for each in (*result["wins_by_position"], result["no_winner"])]
    assert shares == pytest.approx([737 / 1260, 121 / 420, 8 / 63], abs=0.0015)
    assert result["fairness"]["favoured"] == [0]
    assert sum(bar["games"] for bar in result["turns"]["histogram"]) == 1_000_000


def test_intervals_of_one_game_cover_the_truth():
    covered = Counter()
    for seed in range(RUNS):
        result = gamekit.simulate(game(SIXES), 500, seed=seed, jobs=1)
        covered["share"] += holds(result["wins_by_position"][0], 6 / 11)
        covered["turns"] += holds(result["turns"], 6)
        covered["gap"] += holds(result["fairness"], 6 / 11 - 1 / 2)
        for name, truth in {"median": 4, "p90": 13}.items():
            low, high = result["turns"]["intervals"][name]
            covered[name] += low <= truth <= high
    assert all(covered[name] in ABOUT_95 for name in ("share", "turns", "gap")), covered
    # Whole numbers of turns cannot give exactly 95%, and err on the safe side.
    assert min(covered["median"], covered["p90"]) >= ABOUT_95[0]


def test_a_fair_game_is_seldom_called_unfair():
    lottery = SIXES.replace("winners: me", "winners: table.lucky").replace(
        "spare: 0", "spare: 0, lucky: player"
    )
    fair = game(lottery + "setup: table.lucky = random(players)\n")
    runs = (gamekit.simulate(fair, 400, players=4, seed=n, jobs=1)["fairness"] for n in range(RUNS))
    assert sum(not each["favoured"] + each["handicapped"] for each in runs) >= ABOUT_95[0]


@pytest.mark.parametrize(
    ("options", "turns", "first"),
    [slow({"sides": 5}, -1, 5 / 9 - 6 / 11), ({"wasted": 2}, 0, 0)],
    ids=["luck stays alike", "luck drifts apart"],
)
def test_intervals_of_a_difference_cover_the_truth(options, turns, first):
    covered = Counter()
    for seed in range(RUNS):
        found = gamekit.compare(game(SIXES), game(SIXES, **options), 400, seed=seed, jobs=1)
        differences = found["differences"]
        covered["turns"] += holds(differences["turns"], turns)
        covered["first"] += holds(differences["position_1"], first)
        covered["real"] += any(each["verdict"] == "real" for each in differences.values())
    assert covered["turns"] in ABOUT_95 and covered["first"] in ABOUT_95, covered
    assert covered["real"] > RUNS * 0.9 if turns else covered["real"] <= RUNS * 0.05


@pytest.mark.slow
def test_a_difference_holds_for_a_figure_that_some_games_lack():
    text = SIXES + "metrics:\n  late: if turn_number > 3 then turn_number else none\n"
    runs = (
        gamekit.compare(game(text), game(text, sides=5), 600, seed=n, jobs=1, detail=True)
        for n in range(RUNS)
    )
    assert sum(holds(each["differences"]["metric.late"], -1) for each in runs) in ABOUT_95


def test_pairing_narrows_an_interval():
    result = gamekit.compare(game(SIXES), game(SIXES, sides=5), 5_000, seed=1)
    base, paired = result["base"]["turns"], result["differences"]["turns"]
    assert paired["high"] - paired["low"] < 0.7 * (base["high"] - base["low"])


def test_a_game_compared_with_itself_shows_no_difference():
    result = gamekit.compare(game(DASH), game(DASH), 500, bots="bold,random", detail=True)
    assert {"position_1", "bot.bold", "median", "metric.own_steps"} < set(result["differences"])
    for each in result["differences"].values():
        assert (each["difference"], each["verdict"]) == (0, "noise")


def test_published_values_of_the_formulas():
    wilson = proportion(81, 263)
    assert (wilson["low"], wilson["high"]) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert proportion(0, 20)["high"] == pytest.approx(0.1611, abs=1e-4)
    quantiles = [critical(count) for count in (2, 6, 11, 31, None)]
    assert quantiles == pytest.approx([12.706, 2.571, 2.228, 2.042, 1.960], abs=0.003)
    assert percentile(dict.fromkeys(range(1, 101), 1), 50) == {"value": 50, "low": 40, "high": 61}


def test_too_few_games_give_no_interval():
    assert Moments.of([7]).mean() == {"mean": 7, "sd": 0, "low": None, "high": None}
    assert percentile({3: 20}, 99)["high"] is None
