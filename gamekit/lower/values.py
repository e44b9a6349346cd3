"""What checked code comes to. A single value is just an IR expression."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from gamekit.ir.build import add, load, mul
from gamekit.ir.nodes import Expr
from gamekit.model.nouns import Fact, Field, Zone

Visit = Callable[[Expr], None]
Formula = Callable[[Expr], Expr]


class Groups(NamedTuple):
    """Collections in order. `each` emits one loop, and visits a list that the next may reuse."""

    low: int
    high: int
    longest: int
    most: int
    each: Callable[[Visit], None]


class Collection(NamedTuple):
    """Things in order. `each` emits one loop over them, so a `break` in the visit leaves it."""

    low: int
    high: int
    capacity: int
    each: Callable[[Visit], None]
    # Shortcuts, where they exist: the list that holds the things, their count, a quick test.
    stored: Expr | None = None
    size: Expr | None = None
    contains: Formula | None = None
    distinct: bool = False
    ascending: bool = False
    # Set if it stands for these: see `lower/groups.py`.
    groups: Groups | None = None


class Ranking(NamedTuple):
    things: Collection
    key: Formula


class ZoneRef(NamedTuple):
    zone: Zone
    # Whose it is.
    owner: Expr

    @property
    def cards(self) -> Expr:
        return load(self.zone.region, self.owner)


class Cell(NamedTuple):
    field: Field
    owner: Expr
    # For a field that has `for_each`, where play must tell which entry is meant.
    key: Expr | None = None

    @property
    def place(self) -> Expr:
        if self.key is None:
            return self.owner
        return add(mul(self.key, len(self.field.entries[0].region.initial)), self.owner)

    @property
    def value(self) -> Expr:
        return load(self.field.region, self.place)


class Printed(NamedTuple):
    """One fact of one card."""

    fact: Fact
    card: Expr
    value: Expr


Value = Expr | Collection
