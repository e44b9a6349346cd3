"""The examples run, and the reference leaves nothing out."""

import doctest
import io
import re
import runpy
from pathlib import Path

import pytest

import gamekit
from gamekit.runtime import log, save_format
from tests.state.small_games import named

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def words_in_code(name):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page(name)))))


@pytest.mark.parametrize("name", ["embedding.md", "json.md", "moves.md"])
def test_the_examples_on_a_page(name):
    result = doctest.testfile(str(ROOT / "docs" / name), module_relative=False, encoding="utf-8")
    assert result.attempted > 5 and not result.failed


def test_every_public_name_is_in_the_reference():
    names = {*gamekit.__all__, *dir(gamekit.Game), *dir(gamekit.State), *dir(gamekit.Action)}
    assert {name for name in names if name[0] != "_"} <= words_in_code("embedding.md")


def test_every_key_and_kind_is_documented():
    state = named("free_parking").start(seed=1)
    view, described = state.view(0), state.game.describe()
    kinds = log._TELLERS.keys() - {"move_all", "look", "seats", "mark"}
    keys = {*view, *view["players"][0], *described, *described["fields"][0], *save_format._SAVE}
    assert keys | kinds | state.log(0)[0].to_json().keys() <= words_in_code("json.md")


def example(name):
    return runpy.run_path(str(ROOT / "examples" / name))["main"]


def test_the_game_loop(capsys):
    example("game_loop.py")("tic_tac_toe", "1")
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("Turn 1") and lines[-2].startswith("Game over")


def test_the_chat_host_goes_on_where_it_stopped(tmp_path, capsys, monkeypatch):
    def chat(*messages):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(messages)))
        example("chat_host.py")(str(tmp_path / "game.json"), "liars_dice", "ann", "Bo")
        return capsys.readouterr().out

    assert chat("ann: bid 6").partition("Your moves: ")[2].count("Bid") == 2
    assert "ann bids" in chat("ann: bid 1 3").partition("[to Bo]")[2]
    assert chat("Bo: undo", "ann: timeout").count("Refused") == 2
    assert chat("ann: bid 2 3").endswith("Your moves: none\n")
    assert "Waiting for ann" in chat("ann: undo")
    assert "not in this game" in chat("hello", "Cy: look")
    assert "Waiting for Bo" in chat("ann: timeout")
    assert "Bo resigns\nThe game is over: resignation\nYou win" in chat("Bo: resign")
    assert [each.name for each in tmp_path.iterdir()] == ["game.json"]


def test_the_chat_host_tells_nobody_else_of_a_move_that_is_only_begun(
    tmp_path, capsys, monkeypatch
):
    spec = tmp_path / "bets.yaml"
    bet = "actions: {bet: {choose: n in 1 to 5000, in_steps: true}}"
    spec.write_text(f"gamekit: 1\nplayers: 2\nturn: ask me to bet, pass\n{bet}", "utf-8")
    monkeypatch.setattr("sys.stdin", io.StringIO("Al: bet\nAl: $1,250"))
    example("chat_host.py")(str(tmp_path / "game.json"), str(spec), "Al", "Bo")
    assert re.findall(r"\[to (\w+)\]", capsys.readouterr().out) == ["Al", "Al", "Bo"]
