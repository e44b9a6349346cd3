"""Ludo has no outside figures, so it is played beside a plain model of its rules."""

import itertools
import random
from collections import Counter

import pytest

import gamekit

COLOURS = ["red", "green", "yellow", "blue"]
YARD, LAST_ON_RING, HOME = 0, 51, 57


def space(player, pawn, steps):
    colour = COLOURS[player]
    if steps == YARD:
        return f"{colour}_yard_{pawn + 1}"
    if steps <= LAST_ON_RING:
        return f"ring_{(13 * player + steps - 1) % 52 + 1}"
    return f"{colour}_home" if steps == HOME else f"{colour}_{steps - LAST_ON_RING}"


class Model:
    """Each pawn is a number of steps along its owner's route."""

    def __init__(self, players, blocks):
        self.steps = [[YARD] * 4 for _ in range(players)]
        self.blocks = blocks
        self.happened = Counter()

    def rivals_on(self, player, where):
        return [
            (other, pawn)
            for other, pawns in enumerate(self.steps)
            for pawn, steps in enumerate(pawns)
            if other != player and space(other, pawn, steps) == where
        ]

    def moves(self, player, die):
        found = {}
        for pawn, steps in enumerate(self.steps[player]):
            goal = 1 if steps == YARD else steps + die
            if (steps == YARD and die != 6) or goal > HOME:
                continue
            way = [space(player, pawn, n) for n in range(steps + 1, goal + 1)]
            if self.blocks and any(len(self.rivals_on(player, each)) > 1 for each in way):
                self.happened["block"] += 1
                continue
            found[f"advance p{player}_pawn_{pawn + 1}"] = pawn, goal
        return found

    def move(self, player, pawn, goal):
        self.steps[player][pawn] = goal
        for other, victim in self.rivals_on(player, space(player, pawn, goal)):
            self.steps[other][victim] = YARD
            self.happened["capture"] += 1


def play_turn(state, model, player, rng):
    for _ in range(3):
        assert state.to_move == player
        state.apply("roll")
        die = rng.randint(1, 6)
        state.apply(str(die))
        if moves := model.moves(player, die):
            assert [action.key for action in state.legal_actions()] == list(moves)
            key = rng.choice(list(moves))
            state.apply(key)
            model.move(player, *moves[key])
        assert state.scores == [sum(pawns) for pawns in model.steps]
        if die != 6 or model.steps[player] == [HOME] * 4:
            return


@pytest.mark.parametrize(("players", "blocks"), [(2, True), (3, True), (4, True), (4, False)])
def test_play_agrees_with_the_model(players, blocks):
    game, rng = gamekit.load("ludo", options={"blocks": blocks}), random.Random(players)
    happened = Counter()
    for _ in range(12 // players + 1):
        state, model = game.start(players, seed=0, manual_chance=True), Model(players, blocks)
        player = -1
        while [HOME] * 4 not in model.steps:
            player = (player + 1) % players
            play_turn(state, model, player, rng)
        assert (state.end_reason, state.winners) == ("all_home", [player])
        for owner, shown in enumerate(state.view(None)["players"]):
            places = [space(owner, pawn, n) for pawn, n in enumerate(model.steps[owner])]
            assert [piece["at"] for piece in shown["pieces"].values()] == places
        happened += model.happened
    assert happened["capture"]
    assert bool(happened["block"]) == blocks


def test_the_board_is_drawn_as_a_cross_with_unbroken_routes():
    at = {name: tuple(s["at"]) for name, s in gamekit.load("ludo").describe()["spaces"].items()}
    assert len(set(at.values())) == len(at) == 16 + 52 + 20 + 4
    for player in range(4):
        route = [at[space(player, 0, steps)] for steps in range(1, HOME + 1)]
        assert all(7 <= row <= 9 or 7 <= column <= 9 for row, column in route)
        for (row, column), (next_row, next_column) in itertools.pairwise(route):
            assert max(abs(row - next_row), abs(column - next_column)) == 1
