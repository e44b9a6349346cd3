"""Moves in steps, and any-time moves, at the keyboard."""

import json

from tests.state import test_any_time, test_moves_in_steps


def played(run, tmp_path, game, *typed, bots="person,random"):
    if "\n" in game:
        (tmp_path / "game.yaml").write_text(game, "utf-8")
        game = "game.yaml"
    result = run("play", game, "--seed", 1, "--bots", bots, "--save", "s.json", typed=typed)
    moves = json.loads((tmp_path / "s.json").read_text("utf-8"))["moves"]
    return result.out, [(move["player"], move["action"]) for move in moves]


def test_dice_are_picked_by_their_faces_and_can_be_put_back(run, tmp_path):
    out, moves = played(run, tmp_path, "five_dice", "keep", "6 1", "back", "4 4 4", "4, 5", "done")
    assert "Picked: 1, 6" in out and "`4 4 4` is not a move here" in out
    assert moves == [(0, "keep 4+5")]


def test_an_offer_is_built_cancelled_and_made_whole(run, tmp_path):
    typed = ["bid", "cancel", "offer", "green", "5c 9h", "151", "back", "2c done", "-$40"]
    out, moves = played(run, tmp_path, test_moves_in_steps.SPEC, *typed)
    assert "Gifts: Five of Clubs and Nine of Hearts" in out
    assert "`151` is not on offer" in out and "from -150 to 150" in out
    assert moves[0] == (0, "offer p2 two_of_clubs -40")


def test_a_whole_key_is_taken_and_undone_as_one(run, tmp_path):
    spec = test_moves_in_steps.SPEC
    _, moves = played(run, tmp_path, spec, "bid 250", "", "undo", "", "bid 300", bots="person")
    assert moves == [(0, "bid 300")]


def test_someone_who_is_not_asked_can_take_the_keyboard(run, tmp_path):
    typed = [
        "",
        "interrupt",
        "interrupt b",
        "",
        "steal",
        "",
        "interrupt g",
        "",
        "cancel",
        "",
        "take",
    ]
    out, moves = played(run, tmp_path, test_any_time.SPEC, *typed, bots="person")
    assert "Say who: `interrupt Blue` or `interrupt Green`." in out
    assert moves == [(1, "steal"), (0, "take")]


def test_bots_interrupt(run, tmp_path):
    _, moves = played(run, tmp_path, test_any_time.SPEC, bots="person,greedy_thief")
    assert moves[0] == (1, "steal")
