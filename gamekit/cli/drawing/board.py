"""The board: each space at its row and column, with what is printed on it and who stands there."""

from __future__ import annotations

import re
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text

from gamekit.cli.drawing.canvas import Canvas, fit
from gamekit.cli.drawing.styles import Styles, band, marked, shade
from gamekit.cli.drawing.titles import short_titles, shorten
from gamekit.present.scene_board import ranks
from gamekit.present.scene_types import BoardLook, Holdings, Scene

# With walls a row takes two lines, so a taller board is drawn without them.
_MOST_WALLED_ROWS = 11
_WIDEST_CELL = 12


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
    def __init__(self, styles: Styles, look: BoardLook, scene: Scene) -> None:
        self.styles, self.look, self.scene, self.text = styles, look, scene, styles.text
        self.spaces = styles.looks["spaces"]
        places = {key: space["at"] for key, space in self.spaces.items() if space["at"]}
        self.is_grid = look["style"] in ("squares", "rack")
        self.rows = ranks(at[0] for at in places.values())
        columns = ranks((at[1] for at in places.values()), gaps=self.is_grid)
        self.across = max(columns.values()) + 1
        self.places = {key: (self.rows[at[0]], columns[at[1]]) for key, at in places.items()}
        self.counters = [each for space in scene["spaces"].values() for each in space["counters"]]
        self.numbers = {c["label"]: c for c in self.counters if c["kind"] in ("number", "meter")}
        self.arrows = {arrow["start"]: arrow["end"] for arrow in look["arrows"]}
        self.movers = defaultdict(list)
        for mover in scene["movers"]:
            self.movers[mover["at"]].append(styles.mover(mover))
        self.cells = {place: self._cell(key) for key, place in self.places.items()}
        self.margin = len(str(len(self.rows))) + 1 if self.is_grid else 0
        room = styles.terminal.width - self.margin - 1
        share = room // self.across - 1
        is_long = len(self.rows) <= 2
        self.is_walled = len(self.rows) <= _MOST_WALLED_ROWS and (share >= 3 or is_long)
        marks = (cell_len(player["mark"]) for player in styles.looks["players"])
        least = 7 if is_long and not self.is_grid else max(1, *marks)
        self.width = max(least, min(share, self._wanted_width()))
        self.columns_a_band = room // (self.width + 1)
        self.short_titles = short_titles((cell.title for cell in self.cells.values()), self.width)

    @property
    def hollow(self) -> tuple[int, int]:
        """The width and height that are free in the middle of a loop."""
        is_whole = self.across <= self.columns_a_band
        if self.look["style"] != "loop" or not (self.is_walled and is_whole):
            return 0, 0
        return (self.across - 2) * (self.width + 1) - 3, 2 * len(self.rows) - 5

    def lines(self, middle: Sequence[Text] = ()) -> list[Text]:
        """A board too wide for the screen is drawn in bands, one under another."""
        lines = []
        for first in range(0, self.across, self.columns_a_band):
            canvas = Canvas(self.styles.terminal)
            for (row, column), cell in self.cells.items():
                if first <= column < first + self.columns_a_band:
                    self._draw(canvas, row, column - first, cell)
            if self.is_grid:
                self._label_axes(canvas, first)
            top = 3 + (self.hollow[1] - len(middle)) // 2
            for y, line in enumerate(middle, top):
                canvas.write(y, self.margin + self.width + 3, line)
            lines += canvas.lines()
        return lines

    def key(self) -> Text:
        """What the marks on a space mean, where they could mean two things."""
        owner = next((each for each in self.counters if each["player"] is not None), None)
        parts = []
        if self.movers and self.is_walled and not self.is_grid:
            player = self.styles.looks["players"][(owner and owner["player"]) or 0]
            parts.append(f"@{player['mark']}: {player['name']} is here")
            parts += [f"{player['mark']}: {owner['label']} is {player['name']}"] if owner else []
        if self.numbers and any(map(self._is_brief, self.cells.values())):
            parts.append(f"on each space: {', '.join(self.numbers)}")
        return self.text("   ".join(parts), "dim")

    def _is_brief(self, cell: _Cell) -> bool:
        return self.is_grid or Text(" ").join(cell.state).plain not in self._filling(cell).plain

    def _filling(self, cell: _Cell) -> Text:
        fillings = self._fillings(cell)
        return next((each for each in fillings if each.cell_len <= self.width), fillings[-1])

    def _cell(self, key: str) -> _Cell:
        space, clean = self.spaces[key], self.styles.terminal.clean
        # What is printed needs its name where it could be taken for what changes.
        units = {_unit(each["text"]) for each in self.numbers.values()}
        printed = [
            f"{fact['label']} " * (_unit(fact["text"]) in units) + fact["text"]
            for fact in space["facts"]
            if fact["is_number"] and re.search("[1-9]", fact["text"])
        ]
        printed += [f"→{self.spaces[self.arrows[key]]['title']}"] if key in self.arrows else []
        held = self.scene["spaces"].get(key, {"counters": [], "zones": []})
        if any(each["is_number"] and _unit(each["text"]) for each in space["facts"]):
            # A 0 would crowd out the price.
            counters = [each for each in held["counters"] if not each["is_empty"]]
            held = {"counters": counters, "zones": held["zones"]}
        state = self._state(held, named=not self.is_grid)
        if state and key in marked(self.scene):
            state[0].stylize("reverse")
        return _Cell(
            clean(space["title"]),
            self.styles.symbol(space["symbol"]),
            shade(space["colour"]),
            list(map(self.text, printed)),
            state,
            self._state(held, named=False),
            self.movers.get(key, []),
        )

    def _state(self, held: Holdings, named: bool) -> list[Text]:
        styles, parts = self.styles, []
        for counter in held["counters"]:
            if counter["player"] is not None:
                parts.append(styles.mark(counter["player"]))
            elif (whose := counter["whose"]) is not None:
                parts.append(styles.mark(whose) + styles.as_player(whose, counter["text"]))
            elif counter["label"] in self.numbers:
                label = self.text(f"{counter['label']} " * named)
                parts.append(label + self.text(counter["text"], "bold"))
            else:
                sign = styles.symbol(counter["symbol"]) or "*" * (counter["kind"] == "flag")
                parts.append(self.text(sign) or styles.value(counter))
        for zone in held["zones"]:
            if zone["is_face_down"]:
                parts.append(self.text(f"[{zone['count']}]"))
            else:
                more = f"+{zone['count'] - 1}" if zone["count"] > 1 else ""
                top = styles.card(zone["cards"][-1])
                top.truncate(_WIDEST_CELL - len(more))
                parts.append(top + self.text(more, "dim"))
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
        if self.numbers and not (cell.state or movers):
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
            if cell.title and cell.colour and self.styles.terminal.has_colour:
                title = fit(title, self.width)
                title.stylize(band(cell.colour))
            canvas.write(y - 1, x + 1, title)

    def _label_axes(self, canvas: Canvas, first: int) -> None:
        """Where there are several grids, each has its name too."""
        for key, (row, column) in self.places.items():
            own_row, own_column = self.spaces[key]["coordinates"] or (0, 0)
            y = 2 * row + 1 if self.is_walled else row
            canvas.write(y, 0, self.text(f"{own_row:>{self.margin - 1}}", "dim"))
            if 0 <= column - first < self.columns_a_band:
                x = self.margin + (column - first) * (self.width + 1) + 1
                number = self.text(str(own_column)[-self.width :], "dim")
                canvas.write(-1, x, fit(number, self.width, centred=True))
                name = self.text(self.look["grids"].get(key, ""), "bold")
                name.truncate(self.styles.terminal.width - x)
                canvas.write(-2, x, name)


def _unit(amount: str) -> str:
    return re.sub(r"[-\d]", "", amount)
