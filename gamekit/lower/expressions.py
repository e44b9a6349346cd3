"""Lowers names, operators, collections and the use of words."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from gamekit import limits
from gamekit.cells import WIDEST, Table
from gamekit.ir import build
from gamekit.ir.build import const, load, lookup, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lower import collections, fields, groups, individuals, players, rankings, rules
from gamekit.lower.collections import in_order
from gamekit.lower.context import Code, blank, has_owner, lowers, owner_variable
from gamekit.lower.values import Collection, Groups, Printed, Ranking, Value
from gamekit.model import code as checked
from gamekit.model.groups import GroupType
from gamekit.model.nouns import NO_NUMBER, NUMBER
from gamekit.model.program import Fault
from gamekit.model.words import Gives, Takes

_ARITHMETIC = {"+": build.add, "-": build.sub, "*": build.mul, "/": build.div, "%": build.mod}
_COMPARISONS = {"==": build.eq, "!=": build.ne, "<": build.lt, "<=": build.le}

# --- Single values


@lowers(checked.Constant)
def _constant(code: Code, node: checked.Constant) -> Expr:
    return players.if_playing(code, node.shape.type, const(node.value))


@lowers(checked.Me)
def _me(code: Code, node: checked.Me) -> Expr:
    return code.me


@lowers(checked.Read)
def _read(code: Code, node: checked.Read) -> Value:
    return code.locals[node.local]


@lowers(checked.Blank)
def _blank(code: Code, node: checked.Blank) -> Value:
    code.lower(node.value)
    return collections.span(code, 0, 0) if node.shape.several else const(blank(node.shape))


@lowers(checked.Present)
def _present(code: Code, node: checked.Present) -> Expr:
    written = node.place.source
    help = f"test it first: `if {written} != none:`" if len(written) < 40 else None
    fault = Fault("is-none", "this is none, so it cannot be used here", node.place, help)
    least = -limits.MAX_NUMBER if node.shape.type is NUMBER else 0
    return code.within(code.scalar(node.value), least, WIDEST, fault)


@lowers(checked.InRange)
def _in_range(code: Code, node: checked.InRange) -> Expr:
    message = f"this comes to more than {limits.MAX_NUMBER:,}, or less than minus that"
    fault = Fault("overflow", message, node.place)
    return code.within(code.scalar(node.value), *NUMBER.bounds, fault)


@lowers(checked.Arithmetic)
def _arithmetic(code: Code, node: checked.Arithmetic) -> Expr:
    x, y = in_order(code, node.left, node.right)
    if node.sign in "/%":
        y = code.keep(y)
        code.fault_if(build.eq(y, 0), "divide-by-zero", "this divides by 0", node.right.place)
    return _ARITHMETIC[node.sign](x, y)


# --- Conditions


@lowers(checked.Compare)
def _compare(code: Code, node: checked.Compare) -> Expr:
    x, y = in_order(code, node.left, node.right)
    if node.sign[0] == ">":
        return _COMPARISONS[node.sign.replace(">", "<")](y, x)
    if node.sign in ("==", "!=") and individuals.may_have_copies(code, node.left.shape.type, x, y):
        same = individuals.alike(code, x, y)
        return same if node.sign == "==" else build.not_(same)
    if node.left.shape.optional == node.right.shape.optional:
        return _COMPARISONS[node.sign](x, y)
    # A sum that is out of range can come to the very number that stands for none.
    same = build.and_(build.eq(x, y), build.ne(y if node.left.shape.optional else x, NO_NUMBER))
    return same if node.sign == "==" else build.not_(same)


@lowers(checked.SameThings)
def _same_things(code: Code, node: checked.SameThings) -> Expr:
    first, second = (collections.copied(code, code.collection(x)) for x in (node.left, node.right))
    same = code.variable(build.eq(build.length(first), build.length(second)), 0, 1)
    if individuals.may_have_copies(code, type := node.left.shape.type):
        with code.when(read(same)):
            sides = (collections.stored(code, items) for items in (first, second))
            rest = individuals.without(code, type, *sides)
            code.assign(same, build.not_(collections.any_of(code, rest)))
        return read(same)
    with code.when(read(same)):
        for items in (first, second):
            code.emit("sort", items)
        with code.range(0, build.length(first)) as n:
            pair = build.eq(build.item(first, n), build.item(second, n))
            code.assign(same, build.and_(read(same), pair))
    return read(same)


@lowers(checked.In)
def _in(code: Code, node: checked.In) -> Expr:
    thing, things = in_order(code, node.left, node.right)
    if individuals.may_have_copies(code, node.left.shape.type, thing):
        return individuals.includes(code, things, thing)
    return collections.includes(code, things, thing)


@lowers(checked.IsEmpty)
def _is_empty(code: Code, node: checked.IsEmpty) -> Expr:
    things = code.collection(node.value)
    things = groups.as_things(things.groups) if things.groups else things
    return build.not_(collections.any_of(code, things))


@lowers(checked.IsAmong)
def _is_among(code: Code, node: checked.IsAmong) -> Expr:
    return collections.is_among(code, code.scalar(node.value), node.value.shape.type, node.members)


@lowers(checked.Not)
def _not(code: Code, node: checked.Not) -> Expr:
    return build.not_(code.scalar(node.value))


@lowers(checked.Logic)
def _logic(code: Code, node: checked.Logic) -> Expr:
    first, is_and = code.scalar(node.left), node.sign == "and"
    with code.into([]) as rest:
        second = code.scalar(node.right)
    if not rest:
        return (build.and_ if is_and else build.or_)(first, second)
    result = Var(0, 1)
    with code.when(first if is_and else build.not_(first)):
        code.block += rest
        code.assign(result, second)
    with code.otherwise():
        code.assign(result, not is_and)
    return read(result)


@lowers(checked.Conditional)
def _conditional(code: Code, node: checked.Conditional) -> Value:
    branches = code.emit("if", code.scalar(node.condition), blocks=([], [])).blocks
    owner, results = has_owner(node.shape) and owner_variable(node.shape), []
    for branch, side in zip(branches, (node.then, node.otherwise), strict=True):
        with code.into(branch):
            results.append(collections.storable(code, code.lower(side)))
            if owner:
                code.assign(owner, code.owner(side))
                code.owners[node] = read(owner)
    var = rules.holding(results, node.shape.several)
    for branch, result in zip(branches, results, strict=True):
        with code.into(branch):
            code.assign(var, result)
    return collections.value_of(code, read(var))


# --- Collections


@lowers(checked.Members)
def _members(code: Code, node: checked.Members) -> Collection:
    return collections.fixed(code, node.shape.type, node.values)


@lowers(checked.PiecesOf)
def _pieces(code: Code, node: checked.PiecesOf) -> Collection:
    count = node.pieces.count
    if node.owner is None:
        return collections.span(code, 0, build.mul(load(code.machinery.player_count), count))
    start = code.keep(build.mul(code.scalar(node.owner), count))
    own, like = collections.span(code, 0, count), build.add(start, read(Var(0, count - 1)))
    pieces = collections.mapped(own, like, lambda n: build.add(start, n))
    return pieces._replace(size=own.size, distinct=True, ascending=True)


def spaces_of(code: Code, track: Expr) -> Collection:
    table = code.game.once("tracks", lambda: Table(code.nouns.tracks or [()]))
    return collections.stored(code, lookup(table, track), distinct=True)


@lowers(checked.SpacesOf)
def _spaces_of(code: Code, node: checked.SpacesOf) -> Collection:
    return spaces_of(code, code.kept(node.value))


@lowers(checked.Range)
def _range(code: Code, node: checked.Range) -> Collection:
    return collections.span(code, code.kept(node.left), build.add(code.scalar(node.right), 1))


@lowers(checked.ListOf)
def _list(code: Code, node: checked.ListOf) -> Collection:
    values = in_order(code, *node.items)
    if all(x.op == "const" for x in values):
        return collections.fixed(code, node.shape.type, tuple(x.detail for x in values))
    items = code.new_list(min(x.low for x in values), max(x.high for x in values), len(values))
    for x in values:
        code.emit("append", items, x)
    return collections.stored(code, items)


@lowers(checked.Join)
def _join(code: Code, node: checked.Join) -> Collection:
    return collections.join(code, *in_order(code, node.left, node.right))


@lowers(checked.Filter)
@lowers(checked.Mapped)
@lowers(checked.Ranking)
def _query(code: Code, node: checked.Query) -> Collection | Ranking:
    things = code.collection(node.source)
    if _has_groups(node.source) or _has_groups(node):
        return _query_of_groups(code, node, things)
    like, formula = collections.formula(code, node, things)
    if isinstance(node, checked.Filter):
        return collections.filtered(code, things, formula)
    if isinstance(node, checked.Mapped):
        return collections.mapped(things, like, formula)
    if node.formula.shape.several:
        return rankings.by_several(code, things, like, formula)
    return Ranking(things, formula)


def _has_groups(node: checked.Expr) -> bool:
    return isinstance(node.shape.type, GroupType)


def _query_of_groups(code: Code, node: checked.Query, things: Collection) -> Collection | Ranking:
    type = node.source.shape.type
    if isinstance(node, checked.Ranking):
        source = code.numbered[node] = groups.numbered(code, things, type)
        like, key = collections.formula(code, node, source.like)
        ranking = Ranking(source.numbers, lambda n: key(source.group(n)))
        if node.formula.shape.several:
            return rankings.by_several(code, ranking.things, like, ranking.key)
        return ranking
    each = groups.of(code, things, type) if _has_groups(node.source) else things
    like, formula = collections.formula(code, node, each)
    things = groups.as_things(each) if isinstance(each, Groups) else each
    if isinstance(node, checked.Filter):
        assert isinstance(each, Groups)
        kept = collections.filtered(code, things, formula)
        return groups.as_value(code, each._replace(each=kept.each))
    made = collections.mapped(things, like, formula)
    if like.capacity is None:
        return made
    return groups.as_value(
        code, Groups(like.low, like.high, like.capacity, made.capacity, made.each)
    )


# --- Words


@lowers(checked.Use)
def _use(code: Code, node: checked.Use) -> Any:
    word, written = node.word, node.arguments
    values = [
        _argument(code, word.takes[min(n, len(word.takes) - 1)], each, written[n + 1 :])
        for n, each in enumerate(written)
    ]
    assert word.lower
    if not written or not _has_groups(written[0]):
        return word.lower(code, node, *values)
    first, type = values[0], written[0].shape.type
    if word.gives not in (Gives.ONE_OF_THEM, Gives.SOME_OF_THEM):
        return word.lower(code, node, groups.as_things(groups.of(code, first, type)), *values[1:])
    # The word picks among the numbers that stand for the groups.
    if isinstance(first, Ranking):
        source = code.numbered[written[0]]
    else:
        source = groups.numbered(code, first, type)
        first = source.numbers
    number = replace(node, shape=checked.Shape(NUMBER, optional=True))
    found = word.lower(code, number, first, *values[1:])
    if isinstance(found, Collection):
        return groups.as_value(code, groups.picked(source, found))
    return collections.stored(code, source.group(found))


def _argument(code: Code, takes: Takes, node: checked.Expr, later: tuple[checked.Expr, ...]) -> Any:
    if takes in (Takes.HOLDER, Takes.SHOWN, Takes.PILE, Takes.EACH_ZONE):
        if isinstance(node, checked.FieldOf):
            return fields.cell(code, node)
        if checked.is_zone(node):
            return code.zone(node)
        if isinstance(node, checked.FactOf) and node.shape.type is not code.nouns.card:
            card = code.kept(node.owner)
            individuals.check_is_one(code, card, node.owner.place)
            return Printed(node.fact, card, fields.fact_of(code, node, card))
    if isinstance(node, checked.Ranking):
        return code.lower(node)
    if not node.shape.several:
        return code.kept(node)
    things = collections.steady(code, node, later)
    return Ranking(things, lambda thing: thing) if takes is Takes.RANKING else things
