"""The heading of a rule or an action: its name and its parameters."""

from __future__ import annotations

import re
from dataclasses import dataclass

from gamekit.check.names import Names, check_name, plural, unknown
from gamekit.lang.values import Shape
from gamekit.model.nouns import NUMBER
from gamekit.model.place import Place
from gamekit.spec.tree import Text
from gamekit.syntax.mistake import Mistake

RULE, ZONE = "rule", "zone"


@dataclass(frozen=True)
class Param:
    name: str
    shape: Shape | str
    picked: bool = False
    # Where it stands, if it has no type and so is taken for a number.
    guessed: Place | None = None


def read_params(header: Text, names: Names) -> list[Param]:
    """`pay(player payer, toy, amount)`: a name alone is its own type, or else a number."""
    inside = re.fullmatch(r"[^(]*(?:\(([^()]*)\))?\s*", header)
    if inside is None:
        raise Mistake("syntax", "this heading has a stray bracket", header, "write `name(a, b)`")
    lists = {plural(name): names.type(name) for name in names.type_names()} | names.plurals
    params: dict[str, Param] = {}
    if not (inside[1] or "").strip():
        return []
    for part in re.compile(r"[^,]+").finditer(header, *inside.span(1)):
        words = [
            Place(header, *w.span()) for w in re.compile(r"\S+").finditer(header, *part.span())
        ]
        if len(words) not in (1, 2) or not all(each.source.isidentifier() for each in words):
            here = Place(header, *part.span())
            raise Mistake(
                "syntax", "a parameter is `name` or `type name`", here, "write `player owner`"
            )
        written, name = words[0].source, words[-1].source
        check_name(name, words[-1])
        type = names.type(written) or lists.get(written)
        if name in params:
            raise Mistake("duplicate-name", f"`{name}` is here twice", words[-1])
        if type:
            params[name] = Param(name, Shape(type, several=not names.type(written)))
        elif written in (RULE, ZONE):
            params[name] = Param(name, written)
        elif len(words) == 1:
            params[name] = Param(name, Shape(NUMBER), guessed=words[0])
        else:
            raise unknown("type", words[0], [*names.type_names(), RULE, ZONE], show=True)
    return list(params.values())
