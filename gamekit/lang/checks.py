"""Checks that need the whole game: what must change nothing, what is too deep, what is unused."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from gamekit import limits
from gamekit.errors import SpecError
from gamekit.ir.calls import call_groups, callees, functions_that, reachable, region_written
from gamekit.ir.nodes import CALLS, LOOPS, Block, Bodies, Function, Stmt, statements
from gamekit.lang.context import Compiler
from gamekit.model.place import Place
from gamekit.spec.targets import PHASES
from gamekit.spec.tree import Map, Text
from gamekit.syntax.mistake import Mistake

_CODE = frozenset(
    {*PHASES, "score", "actions", "rules", "ends", "invariants", "metrics", "strategies", "layers"}
)
_DEEDS = {
    "decide": "asks a player",
    "chance": "rolls or draws",
    "halt": "ends the game",
    "leave": "ends the turn",
}


def check_amount_of_code(tree: Map) -> None:
    """Before any of it is parsed, so that the refusal is quick."""
    characters, waiting = 0, [(key in _CODE, value) for key, value in tree.items()]
    while waiting:
        is_code, value = waiting.pop()
        if isinstance(value, dict):
            waiting += ((is_code or key == "do", inner) for key, inner in value.items())
        elif isinstance(value, list):
            waiting += ((is_code, inner) for inner in value)
        elif is_code and isinstance(value, Text):
            characters += len(value)
            if characters > limits.MAX_CODE_CHARACTERS:
                message = f"a game can have {limits.MAX_CODE_CHARACTERS:,} characters of code"
                help = "give cards and spaces that do much the same a `kind`"
                raise SpecError(Mistake("too-big", message, value, help).diagnostic)


def _deed(game: Compiler, stmt: Stmt) -> str | None:
    if stmt.op in _DEEDS:
        return _DEEDS[stmt.op]
    region = region_written(stmt)
    shows = stmt.op == "event" and stmt.detail.kind in ("say", "reveal", "look", "show")
    if shows or (region and region not in game.machinery.passed):
        return "tells the players something" if shows else "changes the game"
    return None


def check_results_dropped(game: Compiler) -> None:
    for place, rule in game.results_dropped:
        instance = game.rules.instances.get((rule, ()))
        bodies = reachable([instance.function]).values() if instance and not instance.failed else ()
        if bodies and not any(_deed(game, stmt) for body in bodies for stmt in statements(body)):
            message = f"this line does nothing: `{rule.name}` only works out a value"
            help = f"use the value, or if the rule at {rule.place.span} should set one, write `=`"
            game.report.add(Mistake("no-effect", message, place, help))


def check_readings(game: Compiler) -> None:
    deed = partial(_deed, game)
    bodies = reachable(callee for block, _, _ in game.readings for callee in callees(block))
    acting = functions_that(bodies, lambda stmt: deed(stmt) is not None)
    for block, place, what in game.readings:
        for stmt in statements(block):
            found = deed(stmt)
            if stmt.op in CALLS and stmt.detail in acting:
                inside = (s for body in reachable([stmt.detail]).values() for s in statements(body))
                found = "calls a rule that " + min(filter(None, map(deed, inside)))
            if found:
                message = f"{what} may only look at the game, but this {found}"
                help = "do it earlier, and keep the result in a field"
                game.report.add(Mistake("not-allowed", message, place, help))
                break


def check_depths(game: Compiler, bodies: Bodies) -> None:
    chains: dict[Function, int] = {}
    for group in call_groups(bodies):
        below = [
            chains.get(callee, 0) for function in group for callee in callees(bodies[function])
        ]
        for function in group:
            chains[function] = max(below, default=0) + 1
            _check_loops(game, bodies[function], 0)
            # The engine's own functions lie above and below those of the spec.
            if function.place and chains[function] == 2 * limits.MAX_CALL_CHAIN:
                message = f"rules call one another more than {limits.MAX_CALL_CHAIN} deep"
                game.report.add(Mistake("too-deep", message, function.place))


def _check_loops(game: Compiler, block: Block, depth: int) -> None:
    for stmt in block:
        if stmt.op in LOOPS and depth == limits.MAX_LOOP_DEPTH and stmt.place:
            message = f"loops are nested more than {limits.MAX_LOOP_DEPTH} deep"
            game.report.add(Mistake("too-deep", message, stmt.place, "move part of it into a rule"))
            continue
        for inner in stmt.blocks:
            _check_loops(game, inner, depth + (stmt.op in LOOPS))


def warn_of_unused(game: Compiler) -> None:
    nouns, used = game.nouns, game.names.used

    def warn(what: str, found: Iterable[tuple[object, str, Place | None]], help: str) -> None:
        for key, name, place in found:
            if key not in used and place:
                game.report.warn("unused", f"the {what} `{name}` is never used", place, help)

    rules = {
        name: rule for name, rule in game.rules.named.items() if name not in (*PHASES, "score")
    }
    idle = [each for each in game.endings.named.values() if each not in game.endings.watched]
    held = {card for zone in nouns.zones for cards in zone.region.initial for card in cards}
    decks = {card.deck: game.names.declared[card.deck][1] for card in nouns.cards if card.count}
    used.update(("deck", nouns.cards[card].deck) for card in held)
    warn("option", ((o, o.name, o.place) for o in nouns.options.values()), "use it, or delete it")
    warn("field", ((f, f.name, f.place) for f in nouns.fields), "use it, or delete it")
    warn("zone", ((z, z.name, z.place) for z in nouns.zones), "use it, or delete it")
    warn(
        "rule", ((name, name, rule.place) for name, rule in rules.items()), "call it, or delete it"
    )
    warn(
        "action",
        ((a, a.name, a.place) for a in game.actions.named.values()),
        "offer it with `ask`, or give it an `offered_with`",
    )
    warn(
        "end",
        ((e, e.name, Place.of(e.name)) for e in idle),
        "give it a `when`, or reach it with `end`",
    )
    warn(
        "deck",
        ((("deck", d), d, place) for d, place in decks.items()),
        "put it in a zone with `holds`",
    )
