"""What every shipped game, house rule and example must do. A new one needs no test code.

Compiling is most of the cost, so house rules, and both engines at every count, are `slow`.
"""

import itertools
import json
import pickle
import random
from pathlib import Path

import pytest

import gamekit
from gamekit import bots
from gamekit.runtime.bulk import Bulk, Runner, game_seed
from gamekit.spec import dump, read_file
from gamekit.testing import verify
from tests.rules.shipped import loaded

SHIPPED = gamekit.shipped()
EXAMPLES = [
    path
    for path in sorted((Path(__file__).parents[2] / "examples").glob("*.yaml"))
    if not path.name.endswith(".test.yaml")
]
GAMES = [spec.name for spec in SHIPPED if not spec.extends]
NAMES = [*(spec.name for spec in SHIPPED), *EXAMPLES]
SPECS = [pytest.param(name, marks=[pytest.mark.slow] * (name not in GAMES)) for name in NAMES]


def everything_seen(state):
    viewers = [*range(state.num_players), None]
    return [(state.view(viewer), state.log(viewer)) for viewer in viewers]


def play_on(state, moves, chooser):
    for _ in range(moves):
        if not state.is_over:
            state.apply(chooser.choice(state.legal_actions()))


def assert_verified(name, **settings):
    found = verify(name, **settings)
    assert found.failure is None, f"{found.failure}\n{found.scenario()}"
    assert found.native_unavailable is None


@pytest.mark.parametrize("name", SPECS)
def test_loads_without_a_warning_and_describes_itself(name):
    game = loaded(name)
    assert game.warnings == ()
    assert json.loads(json.dumps(game.describe())) == game.describe()


@pytest.mark.parametrize("name", GAMES)
def test_passes_verify_on_both_engines(name):
    assert_verified(name, games=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_passes_verify_on_both_engines_at_every_player_count(name):
    assert_verified(name, games=2 * len(loaded(name).players), seed=1)


@pytest.mark.parametrize("name", SPECS)
def test_keeps_the_promises_of_state_at_every_player_count(name):
    for players in loaded(name).players:
        play_a_game(name, players)


def play_a_game(name, players):
    game, chooser = loaded(name), random.Random(players)
    state = game.start(players, seed=1)
    decisions = itertools.count()
    while not state.is_over:
        legal = state.legal_actions()
        assert state.to_move in state.waiting_for
        assert len({action.key for action in legal}) == len(legal) > 0
        assert len({action.id for action in legal}) == len(legal)
        assert all(0 <= action.id < game.num_actions and str(action) for action in legal)
        if next(decisions) in (0, 2, 25):
            before, twin = everything_seen(state), state.copy()
            with pytest.raises(gamekit.IllegalAction):
                state.apply("no such move")
            twin.apply(legal[-1].key)
            assert everything_seen(state) == before
            twin.undo()
            assert (everything_seen(twin), twin.legal_actions()) == (before, legal)
        state.apply(chooser.choice(legal))
    assert (state.to_move, state.waiting_for, state.legal_actions()) == (None, [], [])
    assert state.end_reason and len(state.scores) == players
    assert set(state.winners) <= set(range(players))
    assert json.loads(json.dumps(state.view(0))) == state.view(0)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_is_the_same_game_saved_merged_or_pickled(name):
    game = loaded(name)
    merged = gamekit.loads(dump(read_file(name).tree))
    for players in game.players:
        states = [
            each.start(players, seed=2) for each in (game, merged, pickle.loads(pickle.dumps(game)))
        ]
        for state in states:
            play_on(state, 2, random.Random(0))
        states.append(gamekit.restore(states[0].save()))
        for state in states:
            play_on(state, 30, random.Random(1))
        assert all(everything_seen(state) == everything_seen(states[0]) for state in states[1:])


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_plays_with_manual_chance(name):
    for players in loaded(name).players:
        state, chooser = loaded(name).start(players, manual_chance=True), random.Random(0)
        for _ in range(300):
            if state.is_chance:
                assert state.to_move is None
                assert sum(chance for _, chance in state.chance_outcomes()) == pytest.approx(1)
            play_on(state, 1, chooser)
        assert state.turn > 0


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_bulk_play_with_the_specs_strategies_is_the_same_on_both_engines(name):
    game = loaded(name)
    players, known = game.players[-1], [*game._program.strategies, "random"]
    seated = [known[player % len(known)] for player in range(players)]

    def columns(engine):
        # The rows lie in the runner's memory, so it must outlive them.
        runner = Runner(Bulk(game._program, seated, engine))
        rows = next(runner.play(3, 0, 10))
        assert (rows.fault, rows.count) == (None, 10)
        return {name: list(column) for name, column in rows.columns.items()}

    native, seed = columns("native"), game_seed(3, 0)
    assert native == columns("python")
    state = game.start(players, seed=seed)
    table = [bots.create(bot, game, player=n, seed=seed) for n, bot in enumerate(seated)]
    while not state.is_over:
        state.apply(bots.decide(table[state.to_move], state))
    assert state.turn == native["turns"][0]
