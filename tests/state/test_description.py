"""Where `game.describe()` puts the spaces."""

import gamekit
from tests.state.small_games import text


def test_a_path_places_a_kind_of_space_and_never_a_kind_of_card():
    rules = text("""
        kinds: {shop: , coin: }
        spaces: {start: , bakery: {kind: shop}}
        turn: ask me to pass
        display: {paths: {shop: [[1, 2]], coin: [[5, 5]]}}
        """)
    spaces = gamekit.loads(rules.replace("c: {", "c: {kind: coin, ")).describe()["spaces"]
    assert (spaces["start"]["at"], spaces["bakery"]["at"]) == (None, [1, 2])
