"""Declares facts and state: their types, first values, ranges and cells."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from gamekit import limits
from gamekit.cells import Layout, Table
from gamekit.check.declare.things import Things
from gamekit.check.names import Names, a, unknown
from gamekit.diagnostics import listing, suggest
from gamekit.model.nouns import (
    NO_NUMBER,
    NUMBER,
    Fact,
    Field,
    Kind,
    Scope,
    Thing,
    Type,
    phrase,
)
from gamekit.model.place import Place
from gamekit.spec.tree import Cell, Map, Text
from gamekit.syntax.mistake import Mistake

_SHARED_SETTINGS = {"seen_by": "everyone", "quiet": False, "unit": "", "name": None}


@dataclass(frozen=True)
class _Written:
    name: Text
    type: Type
    # None where the spec gives no first value.
    start: int | None
    low: int
    high: int
    entry: Map

    @property
    def first(self) -> int:
        blank = min(max(self.type.blank, self.low), self.high)
        return blank if self.start is None else self.start

    def within(self, value: int, where: Text) -> int:
        if not self.low <= value <= self.high:
            message = f"`{self.name}` is {value:,}, but must be from {self.low:,} to {self.high:,}"
            raise Mistake("out-of-range", message, where)
        return value


def _read(name: Text, written: Any, names: Names) -> _Written:
    entry = written if isinstance(written, Map) else Map()
    start = entry.get("start")
    type_name = entry.get("type")
    if not isinstance(written, Map):
        is_type = isinstance(written, Text) and names.type(written)
        type_name, start = (written, None) if is_type else (None, written)
    if type_name is not None:
        type = names.type(type_name)
        if type is None:
            raise unknown("type", type_name, names.type_names(), show=True)
    elif start == "none":
        raise Mistake(
            "wrong-type", f"`{name}` needs a type", start, "write `player`, `card` or such"
        )
    elif isinstance(start, Text) and not names.noun(start):
        raise unknown("type or value", start, [*names.type_names(), *names.nouns.names])
    else:
        type = NUMBER if start is None else names.constant(start, name).type
    low, high = type.bounds
    if type is NUMBER:
        low = names.amount(entry, "min", low, low, high)
        high = names.amount(entry, "max", high, low, high)
    elif entry.keys() & {"min", "max"}:
        raise Mistake("wrong-type", f"`{name}` is {a(type)}: only numbers have a range", name)
    first = None if start is None else names.value(start, type, name)
    result = _Written(name, type, first, low, high, entry)
    result.within(result.first, name)
    return result


def _attach(owner: Type, name: Text, attribute: Any) -> None:
    if name in owner.attributes:
        message = f"each {owner.name} already has something called `{name}`"
        raise Mistake("duplicate-name", message, name, "give one of them another name")
    owner.attributes[str(name)] = attribute


def _field(
    written: _Written, scope: Scope, owner: Type | None, initial: list[int], layout: Layout
) -> Field:
    name, entry = written.name, written.entry
    seen_by = str(entry.get("seen_by", "everyone"))
    if seen_by in ("owner", "team") and scope in ("table", "space"):
        message = f"`{name}` has no owner, so it is seen by `everyone` or `nobody`"
        raise Mistake("misplaced", message, entry["seen_by"])
    if seen_by != "everyone" and written.high - written.low >= limits.MAX_OUTCOMES:
        message = f"the secret number `{name}` needs a `min` and a `max`"
        help = f"bots guess a secret from its range, of up to {limits.MAX_OUTCOMES:,} values"
        raise Mistake("missing-range", message, name, help)
    region = layout.add(str(name), initial, written.low, written.high)
    region.secret = seen_by != "everyone"
    label, unit = str(entry.get("name", phrase(name))), str(entry.get("unit", ""))
    quiet = bool(entry.get("quiet"))
    result = Field(
        str(name), label, written.type, scope, region, Place.of(name), seen_by, unit, quiet, owner
    )
    if owner:
        _attach(owner, name, result)
    return result


def declare_state(
    section: Map, scope: Scope, owner: Type | None, names: Names, layout: Layout
) -> None:
    for name, entry in section.items():
        assert isinstance(name, Text)
        with names.report.carrying_on(name):
            written = _read(name, entry, names)
            initial = [written.first] * (len(owner.keys) if owner else 1)
            names.nouns.fields.append(_field(written, scope, owner, initial, layout))
            if owner is None:
                names.nouns.table[str(name)] = names.nouns.fields[-1]


def declare_facts(things: Things, type: Type, layout: Layout) -> None:
    """Gives the cards, or the spaces, the fields and state of their kinds."""
    names = things.names
    kinds = [kind for kind in things.kind_entries if (kind.type or names.nouns.card) is type]
    sections: dict[str, dict[str, dict[Kind, _Written]]] = {"fields": {}, "state": {}}
    for kind in kinds:
        for name, fact in things.generated_facts.get(kind, {}).items():
            key = Text(name, kind.place.span)
            sections["fields"].setdefault(name, {})[kind] = _Written(
                key, fact, None, *fact.bounds, Map()
            )
        for section, found in sections.items():
            for name, entry in things.kind_entries[kind].get(section, {}).items():
                with names.report.carrying_on(name):
                    written = _read(name, entry, names)
                    _check_agrees(written, found.get(name, {}), section, type is names.nouns.card)
                    if any(name in other for other in sections.values() if other is not found):
                        message = f"`{name}` is both under `fields` and under `state`"
                        raise Mistake("duplicate-name", message, name, "rename one of them")
                    found.setdefault(name, {})[kind] = written
    names.report.stop_if_names_are_in_doubt()
    members = names.nouns.things(type)
    for thing in members:
        _settle_values(thing, sections, names)
    for name, by_kind in sections["fields"].items():
        first = next(iter(by_kind.values()))
        missing = NO_NUMBER if first.type is NUMBER else first.type.blank
        table = Table(thing.values.get(name, missing) for thing in members)
        unit = str(first.entry.get("unit", ""))
        _attach(type, first.name, Fact(str(name), first.type, table, unit))
    for name, by_kind in sections["state"].items():
        with names.report.carrying_on(name):
            first = next(iter(by_kind.values()))
            missing = first.first if first.type is NUMBER else first.type.blank
            initial = [thing.values.get(name, missing) for thing in members]
            state = _field(first, "space", type, initial, layout)
            state.holders = frozenset(member for kind in by_kind for member in kind.members)
            names.nouns.fields.append(state)


def _check_agrees(new: _Written, others: dict[Kind, _Written], section: str, card: bool) -> None:
    if card and section == "state":
        help = "copies of a card cannot be told apart; keep it in a `player` or `table` field"
        raise Mistake("misplaced", "a card has no state of its own", new.name, help)
    for kind, other in others.items():
        ranges_differ = section == "state" and (other.low, other.high) != (new.low, new.high)
        if other.type is not new.type or ranges_differ:
            message = f"`{new.name}` has another type or range in the kind `{kind.name}`"
            raise Mistake("wrong-type", message, new.name, "make them agree, or rename one")
    # The kinds share one field, which takes its settings from the first.
    for kind, first in list(others.items())[:1]:
        for key, usual in _SHARED_SETTINGS.items():
            settled = first.entry.get(key, usual)
            if new.entry.get(key, usual if key == "seen_by" else settled) != settled:
                message = f"`{new.name}` has another `{key}` in the kind `{kind.name}`"
                raise Mistake("wrong-type", message, new.name, "make them agree, or rename one")


def _settle_values(
    thing: Thing, sections: dict[str, dict[str, dict[Kind, _Written]]], names: Names
) -> None:
    own = {
        name: (section, by_kind[kind])
        for kind in reversed(thing.kinds)
        for section, found in sections.items()
        for name, by_kind in found.items()
        if kind in by_kind
    }
    given, thing.values = thing.values, {}
    failures = names.report.failures
    for name, value in given.items():
        with names.report.carrying_on():
            if isinstance(value, int):
                thing.values[name] = value
                continue
            key, written = value
            if name not in own:
                help = suggest(name, [*own, "kind", "count", "name", "do"]) or (
                    f"it has: {listing(own)}" if own else "give it a `kind` that has this field"
                )
                is_stray = isinstance(key, Cell) and not any(name in s for s in sections.values())
                if is_stray and not suggest(name, own):
                    help = "to keep a column of notes, start its heading with `#`"
                message = f"`{thing.name}` has no field `{name}`"
                names.report.add(Mistake("unknown-name", message, key, help))
                if is_stray:
                    # A wrong heading is one mistake, however many rows there are.
                    names.report.broken.add(name)
                continue
            field = own[name][1]
            thing.values[str(name)] = field.within(names.value(written, field.type, key), key)
    for name, (section, field) in own.items():
        if name in thing.values or names.report.failures > failures:
            continue
        is_due = section == "fields" and field.type is NUMBER and field.start is None
        if is_due and not names.report.may_be_declared(name):
            fix = "fill in its cell" if isinstance(thing.place.text, Cell) else f"add `{name}: 1`"
            help = f"{fix}, or give the field a `start` as its default"
            names.report.add(
                Mistake("missing-field", f"`{thing.name}` has no `{name}`", thing.place, help)
            )
        thing.values[str(name)] = field.first
