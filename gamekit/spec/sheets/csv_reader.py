"""The rows of a CSV file. The `csv` module splits them; this adds where each cell stands."""

from __future__ import annotations

import csv
import io
import itertools
from collections.abc import Iterator

from gamekit import limits
from gamekit.diagnostics import Source, Span
from gamekit.spec.report import Report
from gamekit.spec.sheets.cells import Record
from gamekit.spec.tree import Text

SEPARATORS = ",;\t|"


def records(source: Source, separator: str) -> Iterator[tuple[int, int, list[str]]]:
    """Each row that is not blank: the lines before it, the lines to its end, and its cells."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_FILE_BYTES))
    reader = csv.reader(io.StringIO(source.text), delimiter=separator, skipinitialspace=True)
    before = 0
    for values in reader:
        if values and "".join(values).strip():
            yield before, reader.line_num, values
        before = reader.line_num


def rows(source: Source, separator: str, report: Report) -> Iterator[Record]:
    def cells(before: int, end: int, values: list[str]) -> Iterator[Text]:
        pieces = iter("\n".join(source.lines[before:end]).split(separator))
        line, column = before + 1, 1
        for value in values:
            written = separator.join(itertools.islice(pieces, value.count(separator) + 1))
            yield _cell(value, written, Span(source, line, column), report)
            line += written.count("\n")
            column = len(written.rpartition("\n")[2]) + (2 if "\n" in written else column + 1)

    return (Record(each[2], cells(*each)) for each in records(source, separator))


def _cell(value: str, written: str, start: Span, report: Report) -> Text:
    bare, value = written.strip(" "), value.strip()
    column = start.column + len(written) - len(written.lstrip(" "))
    if bare.startswith('"'):
        if bare.endswith('"', 1) and bare[1:-1].replace('""', '"').strip() == value:
            column += 1
        elif bare.count('"') % 2 or "\n" in bare:
            help = 'close it, and write a quote inside a cell twice: ""'
            span = Span(start.source, start.line, column)
            report.fail("csv-quote", "this quote is never closed", span, help)
        else:
            # As in `"Lucky" Joe`, where the quotes belong to the text.
            value = bare.strip()
    length = max(1, len(value.partition("\n")[0]))
    return Text(value, Span(start.source, start.line, column, length))
