"""Reads a file of scenarios. Its shape is checked here, and its names when a scenario runs."""

from __future__ import annotations

import contextlib
import functools
import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gamekit.diagnostics import Diagnostic
from gamekit.errors import GamekitError, SpecError
from gamekit.runtime.interface import Game
from gamekit.spec import Document, Map, Text, read_file, read_yaml, validate
from gamekit.testing.failures import Failure
from gamekit.testing.running import Run, run_alone
from gamekit.testing.scripts import Script, with_all

SCHEMA_PATH = Path(__file__).with_name("scenario.schema.json")


@dataclass(frozen=True, eq=False)
class Scenario:
    """One position, with its moves and what must come of them."""

    name: str
    file: str
    line: int
    _script: Script = field(repr=False)
    _suite: _Suite = field(repr=False)

    def run(self) -> None:
        """Raises AssertionError if the game does otherwise, and SpecError for a mistake."""
        # Whatever goes wrong among others is found again alone, where it can be explained.
        if not self._suite.passes_together(self._script):
            run_alone(self._suite.rules(self._script), self._script)


def read_scenarios(path: str | os.PathLike[str]) -> list[Scenario]:
    """The scenarios of one file, in order."""
    scripts = scripts_of(read_yaml(path))
    suite = _Suite(Path(path).parent, scripts.values())
    return [
        Scenario(str(name), name.span.file, name.span.line, script, suite)
        for name, script in scripts.items()
    ]


def scripts_of(tree: Any) -> dict[Text, Script]:
    if isinstance(tree, Map) and "scenarios" not in tree and tree.keys() & {"turn", "extends"}:
        help = "name it under `game:` in a file of scenarios, or run `gamekit verify` on it"
        span = tree.key(next(iter(tree))).span
        raise SpecError(Diagnostic("not-scenarios", "this is a spec, not scenarios", span, help))
    try:
        tree = validate(tree, scenario_schema())
    except SpecError as error:
        raise SpecError(map(_with_short_help, error.diagnostics)) from None
    return {
        name: Script(tree, own if isinstance(own, Map) else Map({Text("steps", name.span): own}))
        for name, own in tree["scenarios"].items()
    }


class _Suite:
    """What the scenarios of a file share, made when it is first wanted."""

    def __init__(self, folder: Path, scripts: Iterable[Script]) -> None:
        self.folder = folder
        self.documents: dict[tuple[str, ...], Document] = {}
        self.groups: dict[str, list[Script]] = {}
        self.games: dict[str, Game | None] = {}
        for script in scripts:
            if script.can_share:
                self.groups.setdefault(group_of(script), []).append(script)

    def rules(self, script: Script) -> Document:
        if script.specs not in self.documents:
            game, *house_rules = (located(name, self.folder) for name in script.specs)
            self.documents[script.specs] = read_file(game, house_rules)
        return self.documents[script.specs]

    def passes_together(self, script: Script) -> bool:
        name = group_of(script)
        group = self.groups.get(name, [])
        if script not in group or len(group) == 1:
            return False
        with contextlib.suppress(GamekitError, Failure):
            if name not in self.games:
                self.games[name] = None
                self.games[name] = Game(*with_all(self.rules(script), group))
            if game := self.games[name]:
                Run(game, script).to_the_end(group.index(script))
                return True
        return False


def _with_short_help(diagnostic: Diagnostic) -> Diagnostic:
    """The schema has a key for each player. A stray key is most often a player's name."""
    keys, players, _ = (diagnostic.help or "").partition(", `p0`, `p1`, `p2`")
    if diagnostic.code != "unknown-key" or not players:
        return diagnostic
    help = f"players are `p0`, `p1` and so on, whatever their names. Besides those, {keys}"
    return replace(diagnostic, help=help)


def group_of(script: Script) -> str:
    return json.dumps([script.specs, script.options], sort_keys=True)


def located(name: Text, folder: Path) -> Text:
    """A shipped name as it is, and a file counted from the folder."""
    if not re.search(r"[./\\]", name):
        return name
    path = folder / name
    if not os.path.isfile(path):
        help = "a file is counted from the folder that this file is in"
        raise SpecError(Diagnostic("no-file", f"there is no file `{path}`", name.span, help))
    return Text(str(path) if path.suffix else os.path.join(path.parent, path.name), name.span)


@functools.cache
def scenario_schema() -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads(SCHEMA_PATH.read_text(encoding="utf-8"))
    return loaded
