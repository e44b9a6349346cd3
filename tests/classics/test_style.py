"""The classics are short, and load without a warning."""

import pytest

import gamekit
from tests.rules import shipped

PATHS = {spec.name: spec.path for spec in gamekit.shipped()}
CLASSICS = [
    *("tic_tac_toe", "connect_four", "pig", "kuhn_poker", "liars_dice", "goofspiel"),
    *("crazy_eights", "hearts", "ludo"),
]


def lines(name):
    return PATHS[name].read_text("utf-8").splitlines()


@pytest.mark.parametrize(
    ("name", "most"), [("tic_tac_toe", 25), ("pig", 30), ("crazy_eights", 65), ("hearts", 85)]
)
def test_lines_without_blanks_and_comments(name, most):
    assert len(shipped.lines(name)) <= most


@pytest.mark.parametrize("name", CLASSICS)
def test_no_warnings_and_no_long_lines(name):
    assert gamekit.load(name).warnings == ()
    assert [line for line in lines(name) if len(line) > 100] == []
