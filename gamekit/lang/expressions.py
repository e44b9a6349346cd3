"""Lowers names, attributes, operators and calls."""

from __future__ import annotations

import functools
import inspect
from dataclasses import replace

from gamekit import limits
from gamekit.check.names import a, plural
from gamekit.diagnostics import listing, suggest
from gamekit.ir import build
from gamekit.ir.build import const, load, lookup, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lang import collections, players, state, zones
from gamekit.lang.context import WORDS, Code, form
from gamekit.lang.parser import Node
from gamekit.lang.values import (
    UNKNOWN,
    Collection,
    NoValue,
    RuleRef,
    Scalar,
    Value,
    ZoneRef,
    describe,
)
from gamekit.model.nouns import (
    BOOL,
    NO_NUMBER,
    NONE,
    NUMBER,
    Constant,
    Fact,
    Field,
    Group,
    Option,
    Pieces,
    Type,
    Zone,
)
from gamekit.model.program import Fault
from gamekit.syntax.mistake import Mistake

_signature = functools.cache(inspect.signature)


@form("number")
def _number(code: Code, node: Node, digits: Node) -> Value:
    if len(node.word) > 18 or int(node.word) > limits.MAX_NUMBER:
        raise Mistake("too-big", f"numbers go up to {limits.MAX_NUMBER:,}", node.place)
    return Scalar(NUMBER, const(int(node.word)))


@form("truth")
def _truth(code: Code, node: Node, written: Node) -> Value:
    return Scalar(BOOL, const(node.word == "true"))


@form("none")
def _none(code: Code, node: Node) -> Value:
    return Scalar(UNKNOWN, const(NONE))


@form("text")
def _text(code: Code, node: Node, written: Node) -> Value:
    bare = written.word.strip('"')
    named = bare in code.nouns.names
    return NoValue("text", f"write `{bare}` with no quotes" if named else "text is only for `say`")


@form("name")
def _name(code: Code, node: Node, written: Node) -> Value:
    name, nouns = node.word, code.nouns
    if value := code.named(name):
        return value
    noun = nouns.names.get(name)
    if noun is None and (value := players.built_in(code, name)):
        return value
    noun = noun or nouns.fallback_names.get(name)
    code.game.names.used.add(noun if isinstance(noun, Option) else None)
    match noun:
        case Option() | Constant():
            return Scalar(noun.type, players.if_playing(code, noun.type, const(noun.value)))
        case Group():
            return collections.fixed(code, noun.type, noun.members)
        case Pieces():
            stop = build.mul(load(code.machinery.player_count), noun.count)
            return collections.span(code, noun.type, 0, stop)
        case Zone(scope="table"):
            return collections.of_zone(code, ZoneRef(noun, const(0)))
        case Zone():
            whose = "a_space" if noun.scope == "space" else "me"
            return NoValue(f"every {noun.scope}'s `{name}`", f"say whose: `{whose}.{name}`")
    if name in code.game.rules.named:
        return RuleRef(name)
    at_hand = f"this code is given {listing(code.locals)}" if len(code.locals) > 1 else None
    help = hint(code, name) or at_hand
    raise Mistake("unknown-name", f"there is nothing called `{name}`", node.place, help)


def hint(code: Code, name: str) -> str | None:
    nouns = code.nouns
    if name in nouns.table:
        return f"write `table.{name}`"
    if name in nouns.player.attributes or name in players.ATTRIBUTES:
        return f"say whose: `me.{name}`"
    if "self" in code.locals and name in nouns.space.attributes | nouns.card.attributes:
        return f"say whose: `self.{name}`"
    if name in nouns.kinds:
        return f"`{name}` is a kind: test `x is {name}`, or go through `{plural(name)}`"
    if name in WORDS:
        return f"it goes like this: `{WORDS[name][1]}`"
    if name in code.forgotten:
        return f"a name made by `let` lasts to the end of its block; make `{name}` before the block"
    habits = {"self": "me", "player": "me", "yes": "true", "no": "false", "null": "none"}
    if name in habits:
        return f"did you mean `{habits[name]}`?"
    known = [*code.locals, *nouns.names, *nouns.fallback_names, *players.NAMES]
    return suggest(name, [*known, "true", "false", "none"])


