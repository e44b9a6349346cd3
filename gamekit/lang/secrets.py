"""Finds the ways in which a spec gives away what it declares secret.

It runs on the IR of a game that has no other mistakes, after picked cards have been marked. A
strategy that looks at a secret is refused, and the rest are warnings.
"""

from __future__ import annotations

from typing import Any as Compiler

from gamekit.ir.nodes import Bodies
from gamekit.lang.secret_flow import Flow
from gamekit.lang.secret_reads import check_listings, check_strategies, secret_nouns
from gamekit.model.nouns import Field
from gamekit.model.program import Program


def check_secrets(game: Compiler, program: Program, bodies: Bodies) -> None:
    check_strategies(game, program)
    game.report.stop_if_wrong()
    check_listings(game, program, bodies)
    flow = Flow(program, bodies)
    if not flow.is_complete and secret_nouns(program):
        game.report.warn(
            "unchecked-secrets",
            "the rules have too many ways through them to check that they keep every secret",
            flow.place or program.main.place,
            "nest fewer loops and calls that work with secrets, or rely on `gamekit verify`",
        )
    for place, what in flow.kept.values():
        game.report.warn(
            "kept-secret",
            f"this comes from {what} and is kept while a player decides, so bots would know it",
            place,
            "work it out after the decision, keep it in a secret field or zone, or show it first",
        )
    for place, what in flow.telling.values():
        game.report.warn(
            "telling-question",
            f"whether this is asked depends on {what}, which the others can tell from the asking",
            place,
            "always ask, with `pass` among the answers, or show the secret first",
        )


def covert_fields(program: Program) -> frozenset[Field]:
    """The secret fields that the rules set, or leave, according to a secret."""
    secret = frozenset(each for each in program.nouns.fields if each.region.secret)
    if not secret:
        return secret
    flow = Flow(program, program.bodies, is_wary=True)
    return frozenset(flow.covert) if flow.is_complete else secret
