"""The cards that a game needs on a real table, as plain data. Text is the spec's own."""

from __future__ import annotations

from collections import Counter
from typing import Any, TypedDict

from gamekit.model.checked import CheckedGame
from gamekit.model.nouns import Zone, title
from gamekit.present.scene_types import CardLook, Looks


class CardFace(TypedDict):
    look: CardLook
    kinds: list[str]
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
        {
            "look": looks["cards"][card.name],
            # An entry that makes many is a kind only for the code's sake.
            "kinds": [title(each.name) for each in card.kinds if each.place != card.place],
            "deck": title(card.deck) if len(decks) > 1 else "",
            "copies": copies[card.index],
        }
        for card in nouns.cards
        if copies[card.index]
    ]


def _piles(zone: Zone, players: int | None = None) -> list[Any]:
    """Its first cards, for each who has one."""
    return list(zone.region.initial)[: players if zone.scope in ("player", "seat") else None]
