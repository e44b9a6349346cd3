"""Where unseen cards can have come from.

Each place in a hidden zone is a slot: a card, or a variable. A mix takes some slots and gives the
same cards back in new variables, in an order that the viewer cannot know. A shuffle is a mix, and
so is taking a card from a hand: one of the new variables leaves, and the rest stay.
"""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

Slots = tuple[int, ...]

# Each takes time in every world. Beyond this the oldest are joined, which forgets a little.
_MOST_MIXES = 32


class Contradiction(Exception):
    """Nothing fits."""


class Mix(NamedTuple):
    inputs: Slots
    outputs: Slots
    # If set, the first output is the topmost copy of this card, and the rest keep their order.
    searched_for: int | None = None


class Mixes:
    """The variables, each with the values left open to it, and the mixes that tie some together."""

    def __init__(self) -> None:
        self.allowed: dict[int, int] = {}
        # Oldest first, by a number that is used for nothing else.
        self.mixes: dict[int, Mix] = {}
        self.source: dict[int, int] = {}
        self.last = 0
        # What has happened since the terms were last brought up to date.
        self.narrowed: set[int] = set()
        self.renamed: dict[int, int] = {}
        self.recent: list[Mix] = []

    def variable(self, values: int) -> int:
        self.last -= 1
        self.allowed[self.last] = values
        return self.last

    def values(self, slot: int) -> int:
        return 1 << slot if slot >= 0 else self.allowed[slot]

    def union(self, slots: Slots | frozenset[int] | list[int]) -> int:
        found, allowed = 0, self.allowed
        for slot in slots:
            found |= 1 << slot if slot >= 0 else allowed[slot]
        return found

    def narrow(self, slot: int, values: int) -> None:
        before = 1 << slot if slot >= 0 else self.allowed[slot]
        if before & ~values:
            if not before & values:
                raise Contradiction
            self.allowed[slot] = before & values
            self.narrowed.add(slot)

    def resolved(self, slot: int) -> int:
        """Its value, if it has only one left."""
        while slot in self.renamed:
            slot = self.renamed[slot]
        if slot < 0 and not (values := self.allowed[slot]) & (values - 1):
            return values.bit_length() - 1
        return slot

    def mix(self, inputs: Slots, searched_for: int | None = None) -> Slots:
        values = self.union(inputs)
        outputs = tuple(self.variable(values) for _ in inputs)
        self.mixes[outputs[0]] = mix = Mix(inputs, outputs, searched_for)
        self.source.update(dict.fromkeys(outputs, outputs[0]))
        self.recent.append(mix)
        self.narrowed.update(each for each in inputs + outputs if each < 0)
        return outputs

    # --- What follows from the values that are left

    def spread(self) -> set[int]:
        """Narrows each side of every mix by the other. Gives all that have been narrowed."""
        every: set[int] = set()
        while self.narrowed:
            changed, self.narrowed = self.narrowed, set()
            every |= changed
            for number, mix in list(self.mixes.items()):
                if not (changed.isdisjoint(mix.outputs) and changed.isdisjoint(mix.inputs)):
                    if not changed.isdisjoint(mix.inputs):
                        mix = mix._replace(inputs=tuple(map(self.resolved, mix.inputs)))
                    is_plain = mix.searched_for is None
                    (self._spread_over if is_plain else self._spread_in_order)(number, mix)
        return every

    def _spread_over(self, number: int, mix: Mix) -> None:
        inputs, outputs, allowed = list(mix.inputs), [], self.allowed
        for slot in mix.outputs:
            values = allowed[slot]
            if values & (values - 1) or values.bit_length() - 1 not in inputs:
                outputs.append(slot)
            else:
                inputs.remove(values.bit_length() - 1)
                del self.source[slot]
        if not outputs:
            del self.mixes[number]
            return
        self.mixes[number] = Mix(tuple(inputs), tuple(outputs))
        for ours, theirs in ((inputs, outputs), (outputs, inputs)):
            once = twice = 0
            for slot in theirs:
                values = 1 << slot if slot >= 0 else allowed[slot]
                once, twice = once | values, twice | once & values
            for slot in ours:
                values = 1 << slot if slot >= 0 else allowed[slot]
                if values & ~once:
                    self.narrow(slot, once)
                elif not values & (values - 1 | twice):
                    # Only one slot on the other side can be this card.
                    self.narrow(next(e for e in theirs if self.values(e) & values), values)

    def places(self, mix: Mix, rest: list[int]) -> list[int]:
        """Where the card that was searched for can have lain, given what the rest may be."""
        assert mix.searched_for is not None
        card, held, found = 1 << mix.searched_for, list(map(self.values, mix.inputs)), []
        for place, values in enumerate(held):
            others = held[:place] + [each & ~card for each in held[place + 1 :]]
            if values & card and all(map(int.__and__, others, rest)):
                found.append(place)
        return found

    def _spread_in_order(self, number: int, mix: Mix) -> None:
        assert mix.searched_for is not None
        self.mixes[number], card = mix, 1 << mix.searched_for
        rest = list(map(self.values, mix.outputs[1:]))
        before, after = [0] * len(mix.inputs), [0] * len(rest)
        for place in (places := self.places(mix, rest)):
            before[place] |= card
            for n, values in enumerate(rest):
                was = n + (n >= place)
                both = values & self.values(mix.inputs[was]) & ~(card if n >= place else 0)
                before[was], after[n] = before[was] | both, after[n] | both
        for slot, values in zip(mix.inputs + mix.outputs[1:], before + after, strict=True):
            self.narrow(slot, values)
        if len(places) == 1:
            stay = mix.inputs[: places[0]] + mix.inputs[places[0] + 1 :]
            self.renamed.update(zip(mix.outputs[1:], stay, strict=True))
            self.narrowed.update(mix.outputs)
            del self.mixes[number]
            for slot in mix.outputs:
                del self.source[slot]

    # --- Keeping them few

    def join_what_tells_nothing(self, named: Container[int]) -> None:
        """Joins a mix to one that feeds it, where nothing tells apart the slots between them."""
        for number in list(self.mixes):
            mix = self.mixes.get(number)
            if not mix or mix.searched_for is not None or min(mix.inputs) >= 0:
                continue
            sources = dict.fromkeys(self.source[slot] for slot in mix.inputs if slot < 0)
            for source in sources:
                earlier = self.mixes[source]
                between = [slot for slot in mix.inputs if self.source.get(slot) == source]
                values = {self.allowed[slot] for slot in between}
                if earlier.searched_for is not None or any(slot in named for slot in between):
                    continue
                if len(between) == len(mix.inputs) and len(values) == 1:
                    self._join(number, source, source)
                elif len(between) == len(earlier.outputs) and values == {self.union(earlier[0])}:
                    self._join(number, source, number)

    def forget_the_oldest(self) -> bool:
        """Says whether there were too many."""
        fed = [number for number, mix in self.mixes.items() if min(mix.inputs) < 0]
        for number in fed[: max(0, len(fed) - _MOST_MIXES)]:
            inputs = self.mixes[number].inputs
            for source in dict.fromkeys(self.source[slot] for slot in inputs if slot < 0):
                self._join(number, source, min(number, source, key=abs))
                number = min(number, source, key=abs)
        return len(fed) > _MOST_MIXES

    def _join(self, later: int, earlier: int, kept: int) -> None:
        first, second = self.mixes[earlier], self.mixes[later]
        between = set(first.outputs).intersection(second.inputs)
        inputs, outputs = (
            tuple(slot for slot in slots if slot not in between)
            for slots in (first.inputs + second.inputs, first.outputs + second.outputs)
        )
        del self.mixes[later if kept == earlier else earlier]
        self.mixes[kept] = Mix(inputs, outputs)
        for slot in between:
            del self.source[slot], self.allowed[slot]
        self.source.update(dict.fromkeys(outputs, kept))
        self.narrowed = self.narrowed - between | {outputs[0]}
        # They no longer describe a step that a count can be carried over.
        self.recent = []
