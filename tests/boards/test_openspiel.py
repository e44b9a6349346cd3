"""Plays seeded games beside OpenSpiel: the same legal moves, and the same result."""

import random
import re

import pytest

import gamekit
from tests.classics.test_openspiel import luck, pairs, play_out, pyspiel, winners

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("size", [3, 11])
def test_hex(size):
    def move(action):
        return f"fill {chr(ord('a') + action % size)}{action // size + 1}"

    for ours, theirs, rng in pairs("hex", f"hex(board_size={size})", size=size):
        play_out(ours, theirs, rng, move)
        assert ours.winners == winners(theirs)


@pytest.mark.parametrize(("size", "komi"), [(5, 0), (9, 7)])
def test_go(size, komi):
    def move(action):
        row, column = divmod(action, size)
        return "pass" if row == size else f"place {'abcdefghj'[column]}{row + 1}"

    name = f"go(board_size={size},komi={komi}.5)"
    for ours, theirs, rng in pairs("go", name, size=size, komi=komi):
        play_out(ours, theirs, rng, move)
        assert ours.winners == winners(theirs)


def test_chess():
    pieces, endings = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}, set()
    for ours, theirs, rng in pairs("chess", "chess"):

        def move(action, theirs=theirs):
            text = pyspiel.chess.action_to_move(action, theirs.board()).to_lan()
            squares = f"{text[:2]} {text[2:4]}"
            return f"promote {squares} {pieces[text[4]]}" if text[4:] else f"play {squares}"

        # Its player 0 is Black.
        while not theirs.is_terminal():
            legal = {move(action): action for action in theirs.legal_actions()}
            assert ours.to_move == 1 - theirs.current_player()
            assert sorted(action.key for action in ours.legal_actions()) == sorted(legal)
            ours.apply(key := rng.choice(sorted(legal)))
            theirs.apply_action(legal[key])
        assert ours.is_over
        assert ours.winners == [1 - player for player in winners(theirs)]
        endings.add(ours.end_reason)
    assert {"checkmate", "fifty_moves", "too_little_material"} <= endings


def test_backgammon():
    """OpenSpiel plays two dice as one action, so this compares the boards that a turn can reach."""
    game, rng = gamekit.load("backgammon"), random.Random(1)
    for _ in range(3):
        ours = game.start(seed=0, manual_chance=True)
        theirs = pyspiel.load_game("backgammon").new_initial_state()
        while not theirs.is_terminal():
            luck(theirs, rng)
            dice = re.search(r"Dice: (\d)(\d)", str(theirs)).groups()
            # Its first player goes up the points, as Red does.
            if ours.turn == 0:
                dice = sorted(dice, reverse=theirs.current_player() == 1)
            for face in dice:
                ours.apply(face)
            our_ends = turn_ends(ours, lambda s: s.is_chance or s.is_over, our_points, our_child)
            their_ends = turn_ends(
                theirs, lambda s: s.current_player() < 0, their_points, lambda s, a: s.child(a)
            )
            assert our_ends.keys() == their_ends.keys()
            board = rng.choice(sorted(our_ends))
            ours, theirs = our_ends[board], their_ends[board]
        assert ours.winners == [1 - player for player in winners(theirs)]


def turn_ends(state, is_done, points, child):
    found, states = {}, [state]
    while states:
        found |= {points(each): each for each in states if is_done(each)}
        following = (child(s, a) for s in states if not is_done(s) for a in s.legal_actions())
        states = list(
            {(points(each), is_done(each), dice_left(each)): each for each in following}.values()
        )
    return found


def dice_left(state):
    return repr(state.view(0)["table"]) if isinstance(state, gamekit.State) else ""


def our_child(state, action):
    state = state.copy()
    state.apply(action)
    return state


def our_points(state):
    spaces = state.view(0)["spaces"]
    held = (spaces[f"point_{n}"]["state"] for n in range(1, 25))
    return tuple(each["checkers"] * (1 if each["owner"] else -1) for each in held)


def their_points(state):
    return tuple(state.board(0, n) - state.board(1, n) for n in range(24))
