"""`gamekit schema`: the JSON Schema that gives editors completion and hover help."""

from __future__ import annotations

from gamekit.cli import common
from gamekit.spec import schema


def command() -> None:
    """Print the JSON Schema of a spec, for editors."""
    common.show_json(schema())
