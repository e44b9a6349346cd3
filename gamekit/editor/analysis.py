"""Runs the compiler's reader and checker on one file, and keeps all that they found out."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from gamekit.check.passes import Progress
from gamekit.compiler import check_document, check_rest, compile_document
from gamekit.diagnostics import Diagnostic, Span
from gamekit.editor.positions import Location
from gamekit.errors import SpecError
from gamekit.spec import Document, Map, Text, read_file
from gamekit.spec.decoding import open_source
from gamekit.spec.omissions import Omissions
from gamekit.spec.report import Report
from gamekit.spec.yaml_reader import parse
from gamekit.testing import scenarios, scripts

YAML = (".yaml", ".yml", ".json")
# No file has this name.
BARE_GAME = os.path.realpath(os.path.join(__file__, "game.yaml"))
_MOST_BROKEN_LINES = 5

# `read` leaves the runs to the caller. Only `compile` follows secrets and finds that a game is too
# large, which is too slow for each keystroke.
Depth = Literal["read", "check", "compile"]


@dataclass
class Run:
    """One check of a game. A file of scenarios takes one for each set of house rules."""

    document: Document
    options: dict[str, Any] = field(default_factory=dict)
    probes: dict[str, Text] = field(default_factory=dict)
    omissions: Omissions | None = None
    progress: Progress = field(default_factory=lambda: Progress(skips_secrecy=True))

    def check(self) -> tuple[Diagnostic, ...]:
        """Its warnings, unless it raises a `SpecError`."""
        if self.omissions is None:
            return check_document(self.document, self.options, self.probes, self.progress).warnings
        check_rest(self.document, self.omissions, self.options, self.progress)
        return ()

    def replace(self, old: Text, new: Text) -> bool:
        """Whether it had the text that stands where `old` does, which is now `new`."""
        waiting: list[Any] = [self.document.tree, self.probes]
        is_found = False
        while waiting:
            holder = waiting.pop()
            for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
                if isinstance(value, dict | list):
                    waiting.append(value)
                elif value == old and str(value.span) == str(old.span):
                    holder[key], is_found = new, True
        return is_found


class Analysis:
    def __init__(
        self, path: str, unsaved: Mapping[str, str], depth: Depth = "check", host: str | None = None
    ) -> None:
        """A module is checked whole, with its `host`: a game that uses it, or else `BARE_GAME`."""
        self.path, self.unsaved, self.depth, self.host = path, unsaved, depth, host
        if host == BARE_GAME:
            uses = json.dumps([path], ensure_ascii=False)
            self.unsaved = {**unsaved, host: f"gamekit: 1\nturn:\nuses: {uses}"}
        self.diagnostics: list[Diagnostic] = []
        self.runs: list[Run] = []
        # The real path of each file that it needs, by what messages call it.
        self.paths: dict[str, str] = {path: path}
        # Each place that names a file.
        self.links: list[tuple[Span, str]] = []
        # Most edits are to a game, which need not be parsed twice to tell that.
        has_scenarios = "scenarios" in unsaved.get(path, "scenarios")
        tree: Any = tree_of(path, unsaved) if has_scenarios else None
        if holds_scenarios(tree):
            self.read_scenarios(tree)
            # A position is not rules: what looks like a slip in a game is usual there.
            self.diagnostics = [each for each in self.diagnostics if each.severity == "error"]
        else:
            self.read_game(Path(host or path))
        self.diagnostics = list({_identity(each): each for each in self.diagnostics}.values())

    def location(self, span: Span) -> Location:
        start, path = span.column - 1, self.paths.get(span.file, span.file)
        return Location(path, span.line - 1, start, start + span.length)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except SpecError as error:
            self.diagnostics += error.diagnostics

    def read(self, spec: str | Path, *house_rules: str) -> Document | None:
        report = Report(self.unsaved)
        report.keeps_modules_whole = self.host is not None

        def check_what_is_sound(document: Document, omissions: Omissions) -> None:
            self.runs.append(Run(document, omissions=omissions))
            if self.depth != "read":
                self.runs[-1].check()

        try:
            with self.collecting():
                return read_file(spec, house_rules, check_what_is_sound, report)
            return None
        finally:
            self.paths |= {name: real(path) for name, path in report.paths.items()}
            self.links += ((span, real(path)) for span, path in report.links)

    def run(self, run: Run) -> None:
        self.runs.append(run)
        with self.collecting():
            if self.depth == "compile":
                program = compile_document(run.document, run.options, run.probes)
                self.diagnostics += program.checked.warnings
            elif self.depth == "check":
                self.diagnostics += run.check()

    def read_game(self, spec: str | Path) -> None:
        if document := self.read(spec):
            self.run(Run(document))

    def read_scenarios(self, tree: Map) -> None:
        groups: dict[object, list[scripts.Script]] = {}
        with self.collecting():
            for script in scenarios.scripts_of(tree).values():
                key = scenarios.group_of(script) if script.can_share else script
                groups.setdefault(key, []).append(script)
        for group in groups.values():
            with self.collecting():
                if rules := self.read(*map(self.named, group[0].specs)):
                    is_alone = not group[0].can_share
                    made = scripts.with_one(rules, group[0]) if is_alone else None
                    self.run(Run(*made or scripts.with_all(rules, group)))
        # The names of its game still mean something in a file with mistakes.
        if not groups and isinstance(game := tree.get("game"), Text):
            with self.collecting():
                self.read_game(self.named(game))

    def named(self, name: Text) -> Text:
        found = scenarios.located(name, Path(self.path).parent)
        if found is not name:
            self.links.append((name.span, real(found)))
        return found


def real(path: str | Path) -> str:
    return str(path) if "\0" in str(path) else os.path.realpath(path)


def holds_scenarios(tree: Any) -> bool:
    return isinstance(tree, Map) and "scenarios" in tree and not {"turn", "extends"} & tree.keys()


def tree_of(path: str, unsaved: Mapping[str, str]) -> Any:
    """A file as it is written, before anything is checked or merged. None if it is not YAML."""
    report = Report(unsaved)
    try:
        return parse(open_source(Path(path), path, report), report)
    except SpecError:
        return None


def repaired(text: str) -> str:
    """Without the lines that YAML cannot get past, so that the rest can still be understood."""
    lines = text.split("\n")
    for _ in range(_MOST_BROKEN_LINES):
        report = Report({real("text"): "\n".join(lines)})
        try:
            parse(open_source(Path("text"), "text", report), report)
            return "\n".join(lines)
        except SpecError:
            span = report.errors[-1].span
            if span is None or span.line > len(lines):
                break
            lines[span.line - 1] = ""
    return text


def _identity(each: Diagnostic) -> tuple[str, str]:
    """Each reading of a file makes its own `Source`, so spans cannot be compared."""
    return str(each.span), each.message
