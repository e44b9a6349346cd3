"""Declares zones: who has them, who sees them, and the cards that start in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gamekit import limits
from gamekit.cells import Layout
from gamekit.check.declare.things import Things
from gamekit.check.names import Names, unknown
from gamekit.model.nouns import Constant, Group, Scope, Type, Zone, phrase
from gamekit.model.place import Place
from gamekit.spec.tree import Map, Text
from gamekit.syntax.mistake import Mistake

# For each zone, the cards that each of its owners starts with.
Contents = dict[str, list[list[int]]]


def _owners(entry: Map, names: Names) -> tuple[Scope, Type | None, frozenset[int] | None]:
    """Its scope, the type of what has it, and which of those do if not all."""
    nouns, each = names.nouns, entry.get("each")
    if each is None:
        return "table", None, None
    if each in ("player", "seat", "space"):
        scope: Any = str(each)
        return scope, nouns.space if each == "space" else nouns.player, None
    kinds = {name: kind for name, kind in nouns.kinds.items() if kind.type is nouns.space}
    if each not in kinds:
        raise unknown("owner", each, ["player", "seat", "space", *kinds], show=True)
    return "space", nouns.space, frozenset(kinds[each].members)


def first_contents(tree: Map, things: Things) -> Contents:
    names, contents, total = things.names, Contents(), 0
    for name, entry in (tree.get("zones") or {}).items():
        with names.report.carrying_on(name):
            _, owner, holders = _owners(entry, names)
            contents[name] = [[] for _ in range(len(owner.keys) if owner else 1)]
            written = entry.get("holds", [])
            lists = written if isinstance(written, list) else [written]
            if len(lists) > 1 and not owner:
                message = f"there is one `{name}`, so it holds one deck"
                help = "to mix decks, say how many of each: `holds: {red: 1, blue: 1}`"
                raise Mistake("wrong-type", message, entry.key("holds"), help)
            decks = [list(_listed(each, tree, names)) for each in lists]
            filled = sorted(holders) if holders is not None else range(len(contents[name]))
            for n, index in enumerate(filled if decks else ()):
                deck = decks[n % len(decks)]
                if (total := total + sum(count for _, count in deck)) > limits.MAX_CARD_COPIES:
                    message = f"a game can have {limits.MAX_CARD_COPIES:,} cards in all"
                    things.sizes.refuse(message, name)
                contents[name][index] = [card for card, count in deck for _ in range(count)]
    return contents


def _listed(written: Text | Map, tree: Map, names: Names) -> Iterator[tuple[int, int]]:
    """Each card of a deck or a deck list, with its number of copies."""
    nouns = names.nouns
    decks = {deck: nouns.names.get(deck) for deck in tree.get("cards") or ()}
    if isinstance(written, Text):
        if not isinstance(deck := decks.get(written), Group):
            raise unknown("deck", written, decks, show=True)
        yield from ((card, nouns.cards[card].count) for card in deck.members)
        return
    kinds = {name: kind for name, kind in nouns.kinds.items() if kind.type is nouns.card}
    for name in map(written.key, written):
        times, noun = names.amount(written, name, 1, 0, limits.MAX_CARD_COPIES), names.noun(name)
        if isinstance(noun, Constant) and noun.type is nouns.card:
            yield noun.value, times * bool(nouns.cards[noun.value].count)
        elif name in decks:
            yield from ((card, times * count) for card, count in _listed(name, tree, names))
        elif name in kinds:
            yield from ((card, times) for card in kinds[name].members if nouns.cards[card].count)
        else:
            raise unknown("card, kind or deck", name, [*nouns.card.keys, *kinds, *decks])


def hidden_spread_zone(tree: Map) -> Map | None:
    """With one, any card may come to be known only by its place."""
    zones = (tree.get("zones") or {}).values()
    return next((z for z in zones if z.get("spread") and z["seen_by"] != "everyone"), None)


def tell_copies_apart(tree: Map, contents: Contents, things: Things) -> None:
    """Puts a value of its own in the place of each copy of a card that has state, or a place."""
    nouns = things.names.nouns
    has_places = hidden_spread_zone(tree) is not None
    with_state = {kind for kind, entry in things.kind_entries.items() if entry.get("state")}
    # By name, so that the order in which zones are written makes no difference.
    piles = [cards for name in sorted(contents) for cards in contents[name]]
    totals = Counter(card for cards in piles for card in cards)
    copies = {}
    for face in list(nouns.cards):
        face.is_individual = totals[face.index] == 1
        if totals[face.index] > 1 and (has_places or not with_state.isdisjoint(face.kinds)):
            made = (
                replace(face, name=f"{face.name}#{n + 1}", count=0, is_individual=True)
                for n in range(totals[face.index])
            )
            copies[face.index] = iter([things.add_copy(each, face) for each in made])
    for cards in piles if copies else ():
        cards[:] = (next(copies[card]) if card in copies else card for card in cards)


def declare_zones(tree: Map, contents: Contents, things: Things, layout: Layout) -> None:
    names, nouns, entries = things.names, things.names.nouns, tree.get("zones") or {}
    capacity = sum(len(cards) for each in contents.values() for cards in each)
    for name, entry in entries.items():
        with names.report.carrying_on(name):
            if name not in contents:
                continue
            zone, owner = _zone(name, entry, contents[name], capacity, names, layout)
            nouns.zones.append(zone)
            names.declare(name, zone, "a zone", zone.place)
            if owner and owner.attributes.setdefault(str(name), zone) is not zone:
                message = f"each {owner.name} already has something called `{name}`"
                raise Mistake("duplicate-name", message, name, "give one of them another name")
            if layout.words > limits.MAX_STATE_SIZE:
                message = "there are too many zones for this many cards"
                things.sizes.refuse(message, name, "any zone can hold every card")
    zones = {zone.name: zone for zone in nouns.zones}
    for name, entry in entries.items():
        with names.report.carrying_on():
            if name in zones and (source := entry.get("refill_from")):
                if source not in entries:
                    raise unknown("zone", source, zones, show=True)
                _set_refill(zones[name], zones.get(source), source)
                names.used.add(zones.get(source))


def _set_refill(zone: Zone, source: Zone | None, where: Text) -> None:
    if zone.arrangement != "shuffled":
        raise Mistake(
            "misplaced", "only a shuffled pile is refilled", where, "add `shuffled: true`"
        )
    if source is zone or (source and source.scope not in ("table", zone.scope)):
        message = "a pile is refilled from another on the table, or another of the same owner"
        raise Mistake("misplaced", message, where)
    zone.refill_from = source


def _zone(
    name: Text, entry: Map, contents: list[list[int]], capacity: int, names: Names, layout: Layout
) -> tuple[Zone, Type | None]:
    scope, owner, holders = _owners(entry, names)
    seen_by = str(entry["seen_by"])
    if seen_by not in ("everyone", "nobody") and owner is not names.nouns.player:
        message = f"`{name}` has no owner, so it is seen by `everyone` or `nobody`"
        raise Mistake("misplaced", message, entry["seen_by"], "add `each: player` to give it one")
    arrangement: Any = "bag"
    if entry.get("shuffled") or entry.get("ordered") or entry.get("spread"):
        arrangement = "shuffled" if entry.get("shuffled") else "ordered"
    if entry.get("spread") and entry.get("shuffled"):
        message = "cards that are spread out each have a place, so they cannot be shuffled"
        help = "deal them out from a shuffled pile in `setup`"
        raise Mistake("misplaced", message, entry.key("spread"), help)
    if "shows" in entry and arrangement == "bag":
        help = "add `ordered: true` or `shuffled: true`"
        raise Mistake("misplaced", f"`{name}` has no order, so no top", entry["shows"], help)
    # The first card written lies on top.
    initial = [
        tuple(cards[::-1] if arrangement == "ordered" else sorted(cards)) for cards in contents
    ]
    region = layout.add(str(name), initial, 0, max(0, len(names.nouns.cards) - 1), capacity)
    region.secret = seen_by != "everyone"
    label = str(entry.get("name", phrase(name)))
    zone = Zone(str(name), label, Place.of(name), scope, seen_by, arrangement, region)
    zone.deck = str(entry["holds"]) if isinstance(entry.get("holds"), Text) else ""
    zone.holders, zone.is_spread = holders, bool(entry.get("spread"))
    zone.shows_top = "shows" in entry and region.secret
    if arrangement == "shuffled":
        zone.under = layout.add(f"under {name}", [0] * len(initial), 0, capacity)
        zone.over = layout.add(f"over {name}", [0] * len(initial), 0, capacity)
    return zone, owner
