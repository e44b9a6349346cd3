"""What `gamekit new --from cards.xlsx` makes of a spreadsheet: its kinds, fields and types."""

from __future__ import annotations

import statistics
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gamekit.model.nouns import phrase
from gamekit.present.card_faces import COSTS
from gamekit.spec import Map, Text, dump, schemas
from gamekit.spec.keywords import RESERVED
from gamekit.spec.report import Report
from gamekit.spec.sheets.cells import DASH, FAILED_FORMULA, TRUTHS, number, prefixed, tidy
from gamekit.spec.sheets.columns import COMMON_HEADINGS, Columns
from gamekit.spec.sheets.declared import Declared
from gamekit.spec.sheets.items import TOTALS, not_worked_out
from gamekit.spec.sheets.tables import Table, open_tables
from gamekit.spec.sheets.workbook_reader import NOT_CALCULATED

_KEYS = ("id", "do", *COMMON_HEADINGS)
_POINTS = ("points", "vp", "victory_points", "score", "value", "power", "strength", "attack")
# Columns that are about the making of the cards.
_NOTES = {"art", "artist", "image", "file", "note", "notes", "comment", "comments", "status"}
_NOTES |= {"flavour", "flavor", "version", "id", "no", "number", "total"}
# In the title or the headings of a sheet that is about the cards.
_DIARY = {"note", "notes", "comments", "changes", "changelog", "log", "history", "todo", "ideas"}
_DIARY |= {"playtest", "playtests", "feedback", "old", "cut", "archive"}
_BUILT_IN = RESERVED | {"number", "bool", "player", "card", "space", "track", "action", "seat"}
# With what the template declares or uses. A field may share a name with those.
_TAKEN = _BUILT_IN | {"deck", "stock", "hand", "played", "play", "pass", "rounds", "hand_size"}
_TAKEN |= {"coins_per_turn"}
_MOST_VALUES = 16
_LONGEST_VALUE = 30


@dataclass
class _Sheet:
    table: Table
    # The cells of each row that say something, by key or field.
    rows: list[dict[str, Text]] = field(default_factory=list)
    columns: dict[str, Text] = field(default_factory=dict)
    ignored: list[Text] = field(default_factory=list)


def blanks_for(path: Path, written: str, title: str | None) -> tuple[dict[str, str], list[str]]:
    """What goes in the template, and a few lines on how the columns were taken."""
    report, settings = Report(), Map({} if title is None else {"sheet": title})
    sheets = [_read(table, report) for table in open_tables(path, str(path), settings, report)]
    sheets = [each for each in sheets if each.rows] or sheets[:1]
    doubts = [(each, _doubt(each, sheets)) for each in sheets]
    if all(doubt for _, doubt in doubts):
        doubts = [(each, "") for each in sheets]
    sheets = [each for each, doubt in doubts if not doubt]
    for sheet in sheets:
        _check_formulas(sheet, report)
    if not sheets[0].rows:
        table = sheets[0].table
        rows_are = "no row has a name" if table.body else "there are no rows"
        report.error("csv-row", f"{rows_are} under these headings", table.header[0].span)
    report.check()
    sorts = _sorts(sheets)
    kinds: dict[str, dict[str, Any]] = {}
    entries = [_entry(each, written, len(sheets) > 1, sorts, kinds) for each in sheets]
    types = _types(sheets, sorts, kinds)
    rows = [row for each in sheets for row in each.rows]
    numbers = [name for name, sort in sorts.items() if sort == "number"]
    cost = next((name for name in COSTS if name in numbers), None)
    worth = next((name for name in (*_POINTS, *numbers) if name in numbers and name != cost), None)
    _keep_headings(sheets, kinds)
    declared = {kind: {"fields": fields} if fields else None for kind, fields in kinds.items()}
    deck = entries if entries[1:] else entries[0]
    blanks = {
        "types": f"\n{dump({'types': types})}" if types else "",
        "kinds": dump({"kinds": declared}),
        "cards": dump({"cards": {"deck": deck}}).replace("    -\n      ", "    - "),
    }
    notes = [_left_out(each, doubt) if doubt else _summary(each) for each, doubt in doubts]
    return blanks | _rules(rows, kinds, cost, worth), notes


