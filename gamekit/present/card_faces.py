"""The cards that a game needs on a real table, as plain data. Text is the spec's own."""

from __future__ import annotations

from typing import TypedDict

from gamekit.model.checked import CheckedGame
from gamekit.model.nouns import title
from gamekit.present.scene_types import CardLook, Looks


class CardFace(TypedDict):
    look: CardLook
    kinds: list[str]
    # Empty if the game has only one.
    deck: str
    copies: int


def card_faces(game: CheckedGame, looks: Looks, players: int) -> list[CardFace]:
    """A deck is needed once for each zone that starts with it, such as each player's."""
    nouns = game.nouns
    holders = {"player": players, "seat": players, "space": len(nouns.spaces)}
    decks = {
        deck: sum(holders.get(zone.scope, 1) for zone in nouns.zones if zone.deck == deck) or 1
        for deck in dict.fromkeys(card.deck for card in nouns.cards)
    }
    return [
        {
            "look": looks["cards"][card.name],
            # An entry that makes many is a kind only for the code's sake.
            "kinds": [title(each.name) for each in card.kinds if each.place != card.place],
            "deck": title(card.deck) if len(decks) > 1 else "",
            "copies": card.count * decks[card.deck],
        }
        for card in nouns.cards
        if card.count
    ]
