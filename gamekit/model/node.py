"""What the syntax tree and the checked tree have in common."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar, dataclass_transform

from gamekit.model.place import Place

T = TypeVar("T")


@dataclass_transform(eq_default=False, frozen_default=True)
def frozen(cls: type[T]) -> type[T]:
    """A record that never changes and is equal only to itself, so it can be a table's key."""
    # Without a docstring, `dataclass` would spend start-up time on making one.
    cls.__doc__ = cls.__doc__ or cls.__name__
    return dataclass(frozen=True, eq=False, repr=False)(cls)


@frozen
class Node:
    place: Place

    def children(self) -> list[Any]:
        """The nodes directly within it, in the order of its fields."""
        found = []
        for part in self.__dict__.values():
            if isinstance(part, Node):
                found.append(part)
            elif type(part) is tuple:
                found += [each for each in part if isinstance(each, Node)]
        return found

    def walk(self) -> Iterator[Node]:
        """Itself and every node within it, each before those within it."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.place.source!r}>"
