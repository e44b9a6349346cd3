"""A Dask cluster as an executor. Dask plays a lost worker's chunks again on the others."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import Any, cast

from gamekit.errors import GamekitError
from gamekit.extras import needs
from gamekit.lab.plans import WrongCall

PATIENCE_SECONDS = 10
_WATCH_SECONDS = 0.25


class _ClusterExecutor(Executor):
    """Its futures always end. Dask's own executor can leave one open when the scheduler stops."""

    def __init__(self, client: Any, **placing: Any) -> None:
        # A client that connects again has a new link, and has forgotten its tasks.
        self._client, self._link = client, client.scheduler_comm
        self._placing = placing | {"pure": False}

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        self._check_link()
        task = self._client.submit(function, *args, **self._placing, **kwargs)
        return asyncio.run_coroutine_threadsafe(self._result(task), self._client.loop.asyncio_loop)

    def _check_link(self) -> None:
        if self._link is None or self._link.closed():
            raise BrokenExecutor("the scheduler stopped")

    async def _result(self, task: Any) -> Any:
        fetching = asyncio.ensure_future(task)
        try:
            while not fetching.done():
                self._check_link()
                await asyncio.wait([fetching], timeout=_WATCH_SECONDS)
            if fetching.exception() and task.status != "error":
                raise BrokenExecutor("a result was lost on its way") from fetching.exception()
            return fetching.result()
        finally:
            fetching.cancel()
            task.release()


def watched(executor: Any) -> Executor:
    """In place of a caller's Dask client, or of the executor that it gave."""
    # Dask has no public way from an executor to its client.
    client = getattr(executor, "_client", executor)
    if not hasattr(client, "scheduler_comm"):
        return cast(Executor, executor)
    return _ClusterExecutor(client, **getattr(executor, "_kwargs", {}))


@contextmanager
def _logs_held() -> Iterator[None]:
    """Dask and Tornado log tracebacks for what is reported here in a line."""
    before = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(before)


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, int]]:
    """The scheduler's executor, and how many threads its workers have."""
    if not address.strip():
        raise WrongCall("a cluster's address looks like `tcp://HOST:8786`")
    with needs("cluster"):
        import distributed
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except ValueError as error:
        raise WrongCall(f"`{address}` is not an address like `tcp://HOST:8786`") from error
    except OSError as error:
        hint = "start one with `dask scheduler`"
        raise GamekitError(
            f"no Dask scheduler answers at {address}: {hint}", code="cluster-failed"
        ) from error
    with _logs_held(), client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            hint = f"start one with `dask worker {address}`"
            raise GamekitError(
                f"the scheduler has no workers: {hint}", code="cluster-failed"
            ) from None
        _check_workers(client)
        try:
            yield _ClusterExecutor(client), sum(client.nthreads().values())
        except dask.KilledWorker as error:
            raise GamekitError(
                "workers keep dying on the same games: see their logs", code="cluster-failed"
            ) from error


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
            raise GamekitError(
                f"workers need gamekit {wanted}, and the one at {worker} has {has}",
                code="cluster-failed",
            )
