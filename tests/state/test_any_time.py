"""Actions that nobody is asked for, and the move that is made for a player who times out."""

import functools
import random

import pytest

import gamekit
from gamekit import bots
from gamekit.bots.turns import next_move
from gamekit.runtime.bulk import Bulk, Runner, game_seed
from gamekit.testing import verify

SPEC = """
gamekit: 1
players: 3
turn_limit: 9
options: {question: 1}
table: {pot: 2}
player: {coins: 0}
cards: {deck: {thief: {count: 5}, shield: {count: 2}, dud: {count: 2}}}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
  pile: {seen_by: everyone}
setup: |
  move [thief, dud, dud] from stock to p0.hand
  move [thief, thief] from stock to p1.hand
  move [thief, shield] from stock to p2.hand
turn: |
  if question == 1:
    ask me to take, pass
  elif question == 2:
    ask [p0, p1] to take, earn
  else:
    let spent = choose 2 cards in me.hand
    move spent from me.hand to pile
actions:
  take: {when: table.pot > 0, do: me.coins += 1}
  earn: table.pot += 1
  steal:
    any_time: true
    when: thief in me.hand and table.pot > 0
    do: |
      move thief from me.hand to pile
      table.pot -= 1
      if me == p2 and (ask p0 to earn, pass) == pass:
        me.coins += 5
  give:
    any_time: true
    choose: 1 to 2 cards in me.hand where cards == shield
    do: |
      move cards from me.hand to active_player.hand
      end turn
ends:
  rich: {when: any(p in players where p.coins >= 5), winners: leaders(p in players by p.coins)}
strategies:
  greedy_thief: {steal: 1, give: -1}
"""


@functools.cache
def game(question=1):
    return gamekit.loads(SPEC, options={"question": question})


def keys(state, player=None):
    return [action.key for action in state.legal_actions(player)]


def test_nobody_is_asked_and_the_decision_is_listed_afresh():
    state = game().start(seed=0)
    assert (state.waiting_for, state.may_interrupt) == ([0], [0, 1, 2])
    assert [keys(state, p) for p in range(3)] == [
        ["take", "pass", "steal"],
        ["steal"],
        ["steal", "give"],
    ]
    state.apply("steal", player=1)
    state.apply("steal")
    assert (state.turn, keys(state), state.may_interrupt) == (1, ["pass"], [2])
    assert [(e.who, e.what) for e in state.log(2) if e.kind == "action"] == [
        (1, "steal"),
        (0, "steal"),
    ]


def test_an_interruption_can_ask_be_interrupted_be_saved_and_end_the_game():
    state = game().start(seed=0)
    state.apply("steal", player=2)
    assert (keys(state), keys(state, 2)) == (["earn", "pass", "steal"], [])
    state.apply("steal", player=1)
    again = gamekit.restore(state.save())
    again.apply("earn")
    assert (keys(again), again.turn) == (["take", "pass", "steal"], 1)
    state.apply("pass")
    assert (state.winners, state.may_interrupt, keys(state, 1)) == ([2], [], [])
    state.undo()
    state.undo()
    assert keys(state, 1) == ["steal"]


def test_two_that_arrive_together_are_taken_in_order():
    state = game().start(seed=0)
    sent = state.decision_id
    state.apply("steal", player=1, decision_id=sent)
    for key, player in [("steal", 1), ("take", 0)]:
        with pytest.raises(gamekit.IllegalAction, match="not the one being waited for"):
            state.apply(key, player=player, decision_id=sent)
    state.apply("steal", player=0, decision_id=sent)
    with pytest.raises(gamekit.IllegalAction, match=r"not legal now: it needs .*table.pot > 0"):
        state.apply("steal", player=2, decision_id=sent)
    with pytest.raises(gamekit.IllegalAction, match="not being waited for"):
        state.apply("take", player=1)


def test_one_in_steps_is_unseen_until_whole_and_may_end_the_turn():
    state = game().start(seed=0)
    before = state.view(0), state.decision_id
    state.apply("give", player=2)
    assert (keys(state, 2), state.view(2)["draft"]["action"]) == (["choose shield"], "give")
    assert (state.view(0), state.decision_id) == before
    state.apply("choose shield", player=2)
    state.apply("done", player=2)
    assert (state.turn, keys(state, 0), keys(state, 2)) == (2, ["steal", "give"], ["steal"])


@pytest.mark.parametrize("thief", [1, 2])
def test_answers_given_unseen_are_asked_for_again(thief):
    state = game(2).start(seed=0)
    state.apply("take", player=0)
    state.apply("steal", player=thief)
    if thief == 2:
        state.apply("earn")
    assert state.waiting_for == [0, 1]
    told = [(e.kind, e.who) for e in state.log(0) if e.kind in ("action", "commit")]
    assert told[:2] == [("commit", 0), ("action", thief)]


