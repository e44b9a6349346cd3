"""Lowers statements. A mistake in one is reported, and the next is still checked."""

from __future__ import annotations

from dataclasses import replace

from gamekit import limits
from gamekit.check.names import check_name
from gamekit.check.report import AlreadyReported
from gamekit.ir import build
from gamekit.ir.build import const, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lang import collections, expressions, state
from gamekit.lang.context import FORMS, Code, form
from gamekit.lang.parser import Node, parse_text
from gamekit.lang.values import (
    UNKNOWN,
    Collection,
    Local,
    NoValue,
    RuleRef,
    Scalar,
    Shape,
    Value,
    shape_of,
)
from gamekit.model.nouns import NO_NUMBER, NONE, NUMBER, Type
from gamekit.syntax.mistake import Mistake


def lower_block(code: Code, block: list[Node]) -> None:
    with code.scope():
        lower_lines(code, block)


def lower_lines(code: Code, block: list[Node]) -> None:
    outer = code.place
    for node in block:
        code.place = node.place
        with code.game.report.carrying_on():
            FORMS[node.kind](code, node, *node.parts)
    code.place = outer


def variable_for(shape: Shape) -> Var:
    low, high = shape.type.bounds
    return Var(
        NO_NUMBER if shape.optional else low, high, limits.MAX_LIST if shape.several else None
    )


def value_of(code: Code, shape: Shape, x: Expr) -> Scalar | Collection:
    if shape.several:
        return collections.stored(code, shape.type, x)
    return Scalar(shape.type, x, shape.optional)


def fitted(code: Code, node: Node, value: Value, shape: Shape) -> Expr:
    """The value, ready to be kept in something of that shape."""
    if shape.several:
        return collections.as_list(code, code.collection(node, shape.type, value))
    return code.typed(node, shape.type, value, optional=shape.optional)


def widened(known: Shape, value: Value) -> Shape:
    """The shape that holds the value too, if `none` or `[]` left the first one open."""
    if not isinstance(value, Scalar | Collection) or shape_of(value).several != known.several:
        return known
    type = value.type if known.type is UNKNOWN else known.type
    may_be_none = known.optional or shape_of(value).optional or UNKNOWN in (known.type, value.type)
    return Shape(type, known.several, type is NUMBER and not known.several and may_be_none)


@form("broken")
def _broken(code: Code, node: Node, name: Node | None = None) -> None:
    if name:
        code.locals[name.word] = Local(None)
    if node.word in ("if", "elif", "else"):
        lower_block(code, node.body)
    raise AlreadyReported


@form("let")
def _let(code: Code, node: Node, name: Node, written: Node) -> None:
    check_name(name.word, name.place)
    if name.word in code.locals:
        help = f"to change it, write `{name.word} = ...` with no `let`"
        raise Mistake("duplicate-name", f"`{name.word}` is already in use here", name.place, help)
    try:
        value = code.value(written)
        if not isinstance(value, Collection):
            value = code.scalar(written, value)
    except (Mistake, AlreadyReported):
        code.locals[name.word] = Local(None)
        raise
    if name.word in code.rule.assigned:
        shape = code.rule.shapes.get(node, shape_of(value))
        var = variable_for(shape)
        code.assign(var, fitted(code, written, value, shape))
        code.locals[name.word] = Local(value_of(code, shape, read(var)), var, node)
    elif isinstance(value, Collection):
        value = collections.snapshot(code, value)
        assert value.stored
        var = value.stored.detail
        code.locals[name.word] = Local(value)
    else:
        x = fitted(code, written, value, shape_of(value))
        var = code.variable(x, x.low, x.high)
        code.locals[name.word] = Local(replace(value, expr=read(var)))
    var.place = name.place


@form("assign")
def _assign(code: Code, node: Node, target: Node, sign: Node, written: Node) -> None:
    def combined(old: Value, new: Value) -> Value:
        if sign.word == "=":
            return new
        if isinstance(old, Collection) and sign.word == "-=":
            help = f"keep the others: `{target.word} = x in {target.word} where ...`"
            raise Mistake("wrong-type", "`-=` cannot take from a collection", sign.place, help)
        if isinstance(old, Collection):
            return code.collection(written, value=new)
        change = build.add if sign.word == "+=" else build.sub
        return Scalar(NUMBER, change(code.wide_number(target, old), code.wide_number(written, new)))

    if target.kind == "attribute":
        cell = state.cell(code, target)
        code.secretly = cell.field.seen_by != "everyone"
        try:
            value = combined(cell.value, code.value(written))
        finally:
            code.secretly = False
        type = cell.field.type
        x = code.wide_number(written, value) if type is NUMBER else code.typed(written, type, value)
        state.write(code, cell, x, target.place)
        return
    name = target.word if target.kind == "name" else ""
    try:
        old, local = code.value(target), code.locals.get(name)
    except Mistake as mistake:
        if name and not expressions.hint(code, name):
            code.locals[name] = Local(None)
            help = f"to make a new name, write `let {name} = ...`"
            mistake.diagnostic = replace(mistake.diagnostic, help=help)
        raise
    if local and local.var and isinstance(old, Scalar | Collection):
        value, shape = combined(old, code.value(written)), shape_of(old)
        if local.definition and (wider := widened(shape, value)) != shape:
            code.rule.learn(local.definition, wider)
        x = fitted(code, written, value, shape)
        if shape.several and sign.word == "+=":
            # In place, so that building a list costs no more than its length.
            with code.each(x) as thing:
                collections.append(code, read(local.var), thing, limits.MAX_LIST + 1)
        else:
            code.assign(local.var, x)
    elif name == "next_player" and not local and name not in code.nouns.names:
        player = code.present(written, code.nouns.player, combined(old, code.value(written)))
        code.store(code.machinery.next, player)
    else:
        help = "only a field, a name made by `let`, or `next_player` can be set"
        if name in code.nouns.options:
            help = "an option stays as it is for the whole game; use a `table` field"
        raise Mistake("read-only", f"`{target.place.source}` cannot be set", target.place, help)


