"""The part of a result that is gathered only when asked for."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gamekit.lab.estimates import Json
from gamekit.lab.plans import Plan
from gamekit.lab.tallies import Tally
from gamekit.model.english import capital
from gamekit.model.nouns import BOOL, phrase
from gamekit.runtime.interface import ARRIVED, CHANGED, FOLLOWED, WHOLE, compiled

# A slot, or several side by side.
_DOTS = re.compile(r"\{\w*\}(,? \{\w*\})*")


def summarise_detail(plan: Plan, tally: Tally) -> Json:
    program, detail = compiled(plan.game).program, plan.bulk().detail
    assert detail
    nouns, looks = program.nouns, compiled(plan.game).scenes.looks

    def counted(things: Sequence[Json], *counters: str) -> list[Json]:
        """Each thing, with how often a game each counter saw it."""
        kept = [counter for counter in counters if counter in detail.counters]
        return [
            thing | {counter: _per_game(tally, counter, n) for counter in kept}
            for n, thing in enumerate(things if kept else ())
        ]

    drawing = looks["board"] and looks["board"]["drawing"]
    spaces = [
        {"name": name, **{key: look[key] for key in ("label", "title", "colour", "at")}}
        | ({"shape": drawing["shapes"].get(name)} if drawing else {})
        for name, look in looks["spaces"].items()
    ]
    cards = [{"name": card.name, "label": card.label, "copies": card.count} for card in nouns.cards]
    labels = action_labels(plan)
    actions = [{"name": name, "label": labels[name]} for name in detail.actions]
    scored = program.score is not None
    return {
        "real_choices": tally.moments("real choices").mean(),
        "real_choice_share": tally.choices.ratio(),
        "lead_changes": tally.moments("lead changes").mean() if detail.has_lead else None,
        "halfway_leader_wins": _halfway(tally) if detail.has_lead else None,
        "score": _measured(plan, tally, "score") if scored else None,
        "metrics": {
            name: _measured(plan, tally, f"metric {name}", is_share=metric.type is BOOL)
            for name, metric in program.metrics.items()
        },
        "spaces": counted(spaces, ARRIVED, FOLLOWED, CHANGED),
        "cards": [card for card in counted(cards, "drawn", "played") if card["copies"]],
        "actions": counted(actions, "offered", "taken"),
    }


def action_labels(plan: Plan) -> dict[str, str]:
    """As a menu has them, with dots for what is chosen."""
    return {
        block.move: capital(phrase(block.move))
        if block.name == "choose" or (block.steps and not block.is_opening)
        else _DOTS.sub("...", block.describe(["{}"] * len(block.choices)))
        for block in compiled(plan.game).program.actions.blocks
    }


def _per_game(tally: Tally, counter: str, thing: int) -> Json:
    moments = tally.moments((counter, thing))
    estimate = moments.mean()
    low = estimate["low"] and max(0.0, estimate["low"])
    return {"total": moments.total, "mean": estimate["mean"], "low": low, "high": estimate["high"]}


def _halfway(tally: Tally) -> Json:
    moments = tally.moments("halfway leader won")
    return {"games": moments.count, **moments.share()}


def _measured(plan: Plan, tally: Tally, column: str, is_share: bool = False) -> Json:
    def estimate(name: str, scale: int) -> Json:
        moments = tally.moments(name)
        found = {"games": moments.count, **moments.mean(scale)}
        return found | moments.share(scale) if is_share else found

    columns = [f"{column} {position}" for position in range(plan.players)]
    # A formula that is worked out for each player may still give them all the same.
    differs = len({tally.moments(name) for name in columns}) > 1
    by_position = [estimate(name, 1) for name in columns] if differs else None
    return {**estimate(column, WHOLE), "by_position": by_position}
