"""The names that an entry with `numbered`, `rows` or `combine` stands for."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from gamekit import limits
from gamekit.spec.targets import RANKS, STANDARD_CARDS, STANDARD_DECK, SUITS
from gamekit.spec.tree import Map


def makers(tree: Map) -> dict[str, str]:
    """For each name, the entry that makes it. A later entry of that name only changes it."""

    def pairs() -> Iterator[tuple[str, str]]:
        for items in (tree.get("spaces", {}), *tree.get("cards", {}).values()):
            for name, entry in items.items():
                yield name, name
                yield from ((made, name) for made in _made(tree, name, entry or Map()))

    first: dict[str, str] = {}
    # A game with more than this is refused when it is compiled.
    for name, maker in itertools.islice(pairs(), 3 * (limits.MAX_SPACES + limits.MAX_CARDS)):
        first.setdefault(name, maker)
    return {name: maker for name, maker in first.items() if name != maker}


def _made(tree: Map, name: str, entry: Map) -> Iterator[str]:
    if name == STANDARD_DECK:
        yield from STANDARD_CARDS
        return
    types = {"suit": SUITS, "rank": RANKS, **tree.get("types", {})}
    axes: list[Sequence[object]] = [types.get(each) or () for each in entry.get("combine", ())]
    grid = ("rows", "columns") if entry.keys() & {"rows", "columns"} else ()
    for key in (*grid, *(entry.keys() & {"numbered"})):
        size = entry.get(key, 1)
        size = tree.get("options", {}).get(size, size)
        size = size.get("default") if isinstance(size, Map) else size
        axes.append(range(1, min(size, limits.MAX_SPACES) + 1) if isinstance(size, int) else ())
    before = () if entry.get("combine") else (name,)
    after = (name,) if entry.get("combine") and len(axes) == 1 else ()
    for words in itertools.product(*axes) if axes else ():
        yield "_".join(map(str, (*before, *words, *after)))