def _read(table: Table, report: Report) -> _Sheet:
    sheet, columns = _Sheet(table), Columns(table.header, table.body, Map(), Declared(), report)
    # Any other key, such as `rows` or `after`, is likelier to be the author's own word.
    keys = {n: key for n, key in columns.keys.items() if key in _KEYS}
    headings = {tidy(cell): n for n, cell in enumerate(table.header) if cell[:1] != "#"}
    if "kind" not in keys.values():
        found = [headings[each] for each in COMMON_HEADINGS["kind"] if each in headings]
        keys |= dict.fromkeys(found[:1], "kind")
    for n, cell in enumerate(table.header):
        meant = cell.startswith("#") and columns.meaning_of_note(n, {"count"} - {*keys.values()})
        if meant or (n not in keys and _may_be_a_field(cell) and _field(cell) not in keys.values()):
            keys[n] = meant or _field(cell)
        elif n not in keys and cell and not cell.startswith("#"):
            sheet.ignored.append(cell)
    sheet.columns = {keys[n]: table.header[n] for n in sorted(keys)}
    for row in table.body:
        cells = {keys[n]: cell for n, cell in enumerate(row) if n in keys and cell}
        name = cells.get("id") or cells.get("name")
        if name and not (row is table.body[-1] and tidy(name) in TOTALS):
            sheet.rows.append(
                {key: cell for key, cell in cells.items() if not DASH.fullmatch(cell)}
            )
    return sheet


def _doubt(sheet: _Sheet, sheets: list[_Sheet]) -> str:
    """Why it does not look like a list of cards, if it does not."""

    def names(of: _Sheet) -> set[str]:
        return {tidy(row.get("name") or row.get("id", "")) for row in of.rows}

    if not _DIARY.isdisjoint(tidy(sheet.table.title or "").split("_")[-1:]):
        return "its title sounds like notes"
    if "count" in sheet.columns:
        return ""
    if "date" in map(tidy, sheet.table.header):
        return "it has dates and no counts"
    for other in sheets:
        is_fuller = "count" in other.columns or len(other.columns) > len(sheet.columns)
        if is_fuller and 2 * len(names(sheet) & names(other)) > len(names(sheet)):
            return f"it mostly names the cards of {other.table.title}"
    return ""


def _check_formulas(sheet: _Sheet, report: Report) -> None:
    """Without their results, there is no telling what a column holds."""
    for key, heading in sheet.columns.items():
        if cell := next((row[key] for row in sheet.rows if row.get(key) == NOT_CALCULATED), None):
            message, help = not_worked_out(heading)
            report.error("wrong-value", message, cell.span, help)
    # One that failed says nothing of its column, and loading the new spec will point it out.
    for row in sheet.rows:
        for key in [key for key, cell in row.items() if FAILED_FORMULA.fullmatch(cell)]:
            del row[key]


def _may_be_a_field(heading: str) -> bool:
    return bool(tidy(heading)) and heading[0] != "#" and _NOTES.isdisjoint(tidy(heading).split("_"))


def _field(heading: str) -> str:
    name = tidy(heading)
    is_free = name.isidentifier() and name not in _BUILT_IN | {*schemas.part("item")["properties"]}
    return name[:90] if is_free else prefixed("card", heading)


def _sorts(sheets: list[_Sheet]) -> dict[str, str]:
    """The type of each column that holds numbers, truths or a few words. Others are ignored."""
    sorts = {}
    names = (name for each in sheets for name in each.columns if name not in _KEYS)
    for name in dict.fromkeys(names):
        cells = [row[name] for each in sheets for row in each.rows if name in row]
        words = {tidy(cell) for cell in cells}
        amounts = sum(number(cell) is not None for cell in cells)
        is_few = len(words) <= min(_MOST_VALUES, len(cells) - 1) and all(words)
        # One slip among numbers should be mended, and not turn them all into words.
        if cells and amounts >= 0.75 * len(cells):
            sorts[name] = "number"
        elif cells and words <= TRUTHS.keys():
            sorts[name] = "bool"
        elif is_few and not amounts and max(map(len, cells)) <= _LONGEST_VALUE:
            sorts[name] = f"{name}_type" if name in _TAKEN else name
        else:
            for sheet in (each for each in sheets if name in each.columns):
                sheet.ignored.append(sheet.columns.pop(name))
    return sorts


def _entry(
    sheet: _Sheet, file: str, is_one_of_many: bool, sorts: dict[str, str], kinds: dict[str, Any]
) -> dict[str, Any]:
    """The sheet's settings. Its kinds are added to `kinds`."""

    def kind_of(text: str) -> str:
        name = tidy(text)
        if not name.isidentifier():
            return prefixed("kind", text)
        return f"{name}_card" if name in _TAKEN or name in sorts else name

    title = sheet.table.title
    entry: dict[str, Any] = {"file": file} | ({"sheet": title} if title else {})
    usual = kind_of(title) if title and is_one_of_many else "plain"
    if is_one_of_many and usual.endswith("s") and not usual.endswith(("ss", "ies", "oes")):
        usual = kind_of(usual[:-1])
    by_kind: dict[str, list[dict[str, Text]]] = {}
    for row in sheet.rows:
        by_kind.setdefault(kind_of(row["kind"]) if "kind" in row else usual, []).append(row)
        entry |= {} if "kind" in row else {"kind": usual}
    for kind, rows in by_kind.items():
        fields = kinds.setdefault(kind, {})
        for name, sort in sorts.items():
            if filled := sum(name in row for row in rows):
                has_gaps = sort == "number" and (filled < len(rows) or fields.get(name) == 0)
                fields[name] = 0 if has_gaps else sort
    entry["columns"] = sheet.columns
    return entry | ({"ignore": list(dict.fromkeys(sheet.ignored))} if sheet.ignored else {})


