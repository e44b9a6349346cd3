"""A set, an amount or an offer is one move, which the engine takes in steps."""

import functools
import itertools
import random

import pytest

import gamekit
from gamekit import bots
from gamekit.testing import verify
from tests.lang.running import stepped, unoptimised

SPEC = """
gamekit: 1
players: 3
turn_limit: 6
options: {at_once: false}
table: {pot: 0, total: 0}
player: {cash: 1500}
cards: {deck: standard_52}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
  aside: {each: player, seen_by: owner}
  melds: {seen_by: everyone}
setup: |
  move [two_of_clubs, two_of_hearts, two_of_spades, two_of_diamonds] from stock to p0.hand
  move [five_of_clubs, nine_of_hearts] from stock to p0.hand
  move 4 cards from stock to p1.hand
  move 4 cards from stock to p2.hand
turn: |
  if at_once:
    ask players to put_aside, pass
  else:
    ask me to meld, bid(20), offer, keep, pass
actions:
  meld:
    choose: 3 to 4 cards in me.hand
    when: count(distinct(c.rank for c in cards)) == 1
    do: move cards from me.hand to melds
  bid(least):
    choose: amount in least to me.cash where amount % 5 == 0
    in_steps: true
    do: table.pot = amount
  offer:
    name: Offer {partner} {gifts} for {price}
    choose:
      - partner in opponents
      - 0 to 2 gifts in me.hand where gifts.suit != spades
      - price in -150 to 150
    when: price != 0 or any(gifts)
    do: |
      if (ask partner to accept, refuse) == accept:
        move gifts from me.hand to partner.hand
        me.cash += price
  accept:
  refuse:
  keep:
    choose: 0 to 5 dice in [6, 1, 6, 3, 1]
    when: sum(dice) % 2 == 0
    prefer: {high: sum(dice) >= 8, impossible: sum(dice) > 99}
    do: table.total = sum(dice)
  put_aside:
    choose: 2 cards in me.hand
    do: |
      ask me to accept
      move cards from me.hand to me.aside
strategies:
  careful:
    bid: 100 - abs(amount - 735)
    meld: count(cards)
    offer: if partner == p2 then price - 200 else -500
"""
TWOS = ["two_of_clubs", "two_of_diamonds", "two_of_hearts", "two_of_spades"]


@functools.cache
def game(at_once=False):
    return gamekit.loads(SPEC, options={"at_once": at_once})


def keys(state, player=None):
    return [action.key for action in state.legal_actions(player)]


def after(*moves):
    state = game().start(seed=1)
    for move in moves:
        state.apply(move)
    return state


def whole_moves(state):
    """By trying every step. One that led nowhere would fail here."""
    assert keys(state)
    for action in state.legal_actions():
        twin = state.copy()
        twin.apply(action)
        if twin.decision_id == state.decision_id:
            yield from whole_moves(twin)
        else:
            yield next(event.what for event in twin.log(0) if event.kind == "action")


def test_only_steps_that_lead_to_a_whole_move_are_offered():
    assert keys(after()) == ["meld", "bid", "offer", "keep", "pass"]
    assert keys(after("meld")) == [f"choose {card}" for card in TWOS]
    sets = [*itertools.combinations(TWOS, 3), TWOS]
    assert set(whole_moves(after("meld"))) == {"meld " + "+".join(each) for each in sets}
    assert "meld" not in keys(after("meld " + "+".join(TWOS[:3]), "pass", "pass"))


def test_equal_things_are_one_step_and_preferences_narrow_the_sets():
    subsets = {s for n in range(6) for s in itertools.combinations([1, 1, 3, 6, 6], n)}
    wanted = {"keep " + "+".join(map(str, s)) for s in subsets if sum(s) in range(8, 99, 2)}
    assert set(whole_moves(after("keep"))) == wanted


def test_an_amount_is_spelt_digit_by_digit():
    found = list(whole_moves(after("bid")))
    assert sorted(found) == sorted(f"bid {n}" for n in range(20, 1501, 5))
    assert game().num_actions < 250


def test_amounts_may_be_negative_and_depend_on_the_choices_before():
    state = after("offer", "choose p1", "done")
    assert keys(state) == [*(f"digit {n}" for n in range(1, 10)), "minus"]
    assert len(set(whole_moves(state))) == 300
    assert "digit 0" in keys(after("offer p1 five_of_clubs"))


def test_a_whole_key_is_one_move_to_undo_and_to_save():
    state = after("offer p2 nine_of_hearts+two_of_clubs -40", "accept")
    assert state.view(0)["players"][0]["state"]["cash"] == 1460
    assert str(state.log(0)[-5]).endswith("Two of Clubs and Nine of Hearts for -40")
    assert gamekit.restore(state.save()).view(0) == state.view(0)
    state.undo()
    state.undo()
    assert not state.can_undo and keys(state) == keys(after())


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("meld two_of_clubs+five_of_clubs+two_of_hearts", "count.distinct"),
        ("meld two_of_clubs two_of_hearts", "3 to 4 cards in me.hand"),
        ("bid 1505", "least to me.cash"),
        ("bid 020", "least to me.cash"),
        ("offer p1 none 0", "price != 0"),
        ("bid plenty", "not one of the legal actions"),
        ("back", "not one of the legal actions"),
    ],
)
def test_a_refused_key_says_why_and_changes_nothing(key, reason):
    state = after()
    with pytest.raises(gamekit.IllegalAction, match=reason):
        state.apply(key)
    assert not state.can_undo and state.view(0) == after().view(0)


