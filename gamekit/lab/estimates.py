"""Sums of whole numbers, and the 95% intervals that follow from them.

Sums are exact, so they do not depend on how the games were shared out. An estimate or a bound
that too few games cannot give is None.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from operator import mul
from statistics import NormalDist
from typing import Any

from gamekit.runtime.interface import MISSING

Json = dict[str, Any]
# How often an interval may miss the truth.
RISK = 0.05
# Student's t at that risk, for the few degrees of freedom where the series below is poor.
_SMALL_T = (12.706, 4.303, 3.182, 2.776)


def tidy(number: float | None) -> float | None:
    """Without the last digits, which can differ between maths libraries."""
    return None if number is None else float(f"{number:.12g}")


def critical(count: int | None = None, risk: float = RISK) -> float:
    """Standard errors either side of a mean of `count` values; with None, of very many."""
    z = NormalDist().inv_cdf(1 - risk / 2)
    if count is None:
        return z
    freedom = max(1, count - 1)
    if freedom <= len(_SMALL_T):
        # With so few values the tails fall off as a power.
        return float(_SMALL_T[freedom - 1] * (RISK / risk) ** (1 / freedom))
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def around(centre: float | None, margin: float | None) -> Json:
    if centre is None or margin is None:
        return {"low": None, "high": None}
    return {"low": tidy(centre - margin), "high": tidy(centre + margin)}


@dataclass(frozen=True)
class Moments:
    count: int = 0
    total: int = 0
    squares: int = 0

    @staticmethod
    def of(values: Sequence[int]) -> Moments:
        return Moments(len(values), sum(values), sum(map(mul, values, values)))

    def __add__(self, other: Moments) -> Moments:
        return Moments(
            self.count + other.count, self.total + other.total, self.squares + other.squares
        )

    @property
    def variance(self) -> float:
        pairs = self.count * (self.count - 1)
        return (self.count * self.squares - self.total**2) / pairs if pairs else 0.0

    def margin(self, risk: float = RISK) -> float | None:
        if self.count < 2:
            return None
        return critical(self.count, risk) * math.sqrt(self.variance / self.count)

    def mean(self, scale: int = 1) -> Json:
        """For values that count parts of `scale`."""
        mean = self.total / self.count / scale if self.count else None
        margin = self.margin()
        return {
            "mean": tidy(mean),
            "sd": tidy(math.sqrt(self.variance) / scale) if self.count else None,
            **around(mean, None if margin is None else margin / scale),
        }

    def share(self, scale: int = 1) -> Json:
        """Wilson's interval, for values from 0 to `scale`.

        Split wins vary less than whole ones, and so are worth more games.
        """
        if not self.count:
            return {"share": None, "low": None, "high": None}
        spread = self.count * self.squares - self.total**2
        widest = self.total * (self.count * scale - self.total)
        return _wilson(
            self.total / self.count / scale, self.count * (widest / spread if spread else 1)
        )


def proportion(hits: int, count: int) -> Json:
    return Moments(count, hits, hits).share()


def _wilson(share: float, count: float) -> Json:
    pull = critical() ** 2 / count
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    low, high = centre - margin if share > 0 else 0.0, centre + margin if share < 1 else 1.0
    return {"share": tidy(share), "low": tidy(low), "high": tidy(high)}


def complete_pairs(first: Sequence[int], second: Sequence[int]) -> list[Sequence[int]]:
    """Both columns, without the rows where either is missing."""
    if MISSING not in first and MISSING not in second:
        return [first, second]
    rows = [pair for pair in zip(first, second, strict=True) if MISSING not in pair]
    return [[row[0] for row in rows], [row[1] for row in rows]]


@dataclass(frozen=True)
class Pairs:
    """Two numbers from each game, or from each seed."""

    first: Moments = Moments()
    second: Moments = Moments()
    products: int = 0

    @staticmethod
    def of(first: Sequence[int], second: Sequence[int]) -> Pairs:
        first, second = complete_pairs(first, second)
        return Pairs(Moments.of(first), Moments.of(second), sum(map(mul, first, second)))

    def __add__(self, other: Pairs) -> Pairs:
        return Pairs(
            self.first + other.first, self.second + other.second, self.products + other.products
        )

    def ratio(self) -> Json:
        """The first total as a share of the second, by the delta method."""
        part, whole, count = self.first.total, self.second.total, self.first.count
        if not whole or count < 2:
            return {"share": tidy(part / whole) if whole else None, "low": None, "high": None}
        residual = (
            self.first.squares * whole**2
            - 2 * self.products * part * whole
            + self.second.squares * part**2
        )
        share = part / whole
        margin = critical(count) * math.sqrt(residual / whole**4 * count / (count - 1))
        low, high = max(0.0, share - margin), min(1.0, share + margin)
        return {"share": tidy(share), "low": tidy(low), "high": tidy(high)}


@dataclass(frozen=True)
class Contrast:
    """A figure of two games on the same seeds. Each keeps all the seeds where it has a value."""

    first: Moments = Moments()
    second: Moments = Moments()
    both: Pairs = Pairs()

    @staticmethod
    def of(first: Sequence[int], second: Sequence[int]) -> Contrast:
        both = Pairs.of(first, second)
        if both.first.count == len(first):
            return Contrast(both.first, both.second, both)
        one, other = (Moments.of([x for x in each if x != MISSING]) for each in (first, second))
        return Contrast(one, other, both)

    def __add__(self, other: Contrast) -> Contrast:
        return Contrast(
            self.first + other.first, self.second + other.second, self.both + other.both
        )

    @property
    def count(self) -> int:
        return min(self.first.count, self.second.count)

    def means(self) -> tuple[Fraction, Fraction]:
        return Fraction(self.first.total, self.first.count), Fraction(
            self.second.total, self.second.count
        )

    def variance(self) -> float:
        """Of the difference between the means. It holds however closely the two keep together."""
        (a, b), both = self.means(), self.both
        own = sum(
            (x.squares - mean * x.total) / x.count**2
            for x, mean in ((self.first, a), (self.second, b))
        )
        shared = (
            both.products - b * both.first.total - a * both.second.total + both.first.count * a * b
        )
        spread = own - 2 * shared / (self.first.count * self.second.count)
        return float(spread * self.count / (self.count - 1))


def percentile(counts: Mapping[int, int], percent: int, risk: float = RISK) -> Json:
    """The least value that so many in a hundred do not exceed. Its bounds are values too."""
    values = sorted(counts)
    reached = list(accumulate(counts[value] for value in values))
    count, share = reached[-1] if reached else 0, percent / 100

    def ranked(rank: int) -> int | None:
        return values[bisect_left(reached, rank)] if 1 <= rank <= count else None

    margin = critical(risk=risk) * math.sqrt(count * share * (1 - share))
    return {
        "value": ranked(-(-count * percent // 100)),
        "low": ranked(math.floor(count * share - margin + 0.5)),
        "high": ranked(math.ceil(count * share + margin + 0.5)),
    }
