"""Says why a move was refused, by the spec's own words and never by a value."""

from __future__ import annotations

from gamekit.diagnostics import listing, printable
from gamekit.engine.interpreter import Cells, Interpreter
from gamekit.engine.witness import Question
from gamekit.errors import IllegalAction
from gamekit.model.actions import ActionBlock
from gamekit.model.program import Site


def refusal(interpreter: Interpreter, cells: Cells, player: int, key: str) -> IllegalAction:
    actions = interpreter.program.actions
    question = Question(interpreter, cells, player)
    name, *words = key.split() or [""]

    def failed(name: str, words: list[str]) -> list[Site]:
        return [
            site
            for site, values in question.refusals
            if site.detail.name == name and _keys(site.detail, values) == words[: len(values)]
        ]

    # A preference that a legal action fails too has given way, and is not the reason.
    legal = [actions[id].key for id in question.menu]
    alike = next((each.split() for each in legal if each.split()[0] == name), None)
    waived = failed(alike[0], alike[1:]) if alike else []
    shown = printable(key[:80])
    for site in failed(name, words):
        if site not in waived and site.place:
            condition = " ".join(site.place.source.split())
            return IllegalAction(f"`{shown}` is not legal now: it needs `{condition}`")
    return IllegalAction(f"`{shown}` is not one of the legal actions: {listing(legal)}")


def _keys(block: ActionBlock, values: tuple[int, ...]) -> list[str]:
    return [domain.type.key(value) for domain, value in zip(block.domains, values, strict=False)]
