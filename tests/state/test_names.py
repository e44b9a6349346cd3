"""A host names the players of each game."""

import json
import pickle
import random
import re

import pytest

import gamekit
from gamekit.runtime import compiled
from tests.state.small_games import GAMES, everything, named, play, played

AWKWARD = ["zed {0} {who} 100%", "[is|are] <b>quin's</b>"]
GIFTS = """
gamekit: 1
players: {min: 3, max: 3, names: [Amber, Basil, Coral]}
pieces: {pawn: {each: player, count: 1, state: {steps: 0}}}
player: {coins: 0}
turn: ask me to give saying "Whom does {me} favour?"
actions:
  give:
    name: Give {who} the steps of {p}
    choose: [who in players, p in pawns]
    do: |
      who.coins += 1
      p.steps += 1
      say "{players} saw {p}"
"""


def words(state):
    for player in range(state.num_players):
        yield from (state.text(player), state.view(player)["prompt"] or "")
        yield from map(str, (*state.log(player), *state.story(player)))
        yield from map(str, state.legal_actions(player))


def test_names_are_used_everywhere_and_stay_text():
    state = gamekit.loads(GIFTS).start(names=[*AWKWARD, None], seed=1)
    zed, quin = AWKWARD
    gift = next(each for each in state.legal_actions() if each.key == "give p0 p1_pawn_1")
    assert str(gift) == f"Give {zed} the steps of {quin}'s pawn 1"
    assert state.view(0)["prompt"] == f"Whom does {zed} favour?"
    state.apply(gift)
    assert [each["name"] for each in state.view(None)["players"]] == [zed, quin, "Coral"]
    assert f"{zed}'s coins: 1 (+1)" in map(str, state.log(2))
    assert f"{zed}, {quin} and Coral saw {quin}'s pawn 1" in map(str, state.story(None))
    assert re.findall("Amber|Basil|Zed", "\n".join(words(state))) == []


@pytest.mark.parametrize("name", ["free_parking", "ludo"])
def test_names_change_words_and_nothing_else(name):
    game = named(name)
    plain = played(game.start(seed=1), random.Random(1), 12)
    names = [f"Person{n}" for n in range(plain.num_players)]
    state = played(game.start(names=names, seed=1), random.Random(1), 12)
    assert json.loads(state.save())["moves"] == json.loads(plain.save())["moves"]
    told = "\n".join(map(str, (*state.log(0), *state.story(0), *state.legal_actions())))
    for person, each in zip(names, plain.view(0)["players"], strict=True):
        told = told.replace(person, each["name"])
    assert told == "\n".join(map(str, (*plain.log(0), *plain.story(0), *plain.legal_actions())))
    headings = [str(event) for event in state.log(0) if event.kind == "turn"]
    assert all("Person" in each for each in headings)


def test_names_cost_no_compiling_and_tables_do_not_share_them(monkeypatch):
    game = gamekit.loads(GIFTS)
    monkeypatch.setattr(compiled, "compile_document", None)
    tables = [game.start(names=names) for names in (["A", "B", "C"], ["D", "E", "F"], None)]
    assert [str(each.legal_actions()[0]).split()[1] for each in tables] == ["A", "D", "Amber"]


def test_names_are_kept_by_saves_copies_undo_and_worlds():
    state = named("kuhn_poker").start(names=AWKWARD, seed=1)
    state.apply("pass")
    for twin in gamekit.restore(state.save()), pickle.loads(pickle.dumps(state)), state.copy():
        assert everything(twin) == everything(state)
    state.undo()
    assert state.determinize(0).view(0)["players"][1]["name"] == AWKWARD[1]
    assert "names" not in json.loads(named("kuhn_poker").start().save())


def test_a_name_is_one_harmless_line():
    state = named("kuhn_poker").start(names=[" Ann\nwins\x1b[2J ", " "])
    usual = named("kuhn_poker").describe()["players"]["names"][1]
    assert [each["name"] for each in state.view(0)["players"]] == ["Ann wins\ufffd[2J", usual]


@pytest.mark.parametrize(
    ("players", "names", "code"),
    [
        (None, "Al", "wrong-call"),
        (None, {"Al", "Bo"}, "wrong-call"),
        (2, ["Al"], "wrong-call"),
        (None, ["Al"] * 40, "player-count"),
        (None, ["Al", 7], "bad-name"),
        (None, ["Al", "o" * 101], "bad-name"),
    ],
)
def test_wrong_names_are_refused(players, names, code):
    with pytest.raises(gamekit.GamekitError) as caught:
        named("kuhn_poker").start(players, names=names)
    assert caught.value.code == code


def test_a_save_with_too_few_names_is_damaged():
    save = json.loads(named("kuhn_poker").start().save()) | {"names": ["Al"]}
    del save["check"]
    with pytest.raises(gamekit.SaveError, match="damaged: there are 2 players"):
        gamekit.restore(json.dumps(save))


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_no_word_falls_back_on_the_specs_own_names(name):
    usual = [f"Usual{n}" for n in range(named(name).players[-1])]
    game = gamekit.loads({"gamekit": 1, "extends": name, "players": {"names": usual}})
    count = max(game.describe()["players"]["default"], min(game.players[-1], 3))
    state, told = game.start(names=[f"given{n}" for n in range(count)], seed=1), []
    for position in play(state, random.Random(1), 80):
        player = position.waiting_for[0]
        told += position.text(player), *map(str, position.legal_actions(player))
        told.append(str(position.default_action(player)))
    assert [each for each in (*told, *words(state)) if re.search(r"Usual|Given\d", each)] == []
