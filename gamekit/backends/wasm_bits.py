"""WebAssembly for the operations of `ir/bits.py` that take more than one instruction."""

from __future__ import annotations

from collections.abc import Callable

from gamekit.backends.wasm_helpers import LANES, STORES, splat
from gamekit.backends.wasm_memory import LENGTH, VECTOR
from gamekit.cells import Table
from gamekit.ir.bits import Comparison

INSTRUCTIONS = {
    "both": "i64.and",
    "either": "i64.or",
    "differ": "i64.xor",
    "up": "i64.shl",
    "down": "i64.shr_u",
    "count": "i64.popcnt",
    "lowest": "i64.ctz",
}
# Eight bytes for each value of a byte: the places of its bits.
PLACES = Table(
    place for byte in range(256) for place in ([n for n in range(8) if byte >> n & 1] + [0] * 8)[:8]
)
_EACH_BYTE = 0x0101010101010101

# Declares a local of a type, and gives its name.
NewLocal = Callable[[str], str]


def _bytes(value: int) -> str:
    return f"(i64.const {value * _EACH_BYTE})"


def _places(byte: str) -> str:
    return f"(i32.shl (i32.and (i32.wrap_i64 {byte}) (i32.const 255)) (i32.const 3))"


def nth(new: NewLocal, mask: str, n: str, size: int, table: int) -> str:
    """Counts the bits up to each byte, all at once, and looks within the right one."""
    names = [new("i64") for _ in range(4)]
    bits, rank, sums, shift = (f"(local.get {name})" for name in names)
    first = f"(local.set {names[0]} {mask}) (local.set {names[1]} {n})"

    def found(byte: str, within: str) -> str:
        within = f"(i32.and (i32.wrap_i64 {within}) (i32.const 7))"
        return f"(i64.load8_u offset={table} (i32.add {_places(byte)} {within}))"

    if size <= 8:
        return found(mask, n)
    if size <= 16:
        low = f"(local.tee {names[2]} (i64.popcnt (i64.and {bits} (i64.const 255))))"
        high = found(f"(i64.shr_u {bits} (i64.const 8))", f"(i64.sub {rank} {low})")
        return f"""(block (result i64) {first} (select (i64.add {high} (i64.const 8))
          {found(bits, rank)} (i64.ge_s {rank} {sums})))"""

    def half(places: int) -> str:
        return f"(i64.shr_u {sums} (i64.const {places}))"

    pairs = f"(i64.sub {sums} (i64.and {half(1)} {_bytes(0x55)}))"
    fours = f"(i64.add (i64.and {sums} {_bytes(0x33)}) (i64.and {half(2)} {_bytes(0x33)}))"
    running = f"(i64.mul (i64.and (i64.add {sums} {half(4)}) {_bytes(0x0F)}) {_bytes(1)})"
    passed = f"(i64.sub (i64.or (i64.mul {rank} {_bytes(1)}) {_bytes(0x80)}) {sums})"
    before = f"(i64.shr_u (i64.shl {sums} (i64.const 8)) {shift})"
    steps = " ".join(f"(local.set {names[2]} {step})" for step in (bits, pairs, fours, running))
    return f"""(block (result i64) {first} {steps}
      (local.set {names[3]} (i64.shl (i64.popcnt (i64.and {passed} {_bytes(0x80)})) (i64.const 3)))
      (i64.add {shift} {found(f"(i64.shr_u {bits} {shift})", f"(i64.sub {rank} {before})")}))"""


def cells(new: NewLocal, comparison: Comparison, offset: int, start: str, x: str) -> str:
    at, wanted = new("i32"), new("v128")
    test = {"eq": "i8x16.eq", "lt": "i8x16.lt_s", "gt": "i8x16.gt_s"}[comparison.op]
    parts = []
    for n in range(0, comparison.cells, VECTOR):
        found = f"({test} (v128.load offset={offset + n} (local.get {at})) (local.get {wanted}))"
        part = f"(i64.shl (i64.extend_i32_u (i8x16.bitmask {found})) (i64.const {n}))"
        parts.append(f"{part} i64.or" if n else part)
    return (
        f"(block (result i64) (local.set {at} {start}) (local.set {wanted} {splat(1, x)})"
        f" {' '.join(parts)})"
    )


def append_bits(
    new: NewLocal, width: int, items: str, mask: str, base: str, size: int, table: int
) -> str:
    """Writes eight items for each byte of the mask, and keeps as many as it has bits."""
    names = new("i32"), new("i32"), new("i64"), new("i64")
    start, end, bits, first = (f"(local.get {name})" for name in names)
    count = f"(i32.load (local.tee {names[0]} {items}))"
    lines = [
        f"(local.set {names[2]} {mask}) (local.set {names[3]} {base})",
        f"(local.set {names[1]} (i32.add (i32.mul {count} (i32.const {width})) {start}))",
        f"(i64.store {start} (i64.add (i64.load {start}) (i64.popcnt {bits})))",
    ]
    if width > 2:
        return f"""{" ".join(lines)} (loop $next (if (i64.ne {bits} (i64.const 0)) (then
          ({STORES[width]} offset={LENGTH} {end} (i64.add {first} (i64.ctz {bits})))
          (local.set {names[1]} (i32.add {end} (i32.const {width})))
          (local.set {names[2]} (i64.and {bits} (i64.sub {bits} (i64.const 1))))
          (br $next))))"""
    fetch = "v128.load64_zero" if width == 1 else "v128.load8x8_u"
    for n in range(0, size, 8):
        byte = f"(i64.shr_u {bits} (i64.const {n}))"
        added = splat(width, f"(i64.add {first} (i64.const {n}))")
        values = f"({LANES[width]}.add ({fetch} offset={table} {_places(byte)}) {added})"
        kept = f"(i32.popcnt (i32.and (i32.wrap_i64 {byte}) (i32.const 255)))"
        lines.append(f"(v128.store offset={LENGTH} {end} {values})")
        lines.append(f"(local.set {names[1]} (i32.add {end} (i32.mul {kept} (i32.const {width}))))")
    return " ".join(lines)
