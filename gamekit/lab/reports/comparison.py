"""The report on a variant beside its base."""

from __future__ import annotations

from collections.abc import Iterator

from gamekit.lab.estimates import Json
from gamekit.lab.reports import common, strength
from gamekit.lab.reports.figures import (
    Writer,
    between,
    number,
    percent,
    plural,
    points,
    setting,
    signed,
)
from gamekit.lab.reports.findings import winning
from gamekit.lab.reports.parts import Alert, Part, Report, Table

_VERDICTS = {"real": "real", "maybe": "maybe", "noise": "only noise"}
_HEADLINES = {
    "turns": ("The average game", " turns"),
    "unfinished": ("The share of games that never end", ""),
    "score": ("The average score", ""),
}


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
        by_team = common.rivals(base, variant)[0].noun == "team"
        # Each position in teams of one size would only repeat its team's figure.
        repeats = by_team and not common.has_uneven_teams(base)
        differences = {
            name: each
            for name, each in result["differences"].items()
            if not (repeats and name.startswith("position_"))
        }
        report.findings = list(_findings(result))
        report.sections |= {
            "What changed?": list(_changes(differences)),
            "Metrics that only the variant has": list(_own_metrics(variant, base)),
            **strength.side_by_side(base, variant),
            f"Is a {'team' if by_team else 'position'} favoured?": list(_positions(sides)),
            "How long is a game?": [common.length_chart(sides)],
            "Which spaces come up?": list(common.heat_maps(sides)) if base["detail"] else [],
            "Games to look at": list(_outliers(variant)),
        }
    else:
        opening.append(Alert("No seed was played to its end in both games."))
    return report


def _findings(result: Json) -> Iterator[str]:
    base, variant, differences = result["base"], result["variant"], result["differences"]
    yield f"Before: {winning(base)}"
    yield f"After: {winning(variant)}"
    for name, (what, unit) in _HEADLINES.items():
        if (each := differences.get(name)) and each["verdict"] == "real":
            before, after = (_level(each)(each[side]) for side in ("base", "variant"))
            yield f"{what} goes from {before} to {after}{unit}."
    if all(each["verdict"] != "real" for each in differences.values()):
        yield "Nothing changed by more than luck can explain."
    yield from (f"After: {each}" for each in strength.findings(variant, with_spaces=False))


def _positions(sides: dict[str, Json]) -> Iterator[Part]:
    if any(side["sides"] > 1 for side in sides.values()):
        games = dict(zip(sides, common.rivals(*sides.values()), strict=True))
        yield from (
            f"{name}. {common.fairness(each)}"
            for name, each in games.items()
            if sides[name]["sides"] > 1
        )
        yield common.wins_chart(games)


def _level(change: Json) -> Writer:
    return percent if change["is_share"] else number


def _name(side: Json, other: Json) -> str:
    # The command line adds `set`, since a game does not know which of its paths were set.
    mine, theirs = (each.get("set", {}) | each["options"] for each in (side, other))
    own = [setting(name, value) for name, value in mine.items() if theirs.get(name) != value]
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
    headings = ("Figure", "Base", "Variant", "Change", "95% interval", "")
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
