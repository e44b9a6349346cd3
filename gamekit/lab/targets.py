"""What a sweep or a tuning aims for, and how near a result comes to it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from gamekit.diagnostics import listing, suggest
from gamekit.lab.estimates import Json, tidy
from gamekit.lab.plans import WrongCall
from gamekit.model.nouns import BOOL, phrase, title
from gamekit.runtime.interface import Game, compiled, faces, owner_field

# A figure and its bounds.
Reading = tuple[float | None, float | None, float | None]
_FAIR_ENOUGH = 0.02
# How near a lone number a figure must come: as a part of it or, for a share, outright.
_NEAR, _NEAR_SHARE = 0.05, 0.01


@dataclass(frozen=True)
class Quantity:
    label: str
    read: Callable[[Json], Reading]
    is_share: bool = False
    # "detail" or "strength", if a plain run does not give it.
    needs: str = ""

    def to_json(self) -> Json:
        return {
            "label": self.label,
            "is_share": self.is_share,
            "is_effect": self.needs == "strength",
        }


@dataclass(frozen=True)
class Aim:
    name: str
    quantity: Quantity
    goal: float

    def judge(self, result: Json) -> Json:
        value, low, high = self.quantity.read(result)
        distance = None if value is None else tidy(abs(value - self.goal))
        return {"value": value, "low": low, "high": high, "distance": distance}


@dataclass(frozen=True)
class Goal:
    """A range for a figure to lie in. It may be open at one end."""

    # The miss of a figure that the games do not give.
    UNKNOWN: ClassVar[float] = 1_000.0

    name: str
    quantity: Quantity
    low: float | None
    high: float | None

    def miss(self, value: float | None) -> float:
        """A point of a share counts as much as a tenth of any other figure."""
        if value is None:
            return self.UNKNOWN
        for bound, sign in ((self.low, -1), (self.high, 1)):
            if bound is not None and (excess := sign * (value - bound)) > 0:
                return excess * 10 if self.quantity.is_share else excess / max(1, abs(bound))
        return 0.0

    def to_json(self) -> Json:
        return {"name": self.name, "low": self.low, "high": self.high, **self.quantity.to_json()}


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

    return Quantity(label, read, is_share, "detail" if path[0] == "detail" else "")


def _unfinished(result: Json) -> Reading:
    return _estimate(next(end for end in result["ends"] if end["end"] == "turn_limit"))


def _won(result: Json) -> Reading:
    share, low, high = _estimate(result["no_winner"])
    if share is None or low is None or high is None:
        return None, None, None
    return tidy(1 - share), tidy(1 - high), tidy(1 - low)


def _strength(
    label: str, what: str, name: str | None = None, pick: Callable[..., float] = max
) -> Quantity:
    """Of one thing, or of the one that `pick` gives."""

    def read(result: Json) -> Reading:
        things = result["strength"][what] if result["strength"] else {}
        known = [x for n, x in things.items() if name in (None, n) and x["effect"] is not None]
        if not known:
            return None, None, None
        effect, low, high = (pick(each[key] for each in known) for key in ("effect", "low", "high"))
        return effect, low, high

    return Quantity(label, read, is_share=True, needs="strength")


def _strengths(game: Game) -> dict[str, Quantity]:
    program = compiled(game).program
    named = {
        "actions": {block.move: title(block.move) for block in program.actions.blocks},
        "spaces": {
            each.name: each.label for each in program.nouns.spaces if owner_field(program.nouns)
        },
        "cards": {each.name: each.label for each in faces(program.nouns)[0]},
    }
    found = {
        f"strength.{name}": _strength(f"strength of {label}", what, name)
        for what, things in named.items()
        for name, label in things.items()
    }
    if named["cards"]:
        found["strength"] = _strength("strongest card's effect", "cards")
        found["weakest"] = _strength("weakest card's effect", "cards", pick=min)
    return found


def _quantities(game: Game) -> dict[str, Quantity]:
    program = compiled(game).program
    found = {
        "fair": Quantity("widest gap from a fair share", _unfairness, is_share=True),
        "first": _at("first player's share", "wins_by_position", 0, is_share=True),
        "won": Quantity("share of games won", _won, is_share=True),
        "mean": _at("mean number of turns", "turns"),
        "median": _percentile("median", "median number of turns"),
        "p90": _percentile("p90", "90th percentile of turns"),
        "p99": _percentile("p99", "99th percentile of turns"),
        "decisions": _at("number of decisions", "decisions"),
        "unfinished": Quantity("share of games that never end", _unfinished, is_share=True),
        "real_choices": _at("number of real choices", "detail", "real_choices"),
    }
    if program.score:
        found["score"] = _at("final score", "detail", "score")
        found["lead_changes"] = _at("number of lead changes", "detail", "lead_changes")
        found["halfway_leader_wins"] = _at(
            "halfway leader's share of wins", "detail", "halfway_leader_wins", is_share=True
        )
    for name, metric in program.metrics.items():
        quantity = _at(phrase(name), "detail", "metrics", name, is_share=metric.type is BOOL)
        # A spec's own name shadows the newer targets.
        found[f"metric.{name}" if name in found.keys() - {"won", "score"} else name] = quantity
    return _strengths(game) | found


def _named(text: str, game: Game) -> tuple[str, Quantity, str | None]:
    """The target's name and quantity, and what follows its `=`."""
    quantities = _quantities(game)
    name, equals, rest = (part.strip() for part in str(text).partition("="))
    if name not in quantities:
        general = [each for each in quantities if not each.startswith("strength.")]
        hint = suggest(name, quantities) or f"the targets are {listing(general, 40)}"
        raise WrongCall(f"there is no target `{name[:80]}`: {hint}")
    return name, quantities[name], rest if equals else None


