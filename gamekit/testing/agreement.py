"""Plays one game on both engines with the same random bots, and compares how it ends."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gamekit import bots
from gamekit.bots.turns import next_move
from gamekit.cells import Region
from gamekit.model.program import Fault
from gamekit.runtime.interface import (
    RANDOM,
    Bulk,
    Game,
    Runner,
    State,
    compiled,
    game_seed,
    read_region,
)
from gamekit.testing.checks import check_results, turn_span
from gamekit.testing.failures import ENGINE_FAULT, Failure, failure


def seat_bots(game: Game, players: int, seed: int) -> list[bots.Bot]:
    return [bots.create(RANDOM, game, player=player, seed=seed) for player in range(players)]


def first_game(seed: int) -> int:
    """The native engine is given the seed of a run. This is the seed of its first game."""
    return game_seed(seed, 0)


def check_engines_agree(game: Game, players: int, seed: int) -> None:
    """May raise `NativeUnavailable`, or a `RuleError` that the Python engine meets."""
    native = Native(game, players)
    seated, decisions = seat_bots(game, players, first_game(seed)), 0
    state = game.start(players, seed=first_game(seed))
    while not state.is_over:
        player, action = next_move(dict(enumerate(seated)), state)
        state.apply(action, player=player)
        decisions += 1
    check_results(state)
    native.compare(seed, state, decisions)


class Native:
    """The native engine at one player count, for one thread."""

    def __init__(self, game: Game, players: int) -> None:
        self.game, self.program, self.players = game, compiled(game).program, players
        self.bulk = compiled(game).once(
            ("compared", players),
            lambda: Bulk(self.program, [RANDOM] * players, "native", detail=True),
        )
        self.runner = Runner(self.bulk)

    def compare(self, seed: int, state: State, decisions: int) -> None:
        """`state` is the end of `first_game(seed)` on the Python engine."""
        rows = next(self.runner.play(seed, 0, 1))
        if rows.fault and rows.fault == self._fault_in_python(seed):
            # Stepping the game met none, so it comes of reading the score between turns.
            help = "bots and `simulate --detail` read the score after any turn, not only at the end"
            raise Failure(replace(rows.fault.diagnostic(), help=help))
        if rows.fault:
            message = f"only the native engine stops, saying: {rows.fault.message}"
            span = rows.fault.diagnostic().span or turn_span(self.game)
            raise failure("engines-differ", message, span, ENGINE_FAULT)
        row = {name: column[0] for name, column in rows.columns.items()}
        positions = self.read(self.bulk.position)
        pairs: dict[str, tuple[Any, Any]] = {
            "the number of turns": (state.turn, row["turns"]),
            "the number of decisions": (decisions, row["decisions"]),
            "the end": (state.end_reason, self.program.ends[row["end"]]),
            "the winners": (
                state.winners,
                [player for player, n in enumerate(positions) if row["winners"] >> n & 1],
            ),
        }
        if self.program.score and self.players > 1:
            pairs["the scores"] = state.scores, [row[f"score {n}"] for n in positions]
        nouns = self.program.nouns
        for name, region in (
            *((field.name, field.region) for field in nouns.fields),
            *((zone.name, zone.region) for zone in nouns.zones),
        ):
            pairs.setdefault(f"`{name}`", ([], []))
            pairs[f"`{name}`"][0].extend(read_region(state, region))
            pairs[f"`{name}`"][1].extend(self.read(region))
        for what, (python, native) in pairs.items():
            if python != native:
                message = f"the engines differ on {what}: {python} in Python, {native} natively"
                raise failure("engines-differ", message[:400], turn_span(self.game), ENGINE_FAULT)

    def _fault_in_python(self, seed: int) -> Fault | None:
        bulk = Bulk(self.program, [RANDOM] * self.players, "python", detail=True)
        return next(Runner(bulk).play(seed, 0, 1)).fault

    def read(self, region: Region) -> Sequence[Any]:
        return list(self.runner.machine.read(region.whole, len(region.whole.initial)))[
            region.offset : region.offset + len(region.initial)
        ]
