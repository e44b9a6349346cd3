"""Runs a program that never waits, on either engine, behind one interface."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from gamekit.cells import Layout, Region
from gamekit.engine.native import NativeCode
from gamekit.engine.python_code import Module
from gamekit.engine.wasm_code import WasmModule
from gamekit.ir.nodes import Bodies, Function
from gamekit.ir.simplify import polish
from gamekit.model.program import Program


class Machine(Protocol):
    def write(self, region: Region, values: Sequence[Any]) -> None: ...

    def read(self, region: Region, count: int) -> Sequence[int]: ...

    def start_from(self, cells: Sequence[Any]) -> None:
        """Sets the state that `restore` puts back."""

    def run(self, function: Function) -> None:
        """Raises `RulesFault` if the rules go wrong."""


class Compiled(Protocol):
    def machine(self) -> Machine: ...


def compile_for(
    engine: str, program: Program, layout: Layout, bodies: Bodies, exported: Sequence[Function]
) -> Compiled:
    """`layout` is the program's, with more regions after it. May raise `NativeUnavailable`."""
    bodies = {function: polish(body, function.params) for function, body in bodies.items()}
    if engine == "python":
        return _PythonCode(layout, bodies)
    state = [each for each in program.layout.regions if each not in program.machinery.passed]
    others = [*program.machinery.passed, *layout.regions[len(program.layout.regions) :]]
    return NativeCode(WasmModule(bodies, exported, state, others), exported, state)


class _PythonCode:
    def __init__(self, layout: Layout, bodies: Bodies) -> None:
        self.layout = layout
        self.module = Module(bodies.__getitem__, (), traced=False)

    def machine(self) -> Machine:
        return _PythonMachine(self.module, self.layout.cells())


class _PythonMachine:
    def __init__(self, module: Module, cells: list[Any]) -> None:
        self._module, self._cells = module, cells

    def write(self, region: Region, values: Sequence[Any]) -> None:
        self._cells[region.start : region.start + len(values)] = values

    def read(self, region: Region, count: int) -> Sequence[int]:
        return self._cells[region.start : region.start + count]

    def start_from(self, cells: Sequence[Any]) -> None:
        self._cells[Layout.OBSERVER] = cells[2:]

    def run(self, function: Function) -> None:
        self._module.function(function)(self._cells)
