"""Where a character stands: in a YAML string, in the file as gamekit reads it, and in an editor."""

from __future__ import annotations

import bisect
import difflib
import itertools
import re
from typing import NamedTuple

from gamekit.spec.decoding import clean_text

_LINE_END = re.compile(r"\r\n?|\n")
# Comparing takes quadratic time, and nobody reads a longer line.
_LONGEST_COMPARED = 2_000


class Location(NamedTuple):
    """A stretch of a line as gamekit reads it, counted from 0."""

    path: str
    line: int
    start: int
    end: int


def with_unix_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


class Lines:
    """An editor's text. Gamekit reads it with accents composed and invisible marks dropped."""

    def __init__(self, text: str, encoding: str = "utf-16") -> None:
        self.lines, self.encoding = _LINE_END.split(text), encoding
        self.known: dict[int, list[int] | None] = {}

    def to_editor(self, line: int, column: int) -> int:
        columns = self.columns(line)
        if columns is None:
            return min(column, len(self.lines[line]) if 0 <= line < len(self.lines) else 0)
        return columns[min(column, len(columns) - 1)]

    def from_editor(self, line: int, character: int) -> int:
        columns = self.columns(line)
        if columns is None:
            return self.to_editor(line, character)
        return max(0, bisect.bisect_right(columns, character) - 1)

    def columns(self, line: int) -> list[int] | None:
        """The editor's column for each of gamekit's, unless they are the same."""
        if not 0 <= line < len(self.lines) or (written := self.lines[line]).isascii():
            return None
        if line not in self.known:
            units = [0, *itertools.accumulate(map(self.width, written))]
            self.known[line] = [units[each] for each in _origins(written)]
        return self.known[line]

    def width(self, char: str) -> int:
        if self.encoding == "utf-8":
            return len(char.encode("utf-8", "replace"))
        return 2 if self.encoding == "utf-16" and ord(char) > 0xFFFF else 1


def _origins(written: str) -> list[int]:
    """Where each character that is read, and the end of the line, stands in what is written."""
    read = clean_text(written)
    if read == written or len(written) > _LONGEST_COMPARED:
        return list(range(len(written) + 1))
    origins: list[int] = []
    changes = difflib.SequenceMatcher(None, read, written, autojunk=False).get_opcodes()
    for _, start, end, first, last in changes:
        origins += (min(first + n, last) for n in range(end - start))
    return [*origins, len(written)]
