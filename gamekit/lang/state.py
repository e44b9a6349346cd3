"""Reads and writes of fields."""

from __future__ import annotations

from dataclasses import dataclass

from gamekit.diagnostics import listing, suggest
from gamekit.ir import build
from gamekit.ir.build import const, load
from gamekit.ir.nodes import Expr
from gamekit.lang import collections, players
from gamekit.lang.context import Code
from gamekit.lang.parser import Node
from gamekit.lang.values import Scalar
from gamekit.model.nouns import NUMBER, Fact, Field
from gamekit.model.place import Place
from gamekit.model.program import Fault
from gamekit.syntax.mistake import Mistake


@dataclass(frozen=True)
class Cell:
    field: Field
    index: Expr

    @property
    def value(self) -> Scalar:
        return Scalar(self.field.type, load(self.field.region, self.index))


def cell_of(code: Code, field: Field, owner: Expr) -> Cell:
    code.game.names.used.add(field)
    return Cell(field, players.seat(code, owner) if field.scope == "seat" else owner)


def is_the_table(node: Node) -> bool:
    return node.kind == "name" and node.word == "table"


def cell(code: Code, node: Node) -> Cell:
    """The field that `owner.name` stands for."""
    owner, written = node.parts
    name, table = written.word[1:], code.nouns.table
    if is_the_table(owner):
        if name not in table:
            help: str | None = suggest(name, table) or f"it has: {listing(table) or 'nothing yet'}"
            raise Mistake("unknown-name", f"the table has no `{name}`", written.place, help)
        return cell_of(code, table[name], const(0))
    value = code.value(owner)
    field = value.type.attributes.get(name) if isinstance(value, Scalar) else None
    if not isinstance(field, Field):
        with code.into([]):
            found = code.value(node)
        help = None if isinstance(found, Scalar) else "cards go from zone to zone with `move`"
        if isinstance(field, Fact):
            help = "declare it under `state:` instead of `fields:`"
        raise Mistake("read-only", f"`{node.place.source}` cannot be set", node.place, help)
    assert field.owner
    found_cell = cell_of(code, field, code.present(owner, field.owner, value))
    return Cell(field, code.keep(found_cell.index))


def names_a_field(code: Code, node: Node) -> bool:
    if node.kind != "attribute":
        return False
    owner, written = node.parts
    if is_the_table(owner):
        return True
    with code.into([]):
        value = code.value(owner)
    attributes = value.type.attributes if isinstance(value, Scalar) else {}
    return isinstance(attributes.get(written.word[1:]), Field)


def read(code: Code, source: Cell, place: Place) -> Scalar:
    """A space without the field holds none or false in its cell, but a number has no such value."""
    if source.field.type is NUMBER:
        _check_has_it(code, source, place)
    return source.value


def _check_has_it(code: Code, target: Cell, place: Place) -> None:
    field = target.field
    if field.holders is not None and field.owner:
        has_it = collections.is_among(code, target.index, field.owner, tuple(sorted(field.holders)))
        message, help = f"this space has no `{field.name}`", "test its kind first, with `is`"
        code.fault_if(build.not_(has_it), "no-such-field", message, place, help)


def write(code: Code, target: Cell, value: Expr, place: Place) -> None:
    field, region = target.field, target.field.region
    _check_has_it(code, target, place)
    if field.type is NUMBER:
        message = f"`{field.name}` must stay from {region.low:,} to {region.high:,}"
        help = "keep it in range with `min(...)` and `max(...)`"
        code_name = "overflow" if (region.low, region.high) == NUMBER.bounds else "out-of-range"
        value = code.within(value, region.low, region.high, Fault(code_name, message, place, help))
    value = code.keep(value)
    code.event("set", target.index, value, detail=field)
    code.store(region, value, target.index)
