"""The functions that generated WebAssembly calls, written for each width of item that it uses.

Those on lists work on 16 bytes at once, wanted or not, because the end of a short loop is hard for
a processor to predict.
"""

from __future__ import annotations

from collections.abc import Callable

from gamekit.backends.wasm_memory import LENGTH
from gamekit.ir import generator

LOADS = {1: "i64.load8_s", 2: "i64.load16_s", 4: "i64.load32_s", 8: "i64.load"}
STORES = {1: "i64.store8", 2: "i64.store16", 4: "i64.store32", 8: "i64.store"}
LANES = {1: "i8x16", 2: "i16x8", 4: "i32x4", 8: "i64x2"}

_ITEMS = f"offset={LENGTH}"
_LIST, _X, _AT, _END = (f"(local.get ${name})" for name in ("list", "x", "at", "end"))
_HERE, _WANTED = "(local.get $here)", "(local.get $wanted)"
_ON_LISTS = "(local $at i32) (local $end i32) (local $here v128) (local $wanted v128)"
_NEXT_VECTOR = f"(br_if $next (i32.lt_u (local.tee $at (i32.add {_AT} (i32.const 16))) {_END}))"


def splat(width: int, value: str) -> str:
    return f"({LANES[width]}.splat {value if width == 8 else f'(i32.wrap_i64 {value})'})"


def _past(count: str, width: int, start: str = _LIST) -> str:
    return f"(i32.add {start} (i32.mul {count} (i32.const {width})))"


def _grow(by: int) -> str:
    return f"(i32.store {_LIST} (i32.add (i32.load {_LIST}) (i32.const {by})))"


def _before(address: str) -> str:
    """Which bytes of the vector at `$at` lie before the address, which is not before the vector."""
    left = f"(i32.sub {address} {_AT})"
    most = f"(select {left} (i32.const 16) (i32.lt_u {left} (i32.const 16)))"
    places = " ".join(map(str, range(16)))
    return f"(i8x16.gt_s (i8x16.splat {most}) (v128.const i8x16 {places}))"


def _shifted(first: str, second: str, start: int) -> str:
    return f"(i8x16.shuffle {' '.join(map(str, range(start, start + 16)))} {first} {second})"


def _find(width: int) -> str:
    fits = f"(i64.eq {_X} (i64.extend{8 * width}_s {_X}))" if width < 8 else "(i32.const 1)"
    lanes = LANES[width]
    return f"""(param $list i32) (param $x i64) (result i64) {_ON_LISTS} (local $n i32)
      (local.set $wanted {splat(width, _X)})
      (local.set $end {_past(f"(i32.load {_LIST})", width, f"(local.tee $at {_LIST})")})
      (loop $next
        (if (local.tee $n ({lanes}.bitmask ({lanes}.eq (v128.load {_ITEMS} {_AT}) {_WANTED})))
          (then
            (local.set $n (i32.add (i32.ctz (local.get $n))
              (i32.div_u (i32.sub {_AT} {_LIST}) (i32.const {width}))))
            (return (select (i64.extend_i32_u (local.get $n)) (i64.const -1)
              (i32.and {fits} (i32.lt_u (local.get $n) (i32.load {_LIST})))))))
        {_NEXT_VECTOR})
      (i64.const -1)"""


def _find_last(width: int) -> str:
    return f"""(param $list i32) (param $x i64) (result i64) (local $at i32)
      (local.set $at (i32.load {_LIST}))
      (loop $next
        (if (i32.ge_s (local.tee $at (i32.sub {_AT} (i32.const 1))) (i32.const 0))
          (then (br_if $next (i64.ne ({LOADS[width]} {_ITEMS} {_past(_AT, width)}) {_X})))))
      (i64.extend_i32_s {_AT})"""


