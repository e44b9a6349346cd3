"""Puts the hooks that cards carry, under `while_in`, on what they name.

They wrap what variants have made of a rule, a zone at a time. The code that finds the cards in play
and calls their hooks is made by `check/typing/powers.py`.
"""

from __future__ import annotations

from dataclasses import replace

from gamekit.check.declare.code import DeclaredAction, DeclaredCode, DeclaredRule, Powers
from gamekit.check.declare.hooks import Target, inherit_effect, named_target, targets_by_name
from gamekit.check.declare.parameters import Parameter
from gamekit.check.declare.things import Things
from gamekit.check.names import unknown
from gamekit.model.code import Shape
from gamekit.model.nouns import BOOL, NUMBER, Kind, Thing, Zone
from gamekit.model.place import Place
from gamekit.spec.tree import Text
from gamekit.syntax.mistake import Mistake

# For one hook of one target in one zone: what carries each, its key and its code.
_Carried = list[tuple[Kind | Thing, Text, Text]]


def apply_powers(code: DeclaredCode, things: Things) -> None:
    found: dict[tuple[Target, Zone, str], _Carried] = {}
    carriers = list(things.having("while_in"))
    targets = targets_by_name(code) if carriers else {}
    for carrier, by_zone in carriers:
        for name, hooks in by_zone.items():
            with code.report.carrying_on():
                zone = _zone(code, carrier, by_zone.key(name))
                for when, section in (hooks or {}).items():
                    for key, text in (section or {}).items():
                        with code.report.carrying_on():
                            target = named_target(targets, key)
                            found.setdefault((target, zone, when), []).append((carrier, key, text))
    zones = code.names.nouns.zones

    def in_order(key: tuple[Target, Zone, str]) -> tuple[bool, int]:
        """Each wraps the earlier ones, so the first to run goes on last, but for `after`."""
        return key[2] != "instead", zones.index(key[1]) * (1 if key[2] == "after" else -1)

    for target, zone, when in sorted(found, key=in_order):
        with code.report.carrying_on():
            _put_on(code, target, zone, when, found[target, zone, when])


def _zone(code: DeclaredCode, carrier: Kind | Thing, name: Text) -> Zone:
    nouns = code.names.nouns
    if code.type_of(carrier) is nouns.space:
        message = f"`{carrier.name}` is a space, and only cards lie in zones"
        raise Mistake("misplaced", message, name, "give the space a `do`")
    if not isinstance(zone := nouns.names.get(name), Zone):
        raise unknown("zone", name, (each.name for each in nouns.zones), show=True)
    code.names.used.add(zone)
    zone.has_powers = True
    return zone


def _put_on(code: DeclaredCode, target: Target, zone: Zone, when: str, carried: _Carried) -> None:
    if isinstance(target, str):
        code.rules[target] = _hooked(code, code.rules[target], zone, when, carried)
    elif not isinstance(target, DeclaredAction):
        rule = code.effects.get(target) or _effect_by_kinds(code, target)
        code.effects[target] = _hooked(code, rule, zone, when, carried)
    elif target.rule is None:
        help = "declare an action of your own, and offer that"
        raise Mistake("misplaced", "the built-in `pass` cannot be changed", carried[0][1], help)
    elif when == "only_if":
        # One for each card, so that a refusal can say which it was.
        target.bans += (_caller(code, target.rule, zone, when, [each]) for each in carried)
    else:
        target.rule = _hooked(code, target.rule, zone, when, carried)


def _effect_by_kinds(code: DeclaredCode, target: Kind | Thing) -> DeclaredRule:
    rule = code.add_effect(target, None)
    rule.hooks = []
    inherit_effect(code, target, rule)
    return rule


def _hooked(
    code: DeclaredCode, rule: DeclaredRule, zone: Zone, when: str, carried: _Carried
) -> DeclaredRule:
    caller = _caller(code, rule, zone, when, carried)
    if when == "instead":
        return caller
    if rule.hooks:
        return replace(rule, hooks=[*rule.hooks, (when, caller)])
    return replace(rule, body=(), usual=rule, hooks=[(when, caller)], powers=None)


def _caller(
    code: DeclaredCode, rule: DeclaredRule, zone: Zone, when: str, carried: _Carried
) -> DeclaredRule:
    """The rule that calls these hooks, for the cards that lie in the zone."""
    nouns, place = code.names.nouns, Place.of(carried[0][1])
    owner = {"table": None, "space": nouns.space}.get(zone.scope, nouns.player)
    powers = Powers(zone, owner, when)
    caller = DeclaredRule(rule.name, place, rule.parameters, powers=powers)
    caller.gives = Shape(BOOL) if when == "only_if" else rule.gives if when == "instead" else None
    caller.is_silent = rule.is_silent if when == "instead" else when != "only_if"
    # No code can spell these names. They say which cards are still to have their say.
    rest = [Parameter(" cards", place, Shape(nouns.card, several=True))]
    rest += [Parameter(" holders", place, Shape(owner, several=True))] if owner else []
    rest += [Parameter(" next", place, Shape(NUMBER))]
    if when == "instead":
        caller.usual = rule
        powers.rest = replace(caller, parameters=[*rule.parameters, *rest], unnamed=len(rest))
    for carrier, key, text in carried:
        at = Place.of(key)
        own = [Parameter("self", at, Shape(nouns.card))]
        own += [Parameter("holder", at, Shape(owner))] if owner else []
        given = [_renamed(each) for each in rule.parameters]
        if any(each.name == "holder" for each in given) and owner:
            message = f"`{rule.name}` is given a `holder`, which here is whoever has the card"
            raise Mistake("duplicate-name", message, key, "rename the parameter")
        name = f"{carrier.name}: {when} {rule.name}"
        hook = code.block(name, at, [*given, *(rest if powers.rest else ()), *own], text)
        hook.gives, hook.is_silent, hook.usual = caller.gives, caller.is_silent, powers.rest
        hook.carrier = carrier.label
        hook.is_hidden = zone.region.secret
        cards = carrier.members if isinstance(carrier, Kind) else nouns.alike(carrier.index)
        powers.hooks[hook] = tuple(cards)
    return caller


def _renamed(parameter: Parameter) -> Parameter:
    """`self` is the card that carries the hook, so the one that is followed goes by its type."""
    if parameter.name == "self" and isinstance(parameter.takes, Shape):
        return parameter._replace(name=parameter.takes.type.name)
    return parameter
