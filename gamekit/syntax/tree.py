"""Code as it is written. Each class is a rule of `grammar.lark`."""

from __future__ import annotations

from gamekit.model.node import Node, frozen
from gamekit.syntax.mistake import Mistake

# --- Values


class Expr(Node):
    pass


@frozen
class Token(Node):
    """A sign or a keyword."""

    text: str


@frozen
class Name(Expr):
    text: str


@frozen
class Number(Expr):
    value: int


@frozen
class Truth(Expr):
    value: bool


class NoneValue(Expr):
    pass


@frozen
class Quoted(Expr):
    """Text, as its words and the values in its `{braces}`."""

    parts: tuple[str | Expr, ...]


@frozen
class Invalid(Expr):
    """What fits the grammar and yet cannot be read. Whoever needs its value reports it."""

    mistake: Mistake


@frozen
class Attribute(Expr):
    owner: Expr
    # Its place takes in the dot.
    name: Token


@frozen
class Entry(Expr):
    """`owner.field[key]`."""

    whole: Expr
    key: Expr


@frozen
class Call(Expr):
    name: Name
    arguments: tuple[Expr, ...]


@frozen
class ListOf(Expr):
    items: tuple[Expr, ...]


@frozen
class Negate(Expr):
    operand: Expr


@frozen
class Not(Expr):
    operand: Expr


@frozen
class Binary(Expr):
    left: Expr
    sign: str
    right: Expr


class Arithmetic(Binary):
    pass


class Compare(Binary):
    pass


class Logic(Binary):
    pass


class Range(Binary):
    pass


class In(Binary):
    """The sign is `in` or `not in`."""


class Is(Binary):
    """The sign is `is` or `is not`."""


@frozen
class Conditional(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@frozen
class Binding(Node):
    """`name in source where condition`."""

    name: Name
    source: Expr
    condition: Expr | None
    # For a set that an action chooses: one or two numbers.
    amounts: tuple[Expr, ...] = ()


@frozen
class Query(Expr):
    """A binding by itself, or `by` a key."""

    binding: Binding
    key: Expr | None


@frozen
class Mapping(Expr):
    value: Expr
    binding: Binding


@frozen
class Choose(Expr):
    chooser: Expr | None
    may: bool
    # None, one or two numbers.
    amounts: tuple[Expr, ...]
    binding: Binding
    saying: Quoted | None


@frozen
class Offer(Node):
    name: Name
    arguments: tuple[Expr, ...]


@frozen
class Offers(Node):
    first: tuple[Offer | Offers, ...]
    fallback: Offers | None


@frozen
class Ask(Expr):
    asked: Expr
    offers: Offers
    saying: Quoted | None


# --- Statements. The place of one that has a body is that of its heading.


class Statement(Node):
    pass


Block = tuple[Statement, ...]


@frozen
class Let(Statement):
    name: Name
    value: Expr


@frozen
class Assign(Statement):
    target: Expr
    sign: Token
    value: Expr


@frozen
class Move(Statement):
    what: Expr
    # The `cards` of `move 2 cards`.
    unit: Token | None
    source: Expr | None
    way: Token
    each: bool
    target: Expr
    # `from each`.
    gathers: bool


@frozen
class Say(Statement):
    text: Quoted
    audience: Expr | None


@frozen
class End(Statement):
    name: Token


@frozen
class Return(Statement):
    value: Expr | None


class Break(Statement):
    pass


@frozen
class Do(Statement):
    value: Expr


@frozen
class If(Statement):
    """An `elif` is an `if` that stands alone in `otherwise`."""

    condition: Expr
    body: Block
    otherwise: Block


@frozen
class For(Statement):
    binding: Binding
    body: Block


@frozen
class While(Statement):
    condition: Expr
    body: Block


@frozen
class Repeat(Statement):
    times: Expr | None
    body: Block
    until: Expr | None


@frozen
class Broken(Statement):
    """A line that did not parse, with the name that it made and what can be checked under it."""

    name: Name | None = None
    body: Block = ()
