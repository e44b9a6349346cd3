"""Writes observations in IR, just as `observations.py` does from a State.

They go out as whole numbers: a byte for each place, and a word for the few that need more.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import groupby

from gamekit import limits
from gamekit.adapters.observation_layout import (
    MOST_MOVES,
    MOST_ROLLS,
    FieldPart,
    ObservationLayout,
    Value,
    ZonePart,
)
from gamekit.cells import Layout, Region, Table, zeros
from gamekit.ir import build
from gamekit.ir.build import EMPTY, Builder, Operand, const, load, lookup, read
from gamekit.ir.nodes import Expr, Function, Stmt, Var
from gamekit.model.nouns import NO_NUMBER, Field, Zone
from gamekit.model.program import WAITING
from gamekit.runtime.interface import ANSWERED, Remembering, audience, sees

# The cell of the observation that lies so many places into a part.
Cell = Callable[[Operand], tuple[Region, Expr]]


class ObservationWriter:
    """Its own regions go with each game, and `add_output` adds those that do not."""

    def __init__(self, layout: Layout, parts: ObservationLayout, has_public_scores: bool) -> None:
        self.parts, self.program, self.players = parts, parts.program, parts.players
        self.has_public_scores = has_public_scores
        self.memory = Remembering(self.program, layout, self.players)

        def add_list(name: str, high: int, room: int) -> Expr:
            return load(layout.add(name, [()], 0, high, room, given=True))

        last = self.program.actions.size * self.players
        self._moves = add_list("moves of this turn", last, MOST_MOVES * bool(parts.moves))
        self._rolls = add_list("rolls", limits.MAX_OUTCOMES, MOST_ROLLS * ("rolls" in parts.parts))

    def add_output(self, layout: Layout, game: Region, size: int) -> None:
        parts, self._game = self.parts, load(game)
        turn = parts.start("turn")
        # The places that need a word. The turn is divided by its limit afterwards.
        self.wide_places = [
            n for n, (low, high) in enumerate(parts.bounds) if low < -128 or high > 127 or n == turn
        ]
        self._wide_at = {place: n for n, place in enumerate(self.wide_places)}
        self.narrow, self.wide = (
            layout.add(name, zeros(max(16, size * width)), -most - 1, most, given=True)
            for name, width, most in (
                ("observations", len(parts.bounds), 127),
                ("wide places", len(self.wide_places), 2**31 - 1),
            )
        )
        # What the listing has said: pairs of a place and its value.
        room = 2 * (len(parts.bounds) + limits.MAX_LIST)
        self._asked = load(layout.add("question", [()], -(2**31), 2**31 - 1, room, given=True))
        self._has_questions = bool(parts.prompts or parts.drafts or "pick" in parts.parts)

    def _part(self, starts: Sequence[int], which: Operand = 0) -> Cell:
        """Of one of several parts that are alike."""
        is_wide = starts[0] in self._wide_at
        width = len(self.wide_places) if is_wide else len(self.parts.bounds)
        table = Table(self._wide_at[start] if is_wide else start for start in starts)
        first = build.add(build.mul(self._game, width), lookup(table, which))
        return lambda offset: (self.wide if is_wide else self.narrow, build.add(first, offset))

    def _named(self, name: str) -> Cell:
        return self._part([self.parts.start(name)])

    # --- What happens

    def before_listing(self, code: Builder) -> None:
        if self._has_questions:
            code.store(self._asked.detail, EMPTY)

    def _note(self, code: Builder, place: Operand, value: Operand) -> None:
        code.emit("append", self._asked, place)
        code.emit("append", self._asked, value)

    def notice(self, code: Builder, event: Stmt) -> None:
        kind, args, parts = event.detail.kind, event.args, self.parts
        self.memory.notice(code, event)
        if kind == "turn":
            for items in (self._moves, self._rolls):
                if items.capacity:
                    code.store(items.detail, EMPTY)
        elif kind == "roll":
            _keep_latest(code, self._rolls, args[2])
        elif event.detail is ANSWERED:
            with code.when(build.ne(load(self.program.machinery.pending, args[0]), WAITING)):
                self._acted(code, args[0], args[1])
        elif kind == "unveil":
            with code.range(0, self.players) as player:
                id = code.keep(load(self.program.machinery.pending, player))
                with code.when(build.le(0, id)):
                    self._acted(code, player, id, is_whole=True)
        elif kind == "prompt":
            place, values = parts.prompts[event.detail.detail]
            self._note(code, place, 1)
            for value, given in zip(values, args, strict=True):
                with code.each(given) if given.capacity is not None else nullcontext(given) as x:
                    offset, number = _as_written(value, x)
                    with code.when(build.le(0, x) if value.is_one_hot else const(1)):
                        self._note(code, build.add(offset, value.start), number)
        elif kind == "pick":
            for n, x in enumerate((build.add(args[0], 1), *args[1:])):
                self._note(code, parts.start("pick") + n, build.larger(x, 0))
        elif kind == "bounds":
            for n, x in enumerate(args):
                self._note(code, parts.start("draft.amount") + 1 + n, x)

    def _acted(self, code: Builder, player: Expr, id: Expr, is_whole: bool = False) -> None:
        is_step, is_unfinished = const(0), const(0)
        for steps in self.parts.drafts:
            is_step = build.or_(is_step, _is_within(id, *steps.ids))
            early = _is_within(id, steps.opening, steps.parts[-1].closing - 1)
            is_unfinished = build.or_(is_unfinished, early)
        with code.when(const(1) if is_whole else build.not_(is_unfinished)):
            self.memory.acted(code)
        if self.parts.moves:
            with code.when(build.not_(is_step)):
                _keep_latest(code, self._moves, build.add(build.mul(id, self.players), player))

    # --- Writing

    def function(
        self, is_waiting: Expr, asked: Expr, score: Callable[[Builder, Expr], Expr]
    ) -> Function:
        """Of the viewer. The game's row must be all 0."""
        code, viewer = Builder(), Var(0, self.players - 1)
        self._standing(code, read(viewer), is_waiting, asked)
        if self.program.score:
            with (
                code.when(const(1) if self.has_public_scores else build.not_(is_waiting)),
                code.range(0, self.players) as player,
            ):
                _put(code, self._named("scores"), player, score(code, player))
        for _, fields in groupby(sorted(self.parts.fields, key=_field_start), _field_start):
            self._fields(code, list(fields), read(viewer))
        on_cards = self._write_card_state()
        for _, zones in groupby(sorted(self.parts.zones, key=_zone_start), _zone_start):
            self._zones(code, list(zones), read(viewer), on_cards)
        if self._has_questions:
            with code.when(is_waiting):
                self._question(code, read(viewer))
        self._turn(code, read(viewer))
        code.emit("return", 0)
        return Function("observe", (viewer,), code.block)

    def _standing(self, code: Builder, viewer: Expr, is_waiting: Expr, asked: Expr) -> None:
        machinery, named = self.program.machinery, self._named
        _put(code, named("player"), viewer, 1)
        _put(
            code,
            named("active_player"),
            load(machinery.active),
            _flag(build.lt(0, load(machinery.turn))),
        )
        _put(code, named("turn"), 0, load(machinery.turn))
        with code.range(0, self.players) as n:
            is_due = build.or_(build.eq(n, asked), build.eq(load(machinery.pending, n), WAITING))
            _put(code, named("waiting_for"), n, _flag(build.and_(is_waiting, is_due)))
            _put(code, named("winners"), n, load(machinery.won, n))
            _put(code, named("in_game"), n, load(machinery.in_game, n))
            _put(
                code,
                named("seats"),
                build.add(build.mul(n, self.players), load(machinery.seat, n)),
                1,
            )

    @contextmanager
    def _each_owner(
        self, code: Builder, noun: Field | Zone, owners: Sequence[int]
    ) -> Iterator[tuple[Expr, Expr]]:
        """Which of the parts it is, and the index of its cell."""
        with code.range(0, len(owners)) as n:
            owner = lookup(Table(owners), n)
            yield (
                n,
                code.keep(
                    load(self.program.machinery.seat, owner) if noun.scope == "seat" else owner
                ),
            )

    def _fields(self, code: Builder, parts: list[FieldPart], viewer: Expr) -> None:
        first, field = parts[0], parts[0].field
        with self._each_owner(code, field, [part.owner for part in parts]) as (n, index):
            value, is_seen = load(field.region, index), const(1)
            if first.seen is not None:
                sees = code.keep(_flag(self.memory.sees(field, index, viewer)))
                is_shown, as_shown = self.memory.shown(field, index, viewer)
                is_seen = build.or_(sees, is_shown)
                value = value if first.length is not None else build.select(sees, value, as_shown)
                _put(code, self._part([part.seen or 0 for part in parts], n), 0, _flag(is_seen))
            with code.when(is_seen):
                self._field(code, parts, n, value)

    def _field(self, code: Builder, parts: list[FieldPart], n: Expr, value: Expr) -> None:
        first, cell = parts[0], self._part([part.value.start for part in parts], n)
        if first.length is None:
            _put(code, cell, *_as_written(first.value, code.keep(value)))
            return
        _put(code, self._part([part.length or 0 for part in parts], n), 0, build.length(value))
        with code.range(0, build.length(value)) as place:
            _put(code, cell, place, _as_written(first.value, build.item(value, place))[1])

    def _write_card_state(self) -> Function | None:
        """Of one card."""
        code, every = Builder(), range(len(self.parts.nouns.cards))
        card = Var(0, len(every) - 1)
        for _, group in groupby(self.parts.card_state, _field_start):
            parts = list(group)
            places = {part.owner: n for n, part in enumerate(parts)}
            n = code.keep(lookup(Table(places.get(each, -1) for each in every), read(card)))
            with code.when(build.le(0, n)):
                self._field(code, parts, n, load(parts[0].field.region, read(card)))
        code.emit("return", 0)
        return Function("observe a card", (card,), code.block) if self.parts.card_state else None

    def _places(
        self, code: Builder, parts: list[ZonePart], n: Expr, index: Expr, viewer: Expr
    ) -> None:
        """Those whose cards the viewer does not know."""
        first, cards = parts[0], load(parts[0].zone.region, index)
        with (
            code.range(0, build.smaller(build.length(cards), len(first.places))) as place,
            code.when(build.lt(build.item(self.memory.known(first.zone, index, viewer), place), 0)),
        ):
            card = code.keep(build.item(cards, place))
            for mark, value in first.places[0].items():
                starts = [marks[mark].start for part in parts for marks in part.places]
                cell = self._part(starts, build.add(build.mul(n, len(first.places)), place))
                if isinstance(mark, Field):
                    _put(code, cell, *_as_written(value, code.keep(load(mark.region, card))))
                    continue
                with code.when(self.memory.has_been_shown(mark, card, viewer)):
                    _put(code, cell, *_as_written(value, code.keep(lookup(mark.table, card))))

    def _zones(
        self, code: Builder, parts: list[ZonePart], viewer: Expr, on_cards: Function | None
    ) -> None:
        first, zone = parts[0], parts[0].zone
        with self._each_owner(code, zone, [part.owner for part in parts]) as (n, index):
            size, counts, top, order = (
                self._part(starts, n) if None not in starts else None
                for starts in zip(*((p.size, p.cards, p.top, p.order) for p in parts), strict=True)
            )
            assert size and counts

            def write(cards: Expr, has_state: bool = True) -> None:
                depth = code.variable(build.length(cards), 0, cards.capacity or 0)
                with code.each(cards) as card:
                    with code.when(build.le(0, card)):
                        _add(code, counts, card, 1)
                        if order:
                            _put(code, order, card, read(depth))
                        if on_cards and has_state:
                            code.call(on_cards, card)
                    code.assign(depth, build.add(read(depth), -1))
                if top:
                    last = code.keep(build.top(cards))
                    _put(code, top, build.larger(last, 0), _flag(build.le(0, last)))

            _put(code, size, 0, build.length(load(zone.region, index)))
            if not zone.region.secret:
                write(load(zone.region, index))
                return
            with code.when(self.memory.sees(first.zone, index, viewer)):
                write(load(zone.region, index))
            with code.otherwise():
                with code.when(self.memory.may_know(zone, index, viewer)):
                    write(self.memory.known(zone, index, viewer), zone.is_spread)
                if first.places and first.places[0]:
                    self._places(code, parts, n, index, viewer)

    def _question(self, code: Builder, viewer: Expr) -> None:
        parts = self.parts
        first = parts.start(
            next(n for n in parts.parts if n.startswith(("prompt", "pick", "draft")))
        )
        wide = Table(self._wide_at.get(n, -1) for n in range(first, len(parts.bounds)))
        with code.range(0, build.div(build.length(self._asked), 2)) as n:
            place, value = (build.item(self._asked, build.add(build.mul(n, 2), k)) for k in (0, 1))
            at = code.keep(lookup(wide, build.add(place, -first)))
            with code.when(build.le(0, at)):
                _put(code, self._part(self.wide_places[:1]), at, value)
            with code.otherwise():
                _put(code, self._part([0]), place, value)
        if drafts := self.program.machinery.drafts:
            with code.each(load(drafts, viewer)) as id:
                for steps, start in parts.drafts.items():
                    with code.when(_is_within(id, *steps.ids)):
                        _add(code, self._part([start]), build.add(id, -steps.opening), 1)
            if "draft.amount" in parts.parts:
                self._amount(code, load(drafts, viewer))

    def _amount(self, code: Builder, draft: Expr) -> None:
        amount, sign = code.variable(0), code.variable(1, -1, 1)
        with code.each(draft) as id:
            for part in (
                p for steps in self.parts.drafts for p in steps.parts if p.sort == "amount"
            ):
                with code.when(_is_within(id, part.first_id, part.minus - 1)):
                    code.assign(
                        amount,
                        build.add(build.mul(read(amount), 10), build.add(id, -part.first_id)),
                    )
                with code.when(build.eq(id, part.minus)):
                    code.assign(sign, -1)
                with code.when(build.eq(id, part.last_id)):
                    code.assign(amount, 0)
                    code.assign(sign, 1)
        _put(code, self._named("draft.amount"), 0, build.mul(read(amount), read(sign)))

    def _turn(self, code: Builder, viewer: Expr) -> None:
        if self._rolls.capacity:
            last = code.keep(build.add(build.length(self._rolls), -1))
            with code.range(0, build.length(self._rolls)) as n:
                _put(code, self._named("rolls"), n, build.item(self._rolls, build.sub(last, n)))
        everyone = range(self.players)
        with code.each(self._moves) as entry:
            id, player = (code.keep(op(entry, self.players)) for op in (build.div, build.mod))
            for block, times, choices in self.parts.moves:
                seers = (audience(self.program, each, block.seen_by) for each in everyone)
                table = Table(int(sees(each, other)) for each in seers for other in everyone)
                is_seen = lookup(table, build.add(build.mul(player, self.players), viewer))
                with code.when(
                    build.and_(
                        _is_within(id, block.first_id, block.first_id + block.size - 1), is_seen
                    )
                ):
                    _add(code, self._part([times]), 0, 1)
                    rest = build.larger(build.add(id, -block.first_id), 0)
                    for value, domain in zip(choices[::-1], block.domains[::-1], strict=True):
                        thing = build.add(build.mod(rest, domain.size), domain.low)
                        rest, is_card = (
                            build.div(rest, domain.size),
                            value.type is self.parts.nouns.card,
                        )
                        with code.when(build.eq(player, viewer) if is_card else const(1)):
                            write = _add if value.is_one_hot else _put
                            write(
                                code,
                                self._part([value.start]),
                                *_as_written(value, code.keep(thing)),
                            )


def _field_start(part: FieldPart) -> int:
    return part.field.region.start


def _zone_start(part: ZonePart) -> int:
    return part.zone.region.start


def _is_within(x: Expr, low: int, high: int) -> Expr:
    return build.not_(build.outside(x, low, high))


def _flag(test: Expr) -> Expr:
    return build.select(test, 1, 0)


def _as_written(value: Value, thing: Expr) -> tuple[Expr, Expr]:
    """How far into its part it goes, and as what. None writes a 0, which needs no branch."""
    if value.is_one_hot:
        return build.larger(thing, 0), _flag(build.le(0, thing))
    return const(0), build.select(build.eq(thing, NO_NUMBER), 0, build.add(thing, value.first))


def _put(code: Builder, cell: Cell, offset: Operand, value: Operand) -> None:
    region, index = cell(offset)
    code.store(region, value, index)


def _add(code: Builder, cell: Cell, offset: Operand, amount: Operand) -> None:
    region, index = cell(offset)
    code.increase(region, amount, code.keep(index))


def _keep_latest(code: Builder, items: Expr, x: Expr) -> None:
    with code.when(build.eq(build.length(items), items.capacity or 0)):
        code.emit("remove", items, 0)
    code.emit("append", items, x)
