"""Says why a formula is false, by the values of its parts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from gamekit.diagnostics import Diagnostic
from gamekit.errors import SpecError
from gamekit.model.nouns import Type
from gamekit.model.place import Place
from gamekit.spec import Text
from gamekit.syntax import tree
from gamekit.syntax.lines import parse_formula
from gamekit.testing.failures import Failure

_LITERALS = tree.Number | tree.Truth | tree.NoneValue | tree.ListOf


def why_false(formula: Text, values: Callable[[Sequence[Text]], list[str]]) -> Diagnostic:
    """`values` works out further formulas in the same position."""
    node, facts = parse_formula(Place.of(formula)), []
    try:
        while isinstance(node, tree.Logic) and node.sign == "and":
            node = node.left if values([_text(node.left)]) == ["false"] else node.right
        if sides := [_text(side) for side in _sides(node)]:
            facts = [
                f"`{_one_line(side)}` is {value}"
                for side, value in zip(sides, values(sides), strict=True)
                if value != side
            ]
    except (SpecError, Failure):
        # A part may have no value of its own. The formula is false all the same.
        pass
    found = " and ".join(facts) or "it is false"
    message = f"expected `{_one_line(node.place.source)}`, but {found}"
    return Diagnostic("unmet", message, node.place.span)


def shown(value: Any, type: Type) -> str:
    """A probe's value as the language writes it."""
    if isinstance(value, list):
        return f"[{', '.join(shown(each, type) for each in value)}]"
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return f"p{value}" if type.name == "player" else str(value)


def _sides(node: tree.Expr) -> list[tree.Expr]:
    if isinstance(node, tree.Not):
        return _sides(node.operand)
    if isinstance(node, tree.Is):
        return [node.left]
    sides = (node.left, node.right) if isinstance(node, tree.Compare | tree.In) else ()
    return [side for side in sides if not isinstance(side, _LITERALS)]


def _text(node: tree.Expr) -> Text:
    return Text(node.place.source, node.place.span)


def _one_line(text: str) -> str:
    return " ".join(text.split())
