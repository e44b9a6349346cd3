"""Reads a file of scenarios. Its shape is checked here, and its names when a scenario runs."""

from __future__ import annotations

import functools
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gamekit.diagnostics import Diagnostic
from gamekit.errors import SpecError
from gamekit.spec import Document, Map, Text, read_file, read_yaml
from gamekit.testing.running import listed, run

SCHEMA_PATH = Path(__file__).with_name("scenario.schema.json")


@dataclass(frozen=True, eq=False)
class Scenario:
    """One position, with its moves and what must come of them."""

    name: str
    file: str
    line: int
    # The file's settings, then the scenario's own.
    _parts: tuple[Map, Map] = field(repr=False)
    _rules: Callable[[], Document] = field(repr=False)

    def run(self) -> None:
        """Raises AssertionError if the game does otherwise, and SpecError for a mistake."""
        run(self._rules(), *self._parts)


def read_scenarios(path: str | os.PathLike[str]) -> list[Scenario]:
    """The scenarios of one file, in order."""
    tree = read_yaml(path, _schema())
    folder = Path(path).parent

    @functools.cache
    def rules(*names: Text) -> Document:
        game, *house_rules = (_located(name, folder) for name in names)
        return read_file(game, house_rules)

    found = []
    for name, entry in tree["scenarios"].items():
        own = entry if isinstance(entry, Map) else Map({Text("steps", name.span): entry})
        names = [tree["game"], *listed(tree, "with"), *listed(own, "with")]
        document = functools.partial(rules, *names)
        found.append(Scenario(str(name), name.span.file, name.span.line, (tree, own), document))
    return found


def _located(name: Text, folder: Path) -> Text:
    """A shipped name as it is, and a file counted from the folder."""
    if not re.search(r"[./\\]", name):
        return name
    path = folder / name
    if not os.path.isfile(path):
        help = "a file is counted from the folder that this file is in"
        raise SpecError(Diagnostic("no-file", f"there is no file `{path}`", name.span, help))
    return Text(str(path) if path.suffix else os.path.join(path.parent, path.name), name.span)


@functools.cache
def _schema() -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads(SCHEMA_PATH.read_text(encoding="utf-8"))
    return loaded
