"""Every clause in seeds/ has a scenario, and the scenarios notice a broken rule."""

import re
from pathlib import Path

import pytest
import yaml

from gamekit.testing import read_scenarios
from tests.rules.shipped import loaded

ROOT = Path(__file__).parents[2]
GAMES = ["monopoly_junior", "free_parking"]


def clauses(game):
    text = (ROOT / "seeds" / f"{game}.md").read_text("utf-8")
    return [(int(n), words) for n, words in re.findall(r"^(\d+)\. (.*(?:\n +.*)*)", text, re.M)]


def scenario_text(game):
    return (ROOT / "tests" / "scenarios" / f"{game}.yaml").read_text("utf-8")


def scenarios_by_clause(game):
    found = {}
    for name, scenario in yaml.safe_load(scenario_text(game))["scenarios"].items():
        for number in name.partition(".")[0].split(","):
            found.setdefault(int(number), []).append(scenario)
    return found


@pytest.mark.parametrize("game", GAMES)
def test_clauses_are_numbered_in_order_and_marked(game):
    for place, (number, words) in enumerate(clauses(game), 1):
        assert number == place
        assert re.match(r"\((rulebook|ruling|reconstruction)\) ", words)


@pytest.mark.parametrize("game", GAMES)
def test_every_clause_has_a_scenario(game):
    assert sorted(scenarios_by_clause(game)) == [number for number, _ in clauses(game)]


@pytest.mark.parametrize("game", GAMES)
def test_every_option_has_a_clause_that_is_shown_with_and_without_it(game):
    defaults, scenarios = loaded(game).options, scenarios_by_clause(game)
    clause_of = {
        option: number
        for number, words in clauses(game)
        for option in re.findall(r"Option:\s+`(\w+)`", words)
    }
    assert set(clause_of) == set(defaults)
    for option, number in clause_of.items():
        settings = [each.get("set", {}) if "steps" in each else {} for each in scenarios[number]]
        changed = {each.get(option, defaults[option]) != defaults[option] for each in settings}
        assert changed == {True, False}, option


FAULTS = {
    "monopoly_junior": [
        ("reading under chance_pile\n  claim", "reading to chance_pile\n  claim"),
        ("move 1 card from reading under", "move all from reading under"),
        ("me.at != go and steps", "steps"),
        ("steps >= distance", "steps > distance"),
        ("then 2 * toy.price", "then toy.price"),
        ("owes_rent(toy): toy.owner != me", "owes_rent(toy): true"),
        (" and player.houses > 0", ""),
        ("      toy.owner.houses += 1\n", ""),
        (" where not p.broke", ""),
        ("send_to_lunch(false)", "send_to_lunch(true)"),
        ("may choose t", "choose t"),
    ],
    "free_parking": [
        ("    swap_seats(me, other)\n", ""),
        ("    next_player = due\n", ""),
        ("      if not free:", "      if true:"),
        (" and player.parked is empty", ""),
        ("talker.hand is empty", "talk_your_way_out not in talker.hand"),
        ("while p.hand is not empty", "while officer_jones in p.hand"),
        (" and rival != talker", ""),
        ("not talks_out(me, me) and ", ""),
        ("for p in players_from(me):\n          ticket", "for p in players:\n          ticket"),
        ("expire else discard", "expire, discard"),
        ("let lost = victim chooses", "let lost = attacker chooses"),
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "right", "wrong"), [(game, *fault) for game in GAMES for fault in FAULTS[game]]
)
def test_the_scenarios_notice_a_fault(game, right, wrong, tmp_path):
    spec = (ROOT / "rulespecs" / f"{game}.yaml").read_text("utf-8")
    assert spec.count(right) == 1
    (tmp_path / "broken.yaml").write_text(spec.replace(right, wrong), "utf-8")
    path = tmp_path / "scenarios.yaml"
    path.write_text(scenario_text(game).replace(f"game: {game}", "game: broken.yaml"), "utf-8")
    with pytest.raises(AssertionError):
        for scenario in read_scenarios(path):
            scenario.run()
