"""Tells one move in few sentences: the spec's own where it has them, and otherwise the defaults.

It is given only the events that its reader may know. A sentence of the spec stands for the
bookkeeping beneath it, up to the next decision, but never swallows news.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from gamekit.model.code import Written
from gamekit.model.events import Event
from gamekit.model.names import Names
from gamekit.model.nouns import NUMBER, Type
from gamekit.present.sentences import Name, Piece, Sentence
from gamekit.present.story_defaults import Defaults, Happening, Line
from gamekit.present.story_names import Wording

_BOOKKEEPING = frozenset(
    {"set", "move", "shuffle", "swap", "rotate", "say", "swap_seats", "eliminate", "reverse"}
)


class Opened(NamedTuple):
    """The start of a stretch of play."""

    # "rule", "action", "thing", "end" or "hook".
    sort: str
    me: int
    # The words and the values of each piece of its sentence, if it has one.
    pieces: tuple[tuple[tuple[str | Type, ...], tuple[Any, ...]], ...] | None


CLOSE = None
Part = Happening | Opened | None


@dataclass
class _Stretch:
    # None if its bookkeeping is left to the defaults. With no words, it is passed over in silence.
    line: Line | None
    me: int | None = None
    is_told: bool = False
    numbers: set[int] = field(default_factory=set)
    # The keys of what a move names.
    chosen: frozenset[str] = frozenset()
    is_a_hook: bool = False


class Narrator:
    def __init__(
        self, wording: Wording, names: Names, reader: int, active: int | None, turn: int
    ) -> None:
        self.wording, self.defaults = wording, Defaults(wording, names, reader)
        self.active, self.turn = active, turn

    def tell(self, move: Sequence[Part]) -> Iterator[Sentence]:
        lines: list[Line] = []
        self.defaults.begin_move(self.active)
        for are_lines, run in groupby(self._claimed(move), lambda each: isinstance(each, Line)):
            told: list[Any] = list(run)
            if are_lines:
                self.defaults.note(event for line in told for event in line.events)
            lines += told if are_lines else self.defaults.lines(told)
        for line in _merged(lines):
            if line.is_heading:
                self.active, self.turn = line.events[0].who, line.events[0].turn
            yield self.defaults.grammar.sentence(line.words, self.turn, line.events)

    def _claimed(self, move: Sequence[Part]) -> list[Line | Happening]:
        """The spec's sentences with the events that they stand for, and the events left over."""
        result: list[Line | Happening] = []
        stretches: list[_Stretch] = []

        def show_open_sentences(rules: Sequence[Written] = ()) -> None:
            # A card whose hook runs within a sentence is not the reason for it.
            starts = (n for n, rule in enumerate(rules) if rule.is_hook)
            outside = next(starts, None)
            for stretch in stretches:
                if stretch.is_a_hook:
                    outside = next(starts, None)
                if stretch.line and not stretch.is_told:
                    stretch.is_told = True
                    result.append(self.defaults.by_a_card(stretch.line, rules[:outside]))

        for part in move:
            if part is CLOSE:
                stretches.pop()
            elif isinstance(part, Opened):
                stretches.append(self._opened(part, result))
                stretches[-1].is_a_hook = part.sort == "hook"
                # A rule's sentence waits until the reader has seen something come of it.
                if stretches[-1].line and part.sort != "rule":
                    show_open_sentences()
            elif part:
                if stretches and not stretches[-1].is_told:
                    # The rule's sentence is told only now, and so for this very outcome.
                    part = part._replace(is_an_outcome=False)
                show_open_sentences(part.rules)
                line = stretches[-1].line if stretches else None
                if line and self._stands_for(stretches[-1], part):
                    line.events.append(part.event)
                else:
                    result.append(part)
        return result

    def _opened(self, opened: Opened, earlier: list[Line | Happening]) -> _Stretch:
        if opened.pieces is None:
            return _Stretch(None)
        line = Line([piece for each in opened.pieces for piece in self._filled(*each)], [])
        line.is_why = opened.sort == "end"
        chosen = frozenset[str]()
        if opened.sort == "action":
            moves = (each for each in earlier if isinstance(each, Happening))
            move = next(h for h in moves if (h.event.kind, h.event.who) == ("action", opened.me))
            if move.action is None or _is_partly_hidden(move.event.what):
                return _Stretch(None)
            earlier.remove(move)
            line.events.append(move.event)
            chosen = frozenset(move.event.what.replace("+", " ").split()[1:])
        digits = (each for piece in line.words for each in re.findall(r"\d{1,10}", _text(piece)))
        return _Stretch(line, opened.me, numbers=set(map(int, digits)), chosen=chosen)

    def _filled(self, parts: Sequence[str | Type], values: Sequence[Any]) -> Iterator[Piece]:
        given = iter(values)
        for part in parts:
            yield from [part] if isinstance(part, str) else self.defaults.value(part, next(given))

    def _names_the_card(self, stretch: _Stretch, event: Event) -> bool:
        card, words = self.wording.nouns.card, stretch.line.words if stretch.line else ()
        if event.amount != 1 or not isinstance(event.what, list | tuple):
            return False
        label = card.label(card.keys.index(event.what[0]))
        return any(label in _text(piece) for piece in words)

    def _stands_for(self, stretch: _Stretch, happening: Happening) -> bool:
        event, field = happening.event, happening.field
        if event.kind == "reveal":
            return not happening.is_private and self._names_the_card(stretch, event)
        if event.kind == "show" and field and stretch.line and not happening.is_private:
            value = self.defaults.field_value(field, event.to)[0]
            return isinstance(value, Name) and value in stretch.line.words
        if event.kind not in _BOOKKEEPING or happening.is_an_outcome or happening.received:
            return False
        if event.kind == "move" and event.what and stretch.line and stretch.line.words:
            # The reader needs no telling which of their own cards they have just picked.
            is_own = event.from_.get("player") == stretch.me == self.defaults.reader
            if is_own and happening.is_private and stretch.chosen.issuperset(event.what):
                return True
        if event.kind == "move" and event.amount == 1 and event.what and stretch.line:
            # A card that a player gives up is news if the sentence has not named it.
            if self._names_the_card(stretch, event):
                return True
            giver = event.from_.get("player")
            is_forced = giver not in (None, stretch.me) and stretch.line.words
            if is_forced and self.defaults.zones[event.from_["zone"]].seen_by == "owner":
                return False
        if happening.is_private:
            return False
        if field is None or field.type is not NUMBER or field not in self.wording.valuables:
            return True
        # Money and points get a line of their own, unless the sentence has the figure.
        return bool(stretch.line and stretch.line.words) and (
            event.to == 0
            or not {1, *stretch.numbers}.isdisjoint(map(abs, (event.amount or 0, event.to)))
        )


def _is_partly_hidden(key: str) -> bool:
    """As are `discard ?` and `pass ?+?+?`."""
    return "?" in re.split("[ +]", key)


def _text(piece: Piece) -> str:
    return str(piece) if isinstance(piece, str | int) else getattr(piece, "text", "")


def _merged(lines: list[Line]) -> list[Line]:
    """Drops each line that has no words, or that is needless beside another, but not its events."""
    kept: list[Line] = []
    carried: list[Event] = []
    untold = list(takewhile(lambda line: not line.is_heading, lines))
    if untold[1:] and untold[0].failing_all and not any(line.words for line in untold):
        untold[0].words = untold[0].failing_all
    for n, line in enumerate(lines):
        if line.is_why and kept and kept[-1].is_why:
            continue
        if not line.words or any(map(line.is_repeated_by, lines[n + 1 : n + 4])):
            joins_the_last = kept and not line.words and not kept[-1].is_heading
            (kept[-1].events if joins_the_last else carried).extend(line.events)
            continue
        if not line.is_heading:
            line.events[:0], carried = carried, []
        kept.append(line)
    if kept:
        kept[-1].events += carried
    return kept
