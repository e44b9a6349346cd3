"""Parses one line, or one formula, with `grammar.lark`."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Callable
from importlib import resources
from importlib.util import cache_from_source
from typing import Any

import lark

from gamekit import limits
from gamekit.model.place import Place
from gamekit.syntax import tree
from gamekit.syntax.errors import explain
from gamekit.syntax.mistake import Mistake

# What word processors put in. Each stands for one character, so places stay true.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„‟", '"') | dict.fromkeys("\u00a0\u202f\u2007\u3000", " ")
)
_TEXT_OR_COMMENT = re.compile(r'"[^"\n]*"|#[^\n]*')
_TEXT_OR_DASH = re.compile(r'"[^"\n]*"|[–−]')
_MOST_LINES_REMEMBERED = 1_000
_LONGEST_REMEMBERED = 200
_BRACES = re.compile(r"\{([^{}]*)\}|[{}]")


@functools.cache
def _lark() -> lark.Lark:
    grammar = resources.files(__package__).joinpath("grammar.lark").read_text("utf-8")
    return lark.Lark(
        grammar,
        parser="lalr",
        # The contextual lexer would read `a order` as `a or der`.
        lexer="basic",
        start=["line", "formula", "several"],
        propagate_positions=True,
        # Building the tables is half of a first load. They are a pickle, so they are kept with the
        # bytecode, where there is any, and never in a folder that others can write to.
        cache=cache_from_source(__file__).removesuffix(".pyc") + ".lark",
    )


@functools.lru_cache(_MOST_LINES_REMEMBERED)
def _remembered(code: str, start: str) -> lark.ParseTree:
    """A sweep, a house rule or an edit loads much the same lines again."""
    return _lark().parse(code, start)


def cleaned(text: str) -> str:
    """Without comments and typography, and with every character where it was."""
    text = text.translate(_TYPOGRAPHY)
    text = _TEXT_OR_COMMENT.sub(lambda m: m[0] if m[0][0] == '"' else " " * len(m[0]), text)
    return _TEXT_OR_DASH.sub(lambda m: m[0] if m[0][0] == '"' else "-", text)


def parse_formula(place: Place) -> tree.Expr:
    """One value, which may run over several lines."""
    code = cleaned(place.source)
    try:
        if not code.strip():
            raise Mistake("syntax", "a value is missing here", place)
        formula: tree.Expr = _parse(code, place, "formula")[0]
    except Mistake as mistake:
        return tree.Invalid(place, mistake)
    return formula


def parse_choice(place: Place) -> tree.Binding:
    """What an action chooses: `x in things`, or `2 to 3 xs in things`. May raise a `Mistake`."""
    written = parse_formula(place)
    if isinstance(written, tree.Invalid):
        with contextlib.suppress(Mistake):
            amounts, name, things, *condition = _parse(cleaned(place.source), place, "several")
            if condition:
                # In its `where` the name is one thing, and everywhere else all of them.
                each = _binding(tree.Name(name.place, name.text), things, condition[0])
                things = tree.Query(things.place, each, None)
            return tree.Binding(place, name, things, None, amounts)
    return as_binding(written)


def parse_line(code: str, place: Place) -> tuple[Any, tree.Statement | Heading | None]:
    """A statement or a heading, and what follows a heading's colon. May raise a `Mistake`."""
    first, rest = (*_parse(code, place, "line"), None)[:2]
    return first, rest


class Heading:
    """A line that opens a block, or an `until`. It is a statement once its block is known."""

    def __init__(self, keyword: str, place: Place, part: Any = None) -> None:
        self.keyword, self.place, self.part = keyword, place, part


def _parse(code: str, place: Place, start: str) -> Any:
    try:
        parsed = (_remembered if len(code) <= _LONGEST_REMEMBERED else _lark().parse)(code, start)
    except lark.UnexpectedInput as error:
        raise explain(error, code, place) from None

    def convert(part: Any, depth: int) -> Any:
        if part is None:
            return None
        spot: Any = part if isinstance(part, lark.Token) else part.meta
        here = Place(place.text, place.start + spot.start_pos, place.start + spot.end_pos)
        if isinstance(part, lark.Token):
            return _TOKENS.get(part.type, tree.Token)(here, str(part))
        if depth > limits.MAX_EXPRESSION_DEPTH:
            message = f"this is nested more than {limits.MAX_EXPRESSION_DEPTH} deep"
            raise Mistake("too-deep", message, place, "work out part of it first, with `let`")
        return _RULES[part.data](here, *[convert(child, depth + 1) for child in part.children])

    return convert(parsed, 0)


def _number(place: Place, digits: str) -> tree.Expr:
    if len(digits) > 18 or int(digits) > limits.MAX_NUMBER:
        message = f"numbers go up to {limits.MAX_NUMBER:,}"
        return tree.Invalid(place, Mistake("too-big", message, place))
    return tree.Number(place, int(digits))


