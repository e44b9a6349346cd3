"""Code that the host runs to look at a game: invariants, metrics, probes and strategies."""

from __future__ import annotations

from gamekit.check.names import a, unknown
from gamekit.ir import build
from gamekit.ir.build import read
from gamekit.ir.nodes import Expr, Function, Var
from gamekit.lang import collections
from gamekit.lang.actions import decode
from gamekit.lang.context import Code, Compiler
from gamekit.lang.parser import parse_formula
from gamekit.lang.values import Collection, Local, Scalar
from gamekit.model.actions import ActionBlock
from gamekit.model.nouns import BOOL, NUMBER, Type
from gamekit.model.place import Place
from gamekit.model.program import Probe
from gamekit.spec.tree import Map, Text
from gamekit.syntax.mistake import Mistake


def _function(game: Compiler, name: str, place: Place, *more: Var) -> tuple[Function, Code]:
    me = Var(0, game.nouns.most_players - 1)
    function = Function(str(name), (me, *more), place=place)
    code = Code(game, function.body)
    code.place = place
    code.locals["me"] = Local(Scalar(game.nouns.player, read(me)))
    return function, code


def probe(game: Compiler, text: Text, what: str, *types: Type) -> Probe:
    """With `types`, the value must be a single one of those."""
    function, code = _function(game, what, Place.of(text))
    node = parse_formula(Place.of(text))
    with code.reading(node.place, what):
        value = code.value(node)
        if isinstance(value, Collection) and not types:
            code.store(game.passed(0), collections.as_list(code, value))
            code.emit("return", 0)
            return Probe(function, value.type, several=True)
        if types and not (isinstance(value, Scalar) and value.type in types):
            raise code.mismatch(node, value, a(types[0]))
        value = code.scalar(node, value)
        code.emit("return", code.typed(node, value.type, value, optional=value.optional))
    return Probe(function, value.type)


def strategy(game: Compiler, name: Text, entry: Map) -> Function:
    """Rates an action. What the strategy does not mention is rated 0."""
    if name == "random":
        message = f"`{name}` is the name of a built-in bot"
        game.report.add(Mistake("reserved-name", message, name, "give the strategy another name"))
    id = Var(0, max(0, game.table.size - 1))
    function, code = _function(game, name, Place.of(name), id)
    for key, text in entry.items():
        assert isinstance(key, Text)
        if key == "about":
            continue
        with game.report.carrying_on():
            node = parse_formula(Place.of(text))
            for block in _blocks(game, key):
                last = block.first_id + block.size - 1
                with (
                    code.scope(),
                    code.when(build.not_(build.outside(read(id), block.first_id, last))),
                ):
                    _name_choices(code, block, read(id, block.first_id, last))
                    with code.reading(node.place, "a strategy"):
                        value = code.value(node)
                        is_truth = isinstance(value, Scalar) and value.type is BOOL
                        code.emit("return", code.typed(node, BOOL if is_truth else NUMBER, value))
    code.emit("return", 0)
    return function


def _name_choices(code: Code, block: ActionBlock, id: Expr) -> None:
    for domain, x in zip(block.domains, decode(block, id), strict=True):
        code.locals[domain.name or domain.type.name] = Local(Scalar(domain.type, code.keep(x)))


def _blocks(game: Compiler, key: Text) -> list[ActionBlock]:
    found: dict[str, list[ActionBlock]] = {name: [] for name in game.actions.named}
    for block in game.table.blocks:
        name = f"choose {block.domains[0].type.name}" if block.name == "choose" else block.name
        found.setdefault(name, []).append(block)
    if key not in found:
        raise unknown("action", key, found, show=True)
    return found[key]
