"""The socket that browsers connect to. It leaves room to open the tables' files."""

from __future__ import annotations

import contextlib
import errno
import functools
import os
import socket
import sys
from collections.abc import Callable
from typing import Any

import gamekit
from gamekit.web import bounds

# For all the threads that write tables, and the specs and modules that are read meanwhile.
_FILES_SPARED = 48


class _Listener(socket.socket):
    most = sys.maxsize
    when_full: Callable[[], None]

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        # A file takes the lowest free number, so those above `most` are always free for tables.
        if connection.fileno() >= self.most:
            connection.close()
            self.when_full()
            # asyncio takes this for a browser that gave up.
            raise ConnectionAbortedError
        return connection, address


def listen(host: str, port: int, tell_host: Callable[[str], None]) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        plain = socket.create_server((host, port), family=family, backlog=512)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        reason = os.strerror(code) if code > 0 else "there is no such address"
        advice = "another --port" if code in (errno.EADDRINUSE, errno.EACCES) else "another --host"
        raise gamekit.GamekitError(
            f"cannot listen on {host} port {port}: {reason}. Give {advice}", code="cannot-listen"
        ) from error
    listener = _Listener(family, plain.type, plain.proto, plain.detach())
    # Connections inherit this. Without it a move's reply and its frame are 40 ms apart.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if files := _most_open_files(2 * bounds.MAX_SOCKETS + _FILES_SPARED):
        warning = (
            f"warning: connections are being turned away, since this process may have only "
            f"{files} files open. Raise that with `ulimit -n`"
        )
        listener.most = max(files - _FILES_SPARED, files // 2)
        listener.when_full = functools.cache(lambda: tell_host(warning))
    return listener


def _most_open_files(wanted: int) -> int | None:
    """Raised as far as is wanted and allowed. Many systems start at 256 or 1,024."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return None
    raised = max(soft, wanted if hard == resource.RLIM_INFINITY else min(wanted, hard))
    with contextlib.suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
