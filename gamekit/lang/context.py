"""What lowering has at hand: the whole game being compiled, and the function being written."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from gamekit import limits
from gamekit.cells import WIDEST, Layout, Region
from gamekit.check.names import Names, a, check_name
from gamekit.check.report import AlreadyReported, Report
from gamekit.ir import build
from gamekit.ir.build import Builder, Operand, const, load, read
from gamekit.ir.generator import MASK
from gamekit.ir.nodes import Block, Expr, Function, Stmt, Var
from gamekit.lang.parser import Node
from gamekit.lang.values import (
    UNKNOWN,
    Collection,
    Local,
    NoValue,
    Ranking,
    RuleRef,
    Scalar,
    Shape,
    Value,
    ZoneRef,
    describe,
)
from gamekit.model.actions import ActionTable
from gamekit.model.nouns import BOOL, NO_NUMBER, NUMBER, Fact, Nouns, Type
from gamekit.model.place import Place
from gamekit.model.program import Fault, Machinery, Site
from gamekit.syntax.mistake import Mistake

if TYPE_CHECKING:
    from gamekit.lang.actions import Actions
    from gamekit.lang.endings import Endings
    from gamekit.lang.following import Effects
    from gamekit.lang.rules import Rules

Lowering = TypeVar("Lowering", bound=Callable[..., Any])

# How each kind of Node is lowered, and each word of the library with its usage.
FORMS: dict[str, Callable[..., Any]] = {}
WORDS: dict[str, tuple[Callable[..., Value], str]] = {}


def form(kind: str) -> Callable[[Lowering], Lowering]:
    """Registers `lower(code, node, *node.parts)` for a rule of the grammar."""

    def register(lower: Lowering) -> Lowering:
        FORMS[kind] = lower
        return lower

    return register


def word(usage: str) -> Callable[[Lowering], Lowering]:
    """Registers `lower(code, node, *arguments)` as a word of the library."""

    def register(lower: Lowering) -> Lowering:
        WORDS[usage.split("(")[0]] = lower, usage
        return lower

    return register


@dataclass(eq=False)
class Compiler:
    nouns: Nouns
    names: Names
    layout: Layout
    machinery: Machinery
    report: Report
    table: ActionTable = field(default_factory=ActionTable)
    rules: Rules = field(init=False)
    actions: Actions = field(init=False)
    endings: Endings = field(init=False)
    effects: Effects = field(init=False)
    # Code that must change nothing, with its place and what it is.
    readings: list[tuple[Block, Place, str]] = field(default_factory=list)
    # Lines that call a rule and make no use of what it gives.
    results_dropped: list[tuple[Place, Any]] = field(default_factory=list)
    helpers: dict[object, Function] = field(default_factory=dict)
    failed_helpers: set[Function] = field(default_factory=set)
    made: dict[object, Any] = field(default_factory=dict)
    # The local that each loop over `players_from` sets first.
    sitters: set[Var] = field(default_factory=set)
    size: int = 0
    most_outcomes: int = 0
    counts_rounds: bool = False

    def once(self, key: object, make: Callable[[], Any]) -> Any:
        if key not in self.made:
            self.made[key] = make()
        return self.made[key]

    def helper(
        self, key: object, params: list[tuple[int, int]], write: Callable[..., Operand | None]
    ) -> Function:
        """A function of the engine's own, written the first time that it is wanted."""
        if key not in self.helpers:
            # It is known before it is written, since it may come to call itself.
            function = self.helpers[key] = Function(str(key), tuple(Var(*b) for b in params))
            code, failures = Code(self, function.body), self.report.failures
            with self.report.carrying_on():
                result = write(code, *map(read, function.params))
                code.emit("return", 0 if result is None else result)
            if self.report.failures > failures:
                self.failed_helpers.add(function)
        return self.helpers[key]

    def stream(self, name: str) -> Expr:
        streams = self.machinery.streams
        if name not in streams:
            streams[name] = self.layout.add(f"stream {name}", [0], 0, MASK, given=True)
        return load(streams[name])

    def passed(self, index: int) -> Region:
        passed = self.machinery.passed
        while len(passed) <= index:
            passed.append(self.layout.add("passed list", [()], -WIDEST, WIDEST, limits.MAX_LIST))
        return passed[index]


