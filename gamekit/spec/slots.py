"""The slots in a text for players, such as `{price}`."""

from __future__ import annotations

import re
from collections.abc import Callable

SLOT = re.compile(r"\{ *(\w{1,100}) *\}")
# `pay[s]` and `[is|are]`: a word's two forms.
FORMS = re.compile(r"(?<=\w)\[(\w+)\]|\[([^\[\]|]*)\|([^\[\]|]*)\]")
_PARTS = re.compile(rf"{FORMS.pattern}|{SLOT.pattern}|[.!?]\s|\n")


def form_after(number: int, forms: re.Match[str]) -> str:
    """After a number it is a noun, which takes its `s` when there are several."""
    return (forms[1] or forms[3] if number != 1 else forms[2]) or ""


def fill(
    text: str,
    words: Callable[[str], str | None],
    number: Callable[[str], int | None] = lambda name: None,
) -> str:
    """A slot for which there are no words stays as it is written.

    So does `coin[s]`, unless its sentence has had a slot with a `number`.
    """
    last: int | None = None

    def replacement(part: re.Match[str]) -> str:
        nonlocal last
        if name := part[4]:
            last = last if (own := number(name)) is None else own
            return part[0] if (found := words(name)) is None else found
        if not part[0].startswith("["):
            last = None
        return part[0] if last is None else form_after(last, part)

    return _PARTS.sub(replacement, text)
