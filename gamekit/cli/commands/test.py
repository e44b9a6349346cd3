"""`gamekit test`: runs files of scenarios."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from gamekit import limits
from gamekit.cli.common import Json, show, show_json
from gamekit.errors import GamekitError, SpecError
from gamekit.testing.failures import Failure
from gamekit.testing.scenarios import read_scenarios

Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH]...",
        help="Files of scenarios, or folders to search. The default is this folder.",
        show_default=False,
    ),
]
Only = Annotated[
    str, typer.Option("--only", metavar="TEXT", help="Run the scenarios with this in their name.")
]
_TOP_KEY = re.compile(r'(?:^|[{,]\s*(?="))["\']?(\w+)["\']? *:', re.MULTILINE)


def command(paths: Paths = None, only: Only = "", as_json: Json = False) -> None:
    """Run scenarios: set up a position, play moves, and check what comes of them."""
    files = list(dict.fromkeys(file for path in paths or [Path()] for file in _files(path)))
    results, told = [], set[str]()
    for place, error in _outcomes(files, only):
        results.append(_result(place, error))
        if error and not as_json:
            line = f":{place['line']}: {place['name']}" if place["name"] else ""
            show(f"FAILED {place['file']}{line}")
            show(f"{_news(error, told)}\n")
    if not results:
        named = f" with {only!r} in its name" if only else ""
        where = ", ".join(map(str, paths or ())) or "this folder"
        raise GamekitError(f"there is no scenario{named} in {where}")
    counts = Counter(result["passed"] for result in results)
    if as_json:
        show_json({"passed": counts[True], "failed": counts[False], "scenarios": results})
    else:
        show(f"{counts[True]} passed" + (f", {counts[False]} failed" if counts[False] else ""))
    raise typer.Exit(1 if counts[False] else 0)


def _news(error: Failure | SpecError, told: set[str]) -> str:
    """One mistake in the game would otherwise be told for every scenario."""
    if isinstance(error, Failure):
        return str(error)
    new = [text for text in map(str, error.diagnostics) if text not in told]
    told.update(new)
    return "\n\n".join(new) or "by a mistake that is shown above"


def _files(path: Path) -> list[Path]:
    """In a folder, games lie beside their scenarios, and are left out."""
    if not path.is_dir():
        return [path]
    return [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in (".yaml", ".yml")
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and file.is_file()
        and _holds_scenarios(file)
    ]


def _holds_scenarios(file: Path) -> bool:
    """By its keys alone, so that a file with a mistake in it is reported and not passed over."""
    with file.open("rb") as opened:
        start = opened.read(limits.MAX_FILE_BYTES)
    # Without its zeros and byte order mark, any Unicode encoding of the keys is ASCII.
    text = start.replace(b"\0", b"").replace(b"\r", b"\n").decode("ascii", "ignore")
    keys = set(_TOP_KEY.findall(text))
    return "scenarios" in keys or {"gamekit", "game"} <= keys


def _outcomes(
    files: list[Path], only: str
) -> Iterator[tuple[dict[str, Any], Failure | SpecError | None]]:
    for file in files:
        try:
            scenarios = read_scenarios(file)
        except SpecError as error:
            yield {"name": None, "file": str(file), "line": None}, error
            continue
        for scenario in scenarios:
            if only.casefold() in scenario.name.casefold():
                place = {"name": scenario.name, "file": scenario.file, "line": scenario.line}
                try:
                    scenario.run()
                except (Failure, SpecError) as error:
                    yield place, error
                else:
                    yield place, None


def _result(place: dict[str, Any], error: Failure | SpecError | None) -> dict[str, Any]:
    diagnostics = [each.to_json() for each in error.diagnostics] if error else []
    return {**place, "passed": error is None, "diagnostics": diagnostics}
