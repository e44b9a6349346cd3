"""What a check raises."""

from __future__ import annotations

from gamekit.diagnostics import Diagnostic, Span


class Failure(AssertionError):
    """A game did not do what it should. It may name secrets, so it is for the author."""

    def __init__(
        self, diagnostic: Diagnostic, *more: Diagnostic, log: tuple[str, ...] = ()
    ) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic
        self.diagnostics = (diagnostic, *more)
        # The last things that happened.
        self.log = log

    def __str__(self) -> str:
        story = ["what led to it:", *(f"  {line}" for line in self.log)] if self.log else []
        return "\n".join([*map(str, self.diagnostics), *story])


def failure(code: str, message: str, span: Span | None, help: str | None = None) -> Failure:
    return Failure(Diagnostic(code, message, span, help))
