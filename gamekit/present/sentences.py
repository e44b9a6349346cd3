"""Makes a sentence for one reader: it says "you" of them, and makes its verbs agree."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gamekit.model.english import capital
from gamekit.model.events import Event
from gamekit.model.phrases import SLOT
from gamekit.spec.slots import FORMS, form_after

_NEXT_WORD = re.compile(r"\s+\w*")
_NEXT_NOUN = re.compile(r"\s+(?!and |or |then )(\w+ )?\w*")
_POSSESSIVE = re.compile(r"['’]s\b")
_PLAIN_VERB = re.compile(r" \w+s\b(?!\[)")


@dataclass(frozen=True)
class Sentence:
    """Part of the story. Its `str` is `template.format(*values)`, in words that may change."""

    turn: int
    template: str
    values: tuple[str | int, ...]
    # The events of the log that it stands for.
    events: tuple[Event, ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        return self.template.format(*self.values)

    def to_json(self) -> dict[str, Any]:
        return {
            "text": str(self),
            "turn": self.turn,
            "template": self.template,
            "values": list(self.values),
            "events": [event.to_json() for event in self.events],
        }


class People(NamedTuple):
    players: tuple[int, ...]


class Name(NamedTuple):
    """Of one thing or of several. Nothing in it is read as grammar."""

    text: str
    is_plural: bool = False


class Verbatim(NamedTuple):
    """Words that belong to the template, but whose brackets are only brackets."""

    text: str


# A `str` is words, with their forms in brackets.
Piece = str | int | People | Name | Verbatim
Words = Sequence[Piece]


class Grammar:
    def __init__(self, phrases: Mapping[str, str], names: Sequence[str], reader: int) -> None:
        self.phrases, self.names, self.reader = phrases, names, reader

    def phrase(self, name: str, **slots: Words | Piece) -> list[Piece]:
        pieces: list[Piece] = []
        for n, text in enumerate(SLOT.split(self.phrases[name])):
            value = slots[text] if n % 2 else text
            pieces += value if isinstance(value, list) else [value]  # type: ignore[list-item]
        return pieces

    def listed(self, words: Sequence[str]) -> str:
        if len(words) < 2:
            return "".join(words)
        return f"{', '.join(words[:-1])} {self.phrases['and']} {words[-1]}"

    def sentence(self, words: Words, turn: int, events: Sequence[Event]) -> Sentence:
        pieces, template, values = _run_together(words), "", list[str | int]()
        # Whether the subject, and the value just before, take the form for "you" or several.
        subject: bool | None = None
        before: tuple[bool, Piece] | None = None
        for n, piece in enumerate(pieces):
            if isinstance(piece, str | Verbatim):
                text = piece.text if isinstance(piece, Verbatim) else ""
                if isinstance(piece, str):
                    text, subject = _agreeing(piece, before, subject)
                template, before = template + _escaped(text), None
                continue
            following = pieces[n + 1] if n + 1 < len(pieces) else ""
            following = following if isinstance(following, str) else ""
            owns, is_you = _POSSESSIVE.match(following), self._is_you(piece, following, n == 0)
            if owns and (is_you or (n and isinstance(piece, People) and piece == pieces[0])):
                pieces[n + 1] = following[2:]
                template += _escaped(self.phrases["your" if is_you else "their"])
                before = None
            elif is_you:
                template, before = template + _escaped(self.phrases["you"]), (True, piece)
            else:
                value, is_plural = self._value(piece, is_first=not template)
                template += f"{{{len(values)}}}"
                values.append(value)
                before = None if owns else (is_plural, piece)
            if subject is None and before and isinstance(piece, People):
                subject = before[0]
        template = " ".join(template.split())
        # A `say` may begin with a person's name.
        if template[:1].islower() and not template.startswith(tuple(map(_escaped, self.names))):
            template = capital(template)
        return Sentence(turn, template, tuple(values), tuple(events))

    def _is_you(self, piece: Piece, following: str, is_first: bool) -> bool:
        if not isinstance(piece, People) or piece.players != (self.reader,):
            return False
        # "{me} pays" has no form for "you", so the name stays.
        return bool(self.phrases["you"]) and not (is_first and _PLAIN_VERB.match(following))

    def _value(self, piece: int | People | Name, is_first: bool) -> tuple[str | int, bool]:
        """It, and whether it is several. A person's name keeps its own capitals."""
        if isinstance(piece, int):
            return piece, piece != 1
        if isinstance(piece, Name):
            return capital(piece.text) if is_first else piece.text, piece.is_plural
        players, you = piece.players, self.phrases["you"]
        first = [you] if you and self.reader in players and players[1:] else []
        names = [self.names[each] for each in players if not first or each != self.reader]
        first = first if players else [self.phrases["nobody"]]
        return self.listed([*map(capital if is_first else str, first), *names]), len(players) > 1


def _agreeing(
    text: str, before: tuple[bool, Piece] | None, subject: bool | None
) -> tuple[str, bool | None]:
    """A form agrees with the value just before its word, or else with the subject.

    The first form is for one other person or thing, and the second for "you" or several.
    """

    def form(match: re.Match[str]) -> str:
        nonlocal subject
        near = _NEXT_NOUN if before and isinstance(before[1], int) else _NEXT_WORD
        if before and near.fullmatch(text, 0, match.start()):
            is_plural, piece = before
            if isinstance(piece, int):
                return form_after(piece, match)
            subject = is_plural
        return (match[3] or "") if subject else match[1] or match[2] or ""

    return FORMS.sub(form, text), subject


def _run_together(words: Words) -> list[Piece]:
    pieces: list[Piece] = []
    for piece in words:
        if isinstance(piece, str) and pieces and isinstance(pieces[-1], str):
            pieces[-1] += piece
        elif piece != "":
            pieces.append(piece)
    return pieces


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
