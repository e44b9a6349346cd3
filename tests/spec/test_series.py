"""Variants that change what an entry makes many of, or leave a kind with nothing."""

import contextlib
import itertools
import pickle

import pytest

import gamekit
from gamekit.cli import main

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
def load(tmp_path):
    def load(variant, *rules, base=BASE, **options):
        (tmp_path / "base.yaml").write_text(base)
        paths = [tmp_path / f"variant_{n}.yaml" for n in range(len(rules) + 1)]
        for path, text in zip(paths, (variant, *rules), strict=True):
            path.write_text(f"gamekit: 1\nextends: base.yaml\n{text}")
        return gamekit.load(paths[0], house_rules=paths[1:], options=options)

    return load


@pytest.fixture
def nouns(load):
    return lambda *variants, **options: load(*variants, **options)._program.nouns


def refusal(load, *variants, **options):
    with pytest.raises(gamekit.SpecError) as raised:
        load(*variants, **options)
    return [(each.code, each.span.line) for each in raised.value.diagnostics]


def test_set_reaches_every_card_and_space(load):
    base = BASE.replace(
        "    standard_52:",
        "    standard_52:\n    deed: {combine: [space]}\n    own: {combine: [player, bool]}",
    )
    game = load("types: {suit: [stars]}", base=base).describe()
    names = [*game["spaces"], *game["cards"]]
    assert {"stars_red_2", "ring_3_deed", "p1_true", "green_2_1"} < set(names)
    changes = "".join(f"  {name}: {{about: {name}}}\n" for name in names)
    game = load(f"types: {{suit: [stars]}}\nset:\n{changes}", base=base).describe()
    assert [each["about"] for each in (game["spaces"] | game["cards"]).values()] == names


@pytest.mark.parametrize("name", ["", "cards.", "deck.", "cards.deck."])
def test_a_generated_card_is_set_and_removed_by_any_of_its_names(load, name):
    game = load(f"set: {{{name}clubs_red_1.count: 5}}\nremove: [{name}clubs_red_2]")
    cards = game.describe()["cards"]
    assert [cards[f"clubs_{n}"]["count"] for n in ("red_1", "red_2", "green_1")] == [5, 0, 1]


def test_the_options_in_force_say_what_there_is_to_change(load):
    variant = "set: {ring_9: {name: Ninth}}\nremove: [ring_2, ring_8]"
    game = load(variant, size=9)
    spaces = game.describe()["spaces"]
    assert [name[5:] for name in spaces if name.startswith("ring")] == list("1345679")
    assert spaces["ring_9"]["label"] == "Ninth"
    assert gamekit.restore(game.start(seed=1).save()).game.describe() == game.describe()
    assert pickle.loads(pickle.dumps(game)).describe() == game.describe()
    assert load(variant, "set: {size: 9}").describe()["spaces"] == spaces
    assert refusal(load, variant, size=8) == [("unknown-target", 3)]
    assert refusal(load, variant) == [("unknown-target", 3), ("unknown-target", 4)]


def test_show_prints_a_game_with_changed_members(load, tmp_path, capsys):
    game = load("set: {ring_9: {name: Ninth}}\nremove: [ring_8, green_ace]", size=9)
    with contextlib.suppress(SystemExit):
        main(["show", str(tmp_path / "variant_0.yaml"), "--set", "size=9"])
    shown = gamekit.loads(capsys.readouterr().out).describe()
    assert (shown["spaces"], shown["cards"]) == tuple(map(game.describe().get, ("spaces", "cards")))


def test_a_change_stays_with_a_series_that_is_moved(nouns):
    left = nouns("set: {ring_1: {name: First}}", "spaces: {last: }\nset: {ring: {after: last}}")
    assert left.space.keys[-4:] == ["last", "ring_1", "ring_2", "ring_3"]
    assert left.space.labels[-3:-1] == ["First", "The Bridge"]


