"""Declares facts and state: their types, first values, ranges and cells."""

from __future__ import annotations

import itertools
from collections import ChainMap, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from gamekit import limits
from gamekit.cells import Layout, Table
from gamekit.check.declare import lists
from gamekit.check.declare.things import OWN_KEYS, SECTIONS_OF_AN_ENTRY, Things
from gamekit.check.declare.zones import hidden_spread_zone
from gamekit.check.names import Names, a, unknown
from gamekit.diagnostics import listing, suggest
from gamekit.model.lists import ListType, item_type
from gamekit.model.nouns import (
    BOOL,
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
    start: Any
    low: int
    high: int
    entry: Map
    # Of a list.
    longest: int | None = None

    @property
    def first(self) -> Any:
        if self.start is not None:
            return self.start
        blank = min(max(item_type(self.type).blank, self.low), self.high)
        return (blank,) * len(self.type.blank) if isinstance(self.type, ListType) else blank

    def read(self, written: Any, where: Text, names: Names) -> Any:
        value = lists.value_of(written, self.type, where, names, self.first)
        for n in value if isinstance(value, tuple) else [value]:
            if not self.low <= n <= self.high:
                message = f"`{self.name}` is {n:,}, but must be from {self.low:,} to {self.high:,}"
                raise Mistake("out-of-range", message, where)
        return value


def _read(name: Text, written: Any, names: Names) -> _Written:
    entry = written if isinstance(written, Map) else Map()
    start = entry.get("start")
    type_name = entry.get("type")
    if not isinstance(written, Map):
        is_type = isinstance(written, Text) and lists.type_named(written, names)
        type_name, start = (written, None) if is_type else (None, written)
    if type_name is not None:
        type = lists.type_named(type_name, names)
        if type is None:
            raise unknown("type", type_name, names.type_names(), show=True)
    elif isinstance(start, list | Map):
        type = lists.type_of_start(start, name, entry, names)
    elif start == "none":
        raise Mistake(
            "wrong-type", f"`{name}` needs a type", start, "write `player`, `card` or such"
        )
    elif isinstance(start, Text) and not names.noun(start):
        raise unknown("type or value", start, [*names.type_names(), *names.nouns.names])
    else:
        usual = BOOL if "sits_out" in entry else NUMBER
        type = usual if start is None else names.constant(start, name).type
    type = lists.keyed(type, name, entry, names)
    low, high = type.bounds
    if item_type(type) is NUMBER:
        low = names.amount(entry, "min", low, low, high)
        high = names.amount(entry, "max", high, low, high)
    elif entry.keys() & {"min", "max"}:
        held = f"a list of {type.name}" if isinstance(type, ListType) else a(type)
        raise Mistake("wrong-type", f"`{name}` is {held}: only numbers have a range", name)
    result = _Written(name, type, None, low, high, entry, lists.longest(type, entry, names))
    return result if start is None else replace(result, start=result.read(start, name, names))


def attach(owner: Type, name: Text, attribute: Any) -> None:
    if name in owner.attributes:
        message = f"each {owner.name} already has something called `{name}`"
        raise Mistake("duplicate-name", message, name, "give one of them another name")
    owner.attributes[str(name)] = attribute


def _field(
    written: _Written, scope: Scope, owner: Type | None, initial: list[int], layout: Layout
) -> Field:
    name, entry = written.name, written.entry
    seen_by = str(entry.get("seen_by", "everyone"))
    if scope == "card" and seen_by != "everyone":
        message = "the state of a card is seen by whoever sees the card"
        raise Mistake("misplaced", message, entry["seen_by"], "keep the card in a hidden zone")
    if seen_by not in ("everyone", "nobody") and scope in ("table", "space"):
        message = f"`{name}` has no owner, so it is seen by `everyone` or `nobody`"
        raise Mistake("misplaced", message, entry["seen_by"])
    if (
        seen_by not in ("everyone", "nobody")
        and scope == "piece"
        and owner
        and not owner.per_player
    ):
        message = f"these pieces have no owner, so `{name}` is seen by `everyone` or `nobody`"
        raise Mistake("misplaced", message, entry["seen_by"], "add `each: player` to give them one")
    if seen_by != "everyone" and written.high - written.low >= limits.MAX_OUTCOMES:
        message = f"the secret number `{name}` needs a `min` and a `max`"
        help = f"bots guess a secret from its range, of up to {limits.MAX_OUTCOMES:,} values"
        raise Mistake("missing-range", message, name, help)
    region = lists.add_cells(
        layout, name, written.type, initial, written.low, written.high, written.longest
    )
    region.secret = seen_by != "everyone"
    label, unit = str(entry.get("name", phrase(name))), str(entry.get("unit", ""))
    quiet = bool(entry.get("quiet"))
    result = Field(
        str(name), label, written.type, scope, region, Place.of(name), seen_by, unit, quiet, owner
    )
    result.sits_out = bool(entry.get("sits_out"))
    if result.sits_out and (scope, written.type, seen_by) != ("player", BOOL, "everyone"):
        message = "only a player's true-or-false field that everyone sees can make them sit out"
        raise Mistake("misplaced", message, entry.key("sits_out"))
    if owner:
        attach(owner, name, result)
    return result


def declare_state(
    section: Map, scope: Scope, owner: Type | None, things: Things, layout: Layout
) -> None:
    names, holders = things.names, len(owner.keys) if owner else 1
    for name in section:
        things.sizes.add_field(holders, section.key(name))
    for name, entry in section.items():
        assert isinstance(name, Text)
        with names.report.carrying_on(name):
            written = _read(name, entry, names)
            initial = [written.first] * holders
            names.nouns.fields.append(_field(written, scope, owner, initial, layout))
            if owner is None:
                names.nouns.table[str(name)] = names.nouns.fields[-1]


def declare_facts(things: Things, type: Type, layout: Layout, pieces: Sequence[Thing] = ()) -> None:
    """Gives the cards, the spaces or the `pieces` the fields and state of their kinds."""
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
                    _check_agrees(written, found.get(name, {}), section)
                    if any(name in other for other in sections.values() if other is not found):
                        message = f"`{name}` is both under `fields` and under `state`"
                        raise Mistake("duplicate-name", message, name, "rename one of them")
                    found.setdefault(name, {})[kind] = written
                    if name in OWN_KEYS and not (pieces and section == "state"):
                        message, help = _named_as_a_key(name)
                        names.report.warn("field-name", message, Place.of(name), help)
    names.report.stop_if_names_are_unreliable()
    members = pieces or names.nouns.things(type)
    for found in sections.values():
        for by_kind in found.values():
            first = next(iter(by_kind.values()))
            things.sizes.add_field(len(members) * lists.width(first.type), first.name)
    values = _Values(sections, names)
    values.further_keys = frozenset({"each"}) if pieces else things.keys_for(type)
    for thing in dict.fromkeys(members):
        if thing.is_a_copy:
            thing.values = members[thing.face].values
        else:
            values.settle(thing, things.entries[thing])
    for name, by_kind in sections["fields"].items():
        first = next(iter(by_kind.values()))
        missing = NO_NUMBER if first.type is NUMBER else first.type.blank
        table = Table(thing.values.get(name, missing) for thing in members)
        unit, label = (str(first.entry.get(key, "")) for key in ("unit", "name"))
        quiet = bool(first.entry.get("quiet"))
        attach(type, first.name, Fact(str(name), first.type, table, unit, label, quiet))
    # A face whose copies are told apart stands for any of them, and so has no state.
    faces = frozenset(names.nouns.copies if type is names.nouns.card else ())
    # Most fields are of the same few kinds, and can share one set.
    members_of = cache(lambda kinds: frozenset(n for kind in kinds for n in kind.members) - faces)
    for name, by_kind in sections["state"].items():
        with names.report.carrying_on(name):
            first = next(iter(by_kind.values()))
            missing = first.first if first.type is NUMBER else first.type.blank
            initial = [thing.values.get(name, missing) for thing in members]
            if pieces:
                # The pieces of a type all have the same state.
                names.nouns.fields.append(_field(first, "piece", type, initial, layout))
                continue
            state = _field(
                first, "card" if type is names.nouns.card else "space", type, initial, layout
            )
            state.holders = members_of(tuple(by_kind))
            names.nouns.fields.append(state)


def declare_card_attributes(tree: Map, things: Things, layout: Layout) -> None:
    """`face` and `face_up`, in the games that have a use for them."""
    nouns = things.names.nouns
    if nouns.copies:
        faces = Fact("face", nouns.card, Table(card.face for card in nouns.cards))
        nouns.card.attributes.setdefault("face", faces)
    if spread := hidden_spread_zone(tree):
        with things.names.report.carrying_on():
            name = Text("face_up", spread.key("spread").span)
            written = _Written(name, BOOL, 0, 0, 1, Map({"quiet": True}))
            nouns.face_up = _field(written, "card", nouns.card, [0] * len(nouns.cards), layout)
            nouns.face_up.holders = frozenset(range(len(nouns.cards)) - nouns.copies.keys())
            nouns.fields.append(nouns.face_up)
            things.names.used.add(nouns.face_up)


def _check_agrees(new: _Written, others: dict[Kind, _Written], section: str) -> None:
    # The kinds share one field, which takes its settings from the first.
    for kind, first in itertools.islice(others.items(), 1):
        ranges_differ = section == "state" and (first.low, first.high) != (new.low, new.high)
        if first.type is not new.type or ranges_differ:
            message = f"`{new.name}` has another type or range in the kind `{kind.name}`"
            raise Mistake("wrong-type", message, new.name, "make them agree, or rename one")
        for key, usual in _SHARED_SETTINGS.items():
            settled = first.entry.get(key, usual)
            if new.entry.get(key, usual if key == "seen_by" else settled) != settled:
                message = f"`{new.name}` has another `{key}` in the kind `{kind.name}`"
                raise Mistake("wrong-type", message, new.name, "make them agree, or rename one")


def _named_as_a_key(name: str) -> tuple[str, str]:
    meaning = "its number of copies" if name == "count" else "a setting of its own"
    message = f"no entry can give the field `{name}` a value: in an entry, `{name}` is {meaning}"
    return message, "give the field another name"


class _Values:
    """Works out each thing's values. What the things of a series share is worked out once."""

    def __init__(self, sections: dict[str, dict[str, dict[Kind, _Written]]], names: Names) -> None:
        self.names = names
        self.further_keys: frozenset[str] = frozenset()
        self.fields: dict[Kind, dict[str, _Written]] = defaultdict(dict)
        self.defaults: dict[Kind, dict[str, int]] = defaultdict(dict)
        # The numbers with no default, which every thing of the kind must give.
        self.due: dict[Kind, dict[str, _Written]] = defaultdict(dict)
        # None for an entry with a mistake.
        self.given: dict[tuple[int, tuple[Kind, ...]], dict[str, int] | None] = {}
        for section, found in sections.items():
            for name, by_kind in found.items():
                for kind, field in by_kind.items():
                    self.fields[kind][name] = field
                    self.defaults[kind][str(name)] = field.first
                    if section == "fields" and field.type is NUMBER and field.start is None:
                        self.due[kind][name] = field

    def settle(self, thing: Thing, entries: list[Map]) -> None:
        by_kind = [self.fields[kind] for kind in thing.kinds]
        own = by_kind[0] if len(by_kind) == 1 else ChainMap(*by_kind)
        given, is_sound = thing.values, True
        for entry in entries:
            if (key := (id(entry), thing.kinds)) not in self.given:
                self.given[key] = self.read(entry, thing, own)
            is_sound &= self.given[key] is not None
            given = given | (self.given[key] or {})
        thing.values = {}
        for kind in reversed(thing.kinds):
            thing.values |= self.defaults[kind]
            if is_sound and not self.due[kind].keys() <= given.keys():
                for name, field in self.due[kind].items():
                    if name not in given and own[name] is field:
                        self.report_missing(thing, field.name)
        thing.values |= given

    def read(self, entry: Map, thing: Thing, own: Mapping[str, _Written]) -> dict[str, int] | None:
        report, failures, values = self.names.report, self.names.report.failures, {}
        for key, written in entry.items():
            assert isinstance(key, Text)
            is_code = key in SECTIONS_OF_AN_ENTRY and isinstance(written, Map)
            if key in OWN_KEYS or key in self.further_keys or is_code:
                continue
            if field := own.get(key):
                try:
                    values[str(key)] = field.read(written, key, self.names)
                except Mistake as mistake:
                    report.add(mistake)
            elif key in report.broken:
                failures = -1
            else:
                self.report_unknown(thing, key, list(own))
        return values if report.failures == failures else None

    def report_unknown(self, thing: Thing, key: Text, own: list[str]) -> None:
        help = suggest(key, [*own, "kind", "count", "name", "do"]) or (
            f"it has: {listing(own)}" if own else "give it a `kind` that has this field"
        )
        is_stray = isinstance(key, Cell) and not thing.kinds
        if is_stray:
            help = "say what kind each row is, in a `Kind` column or with the sheet's `kind:`"
        self.names.report.add(
            Mistake("unknown-name", f"`{thing.name}` has no field `{key}`", key, help)
        )
        if is_stray:
            # A missing column is one mistake, however many rows there are.
            self.names.report.broken.add(key)

    def report_missing(self, thing: Thing, name: Text) -> None:
        report = self.names.report
        if name in OWN_KEYS:
            message, help = _named_as_a_key(name)
            if name not in report.broken:
                report.add(Mistake("field-name", message, name, help))
            report.broken.add(name)
        elif not report.may_be_declared(name):
            fix = (
                "add a column for it" if isinstance(thing.place.text, Cell) else f"add `{name}: 1`"
            )
            help = f"{fix}, or give the field a `start` as its default"
            message = f"`{thing.name}` has no `{name}`"
            report.add(Mistake("missing-field", message, thing.place, help))
