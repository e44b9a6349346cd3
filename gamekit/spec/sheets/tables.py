"""Opens a spreadsheet of any sort, and finds its headings and the rows under them."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from gamekit import limits
from gamekit.diagnostics import Source, Span
from gamekit.spec.decoding import open_source, read_bytes
from gamekit.spec.report import Report, quote
from gamekit.spec.sheets import csv_reader, workbook_reader
from gamekit.spec.sheets.cells import Record, Row, tidy
from gamekit.spec.sheets.columns import COMMON_HEADINGS
from gamekit.spec.tree import Map, Text

SUFFIXES = (".csv", ".tsv", ".txt", *workbook_reader.SUFFIXES)
_MOST_TITLE_ROWS = 30
_MOST_EMPTY_CELLS = 20


@dataclass
class Table:
    header: Row
    body: list[Row]
    # Of its sheet, in a workbook.
    title: str | None = None


def open_tables(path: Path, name: str, settings: Map, report: Report) -> Iterator[Table]:
    """At least one: a CSV file's table, the sheet that is named, or each sheet with headings."""
    named_at = settings["file"].span if "file" in settings else None
    told = [
        settings["columns"][key] for key in ("id", "name") if key in settings.get("columns", ())
    ]
    if not name.lower().endswith(workbook_reader.SUFFIXES):
        if "sheet" in settings:
            message = f"`{name}` is not a workbook, so it has no sheets"
            span = getattr(settings["sheet"], "span", None)
            report.error("unknown-sheet", message, span, "leave the sheet's name out")
        source = open_source(path, name, report, named_at)
        # The separator is the one that splits the row of headings.
        found = {
            separator: _headings((row for *_, row in csv_reader.records(source, separator)), told)
            for separator in csv_reader.SEPARATORS
        }
        separator = max(found, key=lambda each: found[each][0])
        if not any(found[separator][0]):
            _no_headings("", Span(source, 1, 1), told, report)
        yield _table(csv_reader.rows(source, separator, report), found[separator][1], None, report)
        return
    data = read_bytes(path, name, report, named_at, limits.MAX_WORKBOOK_BYTES)
    if len(data) > limits.MAX_WORKBOOK_BYTES:
        message = f"`{name}` is larger than {limits.MAX_WORKBOOK_BYTES:,} bytes"
        report.fail("too-large", message, named_at, "copy the cards to a workbook of their own")
    book, has_one = workbook_reader.Workbook(data, name, named_at, report), False
    for title in book.titles(settings.get("sheet")):
        grid = book.values(title)
        likeness, start = _headings(filter(any, grid), told)
        if any(likeness):
            has_one = True
            yield _table(book.rows(title, grid), start, title, report)
    if not has_one:
        where = f" in the sheet {quote(settings['sheet'])}" if "sheet" in settings else ""
        _no_headings(f"{where} in `{name}`", named_at or Span(Source(name, ""), 1, 1), told, report)


def _headings(rows: Iterable[Sequence[str]], told: list[Text]) -> tuple[tuple[bool, int], int]:
    """How like a row of headings the likeliest is, and which row that is."""
    sure = {tidy(each) or each for each in told} or {"id", "name"}
    best = (False, 0), 0
    for number, row in enumerate(itertools.islice(rows, _MOST_TITLE_ROWS)):
        cells = [cell.strip().lower() for cell in row[: limits.MAX_COLUMNS] if cell.strip()]
        tidied = {tidy(cell) or cell for cell in cells if told or not cell.startswith("#")}
        is_sure = not sure.isdisjoint(tidied if told else cells)
        if is_sure or not (told or tidied.isdisjoint(("id", "name", *COMMON_HEADINGS["name"]))):
            likeness = is_sure, len(cells) + ("id" in cells)
            best = max(best, (likeness, number), key=lambda each: each[0])
    return best


def _no_headings(where: str, span: Span, told: list[Text], report: Report) -> NoReturn:
    if told:
        message = f"no column{where} is headed {quote(told[0])}"
        report.fail("csv-header", message, told[0].span, "write the heading as the sheet has it")
    message = f"no row of headings with an `id` or a `name` column was found{where}"
    help = "head the column of names `Name`; or say which it is, under the sheet's `columns:`"
    report.fail("csv-header", message, span, help)


def _table(records: Iterator[Record], start: int, title: str | None, report: Report) -> Table:
    first = next(itertools.islice(records, start, None))
    header, body = _cells(first, limits.MAX_COLUMNS, report), []
    headings = header[: _width(first)]
    for record in records:
        width = _width(record)
        # The empty cells that come next are kept, for a message to point at.
        row = _cells(record, max(width, min(len(headings), width + _MOST_EMPTY_CELLS)), report)
        for cell in row[:width]:
            report.spend(len(cell), cell.span)
            # Written out as YAML, as in a save, a cell also has its heading for a key.
            if cell:
                report.spend(0, cell.span)
        # A table copied from Markdown brings its fence along.
        if row[:width] != headings and not row[0].startswith(("# ", "```")):
            body.append(row)
    return Table(header, body, title)


def _width(record: Record) -> int:
    """Up to its last cell that has something in it."""
    return "\0".join(record.values).rstrip("\0 \t\n").count("\0") + 1


def _cells(record: Record, count: int, report: Report) -> Row:
    row = list(itertools.islice(record.cells, min(count, limits.MAX_COLUMNS)))
    if _width(record) > limits.MAX_COLUMNS:
        report.fail(
            "too-large", f"this row has more than {limits.MAX_COLUMNS} columns", row[0].span
        )
    return row
