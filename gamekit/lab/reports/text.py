"""Draws a report as plain text: no markup, and no escape codes."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from typing import Any

from gamekit.diagnostics import printable
from gamekit.lab.reports.figures import percent
from gamekit.lab.reports.parts import Alert, Chart, Part, Report, Table, Verbatim

_INDENT = "  "
_LONGEST_BARS = 40


def as_text(report: Report, width: int = 80, bar: str = "#") -> str:
    lines = [report.title, *(x for part in report.opening for x in _lines(part, width, bar))]
    lines += ["", "In short"] if report.findings else []
    for finding in report.findings:
        lines += _wrapped(
            finding, width, initial_indent=f"{_INDENT}- ", subsequent_indent=2 * _INDENT
        )
    for heading, parts in report.sections.items():
        if body := [x for part in parts for x in _lines(part, width - len(_INDENT), bar)]:
            lines += ["", heading, *(_INDENT + line for line in body)]
    return "\n".join(printable(line).rstrip() for line in lines)


def _wrapped(text: str, width: int, **indents: Any) -> list[str]:
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False, **indents)


def _lines(part: Part, width: int, bar: str) -> Iterator[str]:
    if isinstance(part, str | Alert):
        text = part if isinstance(part, str) else f"! {part.text}"
        yield from _wrapped(text, width)
    elif isinstance(part, Verbatim):
        yield from (_INDENT + line for line in part.text.split("\n"))
    elif isinstance(part, Table):
        yield from _table(part)
    elif isinstance(part, Chart) and part.histogram_of:
        yield from _table(_histogram(part, bar), numbers=False)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _table(table: Table, numbers: bool = True) -> Iterator[str]:
    """Figures line up on the right. Names, and a last column of remarks, do so on the left."""
    rows = [[printable(cell) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        yield _INDENT + "  ".join(
            gap + cell if (n or not numbers) and table.headings[n] else cell + gap
            for n, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )


def _histogram(chart: Chart, bar: str) -> Table:
    tallest = max(value or 0 for series in chart.series for value in series.values) or 1
    room = _LONGEST_BARS // len(chart.series)
    rows = [[label] for label in chart.labels]
    for series in chart.series:
        for row, value in zip(rows, series.values, strict=True):
            row += [percent(value), bar * round((value or 0) / tallest * room)]
    names = [series.name for series in chart.series] if len(chart.series) > 1 else ["Games"]
    return Table([chart.histogram_of, *(heading for name in names for heading in (name, ""))], rows)
