"""Scenes, as data."""

import json
import random

import pytest

import gamekit
from gamekit.present.scene import Scenes

GAMES = [each.name for each in gamekit.shipped() if each.extends is None]


def events_of(state, player):
    return [event.to_json() for event in state.log(player)]


def scene_of(state, player):
    actions = state.legal_actions(player) if player in state.waiting_for else ()
    scenes = Scenes(state.game.describe())
    return scenes.scene(state.view(player), actions, events_of(state, player))


def played(name, *moves, **start):
    state = gamekit.load(name).start(**start)
    for move in moves:
        state.apply(move)
    return state


def drawn_targets(looks, scene):
    places = scene["places"]
    zones = scene["table"]["zones"] + [zone for place in places for zone in place["zones"]]
    if looks["board"] and looks["board"]["style"] == "piles":
        zones += [zone for space in scene["spaces"].values() for zone in space["zones"]]
    drawing = looks["board"] and looks["board"]["drawing"]
    placed = drawing["shapes"] if drawing else [k for k, s in looks["spaces"].items() if s["at"]]
    return {
        *(f"card {zone['id']} {card}" for zone in zones for card in zone["cards"]),
        *(f"card {zone['id']} {place['key']}" for zone in zones for place in zone["places"]),
        *(f"space {key}" for key in placed),
        *(f"piece {piece['key']}" for place in places for piece in place["pieces"]),
        *(f"player {place['player']}" for place in places),
        *(f"row {row['key']}" for row in looks["sheet"]),
    }


@pytest.mark.parametrize("name", GAMES)
def test_every_move_is_a_button_or_a_thing_on_the_table(name):
    state, chooser = gamekit.load(name).start(seed=3), random.Random(3)
    scenes = Scenes(state.game.describe())
    assert json.loads(json.dumps(scenes.looks)) == scenes.looks
    for _ in range(60):
        player = state.waiting_for[0]
        actions = state.legal_actions(player)
        scene = scenes.scene(state.view(player), actions, events_of(state, player))
        assert json.loads(json.dumps(scene)) == scene
        targets, groups = scene["question"]["targets"], scene["question"]["groups"]
        assert targets.keys() <= drawn_targets(scenes.looks, scene)
        ways = [*targets.values(), *(group["buttons"] for group in groups)]
        assert {n for moves in ways for n in moves} == set(range(len(actions)))
        state.apply(chooser.choice(actions), player=player)
        if state.is_over:
            break


@pytest.mark.parametrize("name", ["monopoly_junior", "ludo", "free_parking", "connect_four"])
def test_effects_lead_from_one_scene_to_the_next(name):
    def facts(scene):
        holders = [scene["table"], *scene["places"], *scene["spaces"].values()]
        counters = (c for each in holders for c in each["counters"] if c["kind"] != "place")
        return (
            {each["id"]: each["text"] for each in counters if not each["is_empty"]}
            | {zone["id"]: zone["count"] for each in holders for zone in each["zones"]}
            | {mover["id"]: mover["at"] for mover in scene["movers"]}
        )

    state, chooser = gamekit.load(name).start(seed=5), random.Random(5)
    scenes, checked = Scenes(state.game.describe()), 0
    while checked < 50 and not state.is_over:
        known, start = facts(scenes.scene(state.view(None))), len(state.log(None))
        state.apply(chooser.choice(state.legal_actions()))
        events = events_of(state, None)
        for effect in scenes.effects(events, start):
            if effect["kind"] == "walk":
                known[effect["mover"]] = effect["path"][-1]
            elif effect["kind"] == "count":
                known[effect["counter"]["id"]] = effect["counter"]["text"]
                if effect["counter"]["is_empty"]:
                    del known[effect["counter"]["id"]]
            elif effect["kind"] == "carry":
                known[effect["source"]["id"]] -= effect["count"]
                known[effect["destination"]["id"]] += effect["count"]
        if not any(event["kind"].startswith("swap") for event in events[start:]):
            checked += 1
            assert known == facts(scenes.scene(state.view(None)))
    assert checked > 6


def test_a_mover_steps_on_each_space_that_the_die_counts():
    state = played("monopoly_junior", seed=1)
    start = len(state.log(None))
    state.apply("roll")
    scenes = Scenes(state.game.describe())
    roll, walk, *_ = scenes.effects(events_of(state, None), start)
    (die,) = roll["roll"]["dice"]
    assert walk["path"] == list(scenes.looks["spaces"])[1 : die["face"] + 1]


def test_the_line_that_won_is_found():
    state = played("connect_four", *(f"drop {column}" for column in "12233434464"))
    result = scene_of(state, 1)["result"]
    assert sorted(result["line"]) == [f"slot_{n}_{n}" for n in (1, 2, 3, 4)]
    assert (result["headline"], result["reason"]) == ("Red wins", "four in a line")
    assert [(each["player"], each["rank"]) for each in result["standings"]] == [(0, 1), (1, 2)]


def test_a_draw_has_no_line():
    squares = ("1_1", "1_2", "1_3", "2_2", "2_1", "2_3", "3_2", "3_1", "3_3")
    result = scene_of(played("tic_tac_toe", *(f"mark square_{at}" for at in squares)), 0)["result"]
    assert (result["headline"], result["line"]) == ("Nobody wins", [])


def test_cards_that_were_passed_on_are_remembered():
    state = next(
        each
        for each in (played("hearts", seed=seed) for seed in range(9))
        if each.view(0)["prompt"]
    )
    given = []
    for _ in range(12):
        action = state.legal_actions()[0]
        given += action.choices * (state.to_move == 0)
        state.apply(action)
    hands = [place["zones"][0] for place in scene_of(state, 0)["places"]]
    (remembered,) = [hand for hand in hands if hand["is_remembered"]]
    assert sorted(remembered["cards"]) == sorted(given) and remembered["count"] == 13
    assert not hands[0]["is_face_down"] and len(hands[0]["cards"]) == 13
