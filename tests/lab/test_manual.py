"""Every example on the lab's pages runs, and prints what the page shows."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import gamekit
from tests.docs.pages import ROOT, blocks, first_column, section

PAGE = "balance.md"
STUDY = ROOT / "examples" / "level_start.yaml"


@pytest.mark.slow
@pytest.mark.parametrize(
    "block",
    [x for page in (PAGE, "strength.md", "tuning.md") for x in blocks(page, "console")],
    ids=str,
)
def test_a_command_prints_what_is_shown(cli, block):
    Path("examples").mkdir()
    shutil.copy(STUDY, "examples")
    state = gamekit.load("connect_four").start(seed=1)
    state.apply("drop 4")
    Path("game.json").write_text(state.save(), "utf-8")
    command, *shown = block.text.splitlines()
    ran = cli(*shlex.split(command.removeprefix("$ gamekit")))
    assert ran.code == 0
    for stretch in "\n".join(shown).split("..."):
        assert " ".join(stretch.split()) in ran.said


@pytest.mark.slow
def test_the_study_comes_within_a_point_of_fair():
    assert blocks(PAGE, "yaml")[0].text == STUDY.read_text("utf-8")
    result = gamekit.compare("monopoly_junior", STUDY, 40_000, players=4, seed=3)
    before, after = (result[side]["wins_by_position"][0] for side in ("base", "variant"))
    assert before["low"] > 0.30
    assert 0.24 < after["low"] < after["high"] < 0.26


def test_the_example_metrics_are_measured():
    rules = gamekit.loads(blocks(PAGE, "yaml")[1].text)
    metrics = gamekit.simulate(rules, 200, seed=1, detail=True)["detail"]["metrics"]
    assert metrics["jackpot_left"]["mean"] > 0 and not metrics["jackpot_left"]["by_position"]
    assert [0 < each["share"] < 1 for each in metrics["owns_zurg"]["by_position"]] == [True] * 2


def test_every_target_that_is_listed_can_be_aimed_at():
    rules = gamekit.load("monopoly_junior")
    targets = first_column(section("tuning.md", "Targets").partition("The default")[0])
    targets.remove("--target")
    assert len(targets) > 15
    for target in targets:
        assert gamekit.sweep(rules, None, 400, target=target, seed=1)["best"] == 0


def test_the_python_example_runs_and_its_keys_are_listed():
    (block,), names = blocks(PAGE, "python"), {}
    exec(block.text, names)
    row = re.search(r"^\| `simulate` \| (.*)", section(PAGE, "From Python"), re.M)
    assert set(re.findall(r"`(\w+)`", row[1])) <= set(names["result"])
