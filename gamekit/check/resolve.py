"""Says what each name in the code means, and which names are assigned to.

It assumes that everything is declared and parsed. It never fails: a name that means nothing gets
an `Unresolved`, which is reported by whoever needs its value. In `x is shop` nobody does.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gamekit import limits
from gamekit.check.declare.code import DeclaredAction, DeclaredCode, DeclaredRule
from gamekit.check.declare.parameters import RULE, ZONE, Parameter
from gamekit.check.names import check_name, plural
from gamekit.diagnostics import listing, suggest
from gamekit.model.geometry import COMPASS
from gamekit.model.node import Node
from gamekit.model.nouns import Noun
from gamekit.model.place import Place
from gamekit.model.words import Library, Word
from gamekit.syntax import tree
from gamekit.syntax.mistake import Mistake

_HABITS = {"self": "me", "player": "me", "yes": "true", "no": "false", "null": "none"}
_HABITS_OF_CALLS = {"len": "count", "size": "count", "roll": "roll_die", "roll_dice": "roll_die"}


@dataclass(eq=False)
class Symbol:
    """A name that the code makes itself."""

    name: str
    place: Place
    # An `item` is made by a loop or a choice. A `broken` one was meant to be made by a `let`.
    sort: Literal["let", "value", "rule", "zone", "item", "broken"]
    is_assigned: bool = False
    is_read: bool = False


class Unresolved(NamedTuple):
    # Finding a suggestion is slow, so it waits until it is wanted.
    mistake: Callable[[], Mistake]
    # The code's own names that could have stood there.
    in_scope: Callable[[], list[Symbol]] = list


Meaning = Symbol | Noun | DeclaredRule | Word | list[Word] | Unresolved | Literal["me", "table"]


class Resolution:
    def __init__(self, code: DeclaredCode, library: Library) -> None:
        self.code, self.nouns, self.library = code, code.names.nouns, library
        # Of each name, both where it is made and where it is used.
        self.meanings: dict[tree.Name, Meaning] = {}
        # The names that each block, action and line of a strategy begins with.
        self.given: dict[DeclaredRule | DeclaredAction | tree.Expr, list[Symbol]] = {}
        # Statements and bindings that cannot stand where they do.
        self.misplaced: dict[Node, Mistake] = {}
        # The rules that each block names.
        self.named_by: dict[DeclaredRule, list[DeclaredRule]] = {}
        self.continues: set[tree.Do] = set()
        self.lets: list[Symbol] = []
        # Each name of a loop or a choice that hides another, that other, and whether it is a `for`.
        self.hidings: list[tuple[Symbol, Symbol, bool]] = []
        for rule in code.blocks:
            self.add(rule)
        for action in code.actions.values():
            resolver = _Resolver(self)
            self.given[action] = [resolver.parameter(each) for each in action.parameters]
            for choice in action.choices:
                resolver.bind(choice)
            resolver.visit(*action.conditions, *action.preferences)
        for end in code.ends.values():
            _Resolver(self).visit(end.when, end.winners)
        for section in (code.invariants, code.metrics, code.probes):
            _Resolver(self).visit(*section.values())
        for key, value in (each for lines in code.strategies.values() for each in lines.items()):
            resolver = _Resolver(self)
            names = [key.removeprefix("choose ")] if key.startswith("choose ") else []
            if key in code.actions:
                names = [choice.name.text for choice in code.actions[key].choices]
            self.given[value] = [resolver.make(name, Place.of(key), "item") for name in names]
            resolver.visit(value)

    def add(self, rule: DeclaredRule) -> None:
        resolver = _Resolver(self)
        self.given[rule] = [resolver.parameter(each) for each in rule.parameters]
        resolver.block(rule.body)
        self.named_by[rule] = resolver.rules


class _Resolver:
    def __init__(self, result: Resolution) -> None:
        self.result, self.nouns, self.library = result, result.nouns, result.library
        self.scope: ChainMap[str, Symbol] = ChainMap()
        self.made: list[Symbol] = []
        self.rules: list[DeclaredRule] = []
        self.loops = 0

    def make(self, name: str, place: Place, sort: str) -> Symbol:
        self.made.append(Symbol(name, place, sort))  # type: ignore[arg-type]
        self.scope[name] = self.made[-1]
        return self.made[-1]

    def parameter(self, parameter: Parameter) -> Symbol:
        sort = parameter.takes if parameter.takes in (RULE, ZONE) else "value"
        return self.make(parameter.name, parameter.place, str(sort))

    @contextmanager
    def inner_scope(self) -> Iterator[None]:
        self.scope = self.scope.new_child()
        yield
        self.scope = self.scope.parents

    def block(self, block: Iterable[Node | None]) -> None:
        with self.inner_scope():
            self.visit(*block)

    def loop(self, node: Node, *body: Node | None) -> None:
        if self.loops == limits.MAX_LOOP_DEPTH:
            message = f"loops are nested more than {limits.MAX_LOOP_DEPTH} deep"
            mistake = Mistake("too-deep", message, node.place, "move part of it into a rule")
            self.result.misplaced[node] = mistake
        self.loops += 1
        self.block(body)
        self.loops -= 1

    def define(self, node: Node, name: tree.Name, sort: str) -> Symbol:
        try:
            check_name(name.text, name.place)
        except Mistake as mistake:
            self.result.misplaced[node] = mistake
        symbol = self.result.meanings[name] = self.make(name.text, name.place, sort)
        return symbol

    def bind(self, binding: tree.Binding, is_loop: bool = False) -> None:
        self.visit(*binding.amounts, binding.source)
        hidden = self.scope.get(binding.name.text)
        symbol = self.define(binding, binding.name, "item")
        if hidden:
            self.result.hidings.append((symbol, hidden, is_loop))
        self.visit(binding.condition)

    def visit(self, *nodes: Node | None) -> None:
        for node in nodes:
            match node:
                case None:
                    pass
                case tree.Name():
                    self.result.meanings[node] = self.value(node)
                case tree.Call():
                    self.result.meanings[node.name] = self.callee(node.name)
                    self.visit(*node.arguments)
                case tree.Offer():
                    self.visit(*node.arguments)
                case tree.Query() | tree.Mapping():
                    with self.inner_scope():
                        self.bind(node.binding)
                        self.visit(node.key if isinstance(node, tree.Query) else node.value)
                case tree.Choose():
                    self.visit(node.chooser, *node.amounts, node.saying)
                    with self.inner_scope():
                        self.bind(node.binding)
                case tree.Statement():
                    self.statement(node)
                case _:
                    self.visit(*node.children())

    def statement(self, node: tree.Statement) -> None:
        match node:
            case tree.Let(name=name) if name.text in self.scope:
                message = f"`{name.text}` is already in use here"
                help = f"to change it, write `{name.text} = ...` with no `let`"
                self.result.misplaced[node] = Mistake("duplicate-name", message, name.place, help)
            case tree.Let():
                self.visit(node.value)
                self.result.lets.append(self.define(node, node.name, "let"))
            case tree.Assign(target=tree.Name() as name):
                self.visit(node.value)
                self.assign(name)
            case tree.If():
                self.visit(node.condition)
                self.block(node.body)
                self.block(node.otherwise)
            case tree.For():
                with self.inner_scope():
                    self.bind(node.binding, is_loop=True)
                    self.loop(node, *node.body)
            case tree.While():
                self.loop(node, node.condition, *node.body)
            case tree.Repeat():
                self.loop(node, node.times, *node.body, node.until)
            case tree.Break() if not self.loops:
                message, help = (
                    "this `break` is not inside a loop",
                    "to leave the rule, write `return`",
                )
                self.result.misplaced[node] = Mistake("misplaced", message, node.place, help)
            case tree.Do(value=tree.Name(text="continue")) if self.loops:
                # It is no keyword, but a line that is only a name could mean nothing else here.
                self.result.continues.add(node)
            case tree.Broken():
                if node.name:
                    self.make(node.name.text, node.place, "broken")
                self.block(node.body)
            case _:
                self.visit(*node.children())

    def assign(self, name: tree.Name) -> None:
        meaning = self.scope.get(name.text) or self.value(name)
        if isinstance(meaning, Symbol):
            meaning.is_assigned = meaning.sort in ("let", "value")
        elif isinstance(meaning, Unresolved):
            meaning = self.unknown(name, f"to make a new name, write `let {name.text} = ...`")
            # One missing `let` is one mistake, however often the name is then used.
            self.make(name.text, name.place, "broken")
        self.result.meanings[name] = meaning

    def value(self, name: tree.Name) -> Meaning:
        text, nouns = name.text, self.nouns
        if text == "me" or text == "table":
            return "me" if text == "me" else "table"
        if symbol := self.scope.get(text):
            symbol.is_read = True
            return symbol
        found = nouns.names.get(text) or self.library.names.get(text)
        return found or nouns.fallback_names.get(text) or self.rule(text) or self.unknown(name)

    def rule(self, name: str) -> DeclaredRule | None:
        rule = self.result.code.rules.get(name)
        self.rules += [rule] if rule else []
        return rule

    def callee(self, name: tree.Name) -> Meaning:
        text, symbol = name.text, self.scope.get(name.text)
        if symbol and symbol.sort in ("rule", "broken"):
            symbol.is_read = True
            return symbol

        def mistake() -> Mistake:
            help = suggest(text, [*self.result.code.rules, *self.library.calls])
            if text in self.nouns.action.keys:
                help = f"`{text}` is an action: offer it with `ask me to {text}`"
            elif text in _HABITS_OF_CALLS:
                help = f"did you mean `{_HABITS_OF_CALLS[text]}`?"
            return Mistake("unknown-name", f"there is no rule `{text}`", name.place, help)

        return self.rule(text) or list(self.library.calls.get(text, ())) or Unresolved(mistake)

    def unknown(self, name: tree.Name, failing_that: str | None = None) -> Unresolved:
        scope, count = self.scope, len(self.made)

        def in_scope() -> list[Symbol]:
            named = (each for each in self.made[:count] if each.name.isidentifier())
            return [each for each in named if scope.get(each.name) is each]

        def mistake() -> Mistake:
            earlier = [each for each in self.made[:count] if each.name.isidentifier()]
            at_hand = ["me", *(each.name for each in in_scope())]
            help = self.hint(name.text, at_hand, {each.name for each in earlier}) or failing_that
            if not help and at_hand[1:]:
                help = f"this code is given {listing(at_hand)}"
            message = f"there is nothing called `{name.text}`"
            return Mistake("unknown-name", message, name.place, help)

        return Unresolved(mistake, in_scope)

    def hint(self, name: str, at_hand: list[str], earlier: set[str]) -> str | None:
        nouns, library = self.nouns, self.library
        if name in nouns.table:
            return f"write `table.{name}`"
        if name in nouns.player.attributes or name in library.attributes:
            return f"say whose: `me.{name}`"
        if "self" in at_hand and name in nouns.space.attributes | nouns.card.attributes:
            return f"say whose: `self.{name}`"
        if name in nouns.kinds:
            return f"`{name}` is a kind: test `x is {name}`, or go through `{plural(name)}`"
        if name in library.calls:
            return f"it goes like this: `{library.calls[name][0].usages[0]}`"
        if name in earlier:
            lasts = "a name made by `let` lasts to the end of its block"
            return f"{lasts}; make `{name}` before the block"
        if name in COMPASS:
            ways = listing(nouns.direction.keys)
            return f"this board's directions are {ways}" if ways else "only a grid has directions"
        if name == "continue":
            return "`continue` goes inside a loop; to leave the rule, write `return`"
        if name in _HABITS:
            return f"did you mean `{_HABITS[name]}`?"
        known = [*at_hand, *nouns.names, *nouns.fallback_names, *library.names]
        return suggest(name, [*known, "table", "true", "false", "none"])
