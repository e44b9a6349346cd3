"""What a server needs: fresh answers, time-outs, undo and clear refusals."""

import itertools
import random

import pytest

import gamekit
from tests.state.small_games import GAMES, everything, named, play, played, small

ROUND = """
    table: {total: 0}
    turn: ask me to add, roll, draw, show, rest
    actions:
      add:
        choose: n in 1 to 3 where n != 2
        when: table.total + n <= 3
        do: table.total += n
      roll: table.total = roll_die(2)
      draw: move 1 card from stock to me.hand
      show: reveal(me.hand, left_of(me))
      rest:
    """


def test_no_decision_id_is_used_twice():
    state, luck, used = named("free_parking").start(seed=1), random.Random(1), set()
    for _ in range(40):
        assert state.decision_id not in used
        used.add(state.decision_id)
        if state.can_undo and luck.random() < 0.4:
            state.undo()
        else:
            state.apply(luck.choice(state.legal_actions()), decision_id=state.decision_id)
        if luck.random() < 0.2:
            id, state = state.decision_id, gamekit.restore(state.save(), game=state.game)
            assert state.decision_id == id


def test_a_stale_or_repeated_answer_is_refused():
    state = small(ROUND).start(seed=1)
    first, rest = state.decision_id, state.default_action()
    state.apply(rest, decision_id=first)
    for _ in range(2):
        before = everything(state)
        with pytest.raises(gamekit.IllegalAction, match="not the one being waited for"):
            state.apply(rest, decision_id=first)
        assert everything(state) == before
        if state.can_undo:
            state.undo()


def test_simultaneous_answers_share_an_id_and_come_in_any_order():
    ends = []
    for order in itertools.permutations(range(3)):
        state = named("secret actions").start(seed=1)
        id = state.decision_id
        for n, player in enumerate(order):
            assert (state.decision_id, state.waiting_for) == (id, sorted(order[n:]))
            with pytest.raises(gamekit.IllegalAction, match="`player` must say who"):
                state.apply("pass", decision_id=id)
            state.apply(f"signal {player}", player=player, decision_id=id)
            with pytest.raises(gamekit.IllegalAction, match="being waited for"):
                state.apply("pass", player=player, decision_id=id)
        ends.append([state.view(player) for player in range(3)])
    assert all(end == ends[0] for end in ends)
    assert [ends[0][n]["players"][n]["state"]["sign"] for n in range(3)] == [0, 1, 2]


def test_the_default_action_does_nothing_if_it_can():
    assert small(ROUND).start().default_action().key == "rest"
    assert small("turn: may choose c in me.hand").start().default_action().key == "pass"
    assert small("turn: choose n in 4 to 6").start().default_action(0).key == "choose 4"
    with pytest.raises(gamekit.IllegalAction, match="player 1 is not being waited for"):
        small(ROUND).start().default_action(1)
    with pytest.raises(gamekit.IllegalAction, match="chance step"):
        small(ROUND).start(manual_chance=True).default_action()


@pytest.mark.parametrize(
    ("move", "reveals"),
    [("add 1", False), ("rest", False), ("roll", True), ("draw", True), ("show", True)],
)
def test_undo_says_whether_it_takes_back_a_roll_or_a_reveal(move, reveals):
    state = small(ROUND).start(seed=1)
    assert not state.can_undo and not state.undo_reveals
    state.apply(move)
    assert (state.can_undo, state.undo_reveals) == (True, reveals)


@pytest.mark.parametrize("name", GAMES)
def test_undo_goes_back_through_every_position(name):
    state, luck = named(name).start(seed=1), random.Random(1)
    # Some positions are looked at on the way and some not, which are kept differently.
    earlier = [
        (each.view(0) if luck.random() < 0.3 else None, each.copy())[1]
        for each in play(state, luck, 10)
    ]
    for before in reversed(earlier):
        state.undo()
        assert everything(state)[1:] == everything(before)[1:]
        again = [played(each.copy(), random.Random(2), 2).view(0) for each in (state, before)]
        assert again[0] == again[1]
    assert not state.can_undo


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("add 2", "`add 2` is not legal now: it needs `n != 2`"),
        ("add 3", "`add 3` is not legal now: it needs `table.total + n <= 3`"),
        ("fly\x1b", "`fly\ufffd` is not one of the legal actions: `add 1`, `roll`, `draw`"),
        ("", "`` is not one of the legal actions"),
        (3, "a move is an Action or its key, not int"),
    ],
)
def test_a_refusal_names_the_condition(move, message):
    state = small(ROUND).start(seed=1)
    state.apply("add 1")
    with pytest.raises(gamekit.IllegalAction) as caught:
        state.apply(move)
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize("seed", [True, 1.0, "1.5", "", b"1"])
def test_only_a_whole_number_is_a_seed(seed):
    with pytest.raises(gamekit.GamekitError, match="a seed is a whole number"):
        gamekit.load("pig").start(seed=seed)
