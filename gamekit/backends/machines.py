"""What both back ends make of a program that never waits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from gamekit.cells import Region
from gamekit.ir.nodes import Function


class RulesFault(Exception):
    """The code reached a `fault` statement, and `fault` is its detail."""

    def __init__(self, fault: Any) -> None:
        self.fault = fault


class Machine(Protocol):
    def write(self, region: Region, values: Sequence[Any]) -> None: ...

    def read(self, region: Region, count: int) -> Sequence[Any]: ...

    def start_from(self, cells: Sequence[Any]) -> None:
        """Sets the state that `restore` puts back."""

    def run(self, function: Function) -> None:
        """Raises `RulesFault` if the rules go wrong."""


class Compiled(Protocol):
    def machine(self) -> Machine: ...
