"""Sequences that only grow, at two bytes an item, since games keep repeating themselves."""

from __future__ import annotations

import threading
from array import array
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, Generic, Protocol, Self, TypeVar

# Room for all that a game does often. Each takes about 250 bytes.
_MOST_CODES = 50_000


class Packable(Protocol):
    """A named tuple. What makes it rare, such as a run of cards, comes off as numbers or text."""

    def parted(self) -> tuple[Self, Sequence[int | str]]: ...

    def rejoined(self, loose: tuple[Any, ...]) -> Self: ...


Item = TypeVar("Item", bound=Packable)


class Codebook:
    """Numbers the values on all the packed lists of one game, until it is full."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._codes: dict[Hashable, int] = {}
        self._lock = threading.Lock()

    def code(self, value: Hashable) -> int | None:
        code = self._codes.get(value)
        if code is None and len(self.values) < _MOST_CODES:
            with self._lock:
                if value not in self._codes:
                    self.values.append(value)
                    self._codes[value] = len(self.values) - 1
            return self._codes[value]
        return code


class PackedList(Generic[Item]):
    """It never changes: `extended` gives a longer one. Each item is followed by its loose parts."""

    __slots__ = ("_book", "_held")

    def __init__(self) -> None:
        # With no book, the values themselves are held in place of their codes.
        self._book: Codebook | None = None
        self._held: Any = ()

    def extended(self, book: Codebook, items: Iterable[Item]) -> Self:
        values: list[Any] = []
        for item in items:
            common, loose = item.parted()
            values += (common, *loose)
        codes: list[Any] = list(map(book.code, values))
        longer = type(self)()
        if None not in codes and (self._book or not self._held):
            longer._book, longer._held = book, (self._held or array("H")) + array("H", codes)
        else:
            coded = zip(values, codes, strict=True)
            shared = (value if code is None else book.values[code] for value, code in coded)
            longer._held = (*self._values(self._held), *shared)
        return longer

    @property
    def end(self) -> int:
        """A mark for `since`, which holds on any longer list."""
        return len(self._held)

    def since(self, mark: int) -> list[Item]:
        return list(self._backwards(self._held[mark:]))[::-1]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.since(0))

    def __reversed__(self) -> Iterator[Item]:
        return self._backwards(self._held)

    def __bool__(self) -> bool:
        return bool(self._held)

    def _values(self, held: Iterable[Any]) -> Iterable[Any]:
        return map(self._book.values.__getitem__, held) if self._book else held

    def _backwards(self, held: Sequence[Any]) -> Iterator[Item]:
        loose: list[int | str] = []
        for value in self._values(reversed(held)):
            if isinstance(value, (int, str)):
                loose.append(value)
            elif loose:
                yield value.rejoined(tuple(reversed(loose)))
                loose = []
            else:
                yield value
