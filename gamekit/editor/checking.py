"""When each open file is checked: quickly at every edit, and in full once typing pauses."""

from __future__ import annotations

import asyncio
import copy
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from lsprotocol import types

from gamekit.editor.features.diagnostics import diagnostics
from gamekit.editor.features.ranges import Ranges
from gamekit.editor.positions import Location
from gamekit.editor.workspace import Workspace

Found = list[types.Diagnostic]

# Long enough for keystrokes that are waiting to be read first, so that only the last is checked.
_QUICK_AFTER_SECONDS = 0.003
_FULL_AFTER_SECONDS = 0.4

_log = logging.getLogger(__name__)


class Checking:
    def __init__(
        self, files: Workspace, uris: dict[str, str], publish: Callable[[str, Found], None]
    ) -> None:
        self.files, self.uris, self.publish = files, uris, publish
        # The files that await each check, the most urgent last; and what was last told of them.
        self.quick: dict[str, None] = {}
        self.full: dict[str, tuple[Found, Found]] = {}
        # What only the full check found in a file, and the file's lines then.
        self.late: dict[str, tuple[Found, list[str]]] = {}
        self.task: asyncio.Task[None] | None = None
        self.thread = ThreadPoolExecutor(1)

    def refresh(self, changed: str | None = None) -> None:
        """Checks the file that changed, and then each open one that needs it."""
        for path in self.uris:
            if not self.files.is_current(path) and self.files.is_ours(path):
                self.quick.setdefault(path)
        if changed in self.uris:
            self.quick[changed] = self.quick.pop(changed, None)
        if self.task:
            self.task.cancel()
        self.task = asyncio.create_task(self.work())

    async def work(self) -> None:
        while self.quick:
            await asyncio.sleep(_QUICK_AFTER_SECONDS)
            if (path := self.quick.popitem()[0]) in self.uris:
                self.check_quickly(path)
        await asyncio.sleep(_FULL_AFTER_SECONDS)
        for path, (quick, told) in list(self.full.items()):
            if path in self.uris:
                files, loop = self.files.trial({}, "compile"), asyncio.get_running_loop()
                found = await loop.run_in_executor(self.thread, self.found, files, path)
                late = [each for each in found if each not in quick]
                self.late[path] = late, files.lines(path).lines
                if quick + late != told:
                    self.publish(path, quick + late)
            del self.full[path]

    def check_quickly(self, path: str) -> None:
        found = told = self.found(self.files, path)
        self.full.pop(path, None)
        is_sound = all(each.severity == types.DiagnosticSeverity.Warning for each in found)
        if is_sound and self.files.is_ours(path):
            told = [*found, *self.still_standing(path)]
            self.full[path] = found, told
        self.publish(path, told)

    def still_standing(self, path: str) -> Iterator[types.Diagnostic]:
        """What the last full check found on lines that are as they were, so as not to flicker."""
        late, before = self.late.get(path, ([], []))
        lines = self.files.lines(path).lines
        for each in late:
            start, end = each.range.start, each.range.end
            for line in dict.fromkeys((start.line, start.line + len(lines) - len(before))):
                if 0 <= line < len(lines) and lines[line] == before[start.line]:
                    ends = (types.Position(line, at.character) for at in (start, end))
                    moved = copy.copy(each)
                    moved.range = types.Range(*ends)
                    yield moved
                    break

    def found(self, files: Workspace, path: str) -> Found:
        ranges = Ranges(files, self.uris)
        try:
            return diagnostics(files, path, ranges) if files.is_ours(path) else []
        except Exception as error:
            _log.exception("could not check %s", path)
            message = (
                f"gamekit itself went wrong: {type(error).__name__}: {error}\nplease report it"
            )
            at = ranges.range(Location(path, 0, 0, 0))
            return [types.Diagnostic(at, message, source="gamekit", code="internal-error")]
