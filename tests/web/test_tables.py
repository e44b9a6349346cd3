"""Moves, bots, undo and saves, and what survives."""

import json
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import gamekit
from gamekit import bots
from tests.web.harness import BOT, HERE, LINK, running, serving


def moves(site, token):
    return [move["action"] for move in json.loads(site.save(token))["moves"]]


def test_a_repeated_or_stale_move_is_refused(site):
    token = site.table("pig", [HERE, HERE])
    first, second = site.join(token), site.join(token)
    text = json.dumps({"type": "move"} | first.move_message("roll"))
    for person in (first, second, first):
        person.socket.send(text)
    replies = [person.reply() for person in (first, second, first)]
    assert sorted(reply.get("stale", False) for reply in replies) == [False, True, True]
    assert moves(site, token) == ["roll"]
    first.rewrite("undo")
    first.socket.send(text)
    assert first.reply()["stale"] and moves(site, token) == []


def test_simultaneous_answers_do_not_make_each_other_stale(site):
    token = site.table("goofspiel", [LINK, LINK])
    people = [site.join(link) for link in site.join(token).frame["host"]["links"]]
    messages = [person.move_message() for person in people]
    assert people[1].say("move", **messages[1]) == {"type": "done"}
    assert people[1].say("move", **messages[1])["stale"]
    assert people[0].say("move", **messages[0]) == {"type": "done"}
    assert len(moves(site, token)) == 2


def test_a_killed_server_has_every_confirmed_move(tmp_path, spec):
    with running(tmp_path / "tables", str(spec)) as site:
        token = site.table("@served", [HERE, LINK])
        host = site.join(token)
        link = host.frame["host"]["links"][1]
        guest = site.join(link)
        for person in (host, guest, host):
            person.move("run")
        guest.until(lambda frame: frame["actions"])
        assert guest.say("move", **guest.move_message("walk")) == {"type": "done"}
        site.process.kill()
    # The table must not need the spec, or be harmed by a neighbour's damage.
    spec.unlink()
    (tmp_path / "tables" / "table-0.json").write_text("{", encoding="utf-8")
    with serving(tmp_path / "tables") as again:
        assert again.key == site.key
        assert moves(again, token) == ["run", "run", "run", "walk"]
        again.join(token).move()
        assert again.join(link).move()["view"]["turn"] == 7
        assert "table-0.json" in again.told[0]


