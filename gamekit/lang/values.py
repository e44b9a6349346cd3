"""What a piece of code can come to, as the compiler sees it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from gamekit.check.names import a, plural
from gamekit.ir.build import load
from gamekit.ir.nodes import Expr, Var
from gamekit.model.nouns import BOOL, Type, Zone

# The type of a bare `none` and of the items of `[]`, until use shows what they stand for.
UNKNOWN = Type("none")


@dataclass(frozen=True)
class ZoneRef:
    zone: Zone
    index: Expr

    @property
    def cards(self) -> Expr:
        return load(self.zone.region, self.index)


@dataclass(frozen=True)
class Scalar:
    type: Type
    expr: Expr
    # A number that may be none. Other types always may.
    optional: bool = False
    # Where a card was found.
    source: ZoneRef | None = None
    on_top: bool = False


Visit = Callable[[Scalar], None]


@dataclass(frozen=True)
class Collection:
    """Things in order. `each` emits one loop over them, so a `break` in the visit leaves it."""

    type: Type
    low: int
    high: int
    capacity: int
    each: Callable[[Visit], None]
    # Shortcuts, where they exist: the list that holds the things, their count, a quick test.
    stored: Expr | None = None
    size: Expr | None = None
    contains: Callable[[Expr], Expr] | None = None
    distinct: bool = False
    ascending: bool = False
    # Drawn from things that the spec lists, not from cards that lie somewhere.
    named: bool = False
    source: ZoneRef | None = None
    # It is the zone `source` itself.
    whole: bool = False


@dataclass(frozen=True)
class Ranking:
    """`x in things by key`."""

    things: Collection
    key: Callable[[Scalar], Scalar]


@dataclass(frozen=True)
class RuleRef:
    name: str


@dataclass(frozen=True)
class NoValue:
    """Something that cannot be used as a value, and what to tell whoever tries."""

    what: str
    help: str | None = None


Value = Scalar | Collection | Ranking | RuleRef | NoValue


@dataclass(frozen=True)
class Shape:
    """What a name or a rule's result holds."""

    type: Type
    several: bool = False
    optional: bool = False

    def __str__(self) -> str:
        if not self.several:
            return a(self.type)
        what = {UNKNOWN: "nothing", BOOL: "true and false"}.get(self.type)
        return f"a collection of {what or self.type.plural or plural(self.type.name)}"


@dataclass(frozen=True)
class Local:
    # None after a mistake in its definition.
    value: Value | None
    # Set if code may assign to it.
    var: Var | None = None
    definition: object = None


def shape_of(value: Scalar | Collection) -> Shape:
    if isinstance(value, Collection):
        return Shape(value.type, several=True)
    return Shape(value.type, optional=value.optional)


def describe(value: Value) -> str:
    if isinstance(value, Scalar | Collection):
        return str(shape_of(value))
    if isinstance(value, NoValue):
        return value.what
    return "a rule" if isinstance(value, RuleRef) else "a ranking"
