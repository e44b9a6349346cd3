"""Runs every scenario in tests/scenarios and examples.

Each house rule has to be compiled by itself, so their scenarios are `slow`, as are those of the
largest games.
"""

from pathlib import Path

import pytest

from gamekit.testing import read_scenarios

ROOT = Path(__file__).parents[2]
FILES = [*ROOT.glob("tests/scenarios/**/*.yaml"), *ROOT.glob("examples/**/*.test.yaml")]
SLOW = ("_house_rules", "landlord", "island", "duel", "deck_builder", "holdem", "hidden_army")
SCENARIOS = [
    pytest.param(each, marks=[pytest.mark.slow] * path.stem.endswith(SLOW))
    for path in sorted(FILES)
    for each in read_scenarios(path)
]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda s: f"{Path(s.file).stem}: {s.name}")
def test_scenario(scenario):
    scenario.run()
