"""Looks one move ahead, by the spec's score."""

from __future__ import annotations

from itertools import islice

from gamekit.bots.decision import Decision
from gamekit.bots.playouts import fresh_seed, settle_chance, worlds
from gamekit.bots.simple import any_best
from gamekit.errors import RuleError
from gamekit.ir.generator import Generator
from gamekit.model.actions import Action
from gamekit.runtime.interface import State, compiled

# A move's worth may depend on a die or a hidden card, so it is summed over this many worlds.
_WORLDS = 8

# Won (1) or lost (-1), the player's score, and the rivals' scores negated. The first counts most.
Standing = tuple[int, int, int]


class GreedyBot:
    def __init__(self, luck: Generator) -> None:
        self._luck = luck

    def choose(self, decision: Decision) -> Action:
        actions, player = decision.legal_actions, decision.player
        if len(actions) == 1:
            return actions[0]
        standings: list[list[Standing]] = [[] for _ in actions]
        for world in islice(worlds(decision, self._luck), _WORLDS):
            seed = fresh_seed(self._luck)
            try:
                results = [_after(world, player, a, Generator(seed, "greedy")) for a in actions]
            except RuleError:
                # Not even its scores can be worked out, so it is not the true world.
                continue
            for found, result in zip(standings, results, strict=True):
                found.append(result)
        totals = [tuple(map(sum, zip(*found, strict=True))) for found in standings]
        return any_best(actions, totals, self._luck)


def _after(before: State, player: int, action: Action, luck: Generator) -> Standing:
    world = before.copy()
    choosing_too = [other for other in world.waiting_for if other != player]
    try:
        world.apply(action, player=player)
        for other in choosing_too:
            if answers := world.legal_actions(other):
                world.apply(answers[luck.below(len(answers))], player=other)
        settle_chance(world, luck)
        return _standing(world, player)
    except RuleError:
        # A fault in an imagined world may never come up in the true one.
        return _standing(before, player)


def _standing(world: State, player: int) -> Standing:
    team, scores, winners = compiled(world.game).program.nouns.team, world.scores, world.winners
    result = 1 if player in winners else -1 if winners else 0
    rivals = sum(score for other, score in enumerate(scores) if team(other) != team(player))
    return result, scores[player], -rivals
