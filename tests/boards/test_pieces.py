"""Pieces with kinds, and pieces that nobody owns."""

import pytest

import gamekit
from gamekit.adapters.pettingzoo import Env

SPEC = """
gamekit: 1
spaces: {ring: {numbered: 3}}
kinds: {unit: {fields: {speed: number}, state: {at: ring_1}}}
pieces:
  scout: {kind: unit, each: player, count: 2, speed: 3}
  tank: {kind: unit, each: player, speed: 1}
  storm: {state: {at: ring_2}, about: It blows.}
turn: ask me to blow, trade
actions:
  blow: storm.at = ahead(storm.at, 1)
  trade: swap(first(me.scouts).at, last(me.scouts).at)
"""


def test_everyone_is_shown_a_piece_that_nobody_owns():
    game = gamekit.loads(SPEC)
    state = game.start(seed=0)
    state.apply("blow")
    assert state.view(1)["table"]["pieces"] == {"storm": {"at": "ring_3"}}
    assert [e.to_json()["of"] for e in state.log(1) if e.kind == "set"] == ["storm"]
    assert "Storm: It blows." in game.rules_text().replace(" (1)", "")
    described = game.describe()["pieces"]
    assert (described["tank"]["type"], described["tank"]["facts"]) == ("unit", {"speed": 1})
    assert (described["storm"]["is_owned"], described["storm"]["keys"]) == (False, ["storm"])


def test_a_piece_that_nobody_owns_is_observed():
    def seen_after(move):
        env = Env(gamekit.loads(SPEC))
        env.reset(seed=0)
        env.step(move)
        return list(env.observe(env.agent_selection)["observation"])

    assert seen_after(0) != seen_after(1)


def test_like_pieces_may_change_places_in_a_position_that_stands_again():
    state = gamekit.loads(SPEC).start(seed=0, given="p0_scout_1.at = ring_3")
    for move in ("trade", "trade", "blow"):
        assert state.evaluate("times_stood()") == state.turn
        state.apply(move)
    assert state.evaluate("times_stood()") == 1


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("tank: {kind: unit, each: player", "tank: {kind: unit", "some pieces have an owner"),
        ("speed: 1", "sped: 1", "did you mean `speed`?"),
        (", speed: 1", "", "`tank` has no `speed`"),
        ("{numbered: 3}", "{numbered: 3, kind: unit}", "both spaces and pieces"),
        ("{fields:", "{do: end turn, fields:", "a piece has no `do`"),
        ("{at: ring_2}", "{at: {type: space, seen_by: owner}}", "have no owner"),
        ("blow: storm.at = ahead(storm.at, 1)", "blow: storm.owner = me", "has no `owner`"),
    ],
)
def test_mistakes(right, wrong, words):
    with pytest.raises(gamekit.SpecError) as raised:
        gamekit.loads(SPEC.replace(right, wrong))
    assert words in str(raised.value)
