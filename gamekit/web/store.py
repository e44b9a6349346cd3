"""Tables on disk: a folder with one file for each, readable by its owner alone.

A file begins with the table's full record, as JSON. Each move since then is one more line, so a
move costs the same however long the game is. Any other change replaces the file.
"""

from __future__ import annotations

import contextlib
import json
import math
import os
import re
import secrets
import sqlite3
import tempfile
from pathlib import Path

import gamekit
from gamekit.files import write_atomically
from gamekit.web.record import Json, Kept

_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)


def new_token() -> str:
    """192 random bits."""
    return secrets.token_urlsafe(24)


def is_token(text: str) -> bool:
    return bool(re.fullmatch("[A-Za-z0-9_-]{32,}", text))


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite gives no reason, and an old lock can be taken where nothing can be written.
            tempfile.TemporaryFile(dir=folder).close()
            self._lock = _locked(folder / "lock")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                message = f"another `gamekit serve` keeps its tables in {folder}: stop it, or"
                raise gamekit.GamekitError(f"{message} give --data", code="folder-in-use") from None
            reason = f"it cannot be written ({getattr(error, 'strerror', error)})"
            if isinstance(error, sqlite3.Error):
                reason = f"its file `lock` cannot be used ({error}). Delete that"
            message = f"tables cannot be kept in {folder}: {reason}. Or give another --data"
            raise gamekit.GamekitError(message, code="cannot-save") from None
        self.key = self._read_key()

    def close(self) -> None:
        self._lock.close()

    def _read_key(self) -> str:
        """What opens the lobby. It is kept, so that the host's link outlives a restart."""
        path = self.folder / "key"
        key = path.read_text("ascii", errors="ignore").strip() if path.exists() else ""
        if not is_token(key):
            write_atomically(path, key := new_token(), private=True)
        return key

    def files(self) -> list[Path]:
        return sorted(self.folder.glob("table-*.json"))

    def write(self, table_id: str, record: Json) -> None:
        write_atomically(self._path(table_id), json.dumps(record) + "\n", private=True)

    def append(self, table_id: str, move: Json) -> None:
        """Only after `write` or `append` has succeeded, so that the file ends with a whole line."""
        line = json.dumps(move).encode() + b"\n"
        descriptor, written = os.open(self._path(table_id), _APPEND), 0
        try:
            while written < len(line):
                written += os.write(descriptor, line[written:])
            os.fsync(descriptor)
        except OSError:
            # The move will be refused, so it must not come back after a restart.
            with contextlib.suppress(OSError):
                os.ftruncate(descriptor, os.fstat(descriptor).st_size - written)
            raise
        finally:
            os.close(descriptor)

    def delete(self, table_id: str) -> None:
        self._path(table_id).unlink(missing_ok=True)

    def _path(self, table_id: str) -> Path:
        return self.folder / f"table-{table_id}.json"


def _locked(path: Path) -> sqlite3.Connection:
    """SQLite's lock works on every system, and a killed process lets go of it."""
    # The file is only ever empty, and SQLite would refuse one that had been written on.
    if path.is_file() and path.stat().st_size:
        os.truncate(path, 0)
    lock = sqlite3.connect(path, timeout=0, check_same_thread=False)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


def read(path: Path) -> Kept:
    """Raises `OSError` or `ValueError` unless the file holds a whole table."""
    text, decoder = (
        path.read_text("utf-8"),
        json.JSONDecoder(parse_float=_finite, parse_constant=_finite),
    )
    try:
        record, end = decoder.raw_decode(text)
        # What follows the last line end was being written at a crash, and was never confirmed.
        moves = [decoder.decode(line) for line in text[end:].split("\n")[:-1] if line.strip()]
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("it is cut short, or is not JSON") from None
    kept = Kept(record, moves)
    kept.check()
    if path.stem != f"table-{record['setting']['id']}":
        raise ValueError("it has been renamed")
    return kept


def _finite(text: str) -> float:
    """A browser's JSON has no other kind."""
    if not math.isfinite(number := float(text)):
        raise ValueError("a number in it is damaged")
    return number
