"""Finds the parameters whose range decides which numbers a player can be offered.

Every number on offer needs an action id, so a choice must know its range at load. A rule is lowered
again for each range that such a parameter is given, and so knows what its code would at the call.
"""

from __future__ import annotations

from collections import defaultdict

from gamekit.graphs import circles, reached
from gamekit.model import code
from gamekit.model.checked import CheckedGame
from gamekit.model.node import Node
from gamekit.model.nouns import NUMBER

_Source = Node | code.Local | code.Rule


def bounding_parameters(game: CheckedGame) -> set[code.Local]:
    nodes = [node for part in game.parts() for node in part.walk()]
    offered: list[_Source] = [
        n.source for n in nodes if isinstance(n, code.Choice) and n.item.shape.type is NUMBER
    ]
    if not offered:
        return set()
    # What each name is given, and what each rule gives back.
    values: dict[_Source, list[_Source]] = {
        rule: [node for node in each.walk() if isinstance(node, code.Return)]
        for rule, each in game.rules.items()
    }
    for node in nodes:
        if isinstance(node, code.Let):
            values[node.local] = [node.value]
        elif isinstance(node, code.For | code.Query | code.Choice):
            values[node.item] = [node.source]
        elif isinstance(node, code.Call):
            for local, value in zip(game.rules[node.rule].parameters, node.arguments, strict=True):
                values.setdefault(local, []).append(value)

    def behind(source: _Source) -> list[_Source]:
        match source:
            case code.Read():
                return [] if source.local.is_assigned else [source.local]
            case code.Call():
                return [source.rule]
            case Node():
                return source.children()
        return values.get(source, [])

    # The ranges of a rule that calls itself could grow for ever.
    plain = (g[0] for g in circles(game.calls) if len(g) == 1 and g[0] not in game.calls[g[0]])
    found = set(reached(offered, behind))
    rules = (game.rules[each] for each in plain if isinstance(each, code.Rule))
    return {local for each in rules for local in each.parameters if local in found}


def constant_parameters(game: CheckedGame) -> set[code.Local]:
    """Those that every call gives a number written in the spec, or another such parameter."""
    passed_on: dict[code.Local, list[code.Local]] = defaultdict(list)
    given, varying = set(), []
    for call in (n for part in game.parts() for n in part.walk() if isinstance(n, code.Call)):
        for local, argument in zip(game.rules[call.rule].parameters, call.arguments, strict=True):
            given.add(local)
            if isinstance(argument, code.Read):
                passed_on[argument.local].append(local)
            if local.is_assigned or not isinstance(argument, code.Constant | code.Read):
                varying.append(local)
    # An action's are given by an `ask` or a player, and a `let` by no call at all.
    for rule in filter(None, (action.rule for action in game.actions.values())):
        varying += game.rules[rule].parameters
    varying += (local for local in passed_on if local not in given)
    return given.difference(reached(varying, lambda local: passed_on.get(local, ())))
