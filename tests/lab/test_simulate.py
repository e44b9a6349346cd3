"""What `simulate` counts, against the same games stepped one move at a time."""

import csv
import json
import math
import statistics
from collections import Counter
from itertools import pairwise, permutations

import pytest

import gamekit
from gamekit.backends import native
from gamekit.runtime.bulk import game_seed
from gamekit.runtime.seating import seating
from gamekit.spec.catalogue import FOLDER
from tests.lab.games import DASH, MARCH, SIXES, game, replayed, states, steady


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def totals(things, counter):
    return {thing["name"]: thing[counter]["total"] for thing in things}


def test_detail_of_a_game_without_luck():
    detail = gamekit.simulate(game(MARCH), 30, detail=True)["detail"]
    assert detail["lead_changes"]["mean"] == 5
    assert (detail["halfway_leader_wins"]["share"], detail["halfway_leader_wins"]["games"]) == (
        0,
        30,
    )
    assert detail["real_choice_share"]["share"] == 0
    assert totals(detail["spaces"], "arrived") == {"gate": 0, "yard": 60, "tower": 120, "moat": 0}
    for counter in ("drawn", "played"):
        assert totals(detail["cards"], counter) == {"advance": 180, "retreat": 0}
    for counter in ("offered", "taken"):
        assert totals(detail["actions"], counter) == {"march": 180, "surrender": 0}
    metrics = detail["metrics"]
    assert (metrics["total"]["mean"], metrics["total"]["by_position"]) == (21, None)
    assert [each["mean"] for each in metrics["mine"]["by_position"]] == [9, 12]
    assert [each["share"] for each in metrics["big"]["by_position"]] == [0, 1]
    assert (metrics["huge"]["mean"], metrics["huge"]["sd"]) == (999_999_999, 0)


