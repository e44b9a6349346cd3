"""Checks every request before a route sees it: its Host, its Origin and its rate."""

from __future__ import annotations

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gamekit.web import bounds
from gamekit.web.bounds import Allowance

_HEADERS = {
    # The page can load nothing from elsewhere, and can run no script but its own files.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_MOST_ADDRESSES = 4_096


class Guard:
    def __init__(self, app: ASGIApp, names: Iterable[str], public_url: str | None) -> None:
        self.app, self.public_origin = app, public_url and public_url.rstrip("/").lower()
        public_name = urlsplit(public_url or "").hostname
        self.names = {name.lower() for name in ("localhost", public_name, *names) if name}
        self.allowances: dict[str, Allowance] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = None if scope["type"] == "lifespan" else self.objection(scope)
        if objection is None:
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            status, text = objection
            await JSONResponse({"error": text}, status)(scope, receive, send_with_headers)

    def objection(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self.is_own(host):
            return 403, "This server does not answer to that name. The host can give it with --url."
        own_origins = (f"http://{host}", f"https://{host}", self.public_origin)
        if origin is not None and origin.lower() not in own_origins:
            return 403, "Pages from elsewhere cannot use this server."
        if scope["path"].startswith("/api/") and not self.allowance(scope).spend():
            return 429, "Too many requests. Try again in a moment."
        return None

    def is_own(self, host: str) -> bool:
        """Another site can point its own name at this machine, but cannot own an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return "@" not in host and (name in self.names or bool(ipaddress.ip_address(name)))
        except ValueError:
            return False

    def allowance(self, scope: Scope) -> Allowance:
        address = (scope.get("client") or [""])[0]
        found = self.allowances.pop(address, None) or Allowance(*bounds.REQUESTS_FROM_AN_ADDRESS)
        self.allowances[address] = found
        if len(self.allowances) > _MOST_ADDRESSES:
            del self.allowances[next(iter(self.allowances))]
        return found
