"""Each limit on files, from both sides."""

import jsonschema
import pytest

from gamekit import limits
from gamekit.errors import SpecError
from gamekit.spec import read_file, read_text, read_yaml_text

GAME = "gamekit: 1\nturn: x\n"


def refusal(read, *arguments):
    with pytest.raises(SpecError) as caught:
        read(*arguments)
    return caught.value.diagnostics[-1].code


def test_file_size(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_bytes(GAME.ljust(limits.MAX_FILE_BYTES, "#").encode())
    assert read_file(path).tree["turn"] == "x"
    path.write_bytes(GAME.ljust(limits.MAX_FILE_BYTES + 1, "#").encode())
    assert refusal(read_file, path) == "too-large"


def test_bytes_in_all_the_files(tmp_path):
    (tmp_path / "long.csv").write_text("id\na\n".ljust(limits.MAX_GAME_BYTES // 4 - 100))
    game = tmp_path / "game.yaml"
    game.write_text(GAME + "cards:\n" + "".join(f"  d{n}: long.csv\n" for n in range(4)))
    assert len(read_file(game).tree["cards"]) == 4
    game.write_text(game.read_text() + "  last: long.csv")
    assert refusal(read_file, game) == "too-large"


def test_nesting():
    deepest = "[" * limits.MAX_NESTING + "]" * limits.MAX_NESTING
    assert str(read_yaml_text(deepest)) == deepest
    assert refusal(read_yaml_text, f"[{deepest}]") == "too-deep"
    assert refusal(read_yaml_text, "[" * 1_000_000) == "too-deep"
    assert refusal(read_yaml_text, f"- &a {deepest[1:-1]}\n- [*a]") == "too-deep"


def test_values(monkeypatch):
    monkeypatch.setattr(limits, "MAX_VALUES", 100)
    assert len(read_yaml_text("- 1\n" * 99)) == 99
    assert refusal(read_yaml_text, "- 1\n" * 100) == "too-large"


def test_aliases_count_in_full():
    levels = "".join(f"- &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    assert refusal(read_yaml_text, f"- &a0 x\n{levels}") == "too-large"
    long = f"- &a {'x' * (limits.MAX_CHARACTERS // 10)}\n"
    assert len(read_yaml_text(long + "- *a\n" * 9)) == 10
    assert refusal(read_yaml_text, long + "- *a\n" * 10) == "too-large"


def test_extends_depth(tmp_path):
    (tmp_path / "1.yaml").write_text(GAME)
    most = limits.MAX_EXTENDS_DEPTH
    for n in range(2, most + 2):
        (tmp_path / f"{n}.yaml").write_text(f"gamekit: 1\nextends: {n - 1}.yaml\nscore: {n}")
    assert read_file(tmp_path / f"{most}.yaml").tree["score"] == str(most)
    assert refusal(read_file, tmp_path / f"{most + 1}.yaml") == "too-deep"


def test_house_rules(tmp_path):
    (game := tmp_path / "game.yaml").write_text(GAME)
    rules = [tmp_path / f"{n}.yaml" for n in range(limits.MAX_HOUSE_RULES + 1)]
    for rule in rules:
        rule.write_text("gamekit: 1\nextends: game.yaml\nafter: {turn: x}")
    assert len(read_file(game, rules[1:]).tree["layers"]) == limits.MAX_HOUSE_RULES
    assert refusal(read_file, game, rules) == "too-large"


def test_columns(tmp_path):
    (game := tmp_path / "game.yaml").write_text(GAME + "spaces: board.csv")
    (tmp_path / "board.csv").write_text(f"{',' * (limits.MAX_COLUMNS - 1)}id")
    assert refusal(read_file, game) == "csv-row"
    (tmp_path / "board.csv").write_text(f"id\n{',' * limits.MAX_COLUMNS}a")
    assert refusal(read_file, game) == "too-large"


def test_mistakes_are_capped():
    text = GAME + "".join(f"stranger_{n}: 1\n" for n in range(1000))
    assert refusal(read_text, text) == "too-many-errors"


def test_the_largest_board_can_be_placed_space_by_space():
    most = limits.MAX_SPACES
    rows = "".join(f"  s{n}: {{before: s{n - 1}}}\n" for n in range(1, most))
    spaces = read_text(f"{GAME}spaces:\n  s0:\n{rows}").tree["spaces"]
    assert list(spaces) == [f"s{n}" for n in reversed(range(most))]


@pytest.mark.parametrize("name", ["no_such_game", "no/such.yaml", "", ".", "a\0.yaml", 7, None])
def test_names_that_lead_nowhere(name):
    assert refusal(read_file, name) in ("unknown-spec", "missing-file", "unreadable-file")


def largest_deck(last=""):
    cards = (f"    c{n}: {{kind: k, a: {n}, b: 2, c: 3, d: 4}}\n" for n in range(limits.MAX_CARDS))
    return f"{GAME}cards:\n  deck:\n{''.join(cards)}{last}"


@pytest.mark.slow
def test_the_largest_deck_can_have_a_kind_and_four_fields():
    assert len(read_text(largest_deck()).tree["cards"]["deck"]) == limits.MAX_CARDS


@pytest.mark.parametrize(
    ("text", "line"),
    [
        pytest.param(
            largest_deck("    x: {count: []}"), limits.MAX_CARDS + 5, marks=pytest.mark.slow
        ),
        (GAME + "types:\n  t:\n" + "  - a\n" * 5000 + "  - 1 2", 5005),
        (
            GAME
            + "spaces:\n  s:\n"
            + "".join(f"    f{n}: 1\n" for n in range(5000))
            + "    1 2: 1",
            5005,
        ),
    ],
    ids=["deck", "list", "keys"],
)
def test_jsonschema_is_spared_what_plainly_fits(monkeypatch, text, line):
    followed = []
    keywords = jsonschema.Draft7Validator.VALIDATORS
    follow = keywords["$ref"]
    monkeypatch.setitem(keywords, "$ref", lambda *given: followed.append(1) or follow(*given))
    with pytest.raises(SpecError) as caught:
        read_text(text)
    assert [error.span.line for error in caught.value.diagnostics] == [line]
    assert 0 < len(followed) < 20
