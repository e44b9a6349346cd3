"""The shipped house rules are short, change their games, and stack."""

import itertools
from pathlib import Path

import pytest
import yaml

import gamekit
from gamekit.testing import read_scenarios
from tests.rules.shipped import SHIPPED, lines, loaded

SCENARIOS = Path(__file__).parents[1] / "scenarios"
RULES = [name for name, spec in SHIPPED.items() if spec.extends]
BY_GAME = {
    game: [name for name in RULES if SHIPPED[name].extends == game]
    for game in sorted({SHIPPED[name].extends for name in RULES})
}
HEADER = ("gamekit:", "extends:", "name:", "about:")


def test_most_take_ten_lines():
    sizes = {name: sum(not line.startswith(HEADER) for line in lines(name)) for name in RULES}
    assert sum(size <= 10 for size in sizes.values()) >= 0.6 * len(sizes) > 0
    assert max(sizes.values()) <= 30


def test_the_source_games_stay_short():
    assert len(lines("monopoly_junior")) <= 225
    assert len(lines("free_parking")) <= 250


def test_sentences_add_little():
    whole, untold = (sum(len(lines(name, out)) for name in SHIPPED) for out in ((), ["story"]))
    assert untold < whole <= 1.15 * untold


@pytest.mark.parametrize("name", ["monopoly_junior", "free_parking", *RULES])
def test_each_loads_by_name_and_is_tidy(name):
    assert loaded(name).warnings == ()
    assert SHIPPED[name].about.endswith(".")
    assert [line for line in lines(name, without=()) if len(line) > 100] == []


def failure_of(scenario):
    try:
        scenario.run()
    except (AssertionError, gamekit.SpecError) as error:
        return error
    return None


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_its_scenarios_fail_without_it(name, tmp_path):
    source = SCENARIOS / f"{SHIPPED[name].extends}_house_rules.yaml"
    file = yaml.safe_load(source.read_text("utf-8"))
    file["scenarios"] = {
        title: scenario
        for title, scenario in file["scenarios"].items()
        if scenario.pop("with") == [name]
    }
    path = tmp_path / "without.yaml"
    path.write_text(yaml.safe_dump(file, sort_keys=False, width=1000), "utf-8")
    failures = [failure_of(scenario) for scenario in read_scenarios(path)]
    assert None not in failures
    if name == "toy_swap":
        # It only adds an action, so its absence can show only as an unknown move.
        assert "offer_swap" in str(failures[0])
    else:
        assert any(isinstance(failure, AssertionError) for failure in failures)


def play_stacked(game, rules, games):
    stacked = gamekit.load(game, house_rules=rules)
    assert stacked.warnings == ()
    result = gamekit.simulate(stacked, games, players=stacked.players[-1], seed=1, jobs=1)
    assert result["faults"] == []
    assert result["unfinished"] < games


@pytest.mark.parametrize("game", BY_GAME)
@pytest.mark.parametrize("order", [1, pytest.param(-1, marks=pytest.mark.slow)])
def test_all_of_a_games_rules_stack(game, order):
    play_stacked(game, BY_GAME[game][::order], 100)


@pytest.mark.slow
@pytest.mark.parametrize(
    "pair",
    [pair for rules in BY_GAME.values() for pair in itertools.combinations(rules, 2)],
    ids="+".join,
)
def test_every_pair_stacks(pair):
    play_stacked(SHIPPED[pair[0]].extends, pair, 200)


def test_a_rule_for_another_game_is_refused():
    with pytest.raises(gamekit.SpecError, match=r"(?i)free.parking"):
        gamekit.load("monopoly_junior", house_rules=["peek"])


def test_a_peek_is_private_and_remembered():
    game = gamekit.loads("""
gamekit: 1
extends: peek
after:
  setup: follow(peek)
""")
    state = game.start(3, seed=1)
    for key in ("choose p1", "pass"):
        state.apply(key)

    def hand(world, viewer):
        return world.view(viewer)["players"][1]["zones"]["hand"]

    held = hand(state, 1)["cards"]
    assert sorted(hand(state, 0)["known"]) == sorted(held)
    assert hand(state, 2) == {"count": 5, "cards": None, "known": []}
    assert [any(e.kind == "reveal" for e in state.log(p)) for p in (0, 2)] == [True, False]
    for seed in range(5):
        assert hand(state.determinize(0, seed=seed), 1)["cards"] == held
        assert hand(state.determinize(2, seed=seed), 1)["cards"] != held
