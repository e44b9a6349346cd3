"""A board that is more than boxes in rows: hexagons, crossings, corners and edges, maps and points.

Each grid, map and row of loose spaces is laid out by itself, and then they are set side by side.
Places are `x + y * 1j` here, in units of one space's width.
"""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gamekit.model.nouns import title
from gamekit.present.map_layout import laid_out
from gamekit.present.scene_types import Data, Drawing, Shape

_HEXAGON = 1 + 2j / 3**0.5
_POINT, _SPOT, _BOX = 1 + 4.8j, 0.8 + 0.8j, 1.6 + 1j
_GAP = 0.5
_MOST_LOOSE_IN_A_ROW = 6


@dataclass
class _Part:
    # By space: its sort, centre and size, and whatever else its `Shape` has.
    shapes: dict[str, tuple[str, complex, complex, dict[str, Any]]] = field(default_factory=dict)
    lines: list[tuple[complex, complex]] = field(default_factory=list)
    labels: list[tuple[str, complex]] = field(default_factory=list)
    name: str = ""

    def add(self, key: str, sort: str, centre: complex, size: complex, **more: Any) -> None:
        self.shapes[key] = sort, centre, size, more

    def add_edge(self, key: str, start: complex, end: complex, clear: float, **more: Any) -> None:
        """It stops short of what lies at its ends."""
        length, turn = cmath.polar(end - start)
        size = complex(max(length - clear, 0.1), 0.13 if clear < 0.5 else 0.26)
        self.add(key, "edge", (start + end) / 2, size, turn=round(math.degrees(turn), 1), **more)

    def bounds(self) -> tuple[complex, complex]:
        reaches = [(at, 0.7 + 0.7j) for _, at in self.labels]
        for sort, centre, size, more in self.shapes.values():
            reaches.append(
                (centre, {"edge": 0.3 + 0.3j, "spot": 1.7 + 1.7j}.get(sort, size + 0.3 + 0.3j))
            )
            reaches += [(more["sign"], 0.7 + 0.7j)] if "sign" in more else []
        ends = [at + sign * size / 2 for at, size in reaches for sign in (1, -1)]
        xs, ys = [each.real for each in ends], [each.imag for each in ends]
        return complex(min(xs), min(ys) - 0.5 * bool(self.name)), complex(max(xs), max(ys))


def drawing(game: Data) -> Drawing | None:
    """None for a board of plain boxes."""
    spaces, grids = game["spaces"], game["grids"]
    is_plain = all(grid["style"] == "squares" and not grid["letters"] for grid in grids)
    has_edges = any(space.get("shape") in ("corner", "edge") for space in spaces.values())
    if game["board"] == "points":
        parts = [_points(game)]
    elif game["board"] not in ("grid", "map") or (is_plain and not (has_edges or game["links"])):
        return None
    else:
        members: dict[int, dict[str, Data]] = defaultdict(dict)
        for key, space in spaces.items():
            members[space.get("grid", -1)][key] = space
        parts = [_grid(game, grid, members[n]) for n, grid in enumerate(grids)]
        parts += _others(game, members[-1])
    return _side_by_side(game, [part for part in parts if part.shapes])


def opposite(game: Data, whole: Drawing) -> Drawing | None:
    """Turned round, if it is one board across which two sides face each other."""
    grids, shapes = game["grids"], whole["shapes"]
    if (
        game["players"]["max"] != 2
        or len(grids) != 1
        or any(each["sort"] != "square" for each in shapes.values())
    ):
        return None
    if grids[0]["style"] != "chequered" and not any(x["is_owned"] for x in game["pieces"].values()):
        return None
    spans = [
        (min(axis), max(axis)) for axis in zip(*(x["centre"] for x in shapes.values()), strict=True)
    ]

    def turned(at: list[float]) -> list[float]:
        """The letters and numbers keep to their own margins."""
        return [
            round(low + high - n, 3) if low <= n <= high else n
            for n, (low, high) in zip(at, spans, strict=True)
        ]

    other = whole.copy()
    other["shapes"] = {
        key: each | {"centre": turned(each["centre"]), "sign": turned(each["sign"])}
        for key, each in shapes.items()
    }
    other["lines"] = [turned(line[:2]) + turned(line[2:]) for line in whole["lines"]]
    other["labels"] = [{"text": each["text"], "at": turned(each["at"])} for each in whole["labels"]]
    return other


