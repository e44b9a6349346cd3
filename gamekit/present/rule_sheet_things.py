"""The rule sheet's entries, and its list of components."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypedDict

from gamekit.graphs import reached
from gamekit.model import code
from gamekit.model.checked import Callee, CheckedGame
from gamekit.model.english import capital, joined
from gamekit.model.geometry import HEXES
from gamekit.model.node import Node
from gamekit.model.nouns import NUMBER, Fact, Field, Thing, Zone, phrase, with_unit
from gamekit.present.scene_types import Looks

MOST_NAMED = 12
MOST_LISTED = 40
_OWNERS = {"player": "one each", "seat": "one each"}
_SIGHT = {
    "everyone": "Face up.",
    "owner": "Only its owner may look.",
    "team": "Its owner and their partners may look.",
    "others": "Everyone but its owner may look.",
    "nobody": "Face down.",
}


class Entry(TypedDict):
    name: str
    # A few words that go with the name, such as `4 cards`.
    note: str
    text: str
    # As in a scene.
    colour: str | None
    # The things that `text` gives one example of.
    variants: list[Entry]


def entry(name: str, text: str = "", note: str = "", colour: str | None = None) -> Entry:
    return {"name": name, "note": note, "text": _sentence(text), "colour": colour, "variants": []}


def _sentence(text: str) -> str:
    text = " ".join(text.split())
    return text + "." * text[-1:].isalnum()


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def space_noun(spaces: Sequence[Thing]) -> tuple[str, str]:
    """What the spec calls one and several of these: by the nearest kind that they all have."""
    for kind in spaces[0].kinds if spaces else ():
        if all(kind in each.kinds for each in spaces):
            return phrase(kind.name), phrase(kind.plural)
    return "space", "spaces"


def code_in(game: CheckedGame, *phases: str) -> list[Node]:
    """All that they can run. A house rule may leave actions and ends that nothing leads to."""
    starts: list[Callee] = [game.phases[name] for name in phases if name in game.phases]
    open = [game.any_time] if game.any_time and "turn" in phases else []
    starts += (callee for ask in open for callee in game.run_by(ask))
    running = reached(starts, lambda each: game.calls.get(each, ()))
    bodies = (game.rules[each] for each in running if isinstance(each, code.Rule))
    return [*open, *(node for body in bodies for node in body.walk())]


def components(game: CheckedGame, looks: Looks, played: Sequence[Node]) -> Iterator[Entry]:
    nouns, texts = game.nouns, game.texts
    set_up = {n.target.field for n in code_in(game, "setup") if isinstance(n, code.SetField)}
    if nouns.spaces:
        size = counted(len(nouns.spaces), *space_noun(nouns.spaces))
        yield entry("Board", _board(game, looks), size)
    if sides := sorted(set(_dice(played))):
        yield entry("Dice", note=", ".join(f"{each} sides" for each in sides))
    for pieces in nouns.all_pieces:
        for sort in dict.fromkeys(pieces.sorts):
            count = f"{sort.count}{' each' * bool(pieces.type.per_player)}"
            facts = (pieces.type.attributes[name] for name in sort.values)
            printed = (
                f"{fact.label} {fact.type.label(sort.values[fact.name])}"
                for fact in facts
                if isinstance(fact, Fact) and fact.is_shown
            )
            text = texts.of_entry("pieces", sort.name)
            yield entry(capital(sort.label), text, ", ".join((count, *printed)))
    yield from (_zone(game, zone) for zone in nouns.zones)
    labels = game.display.get("counters", {})
    for field in nouns.fields:
        is_own = field.scope in ("player", "seat")
        label = labels.get(field.name, field.label) if is_own else field.label
        label = labels.get(field.whole.name, True) and label
        is_shown = label and not field.quiet and not field.name.startswith("_")
        if is_shown and field.type is NUMBER and (is_own or field.scope == "table"):
            text = _counter(
                field, texts.of_entry(field.scope, field.whole.name), field.whole in set_up
            )
            yield entry(capital(label), text, "for each player" * is_own)


def _board(game: CheckedGame, looks: Looks) -> str:
    board, spaces = looks["board"], game.nouns.spaces
    geometry = game.nouns.geometry
    if len(geometry.grids) == 1 and len((grid := geometry.grids[0]).spaces) == len(spaces):
        rows, columns = grid.size
        shape = " of hexagons" * (grid.tiling is HEXES)
        return f"{counted(rows, 'row')} and {counted(columns, 'column')}{shape}"
    if 0 < len(geometry.links) <= MOST_LISTED:
        pairs = (f"{spaces[a].label} to {spaces[b].label}" for a, b in geometry.links)
        return f"Linked both ways: {', '.join(pairs)}"
    if not board or geometry.is_a_graph or game.nouns.tracks or len(spaces) > MOST_LISTED:
        return ""
    order = "Clockwise" if board["style"] == "loop" else "In order"
    if are_numbered(spaces) and spaces[2:]:
        return f"{order}: {spaces[0].label} to {spaces[-1].label}"
    return f"{order}: {', '.join(each.label for each in spaces)}"


def _dice(played: Sequence[Node]) -> Iterator[int]:
    for node in played:
        if isinstance(node, code.Use) and node.word.name == "roll_die":
            sides = (each for each in node.arguments[0].walk() if not each.children())
            if isinstance(first := next(sides), code.Constant) and next(sides, None) is None:
                yield first.value


def _zone(game: CheckedGame, zone: Zone) -> Entry:
    cards = max(zone.region.initial, key=len, default=())
    owners = _OWNERS.get(zone.scope) if zone.holders is None else f"{len(zone.holders)} of them"
    if zone.scope == "space" and not owners:
        owners = f"one on each {space_noun(game.nouns.spaces)[0]}"
    notes = [owners, cards and counted(len(cards), "card")]
    parts = [
        _sentence(game.texts.of_entry("zones", zone.name)),
        "Shuffled." * (zone.arrangement == "shuffled"),
        _SIGHT[zone.seen_by],
        "Its top card is face up." * zone.shows_top,
    ]
    lists = dict.fromkeys(_deck_list(game, each) for each in zone.region.initial if each)
    if not zone.deck and len(lists) == 1 and (listed := next(iter(lists))):
        parts.append(f"It starts with {listed}.")
    if zone.refill_from:
        parts.append(f"When it runs out, shuffle the {zone.refill_from.label} to make it again.")
    return entry(capital(zone.label), " ".join(parts), ", ".join(each for each in notes if each))


def _deck_list(game: CheckedGame, cards: Sequence[int]) -> str:
    counts = Counter(game.nouns.cards[card].label for card in cards)
    return joined([f"{n} {label}" for label, n in counts.items()]) * (len(counts) <= MOST_NAMED)


def _counter(field: Field, about: str, is_set_up: bool) -> str:
    first, most = field.region.initial[0], field.region.high
    parts = [
        _sentence(about),
        "Secret." * (field.seen_by != "everyone"),
        f"Starts at {with_unit(first, field.unit)}." * (not is_set_up),
        f"Holds {with_unit(most, field.unit)} at most." * (most < NUMBER.bounds[1]),
    ]
    return " ".join(parts)


def are_numbered(things: Sequence[Thing]) -> bool:
    return all(thing.label.endswith(f" {thing.values.get('number')}") for thing in things)
