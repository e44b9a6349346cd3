"""What is known of a value passes through rules, and hooks cost an author nothing."""

import pytest

import gamekit
from gamekit import limits

CARDS = """
cards: {deck: {shield: , rock: }, fruit: {apple: , pear: }}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
  market: {holds: fruit, seen_by: everyone}
player: {guess: {min: 0, max: 6, seen_by: owner}}
setup: move 1 card from stock to each hand
"""


def game(turn, rules="{}", more=CARDS):
    return gamekit.loads(f"gamekit: 1\n{more}\nturn: |\n  {turn}\nrules: {rules}")


def keys(state):
    return [action.key for action in state.legal_actions()]


def said(state):
    return [event.what for event in state.log(None) if event.kind == "say"]


@pytest.mark.parametrize(
    ("turn", "rules"),
    [
        ("may choose c in held() where c == shield", "{held: me.hand}"),
        ("may choose c in held(me) where c == shield", "{held(player): player.hand}"),
        ("offer(me.hand)", "{offer(cards): may choose c in cards where c == shield}"),
        ("may choose c in shields(me.hand)", "{shields(cards): c in cards where c == shield}"),
        ("may choose c in (if true then me.hand else p0.hand) where c == shield", "{}"),
        (
            "may choose c in outer(me.hand)",
            "{outer(cards): inner(cards), inner(cards): c in cards where c == shield}",
        ),
    ],
)
def test_whoever_holds_hidden_cards_is_asked_however_they_are_named(turn, rules):
    states = [game(turn, rules).start(seed=seed) for seed in range(4)]
    assert [state.to_move for state in states] == [0] * 4
    assert {tuple(keys(state)) for state in states} == {("pass",), ("choose shield", "pass")}


def test_a_rule_knows_whose_zone_each_call_gives_it():
    turn = "move all from p0.hand to market\n  offer(p0.hand)\n  offer(p1.hand)\n  ask me to go"
    rules = "{offer(cards): may choose c in cards where false}\nactions: {go: }"
    state = game(turn, rules).start(seed=1)
    assert keys(state) == ["pass"]
    state.apply("pass")
    assert keys(state) == ["go"]


@pytest.mark.parametrize(
    ("turn", "rules", "told"),
    [
        ("choose c in on_offer()", "{on_offer: market}", "choose apple"),
        ("choose c in on_offer()", "{on_offer: '[apple, pear]'}", "choose apple"),
        ("pick(market)\n  pick(me.hand)", "{pick(cards): choose c in cards}", "choose apple"),
        ("pick(me.hand)\n  pick(market)", "{pick(cards): choose c in cards}", "choose ?"),
    ],
)
def test_a_pick_is_told_to_those_who_see_where_it_lies(turn, rules, told):
    state = game(turn, rules).start(seed=1)
    state.apply(state.legal_actions()[0])
    assert [event.what for event in state.log(1) if event.kind == "action"] == [told]


def test_a_roll_that_a_rule_hands_straight_to_a_secret_field_is_not_logged():
    turn = "me.guess = throw()\n  throw()\n  ask me to pass"
    state = game(turn, "{throw: roll_die(6)}").start(seed=1)
    assert [event.kind for event in state.log(1)].count("roll") == 1


@pytest.mark.parametrize(
    ("turn", "rules"),
    [
        ("choose n in bids()", "{bids: '[5000, 6000]'}"),
        ("bid([5000, 6000])", "{bid(numbers): choose n in numbers}"),
        ("choose n in [times(5), times(6)]", "{times(n): 1000 * n}"),
        ("bid(5000)\n  bid(90000)", "{bid(low): 'choose n in [low, low + 1000]'}"),
    ],
)
def test_the_range_of_a_number_passes_through_rules(turn, rules):
    assert keys(game(turn, rules, "").start()) == ["choose 5000", "choose 6000"]


def test_no_sum_is_none():
    lowest = "-1000000000 - 1000000000 - 147483648"
    turn = f'say "{{max(1 to 0) == {lowest}}} {{{lowest} != max(1 to 0)}} {{{lowest} == none}}"'
    assert said(game(turn, more="turn_limit: 1").start()) == ["no yes no"]


def test_an_only_if_that_fails_skips_every_hook_whoever_wrote_it():
    layers = """turn_limit: 1
layers:
  - {name: First, only_if: {a: false, b: true}, after: {b: say "after"}, before: {b: say "before"}}
  - {name: Second, only_if: {a: true, b: false}, after: {a: say "after"}, before: {a: say "before"}}
"""
    assert said(game('a()\n  b()\n  say "done"', '{a: say "a", b: say "b"}', layers).start()) == [
        "done"
    ]


@pytest.mark.parametrize("hook", ["before: {dig: pad()}", "instead: {dig: as_usual()}"])
def test_hooks_use_up_no_depth_of_calls(hook):
    layers = "".join(f"  - {{name: L{n}, {hook}}}\n" for n in range(limits.MAX_HOUSE_RULES))
    more = f"turn_limit: 1\ntable: {{n: 0}}\nlayers:\n{layers}"
    rules = "{pad: table.n += 1, dig(n): 'if n > 0: dig(n - 1)'}"
    assert game(f"dig({limits.MAX_RECURSION})", rules, more).start().is_over
    with pytest.raises(gamekit.RuleError, match="more than 100 deep"):
        game(f"dig({limits.MAX_RECURSION + 1})", rules, more).start()


def test_every_rule_of_the_longest_chain_can_have_hooks():
    last = limits.MAX_CALL_CHAIN - 2
    rules = {f"r{n}": f"r{n + 1}()" for n in range(last)} | {f"r{last}": "table.n += 1"}
    hooks = {"instead": dict.fromkeys(rules, "as_usual()"), "only_if": dict.fromkeys(rules, "true")}
    more = f"turn_limit: 1\ntable: {{n: 0}}\nlayers: {[{'name': 'L', **hooks}] * 3}"
    assert game("r0()", rules, more).start().view(None)["table"]["state"] == {"n": 1}


def test_the_loops_that_move_cards_are_not_the_authors():
    loops = "".join(f"repeat 1:\n{'  ' * (n + 2)}" for n in range(limits.MAX_LOOP_DEPTH))
    turn = loops + "move (choose 2 c in market) from market to each hand"
    assert keys(game(turn, more=CARDS + "players: 1").start()) == ["choose apple", "choose pear"]
