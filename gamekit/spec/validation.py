"""Checks a located tree against a JSON Schema, and words what is wrong for an author.

A schema's `title` is the phrase for what a value must be: "`count` must be <title>". Values with
a `contentMediaType` are text or code, and become `Text` however YAML read them.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from gamekit import limits
from gamekit.diagnostics import Span, did_you_mean, listing, nearest, suggest
from gamekit.spec.conforming import ENTRIES_HELP, conform
from gamekit.spec.report import Report, quote
from gamekit.spec.schemas import CODE, QuickCheck, Schema, follow, types_of
from gamekit.spec.tree import Items, Map, Text
from gamekit.spec.yaml_mistakes import BAR_HELP

if TYPE_CHECKING:
    from jsonschema import ValidationError

Steps = tuple[Any, ...]

_TYPES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list, such as `[a, b]`",
    "object": "entries of the form `name: value`",
    "null": "left without a value",
}
_LARGE = 100
_RANGE = re.compile(
    r"[a-z ]*[0-9]+( *(-+|[–—~…]|\.{2,3}|,(?![0-9]{3})|to|or|and) *[0-9]+)+[a-z ]*", re.IGNORECASE
)
# Words that are no misspelling of the key, but that people reach for.
_OTHER_WORDS = {
    "about": ("description", "desc", "text", "note", "notes", "comment", "help"),
    "name": ("title", "label"),
    "do": ("effect", "then", "run", "code"),
    "when": ("if", "condition", "only_if"),
    "seen_by": ("visible", "visibility", "hidden", "secret", "private"),
    "start": ("default", "initial", "value"),
    "default": ("start", "value"),
    "min": ("minimum",),
    "max": ("maximum",),
    "each": ("per",),
    "spaces": ("board", "squares", "tiles"),
    "cards": ("deck", "decks"),
    "extends": ("base", "inherits", "game"),
    "remove": ("delete",),
    "set": ("change", "override"),
    "instead": ("replace",),
}


def check(
    value: Any, schema: Schema, key: Text, report: Report, written: Text | None = None
) -> Any:
    """The conformed value, with each entry that has a mistake marked as faulty.

    `key` names and locates the value as a whole; it is empty for a file.
    """
    value = conform(value, schema, key.span, report, written)
    if (quick := report.quick_check(schema)).passes(value):
        return value
    worded: set[tuple[Steps, str]] = set()
    # A value that YAML could not read is not told again, and so not counted by the report.
    for number, error in enumerate(_errors(value, quick)):
        if number > 10 * limits.MAX_FILE_ERRORS:
            report.check()
        path = tuple(error.absolute_path)
        is_key = "propertyNames" in error.absolute_schema_path and not _leads_to(value, error)
        is_about_keys = error.validator in ("required", "additionalProperties")
        # One value that breaks several keywords is one mistake.
        mistake = (path, str(error.instance) if is_key else "")
        if is_about_keys or mistake not in worded:
            worded.update(() if is_about_keys else [mistake])
            _Mistake(error, value, schema, key, is_key, report).tell()
    return value


def _leads_to(value: Any, error: ValidationError) -> bool:
    for step in error.absolute_path:
        value = value[step]
    return value is error.instance


def _errors(value: Any, quick: QuickCheck) -> Iterator[ValidationError]:
    """`jsonschema` is slow, so of a long list or a large deck it sees only what may fail."""
    import jsonschema
    from referencing import Registry

    formats = jsonschema.FormatChecker(())
    formats.checks("identifier")(lambda name: not isinstance(name, str) or name.isidentifier())
    schema = quick.root
    usual = jsonschema.validators.validator_for(schema, jsonschema.Draft202012Validator)

    def sifted(keyword: str, judge: Any, rule: Any, found: Any, node: Schema) -> Iterator[Any]:
        entries = _entries(keyword, found, node) if isinstance(rule, dict) else None
        if entries is None:
            yield from usual.VALIDATORS[keyword](judge, rule, found, node)
        for step, one in entries or ():
            # A large entry is sifted in its turn, so sifting it here would do that twice.
            is_large = isinstance(one, dict | list) and len(one) > _LARGE
            if is_large or not quick.passes(one, rule):
                yield from judge.descend(one, rule, path=step)

    keywords = ("items", "propertyNames", "additionalProperties")
    extend: Any = jsonschema.validators.extend
    validator = extend(usual, {word: functools.partial(sifted, word) for word in keywords})
    # With an empty registry, a `$ref` is never fetched from elsewhere.
    yield from validator(schema, format_checker=formats, registry=Registry()).iter_errors(value)


def _entries(keyword: str, value: Any, node: Schema) -> Iterator[tuple[Any, Any]] | None:
    """What a keyword judges one by one, each with its step in a path; None if that is not plain."""
    if keyword == "items":
        return enumerate(value) if isinstance(value, list) and "prefixItems" not in node else None
    if not isinstance(value, dict) or "patternProperties" in node:
        return None
    if keyword == "propertyNames":
        return ((None, key) for key in value)
    known = node.get("properties", ())
    return ((key, one) for key, one in value.items() if key not in known)


class _Mistake:
    def __init__(
        self,
        error: ValidationError,
        tree: Any,
        root: Schema,
        key: Text,
        is_key: bool,
        report: Report,
    ) -> None:
        self.keyword = str(error.validator)
        self.rule: Any = error.validator_value
        self.node: Schema = error.schema if isinstance(error.schema, dict) else {}
        self.value: Any = error.instance
        self.is_key = is_key
        self.root = root
        self.report = report
        self.subject = quote(key) if key else "the file"
        self.key_span = key.span
        self.written: Text | None = None
        # The schema by which the value's keys are known; an `if` branch may not list them.
        self.shape = follow(root, root)
        # The innermost entry that holds the value.
        self.entry: tuple[Map, str] | None = None
        for step in error.absolute_path:
            if isinstance(tree, Map):
                self.entry = tree, str(step)
                key = tree.key(str(step))
                self.subject, self.key_span = quote(key), key.span
                known = self.shape.get("properties", {})
                self.shape = follow(known.get(step, self.shape.get("additionalProperties")), root)
            else:
                self.subject = f"each entry of {quote(key)}" if key else "each entry"
                self.shape = follow(self.shape.get("items"), root)
                self.key_span = _start(tree[step]) or self.key_span
            self.written = getattr(tree, "written", {}).get(step)
            tree = tree[step]
        if is_key:
            self.entry = tree, str(self.value)
        if isinstance(self.value, Text):
            self.written = self.value
        self.span: Span = self.written.span if self.written else self.key_span

    def tell(self) -> None:
        # A value that is empty because YAML could not read it has been reported as that.
        if self.entry and self.entry[0].faulty.get(self.entry[1]) and self.value in (None, {}):
            return
        if self.entry and self.keyword not in ("additionalProperties", "required"):
            self.entry[0].mark_faulty(self.entry[1])
        if self.keyword == "additionalProperties":
            self.unknown_keys()
        elif self.keyword == "required":
            self.missing_keys()
        elif self.keyword == "type" and self.node.get("contentMediaType"):
            self.not_text()
        elif self.keyword in ("enum", "const"):
            self.not_allowed()
        elif self.is_key and self.keyword != "maxLength":
            message = f"{quote(self.value)} is not {self.node.get('title', 'allowed as a name')}"
            self.report.error("bad-name", message, self.span, _name_help(self.value))
        else:
            self.wrong_value()

    def strangers(self) -> list[str]:
        known, patterns = self.shape.get("properties", {}), self.shape.get("patternProperties", {})
        known = {**known, **self.node.get("properties", {})}
        return [
            key
            for key in self.value
            if key not in known and not any(re.search(pattern, key) for pattern in patterns)
        ]

    def unknown_keys(self) -> None:
        known = self.node.get("properties", {})
        strangers = self.strangers()
        for key in strangers:
            self.value.mark_faulty(key)
        if self.node.get("contentMediaType") == CODE and re.search(r'[ ("]', strangers[0]):
            self.not_text()
            return
        for key in strangers:
            help = did_you_mean(nearest_key(key, known))
            if not help and self.shape is not self.root and key in self.root.get("properties", {}):
                help = f"`{key}` belongs at the start of a line, with no spaces before it"
            self.report.error(
                "unknown-key",
                f"{self.subject} has no setting called {quote(key)}",
                self.value.key(key).span,
                help or f"it may have {listing(known, 40)}",
            )

    def missing_keys(self) -> None:
        known = self.shape.get("properties", {})
        misspelt = {nearest_key(key, known) for key in self.strangers()[:50]}
        for name in self.rule:
            if name in self.value:
                continue
            # A key that YAML could not read has been reported as that.
            is_told = name in misspelt or name in self.value.faulty
            self.value.mark_faulty(name)
            if is_told:
                continue
            rule = known.get(name, {})
            allowed = follow(rule, self.root)
            if "const" in allowed:
                help = f"add the line `{name}: {allowed['const']}`"
            elif "enum" in allowed:
                help = f"add `{name}:` with one of {listing(allowed['enum'])}"
            else:
                help = f"add `{name}:`. {rule.get('description', '')}".strip()
            self.report.error("missing-key", f"{self.subject} needs `{name}`", self.key_span, help)

    def not_text(self) -> None:
        if self.node["contentMediaType"] != CODE:
            message = f"{self.subject} must be text, but YAML reads this as {self.found()}"
            help = "put text in quotes if it starts with `{` or `[` or has a colon in it"
        elif isinstance(self.value, list):
            message, help = f"{self.subject} must be code, not a list", BAR_HELP
        else:
            message = f"YAML takes a colon or braces in the code of {self.subject} for settings"
            help = BAR_HELP
        self.report.error("wrong-value", message, self.key_span, help)

    def not_allowed(self) -> None:
        values = self.rule if self.keyword == "enum" else [self.rule]
        allowed = [str(one).lower() if isinstance(one, bool) else str(one) for one in values]
        wanted = f"one of {listing(allowed)}" if len(allowed) > 1 else listing(allowed)
        near = suggest(self.value, allowed) if isinstance(self.value, str) else None
        self.report.error("wrong-value", self.must_be(wanted), self.span, near)

    def wrong_value(self) -> None:
        title, help = self.node.get("title"), None
        match self.keyword:
            case "minimum":
                message = self.must_be(f"at least {self.rule:,}")
            case "maximum":
                message = self.must_be(f"at most {self.rule:,}")
            case "maxLength":
                message = f"{quote(self.value)} is longer than {self.rule} characters"
            case "minItems" | "minLength" | "minProperties" if not self.value:
                message = f"{self.subject} cannot be empty"
            case "minItems" | "maxItems" if title:
                message = f"{self.subject} must be {title}"
            case "minItems" | "maxItems" | "minProperties" | "maxProperties":
                bound = "at least" if self.keyword.startswith("min") else "at most"
                message = f"{self.subject} must have {bound} {self.rule} entries"
            case "uniqueItems":
                message = f"{self.subject} lists the same thing twice"
            case "type" | "pattern" | "format" if title or self.keyword == "type":
                types = [_TYPES[name] for name in types_of(self.node)]
                message, help = self.must_be(title or " or ".join(types)), self.value_help()
            case _:
                message = self.must_be(title) if title else f"{self.subject} cannot be written so"
                help = self.node.get("description")
        self.report.error("wrong-value", message, self.span, help)

    def must_be(self, wanted: str) -> str:
        if self.value is None and not self.written:
            return f"{self.subject} has no value; it must be {wanted}"
        return f"{self.subject} must be {wanted}, not {self.found()}"

    def found(self) -> str:
        if isinstance(self.value, dict):
            return "a group of settings"
        if isinstance(self.value, list):
            return "a list"
        if isinstance(self.value, bool) and not self.written:
            return quote(str(self.value).lower())
        return quote(self.written or str(self.value)) if self.value != "" else "empty text"

    def value_help(self) -> str | None:
        types, value = types_of(self.node), self.value
        takes_range = {"min", "max"} <= self.node.get("properties", {}).keys()
        if takes_range and "required" not in self.node and (ends := _range(value)):
            return f"write `{{min: {ends[0]}, max: {ends[1]}}}`"
        if isinstance(value, list) and "object" in types:
            return ENTRIES_HELP
        if not isinstance(value, str):
            return None
        if "integer" in types and re.fullmatch(r"\W{0,3}\d{1,3}[.,]\d{3}\W{0,3}", value):
            return "that could be thousands or a fraction: write digits only"
        if "integer" in types and re.match(r"\W{0,3}\d", value):
            return "write digits only, with no unit, fraction or separator"
        if "," in value and self.subject.startswith("each entry"):
            return "write a list in square brackets: `[a, b]`"
        near = suggest(value, self.node.get("examples", ()))
        takes_name = "format" in self.node and "string" in types
        return near or (_name_help(value) if takes_name and value else None)


def _range(value: Any) -> tuple[int, int] | None:
    """The ends of a range as a box or a rulebook prints it: 2-5, 2 to 5 players, [2, 3, 4]."""
    numbers = value
    if isinstance(value, str) and len(value) < 60 and _RANGE.fullmatch(value):
        numbers = [int(digits) for digits in re.findall("[0-9]+", value)]
    if isinstance(numbers, list) and numbers[1:] and all(type(one) is int for one in numbers):
        return min(numbers), max(numbers)
    return None


def _start(value: Any) -> Span | None:
    """Where a collection begins, as far as anything in it can tell."""
    if isinstance(value, Map | Items) and value:
        first = next(iter(value))
        if isinstance(value, Items):
            first = value.written.get(0, first)
        return first.span if isinstance(first, Text) else _start(first)
    return None


def nearest_key(key: str, known: Any) -> str | None:
    for name, words in _OTHER_WORDS.items():
        if name in known and key.lower() in words:
            return name
    return nearest(key, known)


def _name_help(name: str) -> str:
    help = "a name is made of letters, digits and `_`, and does not start with a digit"
    if name.count("(") != name.count(")"):
        return "a bracket is not closed"
    if re.search(r"\w ?[-+]?= ?\w", name):
        return "this looks like code, which a card has under `do` or `abilities`"
    tidied = re.sub(r"\W+", "_", name[:100]).strip("_").lower()
    return f"{help}: try `{tidied}`" if tidied.isidentifier() and "(" not in name else help
