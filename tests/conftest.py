import gc
from importlib.util import find_spec

import pytest

import gamekit

# OpenSpiel has no wheel for the newest Python.
collect_ignore = [] if find_spec("pyspiel") else ["adapters/test_openspiel.py"]


def pytest_collection_finish():
    # Compiling games makes many objects, and each collection would search all that pytest holds.
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


# A game of these is too long for every harness to play in `make test`.
LONG_GAMES = {
    "klondike",
    "duel",
    "deck_builder",
    "hex",
    "go",
    "chess",
    "backgammon",
    "hidden_army",
    "island",
    "landlord",
    "five_dice",
    "gin_rummy",
    "holdem",
    "drafting",
}
LONG_GAMES |= {spec.name for spec in gamekit.shipped() if spec.extends in LONG_GAMES}
ALWAYS_RUN = ("test_loads_without_a_warning", "test_replay", "test_perft", "test_decisions")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        given = item.callspec.params.values() if hasattr(item, "callspec") else ()
        is_long = any(isinstance(each, str) and each in LONG_GAMES for each in given)
        if is_long and not item.name.startswith(ALWAYS_RUN):
            item.add_marker(pytest.mark.slow)
