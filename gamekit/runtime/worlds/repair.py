"""Changes a deal that fails some tests, a little at a time, until it fails none."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from gamekit.runtime.worlds import terms
from gamekit.runtime.worlds.evaluation import evaluate
from gamekit.runtime.worlds.terms import Term, Value, members
from gamekit.runtime.worlds.unknowns import Unknowns

T = TypeVar("T")
# The variables to set, and the slots that then lead to others.
Change = tuple[dict[int, int], list[tuple[int, int]]]

# The chance of keeping a change, for each step that it takes further from passing.
_CHANCE_OF_WORSE = 0.04
_CARDS_TRIED = 4


def shortfall(x: Value, wanted: int, held: dict[int, int]) -> int:
    """0 if the test comes out as wanted, and otherwise roughly how many changes it needs."""
    if type(x) is not Term:
        return int(x != wanted)
    if x.op == terms.NOT:
        return shortfall(x.args[0], 1 - wanted, held)
    if x.op == terms.AT_LEAST:
        lacking = x.args[1] - evaluate(x.args[0], held)
        return int(max(0, lacking if wanted else 1 - lacking))
    if x.op == terms.CASES and (x.low, x.high) == (0, 1):
        return shortfall(dict(x.args[1]).get(held[x.args[0]], 0), wanted, held)
    if x.op == terms.ALL:
        parts = [shortfall(each, wanted, held) for each in x.args]
        return sum(parts) if wanted else min(parts)
    return int(evaluate(x, held) != wanted)


class Repair:
    def __init__(
        self,
        unknowns: Unknowns,
        tests_of: dict[int, list[Term]],
        held: dict[int, int],
        next_of: dict[int, int],
        random: Callable[[], float],
    ) -> None:
        self.unknowns, self.allowed, self.tests_of = unknowns, unknowns.allowed, tests_of
        self.held, self.next_of, self.random = held, next_of, random
        self.last_of = {after: before for before, after in next_of.items()}
        # For a slot that was above a card that was searched for: it cannot be that card.
        for mix in unknowns.mixes.values():
            if mix.searched_for is not None:
                self._keep_topmost(mix.inputs, mix.outputs, mix.searched_for)
        self.failing: dict[Term | int, int] = {}
        self._note(self._judged([*self.allowed, *unknowns.tests]))

    def _keep_topmost(self, inputs: Sequence[int], outputs: Sequence[int], card: int) -> None:
        known = [n for n, slot in enumerate(inputs) if slot == card]
        was = self.last_of.get(outputs[0])
        self.allowed = self.allowed.copy()
        for slot in outputs[1 + (inputs.index(was) if was else known[-1]) :]:
            self.allowed[slot] = self.allowed[slot] & ~(1 << card) or self.allowed[slot]

    def run(self, steps: int) -> bool:
        held = self.held
        for _ in range(steps):
            if not self.failing:
                break
            fault = self._any(list(self.failing))
            wish = (fault, self.allowed[fault]) if type(fault) is int else self._wish(fault, 1)
            if not (wish and (change := self._change(*wish))):
                continue
            before = {variable: held[variable] for variable in change[0]}
            held.update(change[0])
            tests = dict.fromkeys(t for each in before for t in self.tests_of.get(each, ()))
            after = self._judged([*before, *tests])
            worse = sum(after.values()) - sum(self.failing.get(each, 0) for each in after)
            if worse <= 0 or self.random() < _CHANCE_OF_WORSE**worse:
                self._note(after)
                self._link(change[1])
            else:
                held.update(before)
        return not self.failing

    def _any(self, things: Sequence[T]) -> T:
        return things[int(self.random() * len(things))]

    def _judged(self, what: list[Term | int]) -> dict[Term | int, int]:
        held, allowed = self.held, self.allowed
        return {
            x: ~allowed[x] >> held[x] & 1 if type(x) is int else shortfall(x, 1, held) for x in what
        }

    def _note(self, judged: dict[Term | int, int]) -> None:
        for each, short in judged.items():
            if short:
                self.failing[each] = short
            else:
                self.failing.pop(each, None)

    def _link(self, links: list[tuple[int, int]]) -> None:
        for before, after in links:
            # A 0 stands for a card that went into the mix known.
            self.next_of[before], self.last_of[after] = after, before

    # --- What to change

    def _wish(self, x: Value, up: int) -> tuple[int, int] | None:
        """A variable, and values for it that may raise the term, or for 0 lower it."""
        if type(x) is not Term:
            return None
        held, args = self.held, x.args
        if x.op == terms.COUNT:
            values = args[1] if up else ~args[1]
            able = [v for v in sorted(args[0]) if not values >> held[v] & 1]
            able = [v for v in able if values & self.allowed[v]]
            return (self._any(able), values) if able else None
        if x.op == terms.CASES:
            now = dict(args[1]).get(held[args[0]], 0)
            if type(now) is Term and self.random() < 0.3:
                return self._wish(now, up)
            sign, value = 1 if up else -1, evaluate(now, held)
            better = (v for v, each in args[1] if (evaluate(each, held) - value) * sign > 0)
            values = terms.mask_of(better)
            return (args[0], values) if values else self._wish(now, up) or (args[0], -1)
        if x.op == terms.SUM:
            term, factor = self._any(args[1])
            return self._wish(term, up if factor > 0 else 1 - up)
        if x.op == terms.ALL:
            wrong = [each for each in args if evaluate(each, held) != up]
            return self._wish(self._any(wrong), up) if wrong else None
        if x.op == terms.EITHER:
            holds = evaluate(args[0], held)
            wish = self._wish(args[2 - holds], up) if self.random() < 0.5 else None
            return wish or self._wish(args[0], 1 - holds)
        if x.op == terms.SAME:
            ours, theirs = args if self.random() < 0.5 else args[::-1]
            (variable, entries), other = terms.as_table(ours) or (0, ()), evaluate(theirs, held)
            return variable, terms.mask_of(v for v, each in entries if (each == other) == up)
        return self._wish(args[0], 1 - up if x.op == terms.NOT else up)

    def _change(self, variable: int, values: int) -> Change | None:
        values &= self.allowed[variable] & ~(1 << self.held[variable])
        if not values:
            return None
        if variable in self.unknowns.source:
            return self._exchange(variable, values)
        own, new = self.held[variable], self._any(members(values))
        tests = self.tests_of.get(variable)
        # To trade with another keeps every count that they are both in.
        if tests and self.random() < 0.6:
            others = [
                each
                for each in sorted(self._any(tests).variables.difference(self.unknowns.source))
                if values >> self.held[each] & 1 and self.allowed[each] >> own & 1
            ]
            if others:
                other = self._any(others)
                return {variable: self.held[other], other: own}, []
        return {variable: new}, []

    def _exchange(self, slot: int, cards: int) -> Change | None:
        """Finds such a card in a mix that this one went through, and has them change places."""
        unknowns, held, pairs = self.unknowns, self.held, []
        while slot:
            mix = unknowns.mixes[unknowns.source[slot]]
            if mix.searched_for is None:
                pairs += [(slot, other) for other in mix.outputs if cards >> held[other] & 1]
            slot = self.last_of.get(slot, 0)
        changes = [self._crossed(*self._any(pairs)) for _ in range(_CARDS_TRIED if pairs else 0)]
        return min(changes, key=self._not_allowed, default=None)

    def _not_allowed(self, change: Change) -> int:
        return sum(~self.allowed[slot] >> card & 1 for slot, card in change[0].items())

    def _crossed(self, ours: int, theirs: int) -> Change:
        """They change places from their mix on, until they meet again or to the end."""
        source, next_of, last_of = self.unknowns.source, self.next_of, self.last_of
        cards, slots = (self.held[theirs], self.held[ours]), [ours, theirs]
        changed = dict(zip(slots, cards, strict=True))
        links = [(last_of.get(ours, 0), theirs), (last_of.get(theirs, 0), ours)]
        while any(following := [next_of.get(slot, 0) for slot in slots]):
            mixes = [source[each] if each else self.unknowns.last - 1 for each in following]
            is_met = mixes[0] == mixes[1] and self.unknowns.mixes[mixes[0]].searched_for is None
            if is_met and self.random() < 0.7:
                links += [(slots[0], following[1]), (slots[1], following[0])]
                break
            # Older mixes have higher numbers.
            n = int(mixes[1] > mixes[0])
            slots[n], changed[following[n]] = following[n], cards[n]
        return changed, links