def test_rows_and_totals_match_games_stepped_by_hand(tmp_path):
    rules = gamekit.load("monopoly_junior")
    result = gamekit.simulate(rules, 25, players=3, seed=5, detail=True, csv=tmp_path / "games.csv")
    table, offered = rows(tmp_path / "games.csv"), Counter()
    for row in table:
        scores, order, menus = {}, {}, []
        for state in states(rules, row["bots"].split(","), row["seed"]):
            scores.setdefault(state.turn if state.is_over else state.turn - 1, state.scores)
            if not state.is_over:
                order.setdefault(state.to_move)
                menus.append(state.legal_actions())
                offered.update({action.name for action in menus[-1]})
        leaders = [s.index(max(s)) if s.count(max(s)) == 1 else None for s in scores.values()]
        halfway, sole = leaders[state.turn // 2], [each for each in leaders if each is not None]
        assert (int(row["turns"]), row["end"]) == (state.turn, state.end_reason)
        assert int(row["decisions"]) == len(menus)
        assert int(row["real_choices"]) == sum(len(menu) > 1 for menu in menus)
        assert int(row["lead_changes"]) == sum(a != b for a, b in pairwise(sole))
        won = "" if halfway is None else str(int(halfway in state.winners))
        assert row["halfway_leader_won"] == won
        for position, person in enumerate(order, 1):
            share = (person in state.winners) / len(state.winners)
            assert float(row[f"win_{position}"]) == pytest.approx(share)
            assert int(row[f"score_{position}"]) == state.scores[person]
    turns = [int(row["turns"]) for row in table]
    assert len(turns) == 25
    assert result["turns"]["median"] == statistics.median(turns)
    assert result["turns"]["sd"] == pytest.approx(statistics.stdev(turns))
    decisions = [int(row["decisions"]) for row in table]
    assert result["decisions"]["sd"] == pytest.approx(statistics.stdev(decisions))
    first = statistics.mean(float(row["win_1"]) for row in table)
    assert result["wins_by_position"][0]["share"] == pytest.approx(first)
    counted = totals(result["detail"]["actions"], "offered")
    assert (counted["roll"], counted["pass"]) == (offered["roll"], offered["pass"])


@pytest.mark.parametrize(
    "name",
    [
        name if name in ("goofspiel", "tic_tac_toe") else pytest.param(name, marks=pytest.mark.slow)
        for name in sorted(path.stem for path in FOLDER.glob("*.yaml"))
    ],
)
def test_engines_agree_and_detail_changes_nothing(name):
    rules = gamekit.load(name)
    on_native = gamekit.simulate(rules, 12, seed=3, detail=True, engine="native")
    on_python = gamekit.simulate(rules, 12, seed=3, detail=True, engine="python")
    plain = gamekit.simulate(rules, 12, seed=3)
    assert (on_native["engine"], on_python["engine"]) == ("native", "python")
    assert steady(json.loads(json.dumps(on_native, allow_nan=False))) == steady(on_python)
    assert plain["detail"] is None
    for key in ("turns", "decisions", "wins_by_position", "ends", "faulted"):
        assert plain[key] == on_native[key]


def test_a_shared_win_is_split():
    shared = game(SIXES.replace("winners: me", "winners: players"))
    result = gamekit.simulate(shared, 50, players=3)
    assert [each["share"] for each in result["wins_by_position"]] == pytest.approx([1 / 3] * 3)
    assert result["fairness"]["gap"] == 0


def test_partners_do_not_take_the_lead_from_each_other():
    text = MARCH.replace("players: 2", "players: 4\nteams: 2").replace(
        "+= turn_number", "+= gain()"
    )
    text += "rules:\n  gain: if turn_number == 1 or turn_number == 3 then turn_number else 0\n"
    assert gamekit.simulate(game(text), 3, detail=True)["detail"]["lead_changes"]["mean"] == 0


def test_bots_take_each_position_in_turn(tmp_path):
    path = tmp_path / "games.csv"
    result = gamekit.simulate(game(DASH), 90, players=3, bots="bold,idle", csv=path)
    seatings = Counter(row["bots"] for row in rows(path))
    assert seatings == dict.fromkeys(["bold,idle,idle", "idle,bold,idle", "idle,idle,bold"], 30)
    assert [each["share"] for each in result["wins_by_position"]] == pytest.approx([1 / 3] * 3)
    assert [(e["bot"], e["seats"], e["share"], e["verdict"]) for e in result["wins_by_bot"]] == [
        ("bold", 1, 1, "stronger"),
        ("idle", 2, 0, "weaker"),
    ]


@pytest.mark.parametrize("players", [3, 4, 5])
def test_bots_meet_in_every_order(players):
    names = "abcde"[:players]
    orders = [tuple(seating(names, n)) for n in range(math.factorial(players))]
    assert sorted(orders) == sorted(permutations(names))


@pytest.mark.parametrize("engine", ["native", "python"])
def test_twins_win_alike_whoever_gives_to_the_left(engine, tmp_path):
    rules = game("""
gamekit: 1
players: 4
player: {points: 0}
turn: ask me to keep, give
actions: {keep: me.points += 1, give: left_of(me).points += 1}
score: me.points
ends: {over: {when: round_number > 2}}
strategies: {one: {keep: 1}, two: {keep: 1}, three: {keep: 1}, kind: {give: 1}}
""")
    path = tmp_path / "games.csv"
    result = gamekit.simulate(rules, 48, bots="one,two,three,kind", engine=engine, csv=path)
    assert [each["share"] for each in result["wins_by_bot"]] == pytest.approx([1 / 3] * 3 + [0])
    for row in rows(path):
        (winner,) = replayed(rules, row | {"bots": row["bots"].split(",")}).winners
        assert row[f"win_{row['bots'].split(',')[winner]}"] == "1"


def test_each_member_of_a_team_has_its_whole_win(tmp_path):
    rules = game("""
gamekit: 1
players: 3
teams: 2
table: {lucky: player}
turn: |
  table.lucky = random([p0, p1])
  end tossed
ends: {tossed: {winners: table.lucky}}
""")
    result = gamekit.simulate(rules, 4_000, seed=1, csv=tmp_path / "games.csv")
    shares = [each["share"] for each in result["wins_by_position"]]
    assert shares == pytest.approx([0.5] * 3, abs=0.02) and result["no_winner"]["share"] == 0
    assert result["fairness"]["fair_share"] == 0.5
    assert result["fairness"]["favoured"] == result["fairness"]["handicapped"] == []
    wins = {(row["win_1"], row["win_2"], row["win_3"]) for row in rows(tmp_path / "games.csv")}
    assert wins == {("1", "0", "1"), ("0", "1", "0")}
    compared = gamekit.compare(rules, rules, 4_000, seed=1)["differences"]
    assert compared["position_3"]["base"] == shares[2]


def test_a_figure_that_some_games_lack_is_the_same_in_a_comparison():
    text = SIXES + "metrics:\n  late: if turn_number > 6 then turn_number else none\n"
    result = gamekit.compare(game(text), game(text, sides=3), 2_000, seed=1, detail=True)
    for side in ("base", "variant"):
        alone = result[side]["detail"]["metrics"]["late"]["mean"]
        assert result["differences"]["metric.late"][side] == alone


class Leaper:
    def choose(self, decision):
        return decision.legal_actions[0]


def test_a_bot_in_python_is_measured_as_its_twin_in_the_spec():
    stepped = gamekit.simulate(game(DASH), 60, bots=[Leaper(), "random"], seed=2, detail=True)
    compiled = gamekit.simulate(game(DASH), 60, bots=["bold", "random"], seed=2, detail=True)
    assert (stepped["engine"], compiled["engine"]) == ("python", "native")
    assert json.dumps(steady(stepped)).replace("Leaper", "bold") == json.dumps(steady(compiled))


@pytest.mark.parametrize("bots", ["random", "bold,random", "greedy,random"])
def test_an_outlier_names_the_very_game(bots):
    result = gamekit.simulate(game(DASH), 40, players=3, bots=bots, seed=4)
    found = {each["kind"]: replayed(game(DASH), each).turn for each in result["outliers"]}
    assert found == {"shortest": result["turns"]["min"], "longest": result["turns"]["max"]}


def test_games_that_never_end_are_counted_and_shown():
    endless = game(SIXES.replace("turn_limit: 500", "turn_limit: 3"))
    result = gamekit.simulate(endless, 5_000, seed=1)
    assert result["unfinished"] / 5_000 == pytest.approx((5 / 6) ** 3, abs=0.02)
    assert result["no_winner"]["share"] == result["unfinished"] / 5_000
    reasons = {each["kind"]: replayed(endless, each).end_reason for each in result["outliers"]}
    assert reasons == {"shortest": "hit", "longest": "hit", "unfinished": "turn_limit"}


@pytest.mark.parametrize("how", [{"engine": "native"}, {"engine": "python"}, {"bots": [Leaper()]}])
def test_a_fault_is_counted_and_reported_with_its_seed(how, tmp_path):
    broken, path = game(SIXES, unlucky=9), tmp_path / "games.csv"
    gamekit.simulate(game(SIXES), 300, seed=1, csv=path)
    doomed = [row["seed"] for row in rows(path) if int(row["turns"]) >= 9]
    result = gamekit.simulate(broken, 300, seed=1, csv=path, detail=True, **how)
    (fault,) = result["faults"]
    assert (result["games"], result["faulted"], fault["games"]) == (300, len(doomed), len(doomed))
    assert [each["seed"] for each in fault["examples"]] == doomed[:10]
    assert [row["seed"] for row in rows(path) if row["fault"] == fault["code"]] == doomed
    assert "turn_number - unlucky" in SIXES.split("\n")[fault["line"] - 1]
    assert result["turns"]["max"] == 8
    taken = result["detail"]["actions"][0]["taken"]["mean"]
    assert taken == result["decisions"]["mean"] == result["turns"]["mean"]
    with pytest.raises(gamekit.RuleError):
        replayed(broken, {"bots": ["random"] * 2, "seed": doomed[0]})


def test_a_pair_is_left_out_if_either_game_faults():
    result = gamekit.compare(game(SIXES), game(SIXES, unlucky=4), 300, seed=1)
    assert result["variant"]["faulted"] > 100 and not result["base"]["faulted"]
    assert {each["difference"] for each in result["differences"].values()} == {0}


def test_without_wasmtime_python_plays_and_says_so(monkeypatch):
    def unavailable(stack_bytes):
        raise native.NativeUnavailable("wasmtime does not load on this machine")

    monkeypatch.setattr(native, "_engine", unavailable)
    result = gamekit.simulate(gamekit.loads(SIXES), 20)
    assert result["engine"] == "python" and "does not load" in result["notes"][0]
    with pytest.raises(gamekit.GamekitError, match="does not load"):
        gamekit.simulate(gamekit.loads(SIXES), 20, engine="native")


def test_a_spreadsheet_keeps_every_digit_of_a_seed():
    assert all(0 <= game_seed(seed, 10**13) < 10**15 for seed in (0, 1, 2**63, 2**64 - 1))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "`games` must be"),
        ({"games": 2.5}, "`games` must be"),
        ({"jobs": 0}, "`jobs` must be"),
        ({"engine": "gpu"}, "the engine is"),
        ({"bots": "gredy"}, "greedy"),
        ({"bots": []}, "name the bots"),
        ({"bots": Leaper}, "an object with a `choose`"),
        ({"bots": ["random"] * 3, "players": 2}, "3 bots for 2 players"),
        ({"players": 9}, "2 to 4 players"),
        ({"seed": "abc"}, "a seed is"),
        ({"executor": 4}, "`executor` must be"),
    ],
)
def test_a_wrong_request_says_what_is_wrong(arguments, message):
    with pytest.raises(gamekit.GamekitError, match=message):
        gamekit.simulate(game(SIXES), **arguments)


