"""The secrets in play at one point of the rules, and how an expression or event changes them."""

from __future__ import annotations

from dataclasses import dataclass, field

from gamekit.cells import Region
from gamekit.ir.nodes import Expr, Function, Stmt, Var
from gamekit.lang.secret_reads import secret_nouns
from gamekit.lang.secret_values import (
    ANYONE,
    PUBLIC,
    UNSEEN_ACTION,
    Kind,
    Ledger,
    Locals,
    Owners,
    Secrets,
    Sight,
    Value,
    all_secrets,
    emptiness_test,
)
from gamekit.model.nouns import Field, Zone
from gamekit.model.place import Place
from gamekit.model.program import Program

# Everyone learns all the arguments of these.
_PUBLIC_EVENTS = frozenset({"move_all", "shuffle", "swap", "roll", "seats", "eliminate", "reverse"})
# For each event that has an audience, which of its arguments that is.
_AUDIENCES = {"say": 0, "reveal": 3, "look": 1, "show": 1}

# Where one way through the rules has got to: its locals, what is hidden, and what is shown.
Way = tuple[Locals, Secrets, frozenset[Sight]]


@dataclass(slots=True)
class Call:
    function: Function
    locals: Locals
    # Which of its values were secret, to tell when a rule calls itself with nothing new.
    signature: object
    result: Value = PUBLIC
    listed: Value = PUBLIC
    waits: bool = False
    leaves: bool = False
    is_repeated: bool = False
    assigned: list[Var] = field(default_factory=list)
    # How many assignments came before each local's first, and before each loop.
    ages: dict[Var | Stmt, int] = field(default_factory=dict)
    at_breaks: list[Way] = field(default_factory=list)
    at_returns: list[Way] = field(default_factory=list)
    # Secrets that decide whether the rest of the loop, of the rule, or of the turn runs at all.
    breaks_on: Secrets = 0
    returns_on: Secrets = 0
    leaves_on: Secrets = 0


