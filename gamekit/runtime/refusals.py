"""Says why a move was refused, by the spec's own words and never by a value."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from gamekit.diagnostics import listing, printable
from gamekit.errors import GamekitError, IllegalAction
from gamekit.model.actions import ActionBlock, Obstacle
from gamekit.model.program import Site
from gamekit.runtime.drafts import Draft, Spelling, steps_in
from gamekit.runtime.trace import Question, Trace

_WORLDS_ASKED = 3


def refusal(trace: Trace, player: int, key: str) -> IllegalAction:
    """Which condition fails can hang on a secret, so it is sought in worlds dealt afresh."""
    from gamekit.runtime.determinize import rough_worlds

    shown = printable(key[:80])
    try:
        worlds = islice(rough_worlds(trace, player), _WORLDS_ASKED)
        conditions = {_failed_condition(world, player, key) for world in worlds}
    except GamekitError:
        conditions = set()
    if len(conditions) == 1 and (condition := conditions.pop()):
        message = f"`{shown}` is not legal now: it needs `{condition}`"
        return IllegalAction(message, condition=condition)
    menu = trace.interpreter.plain.menu(trace.cells, player)
    if draft := Spelling(trace.interpreter, trace.cells, player, key).legal_part:
        return _refusal_of_a_step(trace, player, shown, draft)
    if not menu:
        return IllegalAction(f"`{shown}` is not legal now")
    legal = listing(trace.program.actions[id].key for id in menu)
    return IllegalAction(f"`{shown}` is not one of the legal actions: {legal}")


def _refusal_of_a_step(trace: Trace, player: int, shown: str, draft: Draft) -> IllegalAction:
    """Gives the choice that went wrong as the spec writes it, and the action's conditions."""
    steps = steps_in(trace.program, draft)
    if action := trace.program.checked.actions.get(steps.name):
        choice = action.choices[steps.settled(draft)]
        conditions = [*action.conditions, *action.preferences]
        written = choice.place.text[:], *(each.place.source for each in conditions)
        needs = " and ".join(f"`{printable(' '.join(each.split()))}`" for each in written)
        return IllegalAction(f"`{shown}` is not legal now: it needs {needs}")
    return IllegalAction(f"`{shown}` is not legal now: that number is not on offer")


def _failed_condition(world: Trace, player: int, key: str) -> str | None:
    name, *words = key.split() or [""]
    for site, values in _binding_refusals(world, player):
        is_meant = site.detail.name == name and _keys(site.detail, values) == words[: len(values)]
        if is_meant and site.place:
            return printable(" ".join(site.place.source.split()))
    return None


def obstacles(trace: Trace, player: int, card: str) -> list[Obstacle]:
    """What keeps the player from each action that might use the card, unless a secret decides."""
    from gamekit.runtime.determinize import rough_worlds

    try:
        worlds = islice(rough_worlds(trace, player), _WORLDS_ASKED)
        first, *others = (list(_obstacles(world, player, card)) for world in worlds)
    except GamekitError:
        return []
    return first if all(each == first for each in others) else []


def _obstacles(world: Trace, player: int, card: str) -> Iterator[Obstacle]:
    for site, values in _binding_refusals(world, player):
        block = site.detail
        types = [domain.type.name for domain in block.domains]
        cards = [
            key for key, type in zip(_keys(block, values), types, strict=False) if type == "card"
        ]
        if cards and card not in cards:
            continue
        action, preference, stage = world.program.checked.actions.get(block.name), "", "where"
        if action and any(site.place is each.place for each in action.conditions):
            stage = "when"
        for name, each in (
            zip(action.preference_names, action.preferences, strict=True) if action else ()
        ):
            if site.place is each.place:
                stage, preference = "prefer", name
        yield Obstacle(block.name, stage, preference)


def _binding_refusals(world: Trace, player: int) -> list[tuple[Site, tuple[int, ...]]]:
    """A preference that a legal action fails too has given way, and is not a reason."""
    question, table = Question(world.context, world.cells, player), world.program.actions
    legal = {(table.block(id), tuple(table.block(id).values(id))) for id in question.menu}
    waived = {site for site, values in question.refusals if (site.detail, values) in legal}
    return [(site, values) for site, values in question.refusals if site not in waived]


def _keys(block: ActionBlock, values: tuple[int, ...]) -> list[str]:
    return [domain.type.key(value) for domain, value in zip(block.domains, values, strict=False)]
