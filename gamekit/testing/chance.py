"""Settles each die and card of a game with manual chance: as forced, or else by a seed."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Mapping, Sequence

from gamekit.diagnostics import listing, suggest
from gamekit.ir.generator import Generator
from gamekit.model.actions import is_meant
from gamekit.runtime.interface import State, menu_of, waiting_site
from gamekit.spec import Text
from gamekit.testing.failures import failure

# The key of a scenario that forces each kind of chance.
KINDS = {"roll": "dice", "draw": "cards", "random": "random"}
_VERBS = {"dice": "rolled", "cards": "drawn", "random": "picked"}


def chance_step(state: State) -> tuple[str, list[str]]:
    """The kind of luck, and its results: one for each copy of a card, so that any is as likely."""
    site = waiting_site(state)
    return KINDS[site.kind], [site.detail.key(each) for each in menu_of(state)]


class Luck:
    def __init__(self, seed: int) -> None:
        self.streams = {kind: Generator(seed, f"scenario {kind}") for kind in _VERBS}
        self.forced: dict[str, deque[Text]] = {kind: deque() for kind in _VERBS}

    def force(self, results: Mapping[str, Sequence[Text]]) -> None:
        for kind, waiting in self.forced.items():
            waiting.extend(results.get(kind, ()))

    def settle(self, state: State) -> None:
        """Plays on to the next decision."""
        while state.is_chance:
            kind, results = chance_step(state)
            if not self.forced[kind]:
                state.apply(results[self.streams[kind].below(len(results))])
                continue
            wanted = self.forced[kind].popleft()
            if not any(is_meant([wanted], [each]) for each in results):
                names = waiting_site(state).detail.keys
                near = None if wanted in names else suggest(wanted, names)
                help = near or f"it could be {listing(Counter(results))}"
                message = f"`{wanted}` cannot be {_VERBS[kind]} here"
                raise failure("impossible-luck", message, wanted.span, help)
            state.apply(str(wanted))

    def check_all_used(self) -> None:
        for kind, waiting in self.forced.items():
            if waiting:
                help = f"`{kind}` holds only for the moves of its own step"
                if kind == "cards":
                    help += ", and not for a card that was put on top of its pile"
                message = f"`{waiting[0]}` was never {_VERBS[kind]}"
                raise failure("unused-luck", message, waiting[0].span, help)
