"""What things are called and coloured on the screen."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from rich.color import Color, ColorParseError
from rich.text import Text

from gamekit.cli.terminal import Terminal
from gamekit.model.nouns import with_unit

Data = dict[str, Any]

_PLAYER_COLOURS = ("red", "blue", "green", "yellow", "magenta", "cyan")
# Terminals lack some of these names and disagree on the rest, and words must be legible on each.
_SHADES = {
    "red": "#e0504a",
    "green": "#35a862",
    "yellow": "#d9b310",
    "magenta": "#d6409f",
    "cyan": "#2ab3c9",
    "orange": "#e8822a",
    "purple": "#9557d6",
    "pink": "#ef8fb8",
    "brown": "#9a6a3c",
    "grey": "#8a8a8a",
    "gray": "#8a8a8a",
    "gold": "#d4a017",
    "silver": "#a8a8b0",
    "teal": "#1f9e9e",
    "light_blue": "#8ecdf0",
    "blue": "#4a86e8",
    # One of these two is the background.
    "black": "",
    "white": "",
}
_METER_CELLS = 10


def shade(name: object) -> str:
    """The colour as Rich writes it, or nothing. A spec's text is never taken as a whole style."""
    word = str(name).lower()
    if re.fullmatch("#[0-9a-f]{3}", word):
        word = "#" + "".join(digit * 2 for digit in word[1:])
    word = _SHADES.get(word, word)
    if not re.fullmatch("#[0-9a-f]{6}|[a-z_]+", word):
        return ""
    try:
        return Color.parse(word).name
    except ColorParseError:
        return ""


def band(colour: str) -> str:
    """A style for words on a strip of the colour."""
    if not colour:
        return ""
    red, green, blue = Color.parse(colour).get_truecolor()
    return f"{'#000000' if 3 * red + 6 * green + blue > 1400 else '#ffffff'} on {colour}"


class Legend:
    def __init__(self, description: Data, terminal: Terminal) -> None:
        self.game, self.terminal, self.text = description, terminal, terminal.text
        self.names = [terminal.clean(name) for name in description["players"]["names"]]
        self.marks = _initials(self.names)
        self.colours = _player_colours(self.names, description["colours"])

    def fields(self, *owners: str) -> list[Data]:
        return [field for field in self.game["fields"] if field["of"] in owners]

    def piece_fields(self, piece: str) -> list[Data]:
        return self.fields(*(name for name, keys in self.game["types"].items() if piece in keys))

    def zones(self, *owners: str) -> dict[str, Data]:
        return {name: zone for name, zone in self.game["zones"].items() if zone["of"] in owners}

    def player(self, player: int) -> Text:
        return self.text(self.names[player], f"bold {self.colours[player]}")

    def mark(self, player: int, suffix: str = "") -> Text:
        return self.text(self.marks[player] + suffix, f"bold {self.colours[player]}")

    def symbol(self, sign: str | None) -> str:
        return self.terminal.clean(sign) if sign and self.terminal.can_show(sign) else ""

    def card(self, key: str) -> Text:
        card = self.game["cards"][key]
        return self.text(self.symbol(card["symbol"]) or card["label"], shade(card["colour"]))

    def cards(self, keys: Iterable[str]) -> Text:
        """In a line, with copies counted."""
        counts = Counter(keys)
        faces = [
            self.card(key) + self.text(f" ×{count}" if count > 1 else "")
            for key, count in counts.items()
        ]
        return Text(", " if any(" " in face.plain for face in faces) else " ").join(faces)

    def facts(self, thing: Data) -> dict[str, Any]:
        """A card's or a space's, with players by name, so that none is taken for a number."""
        facts = dict(thing["facts"])
        for name, type in thing["fact_types"].items():
            if type == "player" and facts[name] is not None:
                facts[name] = self.game["players"]["names"][facts[name]]
        return facts

    def fact(self, name: str, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int):
            return with_unit(value, self.game["units"].get(name, ""))
        return str(value).replace("_", " ")

    def value(self, field: Data, state: Data) -> Text:
        """A field's value, or `?` if the viewer may not know it."""
        if field["name"] not in state:
            return self.text("?", "dim")
        value, type = state[field["name"]], field["type"]
        if value is None:
            return self.text("-", "dim")
        if type == "player":
            return self.player(value)
        if type == "card":
            return self.card(value)
        if type == "space":
            return self.text(self.game["spaces"][value]["label"])
        if type == "number":
            return self.text(with_unit(value, field["unit"]))
        label = self.game["types"].get(type, {}).get(value) or self.fact("", value)
        sign = self.symbol(self.game["symbols"].get(value))
        colour = shade(self.game["colours"].get(value, value))
        return self.text(f"{sign} {label}".strip(), colour)

    def gauge(self, field: Data, state: Data) -> Text:
        """The value, after a bar if it is a meter: a number that runs from 0 to a limit."""
        value, words = state.get(field["name"]), self.value(field, state)
        if value is None or field["min"] != 0 or not field["max"]:
            return words
        cells = min(field["max"], _METER_CELLS)
        full = -(-value * cells // field["max"])
        return self.text("█" * full, "green") + self.text("░" * (cells - full) + " ", "dim") + words


def is_shown(field: Data) -> bool:
    """A quiet field is the rules' bookkeeping, unless it is a place or a meter."""
    return not field["quiet"] or field["type"] == "space" or field["max"] is not None


def place_field(fields: Iterable[Data]) -> Data | None:
    """The field that says where its owner stands. Any later space is a goal or a home."""
    return next((field for field in fields if field["type"] == "space"), None)


def _initials(names: Sequence[str]) -> list[str]:
    for length in (1, 2):
        marks = [name[:length].strip() for name in names]
        if all(marks) and len(set(marks)) == len(marks):
            return marks
    return [chr(ord("A") + n) for n in range(len(names))]


def _player_colours(names: Sequence[str], hints: Data) -> list[str]:
    own = [
        shade(hints.get(f"p{n}") or hints.get(name.lower(), name)) for n, name in enumerate(names)
    ]
    spare = [colour for colour in map(shade, _PLAYER_COLOURS) if colour not in own]
    return [colour or (spare.pop(0) if spare else "") for colour in own]
