"""Finds places for the spaces of a map whose spec gives none. NetworkX does the work."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from gamekit.graphs import reached

# Kamada and Kawai's method takes time with the square of the spaces, and is the most legible.
_MOST_BY_DISTANCE = 300
_MOST_TRIES = 8
# Room for a space and its name.
_USUAL_LINK, _LEAST_GAP, _MOST_STRETCH = 1.9, 1.45, 1.6


def laid_out(spaces: Sequence[str], links: Sequence[Sequence[str]]) -> list[dict[str, complex]]:
    """For each part of the map that hangs together, its spaces as `x + y * 1j`."""
    near: dict[str, list[str]] = {space: [] for space in spaces}
    for a, b in links:
        near[a].append(b)
        near[b].append(a)
    parts, done = [], set[str]()
    for space in (each for each in spaces if each not in done):
        part = reached([space], near.__getitem__)
        done.update(part)
        own = {each: near[each] for each in part}
        parts.append(_scaled(_upright(_spread(own)), own) if part[1:] else {space: 0j})
    return parts


def _spread(near: dict[str, list[str]]) -> dict[str, complex]:
    try:
        return min(_layouts(near), key=lambda places: _crossings(places, near))
    except ModuleNotFoundError:
        # Without the `maps` extra, a ring at least shows every link.
        return {key: cmath.rect(1, math.tau * n / len(near)) for n, key in enumerate(near)}


def _layouts(near: dict[str, list[str]]) -> Iterator[dict[str, complex]]:
    """Where it starts decides which tangles it cannot get out of, so it starts several times."""
    import networkx

    graph, tries = networkx.Graph(near), min(_MOST_TRIES, _MOST_BY_DISTANCE // len(near))
    starts = (networkx.spring_layout(graph, seed=seed, iterations=30) for seed in range(tries or 1))
    for start in starts:
        found = networkx.kamada_kawai_layout(graph, pos=start) if tries else start
        yield {key: complex(*found[key]) for key in near}


def _crossings(places: dict[str, complex], near: dict[str, list[str]]) -> int:
    def parts(a: complex, b: complex, c: complex, d: complex) -> bool:
        """Whether the line through the first two has one of the others on each side."""
        along = (b - a).conjugate()
        return ((c - a) * along).imag * ((d - a) * along).imag < -1e-12

    links = [(places[a], places[b]) for a in near for b in near[a] if a < b][:_MOST_BY_DISTANCE]
    return sum(parts(*one, *other) and parts(*other, *one) for one, other in combinations(links, 2))


def _upright(places: dict[str, complex]) -> dict[str, complex]:
    """Turned so that its longest way runs across, with the first space on the left."""
    middle = sum(places.values()) / len(places)
    turn = cmath.rect(1, -cmath.phase(sum((at - middle) ** 2 for at in places.values())) / 2)
    if ((next(iter(places.values())) - middle) * turn).real > 0:
        turn = -turn
    return {key: (at - middle) * turn for key, at in places.items()}


def _scaled(places: dict[str, complex], near: dict[str, list[str]]) -> dict[str, complex]:
    lengths = sorted(abs(places[a] - places[b]) for a in near for b in near[a])
    usual = _USUAL_LINK / max(lengths[len(lengths) // 2], 1e-6)
    some = list(places.values())[:_MOST_BY_DISTANCE]
    closest = min(abs(a - b) for n, a in enumerate(some) for b in some[:n])
    scale = min(max(usual, _LEAST_GAP / max(closest, 1e-6)), usual * _MOST_STRETCH)
    return {key: at * scale for key, at in places.items()}
