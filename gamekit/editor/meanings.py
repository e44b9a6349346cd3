"""What the checker took each word of the code to mean."""

from __future__ import annotations

from typing import Any, NamedTuple

from gamekit.check import resolve
from gamekit.check.declare.code import DeclaredRule
from gamekit.check.typing.context import Checker
from gamekit.editor.analysis import Analysis
from gamekit.editor.symbols import Symbol, Symbols
from gamekit.model.code import Shape
from gamekit.model.node import Node
from gamekit.model.nouns import Pieces, Zone
from gamekit.model.place import Place
from gamekit.model.words import Word
from gamekit.syntax import tree

# A string's file, line and column, and how far into it a word starts.
Key = tuple[str, int, int, int]

KEYWORD = Symbol("keyword", "")
# What the one name that a node does not look up is the name of.
NAMED_BY: dict[type[Node], str] = {tree.Offer: "action", tree.End: "end"}


class Meaning(NamedTuple):
    symbol: Symbol
    shape: Shape | None = None


def word(each: Word, how: str) -> Symbol:
    return Symbol("word", each.name, how)


class Meanings:
    def __init__(self, analysis: Analysis, symbols: Symbols) -> None:
        self.analysis, self.symbols = analysis, symbols
        self.of: dict[Key, Meaning] = {}
        # Where code makes each of its own names. `self` and its like are made nowhere.
        self.made: dict[Symbol, Place] = {}
        for run in analysis.runs:
            if run.progress.checker:
                self.add(run.progress.checker)

    def key(self, place: Place) -> Key:
        path, line, column, _ = self.analysis.location(place.text.span)
        return path, line, column, place.start + place.source.startswith(".")

    def add(self, checker: Checker) -> None:
        resolution = checker.resolution
        for given in resolution.given.values():
            for each in given:
                if each.place.source == each.name:
                    self.note(each.place, self.local(each, checker), checker.locals.get(each))
        for name, meaning in resolution.meanings.items():
            if symbol := self.resolved(name.text, meaning, checker):
                local = checker.locals.get(meaning) if isinstance(meaning, resolve.Symbol) else None
                self.note(name.place, symbol, local or checker.checked.get(name))
        seen: set[Node] = set()
        for root in checker.checked:
            for node in root.walk() if root not in seen else ():
                seen.add(node)
                self.add_parts(node, checker)

    def note(self, place: Place, symbol: Symbol, checked: Any = None) -> None:
        self.of[self.key(place)] = Meaning(symbol, getattr(checked, "shape", None))

    def local(self, made: resolve.Symbol, checker: Checker) -> Symbol:
        place = made.place
        if place.source != made.name:
            # A strategy's line has the names of its action's choices.
            action = checker.declared.actions.get(place.source)
            chosen = (each.name for each in action.choices) if action else ()
            place = next((name.place for name in chosen if name.text == made.name), place)
        symbol = Symbol("local", made.name, str(self.key(place)))
        if place.source == made.name:
            self.made[symbol] = place
        return symbol

    def resolved(self, name: str, meaning: resolve.Meaning, checker: Checker) -> Symbol | None:
        if isinstance(meaning, resolve.Unresolved):
            return None
        if isinstance(meaning, resolve.Symbol):
            return self.local(meaning, checker)
        if isinstance(meaning, str):
            return Symbol("keyword", name)
        if isinstance(meaning, DeclaredRule):
            return Symbol("rule", name)
        if isinstance(meaning, list):
            return word(meaning[0], "calls")
        return word(meaning, "names") if isinstance(meaning, Word) else self.symbols.noun(name)

    def add_parts(self, node: Node, checker: Checker) -> None:
        """The words of a node that are not looked up as names are."""
        if isinstance(node, tree.Attribute):
            if symbol := self.attribute(node, checker):
                self.note(node.name.place, symbol, checker.checked.get(node))
            return
        if isinstance(node, tree.Do) and node in checker.resolution.continues:
            self.note(node.value.place, KEYWORD)
        if isinstance(node, tree.Is) and isinstance(node.right, tree.Name):
            name = node.right.text
            if kind := self.symbols.kind(name) or (KEYWORD if name == "empty" else None):
                self.note(node.right.place, kind)
        for part in node.children():
            is_name = isinstance(part, tree.Name) and part not in checker.resolution.meanings
            if (
                sort := NAMED_BY.get(type(node))
                if is_name or isinstance(part, tree.Token)
                else None
            ):
                self.note(part.place, self.symbols.find(part.text, (sort,), True) or KEYWORD)
            elif isinstance(part, tree.Token) or self.is_part_of_the_form(part, node, checker):
                self.note(part.place, KEYWORD)

    def is_part_of_the_form(self, part: Node, node: Node, checker: Checker) -> bool:
        """Like the `all` of `move all`, it names nothing, and yet its line has no mistake."""
        meaning = checker.resolution.meanings.get(part) if isinstance(part, tree.Name) else None
        is_new = self.key(part.place) not in self.of
        return (
            isinstance(meaning, resolve.Unresolved) and is_new and bool(checker.checked.get(node))
        )

    def attribute(self, node: tree.Attribute, checker: Checker) -> Symbol | None:
        name, symbols = node.name.text, self.symbols
        if node.owner.place.source == "table":
            return Symbol("field", name, "table") if name in checker.nouns.table else None
        shape = getattr(checker.checked.get(node.owner), "shape", None)
        found = shape.type.attributes.get(name) if shape else None
        if shape is None:
            return None
        if isinstance(found, Zone | Pieces):
            return symbols.noun(name)
        if found is None and name in checker.library.attributes:
            return word(checker.library.attributes[name], "attributes")
        if found is None and not checker.checked.get(node):
            return None
        return symbols.field(name, shape.type.name) or Symbol("field", name, shape.type.name)
