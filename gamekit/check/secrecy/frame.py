"""What is known at one point of one rule, and how that changes as ways part, meet and wait."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import dropwhile
from typing import Any, Literal, NamedTuple, NoReturn

from gamekit.check.secrecy import owners
from gamekit.check.secrecy.owners import Look, Who
from gamekit.check.secrecy.values import ANY, PUBLIC, Ledger, Secrets, Value, union
from gamekit.model.checked import CheckedGame
from gamekit.model.code import Local, Shape
from gamekit.model.nouns import Field, Zone
from gamekit.model.place import Place

# Less than a second's work.
_MOST_WORK = 250_000

# Each look that has been granted, and to whom. None is to everyone.
Shown = frozenset[tuple[Look, Who]]
# The place of each, by its code, what it names and what tells it from others like it.
Findings = dict[tuple[str, Any, Hashable], Place]


class TooMuchWork(Exception):
    pass


class WayEnds(Exception):
    """Play does not get past this point."""


class Analysis:
    def __init__(self, game: CheckedGame, aim: Literal["warnings", "peeks", "covert"]) -> None:
        # Where a miss would be a leak it is wary, and counts no secret as ever told.
        self.game, self.aim, self.is_wary, self.work = game, aim, aim != "warnings", 0
        # The types of what can own a secret.
        self.owning = {game.nouns.player, *(each.type for each in game.nouns.pieces)}
        # A zone that is a value stands for its owner.
        self.owning |= {*game.nouns.zone_types.values()}
        self.owning |= {game.nouns.space for n in game.nouns.secret_nouns if n.scope == "space"}
        # For each rule, by what it is given. And what is assumed of those that call themselves.
        self.summaries: dict[Hashable, dict[Any, Any]] = defaultdict(dict)
        self.assumed: dict[tuple[Hashable, Any], Any] = {}

    def is_owner(self, shape: Shape) -> bool:
        return not shape.several and shape.type in self.owning

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise TooMuchWork


class Way(NamedTuple):
    # By name, or by the node of a value that is held while another is worked out.
    locals: dict[Any, Value]
    # Paths that a condition has shown to be the same as better ones.
    same: dict[Who, Who]
    hidden: Secrets
    shown: Shown
    # The secrets that decide whether this point is reached.
    control: Secrets


class Frame(Ledger):
    def __init__(self, analysis: Analysis, viewer: Who = None) -> None:
        """The `viewer` is the player for whom moves are listed or rated, if there is one."""
        super().__init__(analysis.spend)
        self.analysis, self.game, self.viewer = analysis, analysis.game, viewer
        self.place = self.game.place
        self.shown: Shown = frozenset()
        self.resume(Way({}, {}, 0, self.shown, 0))
        # Secrets that stand for which way play went, and those of them that a deed gave away.
        self.tests = self.betrayed = 0
        # Those that the caller handed over, that were more than counted, and that led to a jump.
        self.given = self.handled = self.jumps_on = 0
        # The ways that have come to a "break", "return", "end turn" or "wait".
        self.ways: dict[str, list[Way]] = defaultdict(list)
        # What has happened, in order: each question, "name" where one is set, and "deed".
        self.steps: list[Hashable] = []
        self.asks_alike: set[object] = set()
        self.parameters: Sequence[Local] = ()
        self.changed: set[Zone | Field] = set()
        # No view shows `next_player`, so it keeps a secret as a name does.
        self.next_players: list[tuple[Place, Secrets]] = []
        self.findings: Findings = {}

    @property
    def looked_at(self) -> Secrets:
        """To hold a card by its place is not to look at it."""
        return self.handled & ~self.sorts["placed"]

    # --- Names

    def enter(self, place: Place, parameters: Sequence[Local], values: Sequence[Value]) -> None:
        self.place, self.parameters = place, parameters
        for name, value in zip(("me", *parameters), values, strict=True):
            self.bind(name, value)

    def bind(self, name: object, value: Value) -> None:
        # With bounds, a loop that counts would be gone round once for each number.
        is_assigned = isinstance(name, Local) and name.is_assigned
        self.locals[name] = value._replace(bounds=ANY) if is_assigned else value
        self.handled |= value.secrets

    def assign(self, name: object, value: Value) -> None:
        """A value that is set here also depends on how play came here."""
        tests = self.control & self.tests & ~(self.given | self.sorts["unseen"])
        self.bind(name, value._replace(facts=value.facts | tests))

    def recall(self, name: Any) -> Value:
        if not (value := self.locals[name]).kept:
            return value
        is_own = isinstance(name, Local) and name not in self.parameters
        self.report_kept(name.place if is_own else self.place, value.kept)
        return value._replace(kept="")

    def release(self, names: Iterable[object]) -> None:
        """Each is needed once more, and those that were only held are then done with."""
        for name in names:
            self.recall(name)
            if not isinstance(name, Local):
                del self.locals[name]

    def known_as(self, who: Who) -> Who:
        for _ in self.same:
            who = self.same.get(who, who)
        return who

    def lasting(self, who: Who, *given: Value) -> Who:
        """Without the tokens of a loop or a rule that is over, which its next run will use too."""
        values = (*self.locals.values(), *given) if owners.tokens(who) else ()
        return owners.widened(who, owners.tokens(*(each.who for each in values)))

    # --- Looking, showing and telling

    def is_seen(self, look: Look) -> bool:
        self.spend(len(self.shown))
        showers = {
            self.known_as(each.owner)
            for each, audience in self.shown
            if each.noun is look.noun and each.is_top <= look.is_top
            if owners.is_among(self.viewer, self.known_as(audience))
        }
        # Once two owners have shown theirs, nothing tells which of them a third name means.
        is_shown = len(showers) > 1 or look.owner in showers or any(map(owners.is_each, showers))
        is_alone = self.game.nouns.most_players == 1
        return is_shown or owners.may_see(
            self.viewer, look._replace(owner=None) if is_alone else look
        )

    def show(self, shown: Shown) -> None:
        """What was worked out from something before it was shown is out as well."""
        if shown != self.shown and not self.analysis.is_wary:
            self.shown = shown
            self.let_out(sum(n for n, look in self.looks.items() if self.is_seen(look)))

    def change(self, noun: Zone | Field, is_unseen: bool) -> None:
        """A change that everyone can follow spoils only what they knew of a pile's top."""
        self.spend(len(self.looks) // 8)
        self.changed.add(noun)
        self.looks = {n: look for n, look in self.looks.items() if look.noun is not noun}
        self.shown -= {s for s in self.shown if s[0].noun is noun and (is_unseen or s[0].is_top)}

    def let_out(self, secrets: Secrets) -> None:
        if secrets and not self.analysis.is_wary:
            self.hidden = self.without(secrets)
            self.betrayed |= secrets & self.control & self.tests & ~self.sorts["action"]

    def tell(self, secrets: Secrets) -> None:
        """Everyone sees these, and so that play has come this way."""
        self.let_out(secrets | self.control & ~(self.sorts["action"] | self.sorts["unseen"]))

    # --- Decisions

    def report_kept(self, place: Place, what: str) -> None:
        # One for each line: a loop's collection and its name are the same slip.
        line = id(place.text), place.text.count("\n", 0, place.start)
        self.findings.setdefault(("kept-secret", what, line), place)

    def question(self, asked: Secrets) -> None:
        """Everyone sees who is asked."""
        cause = (self.control & self.tests | asked) & self.hidden
        if cause := cause & ~(self.sorts["luck"] | self.sorts["unseen"]):
            self.findings["telling-question", self.name(cause), self.place.identity] = self.place
        self.tell(asked)

    def wait(self) -> None:
        self.spend(len(self.locals) // 4 + len(self.next_players))
        self.ways["wait"].append(self.way())
        for name, value in self.locals.items():
            held = (value.faces & ~self.sorts["pick"] | value.facts) & self.hidden
            if held and not value.kept:
                self.locals[name] = value._replace(kept=self.name(held))
        for place, secrets in self.next_players:
            if held := secrets & self.hidden & ~self.sorts["unseen"]:
                self.report_kept(place, self.name(held))

    # --- Ways that part and meet

    def way(self) -> Way:
        return Way(self.locals, self.same, self.hidden, self.shown, self.control)

    def resume(self, way: Way) -> None:
        self.spend(2 + len(way.locals) // 16)
        self.locals: dict[Any, Value] = way.locals.copy()
        _, self.same, self.hidden, self.shown, self.control = way

    def jump(self, kind: str) -> NoReturn:
        self.ways[kind].append(self.way())
        self.jumps_on |= self.control
        raise WayEnds

    def meet(self, ways: Sequence[Way], names: Iterable[Any], site: object) -> None:
        """A secret is out only if it is on every way."""
        if not ways:
            raise WayEnds
        self.locals = locals = {name: ways[0].locals[name] for name in names}
        _, self.same, self.hidden, self.shown, _ = ways[0]
        for way in ways[1:]:
            self.spend(2 + len(locals) // 8)
            for name in [name for name, value in locals.items() if way.locals[name] is not value]:
                self.spend(2)
                locals[name] = value = locals[name].joined(way.locals[name])
                if isinstance(name, Local) and self.analysis.is_owner(name.shape):
                    locals[name] = value._replace(who=owners.single(value.who, (site, name)))
            self.same = self.same and dict(self.same.items() & way.same.items())
            self.hidden |= way.hidden
            # A loop that shows what each player has may pass over some.
            each = {s for s in self.shown ^ way.shown if owners.is_each(s[0].owner)}
            self.shown = self.shown & way.shown | each
        self.hidden = self.without(self.betrayed)

    def test(self, secrets: Secrets) -> Secrets:
        """The secrets, and one more that stands for which way they make play go."""
        self.tests |= (test := self.derived(secrets))
        return secrets & self.hidden | test

    def assume(self, condition: Value, holds: bool, tells: bool = False) -> None:
        for proof in (each for each in condition.proofs if each.holds == holds):
            self.same = self.same | dict([proof.same]) if proof.same else self.same
            if tells and not self.analysis.is_wary:
                self.hidden = self.without(proof.void) | self.control & self.hidden

    def blur_steps(self, first: int, site: Hashable) -> None:
        """It is not known which of those from there on are taken, or how often."""
        steps = self.steps[first:]
        self.steps[first:] = {each if isinstance(each, str) else site: 0 for each in steps}

    def fork(self, site: Hashable, tested: Secrets, ways: Sequence[Callable[[], object]]) -> None:
        """Play goes one of the ways, according to the secrets."""
        test, place = 0 if site in self.asks_alike else self.test(tested), self.place
        start, first, ends, taken = self.way(), len(self.steps), [], []
        before = self.findings.copy() if test else self.findings, self.betrayed
        for go in ways:
            self.resume(start)
            self.control |= test
            self.let_out(test if test & self.betrayed else 0)
            with suppress(WayEnds):
                go()
                ends.append(self.way())
            taken.append(self.steps[first:])
            del self.steps[first:]
        asked = [[each for each in steps if not isinstance(each, str)] for steps in taken]
        is_alike = test and asked.count(asked[0]) == len(ways) and not self.analysis.is_wary
        if is_alike and "telling-question" in (new[0] for new in self.findings.keys() - before[0]):
            # The same is asked either way, so that tells nothing. But which way it was is kept.
            self.findings, self.betrayed = before
            self.resume(start)
            if [[*dropwhile(lambda each: each == "deed", steps)] for steps in taken] != asked:
                self.report_kept(place, self.name(test))
            self.asks_alike.add(site)
            self.fork(site, 0, ways)
            return
        if taken.count(taken[0]) == len(ways):
            self.steps += taken[0]
        else:
            self.steps += (each for steps in taken for each in steps)
            self.blur_steps(first, site)
        self.control = start.control | self.jumps_on
        self.meet(ends, start.locals, site)
        self.hidden = self.without(test if test & self.betrayed else 0)

    def loop(self, site: Hashable, things: Value | None, go: Callable[[], object]) -> bool:
        """Goes round for each of the things, or else until a `break`. Says if there was none."""
        outer, around, first = self.way(), (self.ways["break"], self.jumps_on), len(self.steps)
        test, place, before = self.test(things.facts if things else 0), self.place, None
        self.ways["break"], self.locals[site] = [], things or PUBLIC
        self.control |= test
        while (outline := self._outline()) != before:
            head, ends, before, self.place = self.way(), [], outline, place
            self.resume(head)
            with suppress(WayEnds):
                self.recall(site)
                go()
                ends.append(self.way())
            self.control = outer.control | test | self.jumps_on
            self.meet([head, *ends], head.locals, site)
        exits, self.ways["break"] = self.ways["break"], around[0]
        left = (*self.ways["return"], *self.ways["end turn"]) if self.jumps_on else ()
        self.jumps_on = around[1] | union(way.control for way in left)
        self.control, self.place = outer.control | self.jumps_on, place
        self.blur_steps(first, site)
        # A loop is taken to run at least once, so that what it tells is told.
        last = (ends or exits or [head])[-1]
        done = [self.way()._replace(hidden=last.hidden, shown=last.shown)] if things else []
        self.meet([*done, *exits], [name for name in head.locals if name is not site], site)
        shown, self.shown = self.shown, outer.shown
        self.show(shown)
        self.hidden = self.without(test if test & self.betrayed else 0)
        return bool(ends) and not exits

    def _outline(self) -> object:
        """All but which secrets they are, since each round of a loop makes new ones."""

        def outline(secrets: Secrets) -> int:
            return sum(hash((self.name(group), sort)) for group, sort in self.by_sort(secrets))

        self.spend(len(self.locals) // 2)
        values = [each.translated(outline) for each in self.locals.values()]
        places = {place.identity for place, _ in self.next_players}
        return values, outline(self.control), places, self.shown, self.same
