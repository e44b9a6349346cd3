import gc
import os
import signal
import sys
import warnings


def run() -> None:
    """The command, in a process of its own, whose signals, streams and collector are ours."""
    # A `KeyboardInterrupt` in the middle of an import may be printed, or turned into another error.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(128 + signal.SIGINT))
    _replace_closed_streams()
    # A designer has no use for the line of ours that gave a warning.
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    # Loading a game makes many objects and little garbage.
    gc.set_threshold(400_000, 10, 10)
    from gamekit.cli import main

    try:
        main(when_imported=lambda: signal.signal(signal.SIGINT, usual))
    finally:
        # Python would otherwise search them all for cycles as it exits.
        gc.freeze()


def _replace_closed_streams() -> None:
    """In this order each takes its own number, which would otherwise go to some file of ours."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115


if __name__ == "__main__":
    run()
