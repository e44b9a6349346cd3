"""Cards with state and places, deck lists, and who sees them."""

import pytest

import gamekit

GAME = """
gamekit: 1
kinds:
  unit: {fields: {size: number}, state: {wear: 0}}
  hero: {kind: unit, state: {tired: false}}
spaces: {gate: , shelf: {numbered: 2}}
cards:
  deck:
    imp: {kind: unit, size: 1, count: 3}
    king: {kind: hero, size: 5}
    coin: {count: 2}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
  field: {each: player, seen_by: everyone}
  row: {each: player, spread: true, seen_by: others}
  heap: {ordered: true, seen_by: nobody, shows: top}
  box: {each: shelf, seen_by: everyone}
turn: ask me to act, pass
"""


def start(setup, act='say "done"', **more):
    actions = {"act": act}
    text = gamekit.spec.dump({"setup": setup, "actions": actions, **more})
    return gamekit.loads(GAME + text).start(seed=1)


def places(state, viewer, owner, zone="row"):
    return state.view(viewer)["players"][owner]["zones"][zone]["places"]


def test_a_face_equals_its_copies_but_they_differ():
    state = start("move [imp, imp, king] from stock to p0.field")
    assert state.evaluate("count(c == imp for c in p0.field)") == 2
    assert state.evaluate("count(distinct(p0.field))") == 3
    assert state.evaluate("distinct(c.face for c in p0.field)") == ["king", "imp"]
    assert state.evaluate("cards") == ["imp", "king", "coin"]
    assert state.evaluate("[king is unit, king is hero, last(p0.field) is hero]") == [1, 1, 0]


def test_state_lasts_between_zones_of_one_name_only():
    setup = "move king to p0.field\nking.wear = 2\nmove king to p1.field\n"
    state = start(setup, "move king to p1.hand")
    assert (state.evaluate("king.wear"), state.evaluate("owner_of(king)")) == (2, 1)
    state.apply("act")
    assert state.evaluate("king.wear") == 0


@pytest.mark.parametrize(
    ("act", "code", "words"),
    [
        ("king.wear = 1", "not-there", "shuffled pile"),
        ("move first(cards) to p0.hand", "not-there", "several copies"),
        ("first(cards).wear = 1", "no-such-field", "this card has no `wear`"),
        ("move 1 card from stock to first(spaces).box", "no-such-field", "has no `box`"),
    ],
)
def test_a_fault_loses_nothing(act, code, words):
    state = start("move imp from stock to p0.hand", f"move imp from stock to p1.hand\n{act}")
    before = state.save()
    with pytest.raises(gamekit.RuleError, match=words) as raised:
        state.apply("act")
    assert (raised.value.diagnostic.code, state.save()) == (code, before)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("ask me to act, pass", "imp.wear = 1", "several copies of `imp`"),
        ("ask me to act, pass", "move 2 cards to p0.hand", "say which zone"),
        ("unit: {fields", "unit: {kind: hero, fields", "kind of itself"),
        ("each: shelf", "each: shelve", "did you mean `shelf`"),
        ("holds: deck", "holds: {imps: 2}", "did you mean `imp`"),
        ("holds: deck", "holds: [deck, deck]", "holds one deck"),
        ("shuffled: true", "shuffled: true, spread: true", "cannot be shuffled"),
        ("heap: {ordered: true,", "heap: {", "no top"),
        ("wear: 0", "wear: {min: 0, max: 1, seen_by: nobody}", "whoever sees the card"),
    ],
)
def test_mistakes(old, new, words):
    with pytest.raises(gamekit.SpecError, match=words):
        gamekit.loads(GAME.replace(old, new) + "actions: {act: }")


def test_state_in_a_hand_is_told_only_to_its_owner():
    state = start("move imp from stock to p0.hand", "for c in me.hand: c.wear = 3")
    state.apply("act")
    assert places(state, 0, 0, "hand")[0]["state"] == {"wear": 3, "face_up": False}
    assert [each.what for each in state.log(1) if each.kind == "set"] == []
    worlds = [state.determinize(1, seed=seed) for seed in range(10)]
    assert {world.evaluate("sum(c.wear for c in p0.hand where c is unit)") for world in worlds} == {
        0
    }


def test_a_hidden_card_is_picked_by_its_place_and_its_marks_stay_with_it():
    act = {"choose": "card in me.row", "do": "move card to heap"}
    marks = "king.wear = 4\nreveal(king.size)\n"
    state = start(f"move [imp, coin, king] from stock to p0.row\n{marks}", act)
    assert [str(each) for each in state.legal_actions()][:2] == ["Act card 1", "Act card 2"]
    state.apply("act p0.row.2")
    assert [each["card"] for each in places(state, 0, 0)] == [None, None]
    assert [each["card"] for each in places(state, None, 0)] == [None, None]
    assert [each["card"].partition("#")[0] for each in places(state, 1, 0)] == ["imp", "king"]
    marked = places(state, 0, 0)[1]
    assert (marked["facts"], marked["state"]["wear"]) == ({"size": 5}, 4)
    assert [each.of for each in state.log(0) if each.kind in ("set", "show")] == ["p0.row.3"] * 2
    assert state.view(None)["table"]["zones"]["heap"]["top"].startswith("coin")
    for seed in range(5):
        assert state.determinize(0, seed=seed).view(0) == state.view(0)


