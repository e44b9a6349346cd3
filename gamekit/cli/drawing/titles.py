"""The titles of spaces, cut to the width of a cell so that they can still be told apart."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size


def short_titles(titles: Iterable[str], width: int) -> dict[str, str]:
    """Titles that differ in full differ when short, as far as the width allows."""
    short = {title: shorten(title, width) for title in titles}
    counts = Counter(short.values())
    for title, cut in short.items():
        if counts[cut] > 1 and cut != title:
            *firsts, last = _capitals(title)
            short[title] = _cut("".join(word[:1] for word in firsts), last, width)
    alike = defaultdict(list)
    for title, cut in short.items():
        alike[cut].append(title)
    for cut, group in alike.items():
        if len(group) > 1:
            for number, title in enumerate(group, 1):
                short[title] = title if cut == title else _cut(cut, f"~{number}", width)
    return short


def shorten(title: str, width: int) -> str:
    """The title if it fits, else run together, else its first word and any number at its end."""
    words = _capitals(title)
    for whole in (title, "".join(words)):
        if cell_len(whole) <= width:
            return whole
    if len(words) > 1 and words[-1].isdigit():
        return _cut(words[0], words[-1], width)
    return _cut("".join(words) if cell_len(words[0]) < 4 else words[0], "", width)


def _capitals(title: str) -> list[str]:
    return [word[:1].upper() + word[1:] for word in re.findall(r"[^\s.]+", title)] or [""]


def _cut(start: str, end: str, width: int) -> str:
    """A number at the end is kept at the cost of the start."""
    if end[-1:].isdigit():
        start = set_cell_size(start, max(0, width - cell_len(end))).rstrip()
    return set_cell_size(start + end, width).rstrip()
