"""Variants that place or remove what an entry makes many of, or leave a kind with nothing."""

import pytest

import gamekit
from gamekit.spec import read_text
from gamekit.spec.made import makers

BASE = """\
gamekit: 1
options: {size: 3}
types: {colour: [red, green]}
player: {at: go}
kinds:
  tax: {do: me.at = self}
spaces:
  go:
  ring: {numbered: size}
  cell: {rows: 2, combine: [colour]}
  toll: {kind: tax}
  lane_1:
  ring_2: {name: The Bridge}
cards:
  deck:
    ace: {combine: [colour]}
    red_ace: {count: 3}
    standard_52:
    pip: {combine: [suit, colour], numbered: 2}
zones:
  stock: {holds: deck, seen_by: everyone}
turn: follow(me.at)
"""


@pytest.fixture
def nouns(tmp_path):
    def nouns(variant):
        (tmp_path / "base.yaml").write_text(BASE)
        (tmp_path / "variant.yaml").write_text(f"gamekit: 1\nextends: base.yaml\n{variant}")
        return gamekit.load(tmp_path / "variant.yaml")._program.nouns

    return nouns


def test_the_reader_and_the_compiler_make_the_same_names(nouns):
    compiled = nouns("name: Same")
    made = {each.name for each in (*compiled.spaces, *compiled.cards)} - {"go", "toll", "lane_1"}
    assert makers(read_text(BASE).tree).keys() == made


@pytest.mark.parametrize(
    ("variant", "code"),
    [
        ("spaces: {new: {after: ring_2}}", "bad-place"),
        ("spaces: {new: {before: ring_3}}", "bad-place"),
        ("set: {ring_2: {after: go}}", "bad-place"),
        ("cards: {deck: {new: {after: red_ace}}}", "bad-place"),
        ("remove: [ring_2]", "bad-target"),
    ],
)
def test_one_of_many_has_no_place_of_its_own(nouns, variant, code):
    with pytest.raises(gamekit.SpecError) as raised:
        nouns(variant)
    assert [(each.code, each.span.line) for each in raised.value.diagnostics] == [(code, 3)]


def test_removing_an_entry_removes_all_that_it_makes(nouns):
    left = nouns("remove: [ring, cell, deck.ace]")
    assert left.space.keys == ["go", "toll", "lane_1"]
    assert [card.count for card in left.cards[:2]] == [0, 0]


def test_many_can_take_the_place_and_the_name_of_one(nouns):
    left = nouns("remove: [ring, cell, lane_1]\nspaces: {lane: {numbered: 2, before: lane_1}}")
    assert left.space.keys == ["go", "toll", "lane_1", "lane_2"]


@pytest.mark.parametrize(
    "variant", ["remove: [toll]", "kinds: {free: }\nset: {toll: {kind: free}}"]
)
def test_a_kind_that_loses_its_last_space_is_still_for_spaces(nouns, variant):
    left = nouns(variant)
    assert (left.kinds["tax"].type, left.kinds["tax"].members) == (left.space, [])


def test_a_hook_by_its_full_name_goes_with_what_is_removed(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE + "after: {spaces.toll: me.at = go}")
    (tmp_path / "variant.yaml").write_text("gamekit: 1\nextends: base.yaml\nremove: [toll]")
    assert "toll" not in gamekit.load(tmp_path / "variant.yaml")._program.nouns.space.keys
