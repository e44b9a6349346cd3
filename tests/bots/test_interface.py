import pytest

import gamekit
from gamekit import bots
from gamekit.runtime.bulk import Bulk, Runner, game_seed
from tests.bots.tables import choices, load, mostly_slow, play, position, spec

PICKING = """
    players: 2
    player: {points: 0}
    turn: |
      ask me to take, rest
      me.points += choose number in 1 to 3
    actions:
      take: {choose: amount in 1 to 4, do: me.points += amount}
      rest:
    turn_limit: 4
    strategies:
      even: {take: amount % 2 == 0, choose number: -number}
      lazy: {take: -1}
      greedy: {rest: 1}
      broken: {take: 1 / me.points}
"""


class Scripted:
    def __init__(self, choose):
        self.choose = choose


def test_names_list_built_in_bots_then_strategies():
    assert bots.names(spec(PICKING)) == ["random", "greedy", "search", "even", "lazy", "broken"]


def test_a_strategy_takes_any_best_rated_action():
    game = spec(PICKING)
    assert choices("even", game.start()) == {"take 2", "take 4"}
    assert choices("even", position(game, "rest")) == {"choose 1"}
    assert choices("lazy", game.start()) == {"rest"}


def test_a_strategy_shadows_a_built_in_bot():
    assert choices("greedy", spec(PICKING).start()) == {"rest"}


def test_a_fault_in_a_strategy_names_its_line():
    with pytest.raises(gamekit.RuleError, match=r"1 / me\.points"):
        choices("broken", spec(PICKING).start())


@pytest.mark.parametrize("name", mostly_slow("pig", "goofspiel", "hearts"))
def test_random_and_strategies_replay_the_bulk_engine(name):
    game = load(name)
    for bot in ["random", *game.describe()["strategies"]]:
        table = [bot] + ["random"] * (game.players[0] - 1)
        (rows,) = Runner(Bulk(game._program, table, "python")).play(5, 0, 3)
        for n in range(3):
            state, moves = play(game, table, game_seed(5, n))
            assert state.turn == rows.columns["turns"][n]
            assert len(moves) == rows.columns["decisions"][n]


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(gamekit.GamekitError, match=r"Did you mean `search`\?.*even, lazy"):
        bots.create("serch", spec(PICKING), player=0)


@pytest.mark.parametrize("budget", ["", "0", "0s", "-5", "1.5", "nans", "infs", "5ms", "9" * 5000])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(gamekit.GamekitError, match="not a budget"):
        bots.create(f"search:{budget}", load("tic_tac_toe"), player=0)


@pytest.mark.parametrize("player", [-1, 2, True, None, "0"])
def test_a_bad_player_is_refused(player):
    with pytest.raises(gamekit.GamekitError, match="numbered 0 to 1"):
        bots.create("random", load("tic_tac_toe"), player=player)


def test_a_decision_shows_what_its_player_knows_even_after_play_goes_on():
    state = load("kuhn_poker").start(seed=3)
    decision, view, log = bots.Decision(state), state.view(0), state.log(0)
    for _ in range(2):
        assert (decision.player, decision.view(), decision.log(2)) == (0, view, log[2:])
        assert decision.determinize(1).view(0) == view
        state.apply("bet")


def test_a_decision_has_no_public_way_to_the_true_state():
    public = {name for name in dir(bots.Decision) if not name.startswith("_")}
    assert public == {"player", "legal_actions", "game", "view", "log", "determinize"}


def test_decide_gives_a_legal_action_and_applies_nothing():
    state = load("tic_tac_toe").start()
    last = state.legal_actions()[-1]
    assert bots.decide(Scripted(lambda decision: decision.legal_actions.pop()), state) is last
    assert bots.decide(Scripted(lambda decision: last.key), state) is last
    assert len(state.legal_actions()) == 9


@pytest.mark.parametrize("answer", [None, 0, "fly"])
def test_an_illegal_answer_is_blamed_on_the_bot(answer):
    with pytest.raises(gamekit.IllegalAction, match=r"Scripted\.choose returned"):
        bots.decide(Scripted(lambda decision: answer), load("tic_tac_toe").start())


def test_decide_says_why_there_is_nothing_to_decide():
    game = load("kuhn_poker")
    bot = bots.create("random", game, player=0)
    for state, player, reason in [
        (position(game, "pass", "pass"), None, "is over"),
        (game.start(manual_chance=True), None, "chance step"),
        (game.start(), 1, "not being waited for"),
    ]:
        with pytest.raises(gamekit.IllegalAction, match=reason):
            bots.decide(bot, state, player)
    with pytest.raises(gamekit.GamekitError, match="not a name"):
        bots.decide("random", game.start())


def test_a_name_is_not_a_game_and_a_game_is_not_a_state():
    game = load("pig")
    for call, reason in [
        (lambda: bots.names("pig"), r"gamekit\.load"),
        (lambda: bots.create("random", "pig", player=0), r"gamekit\.load"),
        (lambda: bots.decide(bots.create("random", game, player=0), game), r"game\.start"),
    ]:
        with pytest.raises(gamekit.GamekitError, match=reason):
            call()
