"""What a search has learnt, for each situation that a player can tell from the others."""

from __future__ import annotations

import math
from collections.abc import Callable
from operator import itemgetter
from typing import Any

from gamekit.model.nouns import Field, Zone
from gamekit.model.program import Program
from gamekit.runtime.interface import Cells, State, cells_of, menu_of, point_of, sees, spot

# The moves of the turn so far: who moved, the action's id, and whether the others saw it.
TurnMoves = tuple[tuple[int, int, bool], ...]
_UNSEEN = -1


class Node:
    """For each action, how often it was tried and the total of what it brought the chooser."""

    __slots__ = ("results", "scores", "tries", "untried", "visits")

    def __init__(self, actions: int) -> None:
        self.visits = 0
        self.untried = list(range(actions))
        self.tries = [0] * actions
        self.results = [0.0] * actions
        self.scores = [0.0] * actions

    def learn(self, place: int, result: float, score: float) -> None:
        self.visits += 1
        self.tries[place] += 1
        self.results[place] += result
        self.scores[place] += score

    def worth(self, place: int, point: float) -> float:
        """`point` is what one point of score is worth beside a win."""
        return (self.results[place] + point * self.scores[place]) / self.tries[place]

    def most_promising(self, point: float, curiosity: float) -> int:
        """UCB1. Every action must have been tried."""
        bonus, sqrt = curiosity * math.sqrt(math.log(self.visits)), math.sqrt
        bounds = [
            (result + point * score) / tries + bonus / sqrt(tries)
            for result, score, tries in zip(self.results, self.scores, self.tries, strict=True)
        ]
        return bounds.index(max(bounds))


class Situations:
    """Names a player's information set, cheaply: what is in their sight, and this turn's moves.

    So in a search no player reacts to a card or a sealed choice that they cannot see, and orders
    of play that lead to one position share what is learnt about it.
    """

    def __init__(self, program: Program) -> None:
        self._program = program
        sitter = program.machinery.sitter
        self._sitters = slice(sitter.start, sitter.start + len(sitter.initial))
        self._sights: dict[tuple[int, ...], Callable[[Cells], Any]] = {}

    def name(self, state: State, player: int, moves: TurnMoves) -> tuple[int, ...]:
        cells = cells_of(state)
        seating = (player, *cells[self._sitters])
        sight = self._sights.get(seating) or self._sights.setdefault(
            seating, self._sight(cells, player)
        )
        seen = tuple(id if openly or who == player else _UNSEEN for who, id, openly in moves)
        # The hash of numbers is the same in every process, and a big board would fill the memory.
        return (hash((sight(cells), seen, seating)), point_of(state), *menu_of(state))

    def is_open(self, id: int) -> bool:
        """Whether everyone is sure to see all of the action."""
        block, card = self._program.actions.block(id), self._program.nouns.card
        return block.seen_by == "everyone" and all(each.type is not card for each in block.domains)

    def _sight(self, cells: Cells, player: int) -> Callable[[Cells], Any]:
        program = self._program
        nouns: list[Field | Zone] = [*program.nouns.fields, *program.nouns.zones]
        spots = (
            spot(program, cells, noun, index)
            for noun in nouns
            for index in range(len(noun.region.initial))
        )
        visible = (each.cell for each in spots if sees(each.seers, player))
        return itemgetter(program.machinery.turn.start, *visible)
