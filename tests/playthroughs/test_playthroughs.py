"""Replays the moves of each playthrough, and compares all that comes of them."""

import pytest

from tests.playthroughs.playthrough import FOLDER, GAMES, MOVE, path, playthrough

HELP = "if the change is meant, run `python -m tests.playthroughs.playthrough`"


def test_each_shipped_game_has_one():
    assert sorted(each.stem for each in FOLDER.glob("*.txt")) == sorted(GAMES), HELP


@pytest.mark.parametrize("name", GAMES)
def test_replay(name):
    recorded = path(name).read_text("utf-8").splitlines()
    moves = (line.split(": ", 1)[1] for line in recorded if line.startswith(MOVE))

    def pick(keys):
        move = next(moves, None)
        assert move in keys, HELP
        return move

    assert playthrough(name, pick).splitlines() == recorded, HELP
