"""Puts each variant's `before`, `after`, `instead` and `only_if` round what it names."""

from __future__ import annotations

import itertools

from gamekit.lang.context import Compiler
from gamekit.lang.names import unknown
from gamekit.lang.parser import parse_formula
from gamekit.lang.report import Mistake
from gamekit.model.nouns import Kind, Thing
from gamekit.model.place import Place
from gamekit.spec.tree import Map, Text

Hooks = dict[str, tuple[Text, Text]]


def apply_layers(game: Compiler, layers: list[Map]) -> None:
    nouns = game.nouns
    owners: dict[str, Kind | Thing] = {each.name: each for each in (*nouns.cards, *nouns.spaces)}
    owners |= nouns.kinds
    innermost = dict(game.effects.rules)
    # Replacements go on first, so that one variant's `instead` never drops another's hook.
    for kinds, layer in itertools.product([("instead",), ("before", "after", "only_if")], layers):
        by_target: dict[str, Hooks] = {}
        for when in kinds:
            for key, text in (layer.get(when) or {}).items():
                by_target.setdefault(key, {})[when] = key, text
        for name, hooks in by_target.items():
            with game.report.carrying_on():
                key = next(iter(hooks.values()))[0]
                if name in game.rules.named:
                    game.rules.named[name] = game.rules.layered(game.rules.named[name], hooks)
                elif name in game.actions.named:
                    _layer_action(game, key, hooks)
                elif owner := owners.get(name):
                    if owner not in innermost:
                        is_space = (
                            owner.type is nouns.space if isinstance(owner, Kind) else not owner.deck
                        )
                        innermost[owner] = game.effects.add(
                            owner, nouns.space if is_space else nouns.card, None
                        )
                    game.effects.rules[owner] = game.rules.layered(game.effects.rules[owner], hooks)
                else:
                    known = [*game.rules.named, *game.actions.named, *owners]
                    raise unknown("rule, action, kind, card or space", key, known)
    game.effects.link(innermost)


def _layer_action(game: Compiler, key: Text, hooks: Hooks) -> None:
    action = game.actions.named[key]
    if action.place is None:
        help = "declare an action of your own, and offer that"
        raise Mistake("misplaced", "the built-in `pass` cannot be changed", key, help)
    if "only_if" in hooks:
        action.conditions.append(parse_formula(Place.of(hooks.pop("only_if")[1])))
    if action.rule:
        action.rule = game.rules.layered(action.rule, hooks)
