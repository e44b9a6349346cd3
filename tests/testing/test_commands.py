import json
import subprocess
import sys

import pytest

HEAD = "gamekit: 1\ngame: pocket.yaml\nscenarios:\n"
MIXED = HEAD + "  Good: [roll]\n  Bad: [{expect: p0.points == 1}]\n"
BROKEN = "gamekit: 1\nextends: pocket.yaml\ninvariants: {modest: p0.points < 3}\n"


def test_test_reports_failures_and_goes_on(write, cli):
    write("a.yaml", MIXED)
    write("b.yaml", HEAD + "  - [")
    status, output, _ = cli("test")
    assert status == 1
    assert "FAILED a.yaml:5: Bad\n" in output and "FAILED b.yaml\n" in output
    assert output.endswith("1 passed, 2 failed\n")
    assert cli("test", "a.yaml", "--only", "good") == (0, "1 passed\n", "")


def test_test_as_json(write, cli):
    status, output, _ = cli("test", write("a.yaml", MIXED), "--json")
    found = json.loads(output)
    assert (status, found["passed"], found["failed"]) == (1, 1, 1)
    bad = found["scenarios"][1]
    assert (bad["name"], bad["line"], bad["diagnostics"][0]["code"]) == ("Bad", 5, "unmet")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_folder_is_searched_for_scenarios_and_nothing_else(write, cli, encoding):
    write(
        "deep/er/a.yml", "scenarios:\n  Ça: [roll]\ngamekit: 1\ngame: ../../pocket.yaml", encoding
    )
    write(".hidden/a.yaml", MIXED)
    assert cli("test") == (0, "1 passed\n", "")


def test_a_misspelt_file_of_scenarios_is_not_passed_over(write, cli):
    write("a.yaml", MIXED.replace("scenarios", "senarios"))
    status, output, _ = cli("test")
    assert status == 1 and "did you mean `scenarios`?" in output


def test_a_spec_is_not_taken_for_scenarios(folder, cli):
    status, output, _ = cli("test", "pocket.yaml")
    assert status == 1 and output.count("error[") == 1 and "gamekit verify" in output


def test_running_nothing_is_not_success(write, cli):
    assert cli("test") == (1, "", "error: there is no scenario in this folder\n")
    assert cli("test", write("a.yaml", MIXED), "--only", "ugly")[0] == 1
    status, output, _ = cli("test", "missing.yaml")
    assert status == 1 and "missing.yaml" in output


def test_a_mistake_in_the_game_is_told_once(write, cli):
    write("pocket.yaml", "gamekit: 1\nplayers: 2\nplayer: {points: 0}\nturn: nonsense()\n")
    output = cli("test", write("a.yaml", MIXED))[1]
    assert output.count("FAILED") == 2 and output.count("no rule `nonsense`") == 1


def test_names_stay_text(write, cli):
    output = cli("test", write("a.yaml", HEAD + '  "\\e[2J[red]": [aye]\n'))[1]
    assert "\x1b" not in output and "[red]" in output


def test_verify_saves_a_scenario_that_test_runs(write, folder, cli):
    write("out/keep.txt", "mine")
    status, output, _ = cli("verify", write("broken.yaml", BROKEN), "--save", "out/found.yaml")
    assert status == 1 and "`modest` does not hold" in output
    status, output, _ = cli("test", "out")
    assert status == 1 and "`p0.points` is 3" in output
    assert cli("verify", "broken.yaml", "--save", "out/keep.txt")[0] == 2
    assert cli("verify", "broken.yaml", "--save", "nowhere/found.yaml")[0] == 2
    assert (folder / "out/keep.txt").read_text() == "mine"


def test_verify_as_json(write, cli):
    status, output, _ = cli("verify", "pocket.yaml", "--games", "1", "--set", "target=1", "--json")
    found = json.loads(output)
    assert (status, found["seed"], found["games"], found["failure"]) == (0, "0", 1, None)
    assert {each["file"] for each in found["never_fired"]} == {"pocket.yaml"}
    found = json.loads(cli("verify", write("broken.yaml", BROKEN), "--json")[1])
    assert found["failure"]["line"] == 3 and found["scenario"].count("- {p0: ") == 1


@pytest.mark.parametrize("arguments", [["--games", "0"], ["--set", "x"], ["--players", "9"]])
def test_verify_refuses_a_wrong_call(folder, cli, arguments):
    assert cli("verify", "pocket.yaml", *arguments)[:2] == (2, "")


def test_only_the_strategies_need_hypothesis(write):
    write("a.yaml", HEAD + "  Good: [roll]\n")
    script = """
import contextlib, sys
sys.modules["hypothesis"] = None
import gamekit.cli, gamekit.testing
for arguments in (["test"], ["verify", "pocket.yaml", "--games", "1"]):
    with contextlib.suppress(SystemExit):
        gamekit.cli.main(arguments)
gamekit.testing.states
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.startswith("1 passed\nNo failure in 1 game ")
    assert "needs the `testing` extra" in done.stderr
