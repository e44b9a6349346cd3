"""A table as it is kept on disk, and the check that what was read back is still one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

FORMAT = 1

Json = dict[str, Any]

# A shape is a type, an object of shapes, or a list of one shape.
_SUMMARY = {"title": str, "turn": int, "is_over": bool, "changed": float}
_SETTING = {
    "seats": [{"kind": str, "name": str, "bot": str, "token": str}],
    **dict.fromkeys(("served", "version", "id", "host_token", "spectator_token"), str),
    **dict.fromkeys(("pace_ms", "epoch"), int),
}
_RECORD = {"setting": _SETTING, "summary": _SUMMARY, "save": str}
_MOVE = {"player": int, "action": str, "summary": _SUMMARY}


@dataclass(frozen=True)
class Kept:
    """A table's last full record, and the moves that were added after it."""

    record: Json
    moves: list[Json]

    def check(self) -> None:
        """Raises `ValueError`, naming what is wrong."""
        _check(self.record, {"gamekit_table": int}, "")
        if self.record["gamekit_table"] != FORMAT:
            raise ValueError("it was written by a newer gamekit")
        _check(self.record, _RECORD, "")
        _check(self.moves, [_MOVE], "moves")

    @property
    def summary(self) -> Json:
        last = self.moves[-1] if self.moves else self.record
        return {name: last["summary"][name] for name in _SUMMARY}


def _check(value: Any, shape: Any, where: str) -> None:
    # `isinstance` would take true for a number.
    is_right = type(value) is (shape if isinstance(shape, type) else type(shape))
    if not is_right:
        raise ValueError(f"`{where}` is missing or damaged" if where else "it holds no table")
    if isinstance(shape, dict):
        for name, inner in shape.items():
            _check(value.get(name), inner, f"{where}.{name}".lstrip("."))
    elif isinstance(shape, list):
        for number, each in enumerate(value):
            _check(each, shape[0], f"{where}.{number}")
