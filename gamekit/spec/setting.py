"""A variant's `set:`, which changes what a game already has and keeps the rest of it."""

from __future__ import annotations

from typing import Any

from gamekit.diagnostics import did_you_mean, nearest
from gamekit.spec import schemas, validation
from gamekit.spec.conflicts import Conflicts
from gamekit.spec.report import Report, quote
from gamekit.spec.series import MAKES_MANY, STANDARD_DECK
from gamekit.spec.sheets import renaming_help
from gamekit.spec.targets import (
    HOOKABLE,
    PHASES,
    RESIGNATION,
    SECTIONS,
    Target,
    Targets,
    unhook,
)
from gamekit.spec.tree import Assumption, Cell, Map, Text

_DEFINITIONS = {"space": "item", "card": "item", "invariant": "code", "metric": "code"}
_GROUPS = ("fields", "state", "prefer", "abilities")
# A lone name in a field's place is its type if it is one of these, and otherwise its start.
_BUILT_IN_TYPES = ("number", "bool", "player", "space", "card", "track", "action", "piece", "zone")
_STANDARD_TYPES = ("suit", "rank")


def put(entries: Map, key: Text, value: Any) -> None:
    """Set an entry where it stands. A number is located by its key, so the key's place moves."""
    if key in entries:
        entries.key(key).span = key.span
    entries[(Cell if isinstance(key, Cell) else Text)(key, key.span)] = value


def long_form(target: Target, at: Text) -> Map:
    """The settings of anything but a field, written out in place of a shorthand."""
    value = target.value
    if target.key not in target.holder:
        target.holder.assume(target.key, Assumption(True, at))
    if not isinstance(value, Map):
        key = Text("default" if target.what == "option" else "do", at.span)
        value = Map() if value is None else Map({key: value})
        target.holder[Text(target.key, at.span)] = value
    return value


def _like(default: Any) -> schemas.Schema:
    """What an option may be set to: a value of the same sort as its default."""
    schema = schemas.part("value")
    if isinstance(default, bool):
        return {**schema, "type": "boolean", "title": "true or false"}
    if isinstance(default, int):
        return {**schema, "type": "integer", "title": "a whole number"}
    return {**schema, "title": f"a name such as {quote(default)}"} if default else schema


