"""Declares `abilities`: the code that a card or a space has beside its `do`.

`card.ally` is a fact, true of those that have one. `follow(card.ally)` calls a rule that finds it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from gamekit.cells import Table
from gamekit.check.declare.code import DeclaredCode, DeclaredRule
from gamekit.check.declare.fields import attach
from gamekit.check.declare.things import Things
from gamekit.model.nouns import BOOL, Fact, Kind, Thing, Type
from gamekit.model.place import Place
from gamekit.spec.tree import Text

_Owned = dict[Kind | Thing, DeclaredRule]


def declare_abilities(code: DeclaredCode, things: Things) -> None:
    found: dict[tuple[Type, Text], _Owned] = defaultdict(dict)
    for owner, section in things.having("abilities"):
        given = [code.itself(owner)]
        for name, text in section.items():
            assert isinstance(name, Text)
            rule = code.block(f"{owner.name}: {name}", Place.of(name), given, text, is_silent=True)
            rule.carrier = owner.label
            found[code.type_of(owner), name][owner] = rule
            code.own_abilities[f"{owner.name}.{name}"] = rule
    for (type, name), owned in found.items():
        with code.report.carrying_on(name):
            _declare(code, things, type, name, owned)


def _declare(code: DeclaredCode, things: Things, type: Type, name: Text, owned: _Owned) -> None:
    def nearest(owners: Iterable[Kind | Thing]) -> DeclaredRule | None:
        return next((owned[each] for each in owners if each in owned), None)

    for owner, rule in owned.items():
        kinds = (
            owner.kinds if isinstance(owner, Thing) else things.chain(things.kind_entries[owner])
        )
        rule.usual = nearest(kinds)
    every = code.names.nouns.things(type)
    rules = [nearest((every[each.face], *each.kinds)) for each in every]
    by_thing: dict[DeclaredRule, list[int]] = {}
    for n, own in enumerate(rules):
        if own and own.body:
            by_thing.setdefault(own, []).append(n)
    fact = Fact(str(name), BOOL, Table(int(each in by_thing) for each in rules), quiet=True)
    attach(type, name, fact)
    parameters = next(iter(owned.values())).parameters
    code.abilities[fact] = DeclaredRule(
        str(name), Place.of(name), parameters, is_silent=True, by_thing=by_thing
    )
