import pickle
import random

import numpy as np
import pytest

import gamekit
from gamekit.adapters.batch import Batch
from gamekit.adapters.pettingzoo import Env
from gamekit.backends import native
from gamekit.runtime import stepping
from tests.bots.tables import GAMES, load, spec
from tests.lang.generating import program

# Those that change what a player sees, or when they may act.
VARIANTS = ["peek", "partners", "jump_in", "claim_allowance"]
QUICK = ("goofspiel", "liars_dice", "tic_tac_toe")


def any_legal(mask, luck):
    return (mask * (1 + luck.random(mask.shape))).argmax(axis=1)


def play_alike(game, steps, players=None, size=2, engine="native"):
    """On a State and on the other engine. Gives every step."""
    batches = [Batch(game, size, players, seed=1, engine=each) for each in (engine, "python")]
    luck, found = np.random.default_rng(1), [[each.reset() for each in batches]]
    for n in range(steps):
        ours, reference = found[-1]
        for name, part in batches[0].observation_parts.items():
            assert np.array_equal(ours.observation[:, part], reference.observation[:, part]), (
                n,
                name,
            )
        assert all(map(np.array_equal, ours[1:6], reference[1:6])), n
        assert {n: str(e) for n, e in ours.faults.items()} == {
            n: str(e) for n, e in reference.faults.items()
        }
        ids = any_legal(ours.mask, luck)
        found.append([each.step(ids) for each in batches])
    return [ours for ours, _ in found]


@pytest.mark.parametrize(
    "name",
    [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in [*GAMES, *VARIANTS]],
)
def test_a_shipped_game_is_observed_as_a_state_observes_it(name):
    game = load(name)
    play_alike(game, 30 if name in QUICK else 50, game.players[-1], engine="auto")


SECRETS = """
    players: 3
    turn_limit: 30
    cards: {{deck: {{card: {{numbered: {kinds}, count: {copies}}}}}}}
    zones:
      stock: {{holds: deck, shuffled: true, seen_by: nobody, refill_from: pile}}
      stack: {{ordered: true, seen_by: nobody}}
      pile: {{ordered: true, seen_by: everyone}}
      hand: {{each: seat, seen_by: owner}}
      row: {{each: player, ordered: true, seen_by: owner}}
    spaces: {{box: {{numbered: 2, state: {{prize: {{min: 0, max: 3, seen_by: nobody}}}}}}}}
    player: {{code: {{min: 0, max: 300, seen_by: owner}}}}
    setup: move 2 cards from stock to each hand
    turn: |
      repeat 2:
        ask me to {actions}
    actions:
      draw: move 1 card from stock to me.hand
      take: move 1 card from pile to me.hand
      lay: {{choose: card in me.hand, do: move card from me.hand to pile}}
      line: {{choose: card in me.hand, do: move card from me.hand to me.row}}
      give: {{choose: card in me.hand, do: move card from me.hand to next_player.hand}}
      pick: {{choose: card in next_player.row, do: move card from next_player.row to me.hand}}
      steal: move 1 card from next_player.hand to me.hand
      bury: move 1 card from me.row under stack
      cover: move 1 card from pile to stack
      put_back: move 1 card from me.row to stock
      dig: move 1 card from stack to me.hand
      dump: move all from me.hand to stack
      gather: move all from stack to me.row
      shove: move all from pile under stack
      mix: shuffle(stock)
      peek: reveal(stack, me)
      flash: reveal(next_player.hand, me)
      turn_up: reveal(stock.top)
      show_one: reveal(first(me.row), next_player)
      trade: swap(me.hand, next_player.hand)
      change: swap_seats(me, next_player)
      pass_on: rotate(hand, 2)
      open: reveal(box_1.prize, me)
      fill: box_1.prize = roll_die(3)
      hide: me.code = roll_die(300)
      tell: reveal(me.code, next_player)
"""
DEEDS = [line.split(":")[0].strip() for line in SECRETS.split("actions:")[1].strip().splitlines()]