class Setter:
    def __init__(self, tree: Map, targets: Targets, conflicts: Conflicts, report: Report) -> None:
        self.tree = tree
        self.targets = targets
        self.conflicts = conflicts
        self.report = report

    def set_all(self, changes: Map, prefix: str = "") -> None:
        for key, value in changes.items():
            name = Text(prefix + key, changes.key(key).span)
            failures = self.report.failures
            self.set(name, value, changes.written.get(key))
            if self.report.failures > failures:
                self.targets.note_unchanged(name, self.report)
                self.report.omissions.add(value)

    def set(self, name: Text, value: Any, written: Text | None) -> None:
        found = self.targets.find(name)
        found = [target for target in found if target.what != "rule"] or found
        owner, _, last = name.rpartition(".")
        if len(found) > 1:
            self.targets.report_ambiguous(name, found, self.report)
        elif found:
            self.change(found[0], name, value, written)
        elif name in SECTIONS and isinstance(value, Map):
            self.set_all(value, f"{name}.")
        elif self.has_settings(owner):
            # `officer.count: 8` is short for `officer: {count: 8}`.
            change = Map({Text(last, name.span): value})
            change.written.update({} if written is None else {last: written})
            self.set(Text(owner, name.span), change, None)
        elif not self.conflicts.report_if_removed(name):
            message = f"the game has nothing called {quote(name)} to set"
            self.report.unknown_target(message, name, self.unknown_help(name))

    def has_settings(self, name: str) -> bool:
        return any(target.what not in ("deck", "kind") for target in self.targets.find(name))

    def unknown_help(self, name: str) -> str | None:
        if name in (*PHASES, RESIGNATION):
            return f"to replace `{name}`, put the new code under `instead:`"
        if name.partition(".")[0] in schemas.spec_schema()["properties"].keys() - SECTIONS.keys():
            return f"write `{name.partition('.')[0]}:` at the start of a line, not under `set:`"
        near = self.targets.suggest(name)
        owner, dot, key = name.rpartition(".")
        if dot and owner not in SECTIONS and not self.targets.find(owner):
            meant = nearest(owner, [*self.targets.by_name, *self.targets.makers.names])
            if meant and self.has_settings(meant):
                near = did_you_mean(f"{meant}.{key}")
        usual = "to add something new, declare it in its own section, as a game does"
        return near or renaming_help(self.tree, usual)

    def change(self, target: Target, name: Text, value: Any, written: Text | None) -> None:
        if target.what == "deck" and isinstance(value, Map):
            self.set_all(value, f"{name}.")
            return
        if target.what in ("rule", "deck") or target.key == STANDARD_DECK:
            is_rule = target.what == "rule"
            message = f"{quote(name)} is a {'rule' if is_rule else 'deck'}, which cannot be set"
            help = "put its new code under `instead:`" if is_rule else "set its cards by name"
            self.report.error("bad-target", message, name.span, help)
            return
        schema = schemas.part(_DEFINITIONS.get(target.what, target.what))
        if target.what == "option" and not isinstance(value, Map):
            schema = _like(long_form(target, name).get("default"))
        if value is None or value == {}:
            message = f"nothing is given to set {quote(name)} to"
            self.report.error("wrong-value", message, name.span, "to take it out, use `remove:`")
            return
        failures = self.report.failures
        value = validation.check(value, schema, name, self.report, written)
        if self.report.failures > failures:
            return
        self.conflicts.change(target.address, name)
        if target.what in ("type", "track", "invariant", "metric"):
            self.conflicts.set(target.address, name, value)
            if rival := self.conflicts.rival("extend", target.address):
                self.conflicts.conflict(name, f"this replaces {quote(name)}, which {rival} adds to")
            target.holder[target.key] = value
        elif target.what == "field":
            self.change_field(target, name, value)
        elif isinstance(value, Map):
            self.change_keys(target, name, value)
        elif target.what == "option":
            self.change_keys(target, name, Map({Text("default", name.span): value}))
        else:
            message = f"say which part of {quote(name)} to set, such as `when` or `do`"
            self.report.error("wrong-value", message, name.span, "or use `instead:`")

    def change_keys(self, target: Target, name: Text, changes: Map) -> None:
        settings = long_form(target, name)
        for written, value in changes.items():
            key, address = changes.key(written), (*target.address, written)
            if key in _GROUPS and isinstance(value, Map):
                settings.setdefault(key, Map())
                self.change_group(target, key, value)
                continue
            if key == "do" and target.what in HOOKABLE:
                self.conflicts.replace(target.address[-1], key)
                unhook(self.tree, target.address, ("instead",))
            elif key in ("before", "after"):
                self.conflicts.set((*target.address, "place"), key, (key, value))
            else:
                self.conflicts.set(address, key, value)
            put(settings, key, value)

    def change_group(self, target: Target, group: Text, changes: Map) -> None:
        entries = target.value[group]
        for written, value in changes.items():
            key, address = changes.key(written), (*target.address, group, written)
            self.conflicts.change(address, key)
            if group in ("prefer", "abilities"):
                self.conflicts.set(address, key, value)
                put(entries, key, value)
            else:
                entries.setdefault(key, None)
                self.change_field(Target("field", address, entries, key), key, value)

    def change_field(self, target: Target, name: Text, value: Any) -> None:
        settings = self.field_settings(target.value, name)
        changes = self.field_settings(value, name)
        for key, one in changes.items():
            self.conflicts.set((*target.address, key), changes.key(key), one)
            put(settings, changes.key(key), one)
        target.holder[target.key] = value if target.value is None else settings

    def field_settings(self, value: Any, at: Text) -> Map:
        if isinstance(value, Map) or value is None:
            return value or Map()
        is_type = isinstance(value, str) and self.is_type(value)
        return Map({Text("type" if is_type else "start", at.span): value})

    def is_type(self, name: str) -> bool:
        found = self.targets.find(name)
        if any(target.what in ("type", "kind", "piece") for target in found):
            return True
        for target in found:
            if target.what in ("space", "card"):
                # An entry that makes many is their kind.
                return not MAKES_MANY.isdisjoint(target.value or ())
        return name in _BUILT_IN_TYPES or name in _STANDARD_TYPES
