import contextvars
import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import gamekit
from gamekit import bots
from gamekit.backends import native
from gamekit.bots import playouts, search
from tests.bots.tables import choice, choices, load, mostly_slow, play, position, spec


def test_it_wins_when_it_can_and_blocks_when_it_must():
    game = load("connect_four")
    assert choices("search:60", position(game, *["drop 2", "drop 5"] * 3)) == {"drop 2"}
    blocked = position(game, "drop 2", "drop 5", "drop 2", "drop 5", "drop 2")
    assert choices("search:100", blocked) == {"drop 2"}


def test_it_expects_the_best_reply_not_a_random_one():
    game = spec("""
        players: 2
        turn: |
          if (ask me to gamble, settle) == settle:
            end drawn
          if (next_player chooses number in 1 to 5) == 3:
            end lost
          end won
        actions: {gamble: , settle: }
        ends: {won: {winners: me}, lost: {winners: next_player}, drawn: {winners: none}}
    """)
    assert choices("search:200", game.start()) == {"settle"}


@pytest.mark.parametrize(
    ("hiding", "expected"),
    [
        ("table.spot = roll_die(5)", "hide"),
        ("table.spot = roll_die(5); table.hint = table.spot", "settle"),
    ],
)
def test_it_lets_a_rival_react_only_to_what_the_rival_sees(hiding, expected):
    lines = hiding.replace("; ", "\n          ")
    game = spec(f"""
        players: 2
        table: {{spot: {{min: 0, max: 5, seen_by: nobody}}, hint: 0}}
        turn: |
          if (ask me to hide, settle) == settle:
            end drawn
          {lines}
          if (next_player chooses number in 1 to 5) == table.spot:
            end found
          end safe
        actions: {{hide: , settle: }}
        ends: {{safe: {{winners: me}}, found: {{winners: next_player}}, drawn: {{winners: none}}}}
    """)
    assert choices("search:1000", game.start()) == {expected}


@pytest.mark.parametrize("player", [0, 1])
def test_it_does_not_fear_a_reply_to_its_sealed_choice(player):
    # Numbers 1 to 8 win unless the rival names the same, and 0 is a sure draw.
    game = spec(f"""
        players: 2
        player: {{pick: 0}}
        turn: |
          ask players to name
          if hider().pick == 0:
            end drawn
          if all(p.pick == me.pick for p in players):
            end found
          end safe
        actions:
          name: {{choose: number in 0 to 8, do: me.pick = number}}
        rules:
          hider: {["first", "last"][player]}(players)
        ends:
          safe: {{winners: hider()}}
          found: {{winners: opponents_of(hider())}}
          drawn: {{winners: none}}
    """)
    assert "name 0" not in choices("search:1000", game.start(), player)


@pytest.mark.parametrize("players", [1, 2])
def test_with_no_winners_it_plays_for_the_score(players):
    game = spec(f"""
        players: {players}
        player: {{points: 0, saved: 0}}
        turn: ask me to spend, invest
        turn_limit: 6
        score: me.points + 3 * me.saved
        actions: {{spend: me.points += 2, invest: me.saved += 1}}
    """)
    assert choices("search:100", game.start()) == {"invest"}


def test_it_prefers_a_win_that_all_share_to_none():
    game = spec("""
        players: 2
        turn: |
          let door = choose number in 1 to 4
          ask next_player to follow
          if door == 3:
            end escaped
          end trapped
        actions: {follow: }
        ends: {escaped: {winners: players}, trapped: {winners: none}}
    """)
    assert choices("search:40", game.start()) == {"choose 3"}


def test_faults_in_imagined_games_count_as_draws():
    game = spec("""
        players: 2
        table: {zero: 0}
        turn: |
          let way = ask me to win, lose, fail
          ask next_player to watch
          if way == fail:
            table.zero = 1 / table.zero
          if way == win and roll_die(4) > 1:
            end won
          end lost
        actions: {win: , lose: , fail: , watch: }
        ends: {won: {winners: me}, lost: {winners: next_player}}
    """)
    assert choices("search:150", game.start()) == {"win"}


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_it_still_moves_when_no_world_can_be_dealt(bot, monkeypatch):
    def refuse(*args, **more):
        raise gamekit.GamekitError("no world was found")

    monkeypatch.setattr(gamekit.State, "determinize", refuse)
    monkeypatch.setattr(playouts, "rough_worlds", refuse)
    with pytest.warns(RuntimeWarning, match="playing at random.*no world was found"):
        assert choices(bot, load("kuhn_poker").start()) == {"pass", "bet"}


@pytest.mark.parametrize("bot", ["greedy", "search:60"])
def test_it_plays_with_manual_chance(bot):
    game = spec("""
        players: 1
        player: {points: 0}
        turn: ask me to small, big
        turn_limit: 2
        score: me.points
        actions: {small: me.points += roll_die(2), big: me.points += roll_die(20)}
    """)
    assert choices(bot, game.start(manual_chance=True)) == {"big"}


@pytest.mark.parametrize("name", mostly_slow("goofspiel", "hearts", "pig", "tic_tac_toe"))
def test_it_plays_every_game_and_a_seed_repeats_it(name):
    game = load(name)
    table = ["search:4", "greedy", "random", "random"][
        : min(max(2, game.players[0]), game.players[-1])
    ]
    assert play(game, table, 1, most=30)[1] == play(game, table, 1, most=30)[1]


