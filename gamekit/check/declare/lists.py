"""Declares what makes a field hold several values: a list, or a value for each member of a type.

State that has `for_each` becomes one plain field for each key, such as `goods[wood]`, so views,
logs and worlds need know nothing of keys. Their cells lie side by side, for code to index.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from gamekit import limits
from gamekit.cells import Layout, Region
from gamekit.check.names import Names, a, plural, unknown
from gamekit.model.lists import ListType
from gamekit.model.nouns import Constant, Field, Nouns, Option, Type
from gamekit.spec.tree import Map, Text
from gamekit.syntax.mistake import Mistake

_USUAL_LONGEST = 100


def list_of(item: Type, nouns: Nouns, for_each: Type | None = None) -> ListType:
    if (item, for_each) not in nouns.lists:
        name = item.plural or plural(item.name)
        name += f" by {for_each.name}" if for_each else ""
        nouns.lists[item, for_each] = ListType(name, item=item, for_each=for_each)
    found = nouns.lists[item, for_each]
    assert isinstance(found, ListType)
    return found


def type_named(name: str, names: Names) -> Type | None:
    """A type, or by its plural a list of that type."""
    type = names.type(name) or names.direction(name)
    if type or isinstance(names.noun(name), Option | Constant):
        return type
    item = names.type_of_plural(name) or names.direction(name.removesuffix("s"))
    return list_of(item, names.nouns) if item else None


def type_of_start(start: Any, name: Text, entry: Map, names: Names) -> Type:
    """Of a field whose first value is several, and that names no type."""
    first = next(iter(start.values() if isinstance(start, Map) else start), None)
    if first in (None, "none"):
        help = "write its type instead, such as `numbers` or `players`"
        raise Mistake("wrong-type", f"`{name}` needs a type", name, help)
    item = names.constant(first, name).type
    return item if "for_each" in entry else list_of(item, names.nouns)


def keyed(type: Type, name: Text, entry: Map, names: Names) -> Type:
    """The type, or with `for_each` that of a value for each key."""
    if "longest" in entry and not isinstance(type, ListType):
        help = f"to make it a list, give it the type `{plural(type.name)}`"
        raise Mistake("wrong-type", f"`{name}` is no list, so it has no `longest`", name, help)
    if isinstance(type, ListType) and entry.get("seen_by", "everyone") != "everyone":
        help = "keep secret cards in a zone, and other secrets in a field with `for_each`"
        raise Mistake("misplaced", "a list cannot be secret", entry["seen_by"], help)
    if "for_each" not in entry:
        return type
    written, types = entry["for_each"], names.nouns.types
    listed = [each for each in types if types[each].keys and each != "bool"]
    if written not in listed:
        raise unknown("type with listed values called", written, listed, show=True)
    if isinstance(type, ListType):
        help = "count the things instead, with `type: number`"
        raise Mistake("wrong-type", "each key has a single value, not a list", written, help)
    if len(types[written].named) > limits.MAX_KEYS:
        help = f"put the field on each {written} instead"
        raise Mistake("too-big", f"a field can have {limits.MAX_KEYS:,} keys", written, help)
    return list_of(type, names.nouns, types[written])


def value_of(written: Any, type: Type, where: Text, names: Names, usual: Any) -> Any:
    """Keys that are not given keep their `usual` values."""
    if not isinstance(type, ListType):
        if isinstance(written, list | Map):
            help = f"for several, give `{where}` the type `{plural(type.name)}`, or a `for_each`"
            raise Mistake("wrong-type", f"`{where}` holds {a(type)}, not several", where, help)
        return names.value(written, type, where)

    def one(each: Any) -> int:
        value = names.value(each, type.item, where)
        if 0 < type.item.per_player * names.nouns.fewest_players <= value:
            message, help = f"`{each}` may not be in the game", "fill it in `setup` instead"
            raise Mistake("out-of-range", message, where, help)
        return value

    keys = type.for_each
    if keys and isinstance(written, Map):
        given = {names.value(written.key(key), keys, where): one(written[key]) for key in written}
        return tuple(given.get(n, each) for n, each in enumerate(usual))
    if isinstance(written, Map):
        help = "write a list, such as `[a, b]`, or give the field a `for_each`"
        raise Mistake("wrong-type", f"`{where}` has no keys", where, help)
    if written == "none" and not keys:
        return ()
    if not isinstance(written, list):
        return (one(written),) * (len(keys.named) if keys else 1)
    if keys and len(written) != len(keys.named):
        message = f"`{where}` has {len(keys.named)} values, one for each {keys.name}"
        help = f"give them all, or name some: `{{{keys.keys[0]}: ...}}`"
        raise Mistake("wrong-count", message, where, help)
    return tuple(map(one, written))


def width(type: Type) -> int:
    return max(1, len(type.blank)) if isinstance(type, ListType) else 1


def longest(type: Type, entry: Map, names: Names) -> int | None:
    """None for anything but a list."""
    if not isinstance(type, ListType) or type.for_each:
        return None
    usual = max(_USUAL_LONGEST, len(type.item.keys))
    return names.amount(entry, "longest", min(usual, limits.MAX_LIST), 1, limits.MAX_LIST)


def add_cells(
    layout: Layout,
    name: Text,
    type: Type,
    initial: list[Any],
    low: int,
    high: int,
    room: int | None,
) -> Region:
    if isinstance(type, ListType):
        if layout.words + len(initial) * (room or width(type)) > limits.MAX_STATE_SIZE:
            help = "give it a smaller `longest`" if room else "key it by a smaller type"
            raise Mistake("too-big", f"there is no room in a state for `{name}`", name, help)
        if room and any(len(each) > room for each in initial):
            message = f"`{name}` starts with more than the {room:,} things that it can hold"
            raise Mistake("too-big", message, name, "give it a greater `longest`")
        if type.for_each:
            # Key by key. A space that lacks the field still needs values that are in range.
            initial = [min(max(n, low), high) for key in zip(*initial, strict=True) for n in key]
    return layout.add(str(name), initial, low, high, room)


def split_keyed_fields(nouns: Nouns) -> None:
    """Leaves the whole field for code to name, and lists its entries in its place."""
    fields: list[Field] = []
    for field in nouns.fields:
        type = field.type
        if not isinstance(type, ListType) or not type.for_each:
            fields.append(field)
            continue
        keys, slot = type.for_each, "{" + type.for_each.name + "}"
        label = field.label if slot in field.label else f"{field.label} ({slot})"
        field.type, field.for_each = type.item, keys
        field.entries = tuple(
            replace(
                field,
                name=f"{field.name}[{key}]",
                label=label.replace(slot, keys.labels[n]),
                region=field.region.part(n, len(keys.named)),
                for_each=None,
                entry_of=(field, n),
            )
            for n, key in enumerate(keys.named)
        )
        fields += field.entries
    nouns.fields = fields
