"""Lowers a whole game."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from gamekit import limits
from gamekit.ir.calls import reachable
from gamekit.ir.frames import spread_picked
from gamekit.ir.nodes import LOOPS, Block

# Importing the unused ones registers their forms.
from gamekit.lower import (  # noqa: F401
    actions,
    decisions,
    ends,
    expressions,
    offers,
    readers,
    rules,
    trials,
    waiting,
    zones,
)
from gamekit.lower.context import Lowering, too_large
from gamekit.lower.meters import with_budgets
from gamekit.lower.turns import write_main
from gamekit.model.actions import ActionBlock
from gamekit.model.checked import BUILT_IN_ENDS, CheckedGame
from gamekit.model.nouns import phrase
from gamekit.model.program import Program

# Moving cards, listing moves and going through a collection are loops too. CPython allows 20, and
# the passes to come add a few.
_DEEPEST_LOOPS = limits.MAX_LOOP_DEPTH + 4


def lower_game(checked: CheckedGame, shared: Sequence[ActionBlock] = ()) -> Program:
    """`shared` are blocks of `choose`, `pass` and `done` that are to have their ids first."""
    game = Lowering(checked)
    # Ids are handed out in this order, which hosts may have come to rely on.
    for action in checked.actions.values():
        if action.rule:
            offers.whole_block(game, action)
    of_actions = len(game.table.blocks)
    for block in shared:
        actions.shared_block(
            game, block.name, *block.domains, seen_by=block.seen_by, place=block.place
        )
    stepped = [offers.steps_of(game, each) for each in checked.actions.values() if each.rule]
    any_time = waiting.any_time(game)
    for rule in checked.rules:
        if not rules.is_lowered(game, rule):
            rules.function(game, rule)
    later = game.table.blocks[of_actions:]
    if not shared and any(a.steps and not b.steps for a, b in pairwise(later)):
        # The steps that spell a large number come last, so that they move no other id.
        return lower_game(checked, [block for block in later if not block.steps])
    if any_time:
        any_time.write()
    formulas = checked.invariants, checked.metrics, checked.probes
    invariants, metrics, probes = (readers.probes(game, each) for each in formulas)
    for name in checked.ends:
        ends.ending(game, name)
    strategies = {name: readers.strategy(game, name, s) for name, s in checked.strategies.items()}
    judges = {
        each.steps.opening: each.judge() for each in stepped if each and checked.nouns.secret_nouns
    }
    main = write_main(game)
    program = Program(
        checked=checked,
        layout=game.layout,
        machinery=game.machinery,
        actions=game.table,
        main=main,
        bodies={},
        ends=[*BUILT_IN_ENDS, *checked.ends],
        end_labels=[*map(phrase, BUILT_IN_ENDS), *(end.label for end in checked.ends.values())],
        names_winners=any(end.names_winners for end in checked.ends.values()),
        score=rules.function(game, checked.score) if checked.score else None,
        invariants=invariants,
        metrics=metrics,
        probes=probes,
        strategies=strategies,
        sentences={each: rules.function(game, each) for each in checked.sentences.values()},
        rules=list({rule.written: None for rule in checked.rules if rule.written}),
        most_outcomes=game.most_outcomes,
        name=checked.name,
        about=checked.about,
        nouns=checked.nouns,
        display=dict(checked.display),
        warnings=checked.warnings,
        any_time=any_time.described if any_time else None,
        judges=judges,
    )
    for finish in game.finishers:
        finish()
    bodies = reachable([main, *program.readers()])
    for function, body in bodies.items():
        function.deepest = checked.nouns.deepest_recursion
        _check_loops(body, 0)
    spread_picked(bodies, game.machinery.passed)
    program.bodies = with_budgets(ends.watching(game, bodies), program)
    return program


def _check_loops(block: Block, depth: int) -> None:
    for stmt in block:
        if stmt.op in LOOPS and depth == _DEEPEST_LOOPS and stmt.place:
            message = "loops, and collections within them, are nested too deep"
            raise too_large("too-deep", message, stmt.place, "move part of it into a rule")
        for inner in stmt.blocks:
            _check_loops(inner, depth + (stmt.op in LOOPS))
