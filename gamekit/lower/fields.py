"""Reads and writes of fields and facts."""

from __future__ import annotations

from functools import partial

from gamekit.ir import build
from gamekit.ir.build import const, load, lookup, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lower import collections, individuals, pieces, players
from gamekit.lower.context import Code, lowers
from gamekit.lower.values import Cell, Collection, Value
from gamekit.model import code as checked
from gamekit.model.lists import ListType, item_type
from gamekit.model.nouns import NO_NUMBER, NONE, NUMBER
from gamekit.model.place import Place
from gamekit.model.program import Fault

_TEST_ITS_KIND = "test its kind first, with `is`"


def _cell(code: Code, node: checked.FieldOf) -> Cell:
    owner = code.scalar(node.owner) if node.owner else const(0)
    holder = players.holder(code, node.field, owner)
    if not node.key:
        return Cell(node.field, holder)
    holder, key = code.keep(holder), code.scalar(node.key)
    if key.op == "const":
        return Cell(node.field.entries[key.detail], holder)
    return Cell(node.field, holder, code.keep(key))


def entries(code: Code, whole: Cell) -> Collection:
    """The index of each cell that is meant: of all that a field has, if no key is given."""
    keys = whole.field.for_each
    if whole.key or not keys:
        return collections.single(whole.place)
    count = build.mul(load(code.machinery.player_count), keys.per_player)
    every = collections.span(code, 0, count if keys.per_player else len(keys.named))
    like = whole._replace(key=read(Var(0, len(keys.named) - 1))).place
    return collections.mapped(every, like, lambda key: whole._replace(key=key).place)


def cell(code: Code, node: checked.FieldOf) -> Cell:
    """The same cell, whatever later code does."""
    found = _cell(code, node)
    return found._replace(owner=code.keep(found.owner))


@lowers(checked.FieldOf)
def _field(code: Code, node: checked.FieldOf) -> Value:
    source = cell(code, node) if node.shape.several else _cell(code, node)
    # A space without the field holds none or false in its cell, but a number has no such value.
    if node.field.type is NUMBER:
        _check_has_it(code, source, node.place)
    if node.shape.several and node.field.for_each:
        value_at = partial(load, node.field.region)
        values = collections.mapped(entries(code, source), value_at(0), value_at)
        return collections.snapshot(code, values)
    return collections.value_of(code, source.value)


@lowers(checked.FactOf)
def _fact(code: Code, node: checked.FactOf) -> Value:
    if isinstance(node.fact.type, ListType):
        items = lookup(node.fact.table, code.kept(node.owner))
        if node.key:
            return build.item(items, code.scalar(node.key))
        return collections.stored(code, items)
    return fact_of(code, node, code.scalar(node.owner))


def fact_of(code: Code, node: checked.FactOf, owner: Expr) -> Expr:
    fact = node.fact
    value = lookup(fact.table, owner)
    if fact.type is not NUMBER:
        is_printed = code.nouns.things(node.owner.shape.type)
        return players.if_playing(code, fact.type, value) if is_printed else value
    fault = Fault("no-such-field", f"this one has no `{fact.name}`", node.place, _TEST_ITS_KIND)
    value = code.within(value, *NUMBER.bounds, fault)
    if value.op != "var":
        return value
    present = [n for n in fact.table.values if n != NO_NUMBER] or [0]
    return read(value.detail, min(present), max(present))


@lowers(checked.SetField)
def _set(code: Code, node: checked.SetField) -> None:
    if node.value.shape.several:
        _set_list(code, node)
        return
    target, value = cell(code, node.target), code.scalar(node.value)
    if node.sign != "=":
        value = (build.add if node.sign == "+=" else build.sub)(target.value, value)
    write(code, target, value, node.target.place)


def _set_list(code: Code, node: checked.SetField) -> None:
    target, value = cell(code, node.target), collections.copied(code, code.collection(node.value))
    parts = [collections.stored(code, each) for each in (target.value, value)]
    if node.sign != "=":
        is_adding, type = node.sign == "+=", node.value.shape.type
        new = (
            collections.join(code, *parts) if is_adding else individuals.without(code, type, *parts)
        )
        value = collections.storable(code, new)
    write(code, target, value, node.target.place)


def write(code: Code, target: Cell, value: Expr, place: Place) -> None:
    field, region = target.field, target.field.region
    _check_has_it(code, target, place)

    def in_range(x: Expr) -> Expr:
        if item_type(field.type) is not NUMBER:
            return x
        message = f"`{field.whole.name}` must stay from {region.low:,} to {region.high:,}"
        help = "keep it in range with `min(...)` and `max(...)`"
        fault = "overflow" if (region.low, region.high) == NUMBER.bounds else "out-of-range"
        return code.within(x, region.low, region.high, Fault(fault, message, place, help))

    if region.capacity is None:
        value = code.keep(in_range(value))
    else:
        message = f"`{field.name}` holds {region.capacity:,} things at most"
        is_full = build.lt(region.capacity, build.length(value))
        code.fault_if(is_full, "too-big", message, place, "give it a greater `longest`")
        given, value = value, code.new_list(region.low, region.high, region.capacity)
        with code.each(given) as thing:
            code.emit("append", value, in_range(thing))
    if field.scope == "card":
        is_list = region.capacity is not None
        with code.when(const(1) if is_list else build.ne(value, target.value)):
            individuals.check_is_at_hand(code, target.owner, place)
            if field is code.nouns.face_up:
                with code.when(value):
                    code.event("reveal", 0, target.owner, 0, NONE)
    code.event("set", target.place, value, detail=field)
    pieces.store(code, field, value, target.place)


def _check_has_it(code: Code, target: Cell, place: Place) -> None:
    field = target.field
    if field.holders is not None and field.owner:
        has_it = collections.is_among(code, target.owner, field.owner, tuple(sorted(field.holders)))
        message = f"this {field.owner.name} has no `{field.whole.name}`"
        code.fault_if(build.not_(has_it), "no-such-field", message, place, _TEST_ITS_KIND)
