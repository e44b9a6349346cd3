import pytest

import gamekit
from tests.release import format_1, surface


def test_the_public_surface_is_kept_and_pinned():
    pytest.importorskip("pyspiel")
    now, pinned = surface.surface(), surface.pinned()
    assert sorted(pinned - now) == [], "a release promised these"
    assert sorted(now - pinned) == [], "these are new: keep them private, or pin them"


@pytest.mark.parametrize("name", format_1.pinned())
def test_a_frozen_file_opens_and_plays_the_same(name):
    (path,) = (path for path in format_1.FILES if path.name == name)
    assert format_1.fingerprint(path) == format_1.pinned()[name]


def test_every_frozen_file_is_pinned():
    assert {path.name for path in format_1.FILES} == set(format_1.pinned())


def test_a_frozen_save_lies_inside_a_reaction():
    state = gamekit.restore((format_1.FOLDER / "saves/in_a_reaction.json").read_text("utf-8"))
    assert state.to_move != state.view(None)["active_player"]
    assert [action.key for action in state.legal_actions()] == ["talk", "pass"]
