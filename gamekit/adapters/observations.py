"""A view as a vector of fixed length. Nothing but the view is read, so nothing more can leak."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamekit import limits
from gamekit.model.lists import ListType
from gamekit.model.nouns import BOOL, NUMBER, Field, Type, Zone
from gamekit.runtime.interface import Game, compiled

View = Mapping[str, Any]
Vector = NDArray[np.float32]
# Where in a view the `state` and `zones` of one owner are.
Finder = Callable[[View], Mapping[str, Any]]

# A field with more possible values than this takes one place, which holds the value's number.
_WIDEST_ONE_HOT = 256
_NOTHING: dict[str, Any] = {"state": {}, "zones": {}}


class Encoder:
    """`parts` names each stretch of the vector, and `low` and `high` bound its places."""

    def __init__(self, game: Game, players: int) -> None:
        self._nouns, self._players = compiled(game).program.nouns, players
        self.parts: dict[str, slice] = {}
        self._bounds: list[tuple[float, float]] = []
        self._writers: list[Callable[[View, Vector], None]] = []
        self._card_places = {key: n for n, key in enumerate(self._nouns.card.keys)}
        self._add_standing(compiled(game).program.score is not None)
        for owner, find, fields, zones in self._owners():
            for field in fields:
                if field.is_in_play(players):
                    self._add_field(f"{owner}.{field.name}", find, field)
            for zone in zones:
                self._add_zone(f"{owner}.{zone.name}", find, zone)
        self.low: Vector = np.array([low for low, _ in self._bounds], np.float32)
        self.high: Vector = np.array([high for _, high in self._bounds], np.float32)

    def encode(self, view: View) -> Vector:
        vector = np.zeros(len(self._bounds), np.float32)
        for write in self._writers:
            write(view, vector)
        return vector

    def _reserve(self, name: str, size: int, low: float = 0, high: float = 1) -> int:
        start = len(self._bounds)
        self.parts[name] = slice(start, start + size)
        # What is unseen reads 0, so 0 is always in range.
        self._bounds += [(min(low, 0), max(high, 1))] * size
        return start

    def _add_standing(self, has_score: bool) -> None:
        count, most = self._players, limits.MAX_NUMBER
        me, active, waiting, winners, in_game = (
            self._reserve(name, count)
            for name in ("player", "active_player", "waiting_for", "winners", "in_game")
        )
        seats, progress = self._reserve("seats", count * count), self._reserve("turn", 1)
        scores = self._reserve("scores", count, -most, most) if has_score else None

        def write(view: View, vector: Vector) -> None:
            for start, name in ((me, "player"), (active, "active_player")):
                if view[name] is not None:
                    vector[start + view[name]] = 1
            for n, player in enumerate(view["players"]):
                vector[waiting + n] = n in view["waiting_for"]
                vector[winners + n] = n in view["winners"]
                vector[in_game + n] = player["in_game"]
                vector[seats + n * count + player["seat"]] = 1
            vector[progress] = view["turn"] / self._nouns.turn_limit
            if scores is not None and view["scores"] is not None:
                vector[scores : scores + count] = view["scores"]

        self._writers.append(write)

    def _owners(self) -> Iterator[tuple[str, Finder, list[Field], list[Zone]]]:
        nouns = self._nouns

        def owned(*scopes: str) -> tuple[list[Field], list[Zone]]:
            fields = [field for field in nouns.fields if field.scope in scopes]
            return fields, [zone for zone in nouns.zones if zone.scope in scopes]

        yield "table", _finder("table"), *owned("table")
        for pieces in nouns.neutral_pieces:
            fields = [field for field in nouns.fields if field.owner is pieces.type]
            for key in pieces.type.keys:
                yield f"table.pieces.{key}", _piece_finder(None, key), fields, []
        for n in range(self._players):
            yield f"players.{n}", _finder("players", n), *owned("player", "seat")
            for pieces in nouns.pieces:
                fields = [field for field in nouns.fields if field.owner is pieces.type]
                for key in pieces.type.keys[n * pieces.count : (n + 1) * pieces.count]:
                    yield f"players.{n}.pieces.{key}", _piece_finder(n, key), fields, []
        fields, zones = owned("space")
        for space in nouns.spaces:
            held = [each for each in fields if each.holders is None or space.index in each.holders]
            yield f"spaces.{space.name}", _space_finder(space.name), held, zones

    def _add_field(self, name: str, find: Finder, field: Field) -> None:
        type = field.type
        if isinstance(type, ListType):
            self._add_list(name, find, field, type.item)
            return
        values: Sequence[Any] = range(self._players) if type is self._nouns.player else type.keys
        is_number = type in (NUMBER, BOOL)
        numbers = {} if is_number else {value: n for n, value in enumerate(values)}
        is_one_hot = not is_number and len(numbers) <= _WIDEST_ONE_HOT
        if is_one_hot:
            start = self._reserve(name, len(numbers))
        elif is_number:
            start = self._reserve(name, 1, field.region.low, field.region.high)
        else:
            start = self._reserve(name, 1, 0, len(numbers))
        seen = None if field.seen_by == "everyone" else self._reserve(f"{name}.seen", 1)

        def write(view: View, vector: Vector) -> None:
            state = find(view)["state"]
            if seen is not None:
                vector[seen] = field.name in state
            value = state.get(field.name)
            if value is None:
                return
            if is_one_hot:
                vector[start + numbers[value]] = 1
            else:
                vector[start] = value if is_number else numbers[value] + 1

        self._writers.append(write)

    def _add_list(self, name: str, find: Finder, field: Field, item: Type) -> None:
        """Its things in order: a number as it is, and any other by its place in its type."""
        region, step = field.region, int(item not in (NUMBER, BOOL))
        places = {item.plain(n): n + step for n in range(-step, len(item.keys))}
        count = self._reserve(f"{name}.count", 1, 0, region.capacity or 0)
        start = self._reserve(
            f"{name}.things", region.capacity or 0, region.low, region.high + step
        )

        def write(view: View, vector: Vector) -> None:
            things = find(view)["state"].get(field.name, ())
            vector[count] = len(things)
            vector[start : start + len(things)] = [places.get(each, each) for each in things]

        self._writers.append(write)

    def _add_zone(self, name: str, find: Finder, zone: Zone) -> None:
        places, most = self._card_places, zone.region.capacity or 0
        count = self._reserve(f"{name}.count", 1, 0, most)
        cards = self._reserve(f"{name}.cards", len(places), 0, most)
        has_top = zone.arrangement == "ordered" and zone.seen_by != "nobody"
        top = self._reserve(f"{name}.top", len(places)) if has_top else None

        def write(view: View, vector: Vector) -> None:
            shown = find(view)["zones"][zone.name]
            vector[count] = shown["count"]
            for card in shown["cards"] or shown["known"]:
                vector[cards + places[card]] += 1
            if top is not None and shown["cards"]:
                vector[top + places[shown["cards"][-1]]] = 1

        self._writers.append(write)


def _finder(part: str, index: int | None = None) -> Finder:
    return lambda view: view[part] if index is None else view[part][index]


def _piece_finder(player: int | None, key: str) -> Finder:
    owner = _finder("table") if player is None else _finder("players", player)
    return lambda view: {"state": owner(view)["pieces"][key]}


def _space_finder(name: str) -> Finder:
    return lambda view: view["spaces"].get(name, _NOTHING)
