"""Loops that step games with observations and masks, as a learner does. Each counts decisions."""

import random
import time

import numpy as np

import gamekit
from gamekit.adapters.batch import Batch

SIZE = 1_024


class Stopwatch:
    """CPU time, less what choosing the moves takes. That is the learner's work, on either side."""

    def __init__(self):
        self.left_out = 0.0

    def __call__(self):
        return time.process_time() - self.left_out

    def any_legal(self, mask, luck):
        start = time.process_time()
        ids = (luck.integers(1, 2**15, mask.shape, np.int16) * mask).argmax(axis=1)
        self.left_out += time.process_time() - start
        return ids


def gamekit_batch(name, players, clock):
    batch, luck = Batch(gamekit.load(name), SIZE, players, seed=1), np.random.default_rng(1)
    batch.reset()

    def play(steps):
        for _ in range(steps):
            batch.step(clock.any_legal(batch.mask, luck))
        return steps * SIZE

    # The games start together, and take a while to spread over all the stages of play.
    play(150)
    return play


def open_spiel_steps(game):
    """A game without an observation tensor gives its information state."""
    has_one = game.get_type().provides_observation_tensor
    choice = random.Random(1).choice

    def play(games):
        decisions = 0
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                if not state.is_chance_node():
                    state.observation_tensor() if has_one else state.information_state_tensor()
                    state.legal_actions_mask()
                    decisions += 1
                state.apply_action(choice(state.legal_actions()))
        return decisions

    return play


def pgx_batch(name, clock):
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, luck = pgx.make(name), np.random.default_rng(1)
    step = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    keys = jax.random.split(jax.random.PRNGKey(1), SIZE)
    state = jax.jit(jax.vmap(env.init))(keys)

    def play(steps):
        nonlocal state
        for _ in range(steps):
            ids = clock.any_legal(np.asarray(state.legal_action_mask), luck)
            state = jax.block_until_ready(step(state, ids, keys))
        return steps * SIZE

    play(150)
    return play
