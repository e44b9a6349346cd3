"""Gamekit's locations as the protocol's ranges."""

from __future__ import annotations

from functools import cache

from lsprotocol import types
from pygls import uris

from gamekit.editor.positions import Location
from gamekit.editor.workspace import Workspace


class Ranges:
    """For one answer, during which no file changes."""

    def __init__(self, workspace: Workspace, known_uris: dict[str, str]) -> None:
        self.lines, self.known_uris = cache(workspace.lines), known_uris

    def range(self, at: Location) -> types.Range:
        lines = self.lines(at.path)
        line = max(0, min(at.line, len(lines.lines) - 1))
        start, end = (lines.to_editor(line, max(0, each)) for each in (at.start, at.end))
        return types.Range(types.Position(line, start), types.Position(line, end))

    def uri(self, path: str) -> str:
        """As the editor knows it, which may be by way of a link."""
        return self.known_uris.get(path) or uris.from_fs_path(path) or path

    def location(self, at: Location) -> types.Location:
        return types.Location(self.uri(at.path), self.range(at))
