"""Rules, and calls to them.

A rule is lowered when it is first called, since its callers need the type of its result. One
that takes a rule or a zone is lowered again for each that it is given.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from gamekit import limits
from gamekit.check.names import check_name
from gamekit.check.report import AlreadyReported
from gamekit.ir.build import EMPTY, load, not_, read
from gamekit.ir.nodes import Expr, Function, Var, jumps_away
from gamekit.lang import collections
from gamekit.lang.context import Code, Compiler, word
from gamekit.lang.headings import RULE, ZONE, Param, read_params
from gamekit.lang.parser import Node, parse_block
from gamekit.lang.statements import (
    check_is_done,
    fitted,
    lower_lines,
    value_of,
    variable_for,
    widened,
)
from gamekit.lang.values import (
    UNKNOWN,
    Collection,
    Local,
    NoValue,
    RuleRef,
    Scalar,
    Shape,
    Value,
    ZoneRef,
    shape_of,
)
from gamekit.model.nouns import BOOL, NO_NUMBER, NUMBER
from gamekit.model.place import Place
from gamekit.spec.targets import PHASES
from gamekit.spec.tree import Text
from gamekit.syntax.headings import header_name
from gamekit.syntax.mistake import Mistake


@dataclass(eq=False)
class Rule:
    name: str
    place: Place
    # Shared by every layer of the rule.
    params: list[Param]
    lines: list[Node] = field(default_factory=list)
    # The version that this one replaces, or wraps.
    usual: Rule | None = None
    # Set for a wrapper: its `only_if`, `before` and `after`.
    hooks: dict[str, Rule] | None = None
    # What it must give, if that is fixed; `silent` if it must give nothing.
    gives: Shape | None = None
    silent: bool = False
    # Set if the engine writes its code.
    write: Callable[[Code], None] | None = None


@dataclass(eq=False)
class Instance:
    rule: Rule
    function: Function
    result: Shape | None = None
    capacity: int = 0
    finished: bool = False
    failed: bool = False
    # The names that its code assigns to, and the shapes that they turned out to need.
    assigned: set[str] = field(default_factory=set)
    shapes: dict[object, Shape] = field(default_factory=dict)
    # Something was learnt that earlier lines needed, so it is lowered again.
    again: bool = False
    called_early: bool = False
    bare_returns: list[Place] = field(default_factory=list)
    # What its parameters hold, whatever names hide them later.
    arguments: list[Value] = field(default_factory=list)

    def learn(self, definition: object, shape: Shape) -> None:
        self.shapes[definition], self.again = shape, True
        raise AlreadyReported

    def give(self, code: Code, node: Node, value: Value | None) -> None:
        if value is None:
            self.bare_returns.append(node.place)
            code.emit("return", 0)
            return
        if self.rule.silent:
            raise Mistake("misplaced", f"`{self.rule.name}` gives no value", node.place)
        if not isinstance(value, Collection):
            value = code.scalar(node, value)
        known = self.result
        self.result = self.rule.gives or widened(known or shape_of(value), value)
        self.again |= self.result != known and (known is not None or self.called_early)
        result = fitted(code, node, value, self.result)
        if self.result.several:
            self.capacity = max(self.capacity, result.capacity or 0)
            code.store(code.game.passed(0), result)
        code.emit("return", 0 if self.result.several else result)

    def give_blank(self, code: Code) -> None:
        shape = self.result or Shape(NUMBER)
        if shape.several:
            code.store(code.game.passed(0), EMPTY)
        code.emit("return", NO_NUMBER if shape.optional else shape.type.blank * (not shape.several))


class Rules:
    def __init__(self, game: Compiler) -> None:
        self.game = game
        self.named: dict[str, Rule] = {}
        self.broken: set[str] = set()
        self.instances: dict[tuple[Rule, tuple[Any, ...]], Instance] = {}
        self.open: list[Instance] = []
        self.written: list[Rule] = []

    def make(
        self, name: str, place: Place, params: list[Param], text: Text | None, **more: Any
    ) -> Rule:
        lines = parse_block(text, self.game.report) if text else []
        self.written.append(Rule(str(name), place, params, lines, **more))
        return self.written[-1]

    def declare(self, header: Text, text: Text) -> None:
        place = header_name(header)
        name = place.source
        check_name(name, place)
        if name in (*PHASES, "score"):
            self.broken.add(name)
            self.game.report.broken.add(name)
            message = f"`{name}` is a key of the spec, so it cannot be the name of a rule"
            help = f"rename the rule, or write `{name}:` at the top level"
            raise Mistake("reserved-name", message, place, help)
        if name in self.named or name in self.game.nouns.action.keys:
            message = f"`{name}` is already the name of a rule or an action"
            raise Mistake("duplicate-name", message, place, "give one of them another name")
        self.broken.add(name)
        self.named[name] = Rule(name, place, [])
        self.named[name] = self.make(name, place, read_params(header, self.game.names), text)
        self.broken.remove(name)

    def instance(self, rule: Rule, given: tuple[Any, ...] = ()) -> Instance:
        if (rule, given) in self.instances:
            return self.instances[rule, given]
        if len(self.open) >= limits.MAX_CALL_CHAIN:
            message = f"rules call one another more than {limits.MAX_CALL_CHAIN} deep"
            raise Mistake("too-deep", message, rule.place)
        instance = Instance(rule, Function(rule.name, place=rule.place), rule.gives)
        instance.assigned = {
            node.parts[0].word
            for line in rule.lines
            for node in line.walk()
            if node.kind == "assign" and node.parts[0].kind == "name"
        }
        self.instances[rule, given] = instance
        self.open.append(instance)
        try:
            self._lower_until_settled(instance, given)
        finally:
            self.open.pop()
        instance.finished = True
        return instance

    def _lower_until_settled(self, instance: Instance, given: tuple[Any, ...]) -> None:
        report, rule = self.game.report, instance.rule
        with report.carrying_on():
            if rule.usual and not rule.gives:
                instance.result = self._result(self.instance(rule.usual, given), given)
        while True:
            errors, failures, result = len(report.errors), report.failures, instance.result
            others, helpers = len(self.instances), len(self.game.helpers)
            instance.again, instance.bare_returns = False, []
            with report.carrying_on():
                self._lower(instance, given)
            instance.failed = report.failures > failures
            if not instance.again:
                return
            # The attempt is forgotten. So is what was lowered on the way, if it had mistakes to
            # report again, or may have taken this rule to give something else.
            del report.errors[errors:]
            report.failures = failures
            misled = instance.called_early and instance.result != result
            for key in list(self.instances)[others:]:
                if misled or self.instances[key].failed:
                    del self.instances[key]
            for helper in list(self.game.helpers)[helpers:]:
                if misled or self.game.helpers[helper] in self.game.failed_helpers:
                    del self.game.helpers[helper]

    def _lower(self, instance: Instance, given: tuple[Any, ...]) -> None:
        rule, report = instance.rule, self.game.report
        instance.function.body = []
        code = Code(self.game, instance.function.body)
        code.rule, code.place = instance, rule.place
        self._take_params(code, instance, given)
        failures = report.failures
        if rule.write:
            rule.write(code)
        elif rule.hooks is not None:
            self._lower_wrapper(code, instance, rule.hooks)
        elif len(rule.lines) == 1 and rule.lines[0].kind == "do":
            code.place, written = rule.lines[0].place, rule.lines[0].parts[0]
            value = code.value(written)
            # What replaces a rule that gives nothing gives nothing either.
            silent = rule.silent or (rule.usual is not None and not instance.result)
            if silent or (isinstance(value, NoValue | RuleRef) and not instance.result):
                check_is_done(code, written, value)
            else:
                instance.give(code, written, value)
        else:
            lower_lines(code, rule.lines)
        shape, open_end = instance.result, not jumps_away(code.block)
        if shape and report.failures == failures:
            needed = shape.type in (NUMBER, BOOL) and not shape.optional and not shape.several
            if instance.bare_returns or (open_end and needed and rule.lines):
                message = f"`{rule.name}` gives {shape}, but can finish here without it"
                where = [*instance.bare_returns, rule.lines[-1].place][0]
                raise Mistake(
                    "missing-return", message, where, "end each way with `return a_value`"
                )
        instance.give_blank(code)

    def _take_params(self, code: Code, instance: Instance, given: tuple[Any, ...]) -> None:
        nouns, statics, lists = self.game.nouns, iter(given), 0
        params = [Var(0, nouns.most_players - 1)]
        code.locals["me"] = Local(Scalar(nouns.player, read(params[0])))
        instance.arguments = []
        for param in instance.rule.params:
            var = None
            if param.shape == RULE:
                value: Value = RuleRef(next(statics))
            elif isinstance(param.shape, str):
                zone = next(statics)
                params.append(Var(0, len(zone.region.initial) - 1))
                value = collections.of_zone(code, ZoneRef(zone, read(params[-1])))
            else:
                var = variable_for(param.shape)
                var.picked, var.place = param.picked, instance.rule.place
                if param.shape.several:
                    self._receive(code, var, lists)
                    lists += 1
                else:
                    params.append(var)
                value = value_of(code, param.shape, read(var))
            code.locals[param.name] = Local(value, var)
            instance.arguments.append(value)
        instance.function.params = tuple(params)

    def _receive(self, code: Code, var: Var, slot: int) -> None:
        code.assign(var, load(self.game.passed(slot)))
        code.store(self.game.passed(slot), EMPTY)

    def _lower_wrapper(self, code: Code, instance: Instance, hooks: dict[str, Rule]) -> None:
        rule = instance.rule
        assert rule.usual
        here = Node("call", rule.place)
        if "only_if" in hooks:
            allowed = self.call_again(code, hooks["only_if"], here)
            with code.when(not_(code.typed(here, BOOL, allowed))):
                instance.give_blank(code)
        if "before" in hooks:
            self.call_again(code, hooks["before"], here)
        result = self.call_again(code, rule.usual, here)
        if "after" in hooks:
            self.call_again(code, hooks["after"], here)
        if instance.result:
            instance.give(code, here, result)

    def call_again(self, code: Code, rule: Rule, node: Node) -> Value:
        """Calls another layer of this rule, with the same values."""
        return self.call(code, rule, code.me, [(node, value) for value in code.rule.arguments])

    def call_written(self, code: Code, rule: Rule, node: Node, parts: Sequence[Node]) -> Value:
        self.game.names.used.add(rule.name)
        if rule.name in self.broken:
            raise AlreadyReported
        return self.call(
            code, rule, code.me, self.arguments(code, rule.name, rule.params, node, parts)
        )

    def arguments(
        self, code: Code, name: str, params: Sequence[Param], node: Node, parts: Sequence[Node]
    ) -> list[tuple[Node, Value]]:
        if len(parts) != len(params):
            usage = f"{name}({', '.join(param.name for param in params)})"
            message = (
                f"`{name}` takes {len(params)} value{'s' * (len(params) != 1)}, not {len(parts)}"
            )
            raise Mistake("wrong-count", message, node.place, f"it goes like this: `{usage}`")
        values: list[tuple[Node, Value]] = []
        for n, (param, part) in enumerate(zip(params, parts, strict=True)):
            names_rule = part.kind == "name" and part.word not in code.locals
            if param.shape == RULE and names_rule and part.word in self.named:
                values.append((part, RuleRef(part.word)))
            elif param.shape == ZONE:
                values.append((part, code.value(part)))
            else:
                values.append((part, collections.steady(code, code.value(part), *parts[n:])))
        return values

    def call(self, code: Code, rule: Rule, me: Expr, values: Sequence[tuple[Node, Value]]) -> Value:
        args, given, lists = [me], list[Any](), list[Expr]()
        for param, (node, value) in zip(rule.params, values, strict=True):
            if param.shape == RULE:
                if not isinstance(value, RuleRef):
                    raise code.mismatch(node, value, "the name of a rule")
                given.append(value.name)
            elif isinstance(param.shape, str):
                ref = code.zone(node, value)
                given.append(ref.zone)
                args.append(ref.index)
            elif (
                param.guessed and isinstance(value, Scalar) and value.type not in (NUMBER, UNKNOWN)
            ):
                message = f"`{param.name}` is taken for a number, but is given {shape_of(value)}"
                help = f"put its type before it: `{value.type.name} {param.name}`"
                raise Mistake("wrong-type", message, param.guessed, help)
            else:
                x = fitted(code, node, value, param.shape)
                (lists if param.shape.several else args).append(x)
        instance = self.instance(rule, tuple(given))
        for slot, items in enumerate(lists):
            code.store(self.game.passed(slot), items)
        shape = self._result(instance, tuple(given))
        var = variable_for(shape or Shape(NUMBER))
        if rule.lines:
            code.event("call", detail=rule)
        result = code.call(instance.function, *args, low=min(var.low, 0), high=max(var.high, 0))
        if rule.lines:
            code.event("back")
        if shape is None or (instance.failed and shape.type is UNKNOWN):
            if instance.failed:
                raise AlreadyReported
            if instance.finished:
                return NoValue(
                    f"a call of `{rule.name}`, which gives no value", "add a `return` to it"
                )
            help = "give the plain case a line of its own: `if n == 0: return 0`"
            return NoValue(f"a call of `{rule.name}`, whose result is not yet known", help)
        if shape.several:
            var.capacity = instance.capacity if instance.finished else limits.MAX_LIST
            self._receive(code, var, 0)
            result = read(var)
        return value_of(code, shape, result)

    def _result(self, instance: Instance, given: tuple[Any, ...]) -> Shape | None:
        """A rule that calls itself through its layers may not know its result yet."""
        layer: Instance | None = instance
        while layer and not instance.finished:
            layer.called_early = True
            if layer.result or not layer.rule.usual:
                return layer.result
            layer = self.instances.get((layer.rule.usual, given))
        return instance.result

    def score(self, code: Code, player: Expr, place: Place) -> Value:
        if "score" not in self.named:
            raise Mistake(
                "unknown-name", "this game has no score", place, "add `score:` to the spec"
            )
        return self.call(code, self.named["score"], player, [])


@word("as_usual()")
def _as_usual(code: Code, node: Node, *parts: Node) -> Value:
    usual = code.rule and code.rule.rule.usual
    if not usual:
        message = "`as_usual` runs the version that this code replaces, but it replaces none"
        raise Mistake("misplaced", message, node.place, "use it under `instead:`")
    rules = code.game.rules
    return (
        rules.call_written(code, usual, node, parts)
        if parts
        else rules.call_again(code, usual, node)
    )
