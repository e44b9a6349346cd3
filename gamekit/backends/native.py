"""The native engine. This is the only module that knows wasmtime."""

from __future__ import annotations

import functools
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from gamekit.backends.machines import RulesFault
from gamekit.backends.wasm_code import WasmModule
from gamekit.backends.wasm_memory import LENGTH, TYPE_CODES, StatePacker, packed, packed_list
from gamekit.cells import Region
from gamekit.ir.bits import WORD
from gamekit.ir.nodes import Function
from gamekit.ir.sets import base_of

_MOST_MEMORY = 2**30
# Any thread has this much stack to spare. Code that may need more gets a thread of its own.
_SMALL_STACK = 256 * 1024
_starting = threading.Lock()


class NativeUnavailable(Exception):
    """The native engine cannot run here, or cannot run this game."""


@functools.cache
def _quiet(kind: Any) -> Any:
    """wasmtime's finalisers print errors if they run while Python is shutting down."""

    def finalise(self: Any, exiting: Any = sys.is_finalizing) -> None:
        if not exiting():
            self.close()

    return type(kind.__name__, (kind,), {"__del__": finalise})


@functools.cache
def _engine(stack_bytes: int) -> Any:
    try:
        import wasmtime
    except (ImportError, RuntimeError, OSError) as error:
        raise NativeUnavailable(f"wasmtime does not load on this machine ({error})") from error
    config = wasmtime.Config()
    # A forked child would wait for the compiler's threads for ever.
    config.parallel_compilation = False
    config.max_wasm_stack = stack_bytes
    if stack_bytes > _SMALL_STACK:
        # Nothing here is async, but wasmtime crashes if that stack is the smaller of the two.
        # Only its C interface has the setting.
        set_size = getattr(wasmtime._ffi, "wasmtime_config_async_stack_size_set", None)  # noqa: SLF001
        if set_size is None:
            raise NativeUnavailable("this wasmtime cannot give the rules the stack that they need")
        set_size(config.ptr(), 2 * stack_bytes)
    # The defaults take 4 GB of addresses for each game, and the host's signal handlers.
    config.memory_reservation = config.memory_reservation_for_growth = config.memory_guard_size = 0
    config.memory_may_move = False
    config.signals_based_traps = False
    return _quiet(wasmtime.Engine)(config)


def _on_own_stack(stack_bytes: int, work: Callable[[], object]) -> None:
    with ThreadPoolExecutor(1) as thread:
        # The size is a setting of the whole process, so it is put back at once.
        with _starting:
            usual = threading.stack_size(stack_bytes + 4 * _SMALL_STACK)
            try:
                done = thread.submit(work)
            finally:
                threading.stack_size(usual)
        done.result()


class NativeCode:
    """Compiled code, which threads may share."""

    def __init__(
        self,
        module: WasmModule,
        exported: Sequence[Function],
        state: Sequence[Region],
        as_bits: Mapping[Region, Region],
        overflow: Any,
    ) -> None:
        """`as_bits` has what stands in for each region whose lists are kept as masks."""
        self.stack_bytes = _SMALL_STACK
        if module.stack_bytes > _SMALL_STACK:
            # Twice the estimate, rounded up so that games can share an engine.
            self.stack_bytes = 2 << module.stack_bytes.bit_length()
            try:
                _on_own_stack(self.stack_bytes, lambda: None)
            except (RuntimeError, ValueError) as error:
                raise NativeUnavailable(f"the rules need a larger stack ({error})") from error
        engine = _engine(self.stack_bytes)
        import wasmtime

        if module.memory.size > _MOST_MEMORY:
            raise NativeUnavailable("the game's lists would need more than 1 GB")
        try:
            self.compiled = _quiet(wasmtime.Module)(engine, module.text)
        except wasmtime.WasmtimeError as error:
            raise NativeUnavailable(f"wasmtime cannot compile the game ({error})") from error
        self.module, self.exported, self.overflow = module, exported, overflow
        self.as_bits, self.packer = as_bits, StatePacker(module.memory, state, as_bits)

    def machine(self) -> NativeMachine:
        return NativeMachine(self)


class NativeMachine:
    """The code with a memory of its own. One thread at a time may run it."""

    def __init__(self, code: NativeCode) -> None:
        import wasmtime

        self._code, self._module = code, code.module
        self._store = _quiet(wasmtime.Store)(_engine(code.stack_bytes))
        self._trap = wasmtime.Trap
        exports: Any = wasmtime.Instance(self._store, code.compiled, []).exports(self._store)
        self._functions = {each: exports[str(n)] for n, each in enumerate(code.exported)}
        memory = exports["memory"].get_buffer_ptr(self._store)
        # The store owns the memory, so any view of it must keep the store alive.
        memory.store = self._store
        self._bytes = memoryview(memory).cast("B")
        for address, data in self._module.memory.data:
            self._bytes[address : address + len(data)] = data

    def write(self, region: Region, values: Sequence[Any]) -> None:
        if masks := self._code.as_bits.get(region):
            base = base_of(region.low, region.high)
            region, values = masks, [sum(1 << x - base for x in items) for items in values]
        address, width, stride = self._module.memory.placed[region]
        if region.capacity is None:
            data = packed(width, values)
            self._bytes[address : address + len(data)] = data
            return
        for items in values:
            data = packed_list(width, items)
            self._bytes[address : address + len(data)] = data
            address += stride

    def read(self, region: Region, count: int) -> Sequence[Any]:
        """Numbers are not copied: they are the machine's own, and change when it next runs."""
        if masks := self._code.as_bits.get(region):
            base, words = base_of(region.low, region.high), self.read(masks, count)
            return [tuple(base + n for n in range(WORD) if word >> n & 1) for word in words]
        address, width, stride = self._module.memory.placed[region]
        if region.capacity is None:
            return self._numbers(address, width, count)
        return [
            tuple(self._numbers(at + LENGTH, width, self._numbers(at, LENGTH, 1)[0]))
            for at in range(address, address + count * stride, stride)
        ]

    def _numbers(self, address: int, width: int, count: int) -> Sequence[int]:
        numbers: Sequence[int] = self._bytes[address : address + count * width].cast(
            TYPE_CODES[width]  # type: ignore[call-overload]
        )
        return numbers

    def start_from(self, cells: Sequence[Any]) -> None:
        self._code.packer.pack(cells, self._bytes, self._module.slots)

    def run(self, function: Function) -> None:
        self._bytes[:LENGTH] = bytes(LENGTH)
        call = functools.partial(self._functions[function], self._store)
        try:
            if self._code.stack_bytes == _SMALL_STACK:
                call()
            else:
                _on_own_stack(self._code.stack_bytes, call)
        except self._trap as trap:
            fault = self._module.faults[self._numbers(0, LENGTH, 1)[0]]
            if fault is None and "stack" not in str(trap).split("Caused by")[-1]:
                raise
            raise RulesFault(fault or self._code.overflow) from None