def test_a_seed_gives_the_same_game_in_another_process():
    program = (
        "from tests.bots.tables import *\n"
        "print([a.key for a in play(load('goofspiel'), ['search:30'] * 2, 4)[1]])"
    )
    environment = os.environ | {"PYTHONHASHSEED": "99", "PYTHONPATH": os.pathsep.join(sys.path)}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert output.strip() == str([a.key for a in play(load("goofspiel"), ["search:30"] * 2, 4)[1]])


def test_threads_share_a_game():
    def moves(seed):
        return play(load("connect_four"), ["search:20"] * 2, seed, most=8)[1]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(moves, range(8))) == [moves(seed) for seed in range(8)]


def test_without_the_native_engine_it_says_so_and_plays_the_same(monkeypatch):
    def unavailable(stack_bytes):
        raise native.NativeUnavailable("no wasmtime")

    expected = play(load("tic_tac_toe"), ["search:30"] * 2, 2)[1]
    monkeypatch.setattr(native, "_engine", unavailable)
    with pytest.warns(RuntimeWarning, match="Python engine.*no wasmtime"):
        assert play(gamekit.load("tic_tac_toe"), ["search:30"] * 2, 2)[1] == expected


def test_a_time_budget_is_used_and_not_exceeded(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(search, "time", SimpleNamespace(perf_counter=lambda: next(ticks) / 1000))
    choice("search:0.1s", load("connect_four").start())
    assert 90 <= next(ticks) - 1 <= 100


def test_a_forced_move_takes_no_thought(monkeypatch):
    monkeypatch.delattr(bots.Decision, "determinize")
    assert choice("search:100s", load("monopoly_junior").start(seed=1)) == "roll"


def test_a_fault_that_hangs_on_imagined_luck_is_survived():
    game = spec("""
        player: {points: 0}
        turn: ask me to roll, rest
        actions:
          roll: me.points += 12 / (roll_die(12) - 1)
          rest: me.points += 1
        ends: {home: {when: me.points >= 6, winners: me}}
    """)
    assert choices("search:100", game.start(seed=1)) <= {"roll", "rest"}


WIDE = """
    players: 2
    player: {points: 0}
    turn: ask me to pick
    turn_limit: 4
    score: me.points
    actions:
      pick:
        choose: [a in 1 to 40, b in 1 to 25]
        do: me.points += (if a == 17 and b == 6 then 100 else (a + b) % 7)
"""


@pytest.mark.parametrize("bot", ["greedy", "search:10", "search"])
def test_it_finds_the_one_good_move_in_a_thousand(bot):
    assert choices(bot, spec(WIDE).start()) == {"pick 17 6"}


def test_in_a_game_of_a_thousand_turns_a_small_gain_is_not_drowned():
    game = spec("""
        players: 2
        player: {points: 0}
        turn: |
          ask me to gain, rest
          me.points += roll_die(4)
        turn_limit: 1000
        score: me.points
        actions: {gain: me.points += 4, rest: }
    """)
    assert choices("search:30", game.start()) == {"gain"}


def test_a_search_does_not_depend_on_the_searches_before_it():
    game = load("pig")
    first = play(game, ["search:5"] * 2, 3, most=40)[1]
    play(game, ["search:50"] * 2, 4, most=10)
    assert play(game, ["search:5"] * 2, 3, most=40)[1] == first


@pytest.mark.slow
def test_both_engines_search_alike_with_secrets_and_scores(monkeypatch):
    def unavailable(stack_bytes):
        raise native.NativeUnavailable("no wasmtime")

    table = ["search:3", "greedy"]
    expected = play(load("goofspiel"), table, 2, most=12)[1]
    monkeypatch.setattr(native, "_engine", unavailable)
    with pytest.warns(RuntimeWarning, match="Python engine"):
        assert play(gamekit.load("goofspiel"), table, 2, most=12)[1] == expected


def test_a_full_search_uses_what_the_rules_have_shown():
    game = spec("""
        players: 1
        table: {door: {min: 1, max: 6, seen_by: nobody}}
        setup: table.door = random(1 to 6)
        turn: |
          say "It is {table.door * 2}, halved"
          if (choose number in 1 to 6) == table.door:
            end found
          end lost
        ends: {found: {winners: me}, lost: {winners: none}}
    """)
    assert all(play(game, ["search"], seed)[0].winners for seed in range(6))


@pytest.mark.parametrize("bot", ["greedy", "search:5"])
def test_it_thinks_where_an_invariant_leaves_few_worlds(bot):
    game = spec("""
        cards: {deck: standard_52}
        zones:
          stock: {holds: deck, shuffled: true, seen_by: nobody}
          hand: {each: player, seen_by: owner}
        setup: move (c in deck where c.suit == spades) from stock to p1.hand
        turn_limit: 1
        turn: ask me to win, pass
        actions: {win: end won}
        ends: {won: {winners: me}}
        invariants: {only_spades: all(c.suit == spades for c in p1.hand)}
    """)
    assert choices(bot, game.start(seed=1)) == {"win"}


def test_a_long_search_stops_when_it_is_told_to():
    calls = itertools.count()

    def check():
        if next(calls) == 3:
            raise TimeoutError

    context = contextvars.copy_context()
    context.run(playouts.check_stop.set, check)
    with pytest.raises(TimeoutError):
        context.run(choice, "search:100s", load("connect_four").start())
