"""Summarises what a call does, so that a rule is gone through once for all calls that are alike.

The rule gets a frame of its own, with a stand-in for each group of secrets that it is handed. Its
summary speaks only of those stand-ins, and of a few new secrets that stand for all that it made.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple

from gamekit.check.secrecy.frame import Findings, Frame, Shown, TooMuchWork, WayEnds
from gamekit.check.secrecy.owners import tokens
from gamekit.check.secrecy.values import ANY, PUBLIC, Secret, Secrets, Value, union
from gamekit.model.nouns import Field, Zone
from gamekit.model.place import Place

# A rule is summarised for the very numbers that it is given this often, and then for any numbers.
_MOST_EXACT_SUMMARIES = 8
_MOST_STEPS_COMPARED = 20


class Summary(NamedTuple):
    findings: Findings
    # At a "wait" and at a "return", if it gets there: the stand-ins that are out, and all shown.
    stages: dict[str, tuple[Secrets, Shown]]
    result: Value = PUBLIC
    # None if it never ends the turn.
    ends_turn_on: Secrets | None = None
    next_players: tuple[tuple[Place, Secrets], ...] = ()
    # Each new secret with its parents, in the order of their bits.
    made: tuple[tuple[Secret, Secrets], ...] = ()
    changed: frozenset[Zone | Field] = frozenset()
    steps: tuple[Hashable, ...] = ()


def call(
    frame: Frame, rule: Hashable, values: Sequence[Value], run: Callable[..., object]
) -> Value:
    """`run` is given a new frame and the values, unless there is a summary for the call."""
    analysis, groups = frame.analysis, dict[Secrets, Secret]()

    def stand_in(secrets: Secrets) -> Secrets:
        for group, sort in (found := frame.by_sort(secrets)):
            groups[group] = Secret(frame.name(group), sort, frame.looks.get(group))
        return sum(1 << list(groups).index(group) for group, _ in found)

    summaries = analysis.summaries[rule]
    if len(summaries) >= _MOST_EXACT_SUMMARIES:
        values = [
            v if v.bounds in (ANY, (0, 0), (1, 1)) else v._replace(bounds=ANY) for v in values
        ]
    handed = tuple(value.translated(stand_in) for value in values)
    # A question in the rule that names some luck shows all that lies behind it too.
    stand_in(frame.behind(union(groups) & frame.sorts["luck"]) & ~union(groups))
    control = stand_in(frame.control) if frame.control & frame.tests & frame.hidden else 0
    # One that is told along with another, as `card.rank` is with `card`, has that for its parent.
    tells = {g: ~frame.without(g) for g in groups} if len(groups) > 1 else {}
    tellers = ([n for n, o in enumerate(tells) if o != g and not g & ~tells[o]] for g in groups)
    stand_ins = tuple(zip(groups.values(), ((n and 1 << n[0]) or 0 for n in tellers), strict=True))
    same = frozenset(pair for pair in frame.same.items() if not tokens(pair[0]))
    key = handed, control, stand_ins, same, frame.shown, frame.viewer
    if key not in summaries:
        summaries[key], inner = None, Frame(analysis, frame.viewer)
        inner.given = sum(inner.new(*each) for each in stand_ins)
        inner.control, inner.tests, inner.same, inner.shown = (
            control,
            control,
            dict(same),
            frame.shown,
        )
        try:
            with suppress(WayEnds):
                run(inner, *handed)
        except (TooMuchWork, RecursionError):
            frame.findings |= inner.findings
            raise
        summaries[key] = _summary(inner, rule)
    # If there is none yet it calls itself, and `settle` sees to it that the guess ends up right.
    summary = summaries[key] or analysis.assumed.setdefault((rule, key), Summary({}, {}))
    return _apply(frame, summary, list(groups))


def settle(frame: Frame, go: Callable[[Frame], object]) -> bool:
    """Goes through the code until rules do as was assumed of them. Says if it got that far."""
    analysis = frame.analysis
    with suppress(TooMuchWork, RecursionError):
        while True:
            analysis.summaries, frame.findings = defaultdict(dict), {}
            go(frame)
            before = analysis.assumed.copy()
            for rule, key in before:
                if summary := analysis.summaries[rule].get(key):
                    result = summary.result._replace(bounds=ANY)
                    steps = (rule,) if "wait" in summary.stages else ("deed",)
                    analysis.assumed[rule, key] = summary._replace(result=result, steps=steps)
            if analysis.assumed == before:
                return True
    return False


def _summary(frame: Frame, rule: Hashable) -> Summary:
    made: dict[tuple[Secret, Secrets], Secrets] = {}
    stages, result = {}, PUBLIC

    def make(secret: Secret, parents: Secrets = 0) -> Secrets:
        return made.setdefault((secret, parents), 1 << frame.given.bit_length() + len(made))

    def stand_in(secrets: Secrets, with_later: bool = True) -> Secrets:
        found, later = secrets & frame.given & frame.hidden, 0
        for n in frame.each(secrets & frame.hidden & ~frame.given):
            if frame.parents[n] & frame.hidden:
                later |= n
            else:
                found |= make(frame.secrets[n]._replace(look=frame.looks.get(n)))
        for group, sort in frame.by_sort(later * with_later):
            parents = stand_in(frame.behind(group, frame.given), with_later=False)
            found |= make(Secret(frame.name(group), sort), parents)
        return found

    for stage in ("wait", "return"):
        if frame.ways[stage]:
            frame.meet(frame.ways[stage], ["result"] if stage == "return" else [], None)
            stages[stage] = frame.given & ~frame.hidden, frame.shown
    if "return" in stages:
        # A strategy may do no more than count what it cannot see.
        held = frame.looked_at if frame.analysis.aim == "peeks" else 0
        result = frame.locals["result"]
        result = result._replace(facts=result.facts | held).translated(stand_in)
    ends = [way.control & frame.tests & ~frame.given for way in frame.ways["end turn"]]
    ends_turn_on = stand_in(union(ends)) if ends else None
    next_players = {(p.identity, s): (p, s) for p, n in frame.next_players if (s := stand_in(n))}
    if len(frame.steps) > _MOST_STEPS_COMPARED:
        frame.blur_steps(0, rule)
    steps = tuple(each for each in frame.steps if each != "name")
    rest = tuple(next_players.values()), tuple(made), frozenset(frame.changed), steps
    return Summary(frame.findings, stages, result, ends_turn_on, *rest)


def _apply(frame: Frame, summary: Summary, groups: list[Secrets]) -> Value:
    def own(secrets: Secrets) -> Secrets:
        return union(groups[n.bit_length() - 1] for n in frame.each(secrets))

    frame.spend(10 + len(summary.findings) // 8)
    frame.findings = summary.findings | frame.findings if summary.findings else frame.findings
    frame.steps += summary.steps
    for noun in summary.changed:
        frame.change(noun, is_unseen=False)
    for stage, (told, shown) in summary.stages.items():
        frame.let_out(own(told))
        frame.show(shown)
        if stage == "wait":
            frame.wait()
    for secret, parents in summary.made:
        is_out = parents and not own(parents) & frame.hidden
        groups.append(0 if is_out else frame.new(secret, own(parents)))
    frame.next_players += ((place, own(secrets)) for place, secrets in summary.next_players)
    if summary.ends_turn_on is not None:
        frame.control |= own(summary.ends_turn_on)
        frame.tests |= own(summary.ends_turn_on)
        with suppress(WayEnds):
            frame.jump("end turn")
    if "return" not in summary.stages:
        raise WayEnds
    return summary.result.translated(own)
