"""Every name in a game's files: where it stands, and what it is the name of.

A word of code means what the checker took it to mean. Any other, and one on a line that the checker
could not get through, is looked up by its name and by the key that it stands under.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from gamekit.editor.analysis import YAML, Analysis, holds_scenarios, tree_of
from gamekit.editor.meanings import KEYWORD, Meaning, Meanings, word
from gamekit.editor.positions import Location
from gamekit.editor.strings import String, Walk
from gamekit.editor.symbols import Symbol, Symbols
from gamekit.library import LIBRARY
from gamekit.model.code import Shape
from gamekit.spec import Map, Text
from gamekit.spec.keywords import RESERVED
from gamekit.spec.schemas import spec_schema
from gamekit.testing.scenarios import scenario_schema

_NAME = r"[^\W\d]\w*"
_WORD = re.compile(rf"(?<!\w){_NAME}")
_TOKEN = re.compile(
    rf"""(?P<comment>\#[^\n]*) | (?P<string>["“][^"”\n]*["”]?) | (?P<name>{_NAME})
    | (?P<number>\d\w*) | (?P<operator>[-+*/%=<>!]+)""",
    re.VERBOSE,
)
_SLOT = re.compile(r"\{[^{}]*\}")
_PARAMETER = re.compile(rf"(?<=[(,]) *({_NAME})(?: +({_NAME}))? *(?=[,)])")


class Occurrence(NamedTuple):
    location: Location
    # Or what else it is: a `setting`, a `keyword`, a `number`, a `string` and so on.
    symbol: Symbol
    string: String
    shape: Shape | None = None
    is_declaration: bool = False
    # In `pay(toy)`, a parameter is named by its type alone. This is that type.
    type: Symbol | None = None


class _Word(NamedTuple):
    start: int
    end: int
    meaning: Meaning
    type: Symbol | None = None


class Index:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        paths = (each for each in analysis.paths.values() if each.lower().endswith(YAML))
        self.trees: dict[str, Any] = {
            path: tree_of(path, analysis.unsaved)
            for path in {analysis.path: 0, **dict.fromkeys(paths)}
        }
        self.links = {analysis.location(span)[:3]: path for span, path in analysis.links}
        known = [run.progress.things for run in analysis.runs if run.progress.things]
        # What stands under `set:` can be told only once the rest is known, and may declare more.
        self.symbols = Symbols((), ())
        for _ in range(2):
            self.strings = {
                path: list(self.walk(path).strings(tree)) for path, tree in self.trees.items()
            }
            # The game first, so that the first declaration of a name is the game's own.
            files = reversed(self.strings.values())
            self.symbols = Symbols((each for file in files for each in file), known)
        self.meanings = Meanings(analysis, self.symbols)
        self.occurrences = cache(lambda path: sorted(self.scan(path), key=lambda o: o.location))

    @property
    def game_file(self) -> str:
        """The one that the others change or are used by."""
        games = (p for p, tree in self.trees.items() if isinstance(tree, Map) and "turn" in tree)
        return next(games, self.analysis.path)

    def walk(self, path: str) -> Walk:
        schema = scenario_schema() if holds_scenarios(self.trees[path]) else spec_schema()
        return Walk(schema, lambda key: self.symbols.path(key)[1] if self.symbols.by_name else None)

    def at(self, line: int, column: int) -> Occurrence | None:
        """In the file that was analysed. The cursor may stand just after a word."""
        here = [
            each
            for each in self.occurrences(self.analysis.path)
            if each.location.line == line and each.location.start <= column <= each.location.end
        ]
        return next((each for each in reversed(here) if each.symbol.name), None)

    def link_at(self, line: int, column: int) -> str | None:
        for span, path in self.analysis.links:
            at = self.analysis.location(span)
            if (at.path, at.line) == (self.analysis.path, line) and at.start <= column <= at.end:
                return path
        return None

    def definitions(self, symbol: Symbol) -> list[Location]:
        if place := self.meanings.made.get(symbol):
            return [self.analysis.location(place.span)]
        spans = (each.span for each in self.symbols.declarations.get(symbol, ()) if each.span)
        found = map(self.analysis.location, spans)
        # A heading has its parameters after the name.
        return [each._replace(end=min(each.end, each.start + len(symbol.name))) for each in found]

    def scan(self, path: str) -> Iterator[Occurrence]:
        # An alias repeats its anchor's strings.
        seen: set[Location] = set()
        for string in self.strings.get(path, ()):
            text, places = string.text, None
            declared = self.symbols.declared_by(string)
            for start, end, (symbol, shape), type in self.words(path, string):
                places = places or list(text.places())
                if start >= len(places):
                    break
                line, column = places[start]
                location = Location(path, line, column, column + end - start)
                written = text.span.source.lines[line][column : location.end]
                # An escape or a folded line can stand between its letters.
                if written == text[start:end] and location not in seen:
                    seen.add(location)
                    made = self.meanings.made.get(symbol)
                    is_made = made is not None and self.meanings.key(made) == _key(
                        path, text, start
                    )
                    is_declared = is_made or (start == 0 and symbol == declared)
                    yield Occurrence(location, symbol, string, shape, is_declared, type)

    def words(self, path: str, string: String) -> Iterator[_Word]:
        text = string.text
        declared = self.symbols.declared_by(string)
        if declared:
            yield _Word(0, len(declared.name), Meaning(declared))
            yield from self.parameters(path, text)
        elif string.role in ("setting", "choice"):
            yield _Word(0, len(text), Meaning(Symbol(string.role, str(text))))
        elif string.role == "code":
            yield from self.code(path, string, 0, len(text))
        elif string.role == "text":
            yield from self.slots(path, string, 0, len(text))
        elif _key(path, text, 0)[:3] not in self.links:
            yield from self.names(string)

    def parameters(self, path: str, header: Text) -> Iterator[_Word]:
        for found in _PARAMETER.finditer(header):
            type, last = self.symbols.type(found[1]), found.lastindex or 1
            if found[2]:
                yield _Word(*found.span(1), Meaning(type or Symbol("type", found[1])))
            if meaning := self.meanings.of.get(_key(path, header, found.start(last))):
                alone = type or (Symbol("type", found[1]) if self.is_a_type(meaning) else None)
                yield _Word(*found.span(last), meaning, None if found[2] else alone)

    def is_a_type(self, meaning: Meaning) -> bool:
        """Whether a lone parameter is named after a built-in type, or else is a number."""
        return not meaning.shape or meaning.shape.type.name != "number" or meaning.shape.several

    def code(self, path: str, string: String, start: int, end: int) -> Iterator[_Word]:
        text = string.text
        for token in _TOKEN.finditer(text, start, end):
            first, last = token.span()
            if token.lastgroup == "name":
                known = self.meanings.of.get(_key(path, text, first))
                if meaning := known or self.guess(text, first, last):
                    yield _Word(first, last, meaning)
            elif token.lastgroup == "string":
                plain = Meaning(Symbol("string", ""))
                for slot in _SLOT.finditer(text, first, last):
                    yield _Word(first, slot.start() + 1, plain)
                    yield from self.code(path, string, slot.start() + 1, slot.end() - 1)
                    first = slot.end() - 1
                yield _Word(first, last, plain)
            else:
                yield _Word(first, last, Meaning(Symbol(token.lastgroup or "", "")))

    def guess(self, text: str, start: int, end: int) -> Meaning | None:
        name, symbols = text[start:end], self.symbols
        symbol: Symbol | None
        if text[start - 1 : start] == ".":
            owner = "table" if text.endswith("table.", 0, start) else "player"
            exact = Symbol("field", name, owner) in symbols.declarations
            symbol = (
                Symbol("field", name, owner) if exact else symbols.find(name, ("field", "zone"))
            )
        elif name in RESERVED:
            symbol = KEYWORD
        elif text[end : end + 1] == "(":
            symbol = symbols.find(name, ("rule", "action"), only=True)
            symbol = symbol or (
                word(LIBRARY.calls[name][0], "calls") if name in LIBRARY.calls else None
            )
        else:
            symbol = symbols.find(name, ("end",) if text.endswith("end ", 0, start) else ())
            symbol = None if symbol and symbol.sort == "field" else symbol
        return Meaning(symbol) if symbol else None

    def slots(self, path: str, string: String, start: int, end: int) -> Iterator[_Word]:
        text, symbols = string.text, self.symbols
        for found in _WORD.finditer(text, start, end) if "{" in text else ():
            # A sentence of the story has code in its slots.
            if meaning := self.meanings.of.get(_key(path, text, found.start())):
                yield _Word(*found.span(), meaning)
            elif text[: found.start()].rstrip().endswith("{") and not text.startswith(
                "(", found.end()
            ):
                name, owner = found[0], symbols.owner_at(string.address)
                own = Symbol("field", name, owner)
                symbol = self.local_of(string, name) or (
                    own if own in symbols.declarations else None
                )
                if symbol := symbol or symbols.find(name, ("option", "type", "field"), only=True):
                    yield _Word(*found.span(), Meaning(symbol))

    def local_of(self, string: String, name: str) -> Symbol | None:
        """An action's label has slots for its choices."""
        if string.address[0] != "actions" or string.address[-1] != "name":
            return None
        for run in self.analysis.runs:
            checker = run.progress.checker
            action = checker.declared.actions.get(string.address[1]) if checker else None
            for choice in action.choices if action else ():
                meaning = self.meanings.of.get(self.meanings.key(choice.name.place))
                if meaning and meaning.symbol.name == name:
                    return meaning.symbol
        return None

    def names(self, string: String) -> Iterator[_Word]:
        """Of a key or a value that names things: `toy.price`, `ring_1 to ring_9`, `play rex`."""
        symbols, likely = self.symbols, self.symbols.likely(string)
        holder = symbols.by_address.get(string.address[:-1])
        is_of_a_card = string.section == "cards" and len(string.address) == 4
        is_of_a_thing = is_of_a_card or (holder and holder.sort in ("card", "space", "piece"))
        for found in re.finditer(rf"(?<![\w.]){_NAME}(\.{_NAME})*", string.text):
            meant = symbols.path(found[0], likely)[0]
            if string.role == "key" and is_of_a_thing:
                meant = [symbols.field(found[0], symbols.owner_at(string.address))]
            elif (
                string.role == "value"
                and symbols.by_address.get(string.address, KEYWORD).sort == "field"
            ):
                # A field is written as its type, or else as its first value.
                meant = [symbols.type(found[0]) or symbols.noun(found[0])]
            elif string.role == "value" and string.section != "remove":
                # Only `remove` has fields and rules among its values.
                meant = [
                    each if each and each.sort not in ("field", "rule") else None for each in meant
                ]
            start = found.start()
            for part, symbol in zip(found[0].split("."), meant, strict=False):
                if symbol and symbol.name == part:
                    yield _Word(start, start + len(part), Meaning(symbol))
                start += len(part) + 1


def _key(path: str, text: Text, start: int) -> tuple[str, int, int, int]:
    return path, text.span.line - 1, text.span.column - 1, start
