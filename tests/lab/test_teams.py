"""Positions that play cannot change, and partners who stay together."""

import csv
from collections import Counter
from pathlib import Path

import pytest

import gamekit
from gamekit.lab.reports import as_text, simulation_report
from tests.lab.games import game, replayed

# Whoever is `lucky` wins, and nothing that anybody does can change that.
SEATS = """
gamekit: 1
players: 4
table: {lucky: player}
actions: {wait: {}, rest: {}}
setup: |
  %s
turn: |
  ask me to wait, rest
  next_player = random(players)
ends: {over: {when: turn_number > 5, winners: table.lucky}}
"""
TUG = """
gamekit: 1
players: {min: 3, max: 6}
teams: 2
player: {points: 0}
setup: next_player = random(players)
turn: ask me to pull, rest
actions:
  pull: |
    for p in team_of(me):
      p.points += 1
  rest: {}
score: me.points
ends: {over: {when: round_number > 1}}
strategies: {keen: {pull: 1}, idle: {rest: 1}, lazy: {rest: 1}, slack: {rest: 1}}
"""
DRAW = "next_player = random(players)"


def seats(*setup, teams=""):
    return game(SEATS % "\n  ".join(setup) + teams)


def shares(estimates):
    return [each["share"] for each in estimates]


def said(result):
    return " ".join(as_text(simulation_report(result), 100).split())


@pytest.mark.parametrize(
    ("setup", "position"),
    [
        ([DRAW, "table.lucky = left_of(next_player, 2)"], 2),
        ([DRAW, "reverse_order()", "table.lucky = left_of(next_player)"], 3),
        ([DRAW, "ask p0 to wait, rest", "table.lucky = left_of(next_player)"], 1),
        (["ask p0 to wait", DRAW, "table.lucky = left_of(next_player)"], 1),
    ],
)
def test_a_position_is_a_seat_counted_from_whoever_starts(setup, position):
    result = gamekit.simulate(seats(*setup), 40, seed=1, engine="python")
    assert shares(result["wins_by_position"]) == [n == position for n in range(4)]
    assert result["first_turn_wins"] is result["teams"] is None


@pytest.mark.parametrize("engine", ["native", "python"])
def test_a_start_that_is_chosen_is_no_position(engine):
    rules = seats("table.lucky = p1 chooses p in [p2, p3]", "next_player = table.lucky")
    result = gamekit.simulate(rules, 200, seed=1, engine=engine)
    assert shares(result["wins_by_position"]) == pytest.approx([0, 0.5, 0.5, 0], abs=0.1)
    assert result["first_turn_wins"]["share"] == 1
    assert "Whoever then takes that turn wins 100.0%" in said(result)


def test_a_game_with_teams_leads_with_them():
    rules = seats(DRAW, "table.lucky = left_of(next_player)", teams="teams: 2")
    result = gamekit.simulate(rules, 100, seed=1)
    assert shares(result["wins_by_position"]) == [0, 1, 0, 1]
    assert shares(result["teams"]["wins"]) == [0, 1]
    assert simulation_report(result).findings[0].startswith("The 2nd team is favoured")
    assert "Is a position favoured?" not in said(result)
    assert gamekit.compare(rules, rules, 10)["differences"]["team_2"]["base"] == 1


def test_teams_of_different_sizes_are_told_apart_whoever_starts():
    result = gamekit.simulate(game(TUG), 60, players=3, bots="keen", seed=1, engine="python")
    assert (result["teams"]["sizes"], shares(result["teams"]["wins"])) == ([2, 1], [1, 0])
    assert "The teams have 2 and 1 players" in said(result)


@pytest.mark.parametrize(
    ("players", "bots", "seatings", "engine"),
    [
        (4, "keen,idle", 4, "native"),
        (4, "keen,idle,keen,idle", 2, "native"),
        (4, "keen,idle,keen,idle", 2, "python"),
        (4, "keen,idle,idle", 4, "python"),
        (4, "keen,idle,lazy,slack", 8, "native"),
        (6, "keen,idle,lazy,idle", 12, "python"),
    ],
)
def test_partners_stay_together(players, bots, seatings, engine, tmp_path):
    rules, path = game(TUG), tmp_path / "games.csv"
    result = gamekit.simulate(rules, 24, players=players, bots=bots, engine=engine, csv=path)
    rows = list(csv.DictReader(path.read_text("utf-8").splitlines()))
    assert list(Counter(row["bots"] for row in rows).values()) == [24 // seatings] * seatings
    for row in rows:
        seated = row["bots"].split(",")
        teams = sorted(sorted(seated[n::2]) for n in range(2))
        assert teams == sorted(map(sorted, result["partnerships"]))
        winners = [seated[n] for n in replayed(rules, row | {"bots": seated}).winners]
        assert float(row["win_keen"]) == pytest.approx(winners.count("keen") / len(winners))


@pytest.mark.parametrize("players", [3, 4, 6])
def test_the_last_bot_fills_the_other_seats_as_it_does_without_teams(players):
    result = gamekit.simulate(game(TUG), 6, players=players, bots="keen,idle", engine="python")
    assert result["bots"] == ["keen", *["idle"] * (players - 1)]
    assert [each["seats"] for each in result["wins_by_bot"]] == [1, players - 1]


def test_a_bot_is_due_the_share_of_a_team_whatever_its_size():
    result = gamekit.simulate(game(TUG), 40, players=3, bots="keen,idle,keen", engine="python")
    assert [(x["share"], x["fair_share"]) for x in result["wins_by_bot"]] == [(1, 0.5), (0, 0.5)]
    assert "a team of keen bots against a team of idle bots" in said(result)


def test_a_lopsided_match_is_not_taken_for_a_fair_or_a_runaway_game():
    result = gamekit.simulate(
        game(TUG), 60, bots="keen,idle,keen,idle", detail=True, strength=True, engine="python"
    )
    findings = " ".join(simulation_report(result).findings)
    assert "unequal bots can hide an edge" in findings and "keen bot wins so often" in findings
    assert result["detail"]["halfway_leader_wins"]["low"] > 0.8 and "settled early" not in findings


def test_the_report_says_how_mixed_teams_sat():
    def report(bots):
        names = bots.split(",")
        return said(
            gamekit.simulate(game(TUG), 12, players=len(names), bots=names, engine="python")
        )

    assert "Every team has the same bots" in report("keen,keen,idle,idle")
    assert "keen and idle in every order" in report("keen,idle,idle")


def test_a_rung_of_a_ladder_is_a_whole_team(cli):
    Path("tug.yaml").write_text(TUG, "utf-8")
    ran = cli("ladder", "tug.yaml", "--players", 4, "--bots", "idle,keen", "--games", 40)
    assert "keen wins 100.0% of games against idle, where luck would give it 50.0%" in ran.said
    assert "1st team wins" in ran.said
