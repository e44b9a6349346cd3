"""What a report is made of. All text in it is plain text, and may come from a spec."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gamekit.present.scene_types import Shape


@dataclass(frozen=True)
class Alert:
    text: str


@dataclass(frozen=True)
class Verbatim:
    """A command or a diagnostic, which must not be wrapped."""

    text: str


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    # The rows that matter most.
    marked: Sequence[int] = ()
    # The first cell of a row names it, and so needs no heading beside it.
    has_names: bool = True
    # For each row, an effect between the ends of its interval, to draw beside it.
    effects: Sequence[tuple[float, float, float] | None] = ()


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float | None]
    intervals: Sequence[tuple[float | None, float | None]] = ()
    colour: str | None = None


@dataclass(frozen=True)
class Chart:
    title: str
    labels: Sequence[str]
    series: Sequence[Series]
    is_share: bool = True
    # A level to draw across the bars, and its name.
    level: tuple[float, str] | None = None
    # What a histogram counts by. Other charts only repeat a table, and are left out of a terminal.
    histogram_of: str = ""
    is_line: bool = False


@dataclass(frozen=True)
class Cell:
    label: str
    # As the scene has them.
    title: str
    colour: str | None
    at: Sequence[int]
    shape: Shape | None
    value: float


@dataclass(frozen=True)
class HeatMaps:
    """Boards side by side, by their titles, on one scale."""

    boards: dict[str, Sequence[Cell]]


Part = str | Alert | Verbatim | Table | Chart | HeatMaps


@dataclass
class Report:
    title: str
    opening: list[Part]
    # The few sentences that matter most, which come first.
    findings: list[str] = field(default_factory=list)
    sections: dict[str, list[Part]] = field(default_factory=dict)
