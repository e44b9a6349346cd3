"""A table while it is served: one change at a time, each on disk before anyone hears of it."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import gamekit
from gamekit import bots
from gamekit.web import bounds
from gamekit.web.bounds import Refused
from gamekit.web.frames import Guest
from gamekit.web.store import Store
from gamekit.web.table import BOT, Setting, Table

# Bots have threads of their own, so no move queues behind one, and no quick bot behind a search.
_QUICK = ThreadPoolExecutor(4, "gamekit-bot")
_SEARCHING = ThreadPoolExecutor(2, "gamekit-search")
SEARCH_BOT = "search:0.5s"
_SECONDS_BEFORE_RETRY = 2


class Room:
    """Used from the event loop alone. Threads are given values, and hand back values."""

    def __init__(
        self, store: Store, record: dict[str, Any], seed: int | None, table: Table | None = None
    ) -> None:
        self.store, self.seed = store, seed
        self.setting = Setting.from_record(record)
        self.summary: dict[str, Any] = dict(record["summary"])
        self.guests: list[Guest] = []
        # Why a bot cannot go on, or a person's last move could not be made.
        self.fault = ""
        self._save: str = record["save"]
        self._table = table
        self._is_closed = False
        self._lock = asyncio.Lock()
        self._driver: asyncio.Task[None] | None = None
        self._bots: dict[tuple[int, int, str], bots.Bot] = {}
        self._thinking_seconds: dict[int, float] = {}

    @property
    def table(self) -> Table:
        assert self._table, "a room is opened before it is used"
        return self._table

    @property
    def save(self) -> str:
        return self._save

    async def open(self, restore: Callable[[Setting, str], gamekit.State]) -> None:
        """A table from an earlier run is replayed only when someone comes back to it."""
        if self._table is None:
            async with self._lock:
                if self._table is None:
                    state = await asyncio.to_thread(restore, self.setting, self._save)
                    self._table = Table(self.setting, state)

    async def close(self) -> None:
        async with self._lock:
            await asyncio.to_thread(self.store.delete, self.setting.id)
            self._is_closed = True
        for guest in self.guests:
            guest.dismiss("The host has closed this table.")

    def admit(self, guest: Guest) -> None:
        is_spectator = guest.token == self.setting.spectator_token
        most = bounds.MAX_SPECTATORS if is_spectator else bounds.MAX_SOCKETS_FOR_A_SEAT
        alike = [each for each in self.guests if each.token == guest.token and not each.dismissal]
        if len(alike) >= most:
            # The oldest goes, since it may be a dropped connection that nobody has noticed yet.
            alike[0].dismiss("This link is open in too many places. Reload to use it here.")
        self.guests.append(guest)
        self.announce()

    def release(self, guest: Guest) -> None:
        self.guests.remove(guest)
        self.announce()

    def announce(self) -> None:
        tokens = self.setting.tokens()
        for guest in self.guests:
            if guest.token not in tokens:
                guest.dismiss("The host has given this seat to someone else.")
            guest.is_behind.set()
        if self._driver is None or self._driver.done():
            self._driver = asyncio.create_task(self._drive_bots())

    async def change(self, make: Callable[[Table], Table]) -> None:
        # Shielded, or a browser that left mid-write would leave the disk ahead of the table.
        await asyncio.shield(self._change(make))

    async def _change(self, make: Callable[[Table], Table]) -> None:
        def made_and_written(old: Table) -> tuple[Table, dict[str, Any]]:
            new = make(old)
            write(self.store, new.setting.id, record := new.record())
            return new, record

        async with self._lock:
            if self._is_closed:
                raise Refused("The host has closed this table.", 404)
            self._table, record = await asyncio.to_thread(made_and_written, self.table)
            self.setting, self.fault = self._table.setting, ""
            self.summary, self._save = record["summary"], record["save"]
        self.announce()

    def rematch(self) -> str | None:
        """What guests are told of another game, once this one is over."""
        if not self.table.position.is_over:
            return None
        plans = [guest.plans_rematch for guest in self.guests if guest.is_host(self.setting)]
        return "planned" if any(plans) else "possible" if plans else "later"

    def report(self, fault: object) -> None:
        self.fault = str(fault)
        for guest in self.guests:
            guest.is_behind.set()

    async def _drive_bots(self) -> None:
        """Bots play while anyone is at the table, so that a forgotten one costs nothing."""
        while self.guests and not self._is_closed:
            table = self.table
            waiting = [
                each for each in table.state().waiting_for if each in self.setting.players(BOT)
            ]
            if not waiting:
                return
            try:
                await self._move_bot(table, waiting[0])
            except Refused as refusal:
                if not refusal.details.get("stale"):
                    self.report(refusal)
                    await asyncio.sleep(_SECONDS_BEFORE_RETRY)
            except Exception as error:
                if not isinstance(error, gamekit.GamekitError):
                    logging.getLogger("gamekit.web").exception("a bot failed")
                if self.table is table:
                    self.report(error)
                    return

    async def _move_bot(self, table: Table, player: int) -> None:
        seat, state, began = table.setting.seats[player], table.state(), time.monotonic()
        is_forced = len(state.legal_actions(player)) == 1

        def decide() -> str:
            return bots.decide(self._bot(table, player), state, player).key

        pool = _SEARCHING if seat.bot == "search" else _QUICK
        key = await asyncio.get_running_loop().run_in_executor(pool, decide)
        thought = time.monotonic() - began
        if not is_forced:
            self._thinking_seconds[player] = thought
        # A move with no alternative takes as long as a real choice, or haste would show the hand.
        least = max(table.setting.pace_ms / 1000, self._thinking_seconds.get(player, 0))
        await asyncio.sleep(max(0, least - thought))

        def move(now: Table) -> Table:
            if now.setting.seats[player : player + 1] != (seat,):
                raise Refused("The seat has changed hands.", stale=True)
            return now.after_move(player, key, table.decision)

        await self.change(move)

    def _bot(self, table: Table, player: int) -> bots.Bot:
        name, epoch = table.setting.seats[player].bot, table.setting.epoch
        if (epoch, player, name) not in self._bots:
            self._bots = {key: bot for key, bot in self._bots.items() if key[0] == epoch}
            game = table.position.game
            is_search = name == "search" and name not in game.describe()["strategies"]
            self._bots[epoch, player, name] = bots.create(
                SEARCH_BOT if is_search else name,
                game,
                player=player,
                seed=self.seed,
            )
        return self._bots[epoch, player, name]


def write(store: Store, table_id: str, record: dict[str, Any]) -> None:
    try:
        store.write(table_id, record)
    except OSError as error:
        reason = error.strerror or "an unknown error"
        raise Refused(
            f"The server could not save the table ({reason}), so nothing changed.", 507
        ) from error
