"""Gives each value the type that its place in a schema calls for, where the meaning is plain.

YAML guesses a type from spelling alone, so `name: 007` is a number and `count: "4"` is text. Only
here is it known which values are text or code, so this is also where those that YAML has cut
short or run together are caught. What cannot be made to fit is left for validation to report.
"""

from __future__ import annotations

import re
from typing import Any

from gamekit.diagnostics import Span
from gamekit.spec.report import Report, quote
from gamekit.spec.schemas import CODE, Schema, follow, type_of, types_of
from gamekit.spec.tree import Bare, Items, Joined, Map, Text
from gamekit.spec.yaml_mistakes import BAR_HELP

ENTRIES_HELP = "write each entry as `name:` on its own line, with no `-` or `[ ]`"

# Three zeros are left out: to half the world, 1.000 is a thousand.
_WHOLE = re.compile(r" *([-+]?[0-9]{1,100})(\.00?)? *")
_TRUTHS = {"true": True, "false": False}
_ANSWERS = {**_TRUTHS, "yes": True, "no": False, "on": True, "off": False}
_COMMENT = re.compile(r"[ \t]*(#.*)")
_LOOKS_LIKE_TEXT = re.compile(r"#[0-9]|# [0-9]+ *$|#[0-9a-fA-F]{3}([0-9a-fA-F]{3})?\b")
_STRINGS = re.compile(r'"[^"]*"')
_OPEN_END = re.compile(r"([-+*/%,=<>]|\b(and|or|not|in|where|then|else|by|is))$")
_OPEN_START = re.compile(r"[-+*/%=<>!]|(and|or|where|then|by|saying)\b|else [^:]")


def conform(value: Any, root: Schema, span: Span, report: Report, written: Text | None) -> Any:
    """The value, converted. Maps and lists are changed in place."""
    return _Conformer(root, report).value(value, root, span, written)


class _Conformer:
    def __init__(self, root: Schema, report: Report) -> None:
        self.root = root
        self.report = report
        # How many of the report's mistakes have had their entry marked.
        self.marked = report.failures
        self.followed: dict[int, tuple[Schema, list[str]]] = {}

    def rule(self, node: Any) -> tuple[Schema, list[str]]:
        if id(node) not in self.followed:
            target = follow(node, self.root)
            self.followed[id(node)] = target, types_of(target)
        return self.followed[id(node)]

    def value(self, value: Any, node: Any, span: Span, written: Text | None) -> Any:
        node, types = self.rule(node)
        if isinstance(value, Map) and self.takes_sheets(node) and self.is_sheet(value):
            value = Items([value])
        if isinstance(value, Map):
            self.entries(value, node)
            return value
        if types == ["array"] and isinstance(value, Text):
            value = Items([value])
        if isinstance(value, list):
            spelled = value.written if isinstance(value, Items) else {}
            for index, one in enumerate(value):
                value[index] = self.value(one, node.get("items"), span, spelled.get(index))
            return value
        if "contentMediaType" in node and not (value is None and "object" in types):
            is_code = node["contentMediaType"] == CODE
            text = value if isinstance(value, Text) else _spelling(value, span, written)
            if is_code and value is None:
                return Text("", text.span)
            self.check_comment(text, is_code)
            if is_code and isinstance(text, Joined):
                self.check_lines(text)
            return text
        return _scalar(value, types, span, written)

    def is_sheet(self, value: Any) -> bool:
        """No card could be written as `file: cards.csv`, and none has a dot in its name."""
        name = value.get("file") if isinstance(value, Map) else value
        return isinstance(name, str) and (isinstance(value, Map) or "." in name)

    def takes_sheets(self, rule: Any) -> bool:
        return bool(self.rule(rule)[0].get("items") == {"$ref": "#/definitions/sheet"})

    def is_list_of_names(self, value: list[Any], rule: Any) -> bool:
        """A list is for sheets. Cards or spaces in one are a single mistake."""
        return self.takes_sheets(rule) and not any(map(self.is_sheet, value))

    def entries(self, entries: Map, node: Schema) -> None:
        known, others = node.get("properties", {}), node.get("additionalProperties")
        for key, value in list(entries.items()):
            rule = known.get(key, others)
            if type(value) is int and "integer" in self.rule(rule)[1]:
                continue
            span = (key if isinstance(key, Text) else entries.key(key)).span
            if isinstance(value, list) and self.is_list_of_names(value, rule):
                message = f"{quote(key)} must be {self.rule(rule)[0]['title']}, not a list"
                self.report.error("wrong-value", message, span, ENTRIES_HELP)
                value = Map()
            entries[key] = self.value(value, rule, span, entries.written.get(key))
            if self.report.failures > self.marked:
                self.marked = self.report.failures
                entries.mark_faulty(key)
            # A `name:` left blank should not blank out the default.
            if value is None and entries[key] == "" and not self.is_code(rule):
                del entries[key]

    def is_code(self, rule: Any) -> bool:
        return follow(rule, self.root).get("contentMediaType") == CODE

    def check_comment(self, text: Text, is_code: bool) -> None:
        lines, span = text.span.source.lines, text.span
        if not isinstance(text, Bare) or span.line > len(lines):
            return
        found = _COMMENT.match(lines[span.line - 1], span.column - 1 + len(text))
        if not found:
            return
        comment = found[1]
        at = Span(span.source, span.line, found.start(1) + 1, len(comment))
        message = f"`#` starts a comment, so {quote(comment)} is not part of the value"
        if is_code:
            if text.count('"') % 2:
                self.report.error("cut-by-comment", message, at, BAR_HELP)
            return
        help = "put the whole value in quotes; or, for a comment, put a space and a word after `#`"
        if _LOOKS_LIKE_TEXT.match(comment):
            self.report.error("cut-by-comment", message, at, help)
        elif comment[1:2].isalpha():
            self.report.warn("cut-by-comment", message, at, help)

    def check_lines(self, code: Joined) -> None:
        """Lines may be run together only where they are plainly one expression."""
        depth = 0
        for line, following in zip(code.lines, code.lines[1:], strict=False):
            bare = _STRINGS.sub("", line)
            depth += sum(map(bare.count, "([")) - sum(map(bare.count, ")]"))
            continues = depth > 0 or _OPEN_END.search(line[-10:]) or _OPEN_START.match(following)
            if not continues or "#" in bare:
                message = "without a `|`, YAML runs these lines of code together into one"
                self.report.error("lines-joined", message, code.span, f"{BAR_HELP} (not `>`)")
                return


def _spelling(value: Any, span: Span, written: Text | None) -> Text:
    if written is not None:
        return written
    return Text("" if value is None else str(value).lower(), span)


def _scalar(value: Any, types: list[str], span: Span, written: Text | None) -> Any:
    if value is None:
        if "null" in types or "integer" in types:
            return None
        return Map() if "object" in types else Items() if "array" in types else None
    if isinstance(value, float) and "integer" in types and "number" not in types:
        value = _spelling(value, span, written)
    if isinstance(value, str):
        if "integer" in types and (whole := _WHOLE.fullmatch(value)):
            return int(whole[1])
        # Where a name may stand, `no` may be one.
        words = _TRUTHS if "string" in types else _ANSWERS
        return words.get(value.lower(), value) if "boolean" in types else value
    found = type_of(value)
    if "string" in types and found not in types and (found == "boolean" or "number" not in types):
        return _spelling(value, span, written)
    return value
