"""A row for each player: score, counters, pieces and cards."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from gamekit.cli.drawing.canvas import fit
from gamekit.cli.drawing.styles import Styles
from gamekit.present.scene_types import Piece, Place, Scene

_GAP = 2
# With more, nobody can count along a list to a piece, so they are given by number.
_MOST_PIECES_IN_ORDER = 6


def player_lines(
    styles: Styles, scene: Scene, seats: Sequence[str], width: int, whereabouts: bool = True
) -> list[Text]:
    """A table. The widest columns move to lines of their own until the rest fit."""
    places = sorted(scene["places"], key=lambda place: place["seat"])
    rows = [_cells(styles, scene, place, whereabouts) for place in places]
    names = [Text(), *(_name(styles, scene, place, seats) for place in places)]
    columns = [
        [styles.text(heading, "dim"), *(cell for _, cell in cells)]
        for cells in zip(*rows, strict=True)
        if (heading := cells[0][0]) and any(cell.plain != "-" for _, cell in cells)
    ]
    spilled = []
    while columns and sum(_width(each) + _GAP for each in columns) + _width(names) > width:
        spilled.append(columns.pop(max(range(len(columns)), key=lambda n: _width(columns[n]))))
    widths = [min(_width(column), width) for column in (names, *columns)]
    table = zip(names, *columns, strict=True)
    lines = [Text(" " * _GAP).join(map(fit, row, widths)) for row in table][not columns :]
    for heading, *cells in spilled:
        owners = (styles.player(place["player"]) for place in places)
        filled = [pair for pair in zip(owners, cells, strict=True) if pair[1].plain != "-"]
        line = Text.assemble("  ", heading, ": ", Text("; ").join(map(Text(" ").join, filled)))
        if line.cell_len <= width:
            lines.append(line)
            continue
        for owner, cell in filled:
            lines += styles.hanging(Text.assemble("  ", owner, "'s ", heading, ": "), cell, width)
    return lines


def sheet_lines(styles: Styles, scene: Scene) -> list[Text]:
    """A row for each box, and a column for each player."""
    rows = [[Text(), *(styles.mark(place["player"]) for place in scene["places"])]]
    for row in styles.looks["sheet"]:
        own = (
            c for place in scene["places"] for c in place["counters"] if c["name"] == row["name"]
        )
        values = (styles.text(each["text"] or "·", "dim" * each["is_empty"]) for each in own)
        rows.append([styles.text(row["label"], "dim"), *values])
    widths = [_width(column) for column in zip(*rows, strict=True)]
    return [Text(" " * _GAP).join(map(fit, row, widths)) for row in rows] if rows[1:] else []


def _width(column: Sequence[Text]) -> int:
    return max(each.cell_len for each in column)


def _name(styles: Styles, scene: Scene, place: Place, seats: Sequence[str]) -> Text:
    player, looks = place["player"], styles.looks
    notes = ["you"] if player == scene["viewer"] else [seat for seat in seats[player:][:1] if seat]
    notes += ["resigned"] if place["has_resigned"] else [] if place["is_in_game"] else ["out"]
    pointer = "★" if place["has_won"] else "▸" if place["is_waited_for"] else " "
    name = styles.player(player)
    if looks["board"] and not all(one["name"].startswith(one["mark"]) for one in looks["players"]):
        # The board has only marks, and these are not initials.
        name = Text.assemble(styles.mark(player), ": ", name)
    note = f" ({', '.join(notes)})" if notes else ""
    return styles.text(pointer + " ") + name + styles.text(note, "dim")


def _cells(styles: Styles, scene: Scene, place: Place, whereabouts: bool) -> list[tuple[str, Text]]:
    """Each with the heading of its column."""
    cells = [("team", Text(str(place["team"])))] if place["team"] else []
    on_sheet = {row["name"] for row in styles.looks["sheet"]}
    for counter in filter(None, (place["score"], *place["counters"])):
        is_wanted = (whereabouts or counter["kind"] != "place") and counter["name"] not in on_sheet
        is_off = counter["kind"] == "flag" and counter["is_empty"]
        cell = styles.text("-", "dim") if is_off else styles.gauge(counter)
        cells.append((counter["label"] * is_wanted, cell))
    pieces = defaultdict(list)
    if drawn := [each for each in place["pieces"] if _board_tells_all(styles, each)]:
        off = Counter(
            styles.symbol(each["face"]) or each["type"] for each in drawn if not each["is_on_board"]
        )
        counted = (f"{name} ×{count}" if count > 1 else name for name, count in off.items())
        cells.append(("off the board", styles.text(", ".join(counted) or "-")))
    for piece in (each for each in place["pieces"] if not _board_tells_all(styles, each)):
        if die := piece["die"]:
            pieces[piece["type"]].append(Text(f"[{die['face'] or '?'}]"))
        for counter in piece["counters"]:
            pieces[f"{piece['type']} {counter['label']}"].append(styles.value(counter))
    cells += [(heading, _pieces(styles, values)) for heading, values in pieces.items()]
    # The viewer's hand is drawn in full under the table.
    is_held = place["player"] == scene["viewer"] and not scene["result"]
    for zone in place["zones"]:
        cells.append((zone["label"], styles.zone(zone, is_held and zone["kind"] == "hand")))
    return cells


def _board_tells_all(styles: Styles, piece: Piece) -> bool:
    return bool(styles.looks["board"] and (piece["face"] or not piece["is_numbered"]))


def _pieces(styles: Styles, values: Sequence[Text]) -> Text:
    if len(values) <= _MOST_PIECES_IN_ORDER:
        return Text(", ").join(values)
    numbers = defaultdict(list)
    for number, value in enumerate(values, 1):
        numbers[value.plain].append(number)
    return Text("; ").join(
        styles.labelled(f"{_runs(alike)}:", values[alike[0] - 1]) for alike in numbers.values()
    )


def _runs(numbers: Sequence[int]) -> str:
    """As in `1-3,7`."""
    groups = groupby(enumerate(numbers), lambda each: each[1] - each[0])
    runs = ([number for _, number in run] for _, run in groups)
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
