"""The cards that a game needs on a real table, as plain data. Text is the spec's own."""

from __future__ import annotations

from collections import Counter
from typing import Any, TypedDict

from gamekit.model.checked import CheckedGame
from gamekit.model.nouns import Thing, Zone, title
from gamekit.present.scene_types import CardLook, Fact, Looks, SpaceLook

# The names of a field that says what a card takes to play, the likeliest first.
COSTS = ("cost", "price", "mana", "mana_cost", "energy", "gold_cost")


class CardFace(TypedDict):
    look: CardLook
    kind: str
    cost: Fact | None
    # Without the cost.
    facts: list[Fact]
    # Empty if the game has only one.
    deck: str
    copies: int


def card_faces(game: CheckedGame, looks: Looks, players: int) -> list[CardFace]:
    """Those that the zones start with, and once over each deck that no zone holds."""
    nouns = game.nouns
    copies = Counter(
        nouns.cards[card].face
        for zone in nouns.zones
        for pile in _piles(zone, players)
        for card in pile
    )
    decks = {card.deck for card in nouns.cards}
    held = {
        nouns.cards[card].deck for zone in nouns.zones for pile in _piles(zone) for card in pile
    }
    copies.update({card.index: card.count for card in nouns.cards if card.deck not in held})
    return [
        _face(card, looks["cards"][card.name], len(decks) > 1, copies[card.index])
        for card in nouns.cards
        if copies[card.index]
    ]


def printed_facts(thing: Thing, look: CardLook | SpaceLook) -> list[Fact]:
    """Without a 0, a `no` or an empty list, which paper leaves blank."""
    return [
        each
        for each in look["facts"]
        if each["text"] not in ("no", "-") and (thing.values[each["name"]] or not each["is_number"])
    ]


def _face(card: Thing, look: CardLook, has_deck: bool, copies: int) -> CardFace:
    # A numbered card has its number as its symbol.
    large = "number", look["symbol"]
    facts = [each for each in printed_facts(card, look) if (each["name"], each["text"]) != large]
    numbers = {each["name"] for each in look["facts"] if each["is_number"]}
    name = next((each for each in COSTS if each in numbers), None)
    # An entry that makes many is a kind only for the code's sake, and so are wider kinds.
    kinds = (each.label for each in card.kinds if each.place != card.place)
    return {
        "look": look,
        "kind": next(kinds, ""),
        "cost": next((each for each in facts if each["name"] == name), None),
        "facts": [each for each in facts if each["name"] != name],
        "deck": title(card.deck) * has_deck,
        "copies": copies,
    }


def _piles(zone: Zone, players: int | None = None) -> list[Any]:
    """Its first cards, for each who has one."""
    return list(zone.region.initial)[: players if zone.scope in ("player", "seat") else None]
