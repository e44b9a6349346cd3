"""All the tables of one server, and what hosts and players can do at them."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import gamekit
from gamekit import bots
from gamekit.web import bounds, edits
from gamekit.web.bounds import Refused, part
from gamekit.web.catalogue import Catalogue, GameChoice, changed_options
from gamekit.web.frames import Guest, frame
from gamekit.web.record import Kept
from gamekit.web.room import Room, saving
from gamekit.web.store import Store, read
from gamekit.web.table import Seat, Setting, Table, read_name, read_pace, seats_for

_SECONDS_BETWEEN_LOOKS = 0.3
_SECONDS_AFTER_A_FAILURE = 5
_HOSTS_MESSAGES = ("undo", "replay", "restart", "seat", "pace", "rematch")


class TableRegistry:
    def __init__(
        self, catalogue: Catalogue, store: Store, tell_host: Callable[[str], None]
    ) -> None:
        self.catalogue, self.store, self.tell_host = catalogue, store, tell_host
        self.rooms: dict[str, Room] = {}
        self.damaged: list[str] = []
        self._opening = asyncio.Lock()
        for path in store.files():
            try:
                room = Room(store, read(path), catalogue.served.seed)
            except (OSError, ValueError, LookupError, TypeError, Refused) as error:
                self.damaged.append(f"{path} is not a table that can be opened ({error})")
                tell_host(f"warning: {self.damaged[-1]}")
            else:
                self.rooms[room.setting.id] = room

    async def settle(self) -> None:
        await asyncio.gather(*(room.settle() for room in self.rooms.values()))

    async def watch_files(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            try:
                has_changed = await asyncio.to_thread(self.catalogue.refresh)
            except Exception as error:
                # Not the author's mistake, and no reason to stop watching for their next save.
                self.tell_host(f"error: the rules could not be reloaded: {error!r}")
                await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)
                continue
            if has_changed:
                mistakes = self.catalogue.latest.mistakes
                self.tell_host("\n\n".join(map(str, mistakes)) or "Reloaded the rules.")
                for room in self.rooms.values():
                    for guest in room.guests:
                        if guest.is_host(room.setting):
                            guest.is_behind.set()

    # --- The lobby

    def lobby(self) -> dict[str, Any]:
        tables = [
            room.summary
            | {
                "token": room.setting.host_token,
                "seats": [seat.name or seat.bot or seat.kind for seat in room.setting.seats],
            }
            for room in self.rooms.values()
        ]
        return {
            "games": self.catalogue.games(),
            "version": self.catalogue.latest.version,
            "mistakes": list(map(str, self.catalogue.latest.mistakes)),
            "damaged": self.damaged,
            "tables": sorted(tables, key=lambda table: -table["changed"]),
        }

    async def create(self, message: object) -> Room:
        def laid() -> Table:
            recipe = GameChoice.read(message)
            version, game = self.catalogue.version(recipe), self.catalogue.game(recipe)
            seats = tuple(Seat.read(each, game) for each in part(message, "seats", list))
            # A default that was typed out is no choice, and must follow edits like any other.
            recipe = replace(recipe, options=changed_options(game))
            setting = Setting(
                seats, recipe, self.catalogue.served.identity, version, read_pace(message)
            )
            return Table(setting, game.start(len(seats), seed=self.catalogue.served.seed))

        return await self._add(laid)

    async def create_from_save(self, text: str) -> Room:
        def laid() -> Table:
            state, source = edits.adopted(self.catalogue, text, None)
            return Table(Setting(seats_for(state), pace_ms=read_pace({}), **source), state)

        return await self._add(laid)

    async def _add(self, lay: Callable[[], Table]) -> Room:
        def laid_and_written() -> tuple[Kept, Table]:
            table = lay()
            with saving():
                self.store.write(table.setting.id, record := table.record(table.summary()))
            return Kept(record, []), table

        async with self._opening:
            if len(self.rooms) >= bounds.MAX_TABLES:
                raise Refused(
                    f"There are {bounds.MAX_TABLES} tables already. Close one first.", 409
                )
            kept, table = await asyncio.to_thread(laid_and_written)
            room = Room(self.store, kept, self.catalogue.served.seed, table)
            self.rooms[table.setting.id] = room
        return room

    # --- One table

    def find(self, token: str) -> Room | None:
        # Looked up by hash, so the time taken says nothing of how near a guess came.
        return next(
            (room for room in self.rooms.values() if token in set(room.setting.tokens())), None
        )

    async def open(self, room: Room) -> None:
        await room.open(self._restored)

    async def save(self, room: Room) -> str:
        return await room.save(self._restored)

    def _restored(self, setting: Setting, save: str) -> gamekit.State:
        recipe = edits.served_recipe(self.catalogue, setting)
        if recipe and setting.version == self.catalogue.latest.version:
            # The same rules, but a fault in play will point at the author's own lines.
            with contextlib.suppress(gamekit.GamekitError, Refused):
                return gamekit.restore(save, game=self.catalogue.game(recipe, lenient=True))
        return gamekit.restore(save)

    async def remove(self, room: Room) -> None:
        await room.close()
        self.rooms.pop(room.setting.id, None)

    async def load(self, room: Room, text: str) -> None:
        def loaded(table: Table) -> Table:
            state, source = edits.adopted(self.catalogue, text, table)
            return table.rewritten(state, "The host loaded a saved game.", **source)

        await self.open(room)
        await room.change(loaded)

    def frame(self, room: Room, guest: Guest) -> dict[str, Any]:
        told = frame(room.table, guest, room.guests) | {"is_stuck": bool(room.fault)}
        told["is_undone"] = room.table.is_undone
        if not guest.is_host(room.setting):
            return told | {"rematch": room.rematch()}
        setting, latest, state = room.setting, self.catalogue.latest, room.table.state()
        is_served = edits.followed(self.catalogue, room.table) is not None
        return told | {
            "host": {
                "links": [seat.token for seat in setting.seats],
                "spectators": setting.spectator_token,
                "bots": list(bots.names(state.game)),
                "pace_ms": setting.pace_ms,
                "can_undo": state.can_undo,
                "fault": room.fault,
                "mistakes": list(map(str, latest.mistakes)) if is_served else [],
                "warnings": list(map(str, latest.warnings)) if is_served else [],
                "has_new_rules": is_served
                and not latest.mistakes
                and setting.version != latest.version,
            }
        }

    async def receive(self, room: Room, guest: Guest, message: object) -> None:
        kind = part(message, "type", str)
        if kind == "ping":
            return
        if kind in _HOSTS_MESSAGES:
            if not guest.is_host(room.setting):
                raise Refused("Only the host can do that.", 403)
            if kind == "rematch":
                guest.plans_rematch = part(message, "is_planned", bool)
                room.announce()
            else:
                await room.change(lambda table: self._hosted(table, kind, message))
            return
        if kind not in ("move", "resign", "look", "rename", "why"):
            raise Refused("There is no such message.")
        player = part(message, "player", int)

        def check(setting: Setting) -> None:
            if player not in guest.players(setting):
                raise Refused("That is not your seat.", 403)

        def changed(table: Table) -> Table:
            # Again under the lock, since the seat may have changed hands meanwhile.
            check(table.setting)
            if kind == "move":
                key, decision = part(message, "action", str), part(message, "decision", str)
                return table.after_move(player, key, decision)
            if kind == "resign":
                _check_epoch(message, table.setting)
                return table.after_resigning(player)
            return table.with_seat(player, lambda seat: replace(seat, name=read_name(message)))

        check(room.setting)
        if kind == "look":
            guest.look(room.table, player)
            return
        if kind == "why":
            await guest.ask_why(room.table, player, part(message, "card", str))
            return
        try:
            if kind == "move" and await guest.keeps_aside(room.table, player, message):
                return
            await room.change(changed)
        except gamekit.RuleError as error:
            room.report(error)
            raise Refused("A fault in the rules stopped that move. The host can see it.") from None

    def _hosted(self, table: Table, kind: str, message: object) -> Table:
        setting, game = table.setting, table.position.game
        if kind == "seat":
            return table.with_seat(
                part(message, "player", int),
                lambda old: Seat.read(message, game, old.name or old.stands_in_for),
            )
        if kind == "pace":
            return replace(table, setting=replace(setting, pace_ms=read_pace(message)))
        _check_epoch(message, setting)
        if kind == "undo":
            return table.after_undo()
        if kind == "restart":
            return edits.restarted(self.catalogue, table)
        return edits.replayed(self.catalogue, table, part(message, "stop_at", int, 0))


def _check_epoch(message: object, setting: Setting) -> None:
    """A second click must not act twice, or on the next game. Moves meanwhile do not matter."""
    if part(message, "epoch", int) != setting.epoch:
        raise Refused("That has been done already.", stale=True)
