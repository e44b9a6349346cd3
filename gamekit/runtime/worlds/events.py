"""What an event in the IR means for a way: it must be the next thing that the viewer saw."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from gamekit.ir.nodes import Expr, Stmt
from gamekit.model.program import SILENT
from gamekit.runtime.records import sees, spot
from gamekit.runtime.worlds import lists, terms
from gamekit.runtime.worlds.expressions import Expressions, number
from gamekit.runtime.worlds.replay import SIGHTS
from gamekit.runtime.worlds.run import GiveUp, Run, plain
from gamekit.runtime.worlds.terms import UNKNOWN, Value
from gamekit.runtime.worlds.ways import Way

Step = Callable[[Run, Way], list[Way] | None]


def fork(run: Run, way: Way, test: Value) -> tuple[list[Way], list[Way]]:
    """The way on which the test holds and the one on which it does not, if they can be taken."""
    if type(test := way.settled(test)) is int:
        return ([way], []) if test else ([], [way])
    run.spend(4 + (test.size // 4 if test is not UNKNOWN else 0))
    return [way.fork(test)], [way.fork(terms.negated(test))]


def _learn(way: Way, x: Expr, value: Any) -> None:
    """The code that follows then has what was seen, and not how it was worked out."""
    if x.op == "var":
        way.locals[x.detail] = value


def event_step(stmt: Stmt, expressions: Expressions, is_listing: bool) -> Step | None:
    kind, detail = stmt.detail.kind, stmt.detail.detail
    args = list(map(expressions.reader, stmt.args))

    def ask(run: Run, way: Way) -> None:
        way.locals.update({(kind, n): arg(run, way) for n, arg in enumerate(args)})

    def give_up(run: Run, way: Way) -> None:
        raise GiveUp

    if kind not in SIGHTS:
        is_question = is_listing and kind in ("prompt", "pick", "bounds")
        return ask if is_question else None if kind in SILENT else give_up
    seen, audience = SIGHTS[kind]

    def show(run: Run, way: Way, *more: Any) -> list[Way]:
        if way.seen < len(run.sights) and (place := run.sights[way.seen].place):
            return mark(run, way, *place)
        values = [*(arg(run, way) for arg in args[seen]), *more]
        sight = run.sees(way, kind, None if kind == "reveal" else detail, values)
        for x, value in zip(stmt.args[seen], sight.values if sight else (), strict=False):
            _learn(way, x, plain(value))
        return [way] if sight else []

    def mark(run: Run, way: Way, cell: int, place: int) -> list[Way]:
        """It is told where the card lies, and not which it is."""
        if kind not in ("set", "show fact"):
            return []
        card, slots = args[0](run, way), run.slots(way, cell)
        is_it = run.holds(way, cell, card) if place < 0 else run.is_card(way, card, slots[place])
        run.has_told |= is_it != 1
        fits = way.require(is_it) and run.sees(way, kind, detail, [args[1](run, way)])
        return [way] if fits else []

    def set_on_card(run: Run, way: Way) -> list[Way]:
        card, hidden = args[0](run, way), run.moments[way.seen].hidden
        if detail.entries or detail.region.capacity is not None:
            raise GiveUp
        in_sight = (cell for zone, cell in run.zones() if zone.is_spread or cell not in hidden)
        is_seen = terms.any_of(run.holds(way, cell, card) for cell in in_sight)
        is_alike = terms.equal(run.state_of(way, detail.region, card), args[1](run, way))
        told, others = fork(run, way, terms.all_of((is_seen, terms.negated(is_alike))))
        return [after for each in told for after in show(run, each)] + others

    def take(run: Run, way: Way) -> list[Way]:
        taken = run.moments[way.seen].taken
        is_it = run.is_card(way, args[1](run, way), taken)
        if not (show(run, way) and way.require(is_it)):
            return []
        _learn(way, stmt.args[1], run.unknowns.card_in(taken))
        return [way]

    def set_field(run: Run, way: Way) -> list[Way] | None:
        cells = run.moments[way.seen].cells
        place = spot(run.program, cells, detail, number(way, args[0](run, way)))
        if place.noun.quiet or not sees(place.seers, run.viewer):
            return None
        if place.noun.region.secret:
            return show(run, way)
        # A public field that is set to what it holds already makes no event.
        old, new = run.cell(way, place.cell), args[1](run, way)
        is_alike = terms.equal(old, new) if not lists.is_list(old) else lists.alike(old, new)
        same, changed = fork(run, way, is_alike)
        for each in same if old is not UNKNOWN else ():
            _learn(each, stmt.args[1], old)
        return same + [after for each in changed for after in show(run, each)]

    def tell(run: Run, way: Way) -> list[Way]:
        assert audience is not None
        who, more = args[audience](run, way), []
        if kind == "show":
            index = number(way, args[0](run, way))
            more.append(run.cell(way, spot(run.program, run.cells, detail, index).cell))
        is_told = terms.any_of((terms.less(who, 0), terms.equal(who, run.viewer)))
        told, others = fork(run, way, is_told)
        return [after for each in told for after in show(run, each, *more)] + others

    if kind == "set":
        return set_on_card if detail.scope == "card" else set_field
    return take if kind in ("take", "fix") else show if audience is None else tell
