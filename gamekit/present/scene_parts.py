"""Counters and zones: how one field's value, or one zone's cards, appear in a scene."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from typing import Any, Literal

from gamekit.model.actions import face_of
from gamekit.present.scene_looks import named_colour, value_text
from gamekit.present.scene_types import CardPlace, Counter, Data, Zone

# Stands for a value that the viewer may not know.
UNSEEN: Any = object()
_SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_MOST_KEPT = 4096


class Parts:
    """Owners are written as in an id: `table`, a player's number, `space:KEY` or `piece:KEY`."""

    def __init__(self, game: Data, drawn: frozenset[str]) -> None:
        self.game, self.drawn = game, drawn
        self.labels: Data = game["counters"]
        # By `of`, with a seat's under `player`.
        self.fields: dict[str, list[Data]] = defaultdict(list)
        # The field that says where its owner stands. Any later space is a goal or a home.
        self.place_fields: dict[str, str] = {}
        self._fields: dict[tuple[str, str], Data] = {}
        for field in game["fields"]:
            of, name = "player" if field["of"] == "seat" else field["of"], field["name"]
            if field["type"] == "space" and of != "space" and not field["entry_of"]:
                self.place_fields.setdefault(of, "" if field["quiet"] else name)
            label = self.labels.get(name, field["label"]) if of == "player" else field["label"]
            if whole := field["entry_of"]:
                label = self.labels.get(whole["field"], True) and label
            if label and not field["quiet"] and not name.startswith("_"):
                self._fields[of, name] = field | {"label": label}
                self.fields[of].append(self._fields[of, name])
        self.piece_types = {key: type for type, keys in game["types"].items() for key in keys}
        self.piece_symbols = {
            key: sort["symbol"] or "" for sort in game["pieces"].values() for key in sort["keys"]
        }
        choices = [choice for action in game["actions"].values() for choice in action["choices"]]
        chosen_from = {choice.get("zone") for choice in choices}
        self._supplies = {
            name for name, zone in game["zones"].items() if _is_a_supply(zone, name in chosen_from)
        }
        # Where moves name spaces and never these pieces, nobody needs their numbers.
        is_by_space = any(choice["type"] == "space" for choice in choices)
        self.unnumbered = {
            key
            for sort in game["pieces"].values()
            if is_by_space and sort["is_owned"] and not sort["is_chosen"]
            if sort["type"] in self.place_fields
            for key in sort["keys"]
        }
        self._empty_zones = {
            name: _empty_zone(name, zone, name in self._supplies)
            for name, zone in game["zones"].items()
        }
        # Most values recur from move to move.
        self._kept = lru_cache(_MOST_KEPT, typed=True)(self._counter)

    def is_drawn(self, space: str | None) -> bool:
        return space in self.drawn

    def face(self, of: str, state: Data) -> str:
        symbols, types = self.game["symbols"], self.game["types"]
        for field in self.fields.get(of, ()):
            if not symbols.keys().isdisjoint(types.get(field["type"], ())):
                return (
                    str(symbols.get(state[field["name"]], "·")) if field["name"] in state else "?"
                )
        return ""

    def is_shown(self, of: str, name: str) -> bool:
        return (of, name) in self._fields

    def field(self, of: str, name: str) -> Data:
        return self._fields[of, name]

    def counters(self, owner: str, of: str, state: Data) -> list[Counter]:
        return [
            self.counter(owner, of, field["name"], state.get(field["name"], UNSEEN))
            for field in self.fields.get(of, ())
            # An entry for a player may be missing because they are not playing.
            if field["name"] in state or (field["entry_of"] or {}).get("player") is None
        ]

    def counter(self, owner: str, of: str, name: str, value: Any) -> Counter:
        return self._kept(owner, of, name, tuple(value) if isinstance(value, list) else value)

    def _counter(self, owner: str, of: str, name: str, value: Any) -> Counter:
        game, field = self.game, self._fields[of, name]
        type, low, high = field["type"], field["min"], field["max"]
        counter = plain_counter(owner, name, field["label"], "?")
        counter["kind"] = "number" if type == "number" else "words"
        counter["whose"] = (field["entry_of"] or {}).get("player")
        if value is UNSEEN:
            return counter
        counter["text"] = value_text(game, type, value, field["unit"])
        counter["is_empty"] = value is None or value is False or value == ()
        if type == "number":
            counter["is_empty"] |= value == 0 and of == "space"
            if not field["entry_of"] and None not in (value, low, high) and low < high:
                counter["kind"], counter["steps"] = "meter", high - low
                counter["share"] = (value - low) / (high - low)
        elif isinstance(value, tuple) and (low, high) == (1, 6):
            counter["dice"] = [{"face": face, "sides": high} for face in value]
        elif type == "bool":
            counter["kind"], counter["symbol"] = "flag", game["symbols"].get(name, "")
        elif type == "player":
            counter["kind"], counter["player"] = "owner", value
        elif type == "space":
            if self.place_fields.get(of) == name and self.is_drawn(value):
                counter["kind"] = "place"
        else:
            suit = _SUITS.get(value, "") if type == "suit" else ""
            counter["symbol"] = game["symbols"].get(value, suit)
            counter["colour"] = named_colour(game["colours"], value)
        return counter

    def empty_zone(self, owner: str, name: str) -> Zone:
        zone = self._empty_zones[name].copy()
        zone["id"] = f"{owner} {name}"
        return zone

    def zones(self, owner: str, zones: Data) -> list[Zone]:
        found = []
        for name, seen in zones.items():
            zone = self.empty_zone(owner, name)
            zone["count"], zone["cards"] = seen["count"], seen["cards"] or seen["known"]
            zone["is_face_down"], zone["is_remembered"] = seen["cards"] is None, bool(seen["known"])
            if seen.get("top"):
                zone["cards"], zone["is_face_down"], zone["is_remembered"] = (
                    [seen["top"]],
                    False,
                    False,
                )
            zone["places"] = self._places(owner, zone, seen)
            zone["is_remembered"] &= not zone["places"]
            found.append(zone)
        return found

    def _places(self, owner: str, zone: Zone, seen: Data) -> list[CardPlace]:
        has_state = any(any(each["state"].values()) for each in seen.get("places", ()))
        if zone["name"] in self._supplies and not has_state:
            stacks: dict[str, list[str]] = defaultdict(list)
            for card in zone["cards"]:
                stacks[face_of(card)].append(card)
            return [_place(each[0], [f"×{len(each)}"] * bool(each[1:])) for each in stacks.values()]
        places, start = [], {"table": ""}.get(owner, f"{owner.removeprefix('space:')}.")
        start = f"p{start}" if owner.isdigit() else start
        is_spread = self.game["zones"][zone["name"]]["spread"]
        for n, each in enumerate(seen.get("places", ()), 1):
            card, is_up = each["card"], each["state"].get("face_up")
            state = self.counters("card", "card", each["state"])
            notes = [str(value).replace("_", " ") for value in each["facts"].values()]
            notes += [_note(one) for one in state if one["name"] in each["state"] and _says(one)]
            places.append(place := _place(card, notes))
            if (
                is_spread
                and self.game["zones"][zone["name"]]["seen_by"] != "everyone"
                and not is_up
            ):
                place["key"] = f"{start}{zone['name']}.{n}"
                place["is_remembered"] = bool(card and zone["is_face_down"])
            colours = (named_colour(self.game["colours"], str(x)) for x in each["facts"].values())
            place["colour"] = next(filter(None, colours), None)
        return places if is_spread or any(each["notes"] for each in places) else []


