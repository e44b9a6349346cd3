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

from gamekit.spec.tree import Map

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


def plainly_fits(value: Any, root: Schema, node: Any = None) -> bool:
    try:
        return _fits(value, root if node is None else node, root)
    except _Unsure:
        return False


def doubtful_part(value: Any, node: Any, root: Schema) -> Any:
    """The value without the named entries that plainly fit.

    One mistake in a deck of thousands is then found as quickly as in a deck of ten.
    """
    node = follow(node, root)
    # Other keywords may count the entries or look inside them.
    branches = (node[key] for key in ("if", "then", "else") if key in node)
    is_simple = all(isinstance(one, dict) and one.keys() == {"required"} for one in branches)
    if not (isinstance(value, Map) and is_simple and node.keys() <= _LOCAL):
        return value
    known, others = node.get("properties", {}), node.get("additionalProperties", True)
    can_drop = not node.keys() & {"required", "if"}
    names = node.get("propertyNames", True)
    kept = Map()
    kept.written = value.written
    for key, one in value.items():
        rule = known.get(key, others)
        if not (can_drop and plainly_fits(key, root, names) and plainly_fits(one, root, rule)):
            kept[key] = doubtful_part(one, rule, root)
    return kept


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
_LOCAL = {*_NOTES, *_TESTS, "type", "if", "properties", "additionalProperties", "propertyNames"}


def _fits(value: Any, node: Any, root: Schema) -> bool:
    if isinstance(node, bool):
        return node
    if not isinstance(node, Mapping):
        raise _Unsure
    if "$ref" in node:
        target = follow({"$ref": node["$ref"]}, root)
        if not target or not _NOTES.issuperset(node.keys() - {"$ref"}):
            raise _Unsure
        node = target
    for keyword, rule in node.items():
        if keyword in _TESTS:
            restricted, test = _TESTS[keyword]
            if isinstance(value, restricted) and not test(value, rule):
                return False
        elif keyword not in _NOTES and not _obeys(value, keyword, node, root):
            return False
    return True


def _obeys(value: Any, keyword: str, node: Schema, root: Schema) -> bool:
    rule = node[keyword]
    match keyword:
        case "type":
            found, types = type_of(value), types_of(node)
            if found == "number" and "number" not in types:
                raise _Unsure
            return found in types or (found == "integer" and "number" in types)
        case "enum" | "const":
            if not isinstance(value, str | int):
                raise _Unsure
            allowed = rule if keyword == "enum" else [rule]
            return any(value == one and type_of(value) == type_of(one) for one in allowed)
        case "if":
            branch = "then" if _fits(value, rule, root) else "else"
            return _fits(value, node.get(branch, True), root)
        case "items":
            return not isinstance(value, list) or all(_fits(one, rule, root) for one in value)
        case "propertyNames":
            return not isinstance(value, dict) or all(_fits(key, rule, root) for key in value)
        case "properties":
            return not isinstance(value, dict) or all(
                _fits(one, rule[key], root) for key, one in value.items() if key in rule
            )
        case "additionalProperties" if "patternProperties" not in node:
            known = node.get("properties", ())
            return not isinstance(value, dict) or all(
                _fits(one, rule, root) for key, one in value.items() if key not in known
            )
    raise _Unsure
