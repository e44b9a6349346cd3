"""The library is a good guest in someone else's program."""

import copy
import gc
import pickle
import random
import subprocess
import sys
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import gamekit
from tests.state.small_games import SMALL, everything, named, play, played

IMPORTING = """
import gc, logging, os, random, signal, sys, threading, warnings

def global_state():
    return (
        random.getstate(), dict(os.environ), os.getcwd(), list(sys.path), sys.getrecursionlimit(),
        sys.excepthook, sys.stdout, list(warnings.filters), list(logging.root.handlers),
        logging.root.level, signal.getsignal(signal.SIGINT), threading.active_count(),
        gc.isenabled(), gc.get_threshold(),
    )

before = global_state()
import gamekit
state = gamekit.load("kuhn_poker").start()
state.apply(state.legal_actions()[0])
assert not {"gamekit.runtime.worlds", "gamekit.spec.sheets.tables"} & sys.modules.keys()
gamekit.restore(state.save()).determinize(0).view(0)
assert global_state() == before
unwanted = {"typer", "rich", "click", "starlette", "uvicorn", "wasmtime", "numpy", "pettingzoo",
    "pyspiel", "hypothesis", "dask", "gamekit.cli", "gamekit.web", "gamekit.adapters",
    "gamekit.lab", "gamekit.testing", "gamekit.present"}
assert not unwanted & sys.modules.keys(), unwanted & sys.modules.keys()
"""


def test_importing_and_playing_print_nothing_and_change_nothing():
    done = subprocess.run([sys.executable, "-c", IMPORTING], capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_eight_threads_load_and_play_at_once():
    def work(seed, shared):
        game = shared if seed % 2 else gamekit.loads(SMALL["traded hands"])
        state = game.start(seed=seed)
        for each in play(state, random.Random(seed), 12):
            each.determinize(seed % 3, seed=seed).view(0)
        return everything(gamekit.restore(state.save()))

    # A fresh game, so that the threads race to compile it.
    fresh, interval = gamekit.loads(SMALL["traded hands"]), sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(work, range(8), [fresh] * 8))
    finally:
        sys.setswitchinterval(interval)
    assert together == [work(seed, named("traded hands")) for seed in range(8)]


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def test_games_states_actions_and_events_pickle():
    game = gamekit.load("goofspiel", options={"cards": 5})
    assert pickled(game).describe() == game.describe()
    state = played(game.start(seed=1), random.Random(1), 3)
    twin, action = pickled(state), state.legal_actions()[0]
    assert everything(twin) == everything(state)
    assert (pickled(action), str(pickled(action))) == (action, str(action))
    twin.apply(pickled(action))
    state.apply(action)
    assert twin.save() == state.save()
    assert pickled(state.log(0)) == copy.deepcopy(state.log(0)) == state.log(0)


FAULTY = "gamekit: 1\nname: Faulty\nplayers: 1\ntable: {n: 0}\nturn: table.n = 1 / table.n\n"


@pytest.mark.parametrize(
    "fail",
    [
        lambda: gamekit.loads("gamekit: 1\nturn: nonsense"),
        lambda: gamekit.loads(FAULTY).start(),
        lambda: named("pig").start().apply("nonsense"),
        lambda: gamekit.restore(
            played(named("tic_tac_toe").start(), random.Random(1), 1).save(),
            game=named("connect_four"),
        ),
    ],
)
def test_errors_pickle(fail):
    with pytest.raises(gamekit.GamekitError) as caught:
        fail()
    error, twin = caught.value, pickled(caught.value)
    assert (type(twin), str(twin), vars(twin).keys()) == (
        type(error),
        str(error),
        vars(error).keys(),
    )
    assert getattr(twin, "move", None) == getattr(error, "move", None)


def test_a_game_and_all_its_states_can_be_freed():
    game = gamekit.loads(SMALL["peek"])
    played(game.start(), random.Random(1), 5).view(0)
    gone = weakref.ref(game._program)
    del game
    gc.collect()
    assert gone() is None


def test_a_viewed_game_stays_small():
    """The full count is in benchmarks/live_games.py. This holds the share of one game."""

    def live(seed):
        state = played(named("free_parking").start(4, seed=seed), random.Random(seed), 100)
        for player in range(4):
            state.view(player)
            state.log(player)
        return state

    # Code and common records are made once, for all games.
    live(1)
    tracemalloc.start()
    try:
        kept = live(1)
        gc.collect()
        size, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept.turn > 0
    assert size < 25_000
