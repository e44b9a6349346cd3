"""Types all of a game's code, used or not, so that every mistake is found."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from gamekit.cells import Region
from gamekit.check.declare.code import DeclaredAction, DeclaredEnd, DeclaredRule
from gamekit.check.declare.parameters import CHOSEN, ZONE
from gamekit.check.names import a, unknown
from gamekit.check.report import Report

# Importing it registers the forms of statements and expressions.
from gamekit.check.typing import calls, decisions, powers, statements, words  # noqa: F401
from gamekit.check.typing.context import Checker, Typer, is_collection, is_single
from gamekit.diagnostics import Diagnostic
from gamekit.errors import SpecError
from gamekit.graphs import circles
from gamekit.model import code
from gamekit.model.checked import Action, Definition, End, Rating, Strategy
from gamekit.model.code import Expr, Rule, Shape
from gamekit.model.nouns import BOOL, NUMBER, Type, Zone
from gamekit.model.place import Place
from gamekit.spec.tree import Text
from gamekit.syntax import tree


def type_game(checker: Checker) -> dict[str, Any]:
    """The parts of a `CheckedGame` that hold code, apart from its rules."""
    declared, report = checker.declared, checker.report
    for rule in _callees_first(checker):
        if all(isinstance(each.takes, Shape) for each in rule.parameters):
            _general(checker, rule)
    actions: dict[str, Action] = {}
    for name, action in declared.actions.items():
        with report.carrying_on():
            if not action.is_broken:
                actions[name] = _action(checker, action)
    parts: dict[str, Any] = {
        "actions": actions,
        "any_time": decisions.any_time(Typer(checker)),
        "phases": {name: _general(checker, declared.rules[name]) for name in declared.phases},
        "score": _general(checker, declared.rules["score"]) if "score" in declared.rules else None,
        "followed": {
            type: tuple(_followed(checker, type))
            for type in (checker.nouns.card, checker.nouns.space)
        },
        "ends": {name: _end(checker, end) for name, end in declared.ends.items()},
        "invariants": _formulas(checker, declared.invariants, BOOL),
        "metrics": _formulas(checker, declared.metrics, NUMBER, BOOL),
        "probes": _formulas(checker, declared.probes),
    }
    moves = _moves(checker, actions) if declared.strategies else {}
    parts["strategies"] = {
        str(name): Strategy(Place.of(name), tuple(_ratings(checker, lines, moves)))
        for name, lines in declared.strategies.items()
    }
    return parts


def definitions(checker: Checker) -> dict[Rule, Definition]:
    """In the order written."""
    order = {rule: n for n, rule in enumerate(checker.declared.blocks)}
    found = sorted(checker.instances.values(), key=lambda x: order.get(x.declared, len(order)))
    checked = {each.rule: each.definition for each in found if each.definition}
    return checked | dict(checker.zones.copies.values())


def _callees_first(checker: Checker) -> Iterator[DeclaredRule]:
    """In this order a long chain of calls needs no deep stack."""
    edges: dict[DeclaredRule, list[DeclaredRule]] = {}
    waiting = [*checker.declared.rules.values(), *checker.declared.blocks][::-1]
    while waiting:
        if (rule := waiting.pop()) not in edges:
            layers = [rule.usual, *(hook for _, hook in rule.hooks or ()), *(rule.by_thing or ())]
            layers += [rule.powers.rest, *rule.powers.hooks] if rule.powers else []
            edges[rule] = [*checker.resolution.named_by.get(rule, ()), *filter(None, layers)]
            waiting += edges[rule]
    return (rule for group in circles(edges) for rule in group)


def _general(checker: Checker, rule: DeclaredRule) -> Rule:
    return calls.instance(checker, rule, calls.general(rule)).rule


def _followed(checker: Checker, type: Type) -> Iterator[Rule | None]:
    for thing in checker.nouns.things(type):
        face = checker.nouns.things(type)[thing.face]
        rule = checker.declared.effects.get(face) or checker.declared.effect_of_kinds(thing)
        yield _general(checker, rule) if rule else None


def _action(checker: Checker, action: DeclaredAction) -> Action:
    typer, symbols = Typer(checker), checker.resolution.given[action]
    parameters = tuple(
        typer.define(symbol, each.takes)
        for symbol, each in zip(symbols, action.parameters, strict=True)
        if isinstance(each.takes, Shape)
    )
    choices = tuple(decisions.choice_of_action(typer, each) for each in action.choices)
    given = (
        *(None for _ in parameters),
        *(
            replace(each.item, is_picked=each.picks_cards and not each.by_place_in)
            for each in choices
        ),
    )
    rule = calls.instance(checker, action.rule, given).rule if action.rule else None
    names = (*parameters, *(each.item for each in choices))
    values = tuple(code.Read(each.place, each.shape, each) for each in names)
    bans = (
        code.Call(at, Shape(BOOL), calls.instance(checker, ban, given).rule, typer.me(at), values)
        for ban in action.bans
        for at in [ban.place]
    )
    return Action(
        action.place or checker.declared.rules["turn"].place,
        action.name,
        action.label,
        action.seen_by,
        parameters,
        choices,
        (*map(typer.condition, action.conditions), *bans),
        tuple(map(typer.condition, action.preferences)),
        action.preference_names,
        rule,
        in_steps="in_steps" in action.settings,
        is_default="default" in action.settings,
    )


def _end(checker: Checker, end: DeclaredEnd) -> End:
    typer, player, winners = Typer(checker), checker.nouns.player, None
    with checker.report.carrying_on():
        if end.winners:
            value = typer.value(end.winners)
            winners = typer.fitted(value, Shape(player, several=is_collection(value)))
        elif "score" in checker.declared.rules:
            winners = _leaders_in_score(typer, end.place)
    when = typer.condition(end.when) if end.when else None
    return End(end.place, end.label, when, winners, end.winners is not None)


def _leaders_in_score(typer: Typer, place: Place) -> Expr:
    library = typer.checker.library
    players = words.use(typer, place, library.names["players"], ())
    each = code.Local("player", place, Shape(typer.nouns.player))
    score = calls.score(typer, place, code.Read(place, each.shape, each))
    if typer.nouns.sitting_out:
        everyone = words.use(typer, place, library.names["everyone"], ())
        person = code.Read(place, each.shape, each)
        in_game = words.use(typer, place, library.attributes["in_game"], (person,))
        players = code.Filter(place, players.shape, each, everyone, in_game)
    ranking = code.Ranking(place, players.shape, each, players, score)
    return words.use(typer, place, library.calls["leaders"][0], (ranking,))


def _formula(typer: Typer, node: tree.Expr, *types: Type) -> Expr:
    """With `types`, it must be a single value of one of those."""
    value = typer.value(node)
    if types and not any(is_single(value, type) for type in types):
        raise typer.mismatch(value, a(types[0]))
    return typer.ungrouped(typer.anything(value))


def _formulas(checker: Checker, section: Mapping[Text, tree.Expr], *types: Type) -> dict[str, Expr]:
    found = {}
    for name, node in section.items():
        with checker.report.carrying_on():
            found[str(name)] = _formula(Typer(checker), node, *types)
    return found


def _moves(checker: Checker, actions: Mapping[str, Action]) -> dict[str, list[Shape]]:
    """What a strategy can rate, with the shapes of the choices that each is made with."""
    moves = {name: [each.item.shape for each in a.choices] for name, a in actions.items()}
    definitions = (each.definition for each in checker.instances.values() if each.definition)
    for node in (node for definition in definitions for node in definition.walk()):
        if isinstance(node, code.Choose):
            shapes = moves.setdefault(f"choose {node.shape.type.name}", [Shape(node.shape.type)])
            if shapes != [Shape(node.shape.type)]:
                # Zones from different lists have different values, so no one name fits them.
                shapes.clear()
            if node.may_stop_early:
                moves.setdefault("done", [])
    return moves


def _ratings(
    checker: Checker, lines: Mapping[Text, tree.Expr], moves: Mapping[str, list[Shape]]
) -> Iterator[Rating]:
    report = checker.report
    for key, node in lines.items():
        with report.carrying_on():
            if key not in moves:
                # The line that has the `choose` may be one that had a mistake.
                is_of_a_choose = key == "done" or key.startswith("choose ")
                if key in checker.declared.actions or (
                    is_of_a_choose and (report.failures or report.omissions)
                ):
                    continue
                raise unknown("action", key, moves, show=True)
            typer, symbols = Typer(checker), checker.resolution.given[node]
            choices = tuple(map(typer.define, symbols, moves[key]))
            value = typer.value(node)
            value = value if is_single(value, BOOL) else typer.number(value)
            yield Rating(node.place, str(key), choices, value)


def mistakes_in_uncalled_rules(checker: Checker) -> Iterator[Diagnostic]:
    """Those of rules that take a zone or a rule, whichever sort of zone they might be given."""
    checked = {each.declared for each in checker.instances.values()}
    trial = Checker(checker.resolution, Report())
    for rule in checker.declared.blocks:
        if rule in checked or any(each.takes == CHOSEN for each in rule.parameters):
            continue
        found = [_mistakes_with(trial, rule, zone) for zone in _one_zone_of_each_sort(rule.place)]
        yield from (each for each in found[0] if all(each in others for others in found))


def _mistakes_with(trial: Checker, rule: DeclaredRule, zone: Zone) -> list[Diagnostic]:
    trial.report, trial.instances = Report(), {}
    with contextlib.suppress(SpecError):
        calls.instance(
            trial, rule, tuple(zone if p.takes == ZONE else None for p in rule.parameters)
        )
    return [each for each in trial.report.errors if each.code != "too-big"]


def _one_zone_of_each_sort(place: Place) -> list[Zone]:
    region = Region("zone", 0, [()], 0, 0, 0)
    sorts: tuple[Any, ...] = ("bag", "ordered", "shuffled")
    return [Zone("zone", "zone", place, "table", "everyone", sort, region) for sort in sorts]