@pytest.mark.parametrize(
    "rules",
    [
        ("set: {ring_1: {name: A}}", "set: {ring_1: {name: B}}"),
        ("remove: [ring_1]", "set: {ring_1: {name: B}}"),
        ("set: {ring_1: {name: A}}", "remove: [ring]"),
        ("remove: [ring_1]", "after: {ring_1: me.at = go}"),
        ("remove: [green_ace]", "set: {green_ace.count: 2}"),
    ],
)
def test_house_rules_conflict_over_generated_things(load, rules):
    assert refusal(load, *rules) == [("conflict", 3)]


@pytest.mark.parametrize("removed", ["ring", "ring_3", "ring, ring_3"])
def test_hooks_and_pictures_go_with_a_generated_space(nouns, removed):
    base = BASE + "after: {ring_3: me.at = go}\ndisplay: {paths: {ring_3: [[1, 1]]}}"
    assert "ring_3" not in nouns(f"remove: [{removed}]", base=base).space.keys


def test_a_space_of_its_own_may_be_named_like_the_next_of_a_series(load):
    variant = "spaces: {ring_4: , new: {before: ring_4}}"
    assert list(load(variant).describe()["spaces"])[-2:] == ["new", "ring_4"]
    assert [each.code for each in load(variant, size=4).warnings].count("bad-place") == 1


@pytest.mark.parametrize("hole", [(1, 1), (2, 2), (2, 3)])
def test_a_grid_can_have_a_hole(load, hole):
    base = """
gamekit: 1
spaces: {go: , c: {rows: 2, columns: 3}}
turn: |
  let a = choose row in 0 to 3
  let b = choose column in 0 to 4
  let s = choose s in spaces where s == space_at(a, b) or (s == go and space_at(a, b) == none)
  let near = choose n in neighbours(c_1_2)
  let beside = choose n in row_spaces(2)
"""
    game = load("remove: [c_{}_{}]".format(*hole), base=base)
    cells = {(r, c): f"c_{r}_{c}" for r in (1, 2) for c in (1, 2, 3) if (r, c) != hole}
    places = {
        tuple(each["at"]): name for name, each in game.describe()["spaces"].items() if each["at"]
    }
    assert places == cells
    for point in itertools.product(range(4), range(5)):
        state = game.start(seed=1)
        for n in point:
            state.apply(f"choose {n}")
        for expected in ([point], [(1, 1), (1, 3), (2, 2)], [(2, 1), (2, 2), (2, 3)]):
            names = [cells[each] for each in expected if each in cells] or ["go"]
            assert [each.key for each in state.legal_actions()] == [f"choose {n}" for n in names]
            state.apply(state.legal_actions()[0])


def test_a_near_miss_of_a_generated_name_is_suggested(load):
    with pytest.raises(gamekit.SpecError, match="did you mean `green_ace`"):
        load("remove: [gren_ace]")


@pytest.mark.parametrize(
    ("variant", "code"),
    [
        ("spaces: {new: {after: ring_2}}", "bad-place"),
        ("spaces: {new: {before: ring_3}}", "bad-place"),
        ("set: {ring_2: {after: go}}", "bad-place"),
        ("cards: {deck: {new: {after: red_ace}}}", "bad-place"),
        ("types: {suit: [stars]}\ncards: {deck: {new: {after: hearts_red_1}}}", "bad-place"),
        ("spaces: {new: {after: ring_9}}", "bad-place"),
        ("remove: [red_3_1]", "unknown-target"),
        ("remove: [spaces.red_ace]", "unknown-target"),
    ],
)
def test_what_cannot_be_done_to_one_of_a_series(load, variant, code):
    assert refusal(load, variant) == [(code, 3 + variant.count("\n"))]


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


def test_a_space_that_is_left_out_cannot_be_removed_and_the_help_says_why():
    with pytest.raises(gamekit.SpecError, match="taken it off the board already"):
        gamekit.loads("gamekit: 1\nextends: hidden_army\nremove: [h6]")
