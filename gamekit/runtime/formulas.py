"""Works out a host's formula in a state, by compiling the game once more with it as a probe."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from gamekit.cells import Region
from gamekit.ir.calls import reachable
from gamekit.ir.optimise import constant_regions
from gamekit.model.program import Program
from gamekit.runtime.compiled import CompiledGame
from gamekit.runtime.interpreter import Cells
from gamekit.spec import Text


class Formula:
    def __init__(self, game: CompiledGame, code: Text) -> None:
        self.compiled = CompiledGame(game.document, game.options(), {"": code}, game.given)
        own, other = self.compiled.program, game.program
        sources = _by_name(other)
        self._shared = [(r, sources[key]) for key, r in _by_name(own).items() if key in sources]
        # A game counts rounds, for one, only if something reads them.
        self.needs_replay = not _kept(own) <= _kept(other)

    def cells_like(self, cells: Cells) -> Cells:
        own = self.compiled.program.layout.cells()
        for region, source in self._shared:
            if len(region.initial) == (size := len(source.initial)):
                own[region.start : region.start + size] = cells[source.start : source.start + size]
        return own

    def value(self, cells: Cells, me: int) -> Any:
        probe = self.compiled.program.probes[""]
        return self.compiled.interpreter().plain.probe(probe, cells, me)


def _by_name(program: Program) -> dict[tuple[str, int], Region]:
    counts, found = defaultdict[str, int](int), {}
    for region in program.layout.regions:
        counts[region.name] += 1
        found[region.name, counts[region.name]] = region
    return found


def _kept(program: Program) -> set[tuple[str, int]]:
    """What play keeps up to date, apart from room to work in."""
    regions = _by_name(program)
    constant = constant_regions(reachable([program.main]), list(regions.values()))
    return {key for key, each in regions.items() if each not in constant and not each.given} - {
        key for key, each in regions.items() if each in program.machinery.passed
    }
