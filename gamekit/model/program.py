"""A compiled game: what the engines run, and what they need to explain it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from gamekit import limits
from gamekit.cells import Layout, Region
from gamekit.diagnostics import Diagnostic
from gamekit.ir.generator import mix, stream_key
from gamekit.ir.nodes import Bodies, Function, Stmt, statements
from gamekit.model.actions import ActionTable
from gamekit.model.checked import CheckedGame
from gamekit.model.code import Rule, Written
from gamekit.model.nouns import NONE, Nouns, Type
from gamekit.model.place import Place

# In `pending`: asked together with others, and has not answered yet.
WAITING = -2
# In `interrupted`. A bot takes one any-time action at most, until the decision has been made.
FREE, HAS_INTERRUPTED, IS_INTERRUPTING = range(3)
# The engine's own endings come first in `Program.ends`.
TURN_LIMIT, NOBODY_LEFT = 0, 1
RESIGNED = "resigned", "resignation"


@dataclass(frozen=True, eq=False)
class Site:
    """What an `event` tells its observer, what a `chance` draws, or how a `decide` asks.

    kind       detail                     arguments
    turn                                  player
    call       the Written rule
    back
    phase done                            (every call has come back, or was cut short)
    follow     the Type                   thing, player
    set        the Field                  index, new value
    show       the Field                  index, audience
    show fact  the Fact                   card, value, audience
    take       the Zone                   index, card, first place that it can have come from
                                          (in a spread zone, its very place)
    put        (Zone, under)              index, card
    fix        the Zone                   index, card, first place that it can have come from
    move_all   (Zone, Zone, under)        index, index
    shuffle    the Zone                   index
    swap       (Zone, Zone)               index, index
    rotate     the Zone                   places to the left, the indexes in seating order
    look       the Zone                   index, audience
    reveal     the Zone or None           index, card, on top, audience
    offer      the Zone or None           index, card, player, the choices before it
    roll                                  player, sides, result
    say        words and Types            audience, values
    prompt     words and Types            values
    pick                                  how many are picked, the least, the most (-1 if secret)
    bounds                                the least and the greatest that an amount can be
    interrupt                             player
    refuse     the ActionBlock            choices made so far
    unveil
    seats                                 player, player
    eliminate                             player
    reverse
    end                                   index into `Program.ends`
    sentence   the Opening                player, the values that the sentence names
    sentence done

    An audience is a player, or -1 for everyone.
    """

    kind: str
    place: Place | None = None
    detail: Any = None


# The kinds of event that only say which rules are running.
BOOKKEEPING = frozenset({"call", "back", "phase done", "sentence", "sentence done"})
# Those that show nobody anything, or nothing that the question and the action do not.
SILENT = BOOKKEEPING.union(
    ("follow", "offer", "refuse", "prompt", "pick", "bounds", "unveil", "interrupt")
)


@dataclass(frozen=True, eq=False)
class Opening:
    """The start of a stretch of play that a sentence of the story may stand for."""

    # "rule", "hook", "action", "end", or "thing", which has a sentence for each card or space.
    sort: str
    sentences: tuple[Rule | None, ...]


@dataclass(frozen=True)
class Fault:
    """Something that went wrong in play. It names no value, since values may be secret."""

    code: str
    message: str
    place: Place | None
    help: str | None = None

    def diagnostic(self) -> Diagnostic:
        return Diagnostic(self.code, self.message, self.place and self.place.span, self.help)


@dataclass(frozen=True)
class Probe:
    """A function of one player that reads the state and changes nothing."""

    function: Function
    type: Type
    # It gives a list, in `Machinery.passed[0]`.
    several: bool = False


@dataclass(frozen=True)
class AnyTime:
    """The actions that need no `ask`."""

    names: frozenset[str]
    # The first and the last of each run of their ids.
    ids: tuple[tuple[int, int], ...]
    # Gives a player's, as ids in `Machinery.passed[0]`.
    listing: Function
    # The most that there can be.
    room: int
    # The id with which a bot declines them.
    pass_id: int


class Machinery:
    """The cells that the turn engine keeps for itself."""

    def __init__(self, layout: Layout, nouns: Nouns) -> None:
        most = nouns.most_players
        last, add = most - 1, layout.add
        self.player_count = add("player count", [most], nouns.fewest_players, most, given=True)
        self.turn = add("turn", [0], 0, nouns.turn_limit)
        self.round = add("round", [1], 1, nouns.turn_limit + 1)
        self.active = add("active player", [0], 0, last)
        self.next = add("next player", [NONE], NONE, last)
        self.direction = add("direction", [1], -1, 1)
        self.seat = add("seat of", list(range(most)), 0, last)
        self.sitter = add("player in seat", list(range(most)), 0, last)
        self.in_game = add("in game", [1] * most, 0, 1)
        self.played = add("played this round", [0] * most, 0, 1)
        self.asked = add("asked", [0], 0, last)
        self.pending = add("pending", [NONE] * most, WAITING, limits.MAX_ACTIONS)
        self.end = add("end", [NONE], NONE, limits.MAX_NUMBER)
        self.won = add("won", [0] * most, 0, 1)
        self.stop = add("stop", [0], 0, 2, given=True)
        self.changed = add("an ending may hold", [1], 0, 1)
        self.steps = add("steps", [0], 0, 2**40)
        self.events = add("events", [0], 0, 2**40)
        self.decisions = add("decisions", [0], 0, 2**40)
        self.depth = add("depth", [0], 0, 2**40)
        # For each player, the steps of a move so far. Only a game with such moves has it.
        self.drafts: Region | None = None
        # Only a game with any-time actions has it.
        self.interrupted: Region | None = None
        # Who has resigned since `resignation` last ran. Only a game with that phase has it.
        self.resigning: Region | None = None
        self.streams: dict[str, Region] = {}
        # Lists on their way into or out of a rule.
        self.passed: list[Region] = []


@dataclass(eq=False)
class Program:
    checked: CheckedGame
    name: str
    about: str
    nouns: Nouns
    layout: Layout
    machinery: Machinery
    actions: ActionTable
    main: Function
    bodies: Bodies
    ends: list[str]
    end_labels: list[str]
    # Whether any end says who wins, instead of leaving that to the score.
    names_winners: bool
    # None if the spec gives no score.
    score: Function | None
    invariants: dict[str, Probe]
    metrics: dict[str, Probe]
    probes: dict[str, Probe]
    # Each rates an action for a player: (player, action id) -> number.
    strategies: dict[str, Function]
    # Each says one sentence of the story.
    sentences: dict[Rule, Function]
    # Every rule, action, effect and hook that has code, as `call` events give them.
    rules: Sequence[Written]
    most_outcomes: int
    display: dict[str, Any]
    warnings: tuple[Diagnostic, ...] = ()
    # The most that a decision or a turn can cost without `Machinery.steps` showing it.
    uncounted_steps: int = 1
    any_time: AnyTime | None = None
    # In a game with secrets, by a move's opening step: whether a player's whole draft is legal.
    judges: dict[int, Function] = field(default_factory=dict)
    _blank: list[Any] = field(init=False)
    _streams: list[tuple[int, int]] = field(init=False)

    def __post_init__(self) -> None:
        self._blank = self.layout.cells()
        streams = self.machinery.streams.items()
        self._streams = [(region.start, stream_key(name)) for name, region in streams]

    def first_cells(self, players: int, seed: int) -> list[Any]:
        cells = self._blank.copy()
        cells[self.machinery.player_count.start] = players
        self.reseed(cells, seed)
        return cells

    def reseed(self, cells: list[Any], seed: int) -> None:
        for cell, key in self._streams:
            cells[cell] = mix(seed, key)

    def ending(self, index: int) -> tuple[str, str]:
        """Its name and label. An end by resignation is in no code, so it has no index."""
        return RESIGNED if index == NONE else (self.ends[index], self.end_labels[index])

    def has_rivals(self, players: int) -> bool:
        return players > 1 and self.nouns.teams != 1

    @property
    def has_chance(self) -> bool:
        return any(s.op == "chance" for body in self.bodies.values() for s in statements(body))

    @property
    def has_sealed_answers(self) -> bool:
        return any(event.detail.kind == "unveil" for event in self.events())

    def events(self) -> Iterator[Stmt]:
        """Every `event` in the code. Its `detail` is a Site."""
        return (s for body in self.bodies.values() for s in statements(body) if s.op == "event")

    def readers(self) -> list[Function]:
        """The functions that the host calls, apart from `main`."""
        probes = (*self.invariants.values(), *self.metrics.values(), *self.probes.values())
        score = [self.score] if self.score else []
        others = *self.strategies.values(), *self.sentences.values()
        score += [self.any_time.listing] if self.any_time else []
        return [*score, *(probe.function for probe in probes), *others, *self.judges.values()]
