import gc

from gamekit.cli import main


def run() -> None:
    """The command, in a process of its own, where the garbage collector is ours to tune."""
    # Loading a game makes many objects and little garbage.
    gc.set_threshold(50_000, 10, 10)
    try:
        main()
    finally:
        # Python would otherwise search them all for cycles as it exits.
        gc.freeze()


if __name__ == "__main__":
    run()
