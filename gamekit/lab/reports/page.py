"""Draws a report as one HTML file that needs no network.

The template escapes every piece of text, and the page's policy lets only its own two scripts run.
"""

from __future__ import annotations

import base64
import functools
import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib import resources
from typing import TYPE_CHECKING, Any

from gamekit.diagnostics import printable
from gamekit.lab.reports.figures import number
from gamekit.lab.reports.parts import Cell, HeatMaps, Part, Report, Table, Verbatim

if TYPE_CHECKING:
    from jinja2 import Template

    from gamekit.present.scene_types import Shape

# On a wider board, names do not fit in the cells.
_MOST_LABELLED_COLUMNS = 12
# A table with more columns needs the page's whole width, and on a phone a block for each row.
_MOST_NARROW_COLUMNS = 4


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath("assets", name).read_text("utf-8")


@functools.cache
def _template() -> Template:
    import jinja2

    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        # Markup, such as what a macro gives, is a subclass and has been through here already.
        finalize=lambda value: value if hasattr(value, "__html__") else printable(str(value)),
    )
    environment.filters |= {
        "sort_of_part": lambda part: "Text" if isinstance(part, str) else type(part).__name__,
        "as_json": lambda chart: json.dumps(asdict(chart)),
        "boards": _boards,
        "bars": _bars,
    }
    environment.tests |= {"wide": _is_wide, "many_columns": _has_many_columns}
    return environment.from_string(_asset("report.html"))


def as_html(report: Report) -> str:
    library = f"/*\n{_asset('chart.LICENSE.md')}*/\n{_asset('chart.umd.min.js')}"
    scripts = [library, _asset("report.js")]
    hashes = [base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in scripts]
    allowed = " ".join(f"'sha256-{each}'" for each in hashes)
    return _template().render(
        report=report,
        policy=f"default-src 'none'; style-src 'unsafe-inline'; script-src {allowed}",
        style=_asset("report.css"),
        scripts=scripts,
    )


def _has_many_columns(table: Table) -> bool:
    return len(table.headings) > _MOST_NARROW_COLUMNS


def _is_wide(parts: Sequence[Part]) -> bool:
    return any(
        isinstance(part, Verbatim | HeatMaps)
        or (isinstance(part, Table) and (part.effects or part.headings[5:] or part.rows[16:]))
        for part in parts
    )


def _bars(table: Table) -> list[list[str] | None]:
    """Each effect's low end, middle and high end, across a cell that has 0 in its middle."""
    reach = max((abs(x) for effect in table.effects for x in effect or ()), default=0) or 1
    return [each and [f"{50 + 48 * x / reach:.1f}%" for x in each] for each in table.effects]


def _in_rows(cells: Sequence[Cell]) -> tuple[float, float, list[str]]:
    from gamekit.present.scene_board import ranks

    rows, columns = (ranks(cell.at[axis] for cell in cells) for axis in (0, 1))
    return len(columns), 0, [f"grid-area:{rows[c.at[0]] + 1}/{columns[c.at[1]] + 1}" for c in cells]


def _shaped(shapes: Sequence[Shape]) -> tuple[float, float, list[str]]:
    """The board's width and height, and the style that places each space in it."""
    across, down = (
        round(max(each["centre"][axis] + max(each["size"][axis], 1) / 2 for each in shapes), 3)
        for axis in (0, 1)
    )
    style = "--x:{};--y:{};--across:{};--down:{};--turn:{}deg"
    return across, down, [style.format(*s["centre"], *s["size"], s["turn"]) for s in shapes]


def _boards(maps: HeatMaps) -> Iterator[dict[str, Any]]:
    values = [cell.value for cells in maps.boards.values() for cell in cells]
    least, most = min(values), max(values)

    def drawn(cell: Cell, place: str) -> dict[str, Any]:
        heat = (cell.value - least) / (most - least) if most > least else 0.5
        look = "never" if not cell.value else "hot" if heat > 0.6 else "cool"
        return asdict(cell) | {
            "place": place,
            "heat": f"{heat:.3f}",
            "look": f"{look} {cell.shape['sort']}" if cell.shape else look,
            "value": number(cell.value),
        }

    for title, cells in maps.boards.items():
        shapes = [cell.shape for cell in cells if cell.shape]
        across, down, places = _shaped(shapes) if shapes else _in_rows(cells)
        yield {
            "title": title,
            "columns": across,
            "height": down,
            "has_names": across <= _MOST_LABELLED_COLUMNS or bool(shapes),
            "cells": list(map(drawn, cells, places)),
            "least": number(least),
            "most": number(most),
        }
