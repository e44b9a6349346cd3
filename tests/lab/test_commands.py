"""The three commands, as a user meets them."""

import csv
import io
import shlex
import sys
from pathlib import Path

import pytest

import gamekit
from gamekit.cli import common
from gamekit.lab.spreadsheet import as_text
from tests.lab.games import MARCH, SIXES

MARKUP = "</script><b id=x>[red]{name}"
ODD_NAMES = (
    MARCH.replace("name: March", f'name: "=1+1 {MARKUP}"')
    .replace("yard: {}", f'yard: {{name: "\\"\'>{MARKUP}"}}')
    .replace("{count: 6}", f'{{count: 6, name: "{MARKUP}\\u202e"}}')
    .replace("  over:", f'  over: {{name: "@SUM(1) \\e[31m{MARKUP}"}}')
)


def test_simulate_prints_the_agreed_json(cli):
    ran = cli("simulate", "sixes.yaml", "--games", 100, "--seed", 2**64 - 1, "--json")
    result = ran.json()
    assert (ran.code, ran.err) == (0, "")
    agreed = {
        "games": 100,
        "players": 2,
        "seed": str(2**64 - 1),
        "engine": "native",
        "unfinished": 0,
    }
    assert agreed.items() <= result.items() and result["seconds"] > 0
    assert {"mean", "sd", "median"} <= set(result["turns"])
    assert {"mean", "sd"} <= set(result["decisions"])
    assert [set(each) for each in result["wins_by_position"]] == [{"share", "low", "high"}] * 2


def test_simulate_answers_in_words(cli):
    said = cli("simulate", "march.yaml", "--games", 50, "--detail").said
    for sentence in (
        "Yes: the 2nd player is favoured, and the 1st player is at a disadvantage.",
        "the median is 6.",
        "The lead changes hands 5 times a game.",
        "Never came up: Gate and Moat.",
        "Never came up: Retreat.",
        "Never came up: Surrender.",
    ):
        assert sentence in said
    assert (
        "Skill counts: bold won more" in cli("simulate", "dash.yaml", "--bots", "bold,random").said
    )


def test_the_command_of_an_outlier_plays_that_game(cli):
    Path("my dash.yaml").write_bytes(Path("dash.yaml").read_bytes())
    runs = [
        ("monopoly_junior", "--with", "two_dice", "--set", "starting_cash=6", "--players", 3),
        ("my dash.yaml", "--bots", "greedy,random", "--players", 3),
    ]
    for words in runs:
        longest = cli("simulate", *words, "--games", 20, "--seed", 1, "--json").json()["outliers"][
            1
        ]
        played = cli(*shlex.split(longest["command"])[1:], "--json").json()
        assert played["turns"] == longest["value"]


def test_faults_are_shown_and_exit_with_1(cli):
    ran = cli("simulate", "sixes.yaml", "--set", "unlucky=5", "--games", 100, "--seed", 1)
    assert ran.code == 1 and "stopped at a fault" in ran.said and "sixes.yaml:16" in ran.out
    assert ran.out.index("Faults") < ran.out.index("Is a position favoured?")
    assert "Every game without a fault ended" in ran.said
    command = next(line for line in ran.out.splitlines() if "gamekit play" in line)
    again = cli(*shlex.split(command)[1:])
    assert again.code == 1 and "sixes.yaml:16" in again.err


@pytest.mark.parametrize("command", ["simulate", "compare", "sweep"])
@pytest.mark.parametrize(("setting", "games", "code"), [("unlucky=1", 5, 1), ("sides=1", 1, 0)])
def test_there_may_be_too_little_to_measure(cli, command, setting, games, code):
    ran = cli(command, "sixes.yaml", "--set", setting, "--games", games, "--html", "report.html")
    assert ran.code == code and "None" not in ran.out and "nan" not in ran.out
    assert "Sixes" in Path("report.html").read_text("utf-8")


def test_a_handful_of_games_is_said_to_be_too_few(cli):
    said = cli("simulate", "sixes.yaml", "--games", 2, "--seed", 1).said
    assert "rest on 2 games: too few" in said and "Too few games were won to say." in said
    assert "? to" not in said and "to ?" not in said and "e+" not in said


def test_compare_says_what_is_real_and_what_is_noise(cli):
    changed = cli("compare", "sixes.yaml", "--set", "sides=3", "--seed", 1)
    assert "Variant: Sixes (sides=3)" in changed.out
    assert next(x for x in changed.out.splitlines() if "Turns, mean" in x).endswith("real")
    assert "only noise" in cli("compare", "sixes.yaml", "--set", "wasted=1", "--seed", 1).said
    assert "No difference" in cli("compare", "sixes.yaml", "sixes.yaml").said


def test_compare_gives_the_metrics_that_only_the_variant_has(cli):
    Path("own.yaml").write_text("gamekit: 1\nextends: sixes.yaml\nmetrics: {seven: 7}", "utf-8")
    out = cli("compare", "sixes.yaml", "own.yaml", "--games", 100, "--detail").out
    own = out.partition("only the variant has")[2].partition("\n\n")[0]
    assert own.splitlines()[2].split()[0:2] == ["Seven", "7"] and len(own.splitlines()) == 3


