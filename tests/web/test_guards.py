"""Requests that the server must turn away."""

import ast
import json
import re
import sys
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import gamekit
import gamekit.web
from gamekit.web import bounds
from tests.web.harness import BOT, HERE, LINK, eventually, serving

WEB = Path(gamekit.web.__file__).parent


def test_it_is_built_on_the_public_library_the_scene_and_the_stated_interface():
    helpers = ("gamekit.web", "gamekit.files", "gamekit.extras")
    helpers += ("gamekit.present", "gamekit.runtime.interface")
    public = {"gamekit": {*gamekit.__all__, "bots"}, "bots": set(gamekit.bots.__all__)}
    nodes = [node for path in WEB.glob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    assert len(nodes) > 1000
    for node in nodes:
        if isinstance(node, ast.Import):
            assert not [each.name for each in node.names if each.name.startswith("gamekit.")]
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("gamekit"):
            names = {each.name for each in node.names}
            assert node.module.startswith(helpers) or names <= public[node.module]
        elif isinstance(node, ast.Attribute):
            owner = getattr(node.value, "id", None)
            assert owner == "self" or not re.match("_[^_]", node.attr), ast.unparse(node)
            assert owner not in public or node.attr in public[owner], ast.unparse(node)


def test_the_assets_know_no_game_and_parse_no_markup():
    text = "\n".join(path.read_text("utf-8") for path in (WEB / "static").iterdir())
    games = [each for each in gamekit.shipped() if each.extends is None]
    # These are ordinary words too, which may stand anywhere but as a string by themselves.
    words = [each for each in games if each.name in ("hearts", "go", "hex")]
    assert not re.findall(r"""["'`](go|hex)["'`]""", text, re.I)
    games = [each for each in games if each not in words]
    assert not [each for each in games if re.search(rf"\b({each.name}|{each.title})\b", text)]
    assert not re.findall(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|\beval\(", text)
    assert set(re.findall(r"https?://[^\s\"']+", text)) == {"http://www.w3.org/2000/svg"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "rebound.test"}, 403),
        ({"Host": "127.0.0.1.rebound.test"}, 403),
        ({"Host": "rebound.test@localhost"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin(site, headers, status):
    response = site.http.get("/", headers=headers)
    assert response.status_code == status
    assert "default-src 'none'" in response.headers["content-security-policy"]


def test_a_socket_from_another_origin_is_refused(site):
    site.socket(origin=site.url)
    with pytest.raises(InvalidStatus, match="403"):
        site.socket(origin="http://elsewhere.test")


def test_a_public_url_adds_one_name(tmp_path):
    with serving(tmp_path, public_url="https://table.test") as site:
        proxied = {"Host": "table.test", "Origin": "https://table.test"}
        assert site.http.get("/", headers=proxied).status_code == 200
        assert site.http.get("/", headers={"Origin": "https://table.test"}).status_code == 200
        assert site.http.get("/", headers={"Host": "other.test"}).status_code == 403
        assert site.join(site.table("pig", [HERE] * 2)).frame["host"]["url"] == "https://table.test"


@pytest.mark.parametrize(
    "name", ["..%2Fapp.py", "%2E%2E/app.py", "..%5Capp.py", "%00", "", "app.py"]
)
def test_only_its_own_assets_are_served(site, name):
    assert site.http.get("/static/main.js").headers["content-type"].startswith("text/javascript")
    assert site.http.get(f"/static/{name}").status_code == 404


def test_a_browser_cannot_name_a_file(site, spec):
    rule = spec.with_name("rule.yaml")
    rule.write_text("gamekit: 1\nextends: pig\nname: Mine\n", encoding="utf-8")
    for choice in (
        {"game": str(spec)},
        {"game": "@served"},
        {"game": "pig", "house_rules": [str(rule)]},
    ):
        for path in ("choices", "tables"):
            response = site.call("POST", path, json=choice | {"seats": [HERE] * 2})
            assert re.match("There is no such (game|house rule) on", response.json()["error"])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"seats": [HERE]}, "2 to 6 players, not 1"),
        ({"seats": [HERE, 3]}, "JSON object"),
        ({"seats": [HERE, {"kind": "bot", "bot": "search:9999s"}]}, "no such bot"),
        ({"seats": [HERE, {"kind": "king"}]}, "A seat is for"),
        ({"seats": [HERE, HERE | {"name": "x" * 25}]}, "at most 24"),
        ({"options": {"target": 0}}, "target"),
        ({"options": {"target": [1]}}, "target"),
        ({"options": {"\ud800": 1}}, "option"),
        ({"house_rules": ["jackpot"]}, "is a house rule for"),
        ({"house_rules": [[]]}, "by name"),
        ({"pace_ms": True}, "pace_ms"),
        ({"pace_ms": 10**9}, "pause"),
    ],
)
def test_a_bad_table_is_explained(site, change, complaint):
    response = site.create("pig", **{"seats": [HERE, HERE]} | change)
    assert response.status_code == 400
    assert complaint in response.json()["error"]


