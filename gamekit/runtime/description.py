"""All that never changes in a game, as plain data for whatever shows it."""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gamekit.model.actions import Domain
from gamekit.model.code import Choice, FieldOf, InRange, Me, Present, Return
from gamekit.model.lists import item_type
from gamekit.model.nouns import NUMBER, Fact, Field, Pieces, Thing, Type
from gamekit.model.program import Program
from gamekit.model.steps import Part
from gamekit.runtime import board_description


def describe(program: Program) -> dict[str, Any]:
    nouns, display, texts = program.nouns, program.display, program.checked.texts
    places = board_description.places(program)
    shapes, grids = board_description.shapes(program)
    choices = [
        x for part in program.checked.rules.values() for x in part.walk() if isinstance(x, Choice)
    ]
    declared = [choice for action in program.checked.actions.values() for choice in action.choices]
    chosen_types = {choice.source.shape.type for choice in (*choices, *declared)}
    return {
        "name": program.name,
        "about": program.about,
        "players": {
            "min": nouns.fewest_players,
            "max": nouns.most_players,
            "default": nouns.default_players,
            "names": list(nouns.player.labels),
            "teams": nouns.teams or None,
        },
        "turn_limit": nouns.turn_limit,
        "score_field": _score_field(program),
        "options": {
            name: {
                "type": option.type.name,
                "value": option.type.plain(option.value),
                "default": option.type.plain(option.default),
                "min": option.low,
                "max": option.high,
                "about": option.about,
            }
            for name, option in nouns.options.items()
        },
        "types": {
            name: dict(zip(type.keys, type.labels, strict=True))
            for name, type in (_directions(program) | nouns.types).items()
            if type.keys and name not in ("bool", "player", "card", "space", "action")
        },
        "lists": {
            type.name: {"of": item.name, "for_each": keys and keys.name}
            for (item, keys), type in nouns.lists.items()
        },
        "fields": [_field(field) for field in nouns.fields],
        "units": {
            fact.name: fact.unit
            for type in (nouns.card, nouns.space)
            for fact in type.attributes.values()
            if isinstance(fact, Fact) and fact.unit
        },
        "zones": {
            zone.name: {
                "label": zone.label,
                "about": texts.of_entry("zones", zone.name),
                "of": zone.scope,
                "seen_by": zone.seen_by,
                "ordered": zone.arrangement != "bag",
                "spread": zone.is_spread,
                "has_powers": zone.has_powers,
                "count": max(map(len, zone.region.initial), default=0),
            }
            for zone in nouns.zones
        },
        "cards": {
            card.name: _thing(card, nouns.card, program)
            | {"deck": card.deck, "count": card.count}
            | ({"face": nouns.card.keys[card.face]} if card.is_a_copy else {})
            for card in nouns.cards
        },
        "spaces": {
            space.name: _thing(space, nouns.space, program)
            | {"at": places.get(space.index)}
            | shapes.get(space.index, {})
            for space in nouns.spaces
        },
        "pieces": {
            name: sort | {"is_chosen": pieces.type in chosen_types}
            for pieces in nouns.all_pieces
            for name, sort in _pieces(pieces, program)
        },
        "board": board_description.board(program) if nouns.spaces else None,
        "grids": grids,
        "links": [[nouns.space.keys[end] for end in link] for link in nouns.geometry.links],
        "tracks": {
            name: [nouns.space.keys[space] for space in track]
            for name, track in zip(nouns.track.keys, nouns.tracks, strict=False)
        },
        "counters": copy.deepcopy(display.get("counters", {})),
        "reasons": copy.deepcopy(display.get("reasons", {})),
        "colours": copy.deepcopy(display.get("colours", {})),
        "symbols": copy.deepcopy(display.get("symbols", {})),
        "ends": dict(zip(program.ends, program.end_labels, strict=True)),
        "end_texts": {name: texts.of_entry("ends", name) for name in program.ends},
        "actions": {
            block.name: {
                "label": block.label,
                "about": texts.of_entry("actions", block.name),
                "seen_by": block.seen_by,
                "choices": [_choice(each, program, block.name) for each in block.choices],
            }
            for block in program.actions.blocks
            # The engine's `choose` has a block for each type of thing, and so no one shape.
            if (
                block.is_opening and block.name != "choose"
                if block.steps
                else all(each.name for each in block.domains)
            )
        },
        "strategies": list(program.strategies),
    }


