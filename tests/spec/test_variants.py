"""Laying variants and house rules over a game."""

import re
from pathlib import Path

import pytest

import gamekit
from gamekit.errors import SpecError
from gamekit.spec import dump, plain, read_file, read_text

BASE = """\
gamekit: 1
name: Base
about: A game.
players: {min: 2, max: 4}
options:
  allowance: {default: 2, min: 0}
  fast: false
types: {colour: [red, blue]}
table: {pot: 0}
player: {cash: {start: 3, unit: $}, at: go, friend: player}
kinds:
  toy: {fields: {price: number}}
spaces:
  go:
  rex: {kind: toy, price: 1}
  pot:
cards:
  deck: {officer: {count: 4}, joker: }
  pack: standard_52
zones:
  hand: {seen_by: owner}
turn: ask me to roll
actions:
  roll(n): advance(n)
  rest:
rules:
  advance(steps): x = 1
  bonus: x = 2
score: me.cash
ends:
  broke:
display: {board: loop, symbols: {rex: R, go: G}}
"""


@pytest.fixture
def stack(tmp_path):
    """Reads the base with each text as a house rule; the first is the spec if `alone`."""

    def stack(*texts, alone=False):
        (tmp_path / "base.yaml").write_text(BASE)
        paths = [tmp_path / f"rule_{number}.yaml" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            extends = "# its own" if text.startswith("extends") else "extends: base.yaml"
            path.write_text(f"gamekit: 1\n{extends}\n{text}")
        tree = read_file(
            *((paths[0], paths[1:]) if alone else (tmp_path / "base.yaml", paths))
        ).tree
        assert plain(read_text(dump(tree)).tree) == plain(tree)
        return tree

    return stack


def at(tree, path):
    for step in path.split("/"):
        tree = tree[step]
    return plain(tree)


def only_error(stack, *texts):
    with pytest.raises(SpecError) as caught:
        stack(*texts)
    (error,) = caught.value.diagnostics
    assert error.span.file.endswith(f"rule_{len(texts) - 1}.yaml")
    return error


@pytest.mark.parametrize(
    ("text", "path", "expected"),
    [
        ("set: {allowance: 4}", "options/allowance", {"default": 4, "min": 0}),
        ("set: {allowance: {max: '9'}}", "options/allowance", {"default": 2, "min": 0, "max": 9}),
        ("set: {fast: yes}", "options/fast", {"default": True}),
        ("set: {officer: {count: 8}}", "cards/deck/officer", {"count": 8}),
        ("set: {officer.count: 8}", "cards/deck/officer", {"count": 8}),
        ("set: {deck: {joker: {name: 007}}}", "cards/deck/joker", {"name": "007"}),
        ("set: {player.cash: {start: 5}}", "player/cash", {"start": 5, "unit": "$"}),
        ("set: {player: {cash: 5}}", "player/cash", {"start": 5, "unit": "$"}),
        ("set: {player.at: {quiet: true}}", "player/at", {"start": "go", "quiet": True}),
        ("set: {friend: {quiet: true}}", "player/friend", {"type": "player", "quiet": True}),
        ("set: {table.pot: 5}", "table/pot", {"start": 5}),
        ("set: {toy.price: 2}", "kinds/toy/fields/price", {"type": "number", "start": 2}),
        ("set: {toy: {state: {sold: false}}}", "kinds/toy/state", {"sold": False}),
        ("set: {ends.broke: {when: true}}", "ends/broke", {"when": "true"}),
        ("set: {hand: {ordered: true}}", "zones/hand", {"seen_by": "owner", "ordered": True}),
        ("set: {roll: {when: x}}", "actions/roll(n)", {"do": "advance(n)", "when": "x"}),
        ("set: {colour: [pink]}", "types/colour", ["pink"]),
        ("types: {colour: [pink]}", "types/colour", ["red", "blue", "pink"]),
        ("set: {two_of_clubs: {count: 2}}", "cards/pack/two_of_clubs", {"count": 2}),
        (
            "remove: [ace_of_spades]",
            "cards/pack",
            {"standard_52": None, "ace_of_spades": {"count": 0}},
        ),
        ("remove: officer", "cards/deck/officer", {"count": 0}),
        ("remove: [roll]", "actions/roll(n)", {"do": "advance(n)", "when": "false"}),
        ("remove: [advance]", "rules", {"bonus": "x = 2"}),
        ("remove: [toy.price]", "kinds/toy", {"fields": {}}),
        ("remove: [rex]", "display/symbols", {"go": "G"}),
        ("remove: [roll]\nactions: {roll: x}", "actions", {"rest": None, "roll": "x"}),
        (
            "cards: {deck: {ace: }}",
            "cards/deck",
            {"officer": {"count": 4}, "joker": None, "ace": None},
        ),
        ("players: 3", "players", 3),
        ("score: 0", "score", "0"),
        ("turn_end: x", "turn_end", "x"),
        (
            "display: {symbols: {go: S}}",
            "display",
            {"board": "loop", "symbols": {"rex": "R", "go": "S"}},
        ),
    ],
)
def test_changes(stack, text, path, expected):
    assert at(stack(text, alone=True), path) == expected


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("spaces: {a: }", "go rex pot a"),
        ("spaces: {a: {after: go}, b: {after: go}, c: {before: go}}", "c go a b rex pot"),
        ("spaces: {a: {after: b}, b: {before: pot}}", "go rex b a pot"),
        ("set: {spaces.pot: {after: go}}", "go pot rex"),
        ("spaces: {a: {after: rex}}\nremove: [rex]", "go a pot"),
        ("spaces: {rex: }\nremove: [rex]", "go rex pot"),
    ],
)
def test_order(stack, text, order):
    spaces = stack(text)["spaces"]
    assert " ".join(spaces) == order
    assert not any({"before", "after"} & set(space or ()) for space in spaces.values())


