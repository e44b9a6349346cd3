"""What the story calls values, cards, zones and fields, for one reader."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gamekit.model.english import is_or_are, zone_phrase
from gamekit.model.events import Event
from gamekit.model.lists import ListType
from gamekit.model.names import Names
from gamekit.model.nouns import (
    NONE,
    NUMBER,
    Field,
    Nouns,
    Type,
    with_unit,
)
from gamekit.model.phrases import PHRASES
from gamekit.present.sentences import Grammar, Name, People, Piece

MOST_CARDS_NAMED = 6


class Wording(NamedTuple):
    """All that the story needs to know of a game."""

    nouns: Nouns
    phrases: Mapping[str, str]
    end_labels: Mapping[str, str]
    # The fields that are money or points: a player's, with a unit or a say in the score.
    valuables: frozenset[Field]
    outcomes_said: frozenset[object]
    has_reactions: bool


class Naming:
    def __init__(self, wording: Wording, names: Names, reader: int) -> None:
        self.wording, self.nouns, self.reader = wording, wording.nouns, reader
        self.grammar = Grammar(wording.phrases, names.players, reader)
        self.names = names
        self.phrase = self.grammar.phrase
        self.zones = {zone.name: zone for zone in self.nouns.zones}

    def value(self, type: Type, value: int | Sequence[int]) -> list[Piece]:
        """Of a value as the engine holds it."""
        values, nouns = [value] if isinstance(value, int) else value, self.nouns
        if type is nouns.player:
            return [People(tuple(each for each in values if each != NONE))]
        if isinstance(value, int) and type.plain(value) is not None:
            if type is NUMBER:
                return [int(value)]
            for pieces in (each for each in nouns.pieces if each.type is type):
                owner = value // pieces.count
                piece = type.label(value).removeprefix(f"{nouns.player.label(owner)}'s ")
                return self.phrase("piece", player=person(owner), piece=Name(piece))
        labels = [self.names.label(type, each) for each in values]
        if type is nouns.card and len(labels) > 1:
            labels = [label + f" ×{n}" * (n > 1) for label, n in Counter(labels).items()]
        return [Name(self.grammar.listed(labels), len(values) > 1)]

    def named(self, type: Type, plain: Any) -> list[Piece]:
        """Of a value as an event holds it."""
        if isinstance(type, ListType):
            keys, items = type.item.keys, [NONE if each is None else each for each in plain]
            return self.value(
                type.item, [keys.index(n) if isinstance(n, str) else n for n in items]
            )
        if type.keys and isinstance(plain, str):
            return self.value(type, type.keys.index(plain))
        return self.value(type, NONE if plain is None else int(plain))

    def cards(self, events: Sequence[Event], most: int = MOST_CARDS_NAMED) -> list[Piece]:
        count = sum(event.amount or 0 for event in events)
        if count <= most and all(event.what is not None for event in events):
            keys = self.nouns.card.keys
            cards = [keys.index(key) for event in events for key in event.what]
            return self.value(self.nouns.card, sorted(cards) if count > MOST_CARDS_NAMED else cards)
        return self.counted(count)

    def counted(self, count: int) -> list[Piece]:
        words = self.phrase("a_card") if count == 1 else self.phrase("cards", count=count)
        return [Name("".join(map(str, words)), count != 1)]

    def zone(self, place: Mapping[str, Any]) -> list[Piece]:
        label = self.zones[place["zone"]].label
        if self.wording.phrases["zone"] == PHRASES["zone"]:
            label = zone_phrase(label)
        name = Name(label, is_or_are(label) == "are")
        if "space" in place:
            space = self.named(self.nouns.space, place["space"])
            return self.phrase("space_zone", zone=name, space=space)
        if "player" not in place:
            return self.phrase("zone", zone=name)
        return self.phrase("player_zone", player=person(place["player"]), zone=name)

    def field(self, field: Field, event: Event) -> list[Piece]:
        label = Name(self.names.field(field), is_or_are(field.label) == "are")
        if event.of and "." in event.of:
            return self.phrase("thing_field", field=label, thing=self.places([event]))
        if event.of and field.owner:
            return self.phrase("thing_field", field=label, thing=self.named(field.owner, event.of))
        if event.who is None:
            return self.phrase("field", field=label)
        return self.phrase("player_field", player=person(event.who), field=label)

    def owner(self, field: Field, event: Event) -> list[Piece]:
        if event.of and field.owner:
            is_card = field.scope == "card"
            return self.places([event]) if is_card else self.named(field.owner, event.of)
        return [person(event.who)]

    def places(self, events: Sequence[Event]) -> list[Piece]:
        """Cards of one zone: by where they lie, if they are hidden."""
        keys = [event.of or "" for event in events]
        if "." not in keys[0]:
            return self.value(self.nouns.card, [*map(self.nouns.card.keys.index, keys)])
        *owner, zone, place = keys[0].split(".")
        where: dict[str, Any] = {"zone": zone}
        if owner:
            where |= {"space": owner[0]} if events[0].who is None else {"player": events[0].who}
        numbers = Name(self.grammar.listed([key.split(".")[-1] for key in keys]), len(keys) > 1)
        name = "somewhere" if place == "?" else "places" if keys[1:] else "place"
        return self.phrase(name, numbers=numbers, zone=self.zone(where))

    def field_value(self, field: Field, plain: Any) -> list[Piece]:
        has_unit = field.unit and not isinstance(field.type, ListType)
        return [Name(with_unit(plain, field.unit))] if has_unit else self.named(field.type, plain)


def person(player: int | None) -> People:
    return People(() if player is None else (player,))
