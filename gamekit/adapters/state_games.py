"""Steps many games one State at a time. It is the reference, and can play any spec with any bot."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gamekit.adapters import tables
from gamekit.adapters.tables import Failure, Played, Table
from gamekit.errors import RuleError
from gamekit.ir.generator import mix


class StateGames:
    def __init__(self, table: Table) -> None:
        self._table, size = table, table.size
        self._games: dict[int, Played] = {}
        self._vectors = np.zeros((size, len(table.encoder.low)), np.float32)
        self.seeds, self.mask = np.zeros(size, np.uint64), np.zeros((size, table.actions), np.bool_)
        self.player, self.ended = np.zeros(size, np.int8), np.zeros(size, np.int8)
        self.won, self.scores = (np.zeros((size, table.players), np.int32) for _ in range(2))

    def advance(self, ids: NDArray[np.int64]) -> list[Failure]:
        self.ended.fill(tables.GOES_ON)
        failures: list[Failure] = []
        for game, id in enumerate(ids.tolist()):
            if id == tables.STAY:
                continue
            self._vectors[game] = self.mask[game] = 0
            if id >= 0:
                try:
                    self._move(game, id)
                except RuleError as error:
                    failures.append(Failure(game, int(self.seeds[game]), True, error))
                    self.ended[game] = tables.TRUNCATED
            if id < 0 or (self.ended[game] and self._table.restarts):
                self._deal(game, id != tables.DEAL, failures)
        return failures

    def _move(self, game: int, id: int) -> None:
        self._games[game].apply(id)
        state = self._games[game].state
        if state.is_over:
            self.won[game] = [player in state.winners for player in range(state.num_players)]
            self.scores[game] = state.scores
            is_cut_short = state.end_reason == "turn_limit"
            self.ended[game] = tables.TRUNCATED if is_cut_short else tables.TERMINATED
        if not (state.is_over and self._table.restarts):
            self._observe(game)

    def _deal(self, game: int, moves_on: bool, failures: list[Failure]) -> None:
        for _ in range(tables.MOST_DEALS):
            seed = int(self.seeds[game])
            self.seeds[game] = seed = mix(seed, tables.NEXT_SEED) if moves_on else seed
            moves_on = True
            try:
                self._games[game] = Played(self._table, seed)
                if not self._games[game].state.is_over:
                    return self._observe(game)
            except RuleError as error:
                failures.append(Failure(game, seed, False, error))
        raise self._table.no_decision()

    def _observe(self, game: int) -> None:
        state = self._games[game].state
        if state.to_move is not None:
            self.player[game] = state.to_move
        self._vectors[game] = self._table.encoder.encode(state, int(self.player[game]))
        self.mask[game, [action.id for action in state.legal_actions()]] = True

    def observation(self) -> NDArray[np.float32]:
        return self._vectors.copy()
