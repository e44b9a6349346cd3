"""What declarations multiply out to is counted before it is made."""

import pytest

import gamekit
from tests.spec.oversized import HEAD, MULTIPLIED

EACH = pytest.mark.parametrize("spec", MULTIPLIED, ids=lambda spec: spec.__name__)


def refusal(text):
    with pytest.raises(gamekit.SpecError) as raised:
        gamekit.loads(text)
    return [(each.code, each.span.file) for each in raised.value.diagnostics]


@pytest.mark.slow
@EACH
def test_a_game_at_the_limit_loads(spec):
    assert gamekit.loads(spec(MULTIPLIED[spec][0])).start(seed=1).legal_actions()


@EACH
def test_past_the_limit_it_does_not(spec):
    assert refusal(spec(MULTIPLIED[spec][1])) == [("too-big", "<text>")]


@pytest.mark.slow
@EACH
def test_far_past_the_limit_it_is_refused_alike(spec):
    assert refusal(spec(MULTIPLIED[spec][2])) == [("too-big", "<text>")]


def test_a_deck_for_each_of_no_spaces_is_never_dealt():
    cards = "cards: {deck: {c: {numbered: 10000, count: 20000}}}\n"
    game = gamekit.loads(
        f"{HEAD}{cards}zones: {{z: {{each: space, holds: deck, seen_by: nobody}}}}"
    )
    assert game.start(seed=1).legal_actions()
