"""Collects a spec's mistakes, so that one run reports them all."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from gamekit.diagnostics import Diagnostic
from gamekit.errors import SpecError
from gamekit.model.place import Place
from gamekit.spec.omissions import Omissions, words_of
from gamekit.syntax.mistake import Mistake

_MOST_ERRORS = 100
# These are wrong whatever the names in them mean.
_OF_FORM = ("syntax", "indent")
# Players and their pieces, which depend on how many can play.
_OF_A_PLAYER = re.compile(r"p[0-9]+(_.*)?")


class AlreadyReported(Exception):
    """Gives up on something that depends on an earlier mistake."""


class Report:
    def __init__(self, omissions: Omissions | None = None) -> None:
        """`omissions` are of what the reader left out of a faulty game."""
        self.omissions = omissions or Omissions()
        # The codes of the mistakes that may be due to that, and so are not told.
        self.held_back: list[str] = []
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.failures = 0
        # Names whose declarations failed. That they are unknown is no further mistake.
        self.broken: set[str] = set()

    @property
    def has_given_up(self) -> bool:
        # One that is held back costs as much to find as one that is told.
        return len(self.held_back) >= _MOST_ERRORS

    def add(self, mistake: Mistake) -> None:
        self.failures += 1
        if self.omissions and self._may_follow_on(mistake):
            self.held_back.append(mistake.diagnostic.code)
            if self.has_given_up:
                self.stop_if_wrong()
            return
        follows_on = mistake.diagnostic.code == "unknown-name" and mistake.word in self.broken
        if not follows_on and mistake.diagnostic not in self.errors:
            self.errors.append(mistake.diagnostic)
        # One that follows on or repeats is not told, but costs as much to find.
        if len(self.errors) >= _MOST_ERRORS or self.failures >= 10 * _MOST_ERRORS:
            self.stop_if_wrong()

    def is_omitted(self, name: str) -> bool:
        """Whether the thing is not as its author meant, so that no use of it can be judged."""
        return name in self.omissions.names

    def may_be_declared(self, word: str) -> bool:
        """Whether something that was left out may give the word a meaning."""
        omissions = self.omissions
        if not omissions:
            return False
        singulars = (word[:-1], word[:-2], word[:-3] + "y") if word.endswith("s") else ()
        return any(map(omissions.may_declare, (word, *singulars))) or bool(
            _OF_A_PLAYER.fullmatch(word)
        )

    def _may_follow_on(self, mistake: Mistake) -> bool:
        code, (text, start, end) = mistake.diagnostic.code, mistake.place
        if code == "unknown-name":
            return any(map(self.may_be_declared, words_of(mistake.word)))
        # Some words need the game to have a grid or a board, which may have been left out.
        if code == "misplaced" and self.omissions.may_declare_anything:
            return True
        line = text[text.rfind("\n", 0, start) + 1 : end] + text[end:].partition("\n")[0]
        return code not in _OF_FORM and not self.omissions.names.isdisjoint(words_of(line))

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

    def stop_if_names_are_unreliable(self) -> None:
        """Code cannot be checked without follow-on errors if a name may mean something else."""
        codes = {*self.held_back, *(error.code for error in self.errors)}
        if codes & {"duplicate-name", "reserved-name", "too-big"}:
            self.stop_if_wrong()

    def stop_if_wrong(self) -> None:
        if self.errors or self.held_back:
            self.stop()

    def stop(self) -> NoReturn:
        raise SpecError(in_order(self.errors))


def in_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return sorted(
        diagnostics, key=lambda d: (d.span.file, d.span.line, d.span.column) if d.span else ("",)
    )
