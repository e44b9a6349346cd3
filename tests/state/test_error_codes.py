"""A program tells one error from another by its code."""

import json
import pickle
import re
from pathlib import Path

import pytest

import gamekit
from gamekit import bots
from tests.state.small_games import everything, named, small
from tests.state.test_hosting import ROUND

ROOT = Path(__file__).parents[2]


def edited(state, **changes):
    save = json.loads(state.save()) | changes
    del save["check"]
    return gamekit.restore(json.dumps(save), game=state.game)


def finished():
    state = named("kuhn_poker").start(seed=1)
    state.apply("bet")
    state.apply("bet")
    return state


@pytest.mark.parametrize(
    ("code", "call"),
    [
        ("stale-decision", lambda state: state.apply("bet", player=1, decision_id="0.0")),
        ("not-your-turn", lambda state: state.apply("bet", player=0)),
        ("illegal-move", lambda state: state.apply("dance", player=1)),
        ("no-such-player", lambda state: state.apply("bet", player=2)),
        ("no-such-player", lambda state: state.view(-1)),
        ("game-over", lambda state: finished().apply("bet")),
        ("chance-step", lambda state: state.game.start(manual_chance=True).default_action()),
        ("player-needed", lambda _: named("secret actions").start().apply("", decision_id="0.0")),
        ("nothing-to-undo", lambda state: state.game.start().undo(player=0)),
        ("not-your-move", lambda state: state.undo(player=1)),
        ("not-a-save", lambda state: gamekit.restore("[]")),
        ("damaged-save", lambda state: gamekit.restore(state.save()[:-9])),
        ("newer-save", lambda state: edited(state, gamekit_save=99)),
        ("misfit", lambda state: edited(state, players=9)),
        ("cannot-save", lambda state: state.determinize(0).save()),
        ("no-such-bot", lambda state: bots.create("wizard", state.game, player=0)),
        ("wrong-call", lambda state: state.log(0, since=-1)),
        ("player-count", lambda state: state.game.start(9)),
        ("unknown-name", lambda state: gamekit.loads("gamekit: 1\nturn: fly(me)")),
        (
            "endless",
            lambda state: gamekit.loads("gamekit: 1\nturn: 'while true: say \"\"'").start(),
        ),
    ],
)
def test_each_error_has_its_code_in_any_process(code, call):
    state = named("kuhn_poker").start(seed=1)
    state.apply("pass")
    with pytest.raises(gamekit.GamekitError) as caught:
        call(state)
    assert caught.value.code == pickle.loads(pickle.dumps(caught.value)).code == code


def test_the_manual_lists_every_code():
    manual = (ROOT / "docs/embedding.md").read_text("utf-8")
    sources = (path.read_text("utf-8") for path in (ROOT / "gamekit").rglob("*.py"))
    # The editor's are those of its diagnostics.
    sources = (text for text in sources if "lsprotocol" not in text)
    codes = {code for text in sources for code in re.findall(r'\bcode ?= ?"([a-z-]+)"', text)}
    assert len(codes) > 15
    assert [code for code in codes if f"`{code}`" not in manual] == []


@pytest.mark.parametrize(
    ("move", "code", "condition"),
    [
        ({"player": 0, "action": "add 2"}, "illegal-move", "n != 2"),
        ({"player": 1, "action": "rest"}, "not-your-turn", None),
        ({"player": 0, "action": "roll", "chance": ["7"]}, "other-luck", None),
    ],
)
def test_a_misfit_holds_its_reason(move, code, condition):
    with pytest.raises(gamekit.SaveError) as caught:
        edited(small(ROUND).start(seed=1), moves=[move])
    reason = pickle.loads(pickle.dumps(caught.value)).reason
    assert (reason.code, getattr(reason, "condition", None)) == (code, condition)


@pytest.mark.parametrize(
    ("move", "player", "code"),
    [("add 1", 0, None), ("add 1", 1, "not-your-move"), ("draw", 0, "undo-reveals")],
)
def test_a_player_takes_back_only_their_own_move_that_showed_nothing(move, player, code):
    state = small(ROUND).start(seed=1)
    start = state.view(0)
    state.apply(move)
    if code is None:
        state.undo(player=player)
        assert state.view(0) == start
        return
    before = everything(state)
    with pytest.raises(gamekit.IllegalAction) as caught:
        state.undo(player=player)
    assert (caught.value.code, everything(state)) == (code, before)
