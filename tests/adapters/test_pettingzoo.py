import pickle
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import gamekit
from gamekit.adapters.pettingzoo import Env
from tests.bots.tables import GAMES, load, mostly_slow, spec

# PettingZoo excuses only its own games, by name, from these remarks on masked observations.
pytestmark = [
    pytest.mark.filterwarnings("error::UserWarning"),
    pytest.mark.filterwarnings("ignore:Observation is not a NumPy array"),
    pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be"),
    pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros"),
]
VARIANTS = [each.name for each in gamekit.shipped() if each.extends]


def step(env, *keys):
    for key in keys:
        env.step(next(each.id for each in env.game_state.legal_actions() if each.key == key))


def started(game, seed=1, **settings):
    env = Env(game, **settings)
    env.reset(seed=seed)
    return env


@pytest.mark.parametrize(
    "name",
    [
        *mostly_slow("crazy_eights", "goofspiel", "liars_dice", "pig", "tic_tac_toe"),
        *(pytest.param(name, marks=pytest.mark.slow) for name in VARIANTS),
    ],
)
def test_pettingzoos_own_tests(name):
    game = load(name)
    api_test(Env(game, game.players[-1]), num_cycles=40)
    seed_test(lambda: Env(game), num_cycles=30)


@pytest.mark.parametrize("name", GAMES)
def test_an_observation_holds_no_secret_and_its_mask_is_the_legal_actions(name):
    env, luck = started(load(name)), random.Random(1)
    for _ in range(12):
        state = env.game_state
        if state.is_over:
            break
        agent, legal = env.agent_selection, state.legal_actions()
        seen = env.observe(agent)
        assert set(np.flatnonzero(seen["action_mask"])) == {action.id for action in legal}
        other = started(state.game)
        other._state = state.determinize(state.to_move, seed=1)
        assert np.array_equal(other.observe(agent)["observation"], seen["observation"])
        env.step(luck.choice(legal).id)


def test_the_parts_of_an_observation():
    env = started(
        spec("""
        players: 2
        cards: {deck: {card: {numbered: 3}}}
        zones: {pile: {holds: deck, ordered: true, seen_by: everyone}}
        spaces: {step: {numbered: 300}}
        table: {debt: -4, leader: player, place: space}
        player: {code: {start: 7, min: 0, max: 9, seen_by: owner}}
        setup: |
          table.leader = last(players)
          table.place = last(steps)
          me.code = 5
        turn: ask me to wait
        actions: {wait: }
        """)
    )
    vector = env.observe("player_0")["observation"]
    parts = {name: vector[part].tolist() for name, part in env.observation_parts.items()}
    top = env.game_state.view(0)["table"]["zones"]["pile"]["cards"][-1]
    assert parts.pop("turn") == [pytest.approx(1 / 2000)]
    assert parts == {
        "player": [1, 0],
        "active_player": [1, 0],
        "waiting_for": [1, 0],
        "winners": [0, 0],
        "in_game": [1, 1],
        "seats": [1, 0, 0, 1],
        "table.debt": [-4],
        "table.leader": [0, 1],
        "table.place": [300],
        "table.pile.count": [3],
        "table.pile.cards": [1, 1, 1],
        "table.pile.top": [top == f"card_{n}" for n in (1, 2, 3)],
        "players.0.code": [5],
        "players.0.code.seen": [1],
        "players.1.code": [0],
        "players.1.code.seen": [0],
    }


def test_a_sealed_bid_is_not_observed():
    low, high = started(load("goofspiel")), started(load("goofspiel"))
    step(low, "bid card_1")
    step(high, "bid card_13")
    assert low.agent_selection == "player_1"
    assert np.array_equal(low.last()[0]["observation"], high.last()[0]["observation"])


def test_the_turn_limit_is_truncation_and_a_win_is_termination():
    game = spec("""
        players: 3
        turn_limit: 1
        turn: ask me to wait, win
        actions: {wait: , win: end won}
        ends: {won: {winners: me}}
    """)
    for move, expected in [
        ("wait", [(0, False, True)] * 3),
        ("win", [(1, True, False), (-0.5, True, False), (-0.5, True, False)]),
    ]:
        env, found = started(game), []
        step(env, move)
        for _ in env.agent_iter():
            found.append(env.last()[1:4])
            env.step(None)
        assert found == expected
        with pytest.raises(gamekit.IllegalAction, match="reset"):
            env.step(None)