@form("attribute")
def _attribute(code: Code, node: Node, owner: Node, written: Node) -> Value:
    name = written.word[1:]
    if state.is_the_table(owner):
        return state.cell(code, node).value
    value = code.value(owner)
    if isinstance(value, Collection) and value.whole and value.source and name == "top":
        return zones.top(code, value.source, node)
    if not isinstance(value, Scalar) or value.type in (NUMBER, BOOL, UNKNOWN):
        help = value.help if isinstance(value, NoValue) else None
        if isinstance(value, Collection):
            counts = name in ("count", "size", "length")
            help = f"write `count({owner.place.source})`" if counts else "go through it with `for`"
        message = f"this is {describe(value)}, which has no `{name}`"
        raise Mistake("wrong-type", message, node.place, help)
    attribute = value.type.attributes.get(name)
    is_player = value.type is code.nouns.player
    if attribute is None and not (is_player and name in players.ATTRIBUTES):
        known = [*value.type.attributes, *(players.ATTRIBUTES if is_player else ())]
        help = suggest(name, known) or (f"it has: {listing(known)}" if known else None)
        raise Mistake("unknown-name", f"{a(value.type)} has no `{name}`", written.place, help)
    thing = code.present(owner, value.type, value)
    match attribute:
        case Fact():
            found = _fact(code, node, attribute, thing)
            if code.nouns.things(value.type):
                return replace(found, expr=players.if_playing(code, found.type, found.expr))
            return found
        case Field():
            return state.read(code, state.cell_of(code, attribute, thing), node.place)
        case Zone():
            index = players.seat(code, thing) if attribute.scope == "seat" else thing
            return collections.of_zone(code, ZoneRef(attribute, code.keep(index)))
        case Pieces():
            start = code.keep(build.mul(thing, attribute.count))
            own = collections.span(code, NUMBER, 0, attribute.count)
            like = Scalar(attribute.type, build.add(start, read(Var(own.low, own.high))))
            pieces = collections.mapped(
                own, like, lambda n: replace(like, expr=build.add(start, n.expr))
            )
            return replace(pieces, size=own.size, distinct=True, ascending=True)
    return players.attribute(code, node, name, thing)


def _fact(code: Code, node: Node, fact: Fact, thing: Expr) -> Scalar:
    value = lookup(fact.table, thing)
    if fact.type is NUMBER:
        message, help = f"this one has no `{fact.name}`", "test its kind first, with `is`"
        value = code.within(
            value, *NUMBER.bounds, Fault("no-such-field", message, node.place, help)
        )
        if value.op == "var":
            present = [n for n in fact.table.values if n != NO_NUMBER] or [0]
            value = read(value.detail, min(present), max(present))
    return Scalar(fact.type, value)


@form("negate")
def _negate(code: Code, node: Node, sign: Node, operand: Node) -> Value:
    return Scalar(NUMBER, build.sub(0, code.wide_number(operand)))


def _is_several(code: Code, value: Value) -> bool:
    """A track serves as the collection of its spaces."""
    is_track = isinstance(value, Scalar) and value.type is code.nouns.track
    return is_track or isinstance(value, Collection)


@form("arithmetic")
def _arithmetic(code: Code, node: Node, left: Node, sign: Node, right: Node) -> Value:
    first = collections.steady(code, code.value(left), left, right)
    if sign.word == "+" and _is_several(code, first):
        things = code.collection(left, value=first)
        return collections.joined(code, right, things, code.collection(right))
    if sign.word in "+-":
        x = code.wide_number(left, first)
        return Scalar(
            NUMBER, (build.add if sign.word == "+" else build.sub)(x, code.wide_number(right))
        )
    x, y = code.number(left, first), code.number(right)
    if sign.word == "*":
        return Scalar(NUMBER, code.in_range(build.mul(x, y), node.place))
    y = code.keep(y)
    code.fault_if(build.eq(y, 0), "divide-by-zero", "this divides by 0", right.place)
    return Scalar(NUMBER, (build.div if sign.word == "/" else build.mod)(x, y))


def equal(code: Code, node: Node, first: Scalar, second: Scalar) -> Expr:
    if UNKNOWN in (first.type, second.type):
        other = second if first.type is UNKNOWN else first
        if other.type is NUMBER:
            return build.eq(other.expr, NO_NUMBER) if other.optional else const(0)
        if other.type is not BOOL:
            return build.eq(other.expr, NONE)
    if first.type is not second.type:
        message = f"this compares {a(first.type)} with {a(second.type)}, which are never the same"
        ranks = {first.type.name, second.type.name} == {"rank", "number"}
        help = "write the rank as a word, or use the card's `value`" if ranks else None
        raise Mistake("wrong-type", message, node.place, help)
    return build.eq(first.expr, second.expr)


@form("compare")
def _compare(code: Code, node: Node, left: Node, sign: Node, right: Node) -> Value:
    value = code.value(left)
    if isinstance(value, Collection):
        if sign.word not in ("==", "!="):
            code.number(left, value)
        alike = collections.same_things(code, value, right)
        return Scalar(BOOL, alike if sign.word == "==" else build.not_(alike))
    first = code.steady(code.scalar(left, value), right)
    second = code.scalar(right)
    same = equal(code, node, first, second)
    if sign.word in ("==", "!="):
        return Scalar(BOOL, same if sign.word == "==" else build.not_(same))
    x, y = (
        code.wide_number(side, each) if each.type is NUMBER else code.present(side, each.type, each)
        for side, each in ((left, first), (right, second))
    )
    if sign.word[0] == ">":
        x, y = y, x
    return Scalar(BOOL, build.le(x, y) if "=" in sign.word else build.lt(x, y))


