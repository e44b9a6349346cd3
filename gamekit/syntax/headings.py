"""The heading of a rule or an action: its name and its parameters."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gamekit.model.place import Place
from gamekit.spec.tree import Text
from gamekit.syntax.mistake import Mistake


def header_name(header: Text) -> Place:
    return Place(header, 0, len(header.split("(")[0].rstrip()))


def header_parameters(header: Text) -> Iterator[tuple[Place, Place]]:
    """The type and the name of each. A name that stands alone is both."""
    inside = re.fullmatch(r"[^(]*(?:\(([^()]*)\))?\s*", header)
    if inside is None:
        raise Mistake("syntax", "this heading has a stray bracket", header, "write `name(a, b)`")
    if not (inside[1] or "").strip():
        return
    for part in re.compile(r"[^,]+").finditer(header, *inside.span(1)):
        found = re.compile(r"\S+").finditer(header, *part.span())
        words = [Place(header, *word.span()) for word in found]
        if len(words) not in (1, 2) or not all(each.source.isidentifier() for each in words):
            message = "a parameter is `name` or `type name`"
            raise Mistake("syntax", message, Place(header, *part.span()), "write `player owner`")
        yield words[0], words[-1]
