"""`--set`: a value for an option, or for anything else that a variant's `set:` can reach."""

from __future__ import annotations

import copy
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gamekit.diagnostics import Source, Span, nearest
from gamekit.spec.files import File
from gamekit.spec.merging import Merger
from gamekit.spec.report import Report, quote
from gamekit.spec.setting import Setter
from gamekit.spec.targets import Targets
from gamekit.spec.tree import Cell, Document, Map, Text, plain
from gamekit.spec.yaml_reader import parse

# What a diagnostic names in place of a file.
COMMAND_LINE = "--set"


def overridden(document: Document, settings: Mapping[str, Any]) -> tuple[Document, dict[str, Any]]:
    """The game with its paths set, and the other settings, which are for its options.

    A value that is text is read as YAML, as it would be under `set:`.
    """
    targets = Targets(document.tree)
    options = {name: value for name, value in settings.items() if _is_for_option(name, targets)}
    if len(options) == len(settings):
        return document, options
    report = Report()
    merger = Merger([], report)
    merger.tree = copy.deepcopy(document.tree)
    for path, value in settings.items():
        if path not in options:
            written = value if isinstance(value, str) else json.dumps(value, default=str)
            source = Source(COMMAND_LINE, f"{path}: {written}")
            change = parse(source, report)
            if not isinstance(change, Map) or list(change) != [path]:
                report.fail("wrong-value", f"{quote(path)} is not a path", Span(source, 1, 1))
            merger.conflicts.begin(File(source, change, None))
            Setter(merger.tree, Targets(merger.tree), merger.conflicts, report).set_all(change)
            # A later setting overrides an earlier one: they are not rival house rules.
            merger.conflicts.changes.clear()
    merger.place()
    report.check()
    return replace(document, tree=merger.result()), options


def _is_for_option(name: Any, targets: Targets) -> bool:
    """A lone word that names nothing is taken for an option, unless it nearly names a thing."""
    options = targets.tree.get("options", ())
    if not isinstance(name, str) or name in options:
        return True
    if "." in name or targets.find(name):
        return False
    return bool(nearest(name, options)) or not targets.suggest(name)


def written_cell(document: Document, path: str) -> str | None:
    """Where a spreadsheet gives the value at a path, if one does."""
    owner, _, key = path.rpartition(".")
    for target in Targets(document.tree).find(owner):
        if isinstance(target.value, Map) and key in target.value:
            written = target.value.key(key)
            return str(written.span) if isinstance(written, Cell) else None
    return None


def written_value(document: Document, path: str) -> Any:
    """What the spec has at a path, as plain data. None if it leaves that to a default."""
    targets = Targets(document.tree)
    owner, _, key = path.rpartition(".")
    for target in targets.find(path):
        is_long = isinstance(target.value, Map)
        inner = "default" if target.what == "option" else "start"
        return plain(target.value.get(inner) if is_long else target.value)
    for target in targets.find(owner):
        maker = targets.maker(target)
        for settings in (target.value, maker and maker.holder.get(maker.series.name)):
            if isinstance(settings, Map) and isinstance(settings.get(key), int | Text):
                return plain(settings[key])
        if key == "count":
            return 1
    return None