def _types(sheets: list[_Sheet], sorts: dict[str, str], kinds: dict[str, Any]) -> dict[str, Any]:
    rows = [row for each in sheets for row in each.rows]
    words = {
        name: list(dict.fromkeys(tidy(row[name]) for row in rows if name in row))
        for name, sort in sorts.items()
        if sort not in ("number", "bool")
    }
    uses = Counter([*(word for each in words.values() for word in each), *_TAKEN, *sorts, *kinds])
    return {
        sorts[name]: [
            word if word.isidentifier() and uses[word] == 1 else prefixed(name, word)
            for word in each
            if word != "none" or not each[1:]
        ]
        for name, each in words.items()
    }


def _keep_headings(sheets: list[_Sheet], kinds: dict[str, Any]) -> None:
    """Players should read `VP`, and not `vp`. Kinds take a field's name from the first."""
    for name, heading in {k: v for each in sheets for k, v in each.columns.items()}.items():
        fields = next((each for each in kinds.values() if name in each), None)
        if fields and (name != tidy(heading) or (heading.isupper() and len(heading) < 4)):
            fields[name] = {"start" if fields[name] == 0 else "type": fields[name], "name": heading}


def _rules(
    rows: list[dict[str, Text]], kinds: dict[str, Any], cost: str | None, worth: str | None
) -> dict[str, str]:
    def reading(name: str) -> str:
        """Only the kinds that have a field can be asked for it."""
        having = [f"card is {kind}" for kind, fields in kinds.items() if name in fields]
        is_shared = len(having) == len(kinds)
        return f"card.{name}" if is_shared else f"if {' or '.join(having)} then card.{name} else 0"

    copies = sum(number(row.get("count", "1")) or 0 for row in rows)
    hand_size = max(1, min(3, copies // 8))
    options = [
        f"rounds: {{default: {max(3, min(8, copies // 4 - hand_size))}, min: 1, max: 100}}",
        f"hand_size: {{default: {hand_size}, min: 0, max: 20}}",
    ]
    rules = [f"points_for(card): {reading(worth or cost or '') if worth or cost else 1}"]
    gain = f"its {phrase(worth or cost or '')}" if worth or cost else "a point"
    blanks = {"fields": "  points: 0", "income": "", "affordable": "", "payment": ""}
    if cost:
        usual = statistics.median(number(row.get(cost, "0")) or 0 for row in rows)
        options.append(f"coins_per_turn: {{default: {max(1, int(usual))}, min: 0}}")
        rules.append(f"price_of(card): {reading(cost)}")
        blanks = {
            "fields": "  coins: 0\n  points: 0",
            "income": "  me.coins += coins_per_turn\n",
            "affordable": " where price_of(card) <= me.coins",
            "payment": "      me.coins -= price_of(card)\n",
        }
    pay = f"pay a card's {phrase(cost)}" if cost else "play one"
    first = rows[0].get("id") or tidy(rows[0].get("name", ""))
    return blanks | {
        "about": f"Draw a card, then {pay} to score {gain}. Most points wins.",
        "options": "\n".join(f"  {line}" for line in options),
        "rules": "\n".join(f"  {line}" for line in rules),
        "first": first if first.isidentifier() and first not in _TAKEN else prefixed("card", first),
    }


def _left_out(sheet: _Sheet, doubt: str) -> str:
    return (
        f"Left out the sheet {sheet.table.title}, since {doubt}.\n"
        "  If it has cards, add it to the spec's deck, or take it alone with --sheet"
    )


def _summary(sheet: _Sheet) -> str:
    used = ", ".join(
        heading if tidy(heading) == key else f"{heading} as {key}"
        for key, heading in sheet.columns.items()
    )
    left = f"\n  Left alone: {', '.join(sheet.ignored)}" if sheet.ignored else ""
    where = f" of the sheet {sheet.table.title}" if sheet.table.title else ""
    return f"Read {len(sheet.rows)} row{'s' * (len(sheet.rows) > 1)}{where}: {used}{left}"