def test_with_two_specs_a_setting_is_for_both(cli):
    result = cli("compare", "sixes.yaml", "sixes.yaml", "--set", "sides=3", "--json").json()
    assert [result[side]["options"]["sides"] for side in ("base", "variant")] == [3, 3]


def test_sweep_reads_lists_and_ranges(cli):
    words = "sweep", "sixes.yaml", "--set", "sides=2,4..8:2", "--players", "2..3", "--games", 500
    tried = [
        (s["options"]["sides"], s["players"]) for s in cli(*words, "--json").json()["settings"]
    ]
    assert tried == [(sides, players) for sides in (2, 4, 6, 8) for players in (2, 3)]
    assert "Nearest to mean=4: sides=4" in cli(*words, "--target", "mean=4", "--seed", 1).said


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("simulate sixes.yaml --games 0", 2, "--games"),
        ("simulate sixes.yaml --bots nobody", 2, "no bot"),
        ("simulate sixes.yaml --engine gpu", 2, "the engine is"),
        ("simulate sixes.yaml --players 7", 2, "2 to 4 players"),
        ("simulate sixes.yaml --csv a --html a", 2, "another file"),
        ("simulate sixes.yaml --csv sixes.yaml", 2, "over rules"),
        ("simulate sixes.yaml --html .", 2, "is not one"),
        (f"simulate sixes.yaml --games {10**12} --csv absent/games.csv", 1, "games.csv"),
        (f"compare sixes.yaml dash.yaml --games {10**12} --html absent/a.html", 1, "a.html"),
        ("simulate absent.yaml", 1, "absent.yaml"),
        ("compare sixes.yaml", 2, "second spec"),
        ("sweep sixes.yaml", 2, "values to try"),
        ("sweep sixes.yaml --set sides=9..2", 2, "low to high"),
        ("sweep sixes.yaml --set sides=1..999999999999", 2, "more than"),
        ("sweep sixes.yaml --players two", 2, "2..4"),
        ("sweep sixes.yaml --set sides=2,3 --target fun", 2, "no target"),
    ],
)
def test_bad_input_is_explained_and_leaves_no_file(cli, words, code, message):
    ran = cli(*words.split())
    assert (ran.code, ran.out) == (code, "") and message in ran.err
    assert sorted(path.name for path in Path().iterdir()) == [
        "dash.yaml",
        "march.yaml",
        "sixes.yaml",
    ]


def test_rows_are_not_written_over_a_games_own_spreadsheet(cli):
    Path("cards.csv").write_text("id,count\nace,2\n", "utf-8")
    Path("deck.yaml").write_text(
        SIXES + "cards: {deck: cards.csv}\nzones: {pile: {holds: deck, seen_by: everyone}}\n",
        "utf-8",
    )
    assert cli("simulate", "deck.yaml", "--csv", "cards.csv").code == 2
    assert Path("cards.csv").read_text("utf-8") == "id,count\nace,2\n"


@pytest.mark.parametrize("flag", ["--csv", "--html"])
def test_results_are_not_written_over_rules_of_any_suffix(cli, flag):
    Path("rules.txt").write_text(SIXES, "utf-8")
    assert cli("simulate", "rules.txt", flag, "rules.txt").code == 2
    assert Path("rules.txt").read_text("utf-8") == SIXES


def test_from_python_too_the_rows_and_the_page_need_a_file_each(cli):
    with pytest.raises(gamekit.GamekitError, match="another file"):
        gamekit.simulate("sixes.yaml", 1, csv="both", html=Path("both").absolute())


@pytest.mark.parametrize("command", ["simulate", "compare", "sweep"])
def test_the_page_is_kept_when_printing_fails(cli, monkeypatch, command):
    def fail(data):
        raise OSError("the disk is full")

    monkeypatch.setattr(common, "show_json", fail)
    ran = cli(command, "sixes.yaml", "--set", "sides=2", "--games", 5, "--html", "a.html", "--json")
    assert ran.code == 1 and "</html>" in Path("a.html").read_text("utf-8")


def test_a_windows_pipe_gets_what_its_encoding_has(cli, monkeypatch):
    Path("spades.yaml").write_text(SIXES.replace("Sixes", "Café ♠"), "utf-8")
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", "surrogateescape", write_through=True)
    monkeypatch.setattr(sys, "stdout", pipe)
    assert cli("simulate", "spades.yaml", "--games", 50).code == 0
    printed = pipe.buffer.getvalue().decode("cp1252")
    assert printed.startswith("Café ?") and "###" in printed


def test_text_from_a_spec_stays_text(cli):
    Path("odd.yaml").write_text(ODD_NAMES, "utf-8")
    ran = cli("simulate", "odd.yaml", "--games", 5, "--html", "odd.html", "--csv", "odd.csv")
    assert ran.code == 0 and ran.out.count(MARKUP) == 5
    assert "\x1b" not in ran.out and "\u202e" not in ran.out
    assert "<b id=x>" not in Path("odd.html").read_text("utf-8")
    with Path("odd.csv").open(encoding="utf-8", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell[:1] in tuple("=+@")]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@SUM(1)", " =1", "\t=1", "\r=1"])
def test_no_cell_begins_as_a_formula(text):
    assert as_text(text)[0] in "'\ufffd"
