"""A faulty file has its other mistakes told in the same run, or a note says that it has not."""

import json

import pytest

import gamekit
from gamekit import limits
from gamekit.cli import main
from gamekit.diagnostics import CODE_NOT_CHECKED

GAME = """gamekit: 1
player: {cash: 0}
turn: me.csah += 1
"""
CARDS = """kinds:
  toy: {fields: {price: number}}
  fee: {fields: {amount: number}}
cards: {deck: cards.csv}
rules:
  cost(fee): fee.amount + rex.price + fine.amount
"""
TYPO = "a player has no `csah`"


def refusal(read, spec, **more):
    with pytest.raises(gamekit.SpecError) as caught:
        read(spec, **more)
    return caught.value


def codes(error):
    return [each.code for each in error.diagnostics]


def load_table(folder, table, name="game.yaml"):
    (folder / name).write_text(GAME + CARDS)
    (folder / "cards.csv").write_text(table)
    return refusal(gamekit.load, folder / name)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("name: House #2", "cut-by-comment"),
        ("setup:\n  me.cash = 1\n  me.cash = 2", "lines-joined"),
        ("rules:\n  done: !over\nscore: done() + 1", "yaml-syntax"),
        ("table:\n  pot {start: 0}\nscore: table.pot", "yaml-syntax"),
        ("zones:\n  pile {seen_by: nobody}\nscore: count(pile)", "yaml-syntax"),
        ("zones:\n  pile: {seen_by:nobody}\nscore: count(pile)", "yaml-syntax"),
        ("spaces:\n  a: {about: Pay, then go}\ntable: {at: a}", "split-at-comma"),
        ("table:\n  pot: true\n  pot: 0\nscore: table.pot", "duplicate-key"),
        ("rules:\n  first(a, b): [a]\nscore: first(1, 2)", "wrong-value"),
        ("zones:\n  a:\n    seen_by: nobody\n  ordered: true\nscore: a.top.size", "wrong-value"),
        ("table:\n  a: 0\n  seat:\n  dealer: 0\nscore: me.dealer", "wrong-value"),
        ("points: me.cash\nmetrics: {m: me.score}", "unknown-key"),
        ("table:\n  a: &x {start: a b}\n  b: *x\nscore: table.b", "wrong-value"),
        ("teams: two", "wrong-value"),
    ],
)
def test_a_slip_and_a_typo_are_told_together(text, code):
    error = refusal(gamekit.loads, GAME + text)
    assert codes(error) == ["unknown-name", code], str(error)
    assert error.diagnostics[0].message == TYPO
    assert not hasattr(error, "__notes__")


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ("rex,toy,2.5,\nfine,fee,,1", "wrong-value"),
        ("rex,toy,n/a,\nfine,fee,,1\nhamm,toy,1,", "wrong-value"),
        ("rex,toy,2,\nfine,fee,,1,oops", "csv-row"),
        ("rex,toy,2,\nfine,fee,,1\nrex,toy,3,", "duplicate-key"),
        ("rex,toy,2,\nFine!,fee,,1", "bad-name"),
        ("rex,toy,2,\nfine,big fee,,1", "wrong-value"),
    ],
)
def test_a_bad_row_and_a_typo_are_told_together(tmp_path, rows, code):
    error = load_table(tmp_path, "id,kind,price,amount\n" + rows)
    assert codes(error) == [code, "unknown-name"], str(error)
    assert error.diagnostics[1].message == TYPO


def test_a_mistake_in_a_game_does_not_hide_one_in_its_variant(tmp_path):
    (tmp_path / "game.yaml").write_text(GAME + "options: {fee: $2}")
    (tmp_path / "more.yaml").write_text(
        "gamekit: 1\nextends: game.yaml\nset: {fee: 3}\nafter: {turn: me.cash -= fee}\nscore: (1"
    )
    error = refusal(gamekit.load, tmp_path / "more.yaml", options={"fee": 4})
    assert codes(error) == ["unknown-name", "wrong-value", "syntax"]


def test_where_any_name_may_be_missing_other_mistakes_are_still_told():
    text = "cards: {deck: standard52}\nrules:\n  a(suit): suit == hearts\n  b: 1 + true"
    assert codes(refusal(gamekit.loads, GAME + text)) == ["wrong-value", "wrong-type"]


def test_a_faulty_grid_is_not_missed():
    text = "spaces: {cell: {rows: 3, columns: 1.5}}\nrules: {corner: 'space_at(1, 1)'}"
    assert codes(refusal(gamekit.loads, GAME + text)) == ["wrong-value"]


