"""Reads a sentence of the story as the code that would `say` it, piece by piece."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from gamekit.model.place import Place
from gamekit.spec.tree import Text
from gamekit.syntax import tree
from gamekit.syntax.lines import parse_formula
from gamekit.syntax.mistake import Mistake


def parse_sentence(text: Text) -> tree.Block:
    """A slot may choose between words: `{if a then "these" else "those {others}"}`."""
    return tuple(_statements(Place.of(text), _parts(text)))


def _parts(text: Text) -> Iterator[str | tree.Expr]:
    position, opened = 0, list[int]()
    for brace in re.finditer(r"[{}]", text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif not opened:
            yield _unmatched(text, brace.start())
        elif len(opened) > 1:
            opened.pop()
        else:
            start = opened.pop()
            yield text[position:start]
            yield parse_formula(Place(text, start + 1, brace.start()))
            position = brace.end()
    yield _unmatched(text, opened[0]) if opened else text[position:]


def _unmatched(text: Text, at: int) -> tree.Expr:
    place = Place(text, at, at + 1)
    message = f"this `{text[at]}` has no partner"
    return tree.Invalid(place, Mistake("syntax", message, place, "write `{a value}`"))


def _is_wording(part: str | tree.Expr) -> bool:
    if isinstance(part, tree.Conditional):
        return _is_wording(part.then) or _is_wording(part.otherwise)
    return isinstance(part, tree.Quoted)


def _statements(place: Place, parts: Iterable[str | tree.Expr]) -> Iterator[tree.Statement]:
    for is_wording, run in groupby(filter(None, parts), _is_wording):
        if not is_wording:
            yield tree.Say(place, tree.Quoted(place, tuple(run)), None)
            continue
        for part in run:
            if isinstance(part, tree.Conditional):
                sides = (tuple(_statements(x.place, [x])) for x in (part.then, part.otherwise))
                yield tree.If(part.place, part.condition, *sides)
            elif isinstance(part, tree.Quoted):
                yield from _statements(part.place, part.parts)
