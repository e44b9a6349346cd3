"""`gamekit tune`, on games whose best settings are known."""

import logging
import os
import shlex
import signal
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

import gamekit
from gamekit.lab import tuning
from gamekit.lab.searching import Dial, Search
from gamekit.lab.targets import read_goal
from tests.lab.games import SIXES, game
from tests.lab.test_strength import GIANT

optuna = pytest.importorskip("optuna")
# A game lasts `sides` turns on average, and `wasted` changes nothing.
SHORTER = "tune sixes.yaml --set sides=2..9 --set wasted=0,1 --target mean=3.8..5.2 --games 1000"


def test_it_writes_the_smallest_change_as_a_house_rule(cli):
    Path("rules").mkdir()
    ran = cli(*SHORTER.split(), "--trials", 8, "--seed", 1, "--out", "rules/quick.yaml", "--json")
    result = ran.json()
    assert ran.code == 0 and result["met"] and result["best"]["changes"] == {"sides": 5}
    assert gamekit.load("rules/quick.yaml").options["sides"] == 5
    assert os.listdir("rules") == ["quick.yaml"]
    assert cli(*shlex.split(result["house_rule"]["command"])[1:], "--games", 10).code == 0
    fresh = gamekit.simulate("rules/quick.yaml", 5_000, seed=2)["turns"]["mean"]
    assert (
        result["best"]["figures"][0]["value"] == fresh != result["trials"][0]["figures"][0]["value"]
    )


def test_if_nothing_will_do_it_gives_the_nearest_and_writes_no_rule(cli):
    ran = cli("tune", "sixes.yaml", "--set", "sides=4..6", "--target", "mean=..2", "--games", 500)
    assert ran.code == 1 and not Path("tuned.yaml").exists()
    assert "No setting meets every target. The nearest: change sides from 6 to 4." in ran.said
    assert "misses its target of at most 2" in ran.said


def test_a_game_that_meets_its_targets_is_left_alone(cli):
    ran = cli("tune", "sixes.yaml", "--set", "sides=2..50", "--target", "mean=4..8")
    assert ran.code == 0 and "meets every target as it is" in ran.said and "1 of 49" in ran.said
    assert not list(Path().glob("tuned*"))


def test_a_setting_that_faults_or_does_not_load_is_never_proposed():
    result = tuning.tune(game(SIXES), {"unlucky": [2, 0]}, ["mean=1"], games=200, seed=1)
    assert result["best"]["changes"] == {} and "by 0" in result["trials"][-1]["problem"]
    values = {"sides": [5, 6], "sides.min": [1, 6]}
    result = tuning.tune(game(SIXES), values, ["mean=5"], games=2_000, seed=1)
    assert (
        result["best"]["changes"] == {"sides": 5}
        and "at least 6" in result["trials"][-1]["problem"]
    )


@pytest.mark.slow
def test_it_tames_a_card(cli):
    text = GIANT.replace(
        "giant: {do: me.points += 5}", "giant: {fields: {size: 9}, do: me.points += self.size}"
    )
    Path("giant.yaml").write_text(text.replace("+= 1}", "+= roll_die(8)}"), "utf-8")
    # Against a pebble, each size is one more eighth of a win: 7 is +28 points and 6 is +17.
    words = "tune giant.yaml --set giant.size=1..12 --target strength=20% --target fair --seed 1"
    assert "change giant.size from 9 to 6." in cli(*words.split()).said


@pytest.mark.slow
def test_a_stopped_search_goes_on_and_ends_as_it_would_have(cli, monkeypatch):
    words, played, play = [*SHORTER.split(), "--trials", 12, "--json"], [], tuning._Trials._play

    def counted(self, *request):
        played.append(request)
        if len(played) == 7:
            signal.raise_signal(signal.SIGINT)
        return play(self, *request)

    monkeypatch.setattr(tuning._Trials, "_play", counted)
    stopped = cli(*words)
    assert stopped.code == 130 and len(stopped.json()["trials"]) == 6
    assert not Path("tuned.yaml").exists()
    with Path("tuned.yaml.progress").open("a") as journal:
        journal.write('\n{"request": "cut sho')
    resumed = cli(*words).json()
    assert played[7] == played[6] and not [each for each in played[7:] if each in played[:6]]
    Path("tuned.yaml").unlink()
    assert cli(*words, "--seed", stopped.json()["seed"]).json() == resumed


