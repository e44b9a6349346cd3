"""Code as trees. `grammar.lark` gives each kind of Node and the order of its parts.

A line that does not parse is reported and becomes a `broken` Node, and the rest goes on.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import resources
from typing import Any

import lark

from gamekit import limits
from gamekit.check.report import Report
from gamekit.model.place import Place
from gamekit.spec.tree import Text
from gamekit.syntax.errors import explain
from gamekit.syntax.mistake import Mistake

# What word processors put in. Each stands for one character, so places stay true.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„‟", '"') | dict.fromkeys("\u00a0\u202f\u2007\u3000", " ")
)
_TEXT_OR_COMMENT = re.compile(r'"[^"\n]*"|#[^\n]*')
_TEXT_OR_DASH = re.compile(r'"[^"\n]*"|[–−]')
_TEXT_OR_BRACKET = re.compile(r'"[^"\n]*"|[(\[\])]')
_STARTS_STATEMENT = re.compile(r"\s*(let|move|say|end|until|return|break|while|repeat|elif)\b")


@dataclass(eq=False)
class Node:
    """A word has no parts; an optional part that is left out is None."""

    kind: str
    place: Place
    parts: tuple[Any, ...] = ()
    word: str = ""
    body: list[Node] = field(default_factory=list)
    # The `elif`, `else` or `until` that follows.
    then: Node | None = None
    # It may change the state when it is worked out.
    acts: bool = False

    def walk(self) -> Iterator[Node]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += (part for part in (*node.parts, *node.body, node.then) if part)


@functools.cache
def _lark() -> lark.Lark:
    grammar = resources.files(__package__).joinpath("grammar.lark").read_text("utf-8")
    # The contextual lexer would read `a order` as `a or der`.
    return lark.Lark(
        grammar, parser="lalr", lexer="basic", start=["line", "formula"], propagate_positions=True
    )


def _cleaned(text: str) -> str:
    text = text.translate(_TYPOGRAPHY)
    text = _TEXT_OR_COMMENT.sub(lambda m: m[0] if m[0][0] == '"' else " " * len(m[0]), text)
    return _TEXT_OR_DASH.sub(lambda m: m[0] if m[0][0] == '"' else "-", text)


def _parse(code: str, place: Place, start: str) -> Node:
    try:
        tree = _lark().parse(code, start)
    except lark.UnexpectedInput as error:
        raise explain(error, code, place) from None

    def convert(part: Any, depth: int) -> Any:
        if part is None:
            return None
        spot: Any = part if isinstance(part, lark.Token) else part.meta
        here = Place(place.text, place.start + spot.start_pos, place.start + spot.end_pos)
        if isinstance(part, lark.Token):
            return Node("word", here, word=str(part))
        if depth > limits.MAX_EXPRESSION_DEPTH:
            raise Mistake(
                "too-deep",
                f"this is nested more than {limits.MAX_EXPRESSION_DEPTH} deep",
                place,
                "work out part of it first, with `let`",
            )
        parts = tuple(convert(child, depth + 1) for child in part.children)
        kind = str(part.data)
        word = parts[0].word if kind in ("name", "number", "truth", "call") else ""
        acts = kind in ("call", "choose", "ask", "attribute") and _may_act(kind, parts)
        return Node(kind, here, parts, word, acts=acts or any(p.acts for p in parts if p))

    node: Node = convert(tree, 0)
    return node


def _may_act(kind: str, parts: tuple[Any, ...]) -> bool:
    return kind != "attribute" or bool(parts[1].word == ".top")


def parse_formula(place: Place) -> Node:
    """One value, which may run over several lines."""
    code = _cleaned(place.source)
    if not code.strip():
        raise Mistake("syntax", "a value is missing here", place)
    node: Node = _parse(code, place, "formula").parts[0]
    return node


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


_HEADERS = frozenset({"if", "elif", "else", "for", "while", "repeat"})


def parse_block(text: Text, report: Report) -> list[Node]:
    code = _cleaned(text)
    top: list[Node] = []
    # The open blocks, each with its indent and how deep it lies.
    blocks: list[tuple[int, list[Node], int]] = []
    opener: tuple[Node, int] | None = None
    for indent, start, end in _lines(code):
        place = Place(text, start, end)
        if not blocks:
            blocks.append((indent, top, 0))
        if opener and indent > blocks[-1][0]:
            blocks.append((indent, opener[0].body, opener[1]))
        else:
            _report_empty(opener, report)
            while len(blocks) > 1 and indent <= blocks[-2][0]:
                blocks.pop()
            if indent != blocks[-1][0]:
                help = "indent only after a line that ends in `:`, and each line of a block alike"
                report.add(
                    Mistake("indent", "this line does not line up with the rest", place, help)
                )
        node = _line(code[start:end], place, report)
        _, siblings, depth = blocks[-1]
        depth += _attach(node, siblings, report)
        if depth > limits.MAX_BLOCK_DEPTH:
            message = f"blocks and `elif`s are nested more than {limits.MAX_BLOCK_DEPTH} deep"
            report.add(Mistake("too-deep", message, place, "move part of it into a rule"))
            return [Node("broken", place)]
        opens = node.kind == "broken" or (node.kind in _HEADERS and not node.body)
        opener = (node, depth + 1) if opens else None
    _report_empty(opener, report)
    return top


def _line(code: str, place: Place, report: Report) -> Node:
    try:
        parts: tuple[Node, ...] = _parse(code, place, "line").parts
    except Mistake as mistake:
        report.add(mistake)
        words = re.findall(r"\w+", code[:200]) or [""]
        named = (Node("word", place, word=words[1]),) if words[0] == "let" and words[1:] else ()
        return Node("broken", place, named, words[0])
    parts[0].body = [each for each in parts[1:] if each]
    return parts[0]


def _report_empty(opener: tuple[Node, int] | None, report: Report) -> None:
    if opener and opener[0].kind != "broken":
        message = f"nothing is indented under this `{opener[0].kind}`"
        report.add(
            Mistake("indent", message, opener[0].place, "indent the lines that belong to it")
        )


def _attach(node: Node, siblings: list[Node], report: Report) -> int:
    """Adds the line to its block, or to the line that it follows on from, and counts those."""
    follows = {"elif": ("if", "elif"), "else": ("if", "elif"), "until": ("repeat",)}.get(node.kind)
    if follows is None:
        siblings.append(node)
        return 0
    last, links = (siblings[-1] if siblings else None), 1
    while last and last.then:
        last, links = last.then, links + 1
    if last and (last.kind in follows or last.kind == "broken"):
        last.then = node
        return links
    message = f"this `{node.kind}` has no `{follows[0]}` before it"
    report.add(Mistake("syntax", message, node.place, f"line it up with its `{follows[0]}`"))
    siblings.append(Node("broken", node.place))
    return 0


def parse_text(word: Node) -> list[str | Node]:
    """A quoted text as its words, and the values in its `{braces}`."""
    text, start, end = word.place
    parts: list[str | Node] = []
    position = start + 1
    for match in re.compile(r"\{([^{}]*)\}|[{}]").finditer(text, start + 1, end - 1):
        if match[1] is None:
            here = Place(text, *match.span())
            raise Mistake("syntax", f"this `{match[0]}` has no partner", here, "write `{a value}`")
        parts += [text[position : match.start()], parse_formula(Place(text, *match.span(1)))]
        position = match.end()
    return [part for part in (*parts, text[position : end - 1]) if part]