def test_a_metric_that_is_none_leaves_the_game_out():
    text = SIXES + "metrics:\n  late: if turn_number > 6 then turn_number else none\n"
    result = gamekit.simulate(game(text), 5_000, seed=1, detail=True)
    late = result["detail"]["metrics"]["late"]
    assert late["games"] / 5_000 == pytest.approx((5 / 6) ** 6, abs=0.02)
    assert late["mean"] == pytest.approx(12, abs=0.5)


def test_a_clean_sweep_of_a_few_games_is_not_called_skill():
    rules = """
gamekit: 1
players: 4
turn: ask me to win, lose
actions: {win: end over, lose: }
ends: {over: {winners: me}}
strategies: {meek: {lose: 1}}
"""
    game, table = gamekit.loads(rules), ["meek", "random", "random", "random"]
    for games, verdicts in ((4, ["noise", "noise"]), (40, ["weaker", "stronger"])):
        result = gamekit.simulate(game, games, bots=table, seed=1)
        assert [(each["bot"], each["verdict"]) for each in result["wins_by_bot"]] == list(
            zip(["meek", "random"], verdicts, strict=True)
        )


def test_a_bot_that_fails_is_traced_to_its_game():
    class Broken:
        def choose(self, decision):
            return decision.view()["hand"]

    with pytest.raises(KeyError) as raised:
        gamekit.simulate("pig", 1, bots=[Broken(), "random"], seed=1)
    assert "player 0, in turn 1 with seed" in raised.value.__notes__[0]


