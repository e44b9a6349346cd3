"""Finds the text of each thing, warns of slots that nothing fills, and counts the filled size."""

from __future__ import annotations

from collections import Counter
from functools import cache

from gamekit import limits
from gamekit.check.declare.things import Things
from gamekit.diagnostics import listing, suggest
from gamekit.model.actions import face_of
from gamekit.model.nouns import NUMBER, Fact, Thing, Type
from gamekit.model.place import Place
from gamekit.model.texts import Texts, filled, slot_source
from gamekit.spec.series import MAKES_MANY
from gamekit.spec.slots import SLOT
from gamekit.spec.targets import name_of
from gamekit.spec.tree import Map, Text

_SECTIONS = ("actions", "ends", "zones", "pieces", "table", "player", "seat")
_WIDEST_NUMBER = len(str(-limits.MAX_NUMBER))


def declare_texts(spec: Map, things: Things) -> tuple[str, Texts]:
    """The game's `about`, and all its other texts."""
    reader, nouns = _Reader(things), things.names.nouns
    how_to_play = {str(key): reader.fill(text) for key, text in spec.get("how_to_play", {}).items()}
    entries = {
        (section, name_of(name)): reader.fill(entry["about"])
        for section in _SECTIONS
        for name, entry in spec.get(section, {}).items()
        if isinstance(entry, Map) and "about" in entry
    }
    house_rules = tuple(
        (str(layer.get("name", "")), reader.fill(layer["about"]))
        for layer in spec.get("layers", ())
        if "about" in layer
    )
    # With house rules this only repeats the aim and theirs, which have been checked.
    about = reader.fill(spec.get("about"), is_checked=bool(house_rules))
    in_labels = reader.fill_labels()
    hints, templates = spec.get("display", {}).get("texts", {}), {}
    for thing in (*nouns.cards, *nouns.spaces):
        text = reader.text_of(thing, hints)
        if text is not None and reader.has_room(text, thing):
            templates[thing] = text
        if text is not None:
            reader.check_slots(text, thing)
    return about, Texts(nouns, how_to_play, entries, house_rules, templates, in_labels)


class _Reader:
    def __init__(self, things: Things) -> None:
        self.things, self.nouns, self.report = things, things.names.nouns, things.names.report
        self.room = limits.MAX_DECLARED_CHARACTERS
        self.slots = cache(lambda text: Counter(SLOT.findall(text)))
        self.widest = cache(_widest)
        # Things of the same kinds have the same fields, so a text is measured once for them all.
        self.sizes: dict[tuple[str, object], int] = {}
        self.checked: set[object] = set()
        self.warned: set[object] = set()

    def fill_labels(self) -> dict[Thing, frozenset[str]]:
        """Gives the fields that each label is made from."""
        nouns, in_labels = self.nouns, {}
        things = [*nouns.cards, *nouns.spaces]
        shared = cache(lambda names: names)
        for thing in things:
            name, generated = self.name_of(thing), self.things.generated_facts
            if name is not None and "{" in name:
                self.check_slots(name, thing)
                in_labels[thing] = shared(frozenset(self.slots(name)))
            elif name is None or not _is_single(self.things.entries[thing][-1]):
                made = (each for kind in thing.kinds for each in generated.get(kind, ()))
                in_labels[thing] = shared(frozenset(made))
        # Those with only options first, since a field may hold a thing with such a label.
        for has_fields in (False, True):
            labels = {}
            for thing in (each for each in things if "{" in each.label):
                owner = thing if has_fields else None
                if not has_fields and not self.slots(thing.label).keys() <= nouns.options.keys():
                    continue
                if self.has_room(Text(thing.label, thing.place.text.span), owner):
                    labels[thing] = filled(thing.label, nouns, owner)
            for thing, label in labels.items():
                type = nouns.card if thing.deck else nouns.space
                thing.label = type.labels[thing.index] = label
            self.widest.cache_clear()
            self.sizes.clear()
        return in_labels

    def name_of(self, thing: Thing) -> Text | None:
        """The `name` that its label was taken from."""
        entries = self.things.entries[thing]
        if _is_single(entries[0]) and "kind" in entries[0]:
            entries = [self.things.kind_entries[self.nouns.kinds[entries[0]["kind"]]], *entries]
        return next((each["name"] for each in reversed(entries) if "name" in each), None)

    def text_of(self, thing: Thing, hints: Map) -> Text | None:
        """Its own, or else that for one of its values, or else that of its nearest kind."""
        # An entry that made many speaks only as their kind.
        own = [each.get("about") for each in self.things.entries[thing][::-1] if _is_single(each)]
        values = []
        for name in thing.values if hints else ():
            if isinstance(fact := slot_source(name, self.nouns, thing), Fact):
                values.append(hints.get(fact.type.key(thing.values[name])))
        kinds = (
            hints.get(kind.name, self.things.kind_entries[kind].get("about"))
            for kind in thing.kinds
        )
        found = (hints.get(face_of(thing.name)), *own, *values, *kinds)
        return next((text for text in found if text is not None), None)

    def fill(self, text: Text | None, is_checked: bool = False) -> str:
        if text is None:
            return ""
        if not is_checked:
            self.check_slots(text, None)
        return filled(text, self.nouns) if self.has_room(text, None) else str(text)

    def has_room(self, text: Text, thing: Thing | None) -> bool:
        key = text, thing and thing.kinds
        if key not in self.sizes:
            self.sizes[key] = self.measure(text, thing)
        if self.sizes[key] <= self.room:
            self.room -= self.sizes[key]
            return True
        most = limits.MAX_DECLARED_CHARACTERS
        message = f"the game's texts come to over {most:,} characters, so some are not filled in"
        if "too-big" not in self.warned:
            self.warned.add("too-big")
            self.report.warn("too-big", message, Place.of(text), "shorten the text of each kind")
        return False

    def measure(self, text: str, thing: Thing | None) -> int:
        """The most that it can come to."""
        size = len(text)
        for name, count in self.slots(text).items():
            if source := slot_source(name, self.nouns, thing):
                unit = source.unit if isinstance(source, Fact) else ""
                size += count * (self.widest(source.type) + len(unit) + 1)
        return size

    def check_slots(self, text: Text, thing: Thing | None) -> None:
        if (key := (text, thing and thing.kinds)) in self.checked:
            return
        self.checked.add(key)
        unknown = (name for name in self.slots(text) if not slot_source(name, self.nouns, thing))
        if (name := next(unknown, None)) is None or (text, name) in self.warned:
            return
        self.warned.add((text, name))
        names = (*(thing.values if thing else ()), *self.nouns.options)
        known = [each for each in names if slot_source(each, self.nouns, thing)]
        help = suggest(name, known) or f"its slots are: {listing(known) or 'none'}"
        slot = next(each for each in SLOT.finditer(text) if each[1] == name)
        message = f"there is no slot `{name}`, so players will read `{slot[0]}`"
        self.report.warn("unknown-slot", message, Place(text, *slot.span()), help)


def _is_single(entry: Map) -> bool:
    return MAKES_MANY.isdisjoint(entry)


def _widest(type: Type) -> int:
    return _WIDEST_NUMBER if type is NUMBER else max(map(len, ["none", *type.labels]))
