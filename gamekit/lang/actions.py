"""Actions: their ids, the code that lists those that are legal, and the code that runs one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from gamekit import limits
from gamekit.check.names import unknown
from gamekit.check.report import AlreadyReported
from gamekit.ir import build
from gamekit.ir.build import const, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lang import collections
from gamekit.lang.context import Code, Compiler
from gamekit.lang.headings import Param, read_params
from gamekit.lang.parser import Node, parse_formula
from gamekit.lang.rules import Rule
from gamekit.lang.statements import variable_for
from gamekit.lang.values import UNKNOWN, Collection, Local, Scalar, Shape
from gamekit.model.actions import ActionBlock, Domain
from gamekit.model.nouns import NUMBER, phrase
from gamekit.model.place import Place
from gamekit.model.program import Fault, Site
from gamekit.spec.tree import Map, Text
from gamekit.syntax.headings import header_name
from gamekit.syntax.mistake import Mistake


@dataclass(frozen=True)
class Choice:
    name: Node
    source: Node
    condition: Node | None


@dataclass(eq=False)
class ActionRule:
    name: str
    label: str
    place: Place | None
    rule: Rule | None = None
    params: list[Param] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    conditions: list[Node] = field(default_factory=list)
    preferences: list[Node] = field(default_factory=list)
    seen_by: str = "everyone"
    companions: list[ActionRule] = field(default_factory=list)
    block: ActionBlock | None = None
    broken: bool = False
    listing: bool = False

    @contextmanager
    def being_listed(self) -> Iterator[None]:
        if self.listing and self.place:
            message = f"whether `{self.name}` is legal depends on itself"
            raise Mistake("circular", message, self.place)
        self.listing = True
        try:
            yield
        finally:
            self.listing = False


def picks_cards(code: Code, things: Collection) -> bool:
    """Whether they are cards that lie somewhere, and so may be hidden."""
    return things.type is code.nouns.card and not things.named


def domain_of(name: str, things: Collection, node: Node) -> Domain:
    if things.type is UNKNOWN:
        raise Mistake("wrong-type", "there is never anything to choose here", node.place)
    if things.type is not NUMBER:
        return Domain(name, things.type, 0, max(0, len(things.type.keys) - 1))
    low, high, most = things.low, things.high, limits.MAX_CHOSEN_NUMBER
    if high - low > limits.MAX_OUTCOMES:
        low, high = min(max(low, -most), most), max(min(high, most), -most)
    return Domain(name, NUMBER, low, high)


def _test(code: Code, condition: Node, what: str) -> Expr:
    with code.reading(condition.place, what):
        return code.truth(condition)


def candidates(code: Code, source: Node) -> Collection:
    what = "what is chosen from"
    with code.reading(source.place, what):
        things = code.collection(source)
    with code.into([]), code.reading(source.place, what):
        things.each(lambda thing: None)
    return things


def each_candidate(
    code: Code,
    choice: Choice,
    things: Collection,
    domain: Domain,
    who: Expr,
    visit: Callable[[Expr], None],
    refuse: Callable[[Node, Expr], None],
    earlier: Sequence[Expr] = (),
) -> None:
    """Visits each distinct thing that may be chosen, with the choice's name bound to it."""
    message = f"a chosen number must be from {domain.low:,} to {domain.high:,}"
    help = (
        f"keep the least and the greatest within {limits.MAX_OUTCOMES:,} of each other: "
        "use `min(...)`, give fields a `min` and a `max`, or count in larger units"
    )
    too_far = Fault("out-of-range", message, choice.source.place, help)

    def accept(thing: Scalar) -> None:
        x = code.within(thing.expr, domain.low, domain.high, too_far)
        source = thing.source
        if picks_cards(code, things):
            index = source.index if source else 0
            code.event("offer", index, x, who, *earlier, detail=source and source.zone)
        visit(x)

    def consider(thing: Scalar) -> None:
        with (
            code.scope(),
            code.when(const(1) if things.type is NUMBER else build.le(0, thing.expr)),
        ):
            code.bind(choice.name, thing)
            if choice.condition is None:
                accept(thing)
                return
            with code.when(_test(code, choice.condition, "the `where` of a choice")):
                accept(thing)
            with code.otherwise():
                refuse(choice.condition, thing.expr)

    collections.without_repeats(code, things).each(consider)


def decode(block: ActionBlock, id: Expr) -> list[Expr]:
    """The choices within an id that lies in the block."""
    rest, values = build.add(id, -block.first_id), []
    for n, domain in reversed(list(enumerate(block.domains))):
        values.append(build.add(build.mod(rest, domain.size) if n else rest, domain.low))
        rest = build.div(rest, domain.size)
    return values[::-1]


