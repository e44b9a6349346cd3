"""Runs the IR down every way that gives the sights that a viewer had.

Where a test depends on a variable the way parts, and the two meet again as soon as they can. A way
ends if it faults, or shows the viewer anything but the next thing that they saw. Each statement
becomes a function, which gives None if its way simply goes on, and otherwise the ways that do.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

from gamekit.cells import Region
from gamekit.ir.calls import functions_that, reachable, region_written
from gamekit.ir.frames import Framed
from gamekit.ir.liveness import NOTHING, Live, backwards, live_before
from gamekit.ir.nodes import EDITS, LOOPS, Block, Expr, Function, Stmt, Var, statements
from gamekit.model.program import SILENT, Program
from gamekit.runtime.worlds import lists, terms
from gamekit.runtime.worlds.decisions import MENU, decision_step
from gamekit.runtime.worlds.events import Step, event_step, fork
from gamekit.runtime.worlds.expressions import Expressions, Reader, Split, cell_in, number, truth
from gamekit.runtime.worlds.run import MOST_WORK, GiveUp, Run
from gamekit.runtime.worlds.terms import UNKNOWN
from gamekit.runtime.worlds.ways import Way

# Among a way's locals: what a rule gives back.
RESULT = "result"
_WORK_LEFT_AFTER_FAILING = MOST_WORK // 4


class Execution:
    """The code of one game, made ready as it is needed."""

    def __init__(self, program: Program, framed: Framed) -> None:
        self.framed, self.expressions = framed, Expressions(program)
        self._ready: dict[object, Step] = {}
        self.noisy = functions_that(framed.bodies, _is_noisy)
        # Locals that say where a card lies, for the sake of taking it out.
        self.places = {
            stmt.args[1].detail
            for body in framed.bodies.values()
            for stmt in statements(body)
            if stmt.op == "remove" and stmt.args[0].detail in self.expressions.zones
        }

    def call(self, run: Run, way: Way, function: Function, *args: Any) -> list[Way]:
        """The ways that come back, each with its `RESULT`."""
        way.locals = dict(zip(function.params, args, strict=True))
        return self._returning(run, way, self._once(function, lambda: self.framed.bodies[function]))

    def go_on(self, run: Run, way: Way, point: int, saved: Sequence[Any], answer: Any) -> list[Way]:
        place = self.framed.points[point]
        way.locals = dict(zip((*place.saved, place.stmt.target), (*saved, answer), strict=True))
        return self._returning(run, way, self._once(point, lambda: self.framed.rest(point)))

    def listing(self, run: Run, way: Way, point: int, saved: Sequence[Any]) -> list[Way]:
        """The ways through the listing of a waiting decision, each with its `MENU`."""
        stmt = self.framed.points[point].stmt
        way.locals = dict(zip(self.framed.points[point].saved, saved, strict=True))
        ways = _ways(way, self.lister(stmt)(run, way))
        for each in ways:
            each.locals[MENU] = self.expressions.reader(stmt.args[1])(run, each)
        return ways

    def _once(self, key: object, body: Callable[[], Block], after: Live | None = None) -> Step:
        if (found := self._ready.get(key)) is None:
            live: dict[Stmt, Live] = {}

            def note(stmt: Stmt, after: Live) -> Stmt:
                live[stmt] = after
                return stmt

            block = backwards(body(), note, after or NOTHING)
            found = self._ready[key] = _Writer(self, live, after is not None).block(block)
        return found

    def lister(self, stmt: Stmt) -> Step:
        after = frozenset().union(*(each.reads for each in stmt.args + stmt.saved))
        return self._once((MENU, stmt.point), lambda: stmt.blocks[0], after)

    def _returning(self, run: Run, way: Way, step: Step) -> list[Way]:
        outer, run.returns = run.returns, []
        try:
            run.spend(1)
            step(run, way)
            return run.merged(run.returns)
        finally:
            run.returns = outer


def _is_noisy(stmt: Stmt) -> bool:
    return stmt.op == "decide" or (stmt.op == "event" and stmt.detail.kind not in SILENT)


def _are_in_no_order(run: Run, items: lists.Items, new: terms.Value) -> bool:
    if items is UNKNOWN or not run.in_no_order:
        return False
    things = [new, *(item for _, item in lists.pairs(items))]
    return all(type(each) is terms.Term and each.variables <= run.in_no_order for each in things)


def _ways(way: Way, result: list[Way] | None) -> list[Way]:
    return [way] if result is None else result


def _each(run: Run, ways: list[Way], step: Step) -> list[Way]:
    return [after for way in ways for after in _ways(way, step(run, way))]


def _split(run: Run, way: Way, step: Step, term: terms.Term | None) -> list[Way]:
    """Runs a statement once for each value of the term."""
    if term is None:
        return []
    if (values := terms.outcomes(term)) is None:
        raise GiveUp
    found, rest = list[Way](), list[Way]([way])
    for value in values:
        if rest:
            fits, rest = fork(run, rest[0], terms.equal(term, value))
            for each in fits:
                each.locals[term] = value
                found += _safely(run, each, step)
    for each in found:
        each.locals.pop(term, None)
    return found


def _safely(run: Run, way: Way, step: Step) -> list[Way]:
    try:
        return _ways(way, step(run, way))
    except Split as split:
        return _split(run, way, step, split.term)


class _Writer:
    def __init__(self, code: Execution, live: dict[Stmt, Live], is_listing: bool) -> None:
        self.code, self.live, self.is_listing = code, live, is_listing
        self.expressions, self.read = code.expressions, code.expressions.reader

    def block(self, block: Block) -> Step:
        steps, rest = list[tuple[Step, Live]](), block[::-1]
        while rest:
            stmt = rest.pop()
            step: Step | None
            if rest and self._is_removal(stmt, rest[-1]):
                step, stmt = self._removal(stmt.args[0]), rest.pop()
            else:
                step = self.statement(stmt)
            steps += [(step, self.live[stmt])] if step else []

        def run_block(run: Run, way: Way) -> list[Way] | None:
            ways: list[Way] | None = None
            for step, live in steps:
                if ways is None:
                    try:
                        if (ways := step(run, way)) is None:
                            continue
                    except Split as split:
                        ways = _split(run, way, step, split.term)
                else:
                    ways = [after for each in ways for after in _safely(run, each, step)]
                if len(ways) > 1:
                    ways = run.merged(ways, live)
                elif not ways:
                    break
            return ways

        return run_block

    def _is_removal(self, first: Stmt, second: Stmt) -> bool:
        """Whether they find a thing in a list and take it out if it is there, and no more."""
        if first.op != "assign" or first.args[0].op != "find" or second.op != "if":
            return False
        if first.args[0].args[0].op != "var":
            return False
        (items, _), place = first.args[0].args, first.target
        (then, otherwise), test = second.blocks, second.args[0]
        edits = [each for each in then if region_written(each) not in self.expressions.meters]
        if otherwise or len(edits) != 1 or edits[0].op != "remove" or place in self.live[second]:
            return False
        parts = *test.args, *edits[0].args
        return test.op == "le" and [x.detail for x in parts] == [0, place, items.detail, place]

    def _removal(self, found: Expr) -> Step:
        """Where it lies would be a far larger term than what is left."""
        name, (items, thing) = found.args[0].detail, map(self.read, found.args)

        def step(run: Run, way: Way) -> None:
            way.locals[name] = lists.without(items(run, way), thing(run, way))

        return step

    def statement(self, stmt: Stmt) -> Step | None:
        if stmt.op == "event":
            return event_step(stmt, self.expressions, self.is_listing)
        if self._is_passed_over(stmt):
            return None
        make = self._edit if stmt.op in EDITS else getattr(self, "on_" + stmt.op, self._unknown)
        step: Step = make(stmt, *map(self.read, stmt.args))
        return self._or_unknown(stmt, step) if stmt.op in LOOPS or stmt.op == "call" else step

    def _unknown(self, stmt: Stmt, *args: Reader) -> Step:
        def step(run: Run, way: Way) -> None:
            raise GiveUp

        return step

    def _or_unknown(self, stmt: Stmt, step: Step) -> Step:
        """If code that shows nothing is too hard to follow, only what it sets is lost."""
        within = list(statements([stmt]))
        called = [each.detail for each in within if each.op == "call"]
        if any(_is_noisy(e) or e.op == "return" for e in within) or self.code.noisy & {*called}:
            return step

        def give_up(run: Run, way: Way) -> None:
            names = [e.args[0].detail if e.op in EDITS else e.target for e in within]
            way.locals.update({name: UNKNOWN for name in names if isinstance(name, Var)})
            bodies = reachable(called, self.code.framed.bodies).values()
            for each in (*within, *(e for body in bodies for e in statements(body))):
                region = region_written(each)
                if region and each.op != "chance" and region not in self.expressions.of_zones:
                    cells = range(region.start, region.start + len(region.initial))
                    way.cells = way.cells | dict.fromkeys(cells, UNKNOWN)

        def tried(run: Run, way: Way) -> list[Way] | None:
            if run.is_in_silent_code:
                return step(run, way)
            if not run.is_hopeless(step):
                trial = Way(way.locals.copy(), way.cells, way.path, way.seen)
                outer, work, run.is_in_silent_code = run.breaks, run.work, True
                try:
                    return _ways(trial, step(run, trial))
                except GiveUp:
                    if work > MOST_WORK - _WORK_LEFT_AFTER_FAILING:
                        raise
                    run.work = MOST_WORK - _WORK_LEFT_AFTER_FAILING
                    run.failures[step] = run.failures.get(step, 0) + 1
                finally:
                    run.breaks, run.is_in_silent_code = outer, False
            give_up(run, way)
            return None

        return tried

    # --- Values

    def on_assign(self, stmt: Stmt, value: Reader) -> Step:
        target, x = stmt.target, stmt.args[0]
        is_search = x.op in ("find", "find_last") and self.expressions.is_zone(x.args[0])
        if is_search and target in self.code.places:
            # Only whether the card is there matters, and that is a far smaller term.
            cell, card = self.expressions.cell_of(x.args[0]), self.read(x.args[1])

            def value(run: Run, way: Way) -> Any:
                return terms.add(run.holds(way, cell(run, way), card(run, way)), -1)

        def step(run: Run, way: Way) -> None:
            way.locals[target] = value(run, way)

        return step

    def on_store(self, stmt: Stmt, index: Reader, value: Reader) -> Step:
        cell = cell_in(stmt.detail, index)
        return lambda run, way: way.store(cell(run, way), value(run, way))

    def _edit(self, stmt: Stmt, items: Reader, *args: Reader) -> Step:
        op, where = stmt.op, stmt.args[0].detail
        is_search = op == "remove" and isinstance(where, Var) and stmt.args[1].op == "find"
        if is_search and stmt.args[1].args[0].detail is where:
            return self._removal(stmt.args[1])
        cell = self.expressions.cell_of(stmt.args[0]) if isinstance(where, Region) else None

        def step(run: Run, way: Way) -> None:
            held, values = items(run, way), [arg(run, way) for arg in args]
            if op == "insert" and type(values[0]) is terms.Term and held is not UNKNOWN:
                values[0] = number(way, values[0]) if lists.has_fixed_length(held) else UNKNOWN
            is_set = op == "insert_sorted" and _are_in_no_order(run, held, values[0])
            run.spend(len(held) // 2 if type(held) is lists.Guarded and op != "append" else 0)
            edited = lists.edited(held, "append" if is_set else op, *values)
            if cell:
                way.store(cell(run, way), edited)
            else:
                way.locals[where] = edited

        return step

    def on_chance(self, stmt: Stmt, _: Reader, start: Reader, stop: Reader, *items: Reader) -> Step:
        def step(run: Run, way: Way) -> None:
            # Which card is drawn, the event that follows says.
            result = UNKNOWN
            if stmt.detail.kind != "draw" and stop(run, way) is not UNKNOWN:
                result = run.any_of(number(way, start(run, way)), number(way, stop(run, way)) - 1)
            if stmt.detail.kind == "random":
                run.unknowns.luck |= lists.variables_in(result)
            way.locals[stmt.target] = result

        return step

    # --- Control

    def on_if(self, stmt: Stmt, test: Reader) -> Step:
        then, otherwise = map(self.block, stmt.blocks)

        def step(run: Run, way: Way) -> list[Way] | None:
            if type(holds := test(run, way)) is int:
                return (then if holds else otherwise)(run, way)
            yes, no = fork(run, way, truth(holds))
            return _each(run, yes, then) + _each(run, no, otherwise)

        return step

    def _looping(self, stmt: Stmt, rounds: Callable[[Run, Way], Any], body: Step) -> Step:
        """`rounds` gives, for each round, whether it happens, its value, and whether any follow."""
        target, live = stmt.target, self.live[stmt] | live_before(stmt.blocks[0], NOTHING)

        def step(run: Run, way: Way) -> list[Way]:
            entries, ways = rounds(run, way), [way]
            outer, run.breaks = run.breaks, []
            try:
                for test, item, is_last_if_not in entries:
                    run.spend(len(ways))
                    after = []
                    for each in ways:
                        each.locals[target] = item
                        if test == 1:
                            after += _ways(each, body(run, each))
                            continue
                        yes, no = fork(run, each, test)
                        run.breaks += no if is_last_if_not else ()
                        after += _each(run, yes, body) + ([] if is_last_if_not else no)
                    if not (ways := run.merged(after, live) if len(after) > 1 else after):
                        break
                return run.breaks + ways
            finally:
                run.breaks = outer

        return step

    def on_loop(self, stmt: Stmt) -> Step:
        return self._looping(
            stmt, lambda run, way: repeat((1, 0, False)), self.block(stmt.blocks[0])
        )

    def on_range(self, stmt: Stmt, start: Reader, stop: Reader) -> Step:
        def rounds(run: Run, way: Way) -> Any:
            first, beyond = number(way, start(run, way)), stop(run, way)
            if type(beyond) is int:
                return ((1, n, False) for n in range(first, beyond))
            most = stmt.args[1].high if beyond is UNKNOWN else beyond.high
            return ((terms.less(n, beyond), n, True) for n in range(first, most))

        return self._looping(stmt, rounds, self.block(stmt.blocks[0]))

    def on_each(self, stmt: Stmt, items: Reader) -> Step:
        def rounds(run: Run, way: Way) -> Any:
            if (found := items(run, way)) is UNKNOWN:
                raise GiveUp
            return ((test, item, False) for test, item in lists.pairs(found))

        body = self.block(stmt.blocks[0])
        in_full, grown = self._looping(stmt, rounds, body), self._only_grows(stmt)

        def step(run: Run, way: Way) -> list[Way] | None:
            if type(found := items(run, way)) is not lists.Guarded:
                return in_full(run, way)
            run.spend(len(found))
            added: dict[Var, list[Any]] = {name: [] for name in grown}
            trial = Way(way.locals.copy(), way.cells, way.path, way.seen)
            for test, item in found:
                trial.locals[stmt.target] = item
                for name in grown:
                    trial.locals[name] = ()
                if (after := body(run, trial)) is not None:
                    if len(after) != 1 or after[0].path != way.path:
                        return in_full(run, way)
                    trial = after[0]
                for name in grown:
                    if (new := trial.locals[name]) is UNKNOWN:
                        return in_full(run, way)
                    for own, thing in lists.pairs(new):
                        added[name].append((test if own == 1 else terms.all_of((test, own)), thing))
            for name in grown:
                way.locals[name] = lists.joined(way.locals[name], lists.listed(added[name]))
            return None

        return step if grown else in_full

    def _only_grows(self, loop: Stmt) -> list[Var]:
        """The lists that it adds to, if it does no more. Its rounds then need not part ways."""
        within = [e for e in statements(loop.blocks[0]) if not self._is_passed_over(e)]
        grown = {e.args[0].detail: None for e in within if e.op == "append"}
        lasting = self.live[loop] | live_before(loop.blocks[0], NOTHING) - {loop.target}
        for stmt in within:
            if stmt.op not in ("assign", "append", "if", "fault") or stmt.target in lasting:
                return []
            if any(x.reads & grown.keys() for x in stmt.args[stmt.op == "append" :]):
                return []
        return list(grown) if all(isinstance(each, Var) for each in grown) else []

    def _is_passed_over(self, stmt: Stmt) -> bool:
        if stmt.op == "event":
            return stmt.detail.kind in SILENT
        written = region_written(stmt)
        return written in self.expressions.of_zones or written in self.expressions.meters

    def on_break(self, stmt: Stmt) -> Step:
        def step(run: Run, way: Way) -> list[Way]:
            run.breaks.append(way)
            return []

        return step

    def on_return(self, stmt: Stmt, value: Reader) -> Step:
        def step(run: Run, way: Way) -> list[Way]:
            way.locals = {RESULT: value(run, way)}
            run.returns.append(way)
            return []

        return step

    def on_fault(self, stmt: Stmt) -> Step:
        return lambda run, way: []

    def on_call(self, stmt: Stmt, *args: Reader) -> Step:
        saved = list(map(self.read, stmt.saved))

        def step(run: Run, way: Way) -> list[Way]:
            values, own, depth = [arg(run, way) for arg in args], way.locals, len(run.callers)
            if stmt.point is not None:
                run.callers.append((stmt.point, [each(run, way) for each in saved]))
            try:
                ways = self.code.call(run, way, stmt.detail, *values)
            finally:
                del run.callers[depth:]
            for each in ways:
                each.locals = {**own, stmt.target: each.locals[RESULT]}
            return ways

        return step

    def on_decide(self, stmt: Stmt, player: Reader, menu: Reader) -> Step:
        saved = list(map(self.read, stmt.saved))
        return decision_step(stmt, player, menu, saved, lambda: self.code.lister(stmt))
