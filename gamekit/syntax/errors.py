"""Says, in an author's words, why a line does not parse."""

from __future__ import annotations

import re

import lark

from gamekit.diagnostics import suggest
from gamekit.model.place import Place
from gamekit.spec.keywords import KEYWORDS
from gamekit.syntax.mistake import Mistake

_SHAPES = {
    "let": "let name = value",
    "move": "move card from zone to zone",
    "say": 'say "some words"',
    "ask": "ask player to action, another_action",
    "for": "for name in collection:",
    "choose": "choose name in collection",
    "repeat": "repeat 3:",
    "while": "while condition:",
    "end": "end turn",
    "if": "if condition:",
}

# Habits from other languages and from prose: a pattern, what is wrong, and what to write.
_HABITS = (
    (r"^else\s+if\b", "`else if` is written `elif`", None),
    (r"^otherwise\b", "`otherwise` is written `else`", None),
    (r"(?<=\w)['’]s\b", "what someone has is written with a dot", "write `player.hand`"),
    (
        r"^(draw|deal|discard|give|put|take)(?= [^=(]* (from|to) )",
        "cards go from zone to zone with `move`",
        "write `move 1 card from stock to me.hand`",
    ),
    (r"&&?", "`&&` is written `and`", None),
    (r"\|\|?", "`||` is written `or`", None),
    (r"!(?!=)", "`!` is written `not`", None),
    (r"<>|≠|=/=", "this is written `!=`", None),
    (r"=>|≥", "this is written `>=`", None),
    (r"=<|≤", "this is written `<=`", None),
    (r"===", "`===` is written `==`", None),
    (r"\+\+", "there is no `++`", "write `+= 1`"),
    (r"[*/]=", "only `+=` and `-=` have a short form", "write `x = x * 2`"),
    (r"//", "`//` has no meaning here", "`/` rounds down, and a comment starts with `#`"),
    (r"[$£€](?=\d)", "amounts are plain numbers", "leave out the currency sign"),
    (r"\d+\.\d+", "numbers are whole", "multiply first, then divide: `x * 3 / 2`"),
    (r"['‘’]", "text goes in double quotes", 'write `"like this"`'),
    (r";", "a line holds one statement, with no `;`", "start a new line"),
    (r"[{}]", "blocks are made by indenting, with no braces", None),
    (r"\bthen\s*:?$", "a block opens with `:` alone, with no `then`", "write `if condition:`"),
)


def explain(error: lark.UnexpectedInput, code: str, place: Place) -> Mistake:
    def at(start: int, end: int) -> Place:
        return Place(place.text, place.start + start, place.start + end)

    bare = re.sub(r'"[^"\n]*"', lambda match: "_" * len(match[0]), code)
    if (quote := bare.find('"')) >= 0:
        return Mistake("syntax", 'this text has no closing `"`', at(quote, len(code)))
    for pattern, message, help in _HABITS:
        if match := re.search(pattern, bare):
            return Mistake("syntax", message, at(*match.span()), help)
    if (bracket := _unmatched(bare)) is not None:
        verb = "closed" if bare[bracket] in "([" else "opened"
        return Mistake(
            "syntax", f"this `{bare[bracket]}` is never {verb}", at(bracket, bracket + 1)
        )
    if not isinstance(error, lark.UnexpectedToken):
        start = error.pos_in_stream or 0
        return Mistake("syntax", f"`{code[start]}` has no meaning here", at(start, start + 1))

    token, first = error.token, (re.findall(r"\w+", bare[:80]) or [""])[0]
    start, end = token.start_pos or 0, token.end_pos or 0
    shape = next((_SHAPES[w] for w in (first, "ask", "choose") if w in _SHAPES and w in bare), None)
    help = f"it goes like this: `{shape}`" if shape else None
    if token.type == "$END":
        if first == "if" and "ELSE" in error.expected and re.search(r"\bthen\b", bare):
            help = "add `else` and a value. To go on to the next line, put it all in brackets"
        if first in ("if", "elif", "else", "for", "while", "repeat") and "COLON" in error.expected:
            return Mistake("syntax", f"this `{first}` needs a `:` at its end", at(start, end), help)
        return Mistake(
            "syntax", f"something is missing after `{code[start:end]}`", at(start, end), help
        )
    if token.type == "EQUALS" and first != "let":
        return Mistake("syntax", "`=` sets a value", at(start, end), "to compare, write `==`")
    if token.type == "COMPARE" and re.search(r"[<>]|==", bare[:start]):
        help = "write `a < b and b < c`"
    elif token == "if" and start:
        help = "write `if condition then a else b`, or `x in things where condition`"
    elif first not in KEYWORDS and bare[:start].strip() == first:
        help = suggest(first, KEYWORDS) or f"to run a rule, write `{first}(...)`"
    elif token in KEYWORDS and "NAME" in error.expected:
        help = help or f"`{token}` is a word of the language, so it cannot be a name"
    return Mistake("syntax", f"`{token}` does not fit here", at(start, end), help)


def _unmatched(code: str) -> int | None:
    opened = []
    for match in re.finditer(r"[()\[\]]", code):
        if match[0] in "([":
            opened.append(match.start())
        elif not opened:
            return match.start()
        else:
            opened.pop()
    return opened[-1] if opened else None
