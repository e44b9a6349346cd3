"""What a log is made of."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from gamekit.model.views import EventJSON


@dataclass(frozen=True)
class Event:
    """One thing that happened. `str(event)` tells it in words, which may change."""

    kind: str
    turn: int
    who: int | None = None
    # This, `from_` and `to` may hold lists or dicts, which have no hash.
    what: Any = field(default=None, hash=False)
    of: str | None = None
    from_: Any = field(default=None, hash=False)
    to: Any = field(default=None, hash=False)
    amount: int | None = None
    _text: str = field(default="", repr=False)
    # For tracing: the line that did it, and the rules that were running, with their callers.
    _cause: tuple[Any, ...] = field(default=(None, ()), repr=False, compare=False)

    def __str__(self) -> str:
        return self._text

    def to_json(self) -> EventJSON:
        return {
            "kind": self.kind,
            "turn": self.turn,
            "who": self.who,
            "what": _copied(self.what),
            "of": self.of,
            "from": _copied(self.from_),
            "to": _copied(self.to),
            "amount": self.amount,
            "text": self._text,
        }


def _copied(value: Any) -> Any:
    """An event's lists and dicts hold only plain values."""
    return value.copy() if isinstance(value, (list, dict)) else value
