"""A real server on loopback, and people who talk to it as a page does."""

import contextlib
import json
import ssl
import subprocess
import sys
import threading
import time

import httpx
from websockets.sync.client import connect

from gamekit.web.catalogue import Served
from gamekit.web.server import Server
from tests.web import proxy

PATIENCE = 60
HERE, LINK = {"kind": "here"}, {"kind": "link"}
BOT = {"kind": "bot", "bot": "random"}

RACE = """\
gamekit: 1
name: Race
players: 2
options:
  goal: {default: 50}
player: {steps: 0}
turn: ask me to walk, run
actions:
  walk: go(1)
  run: go(2)
rules:
  go(far): |
    me.steps += far
    if me.steps >= goal:
      end arrived
ends:
  arrived: {winners: me}
"""


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def patched(old, patch):
    if isinstance(patch, list):
        return patch[0]
    if isinstance(old, list):
        return [patched(x, patch[str(n)]) if str(n) in patch else x for n, x in enumerate(old)]
    return old | {key: patched(old.get(key), part) for key, part in patch.items()}


def hands(frame):
    """The cards that each player's hand is drawn with."""
    zones = (zone for place in frame["scene"]["places"] for zone in place["zones"])
    return [zone["cards"] for zone in zones if zone["name"] == "hand"]


class Person:
    """One socket. `traffic` is all that it has ever been sent."""

    def __init__(self, socket, token):
        self.socket, self.traffic, self.frame, self.story = socket, [], None, []
        # With each scene put together, as a page does.
        self.frames = []
        socket.send(json.dumps({"token": token}))
        self.first = self.hear()

    def hear(self):
        self.traffic.append(self.socket.recv(PATIENCE))
        message = json.loads(self.traffic[-1])
        if message["type"] == "frame":
            message["scene"] = patched(self.frame and self.frame["scene"], message["scene"])
            self.frame = message
            self.frames.append(message)
            told = [sentence["text"] for sentence in message["story"]]
            self.story = ([] if message["new_story"] else self.story) + told
        return message

    def until(self, condition):
        while not condition(self.frame):
            self.hear()
        return self.frame

    def reply(self):
        while (message := self.hear())["type"] == "frame":
            pass
        return message

    def say(self, type, **parts):
        self.socket.send(json.dumps({"type": type, **parts}))
        return self.reply()

    def move_message(self, action=None):
        return {
            "player": self.frame["view"]["player"],
            "action": action or self.frame["actions"][0]["key"],
            "decision": self.frame["decision"],
        }

    def move(self, action=None):
        before = self.until(lambda frame: frame["actions"])
        assert self.say("move", **self.move_message(action)) == {"type": "done"}
        return self.until(
            lambda now: (
                not now["actions"]
                or any(now[key] != before[key] for key in ("decision", "steps_taken"))
            )
        )

    def rewrite(self, type, **parts):
        epoch = self.frame["epoch"]
        assert self.say(type, epoch=epoch, **parts) == {"type": "done"}
        return self.until(lambda frame: frame["epoch"] > epoch)


class Site:
    """What the host can do from outside, given the link that the server printed."""

    def __init__(self, link, stack):
        self.link, self.stack = link, stack
        self.url, self.key = link.split("/#")
        client = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False)
        self.http = stack.enter_context(client)

    def call(self, method, path, token=None, **details):
        headers = {"Authorization": f"Bearer {self.key if token is None else token}"}
        return self.http.request(method, f"/api/{path}", headers=headers, **details)

    def create(self, game, seats, **more):
        body = {"game": game, "seats": seats, "pace_ms": 0, **more}
        return self.call("POST", "tables", content=json.dumps(body))

    def table(self, game, seats, **more):
        response = self.create(game, seats, **more)
        assert response.status_code == 200, response.text
        return response.json()["token"]

    def save(self, token):
        return self.call("GET", "table/save", token).text

    def socket(self, **details):
        address = self.url.replace("http", "ws", 1) + "/api/socket"
        waits = {"open_timeout": PATIENCE, "close_timeout": 0.2}
        if address.startswith("wss"):
            details["ssl"] = ssl._create_unverified_context()
        opened = connect(address, proxy=None, max_size=None, max_queue=None, **waits, **details)
        return self.stack.enter_context(opened)

    def join(self, token):
        return Person(self.socket(), token)


@contextlib.contextmanager
def serving(folder, spec=None, public_url=None, port=0, **served):
    told, front = [], None
    if proxy.IS_WANTED and not public_url:
        front, port = port or proxy.free_port(), 0
        public_url = f"https://127.0.0.1:{front}"
    server = Server(
        Served(spec and str(spec), **{"seed": 1} | served),
        host="127.0.0.1",
        port=port,
        folder=lambda _: folder,
        public_url=public_url,
        tell_host=told.append,
    )
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        with contextlib.ExitStack() as stack:
            if front:
                stack.enter_context(proxy.proxying(front, server.url))
            site = Site(server.link if front else f"{server.url}/#{server.store.key}", stack)
            site.told, site.server = told, server
            yield site
    finally:
        server.stop()
        thread.join()


@contextlib.contextmanager
def running(folder, *arguments, **details):
    """`gamekit serve` in a process of its own, which is killed without warning at the end."""
    command = [sys.executable, "-m", "gamekit", "serve", "--port", "0", "--data", str(folder)]
    with (
        subprocess.Popen(
            [*command, *arguments], stdout=subprocess.PIPE, text=True, **details
        ) as process,
        contextlib.ExitStack() as stack,
    ):
        try:
            site = Site(process.stdout.readline().strip(), stack)
            site.process = process
            yield site
        finally:
            process.kill()
