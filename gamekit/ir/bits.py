"""Sets of up to 64 numbers, each a bit of one word. Only the native engine has these operations.

Bit n of a mask stands for the number `base + n`. Whoever holds a mask knows its base.

    both either differ(a, b)     and, or, exclusive or
    up down(mask, n)             shifts, by 0 to 63 places
    count(mask)
    lowest highest(mask)         the place of that bit; 64 and -1 if there is none
    nth(mask, n)                 the place of bit n of those that are set, from the lowest
    cells(start, x)              which of some cells, from `start` on, compare so with x.
                                 `detail` is a Comparison
    append_bits(list, mask, base)
                                 a statement. `detail` is how many bits can be set
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from gamekit.cells import Region
from gamekit.ir import build
from gamekit.ir.build import Builder, Operand, const
from gamekit.ir.nodes import Expr, Var

WORD = 64
LOW, HIGH = -(1 << 63), (1 << 63) - 1
NONE, ALL = const(0), const(-1)
# A processor hands a whole word from a store to the next load quickest, so a few cells get them.
MOST_WHOLE_WORDS = 8


class Comparison(NamedTuple):
    region: Region
    # "eq", "lt" or "gt".
    op: str
    cells: int


def is_bytes(region: Region) -> bool:
    """Whether its cells are single bytes, which `cells` compares 16 at a time."""
    is_narrow = region.capacity is None and region.low >= -128 and region.high < 128
    return is_narrow and len(region.initial) > MOST_WHOLE_WORDS


def word(places: Iterable[int]) -> int:
    """With those bits set, and signed as the engine's words are."""
    return _signed(sum(1 << place for place in places))


def _signed(bits: int) -> int:
    return (bits - LOW) % (1 << WORD) + LOW


def _mask(op: str, *args: Operand, detail: object = None) -> Expr:
    return Expr(op, tuple(build.add(x, 0) for x in args), detail, LOW, HIGH)


def _is(x: Expr, value: int) -> bool:
    return bool(x.op == "const" and x.detail == value)


def both(a: Expr, b: Expr) -> Expr:
    if a.op == b.op == "const":
        return const(a.detail & b.detail)
    return a if _is(a, 0) or _is(b, -1) else b if _is(b, 0) or _is(a, -1) else _mask("both", a, b)


def either(a: Expr, b: Expr) -> Expr:
    if a.op == b.op == "const":
        return const(a.detail | b.detail)
    return b if _is(a, 0) or _is(b, -1) else a if _is(b, 0) or _is(a, -1) else _mask("either", a, b)


def differ(a: Expr, b: Expr) -> Expr:
    return const(a.detail ^ b.detail) if a.op == b.op == "const" else _mask("differ", a, b)


def others(mask: Expr) -> Expr:
    return differ(mask, ALL)


def less_one(mask: Expr) -> Expr:
    """The bits below the lowest are set, and the lowest is cleared."""
    return const(_signed(mask.detail - 1)) if mask.op == "const" else _mask("sub", mask, 1)


def moved(mask: Expr, places: int) -> Expr:
    """The same numbers, for a base that is `places` lower."""
    if abs(places) >= WORD:
        return NONE
    return _mask("up" if places > 0 else "down", mask, abs(places)) if places else mask


def up(mask: Expr, places: Expr) -> Expr:
    if mask.op == places.op == "const":
        return const(_signed(mask.detail << places.detail % WORD))
    return _mask("up", mask, places)


def down(mask: Expr, places: Expr) -> Expr:
    return _mask("down", mask, places)


def bit(place: Expr) -> Expr:
    return up(const(1), place)


def is_any(mask: Expr) -> Expr:
    return build.ne(mask, 0)


def count(mask: Expr) -> Expr:
    if mask.op == "const":
        return const((mask.detail % 2**WORD).bit_count())
    return Expr("count", (mask,), None, 0, WORD)


def lowest(mask: Expr) -> Expr:
    return Expr("lowest", (mask,), None, 0, WORD)


def highest(mask: Expr) -> Expr:
    return Expr("highest", (mask,), None, -1, WORD - 1)


def nth(mask: Expr, n: Expr, size: int) -> Expr:
    """Only the lowest `size` bits may be set."""
    if mask.op == "const" and mask.detail >= 0 and not mask.detail & mask.detail + 1:
        return n
    return Expr("nth", (mask, n), size, 0, size - 1)


def cells(comparison: Comparison, start: Expr, x: Expr) -> Expr:
    return _mask("cells", start, x, detail=comparison)


def read(var: Var) -> Expr:
    return Expr("var", (), var, LOW, HIGH)


def keep(code: Builder, mask: Expr) -> Expr:
    return mask if mask.op == "const" else read(code.variable(mask, LOW, HIGH))
