"""Paints cards as one HTML file to print and cut out. It has no script and needs no network."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence

from gamekit.cli.rule_sheet_page import escaped, page
from gamekit.present.card_faces import CardFace

_ACROSS = _DOWN = 3
PER_SHEET = _ACROSS * _DOWN
# In points: the room for a card's words, and the sizes that they may be set in.
_WIDTH, _HEIGHT = 156, 208
_SIZES = (11, 10, 9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5, 5)
# As parts of the size. Few fonts' letters are this wide on average.
_LETTER, _LINE = 0.62, 1.25
_TITLE = 1.3
_MARKS = "".join(
    f'<i class="{way}" style="--n: {n}"></i>'
    for way, cuts in (("upright", _ACROSS), ("level", _DOWN))
    for n in range(cuts + 1)
)


def as_html(name: str, faces: Sequence[CardFace]) -> str:
    cards = [each for face in faces for each in [_card(face)] * face["copies"]]
    sheets = [
        "\n".join([f'<section class="sheet">{_MARKS}', *cards[n : n + PER_SHEET], "</section>"])
        for n in range(0, len(cards), PER_SHEET)
    ]
    note = f"{len(cards):,} cards. Print at 100%, on A4 or Letter, and cut between the marks."
    return page(f"{name}: cards", "card_sheet.css", [f"<p>{escaped(name)}: {note}</p>", *sheets])


def size_that_fits(face: CardFace) -> float | None:
    """The largest type in which all of a card's words fit on it."""
    look = face["look"]
    facts = [f"{fact['label']} {fact['text']}" for fact in look["facts"]]
    for size in _SIZES:
        lines = _lines(look["label"], size * _TITLE * 1.1) * _TITLE
        parts = [
            *facts,
            *look["about"].split("\n"),
            *[" ".join(face["kinds"])] * bool(face["kinds"]),
        ]
        lines += sum(_lines(part, size) + 0.3 for part in parts)
        if lines * size * _LINE <= _HEIGHT:
            return size
    return None


def _lines(text: str, size: float) -> int:
    letters = sum(1.7 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
    return max(1, math.ceil(letters * size * _LETTER / _WIDTH))


def _card(face: CardFace) -> str:
    look = face["look"]
    tint = look["colour"] or ("#c8272d" if look["suit"] in ("♥", "♦") else look["tint"])
    if look["suit"] in ("♣", "♠"):
        tint = "#1d1d1f"
    style = f"--tint: {tint}; font-size: {size_that_fits(face) or _SIZES[-1]}pt"
    facts = "".join(
        f"<li>{escaped(fact['label'])} <b>{escaped(fact['text'])}</b></li>"
        for fact in look["facts"]
    )
    lines = [f"<p>{escaped(line)}</p>" for line in look["about"].split("\n") if line.strip()]
    # A number that is not among the facts is what tells a numbered card apart.
    sign = look["symbol"] or ("" if facts else look["figure"])
    parts = [
        f"<h2>{escaped(look['label'])}</h2>",
        f"<h3>{escaped(', '.join(face['kinds']))}</h3>" * bool(face["kinds"]),
        f"<ul>{facts}</ul>" * bool(facts),
        f"<figure>{escaped(sign) if len(look['about']) < 100 else ''}</figure>",
        *lines,
        f"<footer>{escaped(face['deck'])}</footer>" * bool(face["deck"]),
    ]
    return f'<article style="{escaped(style)}"><div>{"".join(parts)}</div></article>'
