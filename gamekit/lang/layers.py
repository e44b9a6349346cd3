"""Puts each variant's `before`, `after`, `instead` and `only_if` round what it names."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace

from gamekit.lang.context import Compiler
from gamekit.lang.names import unknown
from gamekit.lang.parser import parse_formula
from gamekit.lang.report import Mistake
from gamekit.lang.rules import Rule
from gamekit.lang.values import Shape
from gamekit.model.nouns import BOOL, Kind, Thing
from gamekit.model.place import Place
from gamekit.spec.tree import Map, Text

# For each of `before` and its like: the key that names the target, and the code.
Hooks = dict[str, tuple[Text, Text]]


def apply_layers(game: Compiler, layers: list[Map]) -> None:
    nouns, rules, effects = game.nouns, game.rules.named, game.effects.rules
    owners: dict[str, Kind | Thing] = {each.name: each for each in (*nouns.cards, *nouns.spaces)}
    owners |= nouns.kinds
    innermost = dict(effects)
    for key, hooks in _in_order(layers):
        with game.report.carrying_on():
            if key in rules:
                rules[key] = _layered(game, rules[key], hooks)
            elif key in game.actions.named:
                _layer_action(game, key, hooks)
            elif owner := owners.get(key):
                if owner not in innermost:
                    innermost[owner] = game.effects.add(owner, None)
                effects[owner] = _layered(game, effects[owner], hooks)
            else:
                known = [*rules, *game.actions.named, *owners]
                raise unknown("rule, action, kind, card or space", key, known)
    game.effects.link(innermost)


def _in_order(layers: list[Map]) -> Iterator[tuple[Text, Hooks]]:
    """Replacements go on first, so that one variant's `instead` never drops another's hook."""
    for kinds, layer in itertools.product([("instead",), ("before", "after", "only_if")], layers):
        by_target: dict[Text, Hooks] = {}
        for when in kinds:
            for key, text in (layer.get(when) or {}).items():
                by_target.setdefault(key, {})[when] = key, text
        yield from by_target.items()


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


def _layer_action(game: Compiler, key: Text, hooks: Hooks) -> None:
    action = game.actions.named[key]
    if action.place is None:
        help = "declare an action of your own, and offer that"
        raise Mistake("misplaced", "the built-in `pass` cannot be changed", key, help)
    if "only_if" in hooks:
        action.conditions.append(parse_formula(Place.of(hooks.pop("only_if")[1])))
    if action.rule:
        action.rule = _layered(game, action.rule, hooks)
