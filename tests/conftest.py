import gc


def pytest_collection_finish():
    # Compiling games makes many objects, and each collection would search all that pytest holds.
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)