def test_a_mistake_that_aliases_multiply_is_told_once():
    copies = "".join(f"  s{n + 1}: &s{n + 1} {{<<: [*s{n}, *s{n}]}}\n" for n in range(40))
    text = "spaces:\n  s0: &s0 {about: Pay" + ", go" * 2000 + "}\n" + copies
    assert codes(refusal(gamekit.loads, GAME + text)) == ["unknown-name", "split-at-comma"]


def test_a_file_that_is_wholly_mended_is_still_refused():
    assert codes(refusal(gamekit.loads, 'gamekit: 1\ntrun: say "Hi"')) == ["unknown-key"]


def test_a_faulty_choose_is_not_missed_by_a_strategy():
    text = "gamekit: 1\nturn: let n = choose n in 1 to top\nstrategies: {low: {choose number: 1}}"
    assert [each.span.line for each in refusal(gamekit.loads, text).diagnostics] == [2]


def test_the_limit_on_mistakes_holds_for_both_kinds_together():
    half = range(limits.MAX_FILE_ERRORS * 2 // 3)
    text = "".join(f"odd_{n}: 1\n" for n in half) + "setup: |\n" + "  nope()\n" * len(half)
    found = codes(refusal(gamekit.loads, GAME + text))
    assert (len(found), found[-1]) == (limits.MAX_FILE_ERRORS + 1, "too-many-errors")


@pytest.mark.parametrize(
    "text",
    [
        GAME + "about: Goal: win",
        GAME + "extend: pig",
        GAME + "options: {a: {default: 1, min: 2}}",
        GAME + "name: [x]\noptions: {a: {default: 1, min: 2}}",
        GAME + "types: {colour: [red, 2]}\nspaces: {home: {combine: [colour]}}",
        "gamekit: 1\nscore: nope",
        pytest.param(GAME + "table: 1\nsetup: |\n" + "  table.pot = 1\n" * 400, id="all-left-out"),
        pytest.param(
            "gamekit: 1\nextends: pig\ntable: 1\nscore: 1 +\nremove:\n" + "- x\n" * 400,
            id="all-changes-left-out",
        ),
        "gamekit: 1\nextends: [pig]\nscore: nope",
    ],
)
def test_a_note_says_when_the_code_was_not_checked(text):
    error = refusal(gamekit.loads, text)
    assert "unknown-name" not in codes(error)
    assert error.__notes__ == [CODE_NOT_CHECKED]


def test_check_prints_the_note(tmp_path, capsys):
    (path := tmp_path / "game.yaml").write_text(GAME + "about: Goal: win")
    with pytest.raises(SystemExit, match="1"):
        main(["check", str(path)])
    assert f"\nnote: {CODE_NOT_CHECKED}\n" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="1"):
        main(["check", str(path), "no_such.yaml", "--json"])
    specs = json.loads(capsys.readouterr().out)["specs"]
    assert [each.get("notes") for each in specs] == [[CODE_NOT_CHECKED], None]


@pytest.mark.parametrize(
    ("table", "place", "words"),
    [
        ("id,kind,amount,Pirce\nfine,fee,1,\nrex,toy,,2\nhamm,toy,,3", (1, 16), "`price`?"),
        ("name,kind,amount\nFine,fee,1\nRex,toy,", (3, 1), "add a column"),
        ("```csv\nid,kind,amount\nfine,fee,1\nrex,toy,\n```", (4, 1), "add a column"),
        ("id,price\nfine,1\nrex,2", (2, 6), "`Kind` column"),
    ],
)
def test_a_mistake_in_a_table_is_told_once_at_its_cell(tmp_path, table, place, words):
    error = load_table(tmp_path, table)
    (found,) = (each for each in error.diagnostics if each.span.file.endswith(".csv"))
    assert (found.span.line, found.span.column) == place
    assert words in found.help


def test_the_hint_on_columns_is_for_tables_whatever_the_files_are_called(tmp_path):
    table = "id,price\nrex,2\nfine,1"
    error = load_table(tmp_path, table, "game.json")
    assert "`Kind` column" in error.diagnostics[0].help
    (tmp_path / "game.json").write_text(GAME + "spaces: {a: {remark: cheap}}")
    error = refusal(gamekit.load, tmp_path / "game.json")
    assert error.diagnostics[1].help == "give it a `kind` that has this field"
