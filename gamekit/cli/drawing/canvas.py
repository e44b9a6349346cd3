"""A grid of characters on which boxes share their walls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from rich.text import Text

from gamekit.cli.terminal import Terminal

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
# By the sum of the directions in which a wall leaves the point.
_WALLS = " │││─┘┐┤─└┌├─┴┬┼"


def fit(text: Text, width: int, centred: bool = False) -> Text:
    """Cut or padded to exactly this many cells."""
    fitted = text.copy()
    fitted.align("center" if centred else "left", width)
    return fitted


def side_by_side(blocks: Iterable[list[Text]], width: int, gap: int) -> list[Text]:
    """Left to right, and on to a new row when one is full."""
    rows: list[list[tuple[list[Text], int]]] = []
    used = width
    for block in blocks:
        own = max(line.cell_len for line in block)
        if used + own > width:
            rows.append([])
            used = 0
        rows[-1].append((block, own))
        used += own + gap
    lines = [
        Text(" " * gap).join(fit(block[y] if y < len(block) else Text(), own) for block, own in row)
        for row in rows
        for y in range(max(len(block) for block, _ in row))
    ]
    for line in lines:
        line.rstrip()
    return lines


class Canvas:
    def __init__(self, terminal: Terminal) -> None:
        self.signs = terminal.clean(_WALLS)
        self.walls: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        self.words: dict[int, dict[int, Text]] = defaultdict(dict)

    def box(self, top: int, left: int, bottom: int, right: int) -> None:
        for y in (top, bottom):
            for x in range(left, right):
                self.walls[y][x] |= _RIGHT
                self.walls[y][x + 1] |= _LEFT
        for x in (left, right):
            for y in range(top, bottom):
                self.walls[y][x] |= _DOWN
                self.walls[y + 1][x] |= _UP

    def write(self, y: int, x: int, text: Text) -> None:
        """Words cover walls."""
        if text.cell_len:
            self.words[y][x] = text

    def lines(self) -> list[Text]:
        rows = self.walls.keys() | self.words.keys()
        return [self._line(y) for y in range(min(rows, default=0), max(rows, default=-1) + 1)]

    def _line(self, y: int) -> Text:
        line, walls, words = Text(), self.walls[y], self.words[y]
        x, last = 0, max([*walls, *words], default=-1)
        while x <= last:
            stop = min((start for start in words if start >= x), default=last + 1)
            line.append("".join(self.signs[walls.get(n, 0)] for n in range(x, stop)), "dim")
            word = words.get(stop, Text())
            line.append(word)
            x = stop + word.cell_len
        line.rstrip()
        return line
