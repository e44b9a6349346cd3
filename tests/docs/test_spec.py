"""The spec reference has every key of the schema, and its examples play."""

import json
import re

import pytest

import gamekit
from gamekit import limits
from tests.docs.pages import ROOT, blocks, first_column, page, play_at_random, section

PAGE = "spec.md"
SCHEMA = json.loads((ROOT / "gamekit/spec/schema.json").read_text("utf-8"))

# Each part of the schema that has keys, and the heading that they are listed under.
HEADINGS = {
    "": "The file",
    "players": "Players",
    "display": "Display",
    "how_to_play": "The rule sheet",
    "option": "Options",
    "field": "Fields",
    "kind": "Kinds",
    "item": "Spaces and cards",
    "deck": "The standard deck",
    "sheet": "Spreadsheets",
    "piece": "Pieces",
    "powers": "Powers",
    "zone": "Zones",
    "action": "Actions",
    "end": "Ends",
    "strategy": "Strategies",
}
PARTS = {
    name: part["properties"]
    for name, part in [("", SCHEMA), *SCHEMA["properties"].items(), *SCHEMA["definitions"].items()]
    if "properties" in part
}


@pytest.mark.parametrize("part", PARTS)
def test_every_key_and_every_choice_of_value_is_listed(part):
    text = section("cards.md" if part == "powers" else PAGE, HEADINGS[part])
    assert set(PARTS[part]) - set(first_column(text)) == set()
    for key, setting in PARTS[part].items():
        for value in setting.get("enum", ()):
            assert re.search(rf"^\| `{key}` \|.*`{value}`", text, re.M), (key, value)


def test_the_file_lists_no_key_that_does_not_exist():
    assert set(first_column(section(PAGE, "The file"))) == set(PARTS[""])


@pytest.mark.parametrize("block", blocks("cards.md") + blocks(PAGE), ids=str)
def test_example(block):
    text = block.text
    for key, value in (("gamekit", 1), ("turn", "ask me to pass"), ("turn_limit", 100)):
        if not re.search(rf"^{key}:", text, re.M):
            text += f"{key}: {value}\n"
    game = gamekit.loads(text)
    assert {warning.code for warning in game.warnings} <= {"unused"}
    state = play_at_random(game)
    assert (state.end_reason == "turn_limit") == ("ends:" not in text)


def test_the_names_of_things_that_an_entry_makes():
    game = gamekit.loads(
        """
        gamekit: 1
        turn: ask me to pass
        types: {colour: [red], shape: [circle]}
        spaces:
          ring: {numbered: 2}
          cell: {rows: 1, columns: 2}
          tile: {combine: [colour, shape]}
          lane: {combine: [colour], numbered: 1, name: "{colour} lane {number}"}
          home: {combine: [colour]}
        """
    )
    spaces = game.describe()["spaces"]
    assert " ".join(spaces) == "ring_1 ring_2 cell_1_1 cell_1_2 red_circle red_1 red_home"
    assert spaces["red_1"]["label"] == "Red lane 1"


def test_the_limits_are_the_real_ones():
    text = " ".join(page(PAGE).split())
    for phrase in (
        f"{limits.DEFAULT_TURN_LIMIT:,} unless given, {limits.MAX_TURN_LIMIT:,} at most",
        f"from 1 to {limits.MAX_PLAYERS}.",
        f"at most {limits.MAX_OUTCOMES:,} values",
        f"{limits.MAX_ACTIONS:,} different moves",
        f"{limits.MAX_SPACES:,} spaces, {limits.MAX_PIECES:,} pieces",
        f"{limits.MAX_CARDS:,} different cards, with {limits.MAX_CARD_COPIES:,} copies",
    ):
        assert phrase in text


@pytest.mark.parametrize(
    "name", ["tutorial.md", "spec.md", "language.md", "cards.md", "cookbook.md"]
)
def test_links_lead_somewhere(name):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page(name)):
        assert (ROOT / "docs" / (target or name)).exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", page(target or name), re.M)
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors
