"""A row for each player: score, fields, cards and pieces."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.text import Text

from gamekit.cli.drawing import cards
from gamekit.cli.drawing.canvas import fit
from gamekit.cli.drawing.legend import Data, Legend, is_shown, place_field

_GAP = 2
# With more, nobody can count along a list to a piece, so they are given by number.
_MOST_PIECES_IN_ORDER = 6


@dataclass(eq=False)
class _Column:
    heading: Text
    cells: list[Text]

    @property
    def width(self) -> int:
        return max(each.cell_len for each in (self.heading, *self.cells))


def held_zones(legend: Legend, view: Data) -> dict[str, list[str]]:
    """The viewer's zones that are drawn as cards: secret ones, or else the one called a hand."""
    if view["player"] is None or view["is_over"]:
        return {}
    own = view["players"][view["player"]]["zones"]
    return {
        name: own[name]["cards"]
        for name, zone in legend.zones("player", "seat").items()
        if (zone["seen_by"] in ("owner", "team") or name == "hand")
        and 0 < len(own[name]["cards"] or ()) <= cards.MOST_DRAWN
    }


def player_lines(
    legend: Legend, view: Data, seats: Sequence[str], width: int, whereabouts: bool = True
) -> list[Text]:
    """A table. The widest columns move to lines of their own until the rest fit."""
    players = view["players"]
    names = _Column(Text(), [_name(legend, view, n, seats) for n in range(len(players))])
    columns, spilled = [names, *_columns(legend, view, whereabouts)], []
    while len(columns) > 1 and sum(column.width + _GAP for column in columns) - _GAP > width:
        spilled.append(max(columns[1:], key=lambda column: column.width))
        columns.remove(spilled[-1])
    rows = [[column.heading for column in columns]] if len(columns) > 1 else []
    seated = sorted(range(len(players)), key=lambda n: players[n]["seat"])
    rows += [[column.cells[n] for column in columns] for n in seated]
    widths = [min(column.width, width) for column in columns]
    lines = [Text(" " * _GAP).join(map(fit, row, widths)) for row in rows]
    for column in spilled:
        for n in seated:
            if column.cells[n].plain != "-":
                label = Text.assemble("  ", legend.player(n), "'s ", column.heading, ": ")
                lines += hanging(legend, label, column.cells[n], width)
    for n in seated:
        for name, zone in players[n]["zones"].items():
            if zone["known"]:
                holds = legend.text(f"'s {legend.game['zones'][name]['label']} holds ", "dim")
                label = Text.assemble("  ", legend.player(n), holds)
                lines += hanging(legend, label, legend.cards(zone["known"]), width)
    for line in lines:
        line.rstrip()
    return lines


def hanging(legend: Legend, label: Text, body: Text, width: int) -> list[Text]:
    """The body wrapped to the right of its label."""
    indent = label.cell_len
    if indent > width // 2:
        return legend.terminal.lines(label + body, width)
    first, *rest = legend.terminal.lines(body, width - indent)
    return [label + first, *(Text(" " * indent) + line for line in rest)]


def _name(legend: Legend, view: Data, player: int, seats: Sequence[str]) -> Text:
    notes = ["you"] if player == view["player"] else [seat for seat in seats[player:][:1] if seat]
    if not view["players"][player]["in_game"]:
        notes.append("out")
    pointer = "★" if player in view["winners"] else "▸" if player in view["waiting_for"] else " "
    note = f" ({', '.join(notes)})" if notes else ""
    name = legend.player(player)
    if legend.game["board"] and not all(map(str.startswith, legend.names, legend.marks)):
        # The board has only marks, and these are not initials.
        name = legend.mark(player, ": ") + name
    return legend.text(pointer + " ") + name + legend.text(note, "dim")


def _columns(legend: Legend, view: Data, whereabouts: bool) -> list[_Column]:
    players, columns = view["players"], []

    def add(heading: str, cells: list[Text]) -> None:
        columns.append(_Column(legend.text(heading, "dim"), cells))

    if legend.game["players"]["teams"]:
        add("team", [Text(str(player["team"] + 1)) for player in players])
    if view["scores"] is not None and _has_score(view):
        add("score", [Text(str(score)) for score in view["scores"]])
    fields = legend.fields("player", "seat")
    for field in filter(is_shown, fields):
        if whereabouts or field is not place_field(fields):
            add(field["label"], [legend.gauge(field, player["state"]) for player in players])
    for type, pieces in legend.game["types"].items():
        for field in filter(is_shown, legend.fields(type)):
            cells = [_pieces(legend, field, pieces, player["pieces"]) for player in players]
            add(f"{type.replace('_', ' ')} {field['label']}", cells)
    held = held_zones(legend, view)
    for name, zone in legend.zones("player", "seat").items():
        zones = [player["zones"][name] | {"known": []} for player in players]
        if name in held:
            zones[view["player"]]["cards"] = None
        if any(each["count"] for each in zones):
            add(zone["label"], [cards.summary(legend, each) for each in zones])
    return columns


def _has_score(view: Data) -> bool:
    """A game that keeps no score ends with 1 for each winner, which the star says already."""
    wins = [int(n in view["winners"]) for n in range(len(view["players"]))]
    return not view["is_over"] or view["scores"] != wins


def _pieces(legend: Legend, field: Data, of_type: Data, pieces: Data) -> Text:
    values = [legend.value(field, state) for key, state in pieces.items() if key in of_type]
    if field["type"] == "number":
        return Text(" ").join(Text("[") + value + Text("]") for value in values)
    if len(values) <= _MOST_PIECES_IN_ORDER:
        return Text(", ").join(values)
    numbers = defaultdict(list)
    for number, value in enumerate(values, 1):
        numbers[value.plain].append(number)
    return Text("; ").join(
        legend.text(f"{_runs(alike)}: ", "dim") + values[alike[0] - 1] for alike in numbers.values()
    )


def _runs(numbers: Sequence[int]) -> str:
    """As in `1-3,7`."""
    groups = groupby(enumerate(numbers), lambda each: each[1] - each[0])
    runs = ([number for _, number in run] for _, run in groups)
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
