"""Plays seeded games beside OpenSpiel: the same legal moves, and the same result."""

import pytest

from tests.classics.test_openspiel import pairs, play_out, winners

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