def test_a_changed_number_is_located_in_the_variant(stack):
    span = stack("set:\n  officer: {count: 8}")["cards"]["deck"]["officer"].key("count").span
    assert (span.file.endswith("rule_0.yaml"), span.line, span.column) == (True, 4, 13)


def test_rules_stack_in_order(stack):
    tree = stack(
        "name: One\nabout: More.\ninstead: {advance: a}\nafter: {turn: b}",
        "instead: {advance: as_usual(2)}",
    )
    assert (tree["name"], tree["about"]) == ("Base + One + rule_1", "A game. More.")
    assert plain(tree["layers"]) == [
        {"name": "One", "about": "More.", "after": {"turn": "b"}, "instead": {"advance": "a"}},
        {"name": "rule_1", "about": "", "instead": {"advance": "as_usual(2)"}},
    ]
    assert not {"extends", "set", "remove", "instead", "after"} & set(tree)


def test_a_rule_may_override_the_one_that_it_extends(stack):
    tree = stack(
        "set: {allowance: 3}\nafter: {bonus: x}",
        "extends: rule_0.yaml\nset: {allowance: 4}\nremove: [bonus]",
    )
    assert tree["options"]["allowance"]["default"] == 4
    assert tree["layers"][0]["after"] == {}


def test_rules_that_agree_or_touch_different_keys_stack(stack):
    tree = stack(
        "set: {allowance: 3, rex: {price: 2}}\nremove: [bonus, joker]",
        "set: {allowance: 3, rex: {name: Rex}}\nremove: [bonus, joker]",
    )
    assert at(tree, "spaces/rex") == {"kind": "toy", "price": 2, "name": "Rex"}


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("set: {alowance: 3}", "unknown-target", "did you mean `allowance`?"),
        ("set: {table.cash: 3}", "unknown-target", "did you mean `player.cash`?"),
        ("set: {players: 3}", "unknown-target", "not under `set:`"),
        ("remove: [oficer]", "unknown-target", "did you mean `officer`?"),
        ("set: {pot: 3}", "ambiguous-target", "`table.pot`, `spaces.pot`"),
        ("set: {bonus: x}", "bad-target", "`instead:`"),
        ("set: {officer: 8}", "wrong-value", "count: 2"),
        ("set: {hand: {seen: owner}}", "unknown-key", "did you mean `seen_by`?"),
        ("options: {allowance: 3}", "already-declared", "`set:`"),
        ("rules: {advance(n): x}", "already-declared", "`instead:`"),
        ("turn: x", "already-declared", "`instead:`"),
        ("types: {colour: [red]}", "already-declared", "already has the value"),
        ("cards: {pack: {two_of_clubs: }}", "already-declared", "`set:`"),
        ("spaces: {a: {after: rexx}}", "unknown-target", "did you mean `rex`?"),
        ("spaces: {a: {after: b}, b: {after: a}}", "bad-place", "circle"),
        ("spaces: {a: {after: go, before: rex}}", "bad-place", "keep one"),
        ("extends: rule_0.yaml", "extends-cycle", "circle"),
        ("extends: bass.yaml", "missing-file", "did you mean `base.yaml`?"),
        ("extends: base", "unknown-spec", "write `base.yaml`"),
        ("extends: free_parking", "wrong-game", "for `Free Parking`, not for `Base`"),
    ],
)
def test_mistakes(stack, text, code, words):
    error = only_error(stack, text)
    assert (error.code, error.span.line) == (code, 3)
    assert words in f"{error.message} {error.help}"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("set: {allowance: 3}", "set: {allowance: {default: 4}}"),
        ("set: {cash: 1}", "set: {player.cash: {start: 2}}"),
        ("set: {rex: {before: go}}", "set: {rex: {after: pot}}"),
        ("players: 2", "players: 3"),
        ("score: 1", "score: 2"),
        ("instead: {score: 1}", "score: 2"),
        ("instead: {roll: a}", "set: {roll: {do: b}}"),
        ("remove: [officer]", "set: {officer: {count: 8}}"),
        ("remove: [rex]", "set: {rex: {price: 8}}"),
        ("remove: [rex]", "spaces: {a: {after: rex}}"),
        ("remove: [bonus]", "after: {bonus: x}"),
        ("set: {rex: {price: 8}}", "remove: [rex]"),
        ("set: {toy.price: 8}", "remove: [toy]"),
        ("only_if: {roll: x}", "remove: [roll]"),
        ("player: {laps: 0}", "player: {laps: 0}"),
        ("types: {colour: [pink]}", "types: {colour: [pink]}"),
        ("types: {colour: [pink]}", "set: {colour: [red]}"),
        ("turn_end: a", "turn_end: b"),
    ],
)
def test_conflicts_name_both_places(stack, first, second):
    error = only_error(stack, first, second)
    assert (error.code, error.span.line) == ("conflict", 3)
    assert "rule_0.yaml:3" in error.message


