"""A spec as plain data that remembers where it was written.

Values are dicts, lists, numbers, booleans and None. Every string, keys included, is a `Text`,
and every dict a `Map`. A number or a boolean is located by its key.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from gamekit.diagnostics import Diagnostic, Source, Span


class Text(str):
    """A string, and the place in its file where its first character stands."""

    __slots__ = ("span",)
    span: Span

    def __new__(cls, value: str, span: Span) -> Text:
        text = str.__new__(cls, value)
        text.span = span
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (str(self), self.span)

    def places(self) -> Iterator[tuple[int, int]]:
        """The line and column of each character, from 0, for as far as they can be found.

        YAML drops indentation, quotes and line breaks but keeps the other characters in order,
        so the text is matched against the file one visible character at a time.
        """
        lines = self.span.source.lines
        line, column = self.span.line - 1, self.span.column - 1
        for char in self:
            if char.isspace():
                yield line, column
                continue
            while line < len(lines) and (at := lines[line].find(char, column)) < 0:
                line, column = line + 1, 0
            if line >= len(lines):
                return
            yield line, at
            column = at + 1

    def locate(self, start: int, end: int) -> Span:
        """Where `self[start:end]` stands in the file."""
        last = max(0, len(self[: start + 1].rstrip()) - 1)
        if not (found := next(islice(self.places(), last, None), None)):
            return self.span if self else replace(self.span, length=1)
        length = len(self[start:end].split("\n")[0])
        return Span(self.span.source, found[0] + 1, found[1] + 1, max(1, length))


class Bare(Text):
    """Text written without quotes, which YAML may have cut short at a comment."""

    __slots__ = ()


class Cell(Text):
    """A name from a table, at its cell's place. The cell may spell it otherwise, or not at all."""

    __slots__ = ()

    def locate(self, start: int, end: int) -> Span:
        return self.span


class Joined(Text):
    """Text written on several lines, which YAML has run together."""

    lines: list[str]


class Assumption(NamedTuple):
    """That a series makes a name, or that none does, and the words that depend on it."""

    is_generated: bool
    at: Text


class Map(dict[str, Any]):
    """A mapping whose keys are `Text`."""

    # The keys, present or not, that have a mistake, each with whatever was not read in for it.
    faulty: Mapping[str, list[Any]] = MappingProxyType({})

    # Of spaces or a deck: what merging took an entry for, where only the options can tell.
    assumed: Mapping[str, Assumption] = MappingProxyType({})

    def __init__(self, *entries: Any) -> None:
        super().__init__(*entries)
        # How each value that is not a string was spelled, so that `name: 007` keeps its zeros.
        self.written: dict[str, Text] = {}
        self._keys: dict[str, Text] = {}

    def key(self, name: str) -> Text:
        """The key as it was written, with its place."""
        if name not in self._keys:
            self._keys = {key: key for key in self if isinstance(key, Text)}
        return self._keys[name]

    def mark_faulty(self, name: str, *unread: Any) -> None:
        if not isinstance(self.faulty, dict):
            self.faulty = {}
        self.faulty.setdefault(name, []).extend(unread)

    def assume(self, name: str, assumption: Assumption | None) -> None:
        if not isinstance(self.assumed, dict):
            self.assumed = {}
        if assumption:
            self.assumed[name] = assumption
        else:
            self.assumed.pop(name, None)

    def __delitem__(self, name: str) -> None:
        super().__delitem__(name)
        self._keys.pop(name, None)
        if name in self.assumed:
            self.assume(name, None)


class Items(list[Any]):
    """A list that remembers, by position, how each value that is not a string was spelled."""

    def __init__(self, *entries: Any) -> None:
        super().__init__(*entries)
        self.written: dict[int, Text] = {}


def plain(tree: Any) -> Any:
    """The tree as ordinary JSON data."""
    if isinstance(tree, dict):
        return {str(key): plain(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return [plain(value) for value in tree]
    return str(tree) if isinstance(tree, str) else tree


@dataclass(frozen=True)
class Document:
    """A whole game in one tree that fits the schema: variants merged, CSV files read in."""

    tree: Map
    warnings: tuple[Diagnostic, ...] = ()
    files: tuple[Path, ...] = ()
    # The code of each `instead:` that replaces what a rival house rule also replaces, with the
    # conflict that stands unless that code calls `as_usual`.
    replacements: tuple[tuple[Text, Diagnostic], ...] = ()
    # The files that came in by `uses`.
    modules: frozenset[Source] = frozenset()


def with_hook(document: Document, when: str, target: str, code: Text) -> Document:
    """As if a last variant had that one hook, such as `after: {setup: ...}`."""
    tree = Map(document.tree)
    tree.written = document.tree.written
    layer = Map({Text(when, code.span): Map({Text(target, code.span): code})})
    tree[Text("layers", code.span)] = [*(tree.get("layers") or ()), layer]
    return replace(document, tree=tree)
