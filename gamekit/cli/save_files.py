"""Saves on disk. The command adds who sat where to what `state.save()` writes."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

import gamekit
from gamekit.files import write_atomically


def read_save(path: Path) -> str:
    try:
        # From bytes, JSON's own rules find the encoding that an editor or a shell left it in.
        data = path.read_bytes()
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise gamekit.SaveError(f"{path}: this is not a saved game", code="not-a-save") from None


def open_save(path: Path) -> tuple[gamekit.State, list[str]]:
    """The game, and its seats if it was saved by `play`."""
    text = read_save(path)
    try:
        state = gamekit.restore(text)
    except gamekit.SaveError as error:
        raise gamekit.SaveError(f"{path}: {error}", code=error.code) from None
    host = json.loads(text).get("host")
    seats = host.get("seats") if isinstance(host, dict) else None
    is_whole = isinstance(seats, list) and len(seats) == state.num_players
    return state, [str(seat) for seat in seats] if is_whole and seats else []


def write_save(path: Path, state: gamekit.State, seats: Sequence[str]) -> None:
    save = json.loads(state.save()) | {"host": {"seats": list(seats)}}
    try:
        write_atomically(path, json.dumps(save, separators=(",", ":")) + "\n")
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise gamekit.SaveError(
            f"the game cannot be saved to {path}: {reason}", code="cannot-save"
        ) from None


def is_taken(path: Path) -> bool:
    """Whether saving there would destroy something."""
    try:
        return not path.is_file() or path.stat().st_size > 0 if path.exists() else False
    except (OSError, ValueError):
        # Writing will fail too, and say why.
        return False
