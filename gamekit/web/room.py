"""A table while it is served: one change at a time, each on disk before anyone hears of it."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import gamekit
from gamekit import bots
from gamekit.runtime.interface import compiled, is_only_begun, key_with
from gamekit.web import bounds
from gamekit.web.bounds import Refused
from gamekit.web.frames import Guest
from gamekit.web.record import Json, Kept
from gamekit.web.store import Store
from gamekit.web.table import BOT, Setting, Table

# Bots have threads of their own, so no move queues behind one, and no quick bot behind a search.
_QUICK = ThreadPoolExecutor(4, "gamekit-bot")
_SEARCHING = ThreadPoolExecutor(2, "gamekit-search")
# These mostly wait for the disk, which flushes many tables' moves at once if they wait together.
_CHANGING = ThreadPoolExecutor(16, "gamekit-change")
SEARCH_BOT = "search:0.5s"
_SECONDS_BEFORE_RETRY = 2

Restore = Callable[[Setting, str], gamekit.State]


class Room:
    """Used from the event loop alone. Threads are given values, and hand back values."""

    def __init__(
        self, store: Store, kept: Kept, seed: int | None, table: Table | None = None
    ) -> None:
        self.store, self.seed = store, seed
        self.setting = table.setting if table else Setting.from_record(kept.record)
        self.summary = kept.summary
        self.guests: list[Guest] = []
        # Why a bot cannot go on, or a person's last move could not be made.
        self.fault = ""
        self._table, self._kept = table, None if table else kept
        # Not after a crash or a failed write, either of which may have left half a line.
        self._can_append = table is not None
        self._has_added_moves = False
        self._settling: asyncio.Task[None] | None = None
        self._is_closed = False
        self._lock = asyncio.Lock()
        self._driver: asyncio.Task[None] | None = None
        self._bots: dict[tuple[int, int, str], bots.Bot] = {}
        self._put_to_bots = ""
        self._thinking_seconds: dict[int, float] = {}

    @property
    def table(self) -> Table:
        assert self._table, "a room is opened before it is used"
        return self._table

    async def save(self, restore: Restore) -> str:
        """As it was kept if it can be, so that even a save that will not open can be had."""
        if self._kept and not self._kept.moves:
            return str(self._kept.record["save"])
        await self.open(restore)
        return await asyncio.to_thread(self.table.state().save)

    async def open(self, restore: Restore) -> None:
        """A table from an earlier run is replayed only when someone comes back to it."""

        def opened(kept: Kept) -> Table:
            return Table.reopened(self.setting, restore(self.setting, kept.record["save"]), kept)

        if self._kept:
            async with self._lock:
                if self._kept:
                    self._table, self._kept = await asyncio.to_thread(opened, self._kept), None

    async def settle(self) -> None:
        """Folds the added moves into the save, which unlike them records the dice and cards."""
        await asyncio.shield(self._settle())

    async def _settle(self) -> None:
        async with self._lock:
            if self._has_added_moves and not self._is_closed:
                # Nothing is lost if this fails.
                with contextlib.suppress(Refused):
                    await asyncio.to_thread(self._write, self.table, self.summary, None)

    async def close(self) -> None:
        async with self._lock:
            with saving():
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
        if not self.guests:
            self._settling = asyncio.create_task(self.settle())
        self.announce()

    def announce(self) -> None:
        tokens = self.setting.tokens()
        for guest in self.guests:
            if guest.token not in tokens:
                guest.dismiss("The host has given this seat to someone else.")
            guest.is_behind.set()
        if self.setting.players(BOT) and (self._driver is None or self._driver.done()):
            self._driver = asyncio.create_task(self._drive_bots())

    async def change(self, make: Callable[[Table], Table]) -> None:
        # Shielded, or a browser that left mid-write would leave the disk ahead of the table.
        await asyncio.shield(self._change(make))

    async def _change(self, make: Callable[[Table], Table]) -> None:
        def made_and_written(old: Table) -> tuple[Table, Json]:
            new = make(old)
            summary = new.summary()
            self._write(new, summary, None if new.move is old.move else new.move)
            return new, summary

        async with self._lock:
            if self._is_closed:
                raise Refused("The host has closed this table.", 404)
            self._table, self.summary = await asyncio.get_running_loop().run_in_executor(
                _CHANGING, made_and_written, self.table
            )
            self.setting, self.fault = self._table.setting, ""
        self.announce()

    def _write(self, table: Table, summary: Json, move: tuple[int, str] | None) -> None:
        """On a thread, while the lock is held."""
        can_append, self._can_append = self._can_append, False
        with saving():
            if move and can_append:
                line = {"player": move[0], "action": move[1], "summary": summary}
                self.store.append(self.setting.id, line)
            else:
                self.store.write(self.setting.id, table.record(summary))
        self._can_append, self._has_added_moves = True, bool(move and can_append)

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
            try:
                if await self._let_bots_interrupt(table) or self.table is not table:
                    continue
                if not waiting:
                    return
                await self._move_bot(table, waiting[0])
            except Refused as refusal:
                if not (refusal.details.get("stale") or refusal.details.get("late")):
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
            bot = self._bot(table, player)
            return _whole_key(bot, state, player, bots.decide(bot, state, player))

        pool = _SEARCHING if seat.bot == "search" else _QUICK
        key = await asyncio.get_running_loop().run_in_executor(pool, decide)
        thought = time.monotonic() - began
        if not is_forced:
            self._thinking_seconds[player] = thought
        # A move with no alternative takes as long as a real choice, or haste would show the hand.
        least = max(table.setting.pace_ms / 1000, self._thinking_seconds.get(player, 0))
        await asyncio.sleep(max(0, least - thought))
        await self._play_bot(table, player, key)

    async def _let_bots_interrupt(self, table: Table) -> bool:
        """Each decision is put to them once, however often a page comes and goes."""
        state = table.state()
        if self._put_to_bots == table.decision or not compiled(state.game).program.any_time:
            return False
        self._put_to_bots = table.decision

        def decide() -> tuple[int, str] | None:
            seated = {player: self._bot(table, player) for player in table.setting.players(BOT)}
            found = bots.interruption(seated, state)
            return found and (found[0], _whole_key(seated[found[0]], state, *found))

        searches = any(seat.bot == "search" for seat in table.setting.seats)
        pool = _SEARCHING if searches else _QUICK
        if not (found := await asyncio.get_running_loop().run_in_executor(pool, decide)):
            return False
        await asyncio.sleep(table.setting.pace_ms / 1000)
        await self._play_bot(table, *found)
        return True

    async def _play_bot(self, table: Table, player: int, key: str) -> None:
        seat = table.setting.seats[player]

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


def _whole_key(bot: bots.Bot, state: gamekit.State, player: int, first: gamekit.Action) -> str:
    """Lets the bot finish a move in steps on a copy, so that the game is given it in one piece."""
    key, action, state = first.key, first, state.copy()
    while is_only_begun(state, player, action.key):
        state.apply(action, player=player)
        action = bots.decide(bot, state, player)
        key = key_with(state, player, action)
    return key


@contextlib.contextmanager
def saving() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = error.strerror or "an unknown error"
        raise Refused(
            f"The server could not save the table ({reason}), so nothing changed.", 507
        ) from error
