"""A game that has been checked: all that any later pass, or any other reader, may rely on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from gamekit.cells import Region
from gamekit.diagnostics import Diagnostic
from gamekit.model.code import (
    Ask,
    Block,
    Call,
    Can,
    Choice,
    Expr,
    Follow,
    Local,
    Rule,
    Shape,
    Written,
)
from gamekit.model.node import Node, frozen
from gamekit.model.nouns import Nouns, Thing, Type
from gamekit.model.place import Place
from gamekit.model.texts import Texts
from gamekit.model.words import Effect

BUILT_IN_ENDS = ("turn_limit", "nobody_left")


@frozen
class Definition(Node):
    """Of a rule. Hooks are plain code here: a rule that calls them, and the one they are on."""

    parameters: tuple[Local, ...]
    result: Shape
    body: Block


@frozen
class Action(Node):
    name: str
    label: str
    seen_by: str
    # What the `ask` supplies.
    parameters: tuple[Local, ...]
    choices: tuple[Choice, ...]
    # Its `when`, then each `only_if`. One that names no choice is tested before any is listed.
    conditions: tuple[Expr, ...]
    preferences: tuple[Expr, ...]
    preference_names: tuple[str, ...]
    # It is given the parameters and then the choices. None for the built-in `pass`.
    rule: Rule | None
    in_steps: bool = False
    is_default: bool = False


@frozen
class End(Node):
    label: str
    when: Expr | None
    # A player or a collection of players; None if nobody wins.
    winners: Expr | None
    # False if they are the leaders in `score`, for want of any others.
    names_winners: bool


@frozen
class Rating(Node):
    """One line of a strategy."""

    # An action's name; or `pass`, `done` or `choose` and a type, for those of a `choose`.
    move: str
    choices: tuple[Local, ...]
    value: Expr


@frozen
class Strategy(Node):
    ratings: tuple[Rating, ...]


# What code can run: a rule, the listing of an action, or `follow` for one type of thing.
Callee = Rule | Action | Type
# What a sentence of the story can be about.
Subject = Written | Action | Thing | End


@frozen
class CheckedGame:
    name: str
    about: str
    texts: Texts
    display: Mapping[str, Any]
    nouns: Nouns
    # The cells of its fields and zones.
    regions: tuple[Region, ...]
    # Phases, score, rules, actions, effects and hooks, in the order written, used or not.
    rules: Mapping[Rule, Definition]
    # `setup`, `turn`, `turn_end`, `round_end` and any `resignation`, with their hooks.
    phases: Mapping[str, Rule]
    score: Rule | None
    # For cards and for spaces, what `follow` runs for each one. It is given the thing.
    followed: Mapping[Type, tuple[Rule | None, ...]]
    actions: Mapping[str, Action]
    ends: Mapping[str, End]
    invariants: Mapping[str, Expr]
    metrics: Mapping[str, Expr]
    # Further formulas that the host asked for, such as a test's expectations.
    probes: Mapping[str, Expr]
    strategies: Mapping[str, Strategy]
    # Each is a rule that only says it. It takes those of its subject's values that it names.
    sentences: Mapping[Subject, Rule]
    # The story's default sentences, by name.
    phrases: Mapping[str, str]
    # What each runs directly.
    calls: Mapping[Callee, tuple[Callee, ...]]
    # Of each rule and each node that has any, counting all that it calls.
    effects: Mapping[Callee | Node, Effect]
    warnings: tuple[Diagnostic, ...] = ()
    # Offers `me` the any-time actions.
    any_time: Ask | None = None

    def effects_of(self, code: Rule | Node | None) -> Effect:
        return self.effects.get(code, Effect.NONE) if code else Effect.NONE

    def run_by(self, node: Node) -> list[Callee]:
        """What the node runs itself, leaving aside the nodes within it."""
        if isinstance(node, Call):
            return [node.rule]
        if isinstance(node, Follow):
            return [node.thing.shape.type]
        if not isinstance(node, Ask | Can):
            return []
        offers = [node.offer] if isinstance(node, Can) else list(node.offers)
        actions = [self.actions[each.action] for each in offers if each.action in self.actions]
        return [*actions, *(a.rule for a in actions if a.rule and isinstance(node, Ask))]

    def parts(self) -> Iterator[Node]:
        """All of its code."""
        formulas = (self.invariants, self.metrics, self.probes)
        for section in (self.rules, self.actions, self.ends, *formulas, self.strategies):
            yield from section.values()
        yield from [self.any_time] if self.any_time else []

    @property
    def place(self) -> Place:
        """Where a message about the whole game points."""
        return self.phases["turn"].place
