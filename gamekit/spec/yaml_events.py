"""The YAML parser's events for a text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

# JSON writes an emoji as two escapes, which the parser refuses. `\\\\` is matched to skip it.
_PAIR = re.compile(r"\\\\|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")
# Makes YAML's one escape as wide as those two, so places stay true. Decoding leaves none in a text.
_FILLER = "\u2060" * 2
_REWRITTEN = re.compile(rf"\\U[0-9a-f]{{8}}{_FILLER}")


def events(text: str) -> Iterator[Any]:
    pairs: dict[str, str] = {}

    def rewrite(found: re.Match[str]) -> str:
        if found[0] == "\\\\":
            return found[0]
        letter = json.loads(f'"{found[0]}"')
        escape = f"\\U{ord(letter):08x}{_FILLER}"
        pairs[escape] = found[0]
        return escape

    # A `|` block keeps its last line end, so a file must not differ for lack of one.
    text = _PAIR.sub(rewrite, text.removesuffix("\n")) + "\n"
    found: Iterator[Any] = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return (_restored(event, pairs) for event in found) if pairs else found


def _restored(event: Any, pairs: dict[str, str]) -> Any:
    if isinstance(event, yaml.ScalarEvent) and event.style == '"':
        event.value = event.value.replace(_FILLER, "")
    elif isinstance(event, yaml.ScalarEvent):
        # Outside double quotes a backslash is only a backslash.
        event.value = _REWRITTEN.sub(lambda found: pairs[found[0]], event.value)
    return event
