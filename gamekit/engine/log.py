"""Events as one viewer may know them."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from gamekit.engine.records import Record, Spot, sees
from gamekit.model.nouns import NUMBER, Type, with_unit
from gamekit.model.program import Program

_MOST_CARDS_NAMED = 13


@dataclass(frozen=True)
class Event:
    """One thing that happened. `str(event)` tells it in words, which may change."""

    kind: str
    turn: int
    who: int | None = None
    what: Any = None
    of: str | None = None
    from_: Any = None
    to: Any = None
    amount: int | None = None
    _text: str = field(default="", repr=False)
    # For tracing: the line that did it, and the rules that were running, with their callers.
    _cause: tuple[Any, ...] = field(default=(None, ()), repr=False, compare=False)

    def __str__(self) -> str:
        return self._text

    def to_json(self) -> dict[str, Any]:
        names = ("kind", "turn", "who", "what", "of", "from_", "to", "amount", "_text")
        return {name.strip("_"): copy.deepcopy(getattr(self, name)) for name in names}


def event_for(program: Program, record: Record, viewer: int) -> Event | None:
    tell: Callable[..., Event | None] | None
    tell = getattr(_Teller(program, record, viewer), "on_" + record.kind, None)
    return tell(*record.details) if tell and sees(record.seers, viewer) else None


def fill(parts: Sequence[str | Type], values: Sequence[Any]) -> str:
    """A text of the spec, with its values put in."""
    given = iter(values)

    def words(part: str | Type) -> str:
        if isinstance(part, str):
            return part
        value = next(given)
        return part.label(value) if isinstance(value, int) else joined(list(map(part.label, value)))

    return "".join(map(words, parts))


def joined(words: Sequence[str]) -> str:
    if len(words) < 2:
        return words[0] if words else "nothing"
    return f"{', '.join(words[:-1])} and {words[-1]}"


class _Teller:
    def __init__(self, program: Program, record: Record, viewer: int) -> None:
        self.program, self.nouns = program, program.nouns
        self.record, self.viewer = record, viewer

    def event(self, text: str, kind: str = "", **parts: Any) -> Event:
        record, cause = self.record, (self.record.place, self.record.calls)
        return Event(kind or record.kind, record.turn, _text=text, _cause=cause, **parts)

    def name(self, player: int) -> str:
        return self.nouns.player.label(player)

    def owner_type(self, spot: Spot) -> Type:
        by_scope = self.nouns.space if spot.noun.scope == "space" else self.nouns.player
        return getattr(spot.noun, "owner", None) or by_scope

    def label(self, spot: Spot) -> str:
        if spot.owner is None:
            return f"the {spot.noun.label}"
        return f"{self.owner_type(spot).label(spot.owner)}'s {spot.noun.label}"

    def person(self, *spots: Spot) -> int | None:
        return next((each.owner for each in spots if each.noun.scope in ("player", "seat")), None)

    def zone(self, spot: Spot) -> dict[str, Any]:
        if spot.owner is None:
            return {"zone": spot.noun.name}
        type = self.owner_type(spot)
        return {"zone": spot.noun.name, type.name: type.plain(spot.owner)}

    def on_turn(self, player: int) -> Event:
        return self.event(f"Turn {self.record.turn}: {self.name(player)}", who=player)

    def on_commit(self, player: int) -> Event:
        return self.event(f"{self.name(player)} has chosen", who=player)

    def on_action(self, player: int, id: int, seers: list[int], openly: int) -> Event:
        if not sees(openly, self.viewer):
            return self.event(f"{self.name(player)} chooses in secret", who=player)
        block = self.program.actions.block(id)
        choices = [
            (domain.type, value if sees(seen, self.viewer) else None)
            for domain, value, seen in zip(block.domains, block.values(id), seers, strict=True)
        ]
        labels = ["a card" if value is None else type.label(value) for type, value in choices]
        key = " ".join([block.name, *("?" if v is None else type.key(v) for type, v in choices)])
        return self.event(f"{self.name(player)}: {block.describe(labels)}", who=player, what=key)

    def on_roll(self, player: int, sides: int, result: int) -> Event:
        return self.event(
            f"{self.name(player)} rolls {result}", who=player, what=sides, amount=result
        )

    def on_say(self, parts: Sequence[str | Type], values: Sequence[Any]) -> Event:
        return self.event(fill(parts, values), what=fill(parts, values))

    def value(self, spot: Spot, value: int) -> str:
        is_number = spot.noun.type is NUMBER
        return (
            with_unit(int(value), spot.noun.unit) if is_number else str(spot.noun.type.label(value))
        )

    def about_field(self, spot: Spot) -> dict[str, Any]:
        of = None
        if spot.owner is not None and spot.noun.scope in ("space", "piece"):
            of = self.owner_type(spot).key(spot.owner)
        return {"who": self.person(spot), "what": spot.noun.name, "of": of}

    def on_set(self, spot: Spot, old: int, new: int) -> Event | None:
        type = spot.noun.type
        if spot.noun.quiet:
            return None
        change = int(new - old) if type is NUMBER else None
        text = f"{_capital(self.label(spot))} is now {self.value(spot, new)}"
        if change and not spot.noun.region.secret:
            text += f" ({'+' if change > 0 else ''}{self.value(spot, change)})"
        parts = self.about_field(spot)
        return self.event(text, **parts, from_=type.plain(old), to=type.plain(new), amount=change)

    def on_show(self, spot: Spot, value: int) -> Event:
        text = f"{_capital(self.label(spot))} is shown: {self.value(spot, value)}"
        return self.event(text, "show", **self.about_field(spot), to=spot.noun.type.plain(value))

    def cards(self, cards: Sequence[int], seen: bool) -> tuple[str, list[str] | None]:
        type = self.nouns.card
        counted = "a card" if len(cards) == 1 else f"{len(cards)} cards"
        named = seen and len(cards) <= _MOST_CARDS_NAMED
        text = joined([type.label(card) for card in cards]) if named else counted
        return text, [type.key(card) for card in cards] if seen else None

    def on_move(
        self, source: Spot, target: Spot, under: bool, taken: list[tuple[int, int]]
    ) -> Event:
        return self.moved(source, target, under, [card for card, _ in taken])

    def on_move_all(self, source: Spot, target: Spot, under: bool, cards: Sequence[int]) -> Event:
        return self.moved(source, target, under, sorted(cards))

    def moved(self, source: Spot, target: Spot, under: bool, cards: Sequence[int]) -> Event:
        words, keys = self.cards(cards, sees(source.seers | target.seers, self.viewer))
        verb, way = "goes" if len(cards) == 1 else "go", "to the bottom of" if under else "to"
        return self.event(
            f"{_capital(words)} {verb} from {self.label(source)} {way} {self.label(target)}",
            "move",
            who=self.person(target, source),
            what=keys,
            from_=self.zone(source),
            to=self.zone(target),
            amount=len(cards),
        )

    def on_shuffle(self, pile: Spot) -> Event:
        text = f"{_capital(self.label(pile))} is shuffled"
        return self.event(text, who=self.person(pile), from_=self.zone(pile))

    def on_swap(self, first: Spot, second: Spot) -> Event:
        text = f"{_capital(self.label(first))} is swapped with {self.label(second)}"
        return self.event(
            text, who=self.person(first), from_=self.zone(first), to=self.zone(second)
        )

    def on_look(self, zone: Spot, cards: Sequence[int]) -> Event:
        labels, keys = [self.nouns.card.label(card) for card in cards], self.cards(cards, True)[1]
        text = f"{_capital(self.label(zone))} is shown: {joined(labels)}"
        parts = {"who": self.person(zone), "from_": self.zone(zone), "amount": len(cards)}
        return self.event(text, "reveal", what=keys, **parts)

    def on_reveal(self, zone: Spot | None, card: int, on_top: bool) -> Event:
        words, keys = self.cards([card], True)
        text = f"{words} is shown" + (f" in {self.label(zone)}" if zone else "")
        who, source = (self.person(zone), self.zone(zone)) if zone else (None, None)
        return self.event(text, who=who, what=keys, from_=source, amount=1)

    def on_seats(self, first: int, second: int) -> Event:
        text = f"{self.name(first)} and {self.name(second)} trade seats"
        return self.event(text, "swap_seats", who=first, to=second)

    def on_eliminate(self, player: int) -> Event:
        return self.event(f"{self.name(player)} is out of the game", who=player)

    def on_reverse(self) -> Event:
        return self.event("The order of play is reversed")

    def on_end(self, ending: int, winners: list[int]) -> Event:
        names = joined([self.name(winner) for winner in winners]) if winners else "Nobody"
        text = (
            f"Game over ({self.program.end_labels[ending]}). {names} win{'s' * (len(winners) < 2)}"
        )
        return self.event(text, what=self.program.ends[ending], to=list(winners))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
