"""Compiles a game that never waits, for either engine."""

from __future__ import annotations

from collections.abc import Sequence

from gamekit.backends.machines import Compiled
from gamekit.backends.native import NativeCode
from gamekit.backends.python_machine import PythonCode
from gamekit.backends.wasm_code import WasmModule
from gamekit.backends.wasm_memory import Memory
from gamekit.cells import Layout, Region
from gamekit.ir.native_passes import bounds_in_use, for_native
from gamekit.ir.nodes import Bodies, Function
from gamekit.ir.simplify import polish
from gamekit.model.program import Fault, Program

_TOO_DEEP = Fault("too-deep", "the rules nest too deeply", None)


def compile_for(
    engine: str,
    program: Program,
    layout: Layout,
    bodies: Bodies,
    exported: Sequence[Function],
    kept: Sequence[Region] = (),
    slots: int = 1,
) -> Compiled:
    """`layout` is the program's, with more regions after it. May raise `NativeUnavailable`.

    On the native engine, the `kept` ones are saved and restored with the state.
    """
    if engine == "python":
        return PythonCode(layout, {f: polish(body, f.params) for f, body in bodies.items()})
    state = [each for each in program.layout.regions if each not in program.machinery.passed]
    others = [*program.machinery.passed, *layout.regions[len(program.layout.regions) :]]
    others = [each for each in others if each not in kept]
    hands = [zone.region for zone in program.nouns.zones if zone.arrangement == "bag"]
    bodies, sets = for_native(bodies, exported, [] if program.nouns.has_copies else hands)
    narrow = bounds_in_use(bodies, program.machinery.passed)
    memory = Memory([*(sets.regions.get(each, each) for each in state), *kept], others, narrow)
    module = WasmModule(bodies, exported, memory, slots)
    return NativeCode(module, exported, state, sets.regions, _TOO_DEEP)
