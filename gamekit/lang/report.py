"""Collects a spec's mistakes, so that one run reports them all."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from gamekit.diagnostics import Diagnostic
from gamekit.errors import SpecError
from gamekit.model.place import Place
from gamekit.spec.tree import Text

_MOST_ERRORS = 100


class Mistake(Exception):
    """Gives up on one statement or declaration."""

    def __init__(self, code: str, message: str, where: Place | Text, help: str | None = None):
        place = where if isinstance(where, Place) else Place.of(where)
        self.diagnostic = Diagnostic(code, message, place.span, help)
        self.word = place.source.lstrip(".")


class AlreadyReported(Exception):
    """Gives up on something that depends on an earlier mistake."""


class Report:
    def __init__(self) -> None:
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.failures = 0
        # Names whose declarations failed. That they are unknown is no further mistake.
        self.broken: set[str] = set()

    def add(self, mistake: Mistake) -> None:
        self.failures += 1
        follows_on = mistake.diagnostic.code == "unknown-name" and mistake.word in self.broken
        if not follows_on and mistake.diagnostic not in self.errors:
            self.errors.append(mistake.diagnostic)
        if len(self.errors) >= _MOST_ERRORS:
            self.stop_if_wrong()

    def warn(self, code: str, message: str, place: Place, help: str | None = None) -> None:
        if len(self.warnings) < _MOST_ERRORS:
            self.warnings.append(Diagnostic(code, message, place.span, help, "warning"))

    @contextmanager
    def carrying_on(self, *declared: str) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.add(mistake)
            self.broken.update(declared)
        except AlreadyReported:
            self.failures += 1

    def stop_if_names_are_in_doubt(self) -> None:
        """Code cannot be checked without follow-on errors if a name may mean something else."""
        doubtful = ("duplicate-name", "reserved-name", "too-big")
        if any(error.code in doubtful for error in self.errors):
            self.stop_if_wrong()

    def stop_if_wrong(self) -> None:
        if self.errors:
            raise SpecError(in_order(self.errors))


def in_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return sorted(
        diagnostics, key=lambda d: (d.span.file, d.span.line, d.span.column) if d.span else ("",)
    )