@form("in")
def _in(code: Code, node: Node, left: Node, negated: Node | None, right: Node) -> Value:
    thing = code.steady(code.scalar(left), right)
    things = code.collection(right)
    x = thing.expr if things.type is UNKNOWN else code.typed(left, things.type, thing)
    found = collections.includes(code, things, x)
    return Scalar(BOOL, build.not_(found) if negated else found)


@form("is")
def _is(code: Code, node: Node, left: Node, negated: Node | None, right: Node) -> Value:
    name = right.word if right.kind == "name" else ""
    kind = code.nouns.kinds.get(name)
    value = code.value(left)
    if name == "empty" and _is_several(code, value):
        holds = build.not_(collections.any_of(code, code.collection(left, value=value)))
    elif kind:
        thing = code.scalar(left, value)
        type = kind.type or thing.type
        holds = collections.is_among(code, code.typed(left, type, thing), type, tuple(kind.members))
    elif name == "empty" and name not in code.nouns.names:
        raise code.mismatch(left, value, "a zone or a collection")
    else:
        if name and not code.knows(name) and (near := suggest(name, code.nouns.kinds)):
            raise Mistake("unknown-name", f"there is no kind `{name}`", right.place, near)
        holds = equal(code, node, code.steady(code.scalar(left, value), right), code.scalar(right))
    return Scalar(BOOL, build.not_(holds) if negated else holds)


@form("not")
def _not(code: Code, node: Node, operand: Node) -> Value:
    return Scalar(BOOL, build.not_(code.truth(operand)))


@form("and")
@form("or")
def _both_or_either(code: Code, node: Node, left: Node, right: Node) -> Value:
    first = code.truth(left)
    with code.into([]) as rest:
        second = code.truth(right)
    if not rest:
        return Scalar(BOOL, (build.and_ if node.kind == "and" else build.or_)(first, second))
    result = Var(0, 1)
    with code.when(first if node.kind == "and" else build.not_(first)):
        code.block += rest
        code.assign(result, second)
    with code.otherwise():
        code.assign(result, node.kind == "or")
    return Scalar(BOOL, read(result))


@form("conditional")
def _conditional(code: Code, node: Node, condition: Node, *choices: Node) -> Value:
    branches = code.emit("if", code.condition(condition), blocks=([], [])).blocks
    values = []
    for branch, choice in zip(branches, choices, strict=True):
        with code.into(branch):
            value = code.value(choice)
            values.append(value if isinstance(value, Collection) else code.scalar(choice, value))
    type: Type = values[values[0].type is UNKNOWN].type
    several = isinstance(values[0], Collection)
    optional = type is NUMBER and any(
        isinstance(each, Scalar) and (each.optional or each.type is UNKNOWN) for each in values
    )
    results = []
    for branch, choice, value in zip(branches, choices, values, strict=True):
        with code.into(branch):
            if several:
                results.append(collections.as_list(code, code.collection(choice, type, value)))
            else:
                results.append(code.typed(choice, type, value, optional=optional))
    capacity = max(x.capacity or 0 for x in results) if several else None
    var = Var(min(x.low for x in results), max(x.high for x in results), capacity)
    for branch, result in zip(branches, results, strict=True):
        with code.into(branch):
            code.assign(var, result)
    return (
        collections.stored(code, type, read(var)) if several else Scalar(type, read(var), optional)
    )


@form("call")
def _call(code: Code, node: Node, written: Node, arguments: Node) -> Value:
    name, rules = node.word, code.game.rules
    if isinstance(passed := code.named(name), RuleRef):
        name = passed.name
    if name in rules.named:
        return rules.call_written(code, rules.named[name], node, arguments.parts)
    if name in WORDS:
        lower, usage = WORDS[name]
        try:
            _signature(lower).bind(code, node, *arguments.parts)
        except TypeError:
            message = f"`{name}` is given the wrong number of values"
            raise Mistake(
                "wrong-count", message, node.place, f"it goes like this: `{usage}`"
            ) from None
        return lower(code, node, *arguments.parts)
    habits = {"len": "count", "size": "count", "roll": "roll_die", "roll_dice": "roll_die"}
    help = suggest(name, [*rules.named, *WORDS])
    if name in code.nouns.action.keys:
        help = f"`{name}` is an action: offer it with `ask me to {name}`"
    elif name in habits:
        help = f"did you mean `{habits[name]}`?"
    raise Mistake("unknown-name", f"there is no rule `{name}`", written.place, help)