def _quoted(place: Place, _: str) -> tree.Quoted:
    text, start, end = place
    parts: list[str | tree.Expr] = []
    position = start + 1
    for match in _BRACES.finditer(text, start + 1, end - 1):
        if match[1] is None:
            here, message = Place(text, *match.span()), f"this `{match[0]}` has no partner"
            unmatched = tree.Invalid(here, Mistake("syntax", message, here, "write `{a value}`"))
            return tree.Quoted(place, (unmatched,))
        parts += [text[position : match.start()], parse_formula(Place(text, *match.span(1)))]
        position = match.end()
    return tree.Quoted(place, tuple(filter(None, (*parts, text[position : end - 1]))))


def as_binding(written: tree.Expr, condition: tree.Expr | None = None) -> tree.Binding:
    """The grammar reads `x in things` as a test of membership. May raise a `Mistake`."""
    match written:
        case tree.In(left=tree.Name() as name, sign="in"):
            return tree.Binding(written.place, name, written.right, condition)
        case tree.Query(key=None) if condition is None:
            return written.binding
        case tree.Invalid():
            raise written.mistake
    message = "this needs a name for each thing, and a collection to take them from"
    raise Mistake("syntax", message, written.place, "write it like `card in me.hand`")


def _query(place: Place, source: tree.Expr, condition: Any, key: Any) -> tree.Expr:
    try:
        return tree.Query(place, as_binding(source, condition), key)
    except Mistake as mistake:
        return tree.Invalid(place, mistake)


def _binding(name: tree.Name, source: tree.Expr, condition: Any) -> tree.Binding:
    return tree.Binding(name.place, name, source, condition)


def _parts(_: Place, *parts: Any) -> tuple[Any, ...]:
    return tuple(filter(None, parts))


def _same(_: Place, token: tree.Expr) -> tree.Expr:
    return token


def _token(name: tree.Name | None) -> Any:
    """For a name that is only a word of its statement, and so is not looked up."""
    return name and tree.Token(name.place, name.text)


_TOKENS: dict[str, Callable[[Place, str], Any]] = {
    "NAME": tree.Name,
    "NUMBER": _number,
    "TEXT": _quoted,
    "ATTRIBUTE": lambda at, text: tree.Token(at, text[1:]),
}
# For each rule of the grammar, what its place and its parts make.
_RULES: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("line", "formula", "several", "arguments", "amount", "offer_list"), _parts),
    **dict.fromkeys(("name", "number", "text"), _same),
    **{
        keyword: functools.partial(Heading, keyword)
        for keyword in ("if", "elif", "else", "while", "repeat", "until")
    },
    "for": lambda at, *binding: Heading("for", at, _binding(*binding)),
    "let": tree.Let,
    "assign": tree.Assign,
    "move": lambda at, what, unit, gathers, source, way, each, target: tree.Move(
        at, what, _token(unit), source, way, bool(each), target, bool(gathers)
    ),
    "say": tree.Say,
    "end": lambda at, name: tree.End(at, _token(name)),
    "return": tree.Return,
    "break": tree.Break,
    "do": tree.Do,
    "ask": tree.Ask,
    "offers": tree.Offers,
    "offer": lambda at, name, arguments: tree.Offer(at, name, arguments or ()),
    "query": _query,
    "ranking": lambda at, source, key: _query(at, source, None, key),
    "mapping": lambda at, value, *binding: tree.Mapping(at, value, _binding(*binding)),
    "conditional": tree.Conditional,
    "choose": lambda at, chooser, may, amounts, name, source, condition, saying: tree.Choose(
        at, chooser, bool(may), amounts or (), _binding(name, source, condition), saying
    ),
    "or": lambda at, left, right: tree.Logic(at, left, "or", right),
    "and": lambda at, left, right: tree.Logic(at, left, "and", right),
    "not": tree.Not,
    "compare": lambda at, left, sign, right: tree.Compare(at, left, sign.text, right),
    "in": lambda at, left, no, right: tree.In(at, left, "not in" if no else "in", right),
    "is": lambda at, left, no, right: tree.Is(at, left, "is not" if no else "is", right),
    "range": lambda at, first, last: tree.Range(at, first, "to", last),
    "arithmetic": lambda at, left, sign, right: tree.Arithmetic(at, left, sign.text, right),
    "negate": lambda at, _, operand: tree.Negate(at, operand),
    "attribute": tree.Attribute,
    "entry": tree.Entry,
    "truth": lambda at, written: tree.Truth(at, written.text == "true"),
    "none": tree.NoneValue,
    "call": tree.Call,
    "list": lambda at, *items: tree.ListOf(at, items),
}
