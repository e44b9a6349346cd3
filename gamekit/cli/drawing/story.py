"""What happened, in words, and on request the lines of the spec that made it happen."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from rich.text import Text

from gamekit import Event
from gamekit.cli.drawing.legend import Legend
from gamekit.cli.drawing.players import hanging
from gamekit.diagnostics import Span
from gamekit.runtime.interface import cause_of

# A player did these, not a line of the rules.
_CHOICES = ("action", "commit")
_MOST_CALLERS = 6


def story_lines(
    legend: Legend, events: Iterable[Event], trace: bool = False, margin: int = 0
) -> Iterator[Text]:
    width = legend.terminal.width - margin
    for event in events:
        if event.kind == "turn":
            colour = "" if event.who is None else legend.colours[event.who]
            yield legend.text(event, f"bold {colour}")
            continue
        # The result is told under the final table, so here only a trace needs it.
        if event.kind == "end" and not trace:
            continue
        is_choice = event.kind in _CHOICES
        indent = "  " if is_choice else "    "
        style = "" if not is_choice else "dim" if event.what == "pass" else "bold"
        yield from hanging(legend, Text(indent), legend.text(event, style), width)
        if trace and not is_choice:
            for label, words in _causes(event):
                lead = legend.text(f"      {label} ", "cyan")
                yield from hanging(legend, lead, legend.text(words, "dim"), width)


def _causes(event: Event) -> Iterator[tuple[str, str]]:
    """The line that made the change, the line that called its rule, and the way there."""
    place, calls = cause_of(event)
    if place is None:
        return
    yield _quoted(place.span)
    if len(calls) < 2:
        return
    rule, caller = calls[-1]
    # A phase, a space or a card has no call of its own: its place is its heading.
    if caller and caller != rule.place and str(caller.span) != str(place.span):
        yield _quoted(caller.span)
    names = [str(rule.name) for rule, _ in calls]
    yield "in", " > ".join(["..."] * (len(names) > _MOST_CALLERS) + names[-_MOST_CALLERS:])


def _quoted(span: Span) -> tuple[str, str]:
    return f"{PurePath(span.file).name}:{span.line}", span.source.lines[span.line - 1].strip()
