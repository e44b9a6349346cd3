"""However a file was typed or saved, it gives the same game as a clean one."""

import codecs
import itertools
import json
import pickle
import unicodedata

import pytest
import yaml

from gamekit.errors import SpecError
from gamekit.spec import Text, plain, read_file, read_text, read_yaml, read_yaml_text, validate
from gamekit.spec.decoding import decode
from gamekit.spec.report import Report

CLEAN = """\
gamekit: 1
name: Café
spaces:
  crème: {price: 2, name: "A, B"}
turn: |
  if x:
    y = 1
"""
GAME = {
    "gamekit": 1,
    "name": "Café",
    "spaces": {"crème": {"price": 2, "name": "A, B"}},
    "turn": "if x:\n  y = 1\n",
}
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16-unmarked": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "no-final-newline": CLEAN.rstrip().encode(),
    "no-break-spaces": CLEAN.replace(" ", "\xa0").encode(),
    "zero-width-spaces": CLEAN.replace("name", "\u200bname").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "document-marks": f"---\n{CLEAN}---\n".encode(),
    "quoted-numbers": CLEAN.replace("2", '"2"').replace(": 1", ": '1'").encode(),
    "decimal-point": CLEAN.replace("2", "2.0").encode(),
    "curly-quotes": CLEAN.replace("Café", "“Café”").encode(),
}


def game(text):
    return plain(read_text(f"gamekit: 1\nturn: x\n{text}").tree)


@pytest.mark.parametrize("how", SAVED)
def test_saved_forms(tmp_path, how):
    (path := tmp_path / "game.yaml").write_bytes(SAVED[how])
    document = read_file(path)
    assert plain(document.tree) == GAME
    expected = [("guessed-encoding", 2)] if how == "windows-1252" else []
    assert [(warning.code, warning.span.line) for warning in document.warnings] == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["Привет", "ΆΣΟΣ", "王", "राजा", "A♠ K♥ Q♦ 10♣", "🎲", "½ × ¾"])
def test_any_script_is_read_as_it_was_written(tmp_path, encoding, name):
    (path := tmp_path / "game.yaml").write_bytes(CLEAN.replace("Café", name).encode(encoding))
    document = read_file(path)
    assert (document.tree["name"], document.warnings) == (name, ())


@pytest.mark.parametrize("end", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *itertools.product(
            ["€;£;¥\n1;2;3", "ÄÖÜ;äöüß\nx;y", "name;é", "# `a`\ngamekit: 1"],
            ["utf-8", "cp1252", "utf-16-le"],
        ),
        *itertools.product(
            ["# A♠ K♥ ★★★\ngamekit: 1", "名前,コスト\n剣,1"], ["utf-8", "utf-16-le", "utf-16-be"]
        ),
    ],
)
def test_a_file_need_not_begin_like_prose(text, encoding, end):
    assert decode((text + end).encode(encoding), "cards.csv", Report()).text == text + end


def test_a_file_in_two_encodings_is_not_misread_in_silence(tmp_path):
    (path := tmp_path / "game.yaml").write_bytes(
        "gamekit: 1\nturn: x\nname: Café\n".encode() + b"about: caf\xe9"
    )
    (warning,) = read_file(path).warnings
    assert (warning.code, warning.span.line, warning.span.column) == ("guessed-encoding", 3, 10)


@pytest.mark.parametrize("data", [CLEAN.encode() + b"\x81\xd8\xd8\x00\xd8\xd8", b"PK\x03\x04\x00"])
def test_unknown_encodings_are_refused(tmp_path, data):
    (path := tmp_path / "game.yaml").write_bytes(data)
    with pytest.raises(SpecError) as caught:
        read_file(path)
    assert [(e.code, e.span.line) for e in caught.value.diagnostics] == [("bad-encoding", 1)]


def test_core_types():
    tree = read_yaml_text("on: [no, 010, 1:30, 2024-01-01, 0x1f, 1.5, ~, True, '3', 1_000]\n7: x")
    values = ["no", 10, "1:30", "2024-01-01", 31, 1.5, None, True, "3", "1_000"]
    assert plain(tree) == {"on": values, "7": "x"}


@pytest.mark.parametrize("name", ["007", "1.10", "True", "null", "1:30", "2024-01-01", "no"])
def test_text_keeps_its_spelling(name):
    assert game(f"name: {name}")["name"] == name


@pytest.mark.parametrize("name", ["no", "on", "true", "null", "王", "राजा", "ملك"])
def test_names_of_any_kind(name):
    assert game(f"cards: {{deck: {{{name}: {{count: 2}}}}}}")["cards"] == {
        "deck": {name: {"count": 2}}
    }


def test_code_is_always_text():
    tree = game("score: 0\nsetup:\nactions:\n  a: {when: true, choose: [1]}\n  b:")
    assert (tree["score"], tree["setup"]) == ("0", "")
    assert tree["actions"] == {"a": {"when": "true", "choose": ["1"]}, "b": None}


