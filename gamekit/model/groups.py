"""A collection of collections. Its shape is that of a collection whose type is a `GroupType`."""

from __future__ import annotations

from dataclasses import dataclass

from gamekit import limits
from gamekit.model.nouns import NUMBER, Nouns, Type


@dataclass(eq=False)
class GroupType(Type):
    item: Type = NUMBER

    @property
    def bounds(self) -> tuple[int, int]:
        """Groups are kept in one list, each after its length."""
        low, high = self.item.bounds
        return min(low, 0), max(high, limits.MAX_LIST)


def groups_of(item: Type, nouns: Nouns) -> Type:
    if item not in nouns.groups:
        plural = f"groups of {item.plural or item.name + 's'}"
        nouns.groups[item] = GroupType(f"group of {item.name}s", plural=plural, item=item)
    return nouns.groups[item]
