"""Where `game.describe()` puts the spaces."""

import pytest

import gamekit
from tests.state.small_games import text


def test_a_path_places_a_kind_of_space_and_never_a_kind_of_card():
    rules = text("""
        kinds: {shop: , coin: }
        spaces: {start: , bakery: {kind: shop}}
        turn: ask me to pass
        display: {paths: {shop: [[1, 2]], coin: [[5, 5]]}}
        """)
    rules = rules.replace("c: {", "c: {kind: coin, ")
    with pytest.raises(gamekit.SpecError, match="no track, space or kind of space `coin`"):
        gamekit.loads(rules)
    spaces = gamekit.loads(rules.replace(", coin: [[5, 5]]", "")).describe()["spaces"]
    assert (spaces["start"]["at"], spaces["bakery"]["at"]) == (None, [1, 2])
