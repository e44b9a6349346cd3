"""Finds the expressions that an author wrote, from the checked tree."""

from typing import NamedTuple

from gamekit.model import code
from gamekit.model.checked import CheckedGame, Definition
from gamekit.model.place import Place
from gamekit.syntax import tree
from gamekit.syntax.blocks import parse_block
from gamekit.syntax.lines import parse_formula


class Site(NamedTuple):
    checked: CheckedGame
    node: code.Expr
    syntax: tree.Expr
    # The nodes round it, the nearest first, out to its statement or to the end of its formula.
    outer: tuple

    @property
    def parent(self):
        return self.outer[0] if self.outer else None

    @property
    def statement(self):
        last = self.outer[-1] if self.outer else None
        return last if isinstance(last, code.Statement) else None

    def steps(self):
        """Each node round it, with that node's part in which it lies."""
        return zip(self.outer, (self.node, *self.outer), strict=False)

    def names(self):
        return {each.text for each in self.syntax.walk() if isinstance(each, tree.Name)}

    def free_locals(self):
        reads = (each.local for each in self.node.walk() if isinstance(each, code.Read))
        return [each for each in dict.fromkeys(reads) if not lies_in(each.place, self.node.place)]


def lies_in(inner, outer):
    return inner.text is outer.text and outer.start <= inner.start <= inner.end <= outer.end


def texts(value):
    """Every string of a spec but its keys."""
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts(each)
    elif isinstance(value, str):
        yield value


def _refuse(mistake):
    raise mistake


def _written(text, is_block):
    parts = parse_block(text, _refuse) if is_block else [parse_formula(Place.of(text))]
    nodes = (node for part in parts for node in part.walk() if isinstance(node, tree.Expr))
    return {(node.place.start, node.place.end): node for node in nodes}


def _is_made_up(node):
    """The sum that `+=` stands for, or a parameter that is passed on to a hook or to `as_usual`."""
    if isinstance(node, code.InRange):
        return _is_made_up(node.value)
    if isinstance(node, code.Filter):
        # The cards that `where card.face_up` leaves.
        return node.place == node.formula.place
    if isinstance(node, code.Arithmetic):
        return not lies_in(node.left.place, node.place)
    if isinstance(node, code.Present):
        node = node.value
    return isinstance(node, code.Read) and lies_in(node.place, node.local.place)


def sites(game):
    """For each expression, a Site in every version of its rule that the checker made."""
    checked, found, written = game._program.checked, {}, {}
    spec = game._compiled.document.tree
    in_spec = set(map(id, texts(spec))) - set(map(id, texts(spec.get("story", {}))))

    def visit(node, outer, is_block, taken):
        text, start, end = node.place
        # The checker adds nodes of its own, at the place of what they wrap or stand in for.
        if isinstance(node, code.Expr) and id(text) in in_spec and (start, end) != taken:
            if id(text) not in written:
                written[id(text)] = _written(text, is_block)
            syntax = written[id(text)].get((start, end))
            if syntax and not _is_made_up(node):
                found.setdefault(syntax, []).append(Site(checked, node, syntax, outer))
                taken = start, end
        outer = (node,) if isinstance(node, code.Statement) else (node, *outer)
        for child in node.children():
            visit(child, outer, is_block, taken if child.place.text is text else None)

    # The story's sentences are prose, which the checker turns into rules.
    sentences = {checked.rules[rule] for rule in checked.sentences.values()}
    for part in checked.parts():
        if part not in sentences:
            visit(part, (), isinstance(part, Definition), None)
    return list(found.values())
