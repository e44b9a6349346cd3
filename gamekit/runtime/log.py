"""Events as one viewer may know them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Self

from gamekit.model.english import capital, is_or_are, joined, possessive, zone_phrase
from gamekit.model.events import Event
from gamekit.model.names import Names
from gamekit.model.nouns import NONE, NUMBER, Fact, Type, phrase, with_unit
from gamekit.model.program import Program
from gamekit.runtime.packed import Codebook, PackedList
from gamekit.runtime.records import STORY_MARKS, Record, Spot, sees

_MOST_CARDS_NAMED = 13
# Records that hold one card each, where a run of them makes one event, and which detail that is.
_CARD_AT = {"move": 3, "reveal": 1}
# The engine's own actions, which say nothing without their question.
_VERBS = {"choose": "chooses", "pass": "passes", "done": "is done"}


class RecordList(PackedList[Record]):
    """Records with their totals, so that the end of a log is read without all that came before."""

    __slots__ = ("_events", "turns")

    def __init__(self) -> None:
        super().__init__()
        self.turns = 0
        # Who saw them, and how many.
        self._events: tuple[tuple[int, int], ...] = ()

    def extended(self, book: Codebook, items: Iterable[Record]) -> Self:
        records, counts = list(items), dict(self._events)
        for record in filter(_begins_event, records):
            counts[record.seers] = counts.get(record.seers, 0) + 1
        longer = super().extended(book, records)
        longer.turns, longer._events = self.turns + _turns(records), tuple(counts.items())
        return longer

    def count(self, viewer: int) -> int:
        return sum(count for seers, count in self._events if sees(seers, viewer))

    def latest(self, viewer: int, count: int) -> list[Record]:
        """The records, seen or not, from the first of the viewer's last `count` events on."""
        records = []
        for record in reversed(self):
            if count <= 0:
                break
            records.append(record)
            count -= sees(record.seers, viewer) and _begins_event(record)
        return records[::-1]


def _begins_event(record: Record) -> bool:
    kind = record.kind
    if kind in _CARD_AT:
        return not record.details[-1]
    if kind == "mark":
        return not getattr(record.details[3], "quiet", False)
    return not record.details[0].noun.quiet if kind == "set" else kind in _TELLERS


def _turns(records: Iterable[Record]) -> int:
    return sum(record.kind == "turn" for record in records)


def events(
    program: Program, names: Names, stretches: Iterable[tuple[RecordList, int]], since: int
) -> list[Event]:
    """From stretches of records, each with its viewer. The first `since` are left out."""
    turn, found = 0, list[Event]()
    for packed, viewer in stretches:
        count = packed.count(viewer)
        records, since = packed.latest(viewer, count - since), max(0, since - count)
        turn += packed.turns
        found += (e for _, e in told(program, names, records, viewer, turn - _turns(records)) if e)
    return found


def told(
    program: Program, names: Names, records: Iterable[Record], viewer: int, turn: int
) -> Iterator[tuple[Record, Event | None]]:
    """Each event with its first record, and with no event each record that marks the story."""
    found: list[tuple[_Teller, list[Any]]] = []
    details_of_last: list[Any] = []
    for record in records:
        kind, details = record.kind, record.details
        turn += kind == "turn"
        if not sees(record.seers, viewer):
            continue
        if kind in STORY_MARKS:
            found.append((_Teller(program, names, record, viewer, turn), []))
        elif _begins_event(record):
            details_of_last = list(details[: _CARD_AT[kind] + 1] if kind in _CARD_AT else details)
            found.append((_Teller(program, names, record, viewer, turn), details_of_last))
        elif kind in _CARD_AT:
            details_of_last.append(details[_CARD_AT[kind]])
    for teller, parts in found:
        tell = _TELLERS.get(teller.record.kind)
        yield teller.record, tell(teller, *parts) if tell else None


def fill(parts: Sequence[str | Type], values: Sequence[Any], names: Names | None = None) -> str:
    """A text of the spec, with its values put in."""
    given = iter(values)

    def words(part: str | Type) -> str:
        if isinstance(part, str):
            return part
        value = next(given)
        label = partial(names.label, part) if names else part.label
        return label(value) if isinstance(value, int) else joined(list(map(label, value)))

    return "".join(map(words, parts))


