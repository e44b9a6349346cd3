"""What a sweep aims for, and how near a result comes to it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from gamekit.diagnostics import listing, suggest
from gamekit.lab.estimates import Json, tidy
from gamekit.lab.plans import WrongCall
from gamekit.model.nouns import BOOL
from gamekit.runtime.interface import Game, compiled

# A figure and its bounds.
Reading = tuple[float | None, float | None, float | None]


@dataclass(frozen=True)
class Quantity:
    label: str
    read: Callable[[Json], Reading]
    is_share: bool = False
    needs_detail: bool = False


@dataclass(frozen=True)
class Aim:
    name: str
    quantity: Quantity
    goal: float

    def judge(self, result: Json) -> Json:
        value, low, high = self.quantity.read(result)
        distance = None if value is None else tidy(abs(value - self.goal))
        return {"value": value, "low": low, "high": high, "distance": distance}


def _estimate(found: Json) -> Reading:
    return found["share" if "share" in found else "mean"], found["low"], found["high"]


def _unfairness(result: Json) -> Reading:
    """Among games that someone wins, or else a game that never ends would be the fairest."""
    if not (fairness := result["fairness"]):
        return None, None, None
    decided = fairness["fair_share"] * result["sides"]
    gap, low, high = (tidy(min(1, fairness[key] / decided)) for key in ("gap", "low", "high"))
    return gap, low, high


def _percentile(key: str, label: str) -> Quantity:
    def read(result: Json) -> Reading:
        low, high = result["turns"]["intervals"][key]
        return result["turns"][key], low, high

    return Quantity(label, read)


def _at(label: str, *path: str | int, is_share: bool = False) -> Quantity:
    def read(result: Json) -> Reading:
        for step in path:
            result = result[step]  # type: ignore[index]
        return _estimate(result) if result else (None, None, None)

    return Quantity(label, read, is_share, needs_detail=path[0] == "detail")


def _unfinished(result: Json) -> Reading:
    return _estimate(next(end for end in result["ends"] if end["end"] == "turn_limit"))


def _quantities(game: Game) -> dict[str, Quantity]:
    program = compiled(game).program
    found = {
        "fair": Quantity("widest gap from a fair share", _unfairness, is_share=True),
        "first": _at("first player's share", "wins_by_position", 0, is_share=True),
        "mean": _at("mean turns", "turns"),
        "median": _percentile("median", "median turns"),
        "p90": _percentile("p90", "90th percentile of turns"),
        "p99": _percentile("p99", "99th percentile of turns"),
        "decisions": _at("decisions a game", "decisions"),
        "unfinished": Quantity("share of games that never end", _unfinished, is_share=True),
        "real_choices": _at("real choices a game", "detail", "real_choices"),
    }
    if program.score:
        found["lead_changes"] = _at("lead changes a game", "detail", "lead_changes")
        found["halfway_leader_wins"] = _at(
            "halfway leader's wins", "detail", "halfway_leader_wins", is_share=True
        )
    for name, metric in program.metrics.items():
        quantity = _at(name, "detail", "metrics", name, is_share=metric.type is BOOL)
        found[f"metric.{name}" if name in found else name] = quantity
    return found


def read_target(text: str, game: Game) -> Aim:
    """`fair`, or `NAME=NUMBER`. A share may be written with `%`."""
    quantities = _quantities(game)
    name, equals, number = (part.strip() for part in str(text).partition("="))
    if name not in quantities:
        hint = suggest(name, quantities) or f"the targets are {listing(quantities, 40)}"
        raise WrongCall(f"there is no target `{name[:80]}`: {hint}")
    quantity = quantities[name]
    if name == "fair" and not equals:
        return Aim(name, quantity, 0.0)
    example = f"{name}=25%" if quantity.is_share else f"{name}=60"
    written = re.fullmatch(r"([-+]?[0-9]{0,15}\.?[0-9]{1,15})\s*(%?)", number)
    if not written or (written[2] and not quantity.is_share):
        raise WrongCall(f"give the target a number to aim for, as in `{example}`")
    goal = float(written[1]) / (100 if written[2] else 1)
    if quantity.is_share and not 0 <= goal <= 1:
        raise WrongCall(f"`{name}` is a share, from 0% to 100%: write it as in `{example}`")
    return Aim(name, quantity, goal)
