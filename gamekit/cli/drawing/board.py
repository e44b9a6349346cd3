"""The board: each space at its row and column, with what is printed on it and who stands there."""

from __future__ import annotations

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text

from gamekit.cli.drawing.canvas import Canvas, fit
from gamekit.cli.drawing.legend import Data, Legend, band, is_shown, place_field, shade
from gamekit.cli.drawing.titles import full_titles, short_titles, shorten

# With walls a row takes two lines, so a taller board is drawn without them.
_MOST_WALLED_ROWS = 11
_WIDEST_CELL = 12
# These say where a space is, which its place and its title show already.
_COORDINATES = ("row", "column", "number")


@dataclass
class _Cell:
    title: str
    symbol: str
    colour: str
    printed: list[Text]
    state: list[Text]
    # The state with its numbers bare, for a cell that has no room to name them.
    brief: list[Text]
    movers: list[Text]


class Board:
    def __init__(self, legend: Legend, view: Data) -> None:
        self.legend, self.view, self.text = legend, view, legend.text
        self.spaces = {key: space for key, space in legend.game["spaces"].items() if space["at"]}
        self.rows = _ranks(space["at"][0] for space in self.spaces.values())
        self.is_grid = all({"row", "column"} <= one["facts"].keys() for one in self.spaces.values())
        self.columns = _ranks((one["at"][1] for one in self.spaces.values()), gaps=self.is_grid)
        self.across = max(self.columns.values(), default=-1) + 1
        self.movers = self._movers()
        self.titles = full_titles(self.spaces)
        self.counters = [
            field
            for field in legend.fields("space")
            if field["type"] == "number" and is_shown(field)
        ]
        self.cells = {
            (self.rows[space["at"][0]], self.columns[space["at"][1]]): self._cell(key, space)
            for key, space in self.spaces.items()
        }
        self.margin = len(str(len(self.rows))) + 1 if self.is_grid else 0
        room = legend.terminal.width - self.margin - 1
        share = room // max(1, self.across) - 1
        is_long = len(self.rows) <= 2
        self.is_walled = len(self.rows) <= _MOST_WALLED_ROWS and (share >= 3 or is_long)
        least = 7 if is_long and not self.is_grid else max(1, *map(cell_len, legend.marks))
        self.width = max(least, min(share, self._wanted_width()))
        self.columns_a_band = room // (self.width + 1)
        self.short_titles = short_titles((cell.title for cell in self.cells.values()), self.width)

    @property
    def hollow(self) -> tuple[int, int]:
        """The width and height that are free in the middle of a loop."""
        is_whole = self.across <= self.columns_a_band
        if self.legend.game["board"] != "loop" or not (self.is_walled and is_whole):
            return 0, 0
        return (self.across - 2) * (self.width + 1) - 3, 2 * len(self.rows) - 5

    def lines(self, middle: Sequence[Text] = ()) -> list[Text]:
        """A board too wide for the screen is drawn in bands, one under another."""
        lines = []
        for first in range(0, self.across, self.columns_a_band):
            canvas = Canvas(self.legend.terminal)
            for (row, column), cell in self.cells.items():
                if first <= column < first + self.columns_a_band:
                    self._draw(canvas, row, column - first, cell)
            if self.is_grid:
                self._number_axes(canvas, first)
                self._name_grids(canvas, first)
            top = 3 + (self.hollow[1] - len(middle)) // 2
            for y, line in enumerate(middle, top):
                canvas.write(y, self.margin + self.width + 3, line)
            lines += canvas.lines()
        return lines

    def key(self) -> Text:
        """What the marks on a space mean, where they could mean two things."""
        owners = [each for each in self.legend.fields("space") if each["type"] == "player"]
        parts = []
        if owners and self.movers and self.is_walled:
            mark, name = self.legend.marks[0], self.legend.names[0]
            parts += [f"@{mark}: {name} is here", f"{mark}: {owners[0]['label']} is {name}"]
        if self.counters and any(map(self._is_brief, self.cells.values())):
            labels = dict.fromkeys(field["label"] for field in self.counters)
            parts.append(f"on each space: {', '.join(labels)}")
        return self.text("   ".join(parts), "dim")

    def _is_brief(self, cell: _Cell) -> bool:
        return self.is_grid or Text(" ").join(cell.state).plain not in self._filling(cell).plain

    def _filling(self, cell: _Cell) -> Text:
        fillings = self._fillings(cell)
        return next((each for each in fillings if each.cell_len <= self.width), fillings[-1])

    def _movers(self) -> dict[str, list[Text]]:
        legend, found = self.legend, defaultdict(list)

        def place(fields: list[Data], state: Data, mark: Text) -> None:
            field = place_field(fields)
            if field and state.get(field["name"]):
                found[state[field["name"]]].append(mark)

        for n, player in enumerate(self.view["players"]):
            if player["in_game"]:
                place(legend.fields("player", "seat"), player["state"], legend.mark(n))
            for piece, state in player["pieces"].items():
                number = piece.rpartition("_")[2] if len(player["pieces"]) > 1 else ""
                place(legend.piece_fields(piece), state, legend.mark(n, number))
        for field in legend.fields("table"):
            place([field], self.view["table"]["state"], self.text(field["label"][:1], "bold"))
        return dict(found)

    def _cell(self, key: str, space: Data) -> _Cell:
        printed = [
            self.text(words)
            for name, value in self.legend.facts(space).items()
            if name not in _COORDINATES and (words := self._printed(key, name, value))
        ]
        owned = self.view["spaces"].get(key, {"state": {}, "zones": {}})
        return _Cell(
            "" if self.is_grid else self._title(key),
            self.legend.symbol(space["symbol"]),
            shade(space["colour"]),
            printed,
            self._state(owned, named=not self.is_grid),
            self._state(owned, named=False),
            self.movers.get(key, []),
        )

    def _title(self, key: str) -> str:
        return self.legend.terminal.clean(self.titles[key])

    def _printed(self, key: str, name: str, value: object) -> str:
        if isinstance(value, str) and value in self.spaces and value != key:
            return f"→{self._title(value)}"
        if isinstance(value, int) and not isinstance(value, bool) and value:
            # What is printed needs its name where it could be taken for what changes.
            unit = self.legend.game["units"].get(name, "")
            is_alike = any((field["unit"] or "") == unit for field in self.counters)
            label = f"{name.replace('_', ' ')} " if is_alike else ""
            return label + self.legend.fact(name, value)
        return ""

    def _state(self, owned: Data, named: bool) -> list[Text]:
        legend, state, parts = self.legend, owned["state"], []
        for field in legend.fields("space"):
            value = state.get(field["name"])
            if field["type"] == "player" and value is not None:
                parts.append(legend.mark(value))
            elif value is not None and field in self.counters:
                number = self.text(legend.value(field, state).plain, "bold")
                parts.append(self.text(f"{field['label']} " if named else "") + number)
            elif value and is_shown(field):
                name = field["name"] if value is True else value
                sign = legend.symbol(legend.game["symbols"].get(name))
                words = self.text("*") if value is True else legend.value(field, state)
                parts.append(self.text(sign) or words)
        for zone in owned["zones"].values():
            if zone["cards"]:
                more = f"+{zone['count'] - 1}" if zone["count"] > 1 else ""
                top = legend.card(zone["cards"][-1])
                top.truncate(_WIDEST_CELL - len(more))
                parts.append(top + self.text(more, "dim"))
            elif zone["count"]:
                parts.append(self.text(f"[{zone['count']}]"))
        return parts

    def _wanted_width(self) -> int:
        if self.is_walled and not self.is_grid:
            return _WIDEST_CELL
        widest = max((self._fillings(cell)[0].cell_len for cell in self.cells.values()), default=0)
        return min(_WIDEST_CELL, max(3 if self.is_grid else 4, widest))

    def _fillings(self, cell: _Cell) -> list[Text]:
        """Ways to fill a cell, from the fullest to the tightest."""
        is_marked = self.is_walled and not self.is_grid
        movers = [Text("@" * is_marked) + Text().join(cell.movers)] if cell.movers else []
        if movers and is_marked:
            movers[0].stylize("reverse")
        printed = cell.printed or ([self.text(cell.symbol)] if cell.symbol else [])
        if not is_marked and (movers or cell.state):
            printed = []
        choices = [
            printed + cell.state + movers,
            cell.state + movers,
            cell.brief + movers,
            movers or cell.brief,
        ]
        fillings = [Text(" ").join(parts) for parts in choices if parts] or [Text()]
        if self.counters and not (cell.state or movers):
            # Better left to `look` than cut down to a name with no number.
            fillings.append(Text())
        if len(cell.movers) > 1:
            fillings.append(cell.movers[0] + Text(f"+{len(cell.movers) - 1}"))
        return fillings

    def _draw(self, canvas: Canvas, row: int, column: int, cell: _Cell) -> None:
        filling, x = self._filling(cell), self.margin + column * (self.width + 1)
        if not (cell.movers or cell.state or (cell.title and self.is_walled)):
            blank = "▪" if cell.colour else "" if self.is_walled else "·"
            filling = self.text(filling.plain or blank, cell.colour or "dim")
        name = self.short_titles[cell.title]
        # A long title runs on into a cell that has nothing else to show.
        if (
            self.is_walled
            and not filling
            and len(parts := textwrap.wrap(cell.title, self.width)) == 2
        ):
            name, filling = shorten(parts[0], self.width), self.text(parts[1])
        y = 2 * row + 1 if self.is_walled else row
        canvas.write(y, x + 1, fit(filling, self.width, centred=True))
        if self.is_walled:
            canvas.box(y - 1, x, y + 1, x + self.width + 1)
            title = self.text(name)
            if cell.title and cell.colour and self.legend.terminal.has_colour:
                title = fit(title, self.width)
                title.stylize(band(cell.colour))
            canvas.write(y - 1, x + 1, title)

    def _number_axes(self, canvas: Canvas, first: int) -> None:
        for space in self.spaces.values():
            row, column = self.rows[space["at"][0]], self.columns[space["at"][1]] - first
            y = 2 * row + 1 if self.is_walled else row
            canvas.write(y, 0, self.text(f"{space['facts']['row']:>{self.margin - 1}}", "dim"))
            if 0 <= column < self.columns_a_band:
                number = self.text(str(space["facts"]["column"])[-self.width :], "dim")
                x = self.margin + column * (self.width + 1) + 1
                canvas.write(-1, x, fit(number, self.width, centred=True))

    def _name_grids(self, canvas: Canvas, first: int) -> None:
        """Where there are several, each has its spaces' label without the row and column."""
        corners = [
            one
            for one in self.spaces.values()
            if one["facts"]["row"] == one["facts"]["column"] == 1
        ]
        for space in corners if len(corners) > 1 else ():
            if 0 <= (column := self.columns[space["at"][1]] - first) < self.columns_a_band:
                name = self.text(re.sub(r"[ ,]+1[ ,]+1$", "", space["label"]), "bold")
                x = self.margin + column * (self.width + 1) + 1
                name.truncate(self.legend.terminal.width - x)
                canvas.write(-2, x, name)


def _ranks(numbers: Iterable[int], gaps: bool = False) -> dict[int, int]:
    """Rows and columns that hold no space take no room; with `gaps`, each run of them takes one."""
    ranks: dict[int, int] = {}
    rank = 0
    for number in sorted(set(numbers)):
        rank += bool(gaps and ranks and number - 1 not in ranks)
        ranks[number], rank = rank, rank + 1
    return ranks
