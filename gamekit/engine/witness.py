"""Follows a game on the traced build, and keeps the record that the plain build does not.

A Witness never changes once it is made, so copies of a state share it. It is brought up to date
only when someone asks for a view, a log, a save or a determinized world.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamekit.engine.interpreter import MENU, PLAYER, Cells, Interpreter, Observer
from gamekit.engine.knowledge import Knowledge
from gamekit.engine.log import Event, event_for
from gamekit.engine.records import EVERYONE, Record, Spot, audience, spot, zone_spots
from gamekit.ir.frames import CHANCE
from gamekit.ir.nodes import Layout
from gamekit.model.nouns import Field, Zone
from gamekit.model.program import WAITING, Site


class Step(NamedTuple):
    """A move in a history, when its answer alone does not say enough."""

    player: int | None
    answer: int
    # Chance results, by key, that take the generator's place.
    forced: tuple[str, ...] | None = None


# A history is None, or (the last move, the history before it).
History = tuple[int | Step, Any] | None


class Move(NamedTuple):
    """A move as a save writes it. The start of the game is one too, with no action."""

    player: int | None
    key: str | None
    chance: tuple[str, ...]
    # How many records there were before it.
    first_record: int


class ChanceMismatch(Exception):
    """A forced chance result cannot come up."""


@dataclass
class Pick:
    """A card that a player chose in this turn, and that a waiting rule may still hold."""

    card: int
    cell: int | None
    seers: int


class Witness:
    def __init__(self, interpreter: Interpreter, cells: Cells) -> None:
        self.interpreter, self.program = interpreter, interpreter.program
        self.cells = cells
        # The cells that the record starts from, and whether that is the start of the game.
        self.first_cells, self.from_the_start = cells.copy(), True
        self.history: History = None
        self.records: list[Record] = []
        self.moves: list[Move] = []
        self.picks: list[Pick] = []
        self.calls: tuple[Any, ...] = ()
        # Answers given unseen, by player: the action id, and where its cards lie.
        self.committed: dict[int, tuple[int, dict[int, Spot | None]]] = {}
        # For each viewer, how many records have been taken in, and what came of them.
        self.knowledge_at: dict[int, tuple[int, Knowledge]] = {}
        self.log_at: dict[int, tuple[int, tuple[Event, ...]]] = {}

    @classmethod
    def at_start(
        cls, interpreter: Interpreter, cells: Cells, forced: Sequence[str] | None
    ) -> Witness:
        witness = cls(interpreter, cells)
        _Recorder(witness, forced).start()
        return witness

    def after(self, history: History, entries: Iterable[int | Step]) -> Witness:
        later = copy.copy(self)
        later.history, later.picks = history, [copy.copy(pick) for pick in self.picks]
        for name in ("cells", "records", "moves", "committed", "knowledge_at", "log_at"):
            setattr(later, name, getattr(self, name).copy())
        for entry in entries:
            step = entry if isinstance(entry, Step) else Step(None, entry)
            _Recorder(later, step.forced).step(step)
        return later

    def knowledge(self, viewer: int) -> Knowledge:
        taken, known = self.knowledge_at.get(viewer, (0, None))
        if known is None:
            known = Knowledge(self.program, viewer, self.first_cells, self.from_the_start)
        if taken < len(self.records):
            known = known.after(self.records[taken:])
        self.knowledge_at[viewer] = len(self.records), known
        return known

    def log(self, viewer: int) -> tuple[Event, ...]:
        taken, events = self.log_at.get(viewer, (0, ()))
        news = (event_for(self.program, record, viewer) for record in self.records[taken:])
        events += tuple(event for event in news if event)
        self.log_at[viewer] = len(self.records), events
        return events


class Question(Observer):
    """What listing a decision tells: its prompt, where its cards lie, and what was refused."""

    def __init__(self, interpreter: Interpreter, cells: Cells, player: int) -> None:
        self.program, self.cells = interpreter.program, cells
        self.prompt: tuple[Any, ...] | None = None
        self.cards: dict[int, Spot | None] = {}
        self.refusals: list[tuple[Site, tuple[int, ...]]] = []
        self.menu = interpreter.traced.menu(cells, player, self)

    def notice(self, site: Site, *args: Any) -> None:
        if site.kind == "prompt":
            self.prompt = site.detail, args
        elif site.kind == "refuse":
            self.refusals.append((site, args))
        elif site.kind == "offer":
            self.cards[args[1]] = site.detail and spot(
                self.program, self.cells, site.detail, args[0]
            )


class _Recorder(Observer):
    """Plays one move on a witness that nobody else has yet."""

    def __init__(self, witness: Witness, forced: Sequence[str] | None) -> None:
        self.witness, self.program, self.cells = witness, witness.program, witness.cells
        self.forced = forced
        self.results: list[str] = []
        self.first_record = len(witness.records)
        self.site: Site | None = None
        self.taken: tuple[Spot, int] | None = None
        self.last_put: Site | None = None
        self.unsettled: list[tuple[list[int], int, Pick]] = []

    def start(self) -> None:
        self.cells[Layout.OBSERVER] = self
        self.witness.interpreter.traced.start(self.cells)
        self.finish(None, None)

    def step(self, step: Step) -> None:
        witness, cells, machinery = self.witness, self.cells, self.program.machinery
        frame = cells[Layout.FRAME]
        player = frame[PLAYER] if step.player is None else step.player
        if player == CHANCE:
            key = witness.interpreter.site(cells).detail.key(frame[MENU][step.answer])
        else:
            key, block = (
                self.program.actions[step.answer].key,
                self.program.actions.block(step.answer),
            )
            has_cards = any(domain.type is self.program.nouns.card for domain in block.domains)
            cards = Question(witness.interpreter, cells, player).cards if has_cards else {}
            if cells[machinery.pending.start + player] == WAITING:
                cells[machinery.asked.start] = player
                witness.committed[player] = step.answer, cards
                self.record("commit", player)
            else:
                self.act(player, step.answer, cards)
        cells[Layout.OBSERVER] = self
        witness.interpreter.traced.resume(cells, step.answer)
        self.finish(None if player == CHANCE else player, key)

    def finish(self, player: int | None, key: str | None) -> None:
        self.cells[Layout.OBSERVER] = None
        if self.forced is not None and len(self.forced) > len(self.results):
            raise ChanceMismatch(f"`{self.forced[len(self.results)]}` is never rolled or drawn")
        # A card that is shown in the same move can be named in the line that tells of its choice.
        for seers, n, pick in self.unsettled:
            seers[n] = pick.seers
        self.witness.moves.append(Move(player, key, tuple(self.results), self.first_record))

    def chance(self, site: Site, result: int, start: int, stop: int, *items: Sequence[int]) -> int:
        def key(place: int) -> str:
            return str(site.detail.key(items[0][place] if items else place))

        if self.forced is not None:
            if len(self.results) == len(self.forced):
                raise ChanceMismatch("the rules roll or draw more often than they did")
            wanted = self.forced[len(self.results)]
            if key(result) != wanted:
                result = next((n for n in range(start, stop) if key(n) == wanted), -1)
                if result < 0:
                    raise ChanceMismatch(f"`{wanted}` cannot be rolled or drawn here")
        self.results.append(key(result))
        return result

    def notice(self, site: Site, *args: Any) -> None:
        self.site = site
        if handler := getattr(self, "on_" + site.kind.replace(" ", "_"), None):
            handler(site.detail, *args)

    def record(self, kind: str, *details: Any, seers: int = EVERYONE) -> None:
        turn, place = (
            self.cells[self.program.machinery.turn.start],
            self.site.place if self.site else None,
        )
        self.witness.records.append(Record(kind, turn, seers, details, place, self.witness.calls))
        self.last_put = None

    def spot(self, noun: Zone | Field, index: int) -> Spot:
        return spot(self.program, self.cells, noun, index)

    def act(self, player: int, id: int, cards: dict[int, Spot | None]) -> None:
        block = self.program.actions.block(id)
        openly = audience(self.program, player, block.seen_by)
        seers = [openly] * len(block.domains)
        for n, (domain, value) in enumerate(zip(block.domains, block.values(id), strict=True)):
            if domain.type is self.program.nouns.card and value in cards:
                source = cards[value]
                seers[n] = openly & (source.seers if source else 0) | 1 << player
                self.witness.picks.append(Pick(value, source and source.cell, seers[n]))
                self.unsettled.append((seers, n, self.witness.picks[-1]))
        self.record("action", player, id, seers, openly)

    def follow_pick(self, card: int, source: Spot, target: Spot, seers: int) -> Pick | None:
        for pick in reversed(self.witness.picks):
            if pick.card == card and pick.cell == source.cell:
                pick.cell, pick.seers = target.cell, pick.seers | seers
                return pick
        return None

    def on_turn(self, _: None, player: int) -> None:
        self.witness.picks = []
        self.record("turn", player)

    def on_call(self, rule: Any) -> None:
        self.witness.calls += ((rule, self.site and self.site.place),)

    def on_back(self, _: None) -> None:
        self.witness.calls = self.witness.calls[:-1]

    def on_phase_done(self, _: None) -> None:
        self.witness.calls = ()

    def on_unveil(self, _: None) -> None:
        committed, self.witness.committed = self.witness.committed, {}
        for player, (id, cards) in sorted(committed.items()):
            self.act(player, id, cards)

    def on_set(self, field: Field, index: int, value: int) -> None:
        cell = self.spot(field, index)
        if field.region.secret or value != self.cells[cell.cell]:
            self.record("set", cell, self.cells[cell.cell], value, seers=cell.seers)

    def on_show(self, field: Field, index: int, viewer: int) -> None:
        cell = self.spot(field, index)
        self.record("show", cell, self.cells[cell.cell], seers=_told(viewer))

    def on_take(self, zone: Zone, index: int, card: int, start: int) -> None:
        self.taken = self.spot(zone, index), start

    def on_put(self, where: tuple[Zone, bool], index: int, card: int) -> None:
        assert self.taken
        (source, start), target = self.taken, self.spot(where[0], index)
        self.follow_pick(card, source, target, source.seers | target.seers)
        if self.last_put is not self.site or self.witness.records[-1].details[:2] != (
            source,
            target,
        ):
            self.record("move", source, target, where[1], [])
        self.witness.records[-1].details[3].append((card, start))
        self.last_put = self.site

    def on_move_all(self, where: tuple[Zone, Zone, bool], first: int, second: int) -> None:
        source, target = self.spot(where[0], first), self.spot(where[1], second)
        for pick in self.witness.picks:
            if pick.cell == source.cell:
                pick.cell, pick.seers = target.cell, pick.seers | source.seers | target.seers
        self.record("move_all", source, target, where[2], self.cells[source.cell])

    def on_fix(self, zone: Zone, index: int, card: int, start: int) -> None:
        self.record("fix", self.spot(zone, index), card, start)

    def on_shuffle(self, zone: Zone, index: int) -> None:
        self.record("shuffle", self.spot(zone, index))

    def on_swap(self, zones: tuple[Zone, Zone], first: int, second: int) -> None:
        a, b = self.spot(zones[0], first), self.spot(zones[1], second)
        for pick in self.witness.picks:
            pick.cell = {a.cell: b.cell, b.cell: a.cell}.get(pick.cell or 0, pick.cell)
        self.record("swap", a, b)
        for each in (a, b):
            self.record("sight", each, self.cells[each.cell])

    def on_look(self, zone: Zone, index: int, viewer: int) -> None:
        place = self.spot(zone, index)
        self.record("look", place, self.cells[place.cell], seers=_told(viewer))

    def on_reveal(self, zone: Zone | None, index: int, card: int, on_top: int, viewer: int) -> None:
        holders = [
            each for each in zone_spots(self.program, self.cells) if card in self.cells[each.cell]
        ]
        picked = [pick.cell for pick in self.witness.picks if pick.card == card]
        likely = [self.spot(zone, index).cell] if zone else picked[-1:]
        place = next((each for each in holders if each.cell in likely), None)
        place = place or (holders[0] if len(holders) == 1 else None)
        if place:
            self.follow_pick(card, place, place, _told(viewer))
        on_top = bool(on_top and place and self.cells[place.cell][-1] == card)
        self.record("reveal", place, card, on_top, seers=_told(viewer))

    def on_offer(self, zone: Zone | None, index: int, card: int, player: int) -> None:
        place = zone and self.spot(zone, index)
        if place and not place.seers >> player & 1 and card in self.cells[place.cell]:
            self.record("glimpse", place, card, seers=1 << player)

    def on_roll(self, _: None, player: int, sides: int, result: int) -> None:
        self.record("roll", player, sides, result)

    def on_say(self, parts: tuple[Any, ...], viewer: int, *values: Any) -> None:
        kept = tuple(value if isinstance(value, int) else tuple(value) for value in values)
        self.record("say", parts, kept, seers=_told(viewer))

    def on_follow(self, type: Any, thing: int, player: int) -> None:
        self.record("follow", type, thing, player)

    def on_seats(self, _: None, first: int, second: int) -> None:
        self.record("seats", first, second)
        nouns = self.program.nouns
        for person, other in ((first, second), (second, first)):
            seat = self.cells[self.program.machinery.seat.start + person]
            for zone in nouns.zones:
                if zone.scope == "seat":
                    self.record("sight", place := self.spot(zone, seat), self.cells[place.cell])
            for field in nouns.fields:
                if field.scope == "seat" and field.seen_by in ("owner", "team"):
                    seers = audience(self.program, other, field.seen_by)
                    self.record("remember", self.spot(field, seat), seers=seers)

    def on_eliminate(self, _: None, player: int) -> None:
        self.record("eliminate", player)

    def on_reverse(self, _: None) -> None:
        self.record("reverse")

    def on_end(self, _: None, ending: int) -> None:
        won = self.program.machinery.won
        self.record(
            "end", ending, [n for n in range(len(won.initial)) if self.cells[won.start + n]]
        )


def _told(viewer: int) -> int:
    return EVERYONE if viewer < 0 else 1 << viewer
