"""Checks the names in `display.counters`, `display.lobby` and `display.reasons`."""

from __future__ import annotations

from gamekit.check.declare.code import DeclaredCode
from gamekit.diagnostics import suggest
from gamekit.model.place import Place
from gamekit.spec.tree import Map


def warn_of_unknown_hints(spec: Map, declared: DeclaredCode) -> None:
    """Only a warning, since a variant may replace the action whose preferences they name."""
    names, actions = declared.names, declared.actions
    fields = [field.whole.name for field in names.nouns.fields if field.scope in ("player", "seat")]
    preferences = [name for action in actions.values() for name in action.preference_names]
    for section, what, known in (
        ("counters", "player's field or metric", [*fields, *(spec.get("metrics") or ()), "score"]),
        ("lobby", "option", list(names.nouns.options)),
        ("reasons", "action or preference", [*actions, *preferences]),
    ):
        for name in (spec.get("display") or {}).get(section) or ():
            if name not in known and not names.report.omissions:
                message = f"there is no {what} `{name}`, so this is never shown"
                names.report.warn("unknown-name", message, Place.of(name), suggest(name, known))
    for name, written in ((spec.get("display") or {}).get("lobby") or {}).items():
        if option := names.nouns.options.get(name):
            with names.report.carrying_on():
                names.value(written, option.type, name)
