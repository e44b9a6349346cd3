"""`search` beside OpenSpiel's tree search, and beside the first release's."""

import io
import json
import os
import subprocess
import sys
import tarfile
import time
from pathlib import Path

import pyspiel

import gamekit
from gamekit import bots

CHECKOUT = Path(__file__).resolve().parents[1]
FIRST_RELEASE = "7f3837a"
# For a new process. It gives the CPU time of each decision, with compiling left out.
_SIMULATE = """
import json, sys, time
import gamekit
game, games = gamekit.load(sys.argv[1]), int(sys.argv[2])
gamekit.simulate(game, 1, bots="search:1", seed=0, jobs=1)
start = time.process_time()
result = gamekit.simulate(game, games, bots="search:200", seed=1, jobs=1)
print((time.process_time() - start) / games / result["decisions"]["mean"])
"""


def connect_four(iterations, simulations, games):
    """Games that `search` won and lost, with the seats rotated, and each side's CPU time a move."""
    ours, theirs = gamekit.load("connect_four"), pyspiel.load_game("connect_four")
    won = lost = 0
    seconds, moves = [0.0, 0.0], [0, 0]
    for seed in range(games):
        me, state, twin = seed % 2, ours.start(seed=seed), theirs.new_initial_state()
        bot = bots.create(f"search:{iterations}", ours, player=me, seed=seed)
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        # As in OpenSpiel's own example: it also proves wins and losses.
        rival = pyspiel.MCTSBot(theirs, rollouts, 2.0, simulations, 1000, True, seed, False)
        while not state.is_over:
            side, start = int(state.to_move != me), time.process_time()
            column = rival.step(twin) if side else bots.decide(bot, state).id
            seconds[side] += time.process_time() - start
            moves[side] += 1
            state.apply(f"drop {column + 1}")
            twin.apply_action(column)
        won += state.winners == [me]
        lost += state.winners == [1 - me]
    return won, lost, seconds[0] / moves[0], seconds[1] / moves[1]


def at_equal_time(iterations, games):
    """OpenSpiel counts simulations, so a few games find how many take as long as our move does."""
    simulations = iterations
    for _ in range(2):
        _, _, ours, theirs = connect_four(iterations, simulations, 6)
        simulations = round(simulations * ours / theirs)
    return connect_four(iterations, simulations, games)


def unpack_first_release(folder):
    """False if this is not a clone that has it."""
    try:
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=CHECKOUT)
    except (OSError, subprocess.CalledProcessError):
        return False
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return True


def decisions_a_second(checkout, name, games):
    command = [sys.executable, "-c", _SIMULATE, name, str(games)]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return 1 / json.loads(subprocess.check_output(command, cwd=checkout, env=environment))
