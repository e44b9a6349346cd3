"""Puts each variant's `before`, `after`, `instead` and `only_if` round what it names."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace

from gamekit.check.names import unknown
from gamekit.diagnostics import listing
from gamekit.lang.actions import ActionRule
from gamekit.lang.context import Compiler
from gamekit.lang.parser import parse_formula
from gamekit.lang.rules import Rule
from gamekit.lang.values import Shape
from gamekit.model.nouns import BOOL, Kind, Thing
from gamekit.model.place import Place
from gamekit.spec.targets import PHASES
from gamekit.spec.tree import Map, Text
from gamekit.syntax.mistake import Mistake

# For each of `before` and its like: the key that names the target, and the code.
Hooks = dict[str, tuple[Text, Text]]
# A rule goes by its name, since each layer makes a new one.
Target = str | ActionRule | Kind | Thing


def apply_layers(game: Compiler, layers: list[Map]) -> None:
    rules, effects = game.rules.named, game.effects.rules
    innermost = dict(effects)
    for target, hooks in _in_order(game, layers):
        with game.report.carrying_on():
            if isinstance(target, str):
                rules[target] = _layered(game, rules[target], hooks)
            elif isinstance(target, ActionRule):
                _layer_action(game, target, hooks)
            else:
                if target not in innermost:
                    innermost[target] = game.effects.add(target, None)
                effects[target] = _layered(game, effects[target], hooks)
    game.effects.link(innermost)


def _in_order(game: Compiler, layers: list[Map]) -> Iterator[tuple[Target, Hooks]]:
    """Replacements go on first, so that one variant's `instead` never drops another's hook."""
    targets = _targets(game) if layers else {}
    for kinds, layer in itertools.product([("instead",), ("before", "after", "only_if")], layers):
        by_target: dict[Target, Hooks] = {}
        for when in kinds:
            for key, text in (layer.get(when) or {}).items():
                with game.report.carrying_on():
                    hooks = by_target.setdefault(_named(targets, key), {})
                    if when in hooks:
                        message = f"`{key}` is already here, as `{hooks[when][0]}`"
                        raise Mistake("duplicate-name", message, key, "join the two")
                    hooks[when] = key, text
        yield from by_target.items()


def _targets(game: Compiler) -> dict[str, dict[str, Target]]:
    """For each way to write a name, what it can mean, by full name."""
    nouns, found = game.nouns, dict[str, dict[str, Target]]()

    def add(target: Target, name: str, *sections: str) -> None:
        for written in (name, *(f"{section}.{name}" for section in sections)):
            found.setdefault(written, {})[f"{sections[0]}.{name}"] = target

    for name in game.rules.named:
        add(name, name, "rules")
    for name, action in game.actions.named.items():
        add(action, name, "actions")
    for name, kind in nouns.kinds.items():
        add(kind, name, "kinds")
    for thing in (*nouns.cards, *nouns.spaces):
        sections = ("cards", thing.deck, f"cards.{thing.deck}") if thing.deck else ("spaces",)
        add(thing, thing.name, *sections)
        # A hook on a kind reaches the one of that name too, unless it has a `do` of its own.
        if nouns.kinds.get(thing.name) in thing.kinds and thing not in game.effects.rules:
            del found[thing.name][f"{sections[0]}.{thing.name}"]
    for name in game.rules.named.keys() & {*PHASES, "score"}:
        found[name] = {name: name}
    return found


def _named(targets: dict[str, dict[str, Target]], key: Text) -> Target:
    if key not in targets:
        known = (name for name in targets if name.count(".") == key.count("."))
        raise unknown("rule, action, kind, card or space", key, known)
    if len(targets[key]) > 1:
        message, help = f"more than one thing is called `{key}`", listing(targets[key])
        raise Mistake("ambiguous-target", message, key, f"say which: {help}")
    return next(iter(targets[key].values()))


def _layered(game: Compiler, rule: Rule, hooks: Hooks) -> Rule:
    if "instead" in hooks:
        key, text = hooks["instead"]
        alike = {"usual": rule, "gives": rule.gives, "silent": rule.silent}
        return game.rules.make(rule.name, Place.of(key), rule.params, text, **alike)
    made = {}
    for when, (key, text) in hooks.items():
        result = {"gives": Shape(BOOL)} if when == "only_if" else {"silent": True}
        name, place = f"{when} {rule.name}", Place.of(key)
        made[when] = game.rules.make(name, place, rule.params, text, **result)
    return replace(rule, place=place, lines=[], usual=rule, hooks=made) if made else rule


def _layer_action(game: Compiler, action: ActionRule, hooks: Hooks) -> None:
    if action.place is None:
        key, _ = next(iter(hooks.values()))
        help = "declare an action of your own, and offer that"
        raise Mistake("misplaced", "the built-in `pass` cannot be changed", key, help)
    if "only_if" in hooks:
        action.conditions.append(parse_formula(Place.of(hooks.pop("only_if")[1])))
    if action.rule:
        action.rule = _layered(game, action.rule, hooks)
