import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import gamekit
from gamekit.adapters.gymnasium import Env, VectorEnv
from tests.adapters.test_batch import FAULTY, any_legal
from tests.bots.tables import load, mostly_slow, spec

pytestmark = [
    pytest.mark.filterwarnings("error::UserWarning"),
    pytest.mark.filterwarnings("ignore:.*Not able to test alternative render modes"),
]


@pytest.mark.parametrize("name", mostly_slow("kuhn_poker", "tic_tac_toe"))
def test_gymnasiums_checker(name):
    check_env(Env(load(name), render_mode="ansi"))


@pytest.mark.parametrize(
    ("name", "opponents", "engine"),
    [
        ("pig", "hold_at_20", "python"),
        ("goofspiel", "random", "python"),
        ("tic_tac_toe", "greedy", "auto"),
    ],
)
def test_a_vector_plays_as_gymnasiums_own_does_over_single_ones(name, opponents, engine):
    game, luck = load(name), np.random.default_rng(0)
    ours = VectorEnv(game, 3, opponents)
    theirs = SyncVectorEnv([lambda: Env(game, opponents, engine=engine)] * 3)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    results, ends = [each.reset(seed=5) for each in (ours, theirs)], 0
    for _ in range(70):
        (*first, infos), (*second, other_infos) = results
        assert all(map(np.array_equal, first, second))
        assert ours.observation_space.contains(first[0])
        assert infos.keys() == other_infos.keys()
        assert all(np.array_equal(infos[key], other_infos[key]) for key in infos)
        ids = any_legal(
            infos["action_mask"] | (luck.random(infos["action_mask"].shape) < 0.02), luck
        )
        results = [each.step(ids) for each in (ours, theirs)]
        ends += results[0][2].sum()
    assert ends


@pytest.mark.parametrize("engine", ["auto", "python"])
def test_some_of_a_vector_are_reset_as_in_gymnasiums_own(engine):
    game, luck = load("kuhn_poker"), np.random.default_rng(0)
    ours, theirs = VectorEnv(game, 4, engine=engine), SyncVectorEnv([lambda: Env(game)] * 4)
    ours.reset(seed=np.arange(4)), theirs.reset(seed=0)
    for n in range(12):
        seeds, only = [n, None, None, n], luck.permutation([True, True, False, False])
        (first, infos), (second, _) = (
            each.reset(seed=seeds, options={"reset_mask": only} if n % 3 else None)
            for each in (ours, theirs)
        )
        assert np.array_equal(first, second)
        ours, ids = pickle.loads(pickle.dumps(ours)), infos["action_mask"].argmax(axis=1)
        assert all(map(np.array_equal, ours.step(ids)[:4], theirs.step(ids)[:4]))


def test_gymnasium_can_make_one():
    wanted = EnvSpec("Pig-v0", Env, kwargs={"game": load("pig")})
    env = gymnasium.make(wanted, render_mode="ansi")
    env.reset(seed=1)
    assert "Pig" in env.render()


def test_the_learner_is_paid_for_its_own_seat():
    game = spec("""
        players: 3
        turn: ask me to go
        actions: {go: end won}
        ends: {won: {winners: me}}
    """)
    env = Env(game, player=0)
    assert env.reset(seed=1)[1]["player"] == 0
    assert env.step(0)[1:4] == (1, True, False)
    with pytest.raises(gamekit.IllegalAction, match="reset"):
        env.step(0)
    with pytest.raises(gamekit.GamekitError, match="without asking the learner"):
        Env(game, player=1).reset()


def test_a_strong_opponent_beats_a_random_learner_in_either_seat():
    envs, luck = (
        RecordEpisodeStatistics(VectorEnv(load("pig"), 64, "hold_at_20")),
        np.random.default_rng(0),
    )
    infos, paid, seats = envs.reset(seed=1)[1], [], set()
    for _ in range(100):
        _, rewards, terminated, _, infos = envs.step(any_legal(infos["action_mask"], luck))
        paid += rewards[terminated].tolist()
        seats |= set(infos["player"])
    assert seats == {0, 1}
    assert len(paid) > 100
    assert np.mean(paid) < -0.7


def test_an_illegal_action_changes_nothing_and_is_flagged():
    env = Env(load("tic_tac_toe"), player=1)
    before, info = env.reset(seed=3)
    assert env.game_state.save() == pickle.loads(pickle.dumps(env)).game_state.save()
    after, reward, terminated, _, info = env.step(env.action_masks().argmin())
    assert (info["illegal"], reward, terminated) == (True, 0, False)
    assert np.array_equal(before, after)
    for action in (9, 1.5, [1], None):
        with pytest.raises(gamekit.IllegalAction):
            env.step(action)


def test_a_fault_is_raised_by_one_environment_and_reported_by_many():
    game = spec(FAULTY.replace("roll_die(12) - 1", "1"))
    env, envs = Env(game, player=0), VectorEnv(game, 2, player=0)
    env.reset(seed=1)
    with pytest.raises(gamekit.RuleError):
        env.step(1)
    envs.reset(seed=1)
    *_, truncated, infos = envs.step([1, 1])
    assert truncated.all()
    assert infos["fault"][1].reproduction["seed"] == "2"
    assert envs.step([0, 0])[-1]["action_mask"].all()


def test_wrong_calls_are_explained():
    game = load("tic_tac_toe")
    for call, reason in [
        (lambda: Env(game, "serch"), "Did you mean `search`"),
        (lambda: Env(game, "random,random"), "2 opponents for a game of 2"),
        (lambda: Env(game, 2), "names bots"),
        (lambda: Env(game, player=2), "numbered 0 to 1"),
        (lambda: Env(game).step(0), "reset"),
        (lambda: VectorEnv(game, 0), "`num_envs` must be"),
        (lambda: VectorEnv(game, 2).reset(seed=[1]), "1 seeds for 2"),
        (lambda: VectorEnv(game, 2).reset(options={"reset_mask": [0, 1]}), "True or False"),
        (lambda: VectorEnv(game, 1).reset(options={"reset_mask": [True]}), "`reset\\(\\)` first"),
    ]:
        with pytest.raises(gamekit.GamekitError, match=reason):
            call()
