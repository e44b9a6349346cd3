"""In games too large to enumerate, worlds keep to what the log has shown."""

import itertools
import json
import random
import re
from collections import Counter

import pytest

import gamekit
from gamekit.testing import verify
from tests.state.small_games import named, play, played, small, text
from tests.state.test_determinize import hand, worlds


def test_nobody_is_dealt_a_suit_that_they_failed_to_follow():
    state, lacks = named("hearts").start(seed=1), set()
    while state.turn < 36:
        who, led = state.to_move, state.view(None)["table"]["state"]["led"]
        state.apply(move := state.legal_actions()[0])
        lacks |= {(who, led)} if led and not move.key.endswith(led) else set()
    held = {
        (player, card.split("_")[-1])
        for world in worlds(state, None, 200)
        for player in range(4)
        for card in hand(world, player)
    }
    left = {card.split("_")[-1] for player in range(4) for card in hand(state, player)}
    assert len(lacks) > 2
    assert held == set(itertools.product(range(4), left)) - lacks


def test_a_hint_says_which_cards_are_of_a_colour_and_that_the_others_are_not():
    def colours(state):
        cards = state.view(0)["players"][1]["zones"]["hand"]["cards"]
        return [re.search("red|yellow|green|white|blue", card)[0] for card in cards]

    state = named("fireworks").start(2, seed=1)
    told = colours(state)[-1]
    state.apply(f"hint_colour p1 {told}")
    state.apply("discard p1.hand.1")
    is_told = [{each == told} for each in colours(state)[:4]]
    dealt = [[each == told for each in colours(world)] for world in worlds(state, 1, 80)]
    assert list(map(set, zip(*dealt, strict=True))) == [*is_told, {False, True}]


@pytest.mark.slow
def test_an_army_stays_whole_and_what_has_moved_is_no_mine():
    state, moved, ran = named("hidden_army").start(seed=1), set(), set()
    played(state, random.Random(1), 260)
    for event in state.log(0):
        if event.what == "at" and event.from_ and event.to:
            moved.add(event.of)
            steps = abs(ord(event.to[0]) - ord(event.from_[0]))
            ran |= (
                {event.of} if steps + abs(int(event.to[1:]) - int(event.from_[1:])) > 1 else set()
            )

    def ranks(state):
        return {key: s["rank"] for key, s in state.view(1)["players"][1]["pieces"].items()}

    true, shown = ranks(state), state.view(0)["players"][1]["pieces"]
    dealt = [ranks(world) for world in worlds(state, 0, 30)]
    assert ran & true.keys()
    assert len({str(each) for each in dealt}) == 30
    for each in dealt:
        assert Counter(each.values()) == Counter(true.values())
        assert not {each[key] for key in moved & true.keys()} & {"mine", "banner"}
        assert {each[key] for key in ran & true.keys()} == {"runner"}
        assert all(shown[key]["shown"] in (None, each[key]) for key in true)


FREE_ARMY = """
gamekit: 1
pieces:
  soldier:
    each: player
    count: 8
    state: {power: {min: 1, max: 8, seen_by: owner}, is_weak: false}
setup: |
  for s in soldiers:
    s.power = s.number
turn_limit: 4
turn: ask me to reorder, mark
actions:
  reorder: |
    for s in me.soldiers where not s.is_weak:
      swap(s.power, random(o in me.soldiers where not o.is_weak).power)
  mark:
    choose: s in me.soldiers where s.power < 4
    do: s.is_weak = true
invariants:
  one_of_each: all(count(distinct(s.power for s in p.soldiers)) == 8 for p in players)
  marks: all(s.power < 4 for s in soldiers where s.is_weak)
"""


def test_invariants_are_met_even_where_the_rules_are_too_hard_to_follow():
    state = gamekit.loads(FREE_ARMY).start(seed=1)
    for move in ("reorder", "reorder"):
        state.apply(move)
    state.apply(marked := state.legal_actions()[1])
    orders = set()
    for world in worlds(state, 1, 10):
        powers = {k: s["power"] for k, s in world.view(0)["players"][0]["pieces"].items()}
        assert sorted(powers.values()) == list(range(1, 9))
        assert powers[marked.choices[0]] < 4
        orders.add(tuple(powers.values()))
    assert len(orders) > 5


@pytest.mark.slow
def test_an_invariant_that_nothing_meets_is_said_to_leave_no_world():
    state = small("turn: ask me to pass\ninvariants: {odd: c_1 in p0.hand and c_1 in p1.hand}")
    with pytest.raises(gamekit.GamekitError, match="no world was found") as caught:
        state.start(seed=1).determinize(None)
    assert caught.value.code == "no-world"


WORKED_OUT = """
gamekit: 1
table: {code: {min: 1, max: 6, seen_by: nobody}}
setup: |
  table.code = roll_die(6)
  say "Even: {table.code % 2 == 0}"
turn_limit: 2
turn: ask me to boast, pass
actions: {boast: {when: CONDITION}}
"""


@pytest.mark.parametrize(
    ("condition", "leaks"), [("table.code % 2 == 0", False), ("table.code == 2", True)]
)
def test_what_a_player_can_work_out_is_no_leak(condition, leaks, tmp_path):
    (tmp_path / "game.yaml").write_text(WORKED_OUT.replace("CONDITION", condition))
    failure = verify(tmp_path / "game.yaml", games=6).failure
    assert (failure and failure.code) == ("leak" if leaks else None)


@pytest.mark.parametrize("audience", ["me", "left_of(me)"])
def test_showing_a_hand_to_its_own_holder_hides_no_leak(audience, tmp_path):
    rules = f"""
        turn: |
          reveal({audience}.hand, {audience})
          ask me to accuse, pass
        actions:
          accuse: {{choose: p in opponents where c_1 in p.hand}}
        """
    assert "telling-choice" in [each.code for each in small(rules).warnings]
    (tmp_path / "game.yaml").write_text(text(rules))
    assert verify(tmp_path / "game.yaml", games=3).failure.code == "leak"


MOVES = {
    'if c_1 in left_of(me).hand:\n  say "Yes"': True,
    "table.n = count(c in me.hand where c.number > 6)": True,
    "table.quietly = max(c.number for c in stock)": True,
    "me.note = max(c.number for c in left_of(me).hand)": True,
    "if c_1 in me.hand:\n  next_player = me": True,
    "table.n = count(left_of(me).hand)": False,
    "me.note = max(c.number for c in me.hand)": False,
    'say "{count(stock)} are left"': False,
}


@pytest.mark.parametrize("deed", MOVES)
def test_undo_reveals_whatever_depended_on_a_secret(deed):
    rules = f"""
        table: {{n: 0, quietly: {{start: 0, quiet: true}}}}
        player: {{note: {{min: 0, max: 12, seen_by: owner}}}}
        turn: ask me to act
        actions: {{act: {json.dumps(deed)}}}
        """
    for seed in range(3):
        state = small(rules).start(seed=seed)
        state.apply("act")
        assert state.undo_reveals == MOVES[deed]


def test_a_move_that_only_a_secret_allows_reveals_it():
    rules = """
        turn: ask me to boast, pass
        actions: {boast: {when: any(c.number > 1 for c in me.hand)}}
        """
    for move in ("boast", "pass"):
        state = small(rules, copies=2).start(seed=1)
        state.apply(move)
        assert state.undo_reveals == (move == "boast")


def test_a_world_does_not_depend_on_when_others_were_asked_for():
    for state in play(named("traded hands").start(seed=1), random.Random(1), 10):
        cells = state.determinize(0, seed=1)._cells
        assert gamekit.restore(state.save()).determinize(0, seed=1)._cells == cells
