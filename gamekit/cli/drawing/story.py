"""What happened: the story, or on request the log with the lines of the spec behind it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from rich.text import Text

from gamekit import Event, Sentence, State
from gamekit.cli.drawing.styles import Styles
from gamekit.diagnostics import Span
from gamekit.runtime.interface import cause_of

# A player did these, not a line of the rules.
_CHOICES = ("action", "commit")
_MOST_CALLERS = 6


def history(
    state: State, viewer: int | None, trace: bool, since: int = 0
) -> Sequence[Event | Sentence]:
    return state.log(viewer, since) if trace else state.story(viewer, since)


def story_lines(
    styles: Styles, told: Iterable[Event | Sentence], margin: int = 0
) -> Iterator[Text]:
    width = styles.terminal.width - margin
    # The texts of this turn's turned-up cards, by label. Each is told once, and then blank.
    turned_up: dict[str | int, str] = {}
    for each in told:
        events = (each,) if isinstance(each, Event) else each.events
        if events and events[0].kind == "turn":
            turned_up.clear()
            yield styles.as_player(events[0].who, each)
        elif isinstance(each, Event):
            yield from _traced(styles, each, width)
        # Who won is told with the result.
        elif not any(event.kind == "end" for event in events):
            yield from styles.hanging(Text("  "), styles.text(each), width)
            # A card that is turned up and obeyed may be gone before the table is drawn again.
            cards = (styles.looks["cards"][e.what[0]] for e in events if _turns_up(e))
            turned_up = {card["label"]: card["about"] for card in cards} | turned_up
            for label in filter(turned_up.get, each.values):
                text, turned_up[label] = styles.text(f"“{turned_up[label]}”", "dim"), ""
                yield from styles.hanging(Text("    "), text, width)


def _turns_up(event: Event) -> bool:
    """Whether one card that can be seen is shown, or goes between piles of the table's."""
    return event.kind in ("move", "reveal") and event.who is None and len(event.what or ()) == 1


def _traced(styles: Styles, event: Event, width: int) -> Iterator[Text]:
    is_choice = event.kind in _CHOICES
    words = styles.text(event, "bold" * is_choice)
    yield from styles.hanging(Text("  " if is_choice else "    "), words, width)
    for label, cause in () if is_choice else _causes(event):
        lead = styles.text(f"      {label} ", "cyan")
        yield from styles.hanging(lead, styles.text(cause, "dim"), width)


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
