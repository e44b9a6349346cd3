"""The variables and the tests that they must pass, kept as few and as simple as they can be.

A test that only rules out values is dropped for narrower variables, and one that has come true is
dropped. In most games nothing else is ever left, and a world is one deal.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from gamekit.runtime.worlds import lists, terms
from gamekit.runtime.worlds.mixes import Contradiction, Mix, Mixes, Slots
from gamekit.runtime.worlds.terms import UNKNOWN, Term, Value, mask_of, members

_MOST_TESTS = 400


class Unknowns(Mixes):
    def __init__(self, copies: Sequence[int]) -> None:
        super().__init__()
        # How many the game has of each card, and the cards of which it has several.
        self.copies = copies
        self.repeated = mask_of(card for card, count in enumerate(copies) if count > 1)
        self.tests: dict[Term, None] = {}
        # Results of `random` that the rules have put nowhere secret.
        self.luck: frozenset[int] = frozenset()
        # An answer that is known to be the card in some slot: that, and the answer for each card.
        self.tied: dict[int, tuple[int, dict[int, int]]] = {}

    def copy(self) -> Unknowns:
        twin = object.__new__(Unknowns)
        twin.__dict__ = {
            name: part.copy() if isinstance(part, dict | set | list) else part
            for name, part in self.__dict__.items()
        }
        return twin

    def most(self, cards: int) -> int:
        extra = sum(self.copies[card] - 1 for card in members(cards & self.repeated))
        return cards.bit_count() + extra

    def card_in(self, slot: int) -> Value:
        return slot if slot >= 0 else self.table(slot, 0)

    def table(self, variable: int, offset: int) -> Value:
        return terms.cases(variable, [(n, n + offset) for n in members(self.allowed[variable])])

    def how_many(self, slots: Slots, card: int) -> Value:
        variables = frozenset(slot for slot in slots if slot < 0)
        found = terms.count(variables, 1 << card, self.union(variables), self.copies[card], True)
        return terms.add(found, slots.count(card))

    # --- Learning

    def learn(self, tests: Iterable[Value], held: dict[Any, Any], zones: dict[int, Slots]) -> None:
        """Takes in the tests, and brings up to date the terms and slots that are still needed."""
        for test in tests:
            self._take(test)
        used = {key: lists.variables_in(value) for key, value in held.items()}
        while True:
            changed = self._simplify()
            # A term stays right when values are ruled out, so most need not be made again.
            gone = {each for each in changed if each in self.tied or self.resolved(each) != each}
            gone.update(slot for mix in self.recent for slot in mix.inputs)
            rewriter = _Rewriter(self)
            for key in [key for key in held if not used[key].isdisjoint(gone)]:
                held[key] = lists.changed(held[key], rewriter.rewritten)
                used[key] = lists.variables_in(held[key])
            for cell, slots in zones.items():
                if not changed.isdisjoint(slots):
                    zones[cell] = tuple(map(self.resolved, slots))
            self.recent = []
            named = set[int]().union(*used.values(), *(test.variables for test in self.tests))
            self.join_what_tells_nothing(named)
            if self.forget_the_oldest():
                self.tests = {t: None for t in self.tests if t.variables <= self.allowed.keys()}
                for key in [key for key in held if not used[key] <= self.allowed.keys()]:
                    held[key], used[key] = UNKNOWN, frozenset()
            if not self.narrowed:
                break
        self._tidy(set[int]().union(*used.values()))

    def require(self, tests: Iterable[Value]) -> None:
        """As `learn`, but every variable stays, so that terms made earlier can be worked out."""
        for test in tests:
            for part in terms.conjuncts(test):
                if type(part) is Term and not terms.count_of_none(part):
                    self.tests[part] = None
                else:
                    self._take(part)

    def _simplify(self) -> set[int]:
        """Gives the variables that have changed."""
        every: set[int] = set()
        while changed := self.spread():
            every |= changed
            stale, rewriter = [t for t in self.tests if t.variables & changed], _Rewriter(self)
            for test in stale:
                del self.tests[test]
            for test in list(map(rewriter.rewritten, stale)):
                self._take(test)
        return every

    def _take(self, test: Value) -> None:
        for part in terms.conjuncts(test):
            if type(part) is not Term:
                if not part:
                    raise Contradiction
            elif absent := terms.count_of_none(part):
                for variable in absent.variables:
                    self._narrow_as_now(variable, ~absent.args[1])
            elif part.op == terms.AT_LEAST and _is_every_one(*part.args):
                for variable in part.variables:
                    self._narrow_as_now(variable, part.args[0].args[1])
            elif not (
                part.op == terms.SAME and (self._tie(*part.args) or self._tie(*part.args[::-1]))
            ):
                if part.op == terms.CASES:
                    self._narrow_as_now(part.args[0], mask_of(v for v, t in part.args[1] if t))
                if not (part.op == terms.CASES and self._count_against_quotas(*part.args)):
                    self.tests[part] = None

    def _count_against_quotas(self, answer: int, entries: Sequence[tuple[int, Value]]) -> bool:
        """Where each answer must have some of its like left, all that lasts is the totals.

        So forty secret picks of ranks leave one test for each rank, and not one for each pick.
        """
        before, after, possible = [], [], mask_of(value for value, _ in entries)
        for value, test in (each for each in entries if type(each[1]) is Term):
            if not (limit := terms.as_limit(test)) or answer in test.variables:
                return False
            counted, quota = limit[0], limit[1] + 1
            own = terms.count(frozenset((answer,)), 1 << value, possible, 1)
            before.append(terms.less(counted, quota + 1))
            after.append(terms.less(terms.add(counted, own), quota + 1))
        if not after or any(each != 1 and each not in self.tests for each in before):
            return False
        if not all(type(each) is int or terms.as_limit(each) for each in after):
            return False
        for test in before:
            self.tests.pop(test, None)
        for test in after:
            self._take(test)
        return True

    def _narrow_as_now(self, variable: int, values: int) -> None:
        if variable in self.tied:
            variable, answers = self.tied[variable]
            values = mask_of(card for card, answer in answers.items() if values >> answer & 1)
        self.narrow(self.resolved(variable), values)

    def _tie(self, ours: Term, theirs: Term) -> bool:
        """Makes an answer a function of a slot, if each card has just one answer."""
        (answer, entries), (slot, cards) = (terms.as_table(e) or (0, ()) for e in (ours, theirs))
        if answer in self.source or slot not in self.source or answer in self.tied:
            return False
        if self.resolved(answer) != answer or self.resolved(slot) != slot:
            return False
        possible = [(result, n) for n, result in entries if self.allowed[answer] >> n & 1]
        if len(answers := dict(possible)) < len(possible):
            return False
        by_card = {card: answers[result] for card, result in cards if result in answers}
        self.tied[answer] = slot, by_card
        self.narrow(slot, mask_of(by_card))
        self.narrowed.add(answer)
        return True

    def _tidy(self, needed: set[int]) -> None:
        """Drops the rolls and answers that nothing hangs on any more, with their tests."""
        needed.update(self.source)
        loose = list(self.tests)
        while linked := [test for test in loose if not test.variables.isdisjoint(needed)]:
            loose = [test for test in loose if test.variables.isdisjoint(needed)]
            needed.update(*(test.variables for test in linked))
        if len(self.tests) - len(loose) > _MOST_TESTS:
            loose += sorted(self.tests, key=lambda test: min(test.variables))[_MOST_TESTS:]
        for test in loose:
            self.tests.pop(test, None)
        self.allowed = {each: values for each, values in self.allowed.items() if each in needed}
        self.luck, self.renamed, self.tied = self.luck & needed, {}, {}


def _is_every_one(counted: Term, least: int) -> bool:
    return counted.op == terms.COUNT and least == len(counted.variables)


def _is_met_by(test: Term, value: int) -> bool:
    """Whether it holds as soon as any one of its variables has the value."""
    counted = test.args[0] if test.op == terms.AT_LEAST and test.args[1] == 1 else test
    return test.high == 1 and counted.op == terms.COUNT and bool(counted.args[1] >> value & 1)


class _Rewriter:
    """Makes terms again from what is known now, and perhaps from a supposed value."""

    def __init__(self, unknowns: Unknowns, supposed: tuple[int, int] = (0, 0)) -> None:
        self.unknowns, self.supposed = unknowns, supposed
        self.done: dict[Term, Value] = {}
        self.carried: dict[frozenset[int], tuple[Any, ...]] = {}

    def rewritten(self, x: Value) -> Value:
        if type(x) is not Term:
            return x
        if (found := self.done.get(x)) is None:
            found = self.done[x] = self._made_again(x)
        return found

    def _made_again(self, x: Term) -> Value:
        again, args = self.rewritten, x.args
        match x.op:
            case terms.COUNT:
                return self._count(x)
            case terms.CASES:
                return self._cases(args[0], dict(args[1]))
            case terms.SUM:
                return terms.total([(args[0], 1), *((again(t), factor) for t, factor in args[1])])
            case terms.AT_LEAST:
                return terms.at_least(again(args[0]), args[1])
            case terms.NOT:
                return terms.negated(again(args[0]))
            case terms.ALL:
                return terms.all_of(map(again, args))
            case terms.EITHER:
                return terms.either(*map(again, args))
        return terms.equal(*map(again, args))

    def _slot(self, variable: int) -> int:
        slot = self.unknowns.resolved(variable)
        return self.supposed[1] if slot == self.supposed[0] < 0 else slot

    def _cases(self, variable: int, entries: dict[int, Value]) -> Value:
        unknowns = self.unknowns
        if variable in unknowns.tied:
            variable, answers = unknowns.tied[variable]
            entries = {card: entries.get(answer, 0) for card, answer in answers.items()}
        if (slot := self._slot(variable)) >= 0:
            return self.rewritten(entries.get(slot, 0))
        found = []
        for value in members(unknowns.allowed[slot]):
            result = self.rewritten(entries.get(value, 0))
            if type(result) is Term and slot in result.variables:
                is_met = _is_met_by(result, value)
                result = 1 if is_met else _Rewriter(unknowns, (slot, value)).rewritten(result)
            found.append((value, result))
        return terms.cases(slot, found)

    def _count(self, x: Term) -> Value:
        if (found := self.carried.get(x.variables)) is None:
            found = self.carried[x.variables] = self._carried(x.variables)
        (variables, possible, known, tied), values = found, x.args[1]
        number = sum(sign * (values >> value & 1) for value, sign in known)
        most = x.high - number
        if x.is_zone:
            most = min(most, self.unknowns.most(values & possible))
        counted = terms.count(variables, values, possible, most, x.is_zone)
        if not (number or tied):
            return counted
        own = ({n: values >> n & 1 for n in members(self.unknowns.allowed[e])} for e in tied)
        others = ((self._cases(*each), 1) for each in zip(tied, own, strict=True))
        return terms.total([(number, 1), (counted, 1), *others])

    def _carried(self, counted: frozenset[int]) -> tuple[Any, ...]:
        """The same cards in the latest variables, with those to add or take away."""
        unknowns = self.unknowns
        # The same card twice, or an answer that is tied to one, is counted apart.
        apart = [each for each in counted if each in unknowns.tied]
        variables, known = set[int](), list[tuple[int, int]]()
        for each in sorted(counted.difference(apart)):
            if (slot := self._slot(each)) >= 0:
                known.append((slot, 1))
            else:
                apart += [each] if slot in variables else []
                variables.add(slot)
        for mix in unknowns.recent if len(counted) > 1 else ():
            self._carry_over(mix, variables, known)
        return frozenset(variables), unknowns.union(list(variables)), known, apart

    def _carry_over(self, mix: Mix, variables: set[int], known: list[tuple[int, int]]) -> None:
        if mix.searched_for is not None or max(mix.inputs) >= 0:
            return
        inputs, outputs = (list(map(self._slot, slots)) for slots in mix[:2])
        unseen = [slot for slot in inputs if slot < 0]
        if unseen and variables.issuperset(unseen) and variables.isdisjoint(outputs):
            variables.difference_update(unseen)
            variables.update(slot for slot in outputs if slot < 0)
            known += ((slot, -1) for slot in inputs if slot >= 0)
            known += ((slot, 1) for slot in outputs if slot >= 0)
