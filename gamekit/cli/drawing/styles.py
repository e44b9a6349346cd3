"""A scene's names, cards and counters as styled text that this terminal can show."""

from __future__ import annotations

import collections
import re
from collections.abc import Iterable

from rich.color import Color, ColorParseError
from rich.text import Text

from gamekit.cli.terminal import Terminal
from gamekit.model.actions import face_of
from gamekit.present.scene_looks import in_words
from gamekit.present.scene_types import Counter, Looks, Mover, Scene, Zone

_METER_CELLS = 10
_LONGEST_TAG = 2
# Anything darker or lighter may be the background.
_LEGIBLE = range(500, 2300)


def _brightness(colour: str) -> int:
    red, green, blue = Color.parse(colour).get_truecolor()
    return 3 * red + 6 * green + blue


def shade(colour: str | None) -> str:
    """A scene's colour as Rich writes it, or nothing."""
    word = re.sub("^#(.)(.)(.)$", r"#\1\1\2\2\3\3", colour or "")
    try:
        return word if word and _brightness(word) in _LEGIBLE else ""
    except ColorParseError:
        return ""


def band(colour: str) -> str:
    """A style for words on a strip of the colour."""
    return f"{'#000000' if _brightness(colour) > 1400 else '#ffffff'} on {colour}"


class Styles:
    def __init__(self, looks: Looks, terminal: Terminal) -> None:
        self.looks, self.terminal, self.text = looks, terminal, terminal.text
        self.names = [terminal.clean(each["name"]) for each in looks["players"]]

    def as_player(self, player: int | None, words: object) -> Text:
        colour = "" if player is None else shade(self.looks["players"][player]["colour"])
        return self.text(words, f"bold {colour}")

    def player(self, player: int) -> Text:
        return self.as_player(player, self.names[player])

    def mark(self, player: int) -> Text:
        return self.as_player(player, self.looks["players"][player]["mark"])

    def symbol(self, sign: str) -> str:
        return self.terminal.clean(sign) if self.terminal.can_show(sign) else ""

    def mover(self, mover: Mover) -> Text:
        """One with no number to look it up by has the start of its tag."""
        sign = self.symbol(mover["symbol"])
        mark = mover["mark"] * (mover["player"] is not None or not sign)
        tag = mover["tag"] if mover["id"].startswith("stack") else mover["tag"][:_LONGEST_TAG]
        is_tagged = not mover["number"] and (mover["player"] is not None)
        return self.as_player(mover["player"], mark + (sign or mover["number"]) + tag * is_tagged)

    def card(self, key: str) -> Text:
        card = self.looks["cards"][key]
        return self.text(self.symbol(card["symbol"]) or card["label"], shade(card["colour"]))

    def cards(self, keys: Iterable[str]) -> Text:
        """In a line, with copies counted."""
        counts = collections.Counter(map(face_of, keys))
        faces = [self.card(key) + self.text(f" ×{n}" * (n > 1)) for key, n in counts.items()]
        are_signs = all(self.looks["cards"][key]["symbol"] for key in counts)
        is_terse = are_signs and not any(" " in face.plain for face in faces)
        return Text(" " if is_terse else ", ").join(faces)

    def in_full(self, key: str, notes: Iterable[str] = ()) -> Text:
        """With its numbers, and what lies on it."""
        more = ", ".join(in_words(self.looks, key, notes))
        sign = self.symbol(self.looks["cards"][key]["sign"])
        name = self.text(f"{sign} " * bool(sign)) + self.card(key)
        return name + self.text(f" ({more})" * bool(more), "dim")

    def places(self, zone: Zone) -> Text:
        """An unknown card goes by its place, or where nobody picks one, is only a back."""
        parts, is_numbered = [], not zone["id"].startswith("space:")
        for n, place in enumerate(zone["places"], 1):
            if place["card"]:
                parts.append(self.in_full(place["card"], place["notes"]))
            else:
                told = " ".join(place["notes"]) or "?"
                parts.append(
                    self.text(
                        f"[{n}: {told}]" if is_numbered else f"[{told}]", shade(place["colour"])
                    )
                )
        return Text(", " if any(" " in each.plain for each in parts) else " ").join(parts)

    def zone(self, zone: Zone, by_count: bool = False) -> Text:
        """In a line: its cards, or how many there are."""
        if not zone["count"]:
            return self.text("-", "dim")
        if zone["places"] and not by_count:
            return self.places(zone)
        if zone["kind"] == "row" and not by_count:
            return Text(", ").join(self.in_full(card) for card in zone["cards"])
        if by_count or zone["is_face_down"]:
            return Text(f"{zone['count']} card{'s' * (zone['count'] > 1)}")
        return self.cards(zone["cards"])

    def value(self, counter: Counter) -> Text:
        if counter["player"] is not None:
            return self.player(counter["player"])
        sign = "" if counter["kind"] == "flag" else self.symbol(counter["symbol"])
        style = "dim" if counter["text"] in ("?", "-") else shade(counter["colour"])
        return self.text(f"{sign} {counter['text']}".strip(), style)

    def gauge(self, counter: Counter) -> Text:
        """The value, after a bar if it is a meter."""
        if counter["share"] is None or counter["steps"] is None:
            return self.value(counter)
        cells = min(counter["steps"], _METER_CELLS)
        full = max(round(counter["share"] * cells), counter["share"] > 0)
        bar = self.text("█" * full, "green") + self.text("░" * (cells - full) + " ", "dim")
        return bar + self.value(counter)

    def labelled(self, label: str, body: Text) -> Text:
        return self.text(label + " ", "dim") + body

    def hanging(self, label: Text, body: Text, width: int) -> list[Text]:
        """The body wrapped to the right of its label."""
        indent = label.cell_len
        if indent > width // 2:
            return self.terminal.lines(label + body, width)
        first, *rest = self.terminal.lines(body, width - indent)
        return [label + first, *(Text(" " * indent) + line for line in rest)]


def marked(scene: Scene) -> list[str]:
    """The spaces of the line that won, or those that the question names."""
    result, question = scene["result"], scene["question"]
    return result["line"] if result else question["spaces"] if question else []
