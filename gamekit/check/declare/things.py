"""Declares cards and spaces, writing out the entries that stand for many."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gamekit import limits
from gamekit.check.names import Names, plural, unknown
from gamekit.model.nouns import NUMBER, Constant, Group, Kind, Thing, Type, title
from gamekit.model.place import Place
from gamekit.spec import targets
from gamekit.spec.targets import STANDARD_DECK
from gamekit.spec.tree import Map, Text
from gamekit.syntax.mistake import Mistake

# Each name with its sign.
SUITS = dict(zip(targets.SUITS, "♣♦♥♠", strict=True))
RANKS = dict(zip(targets.RANKS, (*map(str, range(2, 11)), *"JQKA"), strict=True))

_GENERATING = frozenset({"numbered", "rows", "columns", "combine"})
_MAKING_A_KIND = _GENERATING | {"fields", "state"}
_OWN_KEYS = _MAKING_A_KIND | {"kind", "name", "about", "do", "count", "plural"}
_LONGEST_CHAIN = 10


@dataclass
class Things:
    """What later steps need to know of the cards and spaces."""

    names: Names
    kind_entries: dict[Kind, Map] = field(default_factory=dict)
    code: dict[Thing, Text] = field(default_factory=dict)
    # Facts that come with generated things: `row`, `suit` and the like.
    generated_facts: dict[Kind, dict[str, Type]] = field(default_factory=dict)
    has_decks: bool = False
    _generated: dict[tuple[Type, str], Thing] = field(default_factory=dict)

    def declare_kind(self, name: Text, entry: Map) -> Kind:
        nouns = self.names.nouns
        if name in nouns.kinds or (name in nouns.types and not entry.keys() & _GENERATING):
            message = f"`{name}` is already the name of a kind or a type"
            raise Mistake("duplicate-name", message, name, "give one of them another name")
        kind = nouns.kinds[str(name)] = Kind(str(name), Place.of(name))
        self.kind_entries[kind] = entry
        return kind

    def declare(self, section: Map, type: Type, deck: Text | None = None) -> None:
        first = len(type.keys)
        for name, entry in section.items():
            assert isinstance(name, Text)
            report, failures = self.names.report, self.names.report.failures
            with report.carrying_on(name):
                self._declare_entry(name, entry or Map(), type, str(deck or ""))
            # An entry that makes a kind declares names that cannot be told from here.
            if report.failures > failures and entry and entry.keys() & _MAKING_A_KIND:
                report.stop_if_wrong()
        if deck:
            self.has_decks = True
            members = tuple(range(first, len(type.keys)))
            self.names.declare(deck, Group(type, members), "a deck", Place.of(deck))

    def name_kinds(self) -> None:
        """Gives each kind its plural: `toys`."""
        nouns = self.names.nouns
        for kind, entry in self.kind_entries.items():
            # A kind with no entries: only spaces have state.
            if kind.type is None and ("state" in entry or not self.has_decks):
                kind.type = nouns.space
            group = Group(kind.type or nouns.card, tuple(kind.members))
            if "plural" in entry:
                self.names.plurals[str(entry["plural"])] = group.type
                self.names.declare(entry["plural"], group, "a kind", Place.of(entry["plural"]))
            else:
                nouns.fallback_names[plural(kind.name)] = group

    def _declare_entry(self, name: Text, entry: Map, type: Type, deck: str) -> None:
        nouns = self.names.nouns
        if "count" in entry and type is nouns.space:
            help = "for a run of spaces, write `numbered:`"
            raise Mistake("misplaced", "only cards have a `count`", entry.key("count"), help)
        kinds: tuple[Kind, ...] = ()
        if "kind" in entry:
            if entry["kind"] not in nouns.kinds:
                raise unknown("kind", entry["kind"], nouns.kinds, show=True)
            kinds = (nouns.kinds[entry["kind"]],)
            # An entry that is a kind may have one too.
            while further := self.kind_entries[kinds[-1]].get("kind"):
                kinds += (nouns.kinds[further],)
            if len(kinds) > _LONGEST_CHAIN:
                message = f"kinds have kinds more than {_LONGEST_CHAIN} deep"
                raise Mistake("too-deep", message, entry["kind"])
        generates = name == STANDARD_DECK or bool(entry.keys() & _GENERATING)
        is_a_kind = generates or bool(entry.keys() & _MAKING_A_KIND)
        if is_a_kind:
            kinds = (self.declare_kind(name, entry), *kinds)
        # Here, and not for each thing, since an option may make none.
        for kind in kinds:
            if kind.type not in (None, type):
                message = f"the kind `{kind.name}` is used for both cards and spaces"
                raise Mistake("wrong-type", message, Place.of(name), "make a kind for each")
            kind.type = type
        if generates:
            for key, label, symbol, values in self._generate(name, entry, kinds[0], type):
                thing = Thing(key, label, Place.of(name), deck=deck, values=values, symbol=symbol)
                self._add(thing, type)
                self._fill(thing, entry, kinds)
                self._generated[type, key] = thing
            return
        # An entry with the name of a generated thing changes that one.
        single = self._generated.pop((type, name), None)
        if single is None:
            named = nouns.kinds[entry["kind"]] if "kind" in entry else next(iter(kinds), None)
            shared = named and self.kind_entries[named].get("name")
            single = Thing(str(name), str(shared or title(name)), Place.of(name), deck=deck)
            self._add(single, type)
        single.place = Place.of(name)
        self._fill(single, entry, kinds)
        if "name" in entry:
            single.label = type.labels[single.index] = str(entry["name"])
        if entry.get("do") is not None and not is_a_kind:
            self.code[single] = entry["do"]

    def _add(self, thing: Thing, type: Type) -> None:
        things = self.names.nouns.things(type)
        most = limits.MAX_CARDS if thing.deck else limits.MAX_SPACES
        if len(things) >= most:
            self.names.report.add(
                Mistake("too-big", f"a game can have {most:,} different {type.name}s", thing.place)
            )
            self.names.report.stop_if_wrong()
        things.append(thing)
        thing.index = type.add(thing.name, thing.label)
        self.names.declare(thing.name, Constant(type, thing.index), f"a {type.name}", thing.place)

    def _fill(self, thing: Thing, entry: Map, kinds: tuple[Kind, ...]) -> None:
        thing.about = str(entry.get("about", thing.about))
        thing.count = self.names.amount(entry, "count", thing.count, 0, limits.MAX_CARD_COPIES)
        thing.values |= {key: (key, value) for key, value in entry.items() if key not in _OWN_KEYS}
        for kind in kinds:
            if kind not in thing.kinds:
                kind.members.append(thing.index)
        thing.kinds = tuple(dict.fromkeys((*kinds, *thing.kinds)))

    def _generate(
        self, name: Text, entry: Map, kind: Kind, type: Type
    ) -> Iterator[tuple[str, str, str, dict[str, Any]]]:
        """Each thing's name, label, symbol and facts."""
        nouns, facts = self.names.nouns, self.generated_facts.setdefault(kind, {})
        if name == STANDARD_DECK:
            facts |= {"suit": nouns.types["suit"], "rank": nouns.types["rank"], "value": NUMBER}
            for (s, suit), (r, rank) in itertools.product(enumerate(SUITS), enumerate(RANKS)):
                key = f"{rank}_of_{suit}"
                yield (
                    key,
                    title(key),
                    RANKS[rank] + SUITS[suit],
                    {"suit": s, "rank": r, "value": r + 2},
                )
            return
        axes: dict[str, list[tuple[str, int]]] = {}
        for part in entry.get("combine", ()):
            if part not in nouns.types or not nouns.types[part].keys:
                raise unknown("type", part, nouns.types)
            facts[str(part)] = nouns.types[part]
            axes[str(part)] = [(key, n) for n, key in enumerate(nouns.types[part].keys)]
        combined = len(axes)
        for key, fact in (("rows", "row"), ("columns", "column"), ("numbered", "number")):
            if key in entry or (key != "numbered" and entry.keys() & {"rows", "columns"}):
                facts[fact] = NUMBER
                size = self.names.amount(entry, key, 1, int(key != "numbered"), limits.MAX_SPACES)
                axes[fact] = [(str(n), n) for n in range(1, size + 1)]
        if math.prod(map(len, axes.values())) > limits.MAX_SPACES:
            raise Mistake("too-big", f"this makes more than {limits.MAX_SPACES:,} things", name)
        # With `combine` or `numbered` as well, there is a grid for each of their values.
        grids: dict[tuple[int, ...], dict[tuple[int, int], int]] = {}
        for point in itertools.product(*axes.values()):
            words, values = (
                [word for word, _ in point],
                dict(zip(axes, (n for _, n in point), strict=True)),
            )
            if not combined:
                key = "_".join([name, *words])
                label = f"{entry.get('name', title(name))} {','.join(words)}".strip()
            else:
                key = "_".join(words if len(words) > 1 else [*words, name])
                label = title(key)
            if "{" in entry.get("name", ""):
                label = str(entry["name"])
                for axis, word in zip(axes, words, strict=True):
                    label = label.replace("{" + axis + "}", title(word))
            if "rows" in entry or "columns" in entry:
                which = tuple(n for axis, n in values.items() if axis not in ("row", "column"))
                grids.setdefault(which, {})[values["row"], values["column"]] = len(type.keys)
            symbol = str(values.get("number", "")) if type is nouns.card else ""
            yield key, label, symbol, values
        if type is nouns.space:
            nouns.grids += grids.values()
