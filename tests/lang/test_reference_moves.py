"""Actions with sets, amounts and no `ask`, put together at random, agree with the reference."""

import random

import pytest
import yaml

import gamekit
from tests.lang.running import unoptimised
from tests.lang.transcripts import check_agreement

# Each with what can be said of it as a number.
CHOICES = [
    ("2 {x} in me.hand", "sum(c.value for c in {x})"),
    ("0 to 3 {x} in me.hand where {x}.value > 1", "count({x})"),
    ("1 to me.number {x} in pile", "count(distinct({x}))"),
    ("0 to 9 {x} in [3, -1, 3, 0, me.number]", "sum({x})"),
    ("1 to 2 {x} in players", "first({x}).number"),
    ("{x} in -120 to 30 * me.number", "{x}"),
    ("{x} in 95 to me.cash where {x} % 7 == 0", "{x}"),
    ("{x} in [0, 1000, 10, me.cash]", "{x}"),
    ("{x} in 0 to 400 where {x} > me.cash and 150 + me.number >= {x}", "{x}"),
    ("{x} in opponents", "{x}.number"),
    ("{x} in me.hand", "{x}.value"),
]
BASE = """
gamekit: 1
players: 3
turn_limit: 5
table: {total: 0}
player: {cash: 140}
cards:
  deck: {coin: {numbered: 4, count: 4, fields: {value: 1}}, coin_2: {value: 2}, coin_3: {value: 5}}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
  pile: {ordered: true, seen_by: everyone}
setup: |
  move 4 cards from stock to each hand
  move 3 cards from stock to pile
"""
TURNS = [
    "ask me to a, b, pass",
    "ask me to (a else b), c",
    "ask players to a, b",
    "ask [me, left_of(me)] to b, c, pass",
    "move (choose 2 cs in me.hand) from me.hand to pile\nask me to a",
]


def generated(luck):
    actions, ratings = {}, {}
    for name in "abc":
        picked = [
            (c.format(x=x), n.format(x=x))
            for x, (c, n) in zip("xy", luck.sample(CHOICES, luck.randint(1, 2)), strict=False)
        ]
        numbers = [number for _, number in picked]
        tests = [
            f"({' + '.join(numbers)}) % 3 == 1",
            *(f"{n} != 2" for n in numbers),
            "table.total % 5 != 4",
        ]
        actions[name] = {
            "choose": [choice for choice, _ in picked],
            "in_steps": True,
            "when": " and ".join(luck.sample(tests, luck.randint(1, 3))),
            "prefer": {"p": luck.choice(tests), "q": luck.choice(tests)}
            if luck.random() < 0.4
            else {},
            "any_time": name != "a" and luck.random() < 0.3,
            "do": f"table.total += {' + '.join(numbers)}\nmove 1 card from me.hand to pile\n"
            + luck.choice(["", "", "ask left_of(me) to pass", "move 1 card from stock to me.hand"]),
        }
        ratings[name] = luck.choice(
            [" - ".join(numbers), numbers[0], f"if {tests[1]} then {numbers[-1]} else 7"]
        )
    more = {"turn": luck.choice(TURNS), "actions": actions, "strategies": {"rated": ratings}}
    return BASE + yaml.safe_dump(more)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 25))]
)
def test_generated_moves_agree(seed):
    game = gamekit.loads(generated(random.Random(seed)))
    transcripts = check_agreement(game, [(3, 1), (3, 2)])
    assert all(each.ending for each in transcripts)
    if not game._program.any_time:
        unoptimised(game, 3, 1)
