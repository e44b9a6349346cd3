import os
import pickle
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, policy
from open_spiel.python.algorithms import cfr, exploitability, ismcts, mcts, minimax
from open_spiel.python.algorithms.expected_game_score import policy_value

import gamekit
from gamekit.adapters.openspiel import wrap
from tests.bots.tables import GAMES, load, mostly_slow
from tests.rules.shipped import shortened

VARIANTS = [each.name for each in gamekit.shipped() if each.extends]
Kind = pyspiel.GameType


def after(game, *keys):
    state = game.new_initial_state()
    for key in keys:
        state.apply_action(state.string_to_action(key))
    return state


def solved(game, solver, iterations):
    solving = solver(game)
    for _ in range(iterations):
        solving.evaluate_and_update_policy()
    return solving.average_policy()


def cut_short(name, turns):
    return gamekit.loads(f"gamekit: 1\nextends: {name}\nname: Short\nturn_limit: {turns}")


@pytest.mark.parametrize("name", mostly_slow("goofspiel", "kuhn_poker", "liars_dice", "pig"))
def test_random_sim_test_on_the_first_turns(name):
    game = cut_short(name, 6)
    pyspiel.random_sim_test(wrap(game, game.players[-1]), 1, serialize=True, verbose=False)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_random_sim_test(name):
    # It saves and restores at every move, so its cost is the square of a game's length.
    pyspiel.random_sim_test(wrap(shortened(name)), 1, serialize=True, verbose=False)


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIANTS)
def test_random_sim_test_on_house_rules(name):
    pyspiel.random_sim_test(wrap(cut_short(name, 20)), 1, serialize=False, verbose=False)


@pytest.mark.slow
def test_cfr_on_kuhn_poker_matches_openspiels_own_game():
    ours, theirs = wrap(load("kuhn_poker"), 2), pyspiel.load_game("kuhn_poker")
    uniform = policy.TabularPolicy(ours)
    assert len(uniform.state_lookup) == 12
    assert exploitability.exploitability(ours, uniform) == pytest.approx(0.45833, abs=5e-6)
    found = [
        exploitability.exploitability(game, solved(game, cfr.CFRSolver, 100))
        for game in (ours, theirs)
    ]
    assert found[0] == pytest.approx(0.008226, abs=5e-7) == found[1]


@pytest.mark.slow
def test_cfr_reaches_the_value_of_kuhn_poker():
    game = wrap(load("kuhn_poker"), 2)
    average = solved(game, cfr.CFRSolver, 400)
    values = policy_value(game.new_initial_state(), [average, average])
    assert values == pytest.approx([-1 / 18, 1 / 18], abs=3e-4)


def test_a_simultaneous_game_has_the_information_states_of_openspiels_own():
    ours = wrap(gamekit.load("goofspiel", options={"cards": 3}))
    theirs = pyspiel.load_game_as_turn_based("goofspiel(num_cards=3)")
    assert len(policy.TabularPolicy(ours).states) == len(policy.TabularPolicy(theirs).states)


@pytest.mark.parametrize(
    ("name", "chance", "information"),
    [
        ("tic_tac_toe", "DETERMINISTIC", "PERFECT_INFORMATION"),
        ("pig", "EXPLICIT_STOCHASTIC", "PERFECT_INFORMATION"),
        ("liars_dice", "EXPLICIT_STOCHASTIC", "IMPERFECT_INFORMATION"),
    ],
)
def test_the_type_is_worked_out_from_the_rules(name, chance, information):
    kind = wrap(load(name)).get_type()
    assert (kind.chance_mode.name, kind.information.name) == (chance, information)
    assert kind.utility == Kind.Utility.ZERO_SUM


def test_pythons_mcts_and_minimax_find_the_win():
    game, luck = wrap(load("tic_tac_toe")), np.random.RandomState(1)
    state = game.new_initial_state()
    for square in (0, 3, 1, 4):
        state.apply_action(square)
    bot = mcts.MCTSBot(game, 2, 50, mcts.RandomRolloutEvaluator(1, luck), random_state=luck)
    assert bot.step(state) == 2
    assert minimax.alpha_beta_search(game, state) == (1, 2)


