"""Lowers the statements that only name, branch, loop and tell."""

from __future__ import annotations

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import read
from gamekit.ir.nodes import Expr
from gamekit.lower import collections, groups, players
from gamekit.lower.context import Code, lowers, variable_for
from gamekit.lower.values import Collection, Value
from gamekit.model import code as checked
from gamekit.model.nouns import Type


def _name(code: Code, local: checked.Local, value: Value, source: checked.Expr) -> None:
    """A name that is never assigned to keeps all that is known of its value."""
    if local.is_assigned:
        var = code.variables[local] = variable_for(local.shape)
        code.assign(var, collections.storable(code, value))
        value = collections.value_of(code, read(var))
    elif isinstance(value, Collection):
        value = collections.snapshot(code, value)
        var = collections.storable(code, value).detail
    else:
        var = code.variable(value, value.low, value.high)
        value = read(var)
    var.place = local.place
    code.bind(local, value, source)


@lowers(checked.Let)
def _let(code: Code, node: checked.Let) -> None:
    _name(code, node.local, code.lower(node.value), node.value)


@lowers(checked.SetLocal)
def _set_local(code: Code, node: checked.SetLocal) -> None:
    code.assign(code.variables[node.local], collections.storable(code, code.lower(node.value)))


@lowers(checked.Extend)
def _extend(code: Code, node: checked.Extend) -> None:
    # In place, so that building a list costs no more than its length.
    with code.each(collections.storable(code, code.lower(node.value))) as thing:
        collections.append(code, read(code.variables[node.local]), thing, limits.MAX_LIST + 1)


@lowers(checked.SetNextPlayer)
def _set_next_player(code: Code, node: checked.SetNextPlayer) -> None:
    code.store(code.machinery.next, code.scalar(node.value))


@lowers(checked.Do)
def _do(code: Code, node: checked.Do) -> None:
    code.lower(node.value)


@lowers(checked.If)
def _if(code: Code, node: checked.If) -> None:
    with code.when(code.scalar(node.condition)):
        code.lines(node.body)
    with code.otherwise():
        code.lines(node.otherwise)


@lowers(checked.For)
def _for(code: Code, node: checked.For) -> None:
    def visit(thing: Expr) -> None:
        _name(code, node.item, collections.value_of(code, thing), node.source)
        code.lines(node.body)

    things, type = code.collection(node.source), node.source.shape.type
    (groups.of(code, things, type) if node.item.shape.several else things).each(visit)


@lowers(checked.Loop)
def _loop(code: Code, node: checked.Loop) -> None:
    times, told = code.amount(node.times) if node.times else (None, None)
    with code.range(0, times) if times else code.loop() as done:
        if done and told and (choose := _repeated_choice(node)):
            code.rounds[choose] = done, told
        if node.condition:
            code.break_if(build.not_(code.scalar(node.condition)))
        code.lines(node.body)
        if node.until:
            code.break_if(code.scalar(node.until))


def _repeated_choice(loop: checked.Loop) -> checked.Choose | None:
    """The `choose` that makes the loop a pick of several, being its one question in every round."""
    nodes = [node for statement in loop.body for node in statement.walk()]
    branches = (checked.Ask, checked.Break, checked.Return, checked.EndTurn)
    choices = [node for node in nodes if isinstance(node, checked.Choose)]
    if loop.until or len(choices) != 1 or any(isinstance(node, branches) for node in nodes):
        return None
    straight = (s for s in loop.body if not isinstance(s, (checked.If, checked.For, checked.Loop)))
    return choices[0] if any(choices[0] in each.walk() for each in straight) else None


@lowers(checked.Break)
@lowers(checked.EndTurn)
def _jump(code: Code, node: checked.Statement) -> None:
    code.emit("break" if isinstance(node, checked.Break) else "leave")


def filled_in(code: Code, words: checked.Words) -> tuple[tuple[str | Type, ...], list[Expr]]:
    """A text as an event carries it: its words and the types of its values, and the values."""
    values = [
        collections.copied(code, code.collection(each)) if each.shape.several else code.kept(each)
        for each in words.children()
    ]
    return tuple(each if isinstance(each, str) else each.shape.type for each in words.parts), values


@lowers(checked.Say)
def _say(code: Code, node: checked.Say) -> None:
    parts, values = filled_in(code, node.words)
    listeners = players.audience(code, code.lower(node.audience) if node.audience else None)
    listeners.each(lambda player: code.event("say", player, *values, detail=parts))
