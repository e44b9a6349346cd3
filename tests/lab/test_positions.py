"""Playing on from a save, in games whose chances are known."""

from pathlib import Path

import pytest

import gamekit
from gamekit.lab.positions import play_on_from
from gamekit.lab.reports import as_text
from gamekit.lab.reports.positions import position_report
from tests.lab.games import DASH, SIXES, game, steady

# The second player must name the first one's hidden card, or roll a one instead.
GUESS = """
gamekit: 1
players: {min: 2, max: 2, names: [Ann, Bob]}
cards: {deck: {red: {count: 3}, black: }}
zones:
  pile: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
setup: move 1 card from pile to p0.hand
turn: ask p1 to name, roll
actions:
  name:
    choose: card in [red, black]
    do: settle(card in p0.hand)
  roll: settle(roll_die(2) == 1)
rules:
  settle(bool right): |
    if right:
      end guessed
    end missed
ends: {guessed: {winners: p1}, missed: {winners: p0}}
"""


def holding(card):
    states = (game(GUESS).start(seed=seed) for seed in range(99))
    return next(x for x in states if x.view(0)["players"][0]["zones"]["hand"]["cards"] == [card])


def worth(result):
    return {each["move"]: pytest.approx(each["share"], abs=0.05) for each in result["moves"]}


class First:
    def choose(self, decision):
        return decision.legal_actions[0]


@pytest.mark.parametrize("bots", ["random", pytest.param([First()], marks=pytest.mark.slow)])
def test_the_truth_and_what_a_player_knows_rate_moves_differently(bots):
    true, known = (
        play_on_from(holding("black"), 1_000, viewer=x, bots=bots, seed=1) for x in (None, 1)
    )
    assert worth(true) == {"name black": 1, "roll": 0.5, "name red": 0}
    assert worth(known) == {"name red": 0.75, "roll": 0.5, "name black": 0.25}
    assert [each["verdict"] for each in known["moves"]] == ["best", "worse", "worse"]


def test_a_player_learns_nothing_that_they_cannot_see():
    found = [play_on_from(holding(card), 200, viewer=1, seed=1) for card in ("red", "black")]
    assert found[0] == found[1]
    assert play_on_from(holding("red"), 20, viewer=0)["moves"] == []


def test_the_chances_are_those_of_the_position_on_either_engine():
    state = game(SIXES).start(seed=3)
    state.apply("roll")
    native, python = (play_on_from(state, 3_000, seed=1, engine=x) for x in ("native", "python"))
    assert steady(native) == steady(python)
    assert native["chances"][1]["low"] < 6 / 11 < native["chances"][1]["high"] < 0.57


def test_bots_keep_their_seats():
    result = play_on_from(game(DASH).start(seed=1), 50, bots="idle,bold")
    assert [each["share"] for each in result["chances"]] == [0, 1]


def test_a_player_who_answers_with_others_gets_their_own_moves():
    rules = game("""
gamekit: 1
player: {bid: 0}
turn: |
  ask players to bid
  end over
actions: {bid: {choose: n in 1 to 2, do: me.bid = n}}
score: me.bid
ends: {over: }
""")
    result = play_on_from(rules.start(2, seed=1), 2_000, viewer=1, seed=1)
    assert worth(result) == {"bid 2": 0.75, "bid 1": 0.25}


def test_the_command_says_who_is_ahead_and_which_move_is_best(cli):
    state = gamekit.load("tic_tac_toe").start(seed=1)
    for square in ("1_1", "2_1", "1_2", "2_2"):
        state.apply(next(each for each in state.legal_actions() if each.key.endswith(square)))
    Path("game.json").write_text(state.save(), "utf-8")
    result = cli("simulate", "--from", "game.json", "--seed", 1, "--json").json()
    best, said = result["moves"][0], cli("simulate", "game.json", "--seed", 1).said
    assert best["move"].endswith("1_3") and best["share"] == 1 and len(result["moves"]) == 5
    assert f"is “{best['label']}”, which wins 100.0%" in said
    assert f"is ahead, winning {result['chances'][0]['share']:.1%}" in said


def test_changed_rules_apply_and_their_faults_are_shown(cli):
    Path("game.json").write_text(gamekit.load("sixes.yaml").start(seed=1).save(), "utf-8")
    sure = cli("simulate", "sixes.yaml", "--from", "game.json", "--set", "sides=1", "--json")
    assert [each["share"] for each in sure.json()["chances"]] == [1, 0]
    broken = cli("simulate", "--from", "game.json", "--set", "unlucky=9", "--games", 100)
    assert broken.code == 1 and "divides by 0" in broken.said


def test_a_replay_plots_the_chances_and_names_the_move_that_decided_it(cli):
    state = holding("red")
    state.apply("name black")
    Path("game.json").write_text(state.save(), "utf-8")
    steps = cli("replay", "game.json", "--chances", "--seed", 1, "--json").json()["positions"]
    assert [x["chances"][0]["share"] for x in steps] == [pytest.approx(0.5, abs=0.06), 1]
    ran = cli("replay", "game.json", "--html", "chances.html")
    assert "After move 1 (Bob: Name Black)" in ran.said
    assert "is_line&#34;: true" in Path("chances.html").read_text("utf-8")
    assert "Black" not in cli("replay", "game.json", "--chances", "--as", "ann").out
    assert "over, and Ann won" in cli("simulate", "--from", "game.json").said


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("simulate", 2, "give a SPEC"),
        ("simulate sixes.yaml --as p0", 2, "needs --from"),
        ("simulate --from game.json --as zed", 2, "the players are"),
        ("simulate --from game.json --csv rows.csv", 2, "takes no"),
        ("simulate --from game.json --html game.json", 2, "over the save"),
        ("replay game.json --html game.json", 2, "over the save"),
        ("simulate --from sixes.yaml", 1, "sixes.yaml"),
    ],
)
def test_a_wrong_request_is_explained(cli, words, code, message):
    Path("game.json").write_text(save := holding("red").save(), "utf-8")
    ran = cli(*words.split())
    assert ran.code == code and message in ran.err and Path("game.json").read_text("utf-8") == save


@pytest.mark.parametrize(("bots", "games"), [("random", 20), ([First()], 2)])
def test_a_move_in_steps_is_rated_whole_unless_it_has_too_many_forms(bots, games):
    rules = game("""
gamekit: 1
turn: ask me to keep, bet
actions:
  keep:
    name: Keep {sizes}
    choose: 2 sizes in [1, 2, 4]
    do: |
      if sum(sizes) == 5:
        end won
      end lost
  bet: {choose: n in 1 to 500, in_steps: true, do: end lost}
ends: {won: {winners: p0}, lost: {winners: p1}}
""")
    result = play_on_from(rules.start(2, seed=1), games, bots=bots, seed=1)
    assert worth(result) == {"keep 1+4": 1, "keep 1+2": 0, "keep 2+4": 0, "bet": 0}
    assert len(result["moves"]) == 4
    assert [each["move"] for each in result["moves"] if not each["is_whole"]] == ["bet"]
    said = as_text(position_report(result), 200)
    assert "is “Keep 1 and 4”" in said and "too many forms of “Bet" in said
