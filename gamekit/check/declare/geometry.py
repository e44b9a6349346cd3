"""Declares how spaces lie: grids, their corners and edges, and links."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping

from gamekit import limits
from gamekit.check.names import Names, unknown
from gamekit.diagnostics import listing, suggest
from gamekit.model.geometry import HOLE, STYLES, Grid, Outline
from gamekit.model.nouns import Constant, Group, phrase
from gamekit.spec.series import Series
from gamekit.spec.tree import Map, Text
from gamekit.syntax.mistake import Mistake

_ONLY_WITH_A_GRID = ("grid", "lettered")


def check_keys(name: Text, entry: Map, keys: Collection[str]) -> None:
    """Of the `keys` that say how spaces lie, the entry must not have two that disagree."""
    given = [key for key in entry if key in keys]
    makers = [key for key in given if key in ("hexes", "corners_of", "edges_of")]
    is_grid = "rows" in entry or "columns" in entry
    if makers:
        rivals = {"rows", "columns", *(() if makers == ["hexes"] else ("numbered", "combine"))}
        rivals |= {"grid"} & {*given}
        if other := next((key for key in entry if key in {*rivals, *makers[1:]}), None):
            help = "for rows and columns of hexagons, write `grid: hexes`" * (makers == ["hexes"])
            message = f"`{name}` cannot have both `{makers[0]}` and `{other}`"
            raise Mistake("misplaced", message, entry.key(other), help or "make an entry for each")
    for key in given:
        if key in _ONLY_WITH_A_GRID and not is_grid and makers != ["hexes"]:
            message = f"`{key}` is for a grid, which `{name}` is not"
            raise Mistake("misplaced", message, entry.key(key), "give it `rows` and `columns`")
        if key == "joins" and Series.of(name, entry, keys):
            message = f"`{name}` makes many spaces, and each must say what it `joins`"
            raise Mistake("misplaced", message, entry.key(key), "write an entry for each")


def sizes_of(series: Series, names: Names) -> list[int]:
    """How far each of its counters goes."""
    if series.outline:
        return [len(outlines(series, names))]
    amounts = (
        names.amount(series.entry, series.written(key), 1, key != "numbered", limits.MAX_SPACES)
        for key in series.counters
    )
    return series.sizes(amounts)


def new_grid(series: Series, rows: int, columns: int) -> Grid:
    """With a hole in every place."""
    style = series.setting("grid") or ("hexes" if series.setting("hexes") else "squares")
    if style not in STYLES:
        help = suggest(str(style), STYLES) or f"it is one of: {listing(STYLES)}"
        message = f"there is no sort of grid called `{style}`"
        raise Mistake("wrong-value", message, series.entry.key("grid"), help)
    letters = series.letters
    if series.setting("lettered") not in (None, False):
        where = series.entry.key("lettered")
        if not letters.isalpha() or len(set(letters)) < len(letters):
            help = "write `true`, or a different letter for each column: `abcdefghj`"
            raise Mistake("wrong-value", "these cannot be the letters of columns", where, help)
        if len(letters) < columns:
            message = f"there are {len(letters)} letters for {columns} columns"
            raise Mistake("out-of-range", message, where, "write out a letter for each column")
    places = ((row, column) for row in range(1, rows + 1) for column in range(1, columns + 1))
    return Grid(str(series.name), str(style), letters[:columns], dict.fromkeys(places, HOLE))


def outlines(series: Series, names: Names) -> list[Outline]:
    """The corners or the edges that the series makes."""
    geometry, key = names.nouns.geometry, series.outline
    name = series.entry[key]
    grids = [grid for grid in geometry.grids if grid.name == name]
    if not grids:
        known = dict.fromkeys(grid.name for grid in geometry.grids)
        help = suggest(str(name), known) or "name an entry above that has `rows` or `hexes`"
        where = name if isinstance(name, Text) else series.entry.key(key)
        raise Mistake("unknown-name", f"there is no grid `{name}`", where, help)
    sides = key == "edges_of"
    if any(
        each.grid in grids and len(each.points) == 1 + sides for each in geometry.outlines.values()
    ):
        message = f"the {key.removesuffix('_of')} of `{name}` have been made already"
        raise Mistake("duplicate-name", message, name, "give one entry the state of both")
    return [Outline(grid, *each) for grid in grids for each in grid.outlines(sides).items()]


def declare_links(section: Map, keys: Collection[str], gone: Collection[str], names: Names) -> None:
    """A link to a space that is `gone`, being left off the board, goes with it."""
    nouns = names.nouns
    spaces: Mapping[str, int] = {space.name: space.index for space in nouns.spaces}

    def named(entry: Map, key: str, name: str) -> Iterator[int]:
        for other in _listed(entry, key):
            if other == name:
                raise Mistake("circular", f"`{name}` cannot lead to itself", other)
            if other not in spaces and other not in gone and other not in names.report.broken:
                names.report.add(unknown("space", other, spaces))
            yield spaces.get(other, HOLE)

    for name, entry in section.items():
        for key in ("links", "joins"):
            if not entry or key not in entry or key not in keys or name in gone:
                continue
            with names.report.carrying_on():
                others = list(named(entry, key, name))
                kind = nouns.kinds.get(name) if name not in spaces else None
                for space in kind.members if kind else [spaces.get(name, HOLE)]:
                    _link(space, others, entry.key(key), names)


def _link(space: int, others: list[int], key: Text, names: Names) -> None:
    geometry = names.nouns.geometry
    if key == "links":
        pairs = ((min(space, other), max(space, other)) for other in others if other != space)
        geometry.links |= dict.fromkeys(pair for pair in pairs if HOLE not in pair)
    elif len(others) != 2 or others[0] == others[1] != HOLE:
        raise Mistake(
            "wrong-count", "a space joins two others", key, "write `joins: [here, there]`"
        )
    elif HOLE not in (space, *others):
        geometry.joins[space] = others[0], others[1]
    if len(geometry.links) > limits.MAX_LINKS:
        raise Mistake("too-big", f"a game can have {limits.MAX_LINKS:,} links", key)


def _listed(entry: Map, key: str) -> list[Text]:
    """A spreadsheet's cell has its names in one text."""
    written = entry[key]
    if isinstance(written, Text):
        words = re.finditer(r"[^\s,;\[\]]+", written)
        return [Text(word[0], written.locate(*word.span())) for word in words]
    if not isinstance(written, list) or not all(isinstance(each, Text) for each in written):
        raise Mistake("wrong-type", f"`{key}` is a list of spaces", entry.key(key))
    return written


def declare_directions(names: Names) -> None:
    """The spec's own names come first, so a game that has a `north` of its own keeps it."""
    nouns = names.nouns
    for key in nouns.geometry.directions:
        index = nouns.direction.add(key, phrase(key).replace(" ", "-"))
        nouns.fallback_names.setdefault(key, Constant(nouns.direction, index))
    if every := tuple(range(len(nouns.direction.keys))):
        nouns.fallback_names.setdefault("directions", Group(nouns.direction, every))
