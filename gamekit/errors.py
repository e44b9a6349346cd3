"""Every error that gamekit raises on purpose."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from gamekit.diagnostics import Diagnostic


class GamekitError(Exception):
    """The base of gamekit's errors. Its text never holds a game's secrets.

    The text may change between releases. `code` does not, so it is what a program should test.
    """

    code = "wrong-call"

    def __init__(self, *args: object, code: str | None = None) -> None:
        super().__init__(*args)
        self.code = code or self.code


class SpecError(GamekitError):
    """The rules, or the options given to them, cannot be used. `code` is the first mistake's."""

    def __init__(self, diagnostics: Diagnostic | Iterable[Diagnostic]) -> None:
        self.diagnostics = (
            (diagnostics,) if isinstance(diagnostics, Diagnostic) else tuple(diagnostics)
        )
        codes = (each.code for each in self.diagnostics if each.severity == "error")
        super().__init__(self.diagnostics, code=next(codes, None))

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class IllegalAction(GamekitError):
    """A move was refused. The state is as it was.

    `condition` is the spec's own `when`, `where` or `prefer` that failed, if it may be told.
    """

    code = "illegal-move"

    def __init__(self, *args: object, code: str | None = None, condition: str | None = None):
        super().__init__(*args, code=code)
        self.condition = condition


class RuleError(GamekitError):
    """The rules went wrong in play. The state is as it was before the move.

    `reproduction` holds the seed and the moves, and so every secret: it is for the host.
    """

    def __init__(self, diagnostic: Diagnostic, reproduction: dict[str, Any] | None = None) -> None:
        super().__init__(diagnostic, code=getattr(diagnostic, "code", None))
        self.diagnostic = diagnostic
        self.reproduction = reproduction or {}

    def __str__(self) -> str:
        return str(self.diagnostic)


class SaveError(GamekitError):
    """A save cannot be made or opened.

    If it is whole but does not fit the rules, `move` is the first move that does not, counted
    from 1 with 0 for the setup, `state` is the position before that move, and `reason` is the
    error that the move met.
    """

    code = "damaged-save"

    def __init__(
        self,
        message: str,
        *,
        code: str | None = None,
        move: int | None = None,
        state: Any = None,
        reason: GamekitError | None = None,
    ) -> None:
        super().__init__(message, code=code)
        self.move = move
        self.state = state
        self.reason = reason
