"""Moves in steps. A step is offered if some whole move begins with it, found by trying them all."""

import functools
import math
from collections import Counter
from itertools import combinations, islice
from typing import NamedTuple
from unittest.mock import ANY

from gamekit.lower.program import lower_game
from gamekit.model import code
from tests.lang.reference.evaluator import Things

# A rating that needs more is not compared, since the engine stops somewhere too.
MOST_RATED = 150


@functools.cache
def sorts_of_choices(checked):
    """Whether a number is listed or spelt rests on its static range, which only lowering knows."""
    blocks = lower_game(checked).actions.blocks
    whole = {block.name for block in blocks if not block.steps}
    stepped = {block.steps for block in blocks if block.steps and block.steps.name not in whole}
    return {steps.name: [part.sort for part in steps.parts] for steps in stepped}


def clauses(x):
    is_and = isinstance(x, code.Logic) and x.sign == "and"
    return [*clauses(x.left), *clauses(x.right)] if is_and else [x]


class TooMany(Exception):
    pass


class Step(NamedTuple):
    """The move as it is after this step."""

    move: "InSteps"
    key: str
    # The choices that are settled, and the things or the characters of the next.
    settled: tuple = ()
    begun: tuple = ()

    @property
    def name(self):
        return self.move.action.name

    @property
    def is_whole(self):
        return len(self.settled) == len(self.move.sorts)

    @property
    def values(self):
        return [
            Things(self.move.in_order(choice, x)) if isinstance(x, tuple) else x
            for choice, x in zip(self.move.action.choices, self.settled, strict=False)
        ]


class InSteps:
    def __init__(self, game, action, names):
        self.game, self.action, self.names = game, action, names
        self.sorts, self.tries_left = sorts_of_choices(game.checked)[action.name], math.inf
        self.conditions = [clauses(each) for each in action.conditions]
        for preference in action.preferences:
            self.conditions.append([preference])
            if not self.leads_on(self.opening):
                self.conditions.pop()

    @property
    def opening(self):
        return Step(self, self.action.name)

    def in_order(self, choice, things):
        """Cards that are picked by place come as they lie."""
        piles = self.game.position.piles[choice.by_place_in] if choice.by_place_in else ()
        lying = [card for pile in piles for card in pile.cards() if card in things]
        return lying + [each for each in things if each not in lying]

    def bound(self, settled):
        items = (choice.item for choice in self.action.choices)
        return self.names | dict(zip(items, Step(self, "", settled).values, strict=False))

    def holds(self, settled):
        """Each condition, as far as it can be worked out."""
        names = self.bound(settled)
        unmade = {choice.item for choice in self.action.choices[len(settled) :]}
        for condition in self.conditions:
            for clause in condition:
                if any(isinstance(x, code.Read) and x.local in unmade for x in clause.walk()):
                    break
                if not self.game.value(clause, names):
                    return False
        return True

    def things(self, settled, is_wanted=lambda thing: True):
        choice, names = self.action.choices[len(settled)], self.bound(settled)
        wanted = filter(is_wanted, self.game.value(choice.source, names))
        return (each for each in wanted if self.game.candidates(choice, [each], names))

    def values(self, settled, begun):
        choice, sort = self.action.choices[len(settled)], self.sorts[len(settled)]
        if sort != "set":
            yield from self.things(settled, lambda x: str(x).startswith("".join(begun)))
            return
        sizes = [self.game.value(each, self.bound(settled)) for each in choice.amounts]
        rest = sorted((Counter(self.things(settled)) - Counter(begun)).elements())
        for more in range(
            max(0, sizes[0] - len(begun)), min(sizes[-1] - len(begun), len(rest)) + 1
        ):
            yield from (tuple(sorted(begun + each)) for each in combinations(rest, more))

    def whole_moves(self, settled, begun=()):
        self.game.nodes = 0
        self.tries_left -= 1
        if self.tries_left < 0:
            raise TooMany
        if not self.holds(settled):
            return
        if len(settled) == len(self.sorts):
            yield settled
            return
        for value in self.values(settled, begun):
            yield from self.whole_moves((*settled, value))

    def leads_on(self, step):
        return bool(list(islice(self.whole_moves(step.settled, step.begun), 1)))

    def after(self, step):
        return list(filter(self.leads_on, self.steps_to_try(step.settled, step.begun)))

    def steps_to_try(self, settled, begun):
        sort, choice = self.sorts[len(settled)], self.action.choices[len(settled)]

        def key(thing):
            return (
                f"choose {self.game.place_of(choice, thing) or choice.source.shape.type.key(thing)}"
            )

        def listed(things):
            """Of those picked by place, any that are face up come first."""
            if not choice.by_place_in:
                return things
            face_up = sorted(x for x in things if not self.game.place_of(choice, x))
            return face_up + [x for x in self.in_order(choice, things) if x not in face_up]

        if sort == "one":
            things = listed(list(dict.fromkeys(self.things(settled))))
            return [Step(self, key(x), (*settled, x)) for x in things]
        if sort == "set":
            left = listed(sorted(Counter(self.things(settled)) - Counter(begun)))
            steps = [Step(self, key(x), settled, (*begun, x)) for x in left]
            value = tuple(sorted(begun))
            is_done = next(self.values(settled, begun), None) == value
        else:
            steps = [Step(self, f"digit {n}", settled, (*begun, str(n))) for n in range(10)]
            steps += [Step(self, "minus", settled, (*begun, "-"))]
            value = next(self.things(settled, lambda x: str(x) == "".join(begun)), None)
            is_done = value is not None
        return steps + [Step(self, "done", (*settled, value))] * is_done

    def rating(self, line, step):
        self.tries_left = MOST_RATED
        try:
            ways = list(self.whole_moves(step.settled, step.begun))
        except TooMany:
            return ANY
        finally:
            self.tries_left = math.inf
        named = (zip(line.choices, Step(self, "", way).values, strict=True) for way in ways)
        return max(self.game.value(line.value, dict(x) | {"me": self.names["me"]}) for x in named)
