"""What a report is made of. All text in it is plain text, and may come from a spec."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field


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


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float | None]
    intervals: Sequence[tuple[float | None, float | None]] = ()


@dataclass(frozen=True)
class Chart:
    title: str
    labels: Sequence[str]
    series: Sequence[Series]
    is_share: bool = True
    # A level to draw across the bars, and its name.
    level: tuple[float, str] | None = None
    # Other charts only repeat a table, and so are left out of a terminal.
    is_histogram: bool = False


@dataclass(frozen=True)
class Cell:
    label: str
    # As the scene has them.
    title: str
    colour: str | None
    row: int
    column: int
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
    sections: dict[str, list[Part]] = field(default_factory=dict)
