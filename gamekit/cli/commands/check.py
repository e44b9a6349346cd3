"""`gamekit check`: every mistake in every file, in one run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

import typer

import gamekit
from gamekit.cli import common


def command(
    specs: Annotated[
        list[str], typer.Argument(metavar="SPEC", help="Shipped specs' names, or YAML files.")
    ],
    settings: common.Settings = None,
    house_rules: common.HouseRules = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: common.Json = False,
) -> None:
    """Find the mistakes in specs, without playing them."""
    results: list[dict[str, object]] = []
    code = 0
    for spec in specs:
        notes: list[str] = []
        try:
            found = common.load_game(spec, settings, house_rules).warnings
            own = int(strict and bool(found))
        except gamekit.SpecError as error:
            # `check *.yaml` meets the scenarios that lie beside their games.
            if _is_scenario_file(spec, error):
                results.append({"spec": spec, "ok": True, "diagnostics": [], "skipped": True})
                if not as_json:
                    common.show(f"{spec}: skipped; it holds scenarios, which `gamekit test` runs")
                continue
            found, own = error.diagnostics, common.exit_code(error)
            notes = getattr(error, "__notes__", [])
        code = max(code, own)
        results.append(
            {"spec": spec, "ok": not own, "diagnostics": [each.to_json() for each in found]}
            | ({"notes": notes} if notes else {})
        )
        if not as_json:
            for diagnostic in found:
                common.show(f"{diagnostic}\n", aside=True)
            for note in notes:
                common.show(f"note: {note}\n", aside=True)
            common.show(f"{spec}: {_tally(found)}")
    if as_json:
        common.show_json({"ok": not code, "specs": results})
    raise typer.Exit(code)


def _is_scenario_file(spec: str, error: gamekit.SpecError) -> bool:
    """Naming one in `extends` or `--with` is still a mistake."""
    return all(
        each.code == "scenario-file" and each.span and each.span.file == spec
        for each in error.diagnostics
    )


def _tally(found: Sequence[gamekit.Diagnostic]) -> str:
    counts = Counter(each.severity for each in found)
    parts = [f"{count} {severity}{'s' * (count > 1)}" for severity, count in sorted(counts.items())]
    return ", ".join(parts if "error" in counts else ["ok", *parts])