def _place(card: str | None, notes: list[str]) -> CardPlace:
    return {"card": card, "key": card or "", "notes": notes, "colour": None, "is_remembered": False}


def _says(state: Counter) -> bool:
    return not state["is_empty"] and state["text"] != "0"


def _note(state: Counter) -> str:
    return state["label"] if state["kind"] == "flag" else f"{state['label']} {state['text']}"


def _is_a_supply(zone: Data, is_chosen_from: bool) -> bool:
    """Open heaps that players help themselves from, with like cards stacked."""
    is_open = zone["of"] == "table" and zone["seen_by"] == "everyone"
    return bool(is_open and (zone["count"] or is_chosen_from) and not zone["ordered"])


def plain_counter(owner: str, name: str, label: str, text: str) -> Counter:
    return {
        "id": f"{owner} {name}",
        "name": name,
        "label": label,
        "kind": "number",
        "text": text,
        "is_empty": False,
        "symbol": "",
        "colour": None,
        "player": None,
        "whose": None,
        "share": None,
        "steps": None,
        "dice": [],
    }


def _empty_zone(name: str, zone: Data, is_a_supply: bool) -> Zone:
    kind: Literal["hand", "pile", "played", "fan", "row"] = "fan"
    is_in_play = zone["has_powers"] and zone["seen_by"] == "everyone" and not zone["ordered"]
    if zone["spread"] or is_in_play or is_a_supply:
        kind = "row"
    elif zone["of"] == "table":
        kind = "pile"
    elif zone["of"] != "space" and (name == "hand" or zone["seen_by"] in ("owner", "team")):
        kind = "hand"
    elif zone["of"] != "space" and zone["ordered"] and zone["seen_by"] == "everyone":
        kind = "played"
    return {
        "id": name,
        "name": name,
        "label": zone["label"],
        "kind": kind,
        "count": 0,
        "cards": [],
        "places": [],
        "is_face_down": zone["seen_by"] != "everyone",
        "is_remembered": False,
        "is_ordered": zone["ordered"],
        "is_stock": zone["seen_by"] == "nobody",
        "last": None,
    }
