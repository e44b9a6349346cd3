"""Numbers as a report writes them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from gamekit.lab.estimates import Json
from gamekit.model.nouns import phrase

UNKNOWN = "?"
Writer = Callable[[Any], str]


def number(value: float | None) -> str:
    if value is None:
        return UNKNOWN
    size = abs(value)
    if isinstance(value, int) or value.is_integer() or size >= 1_000:
        return f"{value:,.0f}"
    if size < 0.01:
        return f"{value:.1g}"
    return f"{value:.{1 if size >= 10 else 2}f}"


def percent(share: float | None) -> str:
    if share is None:
        return UNKNOWN
    # A share that is nearly none or nearly all must not be rounded to either.
    margin = min(abs(share), abs(1 - share))
    if 0 < margin < 0.00005:
        return "<0.01%" if share < 0.5 else ">99.99%"
    return f"{share:.{2 if 0 < margin < 0.001 else 1}%}"


def signed(value: float | None) -> str:
    return f"+{number(value)}" if value and value > 0 else number(value)


def points(share: float | None) -> str:
    """A difference of shares, in percentage points."""
    if share is None:
        return UNKNOWN
    return f"{100 * share:+.{2 if abs(share) < 0.001 else 1}f}" if share else "0"


def writer(quantity: Json) -> Writer:
    """For the figure of a target."""
    return points if quantity["is_effect"] else percent if quantity["is_share"] else number


def between(low: float | None, high: float | None, write: Writer) -> str:
    return f"{write(low)} to {write(high)}"


def figure(estimate: Json) -> str:
    return percent(estimate["share"]) if "share" in estimate else number(estimate["mean"])


def interval(estimate: Json) -> str:
    return between(estimate["low"], estimate["high"], percent if "share" in estimate else number)


def estimated(estimate: Json) -> str:
    is_exact = estimate["low"] is not None and estimate["low"] == estimate["high"]
    return figure(estimate) if is_exact else f"{figure(estimate)} ({interval(estimate)})"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def joined(words: Sequence[str], most: int = 12) -> str:
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most:,} more"
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def told_apart(things: Sequence[Json]) -> list[Json]:
    """Those that share a label have their names added to it."""
    labels = Counter(each["label"] for each in things)
    return [
        each | {"label": f"{each['label']} ({phrase(each['name'])})"}
        if labels[each["label"]] > 1
        else each
        for each in things
    ]


def setting(name: str, value: object) -> str:
    return f"{name}={option_value(value)}"


def option_value(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