def test_a_set_of_hidden_cards_is_picked_by_places():
    act = {"choose": "2 cards in me.row", "do": "move cards to me.field"}
    state = start("move [king, imp, coin] from stock to p0.row", act)
    state.apply("act")
    assert [each.key for each in state.legal_actions()] == [f"choose p0.row.{n}" for n in (1, 2, 3)]
    assert [each["card"] for each in places(state, 0, 0)] == [None] * 3
    state.apply("choose p0.row.1+p0.row.3")
    assert state.evaluate("king in p0.field and coin in p0.field")


def test_a_card_that_is_face_up_is_seen_and_named():
    act = {"choose": "card in me.row", "do": "move card to p1.row"}
    state = start("move [coin, king] from stock to p0.row\nking.face_up = true", act)
    assert [each.key for each in state.legal_actions()] == ["act p0.row.1", "act king", "pass"]
    state.apply("act king")
    assert [each["card"] for each in places(state, 1, 1)] == ["king"]
    assert [each.what for each in state.log(None) if each.kind == "move"][-1] == ["king"]


def test_deck_lists():
    text = GAME.replace(
        "hand: {each: player,", "hand: {each: player, holds: [{coin: 3, unit: 1}, {deck: 2}],"
    )
    state = gamekit.loads(text + "actions: {act: }").start(seed=1)
    faces = [state.evaluate(f"c.face for c in p{n}.hand") for n in range(2)]
    assert sorted(faces[0]) == ["coin"] * 3 + ["imp", "king"]
    assert sorted(faces[1]) == ["coin"] * 4 + ["imp"] * 6 + ["king"] * 2


def test_a_field_may_be_called_while_in():
    text = "gamekit: 1\nturn: ask me to pass\ncards: {d: {a: {fields: {while_in: 0}, while_in: 3}}}"
    assert gamekit.loads(text).describe()["cards"]["a"]["facts"] == {"while_in": 3}


def test_a_face_in_a_set_stands_for_any_copy():
    act = {"choose": "2 cards in me.hand", "do": "move cards to me.field"}
    state = start("move [imp, imp, coin] from stock to p0.hand", act)
    state.apply("act imp+imp")
    assert state.evaluate("c.face for c in p0.field") == ["imp", "imp"]


def test_an_open_row_leaves_cards_as_faces():
    game = gamekit.loads("""
        gamekit: 1
        cards: {deck: {a: {count: 2}, b: }}
        zones: {box: {holds: deck, seen_by: everyone}, row: {spread: true, seen_by: everyone}}
        setup: move [a, b, a] from box to row
        turn: move (choose card in row) from row to box
    """)
    state = game.start(seed=1)
    assert [each.key for each in state.legal_actions()] == ["choose a", "choose b"]
    state.apply("choose a")
    assert state.view(0)["table"]["zones"]["row"]["cards"] == ["b", "a"]


def test_an_entry_named_after_a_value_changes_every_card_that_has_it():
    game = gamekit.loads("""
        gamekit: 1
        cards:
          deck: {standard_52: , two: {count: 0}, hearts: {count: 2}, ace: {value: 1},
            ace_of_clubs: {value: 11}}
        zones: {box: {holds: deck, seen_by: everyone}}
        turn: choose card in box
    """)
    state = game.start(seed=1)
    assert state.evaluate("count(box)") == 12 * 3 + 13 * 2
    assert state.evaluate("c.value for c in deck where c.rank == ace") == [11, 1, 1, 1]
    assert state.evaluate("[two_of_clubs.count, two_of_hearts.count, ace_of_clubs.count]") == [
        0,
        2,
        1,
    ]


def test_typed_words_mean_one_of_the_copies_that_are_alike():
    state = gamekit.loads("""
gamekit: 1
kinds: {ship: {state: {used: false}}}
cards: {deck: {scout: {kind: ship, count: 4}}}
zones:
  market: {holds: deck, seen_by: everyone}
  fleet: {seen_by: everyone}
turn: ask me to use, buy
actions:
  use: {choose: card in market + fleet, do: card.used = true}
  buy: {choose: card in market, do: move card to fleet}
""").start(seed=1)
    assert [each.key for each in state.match("use scout")] == ["use scout#1"]
    state.apply("use scout#1")
    state.apply("buy scout#4")
    meant = {each.key for each in state.match("use scout")}
    assert meant == {"use scout#1", "use scout#2", "use scout#4"}
    assert [each.key for each in state.match("use scout#3")] == ["use scout#3"]