def test_bad_messages_change_nothing(site):
    token = site.table("pig", [HERE, HERE])
    person, before = site.join(token), site.save(token)
    move = {"type": "move"} | person.move_message()
    changes = ({"player": True}, {"player": -1}, {"action": 1}, {"action": "\ud800"}, {"type": "x"})
    seat = {"type": "seat", "kind": "here", "player": -1}
    for text in (
        "",
        "[" * 5000,
        "null",
        b"\xff",
        json.dumps(seat),
        *(json.dumps(move | each) for each in changes),
    ):
        person.socket.send(text)
        assert person.reply()["type"] == "refused"
    assert site.call("PUT", "table/save", token, content=b"\xff{").status_code == 400
    assert site.save(token) == before
    person.move()


def test_names_lose_what_could_reorder_a_page(site):
    person = site.join(site.table("pig", [HERE | {"name": " Zoë\u202e\n\ud800 K"}, BOT]))
    assert person.frame["seats"][0]["name"].split() == ["Zoë", "K"]


def test_message_sizes_are_bounded(site):
    token = site.table("pig", [HERE, HERE])
    person, most = site.join(token), bounds.MAX_MESSAGE_BYTES
    person.socket.send(" " * most)
    assert person.reply()["type"] == "refused"
    person.socket.send(" " * (most + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        person.reply()
    for path, size in (("tables", most), ("saves", bounds.MAX_SAVE_BYTES)):
        assert site.call("POST", path, content=" " * size).status_code == 400
        assert site.call("POST", path, content=" " * (size + 1)).status_code == 413


def test_requests_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(bounds, "REQUESTS_FROM_AN_ADDRESS", (3, 0))
    with serving(tmp_path) as site:
        assert [site.call("GET", "lobby").status_code for _ in range(4)] == [200, 200, 200, 429]


def test_a_flood_on_a_socket_waits_and_others_do_not(site, monkeypatch):
    token = site.table("pig", [HERE, HERE])
    other = site.join(token)
    other.move()
    monkeypatch.setattr(bounds, "MESSAGES_ON_A_SOCKET", (2, 1e-6))
    flooder = site.join(token)
    for name in "abcde":
        flooder.socket.send(json.dumps({"type": "rename", "player": 0, "name": name}))
    other.until(lambda frame: frame["seats"][0]["name"] == "b")
    assert [other.move()["seats"][0]["name"] for _ in range(5)] == ["b"] * 5


def test_tables_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(bounds, "MAX_TABLES", 2)
    with serving(tmp_path) as site:
        first, _ = (site.table("pig", [HERE, HERE]) for _ in range(2))
        assert "Close one" in site.create("pig", [HERE, HERE]).json()["error"]
        person = site.join(first)
        site.call("DELETE", "table", first)
        assert "closed" in person.reply()["text"]
        assert len(list(tmp_path.glob("table-*"))) == 1
        site.table("pig", [HERE, HERE])


def test_sockets_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(bounds, "MAX_SPECTATORS", 1)
    with serving(tmp_path) as site:
        host = site.join(site.table("pig", [HERE, LINK]))
        first, second = (site.join(host.frame["host"]["spectators"]) for _ in range(2))
        assert "too many places" in first.reply()["text"]
        host.move()
        second.until(lambda frame: frame["decision"] == host.frame["decision"])
        monkeypatch.setattr(bounds, "SECONDS_TO_JOIN", 0.01)
        silent = site.socket()
        eventually(lambda: silent.close_code)
        monkeypatch.setattr(bounds, "MAX_SOCKETS", 2)
        with pytest.raises(InvalidStatus):
            site.socket()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_what_is_kept_is_for_its_owner_alone(studio):
    studio.table("pig", [HERE, HERE])
    folder = studio.server.store.folder
    kept = [folder, folder / "key", *folder.glob("table-*")]
    assert [path.stat().st_mode & 0o077 for path in kept] == [0, 0, 0]
