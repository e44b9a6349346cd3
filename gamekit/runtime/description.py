"""All that never changes in a game, as plain data for whatever shows it."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterator
from typing import Any

from gamekit.model.actions import Domain
from gamekit.model.nouns import NUMBER, Fact, Field, Thing, Type
from gamekit.model.program import Program
from gamekit.model.steps import Part


def describe(program: Program) -> dict[str, Any]:
    nouns, display, texts = program.nouns, program.display, program.checked.texts
    places = _places(program)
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
            for name, type in nouns.types.items()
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
            }
            for zone in nouns.zones
        },
        "cards": {
            card.name: _thing(card, nouns.card, program) | {"deck": card.deck, "count": card.count}
            for card in nouns.cards
        },
        "spaces": {
            space.name: _thing(space, nouns.space, program) | {"at": places.get(space.index)}
            for space in nouns.spaces
        },
        "board": _board(program) if nouns.spaces else None,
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
                "choices": [_choice(each) for each in block.choices],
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


def _choice(choice: Domain | Part) -> dict[str, Any]:
    sort = {"sort": choice.sort} if isinstance(choice, Part) else {}
    return {"name": choice.name, "type": choice.type.name, **sort}


def _field(field: Field) -> dict[str, Any]:
    bounds = zip((field.region.low, field.region.high), NUMBER.bounds, strict=True)
    low, high = (own if field.type is NUMBER and own != widest else None for own, widest in bounds)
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
    names = [thing.name, *(fact for fact in facts.values() if isinstance(fact, str)), *kinds]

    def hint(section: str) -> str | None:
        hints = program.display.get(section, {})
        return next((hints[name] for name in names if name in hints), None)

    return {
        "label": thing.label,
        "about": program.checked.texts.of_thing(thing),
        "kinds": kinds,
        "facts": facts,
        "fact_types": {name: fact.type.name for name, fact in own.items()},
        "symbol": hint("symbols") or thing.symbol or None,
        "colour": hint("colours") or facts.get("colour") or facts.get("color"),
    }


def _board(program: Program) -> str:
    shape = "grid" if program.nouns.grids or program.display.get("paths") else "snake"
    return str(program.display.get("board", shape))


def _places(program: Program) -> dict[int, list[int]]:
    """[row, column] for each space that is drawn, from 1 and from the top left."""
    nouns, display, shape = program.nouns, program.display, _board(program)
    count = len(nouns.spaces)
    found: dict[int, tuple[int, int]] = {}
    if shape == "grid":
        offset = 0
        for grid in nouns.grids:
            found |= {space: (row, column + offset) for (row, column), space in grid.items()}
            offset += max(grid)[1] + 1
        for name, path in display.get("paths", {}).items():
            found |= dict(zip(_members(program, name), _points(path), strict=False))
    elif shape == "loop":
        found = dict(zip(range(count), _ring(count, display.get("columns")), strict=False))
    else:
        square = math.isqrt(max(count, 1) - 1) + 1
        width = count if shape == "row" else display.get("columns") or square
        for space in range(count):
            row, column = divmod(space, width)
            found[space] = row + 1, width - column if row % 2 else column + 1
    rows = max((row for row, _ in found.values()), default=0)
    flip = display.get("flip")
    return {
        space: [rows + 1 - row if flip else row, column] for space, (row, column) in found.items()
    }


def _members(program: Program, name: str) -> list[int]:
    nouns = program.nouns
    if name in nouns.track.keys:
        return list(nouns.tracks[nouns.track.keys.index(name)])
    if name in nouns.kinds and nouns.kinds[name].type is nouns.space:
        return nouns.kinds[name].members
    return [space.index for space in nouns.spaces if space.name == name]


def _points(path: list[list[int]]) -> Iterator[tuple[int, int]]:
    for row, column, *end in path:
        yield row, column
        while end and [row, column] != end:
            row += (end[0] > row) - (end[0] < row)
            column += (end[1] > column) - (end[1] < column)
            yield row, column


def _ring(count: int, columns: int | None) -> Iterator[tuple[int, int]]:
    """Clockwise round the edge, from the bottom right."""
    width = max(2, min(columns or -(-count // 4) + 1, count // 2))
    height = max(2, -(-(count + 4 - 2 * width) // 2))
    return _points(
        [
            [height, width, height, 1],
            [height - 1, 1, 1, 1],
            [1, 2, 1, width],
            [2, width, height, width],
        ]
    )
