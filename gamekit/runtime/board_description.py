"""Where the spaces lie, for whatever draws them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any

from gamekit.model.geometry import HEXES, Grid, Point
from gamekit.model.program import Program


def board(program: Program) -> str:
    shape = "grid" if program.nouns.geometry.grids or program.display.get("paths") else "snake"
    is_a_map = shape == "snake" and program.nouns.geometry.is_a_graph
    return str(program.display.get("board", "map" if is_a_map else shape))


def places(program: Program) -> dict[int, list[int]]:
    """[row, column] for each space that is drawn, from 1 and from the top left."""
    nouns, display, shape = program.nouns, program.display, board(program)
    count = len(nouns.spaces)
    found: dict[int, tuple[int, int]] = {}
    if shape == "grid":
        offset = 0
        for grid in nouns.geometry.grids:
            height, width = grid.size
            for (row, column), space in grid.spaces.items():
                found[space] = height + 1 - row if grid.letters else row, column + offset
            offset += width + 1
        for name, path in display.get("paths", {}).items():
            found |= dict(zip(_members(program, name), _points(path), strict=False))
    elif shape == "loop":
        found = dict(zip(range(count), _ring(count, display.get("columns")), strict=False))
    else:
        square = math.isqrt(max(count, 1) - 1) + 1
        width = count if shape == "row" else display.get("columns") or square
        for space in range(count):
            row, column = divmod(space, width)
            found[space] = row + 1, width - column if row % 2 else column + 1
    rows = max((row for row, _ in found.values()), default=0)
    flip = display.get("flip")
    return {
        space: [rows + 1 - row if flip else row, column] for space, (row, column) in found.items()
    }


def shapes(program: Program) -> tuple[dict[int, dict[str, Any]], list[dict[str, Any]]]:
    """What is known of each space that is part of a grid or joins two others, and the grids."""
    geometry, keys = program.nouns.geometry, program.nouns.space.keys
    found: dict[int, dict[str, Any]] = {}
    placers = {grid: _placer(grid, program) for grid in geometry.grids}
    numbers = {grid: n for n, grid in enumerate(geometry.grids)}
    for grid, placed in placers.items():
        shape = "hexagon" if grid.tiling is HEXES else "square"
        for point, space in grid.centres.items():
            found[space] = {"shape": shape, "grid": numbers[grid], "centre": placed(point)}
    for space, (grid, points, _) in geometry.outlines.items():
        placed = placers[grid]
        shape, centre = "edge" if points[1:] else "corner", placed(*points)
        found[space] = {"shape": shape, "grid": numbers[grid], "centre": centre}
        found[space] |= {"line": [placed(point) for point in points]} if points[1:] else {}
    for space, ends in geometry.ends.items():
        if min(ends) >= 0:
            found.setdefault(space, {"shape": "edge"})["joins"] = [keys[end] for end in ends]
    grids = [
        {"name": grid.name, "style": grid.style, "letters": grid.letters}
        | dict(zip(("rows", "columns"), grid.size, strict=True))
        for grid in geometry.grids
    ]
    return found, grids


def _placer(grid: Grid, program: Program) -> Callable[..., list[float]]:
    """Gives [x, y] for the middle of some points, with the centres of neighbours 1 apart."""
    across, down = grid.tiling.scale
    scale = across, -down if program.display.get("flip") else down
    least = [min((at[axis] * scale[axis] for at in grid.centres), default=0) for axis in (0, 1)]

    def placed(*points: Point) -> list[float]:
        middle = (sum(point[axis] for point in points) / len(points) for axis in (0, 1))
        return [round(n * scale[axis] - least[axis], 3) + 0.0 for axis, n in enumerate(middle)]

    return placed


def _members(program: Program, name: str) -> list[int]:
    nouns = program.nouns
    if name in nouns.track.keys:
        return list(nouns.tracks[nouns.track.keys.index(name)])
    if name in nouns.kinds and nouns.kinds[name].type is nouns.space:
        return nouns.kinds[name].members
    return [space.index for space in nouns.spaces if space.name == name]


def _points(path: list[list[int]]) -> Iterator[tuple[int, int]]:
    for row, column, *end in path:
        yield row, column
        while end and [row, column] != end:
            row += (end[0] > row) - (end[0] < row)
            column += (end[1] > column) - (end[1] < column)
            yield row, column


def _ring(count: int, columns: int | None) -> Iterator[tuple[int, int]]:
    """Clockwise round the edge, from the bottom right."""
    width = max(2, min(columns or -(-count // 4) + 1, count // 2))
    height = max(2, -(-(count + 4 - 2 * width) // 2))
    return _points(
        [
            [height, width, height, 1],
            [height - 1, 1, 1, 1],
            [1, 2, 1, width],
            [2, width, height, width],
        ]
    )
