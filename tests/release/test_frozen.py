"""What frozen files hold that playing on from them does not show."""

import json

import pytest

import gamekit
from gamekit.testing import read_scenarios
from tests.release.format_1 import FOLDER


def restored(name):
    return gamekit.restore((FOLDER / "saves" / f"{name}.json").read_text("utf-8"))


def keys(state, player):
    return [action.key for action in state.legal_actions(player)]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("scenarios/*.yaml")), ids=lambda p: p.name)
def test_a_frozen_scenario_passes(path):
    (scenario,) = read_scenarios(path)
    scenario.run()


def test_a_move_that_was_begun_can_be_taken_back_and_finished():
    state = restored("in_a_move_being_built")
    assert state.view(0)["draft"]["chosen"] == {
        "buyer": 1,
        "goods": ["red_2", "blue_1"],
        "price": 12,
    }
    assert state.view(1)["draft"] is None
    for key in "back", "digit 9", "done", "accept":
        state.apply(key)
    # The price, and the fee of the game's own rule in place of its module's.
    assert state.view(0)["players"][0]["state"]["cash"] == 1500 + 19 + 2


def test_an_interrupted_question_is_asked_again():
    state = restored("in_an_any_time_action")
    assert (state.waiting_for, state.may_interrupt) == ([2], [0, 1])
    state.apply("choose 7")
    assert (state.waiting_for, keys(state, 1)) == ([1], ["accept", "refuse", "tax"])
    assert state.default_action().key == "refuse"


def test_names_a_position_and_bounds_are_kept():
    state = restored("holding_names_a_position_and_bounds")
    players = state.view(None)["players"]
    assert [each["name"] for each in players] == ["ann", "Blue", "<Bo> {x}"]
    assert (players[1]["state"]["at"], players[1]["state"]["coins"]) == ("isle", 40)
    again = json.loads(state.save())
    assert (again["max_steps"], again["max_events"]) == (1_000_000, 10_000)


def test_a_resignation_waits_for_the_end_of_the_turn():
    state = restored("after_a_resignation")
    assert (state.view(None)["resigned"], state.view(None)["players"][0]["in_game"]) == ([0], True)
    state.apply("travel mill")
    assert not state.view(None)["players"][0]["in_game"]


def test_copies_keep_their_state_and_places_what_was_shown():
    state = restored("holding_places_and_copies")
    goblin = state.view(0)["players"][0]["zones"]["field"]["places"][1]
    assert (goblin["card"], goblin["state"]["damage"]) == ("goblin#2", 1)
    own_hand = state.view(1)["players"][1]["zones"]["hand"]["places"]
    assert [place["card"] for place in own_hand] == [None, None, "ogre#2"]
