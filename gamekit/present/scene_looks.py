"""What never changes in a scene: the names and colours of players, cards and spaces."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from gamekit.model.nouns import phrase, with_unit
from gamekit.present.scene_board import board_look, drawn_places, space_titles
from gamekit.present.scene_types import CardLook, Data, Fact, Looks, PlayerLook, SheetRow, SpaceLook

# Kinder than the CSS colours of these names, and legible on paper, on cloth and in a terminal.
_COLOURS = {
    "red": "#d64541",
    "blue": "#2f74dc",
    "yellow": "#f0c020",
    "purple": "#8a52c7",
    "orange": "#ee8a2c",
    "teal": "#22a7a7",
    "pink": "#ee86b7",
    "brown": "#8d5b3a",
    "green": "#2f9e5b",
    "magenta": "#d6409f",
    "cyan": "#2ab3c9",
    "gold": "#d4a017",
    "silver": "#a8a8b0",
    "grey": "#8a8a8a",
    "gray": "#8a8a8a",
    "lightblue": "#8ecdf0",
    "black": "#2a2a2e",
    "white": "#f7f4ec",
}
_PLAYER_COLOURS = list(_COLOURS.values())[:13]
_CARD_TINTS = ("#6b54b8", "#17838c", "#a8508c", "#8a6a2f", "#4f6d8f")
_PLAIN_COLOUR = re.compile(r"#[0-9a-f]{3,8}|[a-z]+|(rgb|hsl)a?\([\d\s.,%/]+\)")
_SHORTEST_SHEET = 8
# These say where a space lies, which its place and its title show already.
_COORDINATES = ("row", "column", "number")


def looks(game: Data) -> Looks:
    """From `game.describe()`."""
    places, titles = drawn_places(game), space_titles(game)
    spaces = {key: _space(game, key, titles[key], places.get(key)) for key in game["spaces"]}
    return {
        "name": game["name"],
        "title": game["name"].split(" + ")[0],
        "about": game["about"],
        "players": player_looks(game["players"]["names"], game["colours"]),
        "cards": _cards(game),
        "spaces": spaces,
        "board": board_look(game, spaces),
        "sheet": sheet_rows(game),
    }


def sheet_rows(game: Data) -> list[SheetRow]:
    """In a game with no board, a player's number that has many keys is a score sheet."""
    by_field: dict[str, list[SheetRow]] = {}
    fields = () if game["spaces"] else game["fields"]
    entries = [each for each in fields if each["entry_of"] and each["of"] == "player"]
    flags = {x["entry_of"]["key"]: x["name"] for x in reversed(entries) if x["type"] == "bool"}
    for field in entries:
        whole, is_shown = field["entry_of"], not field["quiet"] and field["name"][0] != "_"
        if is_shown and field["type"] == "number":
            key, filled = str(whole["key"]), flags.get(whole["key"])
            row = SheetRow(name=field["name"], key=key, label=field["label"], filled=filled)
            by_field.setdefault(whole["field"], []).extend([row] * (whole["player"] is None))
    return next((rows for rows in by_field.values() if len(rows) >= _SHORTEST_SHEET), [])


def colour(hints: Data, hint: object) -> str | None:
    """A hint is the spec's text, so it is used only if it is written as a colour is."""
    if not isinstance(hint, str):
        return None
    text = str(hints.get(hint, hint)).lower().replace("_", "")
    return _COLOURS.get(text) or (text if _PLAIN_COLOUR.fullmatch(text) else None)


def named_colour(hints: Data, name: object) -> str | None:
    """For a player or a value, whose name is seldom meant as a colour."""
    is_meant = isinstance(name, str) and (name in hints or name.replace("_", "") in _COLOURS)
    return colour(hints, name) if is_meant else None


def player_looks(names: Sequence[str], hints: Data) -> list[PlayerLook]:
    own = [
        colour(hints, hints.get(f"p{n}")) or named_colour(hints, name.lower())
        for n, name in enumerate(names)
    ]
    spare = (each for each in _PLAYER_COLOURS if each not in own)
    return [
        {
            "name": name,
            "mark": _mark(names, n),
            "colour": own[n] or next(spare, f"hsl({n * 67 % 360} 55% 50%)"),
        }
        for n, name in enumerate(names)
    ]


def _mark(names: Sequence[str], player: int) -> str:
    for length in (1, 2):
        start = names[player][:length]
        if start.strip() and sum(name[:length] == start for name in names) == 1:
            return start.strip()
    return str(player + 1)


def value_text(game: Data, type: str, value: Any, unit: str | None = "") -> str:
    """Any value from a view or a description, in words."""
    if value is None:
        return "-"
    if isinstance(value, list | tuple | dict):
        return _list_text(game, game["lists"][type], value, unit)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type == "player":
        return str(game["players"]["names"][value])
    if isinstance(value, int):
        return with_unit(value, unit or "")
    if type == "card" and value not in game["cards"]:
        return f"card {value.rpartition('.')[2]}"  # It was picked by its place: `p0.hand.3`.
    if type in ("card", "space"):
        return str(game[f"{type}s"][value]["label"])
    return str(game["types"].get(type, {}).get(value) or phrase(str(value)))


def _list_text(game: Data, type: Data, value: Any, unit: str | None) -> str:
    if not isinstance(value, dict):
        return ", ".join(value_text(game, type["of"], each, unit) for each in value) or "-"
    form, keys = "{} {}" if type["of"] == "number" else "{1}: {0}", type["for_each"]
    entries = (
        (value_text(game, type["of"], each, unit), value_text(game, keys, key))
        for key, each in (enumerate(value.values()) if keys == "player" else value.items())
        if each or (each == 0 and type["of"] == "player")
    )
    return ", ".join(form.format(*each) for each in entries) or "-"


