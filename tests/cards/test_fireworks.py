"""Fireworks has the decisions of OpenSpiel 2.0.2's `hanabi`."""

import random
import statistics

import pytest

import gamekit
from tests.classics.test_means import mean, simulate, spread

COLOURS = ["red", "yellow", "green", "white", "blue"]
NUMBERS = ["one", "two", "three", "four", "five"]


def test_the_length_of_random_games():
    decisions = simulate("fireworks", 20_000)["decisions"]
    assert decisions["mean"] == mean("12.71", 6.68, 20_000)
    assert decisions["sd"] == spread("6.68", 20_000)


def test_the_width_of_random_games():
    game, luck, widths = gamekit.load("fireworks"), random.Random(1), []
    for seed in range(1_000):
        state, width = game.start(seed=seed), 0
        while not state.is_over:
            width += len(actions := state.legal_actions())
            state.apply(luck.choice(actions))
        widths.append(width)
    assert statistics.mean(widths) == mean("196.7", 110.5, 1_000)


def key_of(words, player, players):
    match words.strip("()").split():
        case [verb, place]:
            return f"{verb.lower()} p{player}.hand.{int(place) + 1}"
        case [_, _, seats, "color", letter]:
            return (
                f"hint_colour p{(player + int(seats)) % players} {COLOURS['RYGWB'.index(letter)]}"
            )
        case [_, _, seats, "rank", number]:
            return f"hint_number p{(player + int(seats)) % players} {number}"


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_in_lockstep_with_openspiel(players):
    pyspiel, luck = pytest.importorskip("pyspiel"), random.Random(players)
    game, hanabi = gamekit.load("fireworks"), pyspiel.load_game(f"hanabi(players={players})")
    endings = set()
    for number in range(60):
        ours, theirs = game.start(players, seed=0, manual_chance=True), hanabi.new_initial_state()
        while not theirs.is_terminal():
            if theirs.is_chance_node():
                outcome = luck.choice(theirs.chance_outcomes())[0]
                ours.apply(f"{COLOURS[outcome // 5]}_{NUMBERS[outcome % 5]}")
                theirs.apply_action(outcome)
                continue
            player = theirs.current_player()
            keys = {
                key_of(theirs.action_to_string(each), player, players): each
                for each in theirs.legal_actions()
            }
            assert (ours.to_move, {a.key for a in ours.legal_actions()}) == (player, set(keys))
            # Playing less often gets to the end of the stock.
            cautious = [key for key in keys if not key.startswith("play")]
            key = luck.choice(cautious if number % 2 and luck.random() < 0.9 else list(keys))
            ours.apply(key)
            theirs.apply_action(keys[key])
        while ours.is_chance:
            ours.apply(ours.legal_actions()[0])
        assert ours.scores == theirs.returns()
        endings.add(ours.end_reason)
    assert endings == {"blown_up", "show_over"}