class _Teller:
    def __init__(
        self, program: Program, names: Names, record: Record, viewer: int, turn: int
    ) -> None:
        self.program, self.nouns, self.names = program, program.nouns, names
        self.record, self.viewer, self.turn = record, viewer, turn

    def event(self, text: str, kind: str = "", **parts: Any) -> Event:
        record = self.record
        calls = tuple((call.detail, call.place) for call in record.calls)
        cause = record.site and record.site.place, calls
        return Event(kind or record.kind, self.turn, _text=text, _cause=cause, **parts)

    def name(self, player: int) -> str:
        return self.names.players[player]

    def owner_type(self, spot: Spot) -> Type:
        by_scope = self.nouns.space if spot.noun.scope == "space" else self.nouns.player
        return getattr(spot.noun, "owner", None) or by_scope

    def owner(self, spot: Spot) -> str | None:
        return None if spot.owner is None else self.names.label(self.owner_type(spot), spot.owner)

    def label(self, zone: Spot) -> str:
        owner, phrase = self.owner(zone), zone_phrase(zone.noun.label)
        if owner and zone.noun.scope == "space":
            return f"the {phrase} at {owner}"
        return f"{possessive(owner)} {phrase}" if owner else f"the {phrase}"

    def zone_is(self, zone: Spot) -> str:
        return f"{self.names.capital(self.label(zone))} {is_or_are(zone_phrase(zone.noun.label))}"

    def field_label(self, spot: Spot) -> str:
        owner, label = self.owner(spot), self.names.field(spot.noun)
        if owner and spot.noun.scope in ("space", "card"):
            return f"{capital(label)} of {owner}"
        return self.names.capital(f"{possessive(owner)} {label}" if owner else label)

    def person(self, *spots: Spot) -> int | None:
        return next((each.owner for each in spots if each.noun.scope in ("player", "seat")), None)

    def zone(self, spot: Spot) -> dict[str, Any]:
        if spot.owner is None:
            return {"zone": spot.noun.name}
        type = self.owner_type(spot)
        return {"zone": spot.noun.name, type.name: type.plain(spot.owner)}

    def on_turn(self, player: int) -> Event:
        return self.event(f"Turn {self.turn}: {self.name(player)}", who=player)

    def on_commit(self, player: int) -> Event:
        return self.event(f"{self.name(player)} has chosen", who=player)

    def on_action(
        self,
        player: int,
        id: int,
        seers: Sequence[int],
        openly: int,
        question: str | tuple[int, ...] | None,
        draft: Sequence[int] = (),
    ) -> Event:
        if not sees(openly, self.viewer):
            return self.event(f"{self.name(player)} chooses in secret", who=player)
        given = question if isinstance(question, tuple) else ()
        block = self.program.actions.worded(id, given, self.names)
        seen = [sees(each, self.viewer) for each in seers]
        if block.steps:
            parts = list(zip(block.steps.parts, block.steps.as_seen(draft, seen), strict=True))
            labels = [part.label(chosen, self.names) for part, chosen in parts]
            keys = [part.key(chosen) for part, chosen in parts]
        else:
            choices = list(zip(block.domains, block.values(id), seen, strict=True))
            labels = [self.names.label(d.type, x) if sure else "a card" for d, x, sure in choices]
            keys = [d.type.key(x) if sure else "?" for d, x, sure in choices]
        key = " ".join([block.name, *keys])
        text = f"{self.name(player)}: {block.describe(labels)}"
        if block.name in _VERBS and block.label == capital(block.name):
            asked = [f"({question})"] if question else []
            text = " ".join([self.name(player), _VERBS[block.name], *labels, *asked])
        return self.event(text, who=player, what=key)

    def on_roll(self, player: int, sides: int, result: int) -> Event:
        return self.event(
            f"{self.name(player)} rolls {result}", who=player, what=sides, amount=result
        )

    def on_say(self, parts: Sequence[str | Type], values: Sequence[Any]) -> Event:
        words = fill(parts, values, self.names)
        return self.event(words, what=words)

    def value(self, spot: Spot, value: int) -> str:
        type: Type = spot.noun.type
        if type is NUMBER:
            return with_unit(int(value), spot.noun.unit)
        return (
            "nobody"
            if type is self.nouns.player and value == NONE
            else self.names.label(type, value)
        )

    def about_field(self, spot: Spot) -> dict[str, Any]:
        of = None
        if spot.owner is not None and spot.noun.scope in ("space", "piece", "card"):
            of = self.owner_type(spot).key(spot.owner)
        return {"who": self.person(spot), "what": spot.noun.name, "of": of}

    def on_set(self, spot: Spot, old: int, new: int) -> Event:
        type = spot.noun.type
        change = int(new) - int(old) if type is NUMBER else None
        text = f"{self.field_label(spot)}: {self.value(spot, new)}"
        if change and not spot.noun.region.secret:
            text += f" ({'+' if change > 0 else ''}{self.value(spot, change)})"
        if type is self.nouns.space and old != new and self.nouns.is_position(spot.noun):
            way = f"leaves {type.label(old)}" if new == NONE else f"moves to {type.label(new)}"
            text = self.names.capital(f"{self.owner(spot)} {way}")
        parts = self.about_field(spot)
        return self.event(text, **parts, from_=type.plain(old), to=type.plain(new), amount=change)

    def on_mark(self, zone: Spot, place: int, card: int, what: Any, old: int, new: int) -> Event:
        """Of a card's state, or of a fact that is shown. A hidden card goes by its place."""
        is_seen, type = sees(zone.seers, self.viewer), what.type
        which = f"card {place + 1}" if place >= 0 else "a card"
        label = self.nouns.card.label(card) if is_seen else f"{which} in {self.label(zone)}"
        value, is_fact = self.value(zone._replace(noun=what), new), isinstance(what, Fact)
        name = phrase(what.name) if is_fact else self.names.field(what)
        where = [] if zone.owner is None else [self.owner_type(zone).key(zone.owner)]
        where += [zone.noun.name, str(place + 1) if place >= 0 else "?"]
        return self.event(
            f"{capital(name)} of {label}{', shown' * is_fact}: {value}",
            "show" if is_fact else "set",
            who=self.person(zone),
            what=what.name,
            of=self.nouns.card.key(card) if is_seen else ".".join(where),
            from_=None if is_fact else type.plain(old),
            to=type.plain(new),
            amount=int(new) - int(old) if type is NUMBER and not is_fact else None,
        )

    def on_show(self, spot: Spot, value: int) -> Event:
        text = f"{self.field_label(spot)}, shown: {self.value(spot, value)}"
        return self.event(text, "show", **self.about_field(spot), to=spot.noun.type.plain(value))

    def cards(self, cards: Sequence[int], seen: bool) -> tuple[str, list[str] | None]:
        type = self.nouns.card
        counted = "a card" if len(cards) == 1 else f"{len(cards)} cards"
        named = seen and len(cards) <= _MOST_CARDS_NAMED
        text = joined([type.label(card) for card in cards]) if named else counted
        return text, [type.key(card) for card in cards] if seen else None

    def on_move(self, source: Spot, target: Spot, under: bool, *cards: int) -> Event:
        return self.moved(source, target, under, cards)

    def on_move_all(self, source: Spot, target: Spot, under: bool, cards: Sequence[int]) -> Event:
        return self.moved(source, target, under, sorted(cards))

    def moved(self, source: Spot, target: Spot, under: bool, cards: Sequence[int]) -> Event:
        words, keys = self.cards(cards, sees(source.seers | target.seers, self.viewer))
        verb, way = "goes" if len(cards) == 1 else "go", "to the bottom of" if under else "to"
        return self.event(
            f"{capital(words)} {verb} from {self.label(source)} {way} {self.label(target)}",
            "move",
            who=self.person(target, source),
            what=keys,
            from_=self.zone(source),
            to=self.zone(target),
            amount=len(cards),
        )

    def on_shuffle(self, pile: Spot) -> Event:
        text = f"{self.zone_is(pile)} shuffled"
        return self.event(text, who=self.person(pile), from_=self.zone(pile))

    def on_swap(self, first: Spot, second: Spot) -> Event:
        text = f"{self.zone_is(first)} swapped with {self.label(second)}"
        return self.event(
            text, who=self.person(first), from_=self.zone(first), to=self.zone(second)
        )

    def on_rotate(self, places: int, *ring: Spot) -> Event:
        zone, side = ring[0].noun, "left" if places > 0 else "right"
        distance = f"{abs(places)} places " * (abs(places) > 1)
        text = f"Everyone passes their {zone_phrase(zone.label)} {distance}to the {side}"
        return self.event(text, what=zone.name, to=[each.owner for each in ring], amount=places)

    def on_look(self, zone: Spot, cards: Sequence[int]) -> Event:
        labels, keys = [self.nouns.card.label(card) for card in cards], self.cards(cards, True)[1]
        text = f"{self.zone_is(zone)} shown: {joined(labels)}"
        parts = {"who": self.person(zone), "from_": self.zone(zone), "amount": len(cards)}
        return self.event(text, "reveal", what=keys, **parts)

    def on_reveal(self, zone: Spot | None, *cards: int) -> Event:
        words = joined([self.nouns.card.label(card) for card in cards])
        keys, verb = self.cards(cards, True)[1], "is" if len(cards) == 1 else "are"
        text = f"{words} {verb} shown" + (f" in {self.label(zone)}" if zone else "")
        who, source = (self.person(zone), self.zone(zone)) if zone else (None, None)
        return self.event(text, who=who, what=keys, from_=source, amount=len(cards))

    def on_seats(self, first: int, second: int) -> Event:
        text = f"{self.name(first)} and {self.name(second)} trade seats"
        return self.event(text, "swap_seats", who=first, to=second)

    def on_eliminate(self, player: int) -> Event:
        return self.event(f"{self.name(player)} is out of the game", who=player)

    def on_resign(self, player: int) -> Event:
        return self.event(f"{self.name(player)} resigns", who=player)

    def on_reverse(self) -> Event:
        return self.event("The order of play is reversed")

    def on_end(self, ending: int, winners: Sequence[int]) -> Event:
        names = joined([self.name(winner) for winner in winners]) if winners else "Nobody"
        end, label = self.program.ending(ending)
        text = f"Game over ({label}). {names} win{'s' * (len(winners) < 2)}"
        return self.event(text, what=end, to=list(winners))


_TELLERS = {name[3:]: each for name, each in vars(_Teller).items() if name.startswith("on_")}