def _moved(width: int, source: int) -> str:
    """The items of `$more`, to `$end` and on."""
    count, more = "(local.get $n)", "(local.get $more)"
    if width == source:
        step, store, load = 16 // width, "v128.store", "v128.load"
    else:
        step, store, load = 1, STORES[width], LOADS[source]
    return f"""(loop $next
      ({store} {_ITEMS} {_END} ({load} {_ITEMS} {more}))
      (local.set $end (i32.add {_END} (i32.const {step * width})))
      (local.set $more (i32.add {more} (i32.const {step * source})))
      (br_if $next (i32.gt_s (local.tee $n (i32.sub {count} (i32.const {step}))) (i32.const 0))))"""


def _copy(width: int, source: int) -> str:
    return f"""(param $end i32) (param $more i32) (local $n i32)
      (i64.store {_END} (i64.extend_i32_u (local.tee $n (i32.load (local.get $more)))))
      {_moved(width, source)}"""


def _extend(width: int, source: int) -> str:
    return f"""(param $list i32) (param $more i32) (local $n i32) (local $end i32)
      (local.set $end {_past(f"(i32.load {_LIST})", width)})
      (i32.store {_LIST} (i32.add (i32.load {_LIST}) (local.tee $n (i32.load (local.get $more)))))
      {_moved(width, source)}"""


def _insert(width: int) -> str:
    place = _past("(i32.wrap_i64 (local.get $index))", width)
    return f"""(param $list i32) (param $index i64) (param $x i64) (local $at i32) (local $end i32)
      (local.set $end {place})
      (local.set $at {_past(f"(i32.load {_LIST})", width)})
      {_grow(1)}
      (loop $next
        (if (i32.gt_u {_AT} {_END})
          (then
            (local.set $at (i32.sub {_AT} (i32.const {width})))
            ({STORES[width]} offset={LENGTH + width} {_AT} ({LOADS[width]} {_ITEMS} {_AT}))
            (br $next))))
      ({STORES[width]} {_ITEMS} {_END} {_X})"""


def _insert_sorted(width: int) -> str:
    """Item n becomes `max(item n - 1, min(item n, x))`, with no item past either end."""
    lanes, earlier, kept = LANES[width], "(local.get $earlier)", "(local.get $kept)"
    stays = f"(v128.and ({lanes}.lt_s {_HERE} {_WANTED}) {_before(_END)})"
    lowest = splat(width, f"(i64.const {-(1 << 8 * width - 1)})")
    return f"""(param $list i32) (param $x i64) {_ON_LISTS} (local $earlier v128) (local $kept v128)
      (local.set $wanted {splat(width, _X)})
      (local.set $end {_past(f"(i32.load {_LIST})", width, f"(local.tee $at {_LIST})")})
      {_grow(1)}
      (local.set $here {lowest})
      (loop $next
        (local.set $earlier
          {_shifted(_HERE, f"(local.tee $here (v128.load {_ITEMS} {_AT}))", 16 - width)})
        (local.set $kept (v128.bitselect {_HERE} {_WANTED} {stays}))
        (v128.store {_ITEMS} {_AT}
          (v128.bitselect {earlier} {kept} ({lanes}.gt_s {earlier} {kept})))
        (br_if $next (i32.le_u (local.tee $at (i32.add {_AT} (i32.const 16))) {_END})))"""


def _remove(width: int) -> str:
    """The vectors are always the same stretches, so a load can be served by the last store."""
    offset = f"(i32.mul (i32.wrap_i64 (local.get $index)) (i32.const {width}))"
    following = _shifted(_HERE, f"(local.tee $here (v128.load offset={LENGTH + 16} {_AT}))", width)
    return f"""(param $list i32) (param $index i64) {_ON_LISTS} (local $old v128)
      {_grow(-1)}
      (local.set $end {_past(f"(i32.load {_LIST})", width)})
      (local.set $at (i32.add {_LIST} (i32.and {offset} (i32.const -16))))
      (local.set $wanted {_before(f"(i32.add {_LIST} {offset})")})
      (local.set $here (v128.load {_ITEMS} {_AT}))
      (loop $next
        (v128.store {_ITEMS} {_AT} (v128.bitselect {_HERE} {following} {_WANTED}))
        (local.set $wanted (v128.const i64x2 0 0))
        {_NEXT_VECTOR})"""


