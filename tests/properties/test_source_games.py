"""The machines pass the shipped specs, and fail broken ones for the right reason."""

import functools

import pytest
from hypothesis import strategies as st

import gamekit
from gamekit.runtime.policies import Policies
from gamekit.testing import games
from tests.properties.machines import FreeParking, MonopolyJunior, run

MACHINES = {"monopoly_junior": MonopolyJunior, "free_parking": FreeParking}
with_drawn_options = functools.cache(games)


@pytest.mark.parametrize(
    ("players", "examples"),
    [(4, 2), *(pytest.param(*case, marks=pytest.mark.slow) for case in [(2, 2), (3, 2), (3, 5)])],
)
@pytest.mark.parametrize("name", MACHINES)
def test_the_properties_hold(name, players, examples):
    run(MACHINES[name], with_drawn_options(name), players, examples)


BROKEN = {
    "rent comes from nowhere": (
        "monopoly_junior",
        "instead:\n  pay_rent: bank_pays(toy.owner, rent(toy))",
        "money is accounted for",
    ),
    "GO pays twice": (
        "monopoly_junior",
        "after:\n  collect_allowance: bank_pays(me, allowance)",
        "money is accounted for",
    ),
    "a house is placed but kept": (
        "monopoly_junior",
        "instead:\n  place_house: toy.owner = player",
        "houses are conserved",
    ),
    "Chance cards are not put back": (
        "monopoly_junior",
        'instead:\n  _return_chance: say "kept"',
        "cards are conserved",
    ),
    "the poorest wins": (
        "monopoly_junior",
        "instead:\n  richest: leaders(p in players by -p.cash)",
        "the right people win",
    ),
    "meters overfill": (
        "free_parking",
        "set:\n  seat.meter: {max: 9999}\ninstead:\n  add_time: me.meter += minutes",
        "meters stay in range",
    ),
    "used Second Chance cards are discarded": (
        "free_parking",
        "after:\n  second_chance: move all from used_chances to discards",
        "cards are conserved",
    ),
    "half of the target wins": (
        "free_parking",
        "instead:\n  has_won: 2 * player.score >= target_points",
        "the right people win",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_spec_fails(fault):
    name, change, property = BROKEN[fault]
    game = gamekit.loads(f"gamekit: 1\nextends: {name}\n{change}\n")
    with pytest.raises(AssertionError, match=f"^{property}"):
        run(MACHINES[name], st.just(game), 3, 20, shrink=False)


def share_copies(patch):
    patch.setattr(gamekit.State, "copy", lambda state: state)


def move_on_when_refusing(patch):
    apply = gamekit.State.apply

    def careless(state, action, **more):
        try:
            apply(state, action, **more)
        except gamekit.IllegalAction:
            if not state.is_over:
                apply(state, state.legal_actions()[0])
            raise

    patch.setattr(gamekit.State, "apply", careless)


def offer_nothing(patch):
    patch.setattr(gamekit.State, "legal_actions", lambda state, player=None: [])


def seed_natively_otherwise(patch):
    seed = Policies.seed
    patch.setattr(Policies, "seed", lambda self, code, _, players: seed(self, code, 5, players))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sabotage", "property"),
    [
        (share_copies, "a copy is independent"),
        (move_on_when_refusing, "an illegal action changes nothing"),
        (offer_nothing, "a live game has a legal action"),
        (seed_natively_otherwise, "the engines differ"),
    ],
)
def test_a_broken_engine_fails(sabotage, property, monkeypatch):
    """No spec can break these properties."""
    sabotage(monkeypatch)
    with pytest.raises(AssertionError, match=property):
        run(MonopolyJunior, st.just(gamekit.load("monopoly_junior")), 2, 20, shrink=False)
