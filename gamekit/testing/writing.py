"""Writes a failing game as a file that `gamekit test` runs."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from gamekit.testing.shrinking import FailingGame, Step


def scenario_text(
    failing: FailingGame,
    seed: int,
    specs: Sequence[str | os.PathLike[str]],
    options: Mapping[str, Any],
    folder: Path,
) -> str:
    """`specs` is the game and its house rules, and `folder` is where the file will lie."""
    game, *house_rules = (_name(spec, folder) for spec in specs)
    settings = {"gamekit": 1, "game": game, "with": house_rules, "set": dict(options)}
    own: dict[str, Any] = {"players": failing.players}
    steps = [{f"p{step.player}": step.move, **_luck(step)} for step in failing.steps[1:]]
    own |= {"seed": seed} if failing.check == "engines_agree" else _luck(failing.steps[0])
    if failing.check or not steps:
        steps.append({"check": failing.check} if failing.check else {"expect": True})
    lines = [f"{key}: {_flow(value)}" for key, value in settings.items() if value]
    lines += ["", "scenarios:", f"  Found by gamekit verify ({failing.diagnostic.code}):"]
    lines += [f"    {key}: {_flow(value)}" for key, value in own.items()]
    lines += ["    steps:", *(f"      - {_flow(step)}" for step in steps)]
    return "\n".join(lines) + "\n"


def _luck(step: Step) -> dict[str, Any]:
    found: dict[str, list[int | str]] = {}
    for kind, result in step.luck:
        is_number = re.fullmatch(r"-?[0-9]+", result)
        found.setdefault(kind, []).append(int(result) if is_number else result)
    return {kind: results if results[1:] else results[0] for kind, results in found.items()}


def _name(spec: str | os.PathLike[str], folder: Path) -> str:
    if isinstance(spec, str) and not re.search(r"[./\\]", spec):
        return spec
    try:
        path = Path(os.path.relpath(os.path.realpath(spec), os.path.realpath(folder)))
    except ValueError:
        # On Windows there is no way from one drive to another.
        path = Path(spec).resolve()
    return path.as_posix() if path.suffix else f"./{path.as_posix()}"


def _flow(value: Any) -> str:
    """On one line. The brackets keep YAML from writing a lone value as a document."""
    text = yaml.safe_dump(
        [value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=2**30
    )
    return text.strip()[1:-1]
