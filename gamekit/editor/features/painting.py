"""The outline of a file, and the colours of the code and the names in it."""

from __future__ import annotations

from typing import Any

from lsprotocol import types

from gamekit.editor.features.ranges import Ranges
from gamekit.editor.index import Index
from gamekit.editor.positions import Location
from gamekit.spec import Map, Text

_Kind, _Item = types.SymbolKind, types.CompletionItemKind
# For each sort of thing: its colour, its icon in an outline, and its icon in a list of completions.
_LOOKS = {
    **dict.fromkeys(("rule", "word"), ("function", _Kind.Function, _Item.Function)),
    "action": ("method", _Kind.Method, _Item.Method),
    "field": ("property", _Kind.Field, _Item.Field),
    "local": ("parameter", _Kind.Variable, _Item.Variable),
    "option": ("variable", _Kind.Constant, _Item.Constant),
    **dict.fromkeys(("type", "kind", "piece"), ("type", _Kind.Class, _Item.Class)),
    **dict.fromkeys(("card", "space", "value"), ("enumMember", _Kind.EnumMember, _Item.EnumMember)),
    "end": ("event", _Kind.Event, _Item.Event),
    "keyword": ("keyword", _Kind.Key, _Item.Keyword),
    "setting": ("", _Kind.Namespace, _Item.Property),
    "choice": ("", _Kind.EnumMember, _Item.EnumMember),
    "file": ("", _Kind.File, _Item.File),
    **{
        each: (each, _Kind.String, _Item.Text)
        for each in ("string", "number", "operator", "comment")
    },
}
_USUAL = ("variable", _Kind.Variable, _Item.Variable)
_COLOURS = list(dict.fromkeys(colour for colour, _, _ in _LOOKS.values() if colour))
LEGEND = types.SemanticTokensLegend(_COLOURS, ["declaration", "defaultLibrary"])


def icon(sort: str) -> types.CompletionItemKind:
    return _LOOKS.get(sort, _USUAL)[2]


def colours(index: Index, ranges: Ranges) -> list[int]:
    data: list[int] = []
    line = start = end = 0
    for each in index.occurrences(index.analysis.path):
        colour, at = _LOOKS.get(each.symbol.sort, _USUAL)[0], ranges.range(each.location)
        first, last = at.start, at.end
        if not colour or first == last or (first.line == line and first.character < end):
            continue
        data += (first.line - line, first.character - (start if first.line == line else 0))
        marks = each.is_declaration + 2 * (each.symbol.sort == "word")
        data += (last.character - first.character, _COLOURS.index(colour), marks)
        line, start, end = first.line, first.character, last.character
    return data


def outline(index: Index, ranges: Ranges) -> list[types.DocumentSymbol]:
    """The keys at the top, and under them whatever the author has named."""
    path = index.analysis.path
    lines = ranges.lines(path).lines
    strings = {id(each.text): each for each in index.strings[path]}

    def entries(value: Any, limit: types.Position, depth: int) -> list[types.DocumentSymbol]:
        keys = [key for key in value if isinstance(key, Text)] if isinstance(value, Map) else []
        places = [ranges.range(index.analysis.location(key.span)) for key in keys]
        found = []
        for number, (key, place) in enumerate(zip(keys, places, strict=True)):
            end = places[number + 1].start if number + 1 < len(places) else limit
            if (
                (string := strings.get(id(key))) is None
                or not key.strip()
                or not place.end <= end <= limit
            ):
                continue
            inner = entries(value[key], end, depth + 1)
            symbol = index.symbols.declared_by(string)
            if symbol or depth == 0 or (depth == 1 and string.role != "setting"):
                kind = _LOOKS.get(symbol.sort if symbol else "setting", _USUAL)[1]
                whole = types.Range(place.start, end)
                found.append(types.DocumentSymbol(str(key), kind, whole, place, children=inner))
            else:
                found += inner
        return found

    last = Location(path, len(lines) - 1, 0, len(lines[-1]))
    return entries(index.trees[path], ranges.range(last).end, 0)