def test_the_search_finds_a_small_change_among_many_settings():
    dials = [Dial(name, list(range(21)), 10) for name in "abcd"]
    search = Search(dials, 60, seed=1)
    for point in search:
        search.report(point, max(0, 15 - point[2]))
    assert search.changes(min(search.losses, key=search.losses.get)) == {"c": 15}
    assert len(search.losses) == 60


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("fair", None, 0.02),
        ("median=60", 57, 63),
        ("mean=4.5..", 4.5, None),
        ("first=25%", 0.24, 0.26),
        ("strength=5%", None, 0.05),
        ("weakest=-5%", -0.05, None),
        ("strength.giant=-1%..3%", -0.01, 0.03),
    ],
)
def test_a_target_is_a_range(text, low, high):
    goal = read_goal(text, game(GIANT))
    assert (goal.low, goal.high) == (low, high)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "values to try"),
        ("--set sides=2,3 --out sixes.yaml", "already exists"),
        ("--set sides=2,3 --out absent/a.yaml", "a folder that exists"),
        ("--set side=2,3", "did you mean `sides`"),
        ("--set sides=2..101", "at most 100"),
        ("--set sides=2,3 --target mean=9..2", "low to high"),
        ("--set sides=2,3 --target mean=..", "mean=60"),
        ("--set sides=2,3 --target strength=5%", "no target"),
    ],
)
def test_a_wrong_request_is_explained_and_leaves_no_file(cli, words, message):
    ran = cli("tune", "sixes.yaml", *words.split())
    assert ran.code == 2 and message in ran.err and len(os.listdir()) == 3


def test_without_optuna_it_names_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    assert '".[tune]"' in cli("tune", "sixes.yaml", "--set", "sides=2,3").err


@pytest.mark.parametrize("seed", range(4))
def test_with_few_trials_a_change_is_still_taken_back_as_far_as_it_can_be(seed):
    search = Search([Dial("cost", list(range(30)), 2), Dial("size", list(range(6)), 3)], 8, seed)
    for point in search:
        search.report(point, max(0, 9 - point[0]))
    assert search.changes(min(search.losses, key=search.losses.get)) == {"cost": 9}


def test_when_the_smallest_changes_fail_on_fresh_seeds_the_next_smallest_is_found(monkeypatch):
    def played(self, changes, games, seed):
        sides = changes.get("sides", 6)
        figure = 1 if sides >= (11 if games > 100 else 7) else 5
        return {"figures": [[figure, figure, figure + 100 / sides]], "problem": None}

    monkeypatch.setattr(tuning._Trials, "_play", played)
    result = tuning.tune(game(SIXES), {"sides": range(6, 21)}, ["mean=..2"], games=100, seed=1)
    assert result["best"]["changes"] == {"sides": 11}


def test_it_names_the_cell_of_a_value_from_a_spreadsheet(cli):
    Path("cards.csv").write_text("name,size\nWall,3\n", "utf-8")
    Path("wall.yaml").write_text(
        "gamekit: 1\nkinds: {brick: {fields: {size: number}}}\n"
        "cards: {deck: {file: cards.csv, kind: brick}}\nturn: ask me to pass\n"
        "ends: {over: {when: turn_number >= wall.size}}\n",
        "utf-8",
    )
    words = "tune wall.yaml --set wall.size=3,5 --target mean=5 --games 5 --engine python --jobs 1"
    assert "cards.csv:2:6 wall.size 5" in cli(*words.split()).said


@pytest.mark.filterwarnings("error")
def test_a_search_is_silent_and_leaves_optunas_logging_as_it_was(monkeypatch):
    said, usual = [], optuna.logging.get_verbosity()
    monkeypatch.setattr(
        logging.getLogger("optuna"), "handlers", [Mock(level=0, handle=said.append)]
    )
    search = Search([Dial("cost", list(range(30)), 2), Dial("sort", ["a", "b"], "a")], 20, seed=1)
    for point in search:
        search.report(point, 1 + point[0])
    assert not said and optuna.logging.get_verbosity() == usual == logging.INFO
