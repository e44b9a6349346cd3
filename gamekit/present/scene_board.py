"""The board in a scene: where its spaces lie, and the lines that can be drawn across it."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Literal

from gamekit.present.scene_drawing import drawing, opposite
from gamekit.present.scene_types import Arrow, BoardLook, Data, Looks, Mat, SpaceLook

_SHORTEST_LINE = 3
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


def drawn_places(game: Data) -> dict[str, list[int]]:
    """Paths may use any coordinates, so the drawing starts from the least."""
    places = {key: space["at"] for key, space in game["spaces"].items() if space["at"]}
    top, left = (min((at[axis] for at in places.values()), default=1) for axis in (0, 1))
    return {key: [row - top + 1, column - left + 1] for key, (row, column) in places.items()}


def ranks(numbers: Iterable[int], gaps: bool = False) -> dict[int, int]:
    """Closes up rows or columns, from 0. With `gaps`, each run of empty ones keeps one."""
    found: dict[int, int] = {}
    rank = 0
    for number in sorted(set(numbers)):
        rank += bool(gaps and found and number - 1 not in found)
        found[number], rank = rank, rank + 1
    return found


def space_titles(game: Data) -> dict[str, str]:
    """Numbered spaces go by their numbers alone, unless two have the same number."""
    spaces = game["spaces"]
    has_links = game["links"] or any("joins" in space for space in spaces.values())
    if has_links and game["board"] in ("grid", "map"):
        # On a map, a numbered space is only a place.
        is_named = {
            key: "shape" not in s and "number" not in s["facts"] for key, s in spaces.items()
        }
        return {key: space["label"] * is_named[key] for key, space in spaces.items()}
    if _is_bare(game):
        return {key: "" if space["at"] else space["label"] for key, space in spaces.items()}
    numbers = {
        key: number
        for key, space in spaces.items()
        if space["at"]
        and f" {space['label']}".endswith(" " + (number := str(space["facts"].get("number"))))
    }
    if len(set(numbers.values())) < len(numbers):
        numbers = {}
    return {key: numbers.get(key, space["label"]) for key, space in spaces.items()}


def board_look(game: Data, spaces: Mapping[str, SpaceLook]) -> BoardLook | None:
    if drawn := drawing(game) if spaces else None:
        rows, columns = math.ceil(drawn["height"]), math.ceil(drawn["width"])
        return BoardLook(
            style="drawn",
            drawing=drawn,
            opposite=opposite(game, drawn),
            rows=rows,
            columns=columns,
            arrows=[],
            mats=[],
            grids={},
        )
    places = {key: space["at"] for key, space in spaces.items() if space["at"]}
    if not places:
        return None
    rows, columns = (max(at[axis] for at in places.values()) for axis in (0, 1))
    corners = [key for key in places if spaces[key]["coordinates"] == [1, 1]]
    return {
        "style": board_style(game),
        "drawing": None,
        "opposite": None,
        "rows": rows,
        "columns": columns,
        "arrows": _arrows(game, places),
        "mats": list(_mats(game, spaces, places, rows, columns)),
        "grids": {
            key: re.sub(r"[ ,]+1[ ,]+1$", "", spaces[key]["label"])
            for key in corners
            if len(corners) > 1
        },
    }


def drawn_spaces(looks: Looks) -> frozenset[str]:
    if (board := looks["board"]) and board["drawing"]:
        return frozenset(board["drawing"]["shapes"])
    return frozenset(key for key, space in looks["spaces"].items() if space["at"])


def _is_bare(game: Data) -> bool:
    drawn = (space for space in game["spaces"].values() if space["at"])
    return all({"row", "column"} <= space["facts"].keys() for space in drawn)


def board_style(game: Data) -> Literal["loop", "track", "squares", "rack", "piles"]:
    is_played_on = any("space" in (each["of"], each["type"]) for each in game["fields"])
    if not is_played_on and any(zone["of"] == "space" for zone in game["zones"].values()):
        return "piles"
    if not _is_bare(game):
        return "loop" if game["board"] == "loop" else "track"
    is_owned = any(each["of"] == "space" and each["type"] == "player" for each in game["fields"])
    has_letters = all(len(name) == 1 for name in game["players"]["names"])
    return "rack" if is_owned and not has_letters else "squares"


def _arrows(game: Data, places: Mapping[str, list[int]]) -> list[Arrow]:
    """From each space that names another, as a ladder or a snake does."""
    order = {key: n for n, key in enumerate(places)}
    return [
        {"start": key, "end": end, "is_backward": order[end] < order[key]}
        for key in places
        for name, end in game["spaces"][key]["facts"].items()
        if game["spaces"][key]["fact_types"][name] == "space" and end in order and end != key
    ]


def _mats(
    game: Data,
    spaces: Mapping[str, SpaceLook],
    places: Mapping[str, list[int]],
    rows: int,
    columns: int,
) -> Iterator[Mat]:
    patches = defaultdict(list)
    for key in places:
        if colour := spaces[key]["colour"]:
            patches[colour, *game["spaces"][key]["kinds"][:1]].append(key)
    for (colour, *_), patch in patches.items():
        ys, xs = zip(*(places[key] for key in patch), strict=True)
        for by in (2, 1):
            box = top, left, bottom, right = min(ys) - by, min(xs) - by, max(ys) + by, max(xs) + by
            if top < 1 or left < 1 or bottom > rows or right > columns:
                continue
            if len(patch) == sum(
                top <= y <= bottom and left <= x <= right for y, x in places.values()
            ):
                yield {"colour": colour, "spaces": patch, "box": list(box)}
                break


def winning_line(
    spaces: Mapping[str, SpaceLook], owners: Mapping[str, int], winners: Collection[int]
) -> list[str]:
    """The winner's longest straight line, if it can be what ended the game.

    It can if no rival has one as long, and if one move made it: several must cross.
    """
    grid = {(at[0], at[1]): key for key in owners if (at := spaces[key]["at"])}
    lines = []
    for (row, column), key in grid.items():
        for down, across in _DIRECTIONS:
            line: list[str] = []
            if owners.get(grid.get((row - down, column - across), "")) != owners[key]:
                y, x = row, column
                while (y, x) in grid and owners[grid[y, x]] == owners[key]:
                    line.append(grid[y, x])
                    y, x = y + down, x + across
            lines.append(line)
    most = max(map(len, lines), default=0)
    longest = [line for line in lines if len(line) == most >= _SHORTEST_LINE]
    if not longest or any(owners[line[0]] not in winners for line in longest):
        return []
    has_crossing = set.intersection(*map(set, longest))
    return list(dict.fromkeys(key for line in longest for key in line)) if has_crossing else []
