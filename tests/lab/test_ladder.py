import pytest

from tests.lab.test_simulate import TOGETHER


def test_each_rung_plays_its_own_kind_and_the_one_below(cli):
    words = "ladder", "dash.yaml", "--bots", "idle,random,bold", "--players", 3, "--seed", 1
    rungs, said = cli(*words, "--json").json()["rungs"], cli(*words).said
    assert [rung["alike"]["bots"] for rung in rungs] == [
        [x] * 3 for x in ("idle", "random", "bold")
    ]
    assert rungs[0]["against_below"] is None
    assert rungs[2]["against_below"]["bots"] == ["bold", "random", "random"]
    top = rungs[2]["against_below"]["wins_by_bot"][0]["share"]
    assert f"Thinking pays at every step: bold wins {top:.1%} of games against random" in said
    assert "With idle bots: Nobody ever wins." in said and "With bold bots: The 1st" in said


@pytest.mark.slow
def test_search_pays_at_connect_four_and_not_in_a_game_of_luck(cli):
    words = "--bots", "random,search:10,search:200", "--games", 60, "--seed", 1
    assert "Thinking pays at every step" in cli("ladder", "connect_four", *words).said
    assert "do not show that search:10 and search:200" in cli("ladder", "sixes.yaml", *words).said


def test_a_cooperative_game_has_only_tables_of_one_kind(cli, tmp_path):
    (tmp_path / "together.yaml").write_text(TOGETHER, "utf-8")
    said = cli("ladder", "together.yaml", "--bots", "random,greedy", "--games", 40).said
    assert "How often is it won?" in said and "Mean score" in said and "fair" not in said


@pytest.mark.parametrize("bots", ["random", "random,random", "random,serch"])
def test_wrong_rungs_are_a_wrong_call(cli, bots):
    assert cli("ladder", "dash.yaml", "--bots", bots).code == 2
