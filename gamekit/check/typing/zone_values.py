"""Zones as values, written out with the nodes that every pass knows.

Cards move between zones that are known at load, since each sort has its own code and its own
secrecy. So where play decides which zone is meant, the line is checked once for each that it
could be, and those versions become the branches of an `if`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from gamekit.cells import Table
from gamekit.check.typing.shapes import A_TRUTH
from gamekit.model import code
from gamekit.model.checked import Definition
from gamekit.model.code import NOTHING, Expr, Local, Origin, Shape
from gamekit.model.groups import groups_of
from gamekit.model.nouns import NONE, Fact, Nouns, Zone
from gamekit.model.words import Library
from gamekit.model.zone_values import WhoseZone, ZoneType, owners_of, zone_type

_NO_ZONES = frozenset[Zone]()


class WhichZone(Exception):
    """A zone is needed where only play can tell which."""

    def __init__(self, value: Expr) -> None:
        self.value = value


class ZoneValues:
    def __init__(
        self, nouns: Nouns, library: Library, definition: Callable[[code.Rule], Definition | None]
    ) -> None:
        self.nouns, self.library, self.definition = nouns, library, definition
        # For a rule that gives a zone's cards, a copy that gives the zone.
        self.copies: dict[tuple[code.Rule, ZoneType], tuple[code.Rule, Definition]] = {}

    def possible(self, x: Expr) -> frozenset[Zone]:
        """The zones that it can be. There are none if it is, or may be, anything else."""
        type, parts = x.shape.type, list[Expr | None]()
        if isinstance(type, ZoneType):
            return _NO_ZONES if x.shape.several else frozenset(type.zones)
        if code.is_zone(x) and x.shape.origin.zone:
            return frozenset([x.shape.origin.zone])
        if isinstance(x, code.Conditional):
            parts = [x.then, x.otherwise]
        elif isinstance(x, code.Call) and type is self.nouns.card and x.shape.several:
            # A rule that calls itself gives only cards.
            definition = self.definition(x.rule)
            nodes = list(definition.walk()) if definition else []
            parts = [each.value for each in nodes if isinstance(each, code.Return)]
        found = [self.possible(each) if each else _NO_ZONES for each in parts]
        return _NO_ZONES.union(*found) if all(found) else _NO_ZONES

    def type_for(self, *values: Expr) -> ZoneType | None:
        found = list(map(self.possible, values))
        type = zone_type(_NO_ZONES.union(*found), self.nouns) if found and all(found) else None
        return type if isinstance(type, ZoneType) else None

    def value(self, x: Expr, type: ZoneType) -> Expr:
        """Which zone it is. The type must have all that it can be."""
        place, shape, own = x.place, Shape(type), x.shape.type
        if own is type:
            return x
        if isinstance(own, ZoneType):
            table = Table(n for zone in own.zones for n in type.values(zone))
            return code.FactOf(place, shape, Fact("zone", type, table), _present(x))
        if code.is_zone(x) and (zone := x.shape.origin.zone):
            first = code.Constant(place, shape, type.values(zone).start)
            owners = owners_of(zone, self.nouns)
            owner = (
                x.owner
                if isinstance(x, code.ZoneOf)
                else owners and WhoseZone(place, Shape(owners), x)
            )
            return code.Arithmetic(place, shape, first, "+", owner) if owner else first
        if isinstance(x, code.Conditional):
            sides = self.value(x.then, type), self.value(x.otherwise, type)
            return code.Conditional(place, shape, x.condition, *sides)
        assert isinstance(x, code.Call)
        if (x.rule, type) not in self.copies:
            definition = self.definition(x.rule)
            assert definition
            body = tuple(self._giving(definition.body, type))
            copy = replace(x.rule), replace(definition, result=shape, body=body)
            self.copies[x.rule, type] = copy
        return replace(x, shape=shape, rule=self.copies[x.rule, type][0])

    def _giving(self, block: code.Block, type: ZoneType) -> Iterator[code.Statement]:
        for s in block:
            if isinstance(s, code.Return) and s.value:
                s = replace(s, value=self.value(s.value, type))
            if isinstance(s, code.If):
                s = replace(s, otherwise=tuple(self._giving(s.otherwise, type)))
            if isinstance(s, code.If | code.For | code.Loop):
                s = replace(s, body=tuple(self._giving(s.body, type)))
            yield s

    def cards(self, x: Expr) -> Expr:
        """Those that lie in it now."""
        cards: Expr = self.for_each_zone(x, lambda zone: zone)
        return cards

    def for_each_zone(self, x: Expr, check: Callable[[Expr], Any]) -> Any:
        """What `check` makes of whichever zone it is: a value, or a statement."""
        type, place = x.shape.type, x.place
        assert isinstance(type, ZoneType)
        if len(type.zones) == 1 and owners_of(type.zones[0], self.nouns):
            return check(self._zone(_present(x), type, type.zones[0]))
        local = Local("zone", place, x.shape)
        which = code.Read(place, x.shape, local)
        ways = [check(self._zone(which, type, zone)) for zone in type.zones]
        found = ways.pop()
        if isinstance(found, Expr) and found.shape.type is NOTHING:
            raise WhichZone(x)
        for zone, way in reversed(list(zip(type.zones, ways, strict=False))):
            test = code.IsAmong(place, A_TRUTH, which, tuple(type.values(zone)))
            if isinstance(way, Expr):
                shape = way.shape._replace(origin=Origin())
                found = code.Conditional(place, shape, test, way, found)
            else:
                found = code.If(place, test, (way,), (found,))
        if isinstance(found, Expr):
            return self._let(local, _present(x), found)
        always = code.Constant(place, A_TRUTH, 1)
        return code.If(found.place, always, (code.Let(found.place, local, _present(x)), found))

    def _zone(self, x: Expr, type: ZoneType, zone: Zone) -> Expr:
        owners, owner = owners_of(zone, self.nouns), None
        if owners:
            own = type.values(zone)
            table = Table(own.index(n) if n in own else 0 for n in range(len(type.keys)))
            owner = code.FactOf(x.place, Shape(owners), Fact("whose", owners, table), x)
        return code.ZoneOf(x.place, Shape(self.nouns.card, True, origin=Origin(zone)), zone, owner)

    def _let(self, local: Local, x: Expr, result: Expr) -> Expr:
        """`first(result for local in [x])`, which works `x` out once."""
        place, shape = x.place, result.shape._replace(origin=Origin())
        each = groups_of(shape.type, self.nouns) if shape.several else shape.type
        one = code.ListOf(place, Shape(x.shape.type, several=True), (x,))
        results = code.Mapped(place, Shape(each, several=True), local, one, result)
        return code.Use(place, shape, self.library.calls["first"][0], (results,))


def _present(x: Expr) -> Expr:
    is_sure = isinstance(x, code.Present) or (isinstance(x, code.Constant) and x.value != NONE)
    return x if is_sure else code.Present(x.place, x.shape, x)
