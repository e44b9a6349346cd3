"""Turns a table's rows into the entries that the spec could have had in their place."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gamekit.spec import schemas, validation
from gamekit.spec.report import Report, quote
from gamekit.spec.sheets.cells import DASH, FAILED_FORMULA, TRUTHS, Row, number, prefixed, tidy
from gamekit.spec.sheets.columns import Columns
from gamekit.spec.sheets.declared import Declared
from gamekit.spec.sheets.tables import Table
from gamekit.spec.sheets.workbook_reader import NOT_CALCULATED
from gamekit.spec.tree import Cell, Map, Text

# Enough to tell a column of numbers.
_SAMPLE_ROWS = 50
_TEXT_COLUMNS = ("name", "about", "do")
TOTALS = ("total", "totals", "sum", "grand_total", "subtotal")
# Between the things of a list. A bare comma between digits is part of a number.
_BETWEEN = re.compile(r" ?[;\n] ?|, |(?<!\d),|,(?!\d)")
_LONGEST_ID = 100

Cells = dict[str, Text]


class Blank(NamedTuple):
    """A cell that is empty or has a dash. What that means depends on the row's kind."""

    item: Map
    field: str
    cell: Text
    heading: Text


class Items:
    def __init__(
        self, table: Table, settings: Map, noun: str, declared: Declared, report: Report
    ) -> None:
        self.table, self.noun, self.declared, self.report = table, noun, declared, report
        self.schema = schemas.part("item")
        self.kind: Text | None = settings.get("kind")
        self.columns = Columns(table.header, table.body, settings, declared, report)
        self.keys = self.columns.keys
        self.number_columns: set[str] = set()
        self.blanks: list[Blank] = []

    def read(self, earlier: set[str]) -> Map:
        """The rows by id. An id that is made up avoids those of the file's `earlier` rows."""
        body, report, failures = self.table.body, self.report, self.report.failures
        if not body:
            message = "there are no rows under these headings"
            report.error("csv-row", message, self.table.header[0].span)
            report.omissions.may_declare_anything = True
        rows = [(row, cells) for row in body if (cells := self.cells(row))]
        if rows and self.is_sum(rows):
            rows.pop()
        named = dict(self.identify(rows, earlier))
        if report.failures > failures:
            self.note_omitted_rows({name.span.line for name in named})
        self.columns.report_unused()
        for each in reversed(named):
            self.declared.spellings.setdefault(tidy(each), str(each))
            if "name" in named[each][1]:
                self.declared.titles.setdefault(tidy(named[each][1]["name"]), str(each))
        self.declared.names.update(named)
        self.number_columns = {
            column
            for _, cells in itertools.islice(named.values(), _SAMPLE_ROWS)
            for column, cell in cells.items()
            if column not in _TEXT_COLUMNS and number(cell) is not None
        }
        return Map((name, self.item(name, *found)) for name, found in named.items())

    def cells(self, row: Row) -> Cells:
        for cell in row[len(self.table.header) :]:
            if cell:
                help = "give the column a heading; or put quotes round a cell with a comma in it"
                self.report.error("csv-row", f"{quote(cell)} is under no heading", cell.span, help)
                return {}
        cells = {key: row[n] for n, key in sorted(self.keys.items()) if n < len(row) and row[n]}
        return {} if all(map(DASH.fullmatch, cells.values())) else cells

    def is_sum(self, rows: list[tuple[Row, Cells]]) -> bool:
        """Whether the last row plainly adds up the copies above it."""
        *above, last = (cells for _, cells in rows)
        total = sum(number(cells.get("count", "1")) or 0 for cells in above)
        title = last.get("id") or last.get("name")
        is_titled = (
            tidy(title).removesuffix("_cards") in TOTALS
            if title
            else "kind" not in last and len(above) > 1
        )
        return is_titled and number(last.get("count", "")) == total

    def identify(
        self, rows: list[tuple[Row, Cells]], earlier: set[str]
    ) -> Iterator[tuple[Text, tuple[Row, Cells]]]:
        given = {cells.get("id") or tidy(cells.get("name", "")) for _, cells in rows}
        seen: dict[str, Text] = {}
        alike: dict[tuple[tuple[str, Text], ...], Cells] = {}
        repeats: dict[str, Iterator[int]] = {}
        for row, cells in rows:
            name = cells.pop("id", None)
            if not self.is_sound(name or cells.get("name"), name is not None, row, cells):
                continue
            if name is None:
                if self.is_a_copy(cells, alike):
                    continue
                title = cells["name"]
                stem = made = tidy(title)
                if not _is_id(stem) or stem in self.declared.taken:
                    stem = made = prefixed(self.noun, title)
                while made in seen or made in earlier or (made != tidy(title) and made in given):
                    made = f"{stem[:90]}_{next(repeats.setdefault(stem, itertools.count(2)))}"
                name = Text(made, title.span)
                if made == title:
                    del cells["name"]
            if name in seen:
                message = f"{quote(name)} is already on line {seen[name].span.line}"
                help = "give each row its own `id`; for copies of a card, use a `count` column"
                self.report.error("duplicate-key", message, name.span, help)
            else:
                seen[name] = Cell(name, name.span)
                yield seen[name], (row, cells)

    def is_a_copy(self, cells: Cells, alike: dict[tuple[tuple[str, Text], ...], Cells]) -> bool:
        """A sheet with no column of counts may have a row for each copy of a card."""
        first = alike.setdefault(tuple(cells.items()), cells)
        if first is cells or self.noun != "card":
            return False
        title = cells["name"]
        if "count" in self.keys.values():
            message = f"this row for {quote(title)} is the same as one above it"
            help = "delete it, and put all the copies in the first row's count"
            self.report.error("duplicate-key", message, title.span, help)
        else:
            first["count"] = Text(str(int(first.get("count", "1")) + 1), title.span)
        return True

    def is_sound(self, title: Text | None, is_id: bool, row: Row, cells: Cells) -> bool:
        report, body = self.report, self.table.body
        if title is None:
            report.error("csv-row", "this row has no `id` or `name`", row[0].span)
        elif is_id and not _is_id(title):
            message = f"{quote(title)} cannot be the id of a card or a space"
            help = "an `id` is letters, digits and `_`, with no digit first; start a note with `# `"
            report.error("bad-name", message, title.span, help)
        elif row is body[-1] and (title.lower() if is_id else tidy(title)) in TOTALS:
            message = "this last row looks like a sum, not a card or a space"
            report.error("csv-row", message, title.span, "delete it, or give it another id")
        elif row is body[-1] and self.is_footnote():
            message = "this last row looks like a note, not a card or a space"
            help = "start a note with `# `; or delete the empty rows above it"
            report.error("csv-row", message, title.span, help)
        else:
            if not is_id and len(cells) == 1 and self.noun == "card" and len(self.keys) > 2:
                message = f"{quote(title)} is read as a card, but its row has only a name"
                help = "if it is a heading or a note, start the row with `# `"
                report.warn("csv-row", message, title.span, help)
            return True
        return False

    def is_footnote(self) -> bool:
        """Any words make a `name`, so a lone cell set apart from full rows is in doubt."""
        if len(self.table.body) < 2 or "id" in self.keys.values():
            return False
        above, last = self.table.body[-2:]
        breaks = 0 if self.table.title else above[-1].count("\n")
        is_apart = last[0].span.line > above[-1].span.line + breaks + 1
        return is_apart and sum(map(bool, last)) == 1 < sum(map(bool, above))

    def note_omitted_rows(self, kept: set[int]) -> None:
        """The rows that were left out may be the only ones with their names or their kinds."""
        omissions = self.report.omissions
        for row in self.table.body:
            if kept.isdisjoint(cell.span.line for cell in row):
                given = {self.keys.get(n) for n, cell in enumerate(row) if cell}
                for each in (*given, *filter(None, row), *map(self.name, filter(None, row))):
                    omissions.add(each)
                # With no name written, it may have been meant to have any.
                omissions.may_declare_anything |= not given & {"id", "name"}

    def item(self, name: Text, row: Row, cells: Cells) -> Map | None:
        item = Map({Cell("kind", self.kind.span): self.kind} if self.kind else {})
        for column, cell in cells.items():
            if DASH.fullmatch(cell) and column not in ("name", "count"):
                continue
            key = Cell(column, cell.span)
            item.pop(key, None)
            item[key] = value = self.value(column, cell)
            if isinstance(value, str) and not self.is_legible(column, cell, value):
                item.mark_faulty(column, item.pop(key))
        for n, field in self.keys.items():
            if field in self.declared.fields and field not in item and field not in item.faulty:
                cell = row[n] if n < len(row) else Text("", row[-1].span)
                self.blanks.append(Blank(item, field, cell, self.table.header[n]))
        validation.check(item, self.schema, name, self.report)
        return item if item or item.faulty else None

    def is_legible(self, column: str, cell: Text, value: str) -> bool:
        # An option may stand for a number.
        if value in self.declared.taken and value != "none":
            return True
        heading = self.columns.heading_of(column)
        if cell == NOT_CALCULATED:
            message, help = not_worked_out(heading)
        # What starts like a number gets more exact advice from validation.
        elif column in self.number_columns and not re.match(r"\W{0,3}\d", cell):
            message = f"{quote(heading)} is a column of numbers, but this cell is {quote(cell)}"
            help = "write a whole number, or `-` for none"
        elif FAILED_FORMULA.fullmatch(cell):
            message, help = f"the formula under {quote(heading)} gives {quote(cell)}", "mend it"
            # Format 1 lets any text stand in these columns.
            if column in _TEXT_COLUMNS:
                self.report.warn("wrong-value", message, cell.span, help)
                return True
        else:
            return True
        self.report.error("wrong-value", message, cell.span, help)
        return False

    def value(self, column: str, cell: Text) -> Any:
        if column in _TEXT_COLUMNS:
            return cell
        if column == "combine":
            return [self.name(Text(word, cell.span)) for word in re.findall(r"[^\s,;]+", cell)]
        if len(parts := _BETWEEN.split(cell)) > 1 and self.name(cell) not in self.declared.names:
            values = [self.single(column, Text(part, cell.span)) for part in parts]
            if all(not isinstance(each, str) or each in self.declared.names for each in values):
                return values
        return self.single(column, cell)

    def single(self, column: str, cell: Text) -> Any:
        if (amount := 0 if DASH.fullmatch(cell) else number(cell)) is not None:
            return amount
        if cell.lower() in TRUTHS and cell.lower() not in self.declared.spellings:
            return TRUTHS[cell.lower()]
        name, declared = self.name(cell), self.declared
        if tidy(cell) == "none" and name not in declared.names:
            return Cell("none", cell.span)
        # `2 Hands` makes no name and `Action` no kind, so the spec has to call them otherwise.
        known = declared.kinds if column == "kind" else declared.values
        others = (name, prefixed(column, cell), f"{tidy(cell)}_{self.noun}")
        return Cell(next((each for each in others if each in known), name), cell.span)

    def name(self, cell: Text) -> Text:
        if cell in self.declared.names:
            return cell
        name = tidy(cell)
        found = self.declared.spellings.get(name) or self.declared.titles.get(name)
        return Cell(found or cell, cell.span)


def not_worked_out(heading: str) -> tuple[str, str]:
    """A message and its help, for a formula that has no saved result."""
    message = f"the formula under {quote(heading)} has not been worked out"
    return message, "open the workbook in a spreadsheet, and save it"


def _is_id(text: str) -> bool:
    return text.isidentifier() and len(text) <= _LONGEST_ID
