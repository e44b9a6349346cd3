"""What lowering has at hand: the whole game, and the function that is being written."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from gamekit import limits
from gamekit.cells import WIDEST, Layout, Region
from gamekit.diagnostics import Diagnostic
from gamekit.errors import SpecError
from gamekit.ir import build
from gamekit.ir.build import Builder, Operand, const, load, read
from gamekit.ir.calls import regions_read
from gamekit.ir.generator import MASK
from gamekit.ir.nodes import Block, Expr, Function, Stmt, Var
from gamekit.lower.ranges import constant_parameters
from gamekit.lower.values import Collection, Value, ZoneRef
from gamekit.model import code as checked
from gamekit.model.actions import ActionTable
from gamekit.model.checked import CheckedGame
from gamekit.model.node import Node
from gamekit.model.nouns import NO_NUMBER
from gamekit.model.place import Place
from gamekit.model.program import Fault, Machinery, Site

T = TypeVar("T")
Lower = TypeVar("Lower", bound=Callable[..., Any])
_FORMS: dict[type[Node], Callable[..., Any]] = {}


def lowers(form: type[Node]) -> Callable[[Lower], Lower]:
    """Registers `lower(code, node)` for one class of checked code."""

    def register(lower: Lower) -> Lower:
        _FORMS[form] = lower
        return lower

    return register


def too_large(code: str, message: str, place: Place, help: str | None = None) -> SpecError:
    """Size is the one mistake of an author's that shows only in lowering."""
    return SpecError(Diagnostic(code, message, place.span, help))


class Lowering:
    def __init__(self, game: CheckedGame) -> None:
        self.checked, self.nouns, self.layout = game, game.nouns, Layout(game.regions)
        self.machinery, self.table = Machinery(self.layout, game.nouns), ActionTable()
        self.players = 0, game.nouns.most_players - 1
        # The rules that are being lowered, outermost first, and the code of all begun so far.
        self.open: list[checked.Rule] = []
        self.written: set[checked.Written] = set()
        self.size = 0
        self.most_outcomes = 0
        self.counts_rounds = False
        # Regions that are blank between uses, so that a trial move need not put them back.
        self.scratch: set[Region] = set()
        # Code that words add to the start of a turn, and work left until all else is lowered.
        self.at_each_turn: list[Callable[[Code, Expr], None]] = []
        self.finishers: list[Callable[[], None]] = []
        self._made: dict[object, Any] = {}

    def once(self, key: object, make: Callable[[], T]) -> T:
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def helper(
        self, key: object, params: list[tuple[int, int]], write: Callable[..., Operand | None]
    ) -> Function:
        """A function of the engine's own, written the first time that it is wanted."""
        if key not in self._made:
            # It is known before it is written, since it may come to call itself.
            name = " ".join(map(_name, key)) if isinstance(key, tuple) else str(key)
            function = Function(name, tuple(Var(*each) for each in params), is_counted=False)
            self._made[key], code = function, Code(self, function.body)
            result = write(code, *map(read, function.params))
            code.emit("return", 0 if result is None else result)
        made: Function = self._made[key]
        return made

    def stream(self, name: str) -> Expr:
        streams = self.machinery.streams
        if name not in streams:
            streams[name] = self.layout.add(f"stream {name}", [0], 0, MASK, given=True)
        return load(streams[name])

    def passed(self, index: int) -> Region:
        passed = self.machinery.passed
        while len(passed) <= index:
            passed.append(self.layout.add("passed list", [()], -WIDEST, WIDEST, limits.MAX_LIST))
            self.scratch.add(passed[-1])
        return passed[index]


def _name(part: object) -> str:
    return str(getattr(part, "name", part))


