"""Trial moves, as checked code."""

from __future__ import annotations

from collections.abc import Iterator

from gamekit.graphs import reached
from gamekit.model import code
from gamekit.model.checked import Action, CheckedGame
from gamekit.model.node import Node, frozen
from gamekit.model.nouns import Field, Zone


@frozen
class Would(code.Expr):
    """The value as it would be after the deed. Nobody sees the deed, and it is taken back."""

    deed: code.Expr
    value: code.Expr


def tried(game: CheckedGame, trial: Would) -> Iterator[Node]:
    """All the code that its deed can run."""
    called = (callee for node in trial.deed.walk() for callee in game.run_by(node))
    yield from trial.deed.walk()
    for each in reached(called, game.calls.__getitem__):
        if isinstance(each, code.Rule | Action):
            yield from (game.rules[each] if isinstance(each, code.Rule) else each).walk()


def rules_tried(game: CheckedGame) -> Iterator[code.Rule]:
    """Those that some trial can run."""
    nodes = (node for body in game.parts() for node in body.walk())
    deeds = (node for each in nodes if isinstance(each, Would) for node in each.deed.walk())
    called = (callee for node in deeds for callee in game.run_by(node))
    return (each for each in reached(called, game.calls.__getitem__) if isinstance(each, code.Rule))


def secrets_read(nodes: list[Node]) -> Iterator[tuple[code.FieldOf | code.ZoneOf, Field | Zone]]:
    """To set a field, to put cards in a zone or to count them is not to read it."""
    unread: set[object] = set()
    for node in nodes:
        match node:
            case code.SetField(sign="=") | code.Move():
                unread.add(node.target)
            case code.IsEmpty():
                unread.add(node.value)
            case code.Use() if node.word.name == "count" and code.is_zone(node.arguments[0]):
                unread.add(node.arguments[0])
    for node in nodes:
        if isinstance(node, code.FieldOf | code.ZoneOf) and node not in unread:
            noun = node.field if isinstance(node, code.FieldOf) else node.zone
            if noun.region.secret:
                yield node, noun
