"""All that a player has seen happen, as arrays of fixed shape.

Each event has a row, in order. Events have no fixed vocabulary, so a row holds hashes: the same
event always has the same bits. In a long game the oldest rows make way, and are hashed together.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

EVENTS = 48
# In bytes.
_KIND, _WHOLE, _EARLIER = 1, 4, 8


def shapes(players: int) -> dict[str, tuple[int, ...]]:
    return {
        "events": (EVENTS, 1 + players + 8 * (_KIND + _WHOLE)),
        "earlier": (8 * _EARLIER,),
        "offered": (8 * _WHOLE,),
    }


def write(parts: Mapping[str, NDArray[np.float32]], history: str, offered: Sequence[int]) -> None:
    """`history` has a line for each event: a JSON list that begins with its kind and who."""
    *lines, _ = history.rsplit("\n", EVENTS + 1)
    events = parts["events"]
    events[:] = 0
    for n, line in enumerate(lines[-EVENTS:]):
        events[n] = _row(line, events.shape[1])
    parts["earlier"][:] = _bits(lines[0], _EARLIER) if len(lines) > EVENTS else 0
    parts["offered"][:] = _bits(str(sorted(offered)), _WHOLE) if offered else 0


@lru_cache(maxsize=4096)
def _row(line: str, width: int) -> NDArray[np.float32]:
    kind, who, *_ = json.loads(line)
    row, hashes = np.zeros(width, np.float32), [*_bits(kind, _KIND), *_bits(line, _WHOLE)]
    row[0], row[-len(hashes) :] = 1, hashes
    if who is not None:
        row[1 + who] = 1
    return row


def _bits(text: str, size: int) -> NDArray[np.uint8]:
    digest = hashlib.blake2b(text.encode(), digest_size=size).digest()
    return np.unpackbits(np.frombuffer(digest, np.uint8))
