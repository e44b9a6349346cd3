"""Hands the narrator what one viewer has seen, move by move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gamekit.model.events import Event
from gamekit.model.names import Names
from gamekit.model.nouns import Field
from gamekit.present.sentences import Sentence
from gamekit.present.story import CLOSE, Narrator, Opened, Part
from gamekit.present.story_defaults import Happening
from gamekit.runtime.log import told
from gamekit.runtime.records import EVERYONE, SPECTATOR, Record, sees
from gamekit.runtime.trace import Bookmark, Trace


def story(trace: Trace, viewer: int, since: int, names: Names) -> list[Sentence]:
    """A host that asks only for the latest sentences pays only for those."""
    marks = trace.story_at.get(viewer, ())
    mark = next((each for each in marks if each.sentences <= since), None)
    if mark is None:
        mark, stretches = Bookmark(), [(list(each), who) for each, who in trace.stretches(viewer)]
    else:
        stretches = [(trace.records.since(mark.records), viewer)]
    narrator = Narrator(trace.context.wording, names, viewer, mark.active, mark.turn)
    turn = mark.turn
    moves: list[list[Part]] = [[]]
    for records, who in stretches:
        received = _received(records, who)
        for record, event in told(trace.program, names, records, who, turn):
            if record.kind in ("action", "commit", "resign") and record.site is None:
                moves.append([])
            part = _part(trace, record, event, names)
            if record.kind == "swap" and isinstance(part, Happening):
                part = part._replace(received=next(received))
            moves[-1].append(part)
        turn += sum(record.kind == "turn" for record in records)
    # At a step of manual chance the move is not over, and its sentences may yet change.
    is_whole = not trace.interpreter.is_at_chance(trace.cells)
    found = [each for move in moves[: None if is_whole else -1] for each in narrator.tell(move)]
    if is_whole:
        count = mark.sentences + len(found)
        latest = Bookmark(trace.records.end, count, turn, narrator.active)
        trace.story_at[viewer] = _thinned(latest, marks)
    return found[since - mark.sentences :]


def _received(records: Sequence[Record], viewer: int) -> Iterator[tuple[int, ...]]:
    """For each swap, what it left in a hidden zone of the viewer's. Two sights follow it."""
    for n, record in enumerate(records):
        if record.kind == "swap":
            sights = (each.details for each in records[n + 1 : n + 3])
            own = (
                cards
                for zone, cards in sights
                if zone.owner == viewer and zone.seers == 1 << viewer
            )
            yield tuple(next(own, ()))


def _thinned(latest: Bookmark, earlier: tuple[Bookmark, ...]) -> tuple[Bookmark, ...]:
    """Latest first. One is dropped where the next would at most double what must be retold."""
    kept, end = [latest], latest.sentences
    for mark, older in pairwise((*earlier, Bookmark())):
        if mark.sentences < end and end - older.sentences > 2 * (end - kept[-1].sentences):
            kept.append(mark)
    return tuple(kept)


def _part(trace: Trace, record: Record, event: Event | None, names: Names) -> Part:
    kind, details = record.kind, record.details
    if event is None:
        return Opened(*details) if kind == "sentence" else CLOSE
    is_private = record.seers != EVERYONE
    if kind in ("move", "move_all"):
        is_open = sees(details[0].seers | details[1].seers, SPECTATOR)
        # Putting a whole hand away tells its owner nothing.
        is_put_away = kind == "move_all" and not details[1].seers
        is_private = event.what is not None and not is_open and not is_put_away
    rules = tuple(call.detail for call in record.calls)
    if kind == "action":
        given = details[4] if isinstance(details[4], tuple) else ()
        block = trace.program.actions.worded(details[1], given, names) if event.what else None
        return Happening(event, is_private, rules, action=block, has_question=bool(details[4]))
    if kind == "mark":
        is_state = isinstance(details[3], Field)
        return Happening(event, is_private, rules, details[3] if is_state else None)
    if kind == "say" and record.site and record.site.place:
        is_an_outcome = record.site.place.identity in trace.context.wording.outcomes_said
        return Happening(event, is_private, rules, is_an_outcome=is_an_outcome)
    field = details[0].noun if kind in ("set", "show") else None
    return Happening(event, is_private, rules, field)