def with_second_throw(folder, code):
    rule = {"gamekit": 1, "extends": "monopoly_junior", "instead": {"throw_dice": code}}
    (folder / "rule.yaml").write_text(dump(rule))
    return gamekit.load("monopoly_junior", house_rules=["two_dice", folder / "rule.yaml"])


def test_a_second_instead_conflicts_with_the_first(tmp_path):
    with pytest.raises(SpecError) as caught:
        with_second_throw(tmp_path, "return 3")
    (error,) = caught.value.diagnostics
    assert (error.code, Path(error.span.file).name) == ("conflict", "rule.yaml")
    assert "two_dice.yaml" in error.message


@pytest.mark.parametrize(
    ("code", "warnings"),
    [
        ("return as_usual() + 1", []),
        ("return as_usual () + 1", []),
        ("# no need for as_usual() here\nreturn 3", ["conflict"]),
        ('say "not as_usual() today"\nreturn 3', ["conflict"]),
    ],
)
def test_only_a_call_of_as_usual_keeps_the_first_instead(tmp_path, code, warnings):
    found = with_second_throw(tmp_path, code).warnings
    assert [each.code for each in found if each.code != "unused"] == warnings


def test_a_conflict_is_told_with_a_bad_value(tmp_path):
    rule = "gamekit: 1\nextends: monopoly_junior\nteams: two\ninstead: {throw_dice: return 3}"
    (tmp_path / "rule.yaml").write_text(rule)
    with pytest.raises(SpecError) as caught:
        gamekit.load("monopoly_junior", house_rules=["two_dice", tmp_path / "rule.yaml"])
    assert [error.code for error in caught.value.diagnostics] == ["wrong-value", "conflict"]


