"""A row for each game, as CSV that no spreadsheet takes for a formula."""

from __future__ import annotations

import csv
import functools
import io
import math
from collections.abc import Callable, Iterable, Mapping

from gamekit.diagnostics import printable
from gamekit.lab.measures import wins_of
from gamekit.lab.plans import Plan
from gamekit.lab.tallies import Columns
from gamekit.runtime.interface import MISSING, WHOLE, compiled, game_seed

_Field = tuple[str, str, Callable[[int], object]]


def as_text(text: str) -> str:
    text = printable(text)
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@＝＋－＠") else text


def _parts(value: int) -> int | float:
    return round(value / WHOLE, 6) if value % WHOLE else value // WHOLE


def _fields(plan: Plan) -> list[_Field]:
    """For each cell that a finished game has: its heading, its column, and how to write it."""
    ends = [as_text(name) for name in compiled(plan.game).program.ends]

    def win(position: int) -> _Field:
        measure = wins_of(plan, position)
        convert = measure.convert or int
        return f"win_{position + 1}", measure.column, lambda value: _parts(convert(value))

    fields: list[_Field] = [
        ("turns", "turns", int),
        ("decisions", "decisions", int),
        ("end", "end", ends.__getitem__),
        *map(win, range(plan.players)),
        *((f"win_{bot}", f"bot {bot}", _parts) for bot in plan.bulk().mixed),
    ]
    for column in ("real choices", "lead changes", "halfway leader won"):
        fields.append((column.replace(" ", "_"), column, int))
    for column in ("score", *(f"metric {name}" for name in compiled(plan.game).program.metrics)):
        heading = column.replace(" ", "_")
        fields.append((heading, column, _parts))
        fields += [(f"{heading}_{n + 1}", f"{column} {n}", int) for n in range(plan.players)]
    return [field for field in fields if field[1] in plan.bulk().results.columns]


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def csv_heading(plan: Plan) -> str:
    headings = ["game", "seed", "bots", *(heading for heading, _, _ in _fields(plan)), "fault"]
    return _lines([map(as_text, headings)])


def csv_rows(plan: Plan, first: int, columns: Columns, faults: Mapping[int, str]) -> str:
    games = range(first, first + len(columns["turns"]))

    @functools.cache
    def seated(order: int) -> str:
        return as_text(",".join(plan.seating(order)))

    orders = math.factorial(plan.players) if plan.bulk().mixed else 1
    cells: list[Iterable[object]] = [
        range(games.start + 1, games.stop + 1),
        range(game_seed(plan.seed, games.start), game_seed(plan.seed, games.stop)),
        (seated(game % orders) for game in games),
    ]
    for _, column, write in _fields(plan):
        written = {value: write(value) for value in set(columns[column]) - {MISSING}}
        cells.append(map(written.get, columns[column]))
    return _lines(zip(*cells, map(faults.get, games), strict=True))
