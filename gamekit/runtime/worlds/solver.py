"""Gives every variable a value that passes the tests.

The cards are dealt from the latest mix back to the first, so that a place which is later seen to
hold a card, or to lack a suit, gets one that fits. Rolls and answers are then drawn in their order.
If a test still fails, cards change places, or answers change, until none does.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gamekit.runtime.worlds.evaluation import evaluate
from gamekit.runtime.worlds.mixes import Mix
from gamekit.runtime.worlds.repair import Repair
from gamekit.runtime.worlds.terms import Term, members
from gamekit.runtime.worlds.unknowns import Unknowns

Random = Callable[[], float]
# Slots by the values that they may have. The most particular come first, and choose first.
Groups = list[tuple[int, list[int]]]

_DRAWS_A_VARIABLE = 64
_LEAST_STEPS, _STEPS_A_TEST = 100, 5


class Solver:
    def __init__(self, unknowns: Unknowns) -> None:
        self.unknowns, self.allowed = unknowns, unknowns.allowed
        going_on = {slot for mix in unknowns.mixes.values() for slot in mix.inputs}
        # Latest first. What its outputs need is known beforehand, unless some go into a later one.
        self.mixes = [
            (mix, _grouped(mix.outputs, self.allowed) if going_on.isdisjoint(mix.outputs) else None)
            for mix in reversed(unknowns.mixes.values())
        ]
        self.tests = list(unknowns.tests)
        self.tests_of: dict[int, list[Term]] = {}
        # Those that can be tried as soon as this roll or answer is drawn.
        self.complete_at: dict[int, list[Term]] = {}
        self.drawn = [each for each in self.allowed if each not in unknowns.source]
        for test in self.tests:
            for variable in test.variables:
                self.tests_of.setdefault(variable, []).append(test)
            last = min(test.variables.difference(unknowns.source), default=0)
            self.complete_at.setdefault(last, []).append(test)

    def solve(self, random: Random, effort: int) -> dict[int, int] | None:
        """None if it was not put right in time. More effort takes longer to give up."""
        held, next_of, is_right = self._deal(random)
        for variable in self.drawn:
            values, tests = [*members(self.allowed[variable])], self.complete_at.get(variable, ())
            for _ in range(min(len(values), _DRAWS_A_VARIABLE)):
                held[variable] = values.pop(int(random() * len(values)))
                if all(evaluate(test, held) for test in tests):
                    break
            else:
                is_right = False
        if is_right and all(evaluate(test, held) for test in self.complete_at.get(0, ())):
            return held
        repair = Repair(self.unknowns, self.tests_of, held, next_of, random)
        return (
            held if repair.run(effort * (_LEAST_STEPS + _STEPS_A_TEST * len(self.tests))) else None
        )

    def _deal(self, random: Random) -> tuple[dict[int, int], dict[int, int], bool]:
        """The card of each slot, the slot that it goes on to, and whether all are allowed."""
        needs, next_of, held, is_right = self.allowed.copy(), dict[int, int](), {}, True
        for mix, groups in self.mixes:
            if mix.searched_for is not None:
                inputs, outputs = self._in_order(mix, needs, random)
            else:
                groups = groups or _grouped(mix.outputs, needs)
                inputs, outputs = _paired(mix.inputs, groups, needs, random)
            for before, after in zip(inputs, outputs, strict=True):
                if before >= 0:
                    is_right &= needs[after] >> before & 1 == 1
                    while after:
                        held[after], after = before, next_of.get(after, 0)
                else:
                    next_of[before] = after
                    is_right &= bool(both := needs[before] & needs[after])
                    needs[before] = both or needs[before]
        return held, next_of, is_right

    def _in_order(
        self, mix: Mix, needs: dict[int, int], random: Random
    ) -> tuple[list[int], list[int]]:
        assert mix.searched_for is not None
        found, *rest = mix.outputs
        places = self.unknowns.places(mix, [needs[slot] for slot in rest])
        places = places or self.unknowns.places(mix, [-1] * len(rest))
        # A slot that could be many cards is less likely to have been this one.
        weights = [1 / self.unknowns.values(mix.inputs[n]).bit_count() for n in places]
        place = max(zip(places, weights, strict=True), key=lambda e: random() ** (1 / e[1]))[0]
        for slot in rest[place:]:
            needs[slot] = needs[slot] & ~(1 << mix.searched_for) or needs[slot]
        return list(mix.inputs), [*rest[:place], found, *rest[place:]]


def _grouped(slots: Sequence[int], needs: dict[int, int]) -> Groups:
    groups: dict[int, list[int]] = {}
    for slot in slots:
        groups.setdefault(needs[slot], []).append(slot)
    return sorted(groups.items(), key=lambda group: group[0].bit_count())


def _paired(
    cards: Sequence[int], groups: Groups, needs: dict[int, int], random: Random
) -> tuple[list[int], list[int]]:
    """A mix's inputs in a random order that fits its outputs, if there is one, and those."""
    left, inputs, outputs, unplaced = list(cards), list[int](), list[int](), list[int]()
    for wanted, slots in groups:
        fits = [e for e in left if (wanted >> e & 1 if e >= 0 else wanted & needs[e])]
        if len(slots) >= len(fits) == len(left):
            taken, left = sorted(fits, key=lambda _: random()), []
        else:
            taken = [fits.pop(int(random() * len(fits))) for _ in slots[: len(fits)]]
            for each in taken:
                left.remove(each)
        inputs += taken
        outputs += slots[: len(taken)]
        unplaced += slots[len(taken) :]
    for slot in unplaced:
        _make_room(slot, inputs, outputs, left, needs)
    return inputs, outputs


def _make_room(
    slot: int, inputs: list[int], outputs: list[int], left: list[int], needs: dict[int, int]
) -> None:
    """Gives it another's input, and so on along a chain that ends with one that is left over."""

    def fits(before: int, after: int) -> bool:
        return bool(needs[after] & (needs[before] if before < 0 else 1 << before))

    outputs.append(slot)
    inputs.append(0)
    came_from, waiting = {len(outputs) - 1: -1}, [len(outputs) - 1]
    for place in waiting:
        if (spare := next((e for e in left if fits(e, outputs[place])), None)) is not None:
            left.remove(spare)
            while place >= 0:
                inputs[place], spare, place = spare, inputs[place], came_from[place]
            return
        for other, before in enumerate(inputs):
            if other not in came_from and fits(before, outputs[place]):
                came_from[other] = place
                waiting.append(other)
    inputs[-1] = left.pop()