def _number(text: str | None, name: str, quantity: Quantity) -> float:
    is_effect = quantity.needs == "strength"
    example = f"{name}={'5%' if is_effect else '25%' if quantity.is_share else '60'}"
    written = re.fullmatch(r"([-+]?[0-9]{0,15}\.?[0-9]{1,15})\s*(%?)", (text or "").strip())
    if not written or (written[2] and not quantity.is_share):
        raise WrongCall(f"give the target a number to aim for, as in `{example}`")
    goal = float(written[1]) / (100 if written[2] else 1)
    if quantity.is_share and not (-1 if is_effect else 0) <= goal <= 1:
        raise WrongCall(f"`{name}` is a share, of at most 100%: write it as in `{example}`")
    return goal


def read_target(text: str, game: Game) -> Aim:
    """`fair`, or `NAME=NUMBER`. A share may be written with `%`."""
    name, quantity, rest = _named(text, game)
    return Aim(
        name, quantity, 0.0 if name == "fair" and rest is None else _number(rest, name, quantity)
    )


def read_goal(text: str, game: Game) -> Goal:
    """As for a sweep, or `NAME=LOW..HIGH`, with either end left out."""
    name, quantity, rest = _named(text, game)
    if rest is None and name == "fair":
        return Goal(name, quantity, None, _FAIR_ENOUGH)
    first, dots, last = (rest or "").partition("..")
    if dots and (first or last):
        low, high = (_number(each, name, quantity) if each else None for each in (first, last))
        if low is not None and high is not None and low > high:
            raise WrongCall(f"write a range from low to high, not `{rest}`")
        return Goal(name, quantity, low, high)
    goal = _number(rest, name, quantity)
    if name in ("fair", "unfinished", "strength"):
        return Goal(name, quantity, None, goal)
    if name == "weakest":
        return Goal(name, quantity, goal, None)
    room = _NEAR_SHARE if quantity.is_share else _NEAR * abs(goal)
    return Goal(name, quantity, tidy(goal - room), tidy(goal + room))
