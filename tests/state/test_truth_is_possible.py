"""Whatever is worked out, the true secrets still fit: shown them, a viewer can be dealt a world."""

import random
from contextlib import suppress

import pytest
import yaml

import gamekit
from gamekit.runtime.interface import viewer_number, zone_spots
from gamekit.runtime.worlds import lists
from gamekit.runtime.worlds.solver import Solver
from gamekit.runtime.worlds.zones import HiddenZones
from tests.lang.generating import program
from tests.state.small_games import GAMES, SMALL, named, play


def check_truth_fits(state, viewer):
    assert state.determinize(viewer, seed=1).view(viewer) == state.view(viewer)
    known, cells = state._trace().followed[viewer_number(viewer)].known.copy(), state._cells
    zones = HiddenZones(known.unknowns, known.zones, known.viewer)
    for zone in zone_spots(known.program, cells):
        zones.on_look(zone, cells[zone.cell])
    known.zones, fields = zones.slots, known.held.keys() & known.rules.fields.keys()
    known.learn(cells, [lists.matches(known.held[cell], cells[cell]) for cell in sorted(fields)])
    solver, luck = Solver(known.unknowns), random.Random(1)
    assert any(solver.solve(luck.random, effort=3) is not None for _ in range(50))


def check_game(game, seed, moves, every):
    luck = random.Random(seed)
    players = luck.choice(game.players)
    viewer = luck.choice([None, *range(players)])
    for n, state in enumerate(play(game.start(players, seed=seed), luck, moves)):
        if n % every == every - 1:
            check_truth_fits(state, viewer)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*GAMES, *SMALL])
def test_in_shipped_and_small_games(name):
    check_game(named(name), 1, moves=100, every=20 if name in GAMES else 3)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 12))]
)
def test_in_generated_programs(seed):
    check_generated(seed)


def check_generated(seed):
    spec = yaml.safe_load(program(random.Random(seed), risk=0))
    # It is any condition at all, and so may be false.
    spec.pop("invariants", None)
    game = gamekit.loads(spec)
    for n in range(2):
        # Some programs go wrong in play.
        with suppress(gamekit.RuleError):
            check_game(game, n, moves=12, every=2)