def _sort(width: int) -> str:
    """Shell's sort: it needs no memory, and is quick on short lists and on long ones."""
    load, store = f"{LOADS[width]} {_ITEMS}", f"{STORES[width]} {_ITEMS}"
    gap, first, other = "(local.get $gap)", "(local.get $first)", "(local.get $other)"
    return f"""(param $list i32) (local $at i32) (local $end i32) (local $first i32)
      (local $n i32) (local $gap i32) (local $x i64) (local $other i64)
      (local.set $end {_past(f"(local.tee $n (i32.load {_LIST}))", width)})
      (loop $pass
        (local.set $n (i32.add (i32.div_u (local.get $n) (i32.const 3)) (i32.const 1)))
        (local.set $gap (i32.mul (local.get $n) (i32.const {width})))
        (local.set $first (i32.add {_LIST} {gap}))
        (loop $item
          (if (i32.lt_u {first} {_END})
            (then
              (local.set $x ({load} (local.tee $at {first})))
              (block $placed
                (loop $back
                  (br_if $placed (i32.lt_u (i32.sub {_AT} {_LIST}) {gap}))
                  (br_if $placed (i64.le_s (local.tee $other ({load} (i32.sub {_AT} {gap}))) {_X}))
                  ({store} {_AT} {other})
                  (local.set $at (i32.sub {_AT} {gap}))
                  (br $back)))
              ({store} {_AT} {_X})
              (local.set $first (i32.add {first} (i32.const {width})))
              (br $item))))
        (br_if $pass (i32.gt_u (local.get $n) (i32.const 1))))"""


_REMAINDER = """(select
    (i64.add (local.tee $r (i64.rem_s (local.get $a) (local.get $b))) (local.get $b))
    (local.get $r)
    (i32.and
      (i64.ne (local.get $r) (i64.const 0))
      (i64.lt_s (i64.xor (local.get $r) (local.get $b)) (i64.const 0))))"""
_DIVIDES = "(param $a i64) (param $b i64) (result i64) (local $r i64)"


def _floor_mod() -> str:
    return f"{_DIVIDES} {_REMAINDER}"


def _floor_div() -> str:
    return f"{_DIVIDES} (i64.div_s (i64.sub (local.get $a) {_REMAINDER}) (local.get $b))"


def _mix() -> str:
    key = f"(i64.mul (i64.add (local.get $key) (i64.const 1)) (i64.const {generator.GOLDEN}))"
    steps = [f"(local.set $x (i64.add {_X} {key}))"]
    for shift, factor in generator.SCRAMBLERS:
        folded = f"(i64.xor {_X} (i64.shr_u {_X} (i64.const {shift})))"
        steps.append(f"(local.set $x (i64.mul {folded} (i64.const {factor})))")
    return f"(param $x i64) (param $key i64) (result i64) {' '.join(steps)} {_X}"


_WRITERS: dict[str, Callable[..., str]] = {
    writer.__name__[1:]: writer
    for writer in (
        *(_find, _find_last, _copy, _extend, _insert, _insert_sorted, _remove, _sort),
        *(_floor_mod, _floor_div, _mix),
    )
}


class Helpers:
    """Those that one module uses."""

    def __init__(self) -> None:
        self.written: dict[str, str] = {}

    def call(self, name: str, widths: tuple[int, ...], *args: str) -> str:
        label = "_".join([name, *map(str, widths)])
        if label not in self.written:
            self.written[label] = f"(func ${label} {_WRITERS[name](*widths)})"
        return f"(call ${label} {' '.join(args)})"