TOGETHER = """
gamekit: 1
players: {min: 1, max: 3}
teams: 1
table: {roll: 0}
turn: |
  table.roll = roll_die(4)
  if table.roll == 4:
    end saved
  end sunk
score: table.roll
ends: {saved: , sunk: {winners: none}}
"""


@pytest.mark.parametrize("players", [1, 3])
def test_without_opponents_there_is_no_lead_and_no_favoured_position(players):
    result = gamekit.simulate(game(TOGETHER), 200, players=players, seed=1, detail=True)
    detail = result["detail"]
    assert result["fairness"] is detail["lead_changes"] is detail["halfway_leader_wins"] is None
    assert detail["score"]["games"] == 200
    found = gamekit.sweep(game(TOGETHER), {}, 20, players=players, target="lead_changes=1", seed=1)
    assert found["best"] is None


def test_a_cooperative_game_reports_how_often_it_is_won(cli, tmp_path):
    (tmp_path / "together.yaml").write_text(TOGETHER, "utf-8")
    seeds = (game_seed(1, n) for n in range(200))
    won = sum(bool(game(TOGETHER).start(3, seed=seed).winners) for seed in seeds)
    flags = "--players", 3, "--games", 200, "--seed", 1, "--detail"
    said = cli("simulate", "together.yaml", *flags).said
    assert f"In short - The players win together in {won / 200:.1%} (" in said
    assert "favoured" not in said and "nobody" not in said and "lead" not in said.split("--")[0]


def test_a_solo_game_leads_with_its_wins_and_scores(cli, tmp_path):
    (tmp_path / "together.yaml").write_text(TOGETHER, "utf-8")
    words = "simulate", "together.yaml", "--players", 1, "--games", 200, "--seed", 1
    result, said = cli(*words, "--json").json(), cli(*words).said
    rolls = [game(TOGETHER).start(1, seed=game_seed(1, n)).scores[0] for n in range(200)]
    assert [bar["games"] for bar in result["scores"]["histogram"]] == [
        rolls.count(n) for n in (1, 2, 3, 4)
    ]
    assert f"In short - It is won in {rolls.count(4) / 200:.1%} (" in said
    assert (
        f"of games. - The score averages {statistics.mean(rolls):.2f}, and runs from 1 to 4" in said
    )


def test_a_game_that_ends_in_its_setup_has_no_halfway_leader():
    rules = game("gamekit: 1\nturn: ask me to pass\nscore: me.number\nends: {now: {when: true}}")
    assert gamekit.simulate(rules, 5, detail=True)["detail"]["halfway_leader_wins"]["games"] == 0


@pytest.mark.parametrize(
    ("seen_by", "beside", "counts"),
    [("team", "owner", {"played": 1}), ("nobody", "everyone", {"drawn": 1})],
)
def test_a_shared_hand_is_played_from_and_a_hidden_pile_drawn_from(seen_by, beside, counts):
    rules = game(f"""
gamekit: 1
turn_limit: 1
cards: {{deck: {{ace: }}}}
zones:
  own: {{each: player, holds: deck, seen_by: {seen_by}}}
  other: {{each: player, seen_by: {beside}}}
turn: move 1 card from me.own to me.other
""")
    (ace,) = gamekit.simulate(rules, 3, detail=True)["detail"]["cards"]
    assert {way: ace[way]["mean"] for way in ("drawn", "played") if way in ace} == counts
