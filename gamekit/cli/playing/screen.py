"""What is put on the screen, and how one person's secrets are kept from the next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from rich.text import Text

from gamekit import State
from gamekit.cli.drawing.legend import Legend
from gamekit.cli.drawing.story import story_lines
from gamekit.cli.drawing.table import screen_lines
from gamekit.cli.playing.seats import PERSON

# How much of its past a resumed game recalls.
_RECALLED_EVENTS = 8
WAYS_TO_QUIT = ("quit", "q", "exit")


class Quit(Exception):
    """Someone asked to leave."""


class Screen:
    def __init__(self, legend: Legend, seats: Sequence[str], trace: bool) -> None:
        self.legend, self.terminal, self.trace = legend, legend.terminal, trace
        self.people = [player for player, seat in enumerate(seats) if seat == PERSON]
        self.notes = ["" if seat == PERSON else seat for seat in seats]
        # Whose eyes the screen is for. None is everyone's.
        self.viewer = self.people[0] if len(self.people) == 1 else None
        # How many events of their log each viewer has been shown.
        self.told: dict[int | None, int] = defaultdict(int)
        nouns = [*legend.game["fields"], *legend.game["zones"].values()]
        self.has_secrets = any(noun["seen_by"] in ("owner", "team") for noun in nouns)

    def skip_the_past(self, state: State) -> None:
        for viewer in (None, *self.people):
            self.told[viewer] = max(0, len(state.log(viewer)) - _RECALLED_EVENTS)

    def rewind(self, state: State) -> None:
        for viewer, told in self.told.items():
            self.told[viewer] = min(told, len(state.log(viewer)))

    def turn_to(self, state: State, player: int) -> None:
        """Makes the screen this person's, once nobody else is looking at it."""
        if player == self.viewer:
            return
        if self._needs_privacy(state):
            self.make_public(state)
            self.draw(state)
            self.terminal.print()
            name = self.legend.names[player]
            typed = self.terminal.ask(f"Pass the keyboard to {name}, then press Enter. ")
            if typed.lower().removeprefix("/") in WAYS_TO_QUIT:
                raise Quit
            self.terminal.wipe()
        else:
            # Everyone has seen the same, so nothing is told twice.
            self.told[player] = max(self.told.values(), default=0)
        self.viewer = player

    def make_public(self, state: State) -> None:
        if len(self.people) < 2 or self.viewer is None:
            return
        if self._needs_privacy(state):
            self.terminal.wipe()
        else:
            self.told[None] = max(self.told.values(), default=0)
        self.viewer = None

    def _needs_privacy(self, state: State) -> bool:
        """Once it does it always will, so that the handing over tells nothing."""
        if not self.has_secrets:
            public = state.log(None)
            self.has_secrets = (
                len(state.waiting_for) > 1
                or any(event.kind == "commit" for event in public)
                or any(state.log(person) != public for person in self.people)
            )
        return self.has_secrets

    def tell(self, state: State) -> None:
        """What has happened since the viewer was last told."""
        if news := self._news(state):
            self.terminal.print(*news)

    def draw(self, state: State) -> None:
        view = state.view(self.viewer)
        self.terminal.print(*screen_lines(self.legend, view, self.notes, self._news(state)))

    def _news(self, state: State) -> list[Text]:
        events = state.log(self.viewer, self.told[self.viewer])
        self.told[self.viewer] += len(events)
        return list(story_lines(self.legend, events, self.trace))
