"""Learns tic-tac-toe through PettingZoo, by Monte Carlo control against a random opponent.

Needs the `pettingzoo` extra. The learner sees only observations, masks and rewards.
"""

from collections import defaultdict

import numpy as np

import gamekit
from gamekit.adapters.pettingzoo import Env

LEARNER = "player_0"

env = Env(gamekit.load("tic_tac_toe"))
luck = np.random.default_rng(1)
values = defaultdict(lambda: np.zeros(env.action_space(LEARNER).n))


def episode(exploring: float, learning_rate: float) -> float:
    env.reset()
    moves, outcome = [], 0.0
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            outcome += reward if agent == LEARNER else 0
            env.step(None)
            continue
        legal = np.flatnonzero(observation["action_mask"])
        action = luck.choice(legal)
        if agent == LEARNER:
            row = values[observation["observation"].tobytes()]
            if luck.random() >= exploring:
                action = legal[row[legal].argmax()]
            moves.append((row, action))
        env.step(action)
    for row, action in moves:
        row[action] += learning_rate * (outcome - row[action])
    return outcome


def share_won(exploring: float) -> float:
    return float(np.mean([episode(exploring, learning_rate=0) > 0 for _ in range(200)]))


if __name__ == "__main__":
    env.reset(seed=1)
    print(f"Playing at random, it wins {share_won(exploring=1):.0%}")
    for _ in range(1500):
        episode(exploring=0.1, learning_rate=0.2)
    print(f"After training, it wins {share_won(exploring=0):.0%}")
