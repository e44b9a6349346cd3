"""Gives every variable a value that passes the tests.

The cards are dealt from the latest mix back to the first, so that a place which is later seen to
hold a card, or to lack a suit, gets one that fits. Rolls and answers are then drawn in their order.
If a test still fails, cards change places, or answers change, until none does.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product

from gamekit.runtime.worlds import terms
from gamekit.runtime.worlds.evaluation import evaluate
from gamekit.runtime.worlds.mixes import Mix
from gamekit.runtime.worlds.repair import Repair
from gamekit.runtime.worlds.terms import Term, members
from gamekit.runtime.worlds.unknowns import Unknowns

Random = Callable[[], float]
# Slots by the values that they may have. The most particular come first, and choose first.
Groups = list[tuple[int, list[int]]]

_DRAWS_A_VARIABLE = 64
# Beyond any value, so that no count takes it in.
_NOT_DRAWN = 1 << 20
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
        # Limits on how many of those have a value can be tried as each is drawn.
        self.limits: dict[tuple[int, int], list[Term]] = {}
        # A value is drawn more often, the more there may be of it.
        weights: dict[tuple[int, int], int] = {}
        for test in self.tests:
            for variable in test.variables:
                self.tests_of.setdefault(variable, []).append(test)
            own, limit = test.variables.difference(unknowns.source), terms.as_limit(test)
            if limit and own == test.variables:
                for key in product(own, members(limit[0].args[1])):
                    self.limits.setdefault(key, []).append(test)
                    weights[key] = min(weights.get(key, limit[1]), limit[1])
            else:
                self.complete_at.setdefault(min(own, default=0), []).append(test)
        self.choices = {
            each: [
                value
                for value in members(self.allowed[each])
                for _ in range(weights.get((each, value)) or 1)
            ]
            for each in self.drawn
        }

    def solve(self, random: Random, effort: int) -> dict[int, int] | None:
        """None if it was not put right in time. More effort takes longer to give up."""
        held, next_of, is_right = self._deal(random)
        is_right &= self._draw(held, random)
        if is_right and all(evaluate(test, held) for test in self.complete_at.get(0, ())):
            return held
        repair = Repair(self.unknowns, self.tests_of, held, next_of, random)
        is_repaired = repair.run(effort * (_LEAST_STEPS + _STEPS_A_TEST * len(self.tests)))
        return held if is_repaired else None

    def _draw(self, held: dict[int, int], random: Random) -> bool:
        """The rolls and answers. Says whether they pass their tests."""
        order, is_right = self.drawn, True
        if self.limits:
            held.update(dict.fromkeys(order, _NOT_DRAWN))
        if self.limits and not self.complete_at.keys() - {0}:
            order = sorted(order, key=lambda each: self.allowed[each].bit_count() + random())
        for variable in order:
            values, tests = self.choices[variable].copy(), self.complete_at.get(variable, [])
            for _ in range(min(len(values), _DRAWS_A_VARIABLE)):
                held[variable] = value = values.pop(int(random() * len(values)))
                if all(evaluate(e, held) for e in tests + self.limits.get((variable, value), [])):
                    break
            else:
                is_right = False
        return is_right

    def _deal(self, random: Random) -> tuple[dict[int, int], dict[int, int], bool]:
        """The card of each slot, the slot that it goes on to, and whether all are allowed."""
        next_of: dict[int, int] = {}
        held: dict[int, int] = {}
        needs, is_right = self.allowed.copy(), True
        for mix, groups in self.mixes:
            if groups and mix.searched_for is None and min(mix.inputs) >= 0:
                # The usual case: known cards, dealt straight to where they lie now.
                inputs, outputs, is_matched = _paired(mix.inputs, groups, needs, random)
                held.update(zip(outputs, inputs, strict=True))
                is_right &= is_matched
                continue
            if mix.searched_for is not None:
                inputs, outputs = self._in_order(mix, needs, random)
            else:
                groups = groups or _grouped(mix.outputs, needs)
                inputs, outputs, _ = _paired(mix.inputs, groups, needs, random)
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
) -> tuple[list[int], list[int], bool]:
    """A mix's inputs in a random order, the output for each, and whether they all fit."""
    inputs: list[int] = []
    outputs: list[int] = []
    unplaced: list[int] = []
    left = list(cards)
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
    placed = [_make_room(slot, inputs, outputs, left, needs) for slot in unplaced]
    return inputs, outputs, all(placed)


def _make_room(
    slot: int, inputs: list[int], outputs: list[int], left: list[int], needs: dict[int, int]
) -> bool:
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
            return True
        for other, before in enumerate(inputs):
            if other not in came_from and fits(before, outputs[place]):
                came_from[other] = place
                waiting.append(other)
    inputs[-1] = left.pop()
    return False
