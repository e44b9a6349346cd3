"""The games and house rules that come with gamekit."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from gamekit.spec.decoding import open_source
from gamekit.spec.report import Report
from gamekit.spec.slots import fill
from gamekit.spec.yaml_reader import parse

_PACKAGE = Path(__file__).resolve().parent.parent
# In a wheel the specs lie inside the package; in a checkout, beside it.
FOLDER = (_PACKAGE if (_PACKAGE / "rulespecs").is_dir() else _PACKAGE.parent) / "rulespecs"


@dataclass(frozen=True)
class Shipped:
    name: str
    title: str
    about: str
    # None for a game.
    extends: str | None
    path: Path


def is_path(name: str) -> bool:
    """Any other name is that of a shipped spec."""
    return bool(re.search(r"[./\\]", name))


def shipped_paths() -> dict[str, Path]:
    """Games and then house rules, each in order of name."""
    folders = (FOLDER, FOLDER / "house_rules")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.yaml"))}


@cache
def module_paths() -> Mapping[str, Path]:
    return {path.stem: path for path in sorted((FOLDER / "modules").glob("*.yaml"))}


def shown_name(path: Path) -> str:
    """What messages call a shipped file. They may reach players, so it is not the host's path."""
    return path.relative_to(FOLDER.parent).as_posix()


def shipped() -> list[Shipped]:
    records = []
    for name, path in shipped_paths().items():
        report = Report()
        tree = parse(open_source(path, shown_name(path), report), report) or {}
        extends = str(tree["extends"]) if "extends" in tree else None
        title, about = str(tree.get("name") or name), str(tree.get("about") or "").strip()
        defaults = _defaults(tree)
        numbers = {name: int(each) for name, each in defaults.items() if each.isdecimal()}
        about = fill(about, defaults.get, numbers.get)
        records.append(Shipped(name, title, about, extends, path))
    return records


def _defaults(tree: Mapping[str, Any]) -> dict[str, str]:
    """Of the options that one file declares or sets. Compiling every game to list it is slow."""
    options = {**tree.get("options", {}), **tree.get("set", {})}
    return {
        name: str(each.get("default") if isinstance(each, dict) else each)
        for name, each in options.items()
    }
