"""The report on a search for settings."""

from __future__ import annotations

from collections.abc import Iterator

from gamekit.lab.estimates import Json
from gamekit.lab.reports import common
from gamekit.lab.reports.figures import between, joined, option_value, plural, setting, writer
from gamekit.lab.reports.parts import Alert, Part, Report, Table, Verbatim
from gamekit.model.english import capital


def tuning_report(result: Json) -> Report:
    tried = f"{len(result['trials']):,} of {plural(result['possible'], 'setting')} tried"
    opening: list[Part] = [
        f"{tried}, {plural(result['games'], 'game')} at each, {common.table_of(result)}. "
        f"{common.INTERVALS}",
        *map(Alert, result["notes"]),
    ]
    if result["partial"]:
        opening.append(Alert("Stopped before the end. Run the same command again to go on."))
    report = Report(result["name"], opening)
    if result["best"]:
        report.findings = list(_findings(result))
        report.sections = {
            "Does it hold on fresh seeds?": [] if result["partial"] else list(_confirmed(result)),
            "The house rule": list(_house_rule(result)),
            "What was tried?": [_trials(result)],
        }
    return report


def wanted(target: Json) -> str:
    low, high, write = target["low"], target["high"], writer(target)
    if low is None or high is None:
        ends = f"at most {write(high)}" if low is None else f"at least {write(low)}"
        return ends + _unit(target)
    return between(low, high, write) + _unit(target)


def _unit(target: Json) -> str:
    return " points" if target["is_effect"] else ""


def _changes(result: Json) -> str:
    words = []
    for path, value in result["best"]["changes"].items():
        now = result["present"][path]
        before = "" if now is None else f" from {option_value(now)}"
        words.append(f"{path}{before} to {option_value(value)}")
    return f"change {joined(words, len(words))}" if words else "change nothing"


def _findings(result: Json) -> Iterator[str]:
    best, before = result["best"], result["before"]
    if result["partial"]:
        yield f"The best so far, not yet confirmed: {_changes(result)}."
        return
    if not result["met"]:
        searched = "" if len(result["trials"]) == result["possible"] else " that was tried"
        yield f"No setting{searched} meets every target. The nearest: {_changes(result)}."
    elif best["changes"]:
        yield f"To meet every target, {_changes(result)}."
    else:
        yield "The game meets every target as it is."
    if best["problem"]:
        yield f"That setting goes wrong: {best['problem']}."
    for target, old, new in zip(result["targets"], before["figures"], best["figures"], strict=True):
        write = writer(target)
        change = f"goes from {write(old['value'])} to" if old["value"] != new["value"] else "is"
        verdict = "" if new["met"] else f", and misses its target of {wanted(target)}"
        yield f"The {target['label']} {change} {write(new['value'])}{_unit(target)}{verdict}."


def _confirmed(result: Json) -> Iterator[Part]:
    def shown(target: Json, figure: Json) -> str:
        write = writer(target)
        return f"{write(figure['value'])} ({between(figure['low'], figure['high'], write)})"

    yield f"Each was played again, in {plural(result['confirming_games'], 'new game')}."
    figures = result["targets"], result["before"]["figures"], result["best"]["figures"]
    rows = [
        (
            capital(target["label"]),
            wanted(target),
            shown(target, old),
            shown(target, new),
            _verdict(target, new),
        )
        for target, old, new in zip(*figures, strict=True)
    ]
    yield Table(("Figure", "Target", "Before", "After", ""), rows)


def _verdict(target: Json, figure: Json) -> str:
    if not figure["met"]:
        return "missed"
    is_sure = all(
        target[end] is None or (figure[end] is not None and sign * (target[end] - figure[end]) >= 0)
        for end, sign in (("low", -1), ("high", 1))
    )
    return "met" if is_sure else "met narrowly"


def _house_rule(result: Json) -> Iterator[Part]:
    """The command line adds it, since only it knows where the rules came from."""
    if rule := result.get("house_rule"):
        yield f"It is written to {rule['file']}. To see all that it does:"
        yield Verbatim(rule["command"])
        rows = [
            (cell, path, option_value(value))
            for path, value in result["best"]["changes"].items()
            if (cell := result["cells"][path])
        ]
        if rows:
            yield "To keep it for good, change these cells of the spreadsheet."
            yield Table(("Cell", "Setting", "New value"), rows)


def _trials(result: Json) -> Table:
    def remark(trial: Json) -> str:
        return "goes wrong" if trial["problem"] else "met" if trial["met"] else ""

    targets = result["targets"]
    rows = [
        [
            " ".join(setting(*each) for each in trial["changes"].items()) or "as it is",
            *(
                writer(x)(figure["value"])
                for x, figure in zip(targets, trial["figures"], strict=True)
            ),
            remark(trial),
        ]
        for trial in result["trials"]
    ]
    marked = [
        n for n, x in enumerate(result["trials"]) if x["changes"] == result["best"]["changes"]
    ]
    return Table(["Change", *(capital(each["label"]) for each in targets), ""], rows, marked)
