"""Marks the stretches of play that the story's sentences stand for.

These are only events, so they cost nothing in plain play. Whoever records them runs the sentence's
function on a copy of the state, where it can neither fault the move nor use up its steps.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from gamekit.ir.nodes import Expr
from gamekit.lower.context import Code
from gamekit.model.checked import Subject
from gamekit.model.nouns import Type
from gamekit.model.program import Opening


@contextmanager
def _stretch(code: Code, opening: Opening, *values: Expr) -> Iterator[None]:
    has_story = bool(code.game.checked.sentences)
    if has_story:
        code.event("sentence", *values, detail=opening)
    yield
    if has_story:
        code.event("sentence done")


@contextmanager
def of(
    code: Code, subject: Subject | None, sort: str, me: Expr, values: Mapping[str, Expr]
) -> Iterator[None]:
    """A hook or an action with no sentence is a stretch too: it is no part of another's."""
    game = code.game.checked
    sentence = game.sentences.get(subject) if subject else None
    if sentence is None and sort == "rule":
        yield
        return
    given = [values[each.name] for each in game.rules[sentence].parameters] if sentence else []
    with _stretch(code, Opening(sort, (sentence,)), me, *given):
        yield


@contextmanager
def of_thing(code: Code, type: Type, me: Expr, thing: Expr) -> Iterator[None]:
    sentences, things = code.game.checked.sentences, code.nouns.things(type)
    opening = code.game.once(
        ("story", type), lambda: Opening("thing", tuple(map(sentences.get, things)))
    )
    with _stretch(code, opening, me, thing):
        yield
