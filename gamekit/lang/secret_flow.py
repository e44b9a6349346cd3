"""Follows secrets from where they are read, through locals, loops and calls, to decisions."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from gamekit.cells import Region
from gamekit.ir.calls import functions_that
from gamekit.ir.liveness import NOTHING, live_before
from gamekit.ir.nodes import CALLS, LOOPS, Block, Bodies, Expr, Function, Stmt, Var
from gamekit.lang.secret_point import Call, Point, Way
from gamekit.lang.secret_reads import ever_shown, offers
from gamekit.lang.secret_values import (
    ANYONE,
    NO_OUTLINE,
    PUBLIC,
    UNSEEN_ACTION,
    Kind,
    Locals,
    Outline,
    Secrets,
    Value,
    all_secrets,
    emptiness_test,
    merged,
)
from gamekit.model.actions import ActionBlock
from gamekit.model.place import Place
from gamekit.model.program import WAITING, Program

# A rule that is handed a secret is gone through again for each call, up to this much work in all.
_MOST_STEPS = 100_000
# Every set of secrets takes a bit for each.
_MOST_SECRETS = 20_000
_CHANCES = {"random": Kind("`random`", "luck"), "roll": Kind("a secret roll")}


class _TooMuchWork(Exception):
    pass


class _Summary(NamedTuple):
    """What a call does that is handed no secret."""

    result: Outline = NO_OUTLINE
    listed: Outline = NO_OUTLINE
    leaves_on: Outline = NO_OUTLINE
    waits: bool = False
    leaves: bool = False
    returns: bool = True


class Flow(Point):
    def __init__(self, program: Program, bodies: Bodies, *, is_wary: bool = False) -> None:
        super().__init__(program, is_wary)
        self.bodies, self.shows_anything = bodies, not is_wary and bool(ever_shown(bodies))
        self.telling: dict[object, tuple[Place, str]] = {}
        self.summaries: dict[Function, _Summary] = {}
        # What rules that call themselves are so far known to give.
        self.assumed: dict[Function, _Summary] = {}
        self.repeats = 0
        # Answers on their way to being taken apart, and those narrowed to one kind of action.
        self.answers: set[Var | Region] = {program.machinery.pending}
        self.ids: dict[Var, ActionBlock] = {}
        self.picks_unseen: dict[ActionBlock, bool] = {}
        # No view shows `next_player`, so it keeps a secret as a local does.
        self.next_players: list[tuple[Place | None, Secrets]] = []
        self.is_complete = True
        try:
            self.run(Call(program.main, {}, None))
        except (RecursionError, _TooMuchWork):
            self.is_complete = False

    # --- Statements

    def block(self, block: Block) -> bool:
        """Whether control can reach its end."""
        call, ledger = self.calls[-1], self.ledger
        ledger.work += len(block)
        if ledger.work > _MOST_STEPS or len(ledger.kinds) > _MOST_SECRETS:
            raise _TooMuchWork
        for stmt in block:
            op, args, self.place = stmt.op, stmt.args, stmt.place
            if op == "assign" and stmt.target:
                self.assign(stmt.target, self.given(stmt.target, args[0]))
            elif op == "if":
                if not self.branch(stmt):
                    return False
            elif op == "event":
                self.event(stmt)
            elif op in LOOPS:
                self.loop(stmt)
            elif op in CALLS:
                if not self.call(stmt):
                    return False
            elif op == "decide":
                self.decide(stmt)
            elif op == "break":
                call.at_breaks.append(self.way())
                call.breaks_on |= self.control
                return False
            elif op == "return":
                self.give(args[0])
                return False
            elif op == "leave":
                self.leave(self.control)
                return False
            elif op in ("halt", "fault"):
                return False
            else:
                self.change(stmt)
        return True

    def given(self, target: Var, x: Expr) -> Value:
        """What a local gets from an expression, which may be part of a player's answer."""
        if self.shows_anything:
            self.owners.locals[target] = self.owners.of(x)
        value, ledger = self.settled(x), self.ledger
        if block := next((self.ids[var] for var in x.reads if var in self.ids), None):
            in_secret = block.seen_by != "everyone"
            if target.picked and (in_secret or self.picks_unseen.get(block)):
                return Value(ledger.new(Kind("a card that was chosen unseen", "pick")))
            return Value(0, ledger.new(Kind("a secret choice"))) if in_secret else PUBLIC
        if not self.answers.isdisjoint(x.reads) or (x.op == "load" and x.detail in self.answers):
            block = self.program.actions.block(target.low) if target.low >= 0 else None
            if block and (target.low, target.high - target.low + 1) == (block.first_id, block.size):
                self.ids[target] = block
                if block.seen_by != "everyone":
                    self.control |= UNSEEN_ACTION
                elif not self.is_wary:
                    ledger.tell(value.facts & ledger.of_sort["action"])
                return PUBLIC
            self.answers.add(target)
        return value

    def assign(self, var: Var, value: Value) -> None:
        call = self.calls[-1]
        call.ages.setdefault(var, len(call.assigned))
        call.assigned.append(var)
        if value.faces or value.facts:
            call.locals[var] = value
        elif call.locals:
            call.locals.pop(var, None)

    def change(self, stmt: Stmt) -> None:
        args, region = stmt.args, stmt.detail
        if stmt.op == "chance" and stmt.target:
            kind = _CHANCES.get(stmt.detail.kind)
            # A secret number of sides, or of things, shows in the result.
            bounds = self.value(args[1]).secrets | self.value(args[2]).secrets
            self.assign(stmt.target, Value(0, self.ledger.new(kind) | bounds) if kind else PUBLIC)
            if not kind:
                self.hide(self.nouns.get(args[3].detail), top=False)
        elif stmt.op != "store":
            if args and args[0].op == "var":
                items = args[0].detail
                added = self.given(items, args[-1]) if len(args) > 1 else PUBLIC
                self.assign(items, self.read(items).joined(self.ledger.as_entry(added)))
        elif region in self.passed:
            self.passed[region] = self.value(args[1])
        elif region is self.machinery.active:
            self.owners.active, self.next_players = self.owners.of(args[1]), []
        elif region is self.machinery.next:
            secrets = self.value(args[1]).secrets | self.deciding(self.control)
            if secrets & self.ledger.hidden:
                self.next_players.append((stmt.place, secrets))
        elif region is self.machinery.pending and args[1].high == WAITING:
            self.question(stmt, self.calls[-1].breaks_on, self.value(args[0]).secrets)

    def depend(self, first: int, secrets: Secrets) -> None:
        """What was assigned from then on hangs on the secrets, whichever way play went."""
        call = self.calls[-1]
        if secrets := secrets & self.ledger.hidden:
            for var in set(call.assigned[first:]):
                old = call.locals.get(var, PUBLIC)
                call.locals[var] = Value(old.faces, old.facts | secrets, old.kept)

    # --- Branches and loops

    def condition(self, secrets: Secrets) -> Secrets:
        """A secret that stands for which way play goes, in `betrayed` once that can be seen."""
        test = self.ledger.derived(secrets)
        self.tests |= test
        return test

    def branch(self, stmt: Stmt) -> bool:
        call, ledger, outer, x = self.calls[-1], self.ledger, self.control, stmt.args[0]
        if x.op == "const":
            return self.block(stmt.blocks[not x.detail])
        if self.answers.isdisjoint(x.reads):
            tested = self.settled(x).secrets & ledger.hidden
            test = tested and self.condition(tested)
        else:
            # This only finds the code of the action that was taken.
            tested, test = all_secrets(map(self.read, x.reads)) & ledger.of_sort["action"], 0
        # Nothing is left to tell of a card that is none, or of a list that is empty.
        blank, empty = PUBLIC, emptiness_test(x) if call.locals and not self.is_wary else None
        if empty:
            thing = empty[0].args[0] if empty[0].op == "length" else empty[0]
            blank = call.locals.get(thing.detail, PUBLIC) if thing.op == "var" else PUBLIC
        (before, hidden, shown), first, ends = self.way(), len(call.assigned), list[Way]()
        for holds, inner in zip((True, False), stmt.blocks, strict=True):
            call.locals, ledger.hidden, self.shown = before.copy(), hidden, shown
            self.control = outer | tested | test
            if test & self.betrayed:
                ledger.tell(tested)
            if empty and empty[1] == holds:
                ledger.tell(blank.faces)
            if not inner or self.block(inner):
                ends.append(self.way())
        self.meet(ends)
        call.locals = merged([each[0] for each in ends])
        if test & self.betrayed:
            ledger.tell(tested)
        for _, still_hidden, now_shown in ends if blank.secrets else ():
            self.shown |= now_shown - shown
            ledger.tell(blank.facts & ~still_hidden)
        self.control = outer | call.breaks_on | call.returns_on
        self.depend(first, test or tested)
        return bool(ends)

    def loop(self, stmt: Stmt) -> None:
        call, ledger, outer = self.calls[-1], self.ledger, self.control
        around, source = (call.at_breaks, call.breaks_on), PUBLIC
        for arg in stmt.args:
            source = source.joined(self.value(arg))
        rounds = source.facts & ledger.hidden
        test = self.condition(rounds)
        call.at_breaks, call.breaks_on = [], rounds | test
        # A loop over a list holds on to the list, in a local of its own.
        is_picked = stmt.op == "each" and stmt.args[0].op == "var" and stmt.args[0].detail.picked
        held, first = Var(0, 0, picked=is_picked), len(call.assigned)
        if source.secrets:
            call.locals[held] = source
        age = call.ages.setdefault(stmt, first)
        self.control = outer | call.breaks_on
        item = PUBLIC
        while True:
            head, setting = self.way(), self.setting()
            call.locals, self.place = call.locals.copy(), stmt.place
            if stmt.target:
                item = ledger.one_of(self.read(held).faces)
                self.owners.locals[stmt.target] = ANYONE
                self.assign(stmt.target, Value(item.faces, item.facts | source.facts))
            ends = [self.way()] if self.block(stmt.blocks[0]) else []
            self.meet([head, *ends])
            call.locals = merged([head[0], *(each[0] for each in ends)])
            self.control = outer | call.breaks_on | call.returns_on
            if not ends or (setting == self.setting() and not self.has_spread(head[0], age)):
                break
        # A loop is taken to run at least once, so that what it tells is told.
        exits = call.at_breaks if stmt.op == "loop" else [*ends, *call.at_breaks]
        self.meet(exits)
        others = [] if stmt.op == "loop" else [call.locals]
        call.locals = merged([*others, *(each[0] for each in call.at_breaks)])
        call.locals.pop(held, None)
        if test & self.betrayed:
            ledger.tell(rounds)
        if ends and not (self.is_wary or call.at_breaks) and not item.secrets & ledger.hidden:
            ledger.tell(source.faces)
        self.depend(first, self.deciding(call.breaks_on & ~outer))
        call.at_breaks, call.breaks_on = around
        self.control = outer | call.returns_on

    def has_spread(self, before: Locals, age: int) -> bool:
        """Whether another round of a loop would meet new secrets. Younger locals are its own."""
        call = self.calls[-1]
        self.ledger.work += len(call.locals) // 16
        return any(
            self.shape(value) != self.shape(before.get(var, PUBLIC))
            for var, value in call.locals.items()
            if value is not before.get(var) and call.ages.get(var, -1) < age
        )

    def shape(self, value: Value) -> object:
        return self.sorts(value.faces), self.sorts(value.facts), bool(value.kept)

    def setting(self) -> object:
        return self.sorts(self.control), self.shown, bool(self.next_players)

    def sorts(self, secrets: Secrets) -> tuple[bool, ...]:
        held = secrets & self.ledger.hidden
        each = (bool(held & sort) for sort in self.ledger.of_sort.values()) if held else ()
        return bool(secrets & UNSEEN_ACTION), *each

    # --- Decisions

    def question(self, stmt: Stmt, control: Secrets, asked: Secrets) -> None:
        """Everyone sees who is asked."""
        ledger = self.ledger
        # Nothing declares the result of `random` secret, so a question is free to go by it.
        cause = (self.deciding(control) | asked) & ledger.hidden & ~ledger.of_sort["luck"]
        if stmt.place and cause:
            self.telling.setdefault(stmt.place.identity, (stmt.place, ledger.name(cause)))
        self.tell(asked)

    def decide(self, stmt: Stmt) -> None:
        assert stmt.target
        call, ledger = self.calls[-1], self.ledger
        self.question(stmt, self.control, self.value(stmt.args[0]).secrets)
        listed = live_before([stmt], NOTHING) & call.locals.keys() if call.locals else NOTHING
        if not self.is_wary:
            ledger.tell(ledger.luck_behind(all_secrets(call.locals[var] for var in listed)))
        self.wait()
        for var in listed:
            self.read(var)
        offered = {offer.block: offer.is_unseen for offer in offers(self.program, stmt)}
        self.picks_unseen |= offered
        self.answers.add(stmt.target)
        unseen = sum(block.seen_by != "everyone" for block in offered)
        at_once = stmt.args[0].detail is self.machinery.asked
        # Answers given at once are played one by one, so the later ones are kept meanwhile.
        self.is_sealed = at_once and unseen > 0
        choice = ledger.new(Kind("a secret choice", "action")) if unseen > 1 and not at_once else 0
        self.assign(stmt.target, Value(0, choice))

    def wait(self) -> None:
        ledger = self.ledger
        for call in self.calls:
            call.waits = True
            ledger.work += len(call.locals) // 16
            for var, value in call.locals.items():
                # `determinize` puts another card in the place of a picked one.
                faces = value.faces & ~ledger.of_sort["pick"] if var.picked else value.faces
                if not value.kept and (held := (faces | value.facts) & ledger.hidden):
                    call.locals[var] = value._replace(kept=ledger.name(held))
        for place, secrets in self.next_players:
            if secrets & ledger.hidden:
                self.report_kept(place, ledger.name(secrets & ledger.hidden))

    # --- Calls

    def give(self, x: Expr) -> None:
        call = self.calls[-1]
        call.result = call.result.joined(self.settled(x))
        call.listed = call.listed.joined(next(iter(self.passed.values()), PUBLIC))
        self.passed = dict.fromkeys(self.passed, PUBLIC)
        call.returns_on |= self.control
        call.at_returns.append(self.way())

    def leave(self, secrets: Secrets) -> None:
        """The turn ends here, or does not, according to the secrets."""
        call = self.calls[-1]
        call.leaves = True
        call.leaves_on |= secrets
        call.returns_on |= secrets
        self.control |= secrets

    @cached_property
    def waiting(self) -> set[Function]:
        return functions_that(self.bodies, lambda stmt: stmt.op == "decide")

    def call(self, stmt: Stmt) -> bool:
        """Whether it can come back."""
        function = stmt.detail
        values = [self.given(*each) for each in zip(function.params, stmt.args, strict=True)]
        given = {p: value for p, value in zip(function.params, values, strict=True) if any(value)}
        values += [*self.passed.values(), Value(0, self.control)]
        hidden = self.ledger.hidden | UNSEEN_ACTION
        is_plain = not (all_secrets(values) & hidden or self.shown)
        signature = is_plain or [self.shape(value) for value in values]
        running = (c for c in self.calls if c.function is function and c.signature == signature)
        if is_plain and function in self.summaries:
            done = self.as_summarised(function, self.summaries[function])
        elif earlier := next(running, None):
            earlier.is_repeated, self.repeats = True, self.repeats + 1
            summary = self.assumed.get(function, _Summary())
            done = self.as_summarised(function, summary._replace(waits=function in self.waiting))
        else:
            done = self.until_settled(function, given, signature)
        self.passed = dict.fromkeys(self.passed, PUBLIC)
        if stmt.op == "guard":
            self.shown = frozenset()
            return True
        self.passed |= dict.fromkeys(self.machinery.passed[:1], done.listed)
        if done.leaves:
            self.leave(self.control | done.leaves_on)
        if stmt.target:
            if self.shows_anything:
                self.owners.locals[stmt.target] = self.owners.made(function, stmt.args)
            self.assign(stmt.target, done.result)
        return bool(done.at_returns)

    def as_summarised(self, function: Function, summary: _Summary) -> Call:
        if summary.waits:
            self.wait()
        done = Call(function, {}, None, at_returns=[self.way()] if summary.returns else [])
        done.result, done.listed, leaves_on = map(self.ledger.afresh, summary[:3])
        done.leaves, done.leaves_on = summary.leaves, self.condition(leaves_on.facts)
        return done

    def until_settled(self, function: Function, given: Locals, signature: object) -> Call:
        """A rule that calls itself is gone through again once more is known of what it gives."""
        ledger, passed, repeats = self.ledger, self.passed, self.repeats
        _, hidden, shown = self.way()
        next_players = len(self.next_players)
        while True:
            self.passed, ledger.hidden, self.shown = passed.copy(), hidden, shown
            done = self.run(Call(function, given.copy(), signature))
            values = done.result, done.listed, Value(0, done.leaves_on)
            result, listed, leaves_on = map(ledger.outline, values)
            summary = _Summary(
                result, listed, leaves_on, done.waits, done.leaves, bool(done.at_returns)
            )
            old = self.assumed.get(function, _Summary())
            if not done.is_repeated or old == (wider := _widened(old, summary)):
                break
            self.assumed[function] = wider
        # One that rests on what a caller is assumed to give may yet turn out to give more.
        is_final = self.repeats == repeats or not any(each.is_repeated for each in self.calls)
        leaves_no_mark = not self.shown and len(self.next_players) == next_players
        if signature is True and is_final and leaves_no_mark:
            self.summaries[function] = summary
        return done

    def run(self, call: Call) -> Call:
        outer = self.control
        self.calls.append(call)
        self.block(self.bodies[call.function])
        self.meet(call.at_returns)
        self.calls.pop()
        self.control = outer
        call.leaves_on = self.deciding(call.leaves_on & ~outer)
        # Which `return` was reached shows in what it gives.
        way_out = Value(0, self.deciding(call.returns_on & ~outer & ~call.leaves_on))
        call.result = call.result.joined(way_out)
        if way_out.facts & self.ledger.hidden and call.function in self.giving_lists:
            call.listed = call.listed.joined(way_out)
        return call

    @cached_property
    def giving_lists(self) -> set[Function]:
        """Each of these ends by handing back an empty list, if nothing else."""
        return {
            function
            for function, body in self.bodies.items()
            if len(body) > 1 and body[-2].op == "store" and body[-2].detail in self.passed
        }


def _widened(old: _Summary, new: _Summary) -> _Summary:
    pairs = zip(old[:3], new[:3], strict=True)
    result, listed, leaves_on = ((a[0] | b[0], a[1] | b[1]) for a, b in pairs)
    return _Summary(result, listed, leaves_on, leaves=old.leaves or new.leaves)
