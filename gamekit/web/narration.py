"""What one page has been told of a game's story, so that a frame need hold only the news."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import gamekit
from gamekit.present.scene import Scenes
from gamekit.present.sentences import Sentence

MOST_SENTENCES = 300
# Enough to find the last roll and the last card turned up.
_MOST_EVENTS = 60
_ACTS = ("turn", "action", "commit")


@dataclass
class Narration:
    """For one past: an undo or a replay needs a new one."""

    # How many sentences each reader has had. On a shared screen the reader changes.
    counts: dict[int | None, int] = field(default_factory=dict)
    reader: int | None = None
    # The reader's latest, as JSON.
    events: list[dict[str, Any]] = field(default_factory=list)
    turned_up: str | None = None

    def news(self, state: gamekit.State, scenes: Scenes, reader: int | None) -> dict[str, Any]:
        """`story` follows what was sent, unless `new_story`. Its last `fresh` are not yet read."""
        is_new = not self.counts or reader != self.reader
        since = 0 if is_new else self.counts[reader]
        sentences = state.story(reader, since)
        count = since + len(sentences)
        fresh = min(count - self.counts.get(reader, count), MOST_SENTENCES)
        self.reader, self.counts[reader] = reader, count
        if is_new:
            self.events = []
        story = [self._told(each, scenes, is_new) for each in sentences[-MOST_SENTENCES:]]
        del self.events[:-_MOST_EVENTS]
        return {"story": story, "new_story": is_new, "fresh": fresh}

    def keep_up(self, state: gamekit.State) -> None:
        """At a handover the spectators' story is shown, with only the last move's part fresh."""
        if self.reader is not None:
            since = self.counts.get(None, 0)
            self.counts[None] = since + len(state.story(None, since))

    def _told(self, sentence: Sentence, scenes: Scenes, is_past: bool) -> dict[str, Any]:
        start, events = len(self.events), sentence.events
        # They are only read, so they need none of the copying that `to_json` does.
        self.events += [vars(event) | {"from": event.from_} for event in events]
        return {
            "text": str(sentence),
            "who": next((event.who for event in events if event.kind in _ACTS), None),
            "is_heading": bool(events) and events[0].kind == "turn",
            "is_end": bool(events) and events[-1].kind == "end",
            "is_personal": any(map(self._touches_reader, events)),
            "card": self._card_named(sentence, scenes, start),
            "effects": [] if is_past else scenes.effects(self.events, start),
        }

    def _touches_reader(self, event: gamekit.Event) -> bool:
        """Whether it moves the reader's cards, or takes or gives them a space."""
        if self.reader is None or event.kind not in ("move", "set"):
            return False
        if event.kind == "move":
            return self.reader in (event.from_.get("player"), event.to.get("player"))
        return (
            event.of is not None and event.amount is None and self.reader in (event.from_, event.to)
        )

    def _card_named(self, sentence: Sentence, scenes: Scenes, start: int) -> str | None:
        """A card's text goes with the first sentence that names it, once it has been drawn."""
        card = self.turned_up = scenes.turned_up(self.events[start:]) or self.turned_up
        if card and scenes.looks["cards"][card]["label"] in sentence.values:
            self.turned_up = None
            return card
        return None