def _score_field(program: Program) -> str | None:
    """The player's field that is the whole of `score`, as in `score: me.points`."""
    game = program.checked
    match game.rules[game.score].body if game.score else ():
        case [Return(value=value)]:
            while isinstance(value, InRange | Present):
                value = value.value
            if isinstance(value, FieldOf) and isinstance(value.owner, Me) and not value.key:
                return value.field.name
    return None


def _choice(choice: Domain | Part, program: Program, action: str) -> dict[str, Any]:
    declared = program.checked.actions.get(action)
    zones = (
        x.source.shape.origin.zone
        for x in (declared.choices if declared else ())
        if x.item.name == choice.name
    )
    origin = {"zone": zone.name} if (zone := next(zones, None)) else {}
    sort = {"sort": choice.sort} if isinstance(choice, Part) else {}
    return {"name": choice.name, "type": choice.type.name, **sort, **origin}


def _pieces(pieces: Pieces, program: Program) -> Iterator[tuple[str, dict[str, Any]]]:
    type, keys = pieces.type, defaultdict(list)
    for key, sort in zip(type.keys, pieces.sorts, strict=True):
        keys[sort].append(key)
    for sort, own in keys.items():
        about = program.checked.texts.of_entry("pieces", sort.name)
        more = {"about": about, "type": type.name, "count": sort.count, "keys": own}
        yield sort.name, _thing(sort, type, program) | more | {"is_owned": bool(type.per_player)}


def _directions(program: Program) -> dict[str, Type]:
    """Their type, if a player can come across one."""
    nouns = program.nouns
    chosen = (each.type for block in program.actions.blocks for each in block.domains)
    is_met = nouns.direction in (*chosen, *(field.type for field in nouns.fields))
    return {nouns.direction.name: nouns.direction} if is_met else {}


def _field(field: Field) -> dict[str, Any]:
    bounds = zip((field.region.low, field.region.high), NUMBER.bounds, strict=True)
    low, high = (
        own if item_type(field.type) is NUMBER and own != widest else None for own, widest in bounds
    )
    return {
        "name": field.name,
        "label": field.label,
        "of": field.owner.name if field.scope == "piece" and field.owner else field.scope,
        "type": field.type.name,
        "unit": field.unit,
        "min": low,
        "max": high,
        "seen_by": field.seen_by,
        "quiet": field.quiet,
        "entry_of": _entry_of(field),
    }


def _entry_of(field: Field) -> dict[str, Any] | None:
    if not field.entry_of or not (keys := field.whole.for_each):
        return None
    key = field.entry_of[1]
    player = key // keys.per_player if keys.per_player else None
    return {"field": field.whole.name, "key": keys.plain(key), "player": player}


def _thing(thing: Thing, type: Type, program: Program) -> dict[str, Any]:
    own = {
        name: fact
        for name, fact in type.attributes.items()
        if isinstance(fact, Fact) and name in thing.values
    }
    facts = {name: fact.type.plain(thing.values[name]) for name, fact in own.items()}
    kinds = [kind.name for kind in thing.kinds]
    # A hint may be given for the thing, for one of its facts or for its kind.
    names = [
        type.keys[thing.face],
        *(fact for fact in facts.values() if isinstance(fact, str)),
        *kinds,
    ]

    def hint(section: str) -> str | None:
        hints = program.display.get(section, {})
        return next((hints[name] for name in names if name in hints), None)

    return {
        "label": thing.label,
        "about": program.checked.texts.of_thing(thing),
        "kinds": kinds,
        "facts": facts,
        "fact_types": {name: fact.type.name for name, fact in own.items()},
        "fact_labels": {name: fact.label for name, fact in own.items() if fact.is_shown},
        "symbol": hint("symbols") or thing.symbol or None,
        "colour": hint("colours") or facts.get("colour") or facts.get("color"),
    }
