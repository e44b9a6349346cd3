"""The words for luck, for showing and swapping, and for running other code."""

from __future__ import annotations

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import const, read
from gamekit.ir.nodes import Expr, Var
from gamekit.library.entry import word
from gamekit.lower import collections, fields, players, zones
from gamekit.lower.context import Code, blank
from gamekit.lower.values import Cell, Collection, Printed, Value, ZoneRef
from gamekit.model.code import Use
from gamekit.model.nouns import NUMBER
from gamekit.model.program import Fault, Site
from gamekit.model.words import Effect, Gives, Takes


def _outcomes(code: Code, use: Use, count: Expr, least: int) -> Expr:
    message = f"this must have from {least} to {limits.MAX_OUTCOMES:,} results"
    fault = Fault("out-of-range", message, use.arguments[0].place)
    count = code.within(count, least, limits.MAX_OUTCOMES, fault)
    code.game.most_outcomes = max(code.game.most_outcomes, len(use.shape.type.keys) or count.high)
    return code.keep(count)


@word(
    "roll_die(sides)",
    "roll_die(sides, p)",
    takes=[Takes.NUMBER, Takes.PLAYER],
    gives=Gives.NUMBER,
    effects=Effect.LUCK | Effect.TELLS,
    help="a number from 1 to `sides`, logged as rolled by `me` or by `p`: `roll_die(1)` → `1`",
)
def _roll_die(code: Code, use: Use, sides: Expr, roller: Expr | None = None) -> Expr:
    sides, site = _outcomes(code, use, sides, 1), Site("roll", use.place, NUMBER)
    result = code.chance(code.game.stream("dice"), 1, build.add(sides, 1), site)
    if not use.is_secret:
        code.event("roll", roller or code.me, sides, result)
    return result


@word(
    "random(things)",
    takes=[Takes.SINGLES],
    gives=Gives.ONE_OF_THEM,
    effects=Effect.LUCK,
    help="one of them, each entry as likely, or `none`. It is not logged: `random(pile)` → `none`",
)
def _random(code: Code, use: Use, things: Collection) -> Expr:
    items, type, none = collections.storable(code, things), use.shape.type, blank(use.shape)
    count = _outcomes(code, use, build.length(items), 0)
    if type is not NUMBER and things.low < 0:
        # As an outcome, `none` has the id after the last value's.
        code.game.most_outcomes = max(code.game.most_outcomes, len(type.keys) + 1)
    is_sure = bool(things.size and things.size.low > 0)
    result = Var(things.low if is_sure else min(none, things.low), max(none, things.high))
    with code.when(const(1) if is_sure else build.lt(0, count)):
        site = Site("random", use.place, type)
        place = code.chance(code.game.stream("random"), 0, count, site, items)
        code.assign(result, build.item(items, place))
    with code.otherwise():
        code.assign(result, none)
    return read(result)


@word(
    "shuffle(pile)",
    takes=[Takes.PILE],
    effects=Effect.CHANGES,
    help="shuffles a zone that is declared `shuffled`",
)
def _shuffle(code: Code, use: Use, pile: ZoneRef) -> None:
    zones.shuffle(code, pile)
    zones.show_top(code, pile)


@word(
    "reveal(what)",
    "reveal(what, who)",
    takes=[Takes.SHOWN, Takes.AUDIENCE],
    effects=Effect.TELLS,
    help="shows a card, some cards, a zone, a secret field or one fact of a hidden card to "
    "everyone, or to a player or a collection of players. Nothing moves",
)
def _reveal(
    code: Code, use: Use, what: Value | Cell | ZoneRef | Printed, who: Value | None = None
) -> None:
    written = use.arguments[0]
    zone, owner = code.found_in(written) or (None, const(0))

    def show(viewer: Expr) -> None:
        def card(one: Expr) -> None:
            with code.when(build.le(0, one)):
                code.event("reveal", owner, one, written.shape.origin.on_top, viewer, detail=zone)

        if isinstance(what, Cell):
            field = what.field
            fields.entries(code, what).each(lambda n: code.event("show", n, viewer, detail=field))
        elif isinstance(what, Printed):
            code.event("show fact", what.card, what.value, viewer, detail=what.fact)
        elif isinstance(what, ZoneRef):
            code.event("look", owner, viewer, detail=zone)
        elif isinstance(what, Collection):
            what.each(card)
        else:
            card(what)

    players.audience(code, who).each(show)


@word(
    "swap(a, b)",
    takes=[Takes.HOLDER, Takes.HOLDER],
    effects=Effect.CHANGES,
    help="exchanges two fields of one type, or the cards of two zones that are both plain, both "
    "ordered or both shuffled",
)
def _swap(code: Code, use: Use, first: Cell | ZoneRef, second: Cell | ZoneRef) -> None:
    if isinstance(first, ZoneRef) and isinstance(second, ZoneRef):
        zones.swap(code, first, second)
    elif isinstance(first, Cell) and isinstance(second, Cell):
        one, other = (
            code.keep(x) if x.capacity is None else code.new_list(x.low, x.high, x.capacity, x)
            for x in (first.value, second.value)
        )
        fields.write(code, first, other, use.arguments[0].place)
        fields.write(code, second, one, use.arguments[1].place)


@word(
    "rotate(zone)",
    "rotate(zone, places)",
    takes=[Takes.EACH_ZONE, Takes.NUMBER],
    effects=Effect.CHANGES,
    help="all the `players` pass that zone's cards to the left at once, or that many places; to "
    "the right if it is negative. The zone is named alone, as in `rotate(hand)`",
)
def _rotate(code: Code, use: Use, own: ZoneRef, places: Expr | None = None) -> None:
    zones.rotate(code, own.zone, places or const(1))


word(
    "follow(thing)",
    "follow(thing, p)",
    help="runs the `do` of a card or space, or else its kind's, with `me` unchanged or with `p` as "
    "`me`. With no `do`, or an empty one, nothing happens. `follow(card.ally)` runs one of its "
    "[abilities](cards.md#abilities)",
)(None)
word(
    "as_usual()",
    help="under a [variant's](variants.md) `instead:`, runs what was replaced, with the same "
    "values or with those given. In the `do` of an entry that has a `kind`, it runs the kind's",
)(None)
