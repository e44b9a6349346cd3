"""The slots in a text for players, such as `{price}`."""

from __future__ import annotations

import re
from collections.abc import Callable

SLOT = re.compile(r"\{ *(\w{1,100}) *\}")


def fill(text: str, words: Callable[[str], str | None]) -> str:
    """A slot for which there are no words stays as it is written."""
    return SLOT.sub(lambda slot: slot[0] if (found := words(slot[1])) is None else found, text)