def test_a_bad_value_does_not_hide_an_unknown_target(stack):
    with pytest.raises(SpecError) as caught:
        stack("zones: {pile: {seen_by: me}}\nset: {pile: {ordered: true}, nothing: 1}")
    assert [error.code for error in caught.value.diagnostics] == ["wrong-value", "unknown-target"]


def test_a_rule_twice_and_a_game_as_a_rule(stack, tmp_path):
    stack("score: 1")
    base, rule = tmp_path / "base.yaml", tmp_path / "rule_0.yaml"
    for spec, rules, code in [
        (base, [rule, rule], "repeated-house-rule"),
        (rule, [rule], "repeated-house-rule"),
        (base, [base], "not-a-house-rule"),
        (base, ["free_parking"], "not-a-house-rule"),
    ]:
        with pytest.raises(SpecError) as caught:
            read_file(spec, rules)
        assert [error.code for error in caught.value.diagnostics] == [code]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("extends: base.yaml", ()),
        ("turn: x\nspaces: board.csv", ()),
        ("extends: free_parking\ncards: {more: board.csv}", ()),
        ("extends: free_parking", ["rule.yaml"]),
    ],
)
def test_text_names_no_file(tmp_path, monkeypatch, text, rules):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "base.yaml").write_text(BASE)
    (tmp_path / "board.csv").write_text("id\na")
    (tmp_path / "rule.yaml").write_text("gamekit: 1\nextends: free_parking")
    with pytest.raises(SpecError) as caught:
        read_text(f"gamekit: 1\n{text}", rules)
    assert [error.code for error in caught.value.diagnostics] == ["file-not-allowed"]


def test_the_examples_in_the_guide():
    guide = (Path(__file__).parents[2] / "docs/variants.md").read_text(encoding="utf-8")
    generous, pink = (read_text(text).tree for text in re.findall("```yaml\n([^`]+)```", guide))
    assert generous["options"]["allowance"]["default"] == 4
    assert "chance_6 dolly lotso aliens" in " ".join(pink["spaces"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("allowance: fifty", "`allowance` must be a whole number, not `fifty`"),
        ("allowance: true", "`allowance` must be a whole number, not `true`"),
        ("fast: 3", "`fast` must be true or false, not `3`"),
        ("fast: maybe", "`fast` must be true or false, not `maybe`"),
    ],
)
def test_an_option_is_set_to_its_own_sort_of_value(stack, change, message):
    error = only_error(stack, f"set: {{{change}}}")
    assert (error.message, error.help) == (message, None)


def test_a_deck_and_one_of_its_cards_may_both_be_declared_afresh(stack):
    tree = stack("remove: [deck, officer]\ncards: {deck: {officer: {count: 1}}}")
    assert at(tree, "cards/deck") == {"officer": {"count": 1}}


def test_cards_without_a_place_are_explained(stack):
    circle = only_error(stack, "cards: {deck: {a: {after: b}, b: {after: a}}}")
    assert circle.help == "name a card that stays put"
    absent = only_error(stack, "cards: {deck: {a: {after: b}}}")
    assert absent.message == "there is no card in this deck called `b` to put `a` after"


@pytest.mark.parametrize(
    ("later", "replaced", "wrapped"),
    [
        ("score: 2", "roll bonus spaces.go", "score roll bonus go"),
        ("set: {roll: {do: b}, go: {do: b}}", "score bonus", "score roll bonus go"),
        ("remove: [bonus, go]\nrules: {bonus: b}\nspaces: {go: }", "score roll", "score roll"),
    ],
)
def test_new_code_is_not_hidden_by_an_instead_in_an_extended_file(stack, later, replaced, wrapped):
    first = "instead: {score: a, roll: a, bonus: a, spaces.go: a}\n"
    first += "after: {score: a, roll: a, bonus: a, go: a}"
    layer, _ = stack(first, f"extends: rule_0.yaml\n{later}")["layers"]
    assert (" ".join(layer["instead"]), " ".join(layer["after"])) == (replaced, wrapped)
