import pytest

from tests.bots.playing_on import Playouts
from tests.bots.tables import GAMES, load, play, spec


def outlook(state, games, engine="native"):
    return Playouts(state._origin.interpreter, engine).means(state, games)


def test_random_tic_tac_toe_has_the_known_odds():
    wins, draws = 737 / 1260, 8 / 63
    results, _ = outlook(load("tic_tac_toe").start(), 100_000)
    assert results == pytest.approx([wins, 1 - wins - draws], abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_both_engines_agree_from_the_middle_of_a_game(name):
    game = load(name)
    engines = [Playouts(game._compiled.interpreter(), engine) for engine in ("native", "python")]
    for moves in (0, 1, 7, 20, 33):
        state, _ = play(game, ["random"] * game.players[0], seed=moves, most=moves)
        first, second = (each.means(state, 2) for each in engines)
        assert first == second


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