class Point:
    def __init__(self, program: Program, is_wary: bool) -> None:
        """Where a miss would be a leak, it is wary: it counts no secret as ever told."""
        self.program, self.machinery, self.is_wary = program, program.machinery, is_wary
        self.nouns, self.ledger = secret_nouns(program), Ledger()
        self.calls: list[Call] = []
        self.place: Place | None = None
        # The secrets that decide whether the present statement runs.
        self.control: Secrets = 0
        # Conditions, and those that play has given away by what it did on either side of them.
        self.tests: Secrets = 0
        self.betrayed: Secrets = 0
        self.shown: frozenset[Sight] = frozenset()
        self.owners = Owners(program.machinery)
        self.taken_from: Zone | None = None
        self.passed: dict[Region, Value] = dict.fromkeys(program.machinery.passed, PUBLIC)
        self.is_sealed = False
        self.kept: dict[object, tuple[Place, str]] = {}
        self.covert: set[Field] = set()

    # --- Expressions

    def value(self, x: Expr) -> Value:
        op = x.op
        if op == "const":
            return PUBLIC
        if op == "var":
            return self.read(x.detail)
        if op == "load":
            return self._loaded(x, top=False)
        if op in ("top", "length") and x.args[0].op == "load":
            whole = self._loaded(x.args[0], top=True, counted=op == "length")
            return whole if op == "top" else Value(0, whole.facts)
        parts = [self.value(arg) for arg in x.args]
        if parts.count(PUBLIC) == len(parts):
            return PUBLIC
        if op in ("item", "top"):
            which = Value(0, parts[0].facts | all_secrets(parts[1:]))
            return self.ledger.one_of(parts[0].faces).joined(which)
        if op == "select":
            either = parts[1].joined(parts[2])
            return Value(either.faces, either.facts | parts[0].secrets)
        if op in ("eq", "ne") and self._names_an_open_action(x, all_secrets(parts)):
            return PUBLIC
        if op == "length" or emptiness_test(x):
            return Value(0, parts[0].facts | parts[-1].facts)
        return Value(0, all_secrets(parts))

    def _loaded(self, x: Expr, top: bool, counted: bool = False) -> Value:
        index, noun = self.value(x.args[0]).secrets, self.nouns.get(x.detail)
        if x.detail is self.machinery.pending and self.is_sealed:
            return Value(self.ledger.new(Kind("a secret answer that waits its turn")))
        if x.detail in self.passed:
            return self.passed[x.detail]
        if not noun or counted or self.owners.is_shown(self.shown, noun, x.args[0], top):
            return Value(0, index)
        found = self.ledger.new(Kind(f"the secret `{noun.name}`"))
        return Value(found, index) if isinstance(noun, Zone) else Value(0, found | index)

    def _names_an_open_action(self, x: Expr, secrets: Secrets) -> bool:
        """Everyone can tell whether an answer was `pass`, though not which secret one it was."""
        named = next((arg.detail for arg in x.args if arg.op == "const"), None)
        if named is None or secrets & ~self.ledger.of_sort["action"]:
            return False
        keys, blocks = self.program.nouns.action.keys, self.program.actions.blocks
        names = keys[named : named + 1] if named >= 0 else ()
        return all(block.seen_by == "everyone" for block in blocks if block.name in names)

    def read(self, var: Var) -> Value:
        call = self.calls[-1]
        value = call.locals.get(var, PUBLIC)
        if value.kept:
            is_own = var.place and var.place is not call.function.place
            self.report_kept(var.place if is_own else self.place, value.kept)
            return value._replace(kept=None)
        return value

    def report_kept(self, place: Place | None, what: str) -> None:
        if place:
            # One for each line: a loop's list and its variable are the same slip.
            self.kept.setdefault((place.span.source, place.span.line), (place, what))

    def settled(self, x: Expr) -> Value:
        """The value with a secret of its own if it is new, so that it can be told by itself."""
        value = self.value(x)
        if not value.facts or (x.args[0] if x.op == "not" else x).op == "var":
            return value
        return Value(value.faces, self.ledger.derived(value.facts))

    # --- Events

    def deciding(self, control: Secrets) -> Secrets:
        """Just the ways that play went, without the values that were tested to find them."""
        return control & (self.tests | self.ledger.of_sort["action"] | UNSEEN_ACTION)

    def tell(self, secrets: Secrets) -> None:
        """Everyone sees these, and so that play has come this way."""
        if not self.is_wary:
            # Secret actions are written to look alike, so what one does is no sign of which it is.
            self.ledger.tell(secrets | self.control & ~self.ledger.of_sort["action"])
            self.betrayed |= self.control & self.tests

    def event(self, stmt: Stmt) -> None:
        kind, noun, args = stmt.detail.kind, stmt.detail.detail, stmt.args
        values = [self.value(arg) for arg in args]
        told = all_secrets(values)
        if kind == "set" and noun.region.secret:
            if self.control or values[0].secrets & self.ledger.hidden:
                self.covert.add(noun)
            if self.control or told & self.ledger.hidden:
                self.hide(noun)
        elif kind in ("take", "put"):
            self._move(kind, noun[0] if kind == "put" else noun, values[0], values[1])
        elif kind == "set" or kind in _PUBLIC_EVENTS:
            self.tell(told)
            if kind == "seats":
                self.shown = frozenset(s for s in self.shown if s.noun.scope != "seat")
            elif self.shown and kind in ("move_all", "swap", "shuffle"):
                self._mix(stmt, (noun,) if kind == "shuffle" else noun[:2])
        elif kind in _AUDIENCES and args[_AUDIENCES[kind]].high < 0:
            self.tell(told)
            is_top = kind == "reveal" and args[2].low > 0
            if not self.is_wary and (is_top or kind in ("look", "show")):
                self.shown |= {Sight(noun, self.owners.of(args[0]), is_top)}

    def _move(self, kind: str, zone: Zone, owner: Value, card: Value) -> None:
        self.tell(owner.secrets if zone.region.secret else owner.secrets | card.secrets)
        self.hide(zone, whole=False)
        if kind == "take":
            self.taken_from = zone
        elif card.secrets & self.ledger.hidden:
            self.hide(zone)
            self.hide(self.taken_from)

    def _mix(self, stmt: Stmt, zones: tuple[Zone, ...]) -> None:
        # Looking at a pile refills it if it is empty, which one with a known top is not.
        if stmt.place is not zones[-1].place:
            for zone in zones:
                self.hide(zone, whole=all(each.region.secret for each in zones))

    def hide(self, noun: Zone | Field | None, *, whole: bool = True, top: bool = True) -> None:
        """What was shown of it is no longer known."""
        if self.shown:
            self.shown -= {s for s in self.shown if s.noun is noun and (top if s.is_top else whole)}

    # --- Ways that part and meet

    def way(self) -> Way:
        return self.calls[-1].locals, self.ledger.hidden, self.shown

    def meet(self, ways: list[Way]) -> None:
        """A secret is out only if it is on every way. The locals are left to the caller."""
        if not ways:
            return
        _, hidden, shown = ways[0]
        for _, other_hidden, other_shown in ways[1:]:
            hidden |= other_hidden
            if shown is not other_shown:
                # A loop that shows what each player has passes over those who are out.
                shown = shown & other_shown | {s for s in shown ^ other_shown if s.owner == ANYONE}
        self.ledger.hidden, self.shown = hidden, shown
        self.ledger.tell(self.betrayed)
