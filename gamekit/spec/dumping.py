"""Writes a tree as readable YAML that reads back to the same tree."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

_WIDTH = 100
# What YAML 1.1 would misread is quoted too, for the sake of other tools.
_RESERVED = {"true", "false", "null", "yes", "no", "on", "off"}
_UNSAFE = re.compile(r":( |$)| #| $")
_UNSAFE_IN_BRACES = re.compile(r"[,\[\]{}?:]")


def dump(tree: Any) -> str:
    if not isinstance(tree, dict) or not tree:
        return _inline(tree) + "\n"
    text: list[str] = []
    was_long = False
    for key, value in tree.items():
        lines = list(_entry(f"{_inline(key, False)}:", value, "", isinstance(value, dict)))
        if text and (was_long or len(lines) > 1):
            text.append("")
        text += lines
        was_long = len(lines) > 1
    return "\n".join(text) + "\n"


def _entry(head: str, value: Any, indent: str, spread: bool = False) -> Iterator[str]:
    inner = indent + "  "
    if value is None:
        yield indent + head
    elif isinstance(value, str) and _suits_a_block(value):
        yield f"{indent}{head} {'|' if value.endswith(chr(10)) else '|-'}"
        yield from (inner + line if line else "" for line in value.removesuffix("\n").split("\n"))
    elif not isinstance(value, dict | list) or not value:
        yield f"{indent}{head} {_inline(value, False)}"
    elif not spread and _is_simple(value) and len(line := f"{head} {_inline(value)}") < _WIDTH:
        yield indent + line
    else:
        yield indent + head
        if isinstance(value, dict):
            for key, one in value.items():
                yield from _entry(f"{_inline(key, False)}:", one, inner)
        else:
            for one in value:
                yield from _entry("-", one, inner)


def _is_simple(value: Any) -> bool:
    """Whether it reads well in braces, which code with brackets or quotes does not."""
    if isinstance(value, dict):
        return all(one is not None and _is_simple(one) for one in value.values())
    if isinstance(value, list):
        return all(map(_is_simple, value))
    return not isinstance(value, str) or not re.search(r'[\n("]', value)


def _suits_a_block(text: str) -> bool:
    lines = text.removesuffix("\n").split("\n")
    needs_one = "\n" in text or (" " in text and not _can_be_bare(text, False))
    return (
        needs_one
        and bool(lines[-1].strip())
        and not text.lstrip("\n")[0].isspace()
        and _survives_reading(text.replace("\n", " ").replace("\t", " "))
    )


def _survives_reading(text: str) -> bool:
    return text.isprintable() and unicodedata.is_normalized("NFC", text)


def _can_be_bare(text: str, in_braces: bool) -> bool:
    return (
        (text[:1].isalpha() or text[:1] in ("_", "$", "("))
        and text.lower() not in _RESERVED
        and _survives_reading(text)
        and not _UNSAFE.search(text)
        and not (in_braces and _UNSAFE_IN_BRACES.search(text))
    )


def _inline(value: Any, in_braces: bool = True) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(k)}: {_inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    if not isinstance(value, str):
        return "null" if value is None else str(value).lower()
    if _can_be_bare(value, in_braces):
        return str(value)
    keeps_letters = _survives_reading(value)
    return '"' + "".join(_escaped(char, keeps_letters) for char in value) + '"'


def _escaped(char: str, keeps_letters: bool) -> str:
    if char in '"\\\n':
        return "\\n" if char == "\n" else "\\" + char
    if keeps_letters or " " <= char <= "~":
        return char
    return f"\\u{ord(char):04x}" if char <= "\uffff" else f"\\U{ord(char):08x}"