def test_a_seed_fixes_this_episode_and_the_next():
    def views():
        env = started(load("hearts"), seed=9)
        first = env.game_state.view(0)
        env.reset()
        return first, env.game_state.view(0)

    first, second = views()
    assert first == load("hearts").start(seed=9).view(0) != second
    assert views() == (first, second)


def test_an_episode_always_begins_with_a_decision():
    rules = """
        players: 1
        turn_limit: 1
        turn: |
          if roll_die(6) == {}:
            ask me to wait
        actions: {{wait: }}
    """
    assert all(started(spec(rules.format(6)), seed).game_state.to_move == 0 for seed in range(9))
    with pytest.raises(gamekit.GamekitError, match="without asking anyone"):
        started(spec(rules.format(7)))


@pytest.mark.parametrize("action", [0, -1, 9, None, 1.0, "mark"])
def test_an_illegal_action_changes_nothing(action):
    env = started(load("tic_tac_toe"))
    env.step(np.int64(0))
    with pytest.raises(gamekit.IllegalAction):
        env.step(action)
    assert (env.agent_selection, env.last()[0]["action_mask"].sum()) == ("player_1", 8)


def test_rendering_tells_a_spectator_what_is_new(capsys):
    env = started(load("kuhn_poker"), render_mode="ansi")
    text = env.render()
    assert text.splitlines() == [str(event) for event in env.game_state.log(None)]
    assert env.render() == ""
    started(load("kuhn_poker"), render_mode="human")
    assert capsys.readouterr().out == text


def test_wrong_calls_are_explained():
    game = load("tic_tac_toe")
    for call, reason in [
        (lambda: Env("tic_tac_toe"), r"gamekit\.load"),
        (lambda: Env(game, 3), "for 2 players"),
        (lambda: Env(game, render_mode="rgb_array"), "render_mode"),
        (lambda: Env(game).step(0), "reset"),
        (lambda: started(game).observe("player_2"), "no 'player_2'"),
    ]:
        with pytest.raises(gamekit.GamekitError, match=reason):
            call()


def part(env, agent, name):
    return env.observe(agent)["observation"][env.observation_parts[name]].tolist()


def test_a_player_can_tell_which_way_the_cards_are_passed():
    friends = set()
    for seed in range(20):
        env = started(load("hearts"), seed)
        if prompt := env.game_state.view(0)["prompt"]:
            friend = part(env, "player_0", "prompt.0.player").index(1)
            assert env.game_state.view(0)["players"][friend]["name"] in prompt
            assert not any(part(env, "player_1", "prompt.0.player"))
            friends.add(friend)
    assert friends == {1, 2, 3}


def test_what_only_a_waiting_rule_holds_is_observed_by_those_who_saw_it():
    env = started(
        spec("""
        players: 2
        cards: {deck: {card: {numbered: 4}}}
        zones: {row: {holds: deck, ordered: true, seen_by: everyone}}
        player: {points: 0}
        turn: |
          let die = roll_die(20)
          let bid = choose number in 5 to 9
          let two = choose 2 cards in row
          move two from row to row
          ask next_player to accept
          me.points += die + bid
        actions: {accept: }
        """)
    )
    (die,) = (event.amount for event in env.game_state.log(None) if event.kind == "roll")
    step(env, "choose 7", "choose card_3")
    assert part(env, "player_0", "pick") == [2, 2, 2]
    assert part(env, "player_0", "moves.choose_card.0") == [0, 0, 1, 0]
    step(env, "choose card_1")
    assert part(env, "player_1", "rolls")[:2] == [die, 0]
    assert part(env, "player_1", "moves.choose_number.0") == [7]
    assert part(env, "player_1", "table.row.order")[::2] == [1, 2]
    step(env, "accept")
    assert part(env, "player_1", "moves.choose_number.0") == [0]


@pytest.mark.parametrize("name", ["kuhn_poker", "liars_dice"])
def test_the_state_holds_every_secret(name):
    env = started(load(name))
    whole = env.state()
    assert env.state_space.contains(whole)
    for n, agent in enumerate(env.agents):
        for label, stretch in env.observation_parts.items():
            if label.startswith(f"players.{n}."):
                assert whole[stretch].tolist() == part(env, agent, label), label
    assert not np.array_equal(whole, env._encoder.encode(env.game_state, None))


def test_it_pickles_in_mid_game_and_goes_on_alike():
    env = started(load("crazy_eights"))
    env.step(env.game_state.legal_actions()[0].id)
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        each.step(each.game_state.legal_actions()[-1].id)
    assert np.array_equal(env.last()[0]["observation"], twin.last()[0]["observation"])
    for each in (env, twin):
        each.reset()
    assert np.array_equal(env.state(), twin.state())
