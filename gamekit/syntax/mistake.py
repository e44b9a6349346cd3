"""A mistake in a spec, as the passes raise it."""

from __future__ import annotations

from gamekit.diagnostics import Diagnostic
from gamekit.model.place import Place
from gamekit.spec.tree import Text


class Mistake(Exception):
    """Gives up on one statement or declaration."""

    def __init__(self, code: str, message: str, where: Place | Text, help: str | None = None):
        place = where if isinstance(where, Place) else Place.of(where)
        self.diagnostic = Diagnostic(code, message, place.span, help)
        self.place = place
        self.word = place.source.lstrip(".")
