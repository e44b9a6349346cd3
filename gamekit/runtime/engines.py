"""Compiles a game that never waits, for either engine."""

from __future__ import annotations

from collections.abc import Sequence

from gamekit.backends.machines import Compiled
from gamekit.backends.native import NativeCode
from gamekit.backends.python_machine import PythonCode
from gamekit.backends.wasm_code import WasmModule
from gamekit.backends.wasm_memory import Memory
from gamekit.cells import Layout
from gamekit.ir.nodes import Bodies, Function
from gamekit.ir.simplify import polish
from gamekit.model.program import Fault, Program

_TOO_DEEP = Fault("too-deep", "the rules nest too deeply", None)


def compile_for(
    engine: str, program: Program, layout: Layout, bodies: Bodies, exported: Sequence[Function]
) -> Compiled:
    """`layout` is the program's, with more regions after it. May raise `NativeUnavailable`."""
    bodies = {function: polish(body, function.params) for function, body in bodies.items()}
    if engine == "python":
        return PythonCode(layout, bodies)
    state = [each for each in program.layout.regions if each not in program.machinery.passed]
    others = [*program.machinery.passed, *layout.regions[len(program.layout.regions) :]]
    module = WasmModule(bodies, exported, Memory(state, others), 1)
    return NativeCode(module, exported, state, _TOO_DEEP)
