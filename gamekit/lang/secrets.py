"""Finds the ways in which a spec gives away what it declares secret.

It runs on the IR of a game that has no other mistakes, after picked cards have been marked. A
strategy that looks at a secret is refused. The rest are warnings, which must not cry wolf: where
a secret may have been told on some way through the rules, it counts as told.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from gamekit.ir.liveness import NOTHING, live_before
from gamekit.ir.nodes import CALLS, LOOPS, Block, Bodies, Expr, Function, Region, Stmt, Var
from gamekit.lang.context import Compiler
from gamekit.lang.secret_reads import check_listings, check_strategies, offers, secret_nouns
from gamekit.model.actions import ActionBlock
from gamekit.model.nouns import Field, Zone
from gamekit.model.place import Place
from gamekit.model.program import Program

# A rule that is handed a secret is gone through again for each call, up to this much work in all.
_MOST_STATEMENTS = 100_000
_SEALED = "a secret answer that waits its turn"
_PUBLIC_EVENTS = frozenset(
    {"put", "move_all", "shuffle", "swap", "roll", "seats", "eliminate", "reverse"}
)
# For each event that has an audience, which of its arguments that is.
_AUDIENCES = {"say": 0, "reveal": 3, "look": 1, "show": 1}


def check_secrets(game: Compiler, program: Program, bodies: Bodies) -> None:
    check_strategies(game, program)
    game.report.stop_if_wrong()
    check_listings(game, program, bodies)
    flow = _Flow(program, bodies)
    for place, what in flow.kept.values():
        game.report.warn(
            "kept-secret",
            f"this comes from {what} and is kept while a player decides, so bots would know it",
            place,
            "work it out after the decision, keep it in a secret field or zone, or show it first",
        )
    for place, what in flow.telling.values():
        game.report.warn(
            "telling-question",
            f"whether this is asked depends on {what}, which the others can tell from the asking",
            place,
            "always ask, with `pass` among the answers, or show the secret first",
        )


def covert_fields(program: Program) -> frozenset[Field]:
    """The secret fields that the rules set, or leave, according to a secret."""
    secret = frozenset(each for each in program.nouns.fields if each.region.secret)
    if not secret:
        return secret
    flow = _Flow(program, program.bodies, is_wary=True)
    return frozenset(flow.covert) if flow.is_complete else secret


@dataclass(eq=False, slots=True)
class _Secret:
    """One reading of something hidden, or a value worked out from such readings."""

    what: str
    roots: tuple[_Secret, ...] = ()
    is_pick: bool = False
    # Nothing declares the result of `random` secret, so any use of it counts as telling it.
    is_luck: bool = False
    told: bool = False

    @property
    def holds(self) -> bool:
        return not self.told and (not self.roots or any(not root.told for root in self.roots))


Secrets = frozenset[_Secret]
_NONE: Secrets = frozenset()


class _Value(NamedTuple):
    # The cards that it is, or holds. How many they are, and whether it is none, are public.
    faces: Secrets = _NONE
    # Whatever else it depends on.
    facts: Secrets = _NONE
    # What it came from, if it was still secret at a decision.
    kept: str | None = None

    @property
    def secrets(self) -> Secrets:
        return self.faces | self.facts


_PUBLIC = _Value()
# Just the locals that hold a secret.
Locals = dict[Var, _Value]


@dataclass(slots=True)
class _Call:
    function: Function
    locals: Locals
    result: _Value = _PUBLIC
    waits: bool = False
    assigned: list[Var] = field(default_factory=list)
    # The locals at each `break` of the innermost loop.
    at_breaks: list[Locals] = field(default_factory=list)
    # Secrets that decide whether the rest of the loop, or of the rule, runs at all.
    breaks_on: Secrets = _NONE
    returns_on: Secrets = _NONE


class _Flow:
    """Follows secrets from where they are read, through locals and calls, to decisions."""

    def __init__(self, program: Program, bodies: Bodies, *, is_wary: bool = False) -> None:
        """Where a miss would be a leak, it is wary: it counts no secret as ever told."""
        self.program, self.bodies, self.is_wary = program, bodies, is_wary
        self.nouns = secret_nouns(program)
        self.kept: dict[object, tuple[Place, str]] = {}
        self.telling: dict[object, tuple[Place, str]] = {}
        self.covert: set[Field] = set()
        self.calls: list[_Call] = []
        self.summaries: dict[Function, tuple[_Call, _Value]] = {}
        self.place: Place | None = None
        # The secrets that decide whether the present statement runs.
        self.control = _NONE
        self.shown: frozenset[Zone | Field] = frozenset()
        self.passed: dict[Region, _Value] = dict.fromkeys(program.machinery.passed, _PUBLIC)
        # Answers on their way to being taken apart, and those narrowed to one kind of action.
        self.answers: set[Var | Region] = {program.machinery.pending}
        self.sealed = _PUBLIC
        self.ids: dict[Var, ActionBlock] = {}
        self.picked_from: dict[ActionBlock, Zone | None] = {}
        self.work = 0
        self.is_complete = True
        try:
            self.run(program.main, {})
        except RecursionError:
            self.is_complete = False

    # --- Expressions

    def value(self, x: Expr) -> _Value:
        op = x.op
        if op == "const":
            return _PUBLIC
        if op == "var":
            return self.read(x.detail)
        parts = [self.value(arg) for arg in x.args]
        if op == "load":
            noun = self.nouns.get(x.detail)
            if noun and (self.is_wary or noun not in self.shown):
                found = frozenset([_Secret(f"the secret `{noun.name}`")])
                if isinstance(noun, Zone):
                    return _Value(found, parts[0].secrets)
                return _Value(_NONE, found | parts[0].secrets)
            if x.detail is self.program.machinery.pending:
                return self.sealed
            if x.detail in self.passed:
                return self.passed[x.detail]
        if parts.count(_PUBLIC) == len(parts):
            return _PUBLIC
        if op in ("item", "top"):
            return _Value(parts[0].faces, parts[0].facts | _all(parts[1:]))
        if op == "select":
            either = _joined(parts[1], parts[2])
            return _Value(either.faces, either.facts | parts[0].secrets)
        if op == "length" or _tests_for_none(x):
            return _Value(_NONE, _NONE.union(*(part.facts for part in parts)))
        return _Value(_NONE, _all(parts))

    def read(self, var: Var) -> _Value:
        call = self.calls[-1]
        value = call.locals.get(var, _PUBLIC)
        if value.kept:
            is_own = var.place and var.place is not call.function.place
            if place := var.place if is_own else self.place:
                self.kept.setdefault(place.identity, (place, value.kept))
            return value._replace(kept=None)
        return value

    def settled(self, x: Expr) -> _Value:
        """The value with a secret of its own if it is new, so that it can be told by itself."""
        value = self.value(x)
        if not value.facts or (x.args[0] if x.op == "not" else x).op == "var":
            return value
        held = [each for each in value.facts if each.holds]
        roots = tuple({root for each in held for root in each.roots or [each] if not root.told})
        made = [_Secret(_name(roots), roots=roots)] if roots else []
        return _Value(value.faces, frozenset(made))

    def given(self, target: Var, x: Expr) -> _Value:
        """What a local gets from an expression, which may be part of a player's answer."""
        value = self.settled(x)
        if block := next((self.ids[var] for var in x.reads if var in self.ids), None):
            zone, in_secret = self.picked_from.get(block), block.seen_by != "everyone"
            if target.picked and (zone or in_secret):
                pick = _Secret("a card that was chosen unseen", is_pick=True)
                return _Value(frozenset([pick]))
            return _Value(_NONE, frozenset([_Secret("a secret choice")])) if in_secret else _PUBLIC
        if not self.answers.isdisjoint(x.reads) or (x.op == "load" and x.detail in self.answers):
            block = self.program.actions.block(target.low) if target.low >= 0 else None
            if block and (target.low, target.high - target.low + 1) == (block.first_id, block.size):
                self.ids[target] = block
                if block.seen_by != "everyone":
                    # Nobody else knows what this action sets, though they see what it asks.
                    self.control |= {_Secret("a secret choice", told=True)}
                return _PUBLIC
            self.answers.add(target)
        return value

    # --- Statements

    def assign(self, var: Var, value: _Value) -> None:
        call = self.calls[-1]
        call.assigned.append(var)
        if value.faces or value.facts:
            call.locals[var] = value
        elif call.locals:
            call.locals.pop(var, None)

    def block(self, block: Block) -> bool:
        """Whether control can reach its end."""
        call = self.calls[-1]
        self.work += len(block)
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
                self.call(stmt)
            elif op == "decide":
                self.decide(stmt)
            elif op == "break":
                call.at_breaks.append(call.locals)
                call.breaks_on |= self.control
                return False
            elif op in ("return", "leave"):
                result = self.settled(args[0]) if args else _PUBLIC
                call.result = _joined(call.result, result)
                call.returns_on |= self.control
                return False
            elif op in ("halt", "fault"):
                return False
            else:
                self.change(stmt)
        return True

    def change(self, stmt: Stmt) -> None:
        args = stmt.args
        if stmt.op == "chance" and stmt.target:
            luck = [_Secret("`random`", is_luck=True)] if stmt.detail.kind == "random" else []
            self.assign(stmt.target, _Value(_NONE, frozenset(luck)))
        elif stmt.op == "store" and stmt.detail in self.passed:
            self.passed[stmt.detail] = self.value(args[1])
        elif stmt.op == "store" and stmt.detail is self.program.machinery.next:
            self.tell(self.value(args[1]).secrets)
        elif args and args[0].op == "var" and args[0].capacity is not None:
            items = args[0].detail
            added = self.given(items, args[-1]) if len(args) > 1 else _PUBLIC
            self.assign(items, _joined(self.read(items), added))

    def branch(self, stmt: Stmt) -> bool:
        call, outer = self.calls[-1], self.control
        test = _holding(self.use(self.settled(stmt.args[0]).secrets))
        if test and all(each.what == _SEALED for each in test):
            # This only picks the action to run, and most kinds of action are seen by all.
            test = _NONE
        before, first, ends = call.locals, len(call.assigned), []
        for inner in stmt.blocks:
            call.locals, self.control = before.copy(), outer | test
            if self.block(inner):
                ends.append(call.locals)
        call.locals = _merged(ends)
        self.control = outer | call.breaks_on | call.returns_on
        self.depend(first, test)
        return bool(ends)

    def depend(self, first: int, secrets: Secrets) -> None:
        """What was assigned from then on hangs on the secrets, whichever way play went."""
        call = self.calls[-1]
        if secrets := _holding(secrets):
            for var in set(call.assigned[first:]):
                old = call.locals.get(var, _PUBLIC)
                call.locals[var] = old._replace(facts=old.facts | secrets)

    def loop(self, stmt: Stmt) -> None:
        call, outer = self.calls[-1], self.control
        around, first = (call.at_breaks, call.breaks_on), len(call.assigned)
        source = _joined(*map(self.value, stmt.args))
        rounds = _holding(self.use(source.facts))
        call.at_breaks, call.breaks_on = [], rounds
        # A loop over a list holds on to the list, in a local of its own.
        is_picked = stmt.op == "each" and stmt.args[0].op == "var" and stmt.args[0].detail.picked
        held = Var(0, 0, picked=is_picked)
        self.assign(held, source)
        # A second round finds what is kept across a decision in the first.
        for _ in range(2):
            waited, before = call.waits, call.locals
            call.waits, call.locals, self.place = False, before.copy(), stmt.place
            self.control = outer | call.breaks_on | call.returns_on
            if stmt.target:
                self.assign(stmt.target, self.read(held))
            goes_round = self.block(stmt.blocks[0])
            call.locals = _merged([before, call.locals] if goes_round else [before])
            again = (call.waits or self.is_wary) and bool(call.locals)
            call.waits |= waited
            if not again or self.work > _MOST_STATEMENTS:
                break
        call.locals = _merged([call.locals, *call.at_breaks])
        self.depend(first, call.breaks_on - outer)
        call.at_breaks, call.breaks_on = around
        self.control = outer | call.returns_on

    def event(self, stmt: Stmt) -> None:
        kind, noun, args = stmt.detail.kind, stmt.detail.detail, stmt.args
        if not args:
            return
        values = [self.value(arg).secrets for arg in args]
        if kind == "set" and noun.region.secret:
            if self.control or _holding(values[0]):
                self.covert.add(noun)
            return
        told = _NONE.union(*values)
        if kind in _AUDIENCES and args[_AUDIENCES[kind]].high < 0:
            self.tell(told)
            if kind in ("look", "show") or (kind == "reveal" and args[2].low > 0):
                self.shown |= {noun}
        elif kind == "set" or (kind in ("put", "take") and not _zone(noun).region.secret):
            self.tell(told)
        elif kind in _PUBLIC_EVENTS:
            self.tell(values[0])
        else:
            self.use(told)

    def tell(self, secrets: Secrets) -> None:
        """Everyone sees these, and so that play has come this way."""
        for secret in self.use(secrets) | self.control:
            secret.told |= not self.is_wary

    def use(self, secrets: Secrets) -> Secrets:
        for secret in () if self.is_wary else secrets:
            for root in secret.roots or [secret]:
                root.told |= root.is_luck
        return secrets

    def decide(self, stmt: Stmt) -> None:
        assert stmt.target
        call, asked = self.calls[-1], _holding(self.use(self.value(stmt.args[0]).secrets))
        if stmt.place and (cause := _holding(self.control) | asked):
            self.telling.setdefault(stmt.place.identity, (stmt.place, _name(cause)))
        self.tell(asked)
        listed = live_before([stmt], NOTHING) & call.locals.keys() if call.locals else NOTHING
        self.use(_all(call.locals[var] for var in listed))
        self.wait()
        for var in listed:
            self.read(var)
        blocks = dict(offers(self.program, stmt))
        self.picked_from |= {b: None if zone in self.shown else zone for b, zone in blocks.items()}
        self.answers.add(stmt.target)
        unseen = [block.seen_by != "everyone" for block in blocks]
        choice = frozenset([_Secret("a secret choice")])
        # Answers given at once are played one by one, so the later ones are kept meanwhile.
        at_once = stmt.args[0].detail is self.program.machinery.asked
        self.sealed = _Value(frozenset([_Secret(_SEALED)])) if at_once and any(unseen) else _PUBLIC
        is_secret = len(unseen) > 1 and all(unseen) and not at_once
        self.assign(stmt.target, _Value(_NONE, choice) if is_secret else _PUBLIC)

    def wait(self) -> None:
        for call in self.calls:
            call.waits = True
            for var, value in call.locals.items():
                # `determinize` puts another card in the place of a picked one.
                faces = (face for face in value.faces if not (face.is_pick and var.picked))
                if not value.kept and (held := _holding(value.facts.union(faces))):
                    call.locals[var] = value._replace(kept=_name(held))

    def call(self, stmt: Stmt) -> None:
        function = stmt.detail
        values = zip(function.params, stmt.args, strict=True)
        given = {param: self.given(param, arg) for param, arg in values}
        given = {param: value for param, value in given.items() if _holding(value.secrets)}
        is_plain = not (given or self.control or self.shown or _all(self.passed.values()))
        if is_plain and function in self.summaries:
            done, listed = self.summaries[function]
            if done.waits:
                self.wait()
            result = _afresh(done.result)
            self.passed |= dict.fromkeys(self.program.machinery.passed[:1], _afresh(listed))
        elif self.work > _MOST_STATEMENTS or any(c.function is function for c in self.calls):
            self.is_complete &= is_plain and self.work <= _MOST_STATEMENTS
            result = _Value(_NONE, _all(given.values()))
        else:
            done = self.run(function, given)
            result = done.result
            if is_plain and not self.shown:
                listed = next(iter(self.passed.values()), _PUBLIC)
                self.summaries[function] = done, _afresh(listed)
                done.result = _afresh(result)
        if stmt.op == "guard":
            self.shown = frozenset()
        if stmt.target:
            self.assign(stmt.target, result)

    def run(self, function: Function, given: Locals) -> _Call:
        call, outer = _Call(function, given), self.control
        self.calls.append(call)
        self.block(self.bodies[function])
        self.calls.pop()
        self.control = outer
        call.result = _joined(call.result, _Value(_NONE, _holding(call.returns_on - outer)))
        return call


