"""list, new, check, show and schema."""

import json
import re
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

import gamekit

# Between them these have options, a standard deck, a board and cards of their own.
QUICK_GAMES = ("pig", "crazy_eights", "tic_tac_toe", "kuhn_poker")
GAMES = [
    pytest.param(each.name, marks=[] if each.name in QUICK_GAMES else [pytest.mark.slow])
    for each in gamekit.shipped()
    if not each.extends
]


def test_list_names_everything_shipped(run):
    out = run("list").out
    assert all(re.search(rf"^  {each.name} ", out, re.M) for each in gamekit.shipped())
    assert max(map(len, out.splitlines())) <= 80
    listed = {each["name"]: each["extends"] for each in json.loads(run("list", "--json").out)}
    assert listed == {each.name: each.extends for each in gamekit.shipped()}


def test_list_of_a_game_gives_its_own_options_and_house_rules(run):
    out = run("list", "monopoly_junior").out
    assert "allowance=2" in out and "jackpot" in out and "random" in out
    assert "crackdown" not in out


def test_a_new_game_is_clean_and_plays_to_its_end(run):
    assert run("new", "my-race").code == 0
    game = gamekit.load("my-race.yaml")
    assert (game.name, game.warnings) == ("My Race", ())
    result = json.loads(run("play", "my-race.yaml", "--bots", "random", "--seed", 1, "--json").out)
    assert result["end_reason"] == "home"


@pytest.mark.parametrize("base", GAMES)
def test_a_new_variant_of_any_game_runs(run, base):
    assert run("new", "mine", "--from", base).code == 0
    game = gamekit.load("mine.yaml")
    assert not game.warnings
    assert "House rules apply" in map(str, game.start(seed=1).log(None))


def test_the_commented_options_work_once_uncommented(run):
    run("new", "mine", "--from", "pig")
    text = Path("mine.yaml").read_text("utf-8")
    text = text.replace("# set:\n#   target: 100", "set:\n  target: 7")
    assert gamekit.loads(text).options["target"] == 7


def test_a_new_variant_finds_its_game_and_schema_after_both_are_moved(run, tmp_path):
    run("new", "first/base")
    run("new", "first/variants/mine", "--from", tmp_path / "first" / "base.yaml")
    Path("first").rename("second")
    path = Path("second/variants/mine.yaml")
    text = path.read_text("utf-8")
    assert tmp_path.name not in text
    assert gamekit.load(path).name == "Mine"
    named = re.match(r"# yaml-language-server: \$schema=(.+)", text)[1]
    schema = json.loads((path.parent / named).read_text("utf-8"))
    assert schema == json.loads(run("schema").out)
    jsonschema.validate(yaml.safe_load(text), schema)
    jsonschema.validate(yaml.safe_load(Path("second/base.yaml").read_text("utf-8")), schema)


def test_new_never_overwrites(run):
    for name in ("mine.yaml", "gamekit.schema.json"):
        Path(name).write_text("precious")
    assert run("new", "mine").code == 2
    assert run("new", "other").code == 0
    assert Path("mine.yaml").read_text() == Path("gamekit.schema.json").read_text() == "precious"


@pytest.mark.parametrize("name", ["no", "007", "House #2", "ゲーム", "$name"])
def test_any_name_gives_a_game_that_loads(run, name):
    if not name.isascii() and sys.getfilesystemencoding() == "ascii":
        refusal = run("new", name)
        assert refusal.code == 1 and "PYTHONUTF8=1" in refusal.err
        return
    run("new", name)
    assert gamekit.load(f"{name}.yaml").name.casefold() == name.casefold()


@pytest.mark.parametrize(
    ("arguments", "code"), [([""], 2), (["a\nb"], 2), ([".."], 2), (["a", "--from", "nope"], 1)]
)
def test_a_refused_new_writes_nothing(run, arguments, code):
    assert run("new", *arguments).code == code
    assert not list(Path().iterdir())


def test_check_goes_on_to_every_file_and_every_mistake(run, write):
    bad = write("player: {cash: 0}\nturn: |\n  me.csah += 1\n  me.cash = nope\n", "bad.yaml")
    result = run("check", bad, "missing.yaml", "pig")
    assert result.code == 1
    assert "bad.yaml:4:" in result.err and "bad.yaml:5:" in result.err
    assert result.out.splitlines() == ["bad.yaml: 2 errors", "missing.yaml: 1 error", "pig: ok"]
    report = json.loads(run("check", bad, "pig", "--json").out)
    assert [report["ok"], *(each["ok"] for each in report["specs"])] == [False, False, True]
    assert [each["line"] for each in report["specs"][0]["diagnostics"]] == [4, 5]