@form("if")
@form("elif")
def _if(code: Code, node: Node, condition: Node) -> None:
    with code.when(code.condition(condition)):
        lower_block(code, node.body)
    if node.then:
        with code.otherwise():
            lower_block(code, [node.then])


@form("else")
def _else(code: Code, node: Node) -> None:
    lower_block(code, node.body)


def _loop_body(code: Code, node: Node) -> None:
    code.loops += 1
    lower_lines(code, node.body)
    code.loops -= 1


@form("for")
def _for(code: Code, node: Node, name: Node, source: Node, condition: Node | None) -> None:
    def visit(thing: Scalar | None) -> None:
        with code.scope():
            if thing:
                var = code.variable(thing.expr, thing.expr.low, thing.expr.high)
                var.place, thing = name.place, replace(thing, expr=read(var))
            code.bind(name, thing)
            _loop_body(code, node)

    try:
        things = collections.where(code, name, code.collection(source), condition)
    except (Mistake, AlreadyReported):
        visit(None)
        raise
    things.each(visit)


@form("while")
def _while(code: Code, node: Node, condition: Node) -> None:
    with code.loop(), code.scope():
        if (condition.kind, condition.word) != ("truth", "true"):
            code.break_if(build.not_(code.condition(condition)))
        _loop_body(code, node)


@form("repeat")
def _repeat(code: Code, node: Node, times: Node | None) -> None:
    rounds: Expr | None = None
    if times:
        rounds = const(1)
        with code.game.report.carrying_on():
            rounds = code.number(times)
    with code.range(0, rounds) if rounds else code.loop(), code.scope():
        _loop_body(code, node)
        if node.then and node.then.kind == "until":
            code.break_if(code.condition(node.then.parts[0]))


@form("break")
def _break(code: Code, node: Node) -> None:
    if not code.loops:
        help = "to leave the rule, write `return`"
        raise Mistake("misplaced", "this `break` is not inside a loop", node.place, help)
    code.emit("break")


@form("return")
def _return(code: Code, node: Node, written: Node | None) -> None:
    code.rule.give(code, written or node, code.value(written) if written else None)


@form("end")
def _end(code: Code, node: Node, name: Node) -> None:
    if name.word == "turn":
        code.emit("leave")
    else:
        code.game.endings.finish(code, name.place)


@form("do")
def _do(code: Code, node: Node, written: Node) -> None:
    check_is_done(code, written, code.value(written))


def check_is_done(code: Code, node: Node, value: Value) -> None:
    """A line that only works out a value is a slip."""
    runs_a_rule = node.word in code.game.rules.named or node.word in code.locals
    acts = runs_a_rule or node.word in ("as_usual", "roll_die") or isinstance(value, NoValue)
    if node.kind in ("ask", "choose") or (node.kind == "call" and acts):
        if runs_a_rule and isinstance(value, Scalar | Collection) and node.word not in code.locals:
            code.game.results_dropped.append((node.place, code.game.rules.named[node.word]))
        return
    help = "keep the value with `let`, or set a field to it" if node.kind == "call" else None
    if isinstance(value, RuleRef):
        help = f"to run the rule, write `{node.word}()`"
    elif node.kind == "compare" and node.parts[1].word == "==":
        help = "to set a value, write `=`"
    elif node.kind == "arithmetic" and node.parts[1].word in "+-":
        help = f"to change a value, write `{node.parts[1].word}=`"
    elif isinstance(value, Scalar) and value.type.name == "action":
        help = f"to offer the action, write `ask me to {node.word}`"
    raise Mistake("no-effect", "this line does nothing", node.place, help)


def filled_in(code: Code, text: Node) -> tuple[tuple[str | Type, ...], list[Expr]]:
    """A text as an event carries it: its words and the types of its values, and the values."""
    parts: list[str | Type] = []
    values = []
    for part in parse_text(text):
        if isinstance(part, str):
            parts.append(str(part))
            continue
        value = code.value(part)
        if isinstance(value, Collection):
            values.append(collections.copied(code, value))
        else:
            value = code.scalar(part, value)
            values.append(code.keep(fitted(code, part, value, shape_of(value))))
        parts.append(value.type)
    return tuple(parts), values


def audience(code: Code, node: Node | None) -> Collection:
    """Those who are told, with -1 for everyone."""
    if node is None:
        return collections.single(code.nouns.player, const(NONE))
    value = code.value(node)
    if isinstance(value, Collection):
        people = code.collection(node, code.nouns.player, value)
        return collections.filtered(code, people, lambda p: build.le(0, p.expr))
    player = code.keep(code.present(node, code.nouns.player, value))
    return collections.single(code.nouns.player, player)


@form("say")
def _say(code: Code, node: Node, text: Node, listeners: Node | None) -> None:
    parts, values = filled_in(code, text)
    audience(code, listeners).each(lambda p: code.event("say", p.expr, *values, detail=parts))
