"""The three sorts of choice within a move in steps: one thing, a set and an amount.

Each can read its value from a draft, go through the values that it can still take, and list its
next steps. `leads_on` says whether a whole move can be made with a value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gamekit import limits
from gamekit.cells import Table
from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, lookup, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lower import collections, individuals
from gamekit.lower.context import Code
from gamekit.lower.values import Collection, Formula, Visit
from gamekit.model import code as checked
from gamekit.model.nouns import NUMBER
from gamekit.model.program import Fault
from gamekit.model.steps import Part

_MIRRORED = str.maketrans("<>", "><")
_POWERS = Table(10**n for n in range(len(str(limits.MAX_NUMBER))))


class SoFar(NamedTuple):
    """What a draft holds of one part."""

    # The thing, the set, or the digits as a number.
    value: Expr
    is_settled: Expr = const(0)
    has_digits: Expr = const(0)
    is_negative: Expr = const(0)


class Lowered:
    def __init__(self, part: Part, choice: checked.Choice) -> None:
        self.part, self.choice = part, choice

    def variable(self) -> Var:
        return Var(self.part.low, self.part.high)

    def bind(self, code: Code, x: Expr) -> None:
        code.bind(self.choice.item, collections.value_of(code, x))

    def read(self, code: Code, draft: Expr) -> SoFar:
        raise NotImplementedError

    def value(self, code: Code, so_far: SoFar) -> Expr:
        """Of a part that is settled."""
        return so_far.value

    def each(self, code: Code, visit: Visit, so_far: SoFar | None = None) -> None:
        """Every value, or every one that agrees with a draft. A visit may return, but not break."""
        raise NotImplementedError

    def list_steps(self, code: Code, so_far: SoFar, leads_on: Formula, menu: Expr) -> None:
        raise NotImplementedError

    def require(self, code: Code, x: Expr) -> None:
        """Returns 0 unless it could be chosen."""
        is_allowed = code.variable(0, 0, 1)
        with code.when(collections.includes(code, code.collection(self.choice.source), x)):
            self._if_allowed(code, x, lambda _: code.assign(is_allowed, 1))
        with code.when(build.not_(read(is_allowed))):
            code.emit("return", 0)

    def _own_steps(self, code: Code, draft: Expr, visit: Visit) -> None:
        first, last = self.part.first_id, self.part.first_id + self.part.size - 1
        with code.each(draft) as id, code.when(build.not_(build.outside(id, first, last))):
            visit(build.add(read(id.detail, first, last), -first))

    def _if_allowed(self, code: Code, thing: Expr, then: Visit) -> None:
        """A thing is chosen only if it is not none and meets the `where`."""
        part, choice = self.part, self.choice
        message = f"a chosen number must be from {part.low:,} to {part.high:,}"
        too_far = Fault("out-of-range", message, choice.source.place)
        with code.when(const(1) if part.type is NUMBER else build.le(0, thing)):
            if choice.condition:
                code.bind(choice.item, thing)
            with code.when(code.scalar(choice.condition) if choice.condition else const(1)):
                then(code.within(thing, part.low, part.high, too_far))

    def _thing(self, step: Expr) -> Expr:
        """What one of its own steps stands for."""
        if zone := self.choice.by_place_in:
            return build.larger(individuals.card_at(zone, step), 0)
        return build.add(step, self.part.low)

    def _offer(self, code: Code, x: Expr, menu: Expr) -> None:
        if self.choice.by_place_in and (source := code.found_in(self.choice.source)):
            # In the order of their places, since that of the cards is a secret.
            id = build.add(individuals.place_of(code, source, x), self.part.first_id)
            code.emit("insert_sorted", menu, id)
            return
        if self.choice.picks_cards:
            zone, owner = code.found_in(self.choice.source) or (None, 0)
            code.event("offer", owner, x, code.me, detail=zone)
        code.emit("append", menu, build.add(x, self.part.first_id - self.part.low))


class One(Lowered):
    def read(self, code: Code, draft: Expr) -> SoFar:
        thing, is_settled = self.variable(), code.variable(0, 0, 1)
        code.assign(thing, thing.low)

        def take(place: Expr) -> None:
            code.assign(thing, self._thing(place))
            code.assign(is_settled, 1)

        self._own_steps(code, draft, take)
        return SoFar(read(thing), read(is_settled))

    def each(self, code: Code, visit: Visit, so_far: SoFar | None = None) -> None:
        def consider(thing: Expr) -> None:
            agrees = const(1)
            if so_far:
                agrees = build.or_(build.not_(so_far.is_settled), build.eq(so_far.value, thing))
            with code.when(agrees):
                self._if_allowed(code, thing, visit)

        collections.without_repeats(code, code.collection(self.choice.source)).each(consider)

    def list_steps(self, code: Code, so_far: SoFar, leads_on: Formula, menu: Expr) -> None:
        def consider(x: Expr) -> None:
            with code.when(leads_on(x)):
                self._offer(code, x, menu)

        self.each(code, consider)


class Set(Lowered):
    """It is kept sorted, so the order of picking makes no difference to the rules."""

    def __init__(self, part: Part, choice: checked.Choice, capacity: int) -> None:
        super().__init__(part, choice)
        self.capacity = capacity

    def variable(self) -> Var:
        return Var(self.part.low, self.part.high, self.capacity)

    def read(self, code: Code, draft: Expr) -> SoFar:
        part = self.part
        picked = code.new_list(part.low, part.high, self.capacity)

        def take(place: Expr) -> None:
            code.emit("insert_sorted", picked, self._thing(place))

        self._own_steps(code, draft, take)
        return SoFar(picked, code.keep(build.has(draft, part.last_id)))

    def value(self, code: Code, so_far: SoFar) -> Expr:
        zone = self.choice.by_place_in
        return individuals.as_they_lie(code, zone, so_far.value) if zone else so_far.value

    def each(self, code: Code, visit: Visit, so_far: SoFar | None = None) -> None:
        _Subsets(code, self, so_far).each(lambda chosen, _: visit(chosen))

    def list_steps(self, code: Code, so_far: SoFar, leads_on: Formula, menu: Expr) -> None:
        """One search finds them all: every member of a set that will do is a step towards it."""
        part, subsets = self.part, _Subsets(code, self, so_far)
        count = build.length(so_far.value)
        most = build.smaller(subsets.told[-1], build.add(count, build.length(subsets.pool)))
        code.event("pick", count, subsets.told[0], most)
        unproved = code.new_list(part.low, part.high, subsets.pool.capacity or 0, subsets.pool)
        may_stop = code.variable(0, 0, 1)

        def prove(chosen: Expr, places: Expr) -> None:
            is_as_picked = code.keep(build.eq(build.length(places), 0))
            is_news = code.variable(is_as_picked, 0, 1)
            with (
                code.each(places) as place,
                code.when(build.has(unproved, build.item(subsets.pool, place))),
            ):
                code.assign(is_news, 1)
                code.emit("break")
            with code.when(read(is_news)), code.when(leads_on(chosen)):
                with code.when(is_as_picked):
                    code.assign(may_stop, 1)
                with code.each(places) as place:
                    x = code.keep(build.item(subsets.pool, place))
                    with code.loop(unproved.capacity):
                        code.break_if(build.not_(build.has(unproved, x)))
                        code.emit("remove", unproved, build.find(unproved, x))
            code.break_if(build.eq(build.length(unproved), 0))

        def offer(x: Expr) -> None:
            with code.when(build.not_(build.has(unproved, x))):
                self._offer(code, x, menu)

        subsets.each(prove)
        pool = collections.stored(code, subsets.pool, ascending=True)
        collections.without_repeats(code, pool).each(offer)
        with code.when(read(may_stop)):
            code.emit("append", menu, part.last_id)

    def require(self, code: Code, x: Expr) -> None:
        pool = self.pool(code)
        with code.each(x) as thing:
            with code.when(build.not_(build.has(pool, thing))):
                code.emit("return", 0)
            code.emit("remove", pool, build.find(pool, thing))

    def pool(self, code: Code) -> Expr:
        things = code.collection(self.choice.source)
        pool = code.new_list(self.part.low, self.part.high, min(things.capacity, limits.MAX_LIST))

        def add(x: Expr) -> None:
            collections.append(code, pool, x, things.capacity)

        things.each(lambda thing: self._if_allowed(code, thing, add))
        if not things.ascending:
            code.emit("sort", pool)
        return pool


class _Subsets:
    """The sets of an allowed size that hold what is picked. Equal things are not told apart."""

    def __init__(self, code: Code, of: Set, so_far: SoFar | None) -> None:
        sizes, self.told = zip(*map(code.amount, of.choice.amounts), strict=True)
        self.code, self.least, self.most = code, sizes[0], build.smaller(sizes[-1], of.capacity)
        self.pool = pool = of.pool(code)
        picked = so_far.value if so_far else EMPTY
        self.chosen = code.new_list(pool.low, pool.high, of.capacity, picked)
        if so_far:
            with code.each(picked) as thing, code.when(build.has(pool, thing)):
                code.emit("remove", pool, build.find(pool, thing))
            with code.when(build.or_(so_far.is_settled, build.le(self.most, build.length(picked)))):
                code.assign(pool.detail, EMPTY)

    def each(self, visit: Callable[[Expr, Expr], None]) -> None:
        """Depth first, in one loop. The visit is given the set, and the places of what it adds."""
        code, pool, chosen = self.code, self.pool, self.chosen
        room, size = pool.capacity or 0, build.length(chosen)
        places = code.new_list(0, room, chosen.capacity or 0)
        coming, is_new = code.variable(0, 0, room), code.variable(1, 0, 1)
        with code.loop():
            fits = build.not_(build.outside(size, self.least, self.most))
            with code.when(build.and_(read(is_new), fits)):
                visit(chosen, places)
            left = build.sub(build.length(pool), read(coming))
            can_grow = build.and_(build.lt(0, left), build.lt(size, self.most))
            code.assign(is_new, build.and_(can_grow, build.le(self.least, build.add(size, left))))
            with code.when(read(is_new)):
                code.emit("append", places, read(coming))
                code.emit("insert_sorted", chosen, build.item(pool, read(coming)))
                code.assign(coming, build.add(read(coming), 1))
            with code.otherwise():
                code.break_if(build.eq(build.length(places), 0))
                last = code.keep(build.add(build.length(places), -1))
                thing = code.keep(build.item(pool, build.item(places, last)))
                code.emit("remove", places, last)
                code.emit("remove", chosen, build.find(chosen, thing))
                code.assign(coming, build.add(build.find_last(pool, thing), 1))


class Amount(Lowered):
    """It is spelt as it is typed: perhaps `minus`, then its digits from the left."""

    # Each is a sign, and what the amount is compared with.
    bounds: tuple[tuple[str, checked.Expr], ...] = ()

    def read(self, code: Code, draft: Expr) -> SoFar:
        digits, has_digits = code.variable(0, 0, limits.MAX_NUMBER), code.variable(0, 0, 1)

        def take(digit: Expr) -> None:
            code.assign(digits, build.add(build.mul(read(digits), 10), digit))
            code.assign(has_digits, 1)

        self._own_steps(code, draft, take)
        is_negative = build.has(draft, self.part.minus) if self.part.low < 0 else const(0)
        is_settled = code.keep(build.has(draft, self.part.last_id))
        return SoFar(read(digits), is_settled, read(has_digits), code.keep(is_negative))

    def value(self, code: Code, so_far: SoFar) -> Expr:
        signed = build.select(so_far.is_negative, build.sub(0, so_far.value), so_far.value)
        return read(code.variable(signed, self.part.low, self.part.high))

    def each(self, code: Code, visit: Visit, so_far: SoFar | None = None) -> None:
        if so_far:
            self._spelt(code, so_far, visit, const(0))
        else:
            things = self._between(code, const(-limits.MAX_NUMBER), const(limits.MAX_NUMBER))
            things.each(lambda thing: self._if_allowed(code, thing, visit))

    def narrow(self, tests: Iterable[checked.Expr]) -> None:
        """Takes bounds from those of the first tests that are like `amount >= least`."""
        for test in tests:
            if not isinstance(test, checked.Compare):
                return
            for own, sign, other in (
                (test.left, test.sign, test.right),
                (test.right, test.sign.translate(_MIRRORED), test.left),
            ):
                names = {n.local for n in other.walk() if isinstance(n, checked.Read)}
                is_own = isinstance(own, checked.Read) and own.local is self.choice.item
                if is_own and self.choice.item not in names:
                    self.bounds = (*self.bounds, (sign, other))

    def _range(self, code: Code, source: checked.Range) -> tuple[Expr, Expr]:
        least, most = code.kept(source.left), code.kept(source.right)
        for sign, bound in self.bounds:
            x = code.kept(bound)
            if sign in (">", ">=", "=="):
                least = code.keep(build.larger(least, build.add(x, sign == ">")))
            if sign in ("<", "<=", "=="):
                most = code.keep(build.smaller(most, build.sub(x, sign == "<")))
        return least, most

    def _spelt(self, code: Code, so_far: SoFar, visit: Visit, is_enough: Expr) -> None:
        """The amounts that begin so: after `15` they are 15, 150 to 159, 1500 to 1599 and on."""
        digits, most = so_far.value, limits.MAX_NUMBER
        is_last = build.or_(so_far.is_settled, build.eq(digits, 0))
        greatest = max(-self.part.low, self.part.high)
        with code.range(0, build.select(is_last, 1, len(_POWERS.values))) as zeros:
            scale = code.keep(lookup(_POWERS, zeros))
            least = code.keep(build.mul(digits, scale))
            code.break_if(build.or_(is_enough, build.lt(greatest, least)))
            last = build.add(least, build.add(scale, -1))
            low = build.select(so_far.is_negative, build.sub(0, last), least)
            high = build.select(so_far.is_negative, build.smaller(build.sub(0, least), -1), last)
            low = build.select(so_far.has_digits, low, -most)
            unspelt = build.select(so_far.is_negative, -1, most)
            high = build.select(so_far.has_digits, high, unspelt)
            things = self._between(code, code.keep(low), code.keep(high))
            things.each(lambda thing: self._if_allowed(code, thing, visit))

    def _between(self, code: Code, low: Expr, high: Expr) -> Collection:
        source = self.choice.source
        if isinstance(source, checked.Range):
            least, most = self._range(code, source)
            stop = build.add(build.smaller(most, high), 1)
            return collections.span(code, build.larger(least, low), stop)
        return collections.filtered(
            code, code.collection(source), lambda x: build.not_(build.outside(x, low, high))
        )

    def list_steps(self, code: Code, so_far: SoFar, leads_on: Formula, menu: Expr) -> None:
        part, found = self.part, code.variable(0, 0, 1)

        def attempt(x: Expr) -> None:
            with code.when(leads_on(x)):
                code.assign(found, 1)
                code.emit("break")

        if isinstance(source := self.choice.source, checked.Range):
            code.event("bounds", *self._range(code, source))
        is_begun = build.or_(so_far.has_digits, so_far.is_negative)
        is_zero = build.and_(so_far.has_digits, build.eq(so_far.value, 0))
        with code.range(part.first_id, part.last_id + 1) as id:
            is_minus, is_done = build.eq(id, part.minus), build.eq(id, part.last_id)
            is_digit = build.lt(id, part.minus)
            may_follow = build.select(is_minus, build.not_(is_begun), build.not_(is_zero))
            with code.when(build.select(is_done, so_far.has_digits, may_follow)):
                longer = build.add(build.mul(so_far.value, 10), build.add(id, -part.first_id))
                digits = code.keep(build.select(is_digit, longer, so_far.value))
                is_negative = code.keep(build.or_(so_far.is_negative, is_minus))
                code.assign(found, 0)
                after = SoFar(digits, is_done, build.not_(is_minus), is_negative)
                self._spelt(code, after, attempt, read(found))
                with code.when(read(found)):
                    code.emit("append", menu, id)
