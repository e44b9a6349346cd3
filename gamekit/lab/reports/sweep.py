"""The report on a grid of settings."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from gamekit.lab.estimates import Json
from gamekit.lab.reports import common, strength
from gamekit.lab.reports.figures import (
    between,
    figure,
    joined,
    number,
    option_value,
    plural,
    setting,
    writer,
)
from gamekit.lab.reports.parts import Alert, Chart, Part, Report, Series, Table
from gamekit.model.english import capital


def sweep_report(result: Json) -> Report:
    settings = result["settings"]
    size = f"{plural(result['requested_settings'], 'setting')}, {plural(result['games'], 'game')}"
    opening: list[Part] = [f"{size} at each, seed {result['seed']}. {common.INTERVALS}"]
    if result["partial"]:
        done = plural(sum(not each["result"]["partial"] for each in settings), "whole setting")
        opening.append(Alert(f"Partial results: stopped after {done}."))
    opening += dict.fromkeys(Alert(note) for each in settings for note in each["result"]["notes"])
    report = Report(result["name"], opening)
    report.sections["Faults"] = [
        part
        for n, each in enumerate(settings)
        for part in common.faults(each["result"], f"With {_name(result, n)}, ")
    ]
    if settings:
        report.findings = list(_verdict(result))
        report.sections["Which setting is nearest?"] = list(_table(result))
    if result["best"] is not None:
        best = {_name(result, result["best"]): settings[result["best"]]["result"]}
        sides = dict(zip(best, common.rivals(*best.values()), strict=True))
        parts = [common.wins_chart(sides), common.length_chart(best)]
        spaces = common.heat_maps(best) if settings[0]["result"]["detail"] else ()
        report.sections["At that setting"] = [*parts, *spaces]
        report.sections |= strength.sections(settings[result["best"]]["result"])
    return report


def _name(result: Json, n: int) -> str:
    chosen, counts = result["settings"][n], {each["players"] for each in result["settings"]}
    words = [setting(name, value) for name, value in chosen["options"].items()]
    if len(counts) > 1 or not words:
        words.append(plural(chosen["players"], "player"))
    return " ".join(words)


def _verdict(result: Json) -> Iterator[str]:
    target, best = result["target"], result["best"]
    if best is None:
        yield f"No setting gave a figure for the {target['label']}."
        return
    write, chosen = writer(target), result["settings"][best]
    found = f"{write(chosen['value'])} ({between(chosen['low'], chosen['high'], write)})"
    fairest = target["name"] == "fair" and not target["goal"]
    aim = "Fairest" if fairest else f"Nearest to {target['name']}={write(target['goal'])}"
    yield f"{aim}: {_name(result, best)}. {capital(target['label'])}: {found}."
    if result["as_near"]:
        others = joined([_name(result, n) for n in result["as_near"]], 6)
        yield f"Within noise of it, so that more games might favour them: {others}."


def _table(result: Json) -> Iterator[Part]:
    target, settings = result["target"], result["settings"]
    write = writer(target)
    beside: dict[str, tuple[str, Callable[[Json], str]]] = {
        "first": ("1st wins", lambda played: figure(played["wins_by_position"][0])),
        "median": ("Median turns", lambda played: number(played["turns"]["median"])),
        "unfinished": ("Never end", lambda played: f"{played['unfinished']:,}"),
    }
    others = [column for name, column in beside.items() if name != target["name"]]
    rows = [
        [
            *map(option_value, each["options"].values()),
            str(each["players"]),
            *(read(each["result"]) for _, read in others),
            write(each["value"]),
            between(each["low"], each["high"], write),
            "nearest" if n == result["best"] else "partial" if each["result"]["partial"] else "",
        ]
        for n, each in enumerate(settings)
    ]
    own = "Gap" if target["name"] == "fair" else capital(target["label"])
    headings = [
        *settings[0]["options"],
        "Players",
        *(h for h, _ in others),
        own,
        "95% interval",
        "",
    ]
    yield Table(headings, rows, [] if result["best"] is None else [result["best"]], has_names=False)
    values, bounds = [s["value"] for s in settings], [(s["low"], s["high"]) for s in settings]
    yield Chart(
        capital(target["label"]),
        [_name(result, n) for n in range(len(settings))],
        [Series(own, values, bounds)],
        target["is_share"],
        (target["goal"], "target") if target["goal"] else None,
    )
