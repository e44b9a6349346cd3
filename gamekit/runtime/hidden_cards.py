"""Hidden cards, as far as one viewer can place them.

Each place in a hidden zone is a slot. It holds a card that the viewer knows, or belongs to a
pool, whose contents fill its slots in an order that the viewer cannot know. The contents are
slots too: cards, or shares of older pools. So a hand of one known card and four from the deck
can be mixed up without the known card being taken for one that might still be in the deck.

Where that cannot be kept exact, pools are merged. That forgets, and never invents.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

# A slot is a card, or the negative number of a pool. Newer pools have lower numbers.
Slots = tuple[int, ...]

# Every look for a card can go through all the pools, so their number is kept down.
_MOST_POOLS = 24


class HiddenCards:
    __slots__ = ("contents", "slots")

    def __init__(self, slots: dict[int, Slots], contents: dict[int, Slots]) -> None:
        # By cell, for just the zones that the viewer cannot see. A pile's top is last.
        self.slots = slots
        self.contents = contents

    def copy(self) -> HiddenCards:
        return HiddenCards(self.slots.copy(), self.contents.copy())

    def deal(self, random: Callable[[], float]) -> dict[int, list[int]]:
        """Cards for every slot. Each way of ordering every pool is as likely as the next."""
        piles: dict[int, list[int]] = {}

        def cards(slots: Slots) -> list[int]:
            return [slot if slot >= 0 else piles[slot].pop() for slot in slots]

        for pool in sorted(self.contents, reverse=True):
            piles[pool] = sorted(cards(self.contents[pool]), key=lambda _: random())
        return {cell: cards(slots) for cell, slots in self.slots.items()}

    def mix(self, cell: int, start: int = 0, *, but_known: bool = False) -> None:
        """Forgets the order of a zone from `start` up."""
        held = self.slots[cell]
        places = {n for n in range(start, len(held)) if not (but_known and held[n] >= 0)}
        mixed = [held[n] for n in places]
        if len(set(mixed)) > 1:
            pool = self.gather(mixed)
            self.slots[cell] = tuple(pool if n in places else s for n, s in enumerate(held))
            if len(self.contents) > _MOST_POOLS:
                self._merge(set(self._sources(pool)))

    def gather(self, slots: list[int]) -> int:
        """A new pool of these slots. It swallows any pool that has no other share out."""
        pool, held = min(self.contents, default=0) - 1, Counter(slots)
        for old in sorted(self.contents):
            if held[old] == len(self.contents[old]):
                del held[old]
                held.update(self.contents.pop(old))
        self.contents[pool] = tuple(sorted(held.elements()))
        return pool

    def put(self, cell: int, slots: Slots, under: bool = False) -> None:
        held = self.slots[cell]
        self.slots[cell] = slots + held if under else held + slots

    def take_unseen(self, cell: int, start: int) -> int:
        """Takes any one slot from `start` up."""
        self.mix(cell, start)
        *rest, slot = self.slots[cell]
        self.slots[cell] = tuple(rest)
        return slot

    def take_seen(self, cell: int, start: int, card: int) -> None:
        """Takes the card from `start` up, where the order of the slots must not matter."""
        slot = self._origin(self.slots[cell][start:], card)
        self.slots[cell] = _without_last(self.slots[cell], slot)
        while slot < 0:
            pool, slot = slot, self._origin(self.contents[slot], card)
            self.contents[pool] = _without_last(self.contents[pool], slot)
            if not self.contents[pool]:
                del self.contents[pool]

    def _origin(self, slots: Slots, card: int) -> int:
        """Which of the slots to count the card against, so that the truth stays possible."""
        if card in slots:
            return card
        holders = {
            slot: {pool for pool in self._sources(slot) if card in self.contents[pool]}
            for slot in set(slots)
            if slot < 0
        }
        able = [slot for slot, found in holders.items() if found]
        if len(able) == 1:
            return able[0]
        every = set[int]().union(*holders.values())
        if len(every) == 1 and every <= set(able):
            return every.pop()
        return self._merge({pool for slot in able for pool in self._sources(slot)})

    def _sources(self, pool: int) -> Iterator[int]:
        """The pool, and all that it has shares of, at any remove."""
        seen, waiting = {pool}, [pool]
        while waiting:
            yield (pool := waiting.pop())
            if self.contents[pool][0] < 0:
                older = {slot for slot in self.contents[pool] if slot < 0} - seen
                seen |= older
                waiting += older

    def _merge(self, group: set[int]) -> int:
        """Makes one pool of several, which must include all their sources."""
        merged = max(group)
        cards = [slot for pool in group for slot in self.contents.pop(pool) if slot >= 0]

        def renamed(slots: Slots) -> Slots:
            return tuple(merged if slot in group else slot for slot in slots)

        self.slots = {cell: renamed(slots) for cell, slots in self.slots.items()}
        self.contents = {n: tuple(sorted(renamed(held))) for n, held in self.contents.items()}
        self.contents[merged] = tuple(sorted(cards))
        return merged


def _without_last(slots: Slots, slot: int) -> Slots:
    place = len(slots) - 1 - slots[::-1].index(slot)
    return slots[:place] + slots[place + 1 :]
