"""Many tables at once on loopback, through a killed server, with every confirmed move checked.

Each table has two people, each on a connection of their own, who move as fast as they are answered.
With `--beside`, the same clients also play against another checkout's server, turn and turn about.
"""

import argparse
import asyncio
import contextlib
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

import gamekit

CHECKOUT = Path(__file__).resolve().parents[1]
# Options that keep a game going for as long as it is measured.
GAMES = [("free_parking", {"target_points": 1200}), ("monopoly_junior", {"starting_cash": 1000})]


class Table:
    def __init__(self, token, seed):
        self.token, self.chooser = token, random.Random(seed)
        self.links, self.frames, self.confirmed = [], [], []
        # A move that was sent and not answered may or may not have been made.
        self.unanswered = None

    async def play(self, sockets, until, waits):
        frames = self.frames

        async def hear(player):
            message = json.loads(await sockets[player].recv())
            if message["type"] == "frame":
                frames[player] = message
            return message

        player, answered = 0, None
        while len(self.confirmed) < until:
            # Everyone is told of every move, and the one who is asked answers.
            for each in range(len(sockets)):
                while frames[each]["decision"] == answered:
                    await hear(each)
            (player,) = frames[0]["view"]["waiting_for"]
            answered = frames[player]["decision"]
            key = self.chooser.choice(frames[player]["actions"])["key"]
            move = {"type": "move", "player": player, "action": key, "decision": answered}
            self.unanswered, began = key, time.perf_counter()
            await sockets[player].send(json.dumps(move))
            while (reply := await hear(player))["type"] == "frame":
                pass
            if reply["type"] != "done":
                raise SystemExit(f"a legal move was refused: {reply}")
            waits.append(time.perf_counter() - began)
            self.confirmed.append(key)
            self.unanswered = None


class Server:
    def __init__(self, checkout, folder, thinkers):
        self.thinkers = thinkers
        command = [sys.executable, "-m", "gamekit", "serve", "--port", "0", "--data", folder]
        self.process = subprocess.Popen(
            command,
            cwd=checkout,
            env=os.environ | {"PYTHONPATH": str(checkout)},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.url, self.key = self.process.stdout.readline().decode().strip().split("/#")
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.http.close()

    def cpu_seconds(self):
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def call(self, method, path, token, **details):
        headers = {"Authorization": f"Bearer {token}"}
        return self.http.request(
            method, f"/api/{path}", headers=headers, **details
        ).raise_for_status()

    async def join(self, token):
        address = self.url.replace("http", "ws", 1) + "/api/socket"
        socket = await connect(address, proxy=None, open_timeout=120)
        await socket.send(json.dumps({"token": token}))
        return socket

    async def lay(self, number):
        name, options = GAMES[number % len(GAMES)]
        body = {"game": name, "options": options, "seats": [{"kind": "link"}] * 2}
        table = Table(self.call("POST", "tables", self.key, json=body).json()["token"], number)
        async with await self.join(table.token) as host:
            table.links = json.loads(await host.recv())["host"]["links"]
        return table

    async def keep_thinking(self):
        """A table of searching bots, which play for as long as they are watched."""
        seats = [{"kind": "bot", "bot": "search"}] * 4
        body = {"game": "ludo", "seats": seats, "pace_ms": 0}
        socket = await self.join(self.call("POST", "tables", self.key, json=body).json()["token"])
        with contextlib.suppress(ConnectionClosed):
            async for _ in socket:
                pass

    async def play(self, tables, moves, waits, kill_after=None):
        """Returns the seconds that it took, and those of the server's processor time."""
        seated = [[await self.join(link) for link in table.links] for table in tables]
        watching = [asyncio.create_task(self.keep_thinking()) for _ in range(self.thinkers)]
        await asyncio.sleep(2 if watching else 0)
        # Tables are opened, and their rules compiled, before the clock starts.
        for table, sockets in zip(tables, seated, strict=True):
            table.frames = [json.loads(await socket.recv()) for socket in sockets]
        began, cpu_before = time.perf_counter(), self.cpu_seconds()
        games = asyncio.gather(
            *(
                table.play(sockets, moves, waits)
                for table, sockets in zip(tables, seated, strict=True)
            ),
            return_exceptions=True,
        )
        while (not kill_after or len(waits) < kill_after) and not games.done():
            await asyncio.sleep(0.005)
        cpu = self.cpu_seconds() - cpu_before
        if kill_after:
            self.process.kill()
        for result in await games:
            if result and not (kill_after and isinstance(result, ConnectionClosed)):
                raise result
        seconds = time.perf_counter() - began
        for task in watching:
            task.cancel()
        await asyncio.gather(*(socket.close() for sockets in seated for socket in sockets))
        return seconds, cpu

    def count_lost(self, tables):
        """Tables whose save is not exactly the moves that were confirmed."""
        lost = 0
        for table in tables:
            save = self.call("GET", "table/save", table.token).text
            gamekit.restore(save)
            kept = [move["action"] for move in json.loads(save)["moves"]]
            lost += kept not in (table.confirmed, [*table.confirmed, table.unanswered])
            table.confirmed, table.unanswered = kept, None
        return lost


async def run_once(checkout, count, moves, thinkers):
    """Returns each reply's wait, and the seconds, the server's seconds and the tables lost."""
    waits = []
    with tempfile.TemporaryDirectory() as folder:
        with contextlib.closing(Server(checkout, folder, thinkers)) as server:
            tables = [await server.lay(number) for number in range(count)]
            first = await server.play(tables, moves, waits, kill_after=count * moves // 2)
        with contextlib.closing(Server(checkout, folder, thinkers)) as server:
            lost = server.count_lost(tables)
            second = await server.play(tables, moves, waits)
            lost += server.count_lost(tables)
    return waits, first[0] + second[0], first[1] + second[1], lost


def figures(count, runs):
    waits = [wait for run in runs for wait in run[0]]
    seconds, cpu, lost = (sum(run[n] for run in runs) for n in (1, 2, 3))
    return {
        "tables": count,
        "moves_confirmed": len(waits),
        "tables_with_a_lost_move": lost,
        "moves_a_second": round(len(waits) / seconds),
        "server_cpu_ms_a_move": round(1000 * cpu / len(waits), 2),
        "median_ms": round(1000 * statistics.median(waits)),
        "p99_ms": round(1000 * statistics.quantiles(waits, n=100)[-1]),
    }


async def measure(count, moves, thinkers, beside, rounds):
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(await run_once(CHECKOUT, count, moves, thinkers))
        if beside:
            theirs.append(await run_once(beside.resolve(), count, moves, thinkers))
    result = figures(count, ours)
    if beside:
        other = result["beside"] = figures(count, theirs)
        result["times_the_moves"] = round(result["moves_a_second"] / other["moves_a_second"], 2)
    return result


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--moves", type=int, default=100, help="at each table")
    parser.add_argument("--thinkers", type=int, default=0, help="more tables, of searching bots")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="another to compare with")
    parser.add_argument("--rounds", type=int, default=1, help="how often each is measured")
    given = parser.parse_args()
    if given.beside and not (given.beside / "gamekit" / "web").is_dir():
        parser.error(f"{given.beside} is not a checkout of gamekit")
    result = asyncio.run(
        measure(given.tables, given.moves, given.thinkers, given.beside, given.rounds)
    )
    print(json.dumps(result, indent=2))
    sys.exit(bool(result["tables_with_a_lost_move"]))
