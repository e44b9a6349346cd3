"""A spec that a program has built as dicts and lists, written out as the text that it stands for.

So it meets the same checks and limits as any other, and a mistake is shown in its own line.
"""

from __future__ import annotations

import numbers
from collections.abc import Mapping
from typing import Any

from gamekit import limits
from gamekit.diagnostics import printable
from gamekit.spec.dumping import dump
from gamekit.spec.report import Report


def as_text(spec: Mapping[Any, Any], report: Report) -> str:
    # One list may be used in many places, so the size is counted as it is copied.
    values = characters = 0

    def copied(value: Any, path: tuple[Any, ...]) -> Any:
        nonlocal values, characters
        values += 1
        characters += len(value) if isinstance(value, str) else 0
        if values > limits.MAX_VALUES or characters > limits.MAX_CHARACTERS:
            report.fail("too-large", "the mapping holds more than a spec can", None)
        if len(path) > limits.MAX_NESTING:
            report.fail("too-deep", f"{_named(path[:3])} is nested too deeply", None)
        if isinstance(value, Mapping):
            keys = (scalar(key, path, "a key") for key in value)
            return {k: copied(v, (*path, k)) for k, v in zip(keys, value.values(), strict=True)}
        if isinstance(value, list | tuple):
            return [copied(each, (*path, n)) for n, each in enumerate(value)]
        return scalar(value, path, "a value")

    def scalar(value: Any, path: tuple[Any, ...], what: str) -> Any:
        if value is None or isinstance(value, bool | float):
            return value
        if isinstance(value, str):
            # An enum's own `str` is its name.
            return str.__str__(value)
        if not isinstance(value, numbers.Integral) or abs(int(value)) >= 2**64:
            message = f"{_named(path)} has {what} that a spec cannot hold, of type"
            help = "use text, numbers, True, False, None, lists and dicts"
            report.fail("wrong-type", f"{message} {type(value).__name__}", None, help)
        return int(value)

    return dump(copied(spec, ()))


def _named(path: tuple[Any, ...]) -> str:
    return f"`{printable('.'.join(map(str, path))[:200])}`" if path else "the mapping"
