"""`--set` reaches whatever a variant's `set:` does, in every command."""

import json
from pathlib import Path

import pytest

import gamekit
from gamekit.runtime.interface import compiled, load_with
from gamekit.spec import plain
from gamekit.spec.overrides import written_value
from gamekit.web.catalogue import SERVED, Catalogue, GameChoice, Served


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("advance.count", "8"),
        ("player.points", "3"),
        ("points", "{start: 5, quiet: true}"),
        ("surrender.when", "turn_number > 2"),
        ("hand.seen_by", "everyone"),
        ("moat.after", "gate"),
        ("total", "7"),
    ],
)
def test_a_path_does_what_it_does_in_a_variant(cli, path, value):
    Path("v.yaml").write_text(f"gamekit: 1\nextends: march.yaml\nset:\n  {path}: {value}", "utf-8")
    expected = plain(compiled(gamekit.load("v.yaml")).document.tree)
    del expected["layers"]
    shown = cli("show", "march.yaml", "--set", f"{path}={value}", "--json").json()
    assert (
        json.dumps(shown)
        == json.dumps(expected)
        != json.dumps(cli("show", "march.yaml", "--json").json())
    )


@pytest.mark.parametrize(
    ("setting", "help"),
    [
        ("advnce.count=2", "`advance.count`"),
        ("advance.cuont=2", "`count`"),
        ("advance.count=-1", "count"),
        ("pointz=2", "`points`"),
        ("surrender.when=turn_numbr > 2", "`turn_number`"),
        ("advance.count=", "count"),
        ("advance.count={", "--set"),
    ],
)
def test_a_wrong_path_or_value_is_a_wrong_call(cli, setting, help):
    ran = cli("simulate", "march.yaml", "--set", setting)
    assert ran.code == 2 and help in ran.err


def test_a_sweep_varies_a_path_and_leaves_the_game_alone(cli):
    rules = gamekit.load("march.yaml")
    result = gamekit.sweep(rules, {"player.points": [0, 2, 4]}, 5, target="mine=12.5")
    assert [each["value"] for each in result["settings"]] == [10.5, 12.5, 14.5]
    assert result["settings"][result["best"]]["options"] == {"player.points": 2}
    assert written_value(compiled(rules).document, "player.points") == 0


def test_a_save_keeps_the_change_and_a_replay_can_make_one(cli):
    state = load_with("march.yaml", {"player.points": 4}).start(seed=1)
    Path("game.json").write_text(state.save(), "utf-8")
    assert cli("replay", "game.json", "--json").json()["view"]["scores"] == [4, 4]
    again = cli("replay", "game.json", "--set", "player.points=9", "--json")
    assert again.json()["view"]["scores"] == [9, 9]


def test_the_scenario_that_verify_writes_keeps_the_change(cli):
    broken = "march.do=me.points = 1 / (turn_number - 2)"
    assert cli("verify", "march.yaml", "--set", broken, "--save", "found.yaml").code == 1
    ran = cli("test", "found.yaml")
    assert ran.code == 1 and "zero" in ran.out + ran.err


def test_the_host_of_a_table_may_set_a_path_and_a_browser_may_not(cli):
    catalogue = Catalogue(Served("march.yaml", options={"advance.count": "9"}))
    assert catalogue.game(GameChoice(SERVED)).describe()["cards"]["advance"]["count"] == 9
    with pytest.raises(gamekit.SpecError, match="no option"):
        catalogue.game(GameChoice(SERVED, options={"advance.count": 7}))
    with pytest.raises(gamekit.SpecError, match="advance"):
        Catalogue(Served("march.yaml", options={"advnce.count": "9"}))