def test_pythons_ismcts_calls_with_the_best_card_and_folds_with_the_worst():
    game, luck = wrap(load("kuhn_poker"), 2), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(
        game,
        mcts.RandomRolloutEvaluator(1, luck),
        uct_c=2,
        max_simulations=30,
        random_state=luck,
        final_policy_type=ismcts.ISMCTSFinalPolicyType.MAX_VALUE,
    )
    for card, expected in [("card_3", "bet"), ("card_1", "pass")]:
        state = after(game, "card_2", card, "bet")
        assert state.action_to_string(bot.step(state)) == expected


def test_each_player_sees_only_their_own_card():
    game = wrap(load("kuhn_poker"), 2)
    first, second = after(game, "card_1", "card_2"), after(game, "card_1", "card_3")
    for sight in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(first, sight)(0) == getattr(second, sight)(0)
        assert getattr(first, sight)(1) != getattr(second, sight)(1)
    public = observation.make_observation(
        game,
        pyspiel.IIGObservationType(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE),
    )
    assert public.string_from(first, 1) == public.string_from(second, 1)


def test_resampling_keeps_the_information_state_and_varies_the_rest():
    state = after(wrap(load("kuhn_poker"), 2), "card_1", "card_2", "pass")
    worlds = [state.resample_from_infostate(1, lambda n=n: n / 20) for n in range(20)]
    assert {w.information_state_string(1) for w in worlds} == {state.information_state_string(1)}
    assert len({w.observation_string(0) for w in worlds}) == 2


def test_an_illegal_action_changes_nothing():
    state = after(wrap(load("tic_tac_toe")))
    state.apply_action(4)
    for action in (4, 9):
        with pytest.raises(gamekit.IllegalAction):
            state.apply_action(action)
    assert (state.history(), len(state.legal_actions())) == ([4], 8)


def test_options_and_player_counts_make_different_games():
    games = [wrap(load("pig"), 2), wrap(load("pig"), 3)]
    games.append(wrap(gamekit.load("pig", options={"target": 5}), 2))
    assert len({str(game) for game in games}) == 3
    assert pyspiel.load_game(str(games[1])).num_players() == 3


def test_a_game_unpickles_in_a_process_that_then_exits_cleanly():
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).num_players())"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    data = pickle.dumps(wrap(load("pig"), 3))
    output = subprocess.check_output([sys.executable, "-c", program], input=data, env=environment)
    assert output.strip() == b"3"


@pytest.mark.parametrize(("to", "information"), [("", "PERFECT"), (" to me", "IMPERFECT")])
def test_a_private_word_is_hidden_information(to, information):
    turn = f'turn: |\n  say "{{random(1 to 6)}}"{to}\n  ask me to pass\n'
    kind = wrap(gamekit.loads(f"gamekit: 1\n{turn}")).get_type()
    assert kind.information.name == f"{information}_INFORMATION"


def test_none_is_a_chance_outcome_like_any_other():
    game = wrap(
        gamekit.loads("""
gamekit: 1
table: {victim: player}
player: {target: player}
setup: p0.target = p1
turn: table.victim = random(p.target for p in players)
""")
    )
    state = game.new_initial_state()
    assert (state.chance_outcomes(), game.max_chance_outcomes()) == ([(1, 0.5), (2, 0.5)], 3)
    assert state.action_to_string(2) == "none"


def test_information_state_tensors_differ_just_where_the_strings_do():
    game, found = wrap(load("kuhn_poker"), players=2), {}
    states = [game.new_initial_state()]
    while states:
        state = states.pop()
        states += (state.child(action) for action in state.legal_actions())
        for player in range(2) if not state.is_chance_node() else ():
            tensor = tuple(state.information_state_tensor(player))
            assert found.setdefault(state.information_state_string(player), tensor) == tensor
    assert len(set(found.values())) == len(found) > 12
    assert len(tensor) == game.information_state_tensor_size()


def test_the_tensor_of_a_long_game_still_tells_how_it_began():
    game = wrap(
        gamekit.loads(
            "gamekit: 1\nplayers: 1\nturn: ask me to left, right\nactions: {left: , right: }"
        )
    )
    states = [game.new_initial_state().child(first) for first in (0, 1)]
    for state in states:
        for _ in range(60):
            state.apply_action(0)
    assert states[0].observation_tensor(0) == states[1].observation_tensor(0)
    assert states[0].information_state_tensor(0) != states[1].information_state_tensor(0)
