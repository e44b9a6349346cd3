"""Works out a host's formula in a state, by compiling the game once more with it as a probe."""

from __future__ import annotations

import functools
from collections import defaultdict
from typing import Any

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout, Region
from gamekit.errors import GamekitError
from gamekit.ir.calls import reachable
from gamekit.ir.frames import CHANCE
from gamekit.ir.optimise import constant_regions
from gamekit.model.program import Program
from gamekit.runtime.base_state import BaseState
from gamekit.runtime.compiled import CompiledGame
from gamekit.runtime.interpreter import PLAYER, Cells
from gamekit.runtime.replay import replayed
from gamekit.spec import Text


def evaluate(state: BaseState, code: Text) -> Any:
    """`me` is whoever decides now, or else the player whose turn it is."""
    origin = state._origin
    formula = _formula(origin.compiled, code)
    if not formula.needs_replay:
        cells = formula.cells_like(state._cells)
    elif origin.world:
        raise GamekitError("this formula needs the game's past, which a world does not have")
    else:
        save = origin.save(state._trace())
        cells = replayed(save, type(state), origin.game, formula.compiled, False)._cells
    me = state._cells[Layout.FRAME][PLAYER]
    if me in (None, CHANCE):
        me = state._read(origin.interpreter.program.machinery.active)[0]
    try:
        return formula.value(cells, me)
    except RulesFault as error:
        raise state._rule_error(error, []) from None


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


# Each holds a compiled game.
_formula = functools.lru_cache(32)(Formula)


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