def _zone(detail: Zone | tuple[Zone, bool]) -> Zone:
    return detail if isinstance(detail, Zone) else detail[0]


def _tests_for_none(x: Expr) -> bool:
    if x.op not in ("eq", "ne", "lt", "le"):
        return False
    left, right = x.args
    if x.op == "lt":
        return right.high <= 0 or left.high < 0
    if x.op == "le":
        return left.high <= 0 or right.high < 0
    return left.high < 0 or right.high < 0


def _all(values: Iterable[_Value]) -> Secrets:
    return _NONE.union(*(value.secrets for value in values))


def _holding(secrets: Secrets) -> Secrets:
    return frozenset(each for each in secrets if each.holds) if secrets else _NONE


def _name(secrets: Iterable[_Secret]) -> str:
    return min(each.what for each in secrets)


def _joined(*values: _Value) -> _Value:
    faces, facts, kept = _PUBLIC
    for value in values:
        faces, facts, kept = faces | value.faces, facts | value.facts, kept or value.kept
    return _Value(faces, facts, kept)


def _merged(ways: list[Locals]) -> Locals:
    merged = ways[0].copy() if ways else {}
    for way in ways[1:]:
        for var, value in way.items():
            old = merged.get(var)
            merged[var] = value if old is None or old is value else _joined(old, value)
    return merged


def _afresh(value: _Value) -> _Value:
    """The like from another call, which can be told without telling this one."""

    def copies(secrets: Secrets) -> Secrets:
        held = (each for each in secrets if each.holds)
        return frozenset(_Secret(each.what, (), each.is_pick, _is_luck(each)) for each in held)

    return _Value(copies(value.faces), copies(value.facts))


def _is_luck(secret: _Secret) -> bool:
    return all(root.is_luck for root in secret.roots or [secret])
