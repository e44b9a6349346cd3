"""A declarative rules engine for board and card games."""

import importlib

# Each name is imported when it is first used. So a host pays only for what it uses, and the command
# is in charge of Ctrl-C before anything slow begins, even `import typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from gamekit.diagnostics import Diagnostic
    from gamekit.errors import GamekitError, IllegalAction, RuleError, SaveError, SpecError
    from gamekit.lab import compare, simulate, sweep
    from gamekit.model.actions import Action
    from gamekit.model.events import Event
    from gamekit.model.views import EventJSON, View
    from gamekit.present.sentences import Sentence
    from gamekit.runtime.game import Game, State
    from gamekit.runtime.loading import load, loads, restore
    from gamekit.spec import shipped

__all__ = [
    "Action",
    "Diagnostic",
    "Event",
    "EventJSON",
    "Game",
    "GamekitError",
    "IllegalAction",
    "RuleError",
    "SaveError",
    "Sentence",
    "SpecError",
    "State",
    "View",
    "compare",
    "load",
    "loads",
    "restore",
    "shipped",
    "simulate",
    "sweep",
]

_MODULES = {
    "diagnostics": ["Diagnostic"],
    "errors": ["GamekitError", "IllegalAction", "RuleError", "SaveError", "SpecError"],
    "lab": ["compare", "simulate", "sweep"],
    "model.actions": ["Action"],
    "model.events": ["Event"],
    "model.views": ["EventJSON", "View"],
    "present.sentences": ["Sentence"],
    "runtime.game": ["Game", "State"],
    "runtime.loading": ["load", "loads", "restore"],
    "spec": ["shipped"],
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


# Hidden from type checkers, which would take any misspelt name for one of these.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Tracebacks name this module, so programs may have come to use it.
        if name == "errors":
            return importlib.import_module("gamekit.errors")
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"gamekit.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'gamekit' has no attribute {name!r}")
