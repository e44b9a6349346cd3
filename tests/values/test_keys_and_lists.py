"""What players and hosts are shown of keyed values and lists."""

import random
from pathlib import Path

import pytest

import gamekit
from gamekit.adapters.observations import Encoder
from gamekit.testing import verify

MARKET = Path(__file__).with_name("market.yaml")


@pytest.fixture(scope="module")
def game():
    return gamekit.load(MARKET)


def played(game, *moves):
    state = game.start(2, seed=1)
    for move in moves:
        state.apply(move)
    return state


def test_a_view_has_an_entry_for_each_key_in_play(game):
    view = played(game, "visit mill").view(1)
    assert not game.warnings
    assert view["table"]["state"] == {"queue": [0], "wanted": ["wood", "brick"]}
    assert view["players"][0]["state"] == {
        "goods[wood]": 3,
        "goods[brick]": 1,
        "debt[p0]": 0,
        "debt[p1]": 2,
    }
    assert view["spaces"]["mill"]["state"] == {"visits[p0]": 1, "visits[p1]": 0}


def test_logs_stories_and_texts_name_the_entry(game):
    state = played(game, "visit mill")
    log = [str(event) for event in state.log(1)]
    assert {"Red's wood: 3 (+1)", "Red's debt (Blue): $2 (+$2)", "Queue: Red"} <= set(log)
    assert "wood and brick" in " ".join(map(str, state.story(1)))
    assert "wood, brick" in state.text(1)
    assert "Green" not in state.text(1)
    assert "Pay 1 wood and 1 brick for brick." in game.rules_text()
    facts = game.describe()["spaces"]["mill"]["facts"]
    assert facts == {"cost": {"wood": 2, "brick": 0}, "gives": ["wood", "brick"]}


def test_a_world_does_not_know_which_secret_entry_was_set(game):
    def hoards(state):
        worlds = (state.determinize(1, seed=n).view(0)["players"][0]["state"] for n in range(30))
        return [(each["hoard[wood]"], each["hoard[brick]"]) for each in worlds]

    assert hoards(played(game, "hide wood")) == hoards(played(game, "hide brick"))
    shown = played(game, "hide wood", "boast", "boast").view(1)["players"][0]["state"]
    assert (shown["hoard[wood]"], shown["hoard[brick]"]) == (1, 0)


def test_saves_and_observations_hold_them(game):
    state, luck = game.start(3, seed=1), random.Random(1)
    for _ in range(8):
        state.apply(luck.choice(state.legal_actions()))
    assert gamekit.restore(state.save()).view(0) == state.view(0)

    encoder = Encoder(game, 2)
    vector = encoder.encode(played(game, "visit mill"), 0)
    assert list(vector[encoder.parts["table.wanted.things"]]) == [1, 2]
    assert list(vector[encoder.parts["players.0.goods[wood]"]]) == [3]
    assert "players.0.debt[p2]" not in encoder.parts


def test_it_verifies():
    assert verify(MARKET, games=4).failure is None


def test_players_keep_the_names_that_they_are_given(game):
    state = game.start(2, seed=1, names=["Ann", "Bo"])
    state.apply("visit mill")
    said = " ".join(map(str, [*state.log(1), *state.story(1), state.text(1)]))
    assert "Ann's debt (Bo): $2" in said
    assert "Red" not in said
    assert "Blue" not in said


def test_a_list_that_starts_as_none_is_empty():
    table = {"queue": {"type": "players", "start": "none"}}
    game = gamekit.loads({"gamekit": 1, "table": table, "turn": "ask me to pass"})
    assert game.start().evaluate("table.queue") == []
