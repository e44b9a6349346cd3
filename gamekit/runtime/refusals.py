"""Says why a move was refused, by the spec's own words and never by a value."""

from __future__ import annotations

from gamekit.diagnostics import listing, printable
from gamekit.errors import GamekitError, IllegalAction
from gamekit.model.actions import ActionBlock
from gamekit.model.program import Site
from gamekit.runtime.determinize import determinized
from gamekit.runtime.trace import Question, Trace

_WORLDS_ASKED = 3


def refusal(trace: Trace, player: int, key: str) -> IllegalAction:
    """Which condition fails can hang on a secret, so it is sought in worlds dealt afresh."""
    shown = printable(key[:80])
    try:
        worlds = (determinized(trace, player, seed) for seed in range(_WORLDS_ASKED))
        conditions = {_failed_condition(world, player, key) for world in worlds}
    except GamekitError:
        conditions = set()
    if len(conditions) == 1 and (condition := conditions.pop()):
        return IllegalAction(f"`{shown}` is not legal now: it needs `{condition}`")
    menu = trace.interpreter.plain.menu(trace.cells, player)
    legal = listing(trace.program.actions[id].key for id in menu)
    return IllegalAction(f"`{shown}` is not one of the legal actions: {legal}")


def _failed_condition(world: Trace, player: int, key: str) -> str | None:
    question = Question(world.context, world.cells, player)

    def failed(name: str = "", *words: str) -> list[Site]:
        return [
            site
            for site, values in question.refusals
            if site.detail.name == name and _keys(site.detail, values) == list(words[: len(values)])
        ]

    # A preference that a legal action fails too has given way, and is not the reason.
    legal = (world.program.actions[id].key.split() for id in question.menu)
    waived = failed(*next((each for each in legal if each[:1] == key.split()[:1]), ()))
    for site in failed(*key.split()):
        if site not in waived and site.place:
            return printable(" ".join(site.place.source.split()))
    return None


def _keys(block: ActionBlock, values: tuple[int, ...]) -> list[str]:
    return [domain.type.key(value) for domain, value in zip(block.domains, values, strict=False)]
