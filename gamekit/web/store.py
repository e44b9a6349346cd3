"""Tables on disk: a folder with one JSON file for each, readable by its owner alone."""

from __future__ import annotations

import json
import secrets
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gamekit
from gamekit.files import write_atomically


def new_token() -> str:
    """192 random bits."""
    return secrets.token_urlsafe(24)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # SQLite's lock works on every system, and a killed process lets go of it.
        self._lock = sqlite3.connect(folder / "lock", timeout=0, check_same_thread=False)
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._lock.close()
            raise gamekit.GamekitError(
                f"another `gamekit serve` keeps its tables in {folder}: stop it, or give --data"
            ) from error
        self.key = self._read_key()

    def close(self) -> None:
        self._lock.close()

    def _read_key(self) -> str:
        """What opens the lobby. It is kept, so that the host's link outlives a restart."""
        path = self.folder / "key"
        key = path.read_text("ascii", errors="ignore").strip() if path.exists() else ""
        if len(key) < len(new_token()):
            write_atomically(path, key := new_token(), private=True)
        return key

    def files(self) -> Iterator[Path]:
        return self.folder.glob("table-*.json")

    def write(self, table_id: str, record: dict[str, Any]) -> None:
        write_atomically(self._path(table_id), json.dumps(record), private=True)

    def delete(self, table_id: str) -> None:
        self._path(table_id).unlink(missing_ok=True)

    def _path(self, table_id: str) -> Path:
        return self.folder / f"table-{table_id}.json"
