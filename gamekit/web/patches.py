"""A move changes little of a scene, so a page is sent only that. patches.js puts it together."""

from __future__ import annotations

from typing import Any

# Down to a player's counters, zones or pieces. Looking deeper costs more than it saves.
_DEPTH = 3


def patch(old: Any, new: Any, depth: int = _DEPTH) -> Any:
    """`[new]` replaces a value. A map gives a patch for each key or index that has changed."""
    if depth and type(old) is type(new) is dict and old.keys() <= new.keys():
        return {
            key: patch(old.get(key), part, depth - 1)
            for key, part in new.items()
            if key not in old or old[key] != part
        }
    if depth and type(old) is type(new) is list and len(old) == len(new):
        return {n: patch(old[n], part, depth - 1) for n, part in enumerate(new) if old[n] != part}
    return [new]