def _grid(game: Data, grid: Data, spaces: dict[str, Data]) -> _Part:
    part, cells = _Part(), dict[tuple[int, int], complex]()
    middle = sum(complex(*each["centre"]) for each in spaces.values()) / max(1, len(spaces))
    for key, space in spaces.items():
        centre, sort, facts = complex(*space["centre"]), space["shape"], space["facts"]
        # What is printed on a corner or an edge goes beside it, away from the middle.
        outward = cmath.rect(0.42, cmath.phase(centre - middle))
        sign = {"sign": centre + outward} if space["symbol"] else {}
        if sort == "corner":
            part.add(key, sort, centre, 0.36 + 0.36j, **sign)
        elif sort == "edge":
            start, end = (complex(*each) for each in space["line"])
            part.add_edge(key, start, end, 0.16, **sign)
        else:
            cells[facts["row"], facts["column"]] = centre
            is_dark = grid["style"] == "chequered" and (facts["row"] + facts["column"]) % 2 != bool(
                grid["letters"]
            )
            sort = "crossing" if grid["style"] == "crossings" else sort
            part.add(key, sort, centre, _HEXAGON if sort == "hexagon" else 1 + 1j, is_dark=is_dark)
            if game["grids"][1:] and not part.name:
                part.name = _name(game, grid, space)
    if grid["style"] == "crossings":
        onward = (((r, c), to) for r, c in cells for to in ((r + 1, c), (r, c + 1)) if to in cells)
        part.lines = [(cells[a], cells[b]) for a, b in onward]
    if len(cells) == len(spaces) or grid["letters"]:
        part.labels = list(_axes(grid, cells))
    return part


def _name(game: Data, grid: Data, space: Data) -> str:
    """With what tells it from other grids of the same entry, such as whose it is."""
    twins = [each for each in game["grids"] if each["name"] == grid["name"]]
    facts = space["facts"].items() if twins[1:] else ()
    words = (
        game["players"]["names"][value]
        if space["fact_types"][name] == "player"
        else title(str(value))
        for name, value in facts
        if name in (space["fact_types"][name], "number")
    )
    return " ".join((*words, title(grid["name"])))


def _axes(grid: Data, cells: dict[tuple[int, int], complex]) -> Iterator[tuple[str, complex]]:
    """Each row is named before its first space, and each column beyond its first row."""
    for row, column in {row: (row, column) for row, column in reversed(cells)}.values():
        yield str(row), cells[row, column] - 0.82
    heights = {row: at.imag for (row, _), at in cells.items()}
    is_upward = (
        heights[min(heights)] > heights[max(heights)] if len(heights) > 1 else grid["letters"]
    )
    outward = complex(-0.42 * (grid["style"] == "hexes"), 0.84 if is_upward else -0.84)
    for row, column in {column: (row, column) for row, column in reversed(cells)}.values():
        yield grid["letters"][column - 1 : column] or str(column), cells[row, column] + outward


def _others(game: Data, spaces: dict[str, Data]) -> Iterator[_Part]:
    """The map, and then the spaces that lie nowhere in particular."""
    joining = {key: space["joins"] for key, space in spaces.items() if "joins" in space}
    nodes = {key: space for key, space in spaces.items() if key not in joining}
    links = [pair for pair in (*game["links"], *joining.values()) if nodes.keys() >= {*pair}]
    linked = {key for pair in links for key in pair}
    placed = {key: complex(*space["at"][::-1]) for key, space in nodes.items() if space["at"]}
    has_names = any("number" not in nodes[key]["facts"] for key in linked)
    if placed and game["board"] == "grid" and linked <= placed.keys():
        maps = [{key: at * (1.6 if has_names else 1) for key, at in placed.items()}]
    else:
        maps = laid_out([key for key in nodes if key in linked], links)
    for places in maps:
        yield _map(places, linked, joining)
    part = _Part()
    loose = (key for key in nodes if not any(key in places for places in maps))
    for n, key in enumerate(loose):
        row, column = divmod(n, _MOST_LOOSE_IN_A_ROW)
        part.add(key, "box", complex(column * (_BOX.real + 0.1), row * (_BOX.imag + 0.1)), _BOX)
    yield part


