"""Checked code: every name is resolved, every value has its shape, and every check is written out.

Parts are worked out in the order of their fields. A collection is worked out thing by thing as it
is gone through, unless it is kept in a name, passed to a rule or given back by one.
"""

from __future__ import annotations

from collections.abc import Iterator

from gamekit.model.node import Node, frozen
from gamekit.model.nouns import Fact, Field, Pieces, Zone
from gamekit.model.place import Place
from gamekit.model.shapes import NOTHING as NOTHING
from gamekit.model.shapes import UNKNOWN as UNKNOWN
from gamekit.model.shapes import Local as Local
from gamekit.model.shapes import Origin as Origin
from gamekit.model.shapes import Shape as Shape
from gamekit.model.words import Word


@frozen
class Written:
    """A rule, action, effect or hook that has code, as `call` events give it."""

    name: str
    place: Place
    # It is the `do` of a card, a space or a kind, or a hook on one.
    is_effect: bool
    # Other code stands in its place, so it runs only if that calls `as_usual`.
    is_replaced: bool
    # The label of the card whose hook it is, and whether that acts from a hidden zone.
    carrier: str = ""
    is_hidden: bool = False

    @property
    def is_hook(self) -> bool:
        """Such as `after go`."""
        return " " in self.name


@frozen
class Rule:
    """What a call names. `CheckedGame.rules` has its definition.

    One written rule is checked once for each zone, rule and origin that makes a difference to it.
    """

    name: str
    place: Place
    # None if it has no code of the author's, like one that only runs hooks round another.
    written: Written | None
    # False for a hook, and for a layer under one: an author counts them all as one call.
    is_counted: bool


# --- Values


@frozen
class Expr(Node):
    shape: Shape


@frozen
class Constant(Expr):
    """One that names a player who is not playing, or their piece, is none."""

    value: int


class Me(Expr):
    pass


@frozen
class Read(Expr):
    local: Local


@frozen
class Members(Expr):
    """A deck, or a plural."""

    values: tuple[int, ...]


@frozen
class PiecesOf(Expr):
    pieces: Pieces
    # None for those of all who play.
    owner: Expr | None


@frozen
class ZoneOf(Expr):
    zone: Zone
    owner: Expr | None


@frozen
class FieldOf(Expr):
    field: Field
    owner: Expr | None
    # Without one, a field that has `for_each` is the collection of its values.
    key: Expr | None = None


@frozen
class FactOf(Expr):
    fact: Fact
    owner: Expr
    key: Expr | None = None


@frozen
class Unary(Expr):
    value: Expr


class Top(Unary):
    """Of a zone."""


class Present(Unary):
    """The value, or a fault if it is none."""


class InRange(Unary):
    """The number, or a fault if it lies beyond the limit on numbers."""


class Blank(Unary):
    """A `none` or a `[]` of no type, as one of this shape."""


class SpacesOf(Unary):
    """Of a track."""


class IsEmpty(Unary):
    pass


class Not(Unary):
    pass


@frozen
class IsAmong(Unary):
    """A test of kind."""

    members: tuple[int, ...]


@frozen
class Binary(Expr):
    left: Expr
    sign: str
    right: Expr


class Arithmetic(Binary):
    """`+ - * / %` on numbers. Only `InRange` checks the size of a result."""


class Compare(Binary):
    """`== != < <= > >=` on two single values of one type."""


class SameThings(Binary):
    """`==` on two collections."""


class Logic(Binary):
    """`and` or `or`."""


class In(Binary):
    pass


class Range(Binary):
    pass


class Join(Binary):
    """`+` on two collections."""


