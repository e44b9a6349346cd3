"""Cards and spaces from spreadsheets, as their authors keep them.

`tables.py` opens a CSV file or a workbook, `columns.py` says which column is which, and `items.py`
makes entries of the rows. Whatever is not read as written gets a message with its row and column.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from gamekit.spec.files import File, beside
from gamekit.spec.report import Report, quote
from gamekit.spec.sheets.declared import Declared
from gamekit.spec.tree import Cell, Map, Text

if TYPE_CHECKING:
    from gamekit.spec.sheets.items import Blank


class Sheets:
    """Reads the sheets of one game's files, in the order that those are merged."""

    def __init__(self, stack: Sequence[File], report: Report) -> None:
        self.report = report
        self.declared = Declared(file.tree for file in stack)
        self.blanks: list[Blank] = []

    def read(self, file: File, below: Map, places: Sequence[tuple[Map, str]]) -> None:
        """Puts entries in each of the `places` of the file's tree, where it names sheets."""
        self.declared.see(below, file.tree)
        earlier: set[str] = set()
        for holder, key in places:
            named, entries = holder[key], Map()
            noun = "space" if holder is file.tree else "card"
            for each in named if isinstance(named, list) else [named]:
                settings = each if isinstance(each, Map) else Map({"file": each})
                for name, item in self.read_one(file, settings, noun, earlier).items():
                    assert isinstance(name, Text)
                    if name in entries:
                        message = f"{quote(name)} is already at {entries.key(name).span}"
                        self.report.error("duplicate-key", message, name.span, "change one `id`")
                    entries[name] = item
                    earlier.add(name)
            holder[key] = entries

    def read_one(self, file: File, settings: Map, noun: str, earlier: set[str]) -> Map:
        # Most games have no sheet, and need not wait for these.
        from gamekit.spec.sheets.items import Items
        from gamekit.spec.sheets.tables import open_tables

        name = settings["file"]
        if file.folder is None:
            message = f"rules given as text cannot read the file {quote(name)}"
            self.report.fail("file-not-allowed", message, name.span, "list its rows here")
        table = next(open_tables(*beside(file, name), settings, self.report))
        items = Items(table, settings, noun, self.declared, self.report)
        entries = items.read(earlier)
        self.blanks += items.blanks
        return entries

    def fill_blanks(self, tree: Map) -> None:
        """A dash for a number is 0. So is an empty cell, if the merged game has no default."""
        kinds = dict(tree.get("kinds", {}))
        for group in (tree.get("spaces", {}), *tree.get("cards", {}).values()):
            kinds = group | kinds
        empty: dict[tuple[Text, object], list[Text]] = {}
        for item, name, cell, heading in self.blanks:
            field = next(_declarations(name, item.get("kind"), kinds), False)
            is_number, has_default = _sort_of(field)
            if is_number and name not in item and (cell or not has_default):
                item[Cell(name, cell.span)] = 0
                if not cell:
                    empty.setdefault((heading, heading.span), []).append(cell)
        for (heading, _), cells in empty.items():
            more = f", like {len(cells) - 1} more" * (len(cells) > 1)
            message = f"this row's cell under {quote(heading)} is empty{more}, and is read as 0"
            help = "write `-` or 0 in its cell, or give the field a `start` as its default"
            self.report.warn("empty-cell", message, cells[0].span, help)


def renaming_help(tree: Map, help: str | None) -> str | None:
    """Adds to the help for an unknown name, in a game that has cards or spaces from a sheet."""
    groups = (tree.get("spaces"), *(tree.get("cards") or {}).values())
    names = (name for group in groups if isinstance(group, Map) for name in group)
    if (row := next((name for name in names if isinstance(name, Cell)), None)) is None:
        return help
    words = (
        f"if it was renamed in `{row.span.file}`, use its new name here. "
        "An `ID` column there keeps what code calls each row"
    )
    return f"{words}. Otherwise, {help}" if help else words


def _declarations(field: str, kind: str | None, kinds: dict[str, Any]) -> Iterator[Any]:
    """How a kind, and each kind that it is of, declares a printed field."""
    seen = set()
    while kind and kind not in seen and (entry := kinds.get(kind)):
        seen.add(kind)
        if field in entry.get("fields", ()):
            yield entry["fields"][field]
        kind = entry.get("kind")


def _sort_of(field: Any) -> tuple[bool, bool]:
    """Whether it plainly holds one number, and whether it has a default."""
    if not isinstance(field, Map):
        return field == "number" or type(field) is int, field != "number"
    start = field.get("start", 0)
    is_number = field.get("type", "number" if type(start) is int else None) == "number"
    return is_number and "for_each" not in field, "start" in field
