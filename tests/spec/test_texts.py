"""The text of cards and spaces, and the slots in it."""

import tracemalloc

import pytest

import gamekit
from gamekit import limits

SHOP = """
gamekit: 1
about: Be first to {goal}.
options: {goal: 7, price: 99}
types: {colour: [light_blue, red]}
kinds:
  shop:
    about: "Pay {price} for {colour}, on the way to {goal}."
    fields: {price: {type: number, unit: $}, colour: colour}
spaces:
  bakery: {kind: shop, price: 2, colour: light_blue}
  butcher: {kind: shop, price: 3, colour: red, about: "Only {price}."}
  road: {numbered: 2, about: "Step {number}."}
  road_2: {about: A ford.}
  park:
turn: ask me to rest
actions:
  rest: {about: "Rest until {goal}."}
ends:
  done: {when: turn_number > goal + price, about: "After {goal}."}
"""
SHIPPED = [each.name for each in gamekit.shipped()]


def texts(game, section="spaces"):
    return {name: each["about"] for name, each in game.describe()[section].items()}


def test_slots_take_fields_with_their_units_and_labels_and_then_options():
    game = gamekit.loads(SHOP, options={"goal": 12})
    assert game.warnings == ()
    assert texts(game) == {
        "bakery": "Pay $2 for light blue, on the way to 12.",
        "butcher": "Only $3.",
        "road_1": "Step 1.",
        "road_2": "A ford.",
        "park": "",
    }
    description = game.describe()
    assert description["about"] == "Be first to 12."
    assert description["actions"]["rest"]["about"] == "Rest until 12."
    assert description["end_texts"]["done"] == "After 12."


def test_display_gives_a_text_by_name_then_by_value_then_by_kind():
    hints = "display: {texts: {light_blue: Blue., red: Red., road_2: Deep., road: Flat.}}"
    assert [*texts(gamekit.loads(SHOP + hints)).values()] == [
        *("Blue.", "Only $3.", "Flat.", "Deep.", "")
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ("{colour}", "{color}", 8),
        ("to {goal}", "to {gaol}", 3),
        ("until {goal}", "until {gol}", 18),
    ],
)
def test_an_unknown_slot_is_one_warning_with_a_suggestion(right, wrong, line):
    (warning,) = gamekit.loads(SHOP.replace(right, wrong, 1)).warnings
    assert (warning.code, warning.span.line) == ("unknown-slot", line)
    assert warning.help == f"did you mean `{right.partition('{')[2][:-1]}`?"


def test_a_house_rules_unknown_slot_is_found_in_its_own_file(tmp_path):
    rule = tmp_path / "rule.yaml"
    rule.write_text("gamekit: 1\nextends: pig\nabout: Play to {targt}.\n", "utf-8")
    for game in (gamekit.load("pig", house_rules=[rule]), gamekit.load(rule)):
        (warning,) = game.warnings
        assert (warning.span.file, warning.span.line) == (str(rule), 3)


def test_a_long_text_of_many_things_is_counted_and_not_made():
    text = "{number}" + "x" * 100_000
    rules = (
        f'gamekit: 1\nturn: ask me to pass\nkinds: {{long: {{about: "{text}"}}}}\n'
        "spaces: {road: {kind: long, numbered: 10000}}"
    )
    tracemalloc.start()
    game = gamekit.loads(rules)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < limits.MAX_DECLARED_CHARACTERS
    assert [each.code for each in game.warnings] == ["too-big"]
    assert 0 < sum(map(len, texts(game).values())) <= limits.MAX_DECLARED_CHARACTERS


def test_a_tuned_number_changes_the_text_the_label_and_the_play():
    game = gamekit.loads(
        "gamekit: 1\nextends: monopoly_junior\nset: {lunch_fee: 5}\n"
        "after: {setup: follow(lunch_card)}"
    )
    card = game.describe()["cards"]["lunch_card"]
    assert card["label"] == "Pay $5 and go to Lunch"
    assert card["about"].startswith("Pay $5 ")
    assert game.start(2, seed=1).view(0)["table"]["state"]["loose_change"] == 5


@pytest.mark.parametrize("card", ["meter_gains_20", "meter_loses_20"])
def test_a_card_whose_number_is_a_field_can_still_be_removed(card):
    game = gamekit.loads(f"gamekit: 1\nextends: free_parking\nremove: [{card}]")
    assert game.describe()["cards"][card]["count"] == 0


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_card_and_special_space_has_its_text(name):
    game = gamekit.load(name)
    description, followed = game.describe(), game._program.checked.followed
    nouns = game._program.nouns
    special = [
        s.name for s, do in zip(nouns.spaces, followed.get(nouns.space, ()), strict=False) if do
    ]
    found = [*texts(game, "cards").values(), *map(texts(game).get, special), description["about"]]
    assert all(text.endswith(".") and "{" not in text for text in found)
    (listed,) = (each for each in gamekit.shipped() if each.name == name)
    assert listed.about == description["about"]


@pytest.mark.parametrize(
    ("text", "one", "two"),
    [
        ("Gain {n} coin[s].", "Gain 1 coin.", "Gain 2 coins."),
        ("{n} {hue} [die|dice] [is|are] lost", "1 red die is lost", "2 red dice are lost"),
        ("{n} cat[s], {once} dog[s]", "1 cat, 1 dog", "2 cats, 1 dog"),
        ("{once} dog[s], {n} cat[s]", "1 dog, 1 cat", "1 dog, 2 cats"),
        ("a[b] {n}. Pay [R|G]", "a[b] 1. Pay [R|G]", "a[b] 2. Pay [R|G]"),
    ],
)
def test_words_agree_with_a_number_in_texts_and_names(text, one, two):
    game = gamekit.loads(f"""gamekit: 1
turn: ask me to pass
options: {{once: 1}}
types: {{hue: [red]}}
kinds: {{k: {{fields: {{n: 1, hue: red}}, name: "{text}", about: "{text}"}}}}
cards: {{deck: {{a: {{kind: k}}, b: {{kind: k, n: 2}}}}}}""")
    cards = game.describe()["cards"].values()
    assert [(each["label"], each["about"]) for each in cards] == [(one, one), (two, two)]


def test_a_name_is_made_of_other_names_and_a_wrong_slot_is_told_once():
    game = gamekit.loads("""gamekit: 1
turn: ask me to pass
options: {pier: 9}
kinds: {ticket: {fields: {goal: space}, name: "To {goal} {gaol}"}}
spaces: {port: {name: "Pier {pier}"}}
cards: {deck: {a: {kind: ticket, goal: port}, b: {kind: ticket, goal: port}}}""")
    assert game.describe()["cards"]["b"]["label"] == "To Pier 9 {gaol}"
    assert [each.help for each in game.warnings if each.code == "unknown-slot"] == [
        "did you mean `goal`?"
    ]