@pytest.mark.parametrize(
    "seeds", [range(2), pytest.param(range(2, 10), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_players_remember_what_they_do_on_a_state(seeds):
    for seed in seeds:
        deeds = random.Random(seed).sample(DEEDS[1:], 12) if seed > 1 else DEEDS[1:]
        kinds, copies = [(16, 1), (4, 4)][seed % 2]
        game = spec(SECRETS.format(kinds=kinds, copies=copies, actions=", ".join(["draw", *deeds])))
        play_alike(game, 100)


@pytest.mark.slow
def test_generated_programs_play_alike():
    for seed in range(3):
        game = gamekit.loads(program(random.Random(seed)))
        try:
            Batch(game, 2, seed=1, engine="python").reset()
        except gamekit.GamekitError:
            continue
        play_alike(game, 25, engine="auto")


def test_a_move_in_steps_is_observed_as_it_is_built():
    game = spec("""
        players: 2
        cards: {deck: {card: {numbered: 9}}}
        zones:
          stock: {holds: deck, shuffled: true, seen_by: nobody}
          hand: {each: player, seen_by: owner}
        player: {points: 0}
        setup: move 4 cards from stock to each hand
        turn: ask me to show, bid
        actions:
          show: {choose: 1 to 3 cards in me.hand, do: me.points += count(cards)}
          bid: {in_steps: true, choose: amount in -20 to 400, do: me.points += amount}
    """)
    amounts = Batch(game, 1).observation_parts["draft.amount"]
    assert any(step.observation[:, amounts][:, 0].any() for step in play_alike(game, 20))


def test_it_gives_what_the_pettingzoo_environment_gives():
    batch, env, luck = (
        Batch(load("kuhn_poker"), 3, seed=4),
        Env(load("kuhn_poker")),
        np.random.default_rng(0),
    )
    step = batch.reset()
    env.reset(seed=int(batch.seeds[1]))
    while not step.terminated[1]:
        seen = env.last()[0]
        assert env.agent_selection == f"player_{step.player[1]}"
        assert np.array_equal(seen["observation"], step.observation[1])
        assert np.array_equal(seen["action_mask"], batch.mask[1])
        assert batch.state(1).save() == env.game_state.save()
        ids = any_legal(step.mask, luck)
        step = batch.step(ids)
        env.step(ids[1])
    assert step.rewards[1].tolist() == list(env.rewards.values()) != [0, 0]
    assert batch.state(1).turn == 1


FAULTY = """
    players: 2
    player: {points: 0}
    setup: me.points = 6 / (roll_die(12) - 1)
    turn: ask me to wait, fail
    turn_limit: 3
    actions: {wait: me.points += 1, fail: me.points = 1 / (me.points - me.points)}
"""


@pytest.mark.parametrize("engine", ["native", "python"])
def test_a_fault_ends_one_game_and_comes_with_its_reproduction(engine):
    batch = Batch(spec(FAULTY), 40, seed=1, engine=engine)
    assert 0 < len(batch.reset().faults) < 15
    batch.step([0] * 40)
    seeds = batch.seeds
    step = batch.step([0, 0, 1] + [0] * 37)
    assert step.truncated.nonzero()[0].tolist() == [2] == list(step.faults)
    assert (batch.seeds != seeds).nonzero()[0].tolist() == [2]
    error = step.faults[2]
    assert "me.points - me.points" in str(error)
    assert error.reproduction["seed"] == str(seeds[2])
    assert [move["action"] for move in error.reproduction["moves"]] == ["wait", "fail"]
    assert batch.step([0] * 40).truncated.sum() == 39


def test_rules_wait_deep_in_recursion_until_there_is_no_room(monkeypatch):
    rules = """
        players: 1
        player: {points: 0}
        turn: deeper(12, 1 to 30)
        rules:
          deeper(n, numbers held): |
            ask me to go
            if n > 0:
              deeper(n - 1, held)
            me.points += sum(held) + n
        actions: {go: }
    """
    assert not any(step.faults for step in play_alike(spec(rules), 30))
    monkeypatch.setattr(stepping, "_FEWEST_FRAME_WORDS", 100)
    monkeypatch.setattr(stepping, "_ALL_FRAME_WORDS", 100)
    batch = Batch(spec(rules), 3)
    batch.reset()
    faults = [fault for _ in range(5) for fault in batch.step([0] * 3).faults.values()]
    assert len(faults) == 3
    assert "smaller batch" in str(faults[0])


def test_faults_are_the_same_on_both_engines():
    assert sum(len(step.faults) for step in play_alike(spec(FAULTY), 10, size=8)) > 20


@pytest.mark.parametrize(
    ("ids", "reason"),
    [
        ([1, 1], r"shape \(3,\), not \(2,\)"),
        ([[1], [1], [1]], r"not \(3, 1\)"),
        ([1, [1], 1], "make no array"),
        ([1.0, 1.0, 1.0], "whole numbers, not float64"),
        (None, r"not \(\)"),
        ([1, 9, 1], "0 to 8, and game 1 was given 9"),
        ([1, 1, -1], "game 2 was given -1"),
        (
            [1, 4, 4],
            r"action 4 \(`mark square_2_2`\) is not legal in game 1, nor are those of 1 more",
        ),
    ],
)
def test_a_wrong_step_is_explained_and_changes_nothing(ids, reason):
    batch = Batch(load("tic_tac_toe"), 3)
    batch.reset()
    batch.step([4, 4, 4]).mask[:] = True
    with pytest.raises(gamekit.IllegalAction, match=reason):
        batch.step(ids)
    assert batch.step([0, 0, 0]).mask.sum() == 21


def test_wrong_calls_are_explained():
    game = load("tic_tac_toe")
    never_asks = spec(
        "turn_limit: 1\nturn: |\n  if turn_number == 2:\n    ask me to go\nactions: {go: }"
    )
    for call, reason in [
        (lambda: Batch("tic_tac_toe", 1), r"gamekit\.load"),
        (lambda: Batch(game, 0), "`size` must be"),
        (lambda: Batch(game, 10**9), "`size` must be"),
        (lambda: Batch(game, 1, 3), "for 2 players"),
        (lambda: Batch(game, 1, engine="gpu"), "the engine is"),
        (lambda: Batch(game, 1).step([0]), "reset"),
        (lambda: Batch(game, 1).state(1), "numbered 0 to 0"),
        (lambda: Batch(never_asks, 1).reset(), "without asking anyone"),
    ]:
        with pytest.raises(gamekit.GamekitError, match=reason):
            call()


def test_a_seed_fixes_every_game_and_a_pickle_goes_on_alike():
    first, second = (Batch(load("kuhn_poker"), 4, seed=seed) for seed in (5, 6))
    luck = np.random.default_rng(0)
    assert not np.array_equal(first.reset().observation, second.reset().observation)
    assert np.array_equal(first.observation, second.reset(seed=5).observation)
    for n in range(200):
        if n == 150:
            second = pickle.loads(pickle.dumps(second))
        ids = any_legal(first.mask, luck)
        assert all(map(np.array_equal, first.step(ids)[:6], second.step(ids)[:6]))


def test_the_moves_of_finished_games_are_let_go():
    batch, luck = Batch(load("tic_tac_toe"), 3), np.random.default_rng(0)
    batch.reset()
    for _ in range(500):
        batch.step(any_legal(batch.mask, luck))
    assert len(batch._games._moves) < 80
    assert [a.id for a in batch.state(2).legal_actions()] == batch.mask[2].nonzero()[0].tolist()


def test_without_the_native_engine_it_plays_on_states(monkeypatch):
    def unavailable(stack_bytes):
        raise native.NativeUnavailable("no wasmtime")

    monkeypatch.setattr(native, "_engine", unavailable)
    game = gamekit.load("pig")
    assert Batch(game, 2).engine == "python"
    with pytest.raises(gamekit.GamekitError, match="no wasmtime"):
        Batch(game, 2, engine="native")