def test_yes_is_true_only_where_it_cannot_be_a_name():
    tree = game("options: {fast: yes}\nplayer: {vote: yes}")
    assert (tree["options"], tree["player"]) == ({"fast": True}, {"vote": "yes"})


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="PyYAML's own scanner refuses it")
def test_question_mark_in_braces():
    assert game("spaces:\n  a: {name: Chance?}")["spaces"] == {"a": {"name": "Chance?"}}


def test_one_expression_may_be_wrapped():
    assert game("score: >\n  max(a,\n  b) +\n  c")["score"] == "max(a, b) + c\n"


def test_comments_are_not_mistakes():
    text = "gamekit: 1\nturn: x #1 first\nname: Go  # the title\nabout: Stop #maybe"
    document = read_text(text)
    assert [document.tree[key] for key in ("turn", "name", "about")] == ["x", "Go", "Stop"]
    assert [(warning.code, warning.span.line) for warning in document.warnings] == [
        ("cut-by-comment", 4)
    ]


def test_anchors_and_merge_keys():
    tree = game(
        "spaces:\n  a: &toy {kind: toy, price: 1}\n  b: {price: 2, <<: *toy}\n  c: *toy\n"
        "set: {c: {price: 3}}"
    )
    assert tree["spaces"] == {
        "a": {"kind": "toy", "price": 1},
        "b": {"kind": "toy", "price": 2},
        "c": {"kind": "toy", "price": 3},
    }


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("name: &Co Trading", True),
        ("name: &Co", True),
        ("name: &Co Trading\n  House", True),
        ("players: {names: [&Co Ltd, Bo]}", True),
        ("name: &title Trading\nabout: *title", False),
        ("name: Smith &Co", False),
        ("table: &fields {pot: 0}", False),
    ],
)
def test_an_ampersand_is_not_lost_in_silence(text, warned):
    found = read_text(f"gamekit: 1\nturn: x\n{text}").warnings
    expected = [("unused-anchor", 3, text.index("&") + 1)] if warned else []
    assert [(each.code, each.span.line, each.span.column) for each in found] == expected


def test_json_with_escaped_emoji():
    written = {"🎲": "a 🃏🃏 b", "slash": "\\🎲", "spelt": "\\ud83c\\udfb2", "last": "x"}
    text = json.dumps(written)
    tree = read_yaml_text(text)
    assert tree == written
    assert tree["last"].span.column == text.index("x") + 1


@pytest.mark.parametrize("form", ["{}", "'{}'", "|-\n  {}"])
def test_an_escape_outside_double_quotes_stays_as_written(form):
    assert read_yaml_text("a: " + form.format(r"\uD83C\udfb2")) == {"a": r"\uD83C\udfb2"}


@pytest.mark.parametrize("mark", ["|", "|+", "|-", ">", ">+"])
@pytest.mark.parametrize("end", ["\n", "\n\n"])
def test_a_block_at_the_end_of_a_file_has_its_own_line_ends(mark, end):
    text = f"about: {mark}\n  Keep{end}"
    assert read_yaml_text(text) == yaml.safe_load(text)


def test_places():
    tree = read_yaml_text("a: 'x'\nb: |  # note\n\n  if y:\n    zed\nc: &k {d: &j 王}", "f.yaml")
    assert str(tree["a"].span) == "f.yaml:1:5"
    assert str(tree["b"].span) == "f.yaml:4:3"
    assert str(tree["b"].locate(tree["b"].index("zed"), len(tree["b"]))) == "f.yaml:5:5"
    assert str(tree["c"].key("d").span) == "f.yaml:6:8"
    assert str(tree["c"]["d"].span) == "f.yaml:6:14"


def test_a_tree_pickles_with_its_places():
    tree = pickle.loads(pickle.dumps(read_text(CLEAN).tree))
    assert plain(tree) == GAME
    assert str(tree["spaces"].key("crème").span) == "<text>:4:3"


def test_any_schema(tmp_path):
    schema = {
        "type": "object",
        "properties": {"moves": {"type": "array", "items": {"$ref": "#/$defs/move"}}},
        "patternProperties": {"^x_": {"type": "integer"}},
        "additionalProperties": False,
        "$defs": {"move": {"type": "string"}},
    }
    (path := tmp_path / "scenario.yaml").write_text("moves: [roll, 06]\nx_a: 1")
    tree = read_yaml(path, schema)
    assert tree == {"moves": ["roll", "06"], "x_a": 1}
    assert isinstance(tree["moves"][1], Text)
    with pytest.raises(SpecError) as caught:
        validate(read_yaml_text("x_a: one\nmvoes: []"), schema)
    assert [(e.span.line, e.message, e.help) for e in caught.value.diagnostics] == [
        (1, "`x_a` must be a whole number, not `one`", None),
        (2, "the file has no setting called `mvoes`", "did you mean `moves`?"),
    ]
