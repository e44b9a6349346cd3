"""What one reading has found wrong so far, and how much it has read."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from gamekit import limits
from gamekit.diagnostics import Diagnostic, Source, Span
from gamekit.errors import SpecError
from gamekit.spec.omissions import Omissions
from gamekit.spec.schemas import QuickCheck, Schema
from gamekit.spec.tree import Text


class Report:
    """Shared by all the files of a game, so that the limits hold for their sum."""

    def __init__(self, unsaved: Mapping[str, str] | None = None) -> None:
        """`unsaved` has an editor's text for a file, by its real path."""
        self.unsaved = unsaved or {}
        # Each file that was sought, by what messages call it, and each place that names a file.
        self.paths: dict[str, Path] = {}
        # An editor wants all of a module, and not only what the game mentions.
        self.keeps_modules_whole = False
        self.links: list[tuple[Span, Path]] = []
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.files: list[Path] = []
        self.modules: frozenset[Source] = frozenset()
        self.replacements: list[tuple[Text, Diagnostic]] = []
        self.omissions = Omissions()
        # Counts repeats too, so it tells whether a step went wrong.
        self.failures = 0
        self.bytes_read = 0
        self._values = 0
        self._characters = 0
        self._quick_checks: dict[int, QuickCheck] = {}

    @property
    def is_huge(self) -> bool:
        return self._values > limits.MAX_VALUES // 3

    def quick_check(self, schema: Schema) -> QuickCheck:
        """Kept for the whole reading, since every row of a table has the same schema."""
        if id(schema) not in self._quick_checks:
            self._quick_checks[id(schema)] = QuickCheck(schema)
        return self._quick_checks[id(schema)]

    def error(self, code: str, message: str, span: Span | None, help: str | None = None) -> None:
        self.add(Diagnostic(code, message, span, help))

    def add(self, error: Diagnostic) -> None:
        # An alias repeats its anchor's mistakes.
        if error not in self.errors:
            self.errors.append(error)
        self._count_failure()

    def _count_failure(self) -> None:
        self.failures += 1
        # One that is never shown costs as much to find as one that is.
        if self.failures - len(self.errors) >= 3 * limits.MAX_FILE_ERRORS:
            self.check()
        if len(self.errors) >= limits.MAX_FILE_ERRORS:
            last = Diagnostic("too-many-errors", f"stopped after {len(self.errors)} mistakes")
            raise SpecError([*self._in_order(), last])

    def warn(self, code: str, message: str, span: Span, help: str) -> None:
        if len(self.warnings) < limits.MAX_FILE_ERRORS:
            self.warnings.append(Diagnostic(code, message, span, help, "warning"))

    def fail(self, code: str, message: str, span: Span | None, help: str | None = None) -> NoReturn:
        """Stop at a mistake after which nothing more can be trusted."""
        self.error(code, message, span, help)
        raise self.refusal()

    def check(self) -> None:
        if self.errors:
            raise self.refusal()

    def refusal(self) -> SpecError:
        return SpecError(self._in_order())

    def unknown_target(self, message: str, name: Text, help: str | None = None) -> None:
        """A variant names what the game lacks, which is no mistake if it was only left out."""
        if any(map(self.omissions.may_declare, name.split(".")[-2:])):
            self._count_failure()
        else:
            self.error("unknown-target", message, name.span, help)

    def spend(self, characters: int, span: Span) -> None:
        """Count one value against the limits on a game's size."""
        self._values += 1
        self._characters += characters
        if self._values > limits.MAX_VALUES:
            most = f"{limits.MAX_VALUES:,} keys and values"
        elif self._characters > limits.MAX_CHARACTERS:
            most = f"{limits.MAX_CHARACTERS:,} characters"
        else:
            return
        self.fail(
            "too-large",
            f"the game's files hold more than {most}, counting each `*alias` in full",
            span,
            "use `count`, `numbered` or `combine` for many things that are alike",
        )

    def _in_order(self) -> list[Diagnostic]:
        files: dict[str, int] = {}

        def place(error: Diagnostic) -> tuple[int, int, int]:
            if error.span is None:
                return (-1, 0, 0)
            file = files.setdefault(error.span.file, len(files))
            return (file, error.span.line, error.span.column)

        return sorted(self.errors, key=place)


def quote(text: str) -> str:
    """A value as a message shows it: on one line, and not too long."""
    first, _, rest = text.strip().partition("\n")
    return f"`{first[:50]}...`" if rest or len(first) > 50 else f"`{first}`"