class Actions:
    def __init__(self, game: Compiler) -> None:
        self.game = game
        self.named: dict[str, ActionRule] = {"pass": ActionRule("pass", "Pass", None)}

    def declare(self, header: Text, written: Any) -> None:
        entry = written if isinstance(written, Map) else Map({"do": written})
        place = header_name(header)
        name = place.source
        label = entry.get("name") or phrase(name)[:1].upper() + phrase(name)[1:]
        action = self.named[name] = ActionRule(name, str(label), place, broken=True)
        action.seen_by = str(entry.get("seen_by", "everyone"))
        action.params = read_params(header, self.game.names)
        if any(not isinstance(each.shape, Shape) or each.shape.several for each in action.params):
            raise Mistake("wrong-type", "an action takes single values, not rules or zones", header)
        action.rule = self.game.rules.make(
            name, place, [*action.params], entry.get("do"), silent=True
        )
        choose = entry.get("choose") or []
        for text in [choose] if isinstance(choose, Text) else choose:
            node = parse_formula(Place.of(text))
            source, condition = (
                node.parts[:2] if node.kind == "query" and not node.parts[2] else (node, None)
            )
            choice = Choice(*collections.binding(source), condition)
            earlier = [p.name for p in action.params] + [c.name.word for c in action.choices]
            if choice.name.word in earlier:
                message = f"`{choice.name.word}` is already in use in this action"
                raise Mistake("duplicate-name", message, choice.name.place, "give it another name")
            action.choices.append(choice)
        chosen = [choice.name.word for choice in action.choices]
        for slot in re.finditer(r"\{([^{}]*)\}", label):
            if slot[1] not in chosen:
                self.game.report.add(
                    unknown("choice", Place(entry["name"], *slot.span(1)), chosen, show=True)
                )
        if entry.get("when"):
            action.conditions.append(parse_formula(Place.of(entry["when"])))
        preferences = (entry.get("prefer") or {}).values()
        action.preferences = [parse_formula(Place.of(text)) for text in preferences]
        action.broken = False

    def find(self, name: Place) -> ActionRule:
        if name.source not in self.named:
            mistake = unknown("action", name, self.named, show=True)
            if name.source in self.game.rules.named:
                help = f"`{name.source}` is a rule: run it with `{name.source}()`"
                mistake.diagnostic = replace(mistake.diagnostic, help=help)
            raise mistake
        return self.named[name.source]

    def add_block(
        self, name: str, label: str, domains: tuple[Domain, ...], place: Place | None, seen_by: str
    ) -> ActionBlock:
        table = self.game.table
        block = ActionBlock(name, label, domains, table.size, seen_by, place)
        if place and table.size + block.size > limits.MAX_ACTIONS:
            message = f"a game can have {limits.MAX_ACTIONS:,} different actions"
            help = "make the choices one after another, with `choose` in the action's `do`"
            raise Mistake("too-big", message, place, help)
        return table.add(block)

    def shared_block(
        self,
        name: str,
        label: str,
        *domains: Domain,
        seen_by: str = "everyone",
        place: Place | None = None,
    ) -> ActionBlock:
        """The ids of `choose`, `pass` or `done`, which every use shares."""
        block: ActionBlock = self.game.once(
            (name, domains, seen_by), lambda: self.add_block(name, label, domains, place, seen_by)
        )
        return block

    def block(self, action: ActionRule) -> ActionBlock:
        """Gives the action its ids, once the types of its choices are known."""
        if action.block:
            return action.block
        if action.rule is None and not action.broken:
            return self.shared_block("pass", "Pass")
        if action.broken or action.rule is None:
            raise AlreadyReported
        code, domains, chosen = Code(self.game, []), [], []
        code.place, code.locals = action.place, self._locals(action, *self._anyone(action))
        for choice in action.choices:
            with action.being_listed():
                things = code.collection(choice.source)
            domains.append(domain_of(choice.name.word, things, choice.source))
            code.bind(
                choice.name, Scalar(things.type, read(Var(domains[-1].low, domains[-1].high)))
            )
            chosen.append(Param(choice.name.word, Shape(things.type), picks_cards(code, things)))
        action.block = self.add_block(
            action.name, action.label, tuple(domains), action.place, action.seen_by
        )
        action.rule.params += chosen
        return action.block

    def _anyone(self, action: ActionRule) -> tuple[Expr, list[Expr]]:
        """Stand-ins for the player and the values that an action is offered with."""
        args = [read(variable_for(p.shape)) for p in action.params if isinstance(p.shape, Shape)]
        return read(Var(0, self.game.nouns.most_players - 1)), args

    def check_unoffered(self) -> None:
        for action in self.named.values():
            if action.place and action not in self.game.names.used:
                with self.game.report.carrying_on():
                    code = Code(self.game, [])
                    self.list_legal(code, action, *self._anyone(action), code.new_list(0, 0, 0))

    def _locals(self, action: ActionRule, who: Expr, args: Sequence[Expr]) -> dict[str, Local]:
        return {"me": Local(Scalar(self.game.nouns.player, who))} | {
            param.name: Local(Scalar(param.shape.type, arg))
            for param, arg in zip(action.params, args, strict=True)
            if isinstance(param.shape, Shape)
        }

    def list_legal(
        self, code: Code, action: ActionRule, who: Expr, args: Sequence[Expr], menu: Expr
    ) -> None:
        block = self.block(action)
        if action.place is None:
            code.emit("append", menu, block.first_id)
            return
        outer = code.place, code.secretly, code.rule
        try:
            with action.being_listed(), code.scope(self._locals(action, who, args)):
                code.place, code.secretly, code.rule = action.place, False, None
                _Listing(code, action, block, who, menu).run()
        finally:
            code.place, code.secretly, code.rule = outer

    def run(
        self, code: Code, action: ActionRule, who: Expr, args: Sequence[Expr], id: Expr
    ) -> None:
        if action.rule and action.place:
            block, here = self.block(action), Node("call", action.place)
            shapes = [param.shape for param in action.rule.params if isinstance(param.shape, Shape)]
            values = zip(shapes, [*args, *decode(block, id)], strict=True)
            self.game.rules.call(
                code, action.rule, who, [(here, Scalar(s.type, x)) for s, x in values]
            )


