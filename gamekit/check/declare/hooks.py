"""Puts each variant's `before`, `after`, `instead` and `only_if` on what it names."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from gamekit.check.declare.code import DeclaredAction, DeclaredCode, DeclaredRule, formula
from gamekit.check.names import unknown
from gamekit.check.report import Report
from gamekit.diagnostics import listing
from gamekit.model.code import Shape
from gamekit.model.nouns import BOOL, Kind, Thing
from gamekit.model.place import Place
from gamekit.spec.tree import Document, Map, Text
from gamekit.syntax.blocks import calls_as_usual
from gamekit.syntax.mistake import Mistake

T = TypeVar("T")
# A rule goes by its name, since each layer makes a new one.
Target = str | DeclaredAction | Kind | Thing


def check_replacements(document: Document, report: Report) -> None:
    """Two house rules can replace the same code only if the later calls `as_usual`."""
    for text, conflict in document.replacements:
        if calls_as_usual(text):
            continue
        # Format 1 lets these load: it asks only that the text should hold the words.
        if not text or "as_usual(" in text:
            report.warnings.append(replace(conflict, severity="warning"))
        else:
            report.errors.append(conflict)
    report.stop_if_wrong()


def apply_hooks(code: DeclaredCode, layers: list[Map]) -> None:
    innermost = dict(code.effects)
    for target, when, key, text in _in_order(code, layers):
        if isinstance(target, str):
            code.rules[target] = _hooked(code, code.rules[target], when, key, text)
        elif not isinstance(target, DeclaredAction):
            if target not in innermost:
                innermost[target] = code.add_effect(target, None)
                innermost[target].hooks = []
            code.effects[target] = _hooked(code, code.effects[target], when, key, text)
        elif target.place is None:
            message = "the built-in `pass` cannot be changed"
            help = "declare an action of your own, and offer that"
            code.report.add(Mistake("misplaced", message, key, help))
        elif when == "only_if":
            target.conditions.append(formula(text))
        elif target.rule:
            target.rule = _hooked(code, target.rule, when, key, text)
    # Only now is it known what each kind does, hooks and all.
    for owner, rule in innermost.items():
        inherit_effect(code, owner, rule)


def inherit_effect(code: DeclaredCode, owner: Kind | Thing, rule: DeclaredRule) -> None:
    """With no code of its own, the rule does what the owner's kinds do."""
    if isinstance(owner, Thing):
        rule.usual = code.effect_of_kinds(owner)
    else:
        rule.usual = _behind(code, owner, rule)
    if rule.usual is None:
        rule.hooks = None


def _hooked(
    code: DeclaredCode, rule: DeclaredRule, when: str, key: Text, text: Text
) -> DeclaredRule:
    if when == "instead":
        alike = {"usual": rule, "gives": rule.gives, "is_silent": rule.is_silent}
        return code.block(rule.name, Place.of(key), rule.parameters, text, **alike)
    result = {"gives": Shape(BOOL)} if when == "only_if" else {"is_silent": True}
    hook = code.block(f"{when} {rule.name}", Place.of(key), rule.parameters, text, **result)
    if rule.hooks:
        return replace(rule, hooks=[*rule.hooks, (when, hook)])
    return replace(rule, body=(), usual=rule, hooks=[(when, hook)])


def _behind(code: DeclaredCode, kind: Kind, rule: DeclaredRule) -> DeclaredRule | None:
    """What things of this kind would do by their other kinds: `ring_1` may be a `shop` too."""
    by_thing: dict[DeclaredRule, list[int]] = {}
    for n in sorted(kind.members):
        if usual := code.effect_of_kinds(code.names.nouns.things(kind.type)[n], kind):
            by_thing.setdefault(usual, []).append(n)
    if not by_thing:
        return None
    return DeclaredRule(rule.name, rule.place, rule.parameters, is_silent=True, by_thing=by_thing)


def _in_order(code: DeclaredCode, layers: list[Map]) -> Iterator[tuple[Target, str, Text, Text]]:
    """Replacements go on first, so that one variant's `instead` never drops another's hook."""
    targets = targets_by_name(code) if layers else {}
    for kinds, layer in itertools.product([("instead",), ("before", "after", "only_if")], layers):
        for when in kinds:
            hooks: dict[Target, Text] = {}
            for key in layer.get(when) or ():
                with code.report.carrying_on():
                    if (first := hooks.setdefault(named_target(targets, key), key)) is not key:
                        message = f"`{key}` is already here, as `{first}`"
                        raise Mistake("duplicate-name", message, key, "join the two")
            yield from ((target, when, key, layer[when][key]) for target, key in hooks.items())


def targets_by_name(code: DeclaredCode) -> dict[str, dict[str, Target]]:
    """For each way to write a name, what it can mean, by full name."""
    nouns, found = code.names.nouns, dict[str, dict[str, Target]]()

    def add(target: Target, name: str, *sections: str) -> None:
        for written in (name, *(f"{section}.{name}" for section in sections)):
            found.setdefault(written, {})[f"{sections[0]}.{name}"] = target

    for name in code.rules:
        add(name, name, "rules")
    for name, action in code.actions.items():
        add(action, name, "actions")
    for name, kind in nouns.kinds.items():
        # A piece has no `do` to hook.
        if kind.type in (None, nouns.card, nouns.space):
            add(kind, name, "kinds")
    for thing in (each for each in (*nouns.cards, *nouns.spaces) if not each.is_a_copy):
        sections = ("cards", thing.deck, f"cards.{thing.deck}") if thing.deck else ("spaces",)
        add(thing, thing.name, *sections)
        # A hook on a kind reaches the one of that name too, unless it has a `do` of its own.
        if nouns.kinds.get(thing.name) in thing.kinds and thing not in code.effects:
            del found[thing.name][f"{sections[0]}.{thing.name}"]
    for name in code.rules.keys() & {*code.phases, "score"}:
        found[name] = {name: name}
    return found


def named_target(targets: Mapping[str, Mapping[str, T]], key: Text) -> T:
    if key not in targets:
        known = (name for name in targets if name.count(".") == key.count("."))
        raise unknown("rule, action, kind, card or space", key, known)
    if len(targets[key]) > 1:
        message, help = f"more than one thing is called `{key}`", listing(targets[key])
        raise Mistake("ambiguous-target", message, key, f"say which: {help}")
    return next(iter(targets[key].values()))