def test_a_pick_that_an_interruption_takes_away_is_made_again():
    state = game(3).start(seed=0)
    for key in ("choose thief", "steal", "choose dud", "choose dud"):
        state.apply(key)
    assert state.view(0)["table"]["zones"]["pile"]["cards"] == ["thief", "dud", "dud"]


def test_a_bot_that_is_not_asked_may_pass_and_interrupts_once():
    state, thief = game().start(seed=0), bots.create("greedy_thief", game(), player=1, seed=0)
    state.apply(bots.decide(thief, state, 1), player=1)
    assert keys(state, 1) == ["steal"]
    saved, declined = state.save(), bots.decide(thief, state, 1)
    state.apply(declined, player=1)
    assert (declined.key, state.save()) == ("pass", saved)


@pytest.mark.parametrize("question", [1, 2, 3])
def test_bots_interrupt_alike_in_bulk_and_step_by_step(question):
    names, aside = ["random", "greedy_thief", "random"], 0
    runner = Runner(Bulk(game(question)._program, names, "native"))
    rows = next(runner.play(1, 0, 10))
    for index in range(10):
        seed, moves = game_seed(1, index), 0
        state = game(question).start(seed=seed)
        seated = {p: bots.create(n, state.game, player=p, seed=seed) for p, n in enumerate(names)}
        while not state.is_over:
            player, action = next_move(seated, state)
            aside, moves = aside + (player not in state.waiting_for), moves + 1
            state.apply(action, player=player)
        assert (state.turn, moves) == (
            rows.columns["turns"][index],
            rows.columns["decisions"][index],
        )
    assert aside > 10


def test_bots_get_on_with_a_game_in_which_they_could_interrupt_for_ever():
    chatty = gamekit.loads("""
gamekit: 1
players: 4
turn_limit: 5
turn: ask me to pass
actions:
  chat: {any_time: true, choose: [p in opponents, n in 1 to 90], do: ask p to pass}
""")
    result = gamekit.simulate(chatty, 20, players=4, seed=1, jobs=1)
    assert result["faults"] == [] and result["decisions"]["mean"] <= 5 * (1 + 4 * 2)


@pytest.mark.parametrize("bot", ["greedy", "search:30"])
def test_bots_that_look_ahead_can_weigh_an_interruption(bot):
    state = game().start(seed=0)
    action = bots.decide(bots.create(bot, game(), player=2, seed=0), state, 2)
    assert action.key in ("steal", "give", "pass")


@pytest.mark.parametrize("question", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_verify_passes(question, tmp_path):
    (tmp_path / "game.yaml").write_text(SPEC)
    found = verify(tmp_path / "game.yaml", options={"question": question}, games=4)
    assert found.failure is None, found.failure


def test_one_that_hangs_on_what_its_player_cannot_see_is_warned_of():
    spec = SPEC.replace("when: thief in me.hand", "when: shield not in active_player.hand")
    assert (game().warnings, gamekit.loads(spec).warnings[0].code) == ((), "telling-choice")


def test_verify_finds_it_for_a_player_who_is_not_asked(tmp_path):
    (tmp_path / "game.yaml").write_text("""
gamekit: 1
player: {guess: {min: 1, max: 2, seen_by: owner}}
turn: |
  me.guess = roll_die(2)
  ask me to pass
actions:
  jeer: {any_time: true, when: me != active_player and active_player.guess == 1}
""")
    assert "whether `jeer` is offered" in str(verify(tmp_path / "game.yaml", games=1).failure)


def test_the_rule_sheet_says_when():
    assert "- Steal (at any time)" in game().rules_text()


# --- Defaults


@pytest.mark.parametrize(
    ("house_rule", "wanted"), [("toy_swap", "refuse"), ("auctions", "drop_out")]
)
def test_a_timeout_neither_accepts_nor_bids(house_rule, wanted):
    state = gamekit.load("monopoly_junior", house_rules=[house_rule]).start(seed=1)
    luck = random.Random(1)
    while wanted not in keys(state):
        state.apply(luck.choice(keys(state)))
    assert state.default_action().key == wanted


@pytest.mark.parametrize(
    ("offered", "wanted"),
    [("bid, fold, pass", "fold"), ("bid, pass", "pass"), ("bid", "bid 5000 none")],
)
def test_the_declared_default_comes_first_and_a_draft_is_never_finished(offered, wanted):
    state = gamekit.loads(f"""
gamekit: 1
table: {{pot: 0}}
turn: ask me to {offered}
actions:
  bid: {{choose: [n in 5000 to 150000, 0 to 2 rivals in players], do: table.pot = n}}
  fold: {{default: true, do: eliminate(me)}}
""").start(2)
    state.apply("bid 9000")
    assert state.default_action().key == wanted
    state.apply(state.default_action())
    assert state.turn == 2 and state.view(0)["table"]["state"]["pot"] in (0, 5000)
