"""Secrets, and what is known of a value.

A secret is one look at something hidden, or a value worked out from other secrets, its parents.
It is out once it is told or all its parents are: telling `n` tells `n > 3`, but not the reverse.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import reduce
from typing import Literal, NamedTuple

from gamekit.check.secrecy.owners import Look, Who, either

# A set of secrets, with a bit for each.
Secrets = int
Bounds = tuple[float, float]
ANY: Bounds = (float("-inf"), float("inf"))
# luck:   a result of `random`. Nothing declares it secret, so a question is free to go by it.
# pick:   a card that was chosen unseen. It may be kept, since a world puts another in its place.
# action: which of several secret actions was taken. They are written to look alike.
# unseen: that a secret action is running. Everyone knows that, but not what it sets.
# entry:  one of the values in a collection, which has no say in its size.
# placed: which card lies in a place of a spread zone. Its state is there for all to see.
Sort = Literal["plain", "luck", "pick", "action", "unseen", "entry", "placed"]


class Secret(NamedTuple):
    # As a message names it.
    what: str
    sort: Sort = "plain"
    look: Look | None = None


class Proof(NamedTuple):
    """What follows if a value is true, or if it is false or 0."""

    holds: bool
    # Secrets with nothing left to them: those of a card that is none, or of an empty collection.
    void: Secrets = 0
    same: tuple[Who, Who] | None = None


class Value(NamedTuple):
    # What decides which card it is, or which things it holds.
    faces: Secrets = 0
    # What decides anything else about it, such as how many it holds, or whether it is none.
    facts: Secrets = 0
    who: Who = ()
    bounds: Bounds = ANY
    proofs: frozenset[Proof] = frozenset()
    # What it came from, if that was still secret at a decision.
    kept: str = ""
    # Equal for two collections that are sure to be the same, such as `players` and `players`.
    group: Hashable = None

    @property
    def secrets(self) -> Secrets:
        return self.faces | self.facts

    @property
    def is_fixed(self) -> bool:
        return self.bounds[0] == self.bounds[1]

    def proves(self, proof: Proof) -> bool:
        return proof in self.proofs or self.bounds == (not proof.holds,) * 2

    def joined(self, other: Value) -> Value:
        """A value that may be either."""
        faces, facts, ends = (
            self.faces | other.faces,
            self.facts | other.facts,
            self.bounds + other.bounds,
        )
        proofs = frozenset(filter(other.proves, filter(self.proves, self.proofs | other.proofs)))
        who = either(self.who, other.who)
        return Value(faces, facts, who, (min(ends), max(ends)), proofs, self.kept or other.kept)

    def translated(self, change: Callable[[Secrets], Secrets]) -> Value:
        if not (self.secrets or self.proofs):
            return self
        proofs = frozenset(each._replace(void=change(each.void)) for each in self.proofs)
        return self._replace(faces=change(self.faces), facts=change(self.facts), proofs=proofs)


PUBLIC, NOBODY = Value(), Value(who=None)


def union(sets: Iterable[Secrets]) -> Secrets:
    return reduce(int.__or__, sets, 0)


def secrets_of(values: Iterable[Value]) -> Secrets:
    return union(each.faces | each.facts for each in values)


class Ledger:
    """Every secret met in one rule, and those still hidden on the present way through it."""

    def __init__(self, spend: Callable[[int], None]) -> None:
        self.spend, self.hidden = spend, 0
        self.secrets: dict[Secrets, Secret] = {}
        self.parents: dict[Secrets, Secrets] = {}
        self.children: dict[Secrets, Secrets] = defaultdict(int)
        self.sorts: dict[Sort, Secrets] = defaultdict(int)
        # The looks at what has not changed since.
        self.looks: dict[Secrets, Look] = {}

    def each(self, secrets: Secrets) -> Iterator[Secrets]:
        while lowest := secrets & -secrets:
            self.spend(1 + len(self.secrets) // 1_000)
            yield lowest
            secrets ^= lowest

    def new(self, secret: Secret, parents: Secrets = 0) -> Secrets:
        made = 1 << len(self.secrets)
        self.secrets[made], self.parents[made] = secret, parents
        for parent in self.each(parents):
            self.children[parent] |= made
        self.hidden |= made
        self.sorts[secret.sort] |= made
        self.looks |= {made: secret.look} if secret.look else {}
        return made

    def name(self, secrets: Secrets) -> str:
        """The same in whatever order they were met."""
        return min(
            self.secrets[n].what for n in self.each(secrets & ~self.sorts["luck"] or secrets)
        )

    def derived(self, secrets: Secrets, sort: Sort = "plain") -> Secrets:
        """One that can be told without telling these."""
        sort = sort if (secrets := secrets & self.hidden) & ~self.sorts["luck"] else "luck"
        return secrets and self.new(Secret(self.name(secrets), sort), secrets)

    def by_sort(self, secrets: Secrets) -> list[tuple[Secrets, Sort]]:
        found = sorted(self.sorts.items()) if (secrets := secrets & self.hidden) else ()
        return [(secrets & each, sort) for sort, each in found if secrets & each]

    def some_of(self, faces: Secrets) -> Secrets:
        return sum(self.derived(*group) for group in self.by_sort(faces))

    def one_of(self, things: Value) -> Value:
        entries = things.faces & self.sorts["entry"]
        faces = self.some_of(things.faces ^ entries)
        return Value(faces, self.derived(things.facts | entries), things.who)

    def listed(self, thing: Value) -> Value:
        """A collection that holds it."""
        entry = self.derived(thing.facts, "entry")
        luck = entry & self.sorts["luck"]
        return Value(thing.faces | entry ^ luck, luck, thing.who)

    def behind(self, secrets: Secrets, stop_at: Secrets = 0) -> Secrets:
        """Those that are hidden, and all the hidden ones that they come from."""
        found = 0
        while secrets := secrets & self.hidden & ~found:
            found |= secrets
            secrets = union(self.parents[n] for n in self.each(secrets & ~stop_at))
        return found

    def looks_in(self, secrets: Secrets) -> dict[Secrets, Look]:
        return {n: self.looks[n] for n in self.each(secrets) if n in self.looks}

    def without(self, told: Secrets) -> Secrets:
        """Those that stay hidden if these are told."""
        hidden = self.hidden
        while told := told & hidden:
            hidden ^= told
            children = union(self.children[n] for n in self.each(told)) & hidden
            told = sum(n for n in self.each(children) if not self.parents[n] & hidden)
        return hidden