def _map(places: dict[str, complex], linked: set[str], joining: dict[str, list[str]]) -> _Part:
    part, alongside = _Part(), defaultdict(list)
    for key, ends in joining.items():
        if places.keys() >= {*ends}:
            alongside[tuple(sorted(ends))].append(key)
    for (a, b), keys in alongside.items():
        across = cmath.rect(0.3, cmath.phase(places[b] - places[a]) + math.pi / 2)
        for n, key in enumerate(keys):
            aside = n - (len(keys) - 1) / 2
            start, end = places[a] + across * aside, places[b] + across * aside
            along = round(aside * (abs(end - start) - _SPOT.real) / (len(keys) + 0.2), 3)
            part.add_edge(key, start, end, clear=_SPOT.real, along=along)
    for key, at in places.items():
        part.add(key, *(("spot", at, _SPOT) if key in linked else ("box", at, 1 + 1j)))
    return part


def _points(game: Data) -> _Part:
    """The numbered spaces go round from the bottom right. One that begins a track is on the bar."""
    part, starts = _Part(), {track[0] for track in game["tracks"].values() if track}
    points = {k: s["facts"]["number"] for k, s in game["spaces"].items() if "number" in s["facts"]}
    across, height = -(-len(points) // 2), 2 * _POINT.imag + 1
    for n, (key, number) in enumerate(points.items()):
        is_low = n < across
        column = across - 1 - n if is_low else n - across
        x, y = column + (column >= across // 2), (height - _POINT.imag) * is_low
        part.add(key, "point", complex(x, y), _POINT, turn=180 * is_low, is_dark=n % 2 == 0)
        part.labels.append((str(number), complex(x, y + (2.75 if is_low else -2.75))))
    others = [key for key in game["spaces"] if key not in points]
    for on_the_bar in (True, False):
        for n, key in enumerate(key for key in others if (key in starts) == on_the_bar):
            # The first tray is by the first point, and the first bar by the last.
            is_low = n % 2 == on_the_bar
            aside = across + 1.25 + n // 2 + on_the_bar
            centre = complex(
                across // 2 if on_the_bar and n < 2 else aside, (height - _POINT.imag) * is_low
            )
            part.add(key, "tray", centre, _POINT, turn=180 * is_low)
    return part


def _side_by_side(game: Data, parts: list[_Part]) -> Drawing:
    """In rows, so that the whole is about as wide as it is high."""
    boxes = [part.bounds() for part in parts]
    area = sum((high - low).real * (high - low).imag for low, high in boxes)
    widest = max([1.5 * math.sqrt(area), *((high - low).real for low, high in boxes)])
    whole = Drawing(
        width=0, height=0, shapes={}, lines=[], labels=[], names=[], boards=[], pairs=[]
    )
    corner = 0j
    for part, (low, high) in zip(parts, boxes, strict=True):
        if corner.real and corner.real + (high - low).real > widest:
            corner = complex(0, whole["height"])
        _put(whole, part, corner - low)
        if part.name:
            whole["names"].append(
                {"text": part.name, "at": _pair(corner + (high - low).real / 2 + 0.35j)}
            )
        end = corner + high - low
        whole["boards"].append([*_pair(corner), *_pair(end)])
        whole["width"], whole["height"] = _pair(
            complex(max(whole["width"], end.real), max(whole["height"], end.imag))
        )
        corner = complex(end.real + _GAP, corner.imag)
    shapes, joined = (
        whole["shapes"],
        (s["joins"] for s in game["spaces"].values() if "joins" in s and "grid" not in s),
    )
    whole["pairs"] = [pair for pair in (*game["links"], *joined) if shapes.keys() >= {*pair}]
    whole["lines"] += (
        [*shapes[a]["centre"], *shapes[b]["centre"]]
        for a, b in game["links"]
        if shapes.keys() >= {a, b}
    )
    return whole


def _put(whole: Drawing, part: _Part, shift: complex) -> None:
    for key, (sort, centre, size, more) in part.shapes.items():
        whole["shapes"][key] = Shape(
            sort=sort,
            centre=_pair(centre + shift),
            size=_pair(size),
            turn=more.get("turn", 0),
            is_dark=more.get("is_dark", False),
            sign=_pair(more.get("sign", centre) + shift),
            along=more.get("along", 0),
        )
    whole["lines"] += ([*_pair(start + shift), *_pair(end + shift)] for start, end in part.lines)
    whole["labels"] += ({"text": text, "at": _pair(at + shift)} for text, at in part.labels)


def _pair(at: complex) -> list[float]:
    return [round(at.real, 3), round(at.imag, 3)]
