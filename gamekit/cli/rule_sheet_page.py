"""Paints a rule sheet as one HTML file for printing. It has no script and needs no network."""

from __future__ import annotations

import html
from collections.abc import Iterable
from importlib import resources

from gamekit.diagnostics import printable
from gamekit.present.rule_sheet import RuleSheet, Section
from gamekit.present.rule_sheet_things import Entry

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def page(title: str, style_file: str, body: Iterable[str]) -> str:
    style = resources.files(__package__).joinpath("templates", style_file).read_text("utf-8")
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escaped(title)}</title>",
            f"<style>\n{style}</style>\n</head>\n<body>",
            *body,
            "</body>\n</html>\n",
        ]
    )


def as_html(sheet: RuleSheet) -> str:
    header = (
        f"<header><h1>{escaped(sheet['title'])}</h1><p>{escaped(sheet['players'])}</p></header>"
    )
    body = [header, "<main>", *map(_section, sheet["sections"]), "</main>"]
    return page(f"{sheet['title']}: how to play", "rule_sheet.css", body)


def escaped(text: str) -> str:
    return html.escape(printable(text))


def _section(section: Section) -> str:
    parts = [f"<p>{escaped(each)}</p>" for each in section["paragraphs"]]
    parts.append(_list(section["entries"]))
    return "\n".join([f"<section><h2>{escaped(section['heading'])}</h2>", *parts, "</section>"])


def _list(entries: list[Entry]) -> str:
    return "\n".join(["<ul>", *map(_entry, entries), "</ul>"]) if entries else ""


def _entry(entry: Entry) -> str:
    colour = f' style="border-color: {escaped(entry["colour"])}"' if entry["colour"] else ""
    note = f" <small>{escaped(entry['note'])}</small>" if entry["note"] else ""
    text = f"<br>{escaped(entry['text'])}" if entry["text"] else ""
    return f"<li{colour}><b>{escaped(entry['name'])}</b>{note}{text}{_list(entry['variants'])}</li>"
