"""Code that the host runs to look at a game: invariants, metrics, probes and strategies."""

from __future__ import annotations

from collections.abc import Mapping

from gamekit.ir import build
from gamekit.ir.build import read
from gamekit.ir.nodes import Function, Var
from gamekit.lower import actions, collections, offers
from gamekit.lower.context import Code, Lowering
from gamekit.model import code as checked
from gamekit.model.checked import Strategy
from gamekit.model.place import Place
from gamekit.model.program import Probe


def _function(game: Lowering, name: str, place: Place, *more: Var) -> tuple[Function, Code]:
    function = Function(name, (Var(*game.players), *more), place=place)
    return function, Code(game, function.body, read(function.params[0]), place)


def probes(game: Lowering, formulas: Mapping[str, checked.Expr]) -> dict[str, Probe]:
    found = {}
    for name, formula in formulas.items():
        function, code = _function(game, name, formula.place)
        value, shape = collections.storable(code, code.lower(formula)), formula.shape
        if shape.several:
            code.store(game.passed(0), value)
        code.emit("return", 0 if shape.several else value)
        found[name] = Probe(function, shape.type, shape.several)
    return found


def strategy(game: Lowering, name: str, written: Strategy) -> Function:
    """Rates an action. What the strategy does not mention is rated 0."""
    id = Var(0, max(0, game.table.size - 1))
    function, code = _function(game, name, written.place, id)
    for rating in written.ratings:
        code.place = rating.place
        action = game.checked.actions.get(rating.move)
        if action and (stepped := offers.steps_of(game, action)):
            with code.when(build.not_(build.outside(read(id), *stepped.steps.ids))):
                stepped.rate(code, read(id), rating.choices, rating.value)
        for block in (each for each in game.table.blocks if not each.steps):
            if block.move == rating.move and len(block.domains) >= len(rating.choices):
                ids = block.first_id, block.first_id + block.size - 1
                with code.when(build.not_(build.outside(read(id), *ids))):
                    chosen = actions.decode(block, read(id, *ids))
                    for local, x in zip(rating.choices, chosen, strict=False):
                        code.bind(local, code.keep(x))
                    code.emit("return", code.scalar(rating.value))
    code.emit("return", 0)
    return function
