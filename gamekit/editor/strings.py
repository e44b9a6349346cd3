"""Goes through a file by its schema, and says what each string in it is there for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from gamekit.spec import Map, Text
from gamekit.spec.schemas import CODE, Schema, follow, types_of
from gamekit.spec.targets import SECTIONS, Address, name_of

# A `setting` is a key of the format, and a `key` one that the author chose. A `choice` is one of a
# few fixed words, and a `value` any other: mostly a name.
Role = Literal["setting", "key", "code", "text", "choice", "value"]
# Their keys are headings for people.
_TITLED = (("how_to_play",), ("scenarios",))


class String(NamedTuple):
    text: Text
    role: Role
    # The keys down to it, and to itself if it is one. Under `set:`, those of what is set.
    address: Address
    # The key at the top of the file that it stands under.
    section: str
    # Of its own value, with any `$ref` not yet followed; and of the mapping that has it as a key.
    rule: Schema
    within: Schema
    siblings: Map | None = None


class Walk:
    def __init__(self, schema: Schema, address_of: Callable[[str], Address | None]) -> None:
        """`address_of` finds what a key under `set:` names."""
        self.schema, self.address_of = schema, address_of

    def strings(self, tree: Any) -> Iterator[String]:
        return self.value(tree, self.schema, (), "") if isinstance(tree, Map) else iter(())

    def node(self, rule: Any, value: Any = None) -> Schema:
        """What the schema says of a value, which may be written as a list of one or as that one."""
        node = follow(rule, self.schema)
        if "else" in node and "type" not in node:
            node = follow(node["else"], self.schema)
        item = follow(node.get("items"), self.schema)
        if isinstance(value, Map) and item.get("required"):
            is_item = all(isinstance(value.get(key), str) for key in item["required"])
            return item if is_item else node
        is_alone = isinstance(value, str) and (types_of(node) == ["array"] or "enum" in item)
        return self.node(item) if is_alone else node

    def rule_at(self, address: Address) -> Schema:
        rule = self.schema
        for key in address:
            rule = _rule_of(key, self.node(rule))
        return rule

    def value(self, value: Any, rule: Schema, address: Address, section: str) -> Iterator[String]:
        node = self.node(rule, value)
        if isinstance(value, Map):
            yield from self.entries(value, node, address, section)
        elif isinstance(value, list):
            for each in value:
                yield from self.value(each, node.get("items") or {}, address, section)
        elif isinstance(value, Text):
            role: Role = "choice" if "enum" in node else "value"
            if "contentMediaType" in node:
                role = "code" if node["contentMediaType"] == CODE else "text"
            yield String(value, role, address, section, node, {})

    def entries(self, held: Map, node: Schema, address: Address, section: str) -> Iterator[String]:
        for key, value in held.items():
            assert isinstance(key, Text)
            rule, inner = _rule_of(key, node), (*address, name_of(key))
            role: Role = "setting" if key in node.get("properties", ()) else "key"
            role = "text" if role == "key" and address in _TITLED else role
            yield String(key, role, inner, section or key, rule, node, held)
            # A scenario's `set` is for options alone.
            if address == ("set",) and "extends" in self.schema["properties"]:
                inner = self.address_of(key) or inner
                rule = self.rule_at(inner)
            yield from self.value(value, rule, inner, section or key)


def _rule_of(key: str, node: Schema) -> Schema:
    rule = node.get("properties", {}).get(key, node.get("additionalProperties"))
    return rule if isinstance(rule, dict) else {}


def declared_sort(string: String) -> str | None:
    """What it declares: a `rule`, a `card`, a `field` or the like."""
    address, within = string.address, string.address[:-1]
    if string.role == "value":
        return "value" if address[0] == "types" and len(address) == 2 else None
    if string.role != "key":
        return None
    if len(address) == 2 and address[0] in SECTIONS:
        return SECTIONS[address[0]]
    if len(address) == 3 and address[0] == "cards":
        return "card"
    if within[-1:] == ("prefer",):
        return "preference"
    if within[-1:] == ("abilities",) and string.rule == {"$ref": "#/definitions/code"}:
        # Code reads it as a field: `card.scrap`.
        return "field"
    is_a_field = string.within.get("additionalProperties") == {"$ref": "#/definitions/field"}
    return "field" if is_a_field and within else None
