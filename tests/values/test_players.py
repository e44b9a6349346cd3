"""Sitting out, and options that name a player."""

import pytest

import gamekit

TEXT = """
gamekit: 1
players: 3
options: {starter: {default: p1}}
player: {resting: {sits_out: true}, points: 0}
setup: next_player = starter
turn: ask me to work, rest, wake, stop
actions:
  work: me.points += 1
  rest: me.resting = true
  wake: {choose: p in everyone where p.resting, do: p.resting = false}
  stop: end stopped
score: me.points
ends: {stopped: }
"""


def movers(state, *moves):
    return [(state.to_move, state.apply(move))[0] for move in moves]


def test_turns_pass_over_whoever_sits_out_and_they_can_still_win():
    state = gamekit.loads(TEXT).start(seed=1)
    moves = ["rest", "work", "rest", "wake p1", "rest", "rest"]
    assert movers(state.copy(), *moves) == [1, 2, 0, 2, 1, 2]

    movers(state, "work", "rest", "rest", "work", "wake p2", "work", "rest", "stop")
    assert (state.winners, state.view(0)["players"][1]["in_game"]) == ([1], True)


@pytest.mark.parametrize("given", ["p2", 2, "2"])
def test_an_option_names_a_player_by_key_or_by_number(given):
    state = gamekit.loads(TEXT, options={"starter": given}).start(seed=1)
    restored = gamekit.restore(state.save())
    assert (restored.to_move, restored.game.options["starter"]) == (2, 2)


def test_a_player_who_cannot_be_there_is_refused():
    with pytest.raises(gamekit.SpecError, match=r"must be a player: `?p0"):
        gamekit.loads(TEXT, options={"starter": "p3"})
