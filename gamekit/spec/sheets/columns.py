"""Which column is which: as the spec says, as its heading says, or as such headings mostly mean."""

from __future__ import annotations

from collections.abc import Iterable

from gamekit.diagnostics import did_you_mean, listing, nearest, suggest
from gamekit.spec import schemas
from gamekit.spec.report import Report, quote
from gamekit.spec.series import COUNTERS
from gamekit.spec.sheets.cells import DASH, Row, tidy
from gamekit.spec.sheets.declared import Declared
from gamekit.spec.tree import Map, Text

# The likeliest first. None of these counts if the game has a field of that name.
COMMON_HEADINGS = {
    "name": ("card_name", "card_title", "title", "card", "space_name", "space"),
    "count": (
        *("qty", "quantity", "copies", "card_count", "number_of_copies", "no_of_copies"),
        *("num_copies", "copies_in_deck", "qty_in_deck", "number_in_deck", "in_deck", "how_many"),
    ),
    "about": (
        *("rules_text", "card_text", "rule_text", "effect_text", "ability_text", "text", "rules"),
        *("effect", "ability", "description"),
    ),
    "kind": ("card_kind", "card_type", "type", "category"),
}


class Columns:
    """`keys` has the key or the field that each column in use gives, by its number."""

    def __init__(
        self, header: Row, body: list[Row], settings: Map, declared: Declared, report: Report
    ) -> None:
        self.header, self.body, self.declared, self.report = header, body, declared, report
        self.keys: dict[int, str] = {}
        self.own_keys = {"id", *schemas.part("item")["properties"]} - {"fields", "state"}
        self.free = dict(enumerate(header))
        for heading in settings.get("ignore", ()):
            # It is no mistake to delete such a column, or to have two of them.
            while (number := self.find(heading)) is not None:
                del self.free[number]
        told = settings.get("columns", Map())
        for key, heading in told.items():
            self.assign(told.key(key), heading)
        self.match_headings()
        self.match_common_headings(has_kind="kind" in settings)
        self.is_told = bool(told)

    def cells(self, number: int) -> list[Text]:
        return [row[number] for row in self.body if number < len(row) and row[number]]

    def heading_of(self, key: str) -> Text:
        return next(self.header[number] for number in self.keys if self.keys[number] == key)

    def find(self, heading: str) -> int | None:
        """Exactly if it can, since `#` and `%` both tidy to nothing."""
        exact = (n for n, cell in self.free.items() if cell.casefold() == heading.casefold())
        alike = (n for n, cell in self.free.items() if tidy(cell) == (tidy(heading) or None))
        return next(exact, next(alike, None))

    def take(self, heading: Text) -> int | None:
        if (number := self.find(heading)) is None:
            known = [cell for cell in self.free.values() if cell]
            help = suggest(heading, known) or f"its other headings are {listing(known, 40)}"
            message = f"no other column of `{self.header[0].span.file}` is headed {quote(heading)}"
            if heading not in self.header:
                message = message.replace("other ", "", 1)
            self.report.error("csv-header", message, heading.span, help)
            self.report.omissions.may_declare_anything = True
        else:
            del self.free[number]
        return number

    def assign(self, key: Text, heading: Text) -> None:
        known = self.own_keys | self.declared.fields
        if key not in known and not self.report.omissions.may_declare(key):
            message = f"{quote(key)} is neither a field of a kind nor a key such as `count`"
            help = suggest(key, known) or "write the field first, then its heading: `cost: Mana`"
            self.report.error("unknown-key", message, key.span, help)
            self.report.omissions.may_declare_anything = True
        elif (number := self.take(heading)) is not None:
            self.keys[number] = str(key)

    def match_headings(self) -> None:
        told, fields = set(self.keys.values()), set(self.declared.fields)
        headings = {tidy(cell) for cell in self.free.values()}
        # The sheet's own rows may make series, and so fields.
        fields.update(COUNTERS.values() if headings & COUNTERS.keys() else ())
        fields.update(self.declared.names if "combine" in headings else ())
        spellings = {tidy(name): name for name in sorted(fields)}
        for number, cell in list(self.free.items()):
            key = tidy(cell)
            if key not in self.own_keys:
                key = str(cell) if cell in fields else spellings.get(key, "")
            if not key or key in told or cell.startswith("#"):
                continue
            del self.free[number]
            if key in self.keys.values():
                message = f"there are two columns called {quote(key)}"
                self.report.error("duplicate-key", message, cell.span, "rename or delete one")
                self.report.omissions.may_declare_anything = True
            else:
                self.keys[number] = key

    def match_common_headings(self, has_kind: bool) -> None:
        free = {tidy(cell): n for n, cell in reversed(self.free.items()) if cell[:1] != "#"}
        for key, headings in COMMON_HEADINGS.items():
            found = [free[each] for each in headings if each in free and self.cells(free[each])]
            if key == "kind":
                found = [] if has_kind else [n for n in found if self.holds_kinds(n)]
            if found and key not in self.keys.values():
                self.keys[found[0]] = key
                del self.free[found[0]]
        if {"id", "name"} <= set(self.keys.values()):
            # Such as 001 or C-17: these number the cards for the printer, and code cannot say them.
            number = next(n for n, key in self.keys.items() if key == "id")
            if not any(cell.isidentifier() for cell in self.cells(number)):
                del self.keys[number]

    def holds_kinds(self, number: int) -> bool:
        kinds = set(map(tidy, self.declared.kinds))
        names = map(tidy, self.cells(number))
        return any(name in kinds or f"{name}_card" in kinds for name in names)

    def unused(self) -> list[int]:
        """The columns that have something in them, and that nothing accounts for."""
        return [n for n in self.free if any(not DASH.fullmatch(each) for each in self.cells(n))]

    def report_unused(self) -> None:
        lacking = (self.declared.fields | {"name", "count", "kind", "about"}) - {
            *self.keys.values()
        }
        left = []
        for number in self.unused():
            cell = self.header[number]
            if cell.startswith("#"):
                self.warn_if_meant(number, lacking)
            elif near := nearest(tidy(cell), lacking):
                self.report_near_miss(cell, near)
            elif not self.is_told or self.common_meaning(cell, lacking & {"count"}):
                left.append(cell or self.cells(number)[0])
        for cell in (cell for cell in left if cell.span.line != self.header[0].span.line):
            message = f"{quote(cell)} is under no heading, so its column is not used"
            self.report.warn("unused-column", message, cell.span, "head the column `# notes`")
        if headed := [cell for cell in left if cell.span.line == self.header[0].span.line]:
            message = f"the game has no use for the column{'s' * (len(headed) > 1)} "
            help = (
                "give a kind such a field, or say which it is under the sheet's `columns:`. "
                "For a column of notes, list it under `ignore:` or start its heading with `#`"
            )
            self.report.warn("unused-column", message + listing(headed), headed[0].span, help)

    def common_meaning(self, heading: str, lacking: Iterable[str]) -> str | None:
        name = tidy(heading.replace("#", "number", 1) if heading[:4] == "# of" else heading)
        return next((k for k in lacking if name in (tidy(k), *COMMON_HEADINGS.get(k, ()))), None)

    def meaning_of_note(self, number: int, lacking: set[str]) -> str | None:
        """`#count` and `# of copies` are notes by their form, but hardly by their meaning."""
        cell, cells = self.header[number], self.cells(number)
        # A column of serial numbers has no repeats.
        if cell == "#" and "count" in lacking and len(set(cells)) < len(cells):
            return "count"
        return self.common_meaning(cell, sorted(lacking - {"about"}))

    def warn_if_meant(self, number: int, lacking: set[str]) -> None:
        cell = self.header[number]
        if key := self.meaning_of_note(number, lacking):
            message = f"the column {quote(cell)} is not used, since its heading starts with `#`"
            help = f'to use it, head it `{key}`, or write `columns: {{{key}: "{cell}"}}`'
            self.report.warn("unused-column", message, cell.span, help)

    def report_near_miss(self, cell: Text, near: str) -> None:
        message = f"the column {quote(cell)} is not used, and there is no column {quote(near)}"
        help = f"{did_you_mean(near)} If not, list it under the sheet's `ignore:`"
        if near in self.own_keys:
            self.report.warn("unused-column", message, cell.span, help)
        else:
            self.report.error("csv-header", message, cell.span, help)
            self.report.omissions.add(near)
