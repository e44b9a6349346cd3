"""Every error that gamekit raises on purpose."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from gamekit.diagnostics import Diagnostic


class GamekitError(Exception):
    """The base of gamekit's errors. Its text never holds a game's secrets."""


class SpecError(GamekitError):
    """The rules, or the options given to them, cannot be used."""

    def __init__(self, diagnostics: Diagnostic | Iterable[Diagnostic]) -> None:
        self.diagnostics = (
            (diagnostics,) if isinstance(diagnostics, Diagnostic) else tuple(diagnostics)
        )
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class IllegalAction(GamekitError):
    """A move was refused. The state is as it was."""


class RuleError(GamekitError):
    """The rules went wrong in play. The state is as it was before the move.

    `reproduction` holds the seed and the moves, and so every secret: it is for the host.
    """

    def __init__(self, diagnostic: Diagnostic, reproduction: dict[str, Any] | None = None) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic
        self.reproduction = reproduction or {}

    def __str__(self) -> str:
        return str(self.diagnostic)


class SaveError(GamekitError):
    """A save cannot be made or opened.

    If it is whole but does not fit the rules, `move` is the first move that does not, counted
    from 1 with 0 for the setup, and `state` is the position before that move.
    """

    def __init__(self, message: str, *, move: int | None = None, state: Any = None) -> None:
        super().__init__(message)
        self.move = move
        self.state = state
