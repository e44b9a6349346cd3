"""A Dask cluster as an executor. Dask plays a lost worker's chunks again on the others."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from gamekit.errors import GamekitError
from gamekit.extras import needs
from gamekit.lab.plans import WrongCall

PATIENCE_SECONDS = 10


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, int]]:
    """The scheduler's executor, and how many threads its workers have."""
    if not address.strip():
        raise WrongCall("a cluster's address looks like `tcp://HOST:8786`")
    with needs("cluster"):
        import distributed
    dask: Any = distributed
    # Dask logs tracebacks for what is reported here in a line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = dask.Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except ValueError as error:
        raise WrongCall(f"`{address}` is not an address like `tcp://HOST:8786`") from error
    except OSError as error:
        hint = "start one with `dask scheduler`"
        raise GamekitError(f"no Dask scheduler answers at {address}: {hint}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            hint = f"start one with `dask worker {address}`"
            raise GamekitError(f"the scheduler has no workers: {hint}") from None
        _check_workers(client)
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except dask.KilledWorker as error:
            raise GamekitError("workers keep dying on the same games: see their logs") from error


def _check_workers(client: Any) -> None:
    """Another version could play other games from the same seeds."""
    from importlib.metadata import version

    def installed() -> str | None:
        from importlib import metadata

        try:
            return metadata.version("gamekit-rules")
        except metadata.PackageNotFoundError:
            return None

    try:
        wanted = version("gamekit-rules")
    except ModuleNotFoundError:
        return
    for worker, found in client.run(installed, on_error="ignore").items():
        if found != wanted:
            has = f"version {found}" if found else "none"
            raise GamekitError(f"workers need gamekit {wanted}, and the one at {worker} has {has}")
