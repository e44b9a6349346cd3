import pytest

from gamekit.runtime.dealing import undealt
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


@pytest.mark.parametrize("engine", ["native", "python"])
def test_each_game_is_dealt_anew_around_what_the_viewer_knows(engine):
    state = spec("""
        players: 2
        cards: {low: {a: {numbered: 6}}, high: {b: {count: 3}}}
        zones:
          stock: {holds: low, shuffled: true, seen_by: nobody}
          other: {holds: high, shuffled: true, seen_by: nobody}
          hand: {each: player, seen_by: owner}
        setup: |
          move a_1 from stock to p0.hand
          move a_1 from p0.hand to p1.hand
          move a_2 from stock to p0.hand
          move 2 cards from stock to p1.hand
        turn: |
          ask me to go
          end done
        actions: {go: }
        score: count(c in p1.hand where (if me == p0 then c in [a_1, a_2, b] else c == a_3))
        ends: {done: }
    """).start(seed=1)
    position, code = undealt(state._trace(), 0), Playouts(state._origin.interpreter, engine)
    assert position == undealt(state.determinize(0, seed=2)._trace(), 0)._replace(
        cells=position.cells
    )
    assert code.means(state, 1000, position)[1] == [1, pytest.approx(0.5, abs=0.05)]
