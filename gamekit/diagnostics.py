"""A diagnostic is data: a code, a place, a reason and a fix. It has one renderer."""

from __future__ import annotations

import bisect
import difflib
import functools
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

# A longer source line is shown as a window around the mistake.
_WIDEST_EXCERPT = 110
# How far from a misspelt word its near misses are sought, in letters of the names beside it.
_NEIGHBOURING_LETTERS = 500
# Programs rely on this code, but people would take it for a proof.
_SHOWN_AS = {"endless": "too-much-work"}
# The note on an error that may be followed by others once it is mended.
CODE_NOT_CHECKED = "the code has not been checked yet: mend this first"


@dataclass(frozen=True, eq=False)
class Source:
    """A file's name, as the user would write it, and its text with Unix line ends."""

    name: str
    text: str = field(repr=False)
    lines: tuple[str, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "lines", tuple(self.text.split("\n")))

    def cell(self, line: int, column: int) -> str | None:
        """What a spreadsheet calls the place, such as `Cards!D4`, if this is a workbook."""
        return None


@dataclass(frozen=True)
class Span:
    """A stretch of one line. Lines and columns count from 1."""

    source: Source
    line: int
    column: int
    length: int = 1

    @property
    def file(self) -> str:
        return self.source.name

    def __str__(self) -> str:
        cell = self.source.cell(self.line, self.column)
        return f"{self.file}:{cell}" if cell else f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Diagnostic:
    """One mistake, or one warning."""

    code: str
    message: str
    span: Span | None = None
    help: str | None = None
    severity: Literal["error", "warning"] = "error"

    def to_json(self) -> dict[str, object]:
        span = self.span
        cell = span and span.source.cell(span.line, span.column)
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "file": span.file if span else None,
            "line": span.line if span else None,
            "column": span.column if span else None,
            "length": span.length if span else None,
            "help": self.help,
            **({"cell": cell} if cell else {}),
        }

    def __str__(self) -> str:
        lines = [f"{self.severity}[{_SHOWN_AS.get(self.code, self.code)}]: {self.message}"]
        if self.span:
            lines += _excerpt(self.span)
        if self.help:
            lines.append(f"help: {self.help}")
        return "\n".join(map(printable, lines))


def _excerpt(span: Span) -> list[str]:
    gutter = " " * len(str(span.line))
    lines = [f"{gutter}--> {span}"]
    if not 0 < span.line <= len(span.source.lines):
        return lines
    text = span.source.lines[span.line - 1].replace("\t", " ")
    skipped = max(0, span.column - 1 - _WIDEST_EXCERPT // 2) if len(text) > _WIDEST_EXCERPT else 0
    text = text[skipped : skipped + _WIDEST_EXCERPT]
    start = span.column - 1 - skipped
    marked = max(1, _width(text[start : start + span.length]))
    return [
        *lines,
        f"{span.line} | {text}",
        f"{gutter} | {' ' * _width(text[:start])}{'^' * marked}",
    ]


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
    )


def printable(text: str) -> str:
    """The text without the control characters that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join("\ufffd" if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    reorders = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return reorders or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name of which the word is a near miss, if there is one."""
    by_folded, forwards, backwards = _sorted_names(tuple(known))
    word = word.casefold()[:80]
    # Comparing is slow. A slip leaves the start or the end of a name as it was, so of many names
    # only those that sort beside the word, from either end, are compared.
    reach = _NEIGHBOURING_LETTERS // max(len(word), 5)
    likely: Iterable[str] = forwards
    if len(forwards) > 4 * reach:
        start, end = bisect.bisect(forwards, word), bisect.bisect(backwards, word[::-1])
        likely = forwards[max(0, start - reach) : start + reach]
        likely += [name[::-1] for name in backwards[max(0, end - reach) : end + reach]]
    close = difflib.get_close_matches(word, likely, n=1, cutoff=0.7)
    return by_folded[close[0]] if close else None


@functools.lru_cache(maxsize=4)
def _sorted_names(names: tuple[str, ...]) -> tuple[dict[str, str], list[str], list[str]]:
    """Kept, because one spec may have many unknown names."""
    by_folded = {name.casefold(): str(name) for name in names}
    return by_folded, sorted(by_folded), sorted(name[::-1] for name in by_folded)


def suggest(word: str, known: Iterable[str]) -> str | None:
    """A "did you mean" line, if one of the known names is a near miss."""
    return did_you_mean(nearest(word, known))


def did_you_mean(name: str | None) -> str | None:
    return None if name is None else f"did you mean `{name}`?"


def listing(names: Iterable[str], most: int = 12) -> str:
    """Names quoted and joined for a message."""
    quoted = [f"`{name}`" for name in names]
    return ", ".join(quoted[:most]) + (", ..." if len(quoted) > most else "")
