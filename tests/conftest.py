import gc
from importlib.util import find_spec

# OpenSpiel has no wheel for the newest Python.
collect_ignore = [] if find_spec("pyspiel") else ["adapters/test_openspiel.py"]


def pytest_collection_finish():
    # Compiling games makes many objects, and each collection would search all that pytest holds.
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)
