"""The examples in docs/bots.md and examples/custom_bot.py."""

import re
import runpy
from pathlib import Path

import pytest

import gamekit
from tests.bots.tables import play

ROOT = Path(__file__).parents[2]


def blocks(language):
    page = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    found = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    assert found
    return found


def test_the_python_examples_run():
    exec("\n".join(blocks("python")), {})


def test_the_careful_strategy_never_takes_a_second_chance():
    game = gamekit.loads(blocks("yaml")[0])
    keys = {action.key for action in play(game, ["careful"] * 2, seed=1)[1]}
    assert "end_turn" in keys
    assert "second_chance" not in keys


def test_the_cheating_strategy_is_refused_on_its_line():
    with pytest.raises(gamekit.SpecError, match="# error: peeking") as refusal:
        gamekit.loads(blocks("yaml")[1])
    assert [each.code for each in refusal.value.diagnostics] == ["peeking"]


@pytest.mark.slow
def test_the_custom_bots_beat_random(capsys):
    runpy.run_path(str(ROOT / "examples" / "custom_bot.py"), run_name="__main__")
    chaser, sampler = map(int, re.findall(r"won (\d+) of 40", capsys.readouterr().out))
    assert chaser >= 25
    assert sampler >= 25
