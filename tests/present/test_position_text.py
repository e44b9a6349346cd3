"""`state.text`: the position in sentences."""

import random
import re

import pytest

import gamekit
from gamekit.testing.leaks import check_no_leak

GAMES = [each.name for each in gamekit.shipped() if not each.extends]


def after(name, *keys, **settings):
    state = gamekit.load(name, **settings).start(seed=1)
    for key in keys:
        state.apply(key)
    return state


def test_a_board_says_who_has_what_and_whose_move_it_is():
    state = after("tic_tac_toe", "mark square_2_2", "mark square_1_1", "mark square_1_3")
    assert state.text(1).split("\n") == [
        "Tic-tac-toe, turn 4. You are O.",
        "You have Square 1,1. X has Square 1,3 and Square 2,2.",
        "Your move.",
    ]
    assert state.text(None).endswith("\nWaiting for O.")


def test_the_end_says_who_won_and_how():
    state = after(
        "tic_tac_toe", *(f"mark square_{at}" for at in ["1_1", "2_1", "1_2", "2_2", "1_3"])
    )
    assert state.text(None).endswith(
        "Game over: three in a line. X wins. "
        "The winning line is Square 1,1, Square 1,2 and Square 1,3."
    )


def test_a_hand_and_its_texts_are_told_only_to_its_holder():
    state = after("free_parking")
    cards = state.game.describe()["cards"]
    held = [cards[key] for key in state.view(0)["players"][0]["zones"]["hand"]["cards"]]
    assert len(held) == 5
    assert all(card["label"] in state.text(0) and card["about"] in state.text(0) for card in held)
    assert not any(card["about"] in state.text(None) for card in cards.values())
    assert "Red's hand: 5 cards, face down." in state.text(1)


def test_a_secret_die_is_hidden():
    state = after("liars_dice")
    face = state.view(0)["players"][0]["pieces"]["p0_die_1"]["face"]
    assert f"Red's die 1: {face}.\nBlue's die 1: hidden." in state.text(0)


@pytest.mark.parametrize("name", GAMES)
def test_it_is_only_sentences_and_the_same_in_every_world(name):
    state, luck = after(name), random.Random(1)
    for move in range(41):
        for viewer in (0, None) if move % 10 == 0 or state.is_over else ():
            text = state.text(viewer)
            assert re.fullmatch(r"([A-Z][A-Za-z0-9 ,.:;'$()?-]*[.?]\n)+", text + "\n")
            assert state.determinize(viewer, seed=move).text(viewer) == text
        if state.is_over:
            break
        state.apply(luck.choice(state.legal_actions()))


def test_a_player_who_is_not_playing_is_refused():
    with pytest.raises(gamekit.GamekitError):
        after("pig").text(5)


def test_the_leak_check_catches_a_text_that_tells_a_secret(monkeypatch):
    state = after("hearts")
    check_no_leak(state)
    monkeypatch.setattr(gamekit.State, "text", lambda self, player: repr(self.view(1)))
    with pytest.raises(AssertionError, match="text for p0 gives a secret away"):
        check_no_leak(state)
