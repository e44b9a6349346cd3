import pytest

import gamekit
from tests.lang.oversized import AT_LOAD, IN_PLAY
from tests.lang.running import native, stepped


def played(text):
    game = gamekit.loads(text)
    result, _ = stepped(game, game.players[0], seed=1)
    assert native(game, game.players[0], seed=1) == result
    return result


@pytest.mark.parametrize("spec", AT_LOAD | IN_PLAY, ids=lambda spec: spec.__name__)
def test_a_game_at_the_limit_plays(spec):
    assert isinstance(played(spec((AT_LOAD | IN_PLAY)[spec][0])), list)


@pytest.mark.parametrize("spec", AT_LOAD, ids=lambda spec: spec.__name__)
def test_past_the_limit_it_does_not_load(spec):
    _, size, code = AT_LOAD[spec]
    with pytest.raises(gamekit.SpecError) as raised:
        gamekit.loads(spec(size))
    assert [(each.code, each.span.file) for each in raised.value.diagnostics] == [(code, "<text>")]


@pytest.mark.parametrize("spec", IN_PLAY, ids=lambda spec: spec.__name__)
def test_past_the_limit_both_engines_stop_at_the_same_line(spec):
    _, size, code = IN_PLAY[spec]
    fault = played(spec(size))
    assert (fault.code, fault.span.file) == (code, "<text>")
