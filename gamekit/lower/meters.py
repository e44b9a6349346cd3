"""Puts the limits on play into a game's code, with what an author is told who meets one."""

from __future__ import annotations

from gamekit import limits
from gamekit.graphs import circles
from gamekit.ir.budgets import Meters, Overrun, add_budgets
from gamekit.ir.nodes import Bodies, Stmt
from gamekit.model.checked import CheckedGame
from gamekit.model.code import Rule
from gamekit.model.english import joined
from gamekit.model.program import SILENT, Fault, Program

# These add nothing to a log.
_UNLOGGED = SILENT | {"take", "fix"}
_UNITS = {"round": "round of this loop", "call": "call of this rule", "turn": "turn"}


def with_budgets(bodies: Bodies, program: Program) -> Bodies:
    main, machinery = program.main, program.machinery
    feeding = _cards_in_circles(program.checked)

    def uncounted(steps: int) -> None:
        program.uncounted_steps = max(program.uncounted_steps, steps)

    def fault(overrun: Overrun) -> Fault:
        code, message, help = _words(overrun, main.deepest)
        cards = overrun.place and feeding.get(id(overrun.place.text))
        if cards and overrun.meter == "depth":
            message += f": the powers of {joined(cards)} can set one another off"
            help = "give one of the hooks a condition under which it does nothing"
        return Fault(code, message, overrun.place or main.place, help)

    counts = machinery.steps, machinery.events, machinery.decisions, machinery.depth
    return add_budgets(bodies, main, Meters(*counts, _is_logged, fault, uncounted))


def _cards_in_circles(game: CheckedGame) -> dict[int, list[str]]:
    """For the text of each piece of code in a circle of calls, the cards with a hook in it."""
    found: dict[int, list[str]] = {}
    if any(rule.written and rule.written.carrier for rule in game.rules):
        for circle in circles(game.calls):
            rules = [each for each in circle if isinstance(each, Rule)]
            cards = dict.fromkeys(each.written.carrier for each in rules if each.written)
            nodes = (node for each in rules for node in game.rules[each].walk())
            found |= {id(node.place.text): sorted(filter(None, cards)) for node in nodes}
    return found


def _is_logged(event: Stmt) -> bool:
    site = event.detail
    return site.kind not in _UNLOGGED and not (site.kind == "set" and site.detail.quiet)


def _words(overrun: Overrun, deepest: int) -> tuple[str, str, str]:
    """Programs know too much work by the code `endless`. Only a proof lets a message say so."""
    if overrun.meter == "depth":
        return (
            "too-deep",
            f"rules have called themselves more than {deepest} deep",
            "the limit holds even for calls that would stop; to go further, use a `while` loop, "
            "or on a board `connected`",
        )
    if overrun.meter == "decisions":
        return (
            "endless",
            f"one turn has had more than {limits.MAX_DECISIONS_IN_A_TURN:,} decisions",
            "end the turn sooner",
        )
    if overrun.is_endless:
        return "endless", "this loop never ends", "give it a way out, such as `break`"
    steps, events = f"{limits.MAX_STEPS:,} steps", f"{limits.MAX_EVENTS:,} events"
    cost = f"each {_UNITS[overrun.unit]} costs about {overrun.steps:,} steps"
    rest = "They add up, over loops, calls and turns, until a player has a legal action"
    if overrun.meter == "steps":
        return "endless", f"play has taken more than {steps} without a decision", f"{cost}. {rest}"
    return (
        "endless",
        f"play has made more than {events} without a decision",
        f"{cost}, of the {steps} allowed, and adds to the log. {rest}."
        " A `quiet` field makes no events",
    )
