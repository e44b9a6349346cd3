"""What a check raises."""

from __future__ import annotations

from collections.abc import Sequence

from gamekit.diagnostics import Diagnostic, Span
from gamekit.spec import Text

ENGINE_FAULT = "no spec should be able to do this, so please report it as a fault in gamekit"


class Failure(AssertionError):
    """A game did not do what it should. It may name secrets, so it is for the author."""

    def __init__(
        self,
        diagnostic: Diagnostic,
        *more: Diagnostic,
        formula: Text | None = None,
        story: Sequence[str] = (),
    ) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic
        self.diagnostics = (diagnostic, *more)
        # The formula that is false, if that is what went wrong.
        self.formula = formula
        # Lines on the last things that happened.
        self.story = story

    def __str__(self) -> str:
        return "\n".join([*map(str, self.diagnostics), *self.story])


def failure(code: str, message: str, span: Span | None, help: str | None = None) -> Failure:
    return Failure(Diagnostic(code, message, span, help))