class _Listing:
    """Appends to the menu the id of each legal way to take one action."""

    def __init__(self, code: Code, action: ActionRule, block: ActionBlock, who: Expr, menu: Expr):
        self.code, self.action, self.block, self.who, self.menu = code, action, block, who, menu
        self.late = [each for each in action.conditions if self.names_a_choice(each)]

    def names_a_choice(self, formula: Node) -> bool:
        chosen = {choice.name.word for choice in self.action.choices}
        return any(node.kind == "name" and node.word in chosen for node in formula.walk())

    def run(self) -> None:
        code, menu = self.code, self.menu
        if self.action.preferences:
            self.menu = self.new_menu()
        early = [each for each in self.action.conditions if each not in self.late]
        self.require(early, [], lambda: self.choose([]))
        if self.action.preferences:
            for preference in self.action.preferences:
                self.prefer(preference)
            with code.each(self.menu) as id:
                code.emit("append", menu, id)

    def new_menu(self) -> Expr:
        first, size = self.block.first_id, self.block.size
        return self.code.new_list(first, first + size - 1, size)

    def prefer(self, preference: Node) -> None:
        """Keeps only the candidates that meet it, unless none does."""
        code = self.code
        # In `a or b`, an `a` that is the same for every candidate may settle it for all at once.
        start: Node | None = preference
        while start and self.names_a_choice(start):
            start = start.parts[0] if start.kind == "or" else None
        with (
            code.when(build.lt(1, build.length(self.menu))),
            code.when(build.not_(_test(code, start, "a preference")) if start else const(1)),
        ):
            kept = self.new_menu()
            with code.each(self.menu) as id, code.scope():
                values = decode(self.block, id)
                for choice, domain, x in zip(
                    self.action.choices, self.block.domains, values, strict=True
                ):
                    code.bind(choice.name, Scalar(domain.type, code.keep(x)))
                with code.when(_test(code, preference, "a preference")):
                    code.emit("append", kept, id)
                with code.otherwise():
                    self.refuse(preference, values)
            with code.when(build.lt(0, build.length(kept))):
                code.assign(self.menu.detail, kept)

    def refuse(self, condition: Node, values: list[Expr]) -> None:
        self.code.emit("event", *values, detail=Site("refuse", condition.place, self.block))

    def require(self, conditions: list[Node], values: list[Expr], then: Callable[[], None]) -> None:
        if not conditions:
            then()
            return
        with self.code.when(_test(self.code, conditions[0], "the `when` of an action")):
            self.require(conditions[1:], values, then)
        with self.code.otherwise():
            self.refuse(conditions[0], values)

    def choose(self, values: list[Expr]) -> None:
        if len(values) == len(self.action.choices):
            self.require(self.late, values, lambda: self.offer(values))
            return
        choice = self.action.choices[len(values)]
        each_candidate(
            self.code,
            choice,
            candidates(self.code, choice.source),
            self.block.domains[len(values)],
            self.who,
            lambda x: self.choose([*values, x]),
            lambda condition, x: self.refuse(condition, [*values, x]),
            values,
        )

    def offer(self, values: list[Expr]) -> None:
        code, digits = self.code, const(0)
        for domain, x in zip(self.block.domains, values, strict=True):
            digits = build.add(build.mul(digits, domain.size), build.add(x, -domain.low))
        code.emit("append", self.menu, build.add(digits, self.block.first_id))
