"""Reads and writes of fields and facts."""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.build import const, lookup, read
from gamekit.ir.nodes import Expr
from gamekit.lower import collections, players
from gamekit.lower.context import Code, lowers
from gamekit.lower.values import Cell
from gamekit.model import code as checked
from gamekit.model.nouns import NO_NUMBER, NUMBER
from gamekit.model.place import Place
from gamekit.model.program import Fault

_TEST_ITS_KIND = "test its kind first, with `is`"


def _cell(code: Code, node: checked.FieldOf) -> Cell:
    owner = code.scalar(node.owner) if node.owner else const(0)
    return Cell(node.field, players.holder(code, node.field, owner))


def cell(code: Code, node: checked.FieldOf) -> Cell:
    """The same cell, whatever later code does."""
    return Cell(node.field, code.keep(_cell(code, node).owner))


@lowers(checked.FieldOf)
def _field(code: Code, node: checked.FieldOf) -> Expr:
    source = _cell(code, node)
    # A space without the field holds none or false in its cell, but a number has no such value.
    if node.field.type is NUMBER:
        _check_has_it(code, source, node.place)
    return source.value


@lowers(checked.FactOf)
def _fact(code: Code, node: checked.FactOf) -> Expr:
    fact = node.fact
    value = lookup(fact.table, code.scalar(node.owner))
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
    target, value = cell(code, node.target), code.scalar(node.value)
    if node.sign != "=":
        value = (build.add if node.sign == "+=" else build.sub)(target.value, value)
    write(code, target, value, node.target.place)


def write(code: Code, target: Cell, value: Expr, place: Place) -> None:
    field, region = target.field, target.field.region
    _check_has_it(code, target, place)
    if field.type is NUMBER:
        message = f"`{field.name}` must stay from {region.low:,} to {region.high:,}"
        help = "keep it in range with `min(...)` and `max(...)`"
        fault = "overflow" if (region.low, region.high) == NUMBER.bounds else "out-of-range"
        value = code.within(value, region.low, region.high, Fault(fault, message, place, help))
    value = code.keep(value)
    code.event("set", target.owner, value, detail=field)
    code.store(region, value, target.owner)


def _check_has_it(code: Code, target: Cell, place: Place) -> None:
    field = target.field
    if field.holders is not None and field.owner:
        has_it = collections.is_among(code, target.owner, field.owner, tuple(sorted(field.holders)))
        message = f"this space has no `{field.name}`"
        code.fault_if(build.not_(has_it), "no-such-field", message, place, _TEST_ITS_KIND)
