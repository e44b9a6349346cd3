"""Finds the uses of a name in every file, and changes them if the game stays the same."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import Any

from gamekit.check.names import plural
from gamekit.editor.analysis import YAML, real
from gamekit.editor.index import Index, Occurrence
from gamekit.editor.positions import Lines, Location
from gamekit.editor.symbols import PARTS, Symbol
from gamekit.editor.workspace import Workspace
from gamekit.spec.catalogue import FOLDER
from gamekit.spec.keywords import RESERVED


class Refusal(Exception):
    """Says why a name cannot be changed."""


def _family(workspace: Workspace, index: Index, symbol: Symbol) -> list[Index]:
    """Every game, variant and file of scenarios that may speak of it."""
    homes = [each.path for each in index.definitions(symbol) if each.path.lower().endswith(YAML)]
    if symbol.name in PARTS or (symbol in index.symbols.declarations and not homes):
        homes = homes or [index.game_file]
    words = (symbol.name, plural(symbol.name))
    others = workspace.users(homes, words) if homes else []
    return list(dict.fromkeys([index, *others]))


def _occurrences(family: list[Index]) -> Iterator[tuple[Index, Occurrence]]:
    """A file is best understood by itself, since a game leaves out parts of a module."""
    own = {index.analysis.path: index for index in family}
    for index in family:
        for path in (each for each in index.trees if own.get(each, index) is index):
            yield from ((index, each) for each in index.occurrences(path))


def references(workspace: Workspace, index: Index, symbol: Symbol) -> list[Occurrence]:
    found = {}
    for other, each in _occurrences(_family(workspace, index, symbol)):
        made = other.symbols.declarations.get(each.symbol)
        is_plural = each.symbol.sort == "plural" and made and symbol in made[0].made_from
        if symbol in (each.symbol, each.type) or is_plural:
            found[each.location] = each
    return [found[each] for each in sorted(found)]


def check_can_be_renamed(workspace: Workspace, index: Index, symbol: Symbol) -> None:
    declared, places = index.symbols.declarations.get(symbol), index.definitions(symbol)
    if declared and declared[0].made_from:
        raise Refusal(
            f"`{symbol.name}` is named after `{declared[0].made_from[0].name}`: rename that"
        )
    if not places or (symbol.sort == "rule" and symbol.name in PARTS):
        raise Refusal(f"`{symbol.name}` is built in, so it cannot be renamed")
    for each in places:
        _check_can_be_edited(workspace, each.path, symbol)


def _check_can_be_edited(workspace: Workspace, path: str, symbol: Symbol) -> None:
    file = os.path.basename(path)
    if not path.lower().endswith(YAML):
        raise Refusal(f"`{symbol.name}` comes from {file}: change it there")
    is_at_hand = any(path.startswith(os.path.join(each, "")) for each in workspace.folders)
    if path.startswith(os.path.join(real(FOLDER), "")) and not is_at_hand:
        raise Refusal(f"`{symbol.name}` is in {file}, which comes with gamekit")


def rename(workspace: Workspace, index: Index, symbol: Symbol, name: str) -> dict[Location, str]:
    check_can_be_renamed(workspace, index, symbol)
    if not name.isidentifier() or name in RESERVED:
        raise Refusal(f"`{name}` cannot be a name")
    family, edits = _family(workspace, index, symbol), {}
    for other, each in _occurrences(family):
        new = _new_name(other, each.symbol, symbol, name)
        if each.type:
            # `pay(toy)` has to say its type and its name apart, once they differ.
            type = _new_name(other, each.type, symbol, name)
            new = new if type == new else f"{type} {new}"
        if new != each.symbol.name and each.symbol.name:
            edits[each.location] = new
    trial = workspace.trial(_edited(workspace, edits))
    paths = list(dict.fromkeys(each.path for each in edits))
    for path in paths:
        _check_can_be_edited(workspace, path, symbol)
    # A module that is edited may serve other games too.
    others = workspace.users(paths, ["gamekit"]) if any(map(workspace.is_module, paths)) else []
    for before in dict.fromkeys([*family, *others]):
        _check_same(workspace, before, trial)
    return edits


def _new_name(index: Index, each: Symbol, renamed: Symbol, name: str) -> str:
    if each == renamed:
        return name
    declared = index.symbols.declarations.get(each)
    if not declared or renamed not in declared[0].made_from:
        return each.name
    if each.sort == "plural":
        return plural(name)
    return re.sub(rf"(?<![^_]){re.escape(renamed.name)}(?![^_])", name, each.name, count=1)


def _edited(workspace: Workspace, edits: dict[Location, str]) -> dict[str, str]:
    texts = {}
    for path in {each.path for each in edits}:
        written = Lines(workspace.text(path), "utf-32")
        lines = list(written.lines)
        for at in sorted((each for each in edits if each.path == path), reverse=True):
            start, end = (written.to_editor(at.line, each) for each in (at.start, at.end))
            lines[at.line] = lines[at.line][:start] + edits[at] + lines[at.line][end:]
        texts[path] = "\n".join(lines)
    return texts


def _check_same(workspace: Workspace, before: Index, trial: Workspace) -> None:
    """A new name may be taken, may hide another, or may be missed by a spreadsheet."""
    after = trial.index(before.analysis.path)
    old, new = before.analysis.diagnostics, after.analysis.diagnostics
    known = [(each.code, each.span and each.span.line) for each in old]
    for each in new:
        if (each.code, each.span and each.span.line) not in known:
            where = (
                f" ({os.path.basename(each.span.file)}, line {each.span.line})" if each.span else ""
            )
            raise Refusal(f"that would make a mistake: {each.message}{where}")
    file = os.path.basename(before.analysis.path)
    if _pattern(before) != _pattern(after):
        raise Refusal(f"in {file}, that name would be taken for another thing")
    sizes = ([_size(run.document.tree) for run in each.analysis.runs] for each in (before, after))
    if next(sizes) != next(sizes):
        raise Refusal(f"a spreadsheet of {file} uses the old name: change it there too")


def _pattern(index: Index) -> list[int]:
    """Which names in the code are of the same thing, whatever they are called."""
    numbers: dict[Symbol, int] = {}
    found = (each for _, each in _occurrences([index]) if each.string.role == "code")
    return [numbers.setdefault(each.symbol, len(numbers)) for each in found]


def _size(tree: Any) -> int:
    parts = tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ()
    return 1 + sum(map(_size, parts))
