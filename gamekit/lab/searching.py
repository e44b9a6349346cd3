"""Which settings to try next. Optuna explores, and then the best change is made smaller."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gamekit.extras import needs
from gamekit.lab.reports.figures import option_value

# For each dial, a place in its values.
Point = tuple[int, ...]
# To touch a setting at all counts as much as moving it this share of its range.
_TOUCH = 0.5
# The share of the trials that explore, before any is spent on making a change smaller.
_EXPLORING = 0.6


@dataclass
class Dial:
    path: str
    values: list[Any]
    # What the game has now, which need not be among the values. None if it is not known.
    present: Any

    def __post_init__(self) -> None:
        self.is_numeric = all(type(value) is int for value in self.values)
        self.values = (
            sorted(set(self.values)) if self.is_numeric else list(dict.fromkeys(self.values))
        )
        self.home = min(range(len(self.values)), key=self.distance)

    def distance(self, place: int) -> float:
        value = self.values[place]
        if option_value(value) == option_value(self.present):
            return 0.0
        if not self.is_numeric or type(self.present) is not int:
            return _TOUCH + 1
        ends = self.values[0], self.values[-1], self.present
        return _TOUCH + float(abs(value - self.present) / (max(ends) - min(ends)))


class Search:
    """Iterate for the points to try, and `report` each. The same seed gives the same points."""

    def __init__(self, dials: Sequence[Dial], trials: int, seed: int) -> None:
        with needs("tune"):
            import optuna
        self.dials, self.size = dials, math.prod(len(dial.values) for dial in dials)
        self.trials, self.losses = min(trials, self.size), dict[Point, float]()
        self._luck, kinds = random.Random(seed), optuna.distributions
        self._space: dict[str, Any] = {
            dial.path: kinds.IntDistribution(0, len(dial.values) - 1)
            if dial.is_numeric
            else kinds.CategoricalDistribution(range(len(dial.values)))
            for dial in dials
        }
        sampler = optuna.samplers.TPESampler(seed=seed % 2**32, multivariate=True)
        # Optuna announces each new study. The setting is the whole process's, so it is put back.
        usual = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        self._study, self._trial_of = optuna.create_study(sampler=sampler), optuna.create_trial
        optuna.logging.set_verbosity(usual)
        self._dropped = optuna.trial.TrialState.FAIL

    @property
    def tries_all(self) -> bool:
        """There are so few points that they come in order, the smallest change first."""
        return self.size == self.trials

    def changes(self, point: Point) -> dict[str, Any]:
        places = zip(self.dials, point, strict=True)
        return {dial.path: dial.values[place] for dial, place in places if dial.distance(place)}

    def distance(self, point: Point) -> float:
        """From the game as it is: 0 to 1."""
        total = sum(dial.distance(place) for dial, place in zip(self.dials, point, strict=True))
        return total / (len(self.dials) * (_TOUCH + 1))

    def report(self, point: Point, miss: float) -> None:
        """Any point that meets the targets beats any that does not; then the nearer wins."""
        distance = self.distance(point)
        self.losses[point] = loss = 1 + miss + distance / 100 if miss else distance
        values = dict(zip(self._space, point, strict=True))
        self._study.add_trial(self._trial_of(params=values, distributions=self._space, value=loss))

    def __iter__(self) -> Iterator[Point]:
        while len(self.losses) < self.trials:
            yield next(point for point in self._wishes() if point not in self.losses)
        # However few the trials, a change that passes is taken back for as long as it still does.
        while not self.tries_all and len(self.losses) < 2 * self.trials:
            best = min(self.losses, key=self.losses.__getitem__)
            point = next((x for x in self._smaller(best) if x not in self.losses), None)
            if point is None or self.losses[best] > 1:
                return
            yield point

    def _wishes(self) -> Iterator[Point]:
        yield tuple(dial.home for dial in self.dials)
        if self.tries_all:
            every = itertools.product(*(range(len(dial.values)) for dial in self.dials))
            yield from sorted(every, key=self.distance)
        best = min(self.losses, key=self.losses.__getitem__)
        if len(self.losses) >= _EXPLORING * self.trials:
            yield from self._smaller(best)
        trial = self._study.ask(self._space)
        # It is only a suggestion: `report` adds whatever is in fact tried.
        self._study.tell(trial, state=self._dropped)
        point = [trial.params[dial.path] for dial in self.dials]
        # Optuna may ask again for what it has had, so wander from there to something new.
        while True:
            yield tuple(point)
            n = self._luck.randrange(len(point))
            size, step = len(self.dials[n].values), self._luck.choice((-1, 1))
            point[n] = max(0, min(size - 1, point[n] + step))

    def _smaller(self, point: Point) -> Iterator[Point]:
        """With one setting put back, then half of the way to the nearest that failed, or a step."""
        for way in ("back", "half", "step"):
            for n, (dial, place) in enumerate(zip(self.dials, point, strict=True)):
                if place != dial.home and (dial.is_numeric or way == "back"):
                    step = 1 if place < dial.home else -1
                    line = [
                        (*point[:n], to, *point[n + 1 :])
                        for to in range(place + step, dial.home + step, step)
                    ]
                    untried = next((k for k, x in enumerate(line) if x in self.losses), len(line))
                    yield line[{"back": -1, "half": untried // 2, "step": 0}[way]]
