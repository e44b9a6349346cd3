"""The log, as data and in words."""

import json
import random

import pytest

import gamekit
from gamekit.model.english import is_or_are, zone_phrase
from tests.state.small_games import GAMES, named, play, small

WORDY = """\
gamekit: 1
name: Wordy
players: {min: 2, max: 2, names: [Ann, Bo]}
spaces: {home: {kind: lot}, park: {kind: lot}}
kinds: {lot: {state: {owner: player}}}
cards: {deck: {ace: {}, two: {}}}
table: {pot: {start: 0, unit: $}, calls: {start: 0, quiet: true}}
player: {at: home, houses: 3}
pieces: {pawn: {each: player, count: 2, state: {at: space}}}
zones:
  discards: {holds: deck, shuffled: true, seen_by: everyone}
  at_stake: {seen_by: everyone}
  won: {each: player, seen_by: owner}
turn: |
  me.at = park
  first(me.pawns).at = park
  first(me.pawns).at = none
  me.houses -= 1
  table.pot += 2
  table.calls += 1
  park.owner = me
  park.owner = none
  shuffle(discards)
  move all from discards to at_stake
  move all from at_stake to me.won
  let card = choose c in me.won saying "Keep which?"
  may choose p in opponents saying "Name someone"
  ask me to pass saying "You kept {card}"
"""


def test_wording_fits_any_names():
    state = gamekit.loads(WORDY).start(seed=1)
    for move in ("choose ace", "pass", "pass"):
        state.apply(move)
    assert list(map(str, state.log(1)))[:14] == [
        "Turn 1: Ann",
        "Ann moves to Park",
        "Ann's pawn 1 moves to Park",
        "Ann's pawn 1 leaves Park",
        "Ann's houses: 2 (-1)",
        "Pot: $2 (+$2)",
        "Owner of Park: Ann",
        "Owner of Park: nobody",
        "The discards are shuffled",
        "Ace and Two go from the discards to the cards at stake",
        "Ace and Two go from the cards at stake to Ann's won cards",
        "Ann chooses a card (Keep which?)",
        "Ann passes (Name someone)",
        "Ann passes",
    ]
    assert [state.log(viewer)[11].what for viewer in (0, 1)] == ["choose ace", "choose ?"]


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("draw pile", "draw pile is"),
        ("the seed", "seed is"),
        ("played", "played cards are"),
        ("in play", "cards in play are"),
        ("passing", "passing pile is"),
        ("pile of aces", "pile of aces is"),
        ("bonus", "bonus is"),
    ],
)
def test_a_zone_is_named_as_a_noun(label, expected):
    assert f"{zone_phrase(label)} {is_or_are(zone_phrase(label))}" == expected


def test_an_event_has_its_parts():
    state = small("turn: ask me to pass").start(seed=1)
    dealt = [event.to_json() for event in state.log(0)[:2]]
    assert len(dealt[0]["what"]) == 2
    assert dealt[1] == {
        "kind": "move",
        "turn": 0,
        "who": 1,
        "what": None,
        "of": None,
        "from": {"zone": "stock"},
        "to": {"zone": "hand", "player": 1},
        "amount": 2,
        "text": "2 cards go from the stock to Blue's hand",
    }


@pytest.mark.parametrize("name", GAMES)
def test_a_log_only_grows_and_all_is_plain_json(name):
    told = []
    for state in play(named(name).start(seed=1), random.Random(1), 25):
        told += state.log(0, since=len(told))
    told += state.log(0, since=len(told))
    assert told == state.log(0) == gamekit.restore(state.save(), game=state.game).log(0)
    for data in (state.view(0), state.game.describe(), [event.to_json() for event in told]):
        assert json.loads(json.dumps(data)) == data


def test_changing_what_was_handed_out_changes_nothing():
    state = small("turn: ask me to pass").start(seed=1)
    state.log(0)[0].what.clear()
    state.view(0)["players"][0]["zones"]["hand"]["cards"].clear()
    assert sorted(state.log(0)[0].what) == sorted(
        state.view(0)["players"][0]["zones"]["hand"]["cards"]
    )
    assert state.log(0)[0].what


@pytest.mark.parametrize("call", [(3, 0), (-1, 0), ("0", 0), (True, 0), (0, -1), (0, "1")])
def test_a_wrong_viewer_or_start_is_refused(call):
    with pytest.raises(gamekit.GamekitError, match=r"numbered 0 to 2|count of events"):
        small("turn: ask me to pass").start().log(*call)


def test_what_comes_of_a_picked_card_is_a_plain_number():
    rules = """
        player: {gifts: 0}
        turn: ask me to give
        actions:
          give:
            choose: [card in me.hand, friend in opponents]
            do: |
              move card from me.hand to friend.hand
              friend.gifts = card.number
              ask friend to pass
        """
    state = small(rules).start(seed=1)
    state.apply(state.legal_actions()[0])
    state = gamekit.restore(state.save(), game=state.game)
    moved, counted = state.log(0)[-2:]
    numbers = [state.to_move, *state.waiting_for, moved.who, counted.who, counted.amount]
    assert set(map(type, numbers)) == {int}


def test_cards_that_are_shown_together_make_one_event():
    rules = """
        turn: |
          reveal((c in me.hand where c.number > 0), opponents)
          ask me to pass
        """
    state = small(rules).start(seed=1)
    held = state.view(0)["players"][0]["zones"]["hand"]["cards"]
    shown = [[e for e in state.log(p) if e.kind == "reveal"] for p in (1, 2, None)]
    assert [[event.what for event in events] for events in shown] == [[held], [held], []]
    assert str(shown[0][0]).endswith(" are shown in Red's hand")


def test_equal_events_hash_alike_whatever_they_hold():
    first, again = (gamekit.load("hearts").start(seed=1).log(0) for _ in range(2))
    assert any(isinstance(event.what, list) and isinstance(event.to, dict) for event in first)
    assert set(first) == set(again)
