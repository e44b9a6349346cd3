"""No player is given anything that depends on what they cannot know."""

import pytest

import gamekit
from gamekit.runtime import determinize, log, trace, views
from gamekit.runtime.worlds import dealer
from tests.state.indistinguishable import Leak, differing_decisions
from tests.state.small_games import GAMES, SHIPPED, SMALL, named, small


def can_differ(game):
    """Whether players hold secrets. A shuffled pile alone is none, since it has no order."""
    described = game.describe()
    nouns = [*described["zones"].values(), *described["fields"]]
    return any(noun["seen_by"] in ("owner", "team") for noun in nouns)


def with_early_secrets(name):
    """On the island, nobody would have a card until long after these few moves."""
    deal = "before: {setup: move 1 card from stock to each hand}"
    return (
        gamekit.loads(f"gamekit: 1\nextends: island\n{deal}") if name == "island" else named(name)
    )


@pytest.mark.parametrize("name", GAMES)
def test_shipped_games_keep_their_secrets(name):
    game = with_early_secrets(name)
    if can_differ(game):
        assert differing_decisions(game, range(3), moves=8) > 0
    else:
        differing_decisions(game, range(1), moves=4)


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_games_and_house_rules_keep_their_secrets_in_long_games(name):
    game = with_early_secrets(name)
    seeds = range(10, 20 if can_differ(game) else 11)
    assert differing_decisions(game, seeds, moves=100) > 0 or not can_differ(game)


@pytest.mark.parametrize("name", SMALL)
def test_each_kind_of_secret_is_kept(name):
    assert differing_decisions(named(name), range(8), moves=10) > 10


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL)
def test_each_kind_of_secret_is_kept_in_many_games(name):
    assert differing_decisions(named(name), range(100, 160), moves=40) > 100


def test_sealed_bids_are_kept():
    assert differing_decisions(named("goofspiel"), range(8), moves=10) > 0


def test_the_true_generator_is_not_in_a_determinized_world():
    game = small("turn: ask me to pass", dealt=0)
    one, other = (game.start(seed=seed).determinize(0, seed=5) for seed in (1, 2))
    assert one._cells == other._cells


# --- The property must be able to fail, for a fault in a spec and for one in the engine.

LEAKY_SPECS = {
    "the player being waited for": """
        turn: |
          for p in players where any(c in p.hand where c.number <= 3):
            ask p to pass
        """,
    "the legal actions": """
        turn: ask me to pounce, pass
        actions:
          pounce:
            when: any(c in left_of(me).hand where c.number <= 4)
        """,
    "the view": """
        turn: ask me to pass saying "They hold {left_of(me).hand}"
        """,
    "a determinized world": """
        turn: |
          if c_1 in me.hand or c_2 in me.hand:
            ask me to pass
            say "Low" to me
          else:
            ask me to pass
        """,
}


@pytest.mark.parametrize("what", LEAKY_SPECS)
def test_a_leaky_spec_is_caught(what):
    with pytest.raises(Leak, match=what):
        differing_decisions(small(LEAKY_SPECS[what]), range(16), moves=10)


def _zone_in_full(viewer, zone, index):
    return {"cards": list(viewer.cells[zone.region.start + index])}


def _everyones_past(self, viewer):
    yield from ((records, viewer) for records, _ in self.past)
    yield self.records, viewer


def _every_hand(state, viewer):
    return repr([state.view(each) for each in range(state.num_players)])


ENGINE_FAULTS = [
    ("the text", "peek", gamekit.State, "text", _every_hand),
    ("the view", "peek", views.Viewer, "_zone", _zone_in_full),
    ("the log", "traded hands", log, "sees", lambda seers, viewer: True),
    ("a determinized", "peek", dealer.Dealer, "_deal", lambda *_: None),
    ("a determinized", "secret fields", dealer.Dealer, "_fill_in", lambda *_: None),
    ("a determinized", "private reveal", trace.Trace, "stretches", _everyones_past),
    ("a determinized", "simultaneous choices", dealer.Dealer, "_reseal", lambda *_: True),
    ("a determinized", "simultaneous choices", dealer.Dealer, "_fill_in", lambda *_: None),
    ("view|determinized", "secret fields", trace, "covert_fields", lambda program: frozenset()),
]


@pytest.mark.parametrize(("what", "name", "owner", "attribute", "faulty"), ENGINE_FAULTS)
def test_a_leaky_engine_is_caught(monkeypatch, what, name, owner, attribute, faulty):
    monkeypatch.setattr(owner, attribute, faulty)
    with pytest.raises(Leak, match=what):
        differing_decisions(gamekit.loads(SMALL[name]), range(60), moves=14)


CHOICE_OF_SOME = """
    turn: ask me to seize, pass
    actions:
      seize:
        choose: card in left_of(me).hand where card.number > 12
    """


def test_a_refusal_does_not_say_which_cards_failed_a_condition(monkeypatch):
    game = small(CHOICE_OF_SOME)
    assert differing_decisions(game, range(6), moves=6) > 10
    monkeypatch.setattr(determinize, "rough_worlds", lambda true, player: [true])
    with pytest.raises(Leak, match="a refusal"):
        differing_decisions(game, range(16), moves=10)
