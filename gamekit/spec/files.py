"""Finds and checks the files that a game is made of, following `extends`."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from gamekit import limits
from gamekit.diagnostics import Source, Span, listing, suggest
from gamekit.spec import catalogue, validation
from gamekit.spec.decoding import open_source
from gamekit.spec.recovery import recover
from gamekit.spec.report import Report, quote
from gamekit.spec.schemas import spec_schema
from gamekit.spec.targets import HOOKS, SECTIONS
from gamekit.spec.tree import Map, Text
from gamekit.spec.yaml_reader import parse

_VERSION = 1
_SUFFIXES = (".yaml", ".yml", ".json")
_OF_A_MODULE = {"gamekit", "module", "name", "about", "uses", "story", "display", *SECTIONS}


@dataclass(eq=False)
class File:
    source: Source
    tree: Map
    # Where the files that it names are sought. None if it may name none.
    folder: Path | None
    parent: File | None = None
    # False if a mistake leaves it unknown what sort of file it is.
    is_usable: bool = True
    # All that it uses, each after those that it uses in turn.
    modules: list[File] = field(default_factory=list)

    @property
    def title(self) -> Text:
        name: Text | None = self.tree.get("name")
        return name or Text(Path(self.source.name).stem, self.start)

    @property
    def start(self) -> Span:
        """The line that ties it to its game."""
        base = self.tree.get("extends")
        return base.span if isinstance(base, Text) else Span(self.source, 1, 1)

    def chain(self) -> list[File]:
        """The game first, and this file last."""
        return [*self.parent.chain(), self] if self.parent else [self]


class Files:
    """The files of one reading. Each is read once, so that two chains can be compared."""

    def __init__(self, report: Report, is_trusted: bool) -> None:
        self.report = report
        self.is_trusted = is_trusted
        self.done: dict[str, File] = {}
        # The files whose `extends` is being followed: the name shown, by real path.
        self.waiting: dict[str, str] = {}
        self.is_in_module = False

    def named(self, name: object, naming: File | None = None, is_rule: bool = False) -> File:
        """The game or variant that the caller names, or that the `extends` of `naming` does."""
        file = self.find(name, naming, is_rule)
        if "module" in file.tree:
            message = f"`{file.source.name}` is a module, not a game or a house rule"
            span = name.span if isinstance(name, Text) else file.tree.key("module").span
            self.report.fail("is-a-module", message, span, "name it in a game, under `uses:`")
        return file

    def module(self, name: Text, naming: File) -> File:
        paths = catalogue.module_paths()
        if catalogue.is_path(name):
            file = self.find(name, naming)
        elif name in paths:
            file = self.open(paths[name], catalogue.shown_name(paths[name]), name.span, False)
        else:
            others = f"there are {listing(paths)}; for a file of yours, write `./{name}.yaml`"
            message = f"there is no shipped module called {quote(name)}"
            self.report.fail("unknown-spec", message, name.span, suggest(name, paths) or others)
        if "module" not in file.tree:
            help = "a module has the line `module: true`; to change a game, write `extends:`"
            self.report.fail("not-a-module", f"{quote(name)} is no module", name.span, help)
        return file

    def find(self, name: object, naming: File | None, is_rule: bool = False) -> File:
        span = name.span if isinstance(name, Text) else None
        if not isinstance(name, str | os.PathLike):
            message = f"a spec is named by text or a path, not by {type(name).__name__}"
            self.report.fail("unknown-spec", message, None)
        if isinstance(name, str) and not catalogue.is_path(name):
            path = self.shipped(name, span, naming)
            return self.open(path, catalogue.shown_name(path), span, is_rule)
        written = os.fsdecode(name)
        if not self.is_trusted:
            message = f"rules given as text can name only shipped specs, not {quote(written)}"
            near = suggest(Path(written).stem, catalogue.shipped_paths())
            self.report.fail("file-not-allowed", message, span, near)
        if naming is None:
            return self.open(Path(written), written, None, is_rule)
        if not written.lower().endswith(_SUFFIXES):
            message = f"{quote(written)} is neither a shipped spec nor a `.yaml` file"
            self.report.fail("unknown-spec", message, span)
        return self.open(*beside(naming, written), span, False)

    def shipped(self, name: str, span: Span | None, naming: File | None) -> Path:
        paths = catalogue.shipped_paths()
        if name not in paths:
            self.not_shipped(name, span, naming)
        return paths[name]

    def not_shipped(self, name: str, span: Span | None, naming: File | None) -> NoReturn:
        paths = catalogue.shipped_paths()
        help = suggest(name, paths)
        if name in catalogue.module_paths():
            help = f"it is a module: name it in a game, with `uses: [{name}]`"
        if self.is_trusted:
            folder = naming.folder if naming and naming.folder else Path()
            for file in (f"{name}.yaml", f"{name}.yml", f"./{name}"):
                if os.path.isfile(folder / file):
                    help = f"for your own file, write `{file}`"
                    break
        games = (game for game, path in paths.items() if path.parent == catalogue.FOLDER)
        message = f"there is no shipped game or house rule called {quote(name)}"
        self.report.fail(
            "unknown-spec", message, span, help or f"the games are {listing(games, 40)}"
        )

    def open(self, path: Path, name: str, span: Span | None, is_rule: bool) -> File:
        try:
            real = os.path.realpath(path)
        except (OSError, ValueError):
            real = name
        if real in self.waiting:
            names = list(self.waiting.values())[list(self.waiting).index(real) :]
            circle = " -> ".join([*names, name])
            if self.is_in_module:
                message, help = f"these modules use each other: {circle}", "join them into one"
                self.report.fail("extends-cycle", message, span, help)
            message = f"these files extend each other in a circle: {circle}"
            self.report.fail("extends-cycle", message, span, "one of them must extend a game")
        if len(self.waiting) >= limits.MAX_EXTENDS_DEPTH:
            message = f"more than {limits.MAX_EXTENDS_DEPTH} files extend one another here"
            self.report.fail("too-deep", message, span)
        if real not in self.done:
            source = open_source(path, name, self.report, span)
            self.done[real] = self.read(source, path.parent, real, is_rule)
        return self.done[real]

    def read(self, source: Source, folder: Path | None, real: str, is_rule: bool = False) -> File:
        failures = self.report.failures
        tree = parse(source, self.report)
        start = Span(source, 1, 1)
        if isinstance(tree, Map) and "scenarios" in tree and not {"turn", "extends"} & tree.keys():
            message = "this file holds scenarios that test a game, not the rules of one"
            help = "run it with `gamekit test`"
            self.report.fail("scenario-file", message, tree.key("scenarios").span, help)
        self.check_version(tree, start)
        if is_rule and not {"extends", "module"} & tree.keys():
            message = f"`{source.name}` is not a house rule, since it extends no game"
            help = "a house rule has a line `extends:` with the name of its game"
            self.report.fail("not-a-house-rule", message, start, help)
        if not {"turn", "extends", "module"} & tree.keys():
            self.check_extends(tree)
        tree = validation.check(tree, spec_schema(), Text("", start), self.report)
        file = File(source, tree, folder)
        if self.report.failures > failures:
            file.is_usable = recover(tree, self.report)
        if "module" in tree:
            _check_module(tree, self.report)
        self.waiting[real] = source.name
        if isinstance(base := tree.get("extends"), Text) and base:
            file.parent = self.named(base, file)
        for name in tree.get("uses", ()):
            self.is_in_module = "module" in tree
            used = self.module(name, file)
            file.modules = list(dict.fromkeys([*file.modules, *used.modules, used]))
            file.is_usable &= used.is_usable
        self.is_in_module = False
        del self.waiting[real]
        return file

    def check_extends(self, tree: Map) -> None:
        """A variant that forgets `extends` should not be told that it lacks a turn."""
        for key in tree:
            if key.lower().startswith("ext") and (near := suggest(key, ["extends"])):
                message = f"the file has no setting called {quote(key)}"
                self.report.fail("unknown-key", message, tree.key(key).span, near)
        for key in ("set", "remove", *HOOKS):
            if key in tree:
                message = "this file changes a game, but has no `extends` to say which"
                help = "add `extends:` and the game's name"
                self.report.fail("missing-key", message, tree.key(key).span, help)

    def check_version(self, tree: Any, start: Span) -> None:
        help = f"a spec starts with the line `gamekit: {_VERSION}`"
        if tree is None:
            self.report.fail("empty-file", "the file is empty", start, help)
        if not isinstance(tree, Map) or not tree.keys() & spec_schema()["properties"].keys():
            self.report.fail("not-a-spec", "this does not look like a game's rules", start, help)
        version = tree.get("gamekit")
        if isinstance(version, str) and re.fullmatch("[0-9]{1,9}", version):
            version = int(version)
        if isinstance(version, int | float) and version > _VERSION:
            message = f"this file is written for version {version} of gamekit's format"
            help = f"this gamekit reads version {_VERSION}: upgrade it"
            self.report.fail("newer-format", message, tree.key("gamekit").span, help)


def _check_module(tree: Map, report: Report) -> None:
    for key in [key for key in tree if key not in _OF_A_MODULE]:
        message = f"a module only declares things, so it cannot have {quote(key)}"
        help = "put this in the game that uses it, or make the file a variant with `extends:`"
        report.error("misplaced", message, tree.key(key).span, help)
        del tree[key]


def beside(file: File, written: str) -> tuple[Path, str]:
    """The path that a file names, and what messages call it."""
    assert file.folder is not None
    # A spec written on Windows should work elsewhere.
    written = written.replace("\\", "/")
    return file.folder / written, os.path.normpath(Path(file.source.name).parent / written)
