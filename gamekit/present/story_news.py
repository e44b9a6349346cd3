"""What a game's code shows to be news, which the story must not pass over."""

from __future__ import annotations

from collections.abc import Iterator

from gamekit.graphs import reached
from gamekit.model import code
from gamekit.model.checked import Action, Callee, CheckedGame
from gamekit.model.node import Node


def outcomes_said(game: CheckedGame) -> frozenset[object]:
    """The places of each `say` under an `if`. The sentence round it was worded before the test."""
    tests = (n for rule in game.rules.values() for n in rule.walk() if isinstance(n, code.If))
    said = (node for test in tests for node in test.walk() if isinstance(node, code.Say))
    return frozenset(node.place.identity for node in said)


def has_reactions(game: CheckedGame) -> bool:
    """Whether anyone is asked out of turn for a card that they may lack, and so mostly passes."""
    asks = (n for rule in game.rules.values() for n in rule.walk() if isinstance(n, code.Ask))
    for ask in (each for each in asks if not isinstance(each.asked, code.Me)):
        offered = {offer.action for offer in ask.offers}
        tests = (node for name in offered for node in _tests(game, game.actions[name]))
        if "pass" in offered and any(
            isinstance(n, code.ZoneOf) and n.zone.region.secret for n in tests
        ):
            return True
    return False


def _tests(game: CheckedGame, action: Action) -> Iterator[Node]:
    yield from action.walk()
    called: list[Callee] = reached([action], game.calls.__getitem__)
    for each in called:
        if isinstance(each, code.Rule):
            yield from game.rules[each].walk()
