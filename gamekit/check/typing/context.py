"""What typing has at hand: the whole game, and the block or formula that is being checked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from gamekit import limits
from gamekit.check.declare.code import DeclaredRule, Powers
from gamekit.check.names import a
from gamekit.check.report import AlreadyReported, Report
from gamekit.check.resolve import Meaning, Resolution, Symbol, Unresolved
from gamekit.check.typing.shapes import A_NUMBER, A_TRUTH, NO_VALUE, named, one_of
from gamekit.check.typing.zone_values import WhichZone, ZoneValues
from gamekit.diagnostics import listing
from gamekit.model import code
from gamekit.model.checked import Definition
from gamekit.model.code import NOTHING, UNKNOWN, Expr, Local, Origin, Shape
from gamekit.model.groups import GroupType
from gamekit.model.node import Node, frozen
from gamekit.model.nouns import BOOL, NUMBER, Fact, Type, Zone
from gamekit.model.place import Place
from gamekit.model.zone_values import ZoneType
from gamekit.syntax import tree
from gamekit.syntax.mistake import Mistake

# What can be written out once for each zone that it may mean.
_FOR_EACH_ZONE = (tree.Move, tree.Do, tree.Call, tree.Attribute, tree.Is, tree.Choose)
# Rules are checked once for each zone that they are given, so a short spec can be much work.
_MOST_NODES = 5 * limits.MAX_PROGRAM_SIZE

Checking = TypeVar("Checking", bound=Callable[..., Any])
_FORMS: dict[type, Callable[..., Any]] = {}


def checks(form: type) -> Callable[[Checking], Checking]:
    """Registers `check(typer, node)` for one class of the syntax tree."""

    def register(check: Checking) -> Checking:
        _FORMS[form] = check
        return check

    return register


@frozen
class NoValue(Expr):
    """Something that cannot be used as a value, and what to tell whoever tries."""

    what: str
    help: str | None = None
    rule: DeclaredRule | None = None


def no_value(place: Place, what: str, help: str | None = None) -> NoValue:
    return NoValue(place, NO_VALUE, what, help)


# For each parameter: the rule or the zone that it is given, the choice that it holds, or what is
# known of where its cards were found.
Given = tuple[DeclaredRule | Zone | Local | Origin | None, ...]


@dataclass(eq=False)
class Instance:
    """A rule as it is checked for one `Given`."""

    declared: DeclaredRule
    given: Given
    # Its result goes straight into a secret field.
    is_secret: bool
    rule: code.Rule
    result: Shape | None
    # Set once it is finished.
    definition: Definition | None = None
    has_failed: bool = False
    is_called_early: bool = False
    # The parameters whose origin makes a difference to it.
    consulted: set[int] = field(default_factory=set)
    # The shapes that names turned out to need, once later lines had assigned to them.
    shapes: dict[Symbol, Shape] = field(default_factory=dict)
    # These are of the latest attempt. `again` if it learnt something that earlier lines needed.
    again: bool = False
    parameters: list[Expr] = field(default_factory=list)
    returns: list[code.Return] = field(default_factory=list)
    dropped_results: list[code.Call] = field(default_factory=list)


class Checker:
    def __init__(self, resolution: Resolution, report: Report) -> None:
        self.resolution, self.report = resolution, report
        self.declared, self.library = resolution.code, resolution.library
        self.nouns, self.used = resolution.nouns, resolution.code.names.used
        self.instances: dict[tuple[DeclaredRule, Given, bool], Instance] = {}
        self.versions: Counter[DeclaredRule] = Counter()
        self.work = 0
        # For an editor: what each node and name last came to. None if it has a mistake.
        self.checked: dict[Node, Any] = {}
        self.locals: dict[Symbol, Local] = {}
        self.zones = ZoneValues(self.nouns, self.library, self._finished)
        blocks, actions = self.declared.blocks, self.declared.actions.values()
        replaced = {each.usual for each in blocks}
        self.written = {
            each: code.Written(
                each.name,
                each.place,
                _is_effect(each),
                each in replaced,
                each.carrier,
                each.is_hidden,
            )
            for each in blocks
            if each.body
        }
        self.outermost = {*self.declared.rules.values(), *(each.rule for each in actions)}
        self.outermost |= {*self.declared.abilities.values()}
        # Cards that replace a rule call one another, so that is where their depth is counted.
        self.outermost |= {each.usual for each in blocks if each.carrier}

    def _finished(self, rule: code.Rule) -> Definition | None:
        found = (each for each in self.instances.values() if each.rule is rule)
        return next((each.definition for each in found if not each.is_called_early), None)


def _is_effect(rule: DeclaredRule) -> bool:
    return bool(rule.parameters) and rule.parameters[0].name == "self" and not rule.carrier


class Typer:
    """Checks one block or formula. Each way to demand a shape gives the value in that shape."""

    def __init__(self, checker: Checker, instance: Instance | None = None) -> None:
        self.checker, self.instance = checker, instance
        self.nouns, self.report = checker.nouns, checker.report
        # A name whose definition has a mistake is missing.
        self.names: dict[Symbol, Local | DeclaredRule] = {}
        # What is being checked goes straight into a secret field.
        self.is_secret = False
        # While a line is checked for each zone that a part of it may be, by that part's place.
        self.zones_meant: dict[object, Expr] = {}

    def check(self, node: Node) -> Any:
        checker = self.checker
        checker.work += 1
        checker.checked.setdefault(node)
        if checker.work > _MOST_NODES:
            self.report.add(Mistake("too-big", "the game has too much code", node.place))
            self.report.stop_if_wrong()
        if node in checker.resolution.misplaced:
            raise checker.resolution.misplaced[node]
        try:
            result = _FORMS[type(node)](self, node)
        except WhichZone as needed:
            if not isinstance(node, _FOR_EACH_ZONE):
                raise
            result = checker.zones.for_each_zone(needed.value, partial(self._with_zone, node))
        checker.checked[node] = result
        return result

    def _with_zone(self, node: Node, zone: Expr) -> Any:
        self.zones_meant[zone.place.identity] = zone
        try:
            return self.check(node)
        finally:
            del self.zones_meant[zone.place.identity]

    def written_for(self, powers: Powers) -> code.Block:
        body: code.Block = _FORMS[Powers](self, powers)
        return body

    def value(self, node: tree.Expr | Expr) -> Expr:
        value: Expr = node if isinstance(node, Expr) else self.check(node)
        return value

    def secret_value(self, node: tree.Expr, is_secret: bool) -> Expr:
        self.is_secret = is_secret
        try:
            return self.value(node)
        finally:
            self.is_secret = False

    def block(self, block: tree.Block) -> code.Block:
        checked = []
        for statement in block:
            with self.report.carrying_on():
                checked.append(self.check(statement))
        return tuple(checked)

    def me(self, place: Place) -> Expr:
        return code.Me(place, Shape(self.nouns.player))

    # --- Names

    def meaning(self, name: tree.Name) -> Meaning:
        meaning = self.checker.resolution.meanings[name]
        if isinstance(meaning, Symbol):
            if meaning not in self.names:
                raise AlreadyReported
        elif self.report.is_omitted(name.text):
            raise AlreadyReported
        elif isinstance(meaning, Unresolved):
            raise meaning.mistake()
        return meaning

    def is_local(self, name: tree.Name) -> bool:
        return isinstance(self.checker.resolution.meanings[name], Symbol)

    def is_declared(self, name: tree.Name) -> bool:
        return self.is_local(name) or name.text in self.nouns.names

    def symbol(self, name: tree.Name) -> Symbol:
        symbol = self.checker.resolution.meanings[name]
        assert isinstance(symbol, Symbol)
        return symbol

    def define(self, symbol: Symbol, shape: Shape, **more: bool) -> Local:
        local = Local(symbol.name, symbol.place, shape, symbol.is_assigned, **more)
        self.names[symbol] = self.checker.locals[symbol] = local
        return local

    def bind(self, binding: tree.Binding, *, is_chosen: bool = False) -> tuple[Local, Expr]:
        """The name of each thing, and the things before any `where`."""
        source = self.value(binding.source)
        zones = self.checker.zones.possible(source) if is_chosen else ()
        if len(zones) > 1 and any(zone.is_picked_by_place for zone in zones):
            source = self.zone(source)[0]
        things = self.collection(source)
        if binding in self.checker.resolution.misplaced:
            raise self.checker.resolution.misplaced[binding]
        shape = Shape(things.shape.type) if is_chosen else one_of(things.shape)
        return self.define(self.symbol(binding.name), shape), things

    def origin(self, value: Expr) -> Origin:
        """Where its cards were found, for a use to which that makes a difference."""
        origin = value.shape.origin
        if origin.parameter is None:
            return origin
        assert self.instance
        self.instance.consulted.add(origin.parameter)
        return Origin()

    # --- Demands

    def scalar(self, node: tree.Expr | Expr) -> Expr:
        value = self.value(node)
        if not is_single(value):
            raise self.mismatch(value, "a single value")
        return value

    def anything(self, node: tree.Expr | Expr) -> Expr:
        """A collection or a single value, fit to be kept."""
        value = self.value(node)
        return value if is_collection(value) else self.fitted(self.scalar(value), value.shape)

    def collection(self, node: tree.Expr | Expr, type: Type | None = None) -> Expr:
        value = self.value(node)
        if is_single(value, self.nouns.track):
            track = self.present(value, self.nouns.track)
            value = code.SpacesOf(value.place, Shape(self.nouns.space, several=True), track)
        if is_zone_value(value):
            value = self.checker.zones.cards(value)
        if not is_collection(value) or (type and value.shape.type not in (type, UNKNOWN)):
            raise self.mismatch(value, named(Shape(type, True)) if type else "a collection")
        if type and value.shape.type is not type:
            return code.Blank(value.place, Shape(type, several=True), value)
        return value

    def singles(self, node: tree.Expr | Expr) -> Expr:
        """A collection, but not of groups."""
        return self.ungrouped(self.collection(node))

    def ungrouped(self, value: Expr) -> Expr:
        if isinstance(value.shape.type, GroupType):
            message = f"this is {named(value.shape)}, which cannot be used here"
            help = "go through them with `for`, or pick one with `first` or `best`"
            raise Mistake("wrong-type", message, value.place, help)
        return value

    def zone(self, node: tree.Expr | Expr) -> tuple[Expr, Zone]:
        value = self.value(node)
        if not code.is_zone(value) and (type := self.checker.zones.type_for(value)):
            if value.place.identity not in self.zones_meant:
                raise WhichZone(self.checker.zones.value(value, type))
            value = self.zones_meant[value.place.identity]
        if not code.is_zone(value) or not value.shape.origin.zone:
            raise self.mismatch(value, "a zone")
        return value, value.shape.origin.zone

    def typed(self, node: tree.Expr | Expr, type: Type, *, optional: bool = False) -> Expr:
        """A value of the type. A number is in range, and is none only if `optional`."""
        value, optional = self.value(node), optional and type is NUMBER
        if type is NUMBER and is_single(value, NUMBER) and not (optional and value.shape.optional):
            number = self.any_number(value)
            may_be_large = isinstance(number, code.Arithmetic | code.Use)
            return code.InRange(value.place, A_NUMBER, number) if may_be_large else number
        if is_single(value, type):
            return value
        if isinstance(type, ZoneType) and (zones := self.checker.zones.possible(value)):
            if not zones <= set(type.zones):
                message = f"only {listing(zone.name for zone in type.zones)} can be meant here"
                raise Mistake("wrong-type", message, value.place, "put them all in the first list")
            return self.checker.zones.value(value, type)
        if is_single(value, UNKNOWN) and type is not BOOL and (optional or type is not NUMBER):
            return code.Blank(value.place, Shape(type, optional=optional), value)
        raise self.mismatch(value, a(type))

    def fitted(self, node: tree.Expr | Expr, shape: Shape) -> Expr:
        if shape.several:
            return self.collection(node, shape.type)
        return self.typed(node, shape.type, optional=shape.optional)

    def number(self, node: tree.Expr | Expr) -> Expr:
        return self.typed(node, NUMBER)

    def any_number(self, node: tree.Expr | Expr) -> Expr:
        """One that may be out of range: a sum is checked when it is kept."""
        value = self.value(node)
        if not is_single(value, NUMBER):
            raise self.mismatch(value, a(NUMBER))
        return code.Present(value.place, A_NUMBER, value) if value.shape.optional else value

    def present(self, node: tree.Expr | Expr, type: Type) -> Expr:
        """A value of the type that is not none."""
        value = self.value(node)
        if is_single(value, UNKNOWN):
            raise self.mismatch(value, a(type))
        value = self.typed(value, type)
        if type in (NUMBER, BOOL) or isinstance(value, code.Me):
            return value
        return code.Present(value.place, value.shape, value)

    def people(self, node: tree.Expr) -> Expr:
        value, player = self.value(node), self.nouns.player
        return (
            self.collection(value, player) if is_collection(value) else self.present(value, player)
        )

    def condition(self, node: tree.Expr) -> Expr:
        """After a mistake in it, what it guards is still checked, and may give a name its type."""
        with self.report.carrying_on():
            return self.typed(node, BOOL)
        return code.Constant(node.place, A_TRUTH, 0)

    # --- Messages

    def describe(self, value: Expr) -> NoValue:
        """What a message calls it, with any advice on a thing that is no value."""
        place = value.place
        if isinstance(value, NoValue):
            return value
        if isinstance(value, code.Ranking):
            help = "`by` goes inside `best`, `worst`, `leaders` or `sorted`"
            return no_value(place, "a ranking", help)
        if value.shape.type is not NOTHING:
            return no_value(place, named(value.shape))
        if not isinstance(value, code.Call):
            return no_value(place, "something that is done, and gives no value")
        call, instances = f"a call of `{value.rule.name}`", self.checker.instances.values()
        if any(each.rule is value.rule and each.definition for each in instances):
            return no_value(place, f"{call}, which gives no value", "add a `return` to it")
        help = "give the plain case a line of its own: `if n == 0: return 0`"
        return no_value(place, f"{call}, whose result is not yet known", help)

    def mismatch(self, value: Expr, wanted: str) -> Mistake:
        found = self.describe(value)
        message = f"this is {found.what}, but {wanted} is needed here"
        return Mistake(
            "wrong-type", message, value.place, found.help or self._advice(value, wanted)
        )

    def _advice(self, value: Expr, wanted: str) -> str | None:
        written, type = value.place.source, value.shape.type
        if is_collection(value):
            return {
                a(BOOL): "write `any(...)`, or `... is not empty`",
                a(NUMBER): f"to count them, write `count({written})`",
            }.get(wanted)
        if not is_single(value):
            return None
        if wanted == a(BOOL) and isinstance(value, code.Constant):
            return f"write each comparison in full: `x == {written}`"
        if wanted == a(BOOL):
            return f"compare it: `{written} != {0 if type is NUMBER else 'none'}`"
        if wanted == a(NUMBER) and type is self.nouns.space:
            return f"to go along the board, write `ahead({written}, steps)`"
        if wanted.startswith("a collection"):
            return f"a collection of this one alone is `[{written}]`"
        for fact in self.nouns.card.attributes.values() if wanted == "a card" else ():
            if isinstance(fact, Fact) and fact.type is type is not NUMBER:
                return f"pick the cards by it: `(card in zone where card.{fact.name} == {written})`"
        return None


def is_single(value: Expr, type: Type | None = None) -> bool:
    shape = value.shape
    return not shape.several and (shape.type is type if type else shape.type is not NOTHING)


def is_zone_value(value: Expr) -> bool:
    return isinstance(value.shape.type, ZoneType) and not value.shape.several


def is_collection(value: Expr) -> bool:
    return value.shape.several and not isinstance(value, code.Ranking)
