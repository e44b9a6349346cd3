"""Trains a masked PPO player for Free Parking against `random`, and says how often it wins.

It needs sb3-contrib, which brings PyTorch: pip install ".[gymnasium]" sb3-contrib
usage: python examples/ppo.py [STEPS]
"""

import sys

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

import gamekit
from gamekit.adapters.gymnasium import Env, VectorEnv

GAME = gamekit.load("free_parking")
TEST_GAMES = 2_000


def squashed(observation):
    """Scores run into the hundreds, and a network learns best from small numbers."""
    return np.sign(observation) * np.log1p(np.abs(observation))


class Training(gymnasium.Wrapper):
    """A game's one reward comes some hundred moves late, so each point of lead pays a little."""

    def reset(self, **settings):
        observation, info = self.env.reset(**settings)
        self.lead = self.lead_in(observation, info)
        return squashed(observation), info

    def step(self, action):
        observation, reward, terminated, truncated, info = self.env.step(action)
        before, self.lead = self.lead, self.lead_in(observation, info)
        reward += (self.lead - before) / 100
        return squashed(observation), reward, terminated, truncated, info

    def lead_in(self, observation, info):
        scores = observation[self.env.observation_parts["scores"]]
        return scores[info["player"]] - scores[1 - info["player"]]


def share_won(model):
    """Of games that training has not seen, in either seat. Each environment plays one."""
    envs = VectorEnv(GAME, TEST_GAMES, "random", players=2)
    observations, infos = envs.reset(seed=10**9)
    won, finished = np.zeros(TEST_GAMES, bool), np.zeros(TEST_GAMES, bool)
    while not finished.all():
        actions, _ = model.predict(squashed(observations), action_masks=infos["action_mask"])
        observations, rewards, terminated, truncated, infos = envs.step(actions)
        won |= ~finished & (rewards > 0)
        finished |= terminated | truncated
    return won.mean()


def main():
    steps = int(sys.argv[1]) if sys.argv[1:] else 200_000
    torch.set_num_threads(1)
    envs = DummyVecEnv([lambda: Training(Env(GAME, "random", players=2))] * 32)
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=128, batch_size=512, n_epochs=4, learning_rate=1e-3, seed=1
    )
    print(f"Before training it wins {share_won(model):.1%} of {TEST_GAMES:,} games.", flush=True)
    model.learn(steps)
    print(f"After {steps:,} steps it wins {share_won(model):.1%}.")


if __name__ == "__main__":
    main()