def test_a_player_can_back_out_until_the_move_is_whole():
    state = after("offer", "choose p1", "choose five_of_clubs")
    assert state.view(0)["draft"]["chosen"] == {"partner": 1, "gifts": ["five_of_clubs"]}
    assert state.view(0)["pick"] == {"number": 2, "least": 0, "most": 2}
    assert keys(gamekit.restore(state.save())) == keys(state)
    for _ in range(3):
        state.apply("back")
    assert (keys(state), state.view(0)) == (keys(after()), after().view(0))
    state = after("meld", "choose two_of_clubs", "bid", "digit 2", "choose 35")
    assert gamekit.restore(state.save()).view(1)["table"]["state"]["pot"] == 35


def test_others_see_only_the_whole():
    def seen(state):
        return state.view(1), state.log(1), state.story(1), state.decision_id

    state = after("offer", "choose p1", "choose five_of_clubs", "choose two_of_clubs", "done")
    assert seen(state) == seen(after())
    assert "pass" in keys(state.determinize(1, seed=0))
    assert keys(state.determinize(0, seed=0)) == keys(state)
    state.apply("choose 7")
    assert state.log(2)[-1].what == "offer p1 ?+? 7"
    assert str(state.story(2)[-1]) == "Red offers Blue 2 cards for 7"
    given = set()
    for seed in range(60):
        world = state.determinize(1, seed=seed)
        world.apply("accept")
        given.add(tuple(world.view(1)["players"][1]["zones"]["hand"]["cards"]))
    # The setup names the six cards of the hand, and any two but the spade may be on offer.
    assert len(given) == 10


def test_cards_that_are_shown_at_once_are_named():
    state = after("meld " + " ".join(TWOS[:3]))
    assert [e.what for e in state.log(1) if e.kind == "action"] == ["meld " + "+".join(TWOS[:3])]


def test_several_players_make_several_picks_at_once():
    state = game(at_once=True).start(seed=1)
    for player in (2, 0, 1):
        state.apply("put_aside", player=player)
    picked = {player: keys(state, player)[:2] for player in range(3)}
    for n, player in itertools.product(range(2), (1, 2, 0)):
        state.apply(picked[player][n], player=player)
    state.apply("done", player=1)
    assert state.waiting_for == [0, 2]
    assert state.determinize(0, seed=0).waiting_for == [0, 2]
    state = gamekit.restore(state.save())
    for move, player in [("done", 2), ("done", 0), ("accept", 0), ("accept", 1), ("accept", 2)]:
        state.apply(move, player=player)
    for player, steps in picked.items():
        aside = state.view(player)["players"][player]["zones"]["aside"]["cards"]
        assert [f"choose {card}" for card in aside] == steps


def test_a_strategy_rates_whole_moves():
    state, bot = after(), bots.create("careful", game(), player=0, seed=0)
    while state.to_move == 0:
        state.apply(bots.decide(bot, state))
    assert state.view(0)["table"]["state"]["pot"] == 735
    state = after("offer")
    while state.to_move == 0:
        state.apply(bots.decide(bot, state))
    assert state.log(0)[-1].what.split()[1::2] == ["p2", "150"]


@pytest.mark.parametrize("at_once", [pytest.param(False, marks=pytest.mark.slow), True])
def test_verify_passes_on_both_engines(at_once, tmp_path):
    (tmp_path / "game.yaml").write_text(SPEC)
    found = verify(tmp_path / "game.yaml", options={"at_once": at_once}, games=3)
    assert found.failure is None, found.failure


@pytest.mark.slow
@pytest.mark.parametrize("at_once", [False, True])
def test_no_value_leaves_the_bounds_that_the_optimiser_trusts(at_once):
    for seed in range(5):
        assert unoptimised(game(at_once), 3, seed) == stepped(game(at_once), 3, seed)[0]


BID = """
gamekit: 1
player: {cash: 1500}
turn_limit: 4
turn: |
  %s
  let rank = choose n in 1 to 3
actions:
  bid: {choose: amount in 1 to me.cash, do: me.cash -= amount}
"""


@pytest.mark.parametrize(
    ("line", "move"), [("me.cash -= choose n in 1 to me.cash", "choose"), ("ask me to bid", "bid")]
)
def test_a_number_with_no_id_is_spelt_and_the_rest_keep_their_ids(line, move):
    state = gamekit.loads(BID % line).start(2)
    assert keys(state) == [move]
    state.apply(f"{move} 1200")
    first = 2000 if move == "choose" else 1000
    assert [action.id for action in state.legal_actions()] == [first, first + 1, first + 2]
    for key in ("choose 1", f"{move} 1", "choose 1"):
        state.apply(key)
    assert keys(state) == [f"{move} {n}" for n in range(1, 301)]


def test_a_condition_that_bounds_an_amount_spares_the_search():
    state = gamekit.loads("""
gamekit: 1
player: {cash: 1000000000}
turn: ask me to bid
actions:
  bid: {choose: n in 1 to me.cash, when: n > me.cash / 2 and 600000000 >= n, in_steps: true}
""").start()
    state.apply("bid")
    assert keys(state) == ["digit 5", "digit 6"]
    assert state.default_action().key == "bid 500000001"


def test_an_action_with_too_many_forms_goes_in_steps_by_itself():
    war = gamekit.loads("""
gamekit: 1
spaces: {land: {rows: 15, columns: 15}}
turn_limit: 5
turn: ask me to march
actions:
  march:
    choose: [origin in spaces, target in neighbours(origin), armies in 1 to 30]
    when: origin == land_2_2 and target > origin
""")
    state, luck = war.start(seed=0), random.Random(0)
    assert war.num_actions == 2 + 225 + 225 + 30
    state.apply("march")
    assert keys(state) == ["choose land_2_2"]
    state.apply("march land_2_2 land_3_2 30")
    while not state.is_over:
        state.apply(luck.choice(state.legal_actions()))
