"""The rows of an `.xlsx` or `.ods` workbook, which python-calamine reads.

That library makes room for every cell up to the furthest one, gives a formula that has no result
as an empty cell, and knows no merged cells in `.ods`. So the workbook's XML is looked over first.
"""

from __future__ import annotations

import io
import re
import string
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from gamekit import limits
from gamekit.diagnostics import Source, Span, listing, suggest
from gamekit.extras import MissingExtra, needs
from gamekit.spec.decoding import clean_cell
from gamekit.spec.report import Report, quote
from gamekit.spec.sheets.cells import Record
from gamekit.spec.tree import Text

SUFFIXES = (".xlsx", ".xlsm", ".ods")
# Stands for a formula that a program wrote, and no spreadsheet has worked out.
NOT_CALCULATED = "#NOT_CALCULATED!"

# The top, left, bottom and right of merged cells, from 0.
_Area = tuple[int, int, int, int]

_BETWEEN = " | "
_XLSX_NO_RESULT = re.compile(
    rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*+><f\b[^<>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_XLSX_FILLED = re.compile(rb"<(?:\w+:)?c\s[^<>]{0,200}?\br=.([A-Z]{1,3})(\d{1,9})[^<>]*+(?<!/)>")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*+|/)?>")
_ODS_COUNT = re.compile(rb"number-(rows|columns)-(repeated|spanned)=.(\d{1,12})")


@dataclass(frozen=True, eq=False)
class _Sheet(Source):
    """One line for each row, so that a message can show it."""

    title: str
    # Where each cell starts in its line.
    starts: dict[int, list[int]]

    def cell(self, line: int, column: int) -> str:
        across = sum(start <= column for start in self.starts.get(line, ()))
        return f"{self.title}!{_letters(max(across, 1))}{line}"


class Workbook:
    def __init__(self, data: bytes, name: str, named_at: Span | None, report: Report) -> None:
        self.name, self.named_at, self.report = name, named_at, report
        self.ods_merged: list[list[_Area]] = []
        try:
            with needs("sheets"):
                import python_calamine
        except MissingExtra as error:
            self.refuse("missing-extra", "is a workbook", f"{error}. Or save the sheet as CSV")
        self.library = python_calamine
        try:
            self.book = python_calamine.CalamineWorkbook.from_filelike(self.unpacked(data))
        except (zipfile.BadZipFile, zlib.error, python_calamine.CalamineError, *_BAD_ZIP):
            self.unreadable()

    def refuse(self, code: str, words: str, help: str) -> NoReturn:
        self.report.fail(code, f"`{self.name}` {words}", self.named_at, help)

    def unreadable(self) -> NoReturn:
        help = "it may be damaged or have a password: save it again as `.xlsx` or `.ods`"
        self.refuse("unreadable-file", "cannot be read as a workbook", help)

    def titles(self, wanted: str | None = None) -> list[str]:
        """The sheet that is wanted, or else all that are not hidden."""
        known = self.book.sheet_names
        if wanted is None:
            visible = self.library.SheetVisibleEnum.Visible
            return [each.name for each in self.book.sheets_metadata if each.visible == visible]
        found = [each for each in known if clean_cell(each).casefold() == wanted.strip().casefold()]
        if not found:
            help = suggest(wanted, known) or f"its sheets are {listing(known)}"
            message = f"`{self.name}` has no sheet called {quote(wanted)}"
            self.report.fail("unknown-sheet", message, getattr(wanted, "span", None), help)
        return found[:1]

    def values(self, title: str) -> list[list[str]]:
        """Every row from the first, as the spreadsheet shows it."""
        try:
            sheet = self.book.get_sheet_by_name(title, load_merged_cells=not self.ods_merged)
            bottom, right = sheet.end or (0, 0)
            self.check_extent(bottom + 1, right + 1)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        except (self.library.CalamineError, OverflowError):
            self.unreadable()
        grid = [["" if each == "" else _shown(each) for each in row] for row in rows]
        if self.ods_merged:
            merged = dict(zip(self.book.sheet_names, self.ods_merged, strict=False)).get(title, [])
        else:
            merged = [(*first, *last) for first, last in sheet.merged_cell_ranges]
        # A cell that is merged downwards speaks for each row that it covers.
        for top, left, last, _ in merged:
            for row in range(top + 1, min(last + 1, len(grid)) if left <= right else 0):
                if grid[row][left] or not any(grid[row]):
                    break
                grid[row][left] = grid[top][left]
        return grid

    def rows(self, title: str, grid: list[list[str]]) -> Iterator[Record]:
        lines = (_BETWEEN.join(row).replace("\n", "↵").rstrip("| ") for row in grid)
        source = _Sheet(self.name, "\n".join(lines), clean_cell(title), {})

        def cells(number: int, values: list[str]) -> Iterator[Text]:
            start = 1
            for value in values:
                source.starts.setdefault(number, []).append(start)
                yield Text(value, Span(source, number, start, max(1, len(value))))
                start += len(value) + len(_BETWEEN)

        return (Record(row, cells(number, row)) for number, row in enumerate(grid, 1) if any(row))

    def unpacked(self, data: bytes) -> io.BytesIO:
        """The workbook without its pictures, and with text for the formulas that have no value."""
        result = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(result, "w") as kept:
            named = {each.filename: each for each in packed.infolist()}
            parts = [named[name] for name in named if name.endswith((".xml", ".rels", "mimetype"))]
            if sum(each.file_size for each in parts) > limits.MAX_WORKBOOK_BYTES:
                words = f"unpacks to more than {limits.MAX_WORKBOOK_BYTES:,} bytes"
                self.refuse("too-large", words, "copy the cards to a workbook of their own")
            for part in parts:
                # Reading stops at the size that the part claims, whatever it really holds.
                with packed.open(part) as file:
                    xml = file.read(part.file_size)
                if part.filename == "content.xml":
                    self.survey_ods(xml)
                else:
                    xml = self.xlsx(xml)
                kept.writestr(part.filename, xml)
        result.seek(0)
        return result

    def xlsx(self, xml: bytes) -> bytes:
        if filled := _XLSX_FILLED.findall(xml):
            columns = {letters.decode() for letters, _ in filled}
            self.check_extent(max(int(row) for _, row in filled), max(map(_across, columns)))
        no_result = rb'<c \1 t="str"><v>' + NOT_CALCULATED.encode() + b"</v></c>"
        return _XLSX_NO_RESULT.sub(no_result, xml)

    def survey_ods(self, xml: bytes) -> None:
        # The library reads all the sheets at once, so they share the limit.
        top = below = left = height = width = earlier = 0
        for tag in _ODS_TAG.finditer(xml):
            settings = tag[2] or b""
            counts = {way + b" " + how: int(n) for way, how, n in _ODS_COUNT.findall(settings)}
            if tag[1] == b"table":
                earlier, below, height, width = earlier + height * width, 0, 0, 0
                self.ods_merged.append([])
            elif tag[1] == b"table-row":
                top, below, left = below, below + counts.get(b"rows repeated", 1), 0
            else:
                if (spanned := counts.get(b"rows spanned")) and self.ods_merged:
                    self.ods_merged[-1].append((top, left, top + spanned - 1, left))
                left += counts.get(b"columns repeated", 1)
                if b"value" in settings or b"formula" in settings:
                    height, width = below, max(width, left)
                    self.check_extent(height, width, earlier)

    def check_extent(self, height: int, width: int, earlier: int = 0) -> None:
        if earlier + height * width > limits.MAX_SHEET_CELLS:
            words = f"has something as far out as row {height:,} and column {_letters(width)}"
            help = f"a sheet can span {limits.MAX_SHEET_CELLS:,} cells: delete what lies far out"
            self.refuse("too-large", words, help)


# `zipfile` raises these for a password, an unknown way of packing, and damage.
_BAD_ZIP = (RuntimeError, EOFError, ValueError, OSError)


def _shown(value: Any) -> str:
    # A failed formula comes as an object that holds its words.
    if isinstance(value := getattr(value, "value", value), str):
        return clean_cell(value)
    # Spreadsheets show fifteen digits, which hides the error in 0.1 * 30.
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _letters(column: int) -> str:
    rest, last = divmod(column - 1, 26)
    return (_letters(rest) if rest > 0 else "") + string.ascii_uppercase[last]


def _across(letters: str) -> int:
    return sum(26**n * (ord(letter) - ord("A") + 1) for n, letter in enumerate(letters[::-1]))