def test_warnings_fail_only_when_strict(run, write):
    spec = write("extends: pig\noptions: {idle: 1}\n")
    result = run("check", spec)
    assert (result.code, result.out) == (0, "game.yaml: ok, 1 warning\n")
    assert "idle" in result.err
    assert run("check", spec, "--strict").code == 1


def test_show_warns_of_what_was_lost_in_reading(run, write):
    ran = run("show", write("name: &Co Trading\nturn: ask me to pass\n"))
    assert "quote" in ran.err and "&Co" in ran.err
    assert gamekit.loads(ran.out).name == "Trading"


def test_what_show_prints_is_the_same_game(run):
    flags = ["--with", "jackpot", "--with", "two_dice", "--set", "broke_at_zero=no"]
    flags += ["--set", "allowance=5"]
    Path("merged.yaml").write_text(run("show", "monopoly_junior", *flags).out, encoding="utf-8")
    options = gamekit.load("merged.yaml").options
    assert (options["allowance"], options["broke_at_zero"]) == (5, False)
    table = ["--bots", "random", "--seed", 2, "--json"]
    assert run("play", "merged.yaml", *table) == run("play", "monopoly_junior", *flags, *table)


def test_show_sets_an_option_in_its_short_form(run, write):
    spec = write("extends: pig\noptions: {bonus: 1}\n")
    assert json.loads(run("show", spec, "--set", "bonus=3", "--json").out)["options"]["bonus"] == 3


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["play"], 2, "name a game"),
        (["play", "pigg"], 1, "`pig`"),
        (["play", "absent.yaml"], 1, "absent.yaml"),
        (["play", "pig", "--players", "9"], 2, "2 to 6"),
        (["play", "pig", "--set", "targt=3"], 2, "`target`"),
        (["play", "pig", "--set", "target"], 2, "NAME=VALUE"),
        (["play", "pig", "--bots", "randon"], 2, "randon"),
        (["play", "pig", "--bots", "person,,random"], 2, "commas"),
        (["play", "pig", "--players", "2", "--bots", "random,random,random"], 2, "too many"),
        (["play", "pig", "--json"], 2, "table of bots"),
        (["play", "pig", "--resume", "game.json"], 2, "its own"),
        (["play", "pig", "--save", "absent/game.json"], 1, "cannot be saved"),
        (["play", "--resume", "absent.json"], 1, "absent.json"),
        (["show", "pig", "--with", "jackpot"], 1, "house rule for"),
    ],
)
def test_a_bad_call_is_explained(run, arguments, code, words):
    result = run(*arguments)
    assert (result.code, result.out) == (code, "")
    assert words in " ".join(result.err.replace("│", " ").split())


def test_a_fault_of_our_own_has_no_traceback(run, monkeypatch):
    monkeypatch.delenv("GAMEKIT_DEBUG")
    monkeypatch.setattr(gamekit, "shipped", lambda: 1 // 0)
    result = run("list")
    assert result.code == 1 and "gamekit itself went wrong" in result.err


@pytest.mark.parametrize("base", GAMES)
def test_a_new_variants_examples_are_real_and_work_once_uncommented(run, base):
    run("new", "mine", "--from", base)
    text = Path("mine.yaml").read_text("utf-8")
    examples = re.findall(r"^# (?:set:\n(?:#  .*\n)+|remove: .*\n)", text, re.M)
    assert examples and "NAME" not in text
    for example in examples:
        text = text.replace(example, re.sub(r"(?m)^# ", "", example))
    assert yaml.safe_load(text)["set"]
    assert gamekit.loads(text).options == gamekit.load(base).options


def test_check_passes_over_scenarios_and_other_commands_say_what_they_are(run, write):
    scenarios = write("game: pig\nplayers: 2\nscenarios: {Rolls: [p0: roll]}\n", "pig.test.yaml")
    result = run("check", scenarios, "pig", "--strict")
    assert (result.code, result.err) == (0, "")
    assert result.out.splitlines() == [
        "pig.test.yaml: skipped; it holds scenarios, which `gamekit test` runs",
        "pig: ok",
    ]
    assert json.loads(run("check", scenarios, "--json").out)["specs"][0]["skipped"]
    variant = write(f"extends: {scenarios}\n")
    for call in (["play", scenarios], ["check", variant], ["check", "pig", "--with", scenarios]):
        result = run(*call)
        assert result.code == 1
        assert result.err.count("error[") == 1 and "gamekit test" in result.err
