"""Hidden zones as viewers know them, in IR: lists of cards, with -1 where the card is unknown.

It does to them what `knowledge.py` does, but does not tell one unknown card from another.
"""

from __future__ import annotations

from collections.abc import Callable

from gamekit.cells import WIDEST, Layout, Region
from gamekit.ir import build
from gamekit.ir.build import Builder, Operand, load, read
from gamekit.ir.nodes import Expr, Function, Var

UNKNOWN = -1


class KnownCards:
    """There are `count` lists, each like a cell of `zone`. `at` is the number of one."""

    def __init__(self, layout: Layout, count: int, zone: Region) -> None:
        self._count, self._last, self._room = count, zone.high, zone.capacity or 0
        self._lists = layout.add("known", [()] * count, UNKNOWN, zone.high, self._room, given=True)
        # Most of a deck is unknown most of the time, and then there is nothing to forget.
        self._may_know = layout.add("may know a card", [0] * count, 0, 1, given=True)
        self._mix = self._function("forget the order", self._write_mix, 1)
        self._take = self._function("take", self._write_take, 3)
        self._reveal = self._function("reveal", self._write_reveal, 3)

    def _function(self, name: str, write: Callable[..., Operand], more: int) -> Function:
        params = Var(0, self._count - 1), *(Var(-1, WIDEST) for _ in range(more))
        code = Builder()
        code.emit("return", write(code, *map(read, params)))
        return Function(name, params, code.block)

    def list(self, at: Operand) -> Expr:
        return load(self._lists, at)

    def may_know(self, at: Expr) -> Expr:
        return load(self._may_know, at)

    def set(self, code: Builder, at: Expr, cards: Expr) -> None:
        code.store(self._lists, cards, at)
        code.store(self._may_know, 1, at)

    def put(self, code: Builder, at: Expr, card: Expr, under: bool) -> None:
        at, card = code.keep(at), code.keep(card)
        code.emit(*(("insert", self.list(at), 0) if under else ("append", self.list(at))), card)
        is_known = build.select(build.le(0, card), 1, 0)
        code.store(self._may_know, build.larger(load(self._may_know, at), is_known), at)

    def mix(self, code: Builder, at: Expr, start: Operand) -> None:
        """Forgets the order from `start` up, and so the cards, unless they are all alike."""
        with code.when(load(self._may_know, at)):
            code.call(self._mix, at, start)

    def take(self, code: Builder, at: Expr, start: Expr, card: Expr, is_seen: Expr) -> Expr:
        """What the viewer knows of a card that leaves. `start` is as in a `take` event."""
        seen = build.select(is_seen, 1, 0)
        return code.call(self._take, at, start, card, seen, low=UNKNOWN, high=self._last)

    def take_from_place(
        self, code: Builder, at: Expr, place: Expr, card: Expr, is_seen: Expr
    ) -> Expr:
        """The same for a spread zone, in which everyone sees which place a card leaves."""
        slot = code.keep(build.select(is_seen, card, build.item(self.list(at), place)))
        code.emit("remove", self.list(at), place)
        return slot

    def show_place(self, code: Builder, at: Expr, place: Expr, card: Expr) -> None:
        self._replace(code, code.keep(at), code.keep(place), card)
        code.store(self._may_know, 1, at)

    def exchange(self, code: Builder, first: Expr, second: Expr) -> None:
        kept = code.new_list(UNKNOWN, self._last, self._room, self.list(first))
        self.set(code, first, self.list(second))
        self.set(code, second, kept)

    def reveal(self, code: Builder, at: Expr, card: Expr, is_top: Expr, is_bag: bool) -> None:
        code.call(self._reveal, at, card, build.select(is_top, 1, 0), int(is_bag))

    def _replace(self, code: Builder, at: Expr, place: Expr, card: Operand) -> None:
        code.emit("remove", self.list(at), place)
        code.emit("insert", self.list(at), place, card)

    def _write_mix(self, code: Builder, at: Expr, start: Expr) -> Operand:
        cards, is_mixed = self.list(at), code.variable(0, 0, 1)
        size = code.keep(build.length(cards))
        with (
            code.range(build.add(start, 1), size) as n,
            code.when(build.ne(build.item(cards, n), build.item(cards, start))),
        ):
            code.assign(is_mixed, 1)
        with code.when(read(is_mixed)):
            with code.range(start, size):
                code.emit("remove", cards, build.add(build.length(cards), -1))
            with code.range(start, size):
                code.emit("append", cards, UNKNOWN)
        with code.when(build.and_(build.eq(start, 0), build.lt(build.top(cards), 0))):
            code.store(self._may_know, 0, at)
        return 0

    def _write_take(self, code: Builder, at: Expr, start: Expr, card: Expr, seen: Expr) -> Operand:
        cards, first = self.list(at), code.keep(build.larger(start, 0))
        with code.when(build.or_(build.lt(start, 0), build.eq(seen, 0))):
            self.mix(code, at, first)
        place = code.variable(build.add(build.length(cards), -1), -1, self._room)
        slot = code.keep(build.select(build.ne(seen, 0), card, build.top(cards)))
        with code.when(build.and_(build.ne(seen, 0), load(self._may_know, at))):
            code.assign(place, build.find_last(cards, card))
            with code.when(build.lt(read(place), first)):
                code.assign(place, build.find_last(cards, UNKNOWN))
        with code.when(build.le(0, read(place))):
            code.emit("remove", cards, read(place))
        return slot

    def _write_reveal(
        self, code: Builder, at: Expr, card: Expr, is_top: Expr, is_bag: Expr
    ) -> Operand:
        cards = self.list(at)
        code.store(self._may_know, 1, at)
        with code.when(build.ne(is_top, 0)):
            self._replace(code, at, code.keep(build.add(build.length(cards), -1)), card)
        with code.otherwise(), code.when(build.not_(build.has(cards, card))):
            place = code.keep(build.find_last(cards, UNKNOWN))
            # In a pile it lies in one of the unknown places, and nothing says which.
            is_sure = build.or_(build.ne(is_bag, 0), build.eq(build.find(cards, UNKNOWN), place))
            with code.when(build.and_(build.le(0, place), is_sure)):
                self._replace(code, at, place, card)
        return 0
