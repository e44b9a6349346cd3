"""The spec's JSON Schema, and a quick way to see that a tree fits a schema.

Importing and running `jsonschema` takes several times as long as the rest of reading a game. So
a tree is first tried against the few keywords that our schemas use, and `jsonschema` judges it
only if that does not plainly succeed.
"""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

SCHEMA_PATH = Path(__file__).with_name("schema.json")
CODE = "text/x-gamekit"

Schema = Mapping[str, Any]

_NOTES = frozenset(
    ("$schema", "$comment", "$defs", "definitions", "title", "description", "default", "examples")
) | {"contentMediaType", "then", "else"}


def schema() -> dict[str, Any]:
    """The JSON Schema of a spec. The caller may change its copy."""
    loaded: dict[str, Any] = json.loads(SCHEMA_PATH.read_text(encoding="utf-8"))
    return loaded


@functools.cache
def spec_schema() -> Schema:
    return schema()


@functools.cache
def setting_names() -> frozenset[str]:
    """Every key that the format has, as against the names that a spec makes up."""
    nodes = (spec_schema(), *spec_schema()["properties"].values())
    nodes += tuple(spec_schema()["definitions"].values())
    return frozenset(key for node in nodes for key in node.get("properties", ()))


@functools.cache
def part(name: str) -> Schema:
    """One of the spec's definitions as a schema for changes to it, in which no key is required."""
    definitions = spec_schema()["definitions"]
    kept = {key: rule for key, rule in definitions[name].items() if key != "required"}
    return {**kept, "$schema": spec_schema()["$schema"], "definitions": definitions}


def follow(node: Any, root: Schema) -> Schema:
    """What a schema says once its local `$ref` is followed."""
    while isinstance(node, dict) and node.get("$ref", "").startswith("#"):
        steps, node = node["$ref"].split("/")[1:], root
        for step in steps:
            node = node.get(step, {})
    return node if isinstance(node, dict) else {}


def types_of(node: Schema) -> list[str]:
    types = node.get("type", [])
    return [types] if isinstance(types, str) else types


def type_of(value: Any) -> str:
    if isinstance(value, str):
        return "string"
    if isinstance(value, dict):
        return "object"
    if isinstance(value, list):
        return "array"
    return {bool: "boolean", int: "integer", float: "number"}.get(type(value), "null")


class _Unsure(Exception):
    """The schema uses a keyword that only `jsonschema` knows."""


# A keyword, the type of value that it restricts, and its test.
_TESTS: dict[str, tuple[type | tuple[type, ...], Callable[[Any, Any], object]]] = {
    "minimum": ((int, float), lambda value, least: isinstance(value, bool) or value >= least),
    "maximum": ((int, float), lambda value, most: isinstance(value, bool) or value <= most),
    "minLength": (str, lambda value, least: len(value) >= least),
    "maxLength": (str, lambda value, most: len(value) <= most),
    "minItems": (list, lambda value, least: len(value) >= least),
    "maxItems": (list, lambda value, most: len(value) <= most),
    "pattern": (str, lambda value, pattern: re.search(pattern, value)),
    "format": (str, lambda value, name: name != "identifier" or value.isidentifier()),
    "required": (dict, lambda value, names: all(name in value for name in names)),
}
Test = Callable[[Any], object]


def _unsure(value: Any) -> bool:
    raise _Unsure


class QuickCheck:
    """Tells what plainly fits the parts of one schema. Each part is read once, into a test."""

    def __init__(self, root: Schema) -> None:
        self.root = root
        self.tests: dict[int, Test] = {}

    def passes(self, value: Any, node: Any = None) -> bool:
        try:
            return bool(self.test(self.root if node is None else node)(value))
        except _Unsure:
            return False

    def test(self, node: Any) -> Test:
        if id(node) not in self.tests:
            self.tests[id(node)] = self.whole(node)
        return self.tests[id(node)]

    def whole(self, node: Any) -> Test:
        if isinstance(node, bool):
            return lambda value: node
        if not isinstance(node, Mapping):
            return _unsure
        if "$ref" in node:
            target = follow({"$ref": node["$ref"]}, self.root)
            is_plain = target and _NOTES.issuperset(node.keys() - {"$ref"})
            return self.test(target) if is_plain else _unsure
        by_class: dict[type, list[Test]] = {}
        # A deck says the same few words and numbers over and over.
        passed: set[str | int] = set()

        def fits(value: Any) -> bool:
            is_simple = type(value) is int or isinstance(value, str)
            if is_simple and value in passed:
                return True
            # Most keywords restrict one type of value, and need not be tried on another.
            if (tests := by_class.get(type(value))) is None:
                found = (self.keyword(word, node, value) for word in node if word not in _NOTES)
                tests = by_class[type(value)] = [test for test in found if test]
            for test in tests:
                if not test(value):
                    return False
            if is_simple:
                passed.add(value)
            return True

        return fits

    def keyword(self, keyword: str, node: Schema, like: Any) -> Test | None:
        """The test for values of the same class as `like`, or None if they all pass."""
        rule, found = node[keyword], type_of(like)
        if keyword in _TESTS:
            restricted, test = _TESTS[keyword]
            return (lambda value: test(value, rule)) if isinstance(like, restricted) else None
        match keyword, found:
            case "type", _:
                types = types_of(node)
                if found in types or (found == "integer" and "number" in types):
                    return None
                return _unsure if found == "number" else lambda value: False
            case "enum" | "const", "string" | "integer" | "boolean":
                allowed = rule if keyword == "enum" else [rule]
                return {one for one in allowed if type_of(one) == found}.__contains__
            case "if", _:
                condition = self.test(rule)
                then, otherwise = (self.test(node.get(key, True)) for key in ("then", "else"))
                return lambda value: (then if condition(value) else otherwise)(value)
            case ("items", "array") | ("propertyNames", "object"):
                each = self.test(rule)
                return lambda value: all(map(each, value))
            case "properties", "object":
                return lambda value: all(
                    self.test(rule[key])(one) for key, one in value.items() if key in rule
                )
            case "additionalProperties", "object" if "patternProperties" not in node:
                known, other = node.get("properties", ()), self.test(rule)
                return lambda value: all(
                    other(one) for key, one in value.items() if key not in known
                )
            case "items", _:
                return None
            case "propertyNames" | "properties" | "additionalProperties", _ if found != "object":
                return None
        return _unsure
