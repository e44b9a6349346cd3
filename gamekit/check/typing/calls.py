"""Types rules, and calls to them.

A rule is checked before its callers, which need the shape of its result. It is checked again for
each rule or zone that it is given, and for each origin of its cards that makes a difference to it.
So a rule knows all that the same code would know if it were written out at the call.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gamekit.check.declare.code import DeclaredRule
from gamekit.check.declare.parameters import CHOSEN, RULE, ZONE, Parameter
from gamekit.check.report import AlreadyReported
from gamekit.check.resolve import Symbol
from gamekit.check.typing.context import (
    Checker,
    Given,
    Instance,
    NoValue,
    Typer,
    checks,
    is_single,
)
from gamekit.check.typing.shapes import (
    A_TRUTH,
    NO_VALUE,
    bare,
    has_a_say_in_origin,
    named,
    shared_origin,
    widened,
)
from gamekit.check.typing.zone_values import WhichZone
from gamekit.model import code
from gamekit.model.checked import Definition
from gamekit.model.code import NOTHING, UNKNOWN, Expr, Local, Origin, Shape
from gamekit.model.nouns import BOOL, NUMBER, Zone
from gamekit.model.place import Place
from gamekit.syntax import tree
from gamekit.syntax.mistake import Mistake

# Three cards from five zones could come in 125 ways. Past this many, a rule is told no origins.
_MOST_VERSIONS = 32

# --- Calls


def rule_as_value(place: Place, rule: DeclaredRule) -> NoValue:
    return NoValue(place, NO_VALUE, "a rule", f"to run the rule, write `{place.source}()`", rule)


def call_as_written(typer: Typer, rule: DeclaredRule, node: tree.Call) -> Expr:
    typer.checker.used.add(rule.name)
    if rule.name in typer.checker.declared.broken_rules:
        raise AlreadyReported
    values = arguments(typer, rule.name, rule.parameters, node.place, node.arguments)
    return call(typer, rule, node.place, values, is_secret=typer.is_secret)


def score(typer: Typer, place: Place, player: Expr) -> Expr:
    rules = typer.checker.declared.rules
    if "score" not in rules:
        raise Mistake("unknown-name", "this game has no score", place, "add `score:` to the spec")
    return call(typer, rules["score"], place, [], me=player)


def as_usual(typer: Typer, node: tree.Call) -> Expr:
    usual = typer.instance and typer.instance.declared.usual
    if not usual:
        message = "`as_usual` runs the version that this code replaces, but it replaces none"
        raise Mistake("misplaced", message, node.place, "use it under `instead:`")
    if node.arguments and usual.unnamed:
        assert typer.instance
        named, name = usual.parameters[: -usual.unnamed], usual.name
        values = arguments(typer, name, named, node.place, node.arguments)
        values += typer.instance.parameters[len(named) : len(usual.parameters)]
        return call(typer, usual, node.place, values, is_secret=typer.is_secret)
    if node.arguments:
        return call_as_written(typer, usual, node)
    return _call_layer(typer, usual, node.place, typer.is_secret)


def _call_layer(typer: Typer, rule: DeclaredRule, place: Place, is_secret: bool = False) -> Expr:
    """Calls another layer of the rule that is being checked, with the same values."""
    assert typer.instance
    values = typer.instance.parameters[: len(rule.parameters)]
    return call(typer, rule, place, values, is_secret=is_secret)


def arguments(
    typer: Typer,
    name: str,
    parameters: Sequence[Parameter],
    place: Place,
    written: Sequence[tree.Expr],
) -> list[Expr]:
    if (count := len(parameters)) != len(written):
        usage = f"{name}({', '.join(each.name for each in parameters)})"
        message = f"`{name}` takes {count} value{'s' * (count != 1)}, not {len(written)}"
        raise Mistake("wrong-count", message, place, f"it goes like this: `{usage}`")

    def value(parameter: Parameter, node: tree.Expr) -> Expr:
        # Here a rule's name means the rule, even if a card or a space has it too.
        if parameter.takes == RULE and isinstance(node, tree.Name) and not typer.is_local(node):
            rule = typer.checker.declared.rules.get(node.text)
            return rule_as_value(node.place, rule) if rule else typer.value(node)
        return typer.value(node)

    return [value(*pair) for pair in zip(parameters, written, strict=True)]


def passed(typer: Typer, parameter: Parameter, shape: Shape, value: Expr) -> Expr:
    if parameter.is_guessed and is_single(value) and value.shape.type not in (NUMBER, UNKNOWN):
        message = f"`{parameter.name}` is taken for a number, but is given {named(value.shape)}"
        help = f"put its type before it: `{value.shape.type.name} {parameter.name}`"
        raise Mistake("wrong-type", message, parameter.place, help)
    return typer.fitted(value, shape)


def call(
    typer: Typer,
    rule: DeclaredRule,
    place: Place,
    values: Sequence[Expr],
    *,
    me: Expr | None = None,
    is_secret: bool = False,
) -> Expr:
    given, kept = [*general(rule)], dict[int, Expr]()
    for n, (parameter, value) in enumerate(zip(rule.parameters, values, strict=True)):
        if isinstance(parameter.takes, Shape):
            kept[n] = passed(typer, parameter, parameter.takes, value)
        elif parameter.takes == ZONE:
            kept[n], given[n] = typer.zone(value)
        elif parameter.takes == CHOSEN:
            # Only another layer of the same action can call it.
            choice = given[n] = typer.instance.given[n] if typer.instance else None
            assert isinstance(choice, Local)
            kept[n] = typer.fitted(value, choice.shape)
        elif isinstance(value, NoValue) and value.rule:
            given[n] = value.rule
        else:
            raise typer.mismatch(value, "the name of a rule")
    checker = typer.checker
    callee = instance(checker, rule, tuple(given), is_secret)
    for n, value in kept.items():
        if given[n] is None and (n in callee.consulted or not callee.definition):
            origin = typer.origin(value)
            given[n] = origin if origin != Origin() else None
    is_known = (rule, tuple(given), is_secret) in checker.instances
    if not callee.has_failed and (is_known or checker.versions[rule] < _MOST_VERSIONS):
        callee = instance(checker, rule, tuple(given), is_secret)
    shape = _result(checker, callee) or NO_VALUE
    if callee.has_failed and shape.type in (NOTHING, UNKNOWN):
        raise AlreadyReported
    return code.Call(place, shape, callee.rule, me or typer.me(place), tuple(kept.values()))


def _result(checker: Checker, callee: Instance) -> Shape | None:
    """A rule that calls itself, perhaps through its layers, may not know its result yet."""
    if callee.definition:
        return callee.result and callee.definition.result
    layer: Instance | None = callee
    while layer:
        layer.is_called_early = True
        if layer.result or not layer.declared.usual:
            return layer.result
        given = callee.given[: len(layer.declared.usual.parameters)]
        layer = checker.instances.get((layer.declared.usual, given, callee.is_secret))
    return None


# --- Definitions


def general(rule: DeclaredRule) -> Given:
    return (None,) * len(rule.parameters)


def instance(
    checker: Checker, rule: DeclaredRule, given: Given, is_secret: bool = False
) -> Instance:
    key = rule, given, is_secret
    if key not in checker.instances:
        name = code.Rule(
            rule.name, rule.place, checker.written.get(rule), rule in checker.outermost
        )
        checker.instances[key] = Instance(*key, name, rule.gives)
        checker.versions[rule] += 1
        _check_until_settled(checker, checker.instances[key])
    return checker.instances[key]


def _check_until_settled(checker: Checker, this: Instance) -> None:
    report, rule = checker.report, this.declared
    if rule.usual and not rule.gives:
        given = this.given[: len(rule.usual.parameters)]
        usual = _result(checker, instance(checker, rule.usual, given, this.is_secret))
        this.result = usual and bare(usual)
    while True:
        errors, failures, result = len(report.errors), report.failures, this.result
        others = len(checker.instances)
        definition = _attempt(Typer(checker, this), this)
        this.has_failed = report.failures > failures
        if not this.again:
            this.definition = definition
            return
        # The attempt is forgotten. So is what was checked on the way, if any of it had mistakes to
        # report again, or may have taken this rule to give something else.
        del report.errors[errors:]
        report.failures = failures
        since = list(checker.instances.items())[others:]
        is_misled = this.is_called_early and this.result != result
        for key, _ in since if is_misled or any(each.has_failed for _, each in since) else ():
            del checker.instances[key]
            checker.versions[key[0]] -= 1


def _attempt(typer: Typer, this: Instance) -> Definition:
    rule, failures = this.declared, typer.report.failures
    this.again, this.returns, this.dropped_results = False, [], []
    this.parameters = list(_parameters(typer, this))
    body: code.Block = ()
    with typer.report.carrying_on():
        body = _body(typer, this)
        if typer.report.failures == failures and rule.body:
            _check_always_gives(this, body)
    result = this.result or NO_VALUE
    if not this.is_called_early:
        result = result._replace(origin=_origin_of_result(typer, this, body))
    locals = tuple(each.local for each in this.parameters if isinstance(each, code.Read))
    return Definition(rule.place, locals, result, body)


def _parameters(typer: Typer, this: Instance) -> Iterator[Expr]:
    rule, card = this.declared, typer.nouns.card
    symbols = typer.checker.resolution.given.get(rule)
    for n, (parameter, given) in enumerate(zip(rule.parameters, this.given, strict=True)):
        symbol = symbols[n] if symbols else Symbol(parameter.name, parameter.place, "value")
        if isinstance(given, DeclaredRule):
            typer.names[symbol] = given
            yield rule_as_value(parameter.place, given)
            continue
        if isinstance(given, Zone):
            local = typer.define(symbol, Shape(card, True, origin=Origin(given)), is_zone=True)
        elif isinstance(given, Local):
            local = typer.define(symbol, given.shape, is_picked=given.is_picked)
        elif isinstance(shape := parameter.takes, Shape):
            if shape.type is card and not symbol.is_assigned:
                shape = shape._replace(origin=given or Origin(parameter=n))
            local = typer.define(symbol, shape)
        else:
            # Nothing calls the rule, so there is no rule to stand in for this one.
            yield rule_as_value(parameter.place, rule)
            continue
        yield code.Read(parameter.place, local.shape, local)


def _body(typer: Typer, this: Instance) -> code.Block:
    rule = this.declared
    if rule.hooks is not None:
        return tuple(_with_hooks(typer, this, rule.hooks))
    if rule.powers:
        return typer.written_for(rule.powers)
    if rule.by_thing:
        return tuple(_by_thing(typer, this, rule.by_thing))
    if len(rule.body) != 1 or not isinstance(line := rule.body[0], tree.Do):
        return typer.block(rule.body)
    try:
        value = typer.secret_value(line.value, this.is_secret)
    except WhichZone:
        # It gives nothing, and only a statement can have a version for each zone.
        return typer.block(rule.body)
    # What replaces a rule that gives nothing gives nothing either.
    gives_nothing = not this.result and (rule.usual or value.shape.type is NOTHING)
    if rule.is_silent or gives_nothing:
        return (done(typer, line, value),)
    return (give(typer, line.place, value),)


def _with_hooks(
    typer: Typer, this: Instance, hooks: list[tuple[str, DeclaredRule]]
) -> Iterator[code.Statement]:
    """Every `only_if` comes first, so that one which fails skips every hook, whoever wrote it."""
    place, usual = this.declared.place, this.declared.usual
    assert usual

    def calls(when: str) -> list[Expr]:
        return [_call_layer(typer, hook, hook.place) for kind, hook in hooks if kind == when]

    for allowed in reversed(calls("only_if")):
        skip = give(typer, allowed.place, None)
        yield code.If(allowed.place, code.Not(allowed.place, A_TRUTH, allowed), (skip,))
    yield from (code.Do(each.place, each) for each in reversed(calls("before")))
    value = _call_layer(typer, usual, place, this.is_secret)
    result = Local("result", place, value.shape)
    gives = value.shape.type is not NOTHING
    yield code.Let(place, result, value) if gives else code.Do(place, value)
    yield from (code.Do(each.place, each) for each in calls("after"))
    if gives:
        yield give(typer, place, code.Read(place, result.shape, result))


def _by_thing(
    typer: Typer, this: Instance, rules: dict[DeclaredRule, list[int]]
) -> Iterator[code.Statement]:
    place = this.declared.place
    for rule, things in rules.items():
        is_one = code.IsAmong(place, A_TRUTH, this.parameters[0], tuple(things))
        yield code.If(place, is_one, (code.Do(place, _call_layer(typer, rule, place)),))


# --- Results


@checks(tree.Return)
def _return(typer: Typer, node: tree.Return) -> code.Statement:
    assert typer.instance
    value = typer.secret_value(node.value, typer.instance.is_secret) if node.value else None
    return give(typer, node.place, value)


def give(typer: Typer, place: Place, value: Expr | None) -> code.Return:
    this = typer.instance
    assert this
    if value:
        if this.declared.is_silent:
            raise Mistake("misplaced", f"`{this.declared.name}` gives no value", value.place)
        known, shape = this.result, typer.anything(value).shape
        this.result = this.declared.gives or widened(known or shape, shape)
        this.again |= this.result != known and (known is not None or this.is_called_early)
        value = typer.fitted(value, this.result)
    this.returns.append(code.Return(place, value))
    return this.returns[-1]


def done(typer: Typer, line: tree.Do, value: Expr) -> code.Statement:
    """A line that only works out a value is a slip."""
    node, help = line.value, None
    match node, value:
        case tree.Call(), code.Call():
            assert typer.instance
            if value.shape.type is not NOTHING and node.name.text == value.rule.name:
                typer.instance.dropped_results.append(value)
            return code.Do(line.place, value)
        case _, code.Ask() | code.Choose() | code.Follow():
            return code.Do(line.place, value)
        case _, code.Use() if value.word.is_a_deed:
            return code.Do(line.place, value)
        case tree.Call(), _:
            help = "keep the value with `let`, or set a field to it"
        case _, NoValue(rule=DeclaredRule()):
            help = value.help
        case tree.Compare(sign="=="), _:
            help = "to set a value, write `=`"
        case tree.Arithmetic(sign="+" | "-"), _:
            help = f"to change a value, write `{node.sign}=`"
        case _ if is_single(value, typer.nouns.action):
            help = f"to offer the action, write `ask me to {node.place.source}`"
    raise Mistake("no-effect", "this line does nothing", node.place, help)


def _check_always_gives(this: Instance, body: code.Block) -> None:
    shape, rule = this.result, this.declared
    if shape is None:
        return
    has_no_none = shape.type in (NUMBER, BOOL) and not shape.optional and not shape.several
    ways_out = [each.place for each in this.returns if each.value is None]
    if ways_out or (has_no_none and code.can_finish(body)):
        message = f"`{rule.name}` gives {named(shape)}, but can finish here without it"
        where = [*ways_out, rule.body[-1].place][0]
        raise Mistake("missing-return", message, where, "end each way with `return a_value`")


def _origin_of_result(typer: Typer, this: Instance, body: code.Block) -> Origin:
    values = [each.value for each in this.returns if each.value]
    may_be_empty = len(values) < len(this.returns) or code.can_finish(body)
    if this.result is None or (this.result.several and may_be_empty):
        return Origin()
    origins = [typer.origin(each) for each in values if has_a_say_in_origin(each)]
    return origins[0] if origins and len(values) == 1 else shared_origin(origins)
