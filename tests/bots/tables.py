"""Ways of playing that the bot tests share."""

import functools
import textwrap

import pytest

import gamekit
from gamekit import bots
from tests.state.small_games import GAMES, named

# One cache for the tests of states, bots and adapters, so that each game is compiled once.
load = named


def mostly_slow(*quick):
    """Every shipped game, with all but the named ones left to the slow run."""
    return [name if name in quick else pytest.param(name, marks=pytest.mark.slow) for name in GAMES]


@functools.cache
def spec(text):
    return gamekit.loads("gamekit: 1\nname: Test\n" + textwrap.dedent(text))


def position(game, *moves, seed=0):
    state = game.start(seed=seed)
    for move in moves:
        state.apply(move)
    return state


def choice(name, state, player=None, seed=0):
    player = state.to_move if player is None else player
    return bots.decide(bots.create(name, state.game, player=player, seed=seed), state, player).key


def choices(name, state, player=None):
    """What the bot chooses with any of several seeds."""
    return {choice(name, state, player, seed) for seed in range(8)}


def play(game, names, seed, most=None):
    """The state at the end, or after `most` moves, and the moves."""
    state, moves = game.start(len(names), seed=seed), []
    table = [bots.create(name, game, player=n, seed=seed) for n, name in enumerate(names)]
    while not state.is_over and len(moves) != most:
        moves.append(bots.decide(table[state.to_move], state))
        state.apply(moves[-1])
    return state, moves
