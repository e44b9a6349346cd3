"""The examples in docs/adapters.md and examples/, and what is said without the extras."""

import importlib
import re
import runpy
import sys
from pathlib import Path

import pytest

import gamekit

ROOT = Path(__file__).parents[2]


def printed(example, capsys):
    runpy.run_path(str(ROOT / "examples" / example), run_name="__main__")
    return capsys.readouterr().out


def test_the_pages_examples_run():
    pytest.importorskip("pyspiel")
    page = (ROOT / "docs" / "adapters.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


@pytest.mark.slow
def test_the_cfr_example_prints_the_known_figures(capsys):
    pytest.importorskip("pyspiel")
    assert re.findall(r": (\S+)", printed("cfr.py", capsys)) == ["0.45833", "0.008226", "-0.0561"]


@pytest.mark.slow
def test_the_training_example_learns(capsys):
    before, after = map(int, re.findall(r"(\d+)%", printed("pettingzoo_training.py", capsys)))
    assert before < 70 < 80 < after


@pytest.mark.parametrize(
    ("extra", "package"),
    [
        ("pettingzoo", "pettingzoo"),
        ("pettingzoo", "numpy"),
        ("openspiel", "pyspiel"),
        ("batch", "numpy"),
        ("gymnasium", "gymnasium"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(extra, package, monkeypatch):
    monkeypatch.delitem(sys.modules, f"gamekit.adapters.{extra}", raising=False)
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(gamekit.GamekitError, match=rf"pip install \"\.\[{extra}\]\""):
        importlib.import_module(f"gamekit.adapters.{extra}")
