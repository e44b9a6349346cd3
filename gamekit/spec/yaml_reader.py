"""From YAML text to a located tree.

The tree is built from the parser's events, because PyYAML's own loader forgets places, lets a
repeated key win silently, shares aliased values, and reads `no`, `010` and `1:30` by YAML 1.1.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import yaml

from gamekit import limits
from gamekit.diagnostics import Source, Span, suggest
from gamekit.spec import yaml_mistakes
from gamekit.spec.report import Report, quote
from gamekit.spec.tree import Bare, Items, Joined, Map, Text
from gamekit.spec.yaml_events import events

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
# Python refuses to convert very long numbers, and no game can use one.
_DECIMAL = re.compile(r"[-+]?[0-9]{1,100}")
_BASED = re.compile(r"0o[0-7]{1,100}|0x[0-9a-fA-F]{1,100}")
_FRACTION = re.compile(r"[-+]?(\.[0-9]{1,100}|[0-9]{1,100}(\.[0-9]{0,100})?)([eE][-+]?[0-9]{1,2})?")
_PROPERTIES = re.compile(r"([&!]\S* *)+")
_CURLY_QUOTED = re.compile("[“„][^“”„]*[”“]|‘[^‘’]*’")
_BRACE_IN_KEY = re.compile(r"(\w++):? *\{")
_RUN_TOGETHER = re.compile(r"\w+ *[:=]\S|\w+ *= ")
_STRING_TAG = "tag:yaml.org,2002:str"
_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "bool", "null", "map", "seq")}


def parse(source: Source, report: Report) -> Any:
    """The tree of a file, or None if it holds nothing."""
    known = len(report.errors)
    try:
        return _Builder(source, report).document()
    except yaml.YAMLError as error:
        # What the parser made of the faulty line before it gave up means nothing.
        line = getattr(getattr(error, "problem_mark", None), "line", 0)
        found = report.errors[known:]
        report.errors[known:] = [one for one in found if one.span and one.span.line <= line]
        yaml_mistakes.explain(error, source, report)


def core_value(word: str) -> Any:
    """What an unquoted word means in YAML 1.2: itself, unless a number, a boolean or null."""
    if word in _WORDS:
        return _WORDS[word]
    if word[0] not in "0123456789+-.":
        return word
    if _DECIMAL.fullmatch(word):
        return int(word)
    if _BASED.fullmatch(word):
        return int(word, 0)
    return float(word) if _FRACTION.fullmatch(word) else word


class _Builder:
    def __init__(self, source: Source, report: Report) -> None:
        self.source = source
        self.report = report
        self.events: Iterator[Any] = events(source.text)
        self.anchors: dict[str, Any] = {}
        # By name, where an `&` starts unquoted text and no alias has yet used it as an anchor.
        self.unused: dict[str, Span] = {}
        # A value has been misread, and the entry that holds it is yet to be marked.
        self.misread = False

    def document(self) -> Any:
        tree = None
        for event in self.events:
            if not isinstance(event, yaml.NodeEvent):
                continue
            node = self.node(event, 0)
            if tree is None:
                tree = core_value(node) if isinstance(node, Bare) else node
            elif node != "":
                message = "a line of `---` above this starts a second document"
                self.report.fail("yaml-syntax", message, self.span(event), "delete that line")
        for name, span in self.unused.items():
            message = f"`&` marks a value for reuse, so `&{name}` is not part of this one"
            help = "put the whole value in quotes; or delete the mark, which nothing uses"
            self.report.warn("unused-anchor", message, span, help)
        return tree

    def span(self, event: Any, length: int = 1) -> Span:
        return Span(self.source, event.start_mark.line + 1, event.start_mark.column + 1, length)

    def node(self, event: Any, depth: int) -> Any:
        """A collection, or a scalar still as text."""
        is_scalar = type(event) is yaml.ScalarEvent
        if is_scalar and not (event.style or event.anchor or event.tag):
            # Nearly all of a large file is bare words, so they take a short way.
            word, start = event.value, event.start_mark
            if word and word[0] not in "“„‘" and event.end_mark.line == start.line:
                span = Span(self.source, start.line + 1, start.column + 1, len(word))
                self.report.spend(len(word), span)
                return Bare(word, span)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, depth)
        if event.tag and event.tag not in _TAGS:
            message = "YAML gives a special meaning to a value that starts with `!`"
            help = "in code write `not`; put other text in quotes"
            self.report.error("yaml-syntax", message, self.span(event), help)
        node: Any
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event)
            self.report.spend(len(node), node.span)
        else:
            self.enter(depth, self.span(event))
            is_map = isinstance(event, yaml.MappingStartEvent)
            node = self.mapping(event, depth + 1) if is_map else self.sequence(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = node
            if isinstance(node, Bare | Joined) and not event.style:
                self.unused[event.anchor] = self.span(event, len(event.anchor) + 1)
        self.misread |= bool(event.tag) and event.tag not in _TAGS
        return node

    def enter(self, depth: int, span: Span) -> None:
        self.report.spend(0, span)
        if depth >= limits.MAX_NESTING:
            yaml_mistakes.too_deep(span, self.report)

    def scalar(self, event: Any) -> Text:
        value, style = event.value, event.style
        line, column, end = event.start_mark.line, event.start_mark.column, event.end_mark
        lines = self.source.lines
        if (event.anchor or event.tag) and (found := _PROPERTIES.match(lines[line], column)):
            column = found.end()
        if style in ("|", ">"):
            filled = (n for n in range(line + 1, min(end.line, len(lines))) if lines[n].strip())
            if (first := next(filled, None)) is not None:
                line, column = first, len(lines[first]) - len(lines[first].lstrip(" "))
        elif style:
            column += 1
        elif _CURLY_QUOTED.fullmatch(value):
            # A word processor curled the quotes that were meant for YAML.
            value, style, column = value[1:-1], '"', column + 1
        room = len(lines[line]) - column if line < len(lines) else 1
        span = Span(self.source, line + 1, column + 1, max(1, min(len(value), room)))
        if style != "|" and end.line > line:
            rows = [lines[line][column:], *lines[line + 1 : end.line]]
            if style != ">":
                rows.append(lines[end.line][: end.column])
            rows = [row.strip() for row in rows if row.strip()]
            # A program that wraps a quoted string spells out the line ends that count.
            if len(rows) > 1 and not (style in ("'", '"') and "\n" in value):
                joined = Joined(value, span)
                joined.lines = rows
                return joined
        return Text(value, span) if style or event.tag == _STRING_TAG else Bare(value, span)

    def sequence(self, depth: int) -> Items:
        items = Items()
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            node = self.node(event, depth)
            value = core_value(node) if isinstance(node, Bare) else node
            if value is not node:
                items.written[len(items)] = node
            items.append(value)
        return items

    def mapping(self, start: Any, depth: int) -> Map:
        entries = Map()
        keys: dict[str, Text] = {}
        inherited: list[Map] = []
        previous: Any = None
        was_split = False
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.node(event, depth)
            node = self.node(next(self.events), depth)
            if not isinstance(key, Text):
                message = "a name is expected here, but YAML reads this as a list or a group"
                help = "put text that starts with `{` or `[` in quotes"
                self.report.fail("yaml-syntax", message, self.span(event), help)
            has_no_colon = start.flow_style and node == "" and not self.colon_follows(event)
            if has_no_colon and (was_split or self.is_stray(key, previous)):
                was_split = True
                entries.mark_faulty(re.split(r"\W", key)[0], key)
                if entries and not _RUN_TOGETHER.match(key):
                    entries.mark_faulty(next(reversed(entries)))
                continue
            previous, was_split = node, False
            if "{" in key and isinstance(key, Bare) and (found := _BRACE_IN_KEY.match(key)):
                entries.mark_faulty(found[1], [key[found.end() :]], node)
                key, node = self.without_brace(key, found[1]), Bare("", key.span)
            if self.misread:
                self.misread = False
                entries.mark_faulty(key)
            if key == "<<" and isinstance(key, Bare):
                inherited += self.merged(key, node, entries)
            elif key in keys:
                message = f"{quote(key)} is written twice here, first on line {keys[key].span.line}"
                self.report.error("duplicate-key", message, key.span, "join the two, or rename one")
                if depth > 1 or not _join(entries[key], node):
                    entries.mark_faulty(key, node)
            else:
                if isinstance(event, yaml.AliasEvent):
                    key = Text(key, key.span)
                keys[key] = key
                entries[key] = value = core_value(node) if isinstance(node, Bare) else node
                if value is not node:
                    entries.written[key] = node
        return _inherit(entries, inherited) if inherited else entries

    def without_brace(self, key: Text, name: str) -> Text:
        """`rex {kind: toy}` is good YAML, with the key `rex {kind`."""
        span = Span(self.source, key.span.line, key.span.column + len(name))
        message = f"{quote(name)} needs a colon and a space after it"
        self.report.error("yaml-syntax", message, span, f"write {quote(name + ': {...}')}")
        return Text(name, key.span)

    def colon_follows(self, key: Any) -> bool:
        line: str = self.source.lines[key.end_mark.line]
        column = key.end_mark.column
        return line[column : column + 80].lstrip().startswith(":")

    def is_stray(self, key: Text, previous: Any) -> bool:
        """Report a word in braces that has no value, unless it is one of a set of names."""
        if _RUN_TOGETHER.match(key):
            name, value = re.split(" *[:=] *", key, maxsplit=1)
            message = f"{quote(key)} needs a colon and a space between the name and the value"
            self.report.error(
                "yaml-syntax", message, key.span, f"write {quote(f'{name}: {value}')}"
            )
            return True
        if not isinstance(previous, Bare) or not previous:
            return False
        if isinstance(core_value(previous), str):
            message = f"inside braces a comma ends the value, so it stops after {quote(previous)}"
            help = "put the whole value in quotes"
        elif key[:1].isdigit():
            message = "inside braces a comma ends the value, so this number is cut in two"
            help = "write a whole number with no commas, or put text in quotes"
        else:
            message, help = f"{quote(key)} has no value", f"write `{key[:50]}: ` and its value"
        self.report.error("split-at-comma", message, key.span, help)
        return True

    def merged(self, key: Text, node: Any, entries: Map) -> list[Map]:
        maps = node if isinstance(node, list) else [node]
        if all(isinstance(other, Map) for other in maps):
            return maps
        help = "write `<<: *name`, where `&name` marks the settings to copy"
        self.report.error("yaml-syntax", "`<<` can only copy in other settings", key.span, help)
        entries.mark_faulty(key, node)
        return []

    def alias(self, event: Any, depth: int) -> Any:
        span = self.span(event, len(event.anchor) + 1)
        if event.anchor not in self.anchors:
            message = (
                f"`*{event.anchor}` repeats a value, but none above is marked `&{event.anchor}`"
            )
            near = suggest(event.anchor, self.anchors)
            self.report.fail("unknown-alias", message, span, near or "if it is text, use quotes")
        self.unused.pop(event.anchor, None)
        return self.copy(self.anchors[event.anchor], depth, span)

    def copy(self, node: Any, depth: int, span: Span) -> Any:
        """Merging changes trees in place, so an alias shares nothing that can change."""
        if not isinstance(node, Map | Items):
            self.report.spend(len(node) if isinstance(node, str) else 1, span)
            return node
        self.enter(depth, span)
        copied: Any
        if isinstance(node, Items):
            copied = Items(self.copy(value, depth + 1, span) for value in node)
        else:
            copied = Map()
            for key, value in node.items():
                self.report.spend(len(key), span)
                copied[Text(key, node.key(key).span)] = self.copy(value, depth + 1, span)
            for key in node.faulty:
                self.report.spend(len(key), span)
                copied.mark_faulty(key)
        copied.written.update(node.written)
        return copied


def _copy_faults(entries: Map, other: Map) -> None:
    for key, unread in other.faulty.items():
        entries.mark_faulty(key, *unread)


def _join(first: Any, second: Any) -> bool:
    """A section that is written twice plainly means the entries of both."""
    if not (isinstance(first, Map) and isinstance(second, Map) and first.keys().isdisjoint(second)):
        return False
    first.update(second)
    first.written.update(second.written)
    _copy_faults(first, second)
    return True


def _inherit(own: Map, inherited: list[Map]) -> Map:
    """What `<<` brings in comes first, and yields to the map's own keys."""
    entries = Map()
    for other in (*inherited, own):
        _copy_faults(entries, other)
        for key, value in other.items():
            if other is own or (key not in own and key not in entries):
                entries[key] = value
                if key in other.written:
                    entries.written[key] = other.written[key]
    return entries