class Code(Builder):
    """One function as it is lowered."""

    def __init__(
        self, game: Lowering, block: Block, me: Expr | None = None, place: Place | None = None
    ) -> None:
        super().__init__()
        self.game, self.nouns, self.machinery = game, game.nouns, game.machinery
        self.block, self.me, self.place = block, me or const(0), place
        self.locals: dict[checked.Local, Value] = {}
        # Of the names that are assigned to.
        self.variables: dict[checked.Local, Var] = {}
        # Whose zone the cards of a name or a node were found in.
        self.owners: dict[checked.Local | checked.Expr, Expr] = {}
        # For a `choose` that a `repeat` makes a pick of several: the rounds done, and how many.
        self.rounds: dict[checked.Choose, tuple[Expr, Expr]] = {}
        # For a ranking of groups: what the numbers that it ranks stand for.
        self.numbered: dict[checked.Expr, Any] = {}
        self.statement: checked.Statement | None = None
        # Emits a `return`.
        self.give: Callable[[checked.Expr | None], None] | None = None

    def emit(self, op: str, *args: Operand, **parts: Any) -> Stmt:
        self.game.size += 1
        if self.game.size > limits.MAX_PROGRAM_SIZE and self.place:
            raise too_large("too-big", "the game has too much code", self.place)
        return super().emit(op, *args, **parts)

    def event(self, kind: str, *args: Operand, detail: Any = None) -> None:
        self.emit("event", *args, detail=Site(kind, self.place, detail))

    def fault_if(
        self, test: Expr, code: str, message: str, place: Place, help: str | None = None
    ) -> None:
        if test.op != "const" or test.detail:
            with self.when(test):
                self.emit("fault", detail=Fault(code, message, place, help))

    def within(self, number: Expr, low: int, high: int, fault: Fault) -> Expr:
        if low <= number.low and number.high <= high:
            return number
        var = self.variable(number, number.low, number.high)
        with self.when(build.outside(read(var), low, high)):
            self.emit("fault", detail=fault)
        return const(low) if number.high < low or number.low > high else read(var, low, high)

    @contextmanager
    def acting_as(self, me: Expr, place: Place) -> Iterator[None]:
        outer = self.me, self.place
        self.me, self.place = me, place
        yield
        self.me, self.place = outer

    # --- Checked code

    def lower(self, node: Node) -> Any:
        return _FORMS[type(node)](self, node)

    def lines(self, block: checked.Block) -> None:
        outer = self.place, self.statement
        for statement in block:
            self.place, self.statement = statement.place, statement
            _FORMS[type(statement)](self, statement)
        self.place, self.statement = outer

    def scalar(self, node: checked.Expr) -> Expr:
        value: Expr = _FORMS[type(node)](self, node)
        return value

    def kept(self, node: checked.Expr) -> Expr:
        return self.keep(self.scalar(node))

    def amount(self, node: checked.Expr) -> tuple[Expr, Expr]:
        """A number, and what a player may be told of it: the same, or -1 if it may be a secret."""
        with self.into([]) as block:
            number = self.kept(node)
        self.block += block
        if number.low == number.high:
            return number, number
        # Any other name may hold anything.
        names, game = {n.local for n in node.walk() if isinstance(n, checked.Read)}, self.game
        is_named = names and names - game.once(
            "constant", lambda: constant_parameters(game.checked)
        )
        formula = Function("amount", (), is_counted=False)
        formula.body.extend([*block, Stmt("return", (number,))])
        is_secret = any(each.secret for each in regions_read(formula, lengths=False))
        return number, const(-1) if is_named or is_secret or self.acts(node) else number

    def collection(self, node: checked.Expr) -> Collection:
        value: Collection = _FORMS[type(node)](self, node)
        return value

    def zone(self, node: checked.Expr) -> ZoneRef:
        self.lower(node)
        found = self.found_in(node)
        assert found
        return found

    def found_in(self, node: checked.Expr) -> ZoneRef | None:
        """The zone that the cards came from, of a node that has just been lowered."""
        zone, part = node.shape.origin.zone, node
        if zone is None or not has_owner(node.shape):
            return ZoneRef(zone, const(0)) if zone else None
        while (key := part.local if isinstance(part, checked.Read) else part) not in self.owners:
            within = checked.origin_within(part)
            assert within
            part = within
        return ZoneRef(zone, self.owners[key])

    def owner(self, node: checked.Expr) -> Expr:
        found = self.found_in(node)
        return found.owner if found else const(0)

    def bind(self, local: checked.Local, value: Value, source: checked.Expr | None = None) -> None:
        self.locals[local] = value
        if source and has_owner(local.shape):
            self.owners[local] = self.owner(source)

    def acts(self, *nodes: Node | None) -> bool:
        """Whether working any of them out may change the game."""
        return any(node in self.game.checked.effects for node in nodes if node)


def has_owner(shape: checked.Shape) -> bool:
    """Whether its cards come from one of several zones of a name, so that play must tell which."""
    return shape.origin.zone is not None and len(shape.origin.zone.region.initial) > 1


def owner_variable(shape: checked.Shape) -> Var:
    assert shape.origin.zone
    return Var(0, len(shape.origin.zone.region.initial) - 1)


def variable_for(shape: checked.Shape) -> Var:
    low, high = shape.type.bounds
    capacity = limits.MAX_LIST if shape.several else None
    return Var(NO_NUMBER if shape.optional else low, high, capacity)


def blank(shape: checked.Shape) -> int:
    """None, or what stands for it in a type that has no none."""
    return NO_NUMBER if shape.optional else shape.type.blank
