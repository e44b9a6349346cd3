"""Searches of a graph. None recurses, since a spec decides how deep a graph goes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def reached(starts: Iterable[T], onward: Callable[[T], Iterable[T]]) -> list[T]:
    """The starts, and all that can be reached from them."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for other in onward(node):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def circles(edges: Mapping[T, Iterable[T]]) -> list[list[T]]:
    """Each node grouped with those in a circle with it, and after all others that it leads to."""
    backward: dict[T, list[T]] = {node: [] for node in edges}
    for node, targets in edges.items():
        for target in targets:
            backward[target].append(node)
    # Kosaraju's algorithm.
    seen: set[T] = set()
    finished = [each for node in edges for each in _post_order(node, backward, seen)]
    seen.clear()
    groups = (list(_post_order(node, edges, seen)) for node in reversed(finished))
    return [group for group in groups if group]


def _post_order(start: T, edges: Mapping[T, Iterable[T]], seen: set[T]) -> Iterator[T]:
    if start in seen:
        return
    seen.add(start)
    path = [(start, iter(edges[start]))]
    while path:
        following = next((other for other in path[-1][1] if other not in seen), None)
        if following is None:
            yield path.pop()[0]
        else:
            seen.add(following)
            path.append((following, iter(edges[following])))
