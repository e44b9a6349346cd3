"""The library's words for luck, for showing and swapping, and for following a card or space."""

from __future__ import annotations

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import const, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lang import collections, state, zones
from gamekit.lang.context import Code, word
from gamekit.lang.parser import Node
from gamekit.lang.players import DONE
from gamekit.lang.statements import audience
from gamekit.lang.values import Collection, Scalar, Value
from gamekit.model.nouns import NO_NUMBER, NUMBER, Type
from gamekit.model.program import Fault, Site
from gamekit.syntax.mistake import Mistake


def _outcomes(code: Code, count: Expr, type: Type, node: Node, least: int) -> Expr:
    message = f"this must have from {least} to {limits.MAX_OUTCOMES:,} results"
    count = code.within(
        count, least, limits.MAX_OUTCOMES, Fault("out-of-range", message, node.place)
    )
    code.game.most_outcomes = max(code.game.most_outcomes, len(type.keys) or count.high)
    return code.keep(count)


@word("roll_die(sides)")
def _roll_die(code: Code, node: Node, written: Node, roller: Node | None = None) -> Value:
    sides = _outcomes(code, code.number(written), NUMBER, written, 1)
    who = code.keep(code.present(roller, code.nouns.player)) if roller else code.me
    site = Site("roll", node.place, NUMBER)
    result = code.chance(code.game.stream("dice"), 1, build.add(sides, 1), site)
    if not code.secretly:
        code.event("roll", who, sides, result)
    return Scalar(NUMBER, result)


@word("random(things)")
def _random(code: Code, node: Node, written: Node) -> Value:
    things = code.collection(written)
    items = collections.as_list(code, things)
    count = _outcomes(code, build.length(items), things.type, written, 0)
    if things.type is not NUMBER and things.low < 0:
        # As an outcome, `none` has the id after the last value's.
        code.game.most_outcomes = max(code.game.most_outcomes, len(things.type.keys) + 1)
    none = NO_NUMBER if things.type is NUMBER else things.type.blank
    sure = bool(things.size and things.size.low > 0)
    result = Var(things.low if sure else min(none, things.low), max(none, things.high))
    with code.when(const(1) if sure else build.lt(0, count)):
        site = Site("random", node.place, things.type)
        code.assign(
            result,
            build.item(items, code.chance(code.game.stream("random"), 0, count, site, items)),
        )
    with code.otherwise():
        code.assign(result, none)
    return Scalar(things.type, read(result), things.type is NUMBER and not sure, things.source)


@word("reveal(what, player)")
def _reveal(code: Code, node: Node, written: Node, viewers: Node | None = None) -> Value:
    if state.names_a_field(code, written):
        cell = state.cell(code, written)
        audience(code, viewers).each(
            lambda p: code.event("show", cell.index, p.expr, detail=cell.field)
        )
        return DONE
    value = code.steady(code.value(written), viewers)
    if not isinstance(value, Scalar | Collection) or value.type is not code.nouns.card:
        raise code.mismatch(written, value, "a card, a zone or a secret field")
    if viewers and isinstance(value, Collection) and not value.whole:
        # Every viewer is shown the same cards.
        value = collections.steady(code, value, written, viewers)
    source = value.source
    zone, index = (source.zone, source.index) if source else (None, const(0))

    def show(viewer: Scalar) -> None:
        def card(one: Scalar) -> None:
            with code.when(build.le(0, one.expr)):
                code.event("reveal", index, one.expr, one.on_top, viewer.expr, detail=zone)

        if isinstance(value, Scalar):
            card(value)
        elif value.whole:
            code.event("look", index, viewer.expr, detail=zone)
        else:
            value.each(card)

    audience(code, viewers).each(show)
    return DONE


@word("swap(a.field, b.field)")
def _swap(code: Code, node: Node, first: Node, second: Node) -> Value:
    if not state.names_a_field(code, first):
        value = code.value(first)
        if not isinstance(value, Collection):
            raise code.mismatch(first, value, "a field or a zone")
        zones.swap(code, node, code.zone(first, value), code.zone(second))
        return DONE
    if not state.names_a_field(code, second):
        raise code.mismatch(second, code.value(second), "a field")
    cells = state.cell(code, first), state.cell(code, second)
    if cells[0].field.type is not cells[1].field.type:
        raise Mistake("wrong-type", "only fields of one type can be swapped", node.place)
    values = [code.keep(cell.value.expr) for cell in cells]
    state.write(code, cells[0], values[1], first.place)
    state.write(code, cells[1], values[0], second.place)
    return DONE
