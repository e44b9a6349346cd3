"""The mistakes in a file, as `gamekit check` tells them, and the fixes that their help offers."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lsprotocol import types

from gamekit.diagnostics import Diagnostic
from gamekit.editor.analysis import BARE_GAME, YAML, Analysis
from gamekit.editor.features.ranges import Ranges
from gamekit.editor.positions import Location
from gamekit.editor.workspace import Workspace

_OFFER = re.compile(r"(?:^did you mean|^write|^say whose:|: try) `([\w.-]+)`(?:\?|$)")
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def diagnostics(workspace: Workspace, path: str, ranges: Ranges) -> list[types.Diagnostic]:
    analysis = workspace.analysis(path)
    found = []
    for each in _of_a_module(analysis, workspace) if analysis.host else analysis.diagnostics:
        at = analysis.location(each.span) if each.span else Location(path, 0, 0, 0)
        message = each.message + (f"\n{each.help}" if each.help else "")
        related = None
        if at.path != path:
            assert each.span
            if each.severity == "warning" and _is_its_own(each, at, workspace):
                continue
            related = [types.DiagnosticRelatedInformation(ranges.location(at), each.message)]
            place = str(each.span).replace(each.span.file, os.path.basename(each.span.file))
            message, at = f"{place}: {message}", _way_to(at.path, analysis)
        found.append(
            types.Diagnostic(
                ranges.range(at),
                message,
                severity=_SEVERITIES[each.severity],
                code=each.code,
                source="gamekit",
                related_information=related,
            )
        )
    return found


def _of_a_module(analysis: Analysis, workspace: Workspace) -> Iterator[Diagnostic]:
    """Its own mistakes. Code that its game does not use may be meant for another game."""
    assert analysis.host
    game = None if analysis.host == BARE_GAME else workspace.analysis(analysis.host)
    told = {game.location(each.span) for each in game.diagnostics if each.span} if game else set()
    for each in analysis.diagnostics:
        if not each.span or (at := analysis.location(each.span)).path != analysis.path:
            continue
        if at in told or each.code not in ("unknown-name", "unused"):
            yield each
        elif game and each.code == "unknown-name":
            note = f"{each.message} in {os.path.basename(game.path)}, which does not use this part"
            yield replace(each, message=note, severity="warning")


def _is_its_own(warning: Diagnostic, at: Location, workspace: Workspace) -> bool:
    """Whether another file has the warning without this one, which then need not repeat it."""
    if not at.path.lower().endswith(YAML):
        return False
    other = workspace.analysis(at.path)
    return any(
        each.span and other.location(each.span) == at and each.code == warning.code
        for each in other.diagnostics
    )


def _way_to(path: str, analysis: Analysis) -> Location:
    """The place in the analysed file that names another, or that leads to it."""
    named_at = {target: analysis.location(span) for span, target in reversed(analysis.links)}
    while at := named_at.pop(path, None):
        if at.path == analysis.path:
            return at
        path = at.path
    return Location(analysis.path, 0, 0, 0)


def quick_fixes(
    workspace: Workspace, path: str, within: types.Range, ranges: Ranges
) -> Iterator[types.CodeAction]:
    analysis = workspace.analysis(path)
    told: Sequence[types.Diagnostic] = diagnostics(workspace, path, ranges)
    for each in analysis.diagnostics:
        offer = _OFFER.search(each.help or "")
        if not offer or not each.span:
            continue
        at = analysis.location(each.span)
        if at.path != path or not within.start.line <= at.line <= within.end.line:
            continue
        shown = [one for one in told if (one.range, one.code) == (ranges.range(at), each.code)]
        if not shown:
            continue
        # The mark may take in a dot or braces, which stay.
        written = each.span.source.lines[at.line][at.start : at.end]
        start = at.start + len(written) - len(written.lstrip(".{ "))
        edit = at._replace(start=start, end=start + len(written.strip(".{} ")))
        changes = {ranges.uri(path): [types.TextEdit(ranges.range(edit), offer[1])]}
        yield types.CodeAction(
            f"Change to `{offer[1]}`",
            kind=types.CodeActionKind.QuickFix,
            diagnostics=shown,
            is_preferred=True,
            edit=types.WorkspaceEdit(changes),
        )
