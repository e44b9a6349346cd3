"""A position with the record of how it came about, which plain play does not keep.

A Trace never changes once it is made, so copies of a state share it. A later one is made, by
the `Recorder`, only when someone asks for a view, a log, a save or a determinized world.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from gamekit.check.secrecy import covert_fields
from gamekit.ir.calls import regions_read
from gamekit.model.events import Event
from gamekit.model.names import Names
from gamekit.model.nouns import NONE, NUMBER, Field, Thing, Zone
from gamekit.model.place import Place
from gamekit.model.program import Probe, Program, Site
from gamekit.runtime.interpreter import Cells, Interpreter, Observer
from gamekit.runtime.knowledge import Knowledge
from gamekit.runtime.log import RecordList, events
from gamekit.runtime.packed import Codebook, PackedList
from gamekit.runtime.picks import Pick
from gamekit.runtime.records import SPECTATOR, Spot, spot

if TYPE_CHECKING:
    from gamekit.present.story_names import Wording

Shared = TypeVar("Shared", bound=Hashable)

_MOST_SHARED = 10_000


class Step(NamedTuple):
    """A move in a history, when its answer alone does not say enough."""

    player: int | None
    answer: int
    # Chance results, by key, that take the generator's place.
    forced: tuple[str, ...] | None = None
    # For a move in steps that is given by its key: the steps before the answer.
    draft: tuple[int, ...] | None = None


# In place of an answer, and of its key in a save. No action's key has brackets.
RESIGNS, RESIGNS_KEY = -3, "(resigns)"


def is_resignation(entry: int | Step) -> bool:
    return isinstance(entry, Step) and entry.answer == RESIGNS


class Move(NamedTuple):
    """A move as a save writes it, and as a history does."""

    player: int | None
    key: str
    chance: tuple[str, ...]
    entry: int | Step

    def parted(self) -> tuple[Move, tuple[str, ...]]:
        return (self.rejoined(()), self.chance) if len(self.chance) > 1 else (self, ())

    def rejoined(self, loose: tuple[str, ...]) -> Move:
        return Move(self.player, self.key, loose, self.entry)


class Sealed(NamedTuple):
    """An answer to a simultaneous choice, and where the card of each of its choices lay."""

    move: int
    answer: int
    cards: dict[int, Spot | None]
    # Of a move in steps, whose `cards` then go by step.
    steps: tuple[int, ...] = ()


class Bookmark(NamedTuple):
    """How far one viewer's story has been told."""

    records: int = 0
    sentences: int = 0
    turn: int = 0
    active: int | None = None


class TraceContext:
    """What all the traces of one game have in common."""

    def __init__(self, interpreter: Interpreter) -> None:
        self.interpreter, self.program = interpreter, interpreter.program
        self.codebook = Codebook()
        # The `Rules` of `worlds/`, once a world has been asked for.
        self.rules: Any = None
        self._shared: dict[Any, Any] = {}
        self._belongings: dict[tuple[str, int], tuple[list[Field], list[Zone]]] = {}

    def belongings(self, scope: str, index: int) -> tuple[list[Field], list[Zone]]:
        """The fields and zones of the table, or of one player, seat or space."""
        if (found := self._belongings.get((scope, index))) is None:
            nouns = self.program.nouns
            found = self._belongings[scope, index] = (
                [
                    field
                    for field in nouns.fields
                    if field.scope == scope and (field.holders is None or index in field.holders)
                ],
                [
                    zone
                    for zone in nouns.zones
                    if zone.scope == scope and (zone.holders is None or index in zone.holders)
                ],
            )
        return found

    @cached_property
    def spaces_with_belongings(self) -> list[Thing]:
        spaces = self.program.nouns.spaces
        return [space for space in spaces if any(self.belongings("space", space.index))]

    def share(self, value: Shared) -> Shared:
        """One copy of a part that many records have."""
        if len(self._shared) >= _MOST_SHARED:
            self._shared = {}
        kept: Shared = self._shared.setdefault(value, value)
        return kept

    @cached_property
    def questions(self) -> list[str | None]:
        """For each point, what it asks, unless that has values in it, which may be secret."""
        return [
            next(
                (
                    "".join(stmt.detail.detail)
                    for listing in point.stmt.blocks
                    for stmt in listing
                    if stmt.op == "event" and stmt.detail.kind == "prompt" and not stmt.args
                ),
                None,
            )
            for point in self.interpreter.framed.points
        ]

    @cached_property
    def deck_bits(self) -> tuple[int, ...]:
        """For each card, a bit that stands for its deck."""
        decks: dict[str, int] = {}
        return tuple(decks.setdefault(c.deck, 1 << len(decks)) for c in self.program.nouns.cards)

    def first_knowledge(self, viewer: int, cells: Cells | None) -> Knowledge:
        return Knowledge(self.program, viewer, self.covert_fields, self.deck_bits, cells)

    @cached_property
    def has_secrets(self) -> bool:
        actions = self.program.checked.actions.values()
        return bool(self.program.nouns.secret_nouns) or any(
            a.seen_by != "everyone" for a in actions
        )

    @cached_property
    def covert_fields(self) -> frozenset[Field]:
        return covert_fields(self.program.checked)

    @cached_property
    def wording(self) -> Wording:
        from gamekit.present.story_names import Wording
        from gamekit.present.story_news import has_reactions, outcomes_said

        program = self.program
        scored = regions_read(program.score) if program.score else set()
        valuables = frozenset(
            each
            for each in program.nouns.fields
            if each.type is NUMBER
            and each.scope in ("player", "seat")
            and (each.unit or each.region.whole in scored)
        )
        ends = dict(map(program.ending, range(NONE, len(program.ends))))
        news = outcomes_said(program.checked), has_reactions(program.checked)
        return Wording(program.nouns, program.checked.phrases, ends, valuables, *news)

    @cached_property
    def shown_metrics(self) -> dict[str, Probe]:
        """Those that `display` puts beside the players, but never one that reads a secret."""
        return {
            name: metric
            for name, metric in self.program.metrics.items()
            if self.program.display.get("counters", {}).get(name)
            and not any(each.secret for each in regions_read(metric.function, lengths=False))
        }

    @cached_property
    def secret_invariants(self) -> list[Probe]:
        return [
            probe
            for probe in self.program.invariants.values()
            if any(region.secret for region in regions_read(probe.function, lengths=False))
        ]


