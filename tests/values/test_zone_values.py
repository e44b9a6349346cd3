"""What players are shown, and what the checker knows, of a zone that is a value."""

import gamekit
from gamekit.testing import verify

TEXT = """
gamekit: 1
turn_limit: 10
cards: {deck: standard_52}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  pile: {ordered: true, seen_by: everyone}
  hand: {each: player, seen_by: owner}
setup: |
  move 3 cards from stock to each hand
  move 1 card from stock to pile
turn: ask me to draw, bury
actions:
  draw:
    name: Draw from {source}
    choose: source in [stock, pile, left_of(me).hand] where source is not empty
    do: move 1 card from source to me.hand
  bury:
    choose: ["source in [me.hand, pile]", card in source]
    do: move card from source under stock
strategies:
  greedy_for_cards: {draw: count(source)}
"""


def test_a_zone_is_named_in_keys_and_labels():
    state = gamekit.loads(TEXT).start(seed=1, names=["Ann", "Bo"])
    draws = {each.key: str(each) for each in state.legal_actions() if each.name == "draw"}
    assert draws == {
        "draw stock": "Draw from the stock",
        "draw pile": "Draw from the pile",
        "draw p1.hand": "Draw from Bo's hand",
    }


def test_a_card_from_a_hidden_zone_stays_hidden(tmp_path):
    state = gamekit.loads(TEXT).start(seed=1)
    move = next(each for each in state.legal_actions() if each.key.startswith("bury p0.hand"))
    state.apply(move)
    assert move.choices[1] not in str([event.to_json() for event in state.log(1)])
    (tmp_path / "game.yaml").write_text(TEXT, "utf-8")
    assert verify(tmp_path / "game.yaml", games=2).failure is None


def test_the_checker_knows_whose_zone_it_is():
    assert gamekit.loads(TEXT).warnings == ()
    in_code = TEXT + "turn_end: |\n  let z = choose x in [me.hand, pile]\n  may choose card in z\n"
    assert gamekit.loads(in_code).warnings == ()
    peeking = TEXT.replace("[me.hand, pile]", "[left_of(me).hand, pile]")
    assert [each.code for each in gamekit.loads(peeking).warnings] == ["telling-choice"]
