"""What the parameters in a heading take."""

from __future__ import annotations

from typing import NamedTuple

from gamekit.check.names import Names, check_name, unknown
from gamekit.model.code import Shape
from gamekit.model.nouns import NUMBER
from gamekit.model.place import Place
from gamekit.spec.tree import Text
from gamekit.syntax.headings import header_parameters
from gamekit.syntax.mistake import Mistake

# The name of a rule, a zone itself, and what an action's `choose` picks.
RULE, ZONE, CHOSEN = "rule", "zone", "chosen"


class Parameter(NamedTuple):
    name: str
    place: Place
    takes: Shape | str
    # It has no type, and so is taken for a number.
    is_guessed: bool = False


def read_parameters(header: Text, names: Names) -> list[Parameter]:
    """`pay(player payer, toy, amount)`: a name alone is its own type, or else a number."""
    found: dict[str, Parameter] = {}
    for type_place, place in header_parameters(header):
        written, name = type_place.source, place.source
        check_name(name, place)
        if name in found:
            raise Mistake("duplicate-name", f"`{name}` is here twice", place)
        if type := names.type(written):
            found[name] = Parameter(name, place, Shape(type))
        elif type := names.type_of_plural(written):
            found[name] = Parameter(name, place, Shape(type, several=True))
        elif written in (RULE, ZONE):
            found[name] = Parameter(name, place, written)
        elif type_place == place:
            found[name] = Parameter(name, place, Shape(NUMBER), is_guessed=True)
        elif type := names.direction(written.removesuffix("s")):
            found[name] = Parameter(name, place, Shape(type, several=written.endswith("s")))
        else:
            raise unknown("type", type_place, [*names.type_names(), RULE, ZONE], show=True)
    return list(found.values())
