"""Finds where a strategy, or the list of a player's moves, reads what that player cannot see.

Both only look at the game. So it is enough to follow which values stand for the player, a
partner, or the seat or a piece of either.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any as Compiler
from typing import NamedTuple

from gamekit.cells import Region
from gamekit.ir import build
from gamekit.ir.nodes import CALLS, EDITS, Block, Bodies, Expr, Function, Stmt, Var, jumps_away
from gamekit.ir.nodes import statements as every_statement
from gamekit.model.actions import ActionBlock
from gamekit.model.nouns import Field, Zone
from gamekit.model.place import Place
from gamekit.model.program import Program
from gamekit.syntax.mistake import Mistake


class _Whose(NamedTuple):
    # "me", "partner" (or me), "anyone" in turn, "unknown", or "nobody" for none.
    who: str
    # "player", "seat", "team", "first piece" or "piece".
    form: str = "player"
    pieces_each: int = 1


_ME, _ANYONE, _UNKNOWN, _NOBODY = map(_Whose, ("me", "anyone", "unknown", "nobody"))
_ANY_TRUTH = build.read(Var(0, 1))


class _Read(NamedTuple):
    noun: Zone | Field
    # It is sure to be hidden from the player, and not merely not known to be theirs.
    is_certain: bool


def secret_nouns(program: Program) -> dict[Region, Zone | Field]:
    nouns: list[Zone | Field] = [*program.nouns.zones, *program.nouns.fields]
    return {noun.region: noun for noun in nouns if noun.region.secret}


def ever_shown(bodies: Bodies) -> set[Zone | Field | None]:
    return {
        stmt.detail.detail
        for body in bodies.values()
        for stmt in every_statement(body)
        if stmt.op == "event" and stmt.detail.kind in ("look", "show", "reveal")
    }


class Offer(NamedTuple):
    block: ActionBlock
    # Where each of its cards is taken from. None is a list, and nobody else sees which of it.
    zones: tuple[Zone | None, ...]

    @property
    def is_unseen(self) -> bool:
        return any(zone is None or zone.region.secret for zone in self.zones)


def offers(program: Program, decision: Stmt) -> Iterator[Offer]:
    """Each kind of action that is listed."""
    menu = decision.args[1].detail
    # An action with preferences is first listed apart, and then copied to the menu.
    apart: dict[ActionBlock, tuple[Zone | None, ...]] = {}

    def within(block: Block, zones: tuple[Zone | None, ...]) -> Iterator[Offer]:
        for stmt in block:
            if stmt.op == "event" and stmt.detail.kind == "offer":
                zones = (*zones, stmt.detail.detail)
            elif stmt.op == "append" and (stmt.args[0].detail is menu or zones):
                action = program.actions.block(max(0, stmt.args[1].low))
                if stmt.args[0].detail is menu:
                    yield Offer(action, zones or apart.get(action, ()))
                elif (stmt.args[0].low, stmt.args[0].capacity) == (action.first_id, action.size):
                    apart[action] = zones
            for inner in stmt.blocks:
                yield from within(inner, zones)

    return within(decision.blocks[0], ())


def check_strategies(game: Compiler, program: Program) -> None:
    if not program.strategies or not secret_nouns(program):
        return
    lines = {
        stmt: place
        for block, place, what in game.readings
        if what == "a strategy"
        for stmt in every_statement(block)
    }
    reader = _Reader(program)
    for name, function in program.strategies.items():
        for stmt, (noun, _) in reader.reads(function.body, {function.params[0]: _ME}):
            message = f"the strategy `{name}` reads `{noun.name}`, where its player cannot see it"
            game.report.add(
                Mistake("peeking", message, lines.get(stmt) or stmt.place, _what_is_allowed(noun))
            )


def _what_is_allowed(noun: Zone | Field) -> str:
    counted = "`count(...)` of a zone is public" if isinstance(noun, Zone) else "use what is public"
    if noun.seen_by == "nobody":
        return f"nobody sees it; {counted}"
    whose = "`me` and of `p in team_of(me)`" if noun.seen_by == "team" else "`me`"
    return f"it may read only that of {whose}; otherwise {counted}"


def check_listings(game: Compiler, program: Program, bodies: Bodies) -> None:
    if not secret_nouns(program):
        return
    shown = ever_shown(bodies)
    decisions = [s for body in bodies.values() for s in every_statement(body) if s.op == "decide"]
    reader, found = _Reader(program), dict[object, tuple[Place, str]]()
    for decision in decisions:
        asked = dict.fromkeys(decision.args[0].reads, _ME)
        for stmt, (noun, is_certain) in reader.reads(decision.blocks[0], asked):
            # To choose from a zone is to be shown it.
            is_offered = any(noun in offer.zones for offer in offers(program, decision))
            is_browsed = is_offered and stmt.op in ("each", "assign") and stmt.args[0].op == "load"
            if is_certain and stmt.place and noun not in shown and not is_browsed:
                found.setdefault(stmt.place.identity, (stmt.place, noun.name))
    for place, name in found.values():
        game.report.warn(
            "telling-choice",
            f"what is offered here depends on `{name}`, where the player who chooses cannot see it",
            place,
            "let the move be tried and fail, or `reveal` what it depends on",
        )


class _Reader:
    def __init__(self, program: Program) -> None:
        self.machinery, self.teams = program.machinery, program.nouns.teams
        self.nouns, self.most_players = secret_nouns(program), program.nouns.most_players
        self.passed: dict[Region, _Whose] = {}
        self.called: dict[object, tuple[_Whose, _Whose, list[_Read]]] = {}
        self.open: list[object] = []
        self.is_circular = False

    def reads(self, block: Block, given: dict[Var, _Whose]) -> list[tuple[Stmt, _Read]]:
        return list(_Walk(self, block, given).found)

    def call(self, function: Function, args: tuple[_Whose, ...]) -> tuple[_Whose, list[_Read]]:
        key = function, args, tuple(self.passed.items())
        if key not in self.called:
            self.called[key] = _UNKNOWN, _UNKNOWN, []
            self.open.append(key)
            walk = _Walk(self, function.body, dict(zip(function.params, args, strict=True)))
            self.called[key] = walk.result, walk.listed, [read for _, read in walk.found]
            self.open.pop()
            if not self.open and self.is_circular:
                # What was found while this was unfinished lacks what this reads.
                self.called, self.is_circular = {key: self.called[key]}, False
        self.is_circular |= key in self.open
        result, listed, reads = self.called[key]
        self.passed = {each: listed for each in self.machinery.passed[:1] if listed != _NOBODY}
        return result, reads

    def may_see(self, noun: Zone | Field, owner: _Whose) -> bool:
        if noun.seen_by == "nobody":
            return False
        each = len(noun.region.initial) // self.most_players
        form = "seat" if noun.scope == "seat" else "piece" if each > 1 else "player"
        allowed = ("me", "partner") if noun.seen_by == "team" else ("me",)
        return owner == _NOBODY or (owner.who in allowed and owner[1:] == (form, each))


class _Walk:
    """Goes through a block until what each local can stand for has stopped widening."""

    def __init__(self, reader: _Reader, block: Block, given: dict[Var, _Whose]) -> None:
        self.reader, self.locals = reader, given
        self.result = self.listed = _NOBODY
        self.found: dict[tuple[Stmt, _Read], None] = {}
        # Each local's last assignment and when it was, so that a test can be traced back.
        self.sources: dict[Var, tuple[int, Expr | None]] = {}
        self.assigned: list[Var] = []
        self.clock, self.widened, passed = 0, True, reader.passed.copy()
        while self.widened:
            self.widened, reader.passed = False, passed.copy()
            self.block(block, {})

    def assign(self, var: Var, whose: _Whose, source: Expr | None = None) -> None:
        old = self.locals.get(var)
        self.locals[var] = new = whose if old is None else _either(old, whose)
        self.widened |= old is not None and old != new
        self.clock += 1
        self.sources[var] = self.clock, source
        self.assigned.append(var)

    def block(self, block: Block, proved: dict[Var, _Whose]) -> None:
        for stmt in block:
            op, self.stmt = stmt.op, stmt
            # `[]` is a range with nothing in it.
            if op == "event" or (op == "range" and stmt.args[1].high <= stmt.args[0].low):
                continue
            args = [self.whose(arg, proved) for arg in stmt.args]
            if op == "if":
                self.branch(stmt, proved)
                continue
            if op in CALLS:
                result, reads = self.reader.call(stmt.detail, tuple(args))
                self.found |= {(stmt, read): None for read in reads}
                args = [result]
            elif op == "return":
                self.result = _either(self.result, args[0])
                for region in self.reader.machinery.passed[:1]:
                    self.listed = _either(self.listed, self.reader.passed.get(region, _NOBODY))
            elif op == "store":
                self.reader.passed[stmt.detail] = args[1]
            elif op in EDITS and op not in ("remove", "sort") and stmt.args[0].op == "var":
                self.assign(stmt.args[0].detail, args[-1])
            if stmt.target:
                source = stmt.args[0] if op == "assign" else None
                self.assign(stmt.target, _ANYONE if op == "range" else args[0], source)
                # A proof is of the value that the local had then.
                proved.pop(stmt.target, None)
            for inner in stmt.blocks:
                # A later round, and what follows the loop, meet whatever a round has assigned.
                changed = {each.target for each in every_statement(inner) if each.target}
                self.forget(changed, proved)
                self.block(inner, proved.copy())
                self.forget(changed, proved)

    def branch(self, stmt: Stmt, proved: dict[Var, _Whose]) -> None:
        test = stmt.args[0]
        proofs = [self.proof(test, holds, proved) for holds in (True, False)]
        flag = test.args[0] if test.op == "not" else test
        changed, narrowed = set[Var](), None
        for inner, proof in zip(stmt.blocks, proofs, strict=True):
            first = len(self.assigned)
            self.block(inner, proved | proof)
            changed.update(self.assigned[first:])
            if flag.op == "var" and flag.detail in changed and not stmt.blocks[1]:
                narrowed = self.sources[flag.detail][1]
            else:
                self.forget(self.assigned[first:], {})
        if narrowed:
            # This is how `a and b`, or `a or b`, is lowered when `b` takes several statements.
            both = Expr("and" if flag is test else "or", (_ANY_TRUTH, narrowed), None, 0, 1)
            self.sources[flag.detail] = self.sources[flag.detail][0], both
        for inner, other in zip(stmt.blocks, proofs[::-1], strict=True):
            if jumps_away(inner):
                proved |= other
        for var in changed:
            proved.pop(var, None)
            if not (narrowed and var is flag.detail):
                self.sources[var] = self.sources[var][0], None

    def forget(self, changed: Iterable[Var], proved: dict[Var, _Whose]) -> None:
        """These may have been assigned, so nothing is known of how they came about."""
        self.clock += 1
        for var in changed:
            self.sources[var] = self.clock, None
            proved.pop(var, None)

    def whose(self, x: Expr, proved: dict[Var, _Whose], counted: bool = False) -> _Whose:
        op, reader = x.op, self.reader
        if op == "var":
            return proved.get(x.detail) or self.locals.get(x.detail, _UNKNOWN)
        if op == "const" or x.capacity == 0:
            return _NOBODY if x.high < 0 or x.capacity == 0 else _UNKNOWN
        first = self.whose(x.args[0], proved, op == "length")
        if op in ("and", "or", "select"):
            sides = zip(x.args[1:], (op != "or", False), strict=False)
            results = [
                self.whose(arg, proved | self.proof(x.args[0], holds, proved))
                for arg, holds in sides
            ]
            return _either(*results) if op == "select" else _UNKNOWN
        for arg in x.args[1:]:
            self.whose(arg, proved)
        if op == "load":
            noun = reader.nouns.get(x.detail)
            if noun and not counted and not reader.may_see(noun, first):
                is_certain = noun.seen_by == "nobody" or first.who == "anyone"
                self.found[self.stmt, _Read(noun, is_certain)] = None
            if x.detail is reader.machinery.seat and first.form == "player":
                return first._replace(form="seat")
            if x.detail is reader.machinery.asked:
                return _ME
            return reader.passed.get(x.detail, _UNKNOWN)
        return first if op in ("item", "top") else self.computed(x, first)

    def computed(self, x: Expr, first: _Whose) -> _Whose:
        if first.who in ("unknown", "nobody") or len(x.args) != 2:
            return _UNKNOWN
        low, high = x.args[1].low, x.args[1].high
        if first.form == "player" and low == high:
            if x.op == "mul":
                return _Whose(first.who, "first piece", low)
            if x.op == "mod" and low == self.reader.teams:
                return _Whose(first.who, "team")
        if first.form == "team" and x.op == "add" and low == high == 1:
            return _Whose(first.who, "team number")
        if first.form == "first piece" and x.op == "add" and 0 <= low <= high < first.pieces_each:
            return first._replace(form="piece")
        return _UNKNOWN

    def copies(self, x: Expr) -> list[Expr]:
        """The expression, then what it was assigned from, for as long as that is unchanged."""
        chain = [x]
        while x.op == "var":
            when, source = self.sources.get(x.detail, (0, None))
            if not source or any(self.sources.get(v, (0,))[0] >= when for v in source.reads):
                break
            chain.append(x := source)
        return chain

    def proof(self, test: Expr, holds: bool, proved: dict[Var, _Whose]) -> dict[Var, _Whose]:
        """What a test shows of locals, if it comes out so."""
        test = self.copies(test)[-1]
        if test.op == "not":
            return self.proof(test.args[0], not holds, proved)
        if test.op == ("and" if holds else "or"):
            return self.proof(test.args[0], holds, proved) | self.proof(test.args[1], holds, proved)
        if test.op != ("eq" if holds else "ne"):
            return {}
        found: dict[Var, _Whose] = {}
        for tested, other in (test.args, test.args[::-1]):
            like, made = self.whose(other, proved), self.copies(tested)[-1]
            if like.form == "team number" and made.op == "add" and made.args[1].detail == 1:
                like, made = like._replace(form="team"), made.args[0]
            if like.who == "anyone":
                continue
            if made.op in ("mod", "div") and made.args[1].op == "const":
                size, tested = made.args[1].detail, made.args[0]
                if made.op == "div" and like.form == "player":
                    like = _Whose(like.who, "piece", size)
                elif like.form == "team" and size == self.reader.teams and made.op == "mod":
                    like = _Whose("partner")
                else:
                    like = _UNKNOWN
            for each in self.copies(tested):
                if each.op == "var" and self.whose(each, proved).who in ("anyone", "unknown"):
                    found[each.detail] = like
        return found


def _either(one: _Whose, other: _Whose) -> _Whose:
    if one == other or _NOBODY in (one, other):
        return other if one == _NOBODY else one
    if {one.who, other.who} == {"me", "partner"} and one[1:] == other[1:]:
        return one._replace(who="partner")
    return _UNKNOWN
