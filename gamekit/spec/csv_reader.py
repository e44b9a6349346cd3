"""Cards or spaces from a table, as a spreadsheet saves it.

The `csv` module does not say where a cell stands, so cells are split here.
"""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from gamekit import limits
from gamekit.diagnostics import Source, Span, suggest
from gamekit.spec import schemas, validation
from gamekit.spec.report import Report, quote
from gamekit.spec.tree import Cell, Map, Text

Row = list[Text]

_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 30
# Enough to tell a column of numbers.
_SAMPLE_ROWS = 50
_TEXT_COLUMNS = ("name", "about", "do")
_TOTALS = ("total", "totals", "sum", "grand_total", "subtotal")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_EXPONENT = re.compile(r"-?[0-9](\.[0-9]+)?[eE]\+[0-9]{1,2}")
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?) (?:
        (?P<plain>[0-9]+) (?:[.,]00?)?
      | (?P<spaced>[0-9]{1,3} (?:[ '’][0-9]{3})+) (?:[.,]00?)?
      # A lone group, as in 1,000, could as well be a fraction.
      | (?P<commas>[0-9]{1,3} (?:(?:,[0-9]{3}){2,} | (?:,[0-9]{3})+ \.00?))
      | (?P<dots>[0-9]{1,3} (?:(?:\.[0-9]{3}){2,} | (?:\.[0-9]{3})+ ,00?))
    )""",
    re.VERBOSE,
)


class Known:
    """The names that a file's tables may refer to, and the one that each tidied name stands for."""

    def __init__(self, declared: Iterable[str]) -> None:
        self.names = set(declared)
        self.spellings = {_tidy(name): name for name in sorted(self.names)}


def read_items(source: Source, known: Known, report: Report) -> Map:
    """The rows by name. Headings and cells take the spelling of a `known` name like them."""
    separator, start = _find_header(source, report)
    rows = itertools.islice(_rows(source, separator, report), start, None)
    header = next(rows)
    table = _Table(header, known, report)
    body = [row for row in rows if not _is_comment(row) and row != header]
    return table.items(body)


def _tidy(text: str) -> str:
    """The name that a heading or a title stands for: `Bo Peep` is `bo_peep`."""
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", text[:200]))
    letters = (char if f"_{char}".isidentifier() else " " for char in text)
    return "_".join("".join(letters).lower().split())


def _is_comment(row: Row) -> bool:
    # A table copied from Markdown brings its fence along.
    return row[0].startswith(("# ", "```"))


def _find_header(source: Source, report: Report) -> tuple[str, int]:
    """The separator and the row that give the most headings, one of them `id` or `name`."""
    best = (0, ",", 0)
    for separator in _SEPARATORS:
        rows = itertools.islice(_rows(source, separator, None), _MOST_TITLE_ROWS)
        for number, row in enumerate(rows):
            headings = [cell.lower() for cell in row if cell]
            if "id" in headings or "name" in headings:
                score = len(headings) + ("id" in headings)
                best = max(best, (score, separator, number), key=lambda found: found[0])
    if not best[0]:
        report.fail(
            "csv-header",
            "no row of headings with an `id` or a `name` column was found",
            Span(source, 1, 1),
            "start with a row such as `id,kind,count`",
        )
    return best[1:]


def _rows(source: Source, separator: str, report: Report | None) -> Iterator[Row]:
    """The rows that are not blank. Without a report, mistakes are passed over."""
    cell = re.compile(rf' *(?:"((?:[^"]|"")*+)" *(?=[{separator}\n])|([^{separator}\n]*))')
    blank = re.compile(rf"(?:[{separator} \t]*+\n)*+")
    padding = re.compile(rf"[{separator} \t]*+")
    text, at, line = source.text + "\n", 0, 1
    while True:
        skipped = blank.match(text, at)
        assert skipped
        line += text.count("\n", at, skipped.end())
        at = line_start = skipped.end()
        if at >= len(text):
            return
        row: Row = []
        # Where the next thing that is not an empty cell stands.
        filled = -1
        while True:
            found = cell.match(text, at)
            assert found
            is_quoted = found[1] is not None
            value = found[1].replace('""', '"') if is_quoted else found[2]
            column = found.start(1 if is_quoted else 2) - line_start + 1
            span = Span(source, line, column, max(1, len(value.strip().partition("\n")[0])))
            row.append(Text(value.strip(), span))
            if report:
                report.spend(len(value), span)
                # Written out as YAML, as in a save, a cell also has its heading for a key.
                if value:
                    report.spend(0, span)
                if not is_quoted and value.startswith('"') and value.count('"') % 2:
                    help = 'close it, and write a quote inside a cell twice: ""'
                    report.fail("csv-quote", "this quote is never closed", span, help)
            if "\n" in value:
                line += value.count("\n")
                line_start = text.rindex("\n", at, found.end()) + 1
            if filled < found.end() and (gap := padding.match(text, found.end())):
                filled = gap.end()
            if text[filled] == "\n":
                at, line = filled + 1, line + 1
                break
            if len(row) >= limits.MAX_COLUMNS:
                if report:
                    message = f"this row has more than {limits.MAX_COLUMNS} columns"
                    report.fail("too-large", message, span)
                return
            at = found.end() + 1
        if any(row):
            yield row
        elif not report and line > limits.MAX_COLUMNS:
            return


class _Table:
    def __init__(self, header: Row, known: Known, report: Report) -> None:
        self.report = report
        self.schema = schemas.part("item")
        self.declared, self.spellings = known.names, known.spellings
        self.header = header
        # None marks a column of notes.
        self.columns: dict[int, str | None] = {}
        self.bad_columns: set[str] = set()
        self.number_columns: set[str] = set()
        for number, cell in enumerate(header):
            if cell:
                self.columns[number] = None if cell.startswith("#") else self.heading(cell)

    def heading(self, cell: Text) -> str | None:
        name = _tidy(cell)
        if name != "id" and name not in self.schema["properties"]:
            name = str(cell) if cell in self.declared else self.spellings.get(name, name)
        if name in self.columns.values():
            message = f"there are two columns called {quote(name)}"
            self.report.error("duplicate-key", message, cell.span, "rename or delete one")
        elif not name.isidentifier() or name in ("fields", "state"):
            message = f"{quote(cell)} cannot be a column's heading"
            help = "use a field's name; or start it with `#` to have the column ignored"
            self.report.error("csv-header", message, cell.span, help)
        else:
            return name
        # Which field the column gives is not known.
        self.report.omissions.may_declare_anything = True
        return None

    def items(self, body: list[Row]) -> Map:
        named: dict[str, tuple[Text, dict[str, Text]]] = {}
        failures = self.report.failures
        for row in body:
            cells = self.cells(row)
            if cells is None or (name := self.identify(cells, row)) is None:
                continue
            if name in named:
                message = f"{quote(name)} is already on line {named[name][0].span.line}"
                help = "give each row its own `id`; for copies of a card, use a `count` column"
                self.report.error("duplicate-key", message, name.span, help)
            elif row is body[-1] and name.lower() in _TOTALS:
                message = "this last row looks like a sum, not a card or a space"
                self.report.error("csv-row", message, name.span, "delete it, or give it another id")
            elif row is body[-1] and self.is_footnote(body):
                message = "this last row looks like a note, not a card or a space"
                help = "start a note with `# `; or delete the empty rows above it"
                self.report.error("csv-row", message, name.span, help)
            else:
                named[name] = (name, cells)
        if not body:
            self.report.error(
                "csv-row", "there are no rows under these headings", self.header[0].span
            )
            self.report.omissions.may_declare_anything = True
        if self.report.failures > failures:
            self.note_omitted_rows(body, {name.span.line for name, _ in named.values()})
        for each in reversed(named):
            self.spellings.setdefault(_tidy(each), str(each))
        self.declared.update(named)
        self.number_columns = {
            column
            for _, cells in itertools.islice(named.values(), _SAMPLE_ROWS)
            for column, cell in cells.items()
            if column not in _TEXT_COLUMNS and _number(cell) is not None
        }
        return Map((name, self.item(name, cells)) for name, cells in named.values())

    def note_omitted_rows(self, body: list[Row], kept: set[int]) -> None:
        """The rows that were left out may be the only ones with their names or their kinds."""
        omissions = self.report.omissions
        for row in body:
            if kept.isdisjoint(cell.span.line for cell in row):
                for number, cell in enumerate(row):
                    if cell:
                        omissions.add(cell)
                        omissions.add(self.columns.get(number))
                        omissions.add(self.name(cell))
                # With no name written, it may have been meant to have any.
                given = {self.columns.get(number) for number, cell in enumerate(row) if cell}
                omissions.may_declare_anything |= not given & {"id", "name"}

    def is_footnote(self, body: list[Row]) -> bool:
        """Any words make a `name`, so a lone cell set apart from full rows is in doubt."""
        if len(body) < 2 or "id" in self.columns.values():
            return False
        above, last = body[-2:]
        is_apart = last[0].span.line > above[-1].span.line + above[-1].count("\n") + 1
        return is_apart and sum(map(bool, last)) == 1 < sum(map(bool, above))

    def cells(self, row: Row) -> dict[str, Text] | None:
        cells = {}
        for number, cell in enumerate(row):
            if cell and number not in self.columns:
                help = "give the column a heading; or put quotes round a cell with a comma in it"
                self.report.error("csv-row", f"{quote(cell)} is under no heading", cell.span, help)
                return None
            if cell and (column := self.columns[number]):
                cells[column] = cell
        return cells or None

    def identify(self, cells: dict[str, Text], row: Row) -> Text | None:
        given = cells.pop("id", None)
        if given is None and "name" in cells:
            given = Text(_tidy(cells["name"]) or cells["name"], cells["name"].span)
            if given == cells["name"]:
                del cells["name"]
        if given is None:
            self.report.error("csv-row", "this row has no `id` or `name`", row[0].span)
        elif not given.isidentifier() or len(given) > 100:
            message = f"{quote(given)} cannot be the id of a card or a space"
            help = "an `id` is letters, digits and `_`, with no digit first; start a note with `# `"
            self.report.error("bad-name", message, given.span, help)
        else:
            return Cell(given, given.span)
        return None

    def item(self, name: Text, cells: dict[str, Text]) -> Map | None:
        item = Map()
        for column, cell in cells.items():
            key = Cell(column, cell.span)
            item[key] = self.value(column, cell)
            is_known = column in self.schema["properties"] or column in self.declared
            if not isinstance(item[key], str) or item[key].isidentifier():
                continue
            if not is_known:
                self.not_a_field(column, cell)
                item.mark_faulty(column, item.pop(key))
            # What starts like a number gets more exact advice from validation.
            elif column in self.number_columns and not re.match(r"\W{0,3}\d", cell):
                message = f"{quote(column)} is a column of numbers, but this cell is {quote(cell)}"
                help = "write a whole number, or leave the cell empty"
                self.report.error("wrong-value", message, cell.span, help)
                item.mark_faulty(column, item.pop(key))
        validation.check(item, self.schema, name, self.report)
        return item if item or item.faulty else None

    def not_a_field(self, column: str, cell: Text) -> None:
        """A column of prose is one mistake, however many rows it has."""
        if column not in self.bad_columns:
            self.bad_columns.add(column)
            message = (
                f"{quote(column)} is no field of a kind, and {quote(cell)} is no field's value"
            )
            near = suggest(column, [*self.schema["properties"], *self.declared])
            help = "head the column `about`, or start its heading with `#` to have it ignored"
            self.report.error("csv-header", message, cell.span, near or help)

    def value(self, column: str, cell: Text) -> Any:
        if column in _TEXT_COLUMNS:
            return cell
        if column == "combine":
            return [self.name(Text(word, cell.span)) for word in re.findall(r"[^\s,;]+", cell)]
        if (number := _number(cell)) is not None:
            return number
        if cell.lower() in _TRUTHS and cell.lower() not in self.spellings:
            return _TRUTHS[cell.lower()]
        return self.name(cell)

    def name(self, cell: Text) -> Text:
        if cell in self.declared:
            return cell
        return Cell(self.spellings.get(_tidy(cell), cell), cell.span)


def _number(cell: str) -> int | None:
    if len(cell) > 40:
        return None
    wide = (char for char in cell if unicodedata.category(char) != "Sc")
    text = "".join(str(unicodedata.decimal(char, char)) for char in wide)
    text = re.sub("^([-−–]) *", "-", text.strip().removeprefix("'"))
    # Accountants put a debt in brackets.
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1].strip()
    if _EXPONENT.fullmatch(text):
        number = Fraction(text)
        return int(number) if number.denominator == 1 else None
    found = _NUMBER.fullmatch(text)
    if not found:
        return None
    digits = found["plain"] or found["spaced"] or found["commas"] or found["dots"]
    return int(found["sign"] + re.sub(r"[.,]00?$|[^0-9]", "", digits))
