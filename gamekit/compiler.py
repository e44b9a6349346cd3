"""The compiler from end to end: a merged spec to a checked game, and that to a program."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from gamekit.check.declare.hooks import check_replacements
from gamekit.check.passes import Progress, check_game
from gamekit.check.report import Report
from gamekit.diagnostics import CODE_NOT_CHECKED, Diagnostic
from gamekit.errors import SpecError
from gamekit.library import LIBRARY
from gamekit.lower.program import lower_game
from gamekit.model.checked import CheckedGame
from gamekit.model.program import Program
from gamekit.spec.omissions import Omissions
from gamekit.spec.tree import Document, Map, Text


def check_document(
    document: Document,
    options: Mapping[str, Any],
    probes: Mapping[str, Text] | None = None,
    progress: Progress | None = None,
) -> CheckedGame:
    """`probes` are further formulas for the host to work out, as a test's expectations are."""
    report = Report()
    report.warnings += document.warnings
    check_replacements(document, report)
    with _within_the_stack(document.tree):
        game = check_game(document.tree, options, probes or {}, LIBRARY, report, progress)
    assert game
    # A game may mention a module's name by chance, and that part is then merged but not used.
    warnings = (
        each
        for each in game.warnings
        if not (each.code == "unused" and each.span and each.span.source in document.modules)
    )
    return replace(game, warnings=tuple(warnings))


def compile_document(
    document: Document, options: Mapping[str, Any], probes: Mapping[str, Text] | None = None
) -> Program:
    game = check_document(document, options, probes)
    with _within_the_stack(document.tree):
        return lower_game(game)


def check_rest(
    document: Document,
    omissions: Omissions,
    options: Mapping[str, Any],
    progress: Progress | None = None,
) -> None:
    """Raises the mistakes in what could be read of a faulty game."""
    tree, report = document.tree, Report(omissions)
    declared = tree.get("options", ())
    options = {n: v for n, v in options.items() if n in declared or not omissions.may_declare(n)}
    try:
        with _within_the_stack(tree):
            check_replacements(document, report)
            check_game(tree, options, {}, LIBRARY, report, progress)
    except SpecError as error:
        if report.has_given_up and not hasattr(error, "__notes__"):
            error.add_note(CODE_NOT_CHECKED)
        raise


@contextmanager
def _within_the_stack(tree: Map) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        message = "the rules are nested too deeply, counting the rules that they call"
        raise SpecError(Diagnostic("too-deep", message, tree.key("turn").span)) from None
