"""What the data folder holds after a crash, after damage, and from an earlier release."""

import json
import shutil
from pathlib import Path

import pytest

import gamekit
from tests.web.harness import HERE, eventually, serving

RELEASED = Path(__file__).with_name("released_table.json")


def keys(save):
    return [move["action"] for move in json.loads(save)["moves"]]


def titles(site):
    return [table["title"] for table in site.call("GET", "lobby").json()["tables"]]


@pytest.fixture(scope="module")
def crash(tmp_path_factory):
    """A folder as a kill would leave it, with a game of Pig's file, link and save."""
    live, copy = tmp_path_factory.mktemp("live"), tmp_path_factory.mktemp("copy")
    with serving(live) as site:
        token = site.table("pig", [HERE, HERE])
        (path,) = live.glob("table-*")
        site.table("tic_tac_toe", [HERE, HERE])
        person = site.join(token)
        for _ in range(5):
            person.move("roll")
        for each in live.glob("table-*"):
            shutil.copy(each, copy)
        return copy, path.name, token, site.save(token)


@pytest.fixture
def crashed(crash, tmp_path):
    folder, name, token, save = crash
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    return tmp_path / name, token, save


def test_added_moves_come_back_with_their_dice_and_half_a_line_is_dropped(crashed):
    path, token, save = crashed
    assert path.read_bytes().count(b"\n") == 6
    path.write_bytes(path.read_bytes() + b'{"player": 0, "act')
    with serving(path.parent) as site:
        assert site.save(token) == save and not site.told
        person = site.join(token)
        person.move("roll"), person.move("roll")
        second_crash = path.read_bytes()
    path.write_bytes(second_crash)
    with serving(path.parent) as site:
        assert keys(site.save(token)) == ["roll"] * 7


def test_a_table_that_is_left_is_one_whole_save_again(tmp_path):
    with serving(tmp_path) as site:
        token = site.table("pig", [HERE, HERE])
        person = site.join(token)
        person.move("roll")
        (path,) = tmp_path.glob("table-*")
        person.socket.close()
        eventually(lambda: path.read_bytes().count(b"\n") == 1)
        assert json.loads(path.read_bytes())["save"] == site.save(token)


def test_a_move_that_was_refused_for_the_disk_does_not_come_back(tmp_path, monkeypatch):
    def failing(_):
        raise OSError(5, "Input/output error")

    with serving(tmp_path) as site:
        person = site.join(site.table("pig", [HERE, HERE]))
        person.move("roll")
        (path,) = tmp_path.glob("table-*")
        before = path.read_bytes()
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", failing)
            assert person.say("move", **person.move_message("roll"))["type"] == "refused"
        assert path.read_bytes() == before


def test_luck_that_the_seed_did_not_give_is_kept_at_once(tmp_path):
    save = gamekit.load("pig").start(manual_chance=True).save()
    with serving(tmp_path) as site:
        token = site.call("POST", "saves", content=save).json()["token"]
        site.join(token).move("roll")
        (path,) = tmp_path.glob("table-*")
        assert json.loads(path.read_bytes())["save"] == site.save(token)


def test_a_table_of_the_first_release_opens(tmp_path):
    record = json.loads(RELEASED.read_bytes())
    token = record["setting"]["host_token"]
    shutil.copy(RELEASED, tmp_path / f"table-{record['setting']['id']}.json")
    with serving(tmp_path) as site:
        site.join(token).move("roll")
    with serving(tmp_path) as site:
        assert keys(site.save(token)) == [*keys(record["save"]), "roll"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"changed": ', b'"changed": NaN, "x": '),
        (b'"changed": ', b'"changed": 1e999, "x": '),
        (b'"title": "Pig"', b'"title": []'),
        (b'"seats": [', b'"seats": [null, '),
        (b'"kind": "here"', b'"kind": "hear"'),
        (b'"name": ""', b'"name": 1'),
        (b'"host_token": "', b'"host_token": "", "version": "'),
        (b'"spectator_token": "', b'"spectator_token": [], "version": "'),
        (b'"epoch": 0', b'"epoch": "0"'),
        (b'"recipe": {', b'"recipes": {'),
        (b'"save": ', b'"safe": '),
        (b'"gamekit_table": 1', b'"gamekit_table": 2'),
        (b'"action": "roll"', b'"action": null'),
        (b'"player": 0, "action"', b'"player" 0, "action"'),
        (b"Pig", b"\xff"),
        (b"{", b"[" * 5000),
    ],
    ids=lambda text: repr(text[:24]),
)
def test_a_damaged_file_is_named_and_kept_and_the_others_work(crashed, old, new):
    path, *_ = crashed
    assert old in path.read_bytes()
    path.write_bytes(damaged := path.read_bytes().replace(old, new))
    with serving(path.parent) as site:
        assert titles(site) == ["Tic-tac-toe"]
        assert path.name in site.told[0]
        assert path.name in site.call("GET", "lobby").json()["damaged"][0]
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (b'"action": "roll"', b'"action": "rool"', "at line 2"),
        (b'"seats": [', b'"seats": [{"kind":"here","name":"","bot":"","token":""},', "seats"),
        (b'\\"undos\\":0', b'\\"undos\\":1', "has been changed"),
    ],
)
def test_damage_that_shows_only_in_play_is_told_to_the_host(crashed, old, new, complaint):
    path, token, _ = crashed
    path.write_bytes(path.read_bytes().replace(old, new))
    with serving(path.parent) as site:
        assert complaint in site.join(token).first["text"]


def test_a_damaged_key_or_lock_is_made_anew(crashed):
    path, *_ = crashed
    for name in ("key", "lock"):
        path.with_name(name).write_bytes(b"not this \x00" * 200)
    with serving(path.parent) as site:
        assert len(titles(site)) == 2
