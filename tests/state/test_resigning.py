"""A player can leave at any moment, and the game ends or goes on without them."""

import json
import pickle
import random

import pytest

import gamekit
from gamekit import bots
from gamekit.runtime.interface import positions
from gamekit.testing import read_scenarios
from tests.state.small_games import GAMES, everything, named, played, small

RACE = """
gamekit: 1
players: {min: 1, max: 4}
player: {steps: 0}
turn: ask me to walk, run
actions:
  walk: me.steps += 1
  run: |
    let answer = ask left_of(me) to allow, trip
    if answer == allow: me.steps += 2
  allow:
  trip: me.steps -= 1
ends:
  arrived: {when: me.steps >= 4, winners: me}
"""


def race(more="", players=3, old="", new="", **details):
    return gamekit.loads(RACE.replace(old, new) + more).start(players, seed=1, **details)


def after(state, *moves):
    for move in moves:
        state.resign(move) if isinstance(move, int) else state.apply(move)
    return state


def moves_of(state):
    return [(move["player"], move["action"]) for move in json.loads(state.save())["moves"]]


def refused(call, *arguments, **keywords):
    with pytest.raises(gamekit.IllegalAction) as caught:
        call(*arguments, **keywords)
    return caught.value.code


@pytest.mark.parametrize("leaver", [0, 1])
def test_the_one_who_stays_wins_at_once_even_in_a_reaction(leaver):
    state = after(race(players=2, names=["Al", "Bo"]), "run", leaver)
    assert (state.end_reason, state.winners, state.waiting_for) == ("resigned", [1 - leaver], [])
    assert [str(each) for each in state.story(1 - leaver)[-3:]] == [
        f"{['Al', 'Bo'][leaver]} resigns",
        "The game is over: resignation",
        "You win",
    ]
    assert "You have resigned" in state.text(leaver)
    assert refused(state.resign, 1 - leaver) == "game-over"


def test_others_play_on_and_an_answer_on_its_way_still_counts():
    state = after(race(), "run")
    asked = state.decision_id
    state.resign(0)
    state.apply("allow", player=1, decision_id=asked)
    after(state, "walk", "run")
    # Player 0 has allowed that run, and walked.
    assert moves_of(state)[-2:] == [(0, "allow"), (0, "walk")]
    assert state.view(None)["resigned"] == [0]
    assert (refused(state.resign, 0), refused(state.resign, 3)) == (
        "has-resigned",
        "no-such-player",
    )
    assert after(state, 2).winners == [1]


@pytest.mark.parametrize(("score", "winners"), [("score: me.steps", [2]), ("", [1, 2])])
def test_nobody_wins_who_has_resigned(score, winners):
    state = after(race(score, given="p0.steps = 3\np2.steps = 1"), 0)
    assert (state.end_reason, state.winners, state.log(1)[-1].to) == ("arrived", winners, winners)


def test_a_team_plays_on_while_one_of_it_stays():
    state = after(race("teams: 2", 4, old="min: 1", new="min: 4"), 0, 1)
    assert not state.is_over
    assert after(state, 3).winners == [2]


def test_with_no_opponents_the_game_ends_when_all_have_left():
    together = after(race("teams: 1", 2), 0)
    assert not together.is_over
    for state in after(together, 1), after(race(players=1), 0):
        assert (state.end_reason, state.winners) == ("resigned", [])


def test_the_last_opponent_may_go_by_being_eliminated():
    state = after(race(old="me.steps -= 1", new="eliminate(me)"), 2, "run", "trip")
    assert (state.end_reason, state.winners) == ("resigned", [0])


LEAVING = """
resignation: |
  let heir = left_of(me) chooses p in players where p != me
  heir.steps += me.steps
  eliminate(me)
"""


def test_the_spec_says_what_follows_once_the_turn_is_over():
    state = after(race(LEAVING), "run", 0)
    assert state.waiting_for == [1] and state.view(None)["players"][0]["in_game"]
    after(state, "allow", "choose p2", "walk", "walk")
    assert [each["state"]["steps"] for each in state.view(None)["players"]] == [2, 1, 3]
    assert state.waiting_for == [1] and (0, "walk") not in moves_of(state)
    assert everything(gamekit.restore(state.save())) == everything(state)


def test_a_variant_can_add_it_and_an_old_rule_keeps_the_name():
    variant = "gamekit: 1\nextends: pig\nresignation: end given_up\nends: {given_up: {}}"
    state = after(gamekit.loads(variant).start(3), 2, "stop")
    assert state.end_reason == "given_up"
    old = race("rules: {resignation: me.steps += 3}", old="me.steps += 1", new="resignation()")
    assert after(old, 2, "walk").evaluate("[p0.steps, p2.steps]") == [3, 0]


def test_undo_takes_back_what_was_done_for_them_too():
    state = race()
    seen = [everything(state)[1:]]
    for move in "walk", 2, "run", 0:
        seen.append(everything(after(state, move))[1:])
    assert state.is_over and refused(state.undo, player=1) == "not-your-move"
    for player in 0, 1, 2, 0:
        seen.pop()
        state.undo(player=player)
        assert everything(state)[1:] == seen[-1]
    assert after(state, "walk", "walk").waiting_for == [2]


