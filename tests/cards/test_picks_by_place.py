"""Hidden cards that are picked by place: at once, as sets, and from a zone that play names."""

import pytest

import gamekit
from tests.lang.transcripts import check_agreement

# The row lies against the order in which its cards are listed.
GAME = """
gamekit: 1
turn_limit: 3
cards: {deck: {d: , c: , b: , a: }}
zones:
  stock: {holds: deck, seen_by: nobody}
  row: {spread: true, seen_by: nobody}
  hand: {each: player, spread: true, seen_by: owner}
setup: move [a, b, c, d] to row
turn: ask players to take, take_some, search, skim, pass
actions:
  take: {choose: card in row, do: move card to me.hand}
  take_some: {choose: 1 to 2 cards in row, do: move cards to me.hand}
  skim: |
    let kept = row
    move 1 card from row to stock
    move (choose card in kept) to me.hand
  search: |
    let source = choose z in [row, left_of(me).hand]
    move (choose card in source) to me.hand
"""


@pytest.fixture(scope="module")
def game():
    return gamekit.loads(GAME)


def hands(game, *moves):
    state = game.start()
    for move in moves:
        state.apply(move)
    return [
        [place["card"] for place in state.view(p)["players"][p]["zones"]["hand"]["places"]]
        for p in (0, 1)
    ]


def test_answers_given_at_once_mean_the_places_as_they_were(game):
    assert hands(game, "take row.1", "take row.2") == [["a"], ["b"]]
    assert hands(game, "take row.1", "take_some row.3+row.4") == [["a"], ["c", "d"]]


def test_a_set_leaves_in_the_order_of_its_places(game):
    assert hands(game, "take_some row.3+row.1", "pass") == [["a", "c"], []]


def test_a_set_that_is_begun_can_be_drawn(game):
    state = game.start()
    state.apply("take_some row.3+")
    assert "card 3" in state.text(0)


def test_a_zone_that_was_chosen_is_picked_from_blind(game):
    state = game.start()
    for move in ("search", "pass", "choose row"):
        state.apply(move)
    assert [each.key for each in state.legal_actions()] == [f"choose row.{n}" for n in range(1, 5)]


def test_a_card_that_has_left_its_place_is_not_offered(game):
    state = game.start()
    for move in ("skim", "pass"):
        state.apply(move)
    assert [each.key for each in state.legal_actions()] == [f"choose row.{n}" for n in range(1, 4)]


def test_the_engines_agree_with_the_reference(game):
    check_agreement(game, [(2, seed) for seed in range(6)])


def test_a_pick_from_a_zone_that_was_chosen_keeps_no_secret():
    game = gamekit.loads(GAME.replace("players to take, take_some, search, skim,", "me to search,"))
    line = GAME.splitlines().index("    move (choose card in source) to me.hand") + 1
    assert not [each for each in game.warnings if each.span.line == line]
