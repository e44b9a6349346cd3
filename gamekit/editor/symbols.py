"""Everything that a game's files give a name to, and how to find it by that name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gamekit.check.declare.things import Things
from gamekit.check.names import plural
from gamekit.diagnostics import Span
from gamekit.editor.strings import String, declared_sort
from gamekit.model.nouns import Constant, Thing
from gamekit.spec.schemas import spec_schema
from gamekit.spec.targets import HOOKABLE, HOOKS, PHASES, Address, name_of

# These have names apart from the one set that options, cards, zones and the rest share.
APART = (
    *("type", "kind", "piece", "rule", "end", "field"),
    *("metric", "invariant", "strategy", "preference"),
)
_TYPES = ("type", "kind", "piece")
# The built-in rules.
PARTS = (*PHASES, "score")
# What a name is likeliest to mean under a key, where two things share it.
_LIKELY = {
    **dict.fromkeys((*HOOKS, "story"), (*HOOKABLE, "end", "deck")),
    **dict.fromkeys(("type", "combine", "for_each"), _TYPES),
    "kind": ("kind",),
    "ends": ("end",),
    "counters": ("field", "metric"),
    "reasons": ("preference", "action"),
    "columns": ("field",),
}


class Symbol(NamedTuple):
    sort: str
    name: str
    # For a field, the type that has it. For a name that code makes, the place where it does.
    owner: str = ""


@dataclass
class Declaration:
    address: Address
    # None for what is built in.
    span: Span | None
    # What its name is made from, if it is not written out: `toys` from `toy`, `ring_5` from `ring`.
    made_from: tuple[Symbol, ...] = ()


class Symbols:
    def __init__(self, strings: Iterable[String], known: Sequence[Things]) -> None:
        self.known = known
        self.declarations: dict[Symbol, list[Declaration]] = {}
        self.by_name: dict[str, list[Symbol]] = {}
        # Where there is only one, code calls it by its entry's name.
        self.lone_pieces: dict[str, Symbol] = {}
        self.by_address: dict[Address, Symbol] = {}
        for string in strings:
            if symbol := self.declared_by(string):
                address = (*string.address, symbol.name)[
                    : len(string.address) + (symbol.sort == "value")
                ]
                self.add(symbol, Declaration(address, string.text.span))
        for name in PARTS:
            self.add(Symbol("rule", name), Declaration((name,), None))
        for things in known:
            self.add_unwritten(things)

    def add(self, symbol: Symbol, declaration: Declaration) -> None:
        if symbol not in self.declarations:
            self.by_name.setdefault(symbol.name, []).append(symbol)
        self.declarations.setdefault(symbol, []).append(declaration)
        self.by_address[declaration.address] = symbol

    def declared_by(self, string: String) -> Symbol | None:
        if string.role == "setting" and len(string.address) == 1 and string.text in PARTS:
            return (
                Symbol("rule", str(string.text))
                if "extends" in string.within["properties"]
                else None
            )
        sort = declared_sort(string)
        if sort and not (sort == "card" and self._is_a_value(string.text)):
            owner = self.owner_at(string.address) if sort == "field" else ""
            return Symbol(sort, name_of(string.text), owner)
        return None

    def _is_a_value(self, name: str) -> bool:
        """An entry such as `jack` in a deck changes cards that there are, and declares none."""
        found = ((each.names.nouns, each.names.nouns.names.get(name)) for each in self.known)
        return any(isinstance(x, Constant) and x.type is not nouns.card for nouns, x in found)

    def add_unwritten(self, things: Things) -> None:
        """Rows of spreadsheets, members of series, plurals and the players."""
        nouns = things.names.nouns
        makers = {id(entry): kind.name for kind, entry in things.kind_entries.items()}
        for thing in (each for each in (*nouns.cards, *nouns.spaces) if not each.is_a_copy):
            self.add_thing(thing, makers.get(id(things.entries[thing][0]), thing.name), things)
        roots = {
            plural(s.name): s for s in self.declarations if s.sort in (*_TYPES, "card", "space")
        }
        for name, noun in (*nouns.names.items(), *nouns.fallback_names.items()):
            if self.noun(name):
                continue
            place = things.names.declared.get(name, (None, None))[1]
            if place and (piece := self.find(name, ("piece",), only=True)):
                self.lone_pieces[name] = piece
                continue
            root = (
                self.find(noun.type.name, ("piece",), True) if isinstance(noun, Constant) else None
            )
            root = None if place else roots.get(name, root)
            span = place.span if place else root and self.declarations[root][0].span
            sort = "value" if isinstance(noun, Constant) else "plural"
            self.add(Symbol(sort, name), Declaration((name,), span, (root,) if root else ()))

    def add_thing(self, thing: Thing, maker: str, things: Things) -> None:
        symbol = Symbol("card" if thing.deck else "space", thing.name)
        address = ("cards", thing.deck, thing.name) if thing.deck else ("spaces", thing.name)
        if symbol not in self.declarations:
            self.add(symbol, Declaration(address, thing.place.text.span))
        if maker != thing.name:
            attributes = (
                things.names.nouns.card if thing.deck else things.names.nouns.space
            ).attributes
            types = {n: getattr(attributes.get(n), "type", None) for n in thing.values}
            values = (
                Symbol("value", type.key(thing.values[n]))
                for n, type in types.items()
                if type and type.name == n
            )
            self.declarations[symbol][0].made_from = (Symbol(symbol.sort, maker), *values)

    # --- Finding

    def noun(self, name: str) -> Symbol | None:
        shared = (each for each in self.by_name.get(name, ()) if each.sort not in APART)
        return next(shared, self.lone_pieces.get(name))

    def find(self, name: str, likely: Sequence[str] = (), only: bool = False) -> Symbol | None:
        found = self.by_name.get(name, ())
        first = next((each for sort in likely for each in found if each.sort == sort), None)
        if first or only:
            return first
        apart = (each for sort in APART for each in found if each.sort == sort)
        return self.noun(name) or next(apart, None)

    def kind(self, name: str) -> Symbol | None:
        """An entry that makes many, or has fields, is a kind too."""
        is_entry = not self.known or any(name in each.names.nouns.kinds for each in self.known)
        return self.find(name, ("kind", *("space", "card", "piece") * is_entry), only=True)

    def type(self, name: str) -> Symbol | None:
        return (
            self.find(name, _TYPES, only=True)
            or self.kind(name)
            or self.find(name, ("plural",), True)
        )

    def field(self, name: str, owner: str) -> Symbol | None:
        """Some are named after what makes them: a type in `combine`, or pieces, as `me.pawns`."""
        exact = Symbol("field", name, owner)
        if exact in self.declarations:
            return exact
        # Whose field it is cannot be told if the declarations have a mistake.
        return self.find(name, (*_TYPES, "plural", *["field"] * (not self.known)), only=True)

    def key_of(self, holder: Symbol, name: str) -> Symbol | None:
        """What a key in an entry names, if it is none of the format's."""
        if holder.sort == "strategy":
            return self.find(name, ("action",), only=True)
        owner = self.owner_at(self.declarations[holder][0].address)
        return self.field(name, owner) if holder.sort in ("card", "space", "piece") else None

    def fields_of(self, owner: str) -> Iterator[Symbol]:
        return (each for each in self.declarations if each.sort == "field" and each.owner == owner)

    def owner_at(self, address: Address) -> str:
        """The type whose fields are declared, or given values, at an address."""
        section = address[0]
        if section in ("kinds", "pieces") and address[1:]:
            nouns = (each.names.nouns for each in self.known)
            kinds = (each.kinds[address[1]] for each in nouns if address[1] in each.kinds)
            default = "card" if section == "kinds" else address[1]
            return next((kind.type.name for kind in kinds if kind.type), default)
        return {"seat": "player", "spaces": "space", "cards": "card"}.get(section, section)

    def likely(self, string: String) -> Sequence[str]:
        keys = string.address[:-1] if string.role == "key" else string.address
        return _LIKELY.get(keys[-1], ()) if keys else ()

    def path(self, written: str, likely: Sequence[str] = ()) -> tuple[list[Symbol | None], Address]:
        """What each part of a name such as `toy.price` means, and the address of the whole."""
        parts, address = written.split("."), tuple[str, ...]()
        found: list[Symbol | None] = []
        for part in parts:
            symbol = None
            is_section = part in spec_schema()["properties"] and part not in PARTS
            if not address and not (is_section and (parts[1:] or part not in self.by_name)):
                # A rule cannot be set, so another thing of its name is meant.
                owners = ("kind", "piece", "deck") if parts[1:] else likely
                symbol = self.find(part, owners)
            elif address:
                inside = ((*address, *group, part) for group in ((), ("fields",), ("state",)))
                symbol = next(filter(None, map(self.by_address.get, inside)), None)
                if address == ("cards",):
                    symbol = symbol or self.find(part, ("card",), only=True)
                elif not symbol and found[-1]:
                    # It rates an action, or gives one thing a value, and so declares nothing.
                    found.append(self.key_of(found[-1], part))
                    address = (*address, part)
                    continue
            found.append(symbol)
            declared = [each.address for each in self.declarations[symbol]] if symbol else []
            within = (each for each in declared if each[: len(address)] == address)
            address = next(within, declared[0] if declared else (*address, part))
        return found, address
