"""A board of shapes, as marks at their places: hexagons, crossings, maps and points."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from rich.text import Text

from gamekit.cli.drawing.canvas import Canvas, fit, side_by_side
from gamekit.cli.drawing.styles import Styles, marked, shade
from gamekit.present.scene_types import Counter, Drawing, Scene, Shape

_MOST_STACKED = 5
# Mid-grey, on which both light and dark lettering can be read.
_DARK = "on #777777"
_EMPTY = {"square": "·", "hexagon": "·", "crossing": "+"}
# Characters for one space's width, where there are corners or edges to number, and on a map.
_ROOMY = 12
# How many times taller than wide a character is.
_TALLNESS = 2.6

_Item = tuple[float, float, Text]


def shape_lines(styles: Styles, drawing: Drawing, scene: Scene) -> list[Text]:
    """Each board has a scale of its own."""
    boards = [_Board(styles, _within(drawing, *box), scene).lines() for box in drawing["boards"]]
    return side_by_side(filter(None, boards), styles.terminal.width, gap=4)


def _within(drawing: Drawing, left: float, top: float, right: float, bottom: float) -> Drawing:
    def is_inside(at: list[float]) -> bool:
        return left <= at[0] <= right and top <= at[1] <= bottom

    part = drawing.copy()
    part["shapes"] = {k: each for k, each in drawing["shapes"].items() if is_inside(each["centre"])}
    part["labels"] = [
        each for each in (*drawing["labels"], *drawing["names"]) if is_inside(each["at"])
    ]
    part["pairs"] = [pair for pair in drawing["pairs"] if part["shapes"].keys() >= {*pair}]
    return part


class _Board:
    def __init__(self, styles: Styles, drawing: Drawing, scene: Scene) -> None:
        self.styles, self.drawing, self.scene, self.text = styles, drawing, scene, styles.text
        self.spaces, self.shapes = styles.looks["spaces"], drawing["shapes"]
        self.sorts = {shape["sort"] for shape in self.shapes.values()}
        self.movers = defaultdict(list)
        for mover in scene["movers"]:
            self.movers[mover["at"]].append(styles.mover(mover))

    def lines(self) -> list[Text]:
        """If the spaces would cover one another, or not fit, they are listed instead."""
        return self._picture(is_brief=False) or self._picture(is_brief=True) or self._listed()

    def _picture(self, is_brief: bool) -> list[Text] | None:
        items = [x for key, shape in self.shapes.items() for x in self._items(key, shape, is_brief)]
        widest = max(text.cell_len for _, _, text in items)
        for each in self.drawing["labels"]:
            items.append((each["at"][0], each["at"][1], self.text(each["text"], "dim")))
        wanted = _ROOMY if self.sorts & {"corner", "edge", "spot"} else max(3, widest + 1)
        # A row of hexagons starts half a space along.
        wanted += wanted % 2 * ("hexagon" in self.sorts)
        for pitch in sorted(range(2, 2 * _ROOMY), key=lambda n: abs(n - wanted)):
            if drawn := self._drawn(items, pitch):
                return drawn + self._key()
        return None

    def _drawn(self, items: list[_Item], pitch: int) -> list[Text] | None:
        is_map = "spot" in self.sorts
        heights = sorted({round(y, 1) for _, y, _ in items})
        rows = {y: round(y * pitch / _TALLNESS) if is_map else n for n, y in enumerate(heights)}
        placed = [
            (rows[round(y, 1)], round(x * pitch + 0.01) - text.cell_len // 2, text)
            for x, y, text in items
        ]
        placed.sort(key=lambda each: each[:2])
        left = min(x for _, x, _ in placed)
        if max(x + text.cell_len for _, x, text in placed) - left > self.styles.terminal.width:
            return None
        if any(a[0] == b[0] and a[1] + a[2].cell_len + is_map > b[1] for a, b in pairwise(placed)):
            return None
        canvas = Canvas(self.styles.terminal)
        covered = {(y, x + n) for y, x, text in placed for n in range(-1, text.cell_len + 1)}
        for y, x in set(self._dots(pitch)) - covered if is_map else ():
            canvas.write(y, x - left, self.text("·", "dim"))
        for y, x, text in placed:
            canvas.write(y, x - left, text)
        return canvas.lines()

    def _dots(self, pitch: int) -> Iterator[tuple[int, int]]:
        for a, b in self.drawing["pairs"]:
            (x1, y1), (x2, y2) = self.shapes[a]["centre"], self.shapes[b]["centre"]
            steps = max(1, round(max(abs(x2 - x1) / 2, abs(y2 - y1) / _TALLNESS) * pitch))
            for share in (n / steps for n in range(steps + 1)):
                x, y = x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
                yield round(round(y, 1) * pitch / _TALLNESS), round(x * pitch)

    def _key(self) -> list[Text]:
        """What the numbers mean, and what is printed beside corners and edges."""
        parts: dict[str, str] = {}
        for key, shape in self.shapes.items():
            space = self.spaces[key]
            name, _, number = space["label"].rpartition(" ")
            if shape["sort"] in ("corner", "edge") and "spot" not in self.sorts:
                parts.setdefault(shape["sort"], f"{_numbered(shape, number)} is {name} {number}")
            if shape["sign"] != shape["centre"]:
                printed = " ".join([space["symbol"], *(fact["text"] for fact in space["facts"])])
                parts[key] = f"{_numbered(shape, number)}*: {printed}"
        words = "   ".join(sorted(parts.values(), key=lambda part: "*" in part))
        terminal = self.styles.terminal
        return terminal.lines(self.text(words, "dim"), terminal.width) if words else []

    def _listed(self) -> list[Text]:
        lines = [self.text("The board is too large to draw here.", "dim")]
        width, linked = self.styles.terminal.width, defaultdict(list)
        for a, b in self.drawing["pairs"]:
            linked[a].append(self.spaces[b]["label"])
            linked[b].append(self.spaces[a]["label"])
        for key in self.shapes:
            near, contents = linked[key], self._contents(key)
            if self.shapes[key]["sort"] == "edge" and "spot" in self.sorts:
                contents = self._route(key, contents, is_brief=False)
            body = Text(" ").join(
                filter(
                    None,
                    (contents, self.text(f"to {', '.join(near)}" * bool(near), "dim")),
                )
            )
            if body:
                lines += self.styles.hanging(
                    self.text(f"{self.spaces[key]['label']}: "), body, width
                )
        return lines

    def _counters(self, key: str) -> list[Counter]:
        return self.scene["spaces"][key]["counters"] if key in self.scene["spaces"] else []

    def _contents(self, key: str) -> Text:
        styles, counters = self.styles, self._counters(key)
        owner = next((each["player"] for each in counters if each["player"] is not None), None)
        parts = []
        for counter in counters:
            if counter["player"] is not None:
                parts.append(styles.mark(counter["player"]))
            elif (whose := counter["whose"]) is not None:
                parts.append(styles.mark(whose) + styles.as_player(whose, counter["text"]))
            elif counter["symbol"] or counter["kind"] == "flag":
                sign = styles.symbol(counter["symbol"]) or (
                    "*" if counter["kind"] == "flag" else counter["text"][:2]
                )
                parts.append(styles.as_player(owner, sign))
            else:
                parts.append(self.text(counter["text"], shade(counter["colour"])))
        zones = self.scene["spaces"][key]["zones"] if key in self.scene["spaces"] else []
        parts += (self.text(f"[{zone['count']}]") for zone in zones)
        return Text(" " * (owner is None)).join([*parts, *self.movers.get(key, ())])

    def _items(self, key: str, shape: Shape, is_brief: bool) -> Iterator[_Item]:
        space, sort, (x, y) = self.spaces[key], shape["sort"], shape["centre"]
        if sort in ("point", "tray"):
            yield from self._stack(key, shape)
            return
        contents, symbol = self._contents(key), self.styles.symbol(space["symbol"])
        number = space["label"].rpartition(" ")[2]
        if sort in ("spot", "box"):
            name = self.text(space["title"] or number, shade(space["colour"]))
            contents = Text(" ").join(filter(None, (name, contents)))
        elif sort == "edge" and "spot" in self.sorts:
            contents = self._route(key, contents, is_brief)
            shift = cmath.rect(shape["along"], math.radians(shape["turn"]))
            x, y = x + shift.real, y + shift.imag
        elif sort in ("corner", "edge"):
            if sort == "edge" and contents:
                contents = Text.assemble(
                    "=", contents, "=", style=contents.spans[0].style if contents.spans else ""
                )
            contents = contents or self.text(_numbered(shape, number), "dim")
            contents.append("*" * (shape["sign"] != shape["centre"]))
        elif not contents:
            contents = self.text(symbol or _EMPTY[sort], shade(space["colour"]) or "dim")
        if sort == "hexagon" and self.sorts & {"corner", "edge"}:
            yield x, y - 3**-0.5 / 2, self.text(number, "dim italic")
        if sort == "square" and self.styles.terminal.has_colour and shape["is_dark"]:
            contents = fit(contents, max(3, contents.cell_len), centred=True)
            contents.stylize_before(_DARK)
        if key in marked(self.scene):
            contents.stylize("reverse")
        yield x, y, contents

    def _route(self, key: str, contents: Text, is_brief: bool) -> Text:
        """Its length, with whose it is, or else its colour in words."""
        space = self.spaces[key]
        printed = [fact["text"] for fact in space["facts"] if fact["is_number"]][:1]
        if contents:
            return Text.assemble("=", contents, *(self.text(f" {each}") for each in printed), "=")
        colours = (fact["text"] for fact in space["facts"] if fact["label"] in ("colour", "color"))
        printed += () if is_brief else colours
        return self.text(f"({' '.join(printed)})", shade(space["colour"]))

    def _stack(self, key: str, shape: Shape) -> Iterator[_Item]:
        counters, (x, y) = self._counters(key), shape["centre"]
        owner = next((each["player"] for each in counters if each["player"] is not None), None)
        numbers = (
            each["text"].split()[0] for each in counters if each["kind"] in ("number", "meter")
        )
        marks = list(self.movers.get(key, ()))
        if owner is not None:
            count = next(numbers, "1")
            marks += [self.styles.mark(owner)] * (int(count) if count.isdigit() else 1)
        if len(marks) > _MOST_STACKED:
            marks[_MOST_STACKED - 1 :] = [self.styles.as_player(owner, len(marks))]
        blank = self.text(
            "│" if shape["sort"] == "tray" else ":" if shape["is_dark"] else "·", "dim"
        )
        inward = -1 if shape["turn"] else 1
        for n in range(_MOST_STACKED):
            yield x, y + inward * (n - 2), marks[n] if n < len(marks) else blank
        if inward > 0:
            yield x, y + 2.9, Text(" ")


def _numbered(shape: Shape, number: str) -> str:
    return f"({number})" if shape["sort"] == "corner" else number
