"""Draws a report as one HTML file that needs no network.

Every piece of text passes through `_text`, or into a chart as JSON in an attribute. The page's
policy lets only its own two scripts run.
"""

from __future__ import annotations

import base64
import hashlib
import html
import json
from collections.abc import Sequence
from dataclasses import asdict
from importlib import resources

from gamekit.diagnostics import printable
from gamekit.lab.reports.figures import number
from gamekit.lab.reports.parts import Alert, Cell, Chart, HeatMaps, Part, Report, Table, Verbatim
from gamekit.present.scene_board import ranks

# On a wider board, names do not fit in the cells.
_MOST_LABELLED_COLUMNS = 12


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath("assets", name).read_text("utf-8")


def _text(text: str) -> str:
    return html.escape(printable(text))


def as_html(report: Report) -> str:
    library = f"/*\n{_asset('chart.LICENSE.md')}*/\n{_asset('chart.umd.min.js')}"
    scripts = [library, _asset("report.js")]
    hashes = [base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in scripts]
    allowed = " ".join(f"'sha256-{each}'" for each in hashes)
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src {allowed}"
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{_text(report.title)}</title>",
            f"<style>\n{_asset('report.css')}</style>\n</head>\n<body>",
            f"<header>\n<h1>{_text(report.title)}</h1>",
            *map(_part, report.opening),
            "</header>\n<main>",
            *(_section(heading, parts) for heading, parts in report.sections.items() if parts),
            "</main>",
            *(f"<script>{each}</script>" for each in scripts),
            "</body>\n</html>\n",
        ]
    )


def _section(heading: str, parts: Sequence[Part]) -> str:
    wide = any(
        isinstance(part, Verbatim | HeatMaps) or (isinstance(part, Table) and part.headings[5:])
        for part in parts
    )
    opening = '<section class="wide">' if wide else "<section>"
    return "\n".join([f"{opening}<h2>{_text(heading)}</h2>", *map(_part, parts), "</section>"])


def _part(part: Part) -> str:
    match part:
        case str():
            return f"<p>{_text(part)}</p>"
        case Alert():
            return f'<p class="alert">{_text(part.text)}</p>'
        case Verbatim():
            return "<pre>" + "\n".join(map(_text, part.text.split("\n"))) + "</pre>"
        case Table():
            return _table(part)
        case Chart():
            return _chart(part)
    values = [cell.value for cells in part.boards.values() for cell in cells]
    boards = (
        _board(title, cells, min(values), max(values)) for title, cells in part.boards.items()
    )
    return f'<div class="boards">{"".join(boards)}</div>'


def _table(table: Table) -> str:
    def row(tag: str, cells: Sequence[str], marked: bool = False) -> str:
        inner = "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells)
        return f'<tr class="marked">{inner}</tr>' if marked else f"<tr>{inner}</tr>"

    rows = [row("td", cells, n in table.marked) for n, cells in enumerate(table.rows)]
    body = "\n".join([row("th", table.headings), *rows])
    return f'<div class="scroll"><table>\n{body}\n</table></div>'


def _chart(chart: Chart) -> str:
    data, title = html.escape(json.dumps(asdict(chart))), _text(chart.title)
    canvas = f'<canvas role="img" aria-label="{title}" data-chart="{data}"></canvas>'
    return f'<figure><figcaption>{title}</figcaption><div class="chart">{canvas}</div></figure>'


def _board(title: str, cells: Sequence[Cell], least: float, most: float) -> str:
    rows, columns = ranks(cell.row for cell in cells), ranks(cell.column for cell in cells)
    drawn = []
    for cell in cells:
        heat = (cell.value - least) / (most - least) if most > least else 0.5
        label, value = _text(cell.label), _text(number(cell.value))
        style = f"grid-area:{rows[cell.row] + 1}/{columns[cell.column] + 1};--heat:{heat:.3f}"
        style += f";box-shadow:inset 0 4px {_text(cell.colour)}" if cell.colour else ""
        name = f"<span>{_text(cell.title)}</span>" if len(columns) <= _MOST_LABELLED_COLUMNS else ""
        look = "never" if not cell.value else "hot" if heat > 0.6 else "cool"
        drawn.append(
            f'<div class="{look}" style="{style}" title="{label}: {value}">'
            f"{name}<b>{value}</b></div>"
        )
    scale = f'<p class="scale">{_text(number(least))} <i></i> {_text(number(most))}</p>'
    grid = f'<div class="board" style="--columns:{len(columns)}">{"".join(drawn)}</div>'
    return f"<figure><figcaption>{_text(title)}</figcaption>{grid}{scale}</figure>"