@frozen
class Conditional(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@frozen
class ListOf(Expr):
    items: tuple[Expr, ...]


@frozen
class Query(Expr):
    """A formula about each thing of a collection."""

    item: Local
    source: Expr
    formula: Expr


class Filter(Query):
    pass


class Mapped(Query):
    pass


class Ranking(Query):
    """The things with their keys, which may be collections. Only some words are given one."""


@frozen
class Use(Expr):
    """Of a word, a built-in name or a built-in attribute of a player."""

    word: Word
    arguments: tuple[Expr, ...]
    # It goes straight into a secret field, so the log does not tell it.
    is_secret: bool = False


@frozen
class Call(Expr):
    """It has one argument for each parameter of the definition: a rule given by name is gone."""

    rule: Rule
    me: Expr
    arguments: tuple[Expr, ...]


@frozen
class Follow(Expr):
    """Runs the rule that `CheckedGame.followed` has for the card or space."""

    thing: Expr
    me: Expr


@frozen
class Words(Node):
    """The text of a `say` or a `saying`."""

    parts: tuple[str | Expr, ...]


@frozen
class Choice(Node):
    """Each distinct thing of the source but none, for which the condition holds."""

    item: Local
    source: Expr
    condition: Expr | None
    # For a set in an action: how many, or the least and the most. `item` is then the whole set.
    amounts: tuple[Expr, ...] = ()

    @property
    def picks_cards(self) -> bool:
        """Whether they are cards that lie somewhere, and so may be hidden."""
        return self.source.shape.type.name == "card" and not self.source.shape.origin.listed

    @property
    def by_place_in(self) -> Zone | None:
        """The hidden zone, if it is spread out. A card that is not face up is picked by place."""
        zone = self.source.shape.origin.zone
        return zone if zone and zone.is_picked_by_place else None


@frozen
class Choose(Expr):
    chooser: Expr
    may: bool
    # None for one thing; else how many, or the least and the most.
    amounts: tuple[Expr, ...]
    choice: Choice
    saying: Words | None
    # It goes straight into a secret field, so only the chooser learns it.
    is_secret: bool

    @property
    def may_stop_early(self) -> bool:
        """Whether "Done" is ever on offer."""
        return len(self.amounts) + self.may > 1


@frozen
class Offer(Node):
    # A key of `CheckedGame.actions`.
    action: str
    arguments: tuple[Expr, ...]


@frozen
class Offers(Node):
    """`a, b else c`, with whatever is `offered_with` them."""

    first: tuple[Offer | Offers, ...]
    fallback: Offers | None

    def __iter__(self) -> Iterator[Offer]:
        for each in self.first:
            yield from [each] if isinstance(each, Offer) else each
        yield from self.fallback or ()


@frozen
class Ask(Expr):
    # A player, or a collection of those who are asked at once.
    asked: Expr
    offers: Offers
    saying: Words | None


@frozen
class Can(Expr):
    player: Expr
    offer: Offer


def is_zone(x: Expr) -> bool:
    """Whether it is a zone itself, which `x.shape.origin.zone` then names."""
    return isinstance(x, ZoneOf) or (isinstance(x, Read) and x.local.is_zone)


def origin_within(x: Expr) -> Expr | None:
    """The part whose zone its cards come from. A zone, name, call or conditional has its own."""
    match x:
        case Unary():
            return x.value
        case Query():
            return x.source
        case Use():
            return x.arguments[0]
        case Choose():
            return x.choice.source
    return None


# --- Statements


class Statement(Node):
    pass


Block = tuple[Statement, ...]


@frozen
class Let(Statement):
    local: Local
    value: Expr


@frozen
class SetLocal(Statement):
    local: Local
    value: Expr


@frozen
class Extend(Statement):
    """`+=` on a name that holds a collection."""

    local: Local
    value: Expr


@frozen
class SetField(Statement):
    """With `+=` or `-=`, the field is read after the value has been worked out."""

    target: FieldOf
    sign: str
    value: Expr


@frozen
class SetNextPlayer(Statement):
    value: Expr


@frozen
class Move(Statement):
    # A card, a collection of cards, a number of cards, or None for all.
    what: Expr | None
    # None if each card is taken from wherever it lies.
    source: Expr | None
    # A zone, or with `each` every zone of that name.
    target: Expr | Zone
    under: bool


@frozen
class Say(Statement):
    words: Words
    audience: Expr | None


@frozen
class Do(Statement):
    value: Expr


@frozen
class If(Statement):
    condition: Expr
    body: Block
    otherwise: Block = ()


@frozen
class For(Statement):
    item: Local
    source: Expr
    body: Block


@frozen
class Loop(Statement):
    """`while`, which has only a `condition`, and `repeat`."""

    times: Expr | None
    condition: Expr | None
    body: Block
    until: Expr | None


class Break(Statement):
    pass


@frozen
class Return(Statement):
    """With no value, like the end of a rule: false, 0, none or an empty collection."""

    value: Expr | None


class EndTurn(Statement):
    pass


@frozen
class EndGame(Statement):
    # A key of `CheckedGame.ends`.
    end: str


def can_finish(block: Block) -> bool:
    """Whether its end can be reached."""
    for statement in block:
        match statement:
            case Return() | Break() | EndTurn() | EndGame():
                return False
            case If() if not can_finish(statement.body) and not can_finish(statement.otherwise):
                return False
            case Loop(times=None, condition=None, until=None) if not _breaks(statement.body):
                return False
    return True


def _breaks(block: Block) -> bool:
    return any(
        isinstance(each, Break) or (isinstance(each, If) and _breaks(each.body + each.otherwise))
        for each in block
    )
