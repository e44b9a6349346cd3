"""Seeds as callers give them."""

from __future__ import annotations

import operator
import os
import re

from gamekit.errors import GamekitError
from gamekit.ir.generator import MASK
from gamekit.runtime.arguments import shown


def settle_seed(seed: int | str | None) -> int:
    """Any whole number, or its digits, as 64 bits. None asks the system for a fresh one."""
    if type(seed) is int:
        return seed & MASK
    if seed is None:
        return int.from_bytes(os.urandom(8), "big")
    if isinstance(seed, str) and re.fullmatch(r"-?[0-9]{1,40}", seed):
        return int(seed) & MASK
    if isinstance(seed, bool | str) or not hasattr(seed, "__index__"):
        raise GamekitError(f"a seed is a whole number, not {shown(seed)}")
    return operator.index(seed) & MASK
