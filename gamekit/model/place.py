"""Where something stands in a spec."""

from __future__ import annotations

from typing import NamedTuple

from gamekit.diagnostics import Span
from gamekit.spec.tree import Text


class Place(NamedTuple):
    """A stretch of a YAML string. Finding its line is slow, so that waits until it is shown."""

    text: Text
    start: int
    end: int

    @classmethod
    def of(cls, text: Text) -> Place:
        return cls(text, 0, len(text))

    @property
    def span(self) -> Span:
        return self.text.locate(self.start, self.end)

    @property
    def source(self) -> str:
        return self.text[self.start : self.end]

    @property
    def identity(self) -> tuple[int, int]:
        return id(self.text), self.start
