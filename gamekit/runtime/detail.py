"""Turns a program's events and decisions into counters, for runs that ask for detail.

It adds these columns: `real choices`; with a score, `score N` for each position, and if there are
rivals `lead changes` and `halfway leader won`; and `metric NAME`, with `metric NAME N` if it can
differ by player.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from gamekit.backends.machines import Machine
from gamekit.cells import Region, Table
from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup, read
from gamekit.ir.nodes import Block, Expr, Function, Stmt, statements
from gamekit.model.nouns import NO_NUMBER, NONE, Nouns, Thing, Zone
from gamekit.model.program import Program
from gamekit.runtime.results import MISSING, WHOLE, ResultTable, Sums

# What it can mean that a space comes up. Visits by `follow` count only if nothing arrives.
ARRIVED, FOLLOWED, CHANGED = "arrived", "followed", "changed"


def faces(nouns: Nouns) -> tuple[list[Thing], Table]:
    """The cards that players can tell apart, and for each card its place among those."""
    # Copies come after all the faces, so a face keeps its place.
    told_apart = [card for card in nouns.cards if not card.is_a_copy]
    return told_apart, Table(card.face for card in nouns.cards)


def differs_by_player(function: Function) -> bool:
    args = (arg for stmt in statements(function.body) for arg in stmt.args)
    return any(function.params[0] in arg.reads for arg in args)


@dataclass(frozen=True)
class _Sighting:
    counter: str
    thing: Expr


def sightings(event: Stmt, nouns: Nouns) -> Iterator[_Sighting]:
    kind, about, args = event.detail.kind, event.detail.detail, event.args
    if kind == "follow":
        yield _Sighting(FOLLOWED if about is nouns.space else "played", args[0])
    elif kind == "set" and about.scope == "space":
        yield _Sighting(CHANGED, args[0])
    elif kind == "set" and about.type is nouns.space and about.scope != "table":
        yield _Sighting(ARRIVED, args[1])
    elif kind == "put" and about[0].scope == "space":
        yield _Sighting(CHANGED, args[0])
    elif kind == "take" and about in _hands(nouns):
        yield _Sighting("played", args[1])
    elif kind == "take" and (about.scope in ("table", "space") or about.seen_by == "nobody"):
        yield _Sighting("drawn", args[1])


def _hands(nouns: Nouns) -> list[Zone]:
    """The zones that only their owner's side sees; in a game with none, the players' open ones."""
    own = [z for z in nouns.zones if z.scope in ("player", "seat") and z.seen_by != "nobody"]
    return [zone for zone in own if zone.seen_by != "everyone"] or own


class _Counter:
    """How often each of some things comes up. A game joins the sums only once it is over."""

    def __init__(self, results: ResultTable, name: str, size: int) -> None:
        self.size = size
        self.now = results.counters(f"{name} in this game", size)
        self.sums = Sums(results, name, size)

    def clear(self, code: Builder) -> None:
        with code.range(0, self.size) as n:
            code.store(self.now, 0, n)

    def commit(self, code: Builder) -> None:
        with code.range(0, self.size) as n:
            self.sums.add(code, code.keep(load(self.now, n)), n)


class Plays:
    """A card that leaves a hand and is followed, in either order, is played only once."""

    def __init__(self, results: ResultTable) -> None:
        self.last = results.layout.add("card last moved, or followed", [NONE] * 2, given=True)

    def forget(self, code: Builder) -> None:
        for way in range(2):
            code.store(self.last, NONE, way)

    def is_new(self, code: Builder, event: Stmt, card: Expr) -> Expr:
        way = int(event.detail.kind == "follow")
        is_new = code.keep(build.ne(load(self.last, 1 - way), card))
        code.store(self.last, NONE, 1 - way)
        code.store(self.last, build.select(is_new, card, NONE), way)
        return is_new


class Detail:
    def __init__(
        self, program: Program, results: ResultTable, players: int, position: Region
    ) -> None:
        self.program, self.results, self.players, self.position = (
            program,
            results,
            players,
            position,
        )
        nouns, blocks = program.nouns, program.actions.blocks
        self.actions = list(dict.fromkeys(block.move for block in blocks))
        numbers = [(self.actions.index(block.move), block.size) for block in blocks]
        self.action_of = Table(number for number, size in numbers for _ in range(size))
        self.face_of = faces(nouns)[1]
        self.has_lead = program.score is not None and program.has_rivals(players)
        seen = {each.counter for event in program.events() for each in sightings(event, nouns)}
        spaces = [way for way in (ARRIVED, FOLLOWED) if way in seen][:1]
        spaces += [CHANGED] * (CHANGED in seen)
        sizes: dict[str, int] = {
            **dict.fromkeys(spaces, len(nouns.spaces)),
            **{way: len(nouns.cards) for way in ("drawn", "played") if way in seen},
            "offered": len(self.actions),
            "taken": len(self.actions),
        }
        self.counters = {
            name: _Counter(results, name, size) for name, size in sizes.items() if size
        }
        self.last_offered = results.counters("decision that last offered", len(self.actions))
        self.clock = results.counters("decisions in all games")
        self.choices = results.counters("real choices so far")
        self.changes = results.counters("lead changes so far")
        add, last = results.layout.add, players - 1
        self.plays = Plays(results)
        self.leader = add("last sole leader", [NONE], NONE, last, given=True)
        self.leaders = add("leader after", [NONE] * (nouns.turn_limit + 1), NONE, last, given=True)

    def read(self, machine: Machine) -> dict[str, list[tuple[int, int]]]:
        """For each counter and each of its things, the sum over games and the sum of squares."""
        return {name: list(each.sums.read(machine)) for name, each in self.counters.items()}

    def begin(self, code: Builder) -> None:
        code.store(self.choices, 0)
        code.store(self.changes, 0)
        code.store(self.leader, NONE)
        self.plays.forget(code)
        for counter in self.counters.values():
            counter.clear(code)

    def noticed(self, event: Stmt) -> Block:
        code, turn = Builder(), load(self.program.machinery.turn)
        if event.detail.kind == "turn":
            self._note_leader(code, build.larger(build.sub(turn, 1), 0))
            self.plays.forget(code)
        for sighting in sightings(event, self.program.nouns):
            if counter := self.counters.get(sighting.counter):
                thing = code.keep(sighting.thing)
                counts = build.le(0, thing)
                if sighting.counter in (ARRIVED, CHANGED):
                    # Setting up the board is not play.
                    counts = build.and_(counts, build.lt(0, turn))
                if sighting.counter == "played":
                    counts = build.and_(counts, self.plays.is_new(code, event, thing))
                with code.when(counts):
                    if sighting.counter in ("drawn", "played"):
                        thing = code.keep(lookup(self.face_of, thing))
                    code.increase(counter.now, 1, thing)
        return code.block

    def decided(self, decide: Stmt) -> Block:
        assert decide.target
        code, menu, answer = Builder(), decide.args[1], read(decide.target)
        with code.when(build.le(0, answer)):
            with code.when(build.lt(1, build.length(menu))):
                code.increase(self.choices)
            code.increase(self.counters["taken"].now, 1, code.keep(lookup(self.action_of, answer)))
            code.increase(self.clock)
            with code.each(menu) as id:
                action = code.keep(lookup(self.action_of, id))
                with code.when(build.ne(load(self.last_offered, action), load(self.clock))):
                    code.store(self.last_offered, load(self.clock), action)
                    code.increase(self.counters["offered"].now, 1, action)
        return code.block

    def finish(self, code: Builder) -> None:
        program, machinery = self.program, self.program.machinery
        self.results.write(code, "real choices", load(self.choices))
        if self.has_lead:
            self._note_leader(code, load(machinery.turn))
            self.results.write(code, "lead changes", load(self.changes))
            self.results.write(code, "halfway leader won", MISSING)
            leader = code.keep(load(self.leaders, build.div(load(machinery.turn), 2)))
            # A game that ends in its setup has no halfway.
            with code.when(build.and_(build.le(0, leader), build.lt(0, load(machinery.turn)))):
                self.results.write(code, "halfway leader won", load(machinery.won, leader))
        if program.score:
            self._measure(code, "score", program.score, self.players)
        for name, metric in program.metrics.items():
            people = self.players if differs_by_player(metric.function) else 1
            self._measure(code, f"metric {name}", metric.function, people)
        for counter in self.counters.values():
            counter.commit(code)

    def _measure(self, code: Builder, column: str, function: Function, people: int) -> None:
        """The column has the players' average, in parts of `WHOLE`. It leaves out any `none`."""
        total, count = code.variable(0), code.variable(0, 0, people)
        self.results.write(code, column, MISSING)
        with code.range(0, people) as person:
            with self._unmetered(code):
                value = code.call(function, person)
            known = code.keep(build.ne(value, NO_NUMBER))
            with code.when(known):
                code.assign(total, build.add(read(total), value))
                code.assign(count, build.add(read(count), 1))
            for position in range(people if people > 1 else 0):
                with code.when(build.eq(load(self.position, person), position)):
                    cell = build.select(known, value, MISSING)
                    self.results.write(code, f"{column} {position}", cell)
        with code.when(build.lt(0, read(count))):
            part = build.div(WHOLE, build.larger(read(count), 1))
            self.results.write(code, column, build.mul(read(total), part))

    def _note_leader(self, code: Builder, turns_played: Expr) -> None:
        """A tie has no leader. The lead changes when it passes from one side to another."""
        score, teams = self.program.score, self.program.nouns.teams
        if score is None or not self.has_lead:
            return

        def rivals(one: Expr, other: Expr) -> Expr:
            return build.ne(*(build.mod(x, teams) if teams else x for x in (one, other)))

        best, leader = code.variable(MISSING), code.variable(NONE, NONE, self.players - 1)
        in_game = self.program.machinery.in_game
        with code.range(0, self.players) as person, code.when(load(in_game, person)):
            with self._unmetered(code):
                points = code.call(score, person)
            with code.when(build.lt(read(best), points)):
                code.assign(best, points)
                code.assign(leader, person)
            with code.when(build.and_(build.eq(read(best), points), rivals(read(leader), person))):
                code.assign(leader, NONE)
        code.store(self.leaders, read(leader), turns_played)
        with code.when(build.le(0, read(leader))):
            before = code.keep(load(self.leader))
            with code.when(build.and_(build.le(0, before), rivals(before, read(leader)))):
                code.increase(self.changes)
            code.store(self.leader, read(leader))

    @contextmanager
    def _unmetered(self, code: Builder) -> Iterator[None]:
        """Looking at a game must not use up its limits."""
        meters = self.program.machinery.steps, self.program.machinery.depth
        before = [code.keep(load(meter)) for meter in meters]
        for meter in meters:
            code.store(meter, 0)
        yield
        for meter, value in zip(meters, before, strict=True):
            code.store(meter, value)
