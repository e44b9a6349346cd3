"""Exact figures, from walking whole game trees. They are those of OpenSpiel 2.0.2."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest

import gamekit


def children(state):
    """Each next position, and its odds under uniformly random play."""
    if state.is_chance:
        moves = [(a, Fraction(p).limit_denominator(1000)) for a, p in state.chance_outcomes()]
    else:
        actions = state.legal_actions()
        odds = Fraction(1, len(actions))
        moves = [(action, odds) for action in actions]
    for action, odds in moves:
        child = state.copy()
        child.apply(action)
        yield child, odds


def positions(state):
    yield state
    for action in state.legal_actions():
        child = state.copy()
        child.apply(action)
        yield from positions(child)


def start(name, players=None, **options):
    return gamekit.load(name, options=options).start(players, seed=0, manual_chance=True)


def endings(state):
    """How many complete histories there are for each set of winners."""
    return Counter(tuple(each.winners) for each in positions(state) if each.is_over)


def expected(state, value):
    if state.is_over:
        return value(state)
    return sum(odds * expected(child, value) for child, odds in children(state))


def information_sets(start):
    seen = defaultdict(set)

    def visit(state, logs):
        player = state.to_move
        if player is not None:
            news = state.log(player, since=len(logs[player]))
            logs = {**logs, player: (*logs[player], *map(str, news))}
            seen[player].add((repr(state.view(player)), logs[player]))
        for action in state.legal_actions():
            child = state.copy()
            child.apply(action)
            visit(child, logs)

    players = range(start.num_players)
    visit(start, dict.fromkeys(players, ()))
    return [len(seen[player]) for player in players]


def perft(state, depth):
    actions = state.legal_actions()
    if depth == 1:
        return len(actions)
    total = 0
    for action in actions:
        child = state.copy()
        child.apply(action)
        total += perft(child, depth - 1)
    return total


def test_tic_tac_toe_endings():
    found = endings(gamekit.load("tic_tac_toe").start(seed=0))
    assert found == {(0,): 131_184, (1,): 77_904, (): 46_080}
    assert found.total() == 255_168


def test_connect_four_perft():
    state = gamekit.load("connect_four").start(seed=0)
    counts = [perft(state, depth) for depth in range(1, 8)]
    assert counts == [7, 49, 343, 2_401, 16_807, 117_649, 823_536]


def test_kuhn_poker_endings_and_information_sets():
    assert endings(start("kuhn_poker", 2)).total() == 30
    assert information_sets(start("kuhn_poker", 2)) == [6, 6]


def test_kuhn_poker_mean_first_score():
    assert expected(start("kuhn_poker", 2), lambda state: state.scores[0]) == Fraction(1, 8)


@pytest.mark.slow
def test_liars_dice_endings():
    assert endings(start("liars_dice")).total() == 147_420


@pytest.mark.slow
def test_liars_dice_first_player_wins():
    assert expected(start("liars_dice"), lambda state: state.winners == [0]) == Fraction(209, 432)


@pytest.mark.slow
def test_liars_dice_information_sets():
    assert information_sets(start("liars_dice")) == [12_288, 12_288]


def test_liars_dice_with_three_sides():
    # Six bids make 2**6 rising sequences. Each but the empty one can be called, under 3 * 3 rolls,
    # and each player decides after half of them, knowing one of 3 faces.
    assert endings(start("liars_dice", sides=3)).total() == 9 * 63
    assert information_sets(start("liars_dice", sides=3)) == [3 * 32, 3 * 32]


def test_goofspiel_endings():
    found = endings(start("goofspiel", cards=4))
    assert found.total() == 13_824
    assert found[()] == 2_688
    assert found[0,] == found[1,]