class Code(Builder):
    """One function as it is lowered: its names, and typed ways to lower a Node."""

    def __init__(self, game: Compiler, block: Block) -> None:
        super().__init__()
        self.game = game
        self.nouns = game.nouns
        self.machinery = game.machinery
        self.block = block
        self.locals: dict[str, Local] = {}
        self.forgotten: set[str] = set()
        self.loops = 0
        # The rule being lowered, if this is one.
        self.rule: Any = None
        # A roll or a choice goes straight into a secret field, so the log must not tell it.
        self.secretly = False

    def emit(self, op: str, *args: Operand, **parts: Any) -> Stmt:
        self.game.size += 1
        if self.game.size > limits.MAX_PROGRAM_SIZE and self.place:
            self.game.report.add(Mistake("too-big", "the game has too much code", self.place))
            self.game.report.stop_if_wrong()
        return super().emit(op, *args, **parts)

    def event(self, kind: str, *args: Operand, detail: Any = None) -> None:
        self.emit("event", *args, detail=Site(kind, self.place, detail))

    def fault_if(
        self, test: Expr, code: str, message: str, place: Place, help: str | None = None
    ) -> None:
        if test.op != "const" or test.detail:
            with self.when(test):
                self.emit("fault", detail=Fault(code, message, place, help))

    @contextmanager
    def scope(self, start: dict[str, Local] | None = None) -> Iterator[None]:
        outer = self.locals
        self.locals = dict(outer if start is None else start)
        try:
            yield
        finally:
            self.forgotten.update(self.locals)
            self.locals = outer

    @contextmanager
    def reading(self, place: Place, what: str) -> Iterator[None]:
        """What is lowered here may look at the game, but not change it."""
        with self.into([]) as block:
            yield
        self.game.readings.append((block, place, what))
        self.block += block

    def bind(self, name: Node, value: Value | None) -> None:
        check_name(name.word, name.place)
        self.locals[name.word] = Local(value)

    @property
    def me(self) -> Expr:
        me = self.locals["me"].value
        assert isinstance(me, Scalar)
        return me.expr

    def value(self, node: Node) -> Value:
        if doubted := self.game.report.doubts.names:
            name = node.parts[1].word[1:] if node.kind == "attribute" else node.word
            if name in doubted and (node.kind == "attribute" or name not in self.locals):
                raise AlreadyReported
        value: Value = FORMS[node.kind](self, node, *node.parts)
        return value

    def steady(self, value: Value, *later: Node | None) -> Any:
        """A single value, kept safe from whatever the later code changes."""
        if isinstance(value, Scalar) and any(node and node.acts for node in later):
            return replace(value, expr=self.keep(value.expr))
        return value

    def mismatch(self, node: Node, value: Value, wanted: object) -> Mistake:
        help = value.help if isinstance(value, NoValue) else None
        if isinstance(value, Ranking):
            help = "`by` goes inside `best`, `worst`, `leaders` or `sorted`"
        elif isinstance(value, RuleRef):
            help = f"to run the rule, write `{node.place.source}()`"
        elif wanted == a(BOOL) and isinstance(value, Collection):
            help = "write `any(...)`, or `... is not empty`"
        elif wanted == a(BOOL) and isinstance(value, Scalar) and value.expr.op == "const":
            help = f"write each comparison in full: `x == {node.place.source}`"
        elif (
            wanted == "a card"
            and isinstance(value, Scalar)
            and (fact := self._card_fact(value.type))
        ):
            help = (
                f"pick the cards by it: `(card in zone where card.{fact} == {node.place.source})`"
            )
        elif wanted == a(BOOL) and isinstance(value, Scalar):
            help = f"compare it: `{node.place.source} != {0 if value.type is NUMBER else 'none'}`"
        elif wanted == a(NUMBER) and isinstance(value, Scalar) and value.type is self.nouns.space:
            help = f"to go along the board, write `ahead({node.place.source}, steps)`"
        elif wanted == a(NUMBER) and isinstance(value, Collection):
            help = f"to count them, write `count({node.place.source})`"
        elif str(wanted).startswith("a collection") and isinstance(value, Scalar):
            help = f"a collection of this one alone is `[{node.place.source}]`"
        message = f"this is {describe(value)}, but {wanted} is needed here"
        return Mistake("wrong-type", message, node.place, help)

    def _card_fact(self, type: Type) -> str | None:
        facts = self.nouns.card.attributes.values()
        return next(
            (f.name for f in facts if isinstance(f, Fact) and f.type is type is not NUMBER), None
        )

    def scalar(self, node: Node, value: Value | None = None) -> Scalar:
        value = value or self.value(node)
        if not isinstance(value, Scalar):
            raise self.mismatch(node, value, "a single value")
        return value

    def collection(
        self, node: Node, type: Type | None = None, value: Value | None = None
    ) -> Collection:
        value = value or self.value(node)
        if isinstance(value, Scalar) and value.type is self.nouns.track:
            value = FORMS["track spaces"](self, node, value)
        if not isinstance(value, Collection) or (type and value.type not in (type, UNKNOWN)):
            raise self.mismatch(node, value, Shape(type, True) if type else "a collection")
        return value

    def zone(self, node: Node, value: Value | None = None) -> ZoneRef:
        value = value or self.value(node)
        if not (isinstance(value, Collection) and value.whole and value.source):
            raise self.mismatch(node, value, "a zone")
        return value.source

    def typed(
        self, node: Node, type: Type, value: Value | None = None, *, optional: bool = False
    ) -> Expr:
        """A value of the type. A number is in range, and is none only if `optional`."""
        value = value or self.value(node)
        if isinstance(value, Scalar):
            if value.type is UNKNOWN and type is not BOOL and (optional or type is not NUMBER):
                return const(NO_NUMBER) if type is NUMBER else value.expr
            if value.type is NUMBER is type and not (optional and value.optional):
                return self.in_range(self.wide_number(node, value), node.place)
            if value.type is type:
                return value.expr
        raise self.mismatch(node, value, a(type))

    def number(self, node: Node, value: Value | None = None) -> Expr:
        return self.typed(node, NUMBER, value)

    def truth(self, node: Node) -> Expr:
        return self.typed(node, BOOL)

    def condition(self, node: Node) -> Expr:
        """After a mistake in it, what it guards is still checked, and may give a name its type."""
        with self.game.report.carrying_on():
            return self.truth(node)
        return read(Var(0, 1))

    def wide_number(self, node: Node, value: Value | None = None) -> Expr:
        """A number that may be a little out of range: sums are checked when they are kept."""
        value = value or self.value(node)
        if not isinstance(value, Scalar) or value.type is not NUMBER:
            raise self.mismatch(node, value, a(NUMBER))
        return self._not_none(value.expr, NO_NUMBER, node) if value.optional else value.expr

    def in_range(self, number: Expr, place: Place) -> Expr:
        most = limits.MAX_NUMBER
        message = f"this comes to more than {most:,}, or less than minus that"
        return self.within(number, -most, most, Fault("overflow", message, place))

    def within(self, number: Expr, low: int, high: int, fault: Fault) -> Expr:
        if low <= number.low and number.high <= high:
            return number
        var = self.variable(number, number.low, number.high)
        with self.when(build.outside(read(var), low, high)):
            self.emit("fault", detail=fault)
        return const(low) if number.high < low or number.low > high else read(var, low, high)

    def present(self, node: Node, type: Type, value: Value | None = None) -> Expr:
        """A value of the type that is not none."""
        value = value or self.value(node)
        if isinstance(value, Scalar) and value.type is UNKNOWN:
            raise self.mismatch(node, value, a(type))
        found = self.typed(node, type, value)
        return found if type is NUMBER else self._not_none(found, -1, node)

    def _not_none(self, x: Expr, none: int, node: Node) -> Expr:
        written = node.place.source
        help = f"test it first: `if {written} != none:`" if len(written) < 40 else None
        fault = Fault("is-none", "this is none, so it cannot be used here", node.place, help)
        return self.within(x, -limits.MAX_NUMBER if none == NO_NUMBER else 0, WIDEST, fault)

    def knows(self, name: str) -> bool:
        return name in self.locals or name in self.nouns.names

    def named(self, name: str) -> Value | None:
        local = self.locals.get(name)
        if local and local.value is None:
            raise AlreadyReported
        return local.value if local else None
