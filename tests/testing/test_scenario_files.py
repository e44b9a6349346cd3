"""Runs every scenario in tests/scenarios."""

from pathlib import Path

import pytest

from gamekit.testing import read_scenarios

FOLDER = Path(__file__).parents[1] / "scenarios"
SCENARIOS = [each for path in sorted(FOLDER.rglob("*.yaml")) for each in read_scenarios(path)]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda s: f"{Path(s.file).stem}: {s.name}")
def test_scenario(scenario):
    scenario.run()
