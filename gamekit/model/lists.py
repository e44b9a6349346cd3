"""The type of a field or a fact that holds several values. Its value is a tuple."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from gamekit.model.english import joined
from gamekit.model.nouns import NUMBER, Type


@dataclass(eq=False)
class ListType(Type):
    """A list of any length, or with `for_each` one value for each member of that type."""

    item: Type = NUMBER
    for_each: Type | None = None

    @property
    def bounds(self) -> tuple[int, int]:
        return self.item.bounds

    @property
    def blank(self) -> Any:
        return (self.item.blank,) * len(self.for_each.named) if self.for_each else ()

    def plain(self, value: Any) -> Any:
        items = [self.item.plain(each) for each in value]
        return dict(zip(self.for_each.named, items, strict=True)) if self.for_each else items

    def key(self, value: Any) -> str:
        return f"[{', '.join(map(self.item.key, value))}]"

    def label(self, value: Any) -> str:
        """Such as "wood and brick", or "2 wood and 1 brick"."""
        words = [self.item.label(each) for each in value]
        if self.for_each:
            form = "{} {}" if self.item is NUMBER else "{1}: {0}"
            words = [
                form.format(word, key)
                for word, key, each in zip(words, self.for_each.labels, value, strict=False)
                if each != self.item.blank
            ]
        return joined(words)


def item_type(type: Type) -> Type:
    return type.item if isinstance(type, ListType) else type
