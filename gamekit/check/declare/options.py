"""Declares a spec's options, with the values that the caller gives them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from gamekit import limits
from gamekit.check.names import Names, a
from gamekit.diagnostics import Diagnostic, listing, suggest
from gamekit.errors import SpecError
from gamekit.model.nouns import BOOL, NUMBER, Option, Type
from gamekit.model.place import Place
from gamekit.spec.tree import Map, Text
from gamekit.syntax.mistake import Mistake


def declare_options(section: Map, given: Mapping[str, Any], names: Names) -> None:
    wrong = [
        Diagnostic(
            "unknown-option",
            f"this game has no option `{name}`",
            help=suggest(str(name), section) or f"its options are: {listing(section) or 'none'}",
        )
        for name in given
        if name not in section
    ]
    for name, entry in section.items():
        assert isinstance(name, Text)
        with names.report.carrying_on():
            long = entry if isinstance(entry, Map) else Map({"default": entry})
            default = names.constant(long.get("default"), name)
            low, high = long.get("min"), long.get("max")
            if problem := _out_of_range(default.type, default.value, low, high):
                raise Mistake("out-of-range", f"the default of `{name}` {problem}", name)
            value = _read(default.type, given[name]) if name in given else default.value
            if value is None:
                choices = f": {listing(default.type.keys)}" if default.type.keys[2:] else ""
                wanted = "a whole number" if default.type is NUMBER else a(default.type)
                problem = f"must be {wanted}{choices}, not `{str(given[name])[:40]}`"
            else:
                problem = _out_of_range(default.type, value, low, high)
            if problem or value is None:
                wrong.append(Diagnostic("bad-option", f"the option `{name}` {problem}", name.span))
                continue
            about, place = str(long.get("about", "")), Place.of(name)
            option = Option(str(name), default.type, value, default.value, low, high, about, place)
            names.nouns.options[option.name] = option
            names.declare(name, option, "an option", place)
    if wrong:
        raise SpecError(wrong)


def _read(type: Type, given: Any) -> int | None:
    """Text is taken too, as a command line or a form gives it."""
    if type is BOOL:
        words = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}
        return words.get(str(given).strip().lower()) if isinstance(given, bool | str) else None
    if type.name == "player" and f"p{given}" in type.keys:
        # Views and saves give a player as a number.
        return int(given)
    if type is not NUMBER:
        return type.keys.index(given) if given in type.keys else None
    if isinstance(given, str):
        return int(given) if re.fullmatch(r"\s*[-+]?[0-9]{1,18}\s*", given) else None
    return None if isinstance(given, bool) or not hasattr(given, "__index__") else int(given)


def _out_of_range(type: Type, value: int, low: int | None, high: int | None) -> str | None:
    low = -limits.MAX_NUMBER if low is None else low
    high = limits.MAX_NUMBER if high is None else high
    if type is not NUMBER or low <= value <= high:
        return None
    return f"must be at least {low:,}" if value < low else f"must be at most {high:,}"
