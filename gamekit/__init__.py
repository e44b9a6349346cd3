"""A declarative rules engine for board and card games."""

from typing import TYPE_CHECKING, Any

from gamekit.diagnostics import Diagnostic
from gamekit.errors import GamekitError, IllegalAction, RuleError, SaveError, SpecError
from gamekit.model.actions import Action
from gamekit.model.events import Event
from gamekit.present.sentences import Sentence
from gamekit.runtime.game import Game, State
from gamekit.runtime.loading import load, loads, restore
from gamekit.spec import shipped

if TYPE_CHECKING:
    from gamekit.lab import compare, simulate, sweep

__all__ = [
    "Action",
    "Diagnostic",
    "Event",
    "Game",
    "GamekitError",
    "IllegalAction",
    "RuleError",
    "SaveError",
    "Sentence",
    "SpecError",
    "State",
    "compare",
    "load",
    "loads",
    "restore",
    "shipped",
    "simulate",
    "sweep",
]


def __getattr__(name: str) -> Any:
    # A host that only steps games should not pay for importing the lab.
    if name in ("compare", "simulate", "sweep"):
        from gamekit import lab

        return getattr(lab, name)
    raise AttributeError(f"module 'gamekit' has no attribute {name!r}")