def test_a_roll_by_one_who_has_resigned_cannot_be_taken_back():
    rolls = "'if me == p1: me.steps += roll_die(2)'"
    state = after(race(old="me.steps += 1", new=rolls), 1, "walk")
    assert refused(state.undo, player=0) == "undo-reveals"


ASKING = """
    turn: ask me to request, pass
    actions:
      request: |
        if any(c in left_of(me).hand where c.number > 6): say "Yes"
        else: say "No"
    """


@pytest.mark.parametrize(("move", "reveals"), [("request", True), ("pass", False)])
def test_their_move_does_not_hide_what_the_one_before_it_told(move, reveals):
    state = after(small(ASKING).start(seed=1), 1, move)
    assert (state.to_move, state.undo_reveals) == (2, reveals)


def test_worlds_follow_what_the_spec_does_with_their_cards():
    leaving = "    resignation: |\n      move all from me.hand to down\n      eliminate(me)"
    state = after(small(ASKING.rstrip(" ") + leaving).start(seed=1), 1, "request", "pass")
    hidden = set()
    for seed in range(8):
        world = state.determinize(0, seed=seed)
        assert (world.view(0), world.log(0)) == (state.view(0), state.log(0))
        hidden.add(tuple(world.evaluate("down")))
        assert after(world, "pass").to_move == 2
    assert len(hidden) > 4 and {len(each) for each in hidden} == {2}


def test_a_default_that_changes_nothing_does_not_hold_the_game_up():
    dither = "turn: |\n  while true:\n    let a = ask me to pass, walk\n    if a == walk: break"
    assert after(race(old="turn: ask me to walk, run", new=dither), 0).waiting_for == [1]


def test_they_can_no_longer_interrupt():
    state = race(old="  allow:\n", new="  allow:\n  jeer: {any_time: true}\n")
    assert after(state, 2).may_interrupt == [0, 1] and state.legal_actions(2) == []
    assert refused(state.apply, "jeer", player=2) == "not-your-turn"


def test_a_fault_in_their_move_changes_nothing_and_can_be_reproduced():
    state = race(old="me.steps += 1", new="me.steps += 1 / me.steps")
    before = everything(state)
    with pytest.raises(gamekit.RuleError) as caught:
        state.resign(0)
    assert everything(state) == before
    with pytest.raises(gamekit.RuleError):
        gamekit.restore(json.dumps(caught.value.reproduction))


def test_a_save_that_stops_at_their_move_goes_on():
    save = json.loads(after(race(), 0).save())
    del save["check"], save["moves"][1:]
    assert gamekit.restore(json.dumps(save)).waiting_for == [1]


def test_a_scenario_can_resign(tmp_path):
    (tmp_path / "race.yaml").write_text(RACE + LEAVING, "utf-8")
    steps = "{resign: p2}, walk, choose p0, {expect: not p2.in_game}, {resign: p0, ends: resigned}"
    path = tmp_path / "race.test.yaml"
    path.write_text(f"gamekit: 1\ngame: race.yaml\nplayers: 3\nscenarios: {{left: [{steps}]}}")
    read_scenarios(path)[0].run()
    path.write_text(path.read_text().replace("{resign: p0, ends", "{resign: p2, ends"))
    with pytest.raises(AssertionError, match="has resigned already"):
        read_scenarios(path)[0].run()


def test_in_crazy_eights_they_play_rather_than_draw_the_stock():
    state = played(after(named("crazy_eights").start(3, seed=2), 0), random.Random(1), 40)
    own = [key.split()[0] for player, key in moves_of(state) if player == 0]
    assert own.count("play") >= 3 and state.evaluate("count(p0.hand)") < 12


def leave_one_by_one(name, seed, moves):
    game, luck = named(name), random.Random(seed)
    state = game.start(min(game.players[-1], 4), seed=seed, manual_chance=seed % 3 == 2)
    staying = list(range(state.num_players))
    told = []
    while not played(state, luck, luck.randrange(moves)).is_over:
        gone = staying.pop(luck.randrange(len(staying)))
        state.resign(gone)
        told += state.story(None, len(told))
        assert set(state.waiting_for) <= set(staying)
        if state.waiting_for:
            player = state.waiting_for[0]
            assert state.determinize(player, seed=1).view(player) == state.view(player)
            bot = bots.create("search:4" if seed else "random", game, player=player, seed=1)
            state.apply(bots.decide(bot, state, player), player=player)
    assert set(state.winners) <= set(staying)
    assert state.determinize(0, seed=1).view(0) == state.view(0)
    assert told == state.story(None)[: len(told)] and state.text(0)
    assert everything(pickle.loads(pickle.dumps(state))) == everything(state)
    assert list(positions(state))[-1][2].view(0) == state.view(0)


@pytest.mark.parametrize("name", ["free_parking", "goofspiel"])
def test_players_leave_a_shipped_game(name):
    leave_one_by_one(name, 0, 12)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*GAMES, "partners", "last_one_standing", "claim_allowance"])
def test_players_leave_any_shipped_game_at_any_moment(name):
    for seed in (1, 2):
        leave_one_by_one(name, seed, 25)
