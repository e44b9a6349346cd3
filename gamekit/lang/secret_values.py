"""What `secret_flow` knows of a value: which secrets it hangs on, and whether those are out.

A secret is one reading of something hidden, or a value worked out from such readings. Telling a
reading tells all that comes from it. Telling what comes from it, such as `n > 3`, does not.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from gamekit.ir.nodes import Expr, Var
from gamekit.model.nouns import Field, Zone
from gamekit.model.program import Machinery

# A set of secrets, with a bit for each.
Secrets = int
# Never hidden. It marks code that runs within an action that the others do not see.
UNSEEN_ACTION: Secrets = 1
_SORTS = ("plain", "pick", "action", "luck", "entry")


class Kind(NamedTuple):
    what: str
    # "pick" for a chosen card, "action" for which action was taken, "luck" for `random`, and
    # "entry" for a fact in a list, which is among its faces since it has no say in its length.
    sort: str = "plain"


class Value(NamedTuple):
    # The cards that it is, or holds. How many they are, and whether it is none, are public.
    faces: Secrets = 0
    # Whatever else it depends on.
    facts: Secrets = 0
    # What it came from, if it was still secret at a decision.
    kept: str | None = None

    @property
    def secrets(self) -> Secrets:
        return self.faces | self.facts

    def joined(self, other: Value) -> Value:
        return Value(self.faces | other.faces, self.facts | other.facts, self.kept or other.kept)


PUBLIC = Value()
# Just the locals that hold a secret.
Locals = dict[Var, Value]
# A value apart from any one run of the code: the kinds of its faces, and of its facts.
Outline = tuple[frozenset[Kind], frozenset[Kind]]
NO_OUTLINE: Outline = frozenset(), frozenset()


def merged(ways: list[Locals]) -> Locals:
    result = ways[0].copy() if ways else {}
    for way in ways[1:]:
        for var, value in way.items():
            old = result.get(var)
            result[var] = value if old is None or old is value else old.joined(value)
    return result


def all_secrets(values: Iterable[Value]) -> Secrets:
    found = 0
    for value in values:
        found |= value.faces | value.facts
    return found


def _members(secrets: Secrets) -> Iterator[int]:
    """Oldest first, so that a secret comes after those that it was worked out from."""
    while secrets:
        lowest = secrets & -secrets
        yield lowest.bit_length() - 1
        secrets ^= lowest


class Ledger:
    """Every secret met so far, and those still hidden on the present way through the rules."""

    def __init__(self) -> None:
        self.kinds = [Kind("")]
        self.parents: list[Secrets] = [0]
        self.hidden: Secrets = 0
        self.of_sort: dict[str, Secrets] = dict.fromkeys(_SORTS, 0)
        self.work = 0

    def new(self, kind: Kind, parents: Secrets = 0) -> Secrets:
        secret = 1 << len(self.kinds)
        self.kinds.append(kind)
        self.parents.append(parents)
        self.hidden |= secret
        self.of_sort[kind.sort] |= secret
        return secret

    def derived(self, secrets: Secrets, lasting: str = "luck") -> Secrets:
        """One that can be told without telling these. It is of that sort if they all are."""
        secrets &= self.hidden
        if not secrets:
            return 0
        sort = "plain" if secrets & ~self.of_sort[lasting] else lasting
        return self.new(Kind(self.name(secrets), sort), secrets)

    def as_entry(self, value: Value) -> Value:
        """What a list gains by holding the value."""
        facts = value.facts & self.hidden
        if not facts & ~self.of_sort["luck"]:
            return value
        return Value(value.faces | self.new(Kind(self.name(facts), "entry"), facts))

    def one_of(self, faces: Secrets) -> Value:
        """An item of a list that has these faces."""
        entries = faces & self.of_sort["entry"]
        return Value(self.derived(faces ^ entries, "pick"), self.derived(entries))

    def name(self, secrets: Secrets) -> str:
        declared = secrets & ~self.of_sort["luck"]
        return self.kinds[next(_members(declared or secrets))].what

    def luck_behind(self, secrets: Secrets) -> Secrets:
        """The results of `random` that these come from."""
        found = 0
        while secrets := secrets & self.hidden & self.of_sort["luck"] & ~found:
            found |= secrets
            for n in _members(secrets):
                secrets |= self.parents[n]
        return found

    def tell(self, secrets: Secrets) -> None:
        secrets &= self.hidden
        if not secrets:
            return
        self.hidden ^= secrets
        for n in _members(self.hidden & -(secrets & -secrets)):
            self.work += 1
            if self.parents[n] and not self.parents[n] & self.hidden:
                self.hidden ^= 1 << n

    def outline(self, value: Value) -> Outline:
        faces, facts = (_members(each & self.hidden) for each in (value.faces, value.facts))
        return frozenset(self.kinds[n] for n in faces), frozenset(self.kinds[n] for n in facts)

    def afresh(self, outline: Outline) -> Value:
        """The like from another call, which can be told without telling the first."""
        faces, facts = (sum(map(self.new, sorted(kinds))) for kinds in outline)
        return Value(faces, facts)


# Stands for the owner of a zone or field where that is each of several in turn.
ANYONE = -1


class Sight(NamedTuple):
    """A secret zone or field that everyone has been shown, or just the top card of a pile."""

    noun: Zone | Field
    owner: int
    is_top: bool


class Owners:
    """Numbers values so that two that are worked out alike, such as `left_of(me)`, are equal."""

    def __init__(self, machinery: Machinery) -> None:
        self.machinery = machinery
        self.numbers: dict[Hashable, int] = {}
        self.locals: dict[Var, int] = {}
        self.active = ANYONE

    def of(self, x: Expr) -> int:
        if x.op == "var":
            return self.locals[x.detail] if x.detail in self.locals else self.made(x.detail)
        if x.detail is self.machinery.seat:
            return self.of(x.args[0])
        if x.detail is self.machinery.active:
            return self.active
        return self.made((x.op, x.detail), x.args)

    def made(self, how: Hashable, args: tuple[Expr, ...] = ()) -> int:
        parts = tuple(map(self.of, args))
        if ANYONE in parts:
            return ANYONE
        return self.numbers.setdefault((how, parts), len(self.numbers))

    def is_shown(self, shown: frozenset[Sight], noun: Zone | Field, owner: Expr, top: bool) -> bool:
        """Once two owners have shown theirs, nothing tells which of them a third name means."""
        owners = {each.owner for each in shown if each.noun is noun and (top or not each.is_top)}
        return len(owners) > 1 or not owners.isdisjoint((ANYONE, self.of(owner)))


def emptiness_test(x: Expr) -> tuple[Expr, bool] | None:
    """If it only asks whether a value is none or a list empty: the value, and what it gives then.

    A card is never below 0, and nor is a length.
    """
    if x.op == "not":
        inner = emptiness_test(x.args[0])
        return inner and (inner[0], not inner[1])
    if x.op not in ("eq", "ne", "lt", "le"):
        return None
    left, right = x.args
    for tested, other, is_left in ((left, right, True), (right, left, False)):
        if other.op != "const":
            continue
        blank, limit = (0 if tested.op == "length" else -1), other.detail
        if x.op in ("eq", "ne"):
            if limit <= blank:
                return tested, x.op == "eq"
        elif limit <= blank + ((x.op == "lt") == is_left):
            return tested, is_left
    return None