_NO_RECORDS, _NO_MOVES = RecordList(), PackedList[Move]()


@dataclass(eq=False, slots=True)
class Trace:
    context: TraceContext
    cells: Cells
    # Where a determinized world began. None for a game that is followed from its start.
    first_cells: Cells | None = None
    # That world as it was dealt, once it has moved on.
    first: Trace | None = None
    # What came before a determinized world: records, and the one viewer whose log they give.
    past: tuple[tuple[RecordList, int], ...] = ()
    setup: tuple[str, ...] = ()
    records: RecordList = _NO_RECORDS
    moves: PackedList[Move] = _NO_MOVES
    # Both count from the start of the game. A simultaneous choice is one decision.
    move_count: int = 0
    decision_count: int = 0
    record_count: int = 0
    # Since the start too, as a host's bounds count them.
    step_count: int = 0
    # With any-time actions: for each player, the `decision_count` after their last move.
    last_moved: dict[int, int] = field(default_factory=dict)
    resigned: tuple[int, ...] = ()
    last_move_reveals: bool = False
    # The cells and sealed answers, unless the move plainly revealed something, or cannot have.
    before_last_move: tuple[Cells, dict[int, Sealed]] | None = None
    picks: tuple[Pick, ...] = ()
    calls: tuple[Site, ...] = ()
    sealed: dict[int, Sealed] = field(default_factory=dict)
    # For each viewer, how far the records have been taken in, and what came of them.
    knowledge_at: dict[int, tuple[int, Knowledge]] = field(default_factory=dict)
    # Likewise for the moves: a `Followed` of `determinize.py`.
    followed: dict[int, Any] = field(default_factory=dict)
    story_at: dict[int, tuple[Bookmark, ...]] = field(default_factory=dict)

    @property
    def interpreter(self) -> Interpreter:
        return self.context.interpreter

    @property
    def program(self) -> Program:
        return self.context.program

    def knowledge(self, viewer: int) -> Knowledge:
        taken, known = self.knowledge_at.get(viewer, (0, None))
        if known is None:
            known = self.context.first_knowledge(viewer, self.first_cells)
        if taken < self.records.end:
            known = known.after(self.records.since(taken))
        self.knowledge_at[viewer] = self.records.end, known
        return known

    def log(self, viewer: int, since: int, names: Names) -> list[Event]:
        return events(self.program, names, self.stretches(viewer), since)

    def stretches(self, viewer: int) -> Iterator[tuple[RecordList, int]]:
        # The others' pasts would give the true world away, so they get the spectators'.
        for records, knower in self.past:
            yield records, viewer if viewer == knower else SPECTATOR
        yield self.records, viewer

    def past_for(self, viewer: int) -> tuple[tuple[RecordList, int], ...]:
        return tuple((records, knower) for records, knower in self.stretches(viewer) if records)


class Question(Observer):
    """What listing a decision tells: its prompt, where its cards lie, and what was refused."""

    def __init__(self, context: TraceContext, cells: Cells, player: int) -> None:
        self.program, self.cells = context.program, cells
        self.prompt: tuple[Any, ...] | None = None
        self.pick: tuple[int, ...] | None = None
        self.bounds: tuple[int, ...] | None = None
        self._offers: dict[tuple[int, ...], dict[Place | None, Spot | None]] = {}
        self.refusals: list[tuple[Site, tuple[int, ...]]] = []
        self.menu = context.interpreter.traced.menu(cells, player, self)

    def notice(self, site: Site, *args: Any) -> None:
        if site.kind == "prompt":
            self.prompt = site.detail, args
        elif site.kind == "pick":
            self.pick = args
        elif site.kind == "bounds":
            self.bounds = args
        elif site.kind == "refuse":
            self.refusals.append((site, args))
        elif site.kind == "offer":
            place = site.detail and spot(self.program, self.cells, site.detail, args[0])
            self._offers.setdefault((*args[3:], args[1]), {}).setdefault(site.place, place)

    def cards(self, id: int) -> dict[int, Spot | None]:
        """Where each card in an answer lies, by choice. Its like may be on offer elsewhere too."""
        block, found = self.program.actions.block(id), {}
        values = tuple(block.values(id))
        for n in range(len(values)):
            for place, source in self._offers.get(values[: n + 1], {}).items():
                if block.name == "choose" or place == block.place:
                    found[n] = source
        return found
