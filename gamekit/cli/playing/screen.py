"""What is put on the screen, and how one person's secrets are kept from the next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from rich.text import Text

from gamekit import State
from gamekit.cli.drawing.story import history, story_lines
from gamekit.cli.drawing.styles import Styles
from gamekit.cli.drawing.table import screen_lines
from gamekit.cli.playing.seats import PERSON
from gamekit.cli.terminal import Terminal
from gamekit.present.scene_types import Scene
from gamekit.runtime.interface import scenes_of

# How much of its past a resumed game recalls.
_RECALLED = 8
WAYS_TO_QUIT = ("quit", "q", "exit")


class Quit(Exception):
    """Someone asked to leave."""


class Screen:
    def __init__(self, state: State, seats: Sequence[str], trace: bool) -> None:
        self.scenes, self.terminal, self.trace = scenes_of(state), Terminal(), trace
        self.styles = Styles(self.scenes.looks, self.terminal)
        self.people = [player for player, seat in enumerate(seats) if seat == PERSON]
        self.notes = ["" if seat == PERSON else seat for seat in seats]
        # Whose eyes the screen is for. None is everyone's.
        self.viewer = self.people[0] if len(self.people) == 1 else None
        # How much of their history each viewer has been told.
        self.told: dict[int | None, int] = defaultdict(int)
        nouns = [*self.scenes.description["fields"], *self.scenes.description["zones"].values()]
        self.has_secrets = any(noun["seen_by"] not in ("everyone", "nobody") for noun in nouns)

    def skip_the_past(self, state: State) -> None:
        for viewer in (None, *self.people):
            self.told[viewer] = max(0, len(history(state, viewer, self.trace)) - _RECALLED)

    def rewind(self, state: State) -> None:
        for viewer, told in self.told.items():
            self.told[viewer] = min(told, len(history(state, viewer, self.trace)))

    def turn_to(self, state: State, player: int) -> None:
        """Makes the screen this person's, once nobody else is looking at it."""
        if player == self.viewer:
            return
        if self._needs_privacy(state):
            self.make_public(state)
            self.draw(state)
            self.terminal.print()
            name = self.styles.names[player]
            typed = self.terminal.ask(f"Pass the keyboard to {name}, then press Enter. ")
            if typed.lower().removeprefix("/") in WAYS_TO_QUIT:
                raise Quit
            self.terminal.wipe()
        self.viewer = player

    def make_public(self, state: State) -> None:
        if len(self.people) < 2 or self.viewer is None:
            return
        if self._needs_privacy(state):
            self.terminal.wipe()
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

    def scene(self, state: State) -> Scene:
        viewer = self.viewer
        actions = state.legal_actions(viewer) if viewer in state.waiting_for else []
        return self.scenes.scene(state.view(viewer), actions, keeps_zeros=True)

    def draw(self, state: State) -> None:
        lines = screen_lines(self.styles, self.scene(state), self.notes, self._news(state))
        self.terminal.print(*lines)

    def _news(self, state: State) -> list[Text]:
        # People who look at one screen together are named, since "you" would keep changing.
        is_shared = len(self.people) > 1 and not self._needs_privacy(state)
        reader = None if is_shared else self.viewer
        news = history(state, reader, self.trace, self.told[reader])
        for each in (None, *self.people) if is_shared else (reader,):
            self.told[each] += len(news)
        return list(story_lines(self.styles, news))
