"""Finds what each piece of code can do, and refuses a deed where code may only look.

It assumes typed code, which may lack the statements that had mistakes.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from gamekit import limits
from gamekit.check.report import Report
from gamekit.check.trials import check_trial
from gamekit.graphs import circles
from gamekit.model import code
from gamekit.model.checked import Action, Callee, CheckedGame
from gamekit.model.node import Node
from gamekit.model.nouns import Type
from gamekit.model.trials import Would
from gamekit.model.words import Effect
from gamekit.syntax.mistake import Mistake

_OF_NODES = {
    code.Ask: Effect.ASKS,
    code.Choose: Effect.ASKS,
    code.SetField: Effect.CHANGES,
    code.SetNextPlayer: Effect.CHANGES,
    code.Move: Effect.CHANGES | Effect.LUCK,
    code.Say: Effect.TELLS,
    code.EndTurn: Effect.ENDS_TURN,
    code.EndGame: Effect.ENDS_GAME,
}
_DEEDS = {
    Effect.ASKS: "asks a player",
    Effect.CHANGES: "changes the game",
    Effect.ENDS_GAME: "ends the game",
    Effect.ENDS_TURN: "ends the turn",
    Effect.LUCK: "rolls or draws",
    Effect.TELLS: "tells the players something",
}


def find_effects(game: CheckedGame, report: Report) -> CheckedGame:
    """The game with its `calls` and `effects`."""
    nodes = {part: list(part.walk()) for part in game.parts()}
    inside: dict[Callee, list[Node]] = {rule: nodes[each] for rule, each in game.rules.items()}
    inside |= {action: nodes[action] for action in game.actions.values()}
    calls = {callee: _run_by(game, each) for callee, each in inside.items()}
    calls |= {
        type: tuple(filter(None, dict.fromkeys(rules))) for type, rules in game.followed.items()
    }
    groups = circles(calls)
    effects: dict[Callee | Node, Effect] = {}
    # What a trial move does is taken back, so it does not count for the code round it.
    trials = [node for each in nodes.values() for node in each if isinstance(node, Would)]
    tried = {node for trial in trials for node in trial.deed.walk()}
    inside = {callee: [n for n in each if n not in tried] for callee, each in inside.items()}
    lasting = calls | {callee: _run_by(game, each) for callee, each in inside.items() if tried}
    for group in circles(lasting) if tried else groups:
        # The listing of an action has none, or is refused for it by itself.
        acting = [each for each in group if not isinstance(each, Action)]
        own = (_own_effect(node) for each in acting for node in inside.get(each, ()))
        if found := _union([*own, *(effects.get(c) for each in acting for c in lasting[each])]):
            effects |= dict.fromkeys(acting, found)
    for node in (node for each in nodes.values() for node in reversed(each)):
        parts = [node.value] if isinstance(node, Would) else node.children()
        within = map(effects.get, (*parts, *game.run_by(node)))
        if found := _union([_own_effect(node), *within]):
            effects[node] = found
    game = replace(game, calls=calls, effects=effects)
    for formula, what in _looking_code(game, nodes.values()):
        _check_only_looks(game, formula, what, report)
    for trial in trials:
        check_trial(game, trial, report)
    _check_listings_end(game, groups, report)
    _check_chains(game, groups, report)
    return game


def _run_by(game: CheckedGame, nodes: Iterable[Node]) -> tuple[Callee, ...]:
    return tuple({callee: None for node in nodes for callee in game.run_by(node)})


def _union(effects: list[Effect | None]) -> Effect | None:
    found = None
    for effect in effects:
        if effect is not None and effect is not found:
            found = effect if found is None else found | effect
    return found


def _own_effect(node: Node) -> Effect | None:
    if isinstance(node, code.Use):
        return node.word.effects or None
    if isinstance(node, code.Top):
        # Looking at the top of a shuffled pile settles which card that is.
        zone = node.shape.origin.zone
        return (
            Effect.LUCK if zone and zone.arrangement == "shuffled" and not zone.shows_top else None
        )
    return _OF_NODES.get(type(node))


def _looking_code(
    game: CheckedGame, parts: Iterable[list[Node]]
) -> Iterator[tuple[Node | None, str]]:
    for node in (node for nodes in parts for node in nodes):
        if isinstance(node, code.Choice):
            yield node.source, "what is chosen from"
            yield node.condition, "the `where` of a choice"
            yield from ((each, "how many an action chooses") for each in node.amounts)
        elif isinstance(node, code.Ask | code.Choose):
            yield node.saying, "a question"
        elif isinstance(node, Would):
            yield node.value, "the value that `would` gives"
    for action in game.actions.values():
        yield from ((each, "the `when` of an action") for each in action.conditions)
        yield from ((each, "a preference") for each in action.preferences)
    for end in game.ends.values():
        yield end.when, "the `when` of an end"
        yield end.winners if end.names_winners else None, "the `winners` of an end"
    yield game.rules[game.score] if game.score else None, "the `score`"
    yield from ((each, "an invariant") for each in game.invariants.values())
    yield from ((each, "a metric") for each in game.metrics.values())
    yield from ((each, "this formula") for each in game.probes.values())
    for strategy in game.strategies.values():
        yield from ((each, "a strategy") for each in strategy.ratings)


def _check_only_looks(game: CheckedGame, formula: Node | None, what: str, report: Report) -> None:
    if formula is None or formula not in game.effects:
        return
    own = next(filter(None, map(_own_effect, formula.walk())), None)
    deed = next(words for each, words in _DEEDS.items() if each in (own or game.effects[formula]))
    message = (
        f"{what} may only look at the game, but this {'' if own else 'calls a rule that '}{deed}"
    )
    help = "do it earlier, and keep the result in a field"
    report.add(Mistake("not-allowed", message, formula.place, help))


def check_result_is_used(
    game: CheckedGame, call: code.Call, report: Report, is_error: bool
) -> None:
    """Of a line that calls a rule, and does nothing with what it gives."""
    rule = call.rule
    if rule not in game.effects:
        message = f"this line does nothing: `{rule.name}` only works out a value"
        help = f"use the value, or if the rule at {rule.place.span} should set one, write `=`"
        if is_error:
            report.add(Mistake("no-effect", message, call.place, help))
        else:
            report.warn("no-effect", message, call.place, help)


def _check_listings_end(game: CheckedGame, groups: list[list[Callee]], report: Report) -> None:
    """Whether an action is legal may come to depend on itself, through `can`."""

    def in_circles(edges: dict[Callee, list[Callee]]) -> set[Callee]:
        return {each for g in circles(edges) for each in g if g[1:] or each in edges[each]}

    directly = in_circles(
        {a: [c for c in game.calls[a] if isinstance(c, Action)] for a in game.actions.values()}
    )
    for group in map(dict.fromkeys, groups):
        for action in (each for each in group if isinstance(each, Action)):
            message = f"whether `{action.name}` is legal depends on itself"
            sources = (node for choice in action.choices for node in choice.source.walk())
            if action in directly or any(each in group for each in _run_by(game, sources)):
                report.add(Mistake("circular", message, action.place))
            elif len(group) > 1:
                # A rule that stands between may well stop the circle.
                report.warn("circular", message, action.place)


def _check_chains(game: CheckedGame, groups: list[list[Callee]], report: Report) -> None:
    lengths: dict[Callee, int] = {}
    for group in groups:
        below = max((lengths.get(c, 0) for each in group for c in game.calls[each]), default=0)
        rules = [each for each in group if isinstance(each, code.Rule)]
        counts = any(each.is_counted for each in rules) or any(isinstance(e, Type) for e in group)
        lengths |= dict.fromkeys(group, below + counts)
        if counts and below == limits.MAX_CALL_CHAIN:
            message = f"rules call one another more than {limits.MAX_CALL_CHAIN} deep"
            report.add(Mistake("too-deep", message, rules[0].place if rules else game.place))