def by_text(looks: Looks, cards: Iterable[str]) -> dict[str, list[str]]:
    """The cards that have a text, with those that share one together."""
    found: dict[str, list[str]] = {}
    for key in cards:
        if text := looks["cards"][key]["about"]:
            found.setdefault(text, []).append(key)
    return found


def in_words(looks: Looks, card: str, notes: Iterable[str] = ()) -> list[str]:
    """A card's numbers, and then what lies on it."""
    look = looks["cards"][card]
    is_unsaid = look["figure"] and not look["symbol"] and look["caption"] == look["label"]
    numbers = look["stats"] or [
        each
        for each in look["facts"]
        if each["is_number"] and each["name"] != "number" and is_unsaid
    ]
    others = [each for each in look["facts"] if look["stats"] and not each["is_number"]]
    return [*filter(None, map(fact_in_words, (*numbers, *others))), *notes]


def fact_in_words(fact: Fact) -> str:
    """`cost 3` or `outpost`, and nothing for a `no` or an empty list."""
    if fact["text"] in ("yes", "no", "-"):
        return fact["label"] * (fact["text"] == "yes")
    return f"{fact['label']} {fact['text']}"


def _facts(game: Data, thing: Data, left_out: Sequence[str] = ()) -> list[Fact]:
    return [
        {
            "name": name,
            "label": thing["fact_labels"][name],
            "text": value_text(game, type, thing["facts"][name], game["units"].get(name)),
            "is_number": type == "number",
        }
        for name, type in _shown_types(thing).items()
        if thing["facts"][name] is not None and name not in left_out
    ]


def _shown_types(thing: Data) -> dict[str, str]:
    return {name: thing["fact_types"][name] for name in thing["fact_labels"]}


def _has_stats(card: Data) -> bool:
    return [*_shown_types(card).values()].count("number") > 1


def _signs(game: Data) -> dict[str, str]:
    """The symbols that cannot stand for a card: its kind's, or a picture beside its numbers."""
    bearers = defaultdict(set)
    for card in game["cards"].values():
        bearers[card["symbol"]].add(card["label"])
    return {
        key: symbol
        for key, card in game["cards"].items()
        if (symbol := card["symbol"]) and not re.search(r"\d|.[♣♦♥♠]$", symbol)
        if len(bearers[symbol]) > 1
        or symbol in map(game["symbols"].get, card["kinds"])
        or (_has_stats(card) and not symbol.isalnum())
    }


def _cards(game: Data) -> dict[str, CardLook]:
    families: dict[str, int] = {}
    found: dict[str, CardLook] = {}
    signs = _signs(game)
    cards = {
        key: card | {"symbol": None} if key in signs else card
        for key, card in game["cards"].items()
    }
    has_stats = any(_has_stats(card) and not card["symbol"] for card in cards.values())
    for key, card in cards.items():
        own, symbol = colour(game["colours"], card["colour"]), card["symbol"] or ""
        family = next(iter(card["kinds"]), card["deck"])
        tint = own or _CARD_TINTS[families.setdefault(family, len(families)) % len(_CARD_TINTS)]
        rank, suit = (symbol[:-1], symbol[-1]) if re.fullmatch(".{1,2}[♣♦♥♠]", symbol) else ("", "")
        figure, unit, caption = _figure(game, card)
        stats = [each for each in _facts(game, card) if each["is_number"]] * has_stats
        if stats:
            figure, unit, caption = "", "", card["label"]
        found[key] = {
            "label": card["label"],
            "about": card["about"] or "",
            "facts": [] if suit else _facts(game, card, ["number"] * (caption != card["label"])),
            "colour": own,
            "tint": tint,
            "symbol": symbol,
            "rank": rank,
            "suit": suit,
            "sign": signs.get(key, ""),
            "figure": figure,
            "unit": unit,
            "caption": caption,
            "stats": stats[:1] + [each for each in stats[1:] if each["text"] != "0"],
        }
    return found


def _figure(game: Data, card: Data) -> tuple[str, str, str]:
    numbers = (
        (card["facts"][name], game["units"].get(name, ""))
        for name, type in _shown_types(card).items()
        if type == "number" and card["facts"][name] is not None
    )
    number, unit = next(numbers, (None, ""))
    if number is None or (card["symbol"] and str(number) not in card["symbol"]):
        return card["symbol"] or "", "", card["label"]
    is_sign = len(unit) == 1
    figure = card["symbol"] or with_unit(number, unit if is_sign else "")
    return figure, "" if is_sign else unit, re.sub(rf"\s+{number}$", "", card["label"])


def _space(game: Data, key: str, title: str, at: list[int] | None) -> SpaceLook:
    space = game["spaces"][key]
    facts, symbol = space["facts"], space["symbol"] or ""
    number = str(facts.get("number", ""))
    is_said = game["board"] == "grid" or title.endswith(f" {number}")
    is_in_grid = "row" in facts and "column" in facts
    return {
        "label": space["label"],
        "title": title,
        "number": number if number.isdigit() and not is_said else "",
        "about": space["about"] or "",
        "facts": _facts(game, space, _COORDINATES),
        "colour": colour(game["colours"], space["colour"]),
        "symbol": "" if symbol == number else symbol,
        "at": at,
        "coordinates": [facts["row"], facts["column"]] if is_in_grid else None,
    }
