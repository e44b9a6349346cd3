"""Gives every variable a value that passes the tests.

The cards are dealt from the latest mix back to the first, so that a place which is later seen to
hold a card, or to lack a suit, gets one that fits. Rolls and answers are then drawn in their order.
If a test still fails, cards change places, or answers change, until none does.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gamekit.runtime.worlds.mixes import Mix
from gamekit.runtime.worlds.repair import Repair
from gamekit.runtime.worlds.terms import Term, evaluate, members
from gamekit.runtime.worlds.unknowns import Unknowns

Random = Callable[[], float]

_DRAWS_A_VARIABLE = 8
_LEAST_STEPS, _STEPS_A_TEST = 100, 5


class Solver:
    def __init__(self, unknowns: Unknowns) -> None:
        self.unknowns, self.allowed = unknowns, unknowns.allowed
        self.mixes = list(unknowns.mixes.values())[::-1]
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
            values, tests = members(self.allowed[variable]), self.complete_at.get(variable, ())
            for _ in range(_DRAWS_A_VARIABLE):
                held[variable] = values[int(random() * len(values))]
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
        for mix in self.mixes:
            pair = _paired if mix.searched_for is None else self._in_order
            inputs, outputs = pair(mix, needs, random)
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
    ) -> tuple[Sequence[int], ...]:
        assert mix.searched_for is not None
        found, *rest = mix.outputs
        places = self.unknowns.places(mix, [needs[slot] for slot in rest])
        places = places or self.unknowns.places(mix, [-1] * len(rest))
        # A slot that could be many cards is less likely to have been this one.
        weights = [1 / self.unknowns.values(mix.inputs[n]).bit_count() for n in places]
        place = max(zip(places, weights, strict=True), key=lambda e: random() ** (1 / e[1]))[0]
        for slot in rest[place:]:
            needs[slot] = needs[slot] & ~(1 << mix.searched_for) or needs[slot]
        return mix.inputs, [*rest[:place], found, *rest[place:]]


def _paired(mix: Mix, needs: dict[int, int], random: Random) -> tuple[Sequence[int], ...]:
    """The inputs in a random order that fits the outputs, if there is one."""
    left = sorted(mix.inputs, key=lambda _: random())
    groups: dict[int, list[int]] = {}
    for slot in mix.outputs:
        groups.setdefault(needs[slot], []).append(slot)
    inputs: list[int] = []
    outputs: list[int] = []
    unplaced: list[int] = []
    # The most particular choose first.
    for wanted in sorted(groups, key=int.bit_count):
        slots = groups[wanted]
        if inputs:
            # Or those that an earlier group passed over would always come first.
            left.sort(key=lambda _: random())
        fits = [n for n, e in enumerate(left) if wanted & (needs[e] if e < 0 else 1 << e)]
        taken = fits[: len(slots)]
        inputs += [left[n] for n in taken]
        for n in reversed(taken):
            del left[n]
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
