"""Optional dependencies."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from gamekit.errors import GamekitError


class MissingExtra(GamekitError, ImportError):
    code = "missing-extra"


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Put round the imports of an extra, so that a missing one says how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"this needs the `{extra}` extra, and `{error.name}` is not installed. "
            f'In the gamekit checkout, run: pip install ".[{extra}]"'
        ) from error
