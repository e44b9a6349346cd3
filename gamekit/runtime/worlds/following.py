"""Takes a viewer's inference from one position to the next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from gamekit.cells import Layout
from gamekit.runtime.interpreter import PLAYER, Cells, frames_of
from gamekit.runtime.knowledge import Knowledge
from gamekit.runtime.picks import Marked, Pick, find_pick
from gamekit.runtime.records import sees
from gamekit.runtime.worlds import lists, terms
from gamekit.runtime.worlds.answers import Answers
from gamekit.runtime.worlds.decisions import MENU
from gamekit.runtime.worlds.execution import RESULT
from gamekit.runtime.worlds.inference import TOO_HARD, Inference, is_of_question
from gamekit.runtime.worlds.replay import Played
from gamekit.runtime.worlds.rules import Rules
from gamekit.runtime.worlds.run import GiveUp, Moment, Run, plain
from gamekit.runtime.worlds.terms import UNKNOWN, Value
from gamekit.runtime.worlds.unknowns import Unknowns
from gamekit.runtime.worlds.zones import HiddenZones


def at_start(rules: Rules, viewer: int, cells: Cells) -> Inference:
    """Before the setup."""
    known = Inference(rules, viewer, Unknowns(rules.copies))
    zones = HiddenZones(known.unknowns, {}, viewer)
    zones.begin(rules.program, cells)
    known.zones = zones.slots
    known.learn(cells, [])
    return known


def from_view(rules: Rules, knowledge: Knowledge, cells: Cells, picks: Sequence[Pick]) -> Inference:
    """At any position, with nothing worked out from how play came there."""
    known, viewer = Inference(rules, knowledge.viewer, Unknowns(rules.copies)), knowledge.viewer
    zones = HiddenZones(known.unknowns, {}, viewer)
    zones.take_over(knowledge, cells)
    known.zones, sure = zones.slots, knowledge.shown.keys() - knowledge.covert
    hidden = (cell for cell in sorted(knowledge.unsure) if rules.is_hidden(cells, cell, viewer))
    known.held = {cell: UNKNOWN for cell in hidden if cell not in sure}
    known.learn(cells, _hide_picks(known, cells, picks, lambda key: True))
    return known


def after(known: Inference, played: Played) -> Inference:
    later = known.copy()
    if played.runs_no_rule:
        # Others' steps must leave no trace at all, since it is not known that there were any.
        if not played.records and played.player != known.viewer:
            return known
        later.held = {k: x for k, x in known.held.items() if k != MENU and not is_of_question(k)}
        return later
    with suppress(*TOO_HARD):
        follow(later, played)
        return later
    failures, later = later.failures, known.copy()
    later.failures = failures
    with suppress(*TOO_HARD):
        _lose_track(later, played)
        return later
    knowledge = known.rules.context.first_knowledge(known.viewer, played.after)
    return from_view(known.rules, knowledge, played.after, played.picks)


def follow(known: Inference, played: Played) -> Run:
    """Changes the inference, and leaves it of no use if the move is too hard to follow."""
    zones, code = HiddenZones(known.unknowns, known.zones, known.viewer), known.rules.execution
    if (sights := played.sights) is None:
        raise GiveUp
    run, way = known.run(played.before)
    moments, frames = _moments(zones, played), frames_of(played.after)
    if played.is_setup:
        run.callers = []
    else:
        way.locals[RESULT] = Answers(known, played, run, way).given()
        run.callers = known.saved(played.before)
    run.moments, run.sights, run.built = moments, sights, terms.TALLY.built
    run.true_frames = [(point, values) for point, _, values in frames]
    run.asked = played.after[Layout.FRAME][PLAYER]
    ways = code.call(run, way, known.program.main) if played.is_setup else [way]
    while ways and run.callers:
        waiting = run.callers.pop()
        ways = run.merged([e for w in ways for e in code.go_on(run, w, *waiting, w.locals[RESULT])])
    ended = [each for each in ways if each.seen == len(sights) and not frames]
    run.has_told |= len(ended) < len(ways)
    way = run.merged(run.stopped if frames else ended)[0]
    known.zones = zones.slots
    known.held = {key: x for key, x in way.locals.items() if key != RESULT} | way.cells
    for cell, (field, _) in known.rules.fields.items():
        if cell not in way.cells and played.before[cell] != played.after[cell]:
            known.held[cell] = plain(played.before[cell])
        if field.quiet and not known.rules.is_hidden(played.after, cell, known.viewer):
            run.has_told |= bool(lists.variables_in(way.cells.get(cell)))
    known.learn(played.after, [*zones.tests, *way.tests])
    if lost := {key for key, x in known.held.items() if type(key) is tuple and lists.is_unknown(x)}:
        known.learn(played.after, _hide_picks(known, played.after, played.picks, lost.__contains__))
    return run


def _moments(zones: HiddenZones, played: Played) -> list[Moment]:
    moments, done = [Moment(played.before, played.before, zones.slots.copy())], 0
    for n, sight in enumerate(played.sights or ()):
        for record in played.records[done : sight.records]:
            zones.follow(record)
        if sight.kind in ("put", "fix"):
            # A card is told of when it arrives, one sight after it was taken.
            taking = n - (sight.kind == "put")
            moments[taking] = moments[taking]._replace(taken=zones.taken)
        moments.append(Moment(sight.zones, sight.state, zones.slots.copy()))
        done = sight.records
    for record in played.records[done:]:
        zones.follow(record)
    return moments


# --- A move that cannot be followed


def _lose_track(known: Inference, played: Played) -> None:
    """Only the records count. They say where cards went, and which fields were set."""
    zones, rules = HiddenZones(known.unknowns, known.zones, known.viewer), known.rules
    both = zip(frames_of(played.before)[:-1], frames_of(played.after), strict=False)
    kept = sum(ours[1] is theirs[1] for ours, theirs in both)
    known.held = {
        key: x
        for key, x in known.held.items()
        if key in rules.fields or (type(key) is tuple and key[0] in range(kept))
    }
    for record in played.records:
        zones.follow(record)
        if record.kind in ("set", "show") and (cell := record.details[0].cell) in rules.fields:
            if record.kind == "set":
                known.held[cell] = UNKNOWN
            elif sees(record.seers, known.viewer):
                known.held[cell] = plain(record.details[1])
    known.held |= dict.fromkeys(rules.covert, UNKNOWN)
    known.zones = zones.slots
    tests = _hide_picks(known, played.after, played.picks, lambda key: key[0] >= kept)
    known.learn(played.after, zones.tests + tests)


def _hide_picks(
    known: Inference, cells: Cells, picks: Sequence[Pick], is_lost: Callable[[Any], bool]
) -> list[Value]:
    """Puts the true values in the place of those of the waiting rules that have been lost.

    A card that was picked unseen, though, may be any card of the zone where it lies.
    """
    tests, made = list[Value](), dict[object, Value]()
    run, way = known.run(cells)
    zone_at, unpicked = {cell: zone for zone, cell in run.zones()}, dict[int, lists.Items]()

    def hidden(card: int, n: int | None) -> Value:
        holders = (cell for cell in known.zones if card in cells[cell] and not picks)
        cell = next(holders, None) if n is None else picks[n].cell
        is_seen = n is not None and sees(picks[n].seers, known.viewer)
        if is_seen or not cell or not known.zones.get(cell):
            return int(card)
        if (key := (n, card)) not in made:
            made[key] = run.any_of(0, len(known.rules.copies) - 1)
            # Those of one list are different cards.
            left = unpicked.get(cell) or run.cards(way, zone_at[cell], cell)
            tests.append(lists.has(left, made[key]))
            unpicked[cell] = lists.without(left, made[key])
        return made[key]

    def swapped(value: Any, is_card: bool) -> Any:
        if not isinstance(value, int):
            return lists.listed((1, swapped(each, is_card)) for each in value)
        if is_card:
            return hidden(value, find_pick(picks, value))
        # Answers given at once are held as ids until each has had its turn to be played.
        parts = [
            (terms.add(hidden(pick.card, n), -pick.card), pick.scale)
            for n, pick in enumerate(picks)
            if isinstance(value, Marked) and (value.move, value) == (pick.move, pick.answer)
        ]
        return terms.total([(int(value), 1), *parts])

    points = known.rules.context.interpreter.framed.points
    for at, (point, _, values) in enumerate(frames_of(cells)):
        for n, (var, value) in enumerate(zip(points[point].saved, values, strict=True)):
            if is_lost((at, n)):
                unpicked.clear()
                known.held[at, n] = swapped(value, var.picked)
    return tests
