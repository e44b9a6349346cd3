"""Where things lie in the native engine's memory, each number in the fewest bytes that hold it.

In order: the number of the fault, the state, the other regions, the slots that `save` and `restore`
use, tables and local lists as they are met, and a stack for the lists of recursive functions.
A list is its length, as a whole word, and then its items.
"""

from __future__ import annotations

import struct
from array import array
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gamekit.cells import Region, Table
from gamekit.ir.bits import MOST_WHOLE_WORDS, WORD
from gamekit.ir.sets import base_of

LENGTH = 8
# Lists are read and written this many bytes at a time, so each has that much room to spare.
VECTOR = 16
STATE = VECTOR
TYPE_CODES = {1: "b", 2: "h", 4: "i", 8: "q"}


def width_of(low: int, high: int) -> int:
    """Bytes, for a signed number. A stream's 64 bits have no sign, and just wrap round."""
    return next((n for n in (1, 2, 4) if -(1 << 8 * n - 1) <= low and high < 1 << 8 * n - 1), 8)


def list_size(width: int, capacity: int) -> int:
    return _round_up(LENGTH + width * capacity + VECTOR, LENGTH)


def packed(width: int, values: Sequence[int]) -> bytes:
    try:
        return array(TYPE_CODES[width], values).tobytes()
    except OverflowError:
        if width < 8:
            raise
        return array("Q", (value % 2**64 for value in values)).tobytes()


def packed_list(width: int, items: Sequence[int]) -> bytes:
    return packed(LENGTH, [len(items)]) + packed(width, items)


def _round_up(size: int, step: int) -> int:
    return -(-size // step) * step


class Placed(NamedTuple):
    address: int
    # Of a number, or of a list's item.
    width: int
    # From one cell to the next.
    stride: int


class Memory:
    def __init__(
        self,
        state: Sequence[Region],
        others: Sequence[Region],
        bounds: Mapping[Region, tuple[int, int]],
    ) -> None:
        """`bounds` are tighter than some regions' own."""
        self._bounds = bounds
        self.size = STATE
        self.placed: dict[Region | Table, Placed] = {}
        # What memory holds before any code runs, apart from zeros.
        self.data: list[tuple[int, bytes]] = []
        for region in state:
            self._place(region)
        self.state_size = self.reserve(0, VECTOR) - STATE
        for region in others:
            self._place(region)

    def reserve(self, size: int, alignment: int = 8) -> int:
        address = _round_up(self.size, alignment)
        self.size = address + size
        return address

    def _place(self, region: Region) -> None:
        width = stride = width_of(*self._bounds.get(region, (region.low, region.high)))
        if region.capacity is not None:
            stride = list_size(width, region.capacity)
        elif len(region.initial) <= MOST_WHOLE_WORDS:
            width = stride = 8
        address = self.reserve(stride * len(region.initial), max(width, LENGTH))
        self.placed[region] = Placed(address, width, stride)

    def table(self, table: Table) -> Placed:
        """A table of lists is an index of their addresses, and then the lists."""
        if table not in self.placed:
            width, address = width_of(table.low, table.high), self.reserve(0)
            if table.capacity is None:
                data, stride = packed(width, table.values), width
            else:
                rows = [packed_list(width, row) for row in table.values]
                starts = [address + LENGTH * len(rows)]
                for row in rows[:-1]:
                    starts.append(starts[-1] + len(row))
                data, stride = packed(LENGTH, starts) + b"".join(rows), LENGTH
            self.placed[table] = Placed(self.reserve(len(data)), width, stride)
            self.data.append((address, data))
        return self.placed[table]


class StatePacker:
    """Writes a State's cells into a slot. A search does so for every world, so it is prepared."""

    def __init__(
        self, memory: Memory, state: Sequence[Region], as_bits: Mapping[Region, Region]
    ) -> None:
        self._numbers: list[int] = []
        # A cell and its place in a slot, with the type code of its items or the bit of each.
        self._lists: list[tuple[int, int, str]] = []
        self._masks: list[tuple[int, int, dict[int, int]]] = []
        form, end = "=", STATE
        for region in state:
            address, width, stride = memory.placed[as_bits.get(region, region)]
            cells = range(region.start, region.start + len(region.initial))
            places = [(cell, address - STATE + n * stride) for n, cell in enumerate(cells)]
            if region in as_bits:
                base = base_of(region.low, region.high)
                bits = {base + n: 1 << n for n in range(WORD)}
                self._masks += ((*place, bits) for place in places)
            elif region.capacity is not None:
                self._lists += ((*place, TYPE_CODES[width]) for place in places)
            else:
                # Streams use all 64 bits.
                code = "Q" if region.high >> 63 > 0 else TYPE_CODES[width]
                form, end = (
                    f"{form}{address - end}x{len(cells)}{code}",
                    address + len(cells) * width,
                )
                self._numbers += cells
        # The gaps are filled with zeros, which empties every list.
        self._form = struct.Struct(f"{form}{STATE + memory.state_size - end}x")

    def pack(self, cells: Sequence[Any], memory: memoryview, slot: int) -> None:
        self._form.pack_into(memory, slot, *map(cells.__getitem__, self._numbers))
        for cell, place, code in self._lists:
            if items := cells[cell]:
                struct.pack_into(f"=q{len(items)}{code}", memory, slot + place, len(items), *items)
        for cell, place, bits in self._masks:
            if items := cells[cell]:
                struct.pack_into("=Q", memory, slot + place, sum(map(bits.__getitem__, items)))
