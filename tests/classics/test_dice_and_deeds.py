"""Five Dice and Landlord give the figures that are known for such games."""

import itertools

import pytest

import gamekit

ROLLS = {
    "five_alike": 6,
    "four_alike": 156,
    "three_alike": 1656,
    "full_house": 300,
    "run_of_five": 240,
    "run_of_four": 1200,
}


@pytest.mark.slow
@pytest.mark.parametrize(("box", "rolls"), ROLLS.items())
def test_how_many_rolls_score_in_a_box(box, rolls):
    state = gamekit.load("five_dice").start(seed=0)
    dice = "(n / place % 6 + 1 for place in [1, 6, 36, 216, 1296])"
    halves = ("0 to 3887", "3888 to 7775")
    formulas = (f"count(n in {half} where worth({box}, {dice}) > 0)" for half in halves)
    assert sum(map(state.evaluate, formulas)) == rolls


def test_every_part_of_the_dice_can_be_kept_but_the_whole():
    state = gamekit.load("five_dice").start(seed=3)
    dice = state.view(0)["table"]["state"]["dice"]
    assert 1 < len(set(dice)) < 5
    for size in range(6):
        for kept in itertools.combinations_with_replacement(range(1, 7), size):
            key = "keep " + ("+".join(map(str, kept)) or "none")
            is_legal = size < 5 and all(kept.count(face) <= dice.count(face) for face in kept)
            assert [action.key for action in state.match(key) if action.key == key] == [
                key
            ] * is_legal


WALKING = """
gamekit: 1
extends: landlord
set: {rounds: 300}
table: {rolls: 0, on_jail: 0, on_24: 0, on_start: 0}
only_if: {visit: false, pay: false, offer: false, pay_bail: false, use_pardon: false}
before:
  turn: |
    me.jailed = false
    for card in me.pardons: hand_back(me, card)
after:
  roll: |
    table.rolls += 1
    if me.at == jail: table.on_jail += 1
    if me.at == nth(spaces, 25): table.on_24 += 1
    if me.at == start: table.on_start += 1
metrics: {rolls: table.rolls, on_jail: table.on_jail, on_24: table.on_24, on_start: table.on_start}
"""


@pytest.mark.slow
def test_where_rolls_end_if_players_leave_jail_at_once():
    result = gamekit.simulate(gamekit.loads(WALKING), 1000, seed=1, jobs=1, detail=True)
    means = {name: each["mean"] for name, each in result["detail"]["metrics"].items()}
    shares = [100 * means[name] / means["rolls"] for name in ("on_jail", "on_24", "on_start")]
    assert shares == pytest.approx([6.2, 3.2, 3.1], abs=0.1)
