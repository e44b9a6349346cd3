"""Paints a rule sheet as one HTML file for printing. It has no script and needs no network."""

from __future__ import annotations

import html
from importlib import resources

from gamekit.diagnostics import printable
from gamekit.present.rule_sheet import RuleSheet, Section
from gamekit.present.rule_sheet_things import Entry

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_html(sheet: RuleSheet) -> str:
    style = resources.files(__package__).joinpath("templates", "rule_sheet.css").read_text("utf-8")
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{_text(sheet['title'])}: how to play</title>",
            f"<style>\n{style}</style>\n</head>\n<body>",
            f"<header><h1>{_text(sheet['title'])}</h1><p>{_text(sheet['players'])}</p></header>",
            "<main>",
            *map(_section, sheet["sections"]),
            "</main>\n</body>\n</html>\n",
        ]
    )


def _text(text: str) -> str:
    return html.escape(printable(text))


def _section(section: Section) -> str:
    parts = [f"<p>{_text(each)}</p>" for each in section["paragraphs"]]
    parts.append(_list(section["entries"]))
    return "\n".join([f"<section><h2>{_text(section['heading'])}</h2>", *parts, "</section>"])


def _list(entries: list[Entry]) -> str:
    return "\n".join(["<ul>", *map(_entry, entries), "</ul>"]) if entries else ""


def _entry(entry: Entry) -> str:
    colour = f' style="border-color: {_text(entry["colour"])}"' if entry["colour"] else ""
    note = f" <small>{_text(entry['note'])}</small>" if entry["note"] else ""
    text = f"<br>{_text(entry['text'])}" if entry["text"] else ""
    return f"<li{colour}><b>{_text(entry['name'])}</b>{note}{text}{_list(entry['variants'])}</li>"
