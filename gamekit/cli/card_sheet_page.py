"""Paints cards as one HTML file to print and cut out. It has no script and needs no network."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence

from gamekit.cli.rule_sheet_page import escaped, page
from gamekit.model.english import capital
from gamekit.present.card_faces import CardFace
from gamekit.present.scene_types import Fact

_ACROSS = _DOWN = 3
PER_SHEET = _ACROSS * _DOWN
# In points: the room for a card's words, and the sizes that they may be set in.
_WIDTH, _HEIGHT = 156, 208
_SIZES = (11, 10, 9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5, 5)
# As parts of the size. Few fonts' letters are this wide on average.
_LETTER, _LINE = 0.62, 1.25
_TITLE = 1.3
# In lines: the height of a number with its label.
_BADGE = 2.8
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
    look, cost = face["look"], face["cost"]
    numbers = sum(max(len(each["label"]), 2 * len(each["text"])) + 3 for each in _numbers(face))
    for size in _SIZES:
        beside = (max(len(cost["text"]), len(cost["label"]) / 2) + 2) * size if cost else 0
        lines = (
            _lines(look["label"], size * _TITLE * 1.1, _WIDTH - min(beside, _WIDTH / 2)) * _TITLE
        )
        lines = max(lines, _BADGE * bool(cost))
        parts = filter(None, [_subtitle(face), *look["about"].split("\n")])
        lines += sum(_lines(part, size) + 0.3 for part in parts)
        lines += _lines("n" * numbers, size) * _BADGE * bool(numbers)
        if lines * size * _LINE <= _HEIGHT:
            return size
    return None


def _numbers(face: CardFace) -> list[Fact]:
    return [each for each in face["facts"] if each["is_number"]]


def _subtitle(face: CardFace) -> str:
    words = (
        each["label"] if each["text"] == "yes" else f"{each['label']}: {each['text']}"
        for each in face["facts"]
        if not each["is_number"]
    )
    return " · ".join(filter(None, [face["kind"], *map(capital, words)]))


def _badge(fact: Fact) -> str:
    return f"<li><b>{escaped(fact['text'])}</b> {escaped(fact['label'])}</li>"


def _lines(text: str, size: float, width: float = _WIDTH) -> int:
    letters = sum(1.7 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
    return max(1, math.ceil(letters * size * _LETTER / width))


def _card(face: CardFace) -> str:
    look = face["look"]
    tint = look["colour"] or ("#c8272d" if look["suit"] in ("♥", "♦") else look["tint"])
    if look["suit"] in ("♣", "♠"):
        tint = "#1d1d1f"
    style = f"--tint: {tint}; font-size: {size_that_fits(face) or _SIZES[-1]}pt"
    numbers, subtitle = "".join(map(_badge, _numbers(face))), _subtitle(face)
    cost = f"<ul>{_badge(face['cost'])}</ul>" if face["cost"] else ""
    lines = [f"<p>{escaped(line)}</p>" for line in look["about"].split("\n") if line.strip()]
    # A number that is not among the facts is what tells a numbered card apart.
    sign = look["symbol"] or look["sign"] or ("" if look["facts"] else look["figure"])
    parts = [
        f"<header><h2>{escaped(look['label'])}</h2>{cost}</header>",
        f"<h3>{escaped(subtitle)}</h3>" * bool(subtitle),
        f"<figure>{escaped(sign) if len(look['about']) < 100 else ''}</figure>",
        *lines,
        f"<ul>{numbers}</ul>" * bool(numbers),
        f"<footer>{escaped(face['deck'])}</footer>" * bool(face["deck"]),
    ]
    return f'<article style="{escaped(style)}"><div>{"".join(parts)}</div></article>'
