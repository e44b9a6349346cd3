"""Information-set Monte Carlo tree search. The tree is in Python, and the rollouts are native."""

from __future__ import annotations

import math
import time
import warnings
from dataclasses import dataclass

from gamekit.bots.decision import Decision
from gamekit.bots.playouts import fresh_seed, settle_chance, worlds
from gamekit.bots.simple import any_best
from gamekit.bots.tree import Node, Situations, TurnMoves
from gamekit.errors import RuleError
from gamekit.ir.generator import Generator
from gamekit.model.actions import Action
from gamekit.runtime.interface import (
    Game,
    NativeUnavailable,
    Outlook,
    Rollouts,
    State,
    cells_of,
    compiled,
    has_manual_chance,
    reseeded,
    worth_of_result,
)

# A call to the native engine costs about as much as this many short games.
_ROLLOUTS_A_LEAF = 16
# Dealing a world costs several iterations. Dice and draws are fresh in each all the same.
_ITERATIONS_A_WORLD = 8
# The whole range of scores counts for this much of a win: enough to guide a lost or a solo game.
_WORTH_OF_SCORE = 0.2
_CURIOSITY = 0.4
# On a clock, a slow game gets fewer rollouts a leaf so as to leave time for this many leaves.
_FEWEST_LEAVES = 100


@dataclass(frozen=True)
class Budget:
    iterations: float = math.inf
    seconds: float = math.inf


class SearchBot:
    def __init__(self, luck: Generator, game: Game, budget: Budget) -> None:
        self._luck, self._budget = luck, budget
        # Compiling now keeps it off the first move's clock.
        _rollouts(game, manual_chance=False)

    def choose(self, decision: Decision) -> Action:
        if len(decision.legal_actions) == 1:
            return decision.legal_actions[0]
        search = _Search(decision, self._luck)
        search.run(self._budget)
        return search.best()


def _rollouts(game: Game, manual_chance: bool) -> Rollouts:
    def compile() -> Rollouts:
        interpreter = compiled(game).interpreter(manual_chance)
        try:
            return Rollouts(interpreter, "native")
        except NativeUnavailable as reason:
            message = f"`search` is using the Python engine, which is far slower: {reason}"
            warnings.warn(message, RuntimeWarning, stacklevel=1)
            return Rollouts(interpreter, "python")

    return compiled(game).once((Rollouts, manual_chance), compile)


class _Search:
    def __init__(self, decision: Decision, luck: Generator) -> None:
        self.decision, self.luck = decision, luck
        self.program = compiled(decision.game).program
        self.situations = Situations(self.program)
        self.root = Node(len(decision.legal_actions))
        self.nodes: dict[tuple[int, ...], Node] = {}
        self.results = _Spread()
        self.scores = [_Spread() for _ in range(self.program.nouns.most_players)]

    def run(self, budget: Budget) -> None:
        now = time.perf_counter()
        deadline, longest = now + budget.seconds, 0.0
        games = _ROLLOUTS_A_LEAF if budget.seconds == math.inf else 1
        for world in worlds(self.decision, self.luck):
            for _ in range(_ITERATIONS_A_WORLD):
                self.iterate(reseeded(world, fresh_seed(self.luck)), games)
                before, now = now, time.perf_counter()
                # One slow iteration, such as the first, is soon forgotten.
                longest = max(now - before, 0.9 * longest)
                if self.root.visits >= budget.iterations or now + 2 * longest > deadline:
                    return
                if (now - before) * _FEWEST_LEAVES < budget.seconds:
                    games = min(2 * games, _ROLLOUTS_A_LEAF)
                else:
                    games = max(games // 2, 1)

    def best(self) -> Action:
        root, point = self.root, self.point(self.decision.player)
        ratings = [
            (tries, root.worth(place, point) if tries else 0)
            for place, tries in enumerate(root.tries)
        ]
        return any_best(self.decision.legal_actions, ratings, self.luck)

    def point(self, player: int) -> float:
        width = self.scores[player].width
        return _WORTH_OF_SCORE / width if width else 0.0

    def iterate(self, world: State, games: int) -> None:
        path: list[tuple[Node, int, int]] = []
        try:
            self.descend(world, path)
            outlook = self.evaluate(world, games)
        except RuleError:
            outlook = None
        # A fault in an imagined world may never come up in the true one. It is taken as a draw.
        count = world.num_players
        results, scores = outlook or (
            [worth_of_result(False, 0, count)] * count,
            [spread.middle for spread in self.scores],
        )
        self.results.include(*results)
        if outlook:
            for spread, score in zip(self.scores, scores, strict=False):
                spread.include(score)
        for node, place, player in path:
            node.learn(place, results[player], scores[player])

    def descend(self, world: State, path: list[tuple[Node, int, int]]) -> None:
        """Plays the tree's moves, up to and including one that it has not tried."""
        node, player, actions = self.root, self.decision.player, self.decision.legal_actions
        moves: TurnMoves = ()
        while True:
            is_new = bool(node.untried)
            if is_new:
                place = node.untried.pop(self.luck.below(len(node.untried)))
            else:
                point = self.point(player)
                at_stake = self.results.width + _WORTH_OF_SCORE * bool(point)
                place = node.most_promising(point, _CURIOSITY * at_stake or 1.0)
            path.append((node, place, player))
            action, turn, is_sealed = actions[place], world.turn, len(world.waiting_for) > 1
            world.apply(action, player=None if player == world.to_move else player)
            settle_chance(world, self.luck)
            if is_new or (mover := world.to_move) is None:
                return
            openly = not is_sealed and self.situations.is_open(action.id)
            moves = (*moves, (player, action.id, openly)) if world.turn == turn else ()
            player, actions = mover, world.legal_actions()
            name = self.situations.name(world, player, moves)
            node = self.nodes.get(name) or self.nodes.setdefault(name, Node(len(actions)))

    def evaluate(self, world: State, games: int) -> Outlook | None:
        if world.is_over:
            winners, count = world.winners, world.num_players
            results = [worth_of_result(p in winners, len(winners), count) for p in range(count)]
            return Outlook(results, world.scores if self.program.score else [0] * count)
        rollouts = _rollouts(world.game, has_manual_chance(world))
        return rollouts.run(cells_of(world), games, fresh_seed(self.luck))


class _Spread:
    """The range of the values met so far."""

    def __init__(self) -> None:
        self.low, self.high = math.inf, -math.inf
        self.width = self.middle = 0.0

    def include(self, *values: float) -> None:
        self.low, self.high = min(self.low, *values), max(self.high, *values)
        self.width, self.middle = self.high - self.low, (self.high + self.low) / 2
