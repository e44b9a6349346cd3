"""The report on a variant beside its base."""

from __future__ import annotations

from collections.abc import Iterator

from gamekit.lab.estimates import Json
from gamekit.lab.reports import common
from gamekit.lab.reports.figures import (
    between,
    number,
    percent,
    plural,
    points,
    setting,
    signed,
)
from gamekit.lab.reports.parts import Alert, Part, Report, Table

_VERDICTS = {"real": "real", "maybe": "maybe", "noise": "only noise"}


def comparison_report(result: Json) -> Report:
    base, variant = result["base"], result["variant"]
    sides = {"Base": base, "Variant": variant}
    opening: list[Part] = [
        f"Base: {_name(base, variant)}.",
        f"Variant: {_name(variant, base)}.",
        f"{plural(result['games'], 'game')} of each on the same seeds, {common.table_of(base)}.",
        *dict.fromkeys(part for side in sides.values() for part in common.alerts(side)),
    ]
    report = Report(_name(variant, base), opening)
    report.sections["Faults"] = [
        part for name, side in sides.items() for part in common.faults(side, f"{name}: ")
    ]
    if result["differences"]:
        report.sections |= {
            "What changed?": list(_changes(result["differences"])),
            "Metrics that only the variant has": list(_own_metrics(variant, base)),
            "Is a position favoured?": [
                *(f"{name}. {common.fairness(side)}" for name, side in sides.items()),
                common.wins_chart(sides),
            ],
            "How long is a game?": [common.length_chart(sides)],
            "Which spaces come up?": list(common.heat_maps(sides)) if base["detail"] else [],
            "Games to look at": list(_outliers(variant)),
        }
    else:
        opening.append(Alert("No seed was played to its end in both games."))
    return report


def _name(side: Json, other: Json) -> str:
    own = [setting(k, v) for k, v in side["options"].items() if other["options"].get(k) != v]
    return f"{side['name']} ({', '.join(own)})" if own else str(side["name"])


def _own_metrics(variant: Json, base: Json) -> Iterator[Part]:
    found = variant["detail"]["metrics"].items() if variant["detail"] else ()
    return common.metrics([each for each in found if each[0] not in base["detail"]["metrics"]])


def _outliers(variant: Json) -> Iterator[Part]:
    plain = [each for each in variant["outliers"] if each["kind"] not in ("lowest", "highest")]
    return common.outliers(variant | {"outliers": plain}, "Variant. ")


def _changes(differences: dict[str, Json]) -> Iterator[Part]:
    shown = {name: each for name, each in differences.items() if each["base"] or each["variant"]}
    # With one way to end, its row only repeats that of the games that never end.
    if len(ends := [name for name in shown if name.startswith("end.")]) == 1:
        del shown[ends[0]]
    rows = list(shown.values())
    real = [n for n, each in enumerate(rows) if each["verdict"] == "real"]
    maybe = any(each["verdict"] == "maybe" for each in rows)
    if real:
        yield f"{len(real)} of {plural(len(rows), 'figure')} changed by more than luck can explain."
    elif not any(each["difference"] for each in rows):
        yield "No difference: every figure is the same."
    else:
        yield "No clear difference: all of this could be only noise."
    headings = ("", "Base", "Variant", "Change", "95% interval", "")
    yield Table(headings, [_row(each) for each in rows], real)
    yield "Shares change in percentage points. Noise is a change that luck alone could give." + (
        ' With this many rows, so is a "maybe": play more games to be sure.' if maybe else ""
    )


def _row(each: Json) -> list[str]:
    level, change = (percent, points) if each["is_share"] else (number, signed)
    return [
        each["label"],
        level(each["base"]),
        level(each["variant"]),
        change(each["difference"]),
        between(each["low"], each["high"], change),
        _verdict(each),
    ]


def _verdict(change: Json) -> str:
    if change["verdict"] == "noise" and None in (change["low"], change["high"]):
        return "too few games"
    return "same" if change["low"] == change["high"] == 0 else _VERDICTS[change["verdict"]]
