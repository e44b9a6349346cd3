"""A host's bounds on a whole game. The engine's own limits bound only the work of one move."""

from __future__ import annotations

from typing import NamedTuple

from gamekit.errors import GamekitError
from gamekit.runtime.arguments import shown


class Bounds(NamedTuple):
    max_steps: int | None = None
    max_events: int | None = None

    @classmethod
    def checked(cls, max_steps: int | None, max_events: int | None) -> Bounds:
        for name, most in zip(cls._fields, (max_steps, max_events), strict=True):
            if most is not None and (type(most) is not int or not 0 < most < 2**53):
                raise GamekitError(f"`{name}` is a whole number from 1 up, not {shown(most)}")
        return cls(max_steps, max_events)

    def given(self) -> dict[str, int]:
        return {name: most for name, most in self._asdict().items() if most}

    def check(self, steps: int, events: int) -> None:
        for unit, used, most in ("steps", steps, self[0]), ("events", events, self[1]):
            if most and used > most:
                message = f"the game would take more than the {most:,} {unit} that its host allows"
                raise GamekitError(message, code="game-too-long")


UNBOUNDED = Bounds()
