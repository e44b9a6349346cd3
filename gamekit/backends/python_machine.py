"""Runs a program that never waits, in Python."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gamekit.backends.python_code import Module
from gamekit.cells import Layout, Region
from gamekit.ir.nodes import Bodies, Function


class PythonCode:
    def __init__(self, layout: Layout, bodies: Bodies) -> None:
        self.layout = layout
        self.module = Module(bodies)

    def machine(self) -> PythonMachine:
        return PythonMachine(self.module, self.layout.cells())


class PythonMachine:
    def __init__(self, module: Module, cells: list[Any]) -> None:
        self._module, self._cells = module, cells

    def write(self, region: Region, values: Sequence[Any]) -> None:
        self._cells[region.start : region.start + len(values)] = values

    def read(self, region: Region, count: int) -> Sequence[Any]:
        return self._cells[region.start : region.start + count]

    def start_from(self, cells: Sequence[Any]) -> None:
        self._cells[Layout.OBSERVER] = cells[2:]

    def run(self, function: Function) -> None:
        self._module.function(function)(self._cells)
