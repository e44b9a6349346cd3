"""Listens, and serves until it is interrupted."""

from __future__ import annotations

import contextlib
import ipaddress
import socket
import sys
from collections.abc import Callable
from pathlib import Path

from gamekit.extras import needs
from gamekit.web import bounds
from gamekit.web.catalogue import Catalogue, Served
from gamekit.web.listener import listen
from gamekit.web.registry import TableRegistry
from gamekit.web.store import Store

with needs("web"):
    import uvicorn
    import websockets  # noqa: F401  (without it uvicorn would start, and refuse every table)

    from gamekit.web.app import build_app
    from gamekit.web.guard import Guard


class Server:
    """Bound and ready once it is made, so that its link can be given out before it runs."""

    def __init__(
        self,
        served: Served,
        *,
        host: str,
        port: int,
        folder: Callable[[int], Path],
        public_url: str | None = None,
        tell_host: Callable[[str], None],
    ) -> None:
        self.catalogue = Catalogue(served)
        with contextlib.ExitStack() as opened:
            self._listener = opened.enter_context(listen(host, port, tell_host))
            address, port = self._listener.getsockname()[:2]
            self.store = opened.enter_context(contextlib.closing(Store(folder(port))))
            self.registry = TableRegistry(self.catalogue, self.store, tell_host)
            self._opened = opened.pop_all()
        self.is_local = ipaddress.ip_address(address).is_loopback
        machine = socket.gethostname()
        name = machine if ipaddress.ip_address(address).is_unspecified else host
        self.url = f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
        self.link = f"{public_url or self.url}/#{self.store.key}"
        names = [host] if self.is_local else [host, machine, f"{machine}.local"]
        config = uvicorn.Config(
            Guard(build_app(self.registry, public_url), names, public_url),
            # uvloop, if it is there, would accept connections behind the listener's back.
            loop="asyncio",
            log_level="error",
            log_config=None,
            proxy_headers=False,
            server_header=False,
            ws_max_size=bounds.MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            # So that the others soon see who has gone without a sign.
            ws_ping_interval=5,
            ws_ping_timeout=10,
            limit_concurrency=2 * bounds.MAX_SOCKETS,
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        # A searching bot holds the interpreter's lock for this long each time that it is wanted.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(0.0005)
        try:
            self._uvicorn.run([self._listener])
        finally:
            self.close()
            sys.setswitchinterval(usual)

    def close(self) -> None:
        self._opened.close()

    def stop(self) -> None:
        self._uvicorn.should_exit = True
