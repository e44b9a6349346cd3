"""Declares cards and spaces, writing out the entries that stand for many."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from gamekit import limits
from gamekit.check.declare import geometry
from gamekit.check.declare.sizes import Sizes
from gamekit.check.names import Names, plural, unknown
from gamekit.model.english import capital
from gamekit.model.geometry import Grid
from gamekit.model.nouns import NUMBER, Constant, Group, Kind, Thing, Type, title
from gamekit.model.place import Place
from gamekit.spec.series import (
    COUNTERS,
    MAKES_MANY,
    RANKS,
    STANDARD_DECK,
    SUITS,
    Series,
    is_left_out,
)
from gamekit.spec.tree import Map, Text
from gamekit.syntax.mistake import Mistake

_SIGNS = dict(zip((*SUITS, *RANKS), (*"♣♦♥♠", *map(str, range(2, 11)), *"JQKA"), strict=True))
_MAKING_A_KIND = MAKES_MANY | {"fields", "state"}
# Any other key of an entry gives a field its value.
OWN_KEYS = _MAKING_A_KIND | {"kind", "name", "about", "do", "count", "plural", "before", "after"}
# Of code. A field may have such a name too, so they count only where they hold a mapping.
SECTIONS_OF_AN_ENTRY = ("while_in", "abilities")
_LONGEST_CHAIN = 10


@dataclass
class Things:
    """What later steps need to know of the cards and spaces."""

    names: Names
    sizes: Sizes
    kind_entries: dict[Kind, Map] = field(default_factory=dict)
    code: dict[Thing, Text] = field(default_factory=dict)
    # Facts that come with generated things: `row`, `suit` and the like.
    generated_facts: dict[Kind, dict[str, Type]] = field(default_factory=dict)
    # The entries that give each thing its values: that of its series, and then its own.
    entries: dict[Thing, list[Map]] = field(default_factory=dict)
    has_decks: bool = False
    # The keys that say how a space lies.
    board_keys: frozenset[str] = frozenset()
    # None for a space that is left out.
    _generated: dict[tuple[Type, str], Thing | None] = field(default_factory=dict)
    # Those that have an entry of their own name.
    _named: set[Thing] = field(default_factory=set)
    _left_out: frozenset[str] = frozenset()

    def declare_kind(self, name: Text, entry: Map) -> Kind:
        nouns = self.names.nouns
        if name in nouns.kinds or (name in nouns.types and not entry.keys() & MAKES_MANY):
            message = f"`{name}` is already the name of a kind or a type"
            raise Mistake("duplicate-name", message, name, "give one of them another name")
        kind = nouns.kinds[str(name)] = Kind(str(name), Place.of(name))
        self.kind_entries[kind] = entry
        return kind

    def check_kinds_of_kinds(self) -> None:
        for kind, entry in self.kind_entries.items():
            with self.names.report.carrying_on():
                self.chain(entry, kind)
        self.names.report.stop_if_wrong()

    def chain(self, entry: Map, own: Kind | None = None) -> tuple[Kind, ...]:
        """Its kind, that kind's kind, and so on."""
        known, kinds, first = self.names.nouns.kinds, tuple[Kind, ...](), entry.get("kind", "")
        while further := entry.get("kind"):
            if further not in known:
                raise unknown("kind", further, known, show=True)
            if known[further] is own:
                raise Mistake("circular", f"`{own.name}` comes to be a kind of itself", first)
            if len(kinds) == _LONGEST_CHAIN:
                raise Mistake("too-deep", f"kinds have kinds more than {len(kinds)} deep", first)
            kinds, entry = (*kinds, known[further]), self.kind_entries[known[further]]
        return kinds

    def declare(self, section: Map, type: Type, deck: Text | None = None) -> None:
        first = len(type.keys)
        self._left_out = frozenset(
            n for n, each in section.items() if not deck and is_left_out(each)
        )
        for name, entry in section.items():
            assert isinstance(name, Text)
            if not self._is_as_assumed(section, name, type) or name in self._left_out:
                continue
            report, failures = self.names.report, self.names.report.failures
            with report.carrying_on(name):
                self._declare_entry(name, entry or Map(), type, str(deck or ""))
            # An entry that makes a kind declares names that cannot be told from here.
            if report.failures > failures and entry and self._is_a_kind(name, entry, type):
                report.stop_if_wrong()
        if deck:
            self.has_decks = True
            group = self.group(type, range(first, len(type.keys)))
            self.names.declare(deck, group, "a deck", Place.of(deck))
        else:
            geometry.declare_links(section, self.board_keys, self._left_out, self.names)

    def having(self, section: str) -> Iterator[tuple[Kind | Thing, Map]]:
        """The kinds and the single things whose entries have it, each with what it holds."""
        of_kinds = {id(entry) for entry in self.kind_entries.values()}
        singles = (
            (thing, entry)
            for thing, entries in self.entries.items()
            for entry in entries
            if id(entry) not in of_kinds and not thing.is_a_copy
        )
        every: list[tuple[Kind | Thing, Map]] = [*self.kind_entries.items(), *singles]
        for owner, entry in every:
            if isinstance(entry.get(section), Map):
                yield owner, entry[section]

    def keys_for(self, type: Type) -> frozenset[str]:
        return self.board_keys if type is self.names.nouns.space else frozenset()

    def _is_a_kind(self, name: Text, entry: Map, type: Type) -> bool:
        return bool(entry.keys() & _MAKING_A_KIND or Series.of(name, entry, self.keys_for(type)))

    def group(self, type: Type, members: Iterable[int]) -> Group:
        """A card with a count of 0 keeps its name and its kinds, but is in no collection."""
        cards = self.names.nouns.cards if type is self.names.nouns.card else None
        return Group(type, tuple(n for n in members if not cards or cards[n].count))

    def name_kinds(self) -> None:
        """Gives each kind its plural: `toys`."""
        nouns = self.names.nouns
        for kind, entry in self.kind_entries.items():
            # A kind with no entries is like its own kind, and otherwise state is a sign of spaces.
            kind.type = kind.type or next((k.type for k in self.chain(entry) if k.type), None)
            is_of_spaces = ("state" in entry and "while_in" not in entry) or not self.has_decks
            if kind.type is None and is_of_spaces:
                kind.type = nouns.space
            if kind.type not in (None, nouns.card, nouns.space):
                continue
            group = self.group(kind.type or nouns.card, kind.members)
            kind.plural = str(entry.get("plural", plural(kind.name)))
            if "plural" in entry:
                self.names.plurals[kind.plural] = group.type
                self.names.declare(entry["plural"], group, "a kind", Place.of(entry["plural"]))
            else:
                nouns.fallback_names[kind.plural] = group

    def _is_as_assumed(self, section: Map, name: Text, type: Type) -> bool:
        """Merging did not know the options, which may say how many things a series makes."""
        assumed, report = section.assumed.get(name), self.names.report
        if assumed is None or assumed.is_generated == ((type, name) in self._generated):
            return True
        if Series.of(name, section[name], self.keys_for(type)):
            return True
        if assumed.is_generated:
            message = f"the game has no {type.name} called `{name}`: too few are made"
            help = "see how many its entry makes, with these options and house rules"
            report.add(Mistake("unknown-target", message, assumed.at, help))
            report.broken.add(name)
            return False
        message = (
            f"with these options `{name}` is one of a series, whose {type.name}s stay together"
        )
        report.warn("bad-place", message, Place.of(assumed.at), "name the series as a whole")
        return True

    def _declare_entry(self, name: Text, entry: Map, type: Type, deck: str) -> None:
        nouns = self.names.nouns
        if "count" in entry and type is nouns.space:
            help = "for a run of spaces, write `numbered:`"
            raise Mistake("misplaced", "only cards have a `count`", entry.key("count"), help)
        kinds = self.chain(entry)
        geometry.check_keys(name, entry, self.keys_for(type))
        series = Series.of(name, entry, self.keys_for(type))
        is_a_kind = self._is_a_kind(name, entry, type)
        if is_a_kind:
            kinds = (self.declare_kind(name, entry), *kinds)
        # Here, and not for each thing, since an option may make none.
        for kind in kinds:
            if kind.type not in (None, type):
                message = f"the kind `{kind.name}` is used for both cards and spaces"
                raise Mistake("wrong-type", message, Place.of(name), "make a kind for each")
            kind.type = type
        count = self.names.amount(entry, "count", 1, 0, limits.MAX_CARD_COPIES)
        if series:
            about = str(entry.get("about", ""))
            for thing in self._generate(name, series, kinds[0], type, deck):
                thing.about, thing.count = about, count
                self._join(thing, entry, kinds)
            return
        if not is_a_kind and (alike := self._having(name, deck)):
            for each in alike:
                self._change(each, entry, kinds, count, type)
            return
        # An entry with the name of a generated thing changes that one.
        single = self._generated.get((type, name))
        if single is None or single in self._named:
            named = nouns.kinds[entry["kind"]] if "kind" in entry else next(iter(kinds), None)
            label = (named and self.kind_entries[named].get("name")) or title(name)
            self._check_room(1, type, name)
            self.sizes.add_text(len(label), name)
            single = self._add(Thing(str(name), str(label), Place.of(name), deck=deck), type)
        single.place = Place.of(name)
        self._named.add(single)
        self._change(single, entry, kinds, count, type)
        if is_a_kind:
            self.code.pop(single, None)

    def _having(self, name: Text, deck: str) -> list[Thing]:
        """The cards that the deck has made so far with the value of this name, such as `jack`."""
        nouns = self.names.nouns
        value = nouns.names.get(name)
        if not deck or not isinstance(value, Constant) or value.type is nouns.card:
            return []
        own = (card for card in nouns.cards if card.deck == deck)
        return [card for card in own if card.values.get(value.type.name) == value.value]

    def _change(
        self, thing: Thing, entry: Map, kinds: tuple[Kind, ...], count: int, type: Type
    ) -> None:
        thing.about = str(entry.get("about", thing.about))
        thing.count = count if "count" in entry else thing.count
        self._join(thing, entry, kinds)
        if "name" in entry:
            thing.label = type.labels[thing.index] = str(entry["name"])
        if entry.get("do") is not None:
            self.code[thing] = entry["do"]

    def _check_room(self, count: int, type: Type, name: Text) -> None:
        most = limits.MAX_CARDS if type is self.names.nouns.card else limits.MAX_SPACES
        if len(type.keys) + count > most:
            self.sizes.refuse(f"a game can have {most:,} different {type.name}s", name)

    def _add(self, thing: Thing, type: Type) -> Thing:
        self.names.nouns.things(type).append(thing)
        thing.index = thing.face = type.add(thing.name, thing.label)
        self.names.declare(thing.name, Constant(type, thing.index), f"a {type.name}", thing.place)
        return thing

    def add_copy(self, copy: Thing, face: Thing) -> int:
        nouns = self.names.nouns
        if len(nouns.cards) == limits.MAX_CARDS:
            message = f"a game can have {limits.MAX_CARDS:,} different cards"
            self.sizes.refuse(message, face.place, "each copy of a card with state counts as one")
        self.sizes.add_text(len(copy.name) + len(copy.label) + len(copy.about), face.place)
        nouns.cards.append(copy)
        copy.index, self.entries[copy] = nouns.card.add(copy.name, copy.label), self.entries[face]
        nouns.card.copies += 1
        nouns.copies.setdefault(face.index, []).append(copy.index)
        for kind in copy.kinds:
            kind.members.append(copy.index)
        return copy.index

    def _join(self, thing: Thing, entry: Map, kinds: tuple[Kind, ...]) -> None:
        self.entries.setdefault(thing, []).append(entry)
        for kind in kinds:
            if kind not in thing.kinds:
                kind.members.append(thing.index)
        thing.kinds = tuple(dict.fromkeys((*kinds, *thing.kinds)))

    def _axes(self, name: Text, series: Series) -> tuple[Sequence[Sequence[str]], list[int]]:
        """The words of each of its types, and the size of each of its counters."""
        types = self.names.nouns.types
        if len(series.types) > limits.MAX_COMBINED_TYPES:
            message = f"at most {limits.MAX_COMBINED_TYPES} types can be combined"
            raise Mistake("too-big", message, series.entry.key("combine"))
        if name == STANDARD_DECK and not (
            {*SUITS, *RANKS} <= self.names.nouns.names.keys() and {*series.types} <= types.keys()
        ):
            raise Mistake(
                "misplaced", f"`{name}` is a deck of cards", name, "put it under `cards:`"
            )
        for part in series.entry.get("combine", ()):
            if part not in types or not types[part].keys:
                raise unknown("type", part, types)
        sizes = geometry.sizes_of(series, self.names)
        return series.axes({part: types[part].keys for part in series.types}), sizes

    def _generate(
        self, name: Text, series: Series, kind: Kind, type: Type, deck: str
    ) -> list[Thing]:
        nouns, entry = self.names.nouns, series.entry
        axes, sizes = self._axes(name, series)
        slots = [*map(str, series.types), *(COUNTERS[key] for key in series.counters)]
        facts = self.generated_facts[kind] = dict.fromkeys(slots, NUMBER)
        facts |= {str(part): nouns.types[part] for part in series.types}
        facts |= {"value": NUMBER} if name == STANDARD_DECK else {}
        count = math.prod((*map(len, axes), *sizes))
        if count > limits.MAX_SPACES:
            raise Mistake("too-big", f"this makes more than {limits.MAX_SPACES:,} things", name)
        if not count:
            return []
        self._check_room(count, type, name)
        template = str(entry.get("name", title(name)))
        longest = len(name) + sum(max(map(len, axis)) + 1 for axis in axes) + 6 * len(sizes)
        each = len(entry.get("about", "")) + len(template) + longest * (2 + template.count("{"))
        self.sizes.add_text(count * each, name)
        numbers = [{word: n for n, word in enumerate(axis)} for axis in axes]
        # With `combine` or `numbered` as well, there is a grid for each of their values.
        grids: dict[tuple[int, ...], Grid] = {}
        outlines = geometry.outlines(series, self.names) if series.outline else []
        made = []
        for key, words in series.members(axes, sizes):
            self._generated[type, key] = None
            point = [*map(dict.__getitem__, numbers, words), *map(int, words[len(axes) :])]
            values = dict(zip(slots, point, strict=True))
            if "rows" in series.counters:
                which = tuple(n for slot, n in values.items() if slot not in ("row", "column"))
                if which not in grids:
                    grids[which] = geometry.new_grid(series, *sizes[:2])
                if key not in self._left_out:
                    grids[which].spaces[values["row"], values["column"]] = len(type.keys)
            if key in self._left_out:
                continue
            if outlines:
                nouns.geometry.outlines[len(type.keys)] = outlines[values["number"] - 1]
            label = title(key) if axes else f"{template} {','.join(words)}".strip()
            if series.letters:
                named = zip(series.types, point, strict=False)
                stem = [capital(nouns.types[part].labels[n]) for part, n in named]
                label = " ".join([*stem, key.removeprefix("_".join([*words[: len(axes)], ""]))])
            if "{" in template:
                label = template
                for slot, word in zip(slots, words, strict=True):
                    label = label.replace("{" + slot + "}", title(word))
            thing = Thing(key, label, Place.of(name), deck=deck, values=values)
            if name == STANDARD_DECK:
                thing.symbol, values["value"] = _SIGNS[words[1]] + _SIGNS[words[0]], point[1] + 2
            elif type is nouns.card:
                thing.symbol = str(values.get("number", ""))
            self._generated[type, key] = self._add(thing, type)
            made.append(thing)
        if type is nouns.space:
            nouns.geometry.grids += grids.values()
        return made
