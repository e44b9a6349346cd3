"""The heading of a rule or an action: its name and its parameters."""

from __future__ import annotations

from gamekit.model.place import Place
from gamekit.spec.tree import Text


def header_name(header: Text) -> Place:
    return Place(header, 0, len(header.split("(")[0].rstrip()))
