"""Finds places for the spaces of a map whose spec gives none. NetworkX does the work."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

from gamekit.graphs import reached

# Kamada and Kawai's method takes time with the square of the spaces, and is the most legible.
_MOST_BY_DISTANCE = 300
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
        import networkx

        graph = networkx.Graph(near)
        if len(near) <= _MOST_BY_DISTANCE:
            found = networkx.kamada_kawai_layout(graph)
        else:
            found = networkx.spring_layout(graph, seed=0, iterations=20)
    except ModuleNotFoundError:
        # Without the `maps` extra, a ring at least shows every link.
        return {key: cmath.rect(1, math.tau * n / len(near)) for n, key in enumerate(near)}
    return {key: complex(*found[key]) for key in near}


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
