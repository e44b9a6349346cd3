"""Every recipe loads without a warning, passes its scenario, and holds up under random play."""

import re
import textwrap

import pytest

import gamekit
from gamekit.testing import read_scenarios, verify
from tests.docs.pages import blocks, page

HEADINGS = re.findall(r"^## (.*)", page("cookbook.md"), re.M)
RECIPES = dict(zip(HEADINGS, blocks("cookbook.md"), strict=True))


def saved(name, folder):
    rules, scenario = RECIPES[name].text.split("---\n")
    (folder / "game.yaml").write_text(f"gamekit: 1\nturn_limit: 12\n{rules}", "utf-8")
    test = f"gamekit: 1\ngame: game.yaml\nscenarios:\n  It:\n{textwrap.indent(scenario, '    ')}"
    (folder / "game.test.yaml").write_text(test, "utf-8")
    return folder / "game.yaml"


@pytest.mark.parametrize("name", RECIPES)
def test_recipe(name, tmp_path):
    assert gamekit.load(saved(name, tmp_path)).warnings == ()
    (scenario,) = read_scenarios(tmp_path / "game.test.yaml")
    scenario.run()


@pytest.mark.slow
@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_passes_verify(name, tmp_path):
    assert verify(saved(name, tmp_path), games=2, seed=1).failure is None
