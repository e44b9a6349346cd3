import pytest
from hypothesis import HealthCheck, Phase, find, given, settings

import gamekit
from gamekit.testing import check, games, states

SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


def test_options_are_drawn_within_their_bounds(write):
    options = "{sides: {default: 3, min: 2, max: 4}, loud: false, tone: {default: low}}"
    text = "gamekit: 1\nplayers: 1\ntypes: {pitch: [low, high]}\nturn: roll_die(sides)\n"
    seen = set()

    @settings(SEEDED, max_examples=30)
    @given(games(write("dice.yaml", f"{text}options: {options}")))
    def collect(game):
        seen.update(game.options.values())

    collect()
    assert seen == {2, 3, 4, False, True, "low", "high"}


def test_positions_shrink_towards_the_start(folder):
    positions = states(gamekit.load("pocket.yaml"), max_moves=20)
    found = find(positions, lambda s: s.num_players == 3 and s.turn > 3, settings=SEEDED)
    assert (found.num_players, found.turn) == (3, 4)


def test_check_passes_a_sound_game(folder):
    seen = []

    @settings(SEEDED, max_examples=15)
    @given(states(gamekit.load("pocket.yaml"), players=2, max_moves=60))
    def holds(state):
        check(state)
        seen.append((state.num_players, state.is_over))

    holds()
    assert set(seen) == {(2, False), (2, True)}


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("invariants: {modest: p0.points < 3}", "invariant"),
        ("only_if: {vote: penny in next_player.hand}", "leak"),
        ("instead: {turn: ask me to nay}", "dead-end"),
    ],
)
def test_check_fails_a_broken_game_and_notes_the_moves(write, change, code):
    game = gamekit.load(write("broken.yaml", f"gamekit: 1\nextends: pocket.yaml\n{change}"))

    @settings(SEEDED, phases=[Phase.generate])
    @given(states(game, players=2, max_moves=10))
    def holds(state):
        check(state)

    with pytest.raises(AssertionError, match=rf"error\[{code}\]") as failed:
        holds()
    assert any(note.startswith("game.start(2, seed=") for note in failed.value.__notes__)


def test_a_chance_step_is_refused(folder):
    with pytest.raises(gamekit.GamekitError, match="chance step"):
        check(gamekit.load("pocket.yaml").start(manual_chance=True))
