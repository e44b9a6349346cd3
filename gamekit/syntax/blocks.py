"""Puts lines together into blocks, by their indentation.

A line that does not parse is reported and becomes `Broken`, and the rest goes on.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from gamekit import limits
from gamekit.model.place import Place
from gamekit.spec.tree import Text
from gamekit.syntax import tree
from gamekit.syntax.lines import Heading, cleaned, parse_line
from gamekit.syntax.mistake import Mistake

Complain = Callable[[Mistake], None]

_TEXT_OR_BRACKET = re.compile(r'"[^"\n]*"|[(\[\])]')
_STARTS_STATEMENT = re.compile(r"\s*(let|move|say|end|until|return|break|while|repeat|elif)\b")
_OPENERS = ("if", "elif", "else", "for", "while", "repeat")
_FOLLOWS = {"elif": ("if", "elif"), "else": ("if", "elif"), "until": ("repeat",)}


@dataclass
class _Line:
    # A heading's keyword, "broken", or "" for a whole statement.
    kind: str
    place: Place
    part: Any = None
    body: list[_Line] = field(default_factory=list)
    # The `elif`, `else` or `until` that follows.
    then: _Line | None = None


def parse_block(text: Text, complain: Complain) -> tree.Block:
    code = cleaned(text)
    top: list[_Line] = []
    # The open blocks, each with its indent and how deep it lies.
    blocks: list[tuple[int, list[_Line], int]] = []
    opener: tuple[_Line, int] | None = None
    for indent, start, end in _lines(code):
        place = Place(text, start, end)
        if not blocks:
            blocks.append((indent, top, 0))
        if opener and indent > blocks[-1][0]:
            blocks.append((indent, opener[0].body, opener[1]))
        else:
            _check_filled(opener, complain)
            while len(blocks) > 1 and indent <= blocks[-2][0]:
                blocks.pop()
            if indent != blocks[-1][0]:
                help = "indent only after a line that ends in `:`, and each line of a block alike"
                complain(Mistake("indent", "this line does not line up with the rest", place, help))
        line = _read(code[start:end], place, complain)
        _, siblings, depth = blocks[-1]
        depth += _attach(line, siblings, complain)
        if depth > limits.MAX_BLOCK_DEPTH:
            message = f"blocks and `elif`s are nested more than {limits.MAX_BLOCK_DEPTH} deep"
            complain(Mistake("too-deep", message, place, "move part of it into a rule"))
            return (tree.Broken(place),)
        opens = line.kind == "broken" or (line.kind in _OPENERS and not line.body)
        opener = (line, depth + 1) if opens else None
    _check_filled(opener, complain)
    return tuple(map(_statement, top))


def calls_as_usual(text: Text) -> bool:
    return runs_as_usual(parse_block(text, lambda mistake: None))


def runs_as_usual(block: tree.Block) -> bool:
    nodes = (node for line in block for node in line.walk())
    return any(isinstance(node, tree.Call) and node.name.text == "as_usual" for node in nodes)


def _lines(code: str) -> Iterator[tuple[int, int, int]]:
    """The indent, start and end of each line. A line goes on while a bracket is open."""
    start, indent, end, depth, position = 0, 0, 0, 0, 0
    for line in code.split("\n"):
        words = line.strip()
        margin = line[: len(line) - len(line.lstrip())]
        width = len(margin.expandtabs(2))
        closes = words[:1] in (")", "]")
        if words and depth > 0 and (_STARTS_STATEMENT.match(line) or width < indent + (not closes)):
            yield indent, start, end
            depth = 0
        if words:
            if depth <= 0:
                start, indent, depth = position + len(margin), width, 0
            end = position + len(line.rstrip())
            for mark in _TEXT_OR_BRACKET.findall(line):
                depth += (mark in "([") - (mark in ")]")
            if depth <= 0:
                yield indent, start, end
        position += len(line) + 1
    if depth > 0:
        yield indent, start, end


def _read(code: str, place: Place, complain: Complain) -> _Line:
    def line(parsed: Any) -> _Line:
        if isinstance(parsed, Heading):
            return _Line(parsed.keyword, parsed.place, parsed.part)
        return _Line("", parsed.place, parsed)

    try:
        first, rest = parse_line(code, place)
    except Mistake as mistake:
        complain(mistake)
        return _Line("broken", place, re.findall(r"\w+", code[:200]))
    heading = line(first)
    if rest:
        _attach(line(rest), heading.body, complain)
    return heading


def _check_filled(opener: tuple[_Line, int] | None, complain: Complain) -> None:
    if opener and opener[0].kind != "broken":
        message = f"nothing is indented under this `{opener[0].kind}`"
        complain(Mistake("indent", message, opener[0].place, "indent the lines that belong to it"))


def _attach(line: _Line, siblings: list[_Line], complain: Complain) -> int:
    """Adds the line to its block, or to the line that it follows on from, and counts those."""
    follows = _FOLLOWS.get(line.kind)
    if follows is None:
        siblings.append(line)
        return 0
    last, links = (siblings[-1] if siblings else None), 1
    while last and last.then:
        last, links = last.then, links + 1
    if last and (last.kind in follows or last.kind == "broken"):
        last.then = line
        return links
    message = f"this `{line.kind}` has no `{follows[0]}` before it"
    complain(Mistake("syntax", message, line.place, f"line it up with its `{follows[0]}`"))
    siblings.append(_Line("broken", line.place, []))
    return 0


def _statement(line: _Line) -> tree.Statement:
    place, then, body = line.place, line.then, tuple(map(_statement, line.body))
    match line.kind:
        case "if" | "elif":
            rest = [] if then is None else then.body if then.kind == "else" else [then]
            return tree.If(place, line.part, body, tuple(map(_statement, rest)))
        case "for":
            return tree.For(place, line.part, body)
        case "while":
            return tree.While(place, line.part, body)
        case "repeat":
            return tree.Repeat(place, line.part, body, then.part if then else None)
        case "broken":
            keyword, name = (*line.part, "", "")[:2]
            made = tree.Name(place, name) if keyword == "let" and name else None
            # Under any other heading, the lines may use a name that it would have made.
            return tree.Broken(place, made, body if keyword in ("if", "elif", "else") else ())
    statement: tree.Statement = line.part
    return statement
