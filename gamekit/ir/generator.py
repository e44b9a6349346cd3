"""The random generator. Both back ends inline `Generator.below`, and `mix` seeds it.

A stream is a 64-bit linear congruential generator (Knuth's MMIX constants), of which only the
top half is used. Streams are seeded apart by SplitMix64's finaliser.
"""

from __future__ import annotations

import hashlib

MASK = 2**64 - 1
MULTIPLIER = 6364136223846793005
INCREMENT = 1442695040888963407
GOLDEN = 0x9E3779B97F4A7C15
SCRAMBLERS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))


def mix(seed: int, key: int) -> int:
    x = (seed + (key + 1) * GOLDEN) & MASK
    for shift, factor in SCRAMBLERS:
        x = ((x ^ (x >> shift)) * factor) & MASK
    return x


def stream_key(name: str) -> int:
    """Streams are keyed by name, so that adding a pile disturbs no other."""
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=7).digest(), "big")


class Generator:
    __slots__ = ("state",)

    def __init__(self, seed: int, name: str) -> None:
        self.state = mix(seed, stream_key(name))

    def below(self, count: int) -> int:
        self.state = (self.state * MULTIPLIER + INCREMENT) & MASK
        return (self.state >> 32) * count >> 32
