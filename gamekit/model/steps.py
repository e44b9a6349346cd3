"""A move that is made in steps, because it holds a set or an amount, or has too many forms.

The first step names the action. Each choice then has steps of its own: one for a thing, one for
each member of a set and then `done`, one for each digit of an amount and then `done`. The ids of
the steps so far are the player's *draft*.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, Literal

from gamekit.model.english import joined
from gamekit.model.names import Names
from gamekit.model.nouns import NUMBER, Type

# A set is a tuple. None is an amount that has no digit yet, or a thing that is hidden or to come.
Chosen = int | tuple[int | None, ...] | None
# The keys that take back one step, and the whole draft.
RETREATS = ("back", "cancel")


@dataclass(frozen=True)
class Part:
    """One choice. Its ids are those of its things or digits, then `minus`, then `done`."""

    name: str
    type: Type
    sort: Literal["one", "set", "amount"]
    first_id: int
    # Of its things, or of the whole amount.
    low: int
    high: int

    @property
    def size(self) -> int:
        return 10 if self.sort == "amount" else max(1, self.high - self.low + 1)

    @property
    def minus(self) -> int:
        return self.first_id + self.size

    @property
    def last_id(self) -> int:
        return self.first_id + self.size + {"one": -1, "set": 0, "amount": 1}[self.sort]

    @property
    def closing(self) -> int:
        """The first id that settles it."""
        return self.first_id if self.sort == "one" else self.last_id

    def value(self, draft: Sequence[int]) -> Chosen:
        own = [id - self.first_id for id in draft if 0 <= id - self.first_id < self.size]
        if self.sort == "set":
            return tuple(sorted(self.low + n for n in own))
        if not own or self.sort == "one":
            return self.low + own[0] if own else None
        return int("".join(map(str, own))) * (-1 if self.minus in draft else 1)

    def spell(self, word: str) -> list[int] | None:
        """The steps that settle it as the word says, or None if the word is not of its type."""
        if self.sort == "amount":
            digits = word.removeprefix("-")
            if not _is_number(word):
                return None
            sign = [self.minus] * (digits != word)
            return [*sign, *(self.first_id + int(each) for each in digits), self.last_id]
        if self.sort == "set" and word.endswith("+"):
            # More may follow.
            ids = self.spell(word[:-1])
            return ids and ids[:-1]
        keys = [word] if self.sort == "one" else [] if word == "none" else word.split("+")
        found = [id for key in keys if (id := self._id(key)) is not None]
        return found + [self.last_id] * (self.sort == "set") if len(found) == len(keys) else None

    def _id(self, key: str) -> int | None:
        if self.type is NUMBER:
            value = int(key) if _is_number(key) else None
        else:
            value = self.type.keys.index(key) if key in self.type.keys else None
        if value is None or not self.low <= value <= self.high:
            return None
        return self.first_id + value - self.low

    def key(self, chosen: Chosen) -> str:
        things = chosen if isinstance(chosen, tuple) else (chosen,)
        return "+".join("?" if x is None else self.type.key(x) for x in things) or "none"

    def plain(self, chosen: Chosen) -> Any:
        if isinstance(chosen, tuple):
            return [self.plain(each) for each in chosen]
        return None if chosen is None else self.type.plain(chosen)

    def label(self, chosen: Chosen, names: Names) -> str:
        """Cards that are hidden are counted."""
        things = chosen if isinstance(chosen, tuple) else (chosen,)
        words = [names.label(self.type, x) for x in things if x is not None]
        if hidden := things.count(None):
            words.append("a card" if hidden == 1 else f"{hidden} cards")
        return joined(words) if words else "nothing"


def _is_number(word: str) -> bool:
    digits = word.removeprefix("-")
    return digits.isascii() and digits.isdigit() and len(digits) <= 10


@dataclass(frozen=True, eq=False)
class Steps:
    """Its ids run from the one that opens it, through `back`, to the last part's last."""

    name: str
    label: str
    opening: int
    parts: tuple[Part, ...]

    @property
    def back(self) -> int:
        """Takes back the last step. It is in no menu, so that a game cannot go round in circles."""
        return self.opening + 1

    @property
    def last_id(self) -> int:
        return self.parts[-1].last_id

    @property
    def ids(self) -> tuple[int, int]:
        return self.opening, self.last_id

    def finishes(self, id: int) -> bool:
        return self.parts[-1].closing <= id <= self.last_id

    def settled(self, draft: Sequence[int]) -> int:
        """How many of the parts are."""
        return sum(part.closing <= draft[-1] for part in self.parts)

    def key(self, draft: Sequence[int]) -> str:
        """With the parts that are settled, and a set that is begun, which ends in `+`."""
        count = self.settled(draft)
        words = [part.key(part.value(draft)) for part in self.parts[:count]]
        for part in self.parts[count : count + 1]:
            if part.sort == "set" and (picked := part.value(draft)):
                words.append(f"{part.key(picked)}+")
        return " ".join([self.name, *words])

    def as_seen(self, draft: Sequence[int], seen: Sequence[bool]) -> list[Chosen]:
        """Each choice of a whole move, with None for the steps that were out of sight."""
        known, found = list(compress(draft, seen)), []
        for part in self.parts:
            chosen, whole = part.value(known), part.value(draft)
            if isinstance(chosen, tuple) and isinstance(whole, tuple):
                chosen += (None,) * (len(whole) - len(chosen))
            found.append(chosen)
        return found

    def spell(self, words: Sequence[str], first: int = 0) -> list[int] | None:
        """The steps for a word to each part, from part `first` on. They may stop short."""
        parts = self.parts[first:]
        if len(words) > len(parts) and parts[-1].sort == "set":
            words = [*words[: len(parts) - 1], "+".join(words[len(parts) - 1 :])]
        spelt = [part.spell(word) for part, word in zip(parts, words, strict=False)]
        if len(words) > len(parts) or None in spelt or any(x.endswith("+") for x in words[:-1]):
            return None
        return [id for each in spelt for id in each or ()]
