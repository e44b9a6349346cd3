"""Turns the IR's expressions into functions that work with terms as well as with numbers."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from gamekit.cells import Region
from gamekit.ir.nodes import Expr
from gamekit.model.nouns import Zone
from gamekit.model.program import Program
from gamekit.runtime.worlds import lists, terms
from gamekit.runtime.worlds.run import GiveUp, Run, plain, unordered
from gamekit.runtime.worlds.terms import UNKNOWN, Term, Value, applied
from gamekit.runtime.worlds.ways import Way

Reader = Callable[[Run, Way], Any]


class Split(Exception):
    """The statement needs a number, so it must be run once for each that this term can be.

    With no term, it cannot be run at all: no world comes this way.
    """

    def __init__(self, term: Term | None) -> None:
        self.term = term


def number(way: Way, x: Value) -> int:
    if type(x) is int:
        return x
    if x is UNKNOWN:
        raise GiveUp
    if (found := way.locals.get(x)) is None:
        raise Split(x)
    return int(found)


def cell_in(region: Region, index: Reader) -> Reader:
    start, size = region.start, len(region.initial)

    def read(run: Run, way: Way) -> int:
        if not 0 <= (n := number(way, index(run, way))) < size:
            raise Split(None)
        return start + n

    return read


def _by_value(work_out: Callable[[int, int], int]) -> Callable[[Value, Value], Value]:
    return lambda a, b: applied(a, lambda x: applied(b, lambda y: work_out(x, y)))


def _times(a: Value, b: Value) -> Value:
    if type(a) is int:
        a, b = b, a
    return terms.total([(a, b)]) if type(b) is int else _by_value(operator.mul)(a, b)


def _quotient(a: int, b: int) -> int:
    # The rules test for 0 first, so it comes up only for values that do not get this far.
    return a // b if b else 0


def _remainder(a: int, b: int) -> int:
    return a % b if b else 0


# For two numbers, and for any two values.
_BINARY: dict[str, tuple[Callable[[int, int], int], Callable[[Value, Value], Value]]] = {
    "add": (operator.add, terms.add),
    "sub": (operator.sub, lambda a, b: terms.add(a, b, -1)),
    "mul": (operator.mul, _times),
    "div": (_quotient, _by_value(_quotient)),
    "mod": (_remainder, _by_value(_remainder)),
    "min": (min, lambda a, b: terms.either(terms.less(a, b), a, b)),
    "max": (max, lambda a, b: terms.either(terms.less(a, b), b, a)),
    "eq": (lambda a, b: 1 if a == b else 0, terms.equal),
    "ne": (lambda a, b: 0 if a == b else 1, lambda a, b: terms.negated(terms.equal(a, b))),
    "lt": (lambda a, b: 1 if a < b else 0, terms.less),
    "le": (lambda a, b: 1 if a <= b else 0, lambda a, b: terms.negated(terms.less(b, a))),
}
_OF_LISTS: dict[str, Callable[..., Value]] = {
    "length": lists.length,
    "item": lists.item_at,
    "has": lists.has,
    "top": lists.top,
    "find": lambda items, x: lists.find(items, x, last=False),
    "find_last": lambda items, x: lists.find(items, x, last=True),
}


def truth(x: Value) -> Value:
    """As 0 or 1."""
    if type(x) is Term:
        return x if (x.low, x.high) == (0, 1) else terms.negated(terms.equal(x, 0))
    return x


class Expressions:
    def __init__(self, program: Program) -> None:
        zones, machinery = program.nouns.zones, program.machinery
        self.zones: dict[Region, Zone] = {zone.region: zone for zone in zones}
        # What is in a zone follows from the records, so the code's own changes are passed over.
        self.of_zones = {r for zone in zones for r in (zone.region, zone.under, zone.over) if r}
        self.of_cards = {field.region.whole for field in program.nouns.card_state}
        self.of_zones |= self.of_cards
        self.cards = len(program.nouns.cards)
        self.meters = {machinery.steps, machinery.events, machinery.decisions}

    def reader(self, x: Expr) -> Reader:
        op, detail = x.op, x.detail
        if op == "const":
            value = int(detail)
            return lambda run, way: value
        if op == "var":
            return lambda run, way: way.locals.get(detail, UNKNOWN)
        if x.args and self.is_zone(x.args[0]) and (found := self._of_zone(x)):
            return found
        parts = list(map(self.reader, x.args))
        if op in _BINARY:
            return _binary(*_BINARY[op], *parts)
        if op == "load":
            return self._load(detail, parts[0])
        if op == "lookup":
            return _lookup(detail.values, detail.capacity is not None, parts[0])
        if op == "not":
            return lambda run, way: terms.negated(truth(parts[0](run, way)))
        if op in ("and", "or"):
            return _logic(op == "or", *parts)
        if op == "select":
            return _select(*parts)
        if work_out := _OF_LISTS.get(op):
            return _of_list(work_out, 4 if op in ("item", "find", "find_last") else 0, *parts)
        return lambda run, way: UNKNOWN

    def is_zone(self, x: Expr) -> bool:
        return x.op == "load" and x.detail in self.zones

    def cell_of(self, x: Expr) -> Reader:
        return cell_in(x.detail, self.reader(x.args[0]))

    def _load(self, region: Region, index: Reader) -> Reader:
        start, size, cell = region.start, len(region.initial), cell_in(region, index)
        if region in self.meters:
            return lambda run, way: 0
        if zone := self.zones.get(region):
            return lambda run, way: run.cards(way, zone, cell(run, way))
        if region in self.of_cards:
            if size != self.cards:
                return lambda run, way: UNKNOWN
            return lambda run, way: run.state_of(way, region, index(run, way))
        if region in self.of_zones:
            return lambda run, way: run.moments[way.seen].cells[cell(run, way)]

        def load(run: Run, way: Way) -> Any:
            n = index(run, way)
            if type(n) is int and 0 <= n < size:
                return run.cell(way, start + n)
            if region.capacity is not None and n is not UNKNOWN:
                return run.cell(way, cell(run, way))
            return applied(n, lambda n: run.cell(way, start + n) if 0 <= n < size else 0)

        return load

    def _of_zone(self, x: Expr) -> Reader | None:
        """What can be told without listing every card that the zone may hold."""
        zone, cell = self.zones[x.args[0].detail], self.cell_of(x.args[0])
        other = self.reader(x.args[-1])

        def item(run: Run, way: Way, place: Value) -> Value:
            where = cell(run, way)
            slots = run.slots(way, where)
            if type(place) is int and place not in unordered(
                zone, run.moments[way.seen].cells, where
            ):
                return run.unknowns.card_in(plain(slots[place])) if 0 <= place < len(slots) else -1
            return place if place is UNKNOWN else lists.item_at(run.cards(way, zone, where), place)

        def find(run: Run, way: Way) -> Value:
            where, card = cell(run, way), other(run, way)
            if zone.arrangement == "ordered" and (place := run.place_of(way, card)):
                return place[1] if place[0] == where else -1
            return lists.find(run.cards(way, zone, where), card, last=x.op == "find_last")

        if x.op in ("find", "find_last"):
            return find
        if x.op == "length":
            return lambda run, way: len(run.slots(way, cell(run, way)))
        if x.op == "has":
            return lambda run, way: run.holds(way, cell(run, way), other(run, way))
        if x.op == "item":
            return lambda run, way: item(run, way, other(run, way))
        if x.op == "top" and zone.arrangement != "bag":
            return lambda run, way: item(run, way, len(run.slots(way, cell(run, way))) - 1)
        return None


def _of_list(work_out: Callable[..., Value], cost: int, items: Reader, *others: Reader) -> Reader:
    def read(run: Run, way: Way) -> Value:
        if type(held := items(run, way)) is lists.Guarded:
            run.spend(len(held) // 4 if lists.has_fixed_length(held) else len(held) * cost + 4)
        return work_out(held, *[each(run, way) for each in others])

    return read


def _binary(
    of_numbers: Callable[[int, int], int], of_any: Callable[..., Value], left: Reader, right: Reader
) -> Reader:
    def read(run: Run, way: Way) -> Value:
        a, b = left(run, way), right(run, way)
        return of_numbers(a, b) if type(a) is int and type(b) is int else of_any(a, b)

    return read


def _lookup(values: tuple[Any, ...], holds_lists: bool, index: Reader) -> Reader:
    values = tuple(map(plain, values))

    def entry(n: int) -> Any:
        return values[n if -len(values) <= n < len(values) else 0]

    def read(run: Run, way: Way) -> Any:
        n = index(run, way)
        if type(n) is int or (holds_lists and n is not UNKNOWN):
            return entry(number(way, n))
        return applied(n, entry)

    return read


def _logic(is_or: bool, left: Reader, right: Reader) -> Reader:
    def read(run: Run, way: Way) -> Value:
        a = left(run, way)
        if type(a) is int:
            return a if bool(a) == is_or else right(run, way)
        return (terms.any_of if is_or else terms.all_of)((truth(a), truth(right(run, way))))

    return read


def _select(test: Reader, then: Reader, otherwise: Reader) -> Reader:
    def read(run: Run, way: Way) -> Any:
        holds = test(run, way)
        if type(holds) is int or type(holds := way.settled(truth(holds))) is int:
            return (then if holds else otherwise)(run, way)
        return lists.one_of(holds, then(run, way), otherwise(run, way))

    return read
