"""A host bounds a whole game, and not only each move."""

import json
import pickle
import random

import pytest

import gamekit
from tests.state.small_games import everything, named, played

HEAD = "gamekit: 1\nplayers: 2\ntable: {n: {start: 0, quiet: true}}\n"
SUM = "sum(i * table.n for i in 1 to {})"
# Each takes thousands of steps a move, by a way that the engine counts differently.
COSTLY = {
    "a long loop": f"turn: |\n  ask me to pass\n  table.n = {SUM.format(5000)}",
    "short loops in a turn": "turn: |\n  ask me to pass\n"
    + f"  table.n = {SUM.format(300)}\n" * 20,
    "short loops between decisions": "turn: |\n  while true:\n    ask me to pass\n"
    + f"    table.n = {SUM.format(300)}\n" * 20,
}
CHATTY = HEAD + 'turn: |\n  ask me to pass\n  repeat 100: say "again"'


def moves_allowed(state):
    for made in range(300):
        before = state.copy()
        try:
            state.apply(state.legal_actions()[0])
        except gamekit.GamekitError as error:
            assert error.code == "game-too-long"
            assert everything(state) == everything(before)
            return made
    return None


@pytest.mark.parametrize("way", COSTLY)
def test_steps_add_up_over_moves(way):
    game = gamekit.loads(HEAD + COSTLY[way])
    few, more = (moves_allowed(game.start(max_steps=most)) for most in (100_000, 200_000))
    assert 1 <= few < more <= 50


def test_events_add_up_over_moves_and_an_undo_gives_them_back():
    state = gamekit.loads(CHATTY).start(max_events=550)
    assert moves_allowed(state) == 5
    assert len(state.log(0)) <= 550
    state.undo()
    assert moves_allowed(state) == 1


def test_the_setup_is_bounded():
    with pytest.raises(gamekit.GamekitError, match="more than the 10 events"):
        named("hearts").start(max_events=10)


def test_bounds_change_no_game_that_keeps_within_them():
    game = named("goofspiel")
    states = game.start(seed=1), game.start(seed=1, max_steps=10**7, max_events=10**4)
    free, bounded = (played(each, random.Random(1), 99) for each in states)
    assert bounded.is_over and everything(bounded) == everything(free)


def test_bounds_are_saved_and_a_hosts_own_outrank_a_strangers():
    state = gamekit.loads(CHATTY).start(max_events=550)
    for _ in range(3):
        state.apply("pass")
    assert moves_allowed(pickle.loads(pickle.dumps(state))) == 2
    assert moves_allowed(gamekit.restore(state.save(), max_events=450)) == 1
    with pytest.raises(gamekit.GamekitError, match="more than the 150 events"):
        gamekit.restore(state.save(), max_events=150)
    # A later release may count more, and the save must still open.
    save = json.loads(state.save()) | {"max_events": 150}
    del save["check"]
    assert moves_allowed(gamekit.restore(json.dumps(save))) == 0


@pytest.mark.parametrize("most", [0, -1, True, 1e6, "9"])
def test_a_bound_is_a_whole_number(most):
    with pytest.raises(gamekit.GamekitError, match="`max_steps` is a whole number"):
        named("pig").start(max_steps=most)
