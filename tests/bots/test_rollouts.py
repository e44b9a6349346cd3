import pytest

from gamekit.runtime.rollouts import Rollouts
from tests.bots.tables import GAMES, load, play, position, spec


def outlook(state, games, engine="native"):
    return Rollouts(state._origin.interpreter, engine).run(state._cells, games, 1)


def test_random_tic_tac_toe_has_the_known_odds():
    wins, draws = 737 / 1260, 8 / 63
    results, _ = outlook(load("tic_tac_toe").start(), 100_000)
    assert results == pytest.approx([wins + draws / 2, 1 - wins - draws / 2], abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_both_engines_agree_from_the_middle_of_a_game(name):
    game = load(name)
    engines = [Rollouts(game._compiled.interpreter(), engine) for engine in ("native", "python")]
    for moves in (0, 1, 7, 20, 33):
        state, _ = play(game, ["random"] * game.players[0], seed=moves, most=moves)
        first, second = (each.run(state._cells, 2, moves) for each in engines)
        assert first == second is not None


@pytest.mark.parametrize("engine", ["native", "python"])
@pytest.mark.parametrize("manual_chance", [False, True])
def test_a_rule_in_progress_keeps_its_names(engine, manual_chance):
    state = spec("""
        players: 1
        player: {points: 0}
        turn: |
          let picks = choose 2 numbers in 10 to 20
          me.points = bonus() + sum(n for n in picks)
          end done
        rules:
          bonus: |
            ask me to go
            return roll_die(3)
        actions: {go: }
        score: me.points
        ends: {done: }
    """).start(manual_chance=manual_chance)
    state.apply("choose 11")
    state.apply("choose 19")
    assert outlook(state, 4000, engine) == ([1], [pytest.approx(32, abs=0.05)])


@pytest.mark.parametrize("engine", ["native", "python"])
def test_a_fault_keeps_the_games_before_it(engine):
    game = spec("""
        players: 1
        player: {points: 0}
        turn: |
          let sides = choose number in 1 to 50
          ask me to go
          me.points = 7 + 0 * (1 / (roll_die(sides) - 1))
          end done
        actions: {go: }
        score: me.points
        ends: {done: }
    """)
    assert outlook(position(game, "choose 50"), 5000, engine) == ([1], [7])
    assert outlook(position(game, "choose 1"), 10, engine) is None


@pytest.mark.parametrize("engine", ["native", "python"])
def test_the_score_is_read_after_two_rounds_and_at_the_end(engine):
    game = spec("""
        players: 2
        player: {points: 0}
        turn: ask me to go
        turn_limit: 100
        actions: {go: me.points += 1}
        score: me.points
    """)
    assert outlook(game.start(), 3, engine).scores == [(3 + 50) / 2, (2 + 50) / 2]