def test_a_move_that_cannot_be_written_is_not_made(site, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    token = site.table("tic_tac_toe", [HERE, HERE])
    person = site.join(token)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        assert "No space left" in person.say("move", **person.move_message())["text"]
    assert moves(site, token) == [] and site.join(token).frame["view"]["turn"] == 1
    assert person.move()["view"]["turn"] == 2


def test_bots_play_a_game_to_its_end(site):
    seats = [BOT, {"kind": "bot", "bot": "greedy"}]
    frame = site.join(site.table("tic_tac_toe", seats)).until(lambda f: f["view"]["is_over"])
    assert frame["view"]["turn"] >= 5


def test_thinking_bots_stall_no_other_table(site, monkeypatch):
    thinking, release, decide = threading.Event(), threading.Event(), bots.decide

    def stuck(bot, state, player):
        if state.game.name == "Tic-tac-toe":
            thinking.set()
            release.wait()
            return state.legal_actions()[0]
        return decide(bot, state, player)

    monkeypatch.setattr(bots, "decide", stuck)
    try:
        seats = [{"kind": "bot", "bot": "search"}, HERE]
        stalled = [site.join(site.table("tic_tac_toe", seats)) for _ in range(10)]
        assert thinking.wait(60)
        other = site.join(site.table("connect_four", [BOT, HERE]))
        for _ in range(3):
            other.move()
        assert stalled[0].say("rename", player=1, name="Ada") == {"type": "done"}
    finally:
        release.set()
    assert all(person.until(lambda frame: frame["actions"]) for person in stalled)


def test_undo_goes_back_past_the_bots_and_tells_everyone(site):
    token = site.table("connect_four", [BOT, HERE])
    host = site.join(token)
    before = host.until(lambda frame: frame["actions"])["scene"]
    assert "Nobody has made a move" in host.say("undo", epoch=0)["text"]
    spectator = site.join(host.frame["host"]["spectators"])
    host.move()
    host.until(lambda frame: frame["view"]["turn"] == 4)
    assert host.rewrite("undo")["scene"] == before
    assert host.say("undo", epoch=0)["stale"]
    assert spectator.until(lambda frame: frame["epoch"])["notice"] == "The host took back a move."
    assert len(spectator.story) == len(gamekit.restore(site.save(token)).story(None))


def test_undo_in_a_simultaneous_choice_goes_back_to_the_persons_own(site):
    host = site.join(site.table("goofspiel", [HERE, BOT]))
    host.move()
    host.until(lambda frame: frame["view"]["turn"] == 2 and frame["view"]["waiting_for"] == [0])
    frame = host.rewrite("undo")
    assert frame["view"]["turn"] == 1 and frame["actions"] and "seen" in frame["notice"]


def test_a_save_goes_between_the_library_and_a_table(site):
    state = gamekit.load("pig", options={"target": 7}).start(3, seed=5)
    state.apply("roll")
    token = site.table("pig", [HERE, LINK])
    host = site.join(token)
    assert site.call("PUT", "table/save", token, content=state.save()).status_code == 200
    frame = host.until(lambda frame: frame["epoch"])
    assert [seat["kind"] for seat in frame["seats"]] == ["here", "link", "here"]
    assert gamekit.restore(site.save(token)).view(0) == state.view(0)
    host.rewrite("restart")
    assert gamekit.restore(site.save(token)).game.options["target"] == 7 and not moves(site, token)


def test_a_save_with_manual_chance_can_be_played(site):
    state = gamekit.load("pig").start(manual_chance=True)
    state.apply("roll")
    host = site.join(site.call("POST", "saves", content=state.save()).json()["token"])
    assert host.move("roll")["view"]["waiting_for"]
    assert sum(bool(re.search(r"rolls? (a )?\d", sentence)) for sentence in host.story) == 2


@pytest.mark.slow
def test_the_benchmark_runs():
    script = Path(__file__).parents[2] / "benchmarks" / "tables.py"
    command = [sys.executable, script, "--tables", "4", "--moves", "10"]
    result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    assert result["tables_with_a_lost_move"] == 0 and result["moves_confirmed"] >= 36


def test_the_story_and_the_save_use_peoples_names(site):
    token = site.table("pig", [HERE | {"name": "Ada"}, HERE])
    host = site.join(token)
    assert "Ada's turn" in host.story
    assert host.say("rename", player=0, name="Bo {0}") == {"type": "done"}
    frame = host.until(lambda frame: frame["seats"][0]["name"] != "Ada")
    assert frame["looks"]["players"][0]["name"] == "Bo {0}"
    assert "Bo {0}'s turn" in host.story and "Ada's turn" not in host.story
    again = site.join(site.call("POST", "saves", content=site.save(token)).json()["token"])
    assert [seat["name"] for seat in again.frame["seats"]] == ["Bo {0}", ""]


def test_a_guest_resigns_their_own_seat_and_it_outlives_the_server(tmp_path):
    with serving(tmp_path) as site:
        token = site.table("pig", [HERE, LINK, HERE])
        host = site.join(token)
        guest = site.join(host.frame["host"]["links"][1])
        assert guest.say("resign", player=0, epoch=0)["text"] == "That is not your seat."
        assert guest.say("resign", player=1, epoch=7)["stale"]
        host.move("roll")
        assert guest.say("resign", player=1, epoch=0) == {"type": "done"}
        host.until(lambda frame: "Blue resigns" in host.story)
        before = json.loads(site.save(token))["moves"]
        host.rewrite("undo")
        assert json.loads(site.save(token))["moves"] == before[:1]
        assert guest.say("resign", player=1, epoch=1) == {"type": "done"}
        for _ in range(3):
            host.move(host.until(lambda frame: frame["actions"])["actions"][-1]["key"])
        save = site.save(token)
        copy = shutil.copytree(tmp_path, tmp_path / "crashed", ignore=lambda *_: ["lock"])
    with serving(copy) as site:
        assert site.save(token) == save and gamekit.restore(save).view(0)["resigned"] == [1]
