"""Rules as functions, and calls to them.

A rule is lowered when it is first called, so its callers know the range of its result. Lists go in
and out by `Machinery.passed`, and a card travels with the owner of the zone where it was found.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from gamekit.cells import WIDEST, Region, Table
from gamekit.graphs import circles, reached
from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, load, lookup, read
from gamekit.ir.nodes import Expr, Function, Var, jumps_away
from gamekit.lower import collections, story
from gamekit.lower.context import (
    Code,
    Lowering,
    blank,
    has_owner,
    lowers,
    owner_variable,
    variable_for,
)
from gamekit.lower.ranges import bounding_parameters
from gamekit.lower.values import Value, ZoneRef
from gamekit.model import code as checked
from gamekit.model.checked import Callee
from gamekit.model.code import NOTHING, Local, Rule

OWNER_OF_RESULT = "owner of a result"
# This many calls down, whatever lies deeper is lowered from the bottom up, to spare the stack.
_DEEPEST_ON_DEMAND = 16
_MOST_VERSIONS = 32

# For each parameter, the least and the greatest of what it is given and a list's capacity.
_Ranges = tuple[tuple[int, int, int | None] | None, ...]


@dataclass
class Version:
    function: Function
    # What it can give back, once it is finished.
    results: list[Expr] = field(default_factory=list)
    is_finished: bool = False


def _versions(game: Lowering, rule: Rule) -> dict[_Ranges, Version]:
    return game.once(rule, dict)


def is_lowered(game: Lowering, rule: Rule) -> bool:
    """Whether its code is, in any version."""
    return bool(_versions(game, rule)) or rule.written in game.written


def function(game: Lowering, rule: Rule) -> Function:
    """One that takes whatever the shapes of its parameters allow."""
    return _version(game, rule, (None,) * len(game.checked.rules[rule].parameters)).function


def _version(game: Lowering, rule: Rule, ranges: _Ranges) -> Version:
    made = _versions(game, rule)
    if len(made) >= _MOST_VERSIONS and ranges not in made:
        ranges = (None,) * len(ranges)
    if ranges not in made:
        name = Function(rule.name, place=rule.place, is_counted=rule.is_counted)
        made[ranges] = Version(name)
        game.open.append(rule)
        game.written.update([rule.written] if rule.written else [])
        if len(game.open) == _DEEPEST_ON_DEMAND:
            _lower_from_the_bottom(game, rule)
        _write(game, rule, made[ranges], ranges)
        game.open.pop()
    return made[ranges]


def _lower_from_the_bottom(game: Lowering, rule: Rule) -> None:
    calls = game.checked.calls
    below: list[Callee] = reached([rule], calls.__getitem__)
    for group in circles({each: calls[each] for each in below}):
        for each in group:
            if isinstance(each, Rule) and not _versions(game, each):
                function(game, each)


def _write(game: Lowering, rule: Rule, version: Version, ranges: _Ranges) -> None:
    definition, params = game.checked.rules[rule], [Var(*game.players)]
    code = Code(game, version.function.body, read(params[0]), rule.place)
    lists = 0
    for local, known in zip(definition.parameters, ranges, strict=True):
        if has_owner(local.shape):
            params.append(owner_variable(local.shape))
            code.owners[local] = read(params[-1])
        if local.is_zone and (zone := local.shape.origin.zone):
            ref = ZoneRef(zone, code.owners.get(local, const(0)))
            code.bind(local, collections.of_zone(code, ref))
            continue
        var = code.variables[local] = Var(*known) if known else variable_for(local.shape)
        var.picked, var.place = local.is_picked, rule.place
        if local.shape.several:
            _receive(code, var, game.passed(lists))
            lists += 1
        else:
            params.append(var)
        code.bind(local, collections.value_of(code, read(var)))
    version.function.params = tuple(params)
    code.give = lambda value: _give(code, version, definition.result, value)
    code.lines(definition.body)
    if checked.can_finish(definition.body):
        code.give(None)
    elif not jumps_away(code.block):
        code.emit("return", 0)
    version.is_finished = True


def _owner_of_result(game: Lowering) -> Region:
    return game.once(OWNER_OF_RESULT, lambda: game.layout.add(OWNER_OF_RESULT, [0], 0, WIDEST))


def _give(code: Code, version: Version, shape: checked.Shape, value: checked.Expr | None) -> None:
    if value:
        result = collections.storable(code, code.lower(value))
        if has_owner(shape):
            code.store(_owner_of_result(code.game), code.owner(value))
    else:
        result = EMPTY if shape.several else const(0 if shape.type is NOTHING else blank(shape))
    version.results.append(result)
    if shape.several:
        code.store(code.game.passed(0), result)
    code.emit("return", 0 if shape.several else result)


@lowers(checked.Return)
def _return(code: Code, node: checked.Return) -> None:
    assert code.give
    code.give(node.value)


def _receive(code: Code, var: Var, region: Region) -> None:
    """Nothing is left in the cell, so equal positions have equal states."""
    code.assign(var, load(region))
    code.store(region, 0 if region.capacity is None else EMPTY)


@lowers(checked.Call)
def _call(code: Code, node: checked.Call) -> Value:
    parameters, written = code.game.checked.rules[node.rule].parameters, node.arguments
    me = collections.steady(code, node.me, written)
    values = [
        code.lower(each) if local.is_zone else collections.steady(code, each, written[n + 1 :])
        for n, (local, each) in enumerate(zip(parameters, written, strict=True))
    ]
    result = call(code, node.rule, me, values, [code.owner(each) for each in written], node.shape)
    if has_owner(node.shape):
        _receive(code, owner := owner_variable(node.shape), _owner_of_result(code.game))
        code.owners[node] = read(owner)
    return result


def call(
    code: Code,
    rule: Rule,
    me: Expr,
    values: Sequence[Value],
    owners: Sequence[Expr] = (),
    shape: checked.Shape | None = None,
) -> Value:
    game, args, lists = code.game, [me], list[Expr]()
    bounding: set[Local] = game.once("bounding", lambda: bounding_parameters(game.checked))
    ranges, named = [], {}
    for n, local in enumerate(game.checked.rules[rule].parameters):
        args += [owners[n]] if has_owner(local.shape) else []
        x = None if local.is_zone else collections.storable(code, values[n])
        if x:
            named[local.name] = x
            (lists if local.shape.several else args).append(x)
        # An action's own choices are given as they are, whatever their range.
        ranges.append((x.low, x.high, x.capacity) if x and owners and local in bounding else None)
    version = _version(game, rule, tuple(ranges))
    for slot, items in enumerate(lists):
        code.store(game.passed(slot), items)
    var = _result_variable(version, shape) if shape else Var(0, 0)
    # A call that ends the turn or the game comes back with 0.
    result = Var(0, 0) if var.capacity is not None else Var(min(var.low, 0), max(var.high, 0))
    with announced(code, rule, me, named):
        code.emit("call", *args, target=result, detail=version.function)
        if rule.written:
            code.event("back")
    if var.capacity is None:
        return read(result, var.low, var.high)
    _receive(code, var, game.passed(0))
    return collections.stored(code, read(var))


@contextmanager
def announced(code: Code, rule: Rule, me: Expr, values: Mapping[str, Expr]) -> Iterator[None]:
    """The call that is emitted within is one that logs and the story can speak of."""
    written = rule.written if rule in code.game.checked.effects else None
    with story.of(code, written, "hook" if written and written.is_hook else "rule", me, values):
        if rule.written:
            code.event("call", detail=rule.written)
        yield


def _result_variable(version: Version, shape: checked.Shape) -> Var:
    if shape.type is NOTHING:
        return Var(0, 0)
    if not version.is_finished:
        return variable_for(shape)
    return holding(version.results or [const(0)], shape.several)


def holding(values: Sequence[Expr], several: bool) -> Var:
    """A local that can hold any of them."""
    filled = [x for x in values if x.capacity != 0] or values
    capacity = max(x.capacity or 0 for x in values) if several else None
    return Var(min(x.low for x in filled), max(x.high for x in filled), capacity)


def by_ranges(code: Code, x: Expr, starts: Sequence[int], run: Callable[[int], None]) -> None:
    """Runs case n for the last of the rising `starts` that x has reached."""

    def split(first: int, last: int) -> None:
        if first == last:
            run(first)
            return
        middle = (first + last + 1) // 2
        with code.when(build.lt(x, starts[middle])):
            split(first, middle - 1)
        with code.otherwise():
            split(middle, last)

    split(0, len(starts) - 1)


@lowers(checked.Follow)
def _follow(code: Code, node: checked.Follow) -> Value:
    game, type = code.game, node.thing.shape.type

    def write(code: Code, who: Expr, thing: Expr) -> None:
        own = game.checked.followed[type]
        numbers = {rule: n for n, rule in enumerate(dict.fromkeys([None, *own]))}
        rules = list(numbers)

        def run(n: int) -> None:
            if rule := rules[n]:
                code.place = rule.place
                call(code, rule, who, [thing])

        which = code.keep(lookup(Table(numbers[rule] for rule in own), thing))
        by_ranges(code, which, range(len(rules)), run)

    thing, who = code.kept(node.thing), code.kept(node.me)
    with code.when(build.le(0, thing)):
        code.event("follow", thing, who, detail=type)
        bounds = [game.players, (0, max(0, len(type.keys) - 1))]
        follow = game.helper(("follow", type), bounds, write)
        # It stands for the `do` and its hooks, as one call.
        follow.is_counted = True
        with story.of_thing(code, type, who, thing):
            code.call(follow, who, thing)
    return const(0)
