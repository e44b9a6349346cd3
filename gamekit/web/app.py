"""The routes. Their messages are private: they may change in any release.

A link's secret lies after the `#`, so it reaches the server only in a header or a message, and
never a log. The host's bulky requests are HTTP; all that happens at a table is one WebSocket.
"""

from __future__ import annotations

import asyncio
import contextlib
import json
import secrets
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

import gamekit
from gamekit.web import bounds
from gamekit.web.bounds import Allowance, Refused, part
from gamekit.web.catalogue import GameChoice
from gamekit.web.frames import Guest
from gamekit.web.registry import TableRegistry
from gamekit.web.room import Room

# Not from `mimetypes`, which on Windows may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_UNKNOWN_LINK = "This link does not lead to a table. Ask the host for a new one."
# A socket's peer is gone. Starlette raises RuntimeError for a send after the close.
_GONE = (WebSocketDisconnect, OSError, RuntimeError)


def build_app(registry: TableRegistry, public_url: str | None) -> Starlette:
    routes = Routes(registry, public_url)

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        watcher = asyncio.create_task(registry.watch_files())
        yield
        watcher.cancel()
        await registry.settle()

    return Starlette(
        routes=[
            Route("/", routes.asset),
            Route("/table", routes.asset),
            Route("/static/{name}", routes.asset),
            Route("/api/lobby", routes.lobby),
            Route("/api/choices", routes.choices, methods=["POST"]),
            Route("/api/tables", routes.create, methods=["POST"]),
            Route("/api/saves", routes.create_from_save, methods=["POST"]),
            Route("/api/table", routes.remove, methods=["DELETE"]),
            Route("/api/table/save", routes.save, methods=["GET", "PUT"]),
            WebSocketRoute("/api/socket", routes.socket),
        ],
        exception_handlers=dict.fromkeys(
            (Refused, gamekit.GamekitError, ClientDisconnect), _refusal
        ),
        lifespan=lifespan,
    )


class Routes:
    def __init__(self, registry: TableRegistry, public_url: str | None) -> None:
        self.registry, self.public_url = registry, public_url
        self.sockets = 0
        # Read once, so that no request ever names a file.
        self.assets = {
            path.name: (path.read_bytes(), _TYPES[path.suffix])
            for path in Path(__file__).with_name("static").iterdir()
            if path.suffix in _TYPES
        }

    async def asset(self, request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in self.assets:
            raise Refused("There is no such file.", 404)
        content, kind = self.assets[name]
        return Response(content, media_type=kind)

    # --- For whoever has the link that `gamekit serve` printed

    def check_key(self, request: Request) -> None:
        if not secrets.compare_digest(_token(request).encode(), self.registry.store.key.encode()):
            raise Refused("Open the link that `gamekit serve` printed.", 403)

    async def lobby(self, request: Request) -> Response:
        self.check_key(request)
        return _json(self.registry.lobby())

    async def choices(self, request: Request) -> Response:
        self.check_key(request)
        recipe = GameChoice.read(_parsed(await _body(request, bounds.MAX_MESSAGE_BYTES)))
        return _json(await asyncio.to_thread(self.registry.catalogue.choices, recipe))

    async def create(self, request: Request) -> Response:
        self.check_key(request)
        room = await self.registry.create(_parsed(await _body(request, bounds.MAX_MESSAGE_BYTES)))
        return _json({"token": room.setting.host_token})

    async def create_from_save(self, request: Request) -> Response:
        self.check_key(request)
        room = await self.registry.create_from_save(await _body(request, bounds.MAX_SAVE_BYTES))
        return _json({"token": room.setting.host_token})

    # --- For a table's host

    def hosted(self, request: Request) -> Room:
        room = self.registry.find(_token(request))
        if room is None or _token(request) != room.setting.host_token:
            raise Refused("Only the host can do that.", 403)
        return room

    async def remove(self, request: Request) -> Response:
        await self.registry.remove(self.hosted(request))
        return _json({})

    async def save(self, request: Request) -> Response:
        room = self.hosted(request)
        if request.method != "PUT":
            return Response(await self.registry.save(room), media_type="application/json")
        await self.registry.load(room, await _body(request, bounds.MAX_SAVE_BYTES))
        return _json({})

    # --- For anyone with a link to a table

    async def socket(self, socket: WebSocket) -> None:
        if self.sockets >= bounds.MAX_SOCKETS:
            await socket.close(1013)
            return
        self.sockets += 1
        try:
            with contextlib.suppress(*_GONE):
                await socket.accept()
                try:
                    with contextlib.suppress(TimeoutError):
                        await self.join(socket)
                except (Refused, gamekit.GamekitError) as error:
                    await socket.send_text(json.dumps({"type": "goodbye", "text": str(error)}))
                await socket.close()
        finally:
            self.sockets -= 1

    async def join(self, socket: WebSocket) -> None:
        hello = await asyncio.wait_for(_received(socket), bounds.SECONDS_TO_JOIN)
        guest = Guest(part(_parsed(hello), "token", str))
        room = self.registry.find(guest.token)
        if room is None:
            raise Refused(_UNKNOWN_LINK)
        try:
            await self.registry.open(room)
        except gamekit.GamekitError:
            # What is wrong with a save may quote its moves.
            if guest.is_host(room.setting):
                raise
            raise Refused("This table's save cannot be opened. The host can see why.") from None
        room.admit(guest)
        work = [asyncio.create_task(each(socket, room, guest)) for each in (self.tell, self.listen)]
        try:
            done, _ = await asyncio.wait(work, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            room.release(guest)
            for task in work:
                task.cancel()
            await asyncio.gather(*work, return_exceptions=True)

    async def tell(self, socket: WebSocket, room: Room, guest: Guest) -> None:
        """Nothing queues for a slow browser: it is sent the table as it is by then."""
        while True:
            await guest.is_behind.wait()
            guest.is_behind.clear()
            if guest.dismissal:
                raise Refused(guest.dismissal)
            frame = self.registry.frame(room, guest)
            if "host" in frame:
                frame["host"]["url"] = self.public_url
            await socket.send_text(_ENCODER.encode(frame))

    async def listen(self, socket: WebSocket, room: Room, guest: Guest) -> None:
        allowance = Allowance(*bounds.MESSAGES_ON_A_SOCKET)
        while True:
            text = await _received(socket)
            # Slowed rather than refused, so that no move is lost. Meanwhile nothing more is read.
            while not allowance.spend():
                await asyncio.sleep(1 / allowance.each_second)
            reply: dict[str, Any] = {"type": "done"}
            try:
                await self.registry.receive(room, guest, _parsed(text))
            except (Refused, gamekit.GamekitError) as error:
                details = error.details if isinstance(error, Refused) else {}
                reply = {"type": "refused", "text": str(error), **details}
            await socket.send_text(json.dumps(reply))


def _token(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


async def _received(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


async def _body(request: Request, most: int) -> str:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise Refused(f"That is more than {most:,} bytes.", 413)
    return body.decode("utf-8-sig", errors="replace")


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Refused("A message must be JSON.") from None


def _json(data: object, status: int = 200) -> Response:
    # Escaped to ASCII, since a lone surrogate from a browser has no UTF-8.
    return Response(json.dumps(data), status, media_type="application/json")


async def _refusal(_: Request, error: Exception) -> Response:
    return _json({"error": str(error)}, error.status if isinstance(error, Refused) else 400)
