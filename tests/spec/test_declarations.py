"""Declarations that load, but would not mean what their author wrote."""

import pytest

import gamekit

HEAD = "gamekit: 1\nturn: ask me to pass\ntypes: {colour: [red]}\n"


def warnings(text, code):
    return [each for each in gamekit.loads(HEAD + text).warnings if each.code == code]


@pytest.mark.parametrize("name", ["count", "numbered", "rows", "name", "about", "after"])
def test_a_field_named_as_a_key_of_entries(name):
    text = "kinds: {coin: {fields: {%s: %s}}}\ncards: {deck: {a: {kind: coin}, b: {kind: coin}}}"
    (warning,) = warnings(text % (name, 1), "field-name")
    with pytest.raises(gamekit.SpecError) as raised:
        gamekit.loads(HEAD + text % (name, "number"))
    (error,) = raised.value.diagnostics
    assert (error.code, error.span.line, error.span.column) == ("field-name", 4, 25)
    assert warning.message == error.message
    assert ("number of copies" in error.message) == (name == "count")


@pytest.mark.parametrize(
    ("text", "help"),
    [
        ('cards: {deck: {a: {combine: [colour], name: "{color}"}}}', "did you mean `colour`?"),
        ('spaces: {a: {numbered: 2, name: "{ numbre }"}}', "did you mean `number`?"),
        ('spaces: {a: {rows: 2, name: "{row} {x}"}}', "its slots are: `row`, `column`"),
        ('spaces: {a: {name: "Lane {number}"}}', "its slots are"),
        ('spaces: {a: {kind: k}}\nkinds: {k: {name: "{colour} lane"}}', "its slots are"),
        ('pieces: {pawn: {each: player, name: "Pawn {number}"}}', "has no slots"),
    ],
)
def test_a_slot_that_nothing_fills(text, help):
    (warning,) = warnings(text, "unknown-slot")
    assert warning.span.column == text.splitlines()[-1].rindex("{") + 1
    assert help in warning.help


def test_slots_that_are_filled():
    text = 'spaces: {a: {combine: [colour], numbered: 1, name: "{colour} lane {number}"}}'
    game = gamekit.loads(HEAD + text)
    assert game.describe()["spaces"]["red_1"]["label"] == "Red lane 1"
    assert not warnings(text, "unknown-slot")


@pytest.mark.parametrize("collection", ["deck", "cards", "fruits"])
@pytest.mark.parametrize(
    ("pears", "offered"), [(0, ["apple", "fig"]), (1, ["apple", "pear", "fig"])]
)
def test_a_card_with_no_copies_is_in_no_collection(collection, pears, offered):
    text = f"""
gamekit: 1
options: {{pears: 1}}
kinds: {{fruit: }}
cards: {{deck: {{apple: &f {{kind: fruit}}, pear: {{kind: fruit, count: pears}}, fig: *f}}}}
table: {{eaten: card}}
turn: |
  if pear is fruit:
    table.eaten = choose c in {collection}
"""
    state = gamekit.loads(text, options={"pears": pears}).start(seed=1)
    assert [each.key for each in state.legal_actions()] == [f"choose {n}" for n in offered]


def test_the_standard_deck_is_not_a_board():
    with pytest.raises(gamekit.SpecError, match="put it under `cards:`"):
        gamekit.loads(HEAD + "spaces: {standard_52: }")
