"""play --save, play --resume and replay."""

import json
import re
from pathlib import Path

import pytest

import gamekit

COUNTING = """
name: Counting
players: 2
options: {most: 3, goal: 9}
table: {total: 0}
turn: ask me to add
actions:
  add: {choose: n in 1 to most, do: table.total += n}
ends:
  reached: {when: table.total >= goal, winners: me}
"""


def saved(path="game.json"):
    return json.loads(Path(path).read_text("utf-8"))


@pytest.fixture
def counted(run, write):
    run("play", write(COUNTING), "--bots", "person", "--save", "game.json", typed="12303")
    return "game.json"


def test_a_resumed_game_goes_on_as_it_would_have(run):
    flags = ["play", "free_parking", "--bots", "random,person,sensible", "--seed", 4, "--save"]
    run(*flags, "whole.json", typed="1" * 14)
    run(*flags, "game.json", typed="1" * 7)
    half = len(saved()["moves"])
    assert run("play", "--resume", "game.json", typed="1" * 7).code == 0
    assert saved() == saved("whole.json") and len(saved()["moves"]) > half


def test_a_save_outlives_its_spec(run, counted):
    Path("game.yaml").unlink()
    assert "Game over (reached)" in run("play", "--resume", counted).out


def test_resuming_into_another_file_leaves_the_first(run):
    run("play", "tic_tac_toe", "--save", "game.json", typed="1")
    before = saved()
    run("play", "--resume", "game.json", "--save", "other.json", "--bots", "random")
    assert saved() == before
    assert gamekit.restore(Path("other.json").read_text("utf-8")).is_over


def test_a_programs_save_with_manual_chance_can_be_played_on(run):
    state = gamekit.load("kuhn_poker").start(seed=1, manual_chance=True)
    Path("game.json").write_text(state.save(), encoding="utf-16")
    assert "Game over" in run("play", "--resume", "game.json", typed="11").out


def test_saving_never_overwrites_another_file(run):
    Path("notes.txt").write_text("precious")
    assert run("play", "pig", "--save", "notes.txt").code == 2
    typed = ["save", "save notes.txt", "save absent/game.json", "save my game.json", "5"]
    result = run("play", "tic_tac_toe", typed=typed)
    assert Path("notes.txt").read_text() == "precious"
    assert result.code == 0 and "cannot be saved" in result.err
    assert len(saved("my game.json")["moves"]) == 2


@pytest.mark.parametrize("command", [["replay"], ["play", "--resume"]])
@pytest.mark.parametrize("content", [b"", b"[]", b"\x89PNG\xff\xfe", b'{"gamekit_save": 1, "ru'])
def test_a_damaged_save_is_named_and_left_alone(run, command, content):
    Path("game.json").write_bytes(content)
    result = run(*command, "game.json")
    assert result.code == 1 and result.err.startswith("error: game.json: ")
    assert Path("game.json").read_bytes() == content


def test_replay_numbers_the_moves(run, counted):
    out = run("replay", counted).out
    assert re.findall(r"^(\d) +\w+ \D*(\d)", out, re.M) == list(zip("1234", "1233", strict=True))
    assert "Game over (reached). Blue wins." in out


def test_replay_steps_on_back_and_anywhere(run, counted):
    out = run("replay", counted, "--step", typed=["", "", "b", "99", "3", "e", "q"]).out
    assert re.findall(r"move (\d) of 4", out) == list("012134")
    assert re.findall(r"^total (\d)", out, re.M) == list("013169")


def test_replay_shows_secrets_only_as_their_owner(run):
    run("play", "hearts", "--seed", 1, "--save", "game.json")
    assert not re.search(r"[♣♦♥♠]| of Clubs", run("replay", "game.json").out)
    assert "your hand" in run("replay", "game.json", "--as", "north").out
    assert run("replay", "game.json", "--as", "nobody").code == 2


def test_edited_rules_name_the_first_move_that_no_longer_fits(run, write, counted):
    edited = write(COUNTING.replace("most: 3", "most: 2"))
    result = run("replay", counted, "--rules", edited)
    assert result.code == 1
    assert "move 3" in result.err and "add 3" in result.err and "`add 1`, `add 2`" in result.err
    assert "total 3" in result.out
    report = json.loads(run("replay", counted, "--rules", edited, "--json").out)
    assert (report["fits"], report["misfit"]["move"], report["moves"]) == (False, 3, 2)


def test_edited_rules_that_fit_say_whether_the_result_holds(run, counted):
    assert "result is the same" in run("replay", counted, "--set", "most=5").out
    assert "result is different" in run("replay", counted, "--set", "goal=20").out


def test_options_that_the_players_set_are_kept_under_edited_rules(run, write):
    spec = write(COUNTING)
    run("play", spec, "--set", "most=5", "--bots", "person", "--save", "game.json", typed="5")
    assert run("replay", "game.json", "--rules", spec).code == 0
    assert run("replay", "game.json", "--rules", spec, "--set", "most=4").code == 1


def test_rules_of_another_game_do_not_fit(run, counted):
    for other in ("hearts", "kuhn_poker"):
        result = run("replay", counted, "--rules", other)
        assert result.code == 1 and "game.json" in result.err
