"""A bot's choice depends on nothing that its player cannot know."""

import pytest

from gamekit import bots
from tests.bots.tables import choice, choices, load, mostly_slow, play, position, spec

THINKERS = ["greedy", "search:12"]
GUESSING = """
    players: 2
    player: {points: 0, side: {min: 0, max: 1, seen_by: owner}}
    turn: |
      ask players to call
      if all(p.side == me.side for p in players):
        end matched
      end missed
    actions:
      call: {choose: side in 0 to 1, do: me.side = side}
    ends:
      matched: {winners: last(players)}
      missed: {winners: first(players)}
"""
ROLLING = """
    players: 1
    turn: |
      let guess = choose number in 1 to 6
      if roll_die(6) == guess:
        end hit
      end missed
    ends:
      hit: {winners: me}
      missed: {winners: none}
"""


@pytest.mark.parametrize("name", mostly_slow("crazy_eights", "goofspiel", "hearts", "liars_dice"))
def test_the_choice_is_the_same_whatever_the_secrets_are(name):
    game = load(name)
    for moves in (1, 6, 15):
        state, _ = play(game, ["random"] * game.players[0], seed=moves, most=moves)
        if state.is_over:
            continue
        other = state.determinize(state.to_move, seed=moves)
        for bot in [*THINKERS, *game.describe()["strategies"]]:
            assert choice(bot, other) == choice(bot, state), bot


@pytest.mark.parametrize("bot", THINKERS)
def test_a_sealed_answer_is_not_seen(bot):
    heads, tails = (position(spec(GUESSING), f"call {side}") for side in (0, 1))
    for seed in range(8):
        assert choice(bot, heads, seed=seed) == choice(bot, tails, seed=seed)
    assert choices(bot, heads) == {"call 0", "call 1"}


@pytest.mark.parametrize("bot", THINKERS)
def test_the_games_own_seed_does_not_foretell_the_dice(bot):
    hits = sum(bool(play(spec(ROLLING), [bot], seed)[0].winners) for seed in range(120))
    assert 8 <= hits <= 34


@pytest.mark.parametrize("bot", THINKERS)
def test_thinking_leaves_the_game_as_it_was(bot):
    state = load("crazy_eights").start(seed=2)
    before = state.copy()
    bots.decide(bots.create(bot, state.game, player=state.to_move), state)
    assert state._cells == before._cells
    assert state.save() == before.save()
