"""Points at the line that broke an invariant."""

from __future__ import annotations

from collections.abc import Container, Iterator
from itertools import takewhile

from gamekit.diagnostics import Source, Span
from gamekit.ir.calls import regions_read
from gamekit.runtime.interface import Record, Spot, State, compiled, trace_of

_CHANGES = ("set", "move", "move_all", "swap", "rotate")
_LONGEST_QUOTE = 60


def what_broke(state: State, invariant: str, older: Container[Source]) -> str | None:
    """The last move's last change to what the invariant reads, from a newer file if it can be."""
    read = regions_read(compiled(state.game).program.invariants[invariant].function)
    last_move = takewhile(lambda each: each.kind != "action", reversed(trace_of(state).records))
    lines = [
        line
        for record in last_move
        if record.kind in _CHANGES
        and any(
            isinstance(each, Spot) and each.noun.region.whole in read for each in record.details
        )
        for line in _lines(record)
    ]
    if not lines:
        return None
    added = next((line for line in lines if line.source not in older), None)
    line = added or lines[0]
    code = line.source.lines[line.line - 1][line.column - 1 :][: line.length]
    code = code if len(code) <= _LONGEST_QUOTE else f"{code[:_LONGEST_QUOTE]}..."
    found = f"`{code}` ({line.file}:{line.line}) has just changed what the invariant reads"
    return f"{found}. If that is meant, add `remove: [{invariant}]`" if added else found


def _lines(record: Record) -> Iterator[Span]:
    """The line that made the change, and the one that called its rule."""
    if record.site and record.site.place:
        yield record.site.place.span
    for call in record.calls[-1:]:
        # A phase, a space or a card has no call of its own: its place is its heading.
        if call.place and call.place != call.detail.place:
            yield call.place.span
