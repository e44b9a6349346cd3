"""What the syntax tree and the checked tree have in common."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import FrozenInstanceError, dataclass, fields
from typing import Any, TypeVar, dataclass_transform

from gamekit.model.place import Place

T = TypeVar("T")


@dataclass_transform(eq_default=False, frozen_default=True)
def frozen(cls: type[T]) -> type[T]:
    """A record that never changes and is equal only to itself, so it can be a table's key.

    `dataclass` would compile methods for each of a hundred classes, at every start of the program.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__
    record: Any = dataclass(init=False, eq=False, repr=False)(cls)
    defaults = {each.name: each.default for each in fields(record)}

    def init(self: T, *values: Any, **named: Any) -> None:
        own = self.__dict__
        if len(values) != len(defaults):
            own.update(defaults)
        own.update(zip(defaults, values, strict=False), **named)

    record.__init__, record.__setattr__ = init, _refuse
    return cls


def _refuse(self: object, name: str, value: object) -> None:
    raise FrozenInstanceError(f"cannot assign to field {name!r}")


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
